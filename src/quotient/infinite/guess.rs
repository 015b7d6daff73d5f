//! Guessing an automaton from its first slices along one wild heap.
//!
//! A state of the guess is known by its slices. A letter keeps the even ones or the odd, and what is
//! left is taken for a state that begins so: one of an earlier proved guess, or else the latest of this one.

use rustc_hash::FxHashMap;

use super::automata::{DRAFT, Row, State};
use super::sets::Sets;
use crate::budget::Budget;
use crate::error::Result;

/// States that were proved right, each with as many of its slices as have been asked for, by the first two.
#[derive(Default)]
pub(super) struct Library(FxHashMap<[State; 2], Vec<(State, Vec<State>)>>);

/// The new states, from the start, each with its first slices.
pub(super) struct Guess(pub Vec<(State, Vec<State>)>);

impl Library {
    pub fn learn(&mut self, guess: Guess) {
        for (state, mut slices) in guess.0 {
            slices.truncate(8);
            let shelf = self.0.entry([slices[0], slices[1]]).or_default();
            shelf.extend(shelf.iter().all(|known| known.0 != state).then_some((state, slices)));
        }
    }

    fn find(
        &mut self,
        sets: &mut Sets,
        slices: &[State],
        level: u32,
        budget: &Budget,
    ) -> Result<Option<State>> {
        let shelf = self.0.get_mut(&[slices[0], slices[1]]).map_or(&mut [][..], |shelf| shelf);
        budget.spend(shelf.len() / 8)?;
        for (state, known) in shelf {
            let mut agrees = known.iter().zip(slices).all(|(a, b)| a == b);
            while agrees && known.len() < slices.len() {
                known.push(sets.slice(*state, level, known.len(), budget)?);
                agrees = known.last() == slices.get(known.len() - 1);
            }
            if agrees {
                return Ok(Some(*state));
            }
        }
        Ok(None)
    }

    /// `None` if too few slices are left to tell.
    pub fn guess(
        &mut self,
        sets: &mut Sets,
        slices: &[State],
        level: u32,
        budget: &Budget,
    ) -> Result<Option<Guess>> {
        let (mut rows, mut all, mut half) = (Vec::new(), vec![slices.to_vec()], Vec::new());
        let (place, mut by_start) = (
            sets.place(level).unwrap_or(0),
            FxHashMap::from_iter([([slices[0], slices[1]], vec![0u32])]),
        );
        while rows.len() < all.len() {
            let (current, mut row) = (rows.len(), Row::new());
            for letter in 0..2u32 << place {
                half.clear();
                half.extend(
                    all[current]
                        .iter()
                        .skip((letter >> place) as usize)
                        .step_by(2)
                        .map(|&slice| sets.automata.next(slice, letter)),
                );
                let [first, second, ..] = half[..] else { return Ok(None) };
                budget.spend(1 + half.len() / 8)?;
                let proved = self.find(sets, &half, level, budget)?;
                row.push(proved.unwrap_or_else(|| {
                    let rivals = by_start.entry([first, second]).or_default();
                    let own = rivals
                        .iter()
                        .rev()
                        .copied()
                        .find(|&rival| all[rival as usize].starts_with(&half));
                    DRAFT
                        + own.unwrap_or_else(|| {
                            rivals.push(all.len() as u32);
                            all.push(half.clone());
                            all.len() as u32 - 1
                        })
                }));
            }
            rows.push((sets.automata.cell(all[current][0]), row));
        }
        Ok(Some(Guess(sets.take_in(rows, budget)?.into_iter().zip(all).collect())))
    }
}
