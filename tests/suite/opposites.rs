//! Boards that are each other's negatives, and so cancel in normal play.

use fastrand::Rng;

use crate::board_sums::square_pattern;
use crate::oracle::boards::{self, Board};
use crate::oracle::plain_search::PlainSearch;
use crate::searches::{random_board, text};
use crate::support::Dal;

fn recoloured(cell: u8) -> u8 {
    let place = b"xoTFLR".iter().position(|&piece| piece == cell);
    place.map_or(cell, |place| b"oxFTRL"[place])
}

/// Small boards do not cancel. Cells that are out of play make one count as large, and keep its symmetries.
fn padded(board: &Board, filler: u8) -> Board {
    let border = vec![filler; if board.len() == 1 { 10 } else { 3 }];
    board.iter().map(|row| [&border[..], row, &border].concat()).collect()
}

/// The board under one of the eight motions of a square. Its colours may be exchanged too.
fn random_image(board: &Board, is_row: bool, rng: &mut Rng) -> Board {
    let mut image = board.clone();
    if rng.bool() {
        image.reverse();
    }
    if rng.bool() {
        image.iter_mut().for_each(|row| row.reverse());
    }
    if !is_row && rng.bool() {
        let column = |place| image.iter().map(|row| row[place]).collect();
        image = (0..image[0].len()).map(column).collect();
    }
    if rng.bool() {
        image.iter_mut().flatten().for_each(|cell| *cell = recoloured(*cell));
    }
    image
}

/// Some of the terms are negatives of others, and some only look so. Values that are found one by one cannot cancel.
fn check_sum_of(rules: &str, positions: &[String], rng: &mut Rng) {
    let term = |position| format!("{}·R({position})", ["1", "1", "2", "(-1)"][rng.usize(..4)]);
    let terms = Vec::from_iter(positions.iter().map(term));
    let values = Vec::from_iter(terms.iter().map(|term| term.replace("·R", "·value_in_r")));
    let start = format!("let R = {rules}; fn value_in_r(position) = canonical(R(position))");
    for question in [
        "outcome(A + B + C)",
        "birthday(canonical(A + B + C))",
        "[A + B >= C, A <= B + C]",
        "let m = winning_move(A + B + C, L, any: true)
        m != none and m >= 0 and str(m) in map(winning_moves(A + B + C, L), str)",
    ] {
        let with = |terms: &[String]| {
            format!("{start}; let [A, B, C] = [{}]; {question}", terms.join(", "))
        };
        Dal::new().gives(&with(&terms), Dal::new().ask(&with(&values)));
    }
    // Some of these values are too long to print. The first is found while no board has one.
    let [by_terms, by_values] = [terms, values].map(|terms| terms.join(" + "));
    Dal::new()
        .holds(&format!("{start}; let v = canonical({by_terms}); v == canonical({by_values})"));
}

#[test]
fn sums_of_the_images_of_a_board_agree_with_sums_of_their_values() {
    let mut rng = Rng::with_seed(1);
    let lopsided = r#"board_ruleset(left: ["x. -> .x", "xo -> .x"], right: ["o|. -> .|o"])"#;
    let turning =
        r#"board_ruleset(left: ["x. -> #x", "xo -> .x"], right: ["o|. -> #|o", "o|x -> .|o"])"#;
    for (rules, symbols, area) in [
        ("domineering", ".......#", 10),
        ("clobber", "xoxoxo.", 7),
        ("amazons", "....xo#", 6),
        ("konane", "xoxo...", 12),
        ("col", ".....xo#", 8),
        ("snort", ".....xo#", 6),
        (lopsided, "xo..", 8),
        (turning, "xo..", 8),
        ("cram", ".......#", 14),
        ("impartial_clobber", "xoxoxo.", 8),
        (r#"board_ruleset(moves: ["x. -> #x", "..|.? -> ##|#?"])"#, "x....", 12),
        ("toads_and_frogs", "TF..", 8),
        ("toppling_dominoes", "LRG", 5),
        ("hackenbush", "LLLRRRG||||", 30),
        ("childish_hackenbush", "LR", 24),
    ] {
        let is_row = symbols.contains(['T', 'L']);
        for _ in 0..25 {
            let mut board = random_board(&mut rng, symbols, area, 1);
            if is_row {
                board = vec![board.concat()];
            }
            // The stalks of Hackenbush have no gaps, so they are long.
            if !rules.contains("hackenbush") {
                board = padded(&board, if rules == "toppling_dominoes" { b'.' } else { b'#' });
            }
            let positions = [(); 3].map(|()| text(&random_image(&board, is_row, &mut rng)));
            check_sum_of(rules, &positions, &mut rng);
        }
    }
}

#[test]
fn sums_of_recoloured_graphs_agree_with_sums_of_their_values() {
    let mut rng = Rng::with_seed(2);
    for rules in ["col", "snort", "cutthroat"].into_iter().cycle().take(60) {
        let edges = Vec::from_iter((1..6).map(|vertex| [rng.u8(..vertex), vertex]));
        // Repeated edges change nothing, but make the graph count as large.
        let edges = edges.repeat(4);
        let mut sides = [Vec::new(), Vec::new()];
        for vertex in 0..6 {
            if rules == "cutthroat" || rng.u8(..3) == 0 {
                sides[rng.usize(..2)].push(vertex);
            }
        }
        let positions = [(); 3].map(|()| {
            rng.shuffle(&mut sides);
            format!("(edges: {edges:?}, left: {:?}, right: {:?})", sides[0], sides[1])
        });
        check_sum_of(rules, &positions, &mut rng);
    }
}

/// The work is counted in steps. No one of these boards could be valued in so few.
#[test]
fn large_boards_cancel_with_no_search() {
    let mut dal = Dal::new();
    dal.ask(r#"let own = board_ruleset(left: [".|.|. -> #|#|#"], right: ["... -> ###"])"#);
    dal.ask(r#"let queens = amazons("x......|.......|..#....|......o")"#);
    for (question, answer) in [
        ("outcome(queens - queens)", "P"),
        (r#"outcome(queens + amazons("o......|.......|..#....|......x") + up)"#, "L"),
        ("outcome(2·domineering(12, 12))", "P"),
        ("canonical(domineering(9, 13) + domineering(13, 9) + domineering(2, 1))", "1"),
        ("domineering(9, 13) == -domineering(13, 9)", "true"),
        ("outcome(10^30·snort(9, 9) + *)", "N"),
        ("col(11, 11) == -col(11, 11)", "true"),
        ("outcome(snort(20, 20))", "P"),
        ("outcome(own(40, 41) - own(40, 41))", "P"),
        ("col(15, 20) + up > 0", "true"),
        ("own(11, 12) + own(12, 11) < 1/2", "true"),
        ("outcome(cram(7, 9) + cram(9, 7))", "P"),
        ("grundy(cram(9, 11) + cram(11, 9) + cram(2, 3))", "1"),
        ("cram(9, 11) == cram(11, 9)", "true"),
        ("grundy(cram(30, 30) + *5)", "5"),
        ("winning_move(col(9, 12) + up, L, any: true) === col(9, 12)", "true"),
        ("winning_move(cram(8, 8) + *, any: true) === cram(8, 8)", "true"),
        ("winning_move(2·cram(7, 9) + *, any: true) === 2·cram(7, 9)", "true"),
        ("winning_move(queens - queens + 1, L, any: true) === queens - queens", "true"),
    ] {
        dal.gives(&format!("attempt(() => {question}, steps: 10^5).value"), answer);
    }
}

/// Misère play has no such law, and the copying of moves does not end a game that can go on for ever.
#[test]
fn boards_cancel_only_in_normal_play_that_ends() {
    let mut dal = Dal::new();
    dal.gives(r#"let g = clobber("xoxo................"); outcome(g - g) under misere"#, "P");
    dal.ask(r#"let g = board_ruleset(left: ["x. -> .x", ".x -> x."], right: ["o -> ."])("x...................")"#);
    assert!(dal.refusal("outcome(g - g)").contains("end"));
}

/// A board with one random half. The other is its image under a mirror or a half turn, with the colours exchanged.
fn random_symmetric_board(rng: &mut Rng, area: usize) -> Board {
    let mut board = random_board(rng, "..........xo#", area, 1);
    let [flips_rows, flips_columns] =
        rng.choice([[true, true], [true, false], [false, true]]).unwrap();
    let rows = board.len();
    let columns = board[0].len();
    for row in 0..rows {
        for column in 0..columns {
            let far_row = if flips_rows { rows - 1 - row } else { row };
            let far_column = if flips_columns { columns - 1 - column } else { column };
            board[far_row][far_column] = recoloured(board[row][column]);
        }
    }
    padded(&board, b'#')
}

/// A move fills a cell or two, perhaps turning over a stone, and looks at some of their neighbours.
fn random_pattern(rng: &mut Rng) -> String {
    let mut before = ["?"; 9];
    let mut after = ['?'; 9];
    for _ in 0..rng.usize(..3) {
        before[rng.usize(..9)] =
            rng.choice(["[^o]", "[^x]", "[^xo]", "[^#]", ".", "[.x]"]).unwrap();
    }
    if rng.u8(..3) == 0 {
        let cell = rng.usize(..9);
        before[cell] = rng.choice([".", "o", "[^#]"]).unwrap();
        after[cell] = rng.choice(['x', '#']).unwrap();
    }
    before[4] = ".";
    after[4] = 'x';
    square_pattern(before, after)
}

/// With `legal:`, nothing is derived from the patterns.
#[test]
fn symmetric_boards_have_the_outcomes_of_a_search_with_no_symmetry() {
    let mut rng = Rng::with_seed(3);
    for _ in 0..300 {
        let left = random_pattern(&mut rng);
        let right = String::from_utf8(left.bytes().map(recoloured).collect()).unwrap();
        let rules = format!("left: [{left:?}], right: [{right:?}], symmetric: true");
        let board = text(&random_symmetric_board(&mut rng, 14));
        let plain = format!("outcome(board_ruleset({rules}, legal: grid => true)({board}))");
        Dal::new()
            .gives(&format!("outcome(board_ruleset({rules})({board}))"), Dal::new().ask(&plain));
    }
}

#[test]
fn symmetric_boards_of_the_built_in_games_agree_with_plain_search() {
    let mut rng = Rng::with_seed(4);
    for rules in ["col", "snort", "clobber"].into_iter().cycle().take(150) {
        let board = random_symmetric_board(&mut rng, 14);
        let moves = |board: &Board, side| boards::moves(rules, board, side);
        let outcome = PlainSearch::new(&moves, false).outcome(&board);
        Dal::new().gives(&format!("outcome({rules}({}))", text(&board)), outcome);
    }
}

/// With `legal:`, nothing is derived from the patterns.
#[test]
fn symmetric_impartial_boards_have_the_nim_values_of_a_search_with_no_symmetry() {
    let mut rng = Rng::with_seed(5);
    for round in 0..300 {
        let pattern = random_pattern(&mut rng);
        let patterns = [
            pattern.clone(),
            String::from_utf8(pattern.bytes().map(recoloured).collect()).unwrap(),
        ];
        // With both patterns, a symmetry may exchange the colours.
        let rules = format!("moves: {:?}, symmetric: true", &patterns[..1 + round % 2]);
        let board = text(&random_symmetric_board(&mut rng, 8));
        let plain = format!("grundy(board_ruleset({rules}, legal: grid => true)({board}))");
        Dal::new()
            .gives(&format!("grundy(board_ruleset({rules})({board}))"), Dal::new().ask(&plain));
    }
}

/// Two of the three copies cancel. The move is made in the same one, whichever was met first or has a value.
#[test]
fn any_winning_move_beside_boards_that_cancel_does_not_depend_on_earlier_questions() {
    let boards = ["cram(3, 8)", "cram(8, 3)", r#"cram("........#|........#|........#")"#];
    let question = format!("winning_move({}, any: true)", boards.join(" + "));
    let first_answer = Dal::new().ask(&question);
    assert!(first_answer.contains("cram"), "{first_answer}");
    for board in boards {
        let mut used = Dal::new();
        used.ask(&format!("grundy({board})"));
        used.gives(&question, &first_answer);
    }
}

/// Each answer fits, but paints over the middle cell, and so leaves the first player one more move.
#[test]
fn a_move_and_its_image_may_not_write_one_cell() {
    let left =
        r#"["m?|.[.xo] -> ??|xx", "?m|[.xo]. -> ??|xx", "m?|xo -> ??|#?", "?m|ox -> ??|?#"]"#;
    let right =
        r#"["m?|.[.xo] -> ??|oo", "?m|[.xo]. -> ??|oo", "m?|ox -> ??|#?", "?m|xo -> ??|?#"]"#;
    let rules = format!("board_ruleset(left: {left}, right: {right})");
    let board = "####m#m####|####...####";
    Dal::new().gives(&format!("outcome({rules}({board:?}))"), "N");
}
