//! New monoids from old.

use rustc_hash::FxHashSet;

use super::{Monoid, Table, Word, ZERO, generator_name, inverse_among, inverse_name, is_implied};
use crate::budget::Budget;
use crate::error::{Error, Result};

fn commuting(a: usize, b: usize) -> [Word; 2] {
    [Word::from_letters([b, a]), Word::from_letters([a, b])]
}

/// The first usual name that is in neither list.
fn free_name(names: &[String], reserved: &[String]) -> Option<String> {
    (0..).map(generator_name).find(|name| !names.contains(name) && !reserved.contains(name))
}

/// Adds `wanted` to the names, or if it is taken, the first usual name that is free.
fn add_name(names: &mut Vec<String>, wanted: &str, reserved: &[String]) {
    if names.iter().any(|name| name == wanted) {
        names.extend(free_name(names, reserved));
    } else {
        names.push(wanted.to_owned());
    }
}

impl Monoid {
    /// The relations, with those that a commutative presentation leaves unsaid.
    fn free_relations(&self) -> Vec<[Word; 2]> {
        let letters = if self.is_commutative() { self.names().len() } else { 0 };
        self.relations()
            .iter()
            .cloned()
            .chain((0..letters).flat_map(|b| (0..b).map(move |a| commuting(a, b))))
            .collect()
    }

    pub fn commutative_image(&self) -> Monoid {
        Monoid::new(self.names().to_vec(), self.relations().to_vec(), true)
            .with_semigroup(self.is_semigroup())
    }

    /// A generator of `other` is renamed if this monoid has one of its name.
    pub fn direct_product(&self, other: &Monoid) -> Monoid {
        let ours = self.names().len();
        let taken = [self.names(), other.names()].concat();
        let mut names: Vec<String> = Vec::new();
        for (factor, first) in [(self, 0), (other, ours)] {
            for (letter, name) in factor.names().iter().enumerate() {
                match inverse_among(factor.names(), letter) {
                    Some(inverse) if is_implied(name) => {
                        names.push(inverse_name(&names[first + inverse]))
                    }
                    // The zero of a factor is no zero of the product.
                    _ if name == ZERO => names.extend(free_name(&names, &taken)),
                    _ => add_name(&mut names, name, other.names()),
                }
            }
        }
        let commutative = self.is_commutative() && other.is_commutative();
        let of = |monoid: &Monoid| {
            if commutative { monoid.relations().to_vec() } else { monoid.free_relations() }
        };
        let mut relations = of(self);
        relations.extend(of(other).into_iter().map(|sides| sides.map(|side| side.shifted(ours))));
        relations.extend(
            (ours..names.len())
                .flat_map(|b| (0..ours).map(move |a| commuting(a, b)))
                .take_while(|_| !commutative),
        );
        Monoid::new(names, relations, commutative)
    }

    /// The quotient by the smallest congruence that holds the pairs.
    pub fn identifying(&self, pairs: Vec<[Word; 2]>) -> Monoid {
        Monoid::new(
            self.names().to_vec(),
            [self.relations().to_vec(), pairs].concat(),
            self.is_commutative(),
        )
        .with_semigroup(self.is_semigroup())
    }

    /// The presentation with an inverse for each generator, unless a relation makes a power of it 1.
    pub fn with_inverses(&self) -> Monoid {
        let (mut names, mut relations) = (self.names().to_vec(), self.free_relations());
        for (letter, name) in self.names().iter().enumerate() {
            let is_power = |word: &Word| matches!(word.runs(), [run] if run.0 == letter);
            if inverse_among(self.names(), letter).is_none()
                && !self.relations().iter().any(|[a, b]| {
                    (is_power(a) && b.length() == 0) || (is_power(b) && a.length() == 0)
                })
            {
                relations.extend(
                    commuting(letter, names.len()).map(|product| [product, Word::default()]),
                );
                add_name(&mut names, &name.to_uppercase(), &[]);
            }
        }
        Monoid::new(names, relations, false)
    }

    /// Some elements that are closed under multiplication and have an identity of their own, as a
    /// monoid; with that identity, and the word here of each of its generators.
    pub fn submonoid(
        &self,
        elements: &[Word],
        budget: &Budget,
    ) -> Result<(Monoid, Word, Vec<Word>)> {
        let members: FxHashSet<&Word> = elements.iter().collect();
        let product = |x: &Word, y: &Word| {
            budget.spend(8)?;
            let product = self.product(x, y, budget)?;
            if members.contains(&product) {
                return Ok(product);
            }
            let [x, y, product] = [x, y, &product].map(|word| word.spell(self.names()));
            Err(Error::invalid(format!(
                "These elements are no monoid: {x} times {y} is {product}, which is not among them."
            )))
        };
        let mut identity = None;
        'candidates: for e in elements {
            for x in [e].into_iter().chain(elements) {
                if product(e, x)? != *x || product(x, e)? != *x {
                    continue 'candidates;
                }
            }
            identity = Some(e);
            break;
        }
        let identity = identity.ok_or_else(|| {
            Error::invalid(
                "These elements are no monoid: none of them is an identity for the rest.",
            )
        })?;
        let (mut generators, mut reached) =
            (Vec::<Word>::new(), FxHashSet::from_iter([identity.clone()]));
        let mut table = Table::trivial();
        while let Some(missing) = elements.iter().find(|x| !reached.contains(*x)) {
            generators.push(missing.clone());
            let words;
            (table, words) = Table::shortlex(identity.clone(), generators.len(), |x, letter| {
                product(x, &generators[letter])
            })?;
            reached.extend(words);
        }
        Ok((Monoid::of_table(&table, budget)?, identity.clone(), generators))
    }
}
