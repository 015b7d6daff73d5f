//! Negatives, upsums, downsums and stops of canonical stoppers.

use std::ops::Range;

use super::Stopper;
use crate::error::{Error, Result, certain};
use crate::game::loopy::{Engine, Graph, Node, Side, Target};
use crate::game::{Atom, Form, Player};

/// The node of a stopper within a strong component.
fn node_in(component: &Range<u32>, stopper: Stopper) -> Option<usize> {
    component.contains(&stopper.0).then(|| (stopper.0 - component.start) as usize)
}

impl Engine<'_> {
    /// The negative.
    pub(in crate::game::loopy) fn opposite(&mut self, g: Stopper) -> Result<Stopper> {
        if let Some(form) = self.entry(g).short {
            let negative = self.games.normal_negative(form, self.budget)?;
            return self.stopper_of_form(negative);
        }
        if let Some(&known) = self.memo.stoppers.opposites.get(&g) {
            return Ok(known);
        }
        let component = self.entry(g).component.clone();
        let mut graph = Graph::default();
        for member in component.clone().map(Stopper) {
            for player in Player::BOTH {
                for &option in self.options_of(member, player.opponent())?.iter() {
                    let target = match node_in(&component, option) {
                        Some(place) => Target::Node(Node::new(place)),
                        None => Target::Leaf(self.budget.descend(|| self.opposite(option))?),
                    };
                    graph.push(target, self.budget)?;
                }
                graph.end_list(self.budget)?;
            }
        }
        for (member, negative) in component.map(Stopper).zip(self.values_of_stopper(&graph)?) {
            self.memo.stoppers.opposites.extend([(member, negative), (negative, member)]);
        }
        Ok(self.memo.stoppers.opposites[&g])
    }

    /// One side of the sum: the upsum, or the downsum.
    pub(in crate::game::loopy) fn add_stoppers(
        &mut self,
        g: Stopper,
        h: Stopper,
        side: Side,
    ) -> Result<Stopper> {
        // A stopper plus a short game is a stopper.
        if side == Side::On || self.entry(g).short.is_some() || self.entry(h).short.is_some() {
            return self.upsum(g, h);
        }
        let g = self.opposite(g)?;
        let h = self.opposite(h)?;
        let sum = self.upsum(g, h)?;
        self.opposite(sum)
    }

    fn upsum(&mut self, g: Stopper, h: Stopper) -> Result<Stopper> {
        if let (Some(g), Some(h)) = (self.entry(g).short, self.entry(h).short) {
            let sum = self.games.normal_sum(g, h, self.budget)?;
            return self.stopper_of_form(sum);
        }
        for (term, other) in [(g, h), (h, g)] {
            if self.entry(term).short == Some(Form::ZERO) {
                return Ok(other);
            }
        }
        let pair = [g.min(h), g.max(h)];
        if !self.memo.stoppers.upsums.contains_key(&pair) {
            self.budget.descend(|| self.add_components(pair))?;
        }
        Ok(self.memo.stoppers.upsums[&pair])
    }

    /// The product of two strong components is a strong component of the sum. This finds all of its onsides.
    fn add_components(&mut self, pair: [Stopper; 2]) -> Result<()> {
        let [first, second] = pair.map(|term| self.entry(term).component.clone());
        self.budget.allocate(first.len().saturating_mul(second.len()).saturating_mul(32))?;
        let pairs =
            first.clone().flat_map(|g| second.clone().map(move |h| [Stopper(g), Stopper(h)]));
        let pairs = Vec::from_iter(pairs);
        let mut graph = Graph::default();
        for &pair in &pairs {
            for player in Player::BOTH {
                for [g, h] in self.moves_in_sum(pair, player)? {
                    let target = match (node_in(&first, g), node_in(&second, h)) {
                        (Some(row), Some(column)) => {
                            Target::Node(Node::new(row * second.len() + column))
                        }
                        _ => Target::Leaf(self.upsum(g, h)?),
                    };
                    graph.push(target, self.budget)?;
                }
                graph.end_list(self.budget)?;
            }
        }
        let sums: Option<Vec<Stopper>> = self.onsides_of_component(&graph)?.into_iter().collect();
        let sums = sums.ok_or_else(|| {
            Error::too_large("A side of this sum is unknown: no stopper has been proved to be it.")
        })?;
        for ([g, h], sum) in pairs.into_iter().zip(sums) {
            self.memo.stoppers.upsums.insert([g.min(h), g.max(h)], sum);
        }
        Ok(())
    }

    /// One of the two is not short, so it is no number. Then nobody need move in a number (number translation).
    fn moves_in_sum(&mut self, pair: [Stopper; 2], player: Player) -> Result<Vec<[Stopper; 2]>> {
        let mut moves = Vec::new();
        for place in 0..2 {
            if self.is_number(pair[place]) {
                continue;
            }
            for &option in self.options_of(pair[place], player)?.iter() {
                let mut after = pair;
                after[place] = option;
                moves.push(after);
            }
        }
        Ok(moves)
    }

    /// The number x, if the stopper is x + `over` or x + `under`.
    fn number_beside(&mut self, g: Stopper) -> Result<Option<Stopper>> {
        let left = self.options_of(g, Player::Left)?;
        let right = self.options_of(g, Player::Right)?;
        Ok(match (&left[..], &right[..]) {
            (&[x], &[pass]) | (&[pass], &[x]) if pass == g && self.is_number(x) => Some(x),
            _ => None,
        })
    }

    pub(in crate::game::loopy) fn stop_of_stopper(
        &mut self,
        g: Stopper,
        player: Player,
        is_strong: bool,
    ) -> Result<Stopper> {
        let stop = self.weak_stop(g, player)?;
        if !is_strong || self.is_number(stop) {
            return Ok(stop);
        }
        Ok(self.number_beside(stop)?.unwrap_or(stop))
    }

    /// A number, `on`, `off`, x + `over` and x + `under` are their own stops.
    fn weak_stop(&mut self, g: Stopper, player: Player) -> Result<Stopper> {
        if let Some(form) = self.entry(g).short {
            let [left, right] = self.games.stops(form.into(), self.budget)?;
            let stop = self.games.atom(Atom::number(player.orient(left, right).0))?;
            return self.stopper_of_short(stop);
        }
        if let Some(&known) = self.memo.stoppers.stops.get(&(g, player)) {
            return Ok(known);
        }
        let options = self.options_of(g, player)?;
        let is_end = options.is_empty() || self.options_of(g, player.opponent())?.is_empty();
        if is_end || self.number_beside(g)?.is_some() {
            return Ok(g);
        }
        let mut best = None;
        for &option in options.iter() {
            let stop = self.budget.descend(|| self.weak_stop(option, player.opponent()))?;
            if best.map_or(Ok(true), |best| self.is_as_good(player, stop, best))? {
                best = Some(stop);
            }
        }
        let best = certain(best, "a game with options has no stop")?;
        self.memo.stoppers.stops.insert((g, player), best);
        Ok(best)
    }
}
