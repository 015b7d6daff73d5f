//! Words in generators: `a^2 b`, `(a*b)^{3}`, `a**2`, and in a group `a^-1`, `a^b` and `[a, b]`.

use super::ast::Alphabet;
use super::lexer::{Lexed, Raw, lex, lowered, name_at};
use crate::Budget;
use crate::diagnostic::{Diagnostic, Result, Source, Span};
use crate::word::{Word, ZERO, is_implied};

/// The most runs of letters that powers of brackets may spell out.
const MAX_RUNS: usize = 10_000_000;

impl Alphabet {
    fn has_inverses(&self) -> bool {
        self.names.iter().any(|name| name != ZERO && is_implied(name))
    }
}

pub(super) struct Reader<'a> {
    pub source: &'a Source,
    pub budget: &'a Budget,
    /// The tokens that remain, with the next one last.
    tokens: Vec<&'a (Raw, Span)>,
    end: Span,
    /// Whether something like `(ab)^2` has been read.
    pub has_power_of_product: bool,
}

/// Reads a word such as `a^3 b^5`. An error points nowhere.
pub(crate) fn parse_word(text: &str, alphabet: &Alphabet, budget: &Budget) -> Result<Word> {
    let source = Source { name: String::new(), text: text.to_owned(), base: 0 };
    let mut lexed = Lexed::default();
    let word = lex(&source, &mut lexed, budget).and_then(|()| {
        let mut reader = Reader::new(&source, &lexed.tokens, Span::default(), budget);
        let word = reader.side(alphabet)?;
        if reader.is_finished() && lexed.comments.is_empty() {
            Ok(word)
        } else {
            Err(reader.not_in_a_word())
        }
    });
    word.map_err(|mut error| {
        error.0.span = None;
        error.0.unfinished = false;
        error
    })
}

impl<'a> Reader<'a> {
    /// `end` is what to point at when the tokens run out.
    pub fn new(
        source: &'a Source,
        tokens: &'a [(Raw, Span)],
        end: Span,
        budget: &'a Budget,
    ) -> Self {
        let tokens = tokens.iter().rev().filter(|token| token.0 != Raw::Newline).collect();
        Reader { source, budget, tokens, end, has_power_of_product: false }
    }

    pub fn is_finished(&self) -> bool {
        self.tokens.is_empty()
    }

    pub fn next_span(&self) -> Span {
        self.tokens.last().map_or(self.end, |token| token.1)
    }

    pub fn take(&mut self, wanted: &Raw) -> Option<Span> {
        self.tokens.pop_if(|token| token.0 == *wanted).map(|token| token.1)
    }

    pub fn take_digit(&mut self, digit: &str) -> Option<Span> {
        let is_it =
            |token: &(Raw, Span)| token.0 == Raw::Digits && self.source.slice(token.1) == digit;
        self.tokens.pop_if(|token| is_it(token)).map(|token| token.1)
    }

    pub fn skip(&mut self, sign: char) -> bool {
        self.take(&Raw::Sign(sign)).is_some()
    }

    /// Passes over these signs if they all come next.
    fn skip_all(&mut self, signs: &str) -> bool {
        let next = self.tokens.iter().rev().map(|token| token.0.clone());
        let is_next = next.take(signs.len()).eq(signs.chars().map(Raw::Sign));
        is_next && signs.chars().all(|sign| self.skip(sign))
    }

    pub fn skip_minus_one(&mut self) -> bool {
        self.skip_all("^-") && self.take_digit("1").is_some()
    }

    /// The first `0` that is no exponent.
    pub fn first_zero(&self) -> Option<Span> {
        let is_sign = |place: usize, signs: &str| matches!(self.tokens.get(place), Some((Raw::Sign(sign), _)) if signs.contains(*sign));
        let is_power =
            |place| is_sign(place, "^") || (is_sign(place, "*") && is_sign(place + 1, "*"));
        let is_zero = |&place: &usize| {
            let (token, span) = self.tokens[place];
            let before = (place + 1..).find(|&other| !is_sign(other, "({-")).unwrap_or(place);
            *token == Raw::Digits && self.source.slice(*span) == ZERO && !is_power(before)
        };
        (0..self.tokens.len()).rfind(is_zero).map(|place| self.tokens[place].1)
    }

    pub fn unexpected(&self, message: &str) -> Diagnostic {
        Diagnostic::new(message).at(self.next_span())
    }

    pub fn not_in_a_word(&self) -> Diagnostic {
        self.unexpected("A word holds only generators, exponents, parentheses and `1`.")
            .hinting("Write words like `a^2 b`, `(ab)^3` or `1`, and commas between relations.")
    }

    /// A whole word, which in a semigroup cannot be empty.
    pub fn side(&mut self, alphabet: &Alphabet) -> Result<Word> {
        let start = self.next_span();
        let word = self.word(alphabet)?;
        if word.runs().is_empty() && !alphabet.has_identity {
            return Err(Diagnostic::new("A semigroup has no empty word, and no `1`.")
                .at(start)
                .hinting("For a monoid, write `noncommutative <…>` or `commutative <…>`."));
        }
        Ok(word)
    }

    fn word(&mut self, alphabet: &Alphabet) -> Result<Word> {
        let mut word = Word::default();
        let mut factor_is_due = false;
        loop {
            let span = self.next_span();
            let Some(factor) = self.factor(alphabet, &mut word)? else {
                return if factor_is_due { Err(self.not_in_a_word()) } else { Ok(word) };
            };
            let power = self.raised(factor, alphabet).map_err(|error| error.at(span))?;
            self.extend(&mut word, &power, 1).map_err(|error| error.at(span))?;
            factor_is_due = self.skip('*') || self.skip('·');
        }
    }

    /// The next thing that could have an exponent. In `ab^2` that is b, and a goes onto the word.
    fn factor(&mut self, alphabet: &Alphabet, word: &mut Word) -> Result<Option<Word>> {
        let span = self.next_span();
        if self.take_digit("1").is_some() {
            return Ok(Some(Word::default()));
        }
        if let Some(zero) = alphabet.names.iter().position(|name| name == ZERO)
            && self.take_digit(ZERO).is_some()
        {
            return Ok(Some(Word::letter(zero)));
        }
        if self.take(&Raw::Name).is_some() {
            let name = name_at(self.source, span)?;
            // GAP writes a commutator `Comm(a, b)`.
            if name == "Comm" && self.skip('(') {
                return self.bracketed(alphabet, ')').map(Some);
            }
            self.budget.spend(name.len() * alphabet.names.len() / 16)?;
            let mut letters = split(&name, &alphabet.names).map_err(|error| error.at(span))?;
            let last = letters.pop().map(Word::letter);
            self.extend(word, &Word::from_letters(letters), 1)?;
            return Ok(last);
        }
        for [opening, closing] in [['(', ')'], ['[', ']']] {
            if self.skip(opening) {
                return self.bracketed(alphabet, closing).map(Some);
            }
        }
        Ok(None)
    }

    /// A word, or a commutator, and its closing bracket. As in GAP and Magma, [x, y] is x⁻¹y⁻¹xy.
    fn bracketed(&mut self, alphabet: &Alphabet, closing: char) -> Result<Word> {
        let budget = self.budget;
        let start = self.next_span();
        let mut word = budget.descend(|| self.word(alphabet))?;
        while alphabet.has_inverses() && self.skip(',') {
            let next = budget.descend(|| self.word(alphabet))?;
            let mut commutator = inverse(&word, alphabet).map_err(|error| error.at(start))?;
            self.extend(&mut commutator, &self.conjugate(&word, &next, alphabet)?, 1)?;
            word = commutator;
        }
        if self.skip(closing) { Ok(word) } else { Err(self.not_in_a_word()) }
    }

    /// x^y, which is y⁻¹xy.
    fn conjugate(&self, x: &Word, y: &Word, alphabet: &Alphabet) -> Result<Word> {
        let mut word = inverse(y, alphabet)?;
        self.extend(&mut word, x, 1)?;
        self.extend(&mut word, y, 1)?;
        Ok(word)
    }

    fn extend(&self, word: &mut Word, factor: &Word, repeats: u64) -> Result<()> {
        let added = factor.runs().len() as u128 * u128::from(repeats);
        if added + word.runs().len() as u128 > MAX_RUNS as u128 {
            return Err(Diagnostic::too_large("This word is too long to spell out."));
        }
        self.budget.spend(added as usize)?;
        if added > 1 << 12 {
            self.budget.reserve(added as usize * 2 * size_of::<(usize, u64)>())?;
        }
        for &(letter, run) in (0..repeats).flat_map(|_| factor.runs()) {
            word.push(letter, run)?;
        }
        Ok(())
    }

    /// The factor with its exponent, if it has one.
    fn raised(&mut self, factor: Word, alphabet: &Alphabet) -> Result<Word> {
        let is_superscript = !self.skip('^') && !self.skip_all("**");
        let mut closing = None;
        if !is_superscript {
            closing = [['{', '}'], ['(', ')']]
                .into_iter()
                .find(|pair| self.skip(pair[0]))
                .map(|pair| pair[1]);
        }
        let is_negative = self.skip(if is_superscript { '⁻' } else { '-' });
        let Some(digits) = self.take(if is_superscript { &Raw::Raised } else { &Raw::Digits })
        else {
            if is_superscript && !is_negative {
                return Ok(factor);
            }
            return self.conjugated(&factor, closing, is_negative, alphabet);
        };
        if closing.is_some_and(|closing| !self.skip(closing)) {
            return Err(self.not_in_a_word());
        }
        let exponent =
            lowered(self.source.slice(digits)).replace('_', "").parse().unwrap_or(u64::MAX);
        let base = if is_negative { inverse(&factor, alphabet)? } else { factor };
        let is_product = base.runs().len() > 1;
        self.has_power_of_product |= is_product && exponent > 1;
        let mut power = Word::default();
        if is_product && !alphabet.commutative {
            self.extend(&mut power, &base, exponent)?;
        } else {
            for &(letter, run) in base.runs() {
                power.push(letter, run.saturating_mul(exponent))?;
            }
        }
        Ok(power)
    }

    /// Reads the y of x^y: one generator, or a word in brackets.
    fn conjugated(
        &mut self,
        factor: &Word,
        closing: Option<char>,
        is_negative: bool,
        alphabet: &Alphabet,
    ) -> Result<Word> {
        let no_exponent = self.unexpected("An exponent in a word is a whole number.").hinting(
            "Write `a^2`. In a group, `a^-1` is an inverse, and `a^b` or `a^(bc)` a conjugate.",
        );
        let is_group = alphabet.has_inverses();
        let mut earlier = Word::default();
        let by = match closing {
            _ if is_negative || !is_group => None,
            Some(closing) => Some(self.bracketed(alphabet, closing)?),
            None => self.factor(alphabet, &mut earlier)?,
        };
        match by {
            Some(by) if earlier.runs().is_empty() => self.conjugate(factor, &by, alphabet),
            _ => Err(no_exponent),
        }
    }
}

fn inverse(word: &Word, alphabet: &Alphabet) -> Result<Word> {
    let hint = "Write `group <…>`, in which every generator has one.";
    word.inverse(&alphabet.names).map_err(|error| Diagnostic::from(error).hinting(hint))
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
                false if ["e", "ε", "Id", "One"].contains(&rest) => {
                    "The identity is written `1`.".to_owned()
                }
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
