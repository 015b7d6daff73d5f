//! A candidate quotient, and the tests of a heap's value in it.

use fixedbitset::FixedBitSet;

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
    /// For an element, the elements that make a P-element with it.
    partners: Vec<Option<FixedBitSet>>,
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
        let (row_start, mut partners) = (vec![NO_ROW; order], vec![None; order]);
        let mut p_elements = FixedBitSet::with_capacity(order);
        p_elements.extend((0..order).filter(|&x| is_p[x]));
        partners[0] = Some(p_elements);
        Model { table, is_p, rows: Vec::new(), row_start, partners, factors, factors_end }
    }

    pub fn keep_row(&mut self, x: u32) {
        if self.row_start[x as usize] == NO_ROW {
            self.row_start[x as usize] = self.rows.len();
            self.rows.extend(self.table.row(x));
        }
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
            if self.partners[option as usize].is_none() {
                self.find_partners(option, budget)?;
            }
            self.partners[option as usize].iter().for_each(|partners| wins.union_with(partners));
        }
        Ok(wins)
    }

    /// The partners of x·g are the elements that g takes to those of x.
    fn find_partners(&mut self, x: u32, budget: &Budget) -> Result<()> {
        let ancestors = std::iter::successors(Some(x), |&x| Some(self.table.last_step(x).0));
        let missing: Vec<_> =
            ancestors.take_while(|&x| self.partners[x as usize].is_none()).collect();
        for x in missing.into_iter().rev() {
            budget.spend(self.table.order() / 16)?;
            let (parent, last) = self.table.last_step(x);
            self.partners[x as usize] = self.partners[parent as usize].as_ref().map(|theirs| {
                let (theirs, width) = (theirs.as_slice(), usize::BITS as usize);
                let bit = |y: u32| theirs[y as usize / width] >> (y as usize % width) & 1;
                let block = |run: &[u32]| run.iter().rfold(0, |bits, &y| bits << 1 | bit(y));
                FixedBitSet::with_capacity_and_blocks(
                    self.table.order(),
                    self.table.action(last).chunks(width).map(block),
                )
            });
        }
        Ok(())
    }

    /// The first of `candidates` that gives the right outcome to the heap plus the word of each
    /// element. That rules out every move from P to P, and most N-positions with no winning move.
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
            if self.partners[value as usize].as_ref().is_some_and(|p| !p.is_disjoint(wins)) {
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
                let factors = &self.factors[self.factors_end[x]..self.factors_end[x + 1]];
                let wins_in = |&(generator, rest): &(u32, u32)| {
                    generator_wins[generator as usize].contains(row[rest as usize] as usize)
                };
                self.is_p[row[x] as usize] == (wins.contains(x) || factors.iter().any(wins_in))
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
