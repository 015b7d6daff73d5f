//! Conjunctive and selective sums, remoteness, suspense and the ordinal product.

use fastrand::Rng;

use crate::oracle::plain_search::PlainSearch;
use crate::oracle::trees::{Kind, Tree, Trees};
use crate::support::{Dal, rows};

const SUMS: [&str; 3] = ["disjunctive", "conjunctive", "selective"];

#[test]
fn the_reference_compounds_have_their_outcomes_and_values() {
    let mut dal = Dal::new();
    for row in rows("compounds.tsv") {
        let function = if row["op"] == "ordinal_product" {
            row["op"].clone()
        } else {
            format!("{}_sum", row["op"])
        };
        let mut game = format!("{function}({}, {})", row["g"], row["h"]);
        if !row["k"].is_empty() {
            game = format!("{function}({game}, {})", row["k"]);
        }
        dal.gives(&format!("outcome({game})"), &row["normal"]);
        dal.gives(&format!("outcome({game}) under misere"), &row["misere"]);
        dal.holds(&format!("{game} == {}", row["value"]));
    }
}

#[test]
fn the_reference_components_have_their_lengths_and_their_twelve_outcomes() {
    let mut dal = Dal::new();
    for row in rows("compounds_conway.tsv") {
        dal.ask(&format!("let gs = [{}]", row["components"].replace(';', ",")));
        for (prefix, convention) in [("", "normal"), ("misere_", "misere")] {
            for length in ["remoteness", "suspense"] {
                dal.holds(&format!(
                    "(map(gs, {length}) under {convention}) == [{}]",
                    row[&format!("{prefix}{length}")]
                ));
            }
            for sum in SUMS {
                for end in ["long", "short"] {
                    let question =
                        format!("outcome({sum}_sum(gs, end: {end:?})) under {convention}");
                    dal.gives(&question, &row[&format!("{sum}_{end}_{convention}")]);
                }
            }
        }
    }
}

/// Every way to move in some of the components, of which the rules keep a few.
fn moves(trees: &Trees, sum: &str, end: &str, parts: &[Tree], side: usize) -> Vec<Vec<Tree>> {
    let live = parts.iter().filter(|&&part| !trees.options[part][side].is_empty()).count();
    let mut all = vec![Vec::new()];
    for &part in parts {
        let choices = Vec::from_iter(trees.options[part][side].iter().copied().chain([part]));
        all = all
            .iter()
            .flat_map(|before: &Vec<Tree>| {
                choices.iter().map(move |&to| [&before[..], &[to]].concat())
            })
            .collect();
    }
    all.retain(|after| {
        let moved = after.iter().zip(parts).filter(|(after, before)| after != before).count();
        let is_allowed =
            [moved == 1, moved == live, true][SUMS.iter().position(|&other| other == sum).unwrap()];
        moved > 0 && is_allowed && (end == "long" || live == parts.len())
    });
    all
}

#[test]
fn the_theory_and_the_trees_of_all_compounds_agree_with_plain_search() {
    let mut rng = Rng::with_seed(1);
    let mut trees = Trees::new();
    let mut dal = Dal::new();
    for round in 0..150 {
        let parts = Vec::from_iter((0..2 + round % 2).map(|_| match round % 5 {
            0 => trees.nim(rng.usize(..4)),
            1 | 2 => trees.random(&mut rng, 4, Kind::Impartial),
            _ => trees.random(&mut rng, 3, Kind::Any),
        }));
        dal.ask(&format!(
            "let gs = [{}]",
            Vec::from_iter(parts.iter().map(|&part| trees.text(part))).join(", ")
        ));
        for sum in SUMS {
            for end in ["long", "short"] {
                dal.ask(&format!(
                    "let g = {sum}_sum(gs, end: {end:?}); let tree = game(left(g), right(g))"
                ));
                let moves = |parts: &Vec<Tree>, side| moves(&trees, sum, end, parts, side);
                for (convention, misere) in [("normal", false), ("misere", true)] {
                    let outcome = PlainSearch::new(&moves, misere).outcome(&parts);
                    dal.gives(
                        &format!("[outcome(g), outcome(tree)] under {convention}"),
                        format!("[{outcome}, {outcome}]"),
                    );
                }
                dal.holds("g == tree and -g === -tree and remoteness(g, L) == remoteness(tree, L) and suspense(g, R) == suspense(tree, R)");
            }
        }
    }
}

#[test]
fn compounds_of_many_large_heaps_need_no_search() {
    let mut dal = Dal::new();
    dal.ask("let heaps = [nim(10^20 + k) for k in 1..500]");
    for (question, answer) in [
        ("outcome(conjunctive_sum(heaps + [{*}]))", "N"),
        ("outcome(conjunctive_sum(heaps + [*], end: \"long\")) under misere", "N"),
        ("outcome(disjunctive_sum(heaps + heaps, end: \"short\")) under misere", "P"),
        ("grundy(selective_sum(heaps)) - 500 * 10^20", "125250"),
        ("outcome(selective_sum([kayles(10^9 + k, 10^9 + k) for k in 1..200])) under misere", "P"),
        ("kayles(2) ∧ kayles(3) ∧ kayles(2)", "conjunctive_sum(kayles(2), kayles(2), kayles(3))"),
    ] {
        dal.gives(question, answer);
    }
}
