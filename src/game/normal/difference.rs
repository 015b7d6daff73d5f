//! Values that are played side by side, and are not added up.
//!
//! The canonical form of a sum can be vastly larger than its terms. Who wins G − H needs only a comparison of
//! G with H, so a search keeps the two apart.

use crate::budget::Budget;
use crate::error::Result;
use crate::game::{Form, Game, Games};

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

    /// The value of a sum, with its terms shared about equally between the two sides.
    pub(super) fn as_difference(&mut self, game: Game, budget: &Budget) -> Result<Difference> {
        let terms = self.terms(game);
        if terms.len() < 2 || self.memo.normal.canonical.contains_key(&game) {
            let value = self.normal_form(game, budget)?;
            let negative = self.normal_negative(value, budget)?;
            return self.difference(Form::ZERO, negative, budget);
        }
        let mut atoms = Vec::new();
        let mut others = Vec::new();
        for (term, count) in terms.iter() {
            let value = self.normal_form(*term, budget)?;
            let list = if self.forms.as_atom(value).is_some() { &mut atoms } else { &mut others };
            list.push((value, (*term, count.clone())));
        }
        others.sort_by_key(|(value, _)| std::cmp::Reverse(self.forms.written_size(*value)));
        let heavier = others.iter().step_by(2);
        let lighter = others.iter().skip(1).step_by(2).chain(&atoms);
        let heavier = self.combination(heavier.map(|(_, term)| term.clone()))?;
        let lighter = self.combination(lighter.map(|(_, term)| term.clone()))?;
        let plus = self.normal_form(lighter, budget)?;
        let other = self.normal_form(heavier, budget)?;
        let minus = self.normal_negative(other, budget)?;
        self.difference(plus, minus, budget)
    }
}
