//! Puts a solver's result before the checker. If the two disagree, that is a fault in dal.

use super::About;
use super::write::{about_code, about_games, about_subtraction};
use crate::budget::Budget;
use crate::checker::format::File;
use crate::checker::{self, Report};
use crate::error::{Error, Result};
use crate::game::Games;
use crate::game::rulesets::Period;
use crate::quotient::infinite::RaceProof;
use crate::quotient::{Heaps, Linear, Proof, Quotient};

/// A file that has passed the checker.
pub(crate) struct Confirmed {
    pub file: File,
    pub report: Report,
}

impl Confirmed {
    pub(in crate::quotient) fn of(file: File, budget: &Budget) -> Result<Confirmed> {
        let report = confirmed(budget, |budget| checker::check(&file, budget))?;
        Ok(Confirmed { file, report })
    }
}

/// The work of checking is no part of any allowance, so a script stops where it would without it.
fn confirmed<T>(budget: &Budget, check: impl FnOnce(&Budget) -> Result<T>) -> Result<T> {
    check(&budget.without_step_limit()).map_err(Error::into_refused_proof)
}

fn confirm_period(claimed: Option<Period>, found: Option<checker::Period>) -> Result<()> {
    let Some(Period { period, preperiod }) = claimed else { return Ok(()) };
    if found == Some(checker::Period { period, preperiod }) {
        Ok(())
    } else {
        Err(Error::internal("the checker does not find the period that the solver claims"))
    }
}

impl Quotient {
    pub(crate) fn confirmed(
        &self,
        about: &About,
        games: &mut Games,
        budget: &Budget,
    ) -> Result<Confirmed> {
        let confirmed = Confirmed::of(self.file(about, games, budget)?, budget)?;
        confirm_period(self.period(), confirmed.report.period)?;
        Ok(confirmed)
    }

    /// Checks the items that are solved so far, which may be of several games at once.
    pub(in crate::quotient) fn confirm(&self, budget: &Budget) -> Result<()> {
        let values = &self.solution.values;
        let mut subjects = Vec::new();
        let mut phi = Vec::new();
        let rules = self.partizan.as_ref().and_then(|partizan| partizan.rules.as_ref());
        if let Some(game) = rules.and_then(|rules| rules.partizan_subtraction())
            && let Some(last) = self.last_heap()
        {
            subjects.push(about_subtraction(&game.0, last));
            phi = self.phi_of_heaps(last);
        } else {
            for (place, code) in self.source.codes.iter().enumerate() {
                let heaps = (0..).map_while(|heap| values.get(self.source.item(place, heap)));
                let before = phi.len();
                phi.extend(heaps);
                if phi.len() > before {
                    subjects.push(about_code(code, phi.len() - before - 1));
                }
            }
            let mut games = self.listed_games();
            games.truncate(values.len());
            phi.extend(&values[..games.len()]);
            let roots: Vec<_> = (0..games.len() as u32).map(|item| vec![(item, 1)]).collect();
            subjects.push(about_games(games, &roots));
        }
        let table = self.table(phi);
        let periods = confirmed(budget, |budget| {
            checker::check_together(&subjects, &table, self.is_misere, budget)
        })?;
        for (&claimed, found) in self.solution.periods.iter().flatten().zip(periods) {
            confirm_period(Some(claimed), found)?;
        }
        Ok(())
    }

    /// Checks a quotient that has just been found, if every quotient is to be checked.
    pub(in crate::quotient) fn confirm_if_asked(&self, budget: &Budget) -> Result<()> {
        if budget.checks_quotients() { self.confirm(budget) } else { Ok(()) }
    }
}

impl Heaps {
    pub(crate) fn confirmed(
        &self,
        proof: &Proof,
        about: &About,
        games: &mut Games,
        budget: &Budget,
    ) -> Result<Confirmed> {
        Confirmed::of(self.file(proof, about, games, budget)?, budget)
    }

    /// Inequalities that it cannot prove get an error of the kind `Invalid`.
    pub(in crate::quotient) fn check_linear(
        &self,
        linear: &Linear,
        about: &About,
        games: &mut Games,
        budget: &Budget,
    ) -> Result<()> {
        let subject = self.items.subject(about, games, budget)?;
        checker::check(&linear.added_to(subject), budget).map(drop)
    }

    /// A false proof gets an error of the kind `Invalid`.
    pub(in crate::quotient) fn check_race(
        &self,
        proof: &RaceProof,
        about: &About,
        games: &mut Games,
        budget: &Budget,
    ) -> Result<()> {
        let subject = self.items.subject(about, games, budget)?;
        checker::check_race(&subject, &proof.into(), &budget.without_step_limit())
    }
}
