//! The canonical form of a game whose options are canonical: dominated options go, and reversible ones are bypassed.

use super::bounds::{Summary, summarise};
use super::compare::{Order, Whole};
use crate::budget::Budget;
use crate::error::Result;
use crate::game::forms::Options;
use crate::game::value::keep_maximal;
use crate::game::{Atom, Form, Games, Player};

/// A canonical form that has yet to be stored.
pub(super) enum Simplest {
    Atom(Atom),
    Options(Whole),
}

/// The game goes by these `names` in the table of comparisons. The options of `first` are taken first.
#[inline(always)]
pub(super) fn simplest(
    order: &mut impl Order,
    sides: &[Options; 2],
    names: u32,
    first: Player,
    budget: &Budget,
) -> Result<Simplest> {
    match summarise(order, [&sides[0], &sides[1]], budget)? {
        Summary::Is(atom) => Ok(Simplest::Atom(atom)),
        Summary::Within(bounds) => {
            let sides = [Options::from_slice(&sides[0]), Options::from_slice(&sides[1])];
            let mut whole = Whole { sides, bounds, names };
            reduce(order, &mut whole, [first, first.opponent()], budget)?;
            Ok(Simplest::Options(whole))
        }
    }
}

fn reduce(
    order: &mut impl Order,
    whole: &mut Whole,
    players: [Player; 2],
    budget: &Budget,
) -> Result<()> {
    for player in players {
        remove_dominated(order, &mut whole.sides[player as usize], player, budget)?;
    }
    let mut pending = Options::new();
    for player in players {
        pending.extend(whole.sides[player as usize].iter().copied());
        let mut kept = Options::new();
        let mut reversed = Options::new();
        while let Some(option) = pending.pop() {
            match reversal(order, option, player, whole, budget)? {
                Some(through) if reversed.contains(&through) => {}
                Some(through) => {
                    order.list(through, budget)?;
                    let replacements = order.forms().listed(through, player);
                    budget.spend(replacements.len() / 4)?;
                    pending.extend_from_slice(replacements);
                    reversed.push(through);
                }
                None => kept.push(option),
            }
        }
        if !reversed.is_empty() {
            remove_dominated(order, &mut kept, player, budget)?;
            whole.sides[player as usize] = kept;
        }
    }
    Ok(())
}

pub(super) fn remove_dominated(
    order: &mut impl Order,
    options: &mut Options,
    player: Player,
    budget: &Budget,
) -> Result<()> {
    keep_maximal(options, budget, |g, h| order.likes(player, g, h, budget))
}

/// A reply to `player`'s `option` that leaves the opponent no worse off than at the start.
fn reversal(
    order: &mut impl Order,
    option: Form,
    player: Player,
    whole: &Whole,
    budget: &Budget,
) -> Result<Option<Form>> {
    order.list(option, budget)?;
    for place in order.forms().span(option, player.opponent()) {
        let reply = order.forms().at(place);
        if order.likes_whole(player, whole, reply, budget)? {
            return Ok(Some(reply));
        }
    }
    Ok(None)
}

impl Games {
    /// The canonical form of the game with these canonical options.
    pub(in crate::game) fn simplify(
        &mut self,
        sides: &[Options; 2],
        budget: &Budget,
    ) -> Result<Form> {
        let names = self.memo.normal.comparisons.fresh_names(1);
        let found = simplest(self, sides, names, Player::Left, budget)?;
        self.store_simplest(found)
    }

    #[inline(always)]
    pub(super) fn store_simplest(&mut self, found: Simplest) -> Result<Form> {
        match found {
            Simplest::Atom(atom) => self.forms.atom(atom),
            Simplest::Options(Whole { sides: [left, right], bounds, .. }) => {
                let form = self.forms.intern(left, right)?;
                self.set_bounds(form, bounds);
                Ok(form)
            }
        }
    }
}
