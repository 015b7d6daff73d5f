//! How errors look, and what they leave behind.

use crate::support::Dal;

#[test]
fn diagnostics_are_drawn_at_their_cause() {
    let long = format!("[{}1 + \"a\", {}]", "0, ".repeat(400), "0, ".repeat(400));
    let inputs = [
        "0.129",
        "let Q = quotient(0.123)\nordr(Q)",
        "fn inner(g) = g + \"a\"\nfn outer(g) = inner(g)\nouter(*)",
        "↑ ▷ ↓ ▷ (1 - 1)",
        "quotient(0.123, heep: 8)",
        "outcome(quotient(0.123, heap: 8), 0.123(3, 9))",
        "assert genus(*2) == \"2^1420\"",
        "if true then\n  1 +\nend",
        "{0 | *",
        &long,
    ];
    insta::assert_snapshot!(inputs.map(|input| Dal::new().refusal(input)).join("\n"));
}

#[test]
fn a_failed_input_leaves_the_session_as_it_was() {
    let mut dal = Dal::new();
    dal.ask("let xs = [1]; let g = {1 | 0} + ↑; fn f() = 1");
    for failure in ["1 / 0", "nothing", "born_by(9)", "(("] {
        dal.refusal(&format!(
            "xs = xs + [2]; g = {{5 | 4 || 3}}; fn f() = 2; let fresh = 0; play misere; {failure}"
        ));
        dal.gives("[xs, g, f(), convention()]", "[[1], {1↑ | ↑}, 1, normal]");
        assert!(dal.refusal("fresh").contains("not defined"));
    }
}

#[test]
fn depth_is_no_problem() {
    let mut dal = Dal::new();
    for (open, close) in [("(", ")"), ("[", "]"), ("{", "|}"), ("-", ""), ("x => ", "")] {
        dal.gives(&format!("let deep = {}0{}; 1", open.repeat(50_000), close.repeat(50_000)), 1);
    }
    dal.gives(&format!("0{}", " + 1".repeat(100_000)), 100_000);
    dal.gives("fn down(n) = if n == 0 then 0 else 1 + down(n - 1) end; down(500000)", 500_000);
    dal.gives("let [xs, ys] = [[], []]; for i in 1..200000 do xs = [xs]; ys = [ys] end; [xs == ys, len(str(xs))]", "[true, 400002]");
    dal.gives("let g = *2; for i in 1..200000 do g = {g} end; [birthday(g), outcome(g), outcome(g) under misere]", "[200002, N, N]");
}

#[test]
fn a_notation_with_two_readings_is_refused_with_both() {
    for (input, hint) in [
        ("1*-1", "1* - 1"),
        ("g-1↑", "g + -1↑"),
        ("2^-1", "2^(-1)"),
        ("1+-1", "1 ± 1"),
        ("2* 3", "2 + *3"),
        ("*n", "nim(n)"),
        ("^2", "2·↑"),
        ("n**2", "n^2"),
        ("<0|*>=0", "<0|*> >= 0"),
        ("{||}", "{|}"),
        ("{1|2|3}", "{1 || 2 | 3}"),
        ("0<x<1", "0 < x and x < 1"),
        ("(1, 2)", "[1, 2]"),
        ("0.3F", "octal(\"0.3F\")"),
        ("0.129", "octal(\"0.129\")"),
    ] {
        let error = Dal::new().0.eval(&format!("let [g, n, x] = [1, 2, 3]; {input}")).unwrap_err();
        assert!(error.hint().unwrap().contains(hint), "{input}: {error:?}");
    }
    for word in ["try", "catch", "match", "as", "with"] {
        assert!(Dal::new().refusal(&format!("let {word} = 1")).contains("reserved"));
    }
}

#[test]
fn the_notation_of_other_programs_gets_dal_s_own_spelling() {
    for (typed, spelling) in [
        ("g := {1|-1}", "let g ="),
        ("*4:*5", "ordinal_sum"),
        ("^[3]", "uptimal("),
        ("0 <| ↑", "not g >= h"),
        ("↑ × ↑", "norton_product"),
        ("1 << 3", "2^k"),
        ("outcome(*, misere)", "under misere"),
    ] {
        let refusal = Dal::new().refusal(typed);
        assert!(refusal.contains(spelling), "{refusal}");
    }
}
