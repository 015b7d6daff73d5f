//! A proof from the patterns alone that play ends, on every board.
//!
//! Every move of Toads and Frogs takes a toad to the right or a frog to the left. In general, take a
//! measure of the board that no pattern raises. It is bounded below, so the patterns that always lower
//! it can be played only finitely often, and may be dropped. If none is left at last, play ends.

use super::rule::Rule;
use super::symbols::Symbols;
use crate::game::data::Cell;

const DIRECTIONS: [Cell; 4] =
    [Cell::new(0, 1), Cell::new(0, -1), Cell::new(1, 0), Cell::new(-1, 0)];

#[derive(Clone, Copy)]
enum Measure {
    /// The number of cells that hold one of these symbols.
    Count(Symbols),
    /// The sum of the coordinates of those cells, in one direction.
    Moment(Symbols, Cell),
}

impl Measure {
    /// The most that a rule can add to it. `None` if that depends on where the rule is played.
    fn greatest_change(self, rule: &Rule) -> Option<isize> {
        let (Measure::Count(counted) | Measure::Moment(counted, _)) = self;
        let mut count = 0;
        let mut moment = 0;
        for spot in &rule.spots {
            let Some(new) = spot.writes else { continue };
            let was_counted = spot.fits.is_within(counted);
            let change = isize::from(counted.contains(new)) - isize::from(was_counted);
            count += change;
            if let Measure::Moment(_, direction) = self {
                if !was_counted && spot.fits.meets(counted) {
                    return None;
                }
                moment +=
                    change * (direction.row * spot.cell.row + direction.column * spot.cell.column);
            }
        }
        match self {
            Measure::Count(_) => Some(count),
            Measure::Moment(..) => (count == 0).then_some(moment),
        }
    }

    fn proves_something(self, rules: &[&Rule]) -> bool {
        rules.iter().all(|rule| self.greatest_change(rule).is_some_and(|change| change <= 0))
            && rules.iter().any(|rule| self.greatest_change(rule) != Some(0))
    }
}

pub(super) fn play_ends(rules: &[Vec<Rule>; 2], alphabet: Symbols) -> bool {
    let mut remaining: Vec<&Rule> = rules.iter().flatten().collect();
    while !remaining.is_empty() {
        let sets = || (1..alphabet.0).map(Symbols);
        let moments =
            sets().flat_map(|set| DIRECTIONS.map(|direction| Measure::Moment(set, direction)));
        let mut measures = sets().map(Measure::Count).chain(moments);
        let Some(measure) = measures.find(|measure| measure.proves_something(&remaining)) else {
            return false;
        };
        remaining.retain(|rule| measure.greatest_change(rule) == Some(0));
    }
    true
}
