//! The integration tests, in one program so that they are linked once.

mod cli;
mod diagnostics;
mod docs;
mod games;
mod impartial;
mod oracle;
mod quotients;
mod repl;
mod support;
