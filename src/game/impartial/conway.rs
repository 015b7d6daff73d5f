//! Conway's canonical form of an impartial game in misère play.

use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap};
use smallvec::SmallVec;

use super::mex;
use crate::budget::Budget;
use crate::error::Result;
use crate::game::forms::Options;
use crate::game::{Form, Game, Games, Player, Shape};

/// A sum of more games than this is treated as one game.
const MAX_PARTS: usize = 64;

type Parts = SmallVec<[Form; 8]>;

/// A sum of many games is met as many different pairs, so sums are also known by their parts.
#[derive(Default)]
pub(super) struct Sums {
    of_pairs: FxHashMap<(Form, Form), Form>,
    of_parts: IndexMap<Parts, Form, FxBuildHasher>,
    /// For a form that first arose as a sum, its place in `of_parts`.
    parts: FxHashMap<Form, u32>,
}

impl Games {
    /// The simplest game that no impartial game distinguishes from `game`.
    pub(crate) fn conway_form(&mut self, game: Game, budget: &Budget) -> Result<Form> {
        if let Some(form) = game.as_form().filter(|&form| self.forms.as_atom(form).is_some()) {
            return Ok(form);
        }
        if let Some(&form) = self.memo.impartial.canonical.get(&game) {
            return Ok(form);
        }
        let form = budget.descend(|| match self.split(game, budget)? {
            Shape::Sum(terms) => {
                self.fold_terms(&terms, budget, Games::conway_form, Games::conway_sum)
            }
            Shape::Join(..) => {
                let tree = self.form(game, budget)?;
                self.conway_form(tree.into(), budget)
            }
            _ => {
                let options = self.options(game, Player::Left, budget)?;
                let options = options
                    .iter()
                    .map(|&option| self.conway_form(option, budget))
                    .collect::<Result<_>>()?;
                self.conway_simplify(options, budget)
            }
        })?;
        self.memo.impartial.canonical.extend([(game, form), (form.into(), form)]);
        Ok(form)
    }

    #[inline]
    pub(crate) fn conway_sum(&mut self, g: Form, h: Form, budget: &Budget) -> Result<Form> {
        let (g, h) = (g.min(h), g.max(h));
        match self.memo.impartial.sums.of_pairs.get(&(g, h)) {
            Some(&sum) => Ok(sum),
            None if g == Form::ZERO => Ok(h),
            None => self.find_conway_sum(g, h, budget),
        }
    }

    fn find_conway_sum(&mut self, g: Form, h: Form, budget: &Budget) -> Result<Form> {
        let mut parts = Parts::new();
        for term in [g, h] {
            match (self.memo.impartial.sums.parts.get(&term), self.forms.as_nimber(term)) {
                (_, Some(heap)) if heap % 2 == 1 => {
                    parts.extend([Form::STAR, self.forms.nimber(heap - 1)?])
                }
                (Some(&place), None) => parts.extend(
                    self.memo.impartial.sums.of_parts.keys()[place as usize].iter().copied(),
                ),
                _ => parts.push(term),
            }
        }
        // * + * is 0.
        let is_odd = parts.iter().filter(|&&part| part == Form::STAR).count() % 2 == 1;
        parts.retain(|part| *part > Form::STAR);
        parts.extend(is_odd.then_some(Form::STAR));
        parts.sort_unstable();
        let sum = match (&parts[..], self.memo.impartial.sums.of_parts.get(&parts)) {
            (_, Some(&sum)) => sum,
            ([], _) => Form::ZERO,
            (&[only], _) => only,
            (&[Form::STAR, other], _) if let Some(heap) = self.forms.as_nimber(other) => {
                self.forms.nimber(heap ^ 1)?
            }
            _ => {
                let options =
                    self.options_of_sum((g, h), Player::Left, budget, Games::conway_sum)?;
                let before = self.forms.level();
                let sum = self.conway_simplify(options, budget)?;
                let sums = &mut self.memo.impartial.sums;
                let is_short = parts.len() < MAX_PARTS;
                let place = sums.of_parts.insert_full(parts, sum).0 as u32;
                sums.parts
                    .extend((is_short && self.forms.level() != before).then_some((sum, place)));
                sum
            }
        };
        self.memo.impartial.sums.of_pairs.insert((g, h), sum);
        Ok(sum)
    }

    /// The canonical form of the game with these canonical options.
    ///
    /// G simplifies to H when it has all of H's options and each of its others has a move to H;
    /// if H is 0, provided that G is an N-position, as 0 is.
    pub(in crate::game) fn conway_simplify(
        &mut self,
        mut options: Options,
        budget: &Budget,
    ) -> Result<Form> {
        options.sort_unstable();
        options.dedup();
        budget.spend(options.len() / 4)?;
        let heaps: Option<Vec<u128>> =
            options.iter().map(|&option| self.forms.as_nimber(option)).collect();
        if let Some(heaps) = heaps
            && (heaps.is_empty() || heaps.iter().any(|&heap| heap < 2))
        {
            return self.forms.nimber(mex(heaps.into_iter()));
        }
        // An option with a move to H is older than H's own options, so the oldest is such a one.
        let oldest = options
            .iter()
            .copied()
            .max_by_key(|&option| self.forms.depth(option).unwrap_or(u32::MAX));
        let mut candidates = match oldest.map(|oldest| (oldest, self.forms.as_nimber(oldest))) {
            Some((_, Some(heap))) => (0..heap.min(options.len() as u128))
                .map(|k| self.forms.nimber(k))
                .collect::<Result<_>>()?,
            Some((oldest, None)) => self.forms.options(oldest, Player::Left, budget)?,
            None => Options::new(),
        };
        // So is any option that is at most a day younger.
        let depth = oldest.and_then(|oldest| self.forms.depth(oldest)).unwrap_or(u32::MAX);
        for &option in options.iter().rev() {
            if !candidates.is_empty()
                && self.forms.as_atom(option).is_none()
                && self
                    .forms
                    .depth(option)
                    .is_some_and(|ours| ours + 1 >= depth && depth < u32::MAX)
            {
                let moves = self.forms.listed(option, Player::Left);
                candidates.retain(|candidate| moves.binary_search(candidate).is_ok());
            }
        }
        for simpler in candidates {
            if self.reverses_to(&options, simpler, budget)?
                && (simpler != Form::ZERO || self.has_p_position(&options, budget)?)
            {
                return Ok(simpler);
            }
        }
        self.forms.intern_sorted(&options, &options)
    }

    fn reverses_to(&mut self, options: &[Form], simpler: Form, budget: &Budget) -> Result<bool> {
        let heap = self.forms.as_nimber(simpler);
        if heap.is_some_and(|heap| heap >= options.len() as u128) {
            return Ok(false);
        }
        self.forms.list(simpler, budget)?;
        let mut wanted = self.forms.listed(simpler, Player::Left).iter().peekable();
        let all_accounted_for = options.iter().all(|option| {
            wanted.next_if_eq(&option).is_some()
                || match self.forms.as_nimber(*option) {
                    Some(larger) => heap.is_some_and(|heap| heap < larger),
                    None => {
                        self.forms.listed(*option, Player::Left).binary_search(&simpler).is_ok()
                    }
                }
        });
        Ok(all_accounted_for && wanted.next().is_none())
    }

    fn has_p_position(&mut self, options: &[Form], budget: &Budget) -> Result<bool> {
        for &option in options {
            if self.misere_nim_value(option.into(), budget)? == 0 {
                return Ok(true);
            }
        }
        Ok(false)
    }
}
