//! Operations on sets of positions.

mod run;
mod task;

use indexmap::{IndexMap, IndexSet};
use num_bigint::BigUint;
use rustc_hash::FxBuildHasher;
use smallvec::SmallVec;

use self::task::{Results, Task};
use super::automata::{Automata, Row, State, is_cell};
use super::moves::Moves;
use super::proof::Follower;
use super::turn::{Move, TURN};
use crate::budget::Budget;
use crate::error::Result;
use crate::quotient::diagram::{Counts, Cycle, Diagrams, MoveList, NOTHING, Set, Shifts};

#[derive(Default)]
pub(super) struct Sets {
    /// The wild levels, in increasing order.
    pub wild: Vec<u32>,
    pub followers: Vec<Follower>,
    /// Whether level 1 is the turn of a partizan game.
    pub has_turn: bool,
    pub diagrams: Diagrams,
    pub automata: Automata,
    /// A level, a period, and the sets.
    sequences: IndexSet<(u32, usize, SmallVec<[State; 8]>), FxBuildHasher>,
    given: Vec<(Set, Row)>,
    /// Counts too large for a task.
    counts: IndexSet<BigUint, FxBuildHasher>,
    known: Results,
    /// Tarjan's stack: each task, and the lowest place on the stack that it is known to reach.
    open: Vec<(Task, usize)>,
    drafts: Vec<(Set, Row)>,
}

impl Sets {
    /// Makes this level and those above it periodic. Sets of the levels below keep their meaning.
    pub fn periodic_from(&mut self, level: u32) {
        self.wild.retain(|&wild| wild < level);
        self.followers.retain(|follower| follower.level < level);
        self.sequences.clear();
        self.known = Results::default();
    }

    /// Frees the results of past operations. Every set keeps its meaning.
    pub fn forget_results(&mut self) {
        self.known = Results::default();
        self.diagrams.forget_results();
    }

    pub fn follower(&self, level: u32) -> Option<Follower> {
        self.followers.iter().copied().find(|follower| follower.level == level)
    }

    #[inline]
    pub fn place(&self, level: u32) -> Option<u8> {
        self.wild.iter().position(|&wild| wild == level).map(|place| place as u8)
    }

    #[inline]
    pub fn union(&mut self, a: State, b: State, budget: &Budget) -> Result<State> {
        self.run(Task::Union(a.min(b), a.max(b)), budget)
    }

    pub fn intersection(&mut self, a: State, b: State, budget: &Budget) -> Result<State> {
        self.run(Task::Intersection(a.min(b), a.max(b)), budget)
    }

    pub fn differing(&mut self, a: State, b: State, budget: &Budget) -> Result<State> {
        self.run(Task::Differing(a.min(b), a.max(b)), budget)
    }

    /// The wild counts and the other heaps of a small position in the set.
    pub fn member(&self, set: State, budget: &Budget) -> Result<Option<(Vec<BigUint>, Counts)>> {
        // Each state, with the place of the one that first led to it, and the letter.
        let (mut reached, mut done) =
            (IndexMap::<_, _, FxBuildHasher>::from_iter([(set, None::<(usize, u32)>)]), 0);
        while let Some((&state, &step)) = reached.get_index(done) {
            let cell = self.automata.cell(state);
            if cell != NOTHING {
                let steps = || std::iter::successors(step, |step| reached[step.0]);
                let count = |place| {
                    steps().fold(BigUint::ZERO, |count, step| {
                        (count << 1u8) + (step.1 >> place & 1u32)
                    })
                };
                return Ok(Some((
                    (0..self.wild.len()).map(count).collect(),
                    self.diagrams.least(cell),
                )));
            }
            for letter in 0..self.automata.letters(state) {
                budget.tick()?;
                reached.entry(self.automata.next(state, letter)).or_insert(Some((done, letter)));
            }
            done += 1;
        }
        Ok(None)
    }

    /// The levels and counts of a small position in the set, whoever is to move in it.
    pub fn least_position(
        &self,
        set: State,
        budget: &Budget,
    ) -> Result<Option<Vec<(u32, BigUint)>>> {
        let Some((wild, periodic)) = self.member(set, budget)? else { return Ok(None) };
        let periodic = periodic.into_iter().filter(|term| !(self.has_turn && term.0 == TURN));
        let periodic = periodic.map(|(level, count)| (level, count.into()));
        Ok(Some(periodic.chain(self.wild.iter().copied().zip(wild)).collect()))
    }

    pub fn complement(&mut self, set: State, budget: &Budget) -> Result<State> {
        self.run(Task::Complement(set), budget)
    }

    #[inline]
    pub fn image(&mut self, set: State, shifts: Shifts, budget: &Budget) -> Result<State> {
        self.run(Task::Image(set, shifts), budget)
    }

    pub fn sources(&mut self, set: State, moves: MoveList, budget: &Budget) -> Result<State> {
        self.run(Task::Sources(set, moves), budget)
    }

    #[inline]
    pub fn add(&mut self, set: State, place: u8, count: u32, budget: &Budget) -> Result<State> {
        self.run(Task::Add(set, place, count), budget)
    }

    /// The positions that are in the set with one more heap of this level.
    pub fn one_more(&mut self, set: State, level: u32, budget: &Budget) -> Result<State> {
        if self.follower(level).is_some() {
            let moves = Moves::to(self, &[Move::by_anyone(vec![(level, 1)])], budget)?;
            return moves.sources(self, set, budget);
        }
        let task = match self.place(level) {
            Some(place) => Task::Add(set, place, 1),
            None => Task::Image(set, self.diagrams.shifts(vec![vec![(level, 1)]])),
        };
        self.run(task, budget)
    }

    /// The positions that are in the set with the wild heaps that so many of a follower's periods count as.
    pub fn add_periods(
        &mut self,
        set: State,
        follower: Follower,
        periods: u32,
        budget: &Budget,
    ) -> Result<State> {
        self.add(
            set,
            self.place(follower.like).expect("a follower is like a wild heap"),
            periods * follower.copies,
            budget,
        )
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

    pub fn raise(&mut self, set: State, place: u8, count: u32, budget: &Budget) -> Result<State> {
        self.run(Task::Raise(set, place, count), budget)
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
        let rest =
            self.add(set, self.place(level).expect("the level is wild"), count as u32, budget)?;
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
        let cycle = Cycle::least(&slices, period);
        let least = cycle.period as usize;
        slices.truncate(cycle.length() as usize);
        Ok(match slices[..] {
            [only] => Task::Done(only),
            _ => Task::Sequence(self.sequences.insert_full((level, least, slices)).0 as u32),
        })
    }
}
