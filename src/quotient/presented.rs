//! A quotient as generators and relations, the way the literature prints it.

use std::sync::Arc;

use super::{Element, Quotient};
use crate::budget::Budget;
use crate::error::{Result, get_or_try};
use crate::monoid::{Monoid, Table, Word};

/// The quotient's monoid on as few generators as will do, in order of their first heaps.
pub(crate) struct Presented {
    pub monoid: Arc<Monoid>,
    /// The first item with each generator as its value.
    pub generator_items: Vec<usize>,
    /// The quotient's element for each element of the monoid's listing, and the other way about.
    elements: Vec<u32>,
    places: Vec<u32>,
}

impl Presented {
    pub fn word(&self, x: Element, budget: &Budget) -> Result<Word> {
        Ok(self.monoid.listing(budget)?.word(self.places[x.0 as usize]))
    }

    pub fn element(&self, word: &Word, budget: &Budget) -> Result<Element> {
        Ok(Element(self.elements[self.monoid.listing(budget)?.find(word) as usize]))
    }

    /// Every element, in the order of their words.
    pub fn elements(&self) -> impl Iterator<Item = Element> {
        self.elements.iter().copied().map(Element)
    }
}

impl Quotient {
    pub(crate) fn presented(&self, budget: &Budget) -> Result<&Presented> {
        get_or_try(&self.presented, || self.present(budget))
    }

    fn present(&self, budget: &Budget) -> Result<Presented> {
        let (table, values) = (&self.solution.table, &self.solution.values);
        let generate = |generators: &[(usize, Vec<u32>)]| {
            budget.spend(generators.len() * table.order() / 4)?;
            Table::commutative(0u32, generators.len(), |&x, generator, _| {
                Ok(generators[generator].1[x as usize])
            })
        };
        // Only an essential heap can have a value that the earlier heaps do not generate.
        let mut generators: Vec<_> = (0..table.generators())
            .filter(|&g| table.generated_by_first(g) < table.generated_by_first(g + 1))
            .filter_map(|g| {
                Some((
                    values.iter().position(|&x| x == table.action(g)[0])?,
                    table.action(g).to_vec(),
                ))
            })
            .collect();
        for place in (0..generators.len()).rev() {
            let spare = generators.remove(place);
            if !is_generated(spare.1[0], &generators, table.order(), budget)? {
                generators.insert(place, spare);
            }
        }
        let (listing, elements) = generate(&generators)?;
        let mut places = vec![0; elements.len()];
        elements.iter().enumerate().for_each(|(place, &x)| places[x as usize] = place as u32);
        let monoid = Monoid::of_commutative_table(listing, budget)?;
        let words = monoid.listing(budget)?;
        let p_set = self
            .elements()
            .filter(|&x| self.is_p(x))
            .map(|x| words.word(places[x.0 as usize]))
            .collect();
        let mut monoid = monoid.with_p_set(Some(p_set));
        if self.is_partizan() {
            monoid =
                monoid.with_outcomes(elements.iter().map(|&x| self.outcome(Element(x))).collect());
        }
        let monoid = Arc::new(monoid);
        let generator_items = generators.into_iter().map(|generator| generator.0).collect();
        Ok(Presented { monoid, generator_items, elements, places })
    }
}

fn is_generated(
    x: u32,
    generators: &[(usize, Vec<u32>)],
    order: usize,
    budget: &Budget,
) -> Result<bool> {
    budget.spend(order / 4)?;
    let (mut reached, mut queue) = (vec![false; order], vec![0u32]);
    reached[0] = true;
    for (_, action) in generators {
        let mut next = 0;
        while let Some(&y) = queue.get(next) {
            queue.extend(
                Some(action[y as usize])
                    .filter(|&z| !std::mem::replace(&mut reached[z as usize], true)),
            );
            next += 1;
        }
    }
    Ok(reached[x as usize])
}
