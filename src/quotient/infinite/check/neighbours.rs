//! The checker's own account of how moves change the counts that the automaton reads.

use std::collections::BTreeMap;

use crate::budget::Budget;
use crate::error::Result;
use crate::quotient::diagram::{
    Counts, Cut, Cycle, Diagrams, EVERYTHING, MoveList, Mover, NOTHING, Set,
};
use crate::quotient::infinite::proof::{Follower, Proof};
use crate::quotient::infinite::turn::{Move, to_move};

/// Moves that add the same to each wild count.
pub(super) struct Group {
    pub offset: Vec<i64>,
    /// The place of the heap that moves, if it is wild.
    pub wild: Option<usize>,
    pub moves: MoveList,
}

impl Proof {
    pub(super) fn place(&self, level: u32) -> Option<usize> {
        self.wild.iter().position(|&wild| wild == level)
    }

    /// `heaps` lists the options of each level, from level 1.
    pub(super) fn groups(
        &self,
        heaps: &[Vec<Move>],
        diagrams: &mut Diagrams,
        budget: &Budget,
    ) -> Result<Vec<Group>> {
        let mut groups = BTreeMap::<_, BTreeMap<Mover, Vec<Counts>>>::new();
        for (level, option) in (1..)
            .zip(heaps)
            .flat_map(|(level, options)| options.iter().map(move |option| (level, option)))
        {
            let beside = to_move(diagrams, option.by)?;
            let option = &option.leaves;
            let (mut offset, wild) = (self.wild_counts(option), self.place(level));
            wild.into_iter().for_each(|place| offset[place] -= 1);
            let level = if wild.is_some() { 0 } else { level };
            let mut cases = vec![(offset, Mover { level, cut: None, beside })];
            for &follower in &self.followers {
                let added = option.iter().find(|term| term.0 == follower.level).map(|term| term.1);
                if added.is_some() || follower.level == level {
                    budget.spend(32 * cases.len())?;
                    cases = self.split(cases, follower, added, diagrams, budget)?;
                }
            }
            let periodic: Counts =
                option.iter().copied().filter(|term| self.place(term.0).is_none()).collect();
            for (offset, mover) in cases {
                groups
                    .entry((offset, wild))
                    .or_default()
                    .entry(mover)
                    .or_default()
                    .push(periodic.clone());
            }
        }
        let group = |((offset, wild), moves)| Group { offset, wild, moves: diagrams.moves(moves) };
        Ok(groups.into_iter().map(group).collect())
    }

    /// Splits each case by the whole periods that a follower gains when some are `added`, or else loses when one moves.
    fn split(
        &self,
        cases: Vec<(Vec<i64>, Mover)>,
        follower: Follower,
        added: Option<u32>,
        diagrams: &mut Diagrams,
        budget: &Budget,
    ) -> Result<Vec<(Vec<i64>, Mover)>> {
        let Follower { level, preperiod, period, .. } = follower;
        let mut ways = Vec::new();
        if let Some(added) = added {
            let gain = |count: u32| {
                (i64::from(count) + i64::from(added) - i64::from(preperiod)).max(0)
                    / i64::from(period)
            };
            for periods in gain(0)..=gain(follower.length() - 1) {
                let slices: Vec<_> =
                    (0..follower.length()).map(|count| Set::from(gain(count) == periods)).collect();
                ways.push((periods, None, diagrams.sequence(level, &slices, period as usize)?));
            }
        } else {
            let whole = 1 << follower.length();
            let cycle = Cycle { preperiod: preperiod + 1, period };
            ways.push((0, Some(Cut { cycle, may_move: !whole }), EVERYTHING));
            ways.push((-1, Some(Cut { cycle, may_move: whole }), EVERYTHING));
        }
        let mut split = Vec::new();
        for ((offset, mover), &(periods, cut, beside)) in
            cases.iter().flat_map(|case| ways.iter().map(move |way| (case, way)))
        {
            let (mut offset, beside) =
                (offset.clone(), diagrams.intersection(mover.beside, beside, budget)?);
            offset[self.place(follower.like).expect("a follower is like a wild heap")] +=
                periods * i64::from(follower.copies);
            split.push((offset, Mover { cut: cut.or(mover.cut), beside, ..*mover }));
        }
        Ok(split)
    }

    /// The positions of the heaps that are not wild, by the least that their followers add to one wild count.
    pub(super) fn least_added(
        &self,
        wild: u32,
        diagrams: &mut Diagrams,
        budget: &Budget,
    ) -> Result<BTreeMap<i64, Set>> {
        let mut sets = BTreeMap::from([(0, EVERYTHING)]);
        for follower in self.followers.iter().filter(|follower| follower.like == wild) {
            let (copies, before) = (i64::from(follower.copies), std::mem::take(&mut sets));
            budget.spend(32 * before.len())?;
            for total in before.keys().flat_map(|&total| [total, total + copies]) {
                let [few, many] = [total, total - copies]
                    .map(|total| before.get(&total).copied().unwrap_or(NOTHING));
                let mut slices = vec![few; follower.length() as usize];
                slices.push(many);
                sets.insert(total, diagrams.sequence(follower.level, &slices, 1)?);
            }
        }
        Ok(sets)
    }
}
