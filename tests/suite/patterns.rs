//! Board rules as patterns.

use std::collections::{HashMap, HashSet};

use fastrand::Rng;

use crate::boards::check;
use crate::oracle::boards::grow;
use crate::oracle::patterns::{self, Rows, Spot};
use crate::oracle::trees::Trees;
use crate::support::{Dal, rows};

#[test]
fn the_reference_rules_have_their_values() {
    for row in rows("patterns.tsv") {
        let mut dal = Dal::new();
        let rules = format!(
            "board_ruleset(left: {}, right: {}, symmetric: {})",
            row["left"], row["right"], row["symmetric"]
        );
        dal.gives(&format!("let g = {rules}({:?}); outcome(g)", row["board"]), &row["normal"]);
        dal.gives("outcome(g) under misere", &row["misere"]);
        dal.holds(&format!("canonical(g) === {}", row["canonical"]));
    }
}

fn random_pattern(rng: &mut Rng) -> Rows<Spot> {
    let before =
        [".", ".", ".", "x", "x", "o", "o", "#", "?", "[xo]", "[^o]", "[^x]", "[^.]", "[.#]"];
    let [height, width] = rng
        .choice([[1, 1], [1, 2], [1, 2], [2, 1], [2, 1], [1, 3], [3, 1], [2, 2], [2, 3]])
        .unwrap();
    let mut spot = || Spot {
        before: rng.choice(before).unwrap().to_owned(),
        after: rng.choice("????.xo##".chars().collect::<Vec<_>>()).unwrap(),
    };
    (0..height).map(|_| (0..width).map(|_| spot()).collect()).collect()
}

/// The same pattern with the colours exchanged.
fn opposite(pattern: &Rows<Spot>) -> Rows<Spot> {
    let other = |c| match c {
        'x' => 'o',
        'o' => 'x',
        c => c,
    };
    let spot = |spot: &Spot| Spot {
        before: spot.before.chars().map(other).collect(),
        after: other(spot.after),
    };
    pattern.iter().map(|row| row.iter().map(spot).collect()).collect()
}

enum Play {
    Ends,
    Cycles,
    TooLarge,
}

fn explore(
    board: &Rows<char>,
    sides: &[Vec<Rows<Spot>>; 2],
    line: &mut HashSet<Rows<char>>,
    done: &mut HashSet<Rows<char>>,
) -> Play {
    if done.len() > 150 || line.len() > 40 {
        return Play::TooLarge;
    }
    if done.contains(board) {
        return Play::Ends;
    }
    if !line.insert(board.clone()) {
        return Play::Cycles;
    }
    for option in sides.iter().flat_map(|side| patterns::moves(side, board)) {
        match explore(&option, sides, line, done) {
            Play::Ends => {}
            other => return other,
        }
    }
    line.remove(board);
    done.insert(board.clone());
    Play::Ends
}

#[test]
fn random_rules_have_the_trees_of_a_naive_matcher() {
    let trials = std::env::var("DAL_TRIALS").map_or(1500, |count| count.parse().unwrap());
    let mut rng = Rng::with_seed(14);
    let mut checked = 0;
    let mut split = 0;
    let mut cycles = 0;
    for _ in 0..trials {
        let some =
            |rng: &mut Rng| (0..rng.usize(1..=2)).map(|_| random_pattern(rng)).collect::<Vec<_>>();
        let left = some(&mut rng);
        let right = match rng.usize(0..5) {
            0 => left.clone(),
            1 => left.iter().map(opposite).collect(),
            2 => {
                let image = rng.usize(0..8);
                left.iter()
                    .map(|pattern| patterns::images(&opposite(pattern)).swap_remove(image))
                    .collect()
            }
            _ => some(&mut rng),
        };
        let is_symmetric = rng.usize(0..3) == 0;
        let [lefts, rights] =
            [&left, &right].map(|side| side.iter().map(patterns::text).collect::<Vec<_>>());
        let mut dal = Dal::new();
        let definition = format!(
            "let r = board_ruleset(left: {lefts:?}, right: {rights:?}, symmetric: {is_symmetric})"
        );
        if let Err(error) = dal.0.eval(&definition) {
            assert!(error.to_string().contains("changes nothing"), "{definition}: {error}");
            continue;
        }
        let sides = [left, right].map(|side| {
            if is_symmetric { side.iter().flat_map(patterns::images).collect() } else { side }
        });
        for _ in 0..3 {
            let [height, width] =
                rng.choice([[1, 8], [7, 1], [2, 4], [3, 3], [4, 2], [3, 4], [2, 6]]).unwrap();
            let board: Rows<char> = (0..height)
                .map(|_| (0..width).map(|_| b"....xxoo#"[rng.usize(0..9)] as char).collect())
                .collect();
            let text = board.iter().map(String::from_iter).collect::<Vec<_>>().join("|");
            let position = format!("r({text:?})");
            println!("{definition}; {position}");
            match explore(&board, &sides, &mut HashSet::new(), &mut HashSet::new()) {
                Play::TooLarge => {}
                Play::Cycles => {
                    dal.gives("derived(r).ends", false);
                    assert!(dal.refusal(&format!("canonical({position})")).contains("cycle"));
                    cycles += 1;
                }
                Play::Ends => {
                    let mut trees = Trees::new();
                    let moves =
                        |board: &Rows<char>, side: usize| patterns::moves(&sides[side], board);
                    let tree = grow(&mut trees, &mut HashMap::new(), board, &moves);
                    check(&mut dal, &mut trees, &position, tree);
                    dal.holds("sum(components(g)) === g");
                    split += usize::from(dal.ask("len(components(g)) > 1") == "true");
                    checked += 1;
                }
            }
        }
    }
    assert!(
        checked > trials / 2 && split > trials / 10 && cycles > trials / 20,
        "{checked} {split} {cycles}"
    );
}

#[test]
fn typed_patterns_agree_with_the_built_in_boards_everywhere() {
    let mut dal = Dal::new();
    dal.ask(
        r####"let dom = board_ruleset(left: [".|. -> #|#"], right: [".. -> ##"])
        let pack = board_ruleset(moves: [".. -> ##"], symmetric: true)
        let tint = board_ruleset(left: ["?[^o]?|[^o].[^o]|?[^o]? -> ???|?x?|???"], right: ["?[^x]?|[^x].[^x]|?[^x]? -> ???|?o?|???"])"####,
    );
    dal.holds("canonical(dom(4, 5)) === canonical(domineering(4, 5))");
    dal.holds("tint(2, 3) === snort(2, 3) and canonical(tint(3, 3)) == canonical(snort(3, 3))");
    dal.holds("genus(pack(3, 4)) == genus(cram(3, 4))");
    dal.holds("order(quotient(pack(2, 4), pack(3, 3))) == order(quotient(cram(2, 4), cram(3, 3)))");
    dal.holds("map(winning_moves(dom(3, 4), R), position) == map(winning_moves(domineering(3, 4), R), position)");
    dal.holds("canonical(dom(2, 3)) === canonical(domineering(2, 3)) under misere.dead_ending");
    dal.holds("parallel_map(1..6, n => canonical(dom(2, n))) == [domineering(2, n) for n in 1..6]");
    dal.holds("kind(picture(tint(\"x.|.o\"))) == \"picture\"");
    dal.holds("canonical(dom(1, 200)) == -100");
    dal.gives(
        "derived(dom)",
        r#"(symmetries: ["left-right mirror", "up-down mirror", "half turn"], swaps: ["transpose", "clockwise turn", "anticlockwise turn", "other diagonal"], splits: true, ends: true)"#,
    );
}

#[test]
fn a_quotient_knows_the_options_of_a_board_whose_rules_read_walls() {
    let mut dal = Dal::new();
    dal.ask(r###"let g = board_ruleset(moves: [". -> o", ".# -> ##"])("...#.."); let Q = quotient(g)"###);
    dal.holds("all(followers(g), h => outcome(Q, h) == outcome(h)) under misere");
}

#[test]
fn a_veto_is_obeyed_and_nothing_is_derived() {
    let mut dal = Dal::new();
    dal.ask(r#"let few = board_ruleset(moves: [". -> x"], legal: g => len(cells(g, "x")) <= 2)"#);
    dal.holds("few(\"..#..\") === {{0}}");
    dal.gives("derived(few)", "(symmetries: [], swaps: [], splits: false, ends: false)");
    dal.ask(r#"let first = board_ruleset(moves: [". -> x"], legal: (g, player) => player == L or g[[0, 0]] == ".")"#);
    dal.gives("[len(left(first(1, 3))), len(right(first(1, 3)))]", "[3, 2]");
}

#[test]
fn bad_patterns_and_boards_are_pointed_at() {
    let mut dal = Dal::new();
    for (pattern, cause) in [
        ("..|. -> ##|#", "Row 2 of the side before the arrow"),
        (".. -> #|#", "1 by 2 before the arrow, but 2 by 1"),
        ("..", "one arrow"),
        ("[xo -> .", "never closed"),
        ("x -> [xo]", "cannot stand after"),
        ("x. -> x?", "changes nothing"),
    ] {
        let code = format!("board_ruleset(moves: [\"x -> .\", {pattern:?}])");
        let refusal = dal.refusal(&code);
        assert!(refusal.contains(cause) && refusal.contains(":1:33"), "{refusal}");
    }
    dal.ask("let r = board_ruleset(moves: [\"x. -> .x\"], symmetric: true)");
    assert!(dal.refusal("r(\"x.q\")").contains("'q'"));
    assert!(dal.refusal("outcome(r(\"x.\"))").contains("cycle"));
    assert!(dal.refusal("rooks(1, 40)").contains("at most 32"));
}
