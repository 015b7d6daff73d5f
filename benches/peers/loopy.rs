//! Values of loopy games beside CGSuite, and the outcome of a large graph.

use super::workloads::{Workload, alone, beside};

/// Both sides find the value, and print its strong left stop.
fn stop(name: &str, ours: &str, theirs: &str) -> Workload {
    let ours = format!("left_stop(canonical({ours}), strong: true)");
    beside(name, &ours, "CGSuite", &[&format!("({theirs}).StrongStop(Left)")])
}

/// The geese fill one row, and the fox is in the corner.
fn fox_and_geese(name: &str, row: usize, range: usize) -> Workload {
    let columns = Vec::from_iter((1..=8).filter(|column| (row + column).is_multiple_of(2)));
    let ours = Vec::from_iter(columns.iter().map(|column| format!("[{row}, {column}]"))).join(", ");
    let theirs = ours.replace('[', "(").replace(']', ")");
    stop(
        name,
        &format!("fox_and_geese(geese: [{ours}], fox: [1, 1], range: {range})"),
        &format!("game.grid.GenFoxAndGeese(foxRange => {range})([{theirs}], (1, 1)).GameValue"),
    )
}

fn sum(name: &str, terms: usize, term: fn(usize) -> String) -> Workload {
    let sum = Vec::from_iter((1..=terms).map(term)).join(" + ");
    stop(name, &sum, &sum)
}

/// Two rings of tokens, which make one graph of 10^power positions.
fn large_graph(power: u32) -> Workload {
    let ring = "fn ring(n) = ruleset(moves: k => if k == 0 then [] else [[k - 1], [(3 * k + 1) % n]] end, loopy: true)(n - 1)";
    let question = format!("outcome(ring(1000) + ring(10^{})) under misere", power - 3);
    alone(
        &format!("misère outcome of a graph of 10^{power} positions"),
        &format!("{ring}; {question}"),
    )
}

pub fn workloads() -> Vec<Workload> {
    vec![
        fox_and_geese("Fox and Geese, from row 4", 4, 1),
        fox_and_geese("Ceylonese Fox and Geese, from row 4", 4, 2),
        fox_and_geese("Fox and Geese, from row 5", 5, 1),
        beside(
            "Backsliding Toads and Frogs, `ttttt..fffff`",
            r#"outcome(canonical(backsliding_toads_and_frogs("ttttt..fffff")))"#,
            "CGSuite",
            &[r#"game.strip.BackslidingToadsAndFrogs("ttttt..fffff").GameValue.OutcomeClass"#],
        ),
        sum("the sum of `{k + over \\| -k + upon}` to k = 8", 8, |k| {
            format!("{{{k} + over | -{k} + upon}}")
        }),
        sum("the sum of `{2k \\| k + upon \\|\\| -k + under}` to k = 6", 6, |k| {
            format!("{{{} | {k} + upon || -{k} + under}}", 2 * k)
        }),
        large_graph(6),
        large_graph(7),
    ]
}
