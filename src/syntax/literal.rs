//! Numbers, codes, and the sums that the books write together: `1*`, `↑*2`, `-1/2↓`.

use std::sync::Arc;

use num_bigint::BigInt;

use super::ast::{Literal, Operator};
use super::lexer::Raw;
use super::pass::Pass;
use super::refuse;
use super::token::Token;
use crate::diagnostic::{Diagnostic, Result, Span};

/// Reading a number takes time quadratic in its length.
const MAX_DIGITS: usize = 1_300_000;

pub(super) fn digits(text: &str, span: Span) -> Result<BigInt> {
    let number =
        Some(text).filter(|text| text.len() <= MAX_DIGITS).and_then(|text| text.parse().ok());
    number.ok_or_else(|| Diagnostic::too_large("This number has too many digits.").at(span))
}

pub(crate) fn is_down_arrows(name: &str) -> bool {
    name.bytes().all(|letter| letter == b'v')
}

impl Pass<'_> {
    pub fn integer(&mut self) -> Result<()> {
        let value = digits(self.text(self.at), self.span(1))?;
        self.emit(Token::Integer(value), 1, false);
        Ok(())
    }

    pub fn code(&mut self) -> Result<()> {
        self.code_spelt(self.text(self.at), 1)
    }

    /// Whether a code begins here without its 0, as in the books: `.177` or `·177`.
    pub fn is_short_code(&self) -> bool {
        self.awaits_operand
            && !self.follows(".")
            && !self.follows("..")
            && self.touching(self.at + 1) == Some(&Raw::Digits)
    }

    pub fn short_code(&mut self) -> Result<()> {
        self.code_spelt(&format!("0.{}", self.text(self.at + 1)), 2)
    }

    /// The numerator and the denominator of the `½` or `1½` at `place`.
    fn fraction_at(&self, place: usize) -> Result<[BigInt; 2]> {
        let text = self.text(place);
        let whole = text.trim_end_matches(|c: char| !c.is_ascii_digit());
        let [top, bottom] = match &text[whole.len()..] {
            "½" => [1, 2],
            "⅓" => [1, 3],
            "⅔" => [2, 3],
            "¼" => [1, 4],
            "¾" => [3, 4],
            "⅛" => [1, 8],
            "⅜" => [3, 8],
            "⅝" => [5, 8],
            _ => [7, 8],
        };
        let whole = digits(&format!("0{whole}"), self.span(1))?;
        Ok([whole * bottom + top, bottom.into()])
    }

    /// Reads `½` as `(1/2)`.
    pub fn fraction(&mut self) -> Result<()> {
        if !self.awaits_operand {
            return Err(refuse::loose_fraction(self.span(1)));
        }
        let [top, bottom] = self.fraction_at(self.at)?;
        let span = self.span(1);
        let over = Token::Product(Operator::Divide);
        for token in [Token::Fixed("("), Token::Integer(top), over, Token::Integer(bottom)] {
            self.out.push((span.start, token, span.end));
        }
        self.emit(Token::Fixed(")"), 1, false);
        Ok(())
    }

    fn code_spelt(&mut self, text: &str, count: usize) -> Result<()> {
        let (before, after) = text.split_once('.').unwrap_or((text, ""));
        if !matches!(before, "0" | "4") || !after.bytes().all(|digit| matches!(digit, b'0'..=b'7'))
        {
            return Err(refuse::not_octal(text, self.span(count)));
        }
        self.emit(Token::Code(text.into()), count, false);
        Ok(())
    }

    fn starts_operand(&self, place: usize) -> bool {
        match self.raw(place) {
            Some(Raw::Name) => self.is_plain_name(place),
            Some(Raw::Sign('<')) => !self.spells(place, "<=") && !self.spells(place, "<>"),
            Some(Raw::Sign(sign)) => "([{⟨^*↑↓⇑⇓".contains(*sign),
            Some(Raw::Digits | Raw::Fraction | Raw::Code | Raw::Quote) => true,
            _ => false,
        }
    }

    /// Whether the `*` or `^` at `place`, after a number, is an operator.
    fn is_operator(&self, place: usize) -> Result<bool> {
        let span = || self.span(place + 2 - self.at);
        let sign = if self.spells(place, "*") { '*' } else { '^' };
        match (self.touching(place), self.touching(place + 1)) {
            (_, Some(Raw::Sign('*' | '^'))) if sign == '^' => Ok(false),
            (_, Some(Raw::Sign('-' | '±'))) => Err(refuse::suffix_or_sign(sign, span())),
            (_, Some(_)) => Ok(self.starts_operand(place + 1)),
            (None, None) => Ok(true),
            (Some(_), None)
                if self.is_plain_name(place + 1)
                    || matches!(self.raw(place + 1), Some(Raw::Digits | Raw::Sign('('))) =>
            {
                Err(refuse::lopsided(sign, span()))
            }
            (Some(_), None) => Ok(false),
        }
    }

    /// The place after the number, perhaps a fraction, that starts at `place`.
    fn after_number(&self, place: usize) -> usize {
        let is_fraction = self.raw(place) == Some(&Raw::Digits)
            && self.touching(place + 1) == Some(&Raw::Sign('/'))
            && self.touching(place + 2) == Some(&Raw::Digits);
        place + if is_fraction { 3 } else { 1 }
    }

    /// The name at `place`, if it spells down arrows: `v`, `vv`, `vvv` and so on.
    fn letters(&self, place: usize) -> Option<Arc<str>> {
        let is_name = self.raw(place) == Some(&Raw::Name);
        (is_name && is_down_arrows(self.text(place))).then(|| self.text(place).into())
    }

    /// Whether the name at `place` and a star after it make a game. `vvv*n` is a product.
    fn is_down_star(&self, place: usize) -> bool {
        self.letters(place).is_some_and(|name| {
            let is_factor =
                self.starts_operand(place + 2) && self.touching(place + 2) != Some(&Raw::Digits);
            self.touching(place + 1) == Some(&Raw::Sign('*')) && (name.len() <= 2 || !is_factor)
        })
    }

    fn is_number_touching(&self, place: usize) -> bool {
        matches!(self.touching(place), Some(Raw::Digits | Raw::Fraction))
    }

    /// Whether arrows or a star begin at `place`, which is just after a number.
    fn has_suffix(&self, place: usize) -> Result<bool> {
        Ok(match self.raw(place) {
            Some(Raw::Sign('*' | '^')) => !self.is_operator(place)?,
            Some(Raw::Sign('↑' | '↓' | '⇑' | '⇓')) => self.touching(place).is_some(),
            _ => self.touching(place).is_some() && self.letters(place).is_some(),
        })
    }

    /// `g-1↑` might take away 1↑ or add -1↑.
    pub fn minus_touches_arrows(&self) -> bool {
        let suffix = self.after_number(self.at + 1);
        !self.awaits_operand
            && self.is_number_touching(self.at + 1)
            && !self.spells(suffix, "*")
            && self.has_suffix(suffix).unwrap_or(false)
    }

    pub fn is_tight_product(&self) -> bool {
        let follows_fraction = self.at > 0 && self.raw(self.at - 1) == Some(&Raw::Fraction);
        (follows_fraction || matches!(self.out.last(), Some((_, Token::Integer(_), _))))
            && self.touching(self.at + 1) == Some(&Raw::Digits)
    }

    /// Reads a game literal, if one begins here.
    pub fn literal(&mut self) -> Result<bool> {
        let mut literal =
            Literal { numerator: 0.into(), denominator: 1.into(), ups: 0, star: 0, letters: None };
        let negative = self.spells(self.at, "-") && self.is_number_touching(self.at + 1);
        let mut place = self.at + usize::from(negative);
        match self.raw(place) {
            Some(Raw::Digits) => {
                let suffix = self.after_number(place);
                if !self.has_suffix(suffix)? {
                    return Ok(false);
                }
                literal.numerator =
                    digits(self.text(place), self.span(1))? * if negative { -1 } else { 1 };
                if suffix > place + 1 {
                    literal.denominator = digits(self.text(place + 2), self.span(1))?;
                }
                place = suffix;
            }
            Some(Raw::Fraction) if self.has_suffix(place + 1)? => {
                [literal.numerator, literal.denominator] = self.fraction_at(place)?;
                literal.numerator *= if negative { -1 } else { 1 };
                place += 1;
            }
            Some(Raw::Sign('*' | '^' | '↑' | '↓' | '⇑' | '⇓')) => {}
            _ if self.is_down_star(place) && !self.follows(".") => {}
            _ => return Ok(false),
        }
        let first = place;
        let next = |place| if place == first { self.raw(place) } else { self.touching(place) };
        loop {
            let ups = match next(place) {
                Some(Raw::Sign('^' | '↑')) => 1,
                Some(Raw::Sign('↓')) => -1,
                Some(Raw::Sign('⇑')) => 2,
                Some(Raw::Sign('⇓')) => -2,
                Some(Raw::Name) if place == first => {
                    literal.letters = self.letters(place);
                    -(self.text(place).len() as i64)
                }
                _ => break,
            };
            if ups * literal.ups < 0 {
                return Err(refuse::loose_arrow(self.span(place + 1 - self.at)));
            }
            literal.ups += ups;
            place += 1;
        }
        if next(place) == Some(&Raw::Sign('*')) {
            place += 1;
            literal.star = 1;
            if self.touching(place) == Some(&Raw::Digits) {
                let span = self.span(place + 1 - self.at);
                literal.star = u128::try_from(digits(self.text(place), span)?).map_err(|_| {
                    Diagnostic::too_large("A nim heap may hold at most 2^128 - 1 counters.")
                        .at(span)
                })?;
                place += 1;
            } else if self.touching(place) == Some(&Raw::Sign('*')) {
                return Err(refuse::double_star(self.span(place + 1 - self.at)));
            }
        }
        if literal.ups != 0 && self.touching(place) == Some(&Raw::Sign('[')) {
            return Err(refuse::bracket_after_arrow(self.span(place + 1 - self.at)));
        }
        let is_glued = self.is_plain_name(place)
            || matches!(self.raw(place), Some(Raw::Digits | Raw::Raised | Raw::Sign('(')));
        if is_glued && self.touching(place).is_some() {
            return Err(refuse::glued_to_literal(
                &literal,
                self.text(place),
                self.span(place + 1 - self.at),
            ));
        }
        self.emit(Token::Literal(literal.into()), place - self.at, false);
        Ok(true)
    }
}
