//! The checker, on proofs that differ from that of a true race in one place.

use super::{RaceProof, find};
use crate::game::Games;
use crate::game::rulesets::Rules;
use crate::quotient::{About, Heaps};
use crate::{Budget, ErrorKind};

/// The periodic layers have just one true set each, so any other must be refused.
#[test]
fn an_altered_race_is_refused() {
    let budget = &Budget::default();
    let games = &mut Games::default();
    let rules = Rules::of_code("0.74").unwrap();
    let heaps = Heaps::of_ruleset(games, &rules, 24, budget).unwrap();
    let stops = Vec::from_iter(15..=heaps.len() as u32);
    let about = About::Ruleset(rules);
    let mut is_true = |proof: &RaceProof| match heaps.check_race(proof, &about, games, budget) {
        Err(error) if error.kind() == ErrorKind::Invalid => false,
        checked => checked.map(|()| true).unwrap(),
    };
    let accept = |proof, _| Ok(Some(proof).filter(&mut is_true));
    let truth = find(&heaps.options, &stops, 1, budget, accept).unwrap().unwrap();
    let mut refuses = |what: &str, alter: &dyn Fn(&mut RaceProof)| {
        let mut altered = truth.clone();
        alter(&mut altered);
        assert!(!is_true(&altered), "{what}");
    };

    for place in (0..truth.periodic.len()).rev().step_by(truth.periodic.len().div_ceil(20)) {
        refuses("a layer is missing", &|proof| _ = proof.periodic.remove(place));
        refuses("a layer has another cell", &|proof| proof.periodic[place].1 ^= 1);
    }
    for place in (0..truth.cells.len()).step_by(truth.cells.len().div_ceil(20)) {
        refuses("a cell has another slice", &|proof| {
            let (_, _, slices) = &mut proof.cells[place];
            slices[0] = u32::from(slices[0] == 0);
        });
    }
    for place in 0..truth.layer.fixed.len() {
        refuses("a fixed heap is missing", &|proof| _ = proof.layer.fixed.remove(place));
        refuses("a fixed heap is doubled", &|proof| proof.layer.fixed[place].1 *= 2);
    }
    refuses("the automaton calls too many positions P", &|proof| {
        let (start, _) = proof.small.states[proof.small.roots[0] as usize];
        for (cell, _) in proof.small.states.iter_mut().filter(|(cell, _)| *cell == start) {
            *cell = 1;
        }
    });
    refuses("the layer is empty", &|proof| proof.layer.fixed.clear());
    refuses("there is no witness", &|proof| proof.small.witness = None);
    refuses("the outcomes are swapped", &|proof| {
        let witness = proof.small.witness.as_mut().unwrap();
        std::mem::swap(&mut witness.equal, &mut witness.greater);
    });
}
