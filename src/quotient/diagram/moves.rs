//! The positions that some additions, or some moves, take into a set.

use std::collections::BTreeMap;

use smallvec::SmallVec;

use super::shifts::{Branch, STAY, Shifts};
use super::tabulate::Tabulate;
use super::{Counts, Cycle, Diagrams, EVERYTHING, NOTHING, Set};
use crate::budget::Budget;
use crate::error::Result;

/// The heap that goes in a move, and when it may.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Mover {
    /// 0 if no heap goes.
    pub level: u32,
    /// If the heap is a follower.
    pub cut: Option<Cut>,
    /// The rest of the position must be in this set, of the levels below.
    pub beside: Set,
}

/// The counts of a follower that a cell tells apart.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Cut {
    /// The result is cut to this along the level.
    pub cycle: Cycle,
    /// A bit for each count at which the move may be made.
    pub may_move: u32,
}

/// A stored list of movers, each with its options. 0 is empty.
pub(crate) type MoveList = u32;
pub(super) type Link = (Mover, Shifts, MoveList);

impl Diagrams {
    /// Stores a list of positions, which is not empty.
    pub fn shifts(&mut self, positions: Vec<Counts>) -> Shifts {
        self.tries.store(positions)
    }

    /// The positions that some one of `shifts` takes into `set`.
    #[inline(always)]
    pub fn image(&mut self, set: Set, shifts: Shifts, budget: &Budget) -> Result<Set> {
        if set <= EVERYTHING || shifts == STAY {
            return Ok(set);
        }
        match self.images.get(set, shifts.0) {
            Some(known) => Ok(known),
            None => self.image_of_node(set, shifts, budget),
        }
    }

    fn image_of_node(&mut self, set: Set, shifts: Shifts, budget: &Budget) -> Result<Set> {
        let top = self.tries[shifts].level;
        let branches = self.tries[shifts].branches.len();
        let level = self.nodes.level(set).max(top);
        let node = self.along(set, level);
        budget.spend(node.cycle.length() as usize * branches)?;
        let image = if level > top {
            self.tabulate(level, node.cycle, |diagrams, count| {
                diagrams.image(diagrams.slice(&node, count), shifts, budget)
            })?
        } else {
            self.tabulate(level, node.cycle, |diagrams, count| {
                let mut slice = NOTHING;
                for branch in 0..branches {
                    let Branch { count: more, below } = diagrams.tries[shifts].branches[branch];
                    let part =
                        diagrams.image(diagrams.slice(&node, count + more), below, budget)?;
                    slice = diagrams.union(slice, part, budget)?;
                }
                Ok(slice)
            })?
        };
        self.images.insert(set, shifts.0, image);
        Ok(image)
    }

    /// Stores some moves, with the highest level outermost but for 0. Lists share their results on the levels below.
    pub fn moves(&mut self, moves: BTreeMap<Mover, Vec<Counts>>) -> MoveList {
        let (adding, moving): (Vec<_>, Vec<_>) =
            moves.into_iter().partition(|entry| entry.0.level == 0);
        moving.into_iter().chain(adding).fold(0, |rest, (mover, options)| {
            let shifts = self.shifts(options);
            self.links.insert_full((mover, shifts, rest)).0 as MoveList + 1
        })
    }

    fn link(&self, moves: MoveList) -> Option<Link> {
        moves.checked_sub(1).map(|place| self.links[place as usize])
    }

    /// The positions beside which the link's heap has a move into the set.
    fn reached(&mut self, set: Set, (mover, shifts, _): Link, budget: &Budget) -> Result<Set> {
        let image = self.image(set, shifts, budget)?;
        self.intersection(image, mover.beside, budget)
    }

    /// The positions that have one of the moves into the set.
    pub fn sources(&mut self, set: Set, moves: MoveList, budget: &Budget) -> Result<Set> {
        let Some(link) = self.link(moves).filter(|_| set != NOTHING) else { return Ok(NOTHING) };
        if let (Mover { level: 0, beside: EVERYTHING, .. }, shifts, 0) = link {
            return self.image(set, shifts, budget);
        } else if let Some(&known) = self.sources.get(&(set, moves)) {
            return Ok(known);
        }
        let sources = budget.descend(|| match link.0.level {
            0 => {
                let (here, others) =
                    (self.reached(set, link, budget)?, self.sources(set, link.2, budget)?);
                self.union(here, others, budget)
            }
            level if level < self.nodes.level(set) => {
                self.map(set, budget, |diagrams, child| diagrams.sources(child, moves, budget))
            }
            _ => self.sources_along(set, link, budget),
        })?;
        self.sources.insert((set, moves), sources);
        Ok(sources)
    }

    /// For a list that starts at the set's top level, or above it.
    fn sources_along(&mut self, set: Set, first: Link, budget: &Budget) -> Result<Set> {
        let Mover { level, cut, .. } = first.0;
        let links = std::iter::successors(Some(first), |link| self.link(link.2));
        let here: SmallVec<[Link; 4]> = links.take_while(|link| link.0.level == level).collect();
        let node = self.along(set, level);
        let below = here[here.len() - 1].2;
        // A move takes one heap away, so the sequence starts to repeat one place later.
        let later = Cycle { preperiod: node.cycle.preperiod + 1, ..node.cycle };
        let cycle = cut.map_or(later, |cut| cut.cycle);
        budget.spend(cycle.length() as usize * here.len())?;
        self.tabulate(level, cycle, |diagrams, count| {
            let mut slice = diagrams.sources(diagrams.slice(&node, count), below, budget)?;
            for &link in &here {
                if count > 0 && link.0.cut.is_none_or(|cut| cut.may_move >> count & 1 == 1) {
                    let part = diagrams.reached(diagrams.slice(&node, count - 1), link, budget)?;
                    slice = diagrams.union(slice, part, budget)?;
                }
            }
            Ok(slice)
        })
    }
}
