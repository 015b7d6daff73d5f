//! Searches for who wins, in bounded memory and on any number of threads.
//!
//! A [`Contest`] gives the moves of each position in order, and the search stops at the first that wins. It
//! needs no store of games, so threads can share it.
//!
//! Every thread searches the whole question, and they meet only in the table. A thread puts off a move that
//! another is searching, unless it is the first (Weill's ABDADA). So they follow the best move together, and
//! share out the moves of a lost position. The answer is exact, so it does not depend on the threads.

mod table;

use std::hash::{BuildHasher, Hash};
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};

use rustc_hash::FxBuildHasher;
use smallvec::SmallVec;

pub(crate) use self::table::{Facts, Table};
use crate::budget::Budget;
use crate::error::{Error, Result};
use crate::progress::Stage;
use crate::stack::on_own_stack;

/// The positions between two looks at the table's size and at the other threads.
const LOOK_INTERVAL: u64 = 128;
/// Other threads start once the table has this many entries.
const SHARED_CAPACITY: usize = 1 << 15;
/// Threads tell each other of the positions up to this many moves deep.
const SHARED_DEPTH: usize = 12;
const BUSY_SLOTS: usize = 1 << 12;

pub(crate) trait Contest: Sync + Sized {
    type Key: Clone + Eq + Hash + Send + Sync;
    /// A position with its player to move, in whatever form its moves are quickest to find.
    type Node;
    type Move: Clone;

    /// About the steps that one position takes.
    const STEPS: usize;

    fn question(&self, node: &Self::Node) -> Question<Self::Key>;

    /// Adds the moves that might win, with the most promising first. True if one is seen to win at once.
    fn list(
        &self,
        node: &Self::Node,
        table: &Table<Self::Key>,
        moves: &mut Vec<Self::Move>,
    ) -> bool;

    fn follow(
        solver: &mut Solver<'_, Self>,
        node: &Self::Node,
        chosen: &Self::Move,
    ) -> Flow<After<Self::Node>>;

    /// All that follows from an answer.
    fn facts(question: u8, wins: bool) -> Facts {
        Facts::of(question, wins)
    }
}

/// One of the questions about a position. The contest says what its number means.
#[derive(Clone, Hash)]
pub(crate) struct Question<K> {
    pub key: K,
    pub number: u8,
}

/// What a move leads to.
pub(crate) enum After<N> {
    /// Whether the next player wins.
    Known(bool),
    Open(N),
}

/// Why a thread leaves what it is searching.
pub(crate) enum Halt {
    Failed(Error),
    /// The table must grow, or another thread has finished.
    Paused,
    /// Another thread has answered the question at this depth.
    Answered {
        depth: usize,
        wins: bool,
    },
}

impl From<Error> for Halt {
    fn from(error: Error) -> Halt {
        Halt::Failed(error)
    }
}

pub(crate) type Flow<T> = std::result::Result<T, Halt>;

/// What the threads of one search share, beside the table.
struct Crew {
    must_stop: AtomicBool,
    /// The hashes of the questions that are being searched. They change only the order of the moves.
    busy: Vec<AtomicU64>,
    searched: AtomicU64,
}

impl Crew {
    fn slot(&self, hash: u64) -> &AtomicU64 {
        &self.busy[(hash >> 20) as usize % BUSY_SLOTS]
    }
}

/// A position on the line of play, and how far its search has come.
struct Step<K> {
    question: Question<K>,
    tried: usize,
    moves: usize,
}

pub(crate) struct Solver<'a, C: Contest> {
    pub contest: &'a C,
    pub table: &'a Table<C::Key>,
    crew: &'a Crew,
    budget: &'a Budget,
    line: Vec<Step<C::Key>>,
    /// The moves of all the positions on the line.
    moves: Vec<C::Move>,
    searched: u64,
    /// The free entries that it has taken since its last look.
    taken: usize,
}

impl<C: Contest> Solver<'_, C> {
    fn is_shared(&self) -> bool {
        !self.crew.busy.is_empty() && self.line.len() < SHARED_DEPTH
    }

    /// Whether the player to move wins.
    pub fn wins(&mut self, node: &C::Node) -> Flow<bool> {
        self.answer(node, self.contest.question(node))
    }

    fn answer(&mut self, node: &C::Node, question: Question<C::Key>) -> Flow<bool> {
        if let Some(wins) = self.table.get(&question.key).answer(question.number) {
            return Ok(wins);
        }
        let searched_before = self.searched;
        self.searched += 1;
        self.budget.spend(C::STEPS)?;
        if self.searched.is_multiple_of(LOOK_INTERVAL) {
            self.look_around()?;
        }

        let hash = self.is_shared().then(|| FxBuildHasher.hash_one(&question));
        if let Some(hash) = hash {
            self.crew.slot(hash).store(hash, Ordering::Relaxed);
        }
        let first_move = self.moves.len();
        let depth = self.line.len();
        self.line.push(Step { question: question.clone(), tried: 0, moves: 0 });
        let result = self.budget.descend(|| self.search(node));
        self.line.truncate(depth);
        self.moves.truncate(first_move);
        if let Some(hash) = hash {
            self.crew.slot(hash).store(0, Ordering::Relaxed);
        }

        let wins = match result {
            Err(Halt::Answered { depth: answered, wins }) if answered == depth => wins,
            other => other?,
        };
        let cost = 1 + (self.searched - searched_before).ilog2() as u8;
        self.taken +=
            usize::from(self.table.add(&question.key, C::facts(question.number, wins), cost));
        Ok(wins)
    }

    #[inline]
    fn search(&mut self, node: &C::Node) -> Flow<bool> {
        let first = self.moves.len();
        if self.contest.list(node, self.table, &mut self.moves) {
            return Ok(true);
        }
        let depth = self.line.len() - 1;
        let count = self.moves.len() - first;
        self.line[depth].moves = count;
        let mut put_off = SmallVec::<[usize; 8]>::new();
        let mut turn = 0;
        while let Some(place) =
            if turn < count { Some(turn) } else { put_off.get(turn - count).copied() }
        {
            let may_put_off = (1..count).contains(&turn) && self.is_shared();
            self.line[depth].tried = turn - put_off.len().min(turn);
            turn += 1;
            let chosen = self.moves[first + place].clone();
            let is_answered = match C::follow(self, node, &chosen)? {
                After::Known(wins) => wins,
                After::Open(next) => {
                    let question = self.contest.question(&next);
                    if may_put_off && self.is_busy(&question) {
                        put_off.push(place);
                        continue;
                    }
                    self.answer(&next, question)?
                }
            };
            if !is_answered {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn is_busy(&self, question: &Question<C::Key>) -> bool {
        let hash = FxBuildHasher.hash_one(question);
        self.crew.slot(hash).load(Ordering::Relaxed) == hash
    }

    #[cold]
    fn look_around(&mut self) -> Flow<()> {
        let searched = self.crew.searched.fetch_add(LOOK_INTERVAL, Ordering::Relaxed);
        if self.table.is_crowded_after(std::mem::take(&mut self.taken))
            || self.crew.must_stop.load(Ordering::Relaxed)
        {
            return Err(Halt::Paused);
        }
        self.budget.report(|| self.stage(searched));
        if !self.crew.busy.is_empty() {
            for (depth, Step { question, .. }) in self.line.iter().enumerate().take(SHARED_DEPTH) {
                if let Some(wins) = self.table.get(&question.key).answer(question.number) {
                    return Err(Halt::Answered { depth, wins });
                }
            }
        }
        Ok(())
    }

    fn stage(&self, searched: u64) -> Stage {
        let places =
            self.line.iter().take(4).map(|step| format!("{} of {}", step.tried + 1, step.moves));
        Stage::new(format!(
            "{searched} positions searched, at moves {}",
            Vec::from_iter(places).join(", ")
        ))
    }
}

/// The answer of `work`, which every thread runs, and which is started again whenever the table has grown.
pub(crate) fn solve<C: Contest, T: Send>(
    contest: &C,
    table: &mut Table<C::Key>,
    budget: &Budget,
    work: impl Fn(&mut Solver<'_, C>) -> Flow<T> + Sync,
) -> Result<T> {
    table.reconsider();
    let mut searched = 0;
    loop {
        let threads = if table.capacity() >= SHARED_CAPACITY { budget.racing_threads() } else { 1 };
        let busy = (0..if threads > 1 { BUSY_SLOTS } else { 0 }).map(|_| AtomicU64::new(0));
        let crew = Crew {
            must_stop: AtomicBool::new(false),
            busy: busy.collect(),
            searched: AtomicU64::new(searched),
        };
        let shared = &*table;
        let run = |budget: &Budget| {
            let mut solver = Solver {
                contest,
                table: shared,
                crew: &crew,
                budget,
                line: Vec::new(),
                moves: Vec::new(),
                searched: 0,
                taken: 0,
            };
            let result = work(&mut solver);
            crew.must_stop.store(true, Ordering::Relaxed);
            shared.is_crowded_after(solver.taken);
            result
        };
        let mut results = Vec::new();
        std::thread::scope(|scope| {
            let start = |_| {
                let budget = budget.for_worker();
                let run = &run;
                // A thread that the system refuses is merely missed.
                std::thread::Builder::new()
                    .spawn_scoped(scope, move || on_own_stack(|| run(&budget)))
                    .ok()
            };
            let helpers: Vec<_> = (1..threads).filter_map(start).collect();
            results.push(run(budget));
            for helper in helpers {
                results
                    .push(helper.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
            }
        });
        for result in results {
            match result {
                Ok(answer) => return Ok(answer),
                Err(Halt::Failed(error)) => return Err(error),
                Err(Halt::Paused | Halt::Answered { .. }) => {}
            }
        }
        searched = crew.searched.into_inner();
        table.grow(budget)?;
    }
}
