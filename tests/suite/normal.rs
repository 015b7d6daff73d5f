//! The theory of values in normal play.

use fastrand::Rng;

use crate::support::{Dal, rows};

fn random(rng: &mut Rng, depth: usize, leaves: &[&str]) -> String {
    if depth == 0 || rng.u8(..5) == 0 {
        return rng.choice(leaves).unwrap().to_string();
    }
    let [left, right] = [(); 2].map(|()| {
        (0..rng.usize(1..=2)).map(|_| random(rng, depth - 1, leaves)).collect::<Vec<_>>().join(", ")
    });
    format!("{{{left} | {right}}}")
}

const HOT: &[&str] =
    &["0", "1", "-1", "3", "-4", "1/2", "-3/4", "*", "2↑", "±2", "{5 | 1}", "{-1 | -6}"];
const SMALL: &[&str] = &["0", "*", "*2", "↑", "↓", "⇑*", "↓*"];

#[test]
fn the_reference_values_agree() {
    let mut dal = Dal::new();
    for row in rows("canonical.tsv") {
        dal.ask(&format!("let g = game({})", row["expression"]));
        for question in ["left_stop", "right_stop", "mean", "temperature", "outcome"] {
            dal.gives(&format!("{question}(g)"), &row[question]);
        }
        dal.holds(&format!("canonical(g) === {}", row["canonical"]));
        dal.gives("birthday(canonical(g))", &row["birthday"]);
    }
    for row in rows("allsmall.tsv") {
        dal.holds(&format!("let g = {}; canonical(g) === {}", row["expression"], row["canonical"]));
        dal.holds(&format!("atomic_weight(g) == {}", row["atomic_weight"]));
        dal.gives("outcome(g)", &row["outcome"]);
        if row["uptimal_nimber"] == "-" {
            dal.holds("uptimal(g) == none");
        } else {
            dal.gives("uptimal(g).star", &row["uptimal_nimber"]);
            dal.gives(
                r#"join(uptimal(g).digits, " ")"#,
                Some(&*row["uptimal_digits"]).filter(|&digits| digits != "0").unwrap_or(""),
            );
        }
    }
    for row in rows("operators.tsv") {
        dal.holds(&format!("{} == {}", row["question"], row["answer"]));
    }
}

#[test]
fn temperature_theory_obeys_its_laws() {
    let (mut rng, mut dal) = (Rng::with_seed(10), Dal::new());
    // The stops, straight from their definition.
    dal.ask("fn stop(g, side) = if is_number(g) then g elif side == L then max([stop(x, R) for x in left(g)]) else min([stop(x, L) for x in right(g)]) end");
    dal.ask("fn facts(g) = [left_stop(g), right_stop(g), mean(g), temperature(g), thermograph(g)]");
    for _ in 0..400 {
        let [g, h, k] = [3, 2, 1].map(|depth| random(&mut rng, depth, HOT));
        dal.ask(&format!(
            "let [g, h, k, t] = [game({g}), game({h}), game({k}), {}/4]",
            rng.i32(-3..12)
        ));
        dal.holds("facts(g + h + 2·k) == facts(canonical(g + h + 2·k))");
        dal.holds(
            "[left_stop(g), right_stop(g)] == [stop(canonical(g), L), stop(canonical(g), R)]",
        );
        dal.holds("cool(g + h, t) == cool(g, t) + cool(h, t) and cool(g, temperature(g) + 1/64) == mean(g)");
        dal.holds("all(thermograph(g).left, corner => left_stop(cool(g, corner[0])) == corner[1])");
        dal.holds("last(thermograph(g, from: -1).right) == [temperature(g), mean(g)]");
        dal.holds("is_infinitesimal(g - reduced_canonical(g)) and reduced_canonical(g + ↑*) === reduced_canonical(g)");
        dal.holds("norton_product(h + k, ↑) == norton_product(h, ↑) + norton_product(k, ↑)");
        dal.holds("atomic_weight(norton_product(h, ↑)) == h");
        let printed = dal.ask("g + h");
        dal.holds(&format!("({printed}) == g + h"));
    }
}

#[test]
fn atomic_weights_add_and_uptimals_read_back() {
    let (mut rng, mut dal) = (Rng::with_seed(11), Dal::new());
    for _ in 0..300 {
        let [g, h] = [3, 2].map(|depth| random(&mut rng, depth, SMALL));
        dal.holds(&format!("atomic_weight({g} + {h}) == atomic_weight({g}) + atomic_weight({h})"));
        let last = rng.choice([-11, -1, 1, 2]).unwrap();
        let digits: Vec<_> =
            (0..rng.usize(..7)).map(|_| rng.i32(-3..=3) * rng.i32(0..=1)).chain([last]).collect();
        let star = rng.u8(..4);
        dal.gives(
            &format!(
                "let g = uptimal({digits:?}) + *{star}; let e = uptimal(g); [e.digits, e.star]"
            ),
            format!("[{digits:?}, {star}]"),
        );
        dal.holds("uptimal(str(e)) == g and uptimal(e.ascii) == g");
    }
}

#[test]
fn numbers_of_any_size_are_simplified_at_once() {
    let mut dal = Dal::new();
    for scale in ["1", "10^30", "1/2^80"] {
        for (low, high) in [(1, 2), (3, 9), (-7, -5), (-2, 5), (5, 6)] {
            dal.ask(&format!(
                "let [a, b] = [{low} * ({scale}), {high} * ({scale})]; let x = mean({{a | b}})"
            ));
            dal.holds("a < x and x < b and all(left(game(x)), y => y <= a) and all(right(game(x)), y => y >= b)");
            dal.holds("temperature({b | a}) == (b - a) / 2 and {a | a} == game(a) + *");
        }
    }
}
