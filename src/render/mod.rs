//! From values and diagnostics to text.

pub(crate) mod diagnostic;
pub(crate) mod document;
mod game;
mod infinite;
mod json;
pub(crate) mod quest;
mod quotient;
pub(crate) mod reference;
pub(crate) mod table;
mod text;
