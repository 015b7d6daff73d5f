//! Equality and order. Values of different kinds are not unequal: comparing them is an error.

use std::cmp::Ordering;

use super::{Arg, Element, Interpreter, Key, Lasso, Object, Value, Workings, number};
use crate::diagnostic::{Diagnostic, Result};
use crate::game::impartial::Genus;
use crate::syntax::ast::Comparison;

/// Whether two values that stand in this order are so related, if the order alone decides it.
#[inline(always)]
pub(super) fn holds(how: Comparison, order: Option<Ordering>) -> Option<bool> {
    Some(match how {
        Comparison::Equal => order == Some(Ordering::Equal),
        Comparison::NotEqual => order != Some(Ordering::Equal),
        Comparison::Less => order == Some(Ordering::Less),
        Comparison::Greater => order == Some(Ordering::Greater),
        Comparison::AtMost => order.is_some_and(Ordering::is_le),
        Comparison::AtLeast => order.is_some_and(Ordering::is_ge),
        Comparison::Confused => order.is_none(),
        Comparison::Identical | Comparison::In | Comparison::NotIn => return None,
    })
}

pub(super) fn literals_under_misere() -> Diagnostic {
    Diagnostic::new("Under misère play, two numbers compare differently as numbers and as games.")
        .hinting("Write `game(1) > 0` to compare games, or add `under normal` to compare numbers.")
}

fn standing(above: bool, below: bool) -> Option<Ordering> {
    (above || below).then(|| above.cmp(&below))
}

fn are_games(a: &Value, b: &Value) -> bool {
    matches!((a, b), (Value::Game(..), other) | (other, Value::Game(..)) if other.is_number() || matches!(other, Value::Game(..)))
}

impl Interpreter {
    pub(super) fn relate(&mut self, how: Comparison, a: &Arg, b: &Arg) -> Result<bool> {
        if are_games(&a.value, &b.value)
            && !matches!(how, Comparison::Identical | Comparison::In | Comparison::NotIn)
        {
            let (g, h) = (self.member_of(a)?, self.member_of(b)?);
            if let Comparison::AtLeast | Comparison::AtMost = how {
                let (g, h) = if how == Comparison::AtLeast { (g, h) } else { (h, g) };
                return Ok(self.games.is_at_least(g, h, self.convention, &self.budget)?);
            }
        }
        match how {
            Comparison::Equal | Comparison::NotEqual => {
                Ok(self.equal(&a.value, &b.value)? == (how == Comparison::Equal))
            }
            Comparison::In | Comparison::NotIn => {
                Ok(self.contains(b, a)? == (how == Comparison::In))
            }
            Comparison::Identical => {
                let (g, h) = (self.tree_of(a)?, self.tree_of(b)?);
                Ok(self.games.identical(g, h, &self.budget)?)
            }
            _ => Ok(holds(how, self.order(&a.value, &b.value)?) == Some(true)),
        }
    }

    fn contains(&mut self, container: &Arg, item: &Arg) -> Result<bool> {
        self.go_through(&item.value)?;
        match (&container.value, &item.value) {
            (Value::Text(text), _) => {
                self.go_through(&container.value)?;
                Ok(text.contains(item.text()?.as_str()))
            }
            (Value::Dictionary(dictionary), key) => {
                Ok(dictionary.0.contains_key(&Key::new(key).map_err(|error| error.at(item.span))?))
            }
            (Value::Range(range), Value::Int(n, _)) => Ok((range.0..=range.1).contains(n)),
            (Value::Range(_), value) if value.is_number() => Ok(false),
            (algebra, pair)
                if let (Some(Object::Transitions(algebra)), Some(Object::Pair(pair))) =
                    (algebra.object(), pair.object()) =>
            {
                Element::require_same(&algebra.base, &pair.monoid)
                    .map(|()| algebra.pairs.contains(&pair.kind))
            }
            (values, value) => {
                for entry in values.iterate().map_err(|error| error.at(container.span))? {
                    self.budget.tick()?;
                    if self.equal(value, &entry)? {
                        return Ok(true);
                    }
                }
                Ok(false)
            }
        }
    }

    pub fn equal(&mut self, a: &Value, b: &Value) -> Result<bool> {
        Ok(match (a, b) {
            (Value::Int(a, _), Value::Int(b, _)) => a == b,
            (Value::None, other) | (other, Value::None) => matches!(other, Value::None),
            (Value::Bool(a), Value::Bool(b)) => a == b,
            (Value::Outcome(a), Value::Outcome(b)) => a == b,
            (Value::Convention(a), Value::Convention(b)) => a == b,
            (Value::Text(a), Value::Text(b)) => a.as_str() == b.as_str(),
            (Value::Range(x), Value::Range(y)) => x == y || (x.0 > x.1 && y.0 > y.1),
            _ if a.is_sequence() && b.is_sequence() => {
                a.length() == b.length()
                    && self.all_equal(a.iterate()?.zip(b.iterate()?).map(|(a, b)| (a, Some(b))))?
            }
            (Value::Record(a), Value::Record(b)) => {
                a.names.len() == b.names.len()
                    && self
                        .all_equal(a.fields().map(|(name, a)| (a.clone(), b.get(name).cloned())))?
            }
            (Value::Dictionary(a), Value::Dictionary(b)) => {
                a.0.len() == b.0.len()
                    && self
                        .all_equal(a.0.iter().map(|(key, a)| (a.clone(), b.0.get(key).cloned())))?
            }
            (Value::Text(text), other) | (other, Value::Text(text))
                if let Some(Object::Genus(genus)) = other.object() =>
            {
                text.parse::<Genus>()? == *genus
            }
            (Value::Text(text), other) | (other, Value::Text(text))
                if let Some(Object::Uptimal(uptimal)) = other.object() =>
            {
                text.parse::<crate::game::Uptimal>()? == *uptimal
            }
            _ if are_games(a, b) || (a.is_number() && b.is_number()) => {
                self.order(a, b)? == Some(Ordering::Equal)
            }
            _ => match (a.object(), b.object()) {
                (Some(Object::Genus(a)), Some(Object::Genus(b))) => a == b,
                (Some(Object::Uptimal(a)), Some(Object::Uptimal(b))) => a == b,
                (Some(Object::Thermograph(a)), Some(Object::Thermograph(b))) => a == b,
                (Some(Object::Quests(a)), Some(Object::Quests(b))) => a.state.is_same_as(&b.state),
                (Some(Object::Group(a)), Some(Object::Group(b))) => a == b,
                (Some(Object::Pair(a)), Some(Object::Pair(b))) => {
                    Element::require_same(&a.monoid, &b.monoid).map(|()| a.kind == b.kind)?
                }
                (Some(Object::Word(a)), Some(Object::Word(b))) => self.words_equal(a, b)?,
                (Some(Object::Machine(x)), Some(Object::Machine(y)))
                    if let (
                        Workings::Table { machine: m, lights: ours, .. },
                        Workings::Table { machine: n, lights: theirs, .. },
                    ) = (&x.workings, &y.workings) =>
                {
                    let shown = m.lights().iter().zip(n.lights()).map(|(&s, &t)| {
                        (ours[s as usize].clone(), Some(theirs[t as usize].clone()))
                    });
                    m.states() == n.states()
                        && (0..m.states() as u32).all(|state| m.row(state) == n.row(state))
                        && self.all_equal(shown)?
                }
                (Some(Object::Rules(a)), Some(Object::Rules(b))) if a.is_same_as(b) => true,
                (Some(Object::Rules(a)), Some(Object::Rules(b)))
                    if a.take_and_break().and(b.take_and_break()).is_some() =>
                {
                    false
                }
                (Some(Object::Element(a)), Some(Object::Element(b))) => {
                    a.require_monoid(&b.monoid).map(|()| a.word == b.word)?
                }
                (Some(Object::Table(x)), Some(Object::Table(y))) => {
                    x.header == y.header
                        && a.length() == b.length()
                        && self.all_equal(a.iterate()?.zip(b.iterate()?.map(Some)))?
                }
                _ => match (self.monoid_of(a)?, self.monoid_of(b)?) {
                    (Some(a), Some(b)) if a.is_same_as(&b) && a.agrees_with(&b) => true,
                    (Some(_), Some(_)) => {
                        return Err(Diagnostic::new("These two differ in their presentations or their outcomes, so `==` has no clear meaning.")
                            .hinting("`isomorphic(A, B)` tells whether they are the same but for names."));
                    }
                    _ => return Err(incomparable(a, b, "compared")),
                },
            },
        })
    }

    fn lists_equal(&mut self, a: &[Value], b: &[Value]) -> Result<bool> {
        Ok(a.len() == b.len()
            && self.all_equal(a.iter().cloned().zip(b.iter().cloned().map(Some)))?)
    }

    /// Two eventually periodic words are equal if they agree past both prefixes for as long as
    /// both periods together (Fine and Wilf, 1965).
    fn words_equal(&mut self, a: &Lasso, b: &Lasso) -> Result<bool> {
        if a.cycle.is_empty() != b.cycle.is_empty() {
            return Ok(false);
        }
        if a.cycle.is_empty() {
            return self.lists_equal(&a.prefix, &b.prefix);
        }
        let length = a.prefix.len().max(b.prefix.len()) + a.cycle.len() + b.cycle.len();
        let ours = a.prefix.iter().chain(a.cycle.iter().cycle());
        let theirs = b.prefix.iter().chain(b.cycle.iter().cycle());
        let pairs = ours.zip(theirs).take(length);
        self.all_equal(pairs.map(|(a, b)| (a.clone(), Some(b.clone()))))
    }

    fn all_equal(&mut self, pairs: impl Iterator<Item = (Value, Option<Value>)>) -> Result<bool> {
        for (a, b) in pairs {
            if !b.map_or(Ok(false), |b| self.descend(|vm| vm.equal(&a, &b)))? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// How two values stand; `None` if they are confused.
    pub fn order(&mut self, a: &Value, b: &Value) -> Result<Option<Ordering>> {
        Ok(match (a, b) {
            (Value::Int(a, _), Value::Int(b, _)) => Some(a.cmp(b)),
            _ if a.is_number() && b.is_number() => Some(number::compare(a, b)),
            _ if are_games(a, b) => {
                let (g, h) = (self.game(a)?, self.game(b)?);
                self.require_universe(g).and_then(|()| self.require_universe(h))?;
                self.games.compare(g, h, self.convention, &self.budget)?
            }
            (Value::Text(a), Value::Text(b)) => Some(a.as_str().cmp(b)),
            (Value::Bool(a), Value::Bool(b)) => Some(a.cmp(b)),
            (&Value::Outcome(a), &Value::Outcome(b)) => {
                standing(a.is_at_least(b), b.is_at_least(a))
            }
            _ if let (Some(Object::Element(x)), Some(Object::Element(y))) =
                (a.object(), b.object()) =>
            {
                if x.monoid.p_set().is_none() {
                    return Err(Diagnostic::new(
                        "Only the elements of a quotient, or of a monoid with a P-set, are ordered.",
                    ));
                }
                x.require_monoid(&y.monoid)?;
                let refuted =
                    |words| x.monoid.context(words, |a, b| !a.is_at_least(b), &self.budget);
                standing(
                    refuted([&x.word, &y.word])?.is_none(),
                    refuted([&y.word, &x.word])?.is_none(),
                )
            }
            _ if a.is_sequence() && b.is_sequence() => {
                for (a, b) in a.iterate()?.zip(b.iterate()?) {
                    let order = self.descend(|vm| vm.order(&a, &b))?;
                    if order != Some(Ordering::Equal) {
                        return Ok(order);
                    }
                }
                Some(a.length().cmp(&b.length()))
            }
            _ => return Err(incomparable(a, b, "put in order")),
        })
    }
}

fn incomparable(a: &Value, b: &Value, verb: &str) -> Diagnostic {
    if let (Some(Object::Rules(_)), Some(Object::Rules(_))) = (a.object(), b.object()) {
        return Diagnostic::new(format!(
            "Two rulesets cannot be {verb}: no search can show that they agree on all of their positions."
        ))
        .hinting("Compare positions, as in `a(5) == b(5)`, or the lists `nim_values(a, 100)` and `nim_values(b, 100)`.");
    }
    let error = Diagnostic::new(format!(
        "The one value is {} and the other is {}, and they cannot be {verb}.",
        a.kind(),
        b.kind()
    ));
    let hint = [a, b].into_iter().find_map(|value| match (value, value.object()) {
        (_, Some(Object::Genus(_))) => {
            Some("Write a genus as a string: `genus(g) == \"2^1420\"`.".to_owned())
        }
        (_, Some(Object::Element(_))) => {
            Some("Write an element as a word of its monoid: `Q(\"ab\")` or `Q(\"1\")`.".to_owned())
        }
        (
            _,
            Some(
                Object::Monoid(_) | Object::Quotient(_) | Object::Group(_) | Object::Transitions(_),
            ),
        ) => Some("Ask `isomorphic(M, N)`, or compare their orders.".to_owned()),
        (Value::Outcome(_), _) => Some(
            "Outcomes are `L`, `R`, `N` and `P`, without quotes; a game has one: `outcome(g)`."
                .to_owned(),
        ),
        _ => value.code_hint(),
    });
    hint.into_iter().fold(error, Diagnostic::hinting)
}
