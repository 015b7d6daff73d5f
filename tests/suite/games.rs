//! Game forms, against trees that are played out in full.

use fastrand::Rng;

use crate::oracle::trees::{Kind, LEFT, RIGHT, Tree, Trees, ZERO};
use crate::support::Dal;

/// A random expression, and its tree.
pub fn expression(rng: &mut Rng, trees: &mut Trees, depth: usize) -> (String, Tree) {
    if depth == 0 {
        let kind = if rng.u8(..4) == 0 { Kind::Impartial } else { Kind::Any };
        let tree = trees.random(&mut rng.fork(), rng.usize(1..=2), kind);
        return (trees.text(tree), tree);
    }
    let ((a, g), (b, h)) =
        (expression(rng, trees, depth - 1), expression(&mut rng.fork(), trees, rng.usize(..depth)));
    match rng.u8(..6) {
        0 | 1 => (format!("({a} + {b})"), trees.sum(g, h)),
        2 => (format!("({a} ▷ {b})"), trees.join(g, h)),
        3 => (format!("(-{a})"), trees.negative(g)),
        4 => (format!("(2·{b})"), trees.sum(h, h)),
        _ => (format!("{{{a} | {b}}}"), trees.make([[g].into(), [h].into()])),
    }
}

#[test]
fn outcomes_moves_and_birthdays_agree_with_brute_force() {
    let (mut rng, mut trees, mut dal) = (Rng::with_seed(1), Trees::new(), Dal::new());
    for _ in 0..1500 {
        let (text, g) = expression(&mut rng, &mut trees, 2);
        dal.gives(&format!("let g = {text}; birthday(g)"), trees.birthday(g));
        for (convention, misere) in [("normal", false), ("misere", true)] {
            dal.gives(
                &format!("outcome({text}) under {convention}"),
                trees.outcome(g, ZERO, misere),
            );
            for (player, side) in [("L", LEFT), ("R", RIGHT)] {
                let winning = trees.options[g][side]
                    .clone()
                    .into_iter()
                    .filter(|&option| !trees.wins(option, ZERO, 1 - side, misere));
                dal.gives(
                    &format!(
                        "len(unique(winning_moves(g, {player}), by: form)) under {convention}"
                    ),
                    winning.count(),
                );
            }
        }
        if trees.birthday(g) < 6 {
            dal.holds(&format!("g === {}", trees.text(g)));
        }
    }
}

#[test]
fn normal_comparison_is_the_outcome_of_the_difference() {
    let (mut rng, mut trees, mut dal) = (Rng::with_seed(2), Trees::new(), Dal::new());
    for round in 0..1500 {
        let ((a, g), (b, h)) =
            (expression(&mut rng, &mut trees, 1 + round % 2), expression(&mut rng, &mut trees, 1));
        let negative = trees.negative(h);
        let outcome = trees.outcome(g, negative, false);
        let expected = ['L', 'R', 'P', 'N', 'P'].map(|wanted| wanted == outcome);
        dal.gives(&format!("let [g, h] = [{a}, {b}]; [g > h, g < h, g == h, g <> h, canonical(g) === canonical(h)]"), format!("{expected:?}"));
    }
}

#[test]
fn whatever_is_printed_reads_back() {
    let (mut rng, mut trees, mut dal) = (Rng::with_seed(3), Trees::new(), Dal::new());
    let extras = [
        "0",
        "*2",
        "↑",
        "3·↓",
        "game(1/2)",
        "tiny(2)",
        "±3",
        "{4 | 2 || -1}",
        "kayles(3)",
        "9·kayles(1)",
        "game(-7)",
        "-subtraction([1], [2])(2)",
    ];
    for _ in 0..600 {
        let (text, _) = expression(&mut rng, &mut trees, 1);
        let [a, b] = [(); 2].map(|()| rng.choice(extras).unwrap());
        dal.ask(&format!(
            "let g = {text} {} {a}; let h = g + {b}",
            rng.choice(["+", "+", "▷"]).unwrap()
        ));
        let printed = dal.ask("h");
        dal.holds(&format!("({printed}) == h"));
        let printed = dal.ask("g under misere");
        dal.holds(&format!("({printed}) == g under misere"));
        let printed = dal.ask(&format!("form({text})"));
        dal.holds(&format!("({printed}) === {text}"));
    }
}

#[test]
fn the_games_of_the_first_days_are_counted_rightly() {
    let mut dal = Dal::new();
    dal.gives("[len(born_by(day)) for day in 0..3]", "[1, 4, 22, 1474]");
    dal.gives("[len(born_by(day)) for day in 0..4] under misere.impartial", "[1, 2, 3, 5, 22]");
}

/// Integers have only a thousand fingerprints between them, and these games no more.
#[test]
fn games_with_one_fingerprint_stay_apart() {
    Dal::new().gives("len(unique([{i | 0} for i in 1..20000], by: form))", 20000);
}
