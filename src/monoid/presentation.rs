//! A monoid given by generators and relations.

use std::fmt;
use std::sync::OnceLock;

use num_bigint::BigUint;
use rustc_hash::FxHashMap;

use super::commutative::{System, TermOrder};
use super::{Table, Word, generator_name};
use crate::budget::Budget;
use crate::error::{Error, Result};

/// The most elements that are ever listed one by one.
const MAX_LISTED: u32 = 20_000_000;

/// A presentation. Whatever follows from it is computed when first asked for, and kept.
pub(crate) struct Monoid {
    names: Vec<String>,
    relations: Vec<[Word; 2]>,
    commutative: bool,
    system: OnceLock<System>,
    listing: OnceLock<Listing>,
}

/// The elements of a finite monoid, numbered.
pub(crate) struct Listing {
    pub table: Table,
    /// The normal form of each element.
    pub words: Vec<Word>,
}

impl Listing {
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

fn get_or_try<T>(cell: &OnceLock<T>, compute: impl FnOnce() -> Result<T>) -> Result<&T> {
    match cell.get() {
        Some(known) => Ok(known),
        None => compute().map(|value| cell.get_or_init(|| value)),
    }
}

impl Monoid {
    pub fn new(names: Vec<String>, relations: Vec<[Word; 2]>, commutative: bool) -> Monoid {
        Monoid { names, relations, commutative, system: OnceLock::new(), listing: OnceLock::new() }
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
        let listing =
            Listing { table, words: words.iter().map(|word| Word::from_exponents(word)).collect() };
        let names = (0..width).map(generator_name).collect();
        Ok(Monoid {
            names,
            relations: system.rules(),
            commutative: true,
            system: system.into(),
            listing: listing.into(),
        })
    }

    pub fn names(&self) -> &[String] {
        &self.names
    }

    pub fn is_commutative(&self) -> bool {
        self.commutative
    }

    /// Whether the two have the same generators and relations, as written.
    pub fn is_same_as(&self, other: &Monoid) -> bool {
        std::ptr::eq(self, other)
            || (self.commutative, &self.names, &self.relations)
                == (other.commutative, &other.names, &other.relations)
    }

    fn system(&self, budget: &Budget) -> Result<&System> {
        get_or_try(&self.system, || {
            if !self.commutative {
                return Err(Error::invalid("Only commutative presentations can be computed with."));
            }
            let width = self.names.len();
            let vectors =
                |[a, b]: &[Word; 2]| Ok([a.exponents(width)?.into(), b.exponents(width)?.into()]);
            let relations: Vec<[Box<[u64]>; 2]> =
                self.relations.iter().map(vectors).collect::<Result<_>>()?;
            // Relations that are already a complete system, as a printed quotient's are, keep their normal forms.
            let descends =
                |order: TermOrder| relations.iter().all(|[a, b]| order.compare(a, b).is_gt());
            if descends(TermOrder::Lex) {
                let complete =
                    || System::complete(width, relations.clone(), TermOrder::Lex, budget);
                let allowance = 1000 + 10 * (relations.len() as u64).pow(2) * (1 + width as u64);
                let as_written = |system: &System| {
                    system.rules().iter().all(|rule| self.relations.contains(rule))
                };
                if let Some(system) = budget.try_within(allowance, complete)?.filter(as_written) {
                    return Ok(system);
                }
            }
            System::complete(width, relations, TermOrder::Graded, budget)
        })
    }

    /// The reduced confluent rewriting system.
    pub fn rules(&self, budget: &Budget) -> Result<Vec<[Word; 2]>> {
        Ok(self.system(budget)?.rules())
    }

    pub fn normal_form(&self, word: &Word, budget: &Budget) -> Result<Word> {
        self.system(budget)?.normal_form(word, budget)
    }

    pub fn product(&self, a: &Word, b: &Word, budget: &Budget) -> Result<Word> {
        self.normal_form(&a.then(b)?, budget)
    }

    pub fn power(&self, word: &Word, exponent: &BigUint, budget: &Budget) -> Result<Word> {
        (0..exponent.bits()).rev().try_fold(Word::default(), |power, bit| {
            budget.tick()?;
            let square = self.product(&power, &power, budget)?;
            if exponent.bit(bit) { self.product(&square, word, budget) } else { Ok(square) }
        })
    }

    /// The number of elements; `None` if there are infinitely many.
    pub fn order(&self, budget: &Budget) -> Result<Option<BigUint>> {
        match self.listing.get() {
            Some(listing) => Ok(Some(listing.table.order().into())),
            None => self.system(budget)?.order(budget),
        }
    }

    pub fn listing(&self, budget: &Budget) -> Result<&Listing> {
        get_or_try(&self.listing, || {
            match self.order(budget)? {
                None => {
                    return Err(Error::invalid(
                        "This monoid is infinite, so its elements cannot be listed.",
                    ));
                }
                Some(order) if order > MAX_LISTED.into() => {
                    return Err(Error::too_large(format!(
                        "This monoid has {order} elements, too many to list."
                    )));
                }
                Some(_) => {}
            }
            let (system, width) = (self.system(budget)?, self.names.len());
            let (table, words) =
                Table::commutative(vec![0u64; width], width, |word, generator, _| {
                    budget.spend(4)?;
                    let mut word = word.clone();
                    word[generator] += 1;
                    system.reduce(&mut word, budget).map(|()| word)
                })?;
            Ok(Listing {
                table,
                words: words.into_iter().map(|word| Word::from_exponents(&word)).collect(),
            })
        })
    }
}

/// The presentation as it is typed.
impl fmt::Display for Monoid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let keyword = match self.commutative {
            false => "noncommutative ",
            true if self.relations.is_empty() => "monoid ",
            true => "",
        };
        let relation =
            |[a, b]: &[Word; 2]| format!("{} = {}", a.spell(&self.names), b.spell(&self.names));
        let relations: Vec<_> = self.relations.iter().map(relation).collect();
        write!(f, "{keyword}<{} | {}>", self.names.join(", "), relations.join(", "))
    }
}

impl fmt::Debug for Monoid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
