//! The operations on seeded random diagrams, against the positions in them one by one.

use fastrand::Rng;
use num_bigint::BigUint;

use super::Linear;
use super::differences::Differences;
use super::forms::Term;
use super::nodes::{EVERYTHING, NOTHING, Question, Set};
use super::regions::Progression;
use super::search::Search;
use super::sets::Sets;
use crate::budget::Budget;
use crate::game::Games;
use crate::game::rulesets::Rules;
use crate::quotient::Heaps;

const LEVELS: u32 = 3;
/// The counts are by level, from level 0.
type Counts = [usize; LEVELS as usize + 1];

fn holds(mut set: Set, counts: Counts, sets: &Sets) -> bool {
    while set > EVERYTHING {
        let question = sets.nodes.question(set);
        let answer = match question.inequality() {
            None => counts[question.level() as usize],
            Some(inequality) => {
                let term =
                    |term: &Term| term.coefficient * (counts[term.level as usize] / 2) as i64;
                let sum: i64 = sets.forms.terms(inequality.form).iter().map(term).sum();
                usize::from(sum >= inequality.bound)
            }
        };
        set = sets.nodes.after(set, question, answer);
    }
    set == EVERYTHING
}

/// It asks its questions in any order, and is tested as it is made.
fn random_set(depth: usize, sets: &mut Sets, rng: &mut Rng) -> Set {
    let budget = &Budget::default();
    if depth == 0 {
        return if rng.bool() { EVERYTHING } else { NOTHING };
    }
    let period = [2, 2, 4, 6][rng.usize(..4)];
    let parts = Vec::from_iter((0..period).map(|_| random_set(depth - 1, sets, rng)));
    let counts = random_counts(rng);
    let set;
    let answer;
    if rng.bool() {
        let level = rng.u32(1..=LEVELS);
        set = sets.choose(Question::residue(level, period), &parts, budget).unwrap();
        answer = counts[level as usize] % period;
    } else {
        let terms =
            Vec::from_iter((1..=LEVELS).map(|level| Term { level, coefficient: rng.i64(-2..=2) }));
        let bound = rng.i64(-3..=3);
        let condition = sets.forms.condition(terms[..].into(), bound).unwrap();
        set = sets.when(condition, parts[0], parts[1], budget).unwrap();
        let term = |term: &Term| term.coefficient * (counts[term.level as usize] / 2) as i64;
        answer = usize::from(terms.iter().map(term).sum::<i64>() >= bound);
    }
    assert_eq!(holds(set, counts, sets), holds(parts[answer], counts, sets));
    set
}

fn random_counts(rng: &mut Rng) -> Counts {
    [0; LEVELS as usize + 1].map(|_| rng.usize(..14) >> rng.usize(..3))
}

fn every_position(most: usize) -> impl Iterator<Item = Counts> {
    (0..most.pow(3)).map(move |n| [0, n % most, n / most % most, n / most / most])
}

#[test]
fn unions_images_and_slices_hold_the_right_positions() {
    let budget = &Budget::default();
    let rng = &mut Rng::with_seed(48);
    let sets = &mut Sets::default();
    for _ in 0..200 {
        let [a, b] = [(); 2].map(|()| random_set(3, sets, rng));
        let added = [(); 2].map(|()| random_counts(rng).map(|count| count % 4));
        let terms = |counts: &Counts| {
            let terms = (1..=LEVELS).map(|level| (level, counts[level as usize] as u32));
            terms.filter(|&(_, count)| count > 0).collect()
        };
        let sums = sets.tries.store(added.iter().map(terms).collect());
        let union = sets.union(a, b, budget).unwrap();
        let image = sets.image(a, sums, budget).unwrap();
        for _ in 0..40 {
            let counts = random_counts(rng);
            assert_eq!(
                holds(union, counts, sets),
                holds(a, counts, sets) || holds(b, counts, sets)
            );
            let plus = |more: &Counts| std::array::from_fn(|level| counts[level] + more[level]);
            assert_eq!(
                holds(image, counts, sets),
                added.iter().any(|more| holds(a, plus(more), sets))
            );
            let slice = sets.slice(a, LEVELS, counts[3], budget).unwrap();
            assert_eq!(holds(slice, [0, counts[1], counts[2], 99], sets), holds(a, counts, sets));
        }
    }
}

#[test]
fn no_difference_comes_before_the_first_that_is_allowed() {
    let budget = &Budget::default();
    let rng = &mut Rng::with_seed(49);
    let sets = &mut Sets::default();
    let mut differences = Differences::default();
    let mut exact = 0;
    for _ in 0..400 {
        let first = rng.usize(..12);
        let pair = [(); 2].map(|()| {
            let set = random_set(2, sets, rng);
            sets.nodes.after(set, Question::residue(LEVELS, 2), first)
        });
        let counts = Progression { level: LEVELS, first, period: 12 };
        let allowed = differences.first(counts, pair, sets, budget).unwrap();
        let differing = every_position(16).filter(|&counts| {
            counts[3] % 12 == first && holds(pair[0], counts, sets) != holds(pair[1], counts, sets)
        });
        if let Some(seen) = differing.map(|counts| counts[3]).min() {
            assert!(allowed.is_some_and(|allowed| allowed <= seen));
            exact += usize::from(allowed == Some(seen));
        }
    }
    assert!(exact > 200, "{exact}");
}

#[test]
fn a_context_is_found_whenever_a_small_one_exists() {
    let budget = &Budget::default();
    let rng = &mut Rng::with_seed(50);
    let sets = &mut Sets::default();
    let mut alike = 0;
    for _ in 0..600 {
        let set = random_set(2, sets, rng);
        let linear = Linear::of(set, sets, budget).unwrap();
        let first = random_counts(rng);
        let second = first.map(|count| count + [0, 0, 1, 12][rng.usize(..4)]);
        let differs = |context: Counts| {
            let plus = |counts: Counts| std::array::from_fn(|level| counts[level] + context[level]);
            holds(set, plus(first), sets) != holds(set, plus(second), sets)
        };
        let [g, h] = [first, second].map(|counts| counts.map(BigUint::from).to_vec());
        assert_eq!(linear.is_p(&g), holds(set, first, sets));
        match linear.context([&g, &h], budget) {
            Ok(Some(terms)) => {
                let mut context = Counts::default();
                for (level, count) in terms {
                    context[level as usize] = count.try_into().unwrap();
                }
                assert!(differs(context));
            }
            Ok(None) => {
                assert!(!every_position(14).any(differs));
                alike += 1;
            }
            Err(error) => assert!(error.is_too_large()),
        }
    }
    assert!((100..500).contains(&alike), "{alike}");
}

#[test]
fn a_search_that_keeps_dropping_its_sets_finds_the_same_positions() {
    let budget = &Budget::default();
    let rules = Rules::of_code("0.104").unwrap();
    let heaps = Heaps::of_ruleset(&mut Games::default(), &rules, 23, budget).unwrap();
    let usual = Linear::search(&heaps.options, budget).unwrap();
    let mut search = Search::new(&heaps.options).with_max_nodes(20_000);
    let p_set = search.run(budget).unwrap();
    assert!(search.sets.nodes.len() < 40_000);
    let cramped = Linear::of(p_set, &search.sets, budget).unwrap();
    let mut rng = Rng::with_seed(51);
    let mut p_positions = 0;
    for _ in 0..20_000 {
        let count = |_| BigUint::from(if rng.u8(..3) == 0 { rng.u8(..12) } else { 0 });
        let counts = Vec::from_iter((0..=heaps.len()).map(count));
        assert_eq!(usual.is_p(&counts), cramped.is_p(&counts));
        p_positions += usize::from(usual.is_p(&counts));
    }
    assert!(p_positions > 500);
}
