//! Proves a guessed monoid, Φ and P-set, or finds a smallest position on which they are wrong.
//!
//! A guess is right just when it calls each position P exactly if that has a move, and none to a
//! position called P. A smallest position where this fails has options that are all called rightly,
//! so it is called wrongly itself.

use indexmap::IndexSet;
use num_traits::ToPrimitive;

use super::Quotient;
use super::build::Question;
use super::reduce::merge_indistinguishable;
use super::solver::Solution;
use super::source::{Source, Sum, Valuation};
use super::stuck::{Guess, Kind};
use crate::budget::Budget;
use crate::error::{Error, Result};
use crate::game::rulesets::{Period, Position, Rules};
use crate::game::{Game, Games};
use crate::monoid::{Monoid, Table, Word};

const MAX_ORDER: usize = 2_000_000;
const STEPS: u64 = 2_000_000_000;
/// Sizes count for this much more than the number of components, which only breaks ties.
const SIZE: u128 = 1 << 40;

/// Which condition a guess fails.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Fault {
    /// Called N, but no move leads to a position called P.
    NoMoveToP,
    /// Called P, but some move leads to a position called P.
    MoveToP,
    /// Called P, but the game is over.
    Over,
}

pub(crate) enum Verdict {
    /// The guess is right, and this is the true quotient.
    Proved(Box<Quotient>),
    Refuted(Game, Fault),
    /// A subposition that was given no value.
    Missing(Game),
    /// A bounded check found no fault, and no theorem goes further.
    Unknown(usize),
}

/// A guess with its indistinguishable elements merged.
pub(crate) struct Reduced {
    pub table: Table,
    pub is_p: Vec<bool>,
    /// The element of each of the words that it was made from.
    pub values: Vec<u32>,
    /// Whether the words generate the whole of the monoid, and nothing was merged.
    pub was_reduced: bool,
}

impl Reduced {
    /// The part of a commutative monoid that `words` generate, as a minimal machine.
    pub fn new(
        monoid: &Monoid,
        words: &[Word],
        p_set: &[Word],
        budget: &Budget,
    ) -> Result<Reduced> {
        if !monoid.is_commutative() {
            return Err(Error::invalid("A quotient is commutative, but this presentation is not."));
        }
        let generators: IndexSet<&Word> = words.iter().collect();
        let (table, elements) = Table::commutative(
            Word::default(),
            generators.len(),
            |x, generator, order| {
                budget.spend(8)?;
                if order > MAX_ORDER {
                    return Err(Error::too_large(format!(
                        "The guess is infinite or has more than {MAX_ORDER} elements, too many to check."
                    )));
                }
                monoid.product(x, generators[generator], budget)
            },
        )?;
        let p_set: IndexSet<&Word> = p_set.iter().collect();
        let is_p = Vec::from_iter(elements.iter().map(|x| p_set.contains(x)));
        let (table, is_p) = merge_indistinguishable(&table, &is_p, budget)?;
        Ok(Reduced {
            is_p,
            values: words
                .iter()
                .filter_map(|word| generators.get_index_of(word))
                .map(|generator| table.action(generator)[0])
                .collect(),
            was_reduced: monoid.order(budget)? == Some(table.order().into()),
            table,
        })
    }

    /// A lightest position that is called wrongly, as the kinds of its components.
    fn refute(
        &self,
        kinds: &[(Kind, u128)],
        budget: &Budget,
    ) -> Result<Option<(Vec<usize>, Fault)>> {
        let guess = Guess { table: &self.table, is_p: &self.is_p, kinds };
        let mut faults = Vec::new();
        let over = guess.lightest(|kind| kind.options.is_empty(), budget)?;
        let ended = over
            .0
            .iter()
            .filter(|state| self.is_p[state.0.0 as usize])
            .map(|(&state, found)| (found.0, state))
            .min();
        faults.extend(ended.map(|(weight, state)| (weight, over.position(state), Fault::Over)));
        let contexts = guess.lightest(|_| true, budget)?;
        let mut seen = IndexSet::new();
        for (number, (kind, weight)) in
            kinds.iter().enumerate().filter(|kind| seen.insert((&kind.1.0, kind.1.1)))
        {
            let (wins, times) = (guess.wins(kind, budget)?, self.table.row(kind.value));
            let wrong = wins
                .ones()
                .filter(|&context| self.is_p[times[context] as usize])
                .map(|context| (context as u32, 0));
            if let Some((rest, state)) = wrong.map(|state| (contexts.0[&state].0, state)).min() {
                faults.push((
                    weight + rest,
                    [vec![number], contexts.position(state)].concat(),
                    Fault::MoveToP,
                ));
            }
        }
        let stuck = budget.within(STEPS, || guess.stuck(true, budget))?;
        let (reached, found) = stuck.ok_or_else(|| {
            Error::too_large(
                "The answer is unknown: the check took all the work that it is allowed.",
            )
        })?;
        faults.extend(
            found.map(|state| (reached.0[&state].0, reached.position(state), Fault::NoMoveToP)),
        );
        Ok(faults.into_iter().min_by_key(|fault| fault.0).map(|fault| (fault.1, fault.2)))
    }

    /// Checks that the values are those of heaps 1, 2, 3…; with a `period`, the last so many repeat for ever.
    pub fn verify_heaps(
        self,
        games: &mut Games,
        rules: &Rules,
        period: Option<usize>,
        budget: &Budget,
    ) -> Result<Verdict> {
        let given = self.values.len();
        let period = period.map(|period| Period { period, preperiod: given + 1 - period });
        let theorem = rules.take_and_break().and_then(|code| code.period_rule());
        let last = period.map_or(given, |period| {
            theorem.map_or(3 * given, |theorem| theorem.values_needed(period))
        });
        let fold = |heap: usize| period.map_or(heap, |period| period.fold(&heap.into()));
        budget.reserve(last.saturating_mul(64))?;
        let values: Vec<_> = (0..=last)
            .map(|heap| if heap == 0 { 0 } else { self.values[fold(heap) - 1] })
            .collect();
        let heap = |games: &mut Games, heap| games.position(rules, &[rules.heap(heap, budget)?]);
        let verdict = match rules.take_and_break() {
            None => {
                let heaps: Vec<_> =
                    (0..=last).map(|size| heap(games, size)).collect::<Result<_>>()?;
                let skipped = usize::from(!games.is_over(heaps[0], budget)?);
                Reduced { values: values[skipped..].to_vec(), ..self }.verify(
                    games,
                    &heaps[skipped..],
                    skipped == 0,
                    budget,
                )?
            }
            Some(code) => {
                let question = Question::about_heaps(games, rules, last, budget)?;
                // A move that takes nothing leaves more heaps, so then more heaps must weigh less.
                let weight = |heap: usize| {
                    if code.splits_freely() {
                        heap as u128 * SIZE - 1
                    } else {
                        heap as u128 * SIZE + 1
                    }
                };
                let kinds = kinds(&question.source, &self.table, &values, budget)?;
                let mut distinct = indexmap::IndexMap::new();
                kinds
                    .into_iter()
                    .zip(0..)
                    .skip(1)
                    .for_each(|(kind, heap)| _ = distinct.entry(kind).or_insert(heap));
                let weighed: Vec<_> =
                    distinct.iter().map(|(kind, &heap)| (kind.clone(), weight(heap))).collect();
                match self.refute(&weighed, budget)? {
                    Some((position, fault)) => {
                        let heaps: Vec<_> = position
                            .into_iter()
                            .map(|kind| Position::heap(distinct[kind]))
                            .collect();
                        Verdict::Refuted(games.position(rules, &heaps)?, fault)
                    }
                    None => self.proved(games, question, &values, budget)?,
                }
            }
        };
        Ok(if matches!(verdict, Verdict::Proved(_)) && period.is_some() && theorem.is_none() {
            Verdict::Unknown(last)
        } else {
            verdict
        })
    }

    /// Checks that the values are those of some games, which hold every subposition of each.
    pub fn verify_games(
        self,
        games: &mut Games,
        listed: &[Game],
        budget: &Budget,
    ) -> Result<Verdict> {
        self.verify(games, listed, false, budget)
    }

    fn verify(
        self,
        games: &mut Games,
        listed: &[Game],
        are_heaps: bool,
        budget: &Budget,
    ) -> Result<Verdict> {
        let mut question = Question::default();
        let sums: Vec<Sum> =
            listed.iter().map(|&game| question.list(games, game, budget)).collect::<Result<_>>()?;
        let mut values = vec![None; question.source.listed.len()];
        for (sum, &value) in sums.iter().zip(&self.values) {
            if let [(item, 1)] = sum[..] {
                values[item as usize].get_or_insert(value);
            }
        }
        if let Some(missing) = values.iter().position(Option::is_none) {
            let game = question
                .seen
                .iter()
                .filter(|seen| *seen.1 as usize == missing)
                .map(|seen| *seen.0)
                .min();
            return Ok(Verdict::Missing(game.expect("every item is a game")));
        }
        let values: Vec<u32> = values.into_iter().flatten().collect();
        let (items, mut weighed) =
            (kinds(&question.source, &self.table, &values, budget)?, Vec::new());
        for ((sum, &value), &game) in sums.iter().zip(&self.values).zip(listed) {
            let parts = sum.iter().flat_map(|&(item, count)| {
                std::iter::repeat_n(&items[item as usize], count as usize)
            });
            let whole = parts.fold(Kind::empty(), |whole, part| whole.times(part, &self.table));
            let birthday = games.birthday(game, budget)?.to_u64().unwrap_or(u64::MAX);
            weighed.push((Kind { value, ..whole }, u128::from(birthday) * SIZE + 1));
        }
        if let Some((position, fault)) = self.refute(&weighed, budget)? {
            return Ok(Verdict::Refuted(
                games.sum(&position.into_iter().map(|kind| listed[kind]).collect::<Vec<_>>())?,
                fault,
            ));
        }
        question.heaps = if are_heaps { sums } else { Vec::new() };
        self.proved(games, question, &values, budget)
    }

    /// The quotient, listed afresh so that its generators come in the order of the items.
    fn proved(
        self,
        games: &Games,
        question: Question,
        values: &[u32],
        budget: &Budget,
    ) -> Result<Verdict> {
        let generators: IndexSet<u32> = values.iter().copied().collect();
        let step = |&x: &u32, generator: usize, _| {
            budget.tick().map(|()| self.table.product(x, generators[generator]))
        };
        let (table, old) = Table::commutative(0, generators.len(), step)?;
        let values: Vec<_> = values
            .iter()
            .filter_map(|value| generators.get_index_of(value))
            .map(|generator| table.action(generator)[0])
            .collect();
        let periods = question.source.periods(&values).filter(|periods| !periods.is_empty());
        let is_p = old.into_iter().map(|x| self.is_p[x as usize]).collect();
        Ok(Verdict::Proved(Box::new(
            question.answered(games, Solution { periods, ..Solution::new(table, is_p, values) }),
        )))
    }

    /// A monoid with its indistinguishable elements merged, under the names of its generators.
    pub fn of_monoid(monoid: &Monoid, p_set: &[Word], budget: &Budget) -> Result<Monoid> {
        let mut named = indexmap::IndexMap::new();
        for (letter, name) in monoid.names().iter().enumerate() {
            named
                .entry(monoid.normal_form(&Word::letter(letter), budget)?)
                .or_insert_with(|| name.clone());
        }
        let Reduced { table, is_p, .. } =
            Reduced::new(monoid, &named.keys().cloned().collect::<Vec<_>>(), p_set, budget)?;
        let reduced =
            Monoid::of_commutative_table(table, budget)?.renamed(named.into_values().collect());
        let listing = reduced.listing(budget)?;
        Ok(reduced
            .with_p_set(Some((0..).zip(is_p).filter(|x| x.1).map(|x| listing.word(x.0)).collect())))
    }
}

/// The kind of each item of a source, when they have these values.
pub(super) fn kinds(
    source: &Source,
    table: &Table,
    values: &[u32],
    budget: &Budget,
) -> Result<Vec<Kind>> {
    let mut rows = vec![Vec::new(); table.order()];
    let mut valuation = Valuation::new(source);
    let kind = |&value: &u32| {
        let options = valuation.next_options(
            source,
            table.order(),
            |x, y| rows[x as usize][y as usize],
            budget,
        )?;
        if rows[value as usize].is_empty() {
            budget.spend(table.order() / 8)?;
            rows[value as usize] = table.row(value);
        }
        valuation.push(source, value);
        Ok(Kind::new(value, options))
    };
    values.iter().map(kind).collect()
}
