//! The rulesets that are written in dal.

use crate::support::{Dal, Folder, rows};

/// The call that a row of the table stands for.
fn call(ruleset: &str, position: &str) -> String {
    let (name, rest) = ruleset.split_once(' ').unwrap_or((ruleset, ""));
    let named =
        |text: &str| text.replace("] ", "], ").replace(" jump", ", jump").replace('=', ": ");
    let rules = match name {
        _ if rest.is_empty() => name.to_owned(),
        _ if let Some(variant) = name.strip_suffix("_variant") => {
            format!("{variant}({})", &rest[3..])
        }
        "turning" => rest.split(' ').next().unwrap().to_owned(),
        "spawning" => format!("spawning({rest:?})"),
        "partizan_take_and_break" => format!("{name}({})", rest.replace(' ', ", ")),
        "partizan_subtraction" => format!("{name}({}, all_but: true)", named(&rest[8..])),
        _ => format!("{name}({})", named(rest)),
    };
    match position.chars().next().unwrap() {
        '(' => format!("{rules}{position}"),
        '[' | '0'..='9' => format!("{rules}({position})"),
        'e' => format!("{rules}({})", named(position)),
        _ => format!("{rules}({position:?})"),
    }
}

#[test]
fn the_reference_positions_have_their_values_and_read_back() {
    let mut dal = Dal::new();
    for row in rows("catalogue.tsv") {
        let position = call(&row["ruleset"], &row["position"]);
        dal.holds(&format!("let g = {position}; g == game({:?})", row["value"]));
        dal.holds(
            "game(str(g)) === g and all(left(g) + right(g), h => game(str(h) under misere) === h)",
        );
        if position != "anti_clobber(\"x.o\")" {
            dal.holds(&format!(
                "game({:?}, notation: \"cgsuite\") === canonical(g)",
                row["cgsuite"]
            ));
        }
    }
}

#[test]
fn the_positions_of_mcgs_have_their_outcomes() {
    let mut dal = Dal::new();
    for row in rows("catalogue_outcomes.tsv") {
        dal.gives(&format!("outcome({})", row["position"]), &row["outcome"]);
    }
}

#[test]
fn known_theorems_hold() {
    let mut dal = Dal::new();
    for claim in [
        // Strategy stealing, and the P-positions of two rows.
        "all(cartesian(1..4, 2..4), ([m, n]) => outcome(chomp(m, n)) == N)",
        "all(combinations(1..7, 2, repeats: true), ([b, a]) => (outcome(chomp(rows: [a, b])) == P) == (a == b + 1))",
        // The first player loses Fibonacci Nim just at the Fibonacci numbers.
        "[n for n in 2..60 if outcome(fibonacci_nim(n, 0) + 0) == P and all(1..n - 1, k => outcome(fibonacci_nim(n - k, k)) == N)] == [2, 3, 5, 8, 13, 21, 34, 55]",
        "all(0..12, n => node_kayles(path_graph(n)) === dawsons_chess(n) and arc_kayles(path_graph(n)) === dawsons_kayles(n))",
        // Undirected Geography is won just when every maximum matching covers the start.
        "all(1..7, n => all(0..n - 1, u => (outcome(geography(edges: path_graph(n), start: u)) == N) == (n % 2 == 0 or u % 2 == 1)))",
        "all(cartesian(0..4, 0..4), ([m, n]) => wythoff(r: 1)(m, n) === wythoff(m, n))",
        "all(map(cartesian(\"TF.\", repeat: 5), join), row => toads_and_frogs(jump: 1)(row) === toads_and_frogs(row))",
        "all(map(cartesian(\"LR.\", repeat: 4), join), row => is_number(shove(row)) and is_number(push(row)))",
        "[canonical(push(repeat(\".\", k) + \"RL\")) for k in 0..2] == [3/2, 7/4, 15/8]",
        "map([\"...L....|..R.....|........\", \"L....|....R|.....\", \"L|R|R\", \"L..R\", \".LR\"], ski_jumps) == [2, 1/2, -1, *2, 0]",
        "all(1..9, n => partizan_take_and_break(0.77, 0.77)(n) === kayles(n))",
        "grundy(mock_turtles(repeat(\"t\", 39) + \"h\")) == 79",
    ] {
        dal.holds(claim);
    }
}

/// The declared value of a row is the value of its tree, and the heaps are those of the definition.
#[test]
fn turning_codes_mean_what_they_say() {
    let mut dal = Dal::new();
    dal.ask(
        "fn gaps(s) = [s[k] - s[k - 1] for k in 1..len(s) - 1]
        memo fn plainly(g) = mex(map(options(g), plainly))
        fn is_symmetric(s) = gaps(s) == reverse(gaps(s))
        fn agrees(code, test) = all(1..8, n => do
          let wanted = set([s for s in subsets(1..n - 1) if test(s + [n])])
          set([map(components(g), position) for g in options(spawning(code)(n))]) == wanted
        end)",
    );
    for (code, test) in [
        ("2-3", "len(s) in 2..3"),
        ("2+C", "len(s) >= 2 and all(gaps(s), d => d == 1)"),
        ("1-4C(5)", "len(s) <= 4 and last(s) - s[0] < 5"),
        ("3C(4)F", "len(s) == 3 and last(s) <= 4 and s[0] == 1"),
        ("1+E", "len(set(gaps(s))) <= 1"),
        ("1+S", "is_symmetric(s)"),
        ("1+FS", "is_symmetric(s) and s[0] == 1"),
        ("1, 3F", "len(s) == 1 or (len(s) == 3 and s[0] == 1)"),
    ] {
        dal.holds(&format!("agrees({code:?}, s => {test})"));
        dal.holds(&format!("let g = turning({code:?})(\"hthhth\"); grundy(g) == plainly(g)"));
    }
    for code in ["", "C", "1-", "1-2-3", "2X", "C2", "3C(5)(6)", "2C(3", "2CC", "3-1", "+1", "1+2"]
    {
        assert!(dal.refusal(&format!("turning({code:?})")).contains("no turning code"), "{code}");
    }
}

#[test]
fn help_shows_a_definition_that_runs() {
    let mut dal = Dal::new();
    let mut definitions = 0;
    let reference = Folder::new().output(&["reference"]);
    let catalogue =
        reference.split("\n## ").find(|topic| topic.starts_with("The catalogue")).unwrap();
    for name in catalogue.lines().filter_map(|line| line.strip_prefix("### ")) {
        let help = Folder::new().output(&["-e", &format!("help({name})")]);
        dal.ask(help.split_once("to copy and vary:").expect(name).1);
        definitions += 1;
    }
    assert!(definitions > 50);
}

#[test]
fn the_catalogue_sees_no_variable_and_changes_no_script() {
    let mut dal = Dal::new();
    dal.ask("let floor = 3; fn components(x) = 0; play misere");
    dal.gives("canonical(cutcake(3, 8)) under normal", 3);
    dal.gives("fn f() = kings + push(1)\nlet kings = 2\nlet push = n => n\nf()", 3);
    dal.gives("let mine = ruleset(moves: n => [], name: \"chomp\"); mine(3)", "chomp(3)");
    let refusal = Dal::new().refusal("1 + 1\nchomp(rows: [1, 2])");
    assert!(refusal.contains("longest row first") && refusal.contains(":2:1"), "{refusal}");
}
