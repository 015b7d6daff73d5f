//! The symmetries of a set of patterns.
//!
//! The mirror that also exchanges `T` and `F` takes the moves of the toads to those of the frogs. So it
//! takes each board to its negative, as a tree. A symmetry that keeps each player's patterns takes a
//! board to one with the same tree.

use super::rule::Rule;
use super::symbols::{Symbol, Symbols};
use crate::game::data::{Grid, Motion};

/// Among more symbols than this, only one pair is exchanged at a time.
const MAX_FREELY_PAIRED: usize = 7;

#[derive(Clone)]
pub(super) struct Symmetry {
    pub motion: Motion,
    /// Disjoint pairs of symbols.
    pub exchanges: Vec<[Symbol; 2]>,
    pub swaps_players: bool,
}

impl Symmetry {
    pub fn rename(&self, symbol: Symbol) -> Symbol {
        match self.exchanges.iter().find(|pair| pair.contains(&symbol)) {
            Some(&[first, second]) if first == symbol => second,
            Some(&[first, _]) => first,
            None => symbol,
        }
    }

    pub fn image(&self, board: &Grid<Symbol>) -> Grid<Symbol> {
        board.map(|&symbol| self.rename(symbol)).moved(self.motion)
    }

    /// Whether the board is its own image.
    pub fn fixes(&self, board: &Grid<Symbol>) -> bool {
        board.iter().all(|(cell, &symbol)| {
            board.get(board.moved_cell(cell, self.motion)) == Some(&self.rename(symbol))
        })
    }

    pub fn is_identity(&self) -> bool {
        self.motion == Motion::IDENTITY && self.exchanges.is_empty() && !self.swaps_players
    }

    /// Each player's rules must be sorted. The map is one to one, so it is enough that it goes into them.
    fn holds_for(&self, rules: &[Vec<Rule>; 2]) -> bool {
        (0..2).all(|side| {
            let targets = &rules[side ^ usize::from(self.swaps_players)];
            rules[side].iter().all(|rule| {
                let image = rule.image(self.motion, |symbol| self.rename(symbol));
                targets.binary_search(&image).is_ok()
            })
        })
    }
}

/// Every set of at most so many disjoint pairs.
fn pairings(symbols: &[Symbol], most: usize) -> Vec<Vec<[Symbol; 2]>> {
    let Some((&first, rest)) = symbols.split_first().filter(|_| most > 0) else {
        return vec![Vec::new()];
    };
    let mut all = pairings(rest, most);
    for &second in rest {
        let others: Vec<_> = rest.iter().copied().filter(|&other| other != second).collect();
        for mut pairs in pairings(&others, most - 1) {
            pairs.insert(0, [first, second]);
            all.push(pairs);
        }
    }
    all
}

/// The identity comes first. Only the `live` symbols are exchanged, and never the wall.
pub(super) fn symmetries(rules: &[Vec<Rule>; 2], live: Symbols) -> Vec<Symmetry> {
    let symbols: Vec<_> = live.iter().filter(|&symbol| symbol != Symbol::WALL).collect();
    let most = if symbols.len() <= MAX_FREELY_PAIRED { symbols.len() } else { 1 };
    let pairings = pairings(&symbols, most);
    let may_swap = rules[0] != rules[1];
    let mut found = Vec::new();
    for motion in Motion::ALL {
        for swaps_players in [false, true] {
            if swaps_players && !may_swap {
                continue;
            }
            let with = |exchanges: &Vec<_>| Symmetry {
                motion,
                exchanges: exchanges.clone(),
                swaps_players,
            };
            // Symbols that are never written may be exchanged in very many ways, and a few are enough.
            found.extend(
                pairings.iter().map(with).filter(|symmetry| symmetry.holds_for(rules)).take(4),
            );
        }
    }
    found
}
