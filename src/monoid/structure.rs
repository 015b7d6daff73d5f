//! The structure of a monoid: powers, idempotents, divisibility classes and subgroups.

use indexmap::IndexSet;
use petgraph::graph::DiGraph;

use super::commutative::{System, TermOrder};
use super::{Monoid, Table, Word};
use crate::budget::Budget;
use crate::error::{Error, Result};

/// The steps spent on taking powers one by one: before elimination, and where there is none.
const QUICK_STEPS: u64 = 100_000;
const STEPS: u64 = 200_000_000;

/// Green's relations: for each element, the first element of its class.
pub(crate) struct Classes {
    /// Each divides the other.
    pub mutual: Vec<u32>,
    /// Each divides the other from the left, and also from the right.
    pub two_sided: Vec<(u32, u32)>,
}

impl Monoid {
    /// The least i and p for which x^(i + p) = x^i; `None` if all the powers differ.
    pub fn index_and_period(&self, x: &Word, budget: &Budget) -> Result<Option<(u64, u64)>> {
        if self.is_commutative() {
            return match budget.try_within(QUICK_STEPS, || self.walk_powers(x, budget))? {
                Some(found) => Ok(Some(found)),
                None => self.eliminate(x, budget),
            };
        }
        if self.commutative_image().eliminate(x, budget)?.is_none() {
            return Ok(None);
        }
        let found = budget.try_within(STEPS, || self.walk_powers(x, budget))?;
        found.map(Some).ok_or_else(|| Error::too_large("The answer is unknown: no power of this element has repeated within the work allowed."))
    }

    /// Brent's search for a cycle.
    fn walk_powers(&self, x: &Word, budget: &Budget) -> Result<(u64, u64)> {
        let next = |power: &Word| budget.spend(8).and_then(|()| self.product(power, x, budget));
        let (mut kept, mut power, mut stretch, mut period) =
            (Word::default(), next(&Word::default())?, 1, 1u64);
        while kept != power {
            if period == stretch {
                (kept, stretch, period) = (power.clone(), 2 * stretch, 0);
            }
            (power, period) = (next(&power)?, period + 1);
        }
        let (mut early, mut late, mut index) =
            (Word::default(), self.power(x, &period.into(), budget)?, 0);
        while early != late {
            (early, late, index) = (next(&early)?, next(&late)?, index + 1);
        }
        Ok((index, period))
    }

    /// Names x by a new least generator. In the lexicographic order, its powers rewrite only to each other.
    fn eliminate(&self, x: &Word, budget: &Budget) -> Result<Option<(u64, u64)>> {
        let width = self.names().len() + 1;
        let vector = |word: &Word| word.shifted(1).exponents(width).map(Vec::into_boxed_slice);
        let mut relations = vec![[vector(x)?, Word::letter(0).exponents(width)?.into()]];
        for [a, b] in self.rules(budget)? {
            relations.push([vector(&a)?, vector(&b)?]);
        }
        let rules = System::complete(width, relations, TermOrder::Lex, budget)?.rules();
        Ok(rules.iter().find(|rule| matches!(rule[0].runs(), [(0, _)])).map(|rule| {
            let [later, index] = rule.each_ref().map(|side| side.length() as u64);
            (index, later - index)
        }))
    }

    /// The idempotents of a finite monoid.
    pub fn idempotents(&self, budget: &Budget) -> Result<Vec<Word>> {
        if !self.is_commutative() || self.order(budget)?.is_none() {
            let listing = self.listing(budget)?;
            let table = &listing.table;
            let check = |x| {
                budget
                    .spend(8)
                    .map(|()| (table.product(x, x) == x).then(|| listing.word(x)))
                    .transpose()
            };
            return (0..table.order() as u32).filter_map(check).collect();
        }
        // An idempotent is a power of itself, and so a product of idempotent powers of generators.
        let mut found = IndexSet::from([Word::default()]);
        for letter in (0..self.names().len()).map(Word::letter) {
            let (index, period) = self.index_and_period(&letter, budget)?.unwrap_or((0, 1));
            let idempotent = self.power(&letter, &index.next_multiple_of(period).into(), budget)?;
            for earlier in 0..found.len() {
                budget.spend(8)?;
                found.insert(self.product(&found[earlier], &idempotent, budget)?);
            }
        }
        Ok(found.into_iter().collect())
    }
}

impl Table {
    pub fn is_commutative(&self) -> bool {
        let product = |a: usize, b: usize| self.action(b)[self.action(a)[0] as usize];
        (0..self.generators()).all(|a| (0..a).all(|b| product(a, b) == product(b, a)))
    }

    pub fn classes(&self, budget: &Budget) -> Result<Classes> {
        let rights: Vec<&[u32]> =
            (0..self.generators()).map(|letter| self.action(letter)).collect();
        let by_right = components(self.order(), &rights, budget)?;
        if self.is_commutative() {
            return Ok(Classes {
                two_sided: by_right.iter().map(|&class| (class, class)).collect(),
                mutual: by_right,
            });
        }
        let rows: Vec<_> = rights.iter().map(|action| self.row(action[0])).collect();
        let lefts: Vec<&[u32]> = rows.iter().map(Vec::as_slice).collect();
        let two_sided =
            by_right.into_iter().zip(components(self.order(), &lefts, budget)?).collect();
        Ok(Classes {
            mutual: components(self.order(), &[rights, lefts].concat(), budget)?,
            two_sided,
        })
    }

    /// The least ideal: the class from which no product escapes.
    pub fn kernel(&self, budget: &Budget) -> Result<Vec<u32>> {
        let mutual = self.classes(budget)?.mutual;
        let mut escapes = vec![false; self.order()];
        for letter in 0..self.generators() {
            budget.spend(self.order() / 8)?;
            for map in [self.action(letter), &self.row(self.action(letter)[0])] {
                map.iter().zip(&mutual).for_each(|(&product, &class)| {
                    escapes[class as usize] |= mutual[product as usize] != class
                });
            }
        }
        Ok((0..self.order() as u32).filter(|&x| !escapes[mutual[x as usize] as usize]).collect())
    }
}

/// For each element, the least that it can reach under the maps and be reached from.
fn components(order: usize, maps: &[&[u32]], budget: &Budget) -> Result<Vec<u32>> {
    budget.reserve(order * (32 + 16 * maps.len()))?;
    let mut graph = DiGraph::<(), ()>::with_capacity(order, order * maps.len());
    (0..order).for_each(|_| _ = graph.add_node(()));
    for map in maps {
        budget.spend(order / 4)?;
        graph.extend_with_edges((0..).zip(map.iter().copied()).filter(|edge| edge.0 != edge.1));
    }
    let mut least = vec![0; order];
    for component in petgraph::algo::kosaraju_scc(&graph) {
        let first = component.iter().min().map_or(0, |node| node.index() as u32);
        component.iter().for_each(|node| least[node.index()] = first);
    }
    Ok(least)
}
