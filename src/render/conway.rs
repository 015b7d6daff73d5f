//! Conway's notation for an impartial game in misère play: `2#0` is `{{*2}, 0}`.
//!
//! A digit is a nim heap, and games that stand side by side are the options of one game. After a game, `#` makes
//! the game with it as the only option, and a digit in brackets adds that heap: `2[2#]` is `{*2 + *2}`.

use crate::budget::Budget;
use crate::error::{Error, Result};
use crate::game::{Form, Game, Games, Player};

const MAX_LENGTH: usize = 16 << 20;

struct Writer<'a> {
    games: &'a mut Games,
    budget: &'a Budget,
    text: String,
}

/// The form must be canonical.
pub(crate) fn text(form: Form, games: &mut Games, budget: &Budget) -> Result<String> {
    let mut writer = Writer { games, budget, text: String::new() };
    writer.game(form, false)?;
    Ok(writer.text)
}

fn heap(size: u128) -> String {
    if size < 10 { size.to_string() } else { format!("{{{size}}}") }
}

impl Writer<'_> {
    fn game(&mut self, mut form: Form, is_option: bool) -> Result<()> {
        if self.text.len() > MAX_LENGTH {
            return Err(Error::too_large("This game is too long to write out."));
        }
        // The subscripts come off from the last.
        let mut subscripts = Vec::new();
        let options = loop {
            if let Some(size) = self.games.forms.as_nimber(form) {
                self.text += &heap(size);
                break Vec::new();
            }
            let options = self.games.options(form.into(), Player::Left, self.budget)?;
            if let Some((rest, size)) = self.heap_in(form)? {
                subscripts.push(heap(size));
                form = rest;
            } else if let [only] = options[..]
                && let Some(only) = only.as_form()
            {
                subscripts.push("#".to_owned());
                form = only;
            } else {
                break self.games.in_order(options.to_vec());
            }
        };
        let has_brackets = !options.is_empty() && (is_option || !subscripts.is_empty());
        self.text += if has_brackets { "(" } else { "" };
        for option in options.into_iter().rev().filter_map(Game::as_form) {
            self.budget.descend(|| self.game(option, true))?;
        }
        self.text += if has_brackets { ")" } else { "" };
        subscripts.reverse();
        if subscripts.iter().all(|subscript| subscript == "#") {
            self.text += &subscripts.concat();
        } else {
            self.text += &format!("[{}]", subscripts.concat());
        }
        Ok(())
    }

    /// A younger game and a nim heap that add up to this one. A heap of 1 is the last resort.
    fn heap_in(&mut self, form: Form) -> Result<Option<(Form, u128)>> {
        let even = self.games.even_part(form, self.budget)?;
        let odd = u128::from(even != form);
        let age = self.games.forms.depth(even).unwrap_or(0);
        for size in (2..u128::from(age)).step_by(2) {
            self.budget.tick()?;
            let part = self.games.forms.nimber(size)?;
            if let Some(rest) = self.games.misere_difference(even, part, self.budget)?
                && self.games.forms.depth(rest).is_some_and(|depth| depth < age)
            {
                return Ok(Some((rest, size + odd)));
            }
        }
        Ok((odd == 1).then_some((even, 1)))
    }
}
