//! Partizan misère theory in each universe, against trees that are played out in full.

use std::collections::BTreeSet;

use fastrand::Rng;

use crate::oracle::trees::{Kind, Tree, Trees, ZERO};
use crate::support::{Dal, rows};

const UNIVERSES: [&str; 4] = ["misere", "misere.dicot", "misere.dead_ending", "misere.impartial"];

fn is_dead_end(trees: &Trees, g: Tree, side: usize) -> bool {
    trees.options[g][side].is_empty()
        && trees.options[g][1 - side].iter().all(|&option| is_dead_end(trees, option, side))
}

fn lies_in(trees: &Trees, g: Tree, universe: &str) -> bool {
    let [left, right] = &trees.options[g];
    let here = match universe {
        "misere.dicot" => left.is_empty() == right.is_empty(),
        "misere.dead_ending" => {
            (0..2).all(|side| !trees.options[g][side].is_empty() || is_dead_end(trees, g, side))
        }
        "misere.impartial" => left == right,
        _ => true,
    };
    here && left.iter().chain(right).all(|&option| lies_in(trees, option, universe))
}

/// A random tree of the universe.
fn member(rng: &mut Rng, trees: &mut Trees, day: usize, universe: &str) -> Tree {
    loop {
        let mut side = || -> BTreeSet<_> {
            let days: Vec<_> = (0..rng.usize(0..=2 * day.min(1)))
                .map(|_| rng.usize(0..day + 2).min(day - 1))
                .collect();
            days.into_iter().map(|day| member(rng, trees, day, universe)).collect()
        };
        let left = side();
        let right = if universe == "misere.impartial" { left.clone() } else { side() };
        let tree = trees.make([left, right]);
        if lies_in(trees, tree, universe) {
            return tree;
        }
    }
}

/// Copies a game out of dal, move by move.
fn read_back(dal: &mut Dal, trees: &mut Trees, game: &str) -> Tree {
    dal.ask(r#"fn spell(g) = "(" + join(map(left(g), spell), "") + "|" + join(map(right(g), spell), "") + ")""#);
    let mut open: Vec<([BTreeSet<Tree>; 2], usize)> = vec![Default::default()];
    for symbol in dal.ask(&format!("spell({game})")).chars() {
        match symbol {
            '(' => open.push(Default::default()),
            '|' => open.last_mut().unwrap().1 = 1,
            _ => {
                let tree = trees.make(open.pop().unwrap().0);
                let (sides, side) = open.last_mut().unwrap();
                sides[*side].insert(tree);
            }
        }
    }
    open[0].0[0].pop_first().unwrap()
}

fn is_at_least(a: char, b: char) -> bool {
    a == b || a == 'L' || b == 'R'
}

#[test]
fn the_reference_pairs_agree() {
    let mut dal = Dal::new();
    for row in rows("misere_partizan.tsv") {
        dal.ask(&format!("let [g, h] = [game({}), game({})]", row["G"], row["H"]));
        for (question, column) in [
            ("outcome(g) under misere", "misere_G"),
            ("outcome(h) under misere", "misere_H"),
            ("outcome(g + h) under misere", "misere_G_plus_H"),
            ("g >= h under misere", "misere_G_ge_H"),
            ("outcome(g ▷ h)", "normal_G_then_H"),
            ("outcome(g ▷ h) under misere", "misere_G_then_H"),
        ] {
            dal.gives(question, &row[column]);
        }
    }
}

#[test]
fn every_yes_survives_random_contexts_and_every_no_has_a_witness() {
    let (mut rng, mut trees) = (Rng::with_seed(4), Trees::new());
    for universe in UNIVERSES {
        let (mut dal, mut held) = (Dal::new(), 0);
        dal.ask(&format!("play {universe}"));
        let contexts: Vec<_> =
            (0..300).map(|n| member(&mut rng, &mut trees, 2 + n % 3, universe)).collect();
        for round in 0..250 {
            let g = member(&mut rng, &mut trees, 3 + round % 2, universe);
            // A near relation is the most likely to be comparable.
            let mut sides = trees.options[g].clone();
            let extra = member(&mut rng, &mut trees, 2, universe);
            sides[1].insert(extra);
            sides[0].extend((universe == "misere.impartial").then_some(extra));
            let near = Some(trees.make(sides))
                .filter(|&near| round % 3 > 0 && lies_in(&trees, near, universe));
            let h = near.unwrap_or(extra);
            dal.ask(&format!("let [g, h] = [{}, {}]", trees.text(g), trees.text(h)));
            if dal.ask("g >= h") == "true" {
                held += usize::from(g != h);
                assert!(
                    contexts.iter().all(|&x| is_at_least(
                        trees.outcome(g, x, true),
                        trees.outcome(h, x, true)
                    ))
                );
                dal.holds(r#"distinguish(g, h, refuting: ">=") == none"#);
            } else {
                let x = read_back(&mut dal, &mut trees, r#"distinguish(g, h, refuting: ">=")"#);
                assert!(lies_in(&trees, x, universe));
                assert!(!is_at_least(trees.outcome(g, x, true), trees.outcome(h, x, true)));
            }
            dal.holds("(g == h) == (canonical(g) === canonical(h)) and (g == h) == (distinguish(g, h) == none)");
            dal.holds("canonical(canonical(g)) === canonical(g) and canonical(g) == g");
            dal.holds("let steps = [step for step in canonical(g, steps: true)]; all(steps, step => step.game == step.result)");
            let simplest = read_back(&mut dal, &mut trees, "canonical(g)");
            assert!(lies_in(&trees, simplest, universe));
            assert!(
                contexts
                    .iter()
                    .all(|&x| trees.outcome(g, x, true) == trees.outcome(simplest, x, true))
            );
        }
        assert!(held > 0, "{universe}");
    }
}

#[test]
fn a_game_plus_its_adjoint_is_p() {
    let (mut rng, mut trees, mut dal) = (Rng::with_seed(5), Trees::new(), Dal::new());
    for _ in 0..200 {
        let g = trees.random(&mut rng, 4, Kind::Any);
        let text = format!("adjoint({})", trees.text(g));
        let adjoint = read_back(&mut dal, &mut trees, &text);
        assert_eq!(trees.outcome(g, adjoint, true), 'P');
    }
}

#[test]
fn partizan_quotients_give_true_outcomes() {
    let (mut rng, mut trees, mut dal, mut closed) =
        (Rng::with_seed(6), Trees::new(), Dal::new(), 0);
    for round in 0..24 {
        let g = member(&mut rng, &mut trees, 2, UNIVERSES[1 + round % 2]);
        if dal.0.eval(&format!("let Q = quotient({})", trees.text(g))).is_err() {
            continue;
        }
        closed += 1;
        let parts: Vec<_> = trees.options[g].iter().flatten().copied().chain([g]).collect();
        for _ in 0..20 {
            let chosen: Vec<_> =
                (0..rng.usize(1..6)).map(|_| *rng.choice(&parts).unwrap()).collect();
            let text: Vec<_> = chosen.iter().map(|&part| trees.text(part)).collect();
            let sum = chosen.into_iter().fold(ZERO, |sum, part| trees.sum(sum, part));
            dal.gives(&format!("outcome(Q, {})", text.join(" + ")), trees.outcome(sum, ZERO, true));
        }
    }
    assert!(closed >= 8, "{closed}");
}

#[test]
fn a_game_outside_the_universe_is_named_with_its_fault() {
    let mut dal = Dal::new();
    assert!(
        dal.refusal("{0 | {0 | 1}} >= * under misere.dicot")
            .contains("subposition 1, Right alone has no move")
    );
    assert!(
        dal.refusal("canonical({0 | {| 1}}) under misere.dead_ending")
            .contains("subposition {| 1}")
    );
    assert!(dal.refusal("quotient(1, -1)").contains("at least"));
}
