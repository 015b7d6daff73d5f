//! Canonical forms, by removing dominated options and bypassing reversible ones.

use rustc_hash::FxHashMap;

use crate::budget::Budget;
use crate::error::Result;
use crate::game::forms::Options;
use crate::game::value::keep_maximal;
use crate::game::{Form, Game, Games, Player, Shape, Universe};

/// Comparisons with the game being simplified, whose value does not change along the way.
type Known = FxHashMap<(Player, Form), bool>;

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
                let negative = self.negative(value.into(), budget)?;
                self.form(negative, budget)
            }
            Shape::Join(..) if !self.belongs_to(game, Universe::Impartial, budget)? => {
                let tree = self.form(game, budget)?;
                self.normal_form(tree.into(), budget)
            }
            _ => {
                let sides = self.map_options(game, budget, Games::normal_form)?;
                self.simplify(sides, budget)
            }
        })?;
        self.memo.normal.canonical.extend([(game, form), (form.into(), form)]);
        Ok(form)
    }

    pub(super) fn normal_sum(&mut self, g: Form, h: Form, budget: &Budget) -> Result<Form> {
        let (g, h) = (g.min(h), g.max(h));
        if g == Form::ZERO {
            return Ok(h);
        }
        let (a, b) = (self.forms.as_atom(g), self.forms.as_atom(h));
        if let (Some(a), Some(b)) = (a, b) {
            return self.forms.atom(a.plus(b)?);
        }
        let translation = match (a, b) {
            (Some(a), _) if a.is_number() => Some((h, g)),
            (_, Some(b)) if b.is_number() => Some((g, h)),
            _ => None,
        };
        if let Some(&sum) = self.memo.normal.sums.get(&(g, h)) {
            return Ok(sum);
        }
        let sum = if let Some((game, number)) = translation {
            // Adding a number to every option of a canonical form leaves it canonical.
            let [left, right] =
                self.map_options(game.into(), budget, |games, option, budget| {
                    let option = games.form(option, budget)?;
                    budget.descend(|| games.normal_sum(option, number, budget))
                })?;
            self.forms.intern(left, right)?
        } else {
            let left = self.options_of_sum((g, h), Player::Left, budget, Games::normal_sum)?;
            let right = self.options_of_sum((g, h), Player::Right, budget, Games::normal_sum)?;
            self.simplify([left, right], budget)?
        };
        self.memo.normal.sums.insert((g, h), sum);
        Ok(sum)
    }

    /// The canonical form of the game with these canonical options.
    pub(super) fn simplify(&mut self, mut sides: [Options; 2], budget: &Budget) -> Result<Form> {
        for player in Player::BOTH {
            self.remove_dominated(&mut sides[player as usize], player, budget)?;
        }
        let mut known = Known::default();
        for player in Player::BOTH {
            let mut pending = sides[player as usize].clone();
            let mut kept = Options::new();
            let mut changed = false;
            while let Some(option) = pending.pop() {
                match self.reversal(option, player, &sides, &mut known, budget)? {
                    Some(through) => {
                        pending.extend(self.forms.options(through, player, budget)?);
                        changed = true;
                    }
                    None => kept.push(option),
                }
            }
            if changed {
                self.remove_dominated(&mut kept, player, budget)?;
                sides[player as usize] = kept;
            }
        }
        let [left, right] = sides;
        self.forms.intern(left, right)
    }

    fn remove_dominated(
        &mut self,
        options: &mut Options,
        player: Player,
        budget: &Budget,
    ) -> Result<()> {
        keep_maximal(options, budget, |g, h| self.is_as_good(player, g, h, budget))
    }

    /// A reply to `player`'s `option` that leaves the opponent no worse off than at the start.
    fn reversal(
        &mut self,
        option: Form,
        player: Player,
        sides: &[Options; 2],
        known: &mut Known,
        budget: &Budget,
    ) -> Result<Option<Form>> {
        self.forms.list(option, budget)?;
        for place in self.forms.span(option, player.opponent()) {
            let reply = self.forms.at(place);
            if self.whole_is_as_good(player, sides, reply, known, budget)? {
                return Ok(Some(reply));
            }
        }
        Ok(None)
    }

    /// Whether `player` likes the game with the options `sides` at least as well as `other`.
    fn whole_is_as_good(
        &mut self,
        player: Player,
        sides: &[Options; 2],
        other: Form,
        known: &mut Known,
        budget: &Budget,
    ) -> Result<bool> {
        if let Some(&answer) = known.get(&(player, other)) {
            return Ok(answer);
        }
        let opponent = player.opponent();
        let answer = budget.descend(|| -> Result<bool> {
            for &threat in &sides[opponent as usize] {
                if self.is_as_good(opponent, threat, other, budget)? {
                    return Ok(false);
                }
            }
            self.forms.list(other, budget)?;
            for place in self.forms.span(other, player) {
                if self.whole_is_as_good(opponent, sides, self.forms.at(place), known, budget)? {
                    return Ok(false);
                }
            }
            Ok(true)
        })?;
        known.insert((player, other), answer);
        Ok(answer)
    }
}
