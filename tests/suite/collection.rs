//! Collecting games changes no result.

use std::cell::RefCell;

use dal::Budget;
use fastrand::Rng;

use crate::support::{Dal, root};

const LIMIT: usize = 1 << 30;

/// A gauge that leaps about, so that memory seems short at one look in four.
fn restless_gauge() -> usize {
    thread_local!(static RNG: RefCell<Rng> = const { RefCell::new(Rng::with_seed(1)) });
    if RNG.with_borrow_mut(Rng::bool) { LIMIT / 2 } else { 0 }
}

#[track_caller]
fn is_unchanged_by_collections(inputs: &[&str]) {
    let mut calm = Dal::new();
    let mut restless = Dal::new();
    restless
        .0
        .set_budget(Budget::default().with_memory_limit(LIMIT, restless_gauge).with_threads(2));
    for input in inputs {
        let expected = calm.ask(input);
        for (found, expected) in restless.ask(input).lines().zip(expected.lines()) {
            assert_eq!(found, expected);
        }
    }
}

#[test]
fn every_built_in_gives_the_same_with_collections_between_statements() {
    let script = std::fs::read_to_string(root().join("tests/data/released/broad.dal")).unwrap();
    let uses_files = |line: &str| ["save(", "csv(", "load("].iter().any(|call| line.contains(call));
    let lines = script.lines().filter(|line| !uses_files(line));
    is_unchanged_by_collections(&[&lines.collect::<Vec<_>>().join("\n")]);
}

/// Each loop makes much garbage, and keeps a few games in some place where a collection must find them.
#[test]
fn games_survive_wherever_a_loop_can_keep_them() {
    is_unchanged_by_collections(&[
        "fn waste(i) = len([{i | -k} for k in 1..40])",
        "fn made(i) = if waste(i) > 0 then ({i, kayles(i) | {0 | -i} + *2} ▷ -clobber(\"xxo\")) + {i | -1} end",
        "xs = []; for i in 1..300 do xs = xs + [made(i)] end; xs",
        "d = [:]; i = 0; while i < 300 do i = i + 1; d = put(d, i % 50, (g: [made(i)], f: () => i)) end; d",
        "fs = []; for i in 1..200 do let g = made(i); fs = fs + [() => g] end; map(fs, f => f())",
        "fn f(n)\n last = 0\n for i in 1..n do last = [made(i), last] end\n last\nend; [made(7), f(100), made(8)]",
        "[[made(i + j) for j in 1..20 if waste(j) > 0] for i in 1..20]",
        "(made(1) ▷ *) + {{i | -i} for i in 1..200 if waste(i) > 0 | 0}",
        "fold(1..200, [], (r, i) => r + [made(i)]); map(1..200, made); filter(xs, g => waste(3) > 0)",
        "g = 0; for i in 1..300 do waste(i); g = g + kayles(i) + ({i | 0} ▷ kayles(1)) end; g",
        "ts = []; for i in 1..100 do ts = ts + [table([(g: made(i))]), word([made(i)]), quotient({nim(i % 3)})] end; ts",
        "ms = []; for i in 1..100 do ms = ms + [machine(next: [[0]], value: [made(i)])] end; ms",
        "parallel_map(1..40, i => [made(j) for j in 1..i] + [xs[i]])",
        "[attempt(() => [made(j) for j in 1..30] + [1 / (i % 2)]).value for i in 1..10]",
        "let r = ruleset(moves: n => [[n - 1] for k in 1..1 if n > 0 and waste(n) > 0]); grundy(r(301))",
        "xs[0] === made(1) and xs[299] === made(300); g; d",
    ]);
}
