//! The values of many components at once, shared out among the threads.

use super::token::Token;
use crate::budget::Budget;
use crate::error::Result;
use crate::game::forms::Options;
use crate::game::normal::Memo;
use crate::game::normal::together::Waiting;
use crate::game::{Form, Games};
use crate::progress::Stage;

/// The tokens in an average wave that repay the starting of threads, however cheap their values are.
const WIDE: usize = 1 << 15;

/// A component of a partizan game.
struct Component<'a> {
    number: usize,
    /// The tokens of Left's moves, and of Right's.
    sides: [&'a [Token]; 2],
}

impl<'a> Component<'a> {
    fn moves(&self, side: usize) -> impl Iterator<Item = &'a [Token]> + use<'a> {
        self.sides[side].split_inclusive(|token| token.ends_move())
    }
}

/// A component, with the values of those in earlier waves.
struct Ready<'a> {
    component: &'a Component<'a>,
    values: &'a [Form],
}

impl Waiting for Ready<'_> {
    fn widths(&self) -> [usize; 2] {
        self.component.sides.map(<[Token]>::len)
    }

    #[inline]
    fn options(&self, memo: &Memo) -> Option<[Options; 2]> {
        let mut sides = [Options::new(), Options::new()];
        for (options, tokens) in sides.iter_mut().zip(self.component.sides) {
            let mut sum = Form::ZERO;
            for token in tokens {
                let value = self.values[token.number()];
                let part = if token.is_negated() { memo.known_negative(value)? } else { value };
                sum = memo.known_sum(sum, part)?;
                if token.ends_move() {
                    options.push(sum);
                    sum = Form::ZERO;
                }
            }
        }
        Some(sides)
    }
}

/// Components in waves. Every move leads to an earlier wave, or to a component that has its value already.
pub(super) struct Waves<'a> {
    waves: Vec<Vec<Component<'a>>>,
    tokens: usize,
}

impl<'a> Waves<'a> {
    /// The partizan components that `tokens` describe, numbered from `first`.
    pub fn of(tokens: &'a [Token], first: usize) -> Self {
        let mut waves = Vec::new();
        let mut wave_of: Vec<usize> = Vec::new();
        let mut sides = tokens.split(|&token| token == Token::END_OF_SIDE);
        while let (Some(left), Some(right)) = (sides.next(), sides.next()) {
            let new_parts =
                left.iter().chain(right).filter_map(|token| token.number().checked_sub(first));
            let wave = new_parts.map(|place| wave_of[place] + 1).max().unwrap_or(0);
            if wave == waves.len() {
                waves.push(Vec::new());
            }
            waves[wave].push(Component { number: first + wave_of.len(), sides: [left, right] });
            wave_of.push(wave);
        }
        Waves { waves, tokens: tokens.len() }
    }

    pub fn are_wide(&self) -> bool {
        self.tokens / WIDE >= self.waves.len()
    }

    /// Adds their values.
    pub fn evaluate(
        self,
        values: &mut Vec<Form>,
        games: &mut Games,
        budget: &Budget,
    ) -> Result<()> {
        budget.spend(self.tokens)?;
        let mut valued = values.len();
        values.resize(values.len() + self.waves.iter().map(Vec::len).sum::<usize>(), Form::ZERO);
        for wave in self.waves {
            budget.report(|| Stage::new(format!("{valued} positions valued")));
            valued += wave.len();
            let ready = Vec::from_iter(wave.iter().map(|component| Ready { component, values }));
            let found = games.simplify_some(&ready, budget)?;
            let mut left_over = Vec::new();
            for (component, value) in wave.into_iter().zip(found) {
                match value {
                    Some(value) => values[component.number] = value,
                    None => left_over.push(component),
                }
            }
            evaluate_with_sums(&left_over, values, games, budget)?;
        }
        Ok(())
    }
}

/// The value of each move. All their first parts are added at once, then all their second parts, and so on.
fn sums(
    moves: &[&[Token]],
    values: &[Form],
    games: &mut Games,
    budget: &Budget,
) -> Result<Vec<Form>> {
    let mut sums = vec![Form::ZERO; moves.len()];
    let mut unfinished = Vec::from_iter(0..moves.len());
    let mut added = 0;
    while !unfinished.is_empty() {
        let mut pairs = Vec::with_capacity(unfinished.len());
        for &place in &unfinished {
            pairs.push((sums[place], moves[place][added].value(values, games, budget)?));
        }
        games.add_all(&pairs, budget)?;
        for (&place, (sum, part)) in unfinished.iter().zip(pairs) {
            sums[place] = games.normal_sum(sum, part, budget)?;
        }
        added += 1;
        unfinished.retain(|&place| moves[place].len() > added);
    }
    Ok(sums)
}

/// Sets the values of some components of one wave, whose moves may leave sums that are not known yet.
fn evaluate_with_sums(
    wave: &[Component<'_>],
    values: &mut [Form],
    games: &mut Games,
    budget: &Budget,
) -> Result<()> {
    let moves = wave.iter().flat_map(|component| component.moves(0).chain(component.moves(1)));
    let mut sums = sums(&Vec::from_iter(moves), values, games, budget)?.into_iter();
    let mut options = Vec::with_capacity(wave.len());
    for component in wave {
        let counts = [0, 1].map(|side| component.moves(side).count());
        options.push(counts.map(|count| Options::from_iter(sums.by_ref().take(count))));
    }
    for (component, value) in wave.iter().zip(games.simplify_all(&options, budget)?) {
        values[component.number] = value;
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Components in four layers, with seeded moves into the earlier ones. The last layer has only one.
    fn random_tokens(rng: &mut fastrand::Rng) -> Vec<Token> {
        let mut tokens = Vec::new();
        let mut earlier = 1;
        for [components, most_moves] in [[4, 1], [40, 3], [600, 4], [1, 60]] {
            for _ in 0..2 * components {
                for _ in 0..rng.u32(most_moves / 2..=most_moves) {
                    if rng.bool() {
                        tokens.push(Token::NOTHING.numbered(rng.u32(..earlier.min(45))));
                    }
                    let part = Token::NOTHING.numbered(rng.u32(..earlier));
                    tokens.push(part.negated_if(rng.bool()).ending_move());
                }
                tokens.push(Token::END_OF_SIDE);
            }
            earlier += components;
        }
        tokens
    }

    /// The first time, most sums are new. The second time, the threads find them all themselves.
    #[test]
    fn waves_give_the_values_that_one_thread_does() {
        let budget = &Budget::default().with_threads(3);
        let rng = &mut fastrand::Rng::with_seed(15);
        for _ in 0..5 {
            let tokens = random_tokens(rng);
            let games = &mut Games::default();
            let mut found = [vec![Form::ZERO], vec![Form::ZERO]];
            for values in &mut found {
                Waves::of(&tokens, 1).evaluate(values, games, budget).unwrap();
            }
            let mut expected = vec![Form::ZERO];
            super::super::evaluate(&tokens, false, &mut expected, games, budget).unwrap();
            assert!(found.iter().all(|values| *values == expected));
            expected.sort_unstable();
            expected.dedup();
            assert!(expected.len() > 50, "{}", expected.len());
        }
    }
}
