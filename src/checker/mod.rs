//! The checker of stored quotients. It is written to be read beside docs/format.md.
//!
//! It shares no code with any solver: it has its own moves, sets, multiplication and test for a
//! period, and imports from the rest of dal only the budget and the type of errors.
//!
//! | file | job |
//! | --- | --- |
//! | `format`, `items` | the file, and the moves of the games that it is about |
//! | `monoid`, `finite`, `splits` | a finite proof |
//! | `automaton`, `moves`, `presence`, `infinite`, `witness`, over `sets` | an infinite proof |
//! | `linear`, over `questions` and `polyhedra` | P-positions that are given by inequalities |
//! | `race` and `declared`, over those | a race beside larger heaps |
//! | `octal`, then `lead` or `sizes` and `runs` | a rule for all the heaps of an octal game |
//! | `report` | what a true proof proves, in words |
//!
//! A false proof gets an error of the kind `Invalid`, whose message ends a sentence.

mod automaton;
mod declared;
mod finite;
pub(crate) mod format;
mod infinite;
mod items;
mod kernel;
mod lead;
mod linear;
mod monoid;
mod moves;
mod octal;
mod polyhedra;
mod presence;
mod questions;
mod race;
mod report;
mod runs;
mod sets;
mod sizes;
mod splits;
#[cfg(test)]
mod tests;
mod witness;

pub(crate) use self::finite::Period;
use self::format::{File, Table};
use self::items::Items;
use self::moves::Levels;
use self::octal::Octal;
pub(crate) use self::race::{Layer, Race};
pub(crate) use self::report::{Report, TRUSTED};
use crate::budget::Budget;
use crate::error::{Error, Result, require};

pub(crate) fn check(file: &File, budget: &Budget) -> Result<Report> {
    if file.lead.is_some() || file.sizes.is_some() {
        return check_rule(file, budget);
    }
    let items = Items::of(file)?;
    let has_infinite_proof = file.infinite.is_some() || file.linear.is_some();
    match &file.finite {
        Some(table) if !has_infinite_proof && (file.misere || !items.is_partizan()) => {
            finite::check(table, std::slice::from_ref(&items), file.misere, budget)?;
            let period = match items.reach() {
                Some(reach) => finite::period(&table.phi, &reach, budget)?,
                None => None,
            };
            Ok(Report::of_table(file, table, period))
        }
        None if has_infinite_proof && file.misere => {
            let levels = Levels::of(&items, budget)?;
            if let Some(automaton) = &file.infinite {
                infinite::check(automaton, &levels, budget)?;
            }
            if let Some(linear) = &file.linear {
                require(file.version >= 5, "inequalities need format version 5")?;
                linear::check(linear, &levels, budget)?;
            }
            Report::of_infinite(file, &levels)
        }
        _ => Err(Error::invalid("it does not hold one quotient that fits its games")),
    }
}

/// Checks a race among the games of a file, which holds no proof itself.
pub(crate) fn check_race(subject: &File, race: &Race, budget: &Budget) -> Result<()> {
    race::check(race, &Levels::of(&Items::of(subject)?, budget)?, budget)
}

fn check_rule(file: &File, budget: &Budget) -> Result<Report> {
    let code = Octal::of(file)?;
    match (&file.lead, &file.sizes) {
        (Some(rule), None) => Ok(Report::of_lead_rule(file, lead::check(rule, &code, budget)?)),
        (None, Some(automaton)) => {
            sizes::check(automaton, &code, budget)?;
            Ok(Report::of_size_automaton(file, automaton))
        }
        _ => Err(Error::invalid("it holds two rules")),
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
