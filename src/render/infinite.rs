//! An infinite quotient, by its wild heaps and the reason that it is infinite.

use super::markup::{Line, Markup, Role};
use super::{Printer, algebra};
use crate::diagnostic::Result;
use crate::quotient::{Answers, Infinite};
use crate::value::{Subject, Value, WitnessGames, wild_heaps};

/// The work that printing a partizan quotient spends on a presentation.
const PRESENTATION_STEPS: u64 = 5_000_000;

impl Printer<'_> {
    fn witness(&mut self, quotient: &Infinite, subject: &Subject) -> Result<WitnessGames> {
        WitnessGames::of_quotient(quotient, subject, self.games, self.budget)
    }

    pub(super) fn infinite_summary(
        &mut self,
        quotient: &Infinite,
        subject: &Subject,
    ) -> Result<Value> {
        let mut fields = vec![
            ("order", Value::INFINITY),
            ("wild", wild_heaps(quotient, subject, self.games, self.budget)?),
            ("witness", self.witness(quotient, subject)?.into()),
        ];
        if quotient.is_partizan() {
            fields.push(("rule", self.outcome_rule(quotient, subject)?));
        }
        Ok(Value::record(fields))
    }

    pub(super) fn infinite_quotient(
        &mut self,
        quotient: &Infinite,
        subject: &Subject,
    ) -> Result<Markup> {
        let wild = wild_heaps(quotient, subject, self.games, self.budget)?;
        let witness = self.witness(quotient, subject)?;

        let mut heading = Line::of(Role::Prose, "Misère quotient of ");
        match subject {
            Subject::Ruleset(rules) => {
                let last = quotient.heaps.last_heap().unwrap_or(0);
                heading.push(Role::Name, rules.name());
                heading.prose(&format!(" to heap {last}: infinite, proved for these heaps only"));
            }
            Subject::Games(games) => {
                let games = games.iter().map(|&game| self.brief_line(&Value::as_built(game)));
                heading.list(&games.collect::<Vec<_>>());
                heading.prose(": infinite, proved for every sum of subpositions");
            }
        }

        let mut heaps = Line::of(Role::Prose, "Wild heaps: ");
        heaps.append(&self.line(&wild)?);

        let mut games = Line::default();
        for (name, game) in [("C = ", witness.base), (", A = ", witness.a), (", B = ", witness.b)] {
            games.notation(name);
            games.append(&self.brief_line(&Value::as_built(game)));
        }

        let WitnessGames { equal, greater, .. } = witness;
        let mut reason = Line::of(Role::Notation, "C + nA + mB");
        for (joint, outcome, case) in [(" is ", equal, "n = m"), (" and ", greater, "n > m")] {
            reason.prose(joint);
            reason.push(Role::Outcome, &outcome.to_string());
            reason.prose(" when ");
            reason.notation(case);
        }
        reason.prose(", so all multiples of ");
        reason.notation("A");
        reason.prose(" differ.");
        let mut lines = vec![Markup::Line(heading)];
        let mut formula = None;
        if quotient.is_partizan() {
            lines.extend(self.quick_presentation(quotient, subject)?);
            formula = self.formula_lines(quotient, subject)?;
        }
        match formula {
            Some(formula) => lines.extend(formula),
            None => lines.push(Markup::Line(heaps)),
        }
        lines.extend([Markup::Line(games), Markup::Line(reason)]);
        Ok(Markup::Lines(lines))
    }

    /// A presentation and the game of each generator, if that is soon proved.
    fn quick_presentation(
        &mut self,
        quotient: &Infinite,
        subject: &Subject,
    ) -> Result<Vec<Markup>> {
        let Some(found) = quotient.presentation_within(PRESENTATION_STEPS, self.budget)? else {
            return Ok(Vec::new());
        };
        let mut values = Vec::new();
        for (name, &level) in found.monoid.names().iter().zip(&found.generators) {
            let game =
                quotient.heaps.game(self.games, [(level, 1u32)], subject.rules(), self.budget)?;
            let mut line = Line::of(Role::Notation, "Φ(");
            line.append(&self.brief_line(&Value::as_built(game)));
            line.notation(") = ");
            line.push(Role::Variable, name);
            values.push(line);
        }
        let mut phi = Line::default();
        phi.list(&values);
        Ok(vec![Markup::Line(algebra::presentation(&found.monoid)), Markup::Line(phi)])
    }
}
