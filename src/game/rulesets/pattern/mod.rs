//! Board games whose moves are patterns, such as `xo -> .x` for Clobber.
//!
//! The moves are all that is stated. From them follow the symmetries (`symmetry.rs`), that play ends
//! (`ending.rs`), and how a board falls apart (`split.rs`). For each size of board they are compiled to
//! shifts of bit sets (`stencil.rs`), on which the searches of normal play run.

mod compiled;
mod covering;
mod ending;
mod images;
mod mirror;
mod placement;
mod rule;
mod ruleset;
mod source;
mod split;
mod stencil;
mod symbols;
mod symmetry;

use std::collections::BTreeSet;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use rustc_hash::FxHashMap;

use self::compiled::Compiled;
pub(crate) use self::rule::Written;
use self::rule::{Rule, Spot};
pub(crate) use self::ruleset::BoardRules;
pub(super) use self::source::Source;
use self::symbols::{Alphabet, Symbol, Symbols};
use self::symmetry::Symmetry;
use crate::budget::Budget;
use crate::error::Result;
use crate::game::Player;
use crate::game::data::{Cell, Grid, Motion};
use crate::game::normal::Solvable;

/// By rows and columns. `None` for a size that no bit set holds.
type Programs = FxHashMap<[usize; 2], Option<Arc<dyn Compiled>>>;

pub(crate) struct Patterns {
    alphabet: Alphabet,
    /// Left's and Right's, sorted.
    rules: [Vec<Rule>; 2],
    /// Whether every move surely changes a cell, and none turns a wall into something else. Then a wall
    /// is the same as a cell off the board, and a part of a board can be cut out of it.
    splits: bool,
    /// The symbols that some pattern tells from a cell off the board.
    live: Symbols,
    symmetries: OnceLock<Vec<Symmetry>>,
    ends: OnceLock<bool>,
    compiled: Mutex<Programs>,
    impartial: OnceLock<Box<Patterns>>,
}

/// What has been derived from some patterns. A symmetry is given in words.
#[derive(Default)]
pub(crate) struct Derived {
    pub symmetries: Vec<String>,
    pub swaps: Vec<String>,
    pub splits: bool,
    pub ends: bool,
}

impl Patterns {
    /// `inert` has symbols that boards may hold although no pattern names them.
    pub fn new(sides: [&[Written]; 2], is_symmetric: bool, inert: &str) -> Result<Patterns> {
        let letters = sides.into_iter().flatten().flat_map(Written::letters);
        let alphabet = Alphabet::new(letters.chain(inert.chars()))?;
        let motions = if is_symmetric { &Motion::ALL[..] } else { &[Motion::IDENTITY] };
        let rules = sides.map(|side| {
            let mut rules = Vec::new();
            for written in side {
                let rule = written.to_rule(&alphabet);
                if !rule.spots.is_empty() {
                    rules.extend(motions.iter().map(|&motion| rule.image(motion, |symbol| symbol)));
                }
            }
            rules
        });
        Ok(Patterns::of_rules(alphabet, rules))
    }

    fn of_rules(alphabet: Alphabet, mut rules: [Vec<Rule>; 2]) -> Patterns {
        for side in &mut rules {
            side.retain(|rule| rule.spots.iter().all(|spot| spot.fits.iter().next().is_some()));
            side.sort_unstable();
            side.dedup();
        }
        let spots = || rules.iter().flatten().flat_map(|rule| &rule.spots);
        let keeps_walls = |spot: &Spot| spot.may_be_off() == spot.fits.contains(Symbol::WALL);
        let splits = rules.iter().flatten().all(|rule| rule.spots[0].surely_changes())
            && spots().all(keeps_walls);
        let is_live = |&symbol: &Symbol| {
            !splits || spots().any(|spot| spot.fits.contains(symbol) != spot.may_be_off())
        };
        Patterns {
            live: alphabet.all().iter().filter(is_live).collect(),
            alphabet,
            rules,
            splits,
            symmetries: OnceLock::new(),
            ends: OnceLock::new(),
            compiled: Mutex::default(),
            impartial: OnceLock::new(),
        }
    }

    pub fn is_impartial(&self) -> bool {
        self.rules[0] == self.rules[1]
    }

    /// Whether each player has a move wherever the other has, since their patterns fit the same cells.
    fn is_dicot(&self) -> bool {
        let tests = |rule: &Rule| {
            let first = rule.spots.iter().map(|spot| spot.cell).min().unwrap_or(rule.spots[0].cell);
            let test = |spot: &Spot| {
                (Cell::new(spot.cell.row - first.row, spot.cell.column - first.column), spot.fits)
            };
            rule.spots.iter().map(test).collect::<BTreeSet<_>>()
        };
        let [left, right] =
            self.rules.each_ref().map(|side| side.iter().map(tests).collect::<BTreeSet<_>>());
        self.splits && left == right
    }

    /// The patterns with which either player may make any move.
    pub fn impartial(&self) -> &Patterns {
        self.impartial.get_or_init(|| {
            let all = self.rules.concat();
            Box::new(Patterns::of_rules(self.alphabet.clone(), [all.clone(), all]))
        })
    }

    /// Whether play is proved to end. If not, it still may.
    pub fn ends(&self) -> bool {
        *self.ends.get_or_init(|| ending::play_ends(&self.rules, self.alphabet.all()))
    }

    fn symmetries(&self) -> &[Symmetry] {
        self.symmetries.get_or_init(|| symmetry::symmetries(&self.rules, self.live))
    }

    pub fn derived(&self) -> Derived {
        let words = |symmetry: &Symmetry| {
            let mut words = symmetry.motion.name().to_owned();
            for (place, pair) in symmetry.exchanges.iter().enumerate() {
                let [first, second] = pair.map(|symbol| self.alphabet.letter(symbol));
                words +=
                    &format!("{} {first} for {second}", if place == 0 { " with" } else { " and" });
            }
            words
        };
        let of_kind = |swaps_players: bool| {
            let all = self.symmetries().iter().filter(|symmetry| !symmetry.is_identity());
            all.filter(|symmetry| symmetry.swaps_players == swaps_players).map(words).collect()
        };
        Derived {
            symmetries: of_kind(false),
            swaps: of_kind(true),
            splits: self.splits,
            ends: self.ends(),
        }
    }

    pub fn require_symbols(&self, grid: &Grid) -> Result<()> {
        self.alphabet.read(grid).map(drop)
    }

    /// Visits each board that `player` can move to.
    pub fn moves(
        &self,
        grid: &Grid,
        player: Player,
        budget: &Budget,
        visit: &mut dyn FnMut(Grid) -> Result<()>,
    ) -> Result<()> {
        let board = self.alphabet.read(grid)?;
        let cost = 1 + board.symbols().len() / 4;
        for rule in &self.rules[player as usize] {
            budget.spend(cost)?;
            for (cell, &symbol) in board.iter() {
                if !rule.spots[0].fits.contains(symbol) {
                    continue;
                }
                budget.spend(rule.spots.len() / 16)?;
                if let Some(option) = rule.apply(&board, cell) {
                    budget.spend(cost)?;
                    visit(self.alphabet.write(&option))?;
                }
            }
        }
        Ok(())
    }

    fn compiled(&self, board: &Grid<Symbol>) -> Option<Arc<dyn Compiled>> {
        let mut all = self.compiled.lock().unwrap_or_else(PoisonError::into_inner);
        let size = compiled::frame_size(self, [board.rows(), board.columns()]);
        all.entry(size).or_insert_with(|| compiled::compile(self, size)).clone()
    }

    /// The board in compact form, if play is proved to end.
    pub fn board(&self, grid: &Grid) -> Option<Box<dyn Solvable>> {
        let board = self.alphabet.read(grid).ok().filter(|_| self.ends())?;
        Some(self.compiled(&board)?.solvable(&board))
    }

    /// One spelling for all the images of a board that have its tree.
    pub fn least_image(&self, grid: &Grid) -> Result<Grid> {
        let board = self.alphabet.read(grid)?;
        let keepers = self.symmetries().iter().filter(|symmetry| !symmetry.swaps_players);
        let images = keepers.map(|symmetry| symmetry.image(&board));
        Ok(self.alphabet.write(&images.min().unwrap_or(board)))
    }

    /// A board whose tree is the negative, if some symmetry exchanges the players.
    pub fn negative(&self, grid: &Grid) -> Option<Grid> {
        let swap = self.symmetries().iter().find(|symmetry| symmetry.swaps_players)?;
        Some(self.alphabet.write(&swap.image(&self.alphabet.read(grid).ok()?)))
    }

    /// Boards that add up to the same tree, and that split no further.
    pub fn components(&self, grid: &Grid) -> Result<Vec<Grid>> {
        let is_empty_inert = !self.live.contains(Symbol::EMPTY);
        let filler =
            self.alphabet.letter(if is_empty_inert { Symbol::EMPTY } else { Symbol::WALL });
        let mut parts = Vec::new();
        let mut pending = vec![grid.clone()];
        while let Some(grid) = pending.pop() {
            let board = self.alphabet.read(&grid)?;
            let smaller = match self.compiled(&board).filter(|_| self.splits) {
                Some(compiled) => {
                    let regions = compiled.regions(&board);
                    regions.iter().rev().map(|cells| grid.cut(cells, filler)).collect()
                }
                None => vec![grid.clone()],
            };
            if smaller != std::slice::from_ref(&grid) {
                pending.extend(smaller);
                continue;
            }
            // The symmetries that were found need not be a whole group, so one round may not be enough.
            let least = self.least_image(&grid)?;
            if least == grid { parts.push(least) } else { pending.push(least) }
        }
        Ok(parts)
    }
}
