//! The integration tests, in one program so that they are linked once.

mod board_sums;
mod boards;
mod catalogue;
mod checker;
mod cli;
/// This compiles only if the command line uses nothing but the public API.
#[allow(dead_code, reason = "it is only compiled")]
#[path = "../../src/cli/mod.rs"]
mod cli_as_another_crate;
mod collection;
mod compounds;
mod containers;
mod diagnostics;
mod docs;
mod exports;
mod floors;
mod forms;
mod games;
mod graphs;
mod growing;
mod guesses;
mod impartial;
mod infinite;
mod invariants;
mod limits;
mod linear;
mod loopy;
mod lsp;
mod machines;
mod memo;
mod misere;
mod misere_algebra;
mod monoids;
mod normal;
mod opposites;
mod oracle;
mod own_rules;
mod partizan;
mod patterns;
mod playing;
mod print;
mod quotients;
mod released;
mod repl;
mod robustness;
mod salmagundy;
mod saltus;
mod searches;
mod session;
mod support;
mod tables;
mod universes;
mod warnings;
