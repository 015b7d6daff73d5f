//! Minimal automata that share their states.
//!
//! A state reads the counts of the wild heaps in binary, one bit of each in a letter, lowest bits
//! first. Where the input ends it shows a *cell*: a set of positions of the periodic heaps. No two
//! states behave alike, so equal sets of positions are equal states. One that shows the same cell
//! whatever it reads is just that cell.

use std::hash::BuildHasher;

use hashbrown::HashTable;
use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};
use smallvec::SmallVec;

use crate::budget::Budget;
use crate::error::{Error, Result};
use crate::quotient::diagram::{Set, spread};

pub(super) type State = u32;
/// The successors by letter. High bits that make no difference are left out.
pub(super) type Row = SmallVec<[State; 8]>;

const READS: u32 = 1 << 31;
/// Marks a place in a list of states that are still being made.
pub(super) const DRAFT: u32 = 3 << 30;

pub(super) fn is_cell(state: State) -> bool {
    state & READS == 0
}

pub(super) fn draft_place(state: State) -> Option<usize> {
    state.checked_sub(DRAFT).map(|place| place as usize)
}

struct Node {
    cell: Set,
    start: u32,
    mask: u32,
    /// A hash of the cells that it shows after at most one letter.
    look: u32,
}

#[derive(Default)]
pub(super) struct Automata {
    nodes: Vec<Node>,
    rows: Vec<State>,
    index: HashTable<(State, u32)>,
    /// The states that lie on cycles, by a hash of what they show within two letters.
    on_cycles: FxHashMap<u32, SmallVec<[State; 2]>>,
}

fn trimmed(mut row: &[u32]) -> &[u32] {
    while row.len() > 1 && row[..row.len() / 2].iter().eq(&row[row.len() / 2..]) {
        row = &row[..row.len() / 2];
    }
    row
}

fn digest(cell: Set, row: &[u32]) -> u32 {
    (FxBuildHasher.hash_one((cell, trimmed(row))) >> 20) as u32
}

impl Automata {
    #[inline]
    fn node(&self, state: State) -> Option<&Node> {
        self.nodes.get((state ^ READS) as usize)
    }

    #[inline]
    pub fn cell(&self, state: State) -> Set {
        self.node(state).map_or(state, |node| node.cell)
    }

    /// The number of letters that the state tells apart, a power of two.
    #[inline]
    pub fn letters(&self, state: State) -> u32 {
        self.node(state).map_or(1, |node| node.mask + 1)
    }

    #[inline]
    pub fn next(&self, state: State, letter: u32) -> State {
        self.node(state)
            .map_or(state, |node| self.rows[(node.start + (letter & node.mask)) as usize])
    }

    /// The cell at these counts of the wild heaps.
    pub fn at(&self, state: State, counts: &[u64]) -> Set {
        let length =
            counts.iter().map(|count| u64::BITS - count.leading_zeros()).max().unwrap_or(0);
        let letter = |bit: u32| {
            counts.iter().rfold(0, |letter, count| letter << 1 | (count >> bit & 1) as u32)
        };
        self.cell((0..length).fold(state, |state, bit| self.next(state, letter(bit))))
    }

    fn look(&self, state: State) -> u32 {
        self.node(state).map_or_else(|| digest(state, &[state]), |node| node.look)
    }

    fn push(&mut self, cell: Set, row: &[State], look: u32) -> Result<State> {
        if self.nodes.len() >= 1 << 30 || u32::try_from(self.rows.len() + row.len()).is_err() {
            return Err(Error::too_large("The P-positions are too intricate to store."));
        }
        let (state, hash) = (self.nodes.len() as u32 | READS, digest(cell, row));
        self.nodes.push(Node {
            cell,
            start: self.rows.len() as u32,
            mask: row.len() as u32 - 1,
            look,
        });
        self.rows.extend_from_slice(row);
        self.index.insert_unique(spread(hash), (state, hash), |entry| spread(entry.1));
        Ok(state)
    }

    /// The state with this cell and these successors.
    pub fn make(&mut self, cell: Set, row: &[State]) -> Result<State> {
        let row = trimmed(row);
        if row == [cell] {
            return Ok(cell);
        }
        let hash = digest(cell, row);
        let is_it = |&(state, other): &(State, u32)| {
            other == hash
                && self.node(state).is_some_and(|node| {
                    node.cell == cell
                        && self.rows[node.start as usize..][..=node.mask as usize].iter().eq(row)
                })
        };
        match self.index.find(spread(hash), is_it) {
            Some(known) => Ok(known.0),
            None => self.push(
                cell,
                row,
                digest(cell, &row.iter().map(|&next| self.cell(next)).collect::<Row>()),
            ),
        }
    }

    /// The states for some drafts that all lead to each other. Their rows name drafts by their places.
    pub fn make_cycle(&mut self, drafts: &[(Set, Row)], budget: &Budget) -> Result<Vec<State>> {
        let cell = drafts[0].0;
        if drafts.iter().all(|draft| {
            draft.0 == cell && draft.1.iter().all(|&next| next == cell || next >= DRAFT)
        }) {
            return Ok(vec![cell; drafts.len()]);
        }
        let summary = |inner: &dyn Fn(usize) -> u32, outer: &dyn Fn(State) -> u32| -> Vec<u32> {
            let row = |row: &Row| {
                row.iter()
                    .map(|&next| draft_place(next).map_or_else(|| outer(next), inner))
                    .collect::<Row>()
            };
            drafts.iter().map(|draft| digest(draft.0, &row(&draft.1))).collect()
        };
        let looks = summary(&|place| drafts[place].0, &|state| self.cell(state));
        let keys = summary(&|place| looks[place], &|state| self.look(state));
        let rivals =
            keys.iter().map(|key| self.on_cycles.get(key).map_or(&[][..], |rivals| rivals));
        if let Some((place, rivals)) = rivals.enumerate().min_by_key(|rivals| rivals.1.len()) {
            budget.spend(rivals.len() + drafts.len())?;
            if let Some(states) =
                rivals.iter().rev().find_map(|&rival| self.matching(drafts, place, rival))
            {
                return Ok(states);
            }
        }
        // Moore's refinement, in which the states outside are all different already.
        let (mut classes, mut count) = (vec![0; drafts.len()], 1);
        let renamed = |row: &Row, classes: &[u32], first: u32| -> Row {
            trimmed(
                &row.iter()
                    .map(|&next| draft_place(next).map_or(next, |place| first + classes[place]))
                    .collect::<Row>(),
            )
            .into()
        };
        while drafts.len() > 1 {
            budget.spend(4 * drafts.len())?;
            let mut kinds = IndexSet::<_, FxBuildHasher>::default();
            classes = drafts
                .iter()
                .map(|draft| {
                    kinds.insert_full((draft.0, renamed(&draft.1, &classes, DRAFT))).0 as u32
                })
                .collect();
            if std::mem::replace(&mut count, kinds.len()) == kinds.len() {
                break;
            }
        }
        let first = self.nodes.len() as u32 | READS;
        for (place, draft) in drafts.iter().enumerate() {
            if first + classes[place] == self.nodes.len() as u32 | READS {
                let state =
                    self.push(draft.0, &renamed(&draft.1, &classes, first), looks[place])?;
                self.on_cycles.entry(keys[place]).or_default().push(state);
            }
        }
        Ok(classes.into_iter().map(|class| first + class).collect())
    }

    /// The states that the drafts are, if the one at `start` behaves as `rival` does.
    fn matching(&self, drafts: &[(Set, Row)], start: usize, rival: State) -> Option<Vec<State>> {
        let (mut states, mut pending) = (vec![DRAFT; drafts.len()], vec![start]);
        states[start] = rival;
        while let Some(place) = pending.pop() {
            let ((cell, row), state) = (&drafts[place], states[place]);
            if self.cell(state) != *cell {
                return None;
            }
            for letter in 0..self.letters(state).max(row.len() as u32) {
                let (ours, theirs) = (row[letter as usize % row.len()], self.next(state, letter));
                match draft_place(ours) {
                    Some(next) if states[next] == DRAFT => {
                        states[next] = theirs;
                        pending.push(next);
                    }
                    next if next.map_or(ours, |next| states[next]) != theirs => return None,
                    _ => {}
                }
            }
        }
        Some(states)
    }
}
