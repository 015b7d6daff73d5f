//! Numbers, codes, and the sums that the books write together: `1*`, `↑*2`, `-1/2↓`.

use num_bigint::BigInt;

use super::ast::Literal;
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

impl Pass<'_> {
    pub fn integer(&mut self) -> Result<()> {
        let value = digits(self.text(self.at), self.span(1))?;
        self.emit(Token::Integer(value), 1, false);
        Ok(())
    }

    pub fn code(&mut self) -> Result<()> {
        let text = self.text(self.at);
        let (before, after) = text.split_once('.').unwrap_or((text, ""));
        if !matches!(before, "0" | "4") || !after.bytes().all(|digit| matches!(digit, b'0'..=b'7'))
        {
            return Err(refuse::not_octal(text, self.span(1)));
        }
        self.emit(Token::Code(text.into()), 1, false);
        Ok(())
    }

    fn starts_operand(&self, place: usize) -> bool {
        match self.raw(place) {
            Some(Raw::Name) => self.is_plain_name(place),
            Some(Raw::Sign('<')) => !self.spells(place, "<=") && !self.spells(place, "<>"),
            Some(Raw::Sign(sign)) => "([{⟨^*↑↓⇑⇓".contains(*sign),
            Some(Raw::Digits | Raw::Code | Raw::Quote) => true,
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
        let is_fraction = self.touching(place + 1) == Some(&Raw::Sign('/'))
            && self.touching(place + 2) == Some(&Raw::Digits);
        place + if is_fraction { 3 } else { 1 }
    }

    fn letters(&self, place: usize) -> Option<&'static str> {
        ["v", "vv"]
            .into_iter()
            .find(|&name| self.raw(place) == Some(&Raw::Name) && self.text(place) == name)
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
            && self.touching(self.at + 1) == Some(&Raw::Digits)
            && !self.spells(suffix, "*")
            && self.has_suffix(suffix).unwrap_or(false)
    }

    pub fn is_tight_product(&self) -> bool {
        matches!(self.out.last(), Some((_, Token::Integer(_), _)))
            && self.touching(self.at + 1) == Some(&Raw::Digits)
    }

    /// Reads a game literal, if one begins here.
    pub fn literal(&mut self) -> Result<bool> {
        let mut literal =
            Literal { numerator: 0.into(), denominator: 1.into(), ups: 0, star: 0, letters: None };
        let negative =
            self.spells(self.at, "-") && self.touching(self.at + 1) == Some(&Raw::Digits);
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
            Some(Raw::Sign('*' | '^' | '↑' | '↓' | '⇑' | '⇓')) => {}
            _ if self.letters(place).is_some()
                && self.touching(place + 1) == Some(&Raw::Sign('*'))
                && !self.follows(".") => {}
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
