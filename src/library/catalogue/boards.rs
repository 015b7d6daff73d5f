//! The games of the catalogue that are played on boards.

use crate::eval::Body::Written;
use crate::eval::Builtin;

const TEXT: &str = include_str!("../../../catalogue/boards.dal");

pub(crate) const BUILTINS: &[Builtin] = &[
    Builtin {
        signatures: &["fission"],
        about: "Fission: an `x` splits into the two empty cells beside it, above and below for Left, and to left and right for Right. From \
            Albert, Nowakowski and Wolfe, Lessons in Play.",
        example: r#"canonical(fission("..x..|.....|..x..")) #=> -4"#,
        body: Written(TEXT),
    },
    Builtin {
        signatures: &["anti_clobber"],
        about: "Anti-Clobber: Left moves an `x`, and Right an `o`, to an empty neighbour, and leaves a stone of the other colour behind. As \
            in CGSuite.",
        example: r#"canonical(anti_clobber("x.o")) #=> *"#,
        body: Written(TEXT),
    },
    Builtin {
        signatures: &["hot_clobber"],
        about: "Clobber in which a stone may take a neighbour of either colour. As in CGSuite.",
        example: r#"canonical(hot_clobber("xoxo")) #=> ±1"#,
        body: Written(TEXT),
    },
    Builtin {
        signatures: &["cannibal_clobber"],
        about: "`hot_clobber`, by the name that it has in MCGS.",
        example: r#"canonical(cannibal_clobber("xxo")) #=> ↑"#,
        body: Written(TEXT),
    },
    Builtin {
        signatures: &["kings"],
        about: "Clobber in which stones take as chess kings do. As in CGSuite.",
        example: r#"canonical(kings("xox|o.x")) #=> {⇑* | 0}"#,
        body: Written(TEXT),
    },
    Builtin {
        signatures: &["knights"],
        about: "Clobber in which stones take as chess knights do. As in CGSuite.",
        example: r#"canonical(knights("x..|..o")) #=> *"#,
        body: Written(TEXT),
    },
    Builtin {
        signatures: &["rooks"],
        about: "Clobber in which stones take as chess rooks do, on boards of up to 32 cells a side. As in CGSuite.",
        example: r#"canonical(rooks("x.o.x.o")) #=> *"#,
        body: Written(TEXT),
    },
    Builtin {
        signatures: &["queens"],
        about: "Clobber in which stones take as chess queens do, on boards of up to 16 cells a side. As in CGSuite.",
        example: r#"canonical(queens("x.o.o")) #=> ↓"#,
        body: Written(TEXT),
    },
    Builtin {
        signatures: &["nogo"],
        about: "NoGo: Left places an `x`, and Right an `o`, so that every group of stones of one colour keeps an empty neighbour. From Chou, \
            Teytaud and Yen, Revisiting Monte-Carlo tree search on a normal form game: NoGo (2011).",
        example: "canonical(nogo(1, 3)) #=> ±1",
        body: Written(TEXT),
    },
    Builtin {
        signatures: &["chomp"],
        about: "Chomp: eat a square of a bar, with all that lie below it and to its right. The top left square is poisoned, and is never \
            eaten. Two numbers, in a list or not, are the rows and columns of a whole bar; `rows:` gives the length of each row. From \
            Gale, A curious Nim-type game (1974).",
        example: "winning_moves(chomp(3, 4)) #=> [chomp(rows: [4, 2, 2])]",
        body: Written(TEXT),
    },
    Builtin {
        signatures: &["ski_jumps"],
        about: "Ski Jumps: Left's `L` slides east and Right's `R` west, any distance, and perhaps off the board or into a `#`. Either may instead jump down \
            over an opponent, who becomes an `l` or an `r` and can jump no more. Boards have up to 32 cells a side. From Winning Ways, \
            chapter 1.",
        example: r#"canonical(ski_jumps(".L...|.R...|.....")) #=> 5/2"#,
        body: Written(TEXT),
    },
    Builtin {
        signatures: &["king_dirt"],
        about: "King Dirt: Left's `x` or Right's `o` moves as a chess king, and the cell that it leaves is blocked. A position is a board, or \
            `board:` with the numbers of kings that `left:` and `right:` may yet place on empty cells. With `must_place: true`, a player \
            who can place one must. As in MCGS.",
        example: r#"canonical(king_dirt("x.o")) #=> *
            outcome(king_dirt(board: "...|.o.|.o.", left: 1, right: 1, must_place: true)) #=> R"#,
        body: Written(TEXT),
    },
    Builtin {
        signatures: &["battle_sheep"],
        about: "Battle Sheep: send some, but not all, of a herd as far as they can go in a straight line. A field is a list of rows of \
            numbers: Left's herds are positive, Right's negative, and 0 is empty. Its cells are hexagons, so a cell also touches those \
            above on the right and below on the left. As in MCGS.",
        example: "canonical(battle_sheep([[3, 0, 0, -2]])) #=> {1 | 0}",
        body: Written(TEXT),
    },
];
