//! The searches for who wins a large board: their cut-offs, their threads and their memory.

use std::sync::Arc;

use dal::{Budget, Progress};
use fastrand::Rng;

use crate::oracle::boards::{self, Board};
use crate::oracle::plain_search::PlainSearch;
use crate::support::{Dal, Folder, rows};

/// The cells of a board of at most 64, with a row every eight bits.
pub type Cells = u64;

/// A game in which the players cover cells with pieces.
pub struct Covering {
    rules: &'static str,
    /// Left's and Right's, in the corner.
    pub pieces: [&'static [Cells]; 2],
    /// The most cells for which plain search is quick.
    area: usize,
}

const UPRIGHT: Cells = 0x0101;
const ACROSS: Cells = 0b11;
const CORNERS: [Cells; 4] = [0x0103, 0x0203, 0x0301, 0x0302];

pub const DOMINEERING: Covering =
    Covering { rules: "domineering", pieces: [&[UPRIGHT], &[ACROSS]], area: 28 };
const CRAM: Covering = Covering { rules: "cram", pieces: [&[UPRIGHT, ACROSS]; 2], area: 21 };
const OTHER_COVERINGS: [Covering; 8] = [
    Covering {
        rules: r###"board_ruleset(left: [".?. -> #?#"], right: ["?.|.? -> ?#|#?"])"###,
        pieces: [&[0b101], &[0x0102]],
        area: 28,
    },
    Covering {
        rules: r###"board_ruleset(left: [".. -> ##"], right: [".|. -> #|#"])"###,
        pieces: [&[ACROSS], &[UPRIGHT]],
        area: 24,
    },
    Covering {
        rules: r####"board_ruleset(left: [".|.|. -> #|#|#"], right: ["... -> ###"])"####,
        pieces: [&[0x01_0101], &[0b111]],
        area: 36,
    },
    Covering {
        rules: r###"board_ruleset(left: [".|.|. -> #|#|#"], right: [".. -> ##"])"###,
        pieces: [&[0x01_0101], &[ACROSS]],
        area: 28,
    },
    Covering {
        rules: r###"board_ruleset(left: [".. -> ##"], right: ["..|.. -> ##|##", ".|. -> #|#"])"###,
        pieces: [&[ACROSS], &[0x0303, UPRIGHT]],
        area: 21,
    },
    Covering {
        rules: r###"board_ruleset(left: ["..|.? -> ##|#?"], right: ["..|.? -> ##|#?"], symmetric: true)"###,
        pieces: [&CORNERS; 2],
        area: 21,
    },
    Covering {
        rules: r###"board_ruleset(left: ["..|.? -> ##|#?"], right: ["..|.? -> ##|#?"])"###,
        pieces: [&[0x0103]; 2],
        area: 30,
    },
    Covering {
        rules: r###"board_ruleset(left: [".?. -> #?#", "?.|.? -> ?#|#?"], right: [".?. -> #?#", "?.|.? -> ?#|#?"])"###,
        pieces: [&[0b101, 0x0102]; 2],
        area: 24,
    },
];

/// A board beside an integer and a nim heap.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Beside<B> {
    board: B,
    integer: i8,
    heap: u8,
}

impl<B: Clone> Beside<B> {
    fn alone(board: B) -> Beside<B> {
        Beside { board, integer: 0, heap: 0 }
    }

    fn options(&self, side: usize, boards: Vec<B>) -> Vec<Beside<B>> {
        let mut options = Vec::new();
        options.extend(boards.into_iter().map(|board| Beside { board, ..*self }));
        options.extend((0..self.heap).map(|heap| Beside { heap, ..self.clone() }));
        let sign = [1, -1][side];
        if self.integer.signum() == sign {
            options.push(Beside { integer: self.integer - sign, ..self.clone() });
        }
        options
    }
}

/// One board in three looks the same after a half turn, so that mirror strategies come up.
pub fn random_board(rng: &mut Rng, symbols: &str, area: usize, least_height: usize) -> Board {
    let height = rng.usize(least_height..=area.isqrt());
    let width = (area / height).min(if least_height > 1 { 7 } else { area });
    let mut cells: Vec<u8> =
        (0..height * width).map(|_| rng.choice(symbols.bytes()).unwrap()).collect();
    if rng.u8(..3) == 0 {
        for place in 0..cells.len() / 2 {
            cells[place] = cells[height * width - 1 - place];
        }
    }
    if least_height > 1 && rng.bool() {
        return cells.chunks(height).map(<[u8]>::to_vec).collect();
    }
    cells.chunks(width).map(<[u8]>::to_vec).collect()
}

pub fn text(board: &Board) -> String {
    format!("{:?}", String::from_utf8(board.join(&b'|')).unwrap())
}

/// The eighth column is left out, and no piece can reach across it with the ninth.
pub fn empty_cells(board: &Board) -> Cells {
    let mut empty = 0;
    for (row, cells) in board.iter().enumerate() {
        for (column, &cell) in cells.iter().enumerate() {
            empty |= Cells::from(cell == b'.') << (8 * row + column);
        }
    }
    empty
}

/// Every place of these pieces within seven rows and seven columns.
pub fn placements(pieces: &[Cells]) -> Vec<Cells> {
    let mut all = Vec::new();
    for &piece in pieces {
        let columns = piece.to_le_bytes().into_iter().fold(0, |all, row| all | row);
        for column in 0..7 - columns.ilog2() {
            all.extend((0..7 - piece.ilog2() / 8).map(|row| piece << (8 * row + column)));
        }
    }
    all
}

impl Covering {
    fn moves(&self) -> impl Fn(&Beside<Cells>, usize) -> Vec<Beside<Cells>> + use<> {
        let places = self.pieces.map(placements);
        move |position, side| {
            let fitting = places[side].iter().filter(|&piece| piece & !position.board == 0);
            position.options(side, fitting.map(|piece| position.board ^ piece).collect())
        }
    }
}

fn check_covering(game: &Covering, rounds: usize, seed: u64) {
    let mut rng = Rng::with_seed(seed);
    let moves = game.moves();
    let mut dal = Dal::new();
    for round in 0..rounds {
        // What one search has learnt is used by the next few.
        if round % 4 == 0 {
            dal = Dal::new();
            dal.ask(&format!("let rules = {}", game.rules));
        }
        let symbols = ["....#", ".......#", "...........#"][round % 3];
        let board = random_board(&mut rng, symbols, game.area, 3);
        let position = format!("rules({})", text(&board));
        let alone = Beside::alone(empty_cells(&board));
        let mut normal = PlainSearch::new(&moves, false);
        dal.gives(&format!("outcome({position})"), normal.outcome(&alone));
        let sum = if game.pieces[0] == game.pieces[1] {
            Beside { heap: rng.u8(1..=3), ..alone }
        } else {
            Beside { integer: rng.i8(-2..=2), heap: rng.u8(..=1), ..alone }
        };
        let question = format!("outcome({position} + ({}) + *{})", sum.integer, sum.heap);
        dal.gives(&question, normal.outcome(&sum));
        if game.pieces[0] == game.pieces[1] {
            let value = (0..).find(|&heap| !normal.wins(&Beside { heap, ..alone }, 0));
            dal.gives(&format!("grundy({position})"), value.unwrap());
        } else if round % 2 == 0 {
            let misere = PlainSearch::new(&moves, true).outcome(&alone);
            dal.gives(&format!("outcome({position}) under misere"), misere);
            check_any_winning_move(&mut dal, &position, "misere");
        }
        check_any_winning_move(&mut dal, &position, "normal");
    }
}

/// It is one of the winning moves, if there is any.
fn check_any_winning_move(dal: &mut Dal, game: &str, convention: &str) {
    for player in ["L", "R"] {
        dal.ask(&format!("let all = winning_moves({game}, {player}) under {convention}"));
        dal.ask(&format!("let one = winning_move({game}, {player}, any: true) under {convention}"));
        dal.gives(
            r#"if all == [] then one == none else "\(one)" in ["\(m)" for m in all] end"#,
            true,
        );
    }
}

#[test]
fn counting_moves_in_domineering_agrees_with_plain_search() {
    check_covering(&DOMINEERING, 120, 1);
}

#[test]
fn nim_values_of_cram_agree_with_plain_search() {
    check_covering(&CRAM, 100, 2);
}

#[test]
fn nim_values_of_two_rows_of_cram_agree_with_plain_search() {
    let mut rng = Rng::with_seed(14);
    let moves = |position: &Beside<Board>, side: usize| {
        position.options(side, boards::moves("cram", &position.board, side))
    };
    for _ in 0..20 {
        let mut row = || Vec::from_iter((0..9).map(|_| rng.choice(".....#".bytes()).unwrap()));
        let board = vec![row(), row()];
        let mut plain = PlainSearch::new(&moves, false);
        let beside = |heap| Beside { heap, ..Beside::alone(board.clone()) };
        let value = (0..).find(|&heap| !plain.wins(&beside(heap), 0)).unwrap();
        Dal::new().gives(&format!("grundy(cram({}))", text(&board)), value);
    }
    // An empty board of 2 by n has the value n mod 2.
    Dal::new().gives("attempt(() => grundy(cram(2, 25)), steps: 10^7).value", 1);
}

#[test]
fn what_is_derived_for_other_pieces_agrees_with_plain_search() {
    for (seed, game) in (3..).zip(&OTHER_COVERINGS) {
        check_covering(game, 24, seed);
    }
}

#[test]
fn sums_of_boards_agree_with_plain_search() {
    let mut rng = Rng::with_seed(11);
    for (rules, symbols, areas) in [
        ("clobber", "xoxoxoxo.", [12, 4]),
        ("impartial_clobber", "xoxoxo.", [10, 3]),
        ("domineering", "........#", [16, 6]),
        ("cram", "........#", [15, 4]),
        ("amazons", ".....xo#", [9, 3]),
        ("toppling_dominoes", "LLLRRRG", [14, 9]),
        ("toads_and_frogs", "TTFF...", [14, 5]),
        ("konane", "xoxo...", [20, 9]),
        ("col", "........xo", [10, 3]),
        ("snort", "........xo", [10, 3]),
    ] {
        let moves = |boards: &[Board; 2], side: usize| {
            let mut options = Vec::new();
            for place in 0..2 {
                for board in boards::moves(rules, &boards[place], side) {
                    let mut option = boards.clone();
                    option[place] = board;
                    options.push(option);
                }
            }
            options
        };
        for _ in 0..12 {
            let mut dal = Dal::new();
            let sum = areas.map(|area| random_board(&mut rng, symbols, area, 1));
            let alone = [sum[0].clone(), vec![Vec::new()]];
            dal.ask(&format!(
                "let g = {rules}({}); let h = {rules}({})",
                text(&sum[0]),
                text(&sum[1])
            ));
            for convention in ["normal", "misere"] {
                let mut plain = PlainSearch::new(&moves, convention == "misere");
                dal.gives(&format!("outcome(g + h) under {convention}"), plain.outcome(&sum));
                dal.gives(&format!("outcome(g) under {convention}"), plain.outcome(&alone));
                for game in ["g + h", "g", "-g", "g + *", "g - 1/2"] {
                    check_any_winning_move(&mut dal, game, convention);
                }
            }
        }
    }
}

/// In Clobber two stars cancel. They do not where just one player may be left with a move.
#[test]
fn misere_outcomes_of_rows_with_many_parts_agree_with_plain_search() {
    let mut rng = Rng::with_seed(13);
    for (left, right) in [
        (&[["xo", ".x"], ["ox", "x."]][..], &[["xo", "o."], ["ox", ".o"]][..]),
        (&[["xo", ".x"], ["ox", "x."]][..], &[["xo", "o."]][..]),
        (&[["xo", ".."], ["xx", ".x"]][..], &[["xo", ".."], ["oo", ".o"]][..]),
    ] {
        let moves = |row: &String, side: usize| {
            let mut options = Vec::new();
            for [from, to] in [left, right][side] {
                for place in (0..row.len()).filter(|&place| row[place..].starts_with(from)) {
                    options.push(format!("{}{to}{}", &row[..place], &row[place + 2..]));
                }
            }
            options
        };
        let patterns =
            |side: &[[&str; 2]]| Vec::from_iter(side.iter().map(|rule| rule.join(" -> ")));
        let mut dal = Dal::new();
        dal.ask(&format!(
            "let rules = board_ruleset(left: {:?}, right: {:?})",
            patterns(left),
            patterns(right)
        ));
        let mut plain = PlainSearch::new(&moves, true);
        for _ in 0..60 {
            let row: String =
                (0..18).map(|_| rng.choice(['x', 'o', 'x', 'o', '.']).unwrap()).collect();
            dal.gives(&format!("outcome(rules({row:?})) under misere"), plain.outcome(&row));
        }
    }
}

#[test]
fn an_impartial_board_counts_as_its_nim_value_beside_any_game() {
    let mut rng = Rng::with_seed(12);
    let others =
        ["±1", "↑", "↓*", "{1 | 0}", "{0 | -1} + *2", "{1 | *} + ↓ + ±(1/2)", "-1/4", "{1 | *3}"];
    let moves = CRAM.moves();
    for _ in 0..6 {
        let board = random_board(&mut rng, "...........#", 24, 3);
        let alone = Beside::alone(empty_cells(&board));
        let mut plain = PlainSearch::new(&moves, false);
        let value = (0..).find(|&heap| !plain.wins(&Beside { heap, ..alone }, 0)).unwrap();
        let mut dal = Dal::new();
        for other in others {
            let expected = dal.ask(&format!("outcome(*{value} + ({other}))"));
            dal.gives(&format!("outcome(cram({}) + ({other}))", text(&board)), expected);
        }
    }
    Dal::new().gives("outcome(cram(9, 9) + ±1)", "N");
}

#[test]
fn the_specialists_agree_on_large_boards() {
    // These take seconds each, and the benchmarks put them to the peers that are named.
    let longest_row = format!("clobber({:?})", "xo".repeat(28));
    let slow = ["cram(5, 7)", "cram(5, 8)", &longest_row];
    for row in rows("races.tsv") {
        if !slow.contains(&row["position"].as_str()) {
            Dal::new().gives(&format!("outcome({})", row["position"]), &row["outcome"]);
        }
    }
}

const LONG_SEARCHES: &str = r#"
    outcome(domineering(7, 8))
    grundy(cram(5, 6))
    outcome(domineering(5, 5)) under misere
    winning_move(domineering(6, 7), L)
    winning_move(clobber("xoxoxoxoxoxoxoxoxoxoxoxoxoxoxoxoxoxoxoxoxoxo"), R, any: true)
    winning_move(cram(5, 6), any: true)
    outcome(clobber("xoxoxoxoxoxoxoxoxoxoxoxoxoxoxoxoxoxoxoxoxoxo"))
    canonical(domineering(5, 6))
    canonical(toads_and_frogs("TTTT....FFFF"))"#;

#[test]
fn threads_change_nothing_that_is_printed() {
    let folder = Folder::new();
    let alone = folder.output(&["--threads", "1", "-e", LONG_SEARCHES]);
    assert_eq!(alone.lines().count(), 9);
    for threads in ["2", "5"] {
        assert_eq!(folder.output(&["--threads", threads, "-e", LONG_SEARCHES]), alone);
    }
}

/// One thread often finds a board's nim value while another is listing its moves beside a larger heap.
/// If the search then calls a position both won and lost, it stops with an error.
#[test]
fn threads_that_meet_at_a_board_agree_on_its_nim_value() {
    let folder = Folder::new();
    for threads in ["1", "2", "2", "2", "3", "4"] {
        assert_eq!(folder.output(&["--threads", threads, "-e", "grundy(cram(5, 7))"]).trim(), "1");
    }
}

/// The work is counted in steps, which are the same on every machine.
#[test]
fn any_winning_move_takes_little_more_work_than_the_outcome() {
    let row = format!("clobber({:?})", "xo".repeat(20));
    for (game, convention) in [
        ("domineering(6, 7)", "normal"),
        ("cram(5, 5) + cram(1, 2) + cram(3, 3)", "normal"),
        ("cram(5, 5) + *", "normal"),
        ("cram(5, 7) + kayles(10)", "normal"),
        (&row, "normal"),
        (r#"amazons("x....|.....|....o")"#, "normal"),
        ("domineering(5, 5)", "misere"),
    ] {
        let is_within = |question: &str, steps: u64| {
            let attempt =
                format!("attempt(() => {question} under {convention}, steps: {steps}).ok");
            Dal::new().ask(&attempt) == "true"
        };
        let mut steps = 1000;
        while !is_within(&format!("outcome({game})"), steps) {
            steps += steps / 2;
        }
        let question = format!("winning_move({game}, L, any: true)");
        assert!(is_within(&question, steps + steps / 4), "{question}");
    }
}

#[test]
fn any_winning_move_does_not_depend_on_earlier_questions() {
    let question = r#"winning_move(clobber("xoxoxoxoxoxoxoxoxoxoxoxoxoxoxoxo"), R, any: true)"#;
    let mut used = Dal::new();
    used.ask(r#"[outcome(clobber(join(["ox" for _ in 1..n], "") + "oox")) for n in 5..16]"#);
    used.gives(question, Dal::new().ask(question));
}

/// With no room for its table to grow, a search forgets most of what it finds.
#[test]
fn a_search_with_no_memory_to_spare_gives_the_same_answer() {
    for question in [
        "outcome(domineering(7, 7))",
        "outcome(domineering(5, 9))",
        "grundy(cram(4, 5))",
        "outcome(domineering(4, 5)) under misere",
    ] {
        let mut cramped = Dal::new();
        cramped.0.set_budget(Budget::default().with_memory_limit(1 << 30, || (1 << 30) - 20_000));
        cramped.gives(question, Dal::new().ask(question));
    }
}

/// Unconstrained, this search takes about 20 MB.
#[test]
fn a_search_of_sums_forgets_what_it_has_no_room_for() {
    let question = format!("outcome(clobber({:?}))", "xo".repeat(28));
    for threads in ["1", "2"] {
        let arguments = ["--threads", threads, "--max-memory", "14M", "-e", &question];
        assert_eq!(Folder::new().output(&arguments), "N\n");
    }
}

#[test]
fn every_search_for_a_win_gives_the_same_answer_in_little_memory() {
    let own = "let flips = ruleset(moves: n => [[n - 2^i + j * 2^(i - 1)] for i in 1..24 if floor(n / 2^i) % 2 == 1 \
        for j in 0..1 if j == 0 or floor(n / 2^(i - 1)) % 2 == 0]); outcome(flips(2^18 - 2))";
    for question in
        ["outcome(cram(5, 5) + cram(2, 3)) under misere", own, &format!("{own} under misere")]
    {
        let folder = Folder::new();
        let with_room = folder.output(&["-e", question]);
        assert_eq!(folder.output(&["--max-memory", "14M", "-e", question]), with_room);
    }
}

#[test]
fn a_long_search_says_which_moves_it_has_reached() {
    let progress = Arc::new(Progress::default());
    let mut dal = Dal::new();
    dal.0.set_budget(Budget::default().with_progress(progress.clone()));
    assert!(progress.take().is_none());
    dal.gives("outcome(domineering(7, 7))", "N");
    let said = progress.take().unwrap().description;
    assert!(said.contains("positions searched, at moves"), "{said}");
}
