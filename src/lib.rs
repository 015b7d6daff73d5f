//! dal
mod budget;
mod error;
pub mod game;
mod monoid;
pub mod quotient;
pub use budget::Budget;
pub use error::{Error, ErrorKind, Result};
