//! Work whose cost must grow only as the work does, at two sizes that differ ten times.

use super::workloads::{Workload, alone};

struct Growing {
    name: &'static str,
    /// The smaller value of `n`.
    size: usize,
    code: &'static str,
}

const WORK: &[Growing] = &[
    Growing {
        name: "`g = g + kayles(i)`",
        size: 8000,
        code: "g = 0; for i in 1..n do g = g + kayles(i) end; grundy(g)",
    },
    Growing {
        name: "`append_csv` of one row",
        size: 5000,
        code: r#"save([(i: 0)], path); for i in 1..n do append_csv(path, (i: i)) end; len(read_csv(path))"#,
    },
    Growing {
        name: "`r + [x]` in a fold",
        size: 20_000,
        code: "len(fold(1..n, [], (r, x) => r + [x]))",
    },
    Growing {
        name: "`put` in a fold",
        size: 20_000,
        code: "len(fold(1..n, [:], (d, x) => put(d, x, x)))",
    },
    Growing {
        name: "`put` through a function",
        size: 20_000,
        code: "fn set(xs, i) = put(xs, i, 0)\nxs = list(1..n); for i in 0..n - 1 do xs = set(xs, i) end; sum(xs)",
    },
    Growing {
        name: "`put` inside `put`",
        size: 20_000,
        code: "d = [0: [:]]; for i in 1..n do d = put(d, 0, put(d[0], i, i)) end; len(d[0])",
    },
    Growing {
        name: "`xs = xs + [i] + [i]`",
        size: 20_000,
        code: "xs = []; for i in 1..n do xs = xs + [i] + [i] end; len(xs)",
    },
    Growing {
        name: "`q = tail(q)`",
        size: 20_000,
        code: "q = list(1..n); while len(q) > 0 do q = tail(q) end; q",
    },
    Growing {
        name: "`q = q[1..len(q) - 1]`",
        size: 20_000,
        code: "q = list(1..n); while len(q) > 0 do q = q[1..len(q) - 1] end; q",
    },
    Growing {
        name: r#"`s = "\(s)…"`"#,
        size: 20_000,
        code: r#"s = ""; for i in 1..n do s = "\(s)↑\(i)" end; len(s)"#,
    },
    Growing {
        name: "`unique` of records of games",
        size: 4000,
        code: "len(unique([(g: [{i | 0}]) for i in 1..n]))",
    },
    Growing {
        name: "`s[i]` over a string",
        size: 100_000,
        code: r#"let s = repeat("é", n); count(0..n - 1, i => s[i] == "é")"#,
    },
    Growing {
        name: "`parallel_map` over a global list",
        size: 5000,
        code: "let big = [{i | 0} for i in 1..n]; len(parallel_map(0..n - 1, i => outcome(big[i])))",
    },
];

pub fn workloads() -> Vec<Workload> {
    let path = std::path::Path::new(env!("CARGO_TARGET_TMPDIR")).join("growth.csv");
    let mut all = Vec::new();
    for Growing { name, size, code } in WORK {
        for n in [*size, 10 * size] {
            all.push(alone(
                &format!("{name}, {n}"),
                &format!("let n = {n}; let path = {path:?}\n{code}"),
            ));
        }
    }
    // A sum that is written out must fit in one argument of a command.
    for n in [800, 8000] {
        let terms: Vec<_> = (1..=n).map(|heap| format!("kayles({heap})")).collect();
        all.push(alone(
            &format!("that sum written out, {n}"),
            &format!("grundy({})", terms.join("+")),
        ));
    }
    all
}
