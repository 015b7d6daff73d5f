//! Hands the moves that a function gives to the search, as they come.

use crate::diagnostic::{Diagnostic, Result};
use crate::eval::{Arg, Interpreter, Sink};
use crate::game::explore::Listing;
use crate::game::rulesets::Position;
use crate::value::Value;

/// How many lists are open around each thing. Anything deeper is inside a position.
const WHOLE: usize = 0;
const MOVE: usize = 1;
const PART: usize = 2;

pub(super) struct Reader<'a, 'l> {
    function: &'a Arg,
    position: &'a Position,
    is_impartial: bool,
    listing: &'a mut Listing<'l>,
    depth: usize,
}

impl<'a, 'l> Reader<'a, 'l> {
    pub fn new(
        function: &'a Arg,
        position: &'a Position,
        is_impartial: bool,
        listing: &'a mut Listing<'l>,
    ) -> Self {
        Reader { function, position, is_impartial, listing, depth: WHOLE }
    }

    #[cold]
    fn refusal(&self, vm: &mut Interpreter, value: &Value, what: &str) -> Diagnostic {
        let message =
            format!("At {}, this function gives {} as {what}.", self.position, vm.brief(value));
        self.function.error(message)
    }

    #[cold]
    fn no_position(&self, mut error: Diagnostic) -> Diagnostic {
        error.0.message = format!(
            "At {}, this function gives a move that leaves no position. {error}",
            self.position
        );
        error.at(self.function.span)
    }

    /// The list of moves, or a move.
    fn list(&mut self, vm: &mut Interpreter, list: &Value) -> Result<()> {
        if !list.is_sequence() {
            let what = if self.depth == WHOLE { "the list of moves" } else { "a move" };
            return Err(self.refusal(vm, list, what).hinting(
                "It must give a list of moves, each a list of the components that it leaves: `n => [[n - k] for k in 1..n]`.",
            ));
        }
        self.open();
        if let Value::List(list) = list
            && let Some(entries) = list.as_slice()
        {
            vm.budget.spend(entries.len() / 4)?;
            entries.iter().try_for_each(|entry| self.value(vm, entry))?;
        } else {
            list.items(&vm.budget)?.iter().try_for_each(|entry| self.value(vm, entry))?;
        }
        self.close()
    }

    fn game(&mut self, vm: &mut Interpreter, part: &Value) -> Result<()> {
        let mut game = part.to_tree(&mut vm.games).map_err(|error| error.at(self.function.span))?;
        if self.is_impartial && !vm.games.is_evidently_impartial(game, &vm.budget)? {
            if !vm.is_impartial(game)? {
                let hint = "That game is partizan, so the ruleset needs `left:` and `right:`.";
                return Err(self.refusal(vm, part, "what a move leaves").hinting(hint));
            }
            game = vm.games.form(game, &vm.budget)?.into();
        }
        Ok(self.listing.game(game, &vm.games, &vm.budget)?)
    }
}

impl Sink for Reader<'_, '_> {
    #[inline]
    fn open(&mut self) {
        match self.depth {
            WHOLE | MOVE => {}
            PART => self.listing.begin_position().begin_list(),
            _ => self.listing.packer().begin_list(),
        }
        self.depth += 1;
    }

    #[inline]
    fn close(&mut self) -> Result<()> {
        self.depth -= 1;
        match self.depth {
            WHOLE => {}
            MOVE => self.listing.end_move(),
            PART => {
                self.listing.packer().end_list();
                self.listing.end_position()?;
            }
            _ => self.listing.packer().end_list(),
        }
        Ok(())
    }

    #[inline]
    fn number(&mut self, vm: &mut Interpreter, n: i64) -> Result<()> {
        match self.depth {
            WHOLE | MOVE => return self.list(vm, &Value::int(n)),
            PART => self.listing.number(n)?,
            _ => self.listing.packer().number(n),
        }
        Ok(())
    }

    #[inline]
    fn value(&mut self, vm: &mut Interpreter, value: &Value) -> Result<()> {
        match (self.depth, value) {
            (_, Value::Int(n, _)) => self.number(vm, *n),
            (MOVE, Value::Game(..)) => {
                self.game(vm, value)?;
                self.listing.end_move();
                Ok(())
            }
            (MOVE | PART, _) if value.is_loopy() => Err(self
                .refusal(vm, value, "what a move leaves")
                .hinting("A move leaves positions and short games. Give the rules a position that plays as this game does.")),
            (WHOLE | MOVE, _) => self.list(vm, value),
            (PART, Value::Game(..)) => self.game(vm, value),
            // It comes far more often from an `if` with no `else` than from a wish for such a position.
            (PART, Value::None) => Err(self.refusal(vm, value, "what a move leaves")),
            (PART, _) => {
                value
                    .pack(self.listing.begin_position())
                    .map_err(|error| self.no_position(error))?;
                Ok(self.listing.end_position()?)
            }
            _ => value.pack(self.listing.packer()).map_err(|error| self.no_position(error)),
        }
    }

    #[inline]
    fn borrow(&mut self, value: &Value) -> bool {
        self.depth > PART && value.pack_as_cell(self.listing.packer())
    }

    fn restart(&mut self) {
        self.depth = WHOLE;
        self.listing.restart();
    }
}
