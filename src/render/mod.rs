//! From values and diagnostics to text.

pub(crate) mod diagnostic;
pub(crate) mod document;
mod game;
mod json;
mod quotient;
pub(crate) mod reference;
pub(crate) mod table;
mod text;
