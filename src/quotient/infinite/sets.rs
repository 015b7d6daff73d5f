//! Operations on sets of positions. Each makes an automaton whose states are tasks, and remembers them.

use indexmap::IndexSet;
use num_bigint::BigUint;
use rustc_hash::{FxBuildHasher, FxHashMap};
use smallvec::SmallVec;

use super::automata::{Automata, DRAFT, Row, State, draft_place, is_cell};
use super::task::{Results, Task};
use crate::budget::Budget;
use crate::error::Result;
use crate::quotient::diagram::{Diagrams, EVERYTHING, NOTHING, STAY, Set, Shifts};

#[derive(Default)]
pub(super) struct Sets {
    /// The wild levels, in increasing order.
    pub wild: Vec<u32>,
    pub diagrams: Diagrams,
    pub automata: Automata,
    /// Lists of tame levels, each with its shifts.
    pub moves: IndexSet<Vec<(u32, Shifts)>, FxBuildHasher>,
    /// A level, a period, and the sets.
    sequences: IndexSet<(u32, usize, SmallVec<[State; 8]>), FxBuildHasher>,
    given: Vec<(Set, Row)>,
    /// Counts too large for a task.
    counts: IndexSet<BigUint, FxBuildHasher>,
    known: Results,
    sources: FxHashMap<(Set, u32), Set>,
    /// Tarjan's stack: each task, and the lowest place on the stack that it is known to reach.
    open: Vec<(Task, usize)>,
    drafts: Vec<(Set, Row)>,
}

impl Sets {
    pub fn new(wild: Vec<u32>, diagrams: Diagrams) -> Sets {
        Sets { wild, diagrams, ..Sets::default() }
    }

    #[inline]
    pub fn place(&self, level: u32) -> Option<u8> {
        self.wild.iter().position(|&wild| wild == level).map(|place| place as u8)
    }

    #[inline]
    pub fn union(&mut self, a: State, b: State, budget: &Budget) -> Result<State> {
        self.run(Task::Union(a.min(b), a.max(b)), budget)
    }

    pub fn complement(&mut self, set: State, budget: &Budget) -> Result<State> {
        self.run(Task::Complement(set), budget)
    }

    #[inline]
    pub fn image(&mut self, set: State, shifts: Shifts, budget: &Budget) -> Result<State> {
        self.run(Task::Image(set, shifts), budget)
    }

    pub fn sources(&mut self, set: State, moves: u32, budget: &Budget) -> Result<State> {
        self.run(Task::Sources(set, moves), budget)
    }

    #[inline]
    pub fn add(&mut self, set: State, place: u8, count: u32, budget: &Budget) -> Result<State> {
        self.run(Task::Add(set, place, count), budget)
    }

    /// The positions that are in the set with one more heap of this level.
    pub fn one_more(&mut self, set: State, level: u32, budget: &Budget) -> Result<State> {
        let task = match self.place(level) {
            Some(place) => Task::Add(set, place, 1),
            None => Task::Image(set, self.diagrams.shifts(vec![vec![(level, 1)]])),
        };
        self.run(task, budget)
    }

    pub fn add_many(
        &mut self,
        set: State,
        place: u8,
        count: BigUint,
        budget: &Budget,
    ) -> Result<State> {
        let task = self.addition(set, place, count);
        self.run(task, budget)
    }

    fn addition(&mut self, set: State, place: u8, count: BigUint) -> Task {
        u32::try_from(&count).map_or_else(
            |_| Task::AddMany(set, place, self.counts.insert_full(count.clone()).0 as u32),
            |count| Task::Add(set, place, count),
        )
    }

    pub fn raise(&mut self, set: State, place: u8, budget: &Budget) -> Result<State> {
        self.run(Task::Raise(set, place), budget)
    }

    /// The positions with no heap of the set's top level.
    #[inline]
    pub fn first(&mut self, set: State, level: u32, budget: &Budget) -> Result<State> {
        self.run(
            self.place(level).map_or(Task::First(set, level), |place| Task::Without(set, place)),
            budget,
        )
    }

    /// The positions with so many heaps of a wild top level, less those heaps.
    pub fn slice(
        &mut self,
        set: State,
        level: u32,
        count: usize,
        budget: &Budget,
    ) -> Result<State> {
        let rest = self.add(set, self.place(level).unwrap_or(0), count as u32, budget)?;
        self.first(rest, level, budget)
    }

    /// The set with these slices along a new top level, of which the last `period` repeat.
    pub fn sequence(
        &mut self,
        level: u32,
        slices: &[State],
        period: usize,
        budget: &Budget,
    ) -> Result<State> {
        let task = self.sequence_task(level, slices.into(), period)?;
        self.run(task, budget)
    }

    /// The states of any automaton, whose rows name them as drafts.
    pub fn take_in(&mut self, states: Vec<(Set, Row)>, budget: &Budget) -> Result<Vec<State>> {
        self.given = states;
        let states = (0..self.given.len())
            .map(|place| self.run(Task::Given(place as u32), budget))
            .collect();
        for place in 0..std::mem::take(&mut self.given).len() {
            let task = Task::Given(place as u32);
            self.known.get(task).into_iter().for_each(|_| self.known.set(task, None));
        }
        states
    }

    fn sequence_task(
        &mut self,
        level: u32,
        mut slices: SmallVec<[State; 8]>,
        period: usize,
    ) -> Result<Task> {
        if self.place(level).is_none() && slices.iter().all(|&slice| is_cell(slice)) {
            return self.diagrams.sequence(level, &slices, period).map(Task::Done);
        }
        let cycle = &slices[slices.len() - period..];
        let least = (1..period)
            .find(|&n| period.is_multiple_of(n) && cycle[n..].iter().eq(&cycle[..period - n]))
            .unwrap_or(period);
        while slices.len() > least && slices[slices.len() - 1] == slices[slices.len() - 1 - least] {
            slices.pop();
        }
        Ok(match slices[..] {
            [only] => Task::Done(only),
            _ => Task::Sequence(self.sequences.insert_full((level, least, slices)).0 as u32),
        })
    }

    #[inline]
    fn run(&mut self, task: Task, budget: &Budget) -> Result<State> {
        self.build(task, budget).inspect_err(|_| self.abandon())
    }

    #[cold]
    fn abandon(&mut self) {
        for (task, _) in self.open.drain(..) {
            self.known.set(task, None);
        }
        self.drafts.clear();
        self.diagrams.stack.clear();
    }

    #[inline]
    fn build(&mut self, task: Task, budget: &Budget) -> Result<State> {
        match task {
            Task::Done(set)
            | Task::Image(set, STAY)
            | Task::Add(set, _, 0)
            | Task::Union(NOTHING, set) => Ok(set),
            Task::Union(a, b) if a == EVERYTHING || a == b => Ok(a),
            Task::Add(set, ..) | Task::AddMany(set, ..) | Task::Without(set, _) if is_cell(set) => {
                Ok(set)
            }
            Task::Union(_, set)
            | Task::Complement(set)
            | Task::Image(set, _)
            | Task::Sources(set, _)
            | Task::First(set, _)
                if is_cell(set) =>
            {
                self.cell(task, budget)
            }
            _ => match self.known.get(task) {
                Some(state) => Ok(state),
                None => budget.descend(|| self.explore(task, budget)),
            },
        }
    }

    #[inline]
    fn cell(&mut self, task: Task, budget: &Budget) -> Result<Set> {
        let (automata, diagrams) = (&self.automata, &mut self.diagrams);
        Ok(match task {
            Task::Done(set) | Task::Without(set, _) => automata.cell(set),
            Task::Union(a, b) => diagrams.union(automata.cell(a), automata.cell(b), budget)?,
            Task::Complement(set) => diagrams.complement(automata.cell(set), budget)?,
            Task::Image(set, shifts) => diagrams.image(automata.cell(set), shifts, budget)?,
            Task::First(set, level) => diagrams.slice(diagrams.along(automata.cell(set), level), 0),
            Task::Sources(set, moves) => match self.sources.entry((automata.cell(set), moves)) {
                std::collections::hash_map::Entry::Occupied(known) => *known.get(),
                entry => *entry.or_insert(diagrams.sources(
                    automata.cell(set),
                    &self.moves[moves as usize],
                    budget,
                )?),
            },
            Task::Add(set, place, count) => automata.cell(
                (0..u32::BITS - count.leading_zeros())
                    .fold(set, |state, bit| automata.next(state, (count >> bit & 1) << place)),
            ),
            Task::AddMany(set, place, number) => {
                let count = &self.counts[number as usize];
                budget.spend(count.bits() as usize / 8)?;
                automata.cell((0..count.bits()).fold(set, |state, bit| {
                    automata.next(state, u32::from(count.bit(bit)) << place)
                }))
            }
            Task::Raise(..) => NOTHING,
            Task::Given(place) => self.given[place as usize].0,
            Task::Sequence(number) => match &self.sequences[number as usize] {
                (level, _, slices) if self.wild.contains(level) => automata.cell(slices[0]),
                (level, period, slices) => diagrams.sequence(
                    *level,
                    &slices.iter().map(|&slice| automata.cell(slice)).collect::<Row>(),
                    *period,
                )?,
            },
        })
    }

    fn letters(&self, task: Task) -> u32 {
        let of = |set| self.automata.letters(set);
        match task {
            Task::Done(set)
            | Task::Complement(set)
            | Task::Image(set, _)
            | Task::Sources(set, _)
            | Task::First(set, _)
            | Task::Without(set, _) => of(set),
            Task::Union(a, b) => of(a).max(of(b)),
            Task::Add(set, place, _) | Task::AddMany(set, place, _) | Task::Raise(set, place) => {
                of(set).max(2 << place)
            }
            Task::Given(place) => self.given[place as usize].1.len() as u32,
            Task::Sequence(number) => {
                let (level, _, slices) = &self.sequences[number as usize];
                slices
                    .iter()
                    .map(|&slice| of(slice))
                    .fold(self.place(*level).map_or(1, |place| 2 << place), u32::max)
            }
        }
    }

    /// What is left to do after one letter.
    #[inline]
    fn step(&mut self, task: Task, letter: u32) -> Result<Task> {
        let next = |set, letter| self.automata.next(set, letter);
        Ok(match task {
            Task::Done(set) => Task::Done(next(set, letter)),
            Task::Union(a, b) => Task::Union(
                next(a, letter).min(next(b, letter)),
                next(a, letter).max(next(b, letter)),
            ),
            Task::Complement(set) => Task::Complement(next(set, letter)),
            Task::Image(set, shifts) => Task::Image(next(set, letter), shifts),
            Task::Sources(set, moves) => Task::Sources(next(set, letter), moves),
            Task::First(set, level) => Task::First(next(set, letter), level),
            Task::Without(set, place) => Task::Without(next(set, letter & !(1 << place)), place),
            Task::Add(set, place, count) => {
                let carry = count / 2 + (count & letter >> place & 1);
                Task::Add(next(set, letter ^ (count & 1) << place), place, carry)
            }
            Task::AddMany(set, place, number) => {
                let count = &self.counts[number as usize];
                self.addition(
                    next(set, letter ^ u32::from(count.bit(0)) << place),
                    place,
                    (count + (letter >> place & 1)) >> 1,
                )
            }
            Task::Raise(set, place) => match next(set, letter ^ 1 << place) {
                next if letter >> place & 1 == 1 || next == NOTHING => Task::Done(next),
                next => Task::Raise(next, place),
            },
            Task::Given(place) => {
                let next = self.given[place as usize].1[letter as usize];
                next.checked_sub(DRAFT).map_or(Task::Done(next), Task::Given)
            }
            Task::Sequence(number) => {
                let (level, period, slices) = &self.sequences[number as usize];
                let preperiod = slices.len() - period;
                let slice = |count: usize| {
                    slices[count
                        .checked_sub(preperiod)
                        .map_or(count, |past| preperiod + past % period)]
                };
                let slices = match self.place(*level) {
                    Some(place) => (0..preperiod.div_ceil(2) + period)
                        .map(|half| next(slice(2 * half + (letter >> place & 1) as usize), letter))
                        .collect(),
                    None => slices.iter().map(|&slice| next(slice, letter)).collect(),
                };
                self.sequence_task(*level, slices, *period)?
            }
        })
    }

    /// Tarjan's search. It gives a draft while the task may still lie on a cycle through an earlier one.
    fn explore(&mut self, task: Task, budget: &Budget) -> Result<State> {
        let (place, cell, letters) =
            (self.open.len(), self.cell(task, budget)?, self.letters(task));
        budget.spend(letters as usize)?;
        self.known.add(task, DRAFT + place as u32, budget)?;
        self.open.push((task, place));
        self.drafts.push((cell, Row::new()));
        let (mut row, mut lowest) = (Row::new(), usize::MAX);
        let mut tasks = SmallVec::<[Task; 16]>::new();
        for letter in 0..letters {
            tasks.push(self.step(task, letter)?);
        }
        self.known.expect(&tasks);
        for next in tasks {
            let next = self.build(next, budget)?;
            lowest = draft_place(next).map_or(lowest, |next| lowest.min(self.open[next].1));
            row.push(next);
        }
        if lowest == usize::MAX {
            let state = self.automata.make(cell, &row)?;
            self.known.set(task, Some(state));
            self.open.pop();
            self.drafts.pop();
            return Ok(state);
        }
        (self.open[place].1, self.drafts[place].1) = (lowest.min(place), row);
        if lowest < place {
            return Ok(DRAFT + place as u32);
        }
        let mut drafts = self.drafts.split_off(place);
        drafts
            .iter_mut()
            .flat_map(|draft| &mut draft.1)
            .filter(|next| **next >= DRAFT)
            .for_each(|next| *next -= place as u32);
        let states = self.automata.make_cycle(&drafts, budget)?;
        self.open
            .drain(place..)
            .zip(&states)
            .for_each(|(open, &state)| self.known.set(open.0, Some(state)));
        Ok(states[0])
    }
}
