//! The inside of a presentation, and words in its generators.

use super::lexer::{Lexed, Raw, lex, lowered};
use crate::budget::with_stack;
use crate::diagnostic::{Diagnostic, Result, Source, Span};
use crate::monoid::{Monoid, Word};

/// The most runs of letters that powers of brackets may spell out.
const MAX_RUNS: usize = 10_000_000;

struct Reader<'a> {
    source: &'a Source,
    tokens: std::iter::Peekable<std::vec::IntoIter<&'a (Raw, Span)>>,
    end: Span,
    names: &'a [String],
    commutative: bool,
}

/// Reads `a, b | a^2 = 1, …`, the tokens before the closing bracket at `end`.
pub(super) fn parse(
    source: &Source,
    tokens: &[(Raw, Span)],
    end: Span,
    commutative: bool,
) -> Result<Monoid> {
    let mut header = Reader::new(source, tokens, end, &[], commutative);
    let mut names: Vec<String> = Vec::new();
    while let Some((_, span)) = header.tokens.next_if(|token| token.0 == Raw::Name) {
        let name = source.slice(*span);
        if names.iter().any(|earlier| earlier == name) {
            return Err(
                Diagnostic::new(format!("The generator `{name}` is listed twice.")).at(*span)
            );
        }
        names.push(name.to_owned());
        if !header.skip(',') {
            break;
        }
    }
    if !header.skip('|') && header.tokens.peek().is_some() {
        return Err(header
            .unexpected("A presentation lists its generators, then a bar, then its relations.")
            .hinting("Write `<a, b | a^2 = 1, b^3 = b>`. To compare inside a game, use `==` in parentheses."));
    }
    let mut reader = Reader { names: &names, ..header };
    let mut relations = Vec::new();
    while let Some(&&(_, start)) = reader.tokens.peek() {
        let mut sides = vec![reader.word()?];
        while reader.skip('=') {
            sides.push(reader.word()?);
        }
        if reader.tokens.peek().is_some() && !reader.skip(',') {
            return Err(reader.not_in_a_word());
        }
        if sides.len() < 2 {
            return Err(Diagnostic::new("This relation has no `=`.")
                .at(start)
                .hinting("Write both sides, as in `a^2 = 1`."));
        }
        relations.extend(sides.windows(2).map(|pair| [pair[0].clone(), pair[1].clone()]));
    }
    Ok(Monoid::new(names, relations, commutative))
}

/// Reads a word such as `a^3 b^5` in the generators of `monoid`. An error points nowhere.
pub(crate) fn parse_word(text: &str, monoid: &Monoid) -> Result<Word> {
    let source = Source { name: String::new(), text: text.to_owned(), base: 0 };
    let mut lexed = Lexed::default();
    let word = lex(&source, &mut lexed).and_then(|()| {
        let mut reader = Reader::new(
            &source,
            &lexed.tokens,
            Span::default(),
            monoid.names(),
            monoid.is_commutative(),
        );
        let word = reader.word()?;
        if reader.tokens.peek().is_some() || !lexed.comments.is_empty() {
            Err(reader.not_in_a_word())
        } else {
            Ok(word)
        }
    });
    word.map_err(|mut error| {
        (error.0.span, error.0.unfinished) = (None, false);
        error
    })
}

impl<'a> Reader<'a> {
    fn new(
        source: &'a Source,
        tokens: &'a [(Raw, Span)],
        end: Span,
        names: &'a [String],
        commutative: bool,
    ) -> Self {
        let tokens: Vec<_> = tokens.iter().filter(|token| token.0 != Raw::Newline).collect();
        Reader { source, tokens: tokens.into_iter().peekable(), end, names, commutative }
    }

    fn skip(&mut self, sign: char) -> bool {
        self.tokens.next_if(|token| token.0 == Raw::Sign(sign)).is_some()
    }

    fn unexpected(&mut self, message: &str) -> Diagnostic {
        Diagnostic::new(message).at(self.tokens.peek().map_or(self.end, |token| token.1))
    }

    fn not_in_a_word(&mut self) -> Diagnostic {
        self.unexpected("A word holds only generators, exponents, parentheses and `1`.")
            .hinting("Write words like `a^2 b`, `(ab)^3` or `1`, and commas between relations.")
    }

    fn word(&mut self) -> Result<Word> {
        let mut word = Word::default();
        let mut factor_is_due = false;
        loop {
            let starts_factor = |token: &&(Raw, Span)| match token.0 {
                Raw::Digits => self.source.slice(token.1) == "1",
                _ => matches!(token.0, Raw::Name | Raw::Sign('(')),
            };
            let Some(&(ref token, span)) = self.tokens.next_if(starts_factor) else {
                return if factor_is_due { Err(self.not_in_a_word()) } else { Ok(word) };
            };
            let locate = |error: crate::Error| Diagnostic::from(error).at(span);
            let mut factor = Word::default();
            if *token == Raw::Name {
                // The exponent of `ab^2` belongs to the last letter alone.
                let mut letters =
                    split(self.source.slice(span), self.names).map_err(|error| error.at(span))?;
                factor = letters.pop().map_or(factor, Word::letter);
                letters.into_iter().try_for_each(|letter| word.push(letter, 1)).map_err(locate)?;
            } else if *token == Raw::Sign('(') {
                factor = with_stack(|| self.word())?;
                if !self.skip(')') {
                    return Err(self.not_in_a_word());
                }
            }
            let exponent = self.exponent()?;
            let (repeats, scale) = if self.commutative || factor.runs().len() < 2 {
                (1, exponent)
            } else {
                (exponent, 1)
            };
            if (factor.runs().len() as u128) * u128::from(repeats) + word.runs().len() as u128
                > MAX_RUNS as u128
            {
                return Err(Diagnostic::too_large("This word is too long to spell out.").at(span));
            }
            for &(letter, run) in (0..repeats).flat_map(|_| factor.runs()) {
                word.push(letter, run.saturating_mul(scale)).map_err(locate)?;
            }
            factor_is_due = self.skip('*') || self.skip('·');
        }
    }

    fn exponent(&mut self) -> Result<u64> {
        let wanted = if self.skip('^') { Raw::Digits } else { Raw::Raised };
        match self.tokens.next_if(|token| token.0 == wanted) {
            Some(token) => {
                Ok(lowered(self.source.slice(token.1)).replace('_', "").parse().unwrap_or(u64::MAX))
            }
            None if wanted == Raw::Raised => Ok(1),
            None => Err(self
                .unexpected("An exponent in a word is a whole number, 0 or more.")
                .hinting("For an inverse, add a generator `A` and the relations `aA = Aa = 1`.")),
        }
    }
}

/// The generators that spell `text`, side by side.
fn split(text: &str, names: &[String]) -> Result<Vec<usize>> {
    if let Some(whole) = names.iter().position(|name| name == text) {
        return Ok(vec![whole]);
    }
    // For each prefix: in how many ways it can be spelt, counting to 2, and a last generator.
    let mut ways = vec![(0u8, 0); text.len() + 1];
    ways[0].0 = 1;
    let mut furthest = 0;
    for start in 0..text.len() {
        if ways[start].0 > 0 {
            furthest = start;
            for (letter, name) in
                names.iter().enumerate().filter(|name| text[start..].starts_with(name.1.as_str()))
            {
                ways[start + name.len()] =
                    ((ways[start + name.len()].0 + ways[start].0).min(2), letter);
            }
        }
    }
    match ways[text.len()].0 {
        0 => {
            let rest = &text[furthest..];
            let single = names.iter().all(|name| name.chars().count() == 1);
            let culprit =
                rest.chars().next().filter(|_| single).map_or(text.to_owned(), String::from);
            let hint = match rest.starts_with(|c: char| c.is_ascii_digit()) {
                true => "An exponent needs `^`, as in `a^2`.".to_owned(),
                false if names.is_empty() => "There are no generators.".to_owned(),
                false => format!("The generators are {}.", names.join(", ")),
            };
            Err(Diagnostic::new(format!("`{culprit}` is not a generator.")).hinting(hint))
        }
        1 => {
            let ends = std::iter::successors(Some(text.len()), |&end| {
                Some(end - names[ways[end].1].len()).filter(|&end| end > 0)
            });
            let mut letters: Vec<_> = ends.map(|end| ways[end].1).collect();
            letters.reverse();
            Ok(letters)
        }
        _ => Err(Diagnostic::new(format!(
            "`{text}` can be split into generators in more than one way."
        ))
        .hinting("Put spaces between the generators.")),
    }
}
