//! A candidate quotient, and the tests of a heap's value in it.

use fixedbitset::FixedBitSet;

use super::partners::Partners;
use crate::budget::Budget;
use crate::error::Result;
use crate::monoid::Table;

const NO_ROW: usize = usize::MAX;
/// Up to this order, the whole multiplication table is cheaper than spelling out products.
const SMALL_ORDER: usize = 1024;

/// A value for heaps, with the contexts in which such a heap has a winning move.
pub(super) struct Claim<'a> {
    pub value: u32,
    pub wins: &'a FixedBitSet,
}

pub(super) struct Model {
    pub table: Table,
    pub is_p: Vec<bool>,
    /// The rows of the multiplication table that have been asked for, and where each starts.
    rows: Vec<u32>,
    row_start: Vec<usize>,
    partners: Partners,
    /// For an element, each generator in its word, with the rest of the word.
    factors: Vec<(u32, u32)>,
    factors_end: Vec<usize>,
}

impl Model {
    pub fn new(table: Table, is_p: Vec<bool>) -> Model {
        let order = table.order();
        let (mut factors, mut factors_end) = (Vec::<(u32, u32)>::new(), vec![0, 0]);
        for x in 1..order as u32 {
            let (parent, last) = table.last_step(x);
            factors.push((last as u32, parent));
            for place in factors_end[parent as usize]..factors_end[parent as usize + 1] {
                let (generator, rest) = factors[place];
                if generator as usize != last {
                    factors.push((generator, table.action(last)[rest as usize]));
                }
            }
            factors_end.push(factors.len());
        }
        let row_start = vec![NO_ROW; order];
        let partners = Partners::new(&is_p);
        Model { table, is_p, rows: Vec::new(), row_start, partners, factors, factors_end }
    }

    /// The monoid is commutative, so the row of x·g is that of x, followed by the action of g.
    pub fn keep_row(&mut self, x: u32) {
        if self.row_start[x as usize] != NO_ROW {
            return;
        }
        let start = self.rows.len();
        let (parent, last) = self.table.last_step(x);
        if x != 0 && parent == 0 {
            self.rows.extend_from_slice(self.table.action(last));
        } else if x != 0 && self.row_start[parent as usize] != NO_ROW {
            let theirs = self.row_start[parent as usize];
            self.rows.extend_from_within(theirs..theirs + self.table.order());
            let action = self.table.action(last);
            for product in &mut self.rows[start..] {
                *product = action[*product as usize];
            }
        } else {
            self.rows.extend(self.table.row(x));
        }
        self.row_start[x as usize] = start;
    }

    /// The row of `x` must have been kept.
    #[inline]
    pub fn product(&self, x: u32, y: u32) -> u32 {
        self.rows[self.row_start[x as usize] + y as usize]
    }

    fn row(&self, x: u32) -> &[u32] {
        &self.rows[self.row_start[x as usize]..][..self.table.order()]
    }

    /// The contexts in which a move to one of `options` wins.
    pub fn wins(&mut self, options: &[u32], budget: &Budget) -> Result<FixedBitSet> {
        let order = self.table.order();
        let mut wins = FixedBitSet::with_capacity(order);
        budget.spend(options.len() * (1 + order / 1024) / 4)?;
        for &option in options {
            wins.union_with(self.partners.of(option, &self.table, budget)?);
        }
        Ok(wins)
    }

    /// Whether a heap of the word of `x` has a winning move, beside a heap with this row of products.
    #[inline]
    fn word_wins(&self, x: usize, row: &[u32], generator_wins: &[FixedBitSet]) -> bool {
        let factors = &self.factors[self.factors_end[x]..self.factors_end[x + 1]];
        factors.iter().any(|&(generator, rest)| {
            generator_wins[generator as usize].contains(row[rest as usize] as usize)
        })
    }

    /// Whether a value gives the right outcome to the heap plus the word of each element.
    /// That rules out every move from P to P, and most N-positions with no winning move.
    pub fn fits(
        &mut self,
        value: u32,
        wins: &FixedBitSet,
        generator_wins: &[FixedBitSet],
        budget: &Budget,
    ) -> Result<bool> {
        budget.spend(1 + self.table.order() / 4)?;
        // The sum is called P at the partners of the value. Elsewhere it needs a winning move.
        let mut settled = self.partners.of(value, &self.table, budget)?.clone();
        if !settled.is_disjoint(wins) {
            return Ok(false);
        }
        settled.union_with(wins);
        self.keep_row(value);
        let row = self.row(value);
        Ok(settled.zeroes().all(|x| self.word_wins(x, row, generator_wins)))
    }

    /// The first of `candidates` that [`fits`](Self::fits). Most are refuted by a short word, so no row is made in advance.
    pub fn first_fit(
        &self,
        candidates: impl Iterator<Item = u32>,
        wins: &FixedBitSet,
        generator_wins: &[FixedBitSet],
        budget: &Budget,
    ) -> Result<Option<u32>> {
        let order = self.table.order();
        let mut row = vec![0; order];
        for value in candidates {
            // Most candidates are refuted at once, by a move from P to P.
            if self.partners.if_known(value).is_some_and(|p| !p.is_disjoint(wins)) {
                budget.tick()?;
                continue;
            }
            let misfit = (0..order).find(|&x| {
                let (parent, last) = self.table.last_step(x as u32);
                row[x] = if x == 0 {
                    value
                } else {
                    self.table.action(last)[row[parent as usize] as usize]
                };
                let has_win = wins.contains(x) || self.word_wins(x, &row, generator_wins);
                self.is_p[row[x] as usize] == has_win
            });
            budget.spend(1 + misfit.unwrap_or(order) / 4)?;
            if misfit.is_none() {
                return Ok(Some(value));
            }
        }
        Ok(None)
    }

    /// The first claim that, with those before it, leaves an N-position without a winning move.
    ///
    /// `stuck[x]` lists the values of the positions that are N in context `x` and have no winning
    /// move of their own there. Heaps are moved from the context into the position one claim at a
    /// time, so the only contexts that matter are those that the remaining claims generate.
    pub fn first_failure(
        &mut self,
        claims: &[Claim<'_>],
        budget: &Budget,
    ) -> Result<Option<usize>> {
        let order = self.table.order();
        let (mut contexts, mut in_play) = (vec![0u32], vec![0; claims.len()]);
        let mut is_context = FixedBitSet::with_capacity(order);
        is_context.insert(0);
        for (place, claim) in claims.iter().enumerate().rev() {
            self.keep_row(claim.value);
            let mut next = 0;
            while let Some(&x) = contexts.get(next) {
                let product = self.product(claim.value, x);
                contexts.extend(Some(product).filter(|&product| !is_context.put(product as usize)));
                next += 1;
            }
            in_play[place] = contexts.len();
        }
        let mut stuck: Vec<Vec<u32>> =
            self.is_p.iter().map(|&is_p| if is_p { vec![] } else { vec![0] }).collect();
        let mut listed: Vec<FixedBitSet> = vec![FixedBitSet::new(); order];
        let (mut fresh, mut totals) = (Vec::new(), Vec::new());
        for (place, claim) in claims.iter().enumerate() {
            let mut read = vec![0; order];
            let mut changed = true;
            while std::mem::take(&mut changed) {
                budget.spend(in_play[place] / 8)?;
                for &x in contexts[..in_play[place]].iter().rev() {
                    let larger = &stuck[self.product(claim.value, x) as usize];
                    let news = &larger[std::mem::replace(&mut read[x as usize], larger.len())..];
                    if news.is_empty() {
                        continue;
                    }
                    budget.spend(1 + news.len() / 4)?;
                    self.multiply_all(x, news, &mut totals);
                    let row = self.row(claim.value);
                    let mut unmoved = news
                        .iter()
                        .zip(&totals)
                        .filter(|pair| !claim.wins.contains(*pair.1 as usize));
                    if x == 0 && unmoved.next().is_some() {
                        return Ok(Some(place));
                    }
                    let listed = &mut listed[x as usize];
                    for (&z, _) in unmoved {
                        listed.grow(order);
                        fresh.extend(Some(row[z as usize]).filter(|&z| !listed.put(z as usize)));
                    }
                    changed |= !fresh.is_empty();
                    stuck[x as usize].append(&mut fresh);
                }
            }
            for &x in &contexts[in_play.get(place + 1).map_or(0, |&kept| kept)..in_play[place]] {
                (stuck[x as usize], listed[x as usize]) = Default::default();
            }
        }
        Ok(None)
    }

    fn multiply_all(&mut self, x: u32, elements: &[u32], products: &mut Vec<u32>) {
        products.clear();
        if self.table.order() <= SMALL_ORDER && elements.len() > 16 {
            self.keep_row(x);
        }
        if self.row_start[x as usize] != NO_ROW {
            let row = self.row(x);
            products.extend(elements.iter().map(|&z| row[z as usize]));
        } else {
            products.extend_from_slice(elements);
            for generator in self.table.letters_backwards(x) {
                let action = self.table.action(generator);
                products.iter_mut().for_each(|z| *z = action[*z as usize]);
            }
        }
    }
}
