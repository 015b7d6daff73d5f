//! Using a value as a game, a condition or a monoid, and the traps on the way.

use std::sync::Arc;

use super::{Arg, Interpreter, Mark, Object, Value, number};
use crate::diagnostic::{Diagnostic, Result};
use crate::game::{Atom, Convention, Dyadic, Game, Player, Universe};
use crate::monoid::Monoid;
use crate::syntax::ast::Literal;

impl Value {
    /// The error for finding this value where `what` is needed.
    #[cold]
    pub fn expected(&self, what: &str) -> Diagnostic {
        let found = match self {
            Value::Int(n, _) => n.to_string(),
            Value::Big(ratio, _) if !ratio.is_integer() => "a fraction".to_owned(),
            Value::Infinity(_) => "infinite".to_owned(),
            _ => self.kind().to_owned(),
        };
        let error = Diagnostic::new(format!("This is {found}, but {what} is needed here."));
        match self.code_hint() {
            Some(hint) if what.contains("number") || what.contains("game") => error.hinting(hint),
            _ => error,
        }
    }

    /// What to write, for a user who has used a ruleset as a number or a game.
    pub(super) fn code_hint(&self) -> Option<String> {
        let Object::Rules(rules) = self.object()? else { return None };
        let name = rules.name();
        let decimal = name.split_once('.').and_then(|(whole, part)| {
            let scale = num_bigint::BigInt::from(10).pow(part.len().min(40) as u32);
            number::fraction(
                format!("{whole}{part}").parse().ok().filter(|_| part.len() <= 40)?,
                scale,
            )
            .ok()
        });
        Some(match decimal {
            Some(fraction) => format!(
                "`{name}` is an octal code. Write `{fraction}` for the number, or `{name}(8)` for a heap."
            ),
            None => format!("Call the ruleset to get a position, as in `{name}(8)`."),
        })
    }

    #[inline]
    pub fn truth(&self) -> Result<bool> {
        match self {
            Value::Bool(truth) => Ok(*truth),
            _ => Err(self
                .expected("`true` or `false`")
                .hinting("A condition is a comparison, such as `n != 0` or `outcome(g) == P`.")),
        }
    }

    pub fn convention(&self) -> Result<Convention> {
        match self {
            Value::Convention(convention) => Ok(*convention),
            _ => Err(self.expected("a convention").hinting(
                "The conventions are `normal`, `misere`, `misere.impartial`, `misere.dicot` and `misere.dead_ending`.",
            )),
        }
    }
}

impl Interpreter {
    /// The value as a game, under the present convention.
    pub fn game(&mut self, value: &Value) -> Result<Game> {
        if self.convention.is_misere() { self.tree(value) } else { self.game_by_value(value) }
    }

    /// The value as a game whose very tree matters.
    pub fn tree(&mut self, value: &Value) -> Result<Game> {
        if value.mark() != Mark::Arithmetic {
            return self.game_by_value(value);
        }
        Err(Diagnostic::new("Arithmetic on numbers has gone into this, so its game tree may not be the one you mean.").hinting(
            "`1 - 1` is the number 0, and `game(1) + game(-1)` is a sum of games. `game(x)` takes the number x as it is.",
        ))
    }

    /// The value as a game, whatever arithmetic has gone into it.
    pub fn game_by_value(&mut self, value: &Value) -> Result<Game> {
        let number = match value {
            Value::Game(game, _) => return Ok(*game),
            _ if value.mark() == Mark::Star => {
                return Err(Diagnostic::new("A product written like `2*3` is used as a game, and the books mean 2 + *3 by that.")
                    .hinting("Write `2 + *3` for the sum, or `2 * 3`, with spaces, for 6."));
            }
            Value::Int(n, _) => Dyadic::integer(*n),
            Value::Big(ratio, _) => Dyadic::from_ratio(ratio).ok_or_else(|| {
                Diagnostic::new("This fraction is no game: its denominator is not a power of 2.")
                    .hinting(
                        "The numbers that are short games are those like `3`, `-1/2` and `5/8`.",
                    )
            })?,
            Value::List(_) | Value::Range(_) => {
                return Err(value.expected("a game").hinting(
                    "`game(lefts, rights)` takes lists of options, and `sum(games)` adds a list.",
                ));
            }
            _ => return Err(value.expected("a game")),
        };
        Ok(self.games.atom(Atom::number(number))?)
    }

    pub fn game_of(&mut self, arg: &Arg) -> Result<Game> {
        self.game(&arg.value).map_err(|error| error.at(arg.span))
    }

    pub fn tree_of(&mut self, arg: &Arg) -> Result<Game> {
        self.tree(&arg.value).map_err(|error| error.at(arg.span))
    }

    pub fn is_impartial(&mut self, game: Game) -> Result<bool> {
        Ok(self.games.belongs_to(game, Universe::Impartial, &self.budget)?)
    }

    /// Refuses a game that lies outside the universe of the present convention.
    pub fn require_universe(&mut self, game: Game) -> Result<()> {
        let Convention::Misere(universe) = self.convention else { return Ok(()) };
        let Some(outlier) = self.games.outlier(game, universe, &self.budget)? else {
            return Ok(());
        };
        let is_left_end = self.games.options(outlier, Player::Left, &self.budget)?.is_empty();
        let player = if is_left_end { "Left" } else { "Right" };
        let (kind, fault) = match universe {
            Universe::Dicot => ("a dicot", format!("{player} alone has no move")),
            Universe::DeadEnding => {
                ("dead-ending", format!("{player} has no move, but can get one later"))
            }
            _ => ("impartial", "the players have different moves".to_owned()),
        };
        let [whole, part] =
            [game, outlier].map(|game| self.brief(&Value::Game(game, Mark::AsBuilt)));
        let place =
            if game == outlier { "it".to_owned() } else { format!("its subposition {part}") };
        Err(Diagnostic::new(format!("{whole} is not {kind}: in {place}, {fault}.")).hinting(
            format!(
                "It lies outside `{}`. Every game can be compared `under misere`.",
                self.convention
            ),
        ))
    }

    /// The argument as a game of the present convention's universe.
    pub fn member_of(&mut self, arg: &Arg) -> Result<Game> {
        let game = self.game_of(arg)?;
        self.require_universe(game).map(|()| game).map_err(|error| error.at(arg.span))
    }

    /// The argument as a game that is built from impartial parts.
    pub fn impartial_of(&mut self, arg: &Arg) -> Result<Game> {
        let game = self.game_of(arg)?;
        if self.games.is_evidently_impartial(game, &self.budget)? {
            Ok(game)
        } else if self.is_impartial(game)? {
            Ok(self.games.form(game, &self.budget)?.into())
        } else {
            let error = arg.error(
                "This game is not impartial: somewhere in it the players have different moves.",
            );
            Err(if arg.value.is_number() {
                error.hinting("A nim heap is written `*3` or `nim(n)`.")
            } else {
                error
            })
        }
    }

    /// The value as a monoid, if it is one or is a quotient.
    pub fn monoid_of(&self, value: &Value) -> Result<Option<Arc<Monoid>>> {
        Ok(match value.object() {
            Some(Object::Monoid(monoid)) => Some(monoid.clone()),
            Some(Object::Group(group)) => Some(Arc::new(group.monoid()?)),
            Some(Object::Transitions(algebra)) => Some(algebra.monoid(&self.budget)?),
            Some(Object::Infinite(value)) => {
                Some(value.quotient.presentation(&self.budget)?.monoid.clone())
            }
            Some(Object::Quotient(value)) => {
                Some(value.quotient.presented(&self.budget)?.monoid.clone())
            }
            _ => None,
        })
    }

    /// A literal is the sum of the trees that it spells.
    pub(super) fn literal(&mut self, literal: &Literal) -> Result<Value> {
        let number = number::fraction(literal.numerator.clone(), literal.denominator.clone())?;
        let number = self.game_by_value(&number.into())?;
        let arrow = self.games.atom(Atom::ups(literal.ups.signum().into()))?;
        let star = self.games.nim(literal.star)?;
        let one = || 1u8.into();
        Ok(self
            .games
            .combination([
                (number, one()),
                (arrow, literal.ups.unsigned_abs().into()),
                (star, one()),
            ])?
            .into())
    }

    /// The game with these options; with no `right`, an impartial one.
    pub fn braces(&mut self, left: &[Arg], right: Option<&[Arg]>) -> Result<Value> {
        let mark =
            left.iter().chain(right.into_iter().flatten()).map(|option| option.value.mark()).max();
        let mut side = |options: &[Arg]| {
            options.iter().map(|option| self.game_of(option)).collect::<Result<Vec<_>>>()
        };
        let (lefts, rights) = (side(left)?, side(right.unwrap_or(left))?);
        for (option, &game) in left.iter().zip(&lefts).filter(|_| right.is_none()) {
            if !self.is_impartial(game)? {
                let heap = |option: &Arg| match option.value {
                    Value::Int(0, _) => Some("0".to_owned()),
                    Value::Int(1, _) => Some("*".to_owned()),
                    Value::Int(n @ 2.., _) => Some(format!("*{n}")),
                    _ => None,
                };
                let hint = match left
                    .iter()
                    .map(heap)
                    .collect::<Option<Vec<_>>>()
                    .filter(|heaps| heaps.len() <= 8)
                {
                    Some(heaps) => format!(
                        "Write `{{{}}}` for nim heaps, or put in a bar. A list goes in square brackets.",
                        heaps.join(", ")
                    ),
                    None => {
                        "Put a bar between Left's options and Right's. A nim heap is written `*2`."
                            .to_owned()
                    }
                };
                return Err(option.error("Braces with no bar make an impartial game, but this option is not impartial.").hinting(hint));
            }
        }
        Ok(Value::Game(self.games.with_options(&lefts, &rights)?, mark.unwrap_or(Mark::Clean)))
    }
}
