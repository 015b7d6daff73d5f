//! Positions that have no move to a P-element, found without listing positions.
//!
//! Whether a component has a winning move depends only on the value of all the others. So a
//! position is summed up by its value and that of its context, and there are finitely many such pairs.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use fixedbitset::FixedBitSet;
use rustc_hash::FxHashMap;

use crate::budget::Budget;
use crate::error::Result;
use crate::monoid::Table;

/// One kind of component, as a guess sees it.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct Kind {
    pub value: u32,
    /// The values of its options, sorted.
    pub options: Vec<u32>,
}

/// The value of a position, and that of its context.
pub(super) type State = (u32, u32);

pub(super) struct Guess<'a> {
    pub table: &'a Table,
    pub is_p: &'a [bool],
    /// Each kind, with a positive weight that every move lowers.
    pub kinds: &'a [(Kind, u128)],
}

/// For each state that was reached: its least weight, and the state and the kind that led to it.
pub(super) struct Reached(pub FxHashMap<State, (u128, Option<(State, usize)>)>);

impl Reached {
    /// The kinds in the lightest position with this state.
    pub fn position(&self, state: State) -> Vec<usize> {
        std::iter::successors(self.0[&state].1, |step| self.0[&step.0].1)
            .map(|step| step.1)
            .collect()
    }
}

/// Stands for the value of the empty position, to tell it from others whose value is the identity.
const EMPTY: u32 = u32::MAX;

impl Guess<'_> {
    /// The contexts in which a kind has a move to P.
    pub fn wins(&self, kind: &Kind, budget: &Budget) -> Result<FixedBitSet> {
        let mut wins = FixedBitSet::with_capacity(self.is_p.len());
        for &option in &kind.options {
            budget.spend(self.is_p.len() / 8)?;
            wins.extend(
                self.table
                    .row(option)
                    .into_iter()
                    .enumerate()
                    .filter(|product| self.is_p[product.1 as usize])
                    .map(|product| product.0),
            );
        }
        Ok(wins)
    }

    /// Every state of a position that has a move, is called N together with its context, and has no
    /// move to P in that context. With `stops`, ends at the first whose context is the identity.
    pub fn stuck(&self, stops: bool, budget: &Budget) -> Result<(Reached, Option<State>)> {
        self.stuck_among(|x| !self.is_p[x as usize], stops, budget)
    }

    /// Likewise for one player of a partizan game, who moves to the elements marked by `is_p`.
    pub fn stuck_among(
        &self,
        is_won: impl Fn(u32) -> bool,
        stops: bool,
        budget: &Budget,
    ) -> Result<(Reached, Option<State>)> {
        let order = self.is_p.len();
        let (mut steps, mut seen) = (Vec::new(), FxHashMap::default());
        let mut by_weight: Vec<_> = self.kinds.iter().enumerate().collect();
        by_weight.sort_by_key(|kind| kind.1.1);
        for (number, (kind, weight)) in by_weight {
            let wins = self.wins(kind, budget)?;
            if seen.insert((kind.value, kind.options.is_empty(), wins.clone()), ()).is_none() {
                let (times, mut divided) = (self.table.row(kind.value), vec![Vec::new(); order]);
                (0..).zip(&times).for_each(|(rest, &context)| divided[context as usize].push(rest));
                steps.push((number, *weight, wins, times, divided));
            }
        }
        let starts =
            (0..order as u32).filter(|&context| is_won(context)).map(|context| (EMPTY, context));
        let mut reached = Reached(starts.clone().map(|state| (state, (0, None))).collect());
        let mut pending: BinaryHeap<_> = starts.map(|state| Reverse((0, state))).collect();
        let mut rows = vec![Vec::new(); order];
        while let Some(Reverse((weight, state))) = pending.pop() {
            let (value, context) =
                (if state.0 == EMPTY { 0 } else { state.0 as usize }, state.1 as usize);
            if weight > reached.0[&state].0 {
                continue;
            }
            if stops && state.0 != EMPTY && context == 0 {
                return Ok((reached, Some(state)));
            }
            if rows[value].is_empty() {
                budget.spend(order / 8)?;
                rows[value] = self.table.row(value as u32);
            }
            for (number, more, wins, times, divided) in &steps {
                budget.spend(1 + divided[context].len() / 4)?;
                if state.0 == EMPTY && self.kinds[*number].0.options.is_empty() {
                    continue;
                }
                for &rest in divided[context]
                    .iter()
                    .filter(|&&rest| !wins.contains(rows[value][rest as usize] as usize))
                {
                    let next = (times[value], rest);
                    let entry = reached.0.entry(next).or_insert((u128::MAX, None));
                    if weight + more < entry.0 {
                        *entry = (weight + more, Some((state, *number)));
                        pending.push(Reverse((weight + more, next)));
                    }
                }
            }
        }
        Ok((reached, None))
    }

    /// The lightest position of each value, among those made of the kinds that pass `test`.
    pub fn lightest(&self, test: impl Fn(&Kind) -> bool, budget: &Budget) -> Result<Reached> {
        let mut best = FxHashMap::<u32, (u128, usize)>::default();
        for (number, (kind, weight)) in self.kinds.iter().enumerate().filter(|kind| test(&kind.1.0))
        {
            best.entry(kind.value)
                .and_modify(|best| *best = (*weight, number).min(*best))
                .or_insert((*weight, number));
        }
        let mut steps: Vec<_> =
            best.into_iter().map(|(value, best)| (best, self.table.row(value))).collect();
        steps.sort_unstable();
        let (mut reached, mut pending) = (
            Reached(FxHashMap::from_iter([((0, 0), (0, None))])),
            BinaryHeap::from([Reverse((0, 0))]),
        );
        while let Some(Reverse((weight, value))) = pending.pop() {
            budget.spend(steps.len())?;
            for ((more, number), times) in &steps {
                let entry =
                    reached.0.entry((times[value as usize], 0)).or_insert((u128::MAX, None));
                if weight + more < entry.0 {
                    *entry = (weight + more, Some(((value, 0), *number)));
                    pending.push(Reverse((weight + more, times[value as usize])));
                }
            }
        }
        Ok(reached)
    }
}

/// The value in a state; the empty position has the identity.
pub(super) fn value_of(state: State) -> u32 {
    if state.0 == EMPTY { 0 } else { state.0 }
}
