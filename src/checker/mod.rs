//! The checker of stored quotients. It is written to be read beside docs/format.md.
//!
//! It shares no code with any solver: it has its own moves, sets, multiplication and test for a
//! period, and imports from the rest of dal only the budget and the type of errors.
//!
//! | file | job |
//! | --- | --- |
//! | `format`, `items` | the file, and the moves of the games that it is about |
//! | `monoid`, `finite` | a finite proof |
//! | `automaton`, `moves`, `presence`, `infinite`, `witness`, over `sets` | an infinite proof |
//! | `report` | what a true proof proves, in words |
//!
//! A false proof gets an error of the kind `Invalid`, whose message ends a sentence.

mod automaton;
mod finite;
pub(crate) mod format;
mod infinite;
mod items;
mod monoid;
mod moves;
mod presence;
mod report;
mod sets;
mod witness;

pub(crate) use self::finite::Period;
use self::format::{File, Table};
use self::items::Items;
use self::moves::Levels;
pub(crate) use self::report::{Report, TRUSTED};
use crate::budget::Budget;
use crate::error::{Error, Result};

pub(crate) fn check(file: &File, budget: &Budget) -> Result<Report> {
    let items = Items::of(file)?;
    match (&file.finite, &file.infinite) {
        (Some(table), None) if file.misere || !items.is_partizan() => {
            finite::check(table, std::slice::from_ref(&items), file.misere, budget)?;
            let period = match items.reach() {
                Some(reach) => finite::period(&table.phi, &reach, budget)?,
                None => None,
            };
            Ok(Report::of_table(file, table, period))
        }
        (None, Some(automaton)) if file.misere && !items.is_partizan() => {
            let levels = Levels::of(&items, budget)?;
            infinite::check(automaton, &levels, budget)?;
            Ok(Report::of_automaton(file, automaton, &levels.first_items))
        }
        _ => Err(Error::invalid("it does not hold one quotient that fits its games")),
    }
}

/// Checks one table for all sums of the games of several files, which hold no proofs themselves.
/// `phi` lists the items of one file after another. Gives each file's period, if it has one.
pub(crate) fn check_together(
    subjects: &[File],
    table: &Table,
    is_misere: bool,
    budget: &Budget,
) -> Result<Vec<Option<Period>>> {
    let families = subjects.iter().map(Items::of).collect::<Result<Vec<_>>>()?;
    finite::check(table, &families, is_misere, budget)?;
    let mut periods = Vec::new();
    let mut later = &table.phi[..];
    for family in &families {
        let (phi, rest) = later.split_at(family.len());
        later = rest;
        periods.push(match family.reach() {
            Some(reach) => finite::period(phi, &reach, budget)?,
            None => None,
        });
    }
    Ok(periods)
}
