//! Transition algebras and the generalized mex rule (Plambeck and Siegel).
//!
//! A position's *pair* is its value with the set of its options' values. The pair of a sum follows
//! from those of the summands: (x, E)(y, F) = (xy, yE ∪ xF).

use std::sync::{Arc, OnceLock};

use indexmap::IndexSet;

use super::stuck::{Guess, Kind, value_of};
use super::verify::kinds;
use super::{Element, Quotient};
use crate::budget::Budget;
use crate::error::{Error, Result, get_or_try};
use crate::monoid::{Monoid, Table, Word};

const MAX_PAIRS: usize = 3_000_000;

impl Kind {
    pub fn empty() -> Kind {
        Kind { value: 0, options: Vec::new() }
    }

    pub fn times(&self, other: &Kind, table: &Table) -> Kind {
        let moved = |a: &Kind, b: &Kind| {
            a.options.iter().map(|&option| table.product(option, b.value)).collect::<Vec<_>>()
        };
        Kind::new(
            table.product(self.value, other.value),
            [moved(self, other), moved(other, self)].concat(),
        )
    }

    pub fn new(value: u32, mut options: Vec<u32>) -> Kind {
        options.sort_unstable();
        options.dedup();
        Kind { value, options }
    }

    /// The value and one option of each of the pairs, in every way; and with `translates`, their multiples.
    pub fn moves(
        kinds: &[Kind],
        table: &Table,
        translates: bool,
        budget: &Budget,
    ) -> Result<IndexSet<[u32; 2]>> {
        let moves = kinds.iter().flat_map(|kind| kind.options.iter().map(|&to| [kind.value, to]));
        let (mut moves, mut next): (IndexSet<_>, _) = (moves.collect(), 0);
        while let Some(&pair) = moves.get_index(next).filter(|_| translates) {
            budget.spend(table.generators())?;
            let times = |generator| pair.map(|x| table.action(generator)[x as usize]);
            moves.extend((0..table.generators()).map(times));
            next += 1;
        }
        Ok(moves)
    }
}

/// All the products of some pairs. Their elements are numbered as in the listing of `base`.
pub(crate) struct TransitionAlgebra {
    pub base: Arc<Monoid>,
    pub generators: Vec<Kind>,
    pub pairs: Vec<Kind>,
    table: Table,
    presented: OnceLock<Arc<Monoid>>,
}

impl TransitionAlgebra {
    pub fn new(base: Arc<Monoid>, given: Vec<Kind>, budget: &Budget) -> Result<TransitionAlgebra> {
        let elements = &base.listing(budget)?.table;
        let generators: Vec<_> = given
            .into_iter()
            .filter(|pair| *pair != Kind::empty())
            .collect::<IndexSet<_>>()
            .into_iter()
            .collect();
        let (table, pairs) =
            Table::commutative(Kind::empty(), generators.len(), |pair, generator, count| {
                budget.spend(4 + 2 * (pair.options.len() + generators[generator].options.len()))?;
                if count > MAX_PAIRS {
                    return Err(Error::too_large(format!(
                        "The transition algebra has more than {MAX_PAIRS} pairs, too many to list."
                    )));
                }
                Ok(pair.times(&generators[generator], elements))
            })?;
        Ok(TransitionAlgebra { base, generators, pairs, table, presented: OnceLock::new() })
    }

    /// The algebra as an abstract monoid, whose elements are listed in the order of the pairs.
    pub fn monoid(&self, budget: &Budget) -> Result<Arc<Monoid>> {
        let present = || Monoid::of_commutative_table(self.table.clone(), budget).map(Arc::new);
        get_or_try(&self.presented, present).cloned()
    }
}

/// Why an element cannot be the value of a new game.
pub(crate) enum Objection {
    /// In this context, both the element and this option are P.
    Option { option: Element, context: Element },
    /// Beside a position with this pair, so many copies of the new game, plus one, are N but have no move to P.
    Pair { copies: usize, value: Element, options: Vec<Element> },
}

impl Quotient {
    /// The distinct pairs of the heaps or games, in order.
    fn kinds(&self, budget: &Budget) -> Result<Vec<Kind>> {
        let all = kinds(&self.source, &self.solution.table, &self.solution.values, budget)?;
        Ok(all.into_iter().collect::<IndexSet<_>>().into_iter().collect())
    }

    /// The pairs of the heaps or games, as words.
    pub(crate) fn pairs(&self, budget: &Budget) -> Result<Vec<(Word, Vec<Word>)>> {
        let presented = self.presented(budget)?;
        let word = |&x: &u32| presented.word(Element(x), budget);
        self.kinds(budget)?
            .iter()
            .map(|kind| {
                Ok((word(&kind.value)?, kind.options.iter().map(word).collect::<Result<_>>()?))
            })
            .collect()
    }

    /// For each element, what stops it from being Φ of a new game whose options have these values.
    /// One that nothing stops is that value, and the quotient does not grow. There is an option.
    pub(crate) fn mex_rule(
        &self,
        options: &[Element],
        budget: &Budget,
    ) -> Result<Vec<Option<Objection>>> {
        let (table, is_p) = (&self.solution.table, &self.solution.is_p);
        let kinds: Vec<_> = self.kinds(budget)?.into_iter().zip(1 << 32..).collect();
        let guess = Guess { table, is_p, kinds: &kinds };
        let wins =
            guess.wins(&Kind::new(0, options.iter().map(|option| option.0).collect()), budget)?;
        let reached = guess.stuck(false, budget)?.0;
        let mut by_context = vec![Vec::new(); self.order()];
        reached
            .0
            .iter()
            .for_each(|(&state, found)| by_context[state.1 as usize].push((found.0, state)));
        by_context.iter_mut().for_each(|states| states.sort_unstable());
        let objection = |x: Element| {
            budget.spend(self.order() / 4)?;
            let times = table.row(x.0);
            if let Some(context) = wins
                .ones()
                .find(|&context| is_p[times[context] as usize])
                .map(|context| Element(context as u32))
            {
                let option = options
                    .iter()
                    .copied()
                    .find(|&option| self.is_p(self.product(option, context)));
                return Ok(option.map(|option| Objection::Option { option, context }));
            }
            let mut powers = IndexSet::from([0]);
            while powers.insert(times[powers[powers.len() - 1] as usize]) {}
            for (copies, &power) in powers.iter().enumerate() {
                let states = &by_context[times[power as usize] as usize];
                budget.spend(states.len())?;
                if let Some(&(_, state)) = states
                    .iter()
                    .find(|found| !wins.contains(table.product(power, value_of(found.1)) as usize))
                {
                    let pair = reached
                        .position(state)
                        .into_iter()
                        .fold(Kind::empty(), |pair, kind| pair.times(&kinds[kind].0, table));
                    return Ok(Some(Objection::Pair {
                        copies,
                        value: Element(pair.value),
                        options: pair.options.into_iter().map(Element).collect(),
                    }));
                }
            }
            Ok(None)
        };
        self.elements().map(objection).collect()
    }
}
