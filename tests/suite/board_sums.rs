//! A board beside other games: sums, differences and comparisons that are answered by one search.

use std::collections::BTreeSet;
use std::hash::Hash;

use fastrand::Rng;

use crate::oracle::boards::{self, Board};
use crate::oracle::plain_search::PlainSearch;
use crate::oracle::trees::{Kind, LEFT, RIGHT, Tree, Trees, ZERO};
use crate::searches::{Cells, DOMINEERING, empty_cells, placements, random_board, text};
use crate::support::Dal;

/// It is built up from the integers −2 to 2, so that some trees are hot.
fn random_tree(trees: &mut Trees, rng: &mut Rng) -> Tree {
    let one = trees.make([[ZERO].into(), [].into()]);
    let two = trees.make([[one].into(), [].into()]);
    let mut made = vec![ZERO, one, trees.negative(one), two, trees.negative(two)];
    let mut last = ZERO;
    for _ in 0..rng.usize(1..=4) {
        let options = [LEFT, RIGHT].map(|_| {
            let mut side = BTreeSet::new();
            for _ in 0..rng.choice([0, 1, 1, 1, 1, 2, 2]).unwrap() {
                let any = *rng.choice(&made).unwrap();
                side.extend(rng.choice([ZERO, last, any, any]));
            }
            side
        });
        last = trees.make(options);
        made.push(last);
    }
    last
}

/// The outcome of a board plus a tree.
fn outcome_beside<B: Clone + Eq + Hash>(
    trees: &Trees,
    tree: Tree,
    board: B,
    moves: impl Fn(&B, usize) -> Vec<B>,
) -> char {
    let moves = |(board, tree): &(B, Tree), side: usize| {
        let on_board = moves(board, side).into_iter().map(|option| (option, *tree));
        let in_tree = trees.options[*tree][side].iter().map(|&option| (board.clone(), option));
        on_board.chain(in_tree).collect()
    };
    PlainSearch::new(&moves, false).outcome(&(board, tree))
}

fn conjugate(outcome: char) -> char {
    match outcome {
        'L' => 'R',
        'R' => 'L',
        other => other,
    }
}

/// Asks for the outcome of `g + h` in one of the ways in which it can be put.
fn check_sum(dal: &mut Dal, way: usize, g: &str, h: &str, outcome: char) {
    let is_at_least_zero = matches!(outcome, 'L' | 'P');
    let is_at_most_zero = matches!(outcome, 'R' | 'P');
    match way % 5 {
        0 => dal.gives(&format!("outcome({g} + {h})"), outcome),
        1 => dal.gives(&format!("outcome(-{g} - {h})"), conjugate(outcome)),
        2 => dal.gives(
            &format!("[{g} >= -{h}, {g} <= -{h}]"),
            format!("[{is_at_least_zero}, {is_at_most_zero}]"),
        ),
        3 => dal.gives(
            &format!("[{h} >= -{g}, {h} <= -{g}]"),
            format!("[{is_at_least_zero}, {is_at_most_zero}]"),
        ),
        _ => dal.gives(
            &format!("[0 < {g} + {h}, {g} + {h} == 0]"),
            format!("[{}, {}]", outcome == 'L', outcome == 'P'),
        ),
    };
}

#[test]
fn domineering_beside_any_small_tree_agrees_with_plain_search() {
    let mut rng = Rng::with_seed(21);
    let mut trees = Trees::new();
    let places = DOMINEERING.pieces.map(placements);
    let moves = |empty: &Cells, side: usize| {
        let fitting = places[side].iter().filter(|&piece| piece & !empty == 0);
        fitting.map(|piece| empty ^ piece).collect()
    };
    for round in 0..60 {
        let board = random_board(&mut rng, ".........#", 25, 3);
        let position = format!("domineering({})", text(&board));
        // A dozen trees in one session pass the point at which the method changes.
        let mut dal = Dal::new();
        for way in round..round + if round % 10 == 0 { 24 } else { 4 } {
            let tree = random_tree(&mut trees, &mut rng);
            let outcome = outcome_beside(&trees, tree, empty_cells(&board), moves);
            check_sum(&mut dal, way, &position, &trees.text(tree), outcome);
        }
    }
}

#[test]
fn other_boards_beside_any_small_tree_agree_with_plain_search() {
    let mut rng = Rng::with_seed(22);
    let mut trees = Trees::new();
    for (rules, symbols, area) in [
        ("clobber", "xoxoxoxoxo.", 12),
        ("impartial_clobber", "xoxoxo.", 10),
        ("cram", "........#", 16),
        ("amazons", "......xo#", 9),
        ("toads_and_frogs", "TTFF....", 14),
        ("konane", "xoxo...", 20),
        ("snort", "..........xo", 10),
    ] {
        for way in 0..30 {
            let board = random_board(&mut rng, symbols, area, 1);
            let position = format!("{rules}({})", text(&board));
            let tree = random_tree(&mut trees, &mut rng);
            let moves = |board: &Board, side| boards::moves(rules, board, side);
            let outcome = outcome_beside(&trees, tree, board, moves);
            check_sum(&mut Dal::new(), way, &position, &trees.text(tree), outcome);
        }
    }
}

/// A comparison gives values to some of the components below a board, and then leaves off.
#[test]
fn values_are_right_after_comparisons_by_search() {
    for board in [
        "domineering(4, 5)",
        "cram(2, 12)",
        r#"clobber("xoxoxo|oxoxox")"#,
        r#"toads_and_frogs("TTT....FFF")"#,
        r#"snort("...|...|...")"#,
        r#"snort("..................")"#,
        r#"clobber("xoxoxoxoxoxoxoxoxoxoxoxo")"#,
    ] {
        let question = format!("canonical({board})");
        let mut dal = Dal::new();
        dal.ask(&format!("[{board} >= n for n in -1..1]"));
        dal.gives(&question, Dal::new().ask(&question));
    }
}

#[test]
fn the_copies_of_a_game_have_the_outcome_of_their_canonical_sum() {
    let mut rng = Rng::with_seed(23);
    let mut trees = Trees::new();
    for count in (2..=5).cycle().take(40) {
        let tree = random_tree(&mut trees, &mut rng);
        let board = random_board(&mut rng, ".......#", 12, 2);
        for game in [trees.text(tree), format!("domineering({})", text(&board))] {
            let expected = Dal::new().ask(&format!("outcome(canonical({count}·{game}))"));
            Dal::new().gives(&format!("outcome({count}·{game})"), expected);
        }
    }
}

/// The work is counted in steps, which are the same on every machine. Canonical forms would take far more.
#[test]
fn a_question_about_a_large_board_takes_one_search() {
    let clobber = r#"clobber("xoxoxo|oxoxox|xoxoxo|oxoxox|xoxoxo")"#;
    for (question, answer) in [
        ("outcome(-domineering(6, 7))", "R"),
        ("domineering(6, 7) > 0", "true"),
        ("domineering(7, 7) == 0", "false"),
        ("outcome(domineering(7, 7) + *)", "N"),
        ("outcome(2 - domineering(7, 7))", "L"),
        ("outcome(domineering(8, 8) + {10 | -10} + *100)", "N"),
        ("outcome(domineering(6, 6) + {3 | -3} + {2 | -2})", "N"),
        (&format!("outcome({clobber} + {{1 | -1}})"), "N"),
        (&format!("{clobber} < 1/64"), "true"),
    ] {
        Dal::new().gives(&format!("attempt(() => {question}, steps: 4 * 10^6).value"), answer);
    }
}

/// A search would try every move in the nim heap at every turn.
#[test]
fn a_board_is_compared_with_a_large_nim_heap_by_its_value() {
    for board in ["domineering(5, 5)", "cram(4, 5)"] {
        Dal::new().gives(&format!("attempt(() => {board} == *300, steps: 10^7).value"), "false");
    }
}

#[test]
fn a_board_beside_a_large_nim_heap_has_the_outcome_of_its_value() {
    let mut rng = Rng::with_seed(26);
    let mut trees = Trees::new();
    for (way, heap) in (0..30).zip(["*65", "*70 + up", "*66 - 1/2"].into_iter().cycle()) {
        let board = format!("domineering({})", text(&random_board(&mut rng, ".......#", 10, 2)));
        let tree = random_tree(&mut trees, &mut rng);
        let beside = format!("{} + {heap}", trees.text(tree));
        let expected = Dal::new().ask(&format!("outcome(canonical({board} + {beside}))"));
        check_sum(&mut Dal::new(), way, &board, &format!("({beside})"), expected.parse().unwrap());
    }
}

#[test]
fn the_moves_of_a_huge_nim_heap_are_not_listed() {
    for game in [
        "domineering(3, 3)",
        r#"toppling_dominoes("LGLRRL")"#,
        r#"snort("..x") + snort("x..") + ±1"#,
        "-domineering(2, 1) + ±1",
        r#"-toads_and_frogs("T..F") + ±1"#,
        "{0 | {0 | -2}}",
        "{*3, *20 | *2}",
    ] {
        let near = format!("let g = canonical({game} + *40); [outcome(g), g >= 0, g <= up]");
        let expected = Dal::new().ask(&near);
        let huge = format!("[outcome({game} + n), {game} >= n, {game} <= up + n]");
        Dal::new().gives(
            &format!("let n = nim(2^70); attempt(() => {huge}, steps: 10^7).value"),
            expected,
        );
    }
}

/// A search of this row would meet every sum of shorter rows.
#[test]
fn a_board_with_few_subpositions_is_compared_by_its_value() {
    let row = format!("col({:?})", ".".repeat(61));
    Dal::new().gives(&format!("attempt(() => {row} == 0, steps: 10^7).value"), "true");
    Dal::new().gives(&format!("attempt(() => outcome(* - {row}), steps: 10^7).value"), "N");
}

/// These rows have few subpositions too, but their canonical forms are huge.
#[test]
fn a_row_with_a_costly_value_is_compared_by_search() {
    for row in [format!("snort({:?})", ".".repeat(28)), format!("clobber({:?})", "xo".repeat(20))] {
        Dal::new().gives(&format!("attempt(() => {row} >= 0, steps: 10^7).value"), "false");
    }
}

/// A row of Col is 0, and n copies of `xxo` are ⌈n/2⌉ ups (Albert, Grossman, Nowakowski and Wolfe, 2005).
#[test]
fn a_long_row_with_a_cheap_value_is_not_searched() {
    let col = format!("col({:?})", ".".repeat(81));
    let clobber = format!("clobber({:?})", "xxo".repeat(24));
    for (sum, outcome) in [
        (col.clone(), "P"),
        (format!("{col} + *"), "N"),
        (clobber.clone(), "L"),
        (format!("{clobber} - 12·up"), "P"),
    ] {
        Dal::new().gives(&format!("attempt(() => outcome({sum}), steps: 10^7).value"), outcome);
    }
}

/// Written as one board, the two rows are long enough to be valued. As a sum, one of them is searched.
#[test]
fn long_rows_have_the_same_outcome_by_value_and_by_search() {
    let mut rng = Rng::with_seed(24);
    let mut trees = Trees::new();
    for _ in 0..30 {
        let [first, second] = [24, 26].map(|length| {
            let pattern = rng.choice(["xxo", "xoo", "xxoo", "xxxo", "xxxooo", "xxxoo"]).unwrap();
            String::from_iter(pattern.chars().cycle().skip(rng.usize(..4)).take(length))
        });
        let tree = trees.random(&mut rng, 2, Kind::Any);
        let beside = trees.text(tree);
        let sum = format!(r#"outcome(clobber("{first}") + clobber("{second}") + {beside})"#);
        let one_board = format!(r#"outcome(clobber("{first}.{second}") + {beside})"#);
        Dal::new().gives(&one_board, Dal::new().ask(&sum));
    }
}

/// Each of these pieces has a cheap value. To add them all up takes more steps than a search.
#[test]
fn a_long_row_of_many_pieces_is_searched() {
    let row = [7, 8, 9, 10, 7, 8].map(|length| &"xoxoxoxoxo"[..length]).join(".");
    let question = format!("attempt(() => outcome(clobber({row:?})), steps: 300000).value");
    Dal::new().gives(&question, Dal::new().ask(&format!("outcome(canonical(clobber({row:?})))")));
}

/// No player has more moves than the board has cells.
#[test]
fn counting_settles_col_and_snort_beside_a_large_number() {
    for question in [
        "snort(9, 9) < 82",
        "outcome(snort(1, 60) + 61) == L",
        "col(9, 9) > -82",
        "snort(path_graph(61)) < 62",
        "col(path_graph(301)) > -302",
    ] {
        Dal::new().gives(&format!("attempt(() => {question}, steps: 10^7).value"), "true");
    }
}

#[test]
fn counting_comes_before_the_value_of_a_long_row() {
    let mut dal = Dal::new();
    dal.ask(r#"let own = board_ruleset(left: [".. -> xx"], right: [".|. -> o|o"])"#);
    for question in [
        "outcome(own(1, 900)) == L",
        "own(2, 300) + * < 400",
        "outcome(col(1, 509) + 1000) == L",
        "-snort(25, 25) > -626",
    ] {
        dal.gives(&format!("attempt(() => {question}, steps: 10^5).value"), "true");
    }
}

/// A pattern of 3 by 3 cells, as it is written.
pub fn square_pattern(before: [&str; 9], after: [char; 9]) -> String {
    let before = Vec::from_iter(before.chunks(3).map(<[&str]>::concat));
    let after = Vec::from_iter(after.chunks(3).map(String::from_iter));
    format!("{} -> {}", before.join("|"), after.join("|"))
}

/// A move fills a cell or two, and looks at its neighbours. One class in ten lets a move open another.
fn random_placement(rng: &mut Rng, stone: char) -> String {
    let mut before = ["?"; 9];
    let mut after = ['?'; 9];
    for _ in 0..rng.usize(..4) {
        let classes =
            ["[^o]", "[^x]", "[^xo]", "[^#]", "[.x]", "[.o]", ".", "[^o]", "[^x]", "[xo]"];
        before[rng.usize(..9)] = classes[rng.usize(..classes.len())];
    }
    for cell in [4, [4, 4, 5, 7][rng.usize(..4)]] {
        before[cell] = ".";
        after[cell] = if rng.u8(..6) == 0 { '#' } else { stone };
    }
    square_pattern(before, after)
}

#[test]
fn safe_moves_in_placement_patterns_agree_with_canonical_forms() {
    let mut rng = Rng::with_seed(25);
    for _ in 0..150 {
        let [left, right] = ['x', 'o'].map(|stone| {
            Vec::from_iter((0..rng.usize(1..=2)).map(|_| random_placement(&mut rng, stone)))
        });
        let board = text(&random_board(&mut rng, "..........xo#", 13, 2));
        let game = format!("let g = board_ruleset(left: {left:?}, right: {right:?})({board})");
        let searched = Dal::new().ask(&format!("{game}; [outcome(g + k) for k in -9..9]"));
        let valued = format!("{game}; let v = canonical(g); [outcome(v + k) for k in -9..9]");
        Dal::new().gives(&valued, searched);
    }
}

#[test]
fn counting_settles_a_placement_pattern_beside_a_large_number() {
    let mut dal = Dal::new();
    dal.ask(r#"let own = board_ruleset(left: ["?[^o]?|[^o].[^o]|?[^o]? -> ???|?x?|???"], right: ["?[^x]?|[^x].[^x]|?[^x]? -> ???|?o?|???"])"#);
    dal.gives("attempt(() => own(9, 9) < 82, steps: 10^7).value", "true");
}
