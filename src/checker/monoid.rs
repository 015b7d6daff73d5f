//! The monoid that a table claims, and which of its elements each player wins.

use std::collections::HashSet;

use fixedbitset::FixedBitSet;

use super::format::Table;
use super::items::Player;
use crate::budget::Budget;
use crate::error::{Result, require};

/// Elements are numbers below the order, and this is the identity.
pub(super) const IDENTITY: usize = 0;

/// `element` is `parent` times a generator.
struct Branch {
    element: usize,
    parent: usize,
    generator: usize,
}

/// Maps that commute, and that reach every element from the identity, make the elements a
/// commutative monoid: to multiply by x, apply the maps that lead from the identity to x.
pub(super) struct Monoid<'a> {
    actions: &'a [Vec<u32>],
    outcomes: &'a [u8],
    /// A way to reach each element but the identity. Parents come before their children.
    tree: Vec<Branch>,
}

impl<'a> Monoid<'a> {
    pub fn of(table: &'a Table, budget: &Budget) -> Result<Monoid<'a>> {
        let actions = &table.actions[..];
        let outcomes = table.outcomes.as_bytes();
        let order = outcomes.len();
        require(
            order > 0 && outcomes.iter().all(|letter| b"LRNP".contains(letter)),
            "its outcomes are not the letters L, R, N and P",
        )?;
        require(
            actions.iter().all(|action| action.len() == order)
                && actions.iter().flatten().chain(&table.phi).all(|&x| (x as usize) < order),
            "its tables do not fit its number of elements",
        )?;
        for (place, a) in actions.iter().enumerate() {
            budget.spend(table.phi.len() / 16)?;
            require(
                table.phi.contains(&a[IDENTITY]),
                "one of its generators is the element of no game",
            )?;
            for b in &actions[..place] {
                budget.spend(1 + order / 16)?;
                let commute = (0..order).all(|x| a[b[x] as usize] == b[a[x] as usize]);
                require(commute, "its generators do not commute")?;
            }
        }

        let mut tree = Vec::new();
        let mut is_reached = vec![false; order];
        let mut pending = vec![IDENTITY];
        is_reached[IDENTITY] = true;
        while let Some(parent) = pending.pop() {
            for (generator, action) in actions.iter().enumerate() {
                let element = action[parent] as usize;
                if !is_reached[element] {
                    is_reached[element] = true;
                    tree.push(Branch { element, parent, generator });
                    pending.push(element);
                }
            }
        }
        require(tree.len() + 1 == order, "its generators do not generate it")?;
        Ok(Monoid { actions, outcomes, tree })
    }

    pub fn order(&self) -> usize {
        self.outcomes.len()
    }

    /// The product of `x` with each element.
    pub fn row(&self, x: usize, budget: &Budget) -> Result<Vec<u32>> {
        budget.spend(1 + self.order() / 16)?;
        let mut row = vec![x as u32; self.order()];
        for branch in &self.tree {
            row[branch.element] = self.actions[branch.generator][row[branch.parent] as usize];
        }
        Ok(row)
    }

    /// Whether the table says that `player` wins, moving first.
    pub fn is_won(&self, x: usize, player: Player) -> bool {
        self.outcomes[x] == b'N' || self.outcomes[x] == b"LR"[player as usize]
    }

    /// For each element x, the contexts c for which `player` loses xc, moving first.
    pub fn lost_beside(&self, player: Player, budget: &Budget) -> Result<Vec<FixedBitSet>> {
        let mut sets = Vec::new();
        for x in 0..self.order() {
            let mut lost = FixedBitSet::with_capacity(self.order());
            for (context, product) in self.row(x, budget)?.into_iter().enumerate() {
                lost.set(context, !self.is_won(product as usize, player));
            }
            sets.push(lost);
        }
        Ok(sets)
    }
}

/// Checks that some context tells each two elements apart, given each player's `lost_beside`.
pub(super) fn check_reduced(left: &[FixedBitSet], right: &[FixedBitSet]) -> Result<()> {
    let distinct: HashSet<_> = left.iter().zip(right).collect();
    require(distinct.len() == left.len(), "two of its elements are indistinguishable")
}
