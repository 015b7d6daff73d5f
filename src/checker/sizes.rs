//! Checks an automaton over heap sizes, by the argument in docs/all-heaps.md.
//!
//! No automaton can test that the parts of a split add up to the heap. So "no P-position has a move to P" is tested
//! with too many moves, and "every N-position has one" with too few.

use std::collections::{BTreeSet, VecDeque};

use rustc_hash::{FxHashMap, FxHashSet};

use super::format::SizeAutomaton;
use super::octal::Octal;
use super::runs::{Gap, Pair, Reader, Run, Stage, State};
use crate::budget::Budget;
use crate::error::{Result, require};

pub(super) fn check(stored: &SizeAutomaton, code: &Octal, budget: &Budget) -> Result<()> {
    let reader = Reader::new(stored, code)?;
    check_witness(&reader, stored.witness, budget)?;
    check_p_positions(&reader, stored.small, budget)?;
    Subsets::new(&reader, stored.small, budget)?.check_n_positions(budget)
}

/// For each heap x of one class from `first` on: x + x is P, and x + y is N if y is two or more periods larger.
fn check_witness(reader: &Reader<'_>, first: u32, budget: &Budget) -> Result<()> {
    let end = reader.start + reader.period;
    require((reader.start..end).contains(&first), "its witness is not in the first period")?;
    let steps = |state, count| (0..count).fold(state, |state, _| reader.step(state));
    let orbit = |mut state| {
        let mut orbit = FxHashSet::default();
        while orbit.insert(state) {
            budget.spend(reader.period as usize)?;
            state = steps(state, reader.period);
        }
        Result::Ok(orbit)
    };
    for empty in orbit(steps(0, first - 1))? {
        let one_heap = reader.add(empty);
        let later = orbit(steps(one_heap, 2 * reader.period))?;
        require(
            reader.is_p(reader.add(one_heap))
                && later.iter().all(|&state| !reader.is_p(reader.add(state))),
            "its witness does not show the quotient to be infinite",
        )?;
    }
    Ok(())
}

/// A smaller part from `small` on is known only up to whole periods, so every gap that might be its own is allowed.
fn check_p_positions(reader: &Reader<'_>, small: u32, budget: &Budget) -> Result<()> {
    let mut beginnings = Vec::new();
    for state in reader.states() {
        budget.spend(reader.code.reach())?;
        let size = reader.size(state);
        let gap = if size < small {
            Gap { sizes: size, repeats: false }
        } else {
            Gap { sizes: small + (size - small) % reader.period, repeats: true }
        };
        beginnings.extend(reader.beginnings(state, Some(gap)).into_iter().map(|run| (state, run)));
    }
    let is_p_to_p = |pair: &Pair| reader.is_p(pair.position) && reader.is_p(pair.option);
    require(
        !reader.endings(beginnings, budget)?.iter().any(is_p_to_p),
        "a position that is called P may have a move to P",
    )
}

/// Whether a heap of this size, and one that is any number of periods larger, get the same claims in every sum.
fn stands_for_its_class(reader: &Reader<'_>, size: u32, budget: &Budget) -> Result<bool> {
    let stage = Stage::Waiting(Gap { sizes: reader.period, repeats: true });
    let states = reader.states().filter(|&state| reader.size(state) == size);
    let beginnings = states.map(|state| (state, Run { state: reader.add(state), stage }));
    let endings = reader.endings(beginnings.collect(), budget)?;
    Ok(endings.iter().all(|pair| reader.is_p(pair.position) == reader.is_p(pair.option)))
}

/// The pairs whose option is called P whenever the position is called N, whatever heaps follow.
fn sure_wins(reader: &Reader<'_>, budget: &Budget) -> Result<FxHashSet<Pair>> {
    let mut pairs = Vec::new();
    for position in reader.states() {
        for option in reader.states() {
            budget.tick()?;
            if reader.size(position) == reader.size(option)
                && (reader.is_p(position) || reader.is_p(option))
            {
                pairs.push(Pair { position, option });
            }
        }
    }
    loop {
        budget.spend(pairs.len())?;
        let hopeful = FxHashSet::from_iter(pairs.iter().copied());
        pairs.retain(|&Pair { position, option }| {
            hopeful.contains(&Pair { position: reader.add(position), option: reader.add(option) })
                && hopeful.contains(&Pair {
                    position: reader.step(position),
                    option: reader.step(option),
                })
        });
        if pairs.len() == hopeful.len() {
            return Ok(hopeful);
        }
    }
}

/// What is known of the heaps that have been read.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Position {
    state: State,
    has_move: bool,
    /// After `start` + 2·`period` − 1 it goes back to `start`, so that half of it is known modulo the period.
    size: u32,
    /// For each residue modulo the period, the states of these heaps together with u + u, for every such u so far.
    with_halves: Vec<BTreeSet<State>>,
}

/// The moves that are being followed.
#[derive(Clone, Default)]
struct Moves {
    /// In increasing order, once they are tidied.
    runs: Vec<Run>,
    /// For each halving that is done, some states of which one is that of the option.
    halvings: BTreeSet<BTreeSet<State>>,
}

impl Moves {
    fn tidy(&mut self) {
        self.runs.sort_unstable();
        self.runs.dedup();
    }

    fn are_among(&self, other: &Moves) -> bool {
        let mut others = other.runs.iter();
        let is_among = |run: &Run| others.find(|other| *other >= run) == Some(run);
        self.runs.len() <= other.runs.len()
            && self.runs.iter().all(is_among)
            && self.halvings.is_subset(&other.halvings)
    }

    /// Whether some move is done, and its option is sure to pass the test.
    fn has_option(&self, test: impl Fn(State) -> bool) -> bool {
        self.runs.iter().any(|run| run.stage == Stage::Done && test(run.state))
            || self.halvings.iter().any(|states| states.iter().all(|&state| test(state)))
    }
}

/// The subset construction: a position is read together with all the moves that are followed.
struct Subsets<'a> {
    reader: &'a Reader<'a>,
    /// By size, for the smaller parts that are followed.
    gaps: FxHashMap<u32, Gap>,
    sure_wins: FxHashSet<Pair>,
}

impl<'a> Subsets<'a> {
    fn new(reader: &'a Reader<'a>, small: u32, budget: &Budget) -> Result<Subsets<'a>> {
        let mut gaps = FxHashMap::default();
        for size in 1..small + reader.period {
            let repeats = stands_for_its_class(reader, size, budget)?;
            gaps.insert(size, Gap { sizes: size, repeats });
        }
        Ok(Subsets { reader, gaps, sure_wins: sure_wins(reader, budget)? })
    }

    /// Begins whatever begins at a size, before any heap of that size is read.
    fn arrive(&self, position: &mut Position, moves: &mut Moves) {
        let reader = self.reader;
        moves
            .runs
            .extend(reader.beginnings(position.state, self.gaps.get(&position.size).copied()));
        let placed =
            Vec::from_iter(moves.runs.iter().filter_map(|&run| reader.with_larger_part(run)));
        moves.runs.extend(placed);
        if position.size >= (reader.start - reader.code.reach() as u32) / 2 {
            let residue = (position.size % reader.period) as usize;
            position.with_halves[residue].insert(reader.add(reader.add(position.state)));
        }
    }

    fn after_step(&self, position: &Position, moves: &Moves) -> (Position, Moves) {
        let reader = self.reader;
        let stepped =
            |states: &BTreeSet<State>| states.iter().map(|&state| reader.step(state)).collect();
        let is_last = position.size + 1 == reader.start + 2 * reader.period;
        let mut next = Position {
            state: reader.step(position.state),
            has_move: position.has_move,
            size: if is_last { reader.start } else { position.size + 1 },
            with_halves: position.with_halves.iter().map(stepped).collect(),
        };
        let mut next_moves = Moves {
            runs: moves.runs.iter().filter_map(|&run| reader.after_step(run)).collect(),
            halvings: moves.halvings.iter().map(stepped).collect(),
        };
        self.arrive(&mut next, &mut next_moves);
        (next, next_moves)
    }

    fn after_heap(&self, position: &Position, moves: &Moves) -> (Position, Moves) {
        let reader = self.reader;
        let size = position.size;
        let added =
            |states: &BTreeSet<State>| states.iter().map(|&state| reader.add(state)).collect();
        let next = Position {
            state: reader.add(position.state),
            has_move: position.has_move || reader.code.has_move(size as usize),
            size,
            with_halves: position.with_halves.iter().map(added).collect(),
        };
        let kept = moves.runs.iter().map(|&run| reader.after_heap(run));
        let done = moves.runs.iter().filter_map(|&run| reader.after_moved_heap(run));
        let mut next_moves = Moves {
            runs: kept.chain(done).collect(),
            halvings: moves.halvings.iter().map(added).collect(),
        };
        for take in 0..=reader.code.reach() as u32 {
            if size >= reader.start
                && reader.code.allows(take as usize, 2)
                && (size - take).is_multiple_of(2)
            {
                let residue = (size - take) / 2 % reader.period;
                next_moves.halvings.insert(position.with_halves[residue as usize].clone());
            }
        }
        (next, next_moves)
    }

    fn check_n_positions(&self, budget: &Budget) -> Result<()> {
        let reader = self.reader;
        let with_halves = vec![BTreeSet::new(); reader.period as usize];
        let mut empty = Position { state: 0, has_move: false, size: 1, with_halves };
        let mut first_moves = Moves::default();
        self.arrive(&mut empty, &mut first_moves);

        let mut seen = FxHashMap::<Position, Vec<Moves>>::default();
        let mut pending = VecDeque::from([(empty, first_moves)]);
        while let Some((position, mut moves)) = pending.pop_front() {
            moves.tidy();
            let is_p = reader.is_p(position.state);
            require(position.has_move || !is_p, "a position with no move is called P")?;
            require(
                is_p || !position.has_move || moves.has_option(|option| reader.is_p(option)),
                "a position that is called N may have no move to P",
            )?;
            if moves.has_option(|option| {
                self.sure_wins.contains(&Pair { position: position.state, option })
            }) {
                continue;
            }
            // Whatever goes wrong with more moves goes wrong with fewer too.
            let alike = seen.entry(position.clone()).or_default();
            budget.spend(alike.len() + 4 * moves.runs.len())?;
            if !alike.iter().any(|fewer| fewer.are_among(&moves)) {
                pending.push_back(self.after_step(&position, &moves));
                pending.push_back(self.after_heap(&position, &moves));
                alike.push(moves);
            }
        }
        Ok(())
    }
}
