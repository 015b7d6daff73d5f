//! Searches of rules that promise nothing, such as a user's functions.
//!
//! With `n => [[n - 1], [n - 2]]`, the nim value of 9 needs every heap below it, and who wins may need
//! only a few. A search lists the moves of a position when it comes to it, keeps the answer, and lets
//! the list go. It knows the line of play that led there, so it reports a cycle when it meets one.
//!
//! The other engines take it for granted that play ends. So [`Games::options`] first shows that it
//! does, by a search of everything below the position.

mod chart;
mod forgetting;
mod listing;
mod misere;
mod ordering;
mod packing;
mod table;
mod values;
mod wins;

use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

pub(super) use self::chart::{Chart, Remains};
pub(crate) use self::listing::Listing;
use self::listing::{MoveList, Part};
use self::ordering::History;
pub(crate) use self::packing::Packer;
use self::table::{Id, Table};
use self::values::Goal;
use super::normal::{Difference, Rank, Ranks, Solvable};
use super::rulesets::{Play, Position, Rules};
use super::{Form, Game, Games, Player};
use crate::budget::Budget;
use crate::error::{Error, Result, certain};

/// The longest line of play that is followed before it is suspected of never ending.
const MAX_LINE: usize = 2_000_000;
/// A search for a win recurses. Beyond this depth it gives way to one that does not.
const MAX_RECURSION: usize = 20_000;

/// A source of moves that promises nothing.
pub(crate) trait Moves {
    fn list(
        &self,
        position: &Position,
        player: Player,
        listing: &mut Listing<'_>,
        budget: &Budget,
    ) -> Result<()>;

    /// Refuses a position that a move has left, if the rules say that there is no such position.
    fn require_valid(&self, _: &Position) -> Result<()> {
        Ok(())
    }

    /// Whether [`parts`](Self::parts) is worth asking.
    fn has_parts(&self) -> bool;

    /// Positions whose sum is the same tree, each in one spelling for its symmetries.
    fn parts(&self, position: Position, budget: &Budget) -> Result<Vec<Position>>;

    /// A game that equals the position in normal play, if the rules declare one. It is made in `games`.
    fn declared_value(&self, _: &Position, _games: &mut Games, _: &Budget) -> Result<Option<Game>> {
        Ok(None)
    }
}

#[derive(Default)]
pub(super) struct Memo {
    rulesets: IndexMap<Rules, Known, FxBuildHasher>,
    /// Games with parts, in all of which play has been seen to end.
    ending: FxHashSet<Game>,
    /// About the memory that the tables take.
    pub bytes: usize,
}

/// What has been learnt about the positions of one ruleset.
#[derive(Default)]
struct Known {
    table: Table,
    parts: FxHashMap<Id, Box<[Id]>>,
    /// Whether a player wins moving first, beside a game other than 0.
    wins_beside: FxHashMap<(Id, Form, Player), Finding>,
    history: History,
    /// The positions whose moves are being searched. Each is a part of an option of the one before.
    line: Vec<Id>,
}

#[derive(Clone, Copy)]
struct Finding {
    wins: bool,
    cost: u8,
}

struct Explorer<'a> {
    games: &'a mut Games,
    rules: &'a Rules,
    source: &'a dyn Moves,
    /// The place of the ruleset in the memo.
    slot: usize,
    budget: &'a Budget,
}

impl Explorer<'_> {
    #[inline]
    fn known(&mut self) -> &mut Known {
        &mut self.games.memo.explored.rulesets[self.slot]
    }

    #[inline]
    fn table(&mut self) -> &mut Table {
        &mut self.known().table
    }

    /// The moves as the rules give them.
    fn plain_moves(&mut self, id: Id, player: Player) -> Result<MoveList> {
        let position = self.table().position(id)?;
        self.source.require_valid(&position)?;
        let mut table = std::mem::take(self.table());
        let bytes_before = table.bytes();
        let mut listing = Listing::new(&mut table, self.games);
        let listed = self.source.list(&position, player, &mut listing, self.budget);
        let moves = listing.into_moves();
        self.games.memo.explored.bytes += table.bytes() - bytes_before;
        *self.table() = table;
        listed?;
        self.budget.spend(8 + moves.parts().len())?;
        Ok(moves)
    }

    /// The moves, with what each leaves split into its parts.
    fn moves(&mut self, id: Id, player: Player) -> Result<MoveList> {
        let plain = self.plain_moves(id, player)?;
        if !self.source.has_parts() {
            return Ok(plain);
        }
        let mut moves = MoveList::default();
        for leaves in plain.iter() {
            for &part in leaves {
                match part {
                    Part::Position(id) => self.split(id, &mut moves)?,
                    Part::Game(_) => moves.push(part),
                }
            }
            moves.end_move();
        }
        Ok(moves)
    }

    /// Adds the parts of a position to the last move. A part is never split again.
    fn split(&mut self, id: Id, moves: &mut MoveList) -> Result<()> {
        if !self.source.has_parts() || self.table()[id].is_part {
            moves.push(Part::Position(id));
            return Ok(());
        }
        if let Some(parts) = self.known().parts.get(&id) {
            parts.iter().for_each(|&part| moves.push(Part::Position(part)));
            return Ok(());
        }
        let position = self.table().position(id)?;
        let mut ids = Vec::new();
        for part in self.source.parts(position, self.budget)? {
            let known = self.known();
            let part = known.table.id(&part)?;
            match known.parts.get(&part) {
                Some(smaller) => ids.extend_from_slice(smaller),
                None => ids.push(part),
            }
        }
        if ids.len() > 1 && ids.contains(&id) {
            let position = self.table().position(id)?;
            return Err(Error::invalid(format!(
                "The components of {position} are itself and something more."
            )));
        }
        for &part in &ids {
            self.table()[part].is_part = true;
            moves.push(Part::Position(part));
        }
        if ids != [id] {
            self.known().parts.insert(id, ids.into());
        }
        Ok(())
    }

    /// The parts of a position, as one move.
    fn parts_of(&mut self, position: &Position) -> Result<MoveList> {
        let id = self.table().id(position)?;
        let mut parts = MoveList::default();
        self.split(id, &mut parts)?;
        Ok(parts)
    }

    /// Parts whose sum equals the position in normal play.
    fn equal_parts(&mut self, position: &Position) -> Result<MoveList> {
        let Some(game) = self.source.declared_value(position, self.games, self.budget)? else {
            return self.parts_of(position);
        };
        let mut parts = MoveList::default();
        parts.push(Part::Game(game));
        Ok(parts)
    }

    fn game_of(&mut self, parts: &[Part]) -> Result<Game> {
        let mut terms = Vec::with_capacity(parts.len());
        for &part in parts {
            terms.push(match part {
                Part::Game(game) => game,
                Part::Position(id) => {
                    let position = self.table().position(id)?;
                    self.source.require_valid(&position)?;
                    self.games.position(self.rules, &[position])?
                }
            });
        }
        self.games.sum(&terms)
    }

    /// Adds a position to the line of play.
    fn enter(&mut self, id: Id) -> Result<()> {
        let has_parts = self.source.has_parts();
        let known = self.known();
        if known.table[id].is_on_line || known.line.len() >= MAX_LINE {
            return Err(known.endless(id, has_parts)?);
        }
        known.table[id].is_on_line = true;
        known.line.push(id);
        Ok(())
    }

    fn leave(&mut self) {
        let known = self.known();
        if let Some(id) = known.line.pop() {
            known.table[id].is_on_line = false;
        }
    }
}

impl Known {
    /// The error for a line of play that has come to `last`.
    #[cold]
    fn endless(&self, last: Id, has_parts: bool) -> Result<Error> {
        let name = |id: Id| self.table.position(id).map(|position| position.to_string());
        let Some(start) = self.line.iter().position(|&id| id == last) else {
            let message = format!(
                "Play from {} has gone on for {MAX_LINE} moves and has reached {}.",
                name(self.line[0])?,
                name(last)?
            );
            let hint = "Check that the moves run out, for instance at 0.";
            return Ok(Error::too_large(message).with_hint(hint));
        };
        let cycle = [&self.line[start..], &[last]].concat();
        let mut steps = Vec::new();
        for (place, &id) in cycle.iter().enumerate() {
            if cycle.len() <= 8 || place < 4 || place + 2 >= cycle.len() {
                steps.push(name(id)?);
            } else if place == 4 {
                steps.push("…".to_owned());
            }
        }
        let proviso = if has_parts { ", up to symmetry and splitting" } else { "" };
        Ok(Error::invalid(format!(
            "The moves go round in a cycle{proviso}: {}.",
            steps.join(" → ")
        ))
        .with_hint("Play must always end, unless the ruleset is made with `loopy: true`."))
    }
}

/// A position of rules that must be explored.
pub(super) struct Start {
    rules: Rules,
    position: Position,
}

impl Start {
    fn explore<T>(
        &self,
        games: &mut Games,
        budget: &Budget,
        work: impl FnOnce(&mut Explorer<'_>) -> Result<T>,
    ) -> Result<T> {
        let rules = &self.rules;
        let source = if let Play::Explored(source) = rules.play() { Some(source) } else { None };
        let source = certain(source, "these rules are not to be explored")?;
        let entry = games.memo.explored.rulesets.entry(rules.clone());
        let slot = entry.index();
        let depth = entry.or_default().line.len();
        let mut explorer = Explorer { games, rules, source, slot, budget };
        let result = budget.descend(|| work(&mut explorer));
        while explorer.known().line.len() > depth {
            explorer.leave();
        }
        result
    }

    pub fn options(&self, player: Player, games: &mut Games, budget: &Budget) -> Result<Vec<Game>> {
        self.explore(games, budget, |explorer| {
            let id = explorer.table().id(&self.position)?;
            let mut options = Vec::new();
            for leaves in explorer.plain_moves(id, player)?.iter() {
                budget.spend(8)?;
                options.push(explorer.game_of(leaves)?);
            }
            Ok(options)
        })
    }

    /// The sum of its parts.
    pub fn split(&self, games: &mut Games, budget: &Budget) -> Result<Game> {
        self.explore(games, budget, |explorer| {
            let parts = explorer.parts_of(&self.position)?;
            explorer.game_of(parts.parts())
        })
    }
}

impl Solvable for Start {
    fn value(&self, games: &mut Games, budget: &Budget) -> Result<Form> {
        self.explore(games, budget, |explorer| {
            let parts = explorer.equal_parts(&self.position)?;
            explorer.value_of_sum(parts.parts(), Form::ZERO)
        })
    }

    /// A search could miss a cycle, and then a comparison would have no meaning.
    fn is_better_valued(&self, _: &mut Games, _: &Budget) -> Result<bool> {
        Ok(true)
    }

    fn wins(
        &self,
        rest: Difference,
        player: Player,
        games: &mut Games,
        budget: &Budget,
    ) -> Result<bool> {
        let rest = games.normal_difference(rest.plus, rest.minus, budget)?;
        self.search(games, budget, |explorer| {
            let parts = explorer.equal_parts(&self.position)?;
            explorer.wins_sum(parts.parts(), rest, player)
        })
    }

    /// `None` if that takes a sum of positions.
    fn wins_misere(
        &self,
        player: Player,
        games: &mut Games,
        budget: &Budget,
    ) -> Result<Option<bool>> {
        self.search(games, budget, |explorer| {
            let parts = explorer.parts_of(&self.position)?;
            explorer.wins_misere(parts.parts(), player)
        })
    }

    /// The order in which the rules list them.
    fn ranks(
        &self,
        options: &[Game],
        mover: Player,
        _: bool,
        games: &mut Games,
        budget: &Budget,
    ) -> Result<Vec<Rank>> {
        let mut ranks = Ranks::new();
        for option in self.options(mover, games, budget)? {
            ranks.add(option, 0);
        }
        Ok(options.iter().map(|option| ranks.get(option)).collect())
    }

    fn size(&self) -> usize {
        self.position.as_heap().map_or(self.position.size(), |heap| heap.bits() as usize)
    }
}

impl Memo {
    pub fn is_empty(&self) -> bool {
        self.rulesets.is_empty()
    }

    /// Forgets what it knows of games with parts. The tables of positions stay.
    pub fn forget_games(&mut self) {
        self.ending = FxHashSet::default();
    }
}

impl Games {
    /// The game, if it is one position of rules that must be explored.
    pub(super) fn to_explore(&self, game: Game) -> Option<Start> {
        let (rules, position) = self.as_position(game)?;
        matches!(rules.play(), Play::Explored(_))
            .then(|| Start { rules: rules.clone(), position: position.clone() })
    }

    /// Makes sure that all play from the game ends.
    pub(crate) fn require_ending(&mut self, game: Game, budget: &Budget) -> Result<()> {
        if let Some(start) = self.to_explore(game) {
            return start.explore(self, budget, |explorer| {
                let parts = explorer.parts_of(&start.position)?;
                parts.parts().iter().try_for_each(|&part| explorer.settle(part, Goal::Ending))
            });
        }
        if game.as_form().is_some()
            || self.as_position(game).is_some()
            || self.memo.explored.ending.contains(&game)
        {
            return Ok(());
        }
        for part in self.recipe(game).parts() {
            budget.descend(|| self.require_ending(part, budget))?;
        }
        self.memo.explored.ending.insert(game);
        Ok(())
    }
}
