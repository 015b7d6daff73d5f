//! An infinite quotient, by its wild heaps and the reason that it is infinite.

use super::Printer;
use super::markup::{Line, Markup, Role};
use crate::diagnostic::Result;
use crate::error::certain;
use crate::quotient::Infinite;
use crate::value::{Subject, Value, WitnessGames, wild_heaps};

impl Printer<'_> {
    fn witness(&mut self, quotient: &Infinite, subject: &Subject) -> Result<WitnessGames> {
        let Infinite { heaps, proof, .. } = quotient;
        let witness = WitnessGames::of(heaps, proof, subject, self.games, self.budget)?;
        Ok(certain(witness, "an infinite quotient has no witness")?)
    }

    pub(super) fn infinite_summary(
        &mut self,
        quotient: &Infinite,
        subject: &Subject,
    ) -> Result<Value> {
        Ok(Value::record([
            ("order", Value::INFINITY),
            ("wild", wild_heaps(quotient, subject, self.games, self.budget)?),
            ("witness", self.witness(quotient, subject)?.into()),
        ]))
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
        let reason = format!(
            "C + nA + mB is {equal} when n = m and {greater} when n > m, so all multiples of A differ."
        );
        let lines = [heading, heaps, games, Line::of(Role::Prose, &reason)];
        Ok(Markup::Lines(lines.map(Markup::Line).into()))
    }
}
