//! Φ: from games to the elements of a quotient, and from items back to games.

use num_bigint::BigUint;
use num_traits::ToPrimitive;
use rustc_hash::FxHashMap;

use super::solver::Solution;
use super::source::{Source, Sum, collect_like_terms, games_of, value_of_sum};
use super::{Element, Quotient};
use crate::budget::Budget;
use crate::error::Result;
use crate::game::rulesets::{Position, Rules};
use crate::game::{Game, Games, MisereOracle, Shape};

/// A game from elsewhere is compared, tree against tree, with heaps up to this size.
const RECOGNISED_HEAPS: usize = 64;
const RECOGNITION_STEPS: u64 = 5_000_000;

/// Decides the games that one quotient covers.
impl MisereOracle for &Quotient {
    fn is_p(&mut self, games: &mut Games, game: Game, budget: &Budget) -> Result<bool> {
        match self.phi(games, game, budget)? {
            Ok(x) => Ok(Quotient::is_p(self, x)),
            Err(_) => games.search_misere(game, None, budget),
        }
    }
}

impl Solution {
    pub fn value_of_sum(&self, sum: &Sum) -> Option<u32> {
        value_of_sum(&self.table, &self.values, sum)
    }
}

impl Quotient {
    pub(super) fn value_of_sum(&self, sum: &Sum) -> Option<Element> {
        self.solution.value_of_sum(sum).map(Element)
    }

    pub(super) fn value_of_heap(&self, code: usize, heap: &BigUint) -> Option<Element> {
        let heap = match &self.solution.periods {
            Some(periods) => periods[code].fold(heap),
            None => heap.to_usize().filter(|&heap| heap < self.solution.values.len())?,
        };
        self.solution.values.get(self.source.item(code, heap)).copied().map(Element)
    }

    /// The element of a component that is one of the quotient's own heaps or positions.
    pub(super) fn value_by_name(&self, games: &Games, component: Game) -> Option<Element> {
        let codes = &self.source.codes;
        if let Some(heap) = games.as_nimber(component) {
            return self.value_of_heap(codes.iter().position(|code| code.is_nim())?, &heap.into());
        }
        let Shape::Position(rules, position) = games.shape(component) else { return None };
        match codes.iter().position(|code| Some(code) == rules.take_and_break()) {
            Some(code) => self.value_of_heap(code, &position.as_heap()?),
            None => self
                .solution
                .values
                .get(*self.positions.get(&(rules, position))? as usize)
                .copied()
                .map(Element),
        }
    }

    /// The element of a component that has the same tree as one of the first items.
    fn value_by_tree(
        &self,
        games: &mut Games,
        component: Game,
        budget: &Budget,
    ) -> Result<Option<Element>> {
        let mut trees = Source::default();
        let (mut tree_of, mut values) = (Vec::<Option<u32>>::new(), Vec::new());
        for item in 0..self.source.items_through(RECOGNISED_HEAPS).min(self.solution.values.len()) {
            let mut options = Vec::new();
            self.source.for_each_move(item, |parts| {
                budget.tick()?;
                let parts = parts
                    .iter()
                    .filter_map(|&(part, count)| Some((tree_of[part as usize]?, count)));
                options.push(collect_like_terms(parts.collect())?);
                Ok(())
            })?;
            options.sort_unstable();
            options.dedup();
            tree_of.push((!options.is_empty()).then(|| trees.listed.insert_full(options).0 as u32));
            values.resize(trees.listed.len(), Element(self.solution.values[item]));
        }
        let steps = RECOGNITION_STEPS + 1000 * values.len() as u64;
        let tree = budget.try_within(steps, || {
            trees.list(games, component, &mut FxHashMap::default(), budget)
        })?;
        Ok(tree.and_then(|tree| values.get(tree as usize).copied()))
    }

    pub(super) fn value_of_component(
        &self,
        games: &mut Games,
        component: Game,
        budget: &Budget,
    ) -> Result<Option<Element>> {
        Ok(match self.value_by_name(games, component) {
            Some(value) => Some(value),
            None if let Some(partizan) = &self.partizan => {
                partizan.value(self, games, component, budget)?
            }
            None if matches!(
                budget.try_within(1000, || games.is_over(component, budget))?,
                Some(true)
            ) =>
            {
                Some(Element(0))
            }
            None => self.value_by_tree(games, component, budget)?,
        })
    }

    /// The element of a game, or else a component that the quotient does not cover.
    pub(crate) fn phi(
        &self,
        games: &mut Games,
        game: Game,
        budget: &Budget,
    ) -> Result<std::result::Result<Element, Game>> {
        let table = &self.solution.table;
        let mut total = 0;
        for (component, count) in games.components(game, budget)? {
            let Some(value) = self.value_of_component(games, component, budget)? else {
                return Ok(Err(component));
            };
            budget.spend(1 + count.bits() as usize)?;
            total = table.product(total, table.power(value.0, &count));
        }
        Ok(Ok(Element(total)))
    }

    /// A position with this element.
    pub(crate) fn position(
        &self,
        games: &mut Games,
        x: Element,
        rules: Option<&Rules>,
        budget: &Budget,
    ) -> Result<Game> {
        let (presented, mut terms) = (self.presented(budget)?, Vec::new());
        for &(generator, count) in presented.word(x, budget)?.runs() {
            let item = presented.generator_items[generator];
            terms.push((self.game_of_item(games, item, rules, budget)?, count.into()));
        }
        games.combination(terms)
    }

    /// The game that an item stands for. `rules` names the heaps.
    pub(crate) fn game_of_item(
        &self,
        games: &mut Games,
        item: usize,
        rules: Option<&Rules>,
        budget: &Budget,
    ) -> Result<Game> {
        if let Some(partizan) = &self.partizan {
            return partizan.game(games, item, budget);
        }
        if let (Some((_, heap)), Some(rules)) = (self.source.heap(item), rules) {
            return games.position(rules, &[Position::heap(heap)]);
        }
        let mut named = FxHashMap::<u32, &(Rules, Position)>::default();
        for (name, &item) in &self.positions {
            let best = named.entry(item).or_insert(name);
            *best = std::cmp::min_by_key(*best, name, |name| (&name.1, name.0.name()));
        }
        let mut built = Vec::<Game>::new();
        for (place, options) in self.source.listed.iter().enumerate().take(item + 1) {
            built.push(match named.get(&(place as u32)) {
                Some((rules, position)) => games.position(rules, std::slice::from_ref(position))?,
                None => {
                    budget.spend(options.len())?;
                    let options = games_of(options, &built, games)?;
                    games.with_options(&options, &options)?
                }
            });
        }
        Ok(built.pop().expect("the item is listed"))
    }
}
