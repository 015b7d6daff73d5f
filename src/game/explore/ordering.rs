//! Which move to try first, under rules of which nothing is known.
//!
//! Covering two given cells is much the same move in every position that allows it, and if it has
//! often won, it may well win again: this is Schaeffer's history heuristic. The rules do not name their
//! moves, so a move is known by the difference that it makes to a hash that is a sum over the entries.
//! The order changes only the time that a search takes.

use std::cmp::Reverse;
use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;

use super::Explorer;
use super::listing::Part;
use super::packing::entries;
use super::table::{Id, Table};
use crate::game::Player;
use crate::game::rulesets::Position;

const KINDS: usize = 1 << 12;

/// Moves that make the same difference, for the same player.
#[derive(Clone, Copy)]
pub(super) struct Kind(usize);

pub(super) struct Candidate<'m> {
    pub leaves: &'m [Part],
    pub kind: Kind,
}

#[derive(Clone, Copy, Default)]
struct Score {
    tries: u64,
    wins: u64,
}

#[derive(Default)]
pub(super) struct History(Vec<Score>);

impl History {
    pub fn record(&mut self, kind: Kind, has_won: bool) {
        self.0.resize(KINDS, Score::default());
        self.0[kind.0].tries += 1;
        self.0[kind.0].wins += u64::from(has_won);
    }

    /// The chance of a win by Laplace's rule of succession, out of 2^16.
    fn chance(&self, kind: Kind) -> u64 {
        let score = self.0.get(kind.0).copied().unwrap_or_default();
        ((score.wins + 1) << 16) / (score.tries + 2)
    }
}

fn mixed(word: u64) -> u64 {
    let word = word.wrapping_mul(0x9E37_79B9_7F4A_7C15);
    (word ^ word >> 32).wrapping_mul(0xD6E8_FEB8_6659_FD93)
}

/// A sum over the entries, wherever they stand.
fn hash_of_entries(table: &Table, id: Id) -> u64 {
    match table.atom(id) {
        Some(Position::Int(n)) => n.cast_unsigned(),
        Some(Position::Graph(graph)) => graph.additive_hash(),
        _ => {
            let hashes = entries(table.packed(id)).map(|entry| FxBuildHasher.hash_one(entry));
            hashes.map(mixed).fold(0, u64::wrapping_add)
        }
    }
}

/// For two boards of one shape: a sum over the places at which they differ.
fn hash_of_changes(before: &[u8], after: &[u8]) -> u64 {
    let changes = (0..).zip(before.iter().zip(after)).filter(|(_, (old, new))| old != new);
    changes.map(|(place, (_, &new))| mixed(place << 8 | u64::from(new))).fold(0, u64::wrapping_add)
}

impl Explorer<'_> {
    /// Some of the moves from a position.
    pub fn in_promising_order<'m>(
        &mut self,
        from: Id,
        player: Player,
        moves: Vec<&'m [Part]>,
    ) -> Vec<Candidate<'m>> {
        let side = self.side(player) as u64;
        let known = self.known();
        let table = &known.table;
        let bytes = table.packed(from);
        let has_entries = table.atom(from).is_none();
        let whole = hash_of_entries(table, from);
        let difference = |leaves: &[Part]| match *leaves {
            [Part::Position(to)] if has_entries && table.packed(to).len() == bytes.len() => {
                hash_of_changes(bytes, table.packed(to))
            }
            _ => leaves.iter().fold(whole, |rest, part| match *part {
                Part::Position(to) => rest.wrapping_sub(hash_of_entries(table, to)),
                Part::Game(_) => rest,
            }),
        };
        let candidate = |leaves| {
            let hash = mixed(mixed(difference(leaves)) ^ side);
            Candidate { leaves, kind: Kind((hash >> 40) as usize % KINDS) }
        };
        let mut candidates: Vec<_> = moves.into_iter().map(candidate).collect();
        candidates.sort_by_cached_key(|candidate| Reverse(known.history.chance(candidate.kind)));
        candidates
    }
}
