//! Checks a finite quotient against the rules.
//!
//! In misère Nim with heaps of 1, the table has the elements 1 and a, with a² = 1, and calls 1 won
//! and a lost. That is right, because the empty position is won, every move from a lost element
//! goes to a won one, and every other won position has a move to a lost one.
//!
//! In general, by induction on the position, the table gives every sum its true outcome if these
//! hold for each player, who is to move:
//!
//! 1. A position in which the player has no move is called won in misère play, lost in normal play.
//! 2. A position with a move to one that the opponent is said to lose is called won.
//! 3. A position that has a move, and is called won, has such a move.
//!
//! If also no two elements are alike in all contexts, the table is the quotient.

use std::collections::{BTreeMap, BTreeSet};

use fixedbitset::FixedBitSet;
use indexmap::IndexSet;

use super::format::Table;
use super::items::{Items, Player, Reach};
use super::kernel::Kernel;
use super::monoid::{IDENTITY, Monoid, check_reduced};
use super::splits::{LONG, Splits};
use crate::budget::Budget;
use crate::error::{Result, require};

/// With no more items than this, each is tested directly, and no use is made of nim values.
const FEW_ITEMS: usize = 256;

/// All that the three conditions ask of an item.
#[derive(PartialEq, Eq, Hash)]
struct Kind {
    value: usize,
    has_move: bool,
    /// The values of the rest of a position for which some move in this item wins.
    wins_beside: FixedBitSet,
}

/// The items of each family are numbered from 0, and `phi` lists one family after another.
pub(super) fn check(
    table: &Table,
    families: &[Items<'_>],
    is_misere: bool,
    budget: &Budget,
) -> Result<()> {
    require(
        families.iter().map(Items::len).sum::<usize>() == table.phi.len(),
        "it does not hold one quotient that fits its games",
    )?;
    let monoid = Monoid::of(table, budget)?;
    let mut times = vec![Vec::new(); monoid.order()];
    for &value in &table.phi {
        if times[value as usize].is_empty() {
            times[value as usize] = monoid.row(value as usize, budget)?;
        }
    }
    let claim = Claim { monoid, times, phi: &table.phi, families, is_misere, budget };

    let left_loses = claim.monoid.lost_beside(Player::Left, budget)?;
    if families.iter().any(Items::is_partizan) {
        let right_loses = claim.monoid.lost_beside(Player::Right, budget)?;
        check_reduced(&left_loses, &right_loses)?;
        claim.check_player(Player::Left, &right_loses)?;
        claim.check_player(Player::Right, &left_loses)
    } else {
        require(
            !table.outcomes.contains(['L', 'R']),
            "it gives an impartial game a partizan outcome",
        )?;
        check_reduced(&left_loses, &left_loses)?;
        claim.check_player(Player::Left, &left_loses)
    }
}

struct Claim<'a> {
    monoid: Monoid<'a>,
    /// `times[h][x]` is hx, for each h that is the value of an item.
    times: Vec<Vec<u32>>,
    phi: &'a [u32],
    families: &'a [Items<'a>],
    is_misere: bool,
    budget: &'a Budget,
}

impl Claim<'_> {
    fn check_player(&self, player: Player, opponent_loses: &[FixedBitSet]) -> Result<()> {
        let kinds = self.kinds(player, opponent_loses)?;
        self.check_ends(player, &kinds)?;
        for kind in &kinds {
            self.budget.spend(1 + self.monoid.order() / 16)?;
            for rest in kind.wins_beside.ones() {
                let whole = self.times[kind.value][rest] as usize;
                require(
                    self.monoid.is_won(whole, player),
                    "a position that it calls lost has a winning move",
                )?;
            }
        }
        self.check_wins(player, &kinds)
    }

    /// The different kinds among the items that need a test, those with a move first.
    fn kinds(&self, player: Player, opponent_loses: &[FixedBitSet]) -> Result<Vec<Kind>> {
        let kinds = match self.kinds_outside_kernel(player, opponent_loses)? {
            Some(kinds) => kinds,
            None => self.all_kinds(player, opponent_loses)?,
        };
        let mut kinds = Vec::from_iter(kinds);
        kinds.sort_by_key(|kind| !kind.has_move);
        Ok(kinds)
    }

    fn all_kinds(&self, player: Player, opponent_loses: &[FixedBitSet]) -> Result<IndexSet<Kind>> {
        let mut kinds = IndexSet::new();
        self.for_each_item(player, |value, options| {
            kinds.insert(self.kind(value, options, opponent_loses)?);
            Ok(())
        })?;
        Ok(kinds)
    }

    /// Those of the items that the kernel does not decide. `None` unless every item obeys the mex rule in the kernel.
    fn kinds_outside_kernel(
        &self,
        player: Player,
        opponent_loses: &[FixedBitSet],
    ) -> Result<Option<IndexSet<Kind>>> {
        let Some(kernel) = self.kernel()? else { return Ok(None) };
        let mut kinds = IndexSet::new();
        let mut all_obey = true;
        self.for_each_item(player, |value, options| {
            self.budget.spend(self.monoid.order() / 16)?;
            all_obey &= kernel.obeys_mex_rule(value, options);
            if !kernel.decides(value, options) {
                kinds.insert(self.kind(value, options, opponent_loses)?);
            }
            Ok(())
        })?;
        Ok(all_obey.then_some(kinds))
    }

    fn kernel(&self) -> Result<Option<Kernel>> {
        if self.phi.len() <= FEW_ITEMS || self.families.iter().any(Items::is_partizan) {
            return Ok(None);
        }
        Kernel::of(&self.monoid, self.phi, &self.times, self.budget)
    }

    fn kind(
        &self,
        value: usize,
        options: &FixedBitSet,
        opponent_loses: &[FixedBitSet],
    ) -> Result<Kind> {
        let order = self.monoid.order();
        let mut wins_beside = FixedBitSet::with_capacity(order);
        for option in options.ones() {
            self.budget.spend(1 + order / 1024)?;
            wins_beside.union_with(&opponent_loses[option]);
        }
        Ok(Kind { value, has_move: !options.is_clear(), wins_beside })
    }

    /// Visits the value of each item, with the values of the player's options.
    fn for_each_item(
        &self,
        player: Player,
        mut visit: impl FnMut(usize, &FixedBitSet) -> Result<()>,
    ) -> Result<()> {
        let mut first_item = 0;
        for family in self.families {
            let phi = &self.phi[first_item..first_item + family.len()];
            first_item += family.len();
            let mut splits = Splits::new(phi, &self.times);
            for (item, &value) in phi.iter().enumerate() {
                let mut options = FixedBitSet::with_capacity(self.monoid.order());
                let long_splits =
                    family.for_each_short_option(item, player, LONG, self.budget, |option| {
                        let mut product = IDENTITY;
                        for term in option {
                            self.budget.spend(term.count as usize)?;
                            let times = &self.times[phi[term.of as usize] as usize];
                            for _ in 0..term.count {
                                product = times[product] as usize;
                            }
                        }
                        options.insert(product);
                        Ok(())
                    })?;
                for counters in long_splits {
                    splits.add_values(counters, &mut options, self.budget)?;
                }
                visit(value as usize, &options)?;
            }
        }
        Ok(())
    }

    /// Condition 1, for every product of the items in which the player has no move.
    fn check_ends(&self, player: Player, kinds: &[Kind]) -> Result<()> {
        let mut seen = BTreeSet::from([IDENTITY]);
        let mut pending = vec![IDENTITY];
        while let Some(end) = pending.pop() {
            self.budget.spend(kinds.len())?;
            require(
                self.monoid.is_won(end, player) == self.is_misere,
                "it has the wrong outcome where a player has no move",
            )?;
            for kind in kinds.iter().filter(|kind| !kind.has_move) {
                let larger = self.times[kind.value][end] as usize;
                if seen.insert(larger) {
                    pending.push(larger);
                }
            }
        }
        Ok(())
    }

    /// Condition 3. A position that breaks it is called won, and none of its items has a winning
    /// move. Go through such a position an item at a time, in the order of the kinds. Let v be the
    /// value of the items so far and c that of the others. The walk starts with v = 1 and c won,
    /// and ends with c = 1. There are finitely many pairs (v, c), so all walks can be followed.
    fn check_wins(&self, player: Player, kinds: &[Kind]) -> Result<()> {
        let order = self.monoid.order();
        let won: FixedBitSet = (0..order).filter(|&x| self.monoid.is_won(x, player)).collect();
        // For each v, the c that walks of one step or more have reached.
        let mut reached = BTreeMap::<usize, FixedBitSet>::new();
        for kind in kinds {
            let times = &self.times[kind.value];
            let mut pending = reached.clone();
            if kind.has_move {
                pending.entry(IDENTITY).or_default().union_with(&won);
            }
            while let Some((so_far, others)) = pending.pop_first() {
                let times_so_far = self.monoid.row(so_far, self.budget)?;
                let larger = times[so_far] as usize;
                let known =
                    reached.entry(larger).or_insert_with(|| FixedBitSet::with_capacity(order));
                for rest in 0..order {
                    let is_next = others.contains(times[rest] as usize)
                        && !kind.wins_beside.contains(times_so_far[rest] as usize);
                    if is_next && !known.put(rest) {
                        require(
                            rest != IDENTITY,
                            "a position that it calls won has no winning move",
                        )?;
                        pending.entry(larger).or_default().grow_and_insert(rest);
                    }
                }
            }
        }
        Ok(())
    }
}

/// Φ(n + `period`) = Φ(n) for all n ≥ `preperiod`.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Period {
    pub period: usize,
    pub preperiod: usize,
}

/// The least period that carries a checked table on to every heap, if there is one.
///
/// Let a move take at most t counters and leave at most k heaps, and let Φ have period p from
/// n₀ ≥ 1 on, as far as it is listed. Each option of a heap n ≥ k(n₀ + p) + t has a part of at least
/// n₀ + p, and each option of n − p has a part of at least n₀. So n and n − p have the same option
/// values. Given the same value they are of one kind, and the three conditions still hold. (This is
/// the periodicity theorem of Plambeck and Siegel, *Misère quotients for impartial games*.)
pub(super) fn period(phi: &[u32], reach: &Reach, budget: &Budget) -> Result<Option<Period>> {
    for period in 1..phi.len() {
        let mut preperiod = phi.len() - period;
        while preperiod > 0 && phi[preperiod - 1] == phi[preperiod - 1 + period] {
            budget.tick()?;
            preperiod -= 1;
        }
        let needed = (reach.heaps * (preperiod.max(1) + period)).saturating_add(reach.counters);
        if needed <= phi.len() {
            return Ok(Some(Period { period, preperiod }));
        }
    }
    Ok(None)
}
