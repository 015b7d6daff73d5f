//! A finite quotient as plain data, and its checker, which shares with the solvers only the listing of a table.
//!
//! By induction on the position, the outcomes are right if for each player a position is called
//! won, moving first, just when it has a move to one called lost, or has no move and play is misère.
//! Whether a component has such a move depends only on the value of the rest, so a position can be
//! summed up by its own value and that of its context, and there are finitely many such pairs.

use std::collections::{BTreeMap, BTreeSet};

use fixedbitset::FixedBitSet;
use indexmap::IndexSet;
use serde::{Deserialize, Serialize};

use crate::budget::Budget;
use crate::error::{Result, require};
use crate::monoid::Table;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Claim {
    /// For each generator, its product with each element. Element 0 is the identity.
    pub actions: Vec<Vec<u32>>,
    /// A letter for each element.
    pub outcomes: String,
    /// The element of each item.
    pub phi: Vec<u32>,
}

impl Claim {
    /// The reduced commutative monoid that is claimed, and the claim's number for each of its elements.
    pub fn monoid(&self, budget: &Budget) -> Result<(Table, Vec<u32>)> {
        let order = self.outcomes.len();
        let in_range = |row: &Vec<u32>| row.iter().all(|&x| (x as usize) < order);
        require(
            order > 0 && self.outcomes.bytes().all(|letter| b"LRNP".contains(&letter)),
            "its outcomes are not the letters L, R, N and P",
        )?;
        require(
            in_range(&self.phi)
                && self.actions.iter().all(|action| action.len() == order && in_range(action)),
            "its tables do not fit its number of elements",
        )?;
        for (place, a) in self.actions.iter().enumerate() {
            budget.spend(place * order / 8)?;
            require(
                self.actions[..place]
                    .iter()
                    .all(|b| (0..order).all(|x| a[b[x] as usize] == b[a[x] as usize])),
                "its generators do not commute",
            )?;
            require(self.phi.contains(&a[0]), "one of its generators is the element of no game")?;
        }
        let mut actions: Vec<_> = self.actions.iter().collect();
        actions.sort_by_key(|action| self.phi.iter().position(|&x| x == action[0]));
        let (table, numbers) =
            Table::commutative(0, self.actions.len(), |&x: &u32, generator, _| {
                Ok(actions[generator][x as usize])
            })?;
        require(numbers.len() == order, "its generators do not generate it")?;
        let (mut classes, mut count): (Vec<usize>, _) =
            (self.outcomes.bytes().map(usize::from).collect(), 0);
        while count < order {
            budget.spend(order * (1 + self.actions.len() / 4))?;
            let mut kinds = IndexSet::<Vec<usize>>::new();
            classes = (0..order)
                .map(|x| {
                    kinds
                        .insert_full(
                            self.actions
                                .iter()
                                .map(|action| classes[action[x] as usize])
                                .chain([classes[x]])
                                .collect(),
                        )
                        .0
                })
                .collect();
            require(
                std::mem::replace(&mut count, kinds.len()) < kinds.len(),
                "two of its elements are indistinguishable",
            )?;
        }
        Ok((table, numbers))
    }
}

/// Checks one player's outcomes. A kind of component is its value, and those of the player's options.
pub(super) fn check(
    table: &Table,
    kinds: &BTreeSet<(u32, BTreeSet<u32>)>,
    [ours, theirs]: [&[bool]; 2],
    is_misere: bool,
    budget: &Budget,
) -> Result<()> {
    let (order, mut steps, mut partners) =
        (table.order(), Vec::<(u32, bool, FixedBitSet)>::new(), BTreeMap::new());
    for (value, options) in kinds {
        budget.spend(order / 8 + options.len() * (1 + order / 512) + steps.len())?;
        let mut wins = FixedBitSet::with_capacity(order);
        for &option in options {
            let lost = || {
                table
                    .row(option)
                    .into_iter()
                    .enumerate()
                    .filter(|product| !theirs[product.1 as usize])
                    .map(|product| product.0)
                    .collect()
            };
            wins.union_with(partners.entry(option).or_insert_with(lost));
        }
        let times = table.row(*value);
        require(
            wins.ones().all(|context| ours[times[context] as usize]),
            "a position that it calls lost has a winning move",
        )?;
        // A kind that wins wherever another of its value does can only do better.
        let is_alike =
            |step: &(u32, bool, FixedBitSet)| (step.0, step.1) == (*value, !options.is_empty());
        if !steps.iter().any(|step| is_alike(step) && step.2.is_subset(&wins)) {
            steps.retain(|step| !(is_alike(step) && wins.is_subset(&step.2)));
            steps.push((*value, !options.is_empty(), wins));
        }
    }
    let rows: Vec<_> = steps.iter().map(|step| table.row(step.0)).collect();
    let (mut ends, mut done) = (IndexSet::from([0]), 0);
    while let Some(&end) = ends.get_index(done) {
        require(
            ours[end as usize] == is_misere,
            "it has the wrong outcome where a player has no move",
        )?;
        ends.extend(
            steps.iter().zip(&rows).filter(|step| !step.0.1).map(|step| step.1[end as usize]),
        );
        done += 1;
    }
    // By value: the contexts in which some position is called won and has no winning move of its own.
    let mut stuck = vec![FixedBitSet::new(); order];
    let mut pending = BTreeMap::from([(
        (false, 0),
        (0..order).filter(|&context| ours[context]).collect::<FixedBitSet>(),
    )]);
    while let Some(((has_move, value), contexts)) = pending.pop_first() {
        budget.spend(steps.len() * order / 8)?;
        let row = table.row(value);
        for ((.., wins), times) in steps.iter().zip(&rows).filter(|step| has_move || step.0.1) {
            let larger = times[value as usize];
            stuck[larger as usize].grow(order);
            for rest in (0..order).filter(|&rest| {
                contexts.contains(times[rest] as usize) && !wins.contains(row[rest] as usize)
            }) {
                require(rest != 0, "a position that it calls won has no winning move")?;
                if !stuck[larger as usize].put(rest) {
                    pending.entry((true, larger)).or_default().grow_and_insert(rest);
                }
            }
        }
    }
    Ok(())
}
