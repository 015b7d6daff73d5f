//! Normal-play quotients, which are Sprague–Grundy theory, and how they sit inside misère ones.

use indexmap::IndexSet;

use super::build::Question;
use super::nim_values::NimValues;
use super::solver::Solution;
use super::{Element, Quotient};
use crate::budget::Budget;
use crate::error::{Error, Remedy, Result};
use crate::game::impartial::Progression;
use crate::game::rulesets::Rules;
use crate::game::{Game, Games};
use crate::monoid::Table;

/// How far a period is sought when no last heap is given.
const MAX_HEAP: usize = 50_000;

/// How the kernel of a misère quotient stands to the normal-play quotient.
pub(crate) struct NormalKernel {
    /// Whether z·Φ(G) ↦ the nim value of G is an isomorphism, z being the identity of the kernel.
    pub holds: bool,
    /// Whether positions with the same Φ always have the same nim value.
    pub is_faithful: bool,
    /// Whether z is the only P-element of the kernel.
    pub is_normal: bool,
    pub kernel: usize,
    pub normal: usize,
}

impl Question {
    fn normally(self, games: &Games, items: usize, budget: &Budget) -> Result<Quotient> {
        let values = NimValues::of_first(&self.source, items, budget)?;
        let generators: IndexSet<u32> =
            values.iter().copied().filter(|value| value.is_power_of_two()).collect();
        let (table, nimbers) = Table::commutative(0, generators.len(), |&x, generator, _| {
            budget.tick().map(|()| x ^ generators[generator])
        })?;
        let nimbers: IndexSet<u32> = nimbers.into_iter().collect();
        let periods = self.source.periods(&values).filter(|periods| !periods.is_empty());
        let values = values
            .iter()
            .filter_map(|value| nimbers.get_index_of(value))
            .map(|x| x as u32)
            .collect();
        let is_p = nimbers.iter().map(|&nimber| nimber == 0).collect();
        let solution = Solution { periods, ..Solution::new(table, is_p, values) };
        let quotient = Quotient { is_misere: false, ..self.answered(games, solution) };
        quotient.confirm_if_asked(budget)?;
        Ok(quotient)
    }
}

impl Quotient {
    pub(crate) fn normal_of_ruleset(
        games: &mut Games,
        rules: &Rules,
        last: Option<usize>,
        budget: &Budget,
    ) -> Result<Quotient> {
        let last =
            match (last, rules.take_and_break().and_then(|code| Some((code, code.period_rule()?))))
            {
                (Some(last), _) => Some(last),
                (None, Some((code, theorem))) => games
                    .nim_period(code, Some(MAX_HEAP), budget)?
                    .ok()
                    .and_then(Progression::without_saltus)
                    .map(|period| theorem.values_needed(period)),
                (None, None) => None,
            };
        let last = last.ok_or_else(|| {
            Error::too_large(
                "No period of the nim values is proved, so the whole quotient is unknown.",
            )
            .with_remedy(Remedy::FewerNormalHeaps(rules.name().to_owned()))
        })?;
        let question = Question::about_heaps(games, rules, last, budget)?;
        let items = question.source.items_through(last);
        question.normally(games, items, budget)
    }

    pub(crate) fn normal_of_games(
        games: &mut Games,
        roots: &[Game],
        budget: &Budget,
    ) -> Result<Quotient> {
        let question = Question::about_games(games, roots, budget)?;
        let items = question.source.listed.len();
        question.normally(games, items, budget)
    }

    /// Tests the Normal Kernel Hypothesis on the games that a misère quotient covers.
    pub(crate) fn normal_kernel(&self, games: &mut Games, budget: &Budget) -> Result<NormalKernel> {
        let (table, mut items) = (&self.solution.table, self.solution.values.len());
        if let (Some(ours), [code]) = (self.period(), &self.source.codes[..]) {
            let theirs = games.nim_period(code, Some(MAX_HEAP.max(2 * items)), budget)?.ok();
            let theirs = theirs.and_then(Progression::without_saltus).ok_or_else(|| {
                Error::too_large("The answer is unknown: no period of the nim values is proved.")
            })?;
            items =
                ours.preperiod.max(theirs.preperiod) + num_integer::lcm(ours.period, theirs.period);
        }
        let phi = |item: usize| {
            self.heap(item)
                .filter(|_| !self.source.codes.is_empty())
                .map_or_else(|| self.solution.values[item], |x| x.0)
        };
        let generators: IndexSet<_> = NimValues::of_first(&self.source, items, budget)?
            .into_iter()
            .enumerate()
            .map(|(item, value)| (phi(item), value))
            .collect();
        let step = |&(x, value): &(u32, u32), generator: usize, _| {
            budget.spend(4).map(|()| {
                (table.product(x, generators[generator].0), value ^ generators[generator].1)
            })
        };
        let both = Table::commutative((0, 0), generators.len(), step)?.1;
        let kernel = table.kernel(budget)?;
        let identity = kernel
            .iter()
            .copied()
            .find(|&x| table.product(x, x) == x)
            .expect("the kernel is a group");
        let normal = both.iter().map(|pair| pair.1).collect::<IndexSet<_>>().len();
        let in_kernel = both.iter().filter(|pair| kernel.binary_search(&pair.0).is_ok()).count();
        Ok(NormalKernel {
            holds: in_kernel == kernel.len() && in_kernel == normal,
            is_faithful: both.len() == table.order(),
            is_normal: kernel.iter().all(|&x| self.is_p(Element(x)) == (x == identity)),
            kernel: kernel.len(),
            normal,
        })
    }
}
