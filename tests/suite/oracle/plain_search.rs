//! Who wins, by trying each move of the whole position: no parts, symmetries, counts or values.

use std::collections::HashMap;
use std::hash::Hash;

pub struct PlainSearch<'a, P> {
    /// The options of a position, for side 0 or 1.
    moves: &'a dyn Fn(&P, usize) -> Vec<P>,
    misere: bool,
    known: HashMap<(P, usize), bool>,
}

impl<'a, P: Clone + Eq + Hash> PlainSearch<'a, P> {
    pub fn new(moves: &'a dyn Fn(&P, usize) -> Vec<P>, misere: bool) -> Self {
        PlainSearch { moves, misere, known: HashMap::new() }
    }

    pub fn wins(&mut self, position: &P, side: usize) -> bool {
        let key = (position.clone(), side);
        if let Some(&wins) = self.known.get(&key) {
            return wins;
        }
        let options = (self.moves)(position, side);
        let wins = if options.is_empty() {
            self.misere
        } else {
            options.iter().any(|option| !self.wins(option, 1 - side))
        };
        self.known.insert(key, wins);
        wins
    }

    pub fn outcome(&mut self, position: &P) -> char {
        match [self.wins(position, 0), self.wins(position, 1)] {
            [true, true] => 'N',
            [true, false] => 'L',
            [false, true] => 'R',
            [false, false] => 'P',
        }
    }
}
