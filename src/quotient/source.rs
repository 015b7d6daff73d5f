//! The games whose sums a quotient is about, numbered so that every move leads to earlier ones.

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::budget::Budget;
use crate::error::{Error, Result};
use crate::game::rulesets::{OptionValues, Period, TakeAndBreak};
use crate::game::rulesets::{Position, Rules};
use crate::game::{Game, Games, Player, Shape};
use crate::monoid::Table;
use crate::progress::Stage;

/// Items, in increasing order, with their counts.
pub(super) type Sum = Vec<(u32, u32)>;

/// The most copies of one game that a single move may leave.
const MAX_COPIES: u32 = 1 << 16;

/// First come games that are given by their options, then heaps 0, 1, 2… of each code in turn.
#[derive(Clone, Default)]
pub(super) struct Source {
    pub listed: IndexSet<Vec<Sum>, FxBuildHasher>,
    pub codes: Vec<TakeAndBreak>,
}

impl Source {
    /// The number of items up to and including heaps of size `heap`.
    pub fn items_through(&self, heap: usize) -> usize {
        heap.saturating_add(1).saturating_mul(self.codes.len()).saturating_add(self.listed.len())
    }

    pub fn item(&self, code: usize, heap: usize) -> usize {
        self.listed.len() + heap * self.codes.len() + code
    }

    /// The code and the size of an item that is a heap.
    pub fn heap(&self, item: usize) -> Option<(usize, usize)> {
        let place = item.checked_sub(self.listed.len())?;
        Some((place.checked_rem(self.codes.len())?, place / self.codes.len()))
    }

    /// The sizes that every code has reached within the first `items`.
    pub fn sizes_within(&self, items: usize) -> usize {
        self.heap(items).map_or(0, |heap| heap.1)
    }

    /// How far the work has come, when `count` of so many items have a quotient of this order.
    pub fn stage(&self, count: usize, items: usize, order: usize) -> Stage {
        let reached = match self.heap(count - 1) {
            Some((_, heap)) => format!("heap {heap}"),
            None => format!("game {count}"),
        };
        Stage::new(format!("{reached}, order {order}"))
            .part_of(count, (items < 100_000).then_some(items))
    }

    pub fn for_each_move(
        &self,
        item: usize,
        mut visit: impl FnMut(&[(u32, u32)]) -> Result<()>,
    ) -> Result<()> {
        let Some((code, heap)) = self.heap(item) else {
            return self.listed[item].iter().try_for_each(|sum| visit(sum));
        };
        self.codes[code].for_each_move(heap, |parts| {
            let parts = parts.iter().map(|&part| (self.item(code, part) as u32, 1));
            visit(&parts.collect::<smallvec::SmallVec<[_; 3]>>())
        })
    }

    /// The period of each code, if the values of the items prove one for all of them.
    pub fn periods(&self, values: &[u32]) -> Option<Vec<Period>> {
        let heaps = values.get(self.listed.len()..)?;
        let period = |(place, code): (usize, &TakeAndBreak)| {
            code.period_of(
                &heaps.iter().copied().skip(place).step_by(self.codes.len()).collect::<Vec<_>>(),
            )
        };
        self.codes.iter().enumerate().map(period).collect()
    }

    /// Lists a component and all its subpositions, and gives its item.
    /// Games with the same options become one item.
    pub fn list(
        &mut self,
        games: &mut Games,
        component: Game,
        seen: &mut FxHashMap<Game, u32>,
        budget: &Budget,
    ) -> Result<u32> {
        if let Some(&item) = seen.get(&component) {
            return Ok(item);
        }
        let mut options = Vec::new();
        for summands in games.moves_in(component, Player::Left, budget)?.iter() {
            let mut sum = Sum::new();
            for &(part, count) in summands {
                sum.push((budget.descend(|| self.list(games, part, seen, budget))?, count));
            }
            options.push(collect_like_terms(sum)?);
        }
        options.sort_unstable();
        options.dedup();
        let item = self.listed.insert_full(options).0 as u32;
        seen.insert(component, item);
        Ok(item)
    }
}

pub(super) fn collect_like_terms(mut sum: Sum) -> Result<Sum> {
    sum.sort_unstable();
    sum.dedup_by(|later, kept| {
        let same = later.0 == kept.0;
        kept.1 = kept.1.saturating_add(if same { later.1 } else { 0 });
        same
    });
    if sum.iter().any(|term| term.1 > MAX_COPIES) {
        return Err(Error::too_large(format!(
            "A move leaves more than {MAX_COPIES} copies of one game."
        )));
    }
    Ok(sum)
}

/// The values given to the items so far in one monoid, and so the values of the next one's options.
pub(super) struct Valuation {
    pub values: Vec<u32>,
    by_code: Vec<(Vec<u32>, OptionValues)>,
}

impl Valuation {
    pub fn new(source: &Source) -> Valuation {
        Valuation {
            values: Vec::new(),
            by_code: vec![(Vec::new(), OptionValues::default()); source.codes.len()],
        }
    }

    pub fn push(&mut self, source: &Source, value: u32) {
        if let Some((code, _)) = source.heap(self.values.len()) {
            self.by_code[code].0.push(value);
        }
        self.values.push(value);
    }

    /// The first factor given to `product` is always the value of an item.
    #[inline]
    pub fn next_options(
        &mut self,
        source: &Source,
        order: usize,
        product: impl Fn(u32, u32) -> u32,
        budget: &Budget,
    ) -> Result<Vec<u32>> {
        let item = self.values.len();
        if let Some((code, _)) = source.heap(item) {
            let (values, options) = &mut self.by_code[code];
            return Ok(options.of(&source.codes[code], values, order, product, budget)?.to_vec());
        }
        let value = |sum: &Sum| {
            sum.iter().try_fold(0, |x, &(item, count)| {
                budget.spend(count as usize)?;
                Ok((0..count).fold(x, |x, _| product(self.values[item as usize], x)))
            })
        };
        source.listed[item].iter().map(value).collect()
    }
}

/// The value of a sum in a table, if each of its items has one.
pub(super) fn value_of_sum(table: &Table, values: &[u32], sum: &[(u32, u32)]) -> Option<u32> {
    sum.iter().try_fold(0, |x, &(item, count)| {
        Some(table.product(x, table.power(*values.get(item as usize)?, &count.into())))
    })
}

/// Some sums as games, given the game of each of their items.
pub(super) fn games_of(sums: &[Sum], items: &[Game], games: &mut Games) -> Result<Vec<Game>> {
    let term = |&(item, count): &(u32, u32)| (items[item as usize], count.into());
    sums.iter().map(|sum| games.combination(sum.iter().map(term))).collect()
}

/// The item of each of these games that is a position of a ruleset.
pub(super) fn positions(
    items: &FxHashMap<Game, u32>,
    games: &Games,
) -> FxHashMap<(Rules, Position), u32> {
    let position = |(&game, &item)| match games.shape(game) {
        Shape::Position(rules, position) => Some(((rules, position), item)),
        _ => None,
    };
    items.iter().filter_map(position).collect()
}
