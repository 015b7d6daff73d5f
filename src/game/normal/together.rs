//! Many canonical forms at once, on any number of threads.
//!
//! Nearly all the work of simplifying is in comparisons, which only read the store. So the games are taken in *waves*:
//! those of one wave have all their options in earlier waves. The threads share out a wave, and its results are then
//! stored. Canonical forms are unique, so they do not depend on the threads.

use std::sync::atomic::{AtomicUsize, Ordering};

use rustc_hash::FxHashMap;

use super::Memo;
use super::bounds;
use super::compare::Order;
use super::comparisons::{Comparison, Comparisons};
use super::simplify::{Simplest, simplest};
use crate::budget::Budget;
use crate::error::{Error, Result};
use crate::game::forms::{Forms, Options};
use crate::game::threads::on_threads;
use crate::game::{Form, Games, Player};

/// The pairs of options, in all its games together, that make a batch worth sharing out.
const WORTH_SHARING: usize = 1 << 10;
/// The most games that are shared out at once. Only between two such batches can the table of comparisons grow.
const MAX_BATCH: usize = 1 << 12;
/// A thread's part of a batch is taken in about so many turns. Each turn may make another thread wait.
const TURNS: usize = 32;

/// A game that threads can simplify, if its options take nothing new to find.
pub(super) trait Waiting: Sync {
    /// About how many options each player has.
    fn widths(&self) -> [usize; 2];

    /// They are canonical.
    fn options(&self, memo: &Memo) -> Option<[Options; 2]>;
}

impl Waiting for [Options; 2] {
    fn widths(&self) -> [usize; 2] {
        [self[0].len(), self[1].len()]
    }

    fn options(&self, _: &Memo) -> Option<[Options; 2]> {
        Some(self.clone())
    }
}

/// One thread's view of the store. It fails where it would have to add something, such as the options of an atom.
struct Reader<'a> {
    forms: &'a Forms,
    bounds: &'a bounds::Memo,
    comparisons: &'a Comparisons,
    answers_written: usize,
}

#[cold]
fn not_stored() -> Error {
    Error::internal("a thread needs what is not stored yet")
}

impl Order for Reader<'_> {
    #[inline]
    fn forms(&self) -> &Forms {
        self.forms
    }

    #[inline]
    fn list(&mut self, form: Form, _: &Budget) -> Result<()> {
        if self.forms.is_listed(form) { Ok(()) } else { Err(not_stored()) }
    }

    #[inline]
    fn bounds_memo(&self) -> &bounds::Memo {
        self.bounds
    }

    #[inline]
    fn bound(&mut self, form: Form, _: &Budget) -> Result<()> {
        if self.bounds.get(form).is_some() { Ok(()) } else { Err(not_stored()) }
    }

    fn closed(&mut self, refuted: [u64; 2]) -> [u64; 2] {
        bounds::close(refuted)
    }

    #[inline]
    fn recall(&self, comparison: Comparison) -> Option<bool> {
        self.comparisons.get(comparison)
    }

    #[inline]
    fn remember(&mut self, comparison: Comparison, answer: bool) {
        self.answers_written += 1;
        self.comparisons.put(comparison, answer);
    }
}

/// What one thread has done of a batch.
struct Share {
    /// By the place of the game in the batch.
    found: Vec<(usize, Simplest)>,
    answers_written: usize,
}

/// Two canonical forms to be added. In a plan, the lesser handle comes first.
type Pair = (Form, Form);

/// The sums that are not known yet, by their waves.
#[derive(Default)]
struct Plan {
    waves: Vec<Vec<Pair>>,
    wave_of: FxHashMap<Pair, usize>,
}

impl Games {
    /// The canonical forms of the games with these canonical options.
    pub(super) fn simplify_all(
        &mut self,
        games: &[[Options; 2]],
        budget: &Budget,
    ) -> Result<Vec<Form>> {
        // A thread cannot add bounds, and a new negative has none yet.
        for &option in games.iter().flatten().flatten() {
            self.bound(option, budget)?;
        }
        let mut values = Vec::with_capacity(games.len());
        for (sides, found) in games.iter().zip(self.simplify_some(games, budget)?) {
            // What the threads have left is done here. If one of them met a limit, it is met again.
            values.push(match found {
                Some(value) => value,
                None => self.simplify(sides, budget)?,
            });
        }
        Ok(values)
    }

    /// The canonical forms of those games that the threads can simplify, in their places.
    pub(super) fn simplify_some(
        &mut self,
        games: &[impl Waiting],
        budget: &Budget,
    ) -> Result<Vec<Option<Form>>> {
        let mut values = vec![None; games.len()];
        for (batch, values) in games.chunks(MAX_BATCH).zip(values.chunks_mut(MAX_BATCH)) {
            for share in self.share_out(batch, budget) {
                self.memo.normal.comparisons.count(share.answers_written);
                for (place, found) in share.found {
                    values[place] = Some(self.store_simplest(found)?);
                }
            }
        }
        Ok(values)
    }

    fn share_out(&mut self, batch: &[impl Waiting], budget: &Budget) -> Vec<Share> {
        let pairs = batch.iter().flat_map(Waiting::widths).map(|width| width.saturating_pow(2));
        if pairs.fold(0, usize::saturating_add) < WORTH_SHARING {
            return Vec::new();
        }
        let first_names = self.memo.normal.comparisons.fresh_names(batch.len() as u32);
        let forms = &self.forms;
        let memo = &self.memo.normal;
        let Memo { bounds, comparisons, .. } = memo;
        // With threads to spare, two take each game, from opposite sides. Each then finds the other's comparisons done.
        let jobs =
            if batch.len() < budget.racing_threads() { 2 * batch.len() } else { batch.len() };
        let threads = budget.racing_threads().min(jobs);
        let at_once = jobs.div_ceil(threads * TURNS);
        let next = AtomicUsize::new(0);
        on_threads(threads - 1, budget, &|budget| {
            let mut reader = Reader { forms, bounds, comparisons, answers_written: 0 };
            let mut found = Vec::with_capacity(batch.len());
            while let start = next.fetch_add(at_once, Ordering::Relaxed)
                && start < jobs
            {
                for job in start..jobs.min(start + at_once) {
                    let place = job % batch.len();
                    let first = Player::BOTH[job / batch.len()];
                    let names = first_names + 2 * place as u32;
                    if let Some(sides) = batch[place].options(memo)
                        && let Ok(value) = simplest(&mut reader, &sides, names, first, budget)
                    {
                        found.push((place, value));
                    }
                }
            }
            Share { found, answers_written: reader.answers_written }
        })
    }

    /// Finds the sum of each pair, so that [`normal_sum`](Self::normal_sum) knows it.
    pub(super) fn add_all(&mut self, pairs: &[Pair], budget: &Budget) -> Result<()> {
        let mut plan = Plan::default();
        for &(g, h) in pairs {
            self.plan_sum(g, h, &mut plan, budget)?;
        }
        for wave in plan.waves {
            for batch in wave.chunks(MAX_BATCH) {
                let mut games = Vec::with_capacity(batch.len());
                for &pair in batch {
                    let left =
                        self.options_of_sum(pair, Player::Left, budget, Games::normal_sum)?;
                    let right =
                        self.options_of_sum(pair, Player::Right, budget, Games::normal_sum)?;
                    games.push([left, right]);
                }
                let sums = self.simplify_all(&games, budget)?;
                self.memo.normal.sums.extend(batch.iter().copied().zip(sums));
            }
        }
        Ok(())
    }

    /// Plans a sum after the sums of its options, and gives the number of waves after which it is known.
    fn plan_sum(&mut self, g: Form, h: Form, plan: &mut Plan, budget: &Budget) -> Result<usize> {
        if self.memo.normal.known_sum(g, h).is_some() {
            return Ok(0);
        }
        let pair = (g.min(h), g.max(h));
        if let Some(wave) = plan.wave_of.get(&pair) {
            return Ok(wave + 1);
        }
        // These sums need no comparisons.
        let [a, b] = [g, h].map(|form| self.forms.as_atom(form));
        if (a.is_some() && b.is_some()) || a.or(b).is_some_and(|atom| atom.is_number()) {
            return Ok(0);
        }
        let mut wave = 0;
        for (moved, other) in [(g, h), (h, g)] {
            self.forms.list(moved, budget)?;
            for player in Player::BOTH {
                for place in self.forms.span(moved, player) {
                    let option = self.forms.at(place);
                    wave = wave.max(budget.descend(|| self.plan_sum(option, other, plan, budget))?);
                }
            }
        }
        if wave == plan.waves.len() {
            plan.waves.push(Vec::new());
        }
        plan.waves[wave].push(pair);
        plan.wave_of.insert(pair, wave);
        Ok(wave + 1)
    }
}
