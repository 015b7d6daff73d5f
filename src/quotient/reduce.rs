//! Merges the elements of a commutative monoid that no context tells apart.

use crate::budget::Budget;
use crate::coinduction::Machine;
use crate::error::Result;
use crate::monoid::Table;

/// A monoid as a machine: each generator is a button, and the light is on in P.
pub(crate) fn as_machine(table: &Table, lights: impl Iterator<Item = u32>) -> Machine {
    let next = (0..table.order())
        .flat_map(|x| (0..table.generators()).map(move |button| table.action(button)[x]));
    Machine::from_rows(table.generators(), next.collect(), lights.collect())
}

/// The reduced monoid, with the same generators, and its P-elements.
pub(super) fn merge_indistinguishable(
    table: &Table,
    is_p: &[bool],
    budget: &Budget,
) -> Result<(Table, Vec<bool>)> {
    let machine = as_machine(table, is_p.iter().map(|&is_p| is_p.into()));
    let (minimal, _) = machine.merged(&machine.classes(budget)?);
    let (table, states) = Table::commutative(0, table.generators(), |&state, button, _| {
        budget.tick().map(|()| minimal.row(state)[button])
    })?;
    Ok((table, states.iter().map(|&state| minimal.lights()[state as usize] == 1).collect()))
}
