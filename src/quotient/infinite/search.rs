//! The search for the P-positions, slice by slice along the count of each heap.
//!
//! A sequence of slices that repeats is exact. If a tame heap's does not, that heap becomes wild.
//! If a wild heap's does not, an automaton is guessed from the slices and tried against the recurrence.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::automata::{State, is_cell};
use super::guess::Library;
use super::sets::Sets;
use super::witness::scattered;
use crate::budget::Budget;
use crate::error::{Error, Result};
use crate::quotient::diagram::{Counts, EVERYTHING, NOTHING, Shifts};

/// A tame heap's sequence closes within this many slices.
const TAME_SLICES: usize = 20;
const MAX_SLICES: usize = 1 << 14;
const MAX_WILD: usize = 8;
/// The unions of a wrong guess can be huge, so its trial gets this much, and twice what its slices cost.
const TRIAL_STEPS: u64 = 1 << 21;

/// The wild heaps that a move leaves, by their places, with their counts.
type Offset = Vec<(u8, u32)>;

struct Level {
    /// The options, grouped by their wild heaps.
    options: Vec<(Offset, Shifts)>,
    one_more: Shifts,
    /// If it is wild: the moves of the tame heaps below, as lists grouped likewise.
    below: Vec<(Offset, u32)>,
    proved: Library,
}

pub(super) struct Search<'a> {
    /// The options of each level, from level 1.
    heaps: &'a [Vec<Counts>],
    pub sets: Sets,
    levels: Vec<Level>,
    /// The P-positions up to a level, by the set of positions that are declared N.
    solved: FxHashMap<(u32, State), State>,
    /// The slices so far of each level that is being solved, from the top.
    open: Vec<Vec<State>>,
    newly_wild: Option<u32>,
}

impl<'a> Search<'a> {
    pub fn new(heaps: &'a [Vec<Counts>]) -> Search<'a> {
        let mut search = Search {
            heaps,
            sets: Sets::default(),
            levels: Vec::new(),
            solved: FxHashMap::default(),
            open: Vec::new(),
            newly_wild: None,
        };
        search.restart(Vec::new());
        search
    }

    fn restart(&mut self, mut wild: Vec<u32>) {
        wild.sort_unstable();
        self.solved
            .retain(|&(level, won), _| is_cell(won) && wild.iter().all(|&wild| level < wild));
        self.sets = Sets::new(wild, std::mem::take(&mut self.sets.diagrams));
        self.levels.clear();
        let (sets, mut tame) = (&mut self.sets, BTreeMap::<Offset, Vec<_>>::new());
        for (level, options) in (1..).zip(self.heaps) {
            let mut groups = BTreeMap::<Offset, Vec<Counts>>::new();
            for option in options {
                let offset = option
                    .iter()
                    .filter_map(|&(level, count)| Some((sets.place(level)?, count)))
                    .collect();
                groups.entry(offset).or_default().push(
                    option.iter().copied().filter(|term| sets.place(term.0).is_none()).collect(),
                );
            }
            let options: Vec<_> = groups
                .into_iter()
                .map(|(offset, rest)| (offset, sets.diagrams.shifts(rest)))
                .collect();
            let mut below = Vec::new();
            match sets.place(level) {
                Some(_) => below.extend(tame.iter().map(|(offset, moves)| {
                    (offset.clone(), sets.moves.insert_full(moves.clone()).0 as u32)
                })),
                None => options.iter().for_each(|(offset, shifts)| {
                    tame.entry(offset.clone()).or_default().push((level, *shifts))
                }),
            }
            self.levels.push(Level {
                options,
                below,
                one_more: sets.diagrams.shifts(vec![vec![(level, 1)]]),
                proved: Library::default(),
            });
        }
    }

    /// The P-positions. After running out of steps it can be run again, and keeps what it has done.
    pub fn run(&mut self, budget: &Budget) -> Result<State> {
        loop {
            self.open.clear();
            let top = self.heaps.len() as u32;
            let empty = (1..=top).try_fold(EVERYTHING, |below, level| {
                self.sets.sequence(level, &[below, NOTHING], 1, budget)
            })?;
            let solved = self.solve(top, empty, budget);
            match self.newly_wild.take().filter(|_| self.sets.wild.len() < MAX_WILD) {
                Some(level) => self.restart([&self.sets.wild[..], &[level]].concat()),
                None => return solved,
            }
        }
    }

    /// After a run that was cut short: the positions known to be P, and those not known to be N.
    pub fn so_far(&mut self, budget: &Budget) -> Result<[State; 2]> {
        let mut known = [NOTHING, EVERYTHING];
        for (depth, slices) in self.open.iter().enumerate().rev() {
            for (set, unknown) in known.iter_mut().zip([NOTHING, EVERYTHING]) {
                *set = self.sets.sequence(
                    (self.heaps.len() - depth) as u32,
                    &[slices, &[*set, unknown][..]].concat(),
                    1,
                    budget,
                )?;
            }
        }
        Ok(known)
    }

    fn shifted(sets: &mut Sets, set: State, offset: &Offset, budget: &Budget) -> Result<State> {
        offset.iter().try_fold(set, |set, &(place, count)| sets.add(set, place, count, budget))
    }

    /// The positions beside which a heap of this level has a move into `set`.
    fn reached(&mut self, set: State, level: u32, budget: &Budget) -> Result<State> {
        self.levels[level as usize - 1].options.iter().try_fold(NOTHING, |all, (offset, shifts)| {
            let shifted = Search::shifted(&mut self.sets, set, offset, budget)?;
            let image = self.sets.image(shifted, *shifts, budget)?;
            self.sets.union(all, image, budget)
        })
    }

    /// The P-positions of the heaps up to `level`, when those in `won` are declared N.
    fn solve(&mut self, level: u32, won: State, budget: &Budget) -> Result<State> {
        if level == 0 || won == EVERYTHING {
            return Ok(EVERYTHING - won);
        } else if let Some(&known) = self.solved.get(&(level, won)) {
            return Ok(known);
        }
        self.open.push(Vec::new());
        let p_set = budget.descend(|| self.solve_by_slices(level, won, budget))?;
        self.open.pop();
        self.solved.insert((level, won), p_set);
        budget.report(|| {
            (
                format!(
                    "infinite method: {} wild heaps, {} slices solved",
                    self.sets.wild.len(),
                    self.solved.len()
                ),
                None,
            )
        });
        Ok(p_set)
    }

    fn solve_by_slices(&mut self, level: u32, won: State, budget: &Budget) -> Result<State> {
        let (place, depth) = (self.sets.place(level), self.open.len() - 1);
        let (mut rest, mut slice, mut seen) = (won, NOTHING, smallvec::SmallVec::<[_; 8]>::new());
        let (mut next_guess, mut began) = (4, budget.steps());
        for count in 1..=if place.is_some() { MAX_SLICES } else { TAME_SLICES } {
            budget.spend(4 + count / 32)?;
            let (reached, first) =
                (self.reached(slice, level, budget)?, self.sets.first(rest, level, budget)?);
            let declared = self.sets.union(first, reached, budget)?;
            slice = self.solve(level - 1, declared, budget)?;
            self.open[depth].push(slice);
            rest = match place {
                Some(place) => self.sets.add(rest, place, 1, budget)?,
                None => self.sets.image(rest, self.levels[level as usize - 1].one_more, budget)?,
            };
            // The slices to come depend only on these two.
            if let Some(before) = seen.iter().rposition(|&pair| pair == (slice, rest)) {
                return self.sets.sequence(level, &self.open[depth], seen.len() - before, budget);
            }
            seen.push((slice, rest));
            if place > Some(0) && count >= next_guess {
                next_guess = count + 1 + count / 3;
                let guess = self.levels[level as usize - 1].proved.guess(
                    &mut self.sets,
                    &self.open[depth],
                    level,
                    budget,
                )?;
                let Some(guess) = guess else { continue };
                let guessed = guess.0[0].0;
                if !self.seems_right(guessed, level, won, count, budget)? {
                    continue;
                }
                let before = budget.steps();
                let allowed = TRIAL_STEPS + 2 * (before - began);
                let verdict =
                    budget.within(allowed, || self.is_right(guessed, level, won, budget))?;
                began += budget.steps() - before;
                if verdict == Some(true) {
                    self.levels[level as usize - 1].proved.learn(guess);
                    return Ok(guessed);
                }
            }
        }
        self.newly_wild = place.is_none().then_some(level);
        Err(Error::too_large(if place.is_none() {
            "Too many heaps are wild."
        } else {
            "No automaton fits the outcomes along a wild heap."
        }))
    }

    /// Tries the recurrence at scattered counts beyond the slices, which is enough to expose most wrong guesses.
    fn seems_right(
        &mut self,
        set: State,
        level: u32,
        won: State,
        slices: usize,
        budget: &Budget,
    ) -> Result<bool> {
        let (sets, mut scatter) = (&mut self.sets, u64::from(set));
        let wild: SmallVec<[u32; MAX_WILD]> =
            sets.wild.iter().copied().filter(|&wild| wild <= level).collect();
        for _ in 0..2 * (slices + 8) {
            let mut counts: SmallVec<[u64; MAX_WILD]> = SmallVec::new();
            for place in 1..=wild.len() {
                let scale = scattered(&mut scatter, 8);
                let count = scattered(&mut scatter, ((16 * slices as u64) >> scale) + 1);
                counts.push(count + if place == wild.len() { slices as u64 } else { 0 });
            }
            let cell = |sets: &Sets, offset: &Offset, gone: Option<usize>| {
                let mut counts = counts.clone();
                offset
                    .iter()
                    .for_each(|&(place, count)| counts[place as usize] += u64::from(count));
                gone.into_iter().for_each(|place| counts[place] -= 1);
                sets.automata.at(set, &counts)
            };
            let mut reached = sets.automata.at(won, &counts);
            for (offset, moves) in &self.levels[level as usize - 1].below {
                budget.spend(2)?;
                let sources = sets.sources(cell(sets, offset, None), *moves, budget)?;
                reached = sets.union(reached, sources, budget)?;
            }
            for (place, &wild) in wild.iter().enumerate().filter(|wild| counts[wild.0] > 0) {
                for (offset, shifts) in &self.levels[wild as usize - 1].options {
                    budget.spend(2)?;
                    let image = sets.image(cell(sets, offset, Some(place)), *shifts, budget)?;
                    reached = sets.union(reached, image, budget)?;
                }
            }
            if sets.complement(sets.automata.at(set, &counts), budget)? != reached {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Whether the set holds just the positions that are not in `won` and have no move into it.
    fn is_right(
        &mut self,
        set: State,
        level: u32,
        mut won: State,
        budget: &Budget,
    ) -> Result<bool> {
        for (offset, moves) in &self.levels[level as usize - 1].below {
            let shifted = Search::shifted(&mut self.sets, set, offset, budget)?;
            let sources = self.sets.sources(shifted, *moves, budget)?;
            won = self.sets.union(won, sources, budget)?;
        }
        for (place, wild) in (0..).zip(self.sets.wild.clone()).take_while(|wild| wild.1 <= level) {
            let reached = self.reached(set, wild, budget)?;
            let sources = self.sets.raise(reached, place, budget)?;
            won = self.sets.union(won, sources, budget)?;
        }
        Ok(self.sets.complement(set, budget)? == won)
    }
}
