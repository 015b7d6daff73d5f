//! Boards that cancel. G + (−G) = 0 in normal play, since the second player can copy each move in the other board.
//!
//! The negative of a board may be written with a minus sign, or as another board: Domineering on 7 by 9 is the negative
//! of 9 by 7. A board may be its own negative, as a square or an impartial board is, and then its copies cancel in pairs. And in a
//! [mirrored](crate::game::rulesets::Ruleset::is_mirrored) board, the two halves cancel.

use num_bigint::BigUint;
use num_traits::Zero;
use rustc_hash::FxHashMap;

use crate::budget::Budget;
use crate::error::Result;
use crate::game::data::Grid;
use crate::game::rulesets::{Play, Position, Rules};
use crate::game::{Game, Games};

/// A position that is written with fewer cells or edges is given its value, which later questions may use.
const LEAST_SIZE: usize = 20;

fn is_large(position: &Position) -> bool {
    match position {
        Position::Record(fields) => fields.iter().any(|(_, field)| is_large(field)),
        _ => position.size() >= LEAST_SIZE,
    }
}

/// The built-in games do not turn a large board on its side, but their patterns do.
fn components(rules: &Rules, position: &Position) -> Option<Vec<Position>> {
    let Some(patterns) = rules.patterns() else { return rules.components(position) };
    let parts = patterns.components(&Grid::of_position(position).ok()?).ok()?;
    Some(parts.iter().map(Position::board).collect())
}

/// Games with the same spelling have the same tree.
#[derive(PartialEq, Eq, Hash)]
struct Spelling {
    rules: Rules,
    /// In order.
    parts: Vec<Position>,
    is_negated: bool,
}

impl Spelling {
    fn of(rules: &Rules, position: &Position) -> Spelling {
        let mut parts = components(rules, position).unwrap_or_else(|| vec![position.clone()]);
        parts.sort_unstable();
        Spelling { rules: rules.clone(), parts, is_negated: false }
    }

    fn of_negative(rules: &Rules, position: &Position) -> Spelling {
        if rules.is_impartial() {
            return Spelling::of(rules, position);
        }
        match rules.negative(position) {
            Some(negative) => Spelling::of(rules, &negative),
            None => Spelling { is_negated: true, ..Spelling::of(rules, position) },
        }
    }
}

/// The copies of one board in a difference g − h.
struct Copies<'a> {
    term: Game,
    rules: &'a Rules,
    position: &'a Position,
    is_in_h: bool,
    /// Whether the difference has the negative of the position.
    is_taken_away: bool,
    count: BigUint,
}

/// Lowers the counts of the boards that cancel, and says whether any did.
fn cancel(boards: &mut [Copies<'_>], budget: &Budget) -> Result<bool> {
    let total = |boards: &[Copies<'_>]| boards.iter().map(|board| &board.count).sum::<BigUint>();
    let before = total(boards);
    if before < 2u8.into() {
        return Ok(false);
    }
    // So the boards that are left do not depend on which were met first.
    boards.sort_by_key(|board| (board.position, board.is_taken_away));
    // The places of the earlier boards that may have copies left, by what they add to the difference.
    let mut unpaired = FxHashMap::<Spelling, Vec<usize>>::default();
    for place in 0..boards.len() {
        budget.tick()?;
        let Copies { rules, position, is_taken_away, .. } = boards[place];
        let mut added = Spelling::of(rules, position);
        let mut opposite = Spelling::of_negative(rules, position);
        if is_taken_away {
            std::mem::swap(&mut added, &mut opposite);
        }
        if added == opposite {
            boards[place].count %= 2u8;
        }
        let partners = unpaired.entry(opposite).or_default();
        while !boards[place].count.is_zero()
            && let Some(&partner) = partners.last()
        {
            let common = boards[place].count.clone().min(boards[partner].count.clone());
            boards[place].count -= &common;
            boards[partner].count -= common;
            if boards[partner].count.is_zero() {
                partners.pop();
            }
        }
        unpaired.entry(added).or_default().push(place);
    }
    Ok(total(boards) < before)
}

impl Games {
    /// Two games with the same difference as g − h and fewer boards, if some cancel whose values are not yet known.
    pub(in crate::game) fn without_opposites(
        &mut self,
        g: Game,
        h: Game,
        budget: &Budget,
    ) -> Result<Option<[Game; 2]>> {
        if g.as_form().is_some() && h.as_form().is_some() {
            return Ok(None);
        }
        let is_unknown = |games: &Games, term| !games.has_nim_value(term) && !games.is_valued(term);
        self.cancel_among(g, h, is_unknown, budget)
    }

    /// An equal sum with fewer boards, if some cancel. It does not depend on what has been asked before.
    pub(in crate::game) fn without_any_opposites(
        &mut self,
        sum: Game,
        budget: &Budget,
    ) -> Result<Option<Game>> {
        let fewer = self.cancel_among(sum, Game::ZERO, |_, _| true, budget)?;
        Ok(fewer.map(|[fewer, _]| fewer))
    }

    fn cancel_among(
        &mut self,
        g: Game,
        h: Game,
        is_wanted: fn(&Games, Game) -> bool,
        budget: &Budget,
    ) -> Result<Option<[Game; 2]>> {
        let wanted = |term| if is_wanted(self, term) { self.to_cancel(term) } else { None };
        let mut candidates = Vec::new();
        let mut has_mirrored = false;
        for (sum, is_in_h) in [(g, false), (h, true)] {
            for (term, count) in self.terms(sum).iter() {
                let Some((rules, position)) = wanted(*term) else { continue };
                budget.tick()?;
                if rules.is_mirrored(position, budget)? {
                    has_mirrored = true;
                    continue;
                }
                let is_taken_away = (self.unsigned(*term) != *term) != is_in_h;
                let count = count.clone();
                candidates.push(Copies {
                    term: *term,
                    rules,
                    position,
                    is_in_h,
                    is_taken_away,
                    count,
                });
            }
        }
        let has_opposites = cancel(&mut candidates, budget)?;
        if !has_mirrored && !has_opposites {
            return Ok(None);
        }
        let mut kept = [self.terms(g).to_vec(), self.terms(h).to_vec()];
        for terms in &mut kept {
            terms.retain(|&(term, _)| wanted(term).is_none());
        }
        for Copies { term, is_in_h, count, .. } in candidates {
            kept[usize::from(is_in_h)].push((term, count));
        }
        let [g, h] = kept;
        Ok(Some([self.combination(g)?, self.combination(h)?]))
    }

    /// Negatives print in the order in which their positions were first met. So the parts of boards that may get
    /// no value are met, as they would be on the way to one.
    pub(in crate::game::normal) fn meet_parts(&mut self, sum: Game, budget: &Budget) -> Result<()> {
        for &(term, _) in self.terms(sum).iter() {
            let unsigned = self.unsigned(term);
            if self.as_position(unsigned).is_some() && !self.is_valued(term) {
                self.split(unsigned, budget)?;
            }
        }
        Ok(())
    }

    /// The term's rules and position, if it is a large board.
    fn to_cancel(&self, term: Game) -> Option<(&Rules, &Position)> {
        let (rules, position) = self.as_position(self.unsigned(term))?;
        if !is_large(position) {
            return None;
        }
        // To copy moves wins only if play ends. The parts of a sequential position have an order, which a spelling lacks.
        (matches!(rules.play(), Play::Ends) && !rules.is_sequential()).then_some((rules, position))
    }
}
