//! The built-in functions and constants, one file a topic.

mod bisimulation;
mod boards;
mod check;
mod evidence;
mod files;
mod games;
mod general;
mod impartial;
mod induction;
mod infinite;
mod interner;
mod joins;
mod lists;
mod machines;
mod monoids;
mod normal;
mod numbers;
mod ordering;
mod parallel;
mod quotients;
mod rulesets;
mod salmagundy;
mod sheets;
mod strings;
mod structure;
mod tables;
mod temperature;
mod transitions;
mod values;
mod verify;

use crate::eval::Builtin;

/// Every built-in, under the headings of the reference.
pub(crate) static TOPICS: &[(&str, &[&[Builtin]])] = &[
    ("Games", &[games::BUILTINS, evidence::BUILTINS, joins::BUILTINS]),
    ("Normal play", &[normal::BUILTINS, values::BUILTINS, temperature::BUILTINS]),
    ("Impartial games", &[impartial::BUILTINS]),
    ("Rulesets", &[rulesets::BUILTINS, boards::BUILTINS]),
    (
        "Quotients",
        &[
            quotients::BUILTINS,
            infinite::BUILTINS,
            check::BUILTINS,
            verify::BUILTINS,
            transitions::BUILTINS,
        ],
    ),
    ("Monoids", &[monoids::BUILTINS, structure::BUILTINS]),
    (
        "Induction and co-induction",
        &[induction::BUILTINS, machines::BUILTINS, bisimulation::BUILTINS],
    ),
    ("Salmagundy", &[salmagundy::BUILTINS, salmagundy::questions::BUILTINS]),
    ("General", &[general::BUILTINS, parallel::BUILTINS]),
    ("Numbers", &[numbers::BUILTINS]),
    ("Lists and dictionaries", &[lists::BUILTINS, ordering::BUILTINS]),
    ("Strings", &[strings::BUILTINS]),
    ("Tables and files", &[tables::BUILTINS, files::BUILTINS, sheets::BUILTINS]),
];
