//! Games as they are typed.

use num_bigint::BigUint;
use num_traits::One;

use crate::budget::Budget;
use crate::error::{Error, Result};
use crate::game::rulesets::{Position, Rules};
use crate::game::{Atom, Convention, Form, Game, Games, Player, Shape, Universe};

/// A small tree can have an astronomically long text, so each game's is bounded.
pub(super) const MAX_GAME: usize = 64 << 20;
/// How long the simplest form is sought before a game is printed as it was built.
const SIMPLIFYING_STEPS: u64 = 5_000_000;
/// A simplest form with more nodes than this is passed over too: nobody could read it.
const MAX_SIMPLEST: u32 = 250_000;
/// The most bars that are written side by side.
const MAX_BARS: usize = 3;
/// A position's heaps are listed one by one up to this many copies of each.
const MAX_LISTED_COPIES: u32 = 8;

/// What the text must give when it is typed back.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Fidelity {
    /// A game that is equal in normal play.
    Value,
    /// The same tree.
    Tree,
}

pub(super) struct GameWriter<'a> {
    pub games: &'a mut Games,
    pub budget: &'a Budget,
    pub names: super::names::RulesetNames<'a>,
    pub out: &'a mut String,
    /// Writing fails once the text is longer than this.
    pub limit: usize,
}

impl GameWriter<'_> {
    /// Writes a position as it stands, and any other game in its simplest form.
    pub fn simplest(&mut self, game: Game, convention: Convention) -> Result<()> {
        let (mut kept, mut rest) = (Vec::new(), Vec::new());
        for term in self.games.terms(game).iter() {
            if self.is_position(term.0)? { &mut kept } else { &mut rest }.push(term.clone());
        }
        let (games, budget) = (&mut *self.games, self.budget);
        let rest = games.combination(rest)?;
        let simplified = budget.try_within(SIMPLIFYING_STEPS, || match convention {
            Convention::Misere(universe) if !games.belongs_to(game, universe, budget)? => {
                games.canonical(rest, Convention::Misere(Universe::All), budget)
            }
            _ => games.canonical(rest, convention, budget),
        })?;
        let is_readable = |simplified: &Game| {
            simplified.as_form().is_some_and(|form| games.forms.written_size(form) <= MAX_SIMPLEST)
        };
        kept.push((simplified.filter(is_readable).unwrap_or(rest), BigUint::one()));
        let game = games.combination(kept)?;
        self.built(game, if convention.is_misere() { Fidelity::Tree } else { Fidelity::Value })
    }

    pub fn as_built(&mut self, game: Game) -> Result<()> {
        self.built(game, Fidelity::Tree)
    }

    /// Writes the literal tree.
    pub fn tree(&mut self, game: Game) -> Result<()> {
        let form = self.games.form(game, self.budget)?;
        self.form(form, Fidelity::Tree)
    }

    fn is_position(&self, game: Game) -> Result<bool> {
        self.budget.descend(|| match self.games.shape(game) {
            Shape::Position(..) | Shape::Negative(_) => Ok(true),
            Shape::Join(first, second) => Ok(self.is_position(first)? || self.is_position(second)?),
            Shape::Sum(terms) => {
                Ok(terms.iter().any(|term| matches!(self.games.shape(term.0), Shape::Position(..))))
            }
            Shape::Form(_) | Shape::Braces(_) => Ok(false),
        })
    }

    fn push(&mut self, text: &str) -> Result<()> {
        self.out.push_str(text);
        if self.out.len() > self.limit { Err(too_long()) } else { Ok(()) }
    }

    fn built(&mut self, game: Game, fidelity: Fidelity) -> Result<()> {
        self.budget.descend(|| match self.games.shape(game) {
            Shape::Form(form) => self.form(form, fidelity),
            Shape::Position(rules, position) => {
                let arguments =
                    own_arguments(&rules, &position).unwrap_or_else(|| position.to_string());
                let name = self.names.of(&rules);
                self.push(&format!("{name}({arguments})"))
            }
            Shape::Negative(inner) => self.push("-").and_then(|()| self.built(inner, fidelity)),
            Shape::Sum(terms) => self.sum(&terms, fidelity),
            Shape::Join(first, second) => {
                self.operand(first, Fidelity::Tree)?;
                self.push(" ▷ ")?;
                self.built(second, Fidelity::Tree)
            }
            Shape::Braces(sides) => {
                self.push("{")?;
                self.list(&sides[0], fidelity)?;
                if !self.games.is_evidently_impartial(game, self.budget)? {
                    self.push(bar("|", sides[0].is_empty(), sides[1].is_empty()).as_str())?;
                    self.list(&sides[1], fidelity)?;
                }
                self.push("}")
            }
        })
    }

    fn operand(&mut self, game: Game, fidelity: Fidelity) -> Result<()> {
        let is_join = matches!(self.games.shape(game), Shape::Join(..));
        self.push(if is_join { "(" } else { "" })?;
        self.built(game, fidelity)?;
        self.push(if is_join { ")" } else { "" })
    }

    fn list(&mut self, options: &[Game], fidelity: Fidelity) -> Result<()> {
        let options =
            if options.len() > 1 { &self.games.in_order(options.to_vec()) } else { options };
        for (place, &option) in options.iter().enumerate() {
            self.push(if place > 0 { ", " } else { "" })?;
            self.built(option, fidelity)?;
        }
        Ok(())
    }

    fn sum(&mut self, terms: &[(Game, BigUint)], fidelity: Fidelity) -> Result<()> {
        let count_of = |game| &terms[terms.partition_point(|term| term.0 < game)].1;
        let is_number = |games: &Games, game| games.as_atom(game).is_some_and(Atom::is_number);
        let numbers = terms.iter().filter(|term| is_number(self.games, term.0)).count();
        let (mut open, mut plus) = (None, "");
        for game in self.games.in_order(terms.iter().map(|term| term.0).collect()) {
            let (count, shape) = (count_of(game), self.games.shape(game));
            let listed = u32::try_from(count).ok().filter(|&count| count <= MAX_LISTED_COPIES);
            let is_heap = matches!(&shape, Shape::Position(rules, position) if own_arguments(rules, position).is_none());
            let continues = matches!(&shape, Shape::Position(rules, _) if is_heap && listed.is_some() && open.as_ref() == Some(rules));
            if !continues {
                self.push(if open.take().is_some() { ")" } else { "" })?;
                self.push(std::mem::replace(&mut plus, " + "))?;
            }
            match (shape, listed) {
                (Shape::Position(rules, position), Some(copies)) if is_heap => {
                    let heaps = vec![position.to_string(); copies as usize].join(", ");
                    let name = self.names.of(&rules);
                    self.push(&if continues {
                        format!(", {heaps}")
                    } else {
                        format!("{name}({heaps}")
                    })?;
                    open = Some(rules);
                }
                // Two bare numbers would be added by arithmetic.
                (_, Some(1)) if numbers > 1 && is_number(self.games, game) => {
                    self.wrapped("game(", game, fidelity)?
                }
                (_, Some(1)) => self.operand(game, fidelity)?,
                (shape, _) => {
                    self.push(&format!("{count}·"))?;
                    let is_compound = |atom: &Atom| !atom.number.is_zero() || atom.ups.abs() > 2;
                    match self.games.as_atom(game).is_some_and(is_compound)
                        || matches!(shape, Shape::Negative(_))
                    {
                        true => self.wrapped("(", game, fidelity)?,
                        false => self.operand(game, fidelity)?,
                    }
                }
            }
        }
        self.push(if open.is_some() { ")" } else { "" })
    }

    fn wrapped(&mut self, opening: &str, game: Game, fidelity: Fidelity) -> Result<()> {
        self.push(opening)?;
        self.built(game, fidelity)?;
        self.push(")")
    }

    fn form(&mut self, form: Form, fidelity: Fidelity) -> Result<()> {
        if self.games.forms.written_size(form) as usize > MAX_GAME / 2 && self.limit >= MAX_GAME {
            return Err(too_long());
        }
        match self.name(form, fidelity)? {
            Some(Name::Plain(name)) => self.push(&name),
            Some(Name::Call(opening, argument)) => self.wrapped(opening, argument, fidelity),
            None if self.games.forms.belongs_to(form, Universe::Impartial) => {
                let options = self.games.options(form.into(), Player::Left, self.budget)?;
                self.push("{")?;
                self.list(&options, fidelity)?;
                self.push("}")
            }
            None => {
                self.push("{")?;
                self.inside(
                    form,
                    fidelity,
                    if fidelity == Fidelity::Value { MAX_BARS } else { 1 },
                )?;
                self.push("}")
            }
        }
    }

    fn name(&mut self, form: Form, fidelity: Fidelity) -> Result<Option<Name>> {
        let forms = &self.games.forms;
        if let Some(atom) = forms.as_atom(form) {
            return Ok((fidelity == Fidelity::Value || is_one_tree(atom))
                .then(|| Name::Plain(spell(atom))));
        }
        let pair = |form| match forms
            .as_atom(form)
            .is_none()
            .then(|| Player::BOTH.map(|side| forms.listed(form, side)))
        {
            Some([&[left], &[right]]) if fidelity == Fidelity::Value => Some((left, right)),
            _ => None,
        };
        let Some((left, right)) = pair(form) else { return Ok(None) };
        let is_positive = |form| forms.as_atom(form).is_some_and(|atom| atom.number.sign().is_gt());
        let is_negative = |form| forms.as_atom(form).is_some_and(|atom| atom.number.sign().is_lt());
        Ok(match (pair(left), pair(right), forms.as_atom(left), forms.as_atom(right)) {
            (.., Some(a), Some(b)) if is_positive(left) && a.negative() == *b => {
                Some(match a.is_number() {
                    true => Name::Plain(format!("±{}", spell(a))),
                    false => Name::Call("±(", left.into()),
                })
            }
            (_, Some((Form::ZERO, threat)), ..) if left == Form::ZERO && is_negative(threat) => {
                Some(Name::Call("tiny(", self.games.negative(threat.into(), self.budget)?))
            }
            (Some((threat, Form::ZERO)), ..) if right == Form::ZERO && is_positive(threat) => {
                Some(Name::Call("miny(", threat.into()))
            }
            _ => None,
        })
    }

    /// A lone option whose braces can give way to more bars in the game above it.
    fn unbraced(&mut self, form: Form, player: Player, bars: usize) -> Result<Option<Form>> {
        let &[option] = &self.games.forms.options(form, player, self.budget)?[..] else {
            return Ok(None);
        };
        let is_end =
            |form| Player::BOTH.into_iter().any(|side| self.games.forms.is_end(form, side));
        let is_plain = bars > 1
            && !is_end(form)
            && !is_end(option)
            && !self.games.forms.belongs_to(option, Universe::Impartial);
        Ok((is_plain && self.name(option, Fidelity::Value)?.is_none()).then_some(option))
    }

    fn bars(&mut self, form: Form, most: usize) -> Result<usize> {
        let mut bars = 1;
        for player in Player::BOTH {
            if let Some(option) = self.unbraced(form, player, most)? {
                bars = bars.max(1 + self.bars(option, most - 1)?);
            }
        }
        Ok(bars)
    }

    fn inside(&mut self, form: Form, fidelity: Fidelity, most_bars: usize) -> Result<()> {
        for player in Player::BOTH {
            if player == Player::Right {
                let [left, right] = Player::BOTH.map(|side| self.games.forms.is_end(form, side));
                let bars = "|".repeat(self.bars(form, most_bars)?);
                self.push(&bar(&bars, left, right))?;
            }
            match self.unbraced(form, player, most_bars)? {
                Some(option) => self.inside(option, fidelity, most_bars - 1)?,
                None => {
                    let options = self.games.options(form.into(), player, self.budget)?;
                    self.list(&options, fidelity)?;
                }
            }
        }
        Ok(())
    }
}

/// The arguments that name the position, if they cannot stand among those of others.
fn own_arguments(rules: &Rules, position: &Position) -> Option<String> {
    let is_bare = matches!(position, Position::Record(fields) if !fields.is_empty())
        || (rules.takes_pairs() && position.as_pair().is_some());
    is_bare.then(|| position.to_string()).map(|text| text[1..text.len() - 1].to_owned())
}

enum Name {
    Plain(String),
    Call(&'static str, Game),
}

fn bar(bars: &str, left_is_empty: bool, right_is_empty: bool) -> String {
    let space = |is_empty| if is_empty { "" } else { " " };
    format!("{}{bars}{}", space(left_is_empty), space(right_is_empty))
}

/// Any other literal, such as `1*`, is a sum of trees, and is not the canonical tree.
pub(super) fn is_one_tree(atom: &Atom) -> bool {
    atom.is_number() || atom.is_nimber() || *atom == Atom::ups(1) || *atom == Atom::ups(-1)
}

fn spell(atom: &Atom) -> String {
    let number = if atom.number.is_zero() { String::new() } else { atom.number.to_string() };
    let star = match atom.star {
        0 => String::new(),
        1 => "*".to_owned(),
        size => format!("*{size}"),
    };
    let with_plus = |parts: [&str; 3]| {
        parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join("+")
    };
    match atom.ups {
        0 if atom.star == 0 => atom.number.to_string(),
        0 if atom.star > 1 => with_plus([&number, "", &star]),
        ups @ -2..=2 => number + ["⇓", "↓", "", "↑", "⇑"][(ups + 2) as usize] + &star,
        ups => with_plus([
            &number,
            &format!("{}·{}", ups.abs(), if ups > 0 { "↑" } else { "↓" }),
            &star,
        ]),
    }
}

fn too_long() -> Error {
    Error::too_large("This game is too long to write out.").with_hint(
        "Keep it in a variable, and ask about it: `outcome(g)`, `birthday(g)`, `len(left(g))`.",
    )
}
