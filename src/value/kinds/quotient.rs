//! Quotients, finite or infinite, with what they are quotients of.

use std::sync::Arc;

use crate::budget::Budget;
use crate::diagnostic::Result;
use crate::error::certain;
use crate::game::{Game, Games, Outcome};
use crate::monoid::Monoid;
pub(crate) use crate::quotient::About as Subject;
use crate::quotient::{Answers, Growing, Heaps, Infinite, Quotient, Rule, Witness};
use crate::value::object::Kind;
use crate::value::{Copier, Equality, Hashing, KindName, Object, Value};

pub(crate) struct QuotientValue {
    pub solution: Solution,
    pub subject: Subject,
}

#[derive(Clone)]
pub(crate) enum Solution {
    Finite(Arc<Quotient>),
    Infinite(Arc<Infinite>),
    Growing(Arc<Growing>),
}

impl QuotientValue {
    pub fn finite(quotient: Quotient, subject: Subject) -> QuotientValue {
        QuotientValue { solution: Solution::Finite(Arc::new(quotient)), subject }
    }

    pub fn answers(&self) -> &dyn Answers {
        match &self.solution {
            Solution::Finite(quotient) => &**quotient,
            Solution::Infinite(quotient) => &**quotient,
            Solution::Growing(quotient) => &**quotient,
        }
    }

    /// The last heap of its ruleset that it is proved for, unless it is proved for all.
    pub fn last_heap(&self) -> Option<usize> {
        let answers = self.answers();
        let is_partial = self.subject.rules().is_some() && !answers.covers_every_heap();
        is_partial.then(|| answers.last_heap().unwrap_or(0))
    }
}

impl Kind for QuotientValue {
    fn name(&self) -> KindName {
        match self.solution {
            Solution::Finite(_) => KindName::new("quotient", "a quotient"),
            Solution::Infinite(_) | Solution::Growing(_) => {
                KindName::new("infinite", "an infinite quotient")
            }
        }
    }

    fn equals(&self, _: &Object, _: &mut Equality<'_>) -> Result<Option<bool>> {
        Ok(None)
    }

    fn hash(&self, _: &mut Hashing<'_>) -> Result<u64> {
        Ok(0)
    }

    fn copy(&self, copier: &mut Copier<'_>) -> Result<Option<Object>> {
        let Subject::Games(games) = &self.subject else { return Ok(None) };
        let games = games.iter().map(|&game| copier.game(game)).collect::<Result<_>>()?;
        let solution = self.solution.clone();
        Ok(Some(Object::Quotient(QuotientValue { solution, subject: Subject::Games(games) })))
    }

    fn monoid(&self, budget: &Budget) -> Result<Option<Arc<Monoid>>> {
        Ok(Some(self.answers().monoid(budget)?))
    }
}

/// Why a quotient is infinite: `base` + n·`a` + m·`b` has one outcome if n = m, and another if n > m.
pub(crate) struct WitnessGames {
    pub base: Game,
    pub a: Game,
    pub b: Game,
    pub equal: Outcome,
    pub greater: Outcome,
}

impl WitnessGames {
    pub fn of(
        heaps: &Heaps,
        witness: &Witness,
        subject: &Subject,
        games: &mut Games,
        budget: &Budget,
    ) -> Result<WitnessGames> {
        let mut game =
            |sum: &[(u32, u32)]| heaps.game(games, sum.iter().copied(), subject.rules(), budget);
        Ok(WitnessGames {
            base: game(&witness.base)?,
            a: game(&witness.a)?,
            b: game(&witness.b)?,
            equal: witness.equal,
            greater: witness.greater,
        })
    }

    pub fn of_quotient(
        quotient: &Infinite,
        subject: &Subject,
        games: &mut Games,
        budget: &Budget,
    ) -> Result<WitnessGames> {
        let witness =
            certain(quotient.proof.witness.as_ref(), "an infinite quotient has no witness")?;
        WitnessGames::of(&quotient.heaps, witness, subject, games, budget)
    }

    pub fn into_record(self) -> Value {
        Value::record([
            ("C", Value::as_built(self.base)),
            ("A", Value::as_built(self.a)),
            ("B", Value::as_built(self.b)),
            ("equal", self.equal.into()),
            ("greater", self.greater.into()),
        ])
    }
}

/// The list of the heaps in whose counts the outcomes may not be periodic.
pub(crate) fn wild_heaps(
    quotient: &Infinite,
    subject: &Subject,
    games: &mut Games,
    budget: &Budget,
) -> Result<Value> {
    let mut heaps = Vec::new();
    for level in quotient.not_periodic() {
        let heap = quotient.heaps.game(games, [(level, 1u32)], subject.rules(), budget)?;
        heaps.push(Value::as_built(heap));
    }
    Ok(Value::list(heaps))
}

/// Why a quotient of all heaps is infinite, as a record.
pub(crate) fn differing_heaps(quotient: &Growing) -> Value {
    let heaps = quotient.differing_heaps();
    Value::record([("first", number(heaps.first)), ("step", number(heaps.step))])
}

fn number(n: u32) -> Value {
    Value::int(n.into())
}

/// A rule for all heaps, as a record.
pub(crate) fn heap_rule(quotient: &Growing) -> Value {
    match &quotient.rule {
        Rule::Lead(rule) => {
            let rows = rule.heaps.iter().map(|row| {
                Value::record([
                    ("parity", number(row.parity)),
                    ("weight", number(row.weight)),
                    ("threshold", number(row.threshold)),
                    ("p_values", row.p_values.iter().copied().map(number).collect()),
                ])
            });
            Value::record([
                ("kind", "lead rule".into()),
                ("start", number(rule.start)),
                ("period", number(rule.period)),
                ("gain", number(rule.gain)),
                ("heaps", rows.collect()),
            ])
        }
        Rule::Sizes(automaton) => {
            let states = automaton.states.iter().map(|state| {
                Value::record([
                    ("size", number(state.size)),
                    ("outcome", Outcome::impartial(state.is_p).into()),
                    ("add", number(state.add)),
                    ("step", number(state.step)),
                ])
            });
            Value::record([
                ("kind", "automaton".into()),
                ("start", number(automaton.start)),
                ("period", number(automaton.period)),
                ("states", states.collect()),
            ])
        }
    }
}
