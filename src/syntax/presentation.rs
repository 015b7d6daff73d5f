//! Presentations: `<a, b | a^2 = 1>`, `semigroup <a | a^3 = a>`, `group <a, b | a^2, (ab)^3>`.

use rustc_hash::FxHashSet;

use super::ast::{Alphabet, Presentation};
use super::doubts;
use super::lexer::{Raw, name_at};
use super::pass::{Open, Pass, never_closed};
use super::token::Token;
use super::word::Reader;
use crate::diagnostic::{Diagnostic, Result, Span};
use crate::word::{Word, ZERO, inverse_name};

#[derive(Clone, Copy, PartialEq)]
enum Sort {
    Monoid,
    Semigroup,
    Group,
}

/// What the words before the `<` say.
#[derive(Clone, Copy)]
pub(super) struct Heading {
    words: usize,
    sort: Sort,
    /// Whether it says `commutative`, or `noncommutative`, or neither.
    commutes: Option<bool>,
}

impl Heading {
    pub const NONE: Heading = Heading { words: 0, sort: Sort::Monoid, commutes: None };
}

impl Pass<'_> {
    /// The heading that begins here. Its words are no keywords, so generators and a bar must follow.
    pub fn heading(&self) -> Option<Heading> {
        let word = |place| (self.raw(place) == Some(&Raw::Name)).then(|| self.text(place));
        let commutes = match word(self.at)? {
            "commutative" | "abelian" => Some(true),
            "noncommutative" => Some(false),
            _ => None,
        };
        let noun = self.at + usize::from(commutes.is_some());
        let sort = match word(noun) {
            Some("monoid") => Some(Sort::Monoid),
            Some("semigroup" | "Semigroup") => Some(Sort::Semigroup),
            Some("group" | "Group") => Some(Sort::Group),
            _ => None,
        };
        let opening = noun + usize::from(sort.is_some());
        if opening == self.at || !matches!(self.raw(opening), Some(Raw::Sign('<' | '⟨'))) {
            return None;
        }
        let is_in_list = |place: &usize| match self.raw(*place) {
            Some(Raw::Name | Raw::Sign(',') | Raw::Newline) => true,
            Some(Raw::Digits) => self.text(*place) == ZERO || self.spells(*place - 2, "^-"),
            _ => self.spells(*place, "^-") || self.spells(*place - 1, "^-"),
        };
        let after = (opening + 1..).find(|place| !is_in_list(place))?;
        // In `[group < a, b > c]` nothing is presented.
        let needs_no_bar = opening - self.at == 2
            || ["monoid", "noncommutative"].contains(&self.text(self.at))
            || self.raw(opening) == Some(&Raw::Sign('⟨'));
        let is_presentation = match self.raw(after)? {
            Raw::Sign('|') => true,
            Raw::Sign('>' | '⟩' | ':' | ';') if self.raw(opening) == Some(&Raw::Sign('⟨')) => {
                true
            }
            Raw::Sign('>' | '⟩') => needs_no_bar,
            _ => false,
        };
        let sort = sort.unwrap_or(Sort::Monoid);
        is_presentation.then_some(Heading { words: opening - self.at, sort, commutes })
    }

    /// Whether an `=` comes before the `>` that closes the next token.
    pub fn has_relations(&self) -> bool {
        let mut depth = 0usize;
        for place in self.at + 1.. {
            match self.raw(place) {
                Some(Raw::Sign('=')) => return depth == 0 && !self.spells(place, "=="),
                Some(Raw::Sign('(')) => depth += 1,
                Some(Raw::Sign('{')) if self.spells(place - 1, "^") => depth += 1,
                Some(Raw::Sign(')' | '}')) if depth > 0 => depth -= 1,
                Some(Raw::Name | Raw::Digits | Raw::Raised | Raw::Newline) => {}
                Some(Raw::Sign(',' | '|' | '^' | '*' | '·' | '-' | '+' | '⁻')) => {}
                _ => break,
            }
        }
        false
    }

    /// Reads a whole presentation.
    pub fn presentation(&mut self, heading: Heading) -> Result<()> {
        let rest = &self.raw[self.at + heading.words..];
        let Some(close) = rest.iter().position(|token| matches!(token.0, Raw::Sign('>' | '⟩')))
        else {
            return Err(never_closed(self.source, (Open::Angle, rest[0].1)));
        };
        let count = heading.words + close + 1;
        let mut reader = Reader::new(self.source, &rest[1..close], rest[close].1, self.budget);
        let alphabet = Alphabet {
            names: generators(&mut reader, heading.sort)?,
            commutative: heading.commutes.unwrap_or(heading.sort == Sort::Monoid),
            has_identity: heading.sort != Sort::Semigroup,
        };
        let relations = relations(&mut reader, &alphabet, heading.sort)?;
        if alphabet.commutative
            && heading.commutes.is_none()
            && (reader.has_power_of_product || order_matters(&relations))
            && !says_all_commute(&relations, alphabet.names.len())
        {
            self.warnings.push(doubts::commuting_generators(self.span(count)));
        }
        self.emit(Token::Presentation(Presentation { alphabet, relations }.into()), count, false);
        Ok(())
    }
}

/// Reads as far as the bar. A zero comes first, and in a group each generator brings its inverse.
fn generators(reader: &mut Reader<'_>, sort: Sort) -> Result<Vec<String>> {
    let mut names = Vec::new();
    if let Some(zero) = reader.first_zero() {
        if sort == Sort::Group {
            return Err(Diagnostic::new("A group has no zero.")
                .at(zero)
                .hinting("Its identity is `1`."));
        }
        names.push(ZERO.to_owned());
    }
    loop {
        if let Some(span) = reader.take(&Raw::Name) {
            let name = name_at(reader.source, span)?.into_owned();
            let added = listed_names(reader, name, &names, sort, span)?;
            names.extend(added);
        } else if reader.take_digit(ZERO).is_none() {
            break;
        }
        if !reader.skip(',') {
            break;
        }
    }
    if !['|', ':', ';'].into_iter().any(|bar| reader.skip(bar)) && !reader.is_finished() {
        return Err(reader
            .unexpected("A presentation lists its generators, then a bar, then its relations.")
            .hinting("Write `<a, b | a^2 = 1, b^3 = b>`. To compare inside a game, use `==` in parentheses."));
    }
    Ok(names)
}

/// The generators for one entry of the list: `a`, or in a monoid `a^-1`.
fn listed_names(
    reader: &mut Reader<'_>,
    name: String,
    earlier: &[String],
    sort: Sort,
    span: Span,
) -> Result<Vec<String>> {
    let inverse = inverse_name(&name);
    let is_inverse = sort == Sort::Monoid && earlier.contains(&name) && reader.skip_minus_one();
    let name = if is_inverse { inverse.clone() } else { name };
    reader.budget.spend(earlier.len() / 16)?;
    if earlier.contains(&name) {
        return Err(Diagnostic::new(format!("The generator `{name}` is listed twice.")).at(span));
    }
    Ok(if sort == Sort::Group { vec![name, inverse] } else { vec![name] })
}

fn relations(reader: &mut Reader<'_>, alphabet: &Alphabet, sort: Sort) -> Result<Vec<[Word; 2]>> {
    let mut relations = Vec::new();
    while !reader.is_finished() {
        let start = reader.next_span();
        let mut sides = vec![reader.side(alphabet)?];
        while reader.skip('=') {
            sides.push(reader.side(alphabet)?);
        }
        if !reader.is_finished() && !reader.skip(',') && !reader.skip(';') {
            return Err(reader.not_in_a_word());
        }
        if sides.len() < 2 && sort != Sort::Group {
            return Err(Diagnostic::new("This relation has no `=`.").at(start).hinting(
                "Write both sides, as in `a^2 = 1`. In `group <…>` a word alone is equal to 1.",
            ));
        }
        if sides.len() < 2 {
            sides.push(Word::default());
        }
        relations.extend(sides.windows(2).map(|pair| [pair[0].clone(), pair[1].clone()]));
    }
    Ok(relations)
}

/// Whether no one order of the generators is kept in every word, as with `aba`, or `ab` and `ba`.
fn order_matters(relations: &[[Word; 2]]) -> bool {
    let neighbours = relations.iter().flatten().flat_map(|word| word.runs().windows(2));
    let precedes: petgraph::graphmap::DiGraphMap<usize, ()> =
        neighbours.map(|pair| (pair[0].0, pair[1].0)).collect();
    petgraph::algo::toposort(&precedes, None).is_err()
}

/// Whether `ab = ba` is among the relations for every two generators.
fn says_all_commute(relations: &[[Word; 2]], generators: usize) -> bool {
    let mut pairs = FxHashSet::default();
    for [left, right] in relations {
        if let &[(a, 1), (b, 1)] = left.runs()
            && right.runs() == [(b, 1), (a, 1)]
        {
            pairs.insert([a.min(b), a.max(b)]);
        }
    }
    2 * pairs.len() == generators * generators.saturating_sub(1)
}
