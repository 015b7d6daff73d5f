//! A `memo fn` answers as the same function without `memo` would.

use fastrand::Rng;

use crate::support::{Dal, Folder};

#[test]
fn no_sequence_of_changes_gives_a_stale_answer() {
    let definitions = "let k = 1; let xs = [1, 2]; let g = *; let deep = (f: [n => n + k])
        fn helper(n) = n + xs[0]
        MEMO fn f(n, h = n => 0) = [helper(n), deep.f[0](n), h(n), form(g), outcome(g), if n > 0 then f(n - 1, h)[0] else 0 end]
        let other = 0; let reader = n => other";
    let changes = [
        "k += 1",
        "xs[0] += 1",
        "g = g + *",
        "other += 1",
        "fn helper(n) = n * xs[1]",
        "xs = reverse(xs)",
        "deep.f[0] = n => other",
        "play misere",
        "play normal",
        "for i in 1..3 do k += f(1)[1] % 3; other += f(2, reader)[2] % 5 end",
        "attempt(() => [{f(1)[0] | g}, born_by(9)], steps: 10^4).ok",
        "k = 50; xs[0] = 9; f(2); fail(\"undone\")",
    ];
    let mut rng = Rng::with_seed(2);
    for _ in 0..40 {
        let mut sessions = ["memo", ""].map(|word| {
            let mut dal = Dal::new();
            dal.ask(&definitions.replace("MEMO", word));
            dal
        });
        for _ in 0..20 {
            let change = rng.choice(changes).unwrap();
            let question = rng
                .choice(["f(2)", "f(2, reader)", "f(1) under misere", "parallel_map(0..2, f)"])
                .unwrap();
            let [remembered, plain] =
                sessions.each_mut().map(|dal| (dal.0.eval(change).is_ok(), dal.ask(question)));
            assert_eq!(remembered, plain, "{change}; {question}");
        }
    }
}

#[test]
fn arguments_that_a_function_can_tell_apart_are_kept_apart() {
    let mut dal = Dal::new();
    dal.ask("memo fn seen(x) = \"\\(kind(x)) \\(x under misere)\"");
    let arguments = "[1..2, [1, 2], (a: 1, b: 2), (b: 2, a: 1), 0, game(0), * + *, set([1, 2]), set([2, 1]), [1: 2, 3: 4], [3: 4, 1: 2], \"0\", kayles, 0.77]";
    dal.gives(&format!("len(set(map({arguments}, seen)))"), 14);
    dal.ask("memo fn tree(n) = form(n); tree(0)");
    assert!(dal.refusal("tree(1 - 1)").contains("Arithmetic"));
}

#[test]
fn an_answer_is_worked_out_once_unless_it_uses_a_file() {
    let script = "memo fn f(n)\n print(n)\n return n\nend
        memo fn text() = read_text(\"a.txt\")
        let total = 0
        for i in 1..3 do total += f(7); write_text(str(i), \"a.txt\"); print(text()) end";
    assert_eq!(Folder::new().output(&["-e", script]), "7\n1\n2\n3\n");
}

#[test]
fn answers_and_keys_survive_the_collection_of_games() {
    let script = "memo fn g(n) = {n | {n | -n}}
        let d = [:]
        for i in 1..10^6 do
          let junk = {i | {-i | *}}
          if i % 50000 == 0 then d[g(i)] = set([junk]) end
          if g(i % 7) != {i % 7 | {i % 7 | -(i % 7)}} then fail(\"stale\") end
        end
        all(stepped(50000, 10^6, 50000), i => {i | {-i | *}} in d[{i | {i | -i}}])";
    assert_eq!(Folder::new().output(&["--max-memory", "60M", "-e", script]), "true\n");
}
