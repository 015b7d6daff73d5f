//! Comparisons with a nim heap that has too many moves to list.
//!
//! A nimber born after G is *remote* from it, and G compares in the same way with all remote nimbers. For suppose that
//! Left wins G + *n moving first, and that *m is remote too. If she moves in G, use induction. If she moves to *k with
//! k < m, she can do so from *m. Otherwise G ≥ *k, and then G ≤ *m would make k = m and G = *m. But *m is born after G.

use crate::budget::Budget;
use crate::error::Result;
use crate::game::outcome::LARGE_NIM_HEAP;
use crate::game::{Atom, Form, Games};

impl Games {
    /// Whether it is a large nim heap, perhaps with a number and some ups.
    pub(super) fn has_large_heap(&self, form: Form) -> bool {
        self.forms.as_atom(form).is_some_and(|atom| atom.star > LARGE_NIM_HEAP)
    }

    /// Whether `g ≤ h`, though one of them may have a large nim heap.
    pub(in crate::game) fn at_most_with_any_heap(
        &mut self,
        g: Form,
        h: Form,
        budget: &Budget,
    ) -> Result<bool> {
        let g = self.with_nearer_star(g, h)?;
        let h = self.with_nearer_star(h, g)?;
        self.normal_at_most(g, h, budget)
    }

    /// A game that compares with `other` as `form` does. It has the first remote nimber in the place of a large one.
    fn with_nearer_star(&mut self, form: Form, other: Form) -> Result<Form> {
        let atom = match self.forms.as_atom(form) {
            Some(atom) if self.has_large_heap(form) => atom.clone(),
            _ => return Ok(form),
        };
        let starless = self.forms.atom(Atom { star: 0, ..atom.clone() })?;
        let (Some(ours), Some(theirs)) = (self.forms.depth(starless), self.forms.depth(other))
        else {
            return Ok(form);
        };
        let remote = u128::from(ours) + u128::from(theirs) + 1;
        self.forms.atom(Atom { star: atom.star.min(remote), ..atom })
    }
}
