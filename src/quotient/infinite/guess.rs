//! Guessing an automaton from its first slices along one wild heap.
//!
//! A state of the guess is known by its slices. A letter keeps the even ones or the odd, and what is
//! left is taken for a state that begins so: one of an earlier proved guess, or else the latest of this one.

use rustc_hash::FxHashMap;

use super::automata::{DRAFT, Row, State, draft_place};
use super::sets::Sets;
use crate::budget::Budget;
use crate::error::Result;

/// The state of the positions that were declared N, or else `ANY`, and the first two slices.
type Shelf = [State; 3];
const ANY: State = State::MAX;
const SHELF_LENGTH: usize = 64;

/// States that were proved right.
#[derive(Default)]
pub(super) struct Library {
    /// As many of each one's slices as have been asked for.
    slices: FxHashMap<State, Vec<State>>,
    shelves: FxHashMap<Shelf, Vec<State>>,
}

pub(super) struct Guess {
    /// The new states, from the start, each with its first slices.
    states: Vec<(State, Vec<State>)>,
    /// Where each letter led.
    shelved: Vec<(Shelf, State)>,
}

impl Guess {
    pub fn start(&self) -> State {
        self.states[0].0
    }
}

impl Library {
    pub fn learn(&mut self, guess: Guess) {
        let new = guess.states.iter().map(|(state, slices)| ([ANY, slices[0], slices[1]], *state));
        for (shelf, state) in new.chain(guess.shelved) {
            let shelf = self.shelves.entry(shelf).or_default();
            shelf.extend((shelf.len() < SHELF_LENGTH && !shelf.contains(&state)).then_some(state));
        }
        for (state, mut slices) in guess.states {
            slices.truncate(8);
            self.slices.entry(state).or_insert(slices);
        }
    }

    /// `won` shows borders that lie beyond the slices, so the states that went with it come first.
    fn find(
        &mut self,
        sets: &mut Sets,
        won: State,
        slices: &[State],
        level: u32,
        budget: &Budget,
    ) -> Result<Option<State>> {
        let shelves =
            [won, ANY].into_iter().filter_map(|won| self.shelves.get(&[won, slices[0], slices[1]]));
        for &state in shelves.flatten() {
            budget.tick()?;
            let known = self.slices.entry(state).or_default();
            let mut agrees = known.iter().zip(slices).all(|(a, b)| a == b);
            while agrees && known.len() < slices.len() {
                known.push(sets.slice(state, level, known.len(), budget)?);
                agrees = known.last() == slices.get(known.len() - 1);
            }
            if agrees {
                return Ok(Some(state));
            }
        }
        Ok(None)
    }

    /// `None` if too few slices are left to tell. The positions in `won` were declared N.
    pub fn guess(
        &mut self,
        sets: &mut Sets,
        won: State,
        slices: &[State],
        level: u32,
        budget: &Budget,
    ) -> Result<Option<Guess>> {
        let (mut rows, mut all, mut wons) = (Vec::new(), vec![slices.to_vec()], vec![won]);
        let (place, mut half, mut shelved) =
            (sets.place(level).expect("the level is wild"), Vec::new(), Vec::new());
        let mut by_start = FxHashMap::from_iter([([slices[0], slices[1]], vec![0u32])]);
        while rows.len() < all.len() {
            let (current, mut row) = (rows.len(), Row::new());
            for letter in 0..2u32 << place {
                let kept = all[current].iter().skip((letter >> place) as usize).step_by(2);
                half.clear();
                half.extend(kept.map(|&slice| sets.automata.next(slice, letter)));
                let [first, second, ..] = half[..] else { return Ok(None) };
                budget.spend(1 + half.len() / 8)?;
                let won = sets.automata.next(wons[current], letter);
                let next = self.find(sets, won, &half, level, budget)?.unwrap_or_else(|| {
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
                            wons.push(won);
                            all.len() as u32 - 1
                        })
                });
                row.push(next);
                shelved.push(([won, first, second], next));
            }
            rows.push((sets.automata.cell(all[current][0]), row));
        }
        let states = sets.take_in(rows, budget)?;
        for (_, next) in &mut shelved {
            *next = draft_place(*next).map_or(*next, |place| states[place]);
        }
        Ok(Some(Guess { states: states.into_iter().zip(all).collect(), shelved }))
    }
}
