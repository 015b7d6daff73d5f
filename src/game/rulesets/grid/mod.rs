//! Games on a grid. Each is written once, on bit sets of whatever width the board needs.

mod bits;
mod play;
pub(super) mod text;

use self::bits::{Bits, Cells, Frame};
use self::play::GridGame;
use self::text::{Alphabet, Grid, MAX_CELLS, OPEN, PIECE};
use super::{BoardGame, Position, Ruleset, Visit};
use crate::budget::Budget;
use crate::error::{Error, Result};
use crate::game::normal::Solvable;
use crate::game::{Player, Universe};

const LEFT: u8 = OPEN | PIECE[0];
const RIGHT: u8 = OPEN | PIECE[1];
pub(super) const STONES: Alphabet = &[(LEFT, "xl"), (RIGHT, "or"), (OPEN, "."), (0, "#")];
pub(super) const COLOURS: Alphabet =
    &[(LEFT, "LBx"), (RIGHT, "Ro"), (LEFT | RIGHT, "GE"), (0, ".")];

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum GridRules {
    Amazons,
    Clobber,
    Cram,
    Domineering,
    ImpartialClobber,
    Konane,
    ToadsAndFrogs,
    TopplingDominoes,
}

/// Evaluates `$work` with `$game` and `$cells` of the narrowest type that holds `$grid`.
macro_rules! packed {
    ($rules:expr, $grid:expr, |$game:ident, $cells:ident| $work:expr) => {{
        let (rules, grid) = ($rules, $grid);
        let frame = Frame { width: grid.width, height: grid.height() };
        macro_rules! with {
            ($bits:ty) => {{
                let ($game, $cells) = (
                    GridGame::<$bits> { rules, frame, bits: std::marker::PhantomData },
                    frame.pack::<$bits>(&grid),
                );
                $work
            }};
        }
        match frame.bits() {
            ..=32 => with!(u32),
            33..=64 => with!(u64),
            65..=128 => with!(u128),
            _ => with!(bnum::BUint<{ MAX_CELLS / 64 }>),
        }
    }};
}

impl GridRules {
    fn alphabet(self) -> Alphabet {
        match self {
            GridRules::Domineering | GridRules::Cram => &[(OPEN, "."), (0, "#")],
            GridRules::Clobber | GridRules::ImpartialClobber => {
                &[(LEFT, "xl"), (RIGHT, "or"), (0, ".#")]
            }
            GridRules::Amazons | GridRules::Konane => STONES,
            GridRules::ToadsAndFrogs => &[(LEFT, "T"), (RIGHT, "F"), (OPEN, ".□◻☐_"), (0, "#")],
            GridRules::TopplingDominoes => COLOURS,
        }
    }

    fn read(self, position: &Position) -> Result<Grid> {
        Grid::parse(position, self.alphabet())
    }
}

impl<B: Bits> GridGame<B> {
    fn write(&self, cells: Cells<B>) -> Position {
        self.frame.unpack(cells, self.frame).write(self.rules.alphabet())
    }

    /// A region, on the smallest board that holds it.
    fn write_part(&self, region: Cells<B>) -> Position {
        let (cells, size) = self.frame.cornered(region);
        self.frame.unpack(cells, size).write(self.rules.alphabet())
    }
}

impl Ruleset for GridRules {
    fn is_impartial(&self) -> bool {
        matches!(self, GridRules::Cram | GridRules::ImpartialClobber)
    }

    fn takes_pairs(&self) -> bool {
        matches!(self, GridRules::Cram | GridRules::Domineering)
    }

    fn universe(&self) -> Universe {
        match self {
            GridRules::Clobber => Universe::Dicot,
            GridRules::Domineering | GridRules::TopplingDominoes => Universe::DeadEnding,
            _ => Universe::All,
        }
    }

    fn admit(&self, position: Position) -> Result<Position> {
        Ok(self.read(&position)?.write(self.alphabet()))
    }

    fn moves(
        &self,
        position: &Position,
        player: Player,
        budget: &Budget,
        visit: Visit<'_>,
    ) -> Result<()> {
        let visit = &mut |option| budget.spend(position.size() / 4).and_then(|()| visit(&[option]));
        packed!(*self, self.read(position)?, |game, cells| game.moves(
            &cells,
            player,
            &mut |option| visit(game.write(option))
        ))
    }

    fn components(&self, position: &Position) -> Option<Vec<Position>> {
        let mut parts = Vec::new();
        packed!(*self, self.read(position).ok()?, |game, cells| game.parts(
            &cells,
            false,
            &mut |part, _| {
                parts.push(game.write_part(part));
                Ok(())
            }
        ))
        .ok()?;
        Some(parts)
    }

    fn sketch(&self, position: &Position) -> Option<super::Sketch> {
        Some(self.read(position).ok()?.sketch(self.alphabet().iter().any(|kind| kind.0 == OPEN)))
    }

    fn board(&self, position: &Position) -> Option<Box<dyn Solvable>> {
        Some(packed!(*self, self.read(position).ok()?, |game, cells| Box::new((game, cells))
            as Box<dyn Solvable>))
    }
}

/// Either kind of Clobber on one row, played in the leftmost group that has both colours.
pub(crate) struct LeftmostClobber(pub GridRules);

impl Ruleset for LeftmostClobber {
    fn is_impartial(&self) -> bool {
        Ruleset::is_impartial(&self.0)
    }

    fn sketch(&self, position: &Position) -> Option<super::Sketch> {
        self.0.sketch(position)
    }

    fn is_sequential(&self) -> bool {
        true
    }

    fn universe(&self) -> Universe {
        Universe::Dicot
    }

    fn admit(&self, position: Position) -> Result<Position> {
        if self.0.read(&position)?.height() > 1 {
            return Err(Error::invalid("Only a board of one row has a leftmost component."));
        }
        self.0.admit(position)
    }

    fn moves(
        &self,
        position: &Position,
        player: Player,
        _: &Budget,
        visit: Visit<'_>,
    ) -> Result<()> {
        packed!(self.0, self.0.read(position)?, |game, cells| {
            let Some(first) = game.regions(cells).next() else { return Ok(()) };
            let is_in_first = |option: &Cells<_>| first.open.meets(option.open ^ cells.open);
            game.moves(&cells, player, &mut |option| {
                if is_in_first(&option) { visit(&[game.write(option)]) } else { Ok(()) }
            })
        })
    }

    fn components(&self, position: &Position) -> Option<Vec<Position>> {
        Some(packed!(self.0, self.0.read(position).ok()?, |game, cells| game
            .regions(cells)
            .map(|region| game.write_part(region))
            .collect()))
    }
}
