//! The games of the catalogue that are played on one row.

use crate::eval::Body::Written;
use crate::eval::Builtin;

pub(crate) const TEXT: &str = include_str!("../../../catalogue/strips.dal");

pub(crate) const BUILTINS: &[Builtin] = &[
    Builtin {
        signatures: &["elephants_and_rhinos"],
        about: "Toads and Frogs with no jumps: Left's `T` steps right, and Right's `F` steps left. They may also be written `E` and `R`. From \
            Albert, Nowakowski and Wolfe, Lessons in Play.",
        example: r#"canonical(elephants_and_rhinos("TT.F.T..FF")) #=> {0 | -1}"#,
        body: Written(TEXT),
    },
    Builtin {
        signatures: &["shove"],
        about: "Shove: Left moves an `L`, and Right an `R`, one cell to the left, with everything that is to the left of it. What is in the \
            first cell falls off. From Albert, Nowakowski and Wolfe, Lessons in Play.",
        example: r#"canonical(shove("RL.L")) #=> 11/2"#,
        body: Written(TEXT),
    },
    Builtin {
        signatures: &["push"],
        about: "Push: Left moves an `L`, and Right an `R`, one cell to the left, with the unbroken line of pieces in its way. A piece that \
            leaves the row is gone. From Albert, Nowakowski and Wolfe, Lessons in Play.",
        example: r#"canonical(push(".RL")) #=> 7/4"#,
        body: Written(TEXT),
    },
    Builtin {
        signatures: &["quicksort"],
        about: "Choose an entry of a list of numbers, and move the smaller ones before it and the larger ones after it. The list must change. \
            From Chen, The Quicksort Game (2016).",
        example: "options(quicksort([2, 3, 1])) #=> [quicksort([1, 2, 3]), quicksort([2, 1, 3])]",
        body: Written(TEXT),
    },
    Builtin {
        signatures: &["pseudo_quicksort"],
        about: "`quicksort` in which the pivot lies between two numbers. From Chen, The Quicksort Game (2016).",
        example: "grundy(pseudo_quicksort([4, 1, 6, 5, 7, 3, 8, 2])) #=> 5",
        body: Written(TEXT),
    },
    Builtin {
        signatures: &["turning(code)"],
        about: "A game on a row of coins, `h` and `t`: turn some over, of which the last goes from heads to tails. The code gives their \
            number, as in `\"2\"`, `\"1-3\"` or `\"1+\"`. After it, `C` makes them consecutive, `C(5)` keeps them within five places, `E` \
            spaces them equally, `S` symmetrically, and `F` includes the first coin. Commas join alternatives. The games are from Winning \
            Ways, chapter 14, and the codes are CGSuite's.",
        example: r#"grundy(turning("1-3")("tthth")) #=> 12"#,
        body: Written(TEXT),
    },
    Builtin {
        signatures: &["spawning(code)"],
        about: "The heap game of a `turning` code: a heap of n is replaced by one heap for each of the other coins that may be turned with \
            coin n. As in CGSuite.",
        example: r#"nim_values(spawning("1-3"), 8) #=> [0, 1, 2, 4, 7, 8, 11, 13, 14]"#,
        body: Written(TEXT),
    },
    Builtin {
        signatures: &["turning_turtles"],
        about: "Turning Turtles: a `turning` game, in which a move turns one or two coins. From Winning Ways, chapter 14.",
        example: r#"grundy(turning_turtles("hhthh")) #=> 2"#,
        body: Written(TEXT),
    },
    Builtin {
        signatures: &["mock_turtles"],
        about: "Mock Turtles: a `turning` game, in which a move turns up to three coins. From Winning Ways, chapter 14.",
        example: r#"grundy(mock_turtles("tthth")) #=> 12"#,
        body: Written(TEXT),
    },
    Builtin {
        signatures: &["moebius"],
        about: "Moebius: a `turning` game, in which a move turns up to five coins. From Winning Ways, chapter 14.",
        example: r#"grundy(moebius("ttttth")) #=> 31"#,
        body: Written(TEXT),
    },
    Builtin {
        signatures: &["mogul"],
        about: "Mogul: a `turning` game, in which a move turns up to seven coins. From Winning Ways, chapter 14.",
        example: r#"grundy(mogul("ttttttth")) #=> 127"#,
        body: Written(TEXT),
    },
    Builtin {
        signatures: &["moidores"],
        about: "Moidores: a `turning` game, in which a move turns up to nine coins. From Winning Ways, chapter 14.",
        example: r#"grundy(moidores("tttth")) #=> 16"#,
        body: Written(TEXT),
    },
    Builtin {
        signatures: &["motley"],
        about: "Motley: a `turning` game, in which a move turns any number of coins. From Winning Ways, chapter 14.",
        example: r#"grundy(motley("ttth")) #=> 8"#,
        body: Written(TEXT),
    },
    Builtin {
        signatures: &["twins"],
        about: "Twins: a `turning` game, in which a move turns exactly two coins. From Winning Ways, chapter 14.",
        example: r#"grundy(twins("thtth")) #=> 5"#,
        body: Written(TEXT),
    },
    Builtin {
        signatures: &["triplets"],
        about: "Triplets: a `turning` game, in which a move turns exactly three coins. From Winning Ways, chapter 14.",
        example: r#"grundy(triplets("hthth")) #=> 5"#,
        body: Written(TEXT),
    },
    Builtin {
        signatures: &["ruler"],
        about: "Ruler: a `turning` game, in which a move turns any number of consecutive coins. From Winning Ways, chapter 14.",
        example: r#"grundy(ruler("hthhh")) #=> 5"#,
        body: Written(TEXT),
    },
    Builtin {
        signatures: &["ruler_fives"],
        about: "Ruler Fives: a `turning` game, in which a move turns up to five consecutive coins. From Winning Ways, chapter 14.",
        example: r#"grundy(ruler_fives("htthh")) #=> 4"#,
        body: Written(TEXT),
    },
    Builtin {
        signatures: &["mock_turtle_fives"],
        about: "Mock Turtle Fives: a `turning` game, in which a move turns up to three of five consecutive coins. From Winning Ways, chapter \
            14.",
        example: r#"grundy(mock_turtle_fives("hhthh")) #=> 12"#,
        body: Written(TEXT),
    },
    Builtin {
        signatures: &["triplet_fives"],
        about: "Triplet Fives: a `turning` game, in which a move turns exactly three of five consecutive coins. From Winning Ways, chapter \
            14.",
        example: r#"grundy(triplet_fives("tttth")) #=> 4"#,
        body: Written(TEXT),
    },
    Builtin {
        signatures: &["turnips"],
        about: "Turnips: a `turning` game, in which a move turns three equally spaced coins. From Winning Ways, chapter 14.",
        example: r#"grundy(turnips("ththhhh")) #=> 3"#,
        body: Written(TEXT),
    },
    Builtin {
        signatures: &["grunt"],
        about: "Grunt: a `turning` game, in which a move turns four symmetrically placed coins, of which one is the first. From Winning Ways, \
            chapter 14.",
        example: r#"grundy(grunt("tttthhh")) #=> 3"#,
        body: Written(TEXT),
    },
    Builtin {
        signatures: &["sym"],
        about: "Sym: a `turning` game, in which a move turns any symmetrically placed coins. From Winning Ways, chapter 14.",
        example: r#"grundy(sym("thhh")) #=> 5"#,
        body: Written(TEXT),
    },
    Builtin {
        signatures: &["sympler"],
        about: "Sympler: a `turning` game, in which a move turns any symmetrically placed coins, of which one is the first. From Winning \
            Ways, chapter 14.",
        example: r#"grundy(sympler("htth")) #=> 1"#,
        body: Written(TEXT),
    },
];
