//! Finds a finite misère quotient, one heap at a time.
//!
//! A few heaps are *essential*: their P-positions are computed exactly, and the candidate monoid is
//! the set of shifts of that P-set, so it is reduced by construction. Every other heap is an
//! *alias*, guessed to behave as a sum of earlier essential heaps. Guesses pass a quick test when
//! they are made and a complete one before anything is returned; one that fails becomes essential.

use fixedbitset::FixedBitSet;
use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::kernel::{Kernel, NormalBeyond};
use super::model::{Claim, Model};
use super::roles::{Essentials, Role, Word, Words};
use super::source::{Source, Valuation, collect_like_terms};
use crate::budget::Budget;
use crate::error::{Error, Result};
use crate::game::rulesets::Period;
use crate::monoid::Table;

/// A heap whose guess has been changed this often becomes essential, so that repairs end.
const MAX_GUESSES: u8 = 4;

/// A proved quotient of the first items of a source.
#[derive(Clone)]
pub(super) struct Solution {
    pub table: Table,
    pub is_p: Vec<bool>,
    pub values: Vec<u32>,
    /// One for each code, when the quotient is proved for every heap.
    pub periods: Option<Vec<Period>>,
    pub normal_beyond: Option<NormalBeyond>,
}

impl Solution {
    /// One that claims nothing of later heaps.
    pub fn new(table: Table, is_p: Vec<bool>, values: Vec<u32>) -> Solution {
        Solution { table, is_p, values, periods: None, normal_beyond: None }
    }

    pub fn of_no_items() -> Solution {
        Solution::new(Table::trivial(), vec![false], Vec::new())
    }
}

/// When to give up. None of these depends on the clock, so a script always stops at the same place.
#[derive(Clone, Copy)]
pub(super) struct Limits {
    pub effort: usize,
    /// A search for a named heap may take longer than one that might have no end.
    pub is_patient: bool,
}

impl Limits {
    /// Sequences of 4.7 close only after about as many copies as the heap has counters.
    fn copies(self, item: usize) -> usize {
        (64 + 2 * item.min(200)).saturating_mul(self.effort).min(1 << 19)
    }

    fn order(self) -> usize {
        self.effort.saturating_mul(100_000).min(1 << 30)
    }

    pub fn steps(self) -> u64 {
        (self.effort as u64).saturating_mul(if self.is_patient {
            4_000_000_000
        } else {
            400_000_000
        })
    }

    fn last_resort(self) -> u64 {
        (self.effort as u64).saturating_mul(6_250_000)
    }
}

pub(super) struct Solver<'a> {
    source: &'a Source,
    limits: Limits,
    budget: &'a Budget,
    words: Words,
    roles: Vec<Role>,
    model: Model,
    essentials: Essentials,
    essential_wins: Vec<FixedBitSet>,
    valuation: Valuation,
    /// For each set of winning contexts, the first item that has it. Later ones need no test.
    classes: IndexMap<FixedBitSet, usize, FxBuildHasher>,
    /// How many classes have passed the complete test in this model.
    checked: usize,
    /// The largest quotient proved so far.
    pub proved: Solution,
}

impl<'a> Solver<'a> {
    pub fn new(source: &'a Source, limits: Limits, budget: &'a Budget) -> Solver<'a> {
        Solver {
            source,
            limits,
            budget,
            words: Words::default(),
            roles: Vec::new(),
            model: Model::new(Table::trivial(), vec![false]),
            essentials: Essentials::default(),
            essential_wins: Vec::new(),
            valuation: Valuation::new(source),
            classes: IndexMap::default(),
            checked: 0,
            proved: Solution::of_no_items(),
        }
    }

    /// Extends `proved` to `items` items, or to all of them if a period is proved before that.
    pub fn run(&mut self, items: usize) -> Result<()> {
        // After a failure the heaps since the last proof are tried again, with a proof for each.
        let mut careful_until = 0;
        let mut proved_roles = Vec::new();
        loop {
            let before = self.roles.clone();
            let Err(error) = self.advance(items, careful_until) else {
                if self.proved.values.len() == items || self.proved.periods.is_some() {
                    return Ok(());
                }
                if let Some(kernel) = Kernel::of(&self.proved, self.source, self.budget)? {
                    // The diagrams are most of the memory, and are of no more use.
                    self.essentials = Essentials::default();
                    return kernel.extend(
                        &mut self.proved,
                        items,
                        self.limits.order(),
                        self.budget,
                    );
                }
                proved_roles.clone_from(&self.roles);
                continue;
            };
            if !error.is_too_large() {
                return Err(error);
            }
            let reached = self.roles.len();
            if reached > before.len() + 1 {
                // Most likely only the last heap is hard, so go straight to the one before it.
                let mut last_good = self.roles.clone();
                last_good.pop();
                self.roles = last_good;
                if !self.attempt(|solver| solver.rebuild().and_then(|()| solver.prove()))? {
                    careful_until = reached;
                    self.roles.clone_from(&proved_roles);
                    self.rebuild()?;
                }
                proved_roles.clone_from(&self.roles);
            } else if self.attempt(Solver::promote_every_class)? {
                proved_roles.clone_from(&self.roles);
            } else {
                return Err(error);
            }
        }
    }

    /// Whether `work` stayed within the solver's own limits.
    fn attempt(&mut self, work: impl FnOnce(&mut Self) -> Result<()>) -> Result<bool> {
        match work(self) {
            Err(error) if error.is_too_large() => Ok(false),
            other => other.map(|()| true),
        }
    }

    /// Adds items until it is time for a proof, and makes it.
    fn advance(&mut self, items: usize, careful_until: usize) -> Result<()> {
        let (first, first_order) = (self.roles.len(), self.model.table.order());
        while self.roles.len() < items {
            self.add_item()?;
            let count = self.roles.len();
            self.budget.report(|| self.source.stage(count, items, self.model.table.order()));
            let periodic = || {
                Period::is_worth_testing(self.source.sizes_within(count))
                    && self.source.periods(&self.valuation.values).is_some()
            };
            if count < careful_until
                || count >= 4 * first.max(4)
                || self.model.table.order() >= 4 * first_order.max(16)
                || periodic()
            {
                break;
            }
        }
        self.prove()
    }

    fn add_item(&mut self) -> Result<()> {
        let item = self.roles.len();
        let word = match self.next_wins()? {
            None => Some(Word::EMPTY),
            Some(wins) => match self.classes.get(&wins) {
                Some(&like) => Some(self.roles[like].word),
                None => {
                    let word = self.guess(&wins, self.model.table.order())?;
                    self.classes.insert(wins, item);
                    word
                }
            },
        };
        self.roles.push(Role { word: word.unwrap_or(Word::EMPTY), essential: false, guesses: 0 });
        if word.is_some() {
            self.record(item);
            return Ok(());
        }
        self.promote(item);
        self.rebuild()
    }

    /// The contexts in which the next item has a winning move; `None` if it has no move at all.
    fn next_wins(&mut self) -> Result<Option<FixedBitSet>> {
        let (model, budget) = (&self.model, self.budget);
        let options = self.valuation.next_options(
            self.source,
            model.table.order(),
            |x, y| model.product(x, y),
            budget,
        )?;
        (!options.is_empty()).then(|| self.model.wins(&options, budget)).transpose()
    }

    /// A word for the first of `candidates` elements that passes the quick test.
    fn guess(&mut self, wins: &FixedBitSet, candidates: usize) -> Result<Option<Word>> {
        let Some(value) =
            self.model.first_fit(0..candidates as u32, wins, &self.essential_wins, self.budget)?
        else {
            return Ok(None);
        };
        let letters = self
            .model
            .table
            .letters_backwards(value)
            .map(|letter| (self.essentials.items[letter] as u32 + 1, 1));
        Ok(Some(self.words.store(collect_like_terms(letters.collect())?)))
    }

    fn value_of(&self, word: Word) -> u32 {
        let mut value = 0;
        for &(level, count) in self.words.counts(word) {
            let action = self.model.table.action(self.essentials.before(level as usize - 1));
            for _ in 0..count {
                value = action[value as usize];
            }
        }
        value
    }

    fn record(&mut self, item: usize) {
        let value = self.value_of(self.roles[item].word);
        self.model.keep_row(value);
        self.valuation.push(self.source, value);
    }

    fn promote(&mut self, item: usize) {
        let word = self.words.store(vec![(item as u32 + 1, 1)]);
        self.roles[item] = Role { word, essential: true, guesses: 0 };
    }

    /// The last resort: a guess that was right so far may be what keeps a sequence from closing.
    fn promote_every_class(&mut self) -> Result<()> {
        let mut seen = FxHashMap::default();
        let mut promoted = false;
        for item in 0..self.roles.len() {
            let options = self.words.options_of(item, self.source, &self.roles, self.budget)?;
            if let Some(&like) = seen.get(&options).filter(|_| !self.roles[item].essential) {
                self.roles[item].word = like;
            } else if !options.is_empty() {
                promoted |= !self.roles[item].essential;
                self.promote(item);
                seen.insert(options, self.roles[item].word);
            }
            if seen.len() > 64 {
                return Err(Error::too_large("There are too many heaps to solve each exactly."));
            }
        }
        if !promoted {
            return Err(Error::too_large("Every heap is already solved exactly."));
        }
        let budget = self.budget;
        let done = budget
            .within(self.limits.last_resort(), || self.rebuild().and_then(|()| self.prove()))?;
        done.ok_or_else(|| Error::too_large("Solving each heap exactly takes too long."))
    }

    /// Recomputes the model from the roles, and repairs them until all pass the quick test.
    fn rebuild(&mut self) -> Result<()> {
        loop {
            self.essentials.update(self.source, &self.roles, &mut self.words, self.budget)?;
            let height = self.essentials.items.len();
            let copies = self.limits.copies(self.roles.len());
            let (table, is_p) = self.essentials.p_sets.quotient(
                height,
                copies,
                self.limits.order(),
                self.budget,
            )?;
            self.model = Model::new(table, is_p);
            self.essential_wins.clear();
            for place in 0..height {
                let words = &self.essentials.options[place];
                let values = Vec::from_iter(words.iter().map(|&word| self.value_of(word)));
                self.essential_wins.push(self.model.wins(&values, self.budget)?);
            }
            if self.review()? {
                return Ok(());
            }
        }
    }

    /// Goes through the items in a new model. False if a repair has put the model out of date.
    fn review(&mut self) -> Result<bool> {
        self.valuation = Valuation::new(self.source);
        self.classes.clear();
        self.checked = 0;
        let mut current = true;
        for item in 0..self.roles.len() {
            if let Some(wins) = self.next_wins()? {
                let Role { word, essential, guesses } = self.roles[item];
                let value = self.value_of(word);
                let like = self.classes.get(&wins).copied();
                let fits = match like {
                    _ if essential => true,
                    Some(like) => self.valuation.values[like] == value,
                    None => self.model.fits(value, &wins, &self.essential_wins, self.budget)?,
                };
                if !fits {
                    let earlier = self.essentials.before(item);
                    let better = match like {
                        _ if guesses >= MAX_GUESSES => None,
                        Some(like) => Some(self.roles[like].word),
                        None => self.guess(&wins, self.model.table.generated_by_first(earlier))?,
                    };
                    let Some(word) = better else {
                        self.promote(item);
                        return Ok(false);
                    };
                    self.roles[item] = Role { word, essential, guesses: guesses + 1 };
                    current &= earlier == self.essentials.items.len();
                }
                self.classes.entry(wins).or_insert(item);
            }
            self.record(item);
        }
        Ok(current)
    }

    /// Repairs the roles until the model passes the complete test, and keeps the result.
    fn prove(&mut self) -> Result<()> {
        while let Some(culprit) = self.first_wrong_alias()? {
            self.promote(culprit);
            self.rebuild()?;
        }
        self.checked = self.classes.len();
        let values = self.valuation.values.clone();
        let periods =
            self.source.periods(&values).filter(|_| values.len() >= self.source.listed.len());
        let solution = Solution::new(self.model.table.clone(), self.model.is_p.clone(), values);
        self.proved = Solution { periods, ..solution };
        Ok(())
    }

    /// Whether the model passes the complete test when each heap is allowed only the wins that all the heaps of
    /// its value share. Then it passes with the true wins too, since they are more.
    fn passes_by_shared_wins(&mut self) -> Result<bool> {
        let essentials = self.essential_wins.iter().zip(&self.essentials.items).rev();
        let mut shared = IndexMap::<u32, FixedBitSet, FxBuildHasher>::default();
        for (wins, &item) in essentials.chain(&self.classes) {
            self.budget.tick()?;
            let value = self.valuation.values[item];
            shared.entry(value).or_insert_with(|| wins.clone()).intersect_with(wins);
        }
        if self.classes.len() < 2 * shared.len() {
            return Ok(false);
        }
        let claims = Vec::from_iter(shared.iter().map(|(&value, wins)| Claim { value, wins }));
        Ok(self.model.first_failure(&claims, self.budget)?.is_none())
    }

    fn first_wrong_alias(&mut self) -> Result<Option<usize>> {
        if self.checked < self.classes.len() && self.passes_by_shared_wins()? {
            return Ok(None);
        }
        let claim = |item: usize, wins| (item, Claim { value: self.valuation.values[item], wins });
        let essentials = self.essentials.items.iter().zip(&self.essential_wins).rev();
        let mut claims: Vec<_> = essentials.map(|(&item, wins)| claim(item, wins)).collect();
        let mut anything_new = false;
        for (place, (wins, &item)) in self.classes.iter().enumerate() {
            let (item, new) = claim(item, wins);
            self.budget.spend(claims.len() / 16)?;
            // A heap that wins wherever an earlier one of its value does can stand in for it.
            if !claims.iter().any(|(_, old)| old.value == new.value && old.wins.is_subset(wins)) {
                anything_new |= place >= self.checked;
                claims.push((item, new));
            }
        }
        if !anything_new {
            return Ok(None);
        }
        let (items, claims): (Vec<_>, Vec<_>) = claims.into_iter().unzip();
        Ok(self.model.first_failure(&claims, self.budget)?.map(|place| items[place]))
    }
}
