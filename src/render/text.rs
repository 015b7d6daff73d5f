//! Values as text. A number, game, list or presentation is written so that it can be typed back.

use std::sync::Arc;
use std::sync::atomic::Ordering;

use super::game::{GameWriter, MAX_GAME};
use super::names::RulesetNames;
use crate::diagnostic::{Diagnostic, Result};
use crate::eval::{Interpreter, Mark, Object, Pair, Subject, Text, Value};
use crate::game::Game;
use crate::game::rulesets::{Rules, write_quoted};
use crate::syntax::is_name;

const MAX_TEXT: usize = 1 << 30;
const BRIEF: usize = 120;

struct Writing {
    out: String,
    limit: usize,
    /// The rulesets that the text has named so far.
    rulesets: Vec<Rules>,
}

impl Writing {
    fn up_to(limit: usize) -> Writing {
        Writing { out: String::new(), limit, rulesets: Vec::new() }
    }
}

impl Interpreter {
    /// The value as `print` shows it: a string is its own text, and a table or a quotient is laid out.
    pub fn show(&mut self, value: &Value) -> Result<String> {
        match (value, value.object()) {
            (Value::Text(text), _) => Ok(text.to_string()),
            (_, Some(Object::Table(table))) => self.show_table(table),
            (_, Some(Object::Quotient(quotient))) => self.show_quotient(quotient),
            (_, Some(Object::Quests(game))) => Ok(super::quest::tree(game, &self.budget)?),
            (_, Some(Object::Infinite(quotient))) => self.show_infinite(quotient),
            _ => self.spell(value),
        }
    }

    /// What `show` gives, as a string of the language.
    pub fn as_text(&mut self, value: &Value) -> Result<Arc<Text>> {
        match value {
            Value::Text(text) => Ok(text.clone()),
            _ => Ok(Arc::new(self.show(value)?.into())),
        }
    }

    /// Like `show`. If output is to be ASCII, what the user wrote is escaped, and so is not respelt.
    pub fn for_output(&mut self, value: &Value) -> Result<String> {
        if !self.shared.is_ascii.load(Ordering::Relaxed) {
            return self.show(value);
        }
        match (value, value.object()) {
            (Value::Text(text), _) => self.allocate(5 * text.len()).map(|()| text.escaped()),
            (_, Some(Object::Table(table))) => self.show_table(&table.escaped()),
            _ => self.show(value),
        }
    }

    /// The value on one line, as it appears inside a list.
    pub fn spell(&mut self, value: &Value) -> Result<String> {
        let mut text = Writing::up_to(MAX_TEXT);
        self.write(value, &mut text).map(|()| text.out)
    }

    /// The beginning of the value, for messages.
    pub fn brief(&mut self, value: &Value) -> String {
        let mut text = Writing::up_to(BRIEF);
        if self.write(value, &mut text).is_err() {
            text.out.truncate(text.out.floor_char_boundary(BRIEF));
            text.out.push('…');
        }
        text.out
    }

    /// The literal tree of a game.
    pub fn spell_tree(&mut self, game: Game) -> Result<String> {
        let mut text = Writing::up_to(MAX_GAME);
        self.game_writer(&mut text).tree(game)?;
        Ok(text.out)
    }

    fn game_writer<'a>(&'a mut self, text: &'a mut Writing) -> GameWriter<'a> {
        GameWriter {
            games: &mut self.games,
            budget: &self.budget,
            names: RulesetNames {
                names: &self.names,
                values: &self.globals,
                met: &mut text.rulesets,
            },
            limit: text.limit.min(text.out.len() + MAX_GAME),
            out: &mut text.out,
        }
    }

    fn write(&mut self, value: &Value, text: &mut Writing) -> Result<()> {
        let before = text.out.len();
        match value {
            Value::Unset | Value::None => text.out += "none",
            Value::Bool(truth) => text.out += &truth.to_string(),
            Value::Int(n, _) => text.out += &n.to_string(),
            Value::Big(ratio, _) => text.out += &ratio.to_string(),
            Value::Infinity(negative) => text.out += if *negative { "-inf" } else { "inf" },
            Value::Outcome(outcome) => text.out += &outcome.to_string(),
            Value::Convention(convention) => text.out += &convention.to_string(),
            Value::Builtin(builtin) => text.out += builtin.name(),
            Value::Range(range) => text.out += &format!("{}..{}", range.0, range.1),
            Value::Text(string) => write_quoted(&mut text.out, string).unwrap_or_default(),
            Value::Closure(closure) => {
                let function = &closure.function;
                text.out += &format!(
                    "fn {}({})",
                    function.name.as_deref().unwrap_or(""),
                    function.parameters.join(", ")
                );
            }
            Value::Game(game, mark) => {
                let convention = self.convention;
                let mut writer = self.game_writer(text);
                if *mark == Mark::AsBuilt {
                    writer.as_built(*game)
                } else {
                    writer.simplest(*game, convention)
                }?;
            }
            Value::List(items) => {
                return self.write_all(
                    ["[", "]"],
                    items.iter().map(|item| (Label::None, item)),
                    text,
                );
            }
            Value::Dictionary(dictionary) if dictionary.0.is_empty() => text.out += "[:]",
            Value::Dictionary(dictionary) => {
                return self.write_all(
                    ["[", "]"],
                    dictionary.0.iter().map(|(key, item)| (Label::Key(key.value()), item)),
                    text,
                );
            }
            Value::Record(record) => {
                return self.write_all(
                    ["(", ")"],
                    record.fields().map(|(name, item)| (Label::Field(name), item)),
                    text,
                );
            }
            Value::Object(object) => self.write_object(value, object, text)?,
        }
        if text.out.len() > text.limit {
            return Err(Diagnostic::too_large("This value is too long to write out."));
        }
        self.allocate(text.out.len() - before)
    }

    fn write_object(&mut self, value: &Value, object: &Object, text: &mut Writing) -> Result<()> {
        match object {
            Object::Rules(rules) => {
                let name = self.game_writer(text).names.of(rules);
                text.out += &name;
            }
            Object::Genus(genus) => text.out += &genus.to_string(),
            Object::Quests(game) => {
                text.out += &format!(
                    "{} after {} moves",
                    super::quest::opening(&game.state),
                    game.state.history.len()
                )
            }
            Object::Infinite(quotient) => {
                text.out += &format!("quotient({})", self.infinite_subject(quotient, ", heap: "))
            }
            Object::Picture(_) => text.out += "(a picture, for `dal doc` or `save`)",
            Object::Uptimal(uptimal) => text.out += &uptimal.to_string(),
            Object::Thermograph(_) => {
                let fields = object.fields();
                self.write_all(
                    ["(", ")"],
                    fields.iter().map(|(name, part)| (Label::Field(name), part)),
                    text,
                )?;
            }
            Object::Monoid(monoid) => text.out += &monoid.to_string(),
            Object::Element(element) => text.out += &element.word.spell(element.monoid.names()),
            Object::Group(group) => text.out += &group.to_string(),
            Object::Pair(pair) => {
                let listing = pair.monoid.listing(&self.budget)?;
                let spell = |&x: &u32| listing.word(x).spell(pair.monoid.names());
                text.out += &format!(
                    "({}, {{{}}})",
                    spell(&pair.kind.value),
                    pair.kind.options.iter().map(spell).collect::<Vec<_>>().join(", ")
                );
            }
            Object::Transitions(algebra) => {
                let pair = |kind: &crate::quotient::Kind| {
                    Object::Pair(Pair { monoid: algebra.base.clone(), kind: kind.clone() })
                };
                text.out +=
                    &format!("transition algebra of order {}, generated by ", algebra.pairs.len());
                self.write(&algebra.generators.iter().map(pair).collect(), text)?;
            }
            Object::Word(word) => {
                let parts = [&word.prefix, &word.cycle].map(|part| Value::list(part.to_vec()));
                self.write_all(
                    ["word(", ")"],
                    parts[..2 - usize::from(word.cycle.is_empty())]
                        .iter()
                        .map(|part| (Label::None, part)),
                    text,
                )?;
            }
            Object::Machine(machine) => {
                let parts = machine.parts();
                self.write_all(
                    ["machine(", ")"],
                    parts.iter().map(|(name, part)| (Label::Field(name), part)),
                    text,
                )?;
            }
            Object::Table(_) => {
                let rows = self.collect(value)?;
                self.write_all(["table([", "])"], rows.iter().map(|row| (Label::None, row)), text)?;
            }
            Object::Quotient(quotient) => {
                text.out += if quotient.quotient.is_misere { "" } else { "normal_" };
                match &quotient.subject {
                    Subject::Games(games) => {
                        let games: Vec<_> = games.iter().map(|&game| Value::from(game)).collect();
                        self.within_universe(&quotient.quotient, |vm| {
                            vm.write_all(
                                ["quotient(", ")"],
                                games.iter().map(|game| (Label::None, game)),
                                text,
                            )
                        })?;
                    }
                    Subject::Ruleset(rules) => {
                        let heap = quotient
                            .quotient
                            .last_heap()
                            .filter(|_| quotient.quotient.period().is_none());
                        let name = self.game_writer(text).names.of(rules);
                        text.out += &format!(
                            "quotient({name}{})",
                            heap.map_or(String::new(), |heap| format!(", heap: {heap}"))
                        );
                    }
                }
            }
        }
        Ok(())
    }

    fn write_all<'a>(
        &mut self,
        ends: [&str; 2],
        entries: impl Iterator<Item = (Label<'a>, &'a Value)>,
        text: &mut Writing,
    ) -> Result<()> {
        text.out += ends[0];
        if text.out.len() > text.limit {
            return Err(Diagnostic::too_large("This value is too long to write out."));
        }
        for (place, (label, value)) in entries.enumerate() {
            text.out += if place > 0 { ", " } else { "" };
            match label {
                Label::None => {}
                Label::Field(name)
                    if is_name(name) && !["true", "false", "none"].contains(&name) =>
                {
                    text.out += name
                }
                Label::Field(name) => write_quoted(&mut text.out, name).unwrap_or_default(),
                Label::Key(key) => self.write(key, text)?,
            }
            text.out += if matches!(label, Label::None) { "" } else { ": " };
            self.descend(|vm| vm.write(value, text))?;
        }
        text.out += ends[1];
        Ok(())
    }
}

#[derive(Clone, Copy)]
enum Label<'a> {
    None,
    Field(&'a str),
    Key(&'a Value),
}
