//! Guessing a monoid from outcomes in a few contexts, after Angluin, Rivest and Schapire.
//!
//! Sums that the guess keeps apart really have different outcomes in some context, so a guess
//! that is proved is reduced, and one that is not bounds the order from below.

use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::items::Items;
use crate::budget::Budget;
use crate::error::{Error, Result};
use crate::game::{Outcome, Player};
use crate::monoid::Table;
use crate::quotient::source::{Sum, collect_like_terms, value_of_sum};

pub(super) struct Guess {
    pub table: Table,
    pub outcomes: Vec<Outcome>,
    /// The element of each item.
    pub values: Vec<u32>,
    /// The items that are generators of the table.
    generators: Vec<u32>,
    /// The sum that stood for each element when it was observed.
    sums: Vec<Sum>,
}

impl Guess {
    pub fn value(&self, sum: &[(u32, u32)]) -> u32 {
        value_of_sum(&self.table, &self.values, sum).expect("every item has a value")
    }

    pub fn sum(&self, x: u32) -> &Sum {
        &self.sums[x as usize]
    }
}

pub(super) fn plus(a: &[(u32, u32)], b: &[(u32, u32)]) -> Result<Sum> {
    collect_like_terms([a, b].concat())
}

fn letters(sum: &Sum) -> impl Iterator<Item = u32> {
    sum.iter().flat_map(|&(item, count)| std::iter::repeat_n(item, count as usize))
}

/// `sum` less one copy of its term at `place`.
pub(super) fn less_one(sum: &Sum, place: usize) -> Sum {
    let mut rest = sum.clone();
    rest[place].1 -= 1;
    rest.retain(|term| term.1 > 0);
    rest
}

#[derive(Default)]
pub(super) struct Learner {
    /// Every context but the empty one.
    contexts: Vec<Sum>,
    wins: [FxHashMap<Sum, bool>; 2],
    signatures: FxHashMap<Sum, Vec<Outcome>>,
    classes_seen: usize,
}

/// The sums that the contexts tell apart, and the action of each generator on them.
struct Observed {
    classes: IndexMap<Vec<Outcome>, Sum, FxBuildHasher>,
    generators: Vec<u32>,
    actions: Vec<Vec<u32>>,
    values: Vec<u32>,
}

impl Learner {
    pub fn classes_seen(&self) -> usize {
        self.classes_seen.max(1)
    }

    fn wins(&mut self, items: &Items, sum: Sum, player: Player, budget: &Budget) -> Result<bool> {
        if let Some(&known) = self.wins[player as usize].get(&sum) {
            return Ok(known);
        }
        let wins = budget.descend(|| -> Result<bool> {
            let mut is_end = true;
            for place in (0..sum.len()).rev() {
                let rest = less_one(&sum, place);
                for option in items.options(sum[place].0, player) {
                    is_end = false;
                    budget.spend(2 + sum.len() / 2)?;
                    if !self.wins(items, plus(&rest, option)?, player.opponent(), budget)? {
                        return Ok(true);
                    }
                }
            }
            Ok(is_end)
        })?;
        budget.spend(8)?;
        self.wins[player as usize].insert(sum, wins);
        Ok(wins)
    }

    fn outcome(&mut self, items: &Items, sum: Sum, budget: &Budget) -> Result<Outcome> {
        budget.spend(4)?;
        let left = self.wins(items, sum.clone(), Player::Left, budget)?;
        Ok(Outcome::from_first_moves(left, self.wins(items, sum, Player::Right, budget)?))
    }

    /// The outcomes of a sum, alone and in each context.
    fn signature(&mut self, items: &Items, sum: &Sum, budget: &Budget) -> Result<Vec<Outcome>> {
        let mut signature = self.signatures.remove(sum).unwrap_or_default();
        budget.spend(4 + signature.len() / 8)?;
        for place in signature.len()..=self.contexts.len() {
            let whole = plus(sum, place.checked_sub(1).map_or(&[], |place| &self.contexts[place]))?;
            signature.push(self.outcome(items, whole, budget)?);
        }
        self.signatures.insert(sum.clone(), signature.clone());
        Ok(signature)
    }

    fn observe(&mut self, items: &Items, count: usize, budget: &Budget) -> Result<Observed> {
        let mut classes = IndexMap::default();
        classes.insert(self.signature(items, &Sum::new(), budget)?, Sum::new());
        let (mut generators, mut actions, mut values) =
            (Vec::new(), Vec::<Vec<u32>>::new(), Vec::new());
        for item in 0..count as u32 {
            let signature = self.signature(items, &vec![(item, 1)], budget)?;
            if !classes.contains_key(&signature) {
                generators.push(item);
                actions.push(Vec::new());
            }
            while let Some(g) = actions.iter().position(|action| action.len() < classes.len()) {
                let sum = plus(&classes[actions[g].len()], &[(generators[g], 1)])?;
                let entry = classes.entry(self.signature(items, &sum, budget)?);
                actions[g].push(entry.index() as u32);
                entry.or_insert(sum);
                self.classes_seen = self.classes_seen.max(classes.len());
            }
            values.push(classes.get_index_of(&signature).expect("every item has a class") as u32);
        }
        Ok(Observed { classes, generators, actions, values })
    }

    /// A commutative monoid for the first `count` items that fits every context so far.
    pub fn guess(&mut self, items: &Items, count: usize, budget: &Budget) -> Result<Guess> {
        'finer: loop {
            let Observed { classes, generators, actions, values } =
                self.observe(items, count, budget)?;
            let (order, sums): (_, Vec<_>) = (classes.len(), classes.values().cloned().collect());
            for (g, h) in (0..actions.len()).flat_map(|h| (0..h).map(move |g| (g, h))) {
                budget.spend(order / 8)?;
                let after =
                    |x: usize, g: usize, h: usize| actions[h][actions[g][x] as usize] as usize;
                let Some(x) = (0..order).find(|&x| after(x, g, h) != after(x, h, g)) else {
                    continue;
                };
                // The two orders end in classes that some context tells apart, and one is wrong there.
                let signatures = classes.keys();
                let (a, b) = (&signatures[after(x, g, h)], &signatures[after(x, h, g)]);
                let place = a
                    .iter()
                    .zip(b)
                    .position(|(a, b)| a != b)
                    .expect("different classes have different signatures");
                let tail =
                    place.checked_sub(1).map_or(Sum::new(), |place| self.contexts[place].clone());
                for (first, second) in [(g, h), (h, g)] {
                    let context = plus(&tail, &[(generators[second], 1)])?;
                    let (sum, class) =
                        (plus(&sums[x], &[(generators[first], 1)])?, actions[first][x]);
                    if self.separate(items, [&sum, &sums[class as usize]], context, budget)? {
                        continue 'finer;
                    }
                }
                return Err(no_progress());
            }
            let (table, order) =
                Table::commutative(0, actions.len(), |&x: &u32, g, _| Ok(actions[g][x as usize]))?;
            let mut places = vec![0; order.len()];
            (0..).zip(&order).for_each(|(place, &x)| places[x as usize] = place);
            return Ok(Guess {
                table,
                outcomes: order.iter().map(|&x| classes.keys()[x as usize][0]).collect(),
                values: values.into_iter().map(|x| places[x as usize]).collect(),
                generators,
                sums: order.iter().map(|&x| sums[x as usize].clone()).collect(),
            });
        }
    }

    /// Keeps the context if it tells the two sums apart.
    fn separate(
        &mut self,
        items: &Items,
        sums: [&Sum; 2],
        context: Sum,
        budget: &Budget,
    ) -> Result<bool> {
        let [a, b] = sums.map(|sum| plus(sum, &context));
        let separates = self.outcome(items, a?, budget)? != self.outcome(items, b?, budget)?;
        self.contexts.extend(separates.then_some(context));
        Ok(separates)
    }

    /// Finds a new context from the first of the `suspects` whose outcome the guess has wrong.
    pub fn correct(
        &mut self,
        items: &Items,
        guess: &Guess,
        suspects: &[Sum],
        budget: &Budget,
    ) -> Result<()> {
        for suspect in suspects {
            if self.outcome(items, suspect.clone(), budget)?
                == guess.outcomes[guess.value(suspect) as usize]
            {
                continue;
            }
            // Rewrite it step by step to the sum of its class. Some step changes the outcome.
            let mut rest = suspect.clone();
            while let Some(place) = rest.iter().position(|term| !guess.generators.contains(&term.0))
            {
                let (item, context) = (rest[place].0, less_one(&rest, place));
                let alias = guess.sum(guess.values[item as usize]);
                rest = plus(&context, alias)?;
                if self.separate(items, [&vec![(item, 1)], alias], context, budget)? {
                    return Ok(());
                }
            }
            let mut x = 0;
            for item in letters(&rest.clone()) {
                let longer = plus(guess.sum(x), &[(item, 1)])?;
                (x, rest) =
                    (guess.table.product(x, guess.values[item as usize]), less_one(&rest, 0));
                if self.separate(items, [&longer, guess.sum(x)], rest.clone(), budget)? {
                    return Ok(());
                }
            }
        }
        Err(no_progress())
    }
}

fn no_progress() -> Error {
    Error::internal("a guess failed its proof and could not be corrected")
}
