//! The built-in functions and constants, one file a topic.

mod files;
mod games;
mod general;
mod impartial;
mod lists;
mod monoids;
mod normal;
mod numbers;
mod ordering;
mod parallel;
mod quotients;
mod rulesets;
mod strings;
mod tables;

use crate::eval::Builtin;

/// Every built-in, under the headings of the reference.
pub(crate) static TOPICS: &[(&str, &[&[Builtin]])] = &[
    ("Games", &[games::BUILTINS]),
    ("Normal play", &[normal::BUILTINS]),
    ("Impartial games", &[impartial::BUILTINS]),
    ("Rulesets", &[rulesets::BUILTINS]),
    ("Quotients", &[quotients::BUILTINS]),
    ("Monoids", &[monoids::BUILTINS]),
    ("General", &[general::BUILTINS, parallel::BUILTINS]),
    ("Numbers", &[numbers::BUILTINS]),
    ("Lists and dictionaries", &[lists::BUILTINS, ordering::BUILTINS]),
    ("Strings", &[strings::BUILTINS]),
    ("Tables and files", &[tables::BUILTINS, files::BUILTINS]),
];
