//! The linear method: P-positions as a decision diagram that may ask whether a linear inequality holds.
//!
//! An automaton that reads d wild counts has 2ᵈ letters. But the borders between P and N are flat, and there are few of
//! them. For Dawson's Kayles to heap 47, four linear forms describe them all.
//!
//! | file | job |
//! | --- | --- |
//! | `forms`, `nodes`, `sets` | the diagrams, and operations on them |
//! | `polyhedra`, `regions`, `differences` | where two diagrams differ |
//! | `search`, `patterns`, `lift`, `faults`, `assemble` | the search, which nothing trusts: the checker sees its result |
//! | `stored`, `context` | the result as plain data, and what it answers |

mod assemble;
mod context;
mod differences;
mod faults;
mod forms;
mod lift;
mod nodes;
mod patterns;
mod polyhedra;
mod regions;
mod search;
mod sets;
mod stored;
#[cfg(test)]
mod tests;

use self::forms::MAX_LEVELS;
use self::search::Search;
pub(crate) use self::stored::Linear;
use super::turn::Move;
use crate::budget::Budget;
use crate::error::{Error, Result};

impl Linear {
    /// The P-positions of an impartial game, as yet unchecked. `heaps` has the options of each level, from level 1.
    pub(super) fn search(heaps: &[Vec<Move>], budget: &Budget) -> Result<Linear> {
        if heaps.len() > MAX_LEVELS {
            return Err(Error::too_large(format!(
                "The linear method takes at most {MAX_LEVELS} different heaps."
            )));
        }
        let mut search = Search::new(heaps);
        let p_set = search.run(budget)?;
        Linear::of(p_set, &search.sets, budget)
    }
}
