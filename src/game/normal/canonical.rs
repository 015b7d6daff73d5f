//! The canonical form of any game, and of the sum and the negative of canonical forms.

use super::Memo;
use crate::budget::Budget;
use crate::error::Result;
use crate::game::forms::Options;
use crate::game::{Form, Game, Games, Player, Shape, Universe};

impl Memo {
    #[inline]
    pub(super) fn known_negative(&self, g: Form) -> Option<Form> {
        match self.negatives.get(g) {
            Some(&negative) if negative != Form::ZERO => Some(negative),
            _ => (g == Form::ZERO).then_some(g),
        }
    }

    #[inline]
    pub(super) fn known_sum(&self, g: Form, h: Form) -> Option<Form> {
        let pair = (g.min(h), g.max(h));
        if pair.0 == Form::ZERO { Some(pair.1) } else { self.sums.get(&pair).copied() }
    }
}

impl Games {
    /// The canonical form of any game.
    pub(crate) fn normal_form(&mut self, game: Game, budget: &Budget) -> Result<Form> {
        if let Some(form) = game.as_form().filter(|&form| self.forms.as_atom(form).is_some()) {
            return Ok(form);
        }
        if let Some(&form) = self.memo.normal.canonical.get(&game) {
            return Ok(form);
        }
        let form = budget.descend(|| match self.split(game, budget)? {
            _ if let Some([fewer, _]) = self.without_opposites(game, Game::ZERO, budget)? => {
                self.meet_parts(game, budget)?;
                self.normal_form(fewer, budget)
            }
            _ if let Some(board) = self.board(game) => board.value(self, budget),
            _ if self.is_evidently_impartial(game, budget)? => {
                let value = self.nim_value(game, budget)?;
                self.forms.nimber(value)
            }
            Shape::Sum(terms) => {
                // Atoms add up at once, and leave one awkward addition instead of many.
                let (mut atoms, mut others) = (Form::ZERO, Vec::new());
                for (term, count) in terms.iter() {
                    let value = self.normal_form(*term, budget)?;
                    match self.forms.as_atom(value) {
                        Some(atom) => {
                            let copies = self.forms.atom(atom.times(count)?)?;
                            atoms = self.normal_sum(atoms, copies, budget)?;
                        }
                        None => others.push((*term, count.clone())),
                    }
                }
                let others =
                    self.fold_terms(&others, budget, Games::normal_form, Games::normal_sum)?;
                self.normal_sum(others, atoms, budget)
            }
            Shape::Negative(inner) => {
                let value = self.normal_form(inner, budget)?;
                self.normal_negative(value, budget)
            }
            Shape::Join(..) if !self.belongs_to(game, Universe::Impartial, budget)? => {
                let tree = self.form(game, budget)?;
                self.normal_form(tree.into(), budget)
            }
            _ => {
                let sides = self.map_options(game, budget, Games::normal_form)?;
                self.simplify(&sides, budget)
            }
        })?;
        self.memo.normal.canonical.extend([(game, form), (form.into(), form)]);
        Ok(form)
    }

    #[inline]
    pub(in crate::game) fn normal_negative(&mut self, g: Form, budget: &Budget) -> Result<Form> {
        match self.memo.normal.known_negative(g) {
            Some(negative) => Ok(negative),
            None => self.find_negative(g, budget),
        }
    }

    fn find_negative(&mut self, g: Form, budget: &Budget) -> Result<Form> {
        let negative = match self.forms.as_atom(g) {
            Some(atom) => self.forms.atom(atom.negative())?,
            None => {
                let [left, right] = self.map_forms(g, budget, |games, option, _| {
                    games.normal_negative(option, budget)
                })?;
                self.forms.intern(right, left)?
            }
        };
        self.memo.normal.negatives.set(g, negative, Form::ZERO);
        self.memo.normal.negatives.set(negative, g, Form::ZERO);
        Ok(negative)
    }

    /// The `value` of each option of each player, by recursion.
    pub(super) fn map_forms(
        &mut self,
        g: Form,
        budget: &Budget,
        mut value: impl FnMut(&mut Games, Form, Player) -> Result<Form>,
    ) -> Result<[Options; 2]> {
        let mut sides = [Options::new(), Options::new()];
        self.forms.list(g, budget)?;
        for player in Player::BOTH {
            for place in self.forms.span(g, player) {
                let option = self.forms.at(place);
                sides[player as usize].push(budget.descend(|| value(self, option, player))?);
            }
        }
        Ok(sides)
    }

    pub(in crate::game) fn normal_difference(
        &mut self,
        g: Form,
        h: Form,
        budget: &Budget,
    ) -> Result<Form> {
        let negative = self.normal_negative(h, budget)?;
        self.normal_sum(g, negative, budget)
    }

    #[inline(always)]
    pub(in crate::game) fn normal_sum(
        &mut self,
        g: Form,
        h: Form,
        budget: &Budget,
    ) -> Result<Form> {
        if g == Form::ZERO {
            return Ok(h);
        }
        if h == Form::ZERO {
            return Ok(g);
        }
        self.recall_sum(g.min(h), g.max(h), budget)
    }

    fn recall_sum(&mut self, g: Form, h: Form, budget: &Budget) -> Result<Form> {
        if let Some(&sum) = self.memo.normal.sums.get(&(g, h)) {
            return Ok(sum);
        }
        let sum = self.find_sum(g, h, budget)?;
        self.memo.normal.sums.insert((g, h), sum);
        Ok(sum)
    }

    fn find_sum(&mut self, g: Form, h: Form, budget: &Budget) -> Result<Form> {
        let (game, number) = match (self.forms.as_atom(g), self.forms.as_atom(h)) {
            (Some(a), Some(b)) => return self.forms.atom(a.plus(b)?),
            (Some(a), _) if a.is_number() => (h, g),
            (_, Some(b)) if b.is_number() => (g, h),
            _ => {
                let left = self.options_of_sum((g, h), Player::Left, budget, Games::normal_sum)?;
                let right =
                    self.options_of_sum((g, h), Player::Right, budget, Games::normal_sum)?;
                return self.simplify(&[left, right], budget);
            }
        };
        // Adding a number to every option of a canonical form leaves it canonical.
        let [left, right] = self
            .map_forms(game, budget, |games, option, _| games.normal_sum(option, number, budget))?;
        self.forms.intern(left, right)
    }
}
