//! Salmagundy, Schicho's game that models the resolution of singularities.
//!
//! Dido opens quests and blows them up, and Mephisto replies with their new data. The rules are
//! numbered as in the manual. A move gives a new state, which shares with the old all that is the same.
//!
//! ```
//! use dal::quest::Salmagundy;
//!
//! let start = Salmagundy::new(2, 1, 2)?;
//! assert!(start.against_random(7, &dal::Budget::default())?.is_won());
//! # Ok::<(), dal::Error>(())
//! ```

mod blowup;
mod complex;
#[cfg(test)]
mod exhaustive;
mod geometry;
mod mephisto;
mod moves;
mod state;
mod strategy;

pub(crate) use complex::{Change, Complex, Face, spell};
pub(crate) use geometry::{Geometry, Singularity};
pub(crate) use mephisto::Automaton;
pub(crate) use moves::{Answer, Move, Reply};
pub use state::Salmagundy;
pub(crate) use state::{Fraction, Order, Origin, Quest, Start, spell_order};
pub(crate) use strategy::Rank;
