//! The built-in games on a grid.
//!
//! Those whose moves are patterns go through the compiler of patterns, as a user's would. The others
//! are written once, on bit sets of whatever width the board needs.

mod cells;
mod play;
pub(super) mod text;
mod toads;

use self::cells::Cells;
use self::play::GridGame;
use self::text::{Alphabet, Grid, OPEN, PIECE};
use self::toads::ToadsAndFrogs;
use super::bits::{Bits, Frame, Widest};
use super::pattern::{Patterns, Source};
use super::{BoardGame, Play, Position, Ruleset, Visit};
use crate::budget::Budget;
use crate::error::{Error, Result};
use crate::game::normal::Solvable;
use crate::game::rulesets::Domain;
use crate::game::{Player, Universe, data};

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
        let frame = Frame { width: grid.width, height: grid.height(), stride: grid.width + 1 };
        macro_rules! with {
            ($bits:ty) => {{
                let ($game, $cells) = (
                    GridGame::<$bits> { rules, frame, bits: std::marker::PhantomData },
                    Cells::<$bits>::pack(&grid),
                );
                $work
            }};
        }
        match frame.bits() {
            ..=32 => with!(u32),
            33..=64 => with!(u64),
            65..=128 => with!(u128),
            _ => with!(Widest),
        }
    }};
}

static CLOBBER: Source = Source::new(&["xo -> .x"], &["ox -> .o"], true);
static CRAM: Source = Source::new(&[".. -> ##"], &[".. -> ##"], true);
static DOMINEERING: Source = Source::new(&[".|. -> #|#"], &[".. -> ##"], false);
static IMPARTIAL_CLOBBER: Source =
    Source::new(&["xo -> .x", "ox -> .o"], &["xo -> .x", "ox -> .o"], true);
static TOADS_AND_FROGS: Source =
    Source::new(&["T. -> .T", "TF. -> .FT"], &[".F -> F.", ".TF -> FT."], false);

/// The grid of an admitted position.
fn symbols(position: &Position) -> Result<data::Grid> {
    let Position::Text(text) = position else { return Err(Error::internal("a board is not text")) };
    data::Grid::parse(text)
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

    /// One for each kind of cell.
    fn symbols(self) -> String {
        self.alphabet().iter().filter_map(|kind| kind.1.chars().next()).collect()
    }

    fn read(self, position: &Position) -> Result<Grid> {
        Grid::parse(position, self.alphabet())
    }
}

impl<B: Bits> GridGame<B> {
    fn write(&self, cells: Cells<B>) -> Position {
        cells.unpack(self.frame, self.frame.whole()).write(self.rules.alphabet())
    }

    /// A region, on the smallest board that holds it.
    fn write_part(&self, region: Cells<B>) -> Position {
        region.unpack(self.frame, self.frame.bounds(region.open)).write(self.rules.alphabet())
    }
}

impl Ruleset for GridRules {
    fn domain(&self) -> Domain {
        match self {
            GridRules::ToadsAndFrogs | GridRules::TopplingDominoes => {
                Domain::Strings(self.symbols())
            }
            _ => Domain::Grids(self.symbols()),
        }
    }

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

    fn play(&self) -> Play<'_> {
        Play::Ends
    }

    fn admit(&self, position: Position, _: &Budget) -> Result<Position> {
        Ok(self.read(&position)?.write(self.alphabet()))
    }

    fn moves(
        &self,
        position: &Position,
        player: Player,
        budget: &Budget,
        visit: Visit<'_>,
    ) -> Result<()> {
        if let Some(patterns) = self.patterns() {
            let visit = &mut |option| visit(&[Position::board(&option)]);
            return patterns.moves(&symbols(position)?, player, budget, visit);
        }
        let visit = &mut |option| budget.spend(position.size() / 4).and_then(|()| visit(&[option]));
        packed!(*self, self.read(position)?, |game, cells| game.moves(
            &cells,
            player,
            &mut |option| visit(game.write(option))
        ))
    }

    fn components(&self, position: &Position) -> Option<Vec<Position>> {
        Some(packed!(*self, self.read(position).ok()?, |game, cells| game
            .regions(cells)
            .map(|region| game.write_part(game.least_image(region, false).0))
            .collect()))
    }

    fn negative(&self, position: &Position) -> Option<Position> {
        if let Some(patterns) = self.patterns() {
            return Some(Position::board(&patterns.negative(&symbols(position).ok()?)?));
        }
        Some(packed!(*self, self.read(position).ok()?, |game, cells| game.write(cells.swapped())))
    }

    fn is_mirrored(&self, position: &Position, budget: &Budget) -> Result<bool> {
        let Some(patterns) = self.patterns() else { return Ok(false) };
        patterns.is_mirrored(&symbols(position)?, budget)
    }

    fn patterns(&self) -> Option<&Patterns> {
        match self {
            GridRules::Clobber => CLOBBER.patterns(),
            GridRules::Cram => CRAM.patterns(),
            GridRules::Domineering => DOMINEERING.patterns(),
            GridRules::ImpartialClobber => IMPARTIAL_CLOBBER.patterns(),
            GridRules::ToadsAndFrogs => TOADS_AND_FROGS.patterns(),
            GridRules::Amazons | GridRules::Konane | GridRules::TopplingDominoes => None,
        }
    }

    fn describe(&self, position: &Position) -> Result<Position> {
        symbols(position).map(Position::from)
    }

    fn sketch(&self, position: &Position) -> Option<super::Sketch> {
        Some(self.read(position).ok()?.sketch(self.alphabet().iter().any(|kind| kind.0 == OPEN)))
    }

    fn board(&self, position: &Position) -> Option<Box<dyn Solvable>> {
        // Finding the frozen toads and frogs splits a row sooner than the general method for patterns.
        if *self == GridRules::ToadsAndFrogs {
            return Some(packed!(*self, self.read(position).ok()?, |_game, cells| Box::new(
                ToadsAndFrogs::with_board(cells)
            )
                as Box<dyn Solvable>));
        }
        if let Some(patterns) = self.patterns() {
            return patterns.board(&symbols(position).ok()?);
        }
        Some(packed!(*self, self.read(position).ok()?, |game, cells| Box::new((game, cells))
            as Box<dyn Solvable>))
    }
}

/// Either kind of Clobber on one row, played in the leftmost group that has both colours.
pub(crate) struct LeftmostClobber(pub GridRules);

impl Ruleset for LeftmostClobber {
    fn domain(&self) -> Domain {
        Domain::Strings(self.0.symbols())
    }

    fn is_impartial(&self) -> bool {
        Ruleset::is_impartial(&self.0)
    }

    fn sketch(&self, position: &Position) -> Option<super::Sketch> {
        self.0.sketch(position)
    }

    fn describe(&self, position: &Position) -> Result<Position> {
        self.0.describe(position)
    }

    fn is_sequential(&self) -> bool {
        true
    }

    fn universe(&self) -> Universe {
        Universe::Dicot
    }

    fn play(&self) -> Play<'_> {
        Play::Ends
    }

    fn admit(&self, position: Position, budget: &Budget) -> Result<Position> {
        if self.0.read(&position)?.height() > 1 {
            return Err(Error::invalid("Only a board of one row has a leftmost component."));
        }
        self.0.admit(position, budget)
    }

    fn moves(
        &self,
        position: &Position,
        player: Player,
        budget: &Budget,
        visit: Visit<'_>,
    ) -> Result<()> {
        let row = position.to_string();
        let groups = row.split('.');
        let before: usize = groups
            .take_while(|group| !group.contains('x') || !group.contains('o'))
            .map(|group| group.len() + 1)
            .sum();
        let end = row
            .bytes()
            .skip(before)
            .position(|cell| cell == b'.')
            .map_or(row.len(), |length| before + length);
        // A move in the first group changes nothing after it.
        self.0.moves(position, player, budget, &mut |option| {
            if option[0].to_string()[end..] == row[end..] { visit(option) } else { Ok(()) }
        })
    }

    fn components(&self, position: &Position) -> Option<Vec<Position>> {
        Some(packed!(self.0, self.0.read(position).ok()?, |game, cells| game
            .regions(cells)
            .map(|region| game.write_part(region))
            .collect()))
    }
}
