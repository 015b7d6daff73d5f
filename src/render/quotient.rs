//! A quotient as the literature prints it: presentation, P-set and Φ.

use serde_json::{Value as Json, json};

use super::table::align;
use crate::diagnostic::Result;
use crate::eval::{Interpreter, QuotientValue, Subject};
use crate::game::{Convention, Outcome, Universe};
use crate::quotient::{Element, Quotient};

/// A period longer than this is not given a row of its own.
const MAX_COLUMNS: usize = 34;
const USUAL_COLUMNS: usize = 10;

impl Interpreter {
    /// Runs `work` under the convention in which the games of a quotient are written.
    pub fn within_universe<T>(
        &mut self,
        quotient: &Quotient,
        work: impl FnOnce(&mut Self) -> T,
    ) -> T {
        let universe = if quotient.is_partizan() { Universe::All } else { Universe::Impartial };
        let outer = std::mem::replace(&mut self.convention, Convention::Misere(universe));
        let result = work(self);
        self.convention = outer;
        result
    }

    fn words(
        &self,
        quotient: &Quotient,
        elements: impl Iterator<Item = Element>,
    ) -> Result<Vec<String>> {
        let presented = quotient.presented(&self.budget)?;
        elements
            .map(|x| Ok(presented.word(x, &self.budget)?.spell(presented.monoid.names())))
            .collect()
    }

    fn class_words(&self, quotient: &Quotient, class: Outcome) -> Result<Vec<String>> {
        self.words(
            quotient,
            quotient.presented(&self.budget)?.elements().filter(|&x| quotient.outcome(x) == class),
        )
    }

    /// Φ of heaps 1 to `last`.
    fn phi_words(&self, quotient: &Quotient, last: usize) -> Result<Vec<String>> {
        self.words(quotient, (1..=last).map_while(|heap| quotient.heap(heap)))
    }

    /// Each generator, with the first game that has it as its value.
    fn generator_games(&mut self, quotient: &Quotient) -> Result<Vec<(String, String)>> {
        let presented = quotient.presented(&self.budget)?;
        let named = presented.monoid.names().iter().zip(&presented.generator_items);
        named
            .map(|(name, &item)| {
                let game = quotient.game_of_item(&mut self.games, item, None, &self.budget)?;
                Ok((name.clone(), self.within_universe(quotient, |vm| vm.brief(&game.into()))))
            })
            .collect()
    }

    pub(super) fn show_quotient(&mut self, value: &QuotientValue) -> Result<String> {
        let quotient = &*value.quotient;
        let last = quotient.last_heap().unwrap_or(0);
        let (subject, proved) = match &value.subject {
            Subject::Ruleset(rules) if quotient.period().is_some() => {
                (rules.name().to_owned(), "for every heap".to_owned())
            }
            Subject::Ruleset(rules) => {
                (format!("{} to heap {last}", rules.name()), format!("for heaps up to {last} only"))
            }
            Subject::Games(games) => {
                let games: Vec<_> = games
                    .iter()
                    .map(|&game| self.within_universe(quotient, |vm| vm.brief(&game.into())))
                    .collect();
                (games.join(", "), "for every sum of subpositions".to_owned())
            }
        };
        let mut lines = vec![
            format!(
                "{} quotient of {subject}: order {}, proved {proved}",
                if quotient.is_misere { "Misère" } else { "Normal" },
                quotient.order()
            ),
            quotient.presented(&self.budget)?.monoid.with_p_set(None).to_string(),
        ];
        for class in
            Outcome::ALL.into_iter().filter(|&class| quotient.is_partizan() || class == Outcome::P)
        {
            lines.push(format!("{class} = {{{}}}", self.class_words(quotient, class)?.join(", ")));
        }
        match (&value.subject, quotient.period()) {
            (Subject::Games(_), _) => {
                lines.extend(
                    self.generator_games(quotient)?
                        .into_iter()
                        .map(|(name, game)| format!("Φ({game}) = {name}")),
                );
            }
            (_, Some(period)) => {
                let columns = match period.period {
                    short @ ..4 => short * (USUAL_COLUMNS / short),
                    fitting @ ..=MAX_COLUMNS => fitting,
                    _ => USUAL_COLUMNS,
                };
                let last = (period.preperiod.max(1) - 1 + period.period).next_multiple_of(columns);
                lines.push(format!(
                    "Φ, with period {} from heap {} on:",
                    period.period, period.preperiod
                ));
                lines.push(fold(&self.phi_words(quotient, last)?, columns));
            }
            (_, None) if last > 0 => lines
                .extend(["Φ:".to_owned(), fold(&self.phi_words(quotient, last)?, USUAL_COLUMNS)]),
            _ => {}
        }
        Ok(lines.join("\n"))
    }

    pub(super) fn quotient_json(&mut self, value: &QuotientValue) -> Result<Json> {
        let quotient = &*value.quotient;
        let mut json = json!({
            "order": quotient.order(),
            "presentation": quotient.presented(&self.budget)?.monoid.with_p_set(None).to_string(),
            "p_set": self.class_words(quotient, Outcome::P)?,
        });
        for class in Outcome::ALL.into_iter().filter(|_| quotient.is_partizan()) {
            json["outcomes"][class.to_string()] = self.class_words(quotient, class)?.into();
        }
        match &value.subject {
            Subject::Games(_) => {
                json["generators"] = self.generator_games(quotient)?.into_iter().collect()
            }
            Subject::Ruleset(rules) => {
                let period = quotient.period();
                let last = period.map_or(quotient.last_heap().unwrap_or(0), |period| {
                    period.preperiod.max(1) - 1 + period.period
                });
                json["ruleset"] = rules.name().into();
                json["complete"] = period.is_some().into();
                json["period"] = period.map(|period| period.period).into();
                json["preperiod"] = period.map(|period| period.preperiod).into();
                json["phi"] = self.phi_words(quotient, last)?.into();
            }
        }
        Ok(json)
    }
}

/// The values of heaps 1, 2, 3… in rows, each labelled with its heaps.
fn fold(words: &[String], columns: usize) -> String {
    let row = |(number, words): (usize, &[String])| {
        let label = format!("  {}..{}", number * columns + 1, number * columns + words.len());
        [label].into_iter().chain(words.iter().cloned()).collect()
    };
    align(&words.chunks(columns).enumerate().map(row).collect::<Vec<_>>())
}
