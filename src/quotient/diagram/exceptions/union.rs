//! The union of two sets that are kept by their exceptions.

use super::{EMPTY_POSITION, Exceptions, NearValues, Nimber, Nimbers};
use crate::budget::Budget;
use crate::error::Result;
use crate::quotient::diagram::tabulate::Tabulate;
use crate::quotient::diagram::{NOTHING, Set, common_cycle};

impl Exceptions {
    /// The nim values all of whose positions are in the set.
    #[inline]
    pub(super) fn covered(&self, set: NearValues) -> Nimbers {
        set.values & !self.support(set.exceptions)
    }

    /// The exceptions of a set, or nothing if the other set has every position of their nim values.
    #[inline(always)]
    fn uncovered(&self, set: NearValues, other: NearValues) -> Set {
        let left = self.support(set.exceptions) & !self.covered(other);
        if left == Nimbers::NONE { NOTHING } else { set.exceptions }
    }

    #[inline(always)]
    pub(super) fn union(
        &mut self,
        a: NearValues,
        b: NearValues,
        budget: &Budget,
    ) -> Result<NearValues> {
        let values = a.values | b.values;
        let of_a = self.uncovered(a, b);
        let of_b = self.uncovered(b, a);
        // At any other nim value the union has no exception. To forget those values lets more unions share a result.
        let in_doubt = self.support(of_a) | self.support(of_b);
        let a = NearValues { values: a.values & in_doubt, exceptions: of_a };
        let b = NearValues { values: b.values & in_doubt, exceptions: of_b };
        let (later, earlier) = if of_a > of_b { (a, b) } else { (b, a) };
        if earlier == later || earlier == NearValues::exactly(Nimbers::NONE) {
            return Ok(NearValues { values, exceptions: later.exceptions });
        }
        let exceptions = match self.unions.get(later.exceptions, (later.values, earlier)) {
            Some(known) => known,
            None => self.union_of_nodes(later, earlier, budget)?,
        };
        Ok(NearValues { values, exceptions })
    }

    fn union_of_nodes(&mut self, a: NearValues, b: NearValues, budget: &Budget) -> Result<Set> {
        let level = self.nodes.level(a.exceptions).max(self.nodes.level(b.exceptions));
        let exceptions = if level == 0 {
            let holds = a.holds_only_position() || b.holds_only_position();
            let is_exception = holds != (a.values | b.values).has(Nimber::ZERO);
            if is_exception { EMPTY_POSITION } else { NOTHING }
        } else {
            let heap = Nimber::of_level(level);
            let x = self.along(a.exceptions, level);
            let y = self.along(b.exceptions, level);
            let a_values = [a.values, a.values.plus(heap)];
            let b_values = [b.values, b.values.plus(heap)];
            let cycle = Exceptions::with_values(level, common_cycle(x.cycle, y.cycle)?);
            budget.spend(cycle.length() as usize)?;
            let repeats = |sets: &Self, count| sets.repeats(&x, count) && sets.repeats(&y, count);
            self.tabulate_copying(level, cycle, repeats, |sets, count| {
                let parity = count as usize % 2;
                let a = NearValues { values: a_values[parity], exceptions: sets.slice(&x, count) };
                let b = NearValues { values: b_values[parity], exceptions: sets.slice(&y, count) };
                Ok(sets.union(a, b, budget)?.exceptions)
            })?
        };
        self.unions.insert(a.exceptions, (a.values, b), exceptions);
        Ok(exceptions)
    }
}
