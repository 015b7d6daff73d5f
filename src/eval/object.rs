//! The values that the engines make.

use std::sync::Arc;

use super::{Text, Value, Values};
use crate::coinduction::Machine;
use crate::diagnostic::Result;
use crate::game::impartial::Genus;
use crate::game::rulesets::Rules;
use crate::game::{Player, Thermograph, Uptimal};
use crate::monoid::{AbelianGroup, Monoid, Word};
use crate::quest::{Automaton, Salmagundy};
pub(crate) use crate::quotient::About as Subject;
use crate::quotient::{Infinite, Kind, Quotient, TransitionAlgebra};

pub(crate) enum Object {
    Rules(Rules),
    Genus(Genus),
    Uptimal(Uptimal),
    Thermograph(Thermograph),
    Monoid(Arc<Monoid>),
    Group(AbelianGroup),
    Element(Element),
    Quotient(QuotientValue),
    Infinite(InfiniteValue),
    Pair(Pair),
    Transitions(TransitionAlgebra),
    Machine(MachineValue),
    Word(Lasso),
    Table(Grid),
    Quests(Match),
    /// Its SVG.
    Picture(String),
}

/// A game of Salmagundy.
#[derive(Clone)]
pub(crate) struct Match {
    pub state: Salmagundy,
    /// The side that the machine plays, if any.
    pub opponent: Option<Opponent>,
}

#[derive(Clone)]
pub(crate) enum Opponent {
    Dido,
    /// His name or function, and his settings.
    Mephisto(Value, Automaton),
}

#[derive(Clone)]
pub(crate) struct Element {
    pub monoid: Arc<Monoid>,
    /// The normal form.
    pub word: Word,
}

pub(crate) struct QuotientValue {
    pub quotient: Arc<Quotient>,
    pub subject: Subject,
}

pub(crate) struct InfiniteValue {
    pub quotient: Arc<Infinite>,
    pub subject: Subject,
}

/// An element and a set of elements, numbered as in the listing of their monoid.
#[derive(Clone)]
pub(crate) struct Pair {
    pub monoid: Arc<Monoid>,
    pub kind: Kind,
}

pub(crate) struct MachineValue {
    pub buttons: Values,
    pub workings: Workings,
}

pub(crate) enum Workings {
    /// A table, what each of its lights shows, and the names of its states unless they are their numbers.
    Table { machine: Arc<Machine>, lights: Values, states: Option<Values> },
    /// The functions for the next state and for the light.
    Lazy(Values),
}

impl MachineValue {
    /// The named arguments that make this machine.
    pub fn parts(&self) -> Vec<(&'static str, Value)> {
        let mut parts = match &self.workings {
            Workings::Lazy(functions) => {
                vec![("next", functions[0].clone()), ("value", functions[1].clone())]
            }
            Workings::Table { machine, lights, states } => {
                let row = |state| {
                    machine.row(state).iter().map(|&to| Value::int(to.into())).collect::<Value>()
                };
                let shown =
                    machine.lights().iter().map(|&light| lights[light as usize].clone()).collect();
                let tables =
                    [("next", (0..machine.states() as u32).map(row).collect()), ("value", shown)];
                tables
                    .into_iter()
                    .chain(states.as_ref().map(|names| ("states", Value::list(names.to_vec()))))
                    .collect()
            }
        };
        let are_numbered = (0..)
            .zip(self.buttons.iter())
            .all(|(place, button)| matches!(button, Value::Int(n, _) if *n == place));
        parts.extend(
            (!are_numbered || matches!(self.workings, Workings::Lazy(_)))
                .then(|| ("buttons", Value::list(self.buttons.to_vec()))),
        );
        parts
    }
}

/// A finite word, or with a cycle an infinite one. Both parts are as short as they can be.
pub(crate) struct Lasso {
    pub prefix: Values,
    pub cycle: Values,
}

impl Lasso {
    pub fn letter(&self, place: u128) -> Option<&Value> {
        match place.checked_sub(self.prefix.len() as u128) {
            None => self.prefix.get(place as usize),
            Some(beyond) => self.cycle.get(beyond.checked_rem(self.cycle.len() as u128)? as usize),
        }
    }
}

/// A table. Every row is as long as the header.
#[derive(Clone)]
pub(crate) struct Grid {
    pub header: Arc<[Arc<str>]>,
    /// Whether the user wrote the header; see [`Text`].
    pub is_header_typed: bool,
    pub rows: Vec<Values>,
}

impl Grid {
    /// A table whose header dal wrote.
    pub fn new(header: Arc<[Arc<str>]>, rows: Vec<Values>) -> Grid {
        Grid { header, is_header_typed: false, rows }
    }

    /// The table, with escapes for whatever the user wrote that is not ASCII.
    pub fn escaped(&self) -> Grid {
        let name = |name: &Arc<str>| {
            if self.is_header_typed { Text::typed(&**name).escaped().into() } else { name.clone() }
        };
        let cell = |cell: &Value| match cell {
            Value::Text(text) => text.escaped().into(),
            _ => cell.clone(),
        };
        let rows = self.rows.iter().map(|row| Values(row.iter().map(cell).collect()));
        Grid::new(self.header.iter().map(name).collect(), rows.collect())
    }
}

impl Object {
    /// The kind of value, with its article, for messages.
    pub fn kind(&self) -> &'static str {
        match self {
            Object::Rules(_) => "a ruleset",
            Object::Genus(_) => "a genus",
            Object::Uptimal(_) => "an uptimal expansion",
            Object::Thermograph(_) => "a thermograph",
            Object::Monoid(_) => "a monoid",
            Object::Group(_) => "a group",
            Object::Element(_) => "an element of a monoid",
            Object::Quotient(_) => "a quotient",
            Object::Infinite(_) => "an infinite quotient",
            Object::Pair(_) => "a pair of a transition algebra",
            Object::Transitions(_) => "a transition algebra",
            Object::Machine(_) => "a machine",
            Object::Word(_) => "a word",
            Object::Table(_) => "a table",
            Object::Picture(_) => "a picture",
            Object::Quests(_) => "a game of Salmagundy",
        }
    }

    /// The fields of an object that is plain data.
    pub fn fields(&self) -> Vec<(&'static str, Value)> {
        match self {
            Object::Genus(genus) => vec![
                ("nim_value", genus.nim_value.into()),
                ("superscripts", genus.superscripts().iter().copied().collect()),
            ],
            Object::Group(group) => vec![
                ("invariants", group.invariants.iter().cloned().collect()),
                ("rank", group.rank.into()),
            ],
            Object::Word(word) => vec![
                ("prefix", Value::list(word.prefix.to_vec())),
                ("cycle", Value::list(word.cycle.to_vec())),
            ],
            Object::Uptimal(uptimal) => vec![
                ("digits", uptimal.digits.iter().cloned().collect()),
                ("star", uptimal.star.into()),
                ("ascii", format!("{uptimal:#}").into()),
                ("number", uptimal.number.clone().into()),
            ],
            Object::Thermograph(thermograph) => {
                let wall = |player| {
                    thermograph
                        .wall(player)
                        .map(|(t, x)| Value::from_iter([t.to_ratio(), x.to_ratio()]))
                        .collect()
                };
                vec![("left", wall(Player::Left)), ("right", wall(Player::Right))]
            }
            _ => Vec::new(),
        }
    }

    /// A copy in which every value inside has gone through `copy`; `None` if there is none inside.
    pub fn map_values(
        &self,
        copy: &mut dyn FnMut(&Value) -> Result<Value>,
    ) -> Result<Option<Object>> {
        let mut all =
            |values: &Values| values.iter().map(&mut *copy).collect::<Result<_>>().map(Values);
        Ok(Some(match self {
            Object::Table(table) => Object::Table(Grid {
                header: table.header.clone(),
                is_header_typed: table.is_header_typed,
                rows: table.rows.iter().map(all).collect::<Result<_>>()?,
            }),
            Object::Quests(Match { state, opponent: Some(Opponent::Mephisto(who, settings)) }) => {
                let who = all(&Values(vec![who.clone()]))?[0].clone();
                Object::Quests(Match {
                    state: state.clone(),
                    opponent: Some(Opponent::Mephisto(who, *settings)),
                })
            }
            Object::Word(word) => {
                Object::Word(Lasso { prefix: all(&word.prefix)?, cycle: all(&word.cycle)? })
            }
            Object::Machine(machine) => Object::Machine(MachineValue {
                buttons: all(&machine.buttons)?,
                workings: match &machine.workings {
                    Workings::Lazy(functions) => Workings::Lazy(all(functions)?),
                    Workings::Table { machine, lights, states } => Workings::Table {
                        machine: machine.clone(),
                        lights: all(lights)?,
                        states: states.as_ref().map(all).transpose()?,
                    },
                },
            }),
            _ => return Ok(None),
        }))
    }
}
