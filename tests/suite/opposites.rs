//! Boards that are each other's negatives, and so cancel in normal play.

use fastrand::Rng;

use crate::oracle::boards::Board;
use crate::searches::{random_board, text};
use crate::support::Dal;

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
        for cell in image.iter_mut().flatten() {
            let place = b"xoTFLR".iter().position(|piece| piece == cell);
            *cell = place.map_or(*cell, |place| b"oxFTRL"[place]);
        }
    }
    image
}

/// Some of the terms are negatives of others, and some only look so. Values that are found one by one cannot cancel.
fn check_sum_of(rules: &str, positions: &[String], rng: &mut Rng) {
    let term = |position| format!("{}·R({position})", ["1", "1", "2", "(-1)"][rng.usize(..4)]);
    let terms = Vec::from_iter(positions.iter().map(term));
    let values = Vec::from_iter(terms.iter().map(|term| term.replace("·R", "·value_in_r")));
    let start = format!("let R = {rules}; fn value_in_r(position) = canonical(R(position))");
    for question in ["outcome(A + B + C)", "canonical(A + B + C)", "[A + B >= C, A <= B + C]"] {
        let with = |terms: &[String]| {
            format!("{start}; let [A, B, C] = [{}]; {question}", terms.join(", "))
        };
        Dal::new().gives(&with(&terms), Dal::new().ask(&with(&values)));
    }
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
        ("toads_and_frogs", "TF..", 8),
        ("toppling_dominoes", "LRG", 5),
        ("hackenbush", "LRG", 5),
        ("childish_hackenbush", "LRG", 5),
    ] {
        let is_row = symbols.contains(['T', 'L']);
        for _ in 0..25 {
            let mut board = random_board(&mut rng, symbols, area, 1);
            if is_row {
                board = vec![board.concat()];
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
        ("col(10, 10) == -col(10, 10)", "true"),
        ("own(11, 12) + own(12, 11) < 1/2", "true"),
    ] {
        dal.gives(&format!("attempt(() => {question}, steps: 10^5).value"), answer);
    }
}

/// Misère play has no such law, and the copying of moves does not end a game that can go on for ever.
#[test]
fn boards_cancel_only_in_normal_play_that_ends() {
    let mut dal = Dal::new();
    dal.gives("outcome(domineering(1, 2) + domineering(2, 1)) under misere", "N");
    dal.ask(r#"let g = board_ruleset(left: ["x. -> .x", ".x -> x."], right: ["o -> ."])("x.")"#);
    assert!(dal.refusal("outcome(g - g)").contains("end"));
}
