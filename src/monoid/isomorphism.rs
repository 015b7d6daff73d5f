//! Isomorphisms of finite monoids, by backtracking over the images of generators.

use std::hash::{BuildHasher, Hash};

use rustc_hash::{FxBuildHasher, FxHashMap};

use super::{AbelianGroup, Monoid, Table, Word};
use crate::budget::Budget;
use crate::error::{Error, Result};
use crate::game::Outcome;

const UNMAPPED: u32 = u32::MAX;
const STEPS: u64 = 1_000_000_000;
/// The whole multiplication table is used to tell elements apart up to this order.
const SMALL_ORDER: usize = 3000;

fn digest(value: impl Hash) -> u64 {
    let hash = FxBuildHasher.hash_one(value);
    (hash ^ hash >> 31).wrapping_mul(0x9E37_79B9_7F4A_7C15)
}

/// A number for each element that every isomorphism preserves.
fn colours(table: &Table, marks: &[Outcome], budget: &Budget) -> Result<Vec<u64>> {
    let (classes, all) = (table.classes(budget)?, 0..table.order() as u32);
    let mut sizes = vec![[0u32; 3]; table.order()];
    let kinds = |x: usize| {
        [classes.mutual[x], classes.two_sided[x].0, classes.two_sided[x].1].into_iter().enumerate()
    };
    (0..table.order()).flat_map(kinds).for_each(|(kind, class)| sizes[class as usize][kind] += 1);
    let start = |x: usize| {
        digest((
            x == 0,
            marks.get(x),
            kinds(x).map(|(kind, class)| sizes[class as usize][kind]).collect::<Vec<_>>(),
        ))
    };
    let mut colours: Vec<_> = (0..table.order()).map(start).collect();
    let square =
        |x| budget.spend(1 + table.letters_backwards(x).count() / 4).map(|()| table.product(x, x));
    let squares: Vec<u32> = all.clone().map(square).collect::<Result<_>>()?;
    for round in 0..8 {
        let mut next: Vec<_> = all
            .clone()
            .zip(&squares)
            .map(|(x, &square)| {
                digest((colours[x as usize], colours[square as usize], x == square))
            })
            .collect();
        for x in all.clone() {
            let square = squares[x as usize] as usize;
            next[square] = next[square].wrapping_add(digest(colours[x as usize]));
            if table.order() <= SMALL_ORDER && round % 3 == 2 {
                budget.spend(table.order() / 8)?;
                for (y, product) in all.clone().zip(table.row(x)) {
                    let seen = digest((
                        colours[y as usize],
                        colours[product as usize],
                        product == x,
                        product == y,
                    ));
                    next[x as usize] = next[x as usize].wrapping_add(seen);
                }
            }
        }
        budget.spend(table.order() / 8)?;
        colours = next;
    }
    Ok(colours)
}

struct Search<'a> {
    tables: [&'a Table; 2],
    colours: [Vec<u64>; 2],
    marks: [&'a [Outcome]; 2],
    /// The second monoid's elements of each colour.
    candidates: FxHashMap<u64, Vec<u32>>,
    image: Vec<u32>,
    is_taken: Vec<bool>,
    /// The elements that have an image, in the order that they got it.
    mapped: Vec<u32>,
    /// The generators that have been given an image by choice, with it.
    chosen: Vec<(usize, u32)>,
    budget: &'a Budget,
}

impl Search<'_> {
    /// Whether the map so far extends to all of `generators`.
    fn extend(&mut self, generators: &[usize]) -> Result<bool> {
        let element = |generator: usize| self.tables[0].action(generator)[0] as usize;
        let Some(next) =
            generators.iter().position(|&generator| self.image[element(generator)] == UNMAPPED)
        else {
            return Ok(true);
        };
        let (generator, before) = (generators[next], self.mapped.len());
        for y in self.candidates[&self.colours[0][element(generator)]].clone() {
            self.chosen.push((generator, y));
            if self.close(before)?
                && self.budget.descend(|| self.extend(&generators[next + 1..]))?
            {
                return Ok(true);
            }
            self.chosen.pop();
            for x in self.mapped.drain(before..) {
                self.is_taken[std::mem::replace(&mut self.image[x as usize], UNMAPPED) as usize] =
                    false;
            }
        }
        Ok(false)
    }

    /// Maps all that the chosen generators generate, unless that fails to be one-to-one or well defined.
    fn close(&mut self, old: usize) -> Result<bool> {
        let mut place = 0;
        while let Some(&x) = self.mapped.get(place) {
            for &(generator, y) in
                &self.chosen[if place < old { self.chosen.len() - 1 } else { 0 }..]
            {
                self.budget.spend(2)?;
                let (from, to) = (
                    self.tables[0].action(generator)[x as usize] as usize,
                    self.tables[1].product(self.image[x as usize], y),
                );
                let is_alike = self.colours[0][from] == self.colours[1][to as usize]
                    && self.marks[0].get(from) == self.marks[1].get(to as usize);
                if self.image[from] == UNMAPPED && is_alike && !self.is_taken[to as usize] {
                    (self.image[from], self.is_taken[to as usize]) = (to, true);
                    self.mapped.push(from as u32);
                } else if self.image[from] != to {
                    return Ok(false);
                }
            }
            place += 1;
        }
        Ok(true)
    }
}

/// The image of each element under an isomorphism that keeps the marks, which may both be empty.
fn between(
    tables: [&Table; 2],
    marks: [&[Outcome]; 2],
    budget: &Budget,
) -> Result<Option<Vec<u32>>> {
    let colours = [colours(tables[0], marks[0], budget)?, colours(tables[1], marks[1], budget)?];
    let [ours, theirs] = colours.clone().map(|mut colours| {
        colours.sort_unstable();
        colours
    });
    if ours != theirs
        || marks[0].first() != marks[1].first()
        || tables[0].is_commutative() != tables[1].is_commutative()
    {
        return Ok(None);
    }
    let mut candidates = FxHashMap::<u64, Vec<u32>>::default();
    (0..).zip(&colours[1]).for_each(|(y, &colour)| candidates.entry(colour).or_default().push(y));
    let mut generators: Vec<_> = (0..tables[0].generators()).collect();
    generators.sort_by_key(|&generator| {
        candidates[&colours[0][tables[0].action(generator)[0] as usize]].len()
    });
    let (image, is_taken) = (vec![UNMAPPED; ours.len()], vec![false; ours.len()]);
    let mut search = Search {
        tables,
        colours,
        marks,
        candidates,
        image,
        is_taken,
        mapped: vec![0],
        chosen: Vec::new(),
        budget,
    };
    (search.image[0], search.is_taken[0]) = (0, true);
    Ok(search.extend(&generators)?.then_some(search.image))
}

impl Monoid {
    /// The image of each generator under an isomorphism, which respects P-sets if both have one.
    pub fn isomorphism(&self, other: &Monoid, budget: &Budget) -> Result<Option<Vec<Word>>> {
        let letters = (0..self.names().len()).map(Word::letter);
        let is_renaming = (self.is_commutative(), self.names().len(), self.relations())
            == (other.is_commutative(), other.names().len(), other.relations());
        if is_renaming && self.agrees_with(other) {
            return letters
                .map(|letter| other.normal_form(&letter, budget))
                .collect::<Result<_>>()
                .map(Some);
        }
        if AbelianGroup::of(self, budget)? != AbelianGroup::of(other, budget)? {
            return Ok(None);
        }
        match (self.order(budget)?, other.order(budget)?) {
            (ours, theirs) if ours != theirs => return Ok(None),
            (None, _) => {
                return Err(Error::too_large(
                    "The answer is unknown: both monoids are infinite, and they make the same abelian group.",
                ));
            }
            _ => {}
        }
        let listings = [self.listing(budget)?, other.listing(budget)?];
        let marks = self.outcomes(budget)?.zip(other.outcomes(budget)?).unwrap_or_default();
        let found = budget.within(STEPS, || {
            between(listings.map(|listing| &listing.table), [&marks.0, &marks.1], budget)
        })?;
        let image = found.ok_or_else(|| Error::too_large("The answer is unknown: the search for an isomorphism took all the work that it is allowed."))?;
        Ok(image.map(|image| {
            letters
                .map(|letter| listings[1].word(image[listings[0].find(&letter) as usize]))
                .collect()
        }))
    }
}
