//! Combinatorial game theory, exactly: the engines of the `dal` language, and the language itself.
//!
//! The engines work without the language, each under a [`Budget`]. A [`Session`] runs dal text:
//!
//! ```
//! let mut session = dal::Session::new();
//! session.eval("let Q = quotient(0.123)")?;
//! assert_eq!(session.eval("order(Q); genus(0.123(8))")?, ["20", "2^1420"]);
//! # Ok::<(), dal::Diagnostic>(())
//! ```

mod budget;
mod checker;
mod cli;
pub mod coinduction;
mod diagnostic;
mod encoding;
mod error;
mod eval;
pub mod game;
mod library;
pub mod monoid;
pub mod quest;
pub mod quotient;
mod remedy;
mod render;
mod session;
mod sheet;
mod stack;
mod syntax;

pub use budget::Budget;
#[doc(hidden)]
pub use cli::main;
pub use diagnostic::Diagnostic;
pub use error::{Error, ErrorKind, Result};
pub use session::Session;
