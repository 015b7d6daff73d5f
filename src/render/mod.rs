//! From values and diagnostics to text.

pub(crate) mod ascii;
pub(crate) mod diagnostic;
pub(crate) mod document;
mod game;
pub(crate) mod highlight;
mod infinite;
mod json;
mod latex;
mod names;
pub(crate) mod picture;
pub(crate) mod quest;
mod quotient;
pub(crate) mod reference;
pub(crate) mod table;
mod text;
