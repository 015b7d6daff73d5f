//! The search for the P-positions, slice by slice along the count of each heap.
//!
//! A sequence of slices that repeats is exact. If a periodic heap's does not, that heap becomes a
//! follower, or else wild. If a wild heap's does not, an automaton is guessed from the slices and
//! tried against the recurrence.

use std::sync::Arc;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::automata::State;
use super::drift::Drift;
use super::follow;
use super::guess::Library;
use super::moves::Moves;
use super::proof::Follower;
use super::recurrence::Recurrence;
use super::sets::Sets;
use super::turn::{Move, has_turn, movers};
use crate::budget::Budget;
use crate::error::{Error, Result};
use crate::progress::Stage;
use crate::quotient::diagram::{EVERYTHING, NOTHING, Shifts};

/// A periodic heap's sequence closes within this many slices.
const PERIODIC_SLICES: u32 = 20;
const MAX_SLICES: u32 = 1 << 14;
const MAX_WILD: usize = 8;
/// The unions of a wrong guess can be huge, so its trial gets this much, and twice what its slices cost.
const TRIAL_STEPS: u64 = 1 << 21;
/// Slices that have cost less than this are not worth foretelling.
const DRIFT_STEPS: u64 = 30_000;

struct Level {
    options: Moves,
    one_more: Shifts,
    /// If it is wild, and not the lowest that is. The lowest one's slices always repeat.
    guessing: Option<Guessing>,
    /// The P-positions up to this level, by the set of positions that are declared N.
    solved: FxHashMap<State, State>,
}

struct Guessing {
    recurrence: Recurrence,
    proved: Library,
    /// That of the slices in hand, with their set of positions that are declared N.
    drift: Option<(State, Drift)>,
}

pub(super) struct Search {
    /// The options of each level, from level 1.
    heaps: Arc<[Vec<Move>]>,
    pub sets: Sets,
    levels: Vec<Level>,
    /// The slices so far of each level that is being solved, from the top.
    open: Vec<Vec<State>>,
    /// Whether the last open level has shown itself not to be what it was taken for.
    is_misjudged: bool,
    may_follow: bool,
}

impl Search {
    /// A partizan game has no followers: a count that they add to would not say who can move.
    pub fn new(heaps: &Arc<[Vec<Move>]>, may_follow: bool) -> Search {
        let mut sets = Sets::default();
        sets.has_turn = has_turn(heaps);
        Search {
            heaps: heaps.clone(),
            may_follow: may_follow && !sets.has_turn,
            sets,
            levels: Vec::new(),
            open: Vec::new(),
            is_misjudged: false,
        }
    }

    /// The P-positions. After running out of steps it can be run again, and keeps what it has done.
    pub fn run(&mut self, budget: &Budget) -> Result<State> {
        self.run_outside(NOTHING, budget)
    }

    /// What each level counts for, from level 0, among the heaps above a level. One that can split into several counts as those.
    pub fn weights(&self, above: u32) -> Vec<usize> {
        let mut weights = vec![0usize; above as usize + 1];
        for options in self.heaps.iter().skip(above as usize) {
            let weigh = |option: &Move| {
                let terms = option
                    .leaves
                    .iter()
                    .map(|&(level, count)| weights[level as usize].saturating_mul(count as usize));
                terms.fold(0, usize::saturating_add)
            };
            weights.push(options.iter().map(weigh).fold(1, usize::max));
        }
        weights
    }

    /// The positions known to be P, and those not known to be N, when only those are solved whose
    /// heaps above a level count for at most `most`.
    pub fn run_with_few(&mut self, above: u32, most: usize, budget: &Budget) -> Result<[State; 2]> {
        // `too_many[n]` holds the positions whose heaps so far count for more than n.
        let mut too_many = vec![NOTHING; most + 1];
        for (level, weight) in (0..).zip(self.weights(above)).skip(above as usize + 1) {
            let along = |allowed: usize| {
                let slices = (0..=allowed).rev().step_by(weight).map(|left| too_many[left]);
                self.sets.diagrams.sequence(
                    level,
                    &slices.chain([EVERYTHING]).collect::<Vec<_>>(),
                    1,
                )
            };
            too_many = (0..=most).map(along).collect::<Result<_>>()?;
        }
        let p_set = self.run_outside(too_many[most], budget)?;
        Ok([p_set, self.sets.union(p_set, too_many[most], budget)?])
    }

    /// No move leads into `ignored` from outside it, so it does no harm to declare it N.
    fn run_outside(&mut self, ignored: State, budget: &Budget) -> Result<State> {
        loop {
            self.list_moves(budget)?;
            let mut won = ignored;
            for &mover in movers(self.sets.has_turn) {
                let ends = self.sets.ends(&self.heaps, mover, budget)?;
                won = self.sets.union(ends, won, budget)?;
            }
            if let Some(p_set) = self.try_with(won, budget)? {
                return Ok(p_set);
            }
        }
    }

    /// The P-positions when just those in `won` are declared N.
    /// `None` if a heap has turned out not to be periodic, so that the sets made so far have lost their meaning.
    pub fn try_with(&mut self, won: State, budget: &Budget) -> Result<Option<State>> {
        self.list_moves(budget)?;
        let solved = self.solve(self.heaps.len() as u32, won, budget);
        if !std::mem::take(&mut self.is_misjudged) {
            return solved.map(Some);
        }
        self.reconsider(budget).map(|()| None)
    }

    /// The positions known to be P, and those not known to be N, after a run that was cut short.
    pub fn so_far(&mut self, budget: &Budget) -> Result<[State; 2]> {
        const NO_CLAIM: [State; 2] = [NOTHING, EVERYTHING];
        let mut known = NO_CLAIM;
        let top = self.heaps.len();
        // To claim a follower's first slices would be to claim later ones too.
        let is_follower = |&depth: &usize| self.sets.follower((top - depth) as u32).is_some();
        let depths = (0..self.open.len()).find(is_follower).unwrap_or(self.open.len());
        for (depth, slices) in self.open[..depths].iter().enumerate().rev() {
            for (set, no_claim) in known.iter_mut().zip(NO_CLAIM) {
                // The slices that are solved, the one that is in hand, and all the later ones.
                let slices = [&slices[..], &[*set, no_claim]].concat();
                *set = self.sets.sequence((top - depth) as u32, &slices, 1, budget)?;
            }
        }
        Ok(known)
    }

    /// Makes ready for a run.
    fn list_moves(&mut self, budget: &Budget) -> Result<()> {
        self.open.clear();
        for (level, options) in (1..).zip(self.heaps.iter()).skip(self.levels.len()) {
            let sets = &mut self.sets;
            let recurrence = (sets.place(level) > Some(0))
                .then(|| Recurrence::new(sets, &self.heaps[..level as usize], budget));
            self.levels.push(Level {
                guessing: recurrence.transpose()?.map(|recurrence| Guessing {
                    recurrence,
                    proved: Library::default(),
                    drift: None,
                }),
                options: Moves::to(sets, options, budget)?,
                one_more: sets.diagrams.shifts(vec![vec![(level, 1)]]),
                solved: FxHashMap::default(),
            });
        }
        Ok(())
    }

    /// Makes the last open level a follower, or else wild. Those above it are periodic again.
    fn reconsider(&mut self, budget: &Budget) -> Result<()> {
        let depth = self.open.len() - 1;
        let level = (self.heaps.len() - depth) as u32;
        let follower = match self.may_follow {
            true => follow::guess(&mut self.sets, level, &self.open[depth], budget)?,
            false => None,
        };
        if follower.is_none() && self.sets.wild.partition_point(|&wild| wild < level) == MAX_WILD {
            return Err(Error::too_large("Too many heaps are wild."));
        }
        self.open.clear();
        self.levels.truncate(level as usize - 1);
        self.sets.periodic_from(level);
        match follower {
            Some(follower) => self.sets.followers.push(follower),
            None => self.sets.wild.push(level),
        }
        Ok(())
    }

    fn misjudged(&mut self) -> Error {
        self.is_misjudged = true;
        Error::too_large("The outcomes along a heap do not repeat.")
    }

    /// The P-positions of the heaps up to `level`, when those in `won` are declared N.
    fn solve(&mut self, level: u32, won: State, budget: &Budget) -> Result<State> {
        if level == 0 || won == EVERYTHING {
            return Ok(EVERYTHING - won);
        } else if let Some(&known) = self.levels[level as usize - 1].solved.get(&won) {
            return Ok(known);
        }
        self.open.push(Vec::new());
        let p_set = budget.descend(|| match self.sets.follower(level) {
            Some(follower) => self.solve_follower(follower, won, budget),
            None => self.solve_by_slices(level, won, budget),
        })?;
        self.open.pop();
        self.levels[level as usize - 1].solved.insert(won, p_set);
        budget.report(|| {
            let wild = self.sets.wild.len() + self.sets.followers.len();
            let solved: usize = self.levels.iter().map(|level| level.solved.len()).sum();
            Stage::new(format!("infinite method: {wild} wild heaps, {solved} slices solved"))
        });
        Ok(p_set)
    }

    /// The positions of the next slice that are in `won`, or have a move into the last one.
    fn declared(&mut self, level: u32, won: State, budget: &Budget) -> Result<State> {
        let last = self.open[self.open.len() - 1].last().copied().unwrap_or(NOTHING);
        let reached =
            self.levels[level as usize - 1].options.sources(&mut self.sets, last, budget)?;
        self.sets.union(won, reached, budget)
    }

    /// The slice after its first period must be as the follower says. The checker sees to the rest.
    fn solve_follower(
        &mut self,
        follower: Follower,
        mut rest: State,
        budget: &Budget,
    ) -> Result<State> {
        let (level, depth) = (follower.level, self.open.len() - 1);
        for count in 0..PERIODIC_SLICES {
            budget.spend(4)?;
            let first = self.sets.first(rest, level, budget)?;
            let first = self.sets.add_periods(first, follower, follower.periods(count), budget)?;
            let declared = self.declared(level, first, budget)?;
            let slice = self.solve(level - 1, declared, budget)?;
            let slices = &mut self.open[depth];
            if count == follower.length()
                && self.sets.add_periods(
                    slices[follower.preperiod as usize],
                    follower,
                    1,
                    budget,
                )? == slice
            {
                return self.sets.sequence(level, slices, follower.period as usize, budget);
            }
            slices.push(slice);
            rest = self.sets.image(rest, self.levels[level as usize - 1].one_more, budget)?;
        }
        Err(self.misjudged())
    }

    fn solve_by_slices(&mut self, level: u32, won: State, budget: &Budget) -> Result<State> {
        let (place, depth) = (self.sets.place(level), self.open.len() - 1);
        let (mut rest, mut seen) = (won, SmallVec::<[_; 8]>::new());
        let (mut next_guess, mut began) = (4, budget.steps());
        // What the slices have cost since a drift was last sought, and what they must before it is again.
        let (mut spent, mut price) = (0, DRIFT_STEPS);
        for count in 1..=if place.is_some() { MAX_SLICES } else { PERIODIC_SLICES } {
            budget.spend(4 + count as usize / 32)?;
            let first = self.sets.first(rest, level, budget)?;
            let declared = self.declared(level, first, budget)?;
            let (foretold, before) = (self.foretold(level, won, declared, budget)?, budget.steps());
            let slice = foretold.map_or_else(|| self.solve(level - 1, declared, budget), Ok)?;
            spent += budget.steps() - before;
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
            let (Some(guessing), sets, slices) =
                (&mut self.levels[level as usize - 1].guessing, &mut self.sets, &self.open[depth])
            else {
                continue;
            };
            if spent > price && count >= 8 {
                let (before, places) = (budget.steps(), place.unwrap_or(0).into());
                let drift = budget.within(4 * spent, || Drift::of(sets, slices, places, budget))?;
                guessing.drift = drift.flatten().map(|drift| (won, drift));
                (spent, price) = (0, DRIFT_STEPS.max(2 * (budget.steps() - before)));
            }
            if count < next_guess {
                continue;
            }
            next_guess = count + 1 + count / 3;
            let Some(guess) = guessing.proved.guess(sets, won, slices, level, budget)? else {
                continue;
            };
            let (recurrence, guessed) = (&guessing.recurrence, guess.start());
            if recurrence.seems_to_hold(sets, guessed, won, count.into(), budget)? {
                let before = budget.steps();
                let allowed = TRIAL_STEPS + 2 * (before - began);
                if budget.within(allowed, || recurrence.holds(sets, guessed, won, budget))?
                    == Some(true)
                {
                    guessing.proved.learn(guess);
                    return Ok(guessed);
                }
                began += budget.steps() - before;
            }
        }
        Err(match place {
            Some(_) => Error::too_large("No automaton fits the outcomes along a wild heap."),
            None => self.misjudged(),
        })
    }

    /// The next slice, if the drift gives it. To prove one costs far less than to solve it.
    fn foretold(
        &mut self,
        level: u32,
        won: State,
        declared: State,
        budget: &Budget,
    ) -> Result<Option<State>> {
        let [.., below, Level { guessing: Some(guessing), .. }] =
            &mut self.levels[..level as usize]
        else {
            return Ok(None);
        };
        let Some((_, drift)) = guessing
            .drift
            .as_ref()
            .filter(|drift| drift.0 == won && !below.solved.contains_key(&declared))
        else {
            return Ok(None);
        };
        match drift.foretell(&mut self.sets, &self.open[self.open.len() - 1], budget)? {
            Some(slice)
                if guessing.recurrence.holds_in_slice(
                    &mut self.sets,
                    slice,
                    declared,
                    budget,
                )? =>
            {
                below.solved.insert(declared, slice);
                Ok(Some(slice))
            }
            _ => {
                guessing.drift = None;
                Ok(None)
            }
        }
    }
}
