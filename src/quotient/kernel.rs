//! The heaps from which misère play is normal play.
//!
//! Call a heap *normal* if every position that has it has the same outcome in both conventions. The heaps of 0.644
//! from 28 to 63 are normal, as its quotient to heap 63 shows. Every move from heap 64 leaves one of them, so the
//! Sprague–Grundy strategy never has to leave such positions while heap 64 is there. Hence heap 64 is normal, and by
//! induction so are all larger ones. Their elements follow from their nim values, with no more search.
//!
//! The elements of normal heaps lie in the kernel, which is then a group of nimbers. The theorem is proved in
//! docs/impartial.md, under "Where misère play is normal play".

use fixedbitset::FixedBitSet;

use super::nim_values::NimValues;
use super::p_set::past_order;
use super::solver::Solution;
use super::source::Source;
use crate::budget::Budget;
use crate::error::Result;
use crate::game::rulesets::Period;
use crate::monoid::Table;

/// Every position with a heap above this one is proved to have the same outcome as in normal play.
#[derive(Clone, Copy)]
pub(super) struct NormalBeyond {
    pub heap: usize,
    /// That of any sum of the items that were solved before the proof.
    pub largest_nim_value: usize,
}

/// The kernel of a proved quotient, beyond which every heap is normal.
pub(super) struct Kernel<'a> {
    nim_values: NimValues<'a>,
    /// By their nim values. The first is the kernel's identity, and is its only P-element.
    elements: Vec<u32>,
}

/// The elements of the last heaps solved: enough that every move from a later heap leaves one of them, or a later one.
/// `None` if no heaps are enough, or if later heaps have no moves.
fn last_elements(solution: &Solution, source: &Source) -> Option<Vec<u32>> {
    let next = source.sizes_within(solution.values.len());
    let mut elements = Vec::new();
    for (place, code) in source.codes.iter().enumerate() {
        let least_left = next.checked_sub(code.reach()?)?;
        if least_left == 0 || !code.has_move(&next.into()) {
            return None;
        }
        for heap in least_left.div_ceil(code.parts())..next {
            elements.push(solution.values[source.item(place, heap)]);
        }
    }
    Some(elements)
}

/// All the multiples of some elements.
struct Ideal {
    members: FixedBitSet,
    p_element: u32,
}

impl Ideal {
    /// `None` unless it has just one P-element.
    fn generated_by(mut pending: Vec<u32>, solution: &Solution) -> Option<Ideal> {
        let table = &solution.table;
        let mut members = FixedBitSet::with_capacity(table.order());
        let mut p_element = None;
        while let Some(x) = pending.pop() {
            if members.put(x as usize) {
                continue;
            }
            if solution.is_p[x as usize] && p_element.replace(x).is_some() {
                return None;
            }
            pending.extend((0..table.generators()).map(|g| table.action(g)[x as usize]));
        }
        Some(Ideal { members, p_element: p_element? })
    }
}

impl<'a> Kernel<'a> {
    /// `None` unless the solution shows that all later heaps are normal.
    pub fn of(
        solution: &Solution,
        source: &'a Source,
        budget: &Budget,
    ) -> Result<Option<Kernel<'a>>> {
        let last = last_elements(solution, source);
        let Some(ideal) = last.and_then(|last| Ideal::generated_by(last, solution)) else {
            return Ok(None);
        };
        // Call that P-element z. We show that z·Φ(G) and the nim value of G determine each other, for every sum G.
        let table = &solution.table;
        let z = ideal.p_element;
        let times_z = table.row(z);
        if ideal.members.ones().any(|x| times_z[x] as usize != x) {
            return Ok(None);
        }
        let mut nim_values = NimValues::new(source, budget)?;
        let mut elements = vec![z];
        for (item, &x) in solution.values.iter().enumerate() {
            let nim_value = nim_values.of(item, budget)?;
            let in_kernel = times_z[x as usize];
            // By the mex rule, the first nim value outside a group of nimbers is the order of that group.
            if nim_value == elements.len() {
                let times_x = table.row(x);
                if times_x[in_kernel as usize] != z || elements.contains(&in_kernel) {
                    return Ok(None);
                }
                let coset = Vec::from_iter(elements.iter().map(|&y| times_x[y as usize]));
                elements.extend(coset);
            }
            if elements.get(nim_value) != Some(&in_kernel) {
                return Ok(None);
            }
        }
        Ok(Some(Kernel { nim_values, elements }))
    }

    /// Adds heaps to the solution until it has so many items, or has a period. It is a solution even after an error.
    pub fn extend(
        mut self,
        solution: &mut Solution,
        items: usize,
        max_order: usize,
        budget: &Budget,
    ) -> Result<()> {
        let source = self.nim_values.source;
        solution.normal_beyond = Some(NormalBeyond {
            heap: source.sizes_within(solution.values.len() - 1),
            largest_nim_value: self.elements.len() - 1,
        });
        while solution.values.len() < items && solution.periods.is_none() {
            let nim_value = self.nim_values.of(solution.values.len(), budget)?;
            if nim_value == self.elements.len() {
                if solution.table.order() + self.elements.len() > max_order {
                    return Err(past_order(max_order));
                }
                self.double(solution, budget)?;
            }
            solution.values.push(self.elements[nim_value]);
            let count = solution.values.len();
            // Elements determine nim values, so they can have no period before those do.
            let is_time = self.nim_values.have_periods()
                && Period::is_worth_testing(source.sizes_within(count));
            if is_time || count == items {
                solution.periods = source.periods(&solution.values);
            }
            budget.report(|| source.stage(count, items, solution.table.order()));
        }
        Ok(())
    }

    /// Adds a generator for the next power of two. It takes every element into the kernel, and changes nothing else.
    fn double(&mut self, solution: &mut Solution, budget: &Budget) -> Result<()> {
        #[derive(Clone, Copy, PartialEq, Eq, Hash)]
        struct Product {
            old: u32,
            has_new: bool,
        }
        let table = &solution.table;
        let new = table.generators();
        let times_z = table.row(self.elements[0]);
        budget.allocate(4 * (new + 1) * (table.order() + self.elements.len()))?;
        let step = |x: &Product, generator: usize, _| {
            budget.tick()?;
            Ok(if generator == new {
                Product { old: times_z[x.old as usize], has_new: !x.has_new }
            } else {
                Product { old: table.action(generator)[x.old as usize], ..*x }
            })
        };
        // The old generators come first, so the old elements keep their numbers.
        let (table, _) = Table::commutative(Product { old: 0, has_new: false }, new + 1, step)?;
        let coset = Vec::from_iter(self.elements.iter().map(|&x| table.action(new)[x as usize]));
        self.elements.extend(coset);
        solution.is_p.resize(table.order(), false);
        solution.table = table;
        Ok(())
    }
}
