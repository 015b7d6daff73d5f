//! A simple value that is played beside the board, such as a small number or `*`.

use crate::budget::Budget;
use crate::error::Result;
use crate::game::contest::Facts;
use crate::game::{Form, Games, Player};

/// The table has room for one question about each position and player.
const MOST_POSITIONS: usize = Facts::QUESTIONS as usize / 2;

/// The place of a position among those of a [`Rest`].
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Place(pub u8);

impl Place {
    pub const OF_ZERO: Place = Place(0);
}

pub(super) struct Position {
    value: Form,
    /// Left's and Right's.
    pub options: [Vec<Place>; 2],
    /// The fewest spare moves with which each player wins it, moving second.
    pub needs: [i32; 2],
    pub is_hot: bool,
}

/// All the subpositions of a value.
pub(super) struct Rest(Vec<Position>);

impl Rest {
    /// `None` if there are too many.
    pub fn of(value: Form, games: &mut Games, budget: &Budget) -> Result<Option<Rest>> {
        if games.forms.depth(value).is_none_or(|depth| depth as usize >= MOST_POSITIONS) {
            return Ok(None);
        }
        let mut rest = Rest(Vec::new());
        rest.add(Form::ZERO, games, budget)?;
        Ok(rest.add(value, games, budget)?.map(|_| rest))
    }

    /// Adds a value after its options. `None` if there is no room.
    fn add(&mut self, value: Form, games: &mut Games, budget: &Budget) -> Result<Option<Place>> {
        if let Some(place) = self.place_of(value) {
            return Ok(Some(place));
        }
        let mut options = [Vec::new(), Vec::new()];
        let mut needs = [0, 0];
        for player in Player::BOTH {
            for option in games.forms.options(value, player, budget)? {
                let Some(place) = self.add(option, games, budget)? else { return Ok(None) };
                options[player as usize].push(place);
            }
            needs[player as usize] = spare_moves_needed(value, player, games, budget)?;
        }
        if self.0.len() == MOST_POSITIONS {
            return Ok(None);
        }
        let is_hot = games.bounds(value, budget)?.is_hot();
        self.0.push(Position { value, options, needs, is_hot });
        Ok(self.place_of(value))
    }

    pub fn place_of(&self, value: Form) -> Option<Place> {
        let place = self.0.iter().position(|position| position.value == value)?;
        Some(Place(place as u8))
    }

    #[inline(always)]
    pub fn at(&self, place: Place) -> &Position {
        &self.0[usize::from(place.0)]
    }
}

/// A game that is born by day n lies between −n and n.
fn spare_moves_needed(
    value: Form,
    player: Player,
    games: &mut Games,
    budget: &Budget,
) -> Result<i32> {
    let mut spare = -(MOST_POSITIONS as i32);
    loop {
        let debt = games.spare_moves(player.opponent(), spare)?;
        if games.is_as_good(player, value, debt, budget)? {
            return Ok(spare);
        }
        spare += 1;
    }
}
