//! The arguments that say which cells of a grid are meant.

use smallvec::SmallVec;

use crate::diagnostic::Result;
use crate::eval::{Arg, Call};

/// The characters of a string, if one is given.
pub(crate) fn symbols(arg: Option<&Arg>) -> Result<Option<SmallVec<[char; 4]>>> {
    let Some(arg) = arg else { return Ok(None) };
    let mut symbols: SmallVec<_> = arg.text()?.chars().collect();
    symbols.sort_unstable();
    symbols.dedup();
    Ok(Some(symbols))
}

pub(crate) fn has_diagonals(call: &Call<'_>) -> Result<bool> {
    Ok(call.option("diagonal", Arg::boolean)?.unwrap_or(false))
}
