//! From a finite presentation to a table, and back.

use rustc_hash::FxHashMap;

use super::commutative::{System, TermOrder};
use super::free::Rewriter;
use super::presentation::Complete;
use super::{Monoid, Table, Word, generator_name};
use crate::budget::Budget;
use crate::error::{Error, Result, get_or_try};

/// The most elements that are ever listed one by one.
const MAX_LISTED: u32 = 20_000_000;

/// The elements of a finite monoid, numbered.
pub(crate) struct Listing {
    pub table: Table,
    /// The normal form of each element, unless it is the word by which the table reaches it.
    words: Option<Vec<Word>>,
}

impl Listing {
    pub fn word(&self, x: u32) -> Word {
        match &self.words {
            Some(words) => words[x as usize].clone(),
            None => Word::from_letters(
                self.table.letters_backwards(x).collect::<Vec<_>>().into_iter().rev(),
            ),
        }
    }

    /// For each element, whether it is among these.
    pub fn marking(&self, words: &[Word]) -> Vec<bool> {
        let mut marks = vec![false; self.table.order()];
        words.iter().for_each(|word| marks[self.find(word) as usize] = true);
        marks
    }

    /// The number of the element that a word stands for.
    pub fn find(&self, word: &Word) -> u32 {
        word.runs().iter().fold(0, |x, &(generator, exponent)| {
            let action = self.table.action(generator);
            match exponent {
                ..64 => (0..exponent).fold(x, |x, _| action[x as usize]),
                _ => self.table.product(x, self.table.power(action[0], &exponent.into())),
            }
        })
    }
}

impl Monoid {
    fn solved(rules: Vec<[Word; 2]>, system: Complete, listing: Listing) -> Monoid {
        let names = (0..listing.table.generators()).map(generator_name).collect();
        let monoid = Monoid::new(names, rules, matches!(system, Complete::Commutative(_)));
        monoid.found.order.get_or_init(|| Some(listing.table.order().into()));
        monoid.found.system.get_or_init(|| system);
        monoid.found.listing.get_or_init(|| listing);
        monoid
    }

    /// A reduced confluent presentation of a table that came from [`Table::shortlex`].
    pub fn of_table(table: &Table, budget: &Budget) -> Result<Monoid> {
        if table.is_commutative() {
            let step = |&x: &u32, generator, _| {
                budget.tick().map(|()| table.action(generator)[x as usize])
            };
            return Monoid::of_commutative_table(
                Table::commutative(0, table.generators(), step)?.0,
                budget,
            );
        }
        let rewriter = Rewriter::of_table(table, budget)?;
        Ok(Monoid::solved(
            rewriter.rules(),
            Complete::Free(rewriter),
            Listing { table: table.clone(), words: None },
        ))
    }

    /// The reduced confluent presentation, in the lexicographic order, of a table that came from
    /// [`Table::commutative`].
    pub fn of_commutative_table(table: Table, budget: &Budget) -> Result<Monoid> {
        let width = table.generators();
        let mut words = vec![vec![0u64; width]];
        for x in 1..table.order() as u32 {
            let (parent, generator) = table.last_step(x);
            words.push(words[parent as usize].clone());
            words[x as usize][generator] += 1;
        }
        let normal: FxHashMap<&[u64], ()> = words.iter().map(|word| (&word[..], ())).collect();
        let mut rules = Vec::new();
        for (x, word) in words.iter().enumerate() {
            budget.spend(width * (1 + width / 8))?;
            let last = if x == 0 { 0 } else { table.last_step(x as u32).1 };
            let mut longer = word.clone();
            for generator in last..width {
                let product = table.action(generator)[x];
                if product != 0 && table.last_step(product) == (x as u32, generator) {
                    continue;
                }
                // A left side is a word that is not normal, although all its proper factors are.
                longer[generator] += 1;
                let is_minimal = (0..generator).filter(|&other| word[other] > 0).all(|other| {
                    longer[other] -= 1;
                    let is_normal = normal.contains_key(&longer[..]);
                    longer[other] += 1;
                    is_normal
                });
                rules.extend(
                    is_minimal.then(|| [longer[..].into(), words[product as usize][..].into()]),
                );
                longer[generator] -= 1;
            }
        }
        rules.sort_by(|a: &[Box<[u64]>; 2], b| TermOrder::Lex.compare(&a[0], &b[0]));
        let system = System::new(width, rules);
        let words = Some(words.iter().map(|word| Word::from_exponents(word)).collect());
        Ok(Monoid::solved(system.rules(), Complete::Commutative(system), Listing { table, words }))
    }

    pub fn listing(&self, budget: &Budget) -> Result<&Listing> {
        get_or_try(&self.found.listing, || {
            let order = self.order(budget)?.ok_or_else(|| {
                Error::invalid("This monoid is infinite, so its elements cannot be listed.")
            })?;
            if order > MAX_LISTED.into() {
                return Err(Error::too_large(format!(
                    "This monoid has {order} elements, too many to list."
                )));
            }
            let (system, width) = match self.system(budget)? {
                Complete::Free(rewriter) => {
                    return Ok(Listing { table: rewriter.table(budget)?, words: None });
                }
                Complete::Commutative(system) => (system, self.names().len()),
            };
            let (table, words) =
                Table::commutative(vec![0u64; width], width, |word, generator, _| {
                    budget.spend(4)?;
                    let mut word = word.clone();
                    word[generator] += 1;
                    system.reduce(&mut word, budget).map(|()| word)
                })?;
            Ok(Listing {
                table,
                words: Some(words.into_iter().map(|word| Word::from_exponents(&word)).collect()),
            })
        })
    }
}
