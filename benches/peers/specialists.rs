//! Who wins a large board, beside programs that are written for that one question.

use super::workloads::{Workload, alone, beside};

const RACES: &str = include_str!("../../tests/data/races.tsv");

pub fn workloads() -> Vec<Workload> {
    let mut workloads = Vec::new();
    for [rows, columns] in [["7", "7"], ["6", "8"], ["8", "8"]] {
        let name = format!("outcome of Domineering {rows}×{columns}");
        let question = format!("outcome(domineering({rows}, {columns}))");
        workloads.push(beside(&name, &question, "Obsequi", &[rows, columns]));
    }
    for [rows, columns] in [["2", "27"], ["3", "11"], ["3", "13"], ["5", "7"], ["5", "8"]] {
        let name = format!("nim value of Cram {rows}×{columns}");
        let question = format!("grundy(cram({rows}, {columns}))");
        workloads.push(beside(&name, &question, "igs", &[rows, columns]));
    }
    for times in [25, 28] {
        let name = format!("outcome of Clobber, `xo` {times} times");
        let row = "xo".repeat(times);
        let question = format!("outcome(clobber({row:?}))");
        workloads.push(beside(&name, &question, "SEGClobber", &[&row]));
    }
    for (code, power) in [("0.6", 20), ("0.354", 22), ("0.106", 22), ("0.007", 17)] {
        let name = format!("`{code}` at heap 2^{power}");
        let heap = (1u32 << power).to_string();
        workloads.push(beside(&name, &format!("grundy({code}({heap}))"), "ogs", &[code, &heap]));
    }
    for [rows, columns] in [[5, 6], [6, 6], [6, 7]] {
        let name = format!("misère outcome of Domineering {rows}×{columns}");
        let question = format!("outcome(domineering({rows}, {columns})) under misere");
        workloads.push(alone(&name, &question));
    }
    for question in [
        "domineering(8, 8) > 0",
        "outcome(domineering(8, 8) + 1)",
        "outcome(domineering(8, 8) + *)",
        "outcome(domineering(7, 7) + {2 | -1})",
        "outcome(2·domineering(6, 6))",
    ] {
        workloads.push(alone(&format!("`{}`", question.replace('|', "\\|")), question));
    }
    for (name, question) in [
        ("outcome of Col, a row of 101", format!("outcome(col({:?}))", ".".repeat(101))),
        (
            "outcome of Clobber, `xxoo` 15 times",
            format!("outcome(clobber({:?}))", "xxoo".repeat(15)),
        ),
        ("whether Clobber, `xo` 20 times, is 0", format!("clobber({:?}) == 0", "xo".repeat(20))),
    ] {
        workloads.push(alone(name, &question));
    }
    workloads.push(alone(
        "misère outcome of Clobber, `xo` 19 times",
        &format!("outcome(clobber({:?})) under misere", "xo".repeat(19)),
    ));
    let row = format!("clobber({:?})", "xo".repeat(28));
    for (name, game, convention) in [
        ("Domineering 8×8", "domineering(8, 8)", "normal"),
        ("Cram 5×7", "cram(5, 7)", "normal"),
        ("Clobber, `xo` 28 times", &row, "normal"),
        ("misère Domineering 6×6", "domineering(6, 6)", "misere"),
    ] {
        for option in ["", ", any: true"] {
            let question = format!("winning_move({game}, L{option}) under {convention}");
            workloads.push(alone(&format!("winning move of {name}{option}"), &question));
        }
    }
    workloads
}

/// The rows of the table that MCGS has solved, each named by its line and its ruleset.
pub fn races() -> Vec<Workload> {
    let mut workloads = Vec::new();
    for (index, line) in RACES.lines().enumerate() {
        let Some((position, rest)) = line.split_once('\t') else { continue };
        if rest.contains("MCGS") {
            let ruleset = position.split('(').next().unwrap_or(position);
            let name = format!("line {}, `{ruleset}`", index + 1);
            workloads.push(beside(&name, &format!("outcome({position})"), "MCGS", &[position]));
        }
    }
    workloads
}
