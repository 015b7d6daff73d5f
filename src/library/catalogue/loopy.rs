//! The named loopy games.

use crate::eval::Body::Written;
use crate::eval::Builtin;

const TEXT: &str = include_str!("../../../catalogue/loopy.dal");

pub(crate) const BUILTINS: &[Builtin] = &[
    Builtin {
        signatures: &["on"],
        about: "The loopy game `{on |}`: Left may pass for ever. No game is greater.",
        example: "on > 10^9 #=> true",
        body: Written(TEXT),
    },
    Builtin {
        signatures: &["off"],
        about: "The loopy game `{| off}`, which is `-on`.",
        example: "on + off #=> dud",
        body: Written(TEXT),
    },
    Builtin {
        signatures: &["over"],
        about: "The loopy game `{0 | over}`. It is above every short infinitesimal, and below every positive number.",
        example: "over + over + ↑ #=> over",
        body: Written(TEXT),
    },
    Builtin {
        signatures: &["under"],
        about: "The loopy game `{under | 0}`, which is `-over`. After an expression, the word names a convention instead.",
        example: "{under | 0} #=> under
            outcome(under) under normal #=> R",
        body: Written(TEXT),
    },
    Builtin {
        signatures: &["dud"],
        about: "The deathless universal draw, `{dud | dud}`. It equals `on & off`.",
        example: "outcome(dud + 100) #=> D",
        body: Written(TEXT),
    },
    Builtin {
        signatures: &["upon"],
        about: "The loopy game `{upon | *}`: the sum of all the powers of ↑.",
        example: "upon + * == loopy(a = {0, a | 0}) #=> true",
        body: Written(TEXT),
    },
    Builtin {
        signatures: &["uponth"],
        about: "The loopy game `{0 | canonical(-upon + *)}`, which is the degree of `upon`.",
        example: "degree(upon) #=> uponth",
        body: Written(TEXT),
    },
    Builtin {
        signatures: &["hot"],
        about: "The loopy game `{on | off}`.",
        example: "hot + hot #=> dud",
        body: Written(TEXT),
    },
    Builtin {
        signatures: &["oof"],
        about: "The loopy game `{0 | off}`.",
        example: "{0 | oof} #=> tiny(on)",
        body: Written(TEXT),
    },
    Builtin {
        signatures: &["ace"],
        about: "The loopy game `{0 | tiny(on)}`.",
        example: "ace + ace #=> deuce",
        body: Written(TEXT),
    },
    Builtin {
        signatures: &["deuce"],
        about: "The loopy game `{0 | ace}`.",
        example: "deuce > ace #=> true",
        body: Written(TEXT),
    },
    Builtin {
        signatures: &["tis"],
        about: "The loopy game `{tisn |}`. It equals no stopper.",
        example: "tis #=> 1 & 0",
        body: Written(TEXT),
    },
    Builtin {
        signatures: &["tisn"],
        about: "The loopy game `{| tis}`, which is `-tis`.",
        example: "tis + tisn #=> 1 & -1",
        body: Written(TEXT),
    },
    Builtin {
        signatures: &["backsliding_toads_and_frogs"],
        about: "`toads_and_frogs` in which a piece may also step backwards, to an empty cell. It is loopy. From Winning Ways, chapter 11.",
        example: r#"canonical(backsliding_toads_and_frogs("tt..f")) #=> on"#,
        body: Written(TEXT),
    },
];
