//! Nim values of impartial boards, without the values of all their subpositions.
//!
//! A board G has the value k just when G + *k is lost by the first player, and that search stops at the first
//! winning move. In a sum, all parts but the largest are given their values, which are added to the heap
//! (Lemoine and Viennot, *Nimbers are inevitable*, 2012). Question k of a board is whether G + *k is won.

use std::hash::BuildHasher;

use rustc_hash::{FxBuildHasher, FxHashMap};
use smallvec::SmallVec;

use super::{Rank, Ranks};
use crate::budget::Budget;
use crate::error::{Error, Result};
use crate::game::Player;
use crate::game::contest::{After, Contest, Facts, Flow, Halt, Question, Solver, Table, solve};
use crate::game::rulesets::BoardGame;
use crate::instructions::with_bit_counting;

/// So many options are split before any is looked up, so that the waits for memory overlap.
const BATCH: usize = 8;
/// Each thread keeps the values of the parts up to this size, but no more than so many of them.
const SMALL: usize = 12;
const MAX_SMALL_VALUES: usize = 1 << 14;

struct Nimbers<'a, G: BoardGame> {
    game: &'a G,
    table: &'a Table<G::Board>,
    /// Small parts are met again and again. Threads that looked them up in the table would wait for each other.
    small_values: FxHashMap<G::Board, u8>,
}

/// A component beside a nim heap.
struct Couple<B> {
    board: B,
    heap: u8,
}

/// The parts whose values were not known, with the hardest last, beside a nim heap.
#[derive(Clone)]
struct Sum<B> {
    parts: SmallVec<[B; 2]>,
    heap: u8,
    /// A guess at the work of deciding it.
    difficulty: u32,
}

/// What the table tells of some parts beside a nim heap.
enum Verdict<B> {
    /// The nim value of the whole.
    Value(u8),
    /// That value is unknown, but is not 0.
    Won,
    Open(Sum<B>),
}

/// A board has just one value.
fn of_value(value: u8) -> Facts {
    Facts { wins: !(1 << value), losses: 1 << value }
}

fn value_in(facts: Facts) -> Option<u8> {
    (facts.losses != 0).then(|| facts.losses.trailing_zeros() as u8)
}

/// The part of a sum's difficulty that depends on the heap, given the values that a part is known not to have.
#[inline(always)]
fn difficulty_beside(heap: u8, ruled_out: u16) -> u32 {
    // Each smaller value that is still possible is one more move in the heap to refute.
    let smaller_values = !ruled_out & ((1 << heap) - 1);
    // A part that has been searched before has many of its options in the table.
    32 * smaller_values.count_ones() + 24 * ruled_out.count_zeros() + 32 * u32::from(heap == 0)
}

/// That of parts with these sizes. The work grows about exponentially with the largest.
#[inline(always)]
fn difficulty(total: usize, largest: usize) -> u32 {
    4 * total as u32 + 12 * largest as u32
}

/// The ranks of some options of a board.
pub(super) fn ranks<G: BoardGame>(
    game: &G,
    board: &G::Board,
    options: &[G::Board],
    budget: &Budget,
) -> Result<Vec<Rank>> {
    // Equal parts cancel in this hash, as they do in the search. It decides nothing but an order.
    let hash_of =
        |parts: &[G::Board]| parts.iter().fold(0, |hash, part| hash ^ FxBuildHasher.hash_one(part));
    let components = Search::parts(game, board)?;
    let whole = hash_of(&components);
    let mut ranks = Ranks::new();
    for component in &components {
        let others = whole ^ FxBuildHasher.hash_one(component);
        let off_centre = game.off_centre(component);
        game.moves(component, Player::Left, &mut |option| {
            let parts = Search::parts(game, &option)?;
            let sizes = parts.iter().filter(|part| !game.is_mirrored(part));
            let sizes = Vec::from_iter(sizes.map(|part| game.size(part)));
            let badness = match sizes.iter().max() {
                Some(&largest) => difficulty(sizes.iter().sum(), largest) + off_centre(&option),
                None => 0,
            };
            ranks.add(others ^ hash_of(&parts), badness as i32);
            budget.spend(game.size(&option))
        })?;
    }
    options.iter().map(|option| Ok(ranks.get(&hash_of(&Search::parts(game, option)?)))).collect()
}

impl<'a, G: BoardGame> Nimbers<'a, G> {
    fn new(game: &'a G, table: &'a Table<G::Board>) -> Self {
        Nimbers { game, table, small_values: FxHashMap::default() }
    }

    #[inline(always)]
    fn facts(&mut self, part: &G::Board) -> Facts {
        if self.game.size(part) > SMALL {
            return self.table.get(part);
        }
        if let Some(&value) = self.small_values.get(part) {
            return of_value(value);
        }
        let facts = self.table.get(part);
        if let Some(value) = value_in(facts)
            && self.small_values.len() < MAX_SMALL_VALUES
        {
            self.small_values.insert(part.clone(), value);
        }
        facts
    }

    /// Takes the known parts into the heap.
    #[inline(always)]
    fn simplified(&mut self, parts: &[G::Board], mut heap: u8) -> Verdict<G::Board> {
        let mut unknown = SmallVec::<[G::Board; 2]>::new();
        let mut last_facts = Facts::default();
        for part in parts {
            if let Some(twin) = unknown.iter().position(|other| other == part) {
                unknown.remove(twin);
                last_facts = Facts::default();
                continue;
            }
            let facts = self.facts(part);
            match value_in(facts) {
                Some(value) => heap ^= value,
                None if self.game.is_mirrored(part) => {}
                None => {
                    unknown.push(part.clone());
                    last_facts = facts;
                }
            }
        }
        match unknown.len() {
            0 => Verdict::Value(heap),
            1 if last_facts.answer(heap) == Some(true) => Verdict::Won,
            _ => {
                let difficulty = difficulty_beside(heap, last_facts.wins);
                Verdict::Open(Sum { parts: unknown, heap, difficulty })
            }
        }
    }

    #[inline(always)]
    fn list_moves(&mut self, node: &Couple<G::Board>, moves: &mut Vec<Sum<G::Board>>) -> bool {
        let game = self.game;
        let off_centre = game.off_centre(&node.board);
        let mut options = SmallVec::<[G::Board; 64]>::new();
        let listed = self.game.moves(&node.board, Player::Left, &mut |option| {
            options.push(option);
            Ok(())
        });
        debug_assert!(listed.is_ok());
        let first = moves.len();
        let mut option_values = 0u16;
        let mut parts = SmallVec::<[G::Board; 4 * BATCH]>::new();
        for batch in options.chunks(BATCH) {
            parts.clear();
            let mut ends = [0; BATCH + 1];
            for (place, option) in batch.iter().enumerate() {
                let split = self.game.parts(option, &mut |part, _| {
                    parts.push(part);
                    Ok(())
                });
                debug_assert!(split.is_ok());
                ends[place + 1] = parts.len();
            }
            for part in &parts {
                if game.size(part) > SMALL {
                    self.table.expect(part);
                }
            }
            for (place, option) in batch.iter().enumerate() {
                match self.simplified(&parts[ends[place]..ends[place + 1]], node.heap) {
                    Verdict::Value(value) => option_values |= 1 << (value ^ node.heap),
                    Verdict::Won => {}
                    Verdict::Open(mut sum) => {
                        sum.difficulty += off_centre(option);
                        moves.push(sum);
                    }
                }
            }
            if option_values >> node.heap & 1 == 1 {
                break;
            }
        }
        // By the mex rule, the board has none of these values. That answers other questions about it too.
        if option_values & !(1 << node.heap) != 0 {
            self.table.add(&node.board, Facts { wins: option_values, losses: 0 }, 1);
        }
        if option_values >> node.heap & 1 == 1 {
            return true;
        }
        for sum in &mut moves[first..] {
            self.rate(sum);
        }
        moves[first..].sort_by_key(|sum| sum.difficulty);
        // A move in the heap wins only if the board's value is smaller, which has mostly been ruled out by now.
        let facts = self.table.get(&node.board);
        // Another thread may have found that value since this question was looked up.
        if value_in(facts).is_some_and(|value| value < node.heap) {
            return true;
        }
        for heap in (0..node.heap).filter(|&heap| facts.answer(heap).is_none()) {
            let sum =
                Sum { parts: SmallVec::from_elem(node.board.clone(), 1), heap, difficulty: 0 };
            moves.push(sum);
        }
        false
    }

    /// Puts the largest part last, and adds to the difficulty.
    #[inline(always)]
    fn rate(&self, sum: &mut Sum<G::Board>) {
        let last = sum.parts.len() - 1;
        for place in 0..last {
            if self.game.size(&sum.parts[place]) > self.game.size(&sum.parts[last]) {
                sum.parts.swap(place, last);
            }
        }
        let total: usize = sum.parts.iter().map(|part| self.game.size(part)).sum();
        sum.difficulty += difficulty(total, self.game.size(&sum.parts[last]));
    }
}

impl<G: BoardGame> Contest for Nimbers<'_, G> {
    type Node = Couple<G::Board>;
    type Question = Question<G::Board>;
    type Move = Sum<G::Board>;

    const STEPS: usize = 96;

    fn question(&self, node: &Self::Node) -> Question<G::Board> {
        Question { key: node.board.clone(), number: node.heap }
    }

    #[inline]
    fn recall(&mut self, question: &Self::Question) -> Result<Option<bool>> {
        Ok(self.table.answer(question))
    }

    #[inline]
    fn remember(&mut self, question: Self::Question, wins: bool, cost: u8) {
        let heap = question.number;
        let facts = if wins { Facts::of(heap, true) } else { of_value(heap) };
        self.table.add(&question.key, facts, cost);
    }

    fn list(&mut self, node: &Self::Node, moves: &mut Vec<Self::Move>) -> Result<bool> {
        Ok(with_bit_counting(
            #[inline(always)]
            || self.list_moves(node, moves),
        ))
    }

    fn follow(
        solver: &mut Solver<'_, Self>,
        _: &Self::Node,
        sum: Self::Move,
    ) -> Flow<After<Self::Node>> {
        let Some((hardest, others)) = sum.parts.split_last() else {
            return Ok(After::Known(sum.heap != 0));
        };
        let mut heap = sum.heap;
        for part in others {
            heap ^= value(solver, part)?;
        }
        Ok(After::Open(Couple { board: hardest.clone(), heap }))
    }
}

fn value<G: BoardGame>(solver: &mut Solver<'_, Nimbers<'_, G>>, component: &G::Board) -> Flow<u8> {
    if solver.contest.game.is_mirrored(component) {
        return Ok(0);
    }
    if let Some(value) = value_in(solver.contest.table.get(component)) {
        return Ok(value);
    }
    for heap in 0..Facts::QUESTIONS {
        if !solver.wins(&Couple { board: component.clone(), heap })? {
            return Ok(heap);
        }
    }
    Err(Halt::Failed(Error::too_large("A nim value is too large for this search.")))
}

/// What has been learnt about the components of one game.
pub(super) struct Search<G: BoardGame> {
    table: Table<G::Board>,
}

/// `None` if a value turns out too large for the table, so that another method must be used.
fn unless_too_large<T>(result: Result<T>) -> Result<Option<T>> {
    match result {
        Err(error) if error.is_too_large() => Ok(None),
        other => other.map(Some),
    }
}

impl<G: BoardGame> Search<G> {
    pub fn new(board: &G::Board) -> Search<G> {
        Search { table: Table::new(board) }
    }

    fn parts(game: &G, board: &G::Board) -> Result<Vec<G::Board>> {
        let mut parts = Vec::new();
        game.parts(board, &mut |part, _| {
            parts.push(part);
            Ok(())
        })?;
        Ok(parts)
    }

    pub fn value(&mut self, game: &G, board: &G::Board, budget: &Budget) -> Result<Option<u8>> {
        let parts = Search::parts(game, board)?;
        unless_too_large(solve(&mut self.table, budget, |table, seat| {
            let solver = &mut Solver::new(Nimbers::new(game, table), seat);
            parts.iter().try_fold(0, |sum, part| Ok(sum ^ value(solver, part)?))
        }))
    }

    /// Whether the first player wins the board beside a nim heap.
    pub fn wins(
        &mut self,
        game: &G,
        board: &G::Board,
        heap: u128,
        budget: &Budget,
    ) -> Result<Option<bool>> {
        let Ok(heap @ ..Facts::QUESTIONS) = u8::try_from(heap) else {
            return Ok(self.value(game, board, budget)?.map(|_| true));
        };
        let parts = Search::parts(game, board)?;
        unless_too_large(solve(&mut self.table, budget, |table, seat| {
            let mut nimbers = Nimbers::new(game, table);
            let mut sum = match nimbers.simplified(&parts, heap) {
                Verdict::Value(value) => return Ok(value != 0),
                Verdict::Won => return Ok(true),
                Verdict::Open(sum) => sum,
            };
            nimbers.rate(&mut sum);
            let solver = &mut Solver::new(nimbers, seat);
            match Nimbers::follow(solver, &Couple { board: board.clone(), heap }, sum)? {
                After::Known(wins) => Ok(wins),
                After::Open(couple) => solver.wins(&couple),
            }
        }))
    }
}
