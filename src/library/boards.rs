//! The rulesets on boards and graphs.

use super::catalogue;
use crate::eval::Body::{Constant, Family};
use crate::eval::Builtin;
use crate::game::rulesets::{
    CutthroatStars, GraphRules, GridRules, LeftmostClobber, Rules, Wythoff,
};

pub(super) const BUILTINS: &[Builtin] = &[
    Builtin {
        signatures: &["clobber"],
        about: "Clobber: Left moves an `x`, and Right an `o`, onto a neighbouring stone of the other colour. \
            A board has bars or newlines between its rows, and `.` for an empty cell.",
        example: r#"canonical(clobber("xxo")) #=> ↑"#,
        body: Constant(|_| Ok(Rules::new("clobber", GridRules::Clobber).into())),
    },
    Builtin {
        signatures: &["impartial_clobber"],
        about: "Clobber in which either player may move any stone.",
        example: r#"genus(impartial_clobber("xxxooo")) #=> 0^02"#,
        body: Constant(|_| Ok(Rules::new("impartial_clobber", GridRules::ImpartialClobber).into())),
    },
    Builtin {
        signatures: &["leftmost_clobber"],
        about: "Clobber on one row, played always in the leftmost group of stones that has both colours.",
        example: r#"outcome(leftmost_clobber("xoxoxo")) #=> L
            leftmost_clobber("xx.xo.oxx") === clobber("xo") ▷ clobber("oxx") #=> true"#,
        body: Constant(|_| {
            Ok(Rules::new("leftmost_clobber", LeftmostClobber(GridRules::Clobber)).into())
        }),
    },
    Builtin {
        signatures: &["leftmost_impartial_clobber"],
        about: "Impartial Clobber on one row, played always in the leftmost group of stones that has both colours.",
        example: r#"leftmost_impartial_clobber("xo.xo") === * ▷ * #=> true"#,
        body: Constant(|_| {
            Ok(Rules::new(
                "leftmost_impartial_clobber",
                LeftmostClobber(GridRules::ImpartialClobber),
            )
            .into())
        }),
    },
    Builtin {
        signatures: &["domineering"],
        about: "Domineering: Left places dominoes upright, and Right across. A board has `.` and blocked `#`; two numbers are its rows and columns.",
        example: r#"canonical(domineering("..|.#")) #=> *
            canonical(domineering(2, 3)) #=> {2 | -1/2}"#,
        body: Constant(|_| Ok(Rules::new("domineering", GridRules::Domineering).into())),
    },
    Builtin {
        signatures: &["cram"],
        about: "Domineering in which either player may place a domino either way.",
        example: "grundy(cram(2, 3)) #=> 1",
        body: Constant(|_| Ok(Rules::new("cram", GridRules::Cram).into())),
    },
    Builtin {
        signatures: &["toads_and_frogs", "toads_and_frogs(forward:, jump:, back:)"],
        about: "Left's toads `T` go right and Right's frogs `F` go left: one step to an empty `.`, or a jump over one of the other kind. \
            With `forward` and `jump` it is the game in which a slide may be of up to so many cells, and a jump over up to so many. \
            With `back`, a piece may also slide up to so many cells backwards, and the game is loopy.",
        example: r#"canonical(toads_and_frogs("T.TFF")) #=> ↑
            canonical(toads_and_frogs(forward: 1, jump: 2)("TT..FF")) #=> *"#,
        body: Family(
            |_| Ok(Rules::new("toads_and_frogs", GridRules::ToadsAndFrogs).into()),
            catalogue::strips::TEXT,
        ),
    },
    Builtin {
        signatures: &["amazons"],
        about: "Left's `x` or Right's `o` moves as a chess queen, and then shoots as one, which blocks a cell with `#`.",
        example: r#"canonical(amazons("x.o")) #=> *"#,
        body: Constant(|_| Ok(Rules::new("amazons", GridRules::Amazons).into())),
    },
    Builtin {
        signatures: &["konane"],
        about: "Left's `x` or Right's `o` jumps an enemy stone along a row or column and takes it, and may go on jumping in the same direction.",
        example: r#"left(konane("xo.o.")) #=> [konane("....x"), konane("..xo.")]"#,
        body: Constant(|_| Ok(Rules::new("konane", GridRules::Konane).into())),
    },
    Builtin {
        signatures: &["toppling_dominoes"],
        about: "Left topples an `L`, Right an `R` and either a `G`, to the left or right. It goes, with all that stand next in line on that side.",
        example: r#"canonical(toppling_dominoes("LRL")) #=> 1/2"#,
        body: Constant(|_| Ok(Rules::new("toppling_dominoes", GridRules::TopplingDominoes).into())),
    },
    Builtin {
        signatures: &["wythoff", "wythoff(r:)"],
        about: "Wythoff's game on two heaps: take from one, or equally from both. \
            With `r` it is Fraenkel's game, in which the amounts from the two heaps may differ by less than r.",
        example: "winning_moves(wythoff(4, 6)) #=> [wythoff(3, 5)]
            outcome(wythoff(r: 2)(1, 3)) #=> P",
        body: Family(|_| Ok(Rules::new("wythoff", Wythoff).into()), catalogue::heaps::TEXT),
    },
    Builtin {
        signatures: &["hackenbush"],
        about: "Left cuts an `L` (or `B`) edge, Right an `R`, and either a `G`; what is cut off from the ground falls. \
            A position is stalks, from the ground up and with bars between, or a list of edges `[from, to, colour]` in which 0 is the ground.",
        example: r#"canonical(hackenbush("LRRL")) #=> 3/8
            canonical(hackenbush([[0, 1, "G"], [1, 2, "G"], [2, 0, "G"]])) #=> *"#,
        body: Constant(|_| Ok(Rules::new("hackenbush", GraphRules::Hackenbush).into())),
    },
    Builtin {
        signatures: &["childish_hackenbush"],
        about: "Hackenbush in which no cut may make another edge fall.",
        example: r#"canonical(childish_hackenbush("LR")) #=> 0"#,
        body: Constant(|_| {
            Ok(Rules::new("childish_hackenbush", GraphRules::ChildishHackenbush).into())
        }),
    },
    Builtin {
        signatures: &["col"],
        about: "Col: colour a vertex that has no neighbour of your own colour. A graph is a list of edges, in which `[v]` is a lone vertex; \
            or `edges:` with the vertices already coloured by `left:` and `right:`; or a board, or its rows and columns.",
        example: "canonical(col(edges: [[1, 2], [2, 3]], left: [1])) #=> -1/2",
        body: Constant(|_| Ok(Rules::new("col", GraphRules::Col).into())),
    },
    Builtin {
        signatures: &["snort"],
        about: "Snort: colour a vertex that has no neighbour of your opponent's colour. Its graphs are written as for `col`.",
        example: r#"canonical(snort([[1, 2], [2, 3]])) #=> ±2
            canonical(snort("x.|..")) #=> {2 | 0}"#,
        body: Constant(|_| Ok(Rules::new("snort", GraphRules::Snort).into())),
    },
    Builtin {
        signatures: &["cutthroat"],
        about: "Cutthroat: delete a vertex of your colour, and then every component of one colour. Each vertex is `left`'s or `right`'s.",
        example: "canonical(cutthroat(edges: [[1, 2], [1, 3]], left: [1], right: [2, 3])) #=> ↑",
        body: Constant(|_| Ok(Rules::new("cutthroat", GraphRules::Cutthroat).into())),
    },
    Builtin {
        signatures: &["impartial_cutthroat"],
        about: "Delete any vertex of a graph, and then every isolated one.",
        example: "grundy(impartial_cutthroat([[1, 2], [2, 3], [3, 1]])) #=> 0",
        body: Constant(|_| {
            Ok(Rules::new("impartial_cutthroat", GraphRules::ImpartialCutthroat).into())
        }),
    },
    Builtin {
        signatures: &["cutthroat_star"],
        about: "Cutthroat on a star whose centre is Left's. The two numbers count Left's leaves and Right's.",
        example: "canonical(cutthroat_star(1, 2)) #=> ⇑",
        body: Constant(|_| {
            Ok(Rules::new("cutthroat_star", CutthroatStars { is_impartial: false }).into())
        }),
    },
    Builtin {
        signatures: &["impartial_cutthroat_star"],
        about: "Impartial Cutthroat on a star with so many leaves.",
        example: "genus(impartial_cutthroat_star(4)) #=> 2^20",
        body: Constant(|_| {
            Ok(Rules::new("impartial_cutthroat_star", CutthroatStars { is_impartial: true }).into())
        }),
    },
];
