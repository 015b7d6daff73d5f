//! Values that are played side by side, and are not added up.
//!
//! The canonical form of a sum can be vastly larger than its terms. Who wins G − H needs only a comparison of
//! G with H, so a search keeps the two apart.

use crate::budget::Budget;
use crate::error::Result;
use crate::game::{Form, Game, Games, Player, Shape};

/// The game `plus − minus`.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Difference {
    pub plus: Form,
    pub minus: Form,
}

impl Difference {
    pub const ZERO: Difference = Difference { plus: Form::ZERO, minus: Form::ZERO };
}

impl From<Form> for Difference {
    fn from(plus: Form) -> Difference {
        Difference { plus, minus: Form::ZERO }
    }
}

impl Games {
    /// An atom is cheap to take away, so that is done at once.
    pub(super) fn difference(
        &mut self,
        plus: Form,
        minus: Form,
        budget: &Budget,
    ) -> Result<Difference> {
        if self.forms.as_atom(minus).is_some() {
            return Ok(self.normal_difference(plus, minus, budget)?.into());
        }
        Ok(Difference { plus, minus })
    }

    /// Whether `player` wins `rest` plus a value, moving first.
    pub(super) fn wins_beside_value(
        &mut self,
        value: Form,
        rest: Difference,
        player: Player,
        budget: &Budget,
    ) -> Result<bool> {
        // To add a large nim heap to anything but an atom would list its moves, so it changes sides.
        let whole = if self.has_large_heap(rest.plus) && self.forms.as_atom(value).is_none() {
            Difference {
                plus: self.normal_difference(value, rest.minus, budget)?,
                minus: self.normal_negative(rest.plus, budget)?,
            }
        } else {
            Difference { plus: self.normal_sum(value, rest.plus, budget)?, ..rest }
        };
        let (ours, theirs) = player.orient(whole.plus, whole.minus);
        Ok(!self.at_most_with_any_heap(ours, theirs, budget)?)
    }

    /// Whether `player` wins `rest` plus any infinitesimal, moving first, if the stops tell. An infinitesimal
    /// changes no stop, and every dicot is one, by the Lawnmower Theorem (Siegel, *Combinatorial Game Theory*, II.4).
    pub(super) fn wins_beside_infinitesimal(
        &mut self,
        rest: Difference,
        player: Player,
        budget: &Budget,
    ) -> Result<Option<bool>> {
        // The player wins unless `ours` is at most `theirs`.
        let (ours, theirs) = player.orient(rest.plus, rest.minus);
        let our_stops = self.bounds(ours, budget)?.stops;
        let their_stops = self.bounds(theirs, budget)?.stops;
        let [our_left, our_right] = our_stops.map(|stop| self.stop_value(stop));
        let [their_left, their_right] = their_stops.map(|stop| self.stop_value(stop));
        if our_left > their_left || our_right > their_right {
            return Ok(Some(true));
        }
        Ok((our_left < their_right).then_some(false))
    }

    /// The value of a sum, with its terms shared about equally between the two sides.
    pub(super) fn as_difference(&mut self, game: Game, budget: &Budget) -> Result<Difference> {
        let terms = self.terms(game);
        if !matches!(self.shape(game), Shape::Sum(_))
            || self.memo.normal.canonical.contains_key(&game)
        {
            let value = self.normal_form(game, budget)?;
            let negative = self.normal_negative(value, budget)?;
            return self.difference(Form::ZERO, negative, budget);
        }
        let mut atoms = Vec::new();
        let mut others = Vec::new();
        for (term, count) in terms.iter() {
            let value = self.normal_form(*term, budget)?;
            if self.forms.as_atom(value).is_some() {
                atoms.push((value, (*term, count.clone())));
            } else if terms.len() == 1 {
                // The copies of a single game are shared out.
                let half = count >> 1u8;
                others.push((value, (*term, count - &half)));
                others.push((value, (*term, half)));
            } else {
                others.push((value, (*term, count.clone())));
            }
        }
        others.sort_by_key(|(value, _)| std::cmp::Reverse(self.forms.written_size(*value)));
        let mut heavier = Vec::from_iter(others.iter().step_by(2));
        let mut lighter = Vec::from_iter(others.iter().skip(1).step_by(2));
        // To add a large nim heap to anything but an atom would list its moves.
        if atoms.iter().any(|(value, _)| self.has_large_heap(*value)) {
            heavier.append(&mut lighter);
        }
        lighter.extend(&atoms);
        let heavier = self.combination(heavier.iter().map(|(_, term)| term.clone()))?;
        let lighter = self.combination(lighter.iter().map(|(_, term)| term.clone()))?;
        let plus = self.normal_form(lighter, budget)?;
        let other = self.normal_form(heavier, budget)?;
        let minus = self.normal_negative(other, budget)?;
        self.difference(plus, minus, budget)
    }
}
