//! Disjunctive sums, which share their parts.
//!
//! A short sum is a sorted list of terms. A long one is split in two at the highest bit in which
//! the handles of its terms differ, and each half is a sum in its own right. So adding one more
//! heap to a sum of 8,000 makes about ten new halves, and shares the rest. The same terms always
//! give the same halves, in whatever order they were added, so equal sums have equal handles.
//!
//! This is the Patricia tree of Okasaki and Gill, *Fast Mergeable Integer Maps* (1998).

use std::sync::Arc;

use num_bigint::BigUint;
use num_traits::{One, Zero};

use super::store::Stored;
use super::{Game, Games, Shape};
use crate::error::Result;

/// The most terms that are kept in one list.
const MAX_LISTED: usize = 16;

/// A sum of more than [`MAX_LISTED`] different games.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct LongSum {
    pub low: Game,
    pub high: Game,
    span: Span,
}

/// The least and the greatest handle among some terms.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Span {
    first: Game,
    last: Game,
}

impl Span {
    fn of(terms: &[(Game, BigUint)]) -> Span {
        Span { first: terms[0].0, last: terms[terms.len() - 1].0 }
    }

    /// The least handle of the upper half. The two ends must differ.
    fn middle(self) -> Game {
        let bit = (self.first.0 ^ self.last.0).ilog2();
        Game(self.last.0 >> bit << bit)
    }
}

impl Games {
    /// The summands of a game, with their counts: none for 0.
    pub(crate) fn terms(&self, game: Game) -> Arc<[(Game, BigUint)]> {
        match self.shape(game) {
            Shape::Sum(terms) => terms,
            _ if game == Game::ZERO => Arc::new([]),
            _ => Arc::new([(game, BigUint::one())]),
        }
    }

    /// Adds the terms of a game to a list, in order.
    pub(super) fn list_terms(&self, game: Game, terms: &mut Vec<(Game, BigUint)>) {
        match self.stored(game) {
            Some(Stored::LongSum(sum)) => {
                self.list_terms(sum.low, terms);
                self.list_terms(sum.high, terms);
            }
            Some(Stored::Shape(Shape::Sum(listed))) => terms.extend_from_slice(listed),
            _ if game == Game::ZERO => {}
            _ => terms.push((game, BigUint::one())),
        }
    }

    fn long_sum(&self, game: Game) -> Option<LongSum> {
        match self.stored(game)? {
            Stored::LongSum(sum) => Some(*sum),
            Stored::Shape(_) => None,
        }
    }

    /// The disjunctive sum.
    pub fn sum(&mut self, games: &[Game]) -> Result<Game> {
        let mut total = Game::ZERO;
        let mut short = Vec::new();
        for &game in games {
            if self.long_sum(game).is_some() {
                total = self.add(total, game)?;
            } else {
                self.list_terms(game, &mut short);
            }
        }
        let short = self.sum_of_terms(short)?;
        self.add(total, short)
    }

    /// The sum of so many copies of each game.
    pub(crate) fn combination(
        &mut self,
        parts: impl IntoIterator<Item = (Game, BigUint)>,
    ) -> Result<Game> {
        let mut terms = Vec::new();
        for (game, count) in parts {
            match self.shape(game) {
                _ if game == Game::ZERO || count.is_zero() => {}
                Shape::Sum(inner) => {
                    terms.extend(inner.iter().map(|(term, n)| (*term, n * &count)))
                }
                _ => terms.push((game, count)),
            }
        }
        self.sum_of_terms(terms)
    }

    /// `sum` with one copy of its summand `from` replaced by `to`.
    pub(crate) fn replace_term(
        &mut self,
        terms: &[(Game, BigUint)],
        from: Game,
        to: Game,
    ) -> Result<Game> {
        let rest = terms.iter().map(|(term, count)| (*term, count - u32::from(*term == from)));
        self.combination(rest.chain([(to, BigUint::one())]))
    }

    /// The terms may be in any order and may repeat, but none is 0 or a sum.
    fn sum_of_terms(&mut self, mut terms: Vec<(Game, BigUint)>) -> Result<Game> {
        terms.sort_by_key(|term| term.0);
        terms.dedup_by(|later, kept| {
            let is_same = later.0 == kept.0;
            if is_same {
                kept.1 += &later.1;
            }
            is_same
        });
        self.sum_of_sorted(terms)
    }

    fn sum_of_sorted(&mut self, mut terms: Vec<(Game, BigUint)>) -> Result<Game> {
        match &terms[..] {
            [] => return Ok(Game::ZERO),
            [(game, count)] if count.is_one() => return Ok(*game),
            short if short.len() <= MAX_LISTED => return self.intern(Shape::Sum(terms.into())),
            _ => {}
        }
        let span = Span::of(&terms);
        let upper = terms.split_off(terms.partition_point(|term| term.0 < span.middle()));
        let low = self.sum_of_sorted(terms)?;
        let high = self.sum_of_sorted(upper)?;
        self.store(Stored::LongSum(LongSum { low, high, span }))
    }

    fn span(&self, game: Game) -> Span {
        self.long_sum(game).map_or_else(|| Span::of(&self.terms(game)), |sum| sum.span)
    }

    fn add(&mut self, g: Game, h: Game) -> Result<Game> {
        if g == Game::ZERO || h == Game::ZERO {
            return Ok(g.max(h));
        }
        if self.long_sum(g).is_none() && self.long_sum(h).is_none() {
            return self.sum(&[g, h]);
        }
        let span = Span {
            first: self.span(g).first.min(self.span(h).first),
            last: self.span(g).last.max(self.span(h).last),
        };
        let [g_low, g_high] = self.halves(g, span.middle())?;
        let [h_low, h_high] = self.halves(h, span.middle())?;
        let low = self.add(g_low, h_low)?;
        let high = self.add(g_high, h_high)?;
        self.store(Stored::LongSum(LongSum { low, high, span }))
    }

    /// The terms below `middle`, and the rest. It is the middle of a span that holds them all.
    fn halves(&mut self, game: Game, middle: Game) -> Result<[Game; 2]> {
        let span = self.span(game);
        if span.last < middle {
            return Ok([game, Game::ZERO]);
        }
        if span.first >= middle {
            return Ok([Game::ZERO, game]);
        }
        if let Some(sum) = self.long_sum(game) {
            return Ok([sum.low, sum.high]);
        }
        let (low, high) = self.terms(game).iter().cloned().partition(|term| term.0 < middle);
        Ok([self.sum_of_sorted(low)?, self.sum_of_sorted(high)?])
    }
}
