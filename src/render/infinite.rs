//! An infinite quotient, by its wild heaps and the reason that it is infinite.

use crate::diagnostic::Result;
use crate::eval::{InfiniteValue, Interpreter, Mark, Record, Subject, Value};
use crate::game::Outcome;
use crate::quotient::{Heaps, Proof};

impl Interpreter {
    pub(super) fn infinite_subject(&mut self, value: &InfiniteValue, before_heap: &str) -> String {
        match &value.subject {
            Subject::Ruleset(rules) => format!(
                "{}{before_heap}{}",
                rules.name(),
                value.quotient.heaps.last_heap().unwrap_or(0)
            ),
            Subject::Games(games) => games
                .iter()
                .map(|&game| self.brief(&Value::Game(game, Mark::AsBuilt)))
                .collect::<Vec<_>>()
                .join(", "),
        }
    }

    fn sum_of_levels(
        &mut self,
        heaps: &Heaps,
        subject: &Subject,
        sum: &[(u32, u32)],
    ) -> Result<Value> {
        Ok(Value::Game(
            heaps.game(&mut self.games, sum.iter().copied(), subject.rules(), &self.budget)?,
            Mark::AsBuilt,
        ))
    }

    /// The games `C`, `A` and `B`, and the outcomes of C + nA + mB when n and m are `equal`, and when n is `greater`.
    pub fn witness(&mut self, heaps: &Heaps, proof: &Proof, subject: &Subject) -> Result<Value> {
        let Some(witness) = &proof.witness else { return Ok(Value::None) };
        let [c, a, b] = [&witness.base, &witness.a, &witness.b]
            .map(|sum| self.sum_of_levels(heaps, subject, sum));
        let [equal, greater] = [true, false]
            .map(|is_equal| Outcome::impartial(is_equal == witness.is_p_when_equal).into());
        Ok(Value::record([("C", c?), ("A", a?), ("B", b?), ("equal", equal), ("greater", greater)]))
    }

    pub fn infinite_summary(
        &mut self,
        InfiniteValue { quotient, subject }: &InfiniteValue,
    ) -> Result<Value> {
        let wild = quotient
            .proof
            .untamed()
            .into_iter()
            .map(|level| self.sum_of_levels(&quotient.heaps, subject, &[(level, 1)]))
            .collect::<Result<_>>()?;
        Ok(Value::record([
            ("order", Value::Infinity(false)),
            ("wild", wild),
            ("witness", self.witness(&quotient.heaps, &quotient.proof, subject)?),
        ]))
    }

    pub(super) fn show_infinite(&mut self, value: &InfiniteValue) -> Result<String> {
        let summary = self.infinite_summary(value)?;
        let field = |record: &Value, name: &str| {
            if let Value::Record(record) = record {
                Record::get(record, name).cloned().unwrap_or_default()
            } else {
                Value::None
            }
        };
        let [c, a, b, equal, greater] = ["C", "A", "B", "equal", "greater"]
            .map(|name| self.brief(&field(&field(&summary, "witness"), name)));
        let scope = if value.subject.rules().is_some() {
            "these heaps only"
        } else {
            "every sum of subpositions"
        };
        Ok(format!(
            "Misère quotient of {}: infinite, proved for {scope}\nWild heaps: {}\nC = {c}, A = {a}, B = {b}\n\
            C + nA + mB is {equal} when n = m and {greater} when n > m, so all multiples of A differ.",
            self.infinite_subject(value, " to heap "),
            self.spell(&field(&summary, "wild"))?,
        ))
    }
}
