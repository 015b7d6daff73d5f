//! The same questions, put to dal and to each peer.

pub struct Workload {
    pub name: String,
    pub dal: String,
    pub peer: Option<Peer>,
}

pub struct Peer {
    /// The program is named by the variable `DAL_PEER_` and this, in capitals.
    pub name: &'static str,
    pub args: Vec<String>,
    /// Whether it prints the very text that dal does.
    pub same_answer: bool,
}

type Group = (&'static str, fn() -> Vec<Workload>);

pub const GROUPS: &[Group] = &[
    ("quotients", quotients),
    ("language", language),
    ("own", super::own_games::workloads),
    ("growth", super::growth::workloads),
    ("monoids", super::monoids::workloads),
    ("machines", machines),
    ("misere", misere),
    ("normal", normal),
    ("loopy", super::loopy::workloads),
    ("specialists", super::specialists::workloads),
    ("races", super::specialists::races),
    ("sequences", sequences),
    ("infinite", infinite),
    ("partizan", partizan),
    ("growing", growing),
    ("rules", rules),
    ("salmagundy", salmagundy),
];

pub fn alone(name: &str, dal: &str) -> Workload {
    Workload { name: name.to_owned(), dal: dal.to_owned(), peer: None }
}

pub fn beside(name: &str, dal: &str, peer: &'static str, args: &[&str]) -> Workload {
    let args = args.iter().map(|&arg| arg.to_owned()).collect();
    Workload { peer: Some(Peer { name: peer, args, same_answer: true }), ..alone(name, dal) }
}

fn quotients() -> Vec<Workload> {
    let workload = |question: &str| {
        let call = format!("quotient({})", question.replace(' ', ", heap: "));
        beside(
            &format!("`{call}`"),
            &format!("order({call})"),
            "MisereSolver",
            &question.split(' ').collect::<Vec<_>>(),
        )
    };
    ["0.07 33", "0.26 49", "4.7 32", "0.54 80", "0.35 14", "0.64 14", "0.4107", "0.644"]
        .map(workload)
        .into()
}

fn language() -> Vec<Workload> {
    let python = |name, dal, code| beside(name, dal, "Python", &["-c", code]);
    vec![
        alone("start-up", "1"),
        python(
            "a `for` loop of 10^7 turns",
            "fn f()\n t = 0\n for i in 1..10^7 do t = t + i % 7 end\n t\nend\nf()",
            "def f():\n t = 0\n for i in range(1, 10**7 + 1): t = t + i % 7\n return t\nprint(f())",
        ),
        python(
            "a `while` loop of 10^7 turns",
            "fn f()\n i = 0; t = 0\n while i < 10^7 do i = i + 1; if i % 3 == 0 then t = t + 1 end end\n t\nend\nf()",
            "def f():\n i = t = 0\n while i < 10**7:\n  i = i + 1\n  if i % 3 == 0: t = t + 1\n return t\nprint(f())",
        ),
        python(
            "Fibonacci 33 by recursion",
            "fn fib(n) = if n < 2 then n else fib(n - 1) + fib(n - 2) end\nfib(33)",
            "def fib(n): return n if n < 2 else fib(n - 1) + fib(n - 2)\nprint(fib(33))",
        ),
        python(
            "5·10^6 list lookups and built-in calls",
            "fn f(xs)\n t = 0\n for i in 1..5 * 10^6 do t = t + max(xs[i % len(xs)], 3) end\n t\nend\nf([k for k in 0..99])",
            "def f(xs):\n t = 0\n for i in range(1, 5 * 10**6 + 1): t = t + max(xs[i % len(xs)], 3)\n return t\nprint(f([k for k in range(100)]))",
        ),
    ]
}

/// Building the tables is part of each run.
fn machines() -> Vec<Workload> {
    let shapes = [
        ("one chain", "[[min(s + 1, n - 1)] for s in 0..n - 1]", "[s == n - 1 for s in 0..n - 1]"),
        (
            "scrambled",
            "[[s * s % 1000000007 % n, (s * 7919 + 13) % 1000000009 % n] for s in 0..n - 1]",
            "[s * s % 1009 % 2 for s in 0..n - 1]",
        ),
    ];
    let workload = |(shape, next, value): (&str, &str, &str), power: u32| {
        let dal = format!(
            "let n = 10^{power}; len(states(minimize(machine(next: {next}, value: {value}))))"
        );
        alone(&format!("minimise 10^{power} states, {shape}"), &dal)
    };
    shapes.into_iter().flat_map(|shape| (5..=7).map(move |power| workload(shape, power))).collect()
}

fn misere() -> Vec<Workload> {
    let canonical = |ours: &str, theirs: &str| {
        let dal = format!("birthday(canonical({ours})) under misere.impartial");
        let peer = format!("game.heap.{theirs}.MisereCanonicalForm.Birthday");
        beside(&format!("canonical `{ours}`"), &dal, "CGSuite", &[&peer])
    };
    let join = |power: u32| {
        let dal = format!(
            "g = 0; for k in 1..10^{power} do g = {{*, 1 | *}} ▷ g end; outcome(g) under misere"
        );
        alone(&format!("a join of 10^{power} games"), &dal)
    };
    vec![
        canonical("kayles(60)", "Kayles(60)"),
        canonical("dawsons_kayles(104)", "DawsonsKayles(104)"),
        alone(
            "the 65,536 day-2 comparisons",
            "play misere; xs = born_by(2); len([1 for g in xs for h in xs if g >= h])",
        ),
        join(5),
        join(6),
    ]
}

/// Both sides find the canonical form, and print its left stop.
fn normal() -> Vec<Workload> {
    let empty = |rows, columns| vec![".".repeat(columns); rows].join("|");
    let ours = |game: &str| format!("left_stop(canonical({game}))");
    let cgt = |name: &str, rules: &str, board: &str| {
        beside(name, &ours(&format!("{rules}({board:?})")), "cgt", &[rules, board])
    };
    let cgsuite = |name: &str, game: &str, theirs: &str| {
        beside(name, &ours(game), "CGSuite", &[&format!("{theirs}.LeftStop")])
    };
    let row = "xo".repeat(14);
    let hot = "{32|-8||-23|-32} + {23|20||17|-25} + {22|8||-14|-28} + {37|15||9|-37} + {17|-6||-11|-40} + {35|0||-27|-37} \
        + {29|-37||-38|-39} + {14|8||-13|-37}";
    vec![
        cgt("Domineering 5×5", "domineering", &empty(5, 5)),
        cgsuite(
            "Domineering 5×6",
            "domineering(5, 6)",
            "game.grid.Domineering(Grid.Empty(5,6)).CanonicalForm",
        ),
        cgsuite(
            "Clobber, `xo` 14 times",
            &format!("clobber({row:?})"),
            &format!("game.grid.Clobber({row:?}).CanonicalForm"),
        ),
        cgt("Clobber 2×8, chequered", "clobber", "xoxoxoxo|oxoxoxox"),
        cgt("Toads and Frogs, five each and five spaces", "toads_and_frogs", "TTTTT.....FFFFF"),
        cgt("Amazons 2×7, both in one end column", "amazons", "x......|o......"),
        cgsuite("a sum of eight hot games", hot, &format!("({hot})")),
        alone(
            "mean, temperature and stops of ±1 … ±24",
            "g = sum([±n for n in 1..24]); [mean(g), temperature(g), left_stop(g), right_stop(g)]",
        ),
    ]
}

fn rules() -> Vec<Workload> {
    let workload =
        |code| alone(&format!("`quotient({code})`"), &format!("order(quotient({code}))"));
    ["0.26", "4.7", "0.54", "0.145"].map(workload).into()
}

fn sequences() -> Vec<Workload> {
    let values = |ours: &str, theirs: &str| {
        let peer = format!("game.heap.{theirs}.NimValueSequence(65536).Max");
        beside(
            &format!("`{ours}` to heap 2^16"),
            &format!("max(nim_values({ours}, 2^16))"),
            "CGSuite",
            &[&peer],
        )
    };
    let period = |code| alone(&format!("`period({code})`"), &format!("period({code})"));
    vec![
        values("0.6", "TakeAndBreak(\"0.6\")"),
        values("grundys_game", "GrundysGame"),
        values("0.376", "TakeAndBreak(\"0.376\")"),
        alone("`0.6` to heap 2^20", "grundy(0.6(2^20))"),
        period("0.376"),
        period("0.354"),
    ]
}

fn salmagundy() -> Vec<Workload> {
    let start = "salmagundy(d: 3, b: 2, o: 3)";
    let patient = |who| {
        alone(
            &format!("1000 patient games, {who}"),
            &format!("all(1..1000, n => won({start}.autoplay(mephisto: {who:?}, seed: n)))"),
        )
    };
    let impatient = |moves| {
        alone(
            &format!("an impatient game of {moves} moves"),
            &format!("status({start}.autoplay(patience: inf, moves: {moves}))"),
        )
    };
    vec![patient("random"), patient("stubborn"), impatient(1000), impatient(10_000)]
}

fn growing() -> Vec<Workload> {
    ["quotient(0.26, heap: 404)", "quotient(4.7, heap: 210)", "quotient(0.35, heap: 200)"]
        .map(order)
        .into()
}

fn order(call: &str) -> Workload {
    alone(&format!("`{call}`"), &format!("order({call})"))
}

/// Each run includes the finite method's attempt, and the checker.
fn infinite() -> Vec<Workload> {
    [
        "quotient(0.07, heap: 34)",
        "quotient(0.07, heap: 42)",
        "quotient(0.07, heap: 46)",
        r#"quotient(0.07, heap: 46, method: "linear")"#,
        r#"quotient(0.07, heap: 47, method: "linear")"#,
        r#"quotient(0.07, heap: 48, method: "linear")"#,
        "quotient(0.3122, heap: 7)",
        "presentation(quotient(0.3122, heap: 7))",
    ]
    .map(order)
    .into()
}

fn partizan() -> Vec<Workload> {
    let mut workloads = vec![alone(
        "the quotients of all 256 games of day 2",
        r#"len([g for g in forms_born_by(2) if finiteness(g).status == "infinite"]) under misere"#,
    )];
    for games in [
        "1, -1, *",
        "{1 | -1}, 1, -1",
        "{1 | 0}, 1, *",
        "{* | 1}, {* | 1, *}, *",
        "{0, 1, * | 0, -1, *}, 1, -1, *",
        "{1 | 0}, {0 | -1}, 1, -1",
    ] {
        workloads.push(order(&format!("quotient({games})")));
    }
    for universe in ["misere.blocking", "universe([1])", "universe([{| 1}])", "universe([{| *}])"] {
        let question = format!("len(born_by(2)) under {universe}");
        workloads.push(alone(&question, &question));
    }
    workloads
}
