//! Both checkers, on every proof that differs from a true one in one number.

use num_bigint::BigUint;
use serde_json::Value as Json;

use crate::checker::format::File;
use crate::checker::{self};
use crate::game::Games;
use crate::game::rulesets::Rules;
use crate::quotient::{About, Effort, Heaps, Proof, Solved};
use crate::{Budget, Error, ErrorKind};

const USUAL: Effort = Effort { method: None, factor: 1 };

/// The places of all the numbers in a value, as JSON pointers.
fn numbers(json: &Json, pointer: &str, found: &mut Vec<String>) {
    match json {
        Json::Number(_) => found.push(pointer.to_owned()),
        Json::Array(items) => {
            for (place, item) in items.iter().enumerate() {
                numbers(item, &format!("{pointer}/{place}"), found);
            }
        }
        Json::Object(fields) => {
            for (name, field) in fields {
                numbers(field, &format!("{pointer}/{name}"), found);
            }
        }
        _ => {}
    }
}

/// Seeded positions, with counts of every size.
fn positions(levels: usize) -> Vec<Vec<BigUint>> {
    let mut rng = fastrand::Rng::with_seed(1);
    let mut count = |most_bits| {
        let bound = 1 << rng.u32(0..=most_bits);
        BigUint::from(rng.u64(..bound))
    };
    (0..4000).map(|turn| (0..=levels).map(|_| count(2 + turn % 10)).collect()).collect()
}

/// Whether the witness has the outcomes that it claims for small n and m, by the true proof.
fn witness_holds(altered: &Proof, truth: &Proof, levels: usize) -> bool {
    let witness = altered.witness.as_ref().unwrap();
    (0..12u64).all(|n| {
        (0..=n).all(|m| {
            let mut counts = vec![BigUint::ZERO; levels + 1];
            for (sum, copies) in [(&witness.base, 1), (&witness.a, n), (&witness.b, m)] {
                for &(level, count) in sum {
                    counts[level as usize] += u64::from(count) * copies;
                }
            }
            truth.outcome(&counts) == if n == m { witness.equal } else { witness.greater }
        })
    })
}

/// Alters every `stride`-th number, and every one outside the cells and states.
fn alter_systematically(code: &str, heap: usize, stride: usize) {
    let budget = &Budget::default();
    let games = &mut Games::default();
    let rules = Rules::of_code(code).unwrap();
    let Ok(Solved::Infinite(truth)) = Solved::of_ruleset(games, &rules, Some(heap), USUAL, budget)
    else {
        panic!("{code} is solved and infinite at heap {heap}");
    };
    let heaps: &Heaps = &truth.heaps;
    let file = heaps.confirmed(&truth.proof, &About::Ruleset(rules), games, budget).unwrap().file;
    let json = serde_json::to_value(&file).unwrap();
    let samples = positions(heaps.len());
    let mut pointers = Vec::new();
    numbers(&json["infinite"], "/infinite", &mut pointers);

    let mut refused = 0;
    for (turn, pointer) in pointers.iter().enumerate() {
        let is_bulk = pointer.contains("cells") || pointer.contains("states");
        if is_bulk && turn % stride != 0 {
            continue;
        }
        let number = json.pointer(pointer).unwrap().as_u64().unwrap();
        for other in [number ^ 1, number + 2] {
            let mut altered = json.clone();
            *altered.pointer_mut(pointer).unwrap() = other.into();
            let file: File = serde_json::from_str(&altered.to_string()).unwrap();
            let proof =
                crate::quotient::stored::proof(file.infinite.as_ref().unwrap(), false).unwrap();
            let verdict = |result: Result<(), Error>| match result {
                Ok(()) => true,
                Err(error) if error.kind() == ErrorKind::Invalid => false,
                Err(error) => panic!("{pointer} = {other}: {error}"),
            };
            let small_accepts = verdict(checker::check(&file, budget).map(drop));
            let fast_accepts = verdict(proof.check(&heaps.options, budget));
            assert!(small_accepts || !fast_accepts, "{pointer} = {other}: the checkers disagree");
            if small_accepts {
                let is_true = samples.iter().all(|counts| {
                    let is_p = truth.proof.is_p(counts);
                    let not_n = Proof { roots: [proof.roots[1]; 2], ..proof.clone() };
                    if is_p { not_n.is_p(counts) } else { !proof.is_p(counts) }
                });
                assert!(is_true, "{pointer} = {other}: false outcomes are accepted");
                assert!(
                    witness_holds(&proof, &truth.proof, heaps.len()),
                    "{pointer} = {other}: a false witness is accepted"
                );
            } else {
                refused += 1;
            }
        }
    }
    assert!(refused > 200, "only {refused} were refused");
}

#[test]
fn every_false_alteration_is_refused() {
    alter_systematically("0.3122", 7, 1);
}

#[test]
fn every_false_alteration_of_a_proof_with_followers_is_refused() {
    alter_systematically("0.354", 5, 13);
}

#[test]
fn a_refusal_of_the_solver_s_own_proof_is_a_fault_in_dal() {
    let budget = &Budget::default();
    let games = &mut Games::default();
    let rules = Rules::of_code("0.3122").unwrap();
    let Ok(Solved::Infinite(mut quotient)) =
        Solved::of_ruleset(games, &rules, Some(7), USUAL, budget)
    else {
        panic!("0.3122 is solved and infinite at heap 7");
    };
    let witness = quotient.proof.witness.as_mut().unwrap();
    std::mem::swap(&mut witness.equal, &mut witness.greater);
    let about = About::Ruleset(rules);
    let error = quotient.heaps.confirmed(&quotient.proof, &about, games, budget).err().unwrap();
    assert_eq!(error.kind(), ErrorKind::Internal);
    assert!(budget.ends_the_run(error.kind()));
    assert!(crate::Diagnostic::from(error).hint().unwrap().contains("report"));
}
