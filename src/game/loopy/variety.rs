//! Upsums and downsums, and the degree and the variety of a stopper (*Winning Ways*, chapter 11).

use super::{Engine, Loopy, Side, Term};
use crate::error::Result;

impl Engine<'_> {
    pub fn equals(&mut self, g: &Loopy, h: &Loopy) -> Result<bool> {
        Ok(self.is_at_least(g, h)? && self.is_at_least(h, g)?)
    }

    /// The upsum, or the downsum.
    pub fn side_of_pair(&mut self, g: &Loopy, h: &Loopy, side: Side) -> Result<Loopy> {
        let sum = self.sum([g.clone(), h.clone()].map(Term::from))?;
        self.side(&sum, side)
    }

    /// The upsum of the game and its negative: how far it is from having an inverse.
    pub fn degree(&mut self, g: &Loopy) -> Result<Loopy> {
        let negative = self.negative(g)?;
        self.side_of_pair(g, &negative, Side::On)
    }

    pub fn is_idempotent(&mut self, g: &Loopy) -> Result<bool> {
        let twice = self.sum([g.clone(), g.clone()].map(Term::from))?;
        self.equals(&twice, g)
    }

    /// G ⊕ (−G ⊖ −d) for the onside, and G ⊖ (−G ⊕ d) for the offside.
    pub fn half_variety(&mut self, g: &Loopy, degree: &Loopy, side: Side) -> Result<Loopy> {
        let negative = self.negative(g)?;
        let degree = if side == Side::On { self.negative(degree)? } else { degree.clone() };
        let inner = self.side_of_pair(&negative, &degree, side.other())?;
        self.side_of_pair(g, &inner, side)
    }

    /// `None` if the two halves differ, so that the game is not stable.
    pub fn variety(&mut self, g: &Loopy, degree: &Loopy) -> Result<Option<Loopy>> {
        let up = self.half_variety(g, degree, Side::On)?;
        let down = self.half_variety(g, degree, Side::Off)?;
        Ok(self.equals(&up, &down)?.then_some(up))
    }
}
