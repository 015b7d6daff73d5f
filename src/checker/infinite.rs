//! Checks the outcomes that an automaton claims, against the rules.
//!
//! Play ends, so by induction on the position the claims are true if:
//!
//! 1. each position that is called P has a move, and all its moves go to positions called N;
//! 2. each position that is called N has no move, or has one to a position called P.
//!
//! In [a race](super::race), the positions that are declared N take the place of those with no move.
//! In a partizan game a position includes whose turn it is, and is P if that player loses.
//!
//! Fix the wild counts. The moves change them by finitely many offsets, so the two conditions are a
//! statement about finitely many cells. Run one copy of the automaton for each offset, all fed the
//! same bits. Together they have finitely many states, and each is visited.

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use super::automaton::{Counter, Reader};
use super::declared::Declared;
use super::format::Automaton;
use super::items::Player;
use super::moves::{Group, Levels, TURN, groups};
use super::presence::{Presence, Presences};
use super::sets::{EVERYTHING, NOTHING, Set, Sets, Shape};
use super::witness;
use crate::budget::Budget;
use crate::error::{Result, require};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct ReaderId(u32);

/// The two readers for one offset.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Pair {
    p: ReaderId,
    not_n: ReaderId,
}

/// All that is known after some bits of the wild counts.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Neighbourhood {
    here: Pair,
    /// One for each group of moves.
    after: Vec<Pair>,
    /// One for each wild level.
    counters: Vec<Counter>,
}

/// A reader's cell, and the reader that it becomes on each letter.
struct Row {
    cell: Set,
    next: Vec<ReaderId>,
}

/// What it takes for one player to be to move, and to have no move.
struct Ends {
    /// The positions at that player's turn in which no periodic level gives a move.
    periodic: Set,
    /// The places of the wild levels that would give one.
    wild: Vec<usize>,
}

impl Ends {
    fn of(player: Player, automaton: &Automaton, levels: &Levels, sets: &mut Sets<'_>) -> Ends {
        let mut ends = Ends { periodic: levels.turn_of(player, sets), wild: Vec::new() };
        for level in levels.with_move_for(player) {
            let none_or_some = Shape { preperiod: 1, period: 1 };
            match automaton.place(level) {
                Some(place) => ends.wild.push(place),
                None => {
                    ends.periodic = sets.build(level, none_or_some, vec![ends.periodic, NOTHING])
                }
            }
        }
        ends
    }
}

struct Checker<'a> {
    automaton: &'a Automaton,
    levels: usize,
    sets: Sets<'a>,
    cells: Vec<Set>,
    groups: Vec<Group>,
    presences: Vec<Presences>,
    /// One for each player who may be to move.
    ends: Vec<Ends>,
    declared: Option<Declared>,
    /// For each wild level, a shape that its presence and the declared positions both have.
    shapes: Vec<Shape>,
    readers: IndexSet<Reader, FxBuildHasher>,
    rows: Vec<Row>,
    budget: &'a Budget,
}

pub(super) fn check(automaton: &Automaton, levels: &Levels, budget: &Budget) -> Result<()> {
    check_beside(automaton, levels, None, Sets::new(budget), budget)
}

/// `declared` is a set among `sets`, if the automaton is that of a race.
pub(super) fn check_beside<'a>(
    automaton: &'a Automaton,
    levels: &Levels,
    declared: Option<Set>,
    mut sets: Sets<'a>,
    budget: &'a Budget,
) -> Result<()> {
    let cells = automaton.check_form(levels.len(), &mut sets)?;
    if levels.has_turn {
        require(automaton.place(TURN).is_none(), "it takes the turn for a wild heap")?;
        require(automaton.followers.is_empty(), "it has followers, which a partizan game may not")?;
    }
    let groups = groups(automaton, levels, &mut sets, budget)?;
    let mut presences = Vec::new();
    for place in 0..automaton.wild.len() {
        let followers = Vec::from_iter(automaton.followers_of(place));
        presences.push(Presences::of(&followers, &mut sets, budget)?);
    }
    let ends = levels
        .players()
        .iter()
        .map(|&player| Ends::of(player, automaton, levels, &mut sets))
        .collect();
    let declared =
        declared.map(|set| Declared::new(set, automaton, &mut sets, budget)).transpose()?;
    let mut shapes = Vec::from_iter(presences.iter().map(|presences| presences.shape));
    if let Some(declared) = &declared {
        for (shape, &other) in shapes.iter_mut().zip(&declared.shapes) {
            *shape = shape.join(other);
        }
    }
    let mut checker = Checker {
        automaton,
        levels: levels.len(),
        sets,
        cells,
        groups,
        presences,
        ends,
        declared,
        shapes,
        readers: IndexSet::default(),
        rows: Vec::new(),
        budget,
    };
    checker.check_every_neighbourhood()?;
    match &automaton.witness {
        Some(witness) => {
            witness::check(automaton, witness, levels, &checker.cells, &checker.sets, budget)
        }
        None => Ok(()),
    }
}

impl Checker<'_> {
    fn check_every_neighbourhood(&mut self) -> Result<()> {
        let here = self.start(vec![0; self.automaton.wild.len()]);
        let offsets: Vec<_> =
            self.groups.iter().map(|group| group.effect.offsets.clone()).collect();
        let after = offsets.into_iter().map(|offsets| self.start(offsets)).collect();
        let counters = self.shapes.iter().map(|&shape| Counter::start(shape)).collect();
        self.fill_rows()?;

        let mut reached =
            IndexSet::<_, FxBuildHasher>::from_iter([Neighbourhood { here, after, counters }]);
        let mut done = 0;
        while let Some(neighbourhood) = reached.get_index(done).cloned() {
            done += 1;
            self.check_conditions(&neighbourhood)?;
            for letter in 0..self.automaton.letters() {
                self.budget.spend(1 + self.groups.len() / 4)?;
                reached.insert(self.read(&neighbourhood, letter));
            }
        }
        Ok(())
    }

    fn id(&mut self, reader: Reader) -> ReaderId {
        let (place, _) = self.readers.insert_full(reader);
        ReaderId(place as u32)
    }

    fn start(&mut self, offsets: Vec<i64>) -> Pair {
        let [p, not_n] =
            self.automaton.roots.map(|state| self.id(Reader { state, carries: offsets.clone() }));
        Pair { p, not_n }
    }

    /// Makes the row of every reader that can be reached.
    fn fill_rows(&mut self) -> Result<()> {
        while let Some(reader) = self.readers.get_index(self.rows.len()).cloned() {
            self.budget.spend(4 * self.automaton.letters())?;
            let mut next = Vec::new();
            for letter in 0..self.automaton.letters() {
                next.push(
                    self.id(self.automaton.read(&reader, |place| (letter >> place & 1) as i64)),
                );
            }
            self.rows.push(Row { cell: self.cells[self.automaton.final_cell(&reader)], next });
        }
        Ok(())
    }

    fn row(&self, reader: ReaderId) -> &Row {
        &self.rows[reader.0 as usize]
    }

    fn read(&self, neighbourhood: &Neighbourhood, letter: usize) -> Neighbourhood {
        let read = |pair: &Pair| Pair {
            p: self.row(pair.p).next[letter],
            not_n: self.row(pair.not_n).next[letter],
        };
        let mut counters = Vec::new();
        for (place, &counter) in neighbourhood.counters.iter().enumerate() {
            counters.push(counter.read(letter >> place & 1, self.shapes[place]));
        }
        let after = neighbourhood.after.iter().map(read).collect();
        Neighbourhood { here: read(&neighbourhood.here), after, counters }
    }

    /// The periodic counts at which the player to move wins with no move: there is none, or the position is declared N.
    fn stuck(&mut self, counters: &[Counter], presences: &[Presence]) -> Result<Set> {
        if let Some(declared) = &mut self.declared {
            let counts = counters.iter().map(|counter| counter.value).collect();
            return declared.cell(counts, self.automaton, &mut self.sets, self.budget);
        }
        let mut stuck = NOTHING;
        for Ends { periodic, wild } in &self.ends {
            let mut ends = *periodic;
            for &place in wild {
                ends = self.sets.intersection(ends, presences[place].without_heap)?;
            }
            stuck = self.sets.union(stuck, ends)?;
        }
        Ok(stuck)
    }

    /// Checks the two conditions for all periodic counts, at the wild counts that lead here.
    fn check_conditions(&mut self, neighbourhood: &Neighbourhood) -> Result<()> {
        let counters = self.presences.iter().zip(&neighbourhood.counters);
        let presences: Vec<Presence> =
            counters.map(|(presences, &counter)| presences.at(counter)).collect();
        let mut possible = EVERYTHING;
        for presence in &presences {
            let either = self.sets.union(presence.with_heap, presence.without_heap)?;
            possible = self.sets.intersection(possible, either)?;
        }
        let stuck = self.stuck(&neighbourhood.counters, &presences)?;
        let called_p = self.sets.intersection(possible, self.row(neighbourhood.here.p).cell)?;
        let called_n = self.sets.difference(possible, self.row(neighbourhood.here.not_n).cell)?;

        // The positions that are won, by a move to P or with no move; and those that may be.
        let mut won = stuck;
        let mut may_be_won = stuck;
        for (place, after) in neighbourhood.after.iter().enumerate() {
            let p = self.row(after.p).cell;
            let not_n = self.row(after.not_n).cell;
            let group = &mut self.groups[place];
            let mut to_p = group.sources(p, self.levels, &mut self.sets, self.budget)?;
            let mut to_not_n = group.sources(not_n, self.levels, &mut self.sets, self.budget)?;
            // A wild move counts against P if it may be there, and for N only if it must be.
            if let Some(mover) =
                group.effect.wild_mover.and_then(|level| self.automaton.place(level))
            {
                to_not_n = self.sets.intersection(to_not_n, presences[mover].with_heap)?;
                to_p = self.sets.difference(to_p, presences[mover].without_heap)?;
            }
            won = self.sets.union(won, to_p)?;
            may_be_won = self.sets.union(may_be_won, to_not_n)?;
        }
        require(
            self.sets.intersection(called_p, may_be_won)? == NOTHING,
            "a position that it calls P is empty, or has a move that does not go to N",
        )?;
        let lacks_winning_move = self.sets.difference(called_n, won)?;
        require(lacks_winning_move == NOTHING, "a position that it calls N has no move to P")
    }
}
