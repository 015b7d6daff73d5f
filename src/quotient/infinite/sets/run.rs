//! Running an operation. It makes an automaton whose states are tasks, and remembers them.

use smallvec::SmallVec;

use super::Sets;
use super::task::Task;
use crate::budget::Budget;
use crate::error::Result;
use crate::quotient::diagram::{EVERYTHING, NOTHING, STAY, Set};
use crate::quotient::infinite::automata::{DRAFT, Row, State, draft_place, is_cell};

impl Sets {
    #[inline]
    pub(super) fn run(&mut self, task: Task, budget: &Budget) -> Result<State> {
        self.build(task, budget).inspect_err(|_| self.abandon())
    }

    #[cold]
    fn abandon(&mut self) {
        for (task, _) in self.open.drain(..) {
            self.known.set(task, None);
        }
        self.drafts.clear();
    }

    #[inline]
    fn build(&mut self, task: Task, budget: &Budget) -> Result<State> {
        match task {
            Task::Done(set)
            | Task::Image(set, STAY)
            | Task::Add(set, _, 0)
            | Task::Raise(set, _, 0)
            | Task::Raise(set @ NOTHING, ..)
            | Task::Intersection(set @ NOTHING, _)
            | Task::Intersection(EVERYTHING, set)
            | Task::Differing(NOTHING, set)
            | Task::Union(NOTHING, set) => Ok(set),
            Task::Union(a, b) if a == EVERYTHING || a == b => Ok(a),
            Task::Intersection(a, b) if a == b => Ok(a),
            Task::Differing(a, b) if a == b => Ok(NOTHING),
            Task::Add(set, ..) | Task::AddMany(set, ..) | Task::Without(set, _) if is_cell(set) => {
                Ok(set)
            }
            Task::Union(_, set)
            | Task::Intersection(_, set)
            | Task::Differing(_, set)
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
            Task::Intersection(a, b) => {
                diagrams.intersection(automata.cell(a), automata.cell(b), budget)?
            }
            Task::Differing(a, b) => {
                diagrams.differing(automata.cell(a), automata.cell(b), budget)?
            }
            Task::Complement(set) => diagrams.complement(automata.cell(set), budget)?,
            Task::Image(set, shifts) => diagrams.image(automata.cell(set), shifts, budget)?,
            Task::First(set, level) => {
                diagrams.slice(&diagrams.along(automata.cell(set), level), 0)
            }
            Task::Sources(set, moves) => diagrams.sources(automata.cell(set), moves, budget)?,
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
            Task::Union(a, b) | Task::Intersection(a, b) | Task::Differing(a, b) => {
                of(a).max(of(b))
            }
            Task::Add(set, place, _)
            | Task::AddMany(set, place, _)
            | Task::Raise(set, place, _) => of(set).max(2 << place),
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
        let both = |task: fn(State, State) -> Task, a, b| {
            let (a, b) = (next(a, letter), next(b, letter));
            task(a.min(b), a.max(b))
        };
        Ok(match task {
            Task::Done(set) => Task::Done(next(set, letter)),
            Task::Union(a, b) => both(Task::Union, a, b),
            Task::Intersection(a, b) => both(Task::Intersection, a, b),
            Task::Differing(a, b) => both(Task::Differing, a, b),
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
            Task::Raise(set, place, count) => {
                let borrow = count / 2 + (count & !letter >> place & 1);
                Task::Raise(next(set, letter ^ (count & 1) << place), place, borrow)
            }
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
