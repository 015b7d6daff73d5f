//! The integration tests, in one program so that they are linked once.

mod boards;
mod checker;
mod cli;
mod diagnostics;
mod docs;
mod exports;
mod games;
mod guesses;
mod impartial;
mod infinite;
mod limits;
mod machines;
mod misere;
mod monoids;
mod normal;
mod oracle;
mod quotients;
mod released;
mod repl;
mod robustness;
mod salmagundy;
mod support;
mod tables;
mod warnings;
