//! `verify`, transition algebras and the mex rule, against brute force.

use std::collections::BTreeSet;

use fastrand::Rng;

use crate::oracle::heaps::Heaps;
use crate::support::{Dal, rows};

/// Every position with so many counters, in heaps of at most `largest`.
fn positions(total: usize, largest: usize) -> Vec<Vec<usize>> {
    if total == 0 {
        return vec![vec![]];
    }
    (1..=largest.min(total))
        .flat_map(|heap| {
            positions(total - heap, heap).into_iter().map(move |rest| [rest, vec![heap]].concat())
        })
        .collect()
}

#[test]
fn every_solved_game_verifies_and_has_a_normal_kernel() {
    let mut dal = Dal::new();
    for row in rows("solved.tsv") {
        dal.ask(&format!("let r = {}; let Q = quotient(r); let p = period(Q)", row["code"]));
        dal.ask("let found = verify(r, Q, phi: [phi(Q, r(n)) for n in 1..p.preperiod + p.period], period: p.period)");
        dal.holds("found.ok and found.is_reduced and isomorphic(found.quotient, Q) and period(found.quotient) == p");
        dal.holds("minimize(machine(Q)) == machine(Q)");
        dal.holds("let k = normal_kernel(Q); k.normal == order(normal_quotient(r)) and (k.holds or not (k.is_normal and k.is_faithful))");
    }
}

#[test]
fn a_counterexample_is_wrong_and_nothing_smaller_is() {
    let (mut rng, mut dal) = (Rng::with_seed(1), Dal::new());
    let (codes, mut refuted) = (rows("solved.tsv"), 0);
    for _ in 0..200 {
        let code = &rng.choice(&codes).unwrap()["code"];
        let (mut rules, last) = (Heaps::new(code), rng.usize(3..9));
        dal.ask(&format!("let r = {code}; let Q = quotient(r, heap: {last}); let [words, losing] = [[phi(Q, r(n)) for n in 1..{last}], p_set(Q)]"));
        dal.ask(&format!("let x = elements(Q)[{} % order(Q)]", rng.u16(..)));
        dal.ask(&match rng.bool() {
            true => format!("words = put(words, {}, x)", rng.usize(..last)),
            false => {
                "losing = if x in losing then filter(losing, y => y != x) else losing + [x] end"
                    .to_owned()
            }
        });
        let found = dal.ask("verify(r, Q, phi: words, p_set: losing).counterexample");
        let heaps: Vec<usize> = found
            .split(['(', ',', ')'])
            .skip(1)
            .filter_map(|heap| heap.trim().parse().ok())
            .collect();
        let mut is_wrong = |position: &[usize]| {
            dal.ask(&format!("fold({position:?}, Q(\"1\"), (x, n) => x * words[n - 1]) in losing"))
                != rules.is_misere_p(position).to_string()
        };
        if found.contains('·') {
            continue;
        }
        refuted += usize::from(!found.is_empty());
        assert!(found.is_empty() || is_wrong(&heaps), "{code} {found}");
        let smaller = if found.is_empty() { 11 } else { heaps.iter().sum::<usize>().min(14) };
        assert!(
            (0..smaller)
                .flat_map(|total| positions(total, last))
                .all(|position| !is_wrong(&position)),
            "{code} {found}"
        );
    }
    assert!(refuted > 100);
}

#[test]
fn a_transition_algebra_is_the_pairs_of_all_positions() {
    let mut dal = Dal::new();
    for (code, last) in [("0.33", 3), ("0.123", 7), ("0.77", 3), ("0.3", 2)] {
        dal.ask(&format!("let r = {code}; let Q = quotient(r, heap: {last})"));
        let all = (0..=26).flat_map(|total| positions(total, last));
        let pairs: BTreeSet<_> =
            all.map(|position| dal.ask(&format!("transition(Q, r({position:?}))"))).collect();
        let listed = dal.ask("for pair in elements(transition_algebra(Q)) do print(pair) end");
        assert_eq!(pairs, listed.lines().map(str::to_owned).collect(), "{code}");
    }
}

#[test]
fn the_mex_rule_fits_just_when_the_quotient_does_not_grow() {
    let mut dal = Dal::new();
    for row in rows("solved.tsv").iter().step_by(3) {
        dal.ask(&format!("let r = {}", row["code"]));
        for heap in 1..13 {
            dal.ask(&format!("let [Q, next] = [quotient(r, heap: {heap} - 1), quotient(r, heap: {heap})]; let x = mex_rule(Q, r({heap})).value"));
            dal.holds(&format!("if order(Q) == order(next) then str(x) == str(phi(next, r({heap}))) else x == none end"));
        }
    }
}
