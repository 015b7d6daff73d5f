//! Says why the grammar refused a token, and what was probably meant.

use lalrpop_util::ParseError;

use super::pass::{Pass, never_closed};
use super::refuse;
use super::token::Token;
use crate::diagnostic::{Diagnostic, Span};

/// `1 << 3` begins as a comparison with a game in angle brackets, and fails only where that ends.
fn unless_a_shift(error: Diagnostic, pass: &Pass<'_>) -> Diagnostic {
    let Some(span) = error.0.span else { return error };
    let place = pass.out.partition_point(|token| token.0 < span.start);
    match pass.out.get(place.saturating_sub(1)..=place) {
        Some([(start, Token::Compare(_), _), (_, Token::Fixed("<"), end)])
            if pass.source.slice(Span::new(*start, *end)) == "<<"
                && !pass.out[place..].iter().any(|token| matches!(token.1, Token::Bars(_))) =>
        {
            refuse::shift(Span::new(*start, *end))
        }
        _ => error,
    }
}

pub(super) fn explain(error: ParseError<usize, Token, Diagnostic>, pass: &Pass<'_>) -> Diagnostic {
    let source = pass.source;
    let (token, expected) = match error {
        ParseError::User { error } => return unless_a_shift(error, pass),
        ParseError::UnrecognizedToken { token, expected } => (token, expected),
        ParseError::ExtraToken { token } => (token, Vec::new()),
        ParseError::UnrecognizedEof { .. } | ParseError::InvalidToken { .. } => {
            let last = pass
                .out
                .last()
                .map_or(Span::new(source.base, source.base), |last| Span::new(last.0, last.2));
            return match pass.open.last() {
                Some(&open) => unless_a_shift(never_closed(source, open), pass),
                None => Diagnostic::new(format!(
                    "The input ends after `{}`, and more must follow.",
                    source.slice(last)
                ))
                .at(last)
                .hinting("Finish the statement, or remove its last part.")
                .unfinished(),
            };
        }
    };
    let span = Span::new(token.0, token.2);
    let earlier = &pass.out[..pass.out.partition_point(|other| other.0 < span.start)];
    let before = earlier.last();
    let is_in_a = |keyword: &str| {
        let mut line = earlier.iter().rev().map(|token| &token.1);
        line.find_map(|token| match token {
            Token::Fixed(fixed @ ("fn" | "let" | "newline" | ";" | "=")) => Some(*fixed),
            _ => None,
        }) == Some(keyword)
    };
    let previous = before.map_or("", |before| source.slice(Span::new(before.0, before.2)));
    let wants = |what: &str| expected.iter().any(|name| name.trim_matches('"') == what);
    let found = match token.1 {
        Token::Fixed("newline") => "the end of the line".to_owned(),
        _ => format!("`{}`", source.slice(span).chars().take(24).collect::<String>()),
    };
    let is_operand = match token.1 {
        Token::Fixed(fixed) => {
            matches!(fixed, "quote" | "{" | "<" | "true" | "false" | "none" | "not")
        }
        Token::Product(_)
        | Token::Compound(_)
        | Token::Update(_)
        | Token::Compare(_)
        | Token::Bars(_) => false,
        _ => true,
    };
    let (message, hint) = match token.1 {
        Token::Integer(_) if previous == "." => (
            "A digit cannot follow this point.".to_owned(),
            "A code begins with 0 or 4, as in `0.123`. An index goes in brackets: `xs[0]`.",
        ),
        Token::Fixed(".") if wants("integer") => (
            "Nothing stands before this point.".to_owned(),
            "A code begins with 0 or 4, as in `0.123`. To continue a line, end the one before with the point.",
        ),
        Token::Fixed("=") if wants("compare") => (
            "A single `=` assigns, and cannot stand here.".to_owned(),
            "Write `==` to compare, or `name: value` to name an argument.",
        ),
        Token::Update(_) if wants("compare") => (
            format!("{found} assigns, and cannot stand here."),
            "An assignment is a statement of its own.",
        ),
        Token::Compare(_) if previous == ">" && found == "`>`" => return refuse::shift(span),
        Token::Fixed(":") if wants("then") || wants("do") || is_in_a("fn") => (
            "A colon does not open a block.".to_owned(),
            "Write `if … then … end`, `for … do … end` or `fn f(x) = …`.",
        ),
        Token::Fixed(":") if !wants("integer") => (
            "A colon follows only the name of an argument or a field, or a key.".to_owned(),
            "Write `ordinal_sum(g, h)` for the ordinal sum g : h, and `1..n` for a range.",
        ),
        Token::Fixed("if clause") => (
            "This `if` follows a value, but there is no `for` before it.".to_owned(),
            "Write `if condition then a else b end`.",
        ),
        Token::Compare(_)
        | Token::Product(_)
        | Token::Compound(_)
        | Token::Fixed("+" | "-" | "▷" | "and" | "or")
            if wants("under") && !wants("compare") =>
        {
            (
                format!(
                    "`under` takes in everything before it, so {found} cannot follow the convention."
                ),
                "Move `under` to the end, or use parentheses: `(outcome(g) under misere) == P`.",
            )
        }
        _ if wants("then") => (
            format!("The condition needs `then` after it, before {found}."),
            "Write `if condition then … end`.",
        ),
        _ if wants("do") && wants("compare") => (
            format!("The loop needs `do` before {found}."),
            "Write `for x in xs do … end` or `while condition do … end`.",
        ),
        _ if wants("integer") && !wants("let") => (
            format!("A value is missing between `{previous}` and {found}."),
            "A statement goes on to the next line while an operand is awaited.",
        ),
        _ if wants("integer") => (
            format!("A statement cannot begin with {found}."),
            "To continue a line, end the one before with the operator.",
        ),
        _ if wants("name") => (
            format!("A name is needed here, and {found} is not one."),
            "A name begins with a letter, and is no keyword.",
        ),
        _ if is_operand && wants("compare") => (
            format!("Nothing joins {found} to what stands before it."),
            match previous {
                "under" => {
                    "`under` follows a whole expression, on its line: `outcome(g) under misere`."
                }
                "def" | "function" | "func" => "A function is defined with `fn`.",
                "var" | "const" | "local" => "A variable is defined with `let`.",
                _ => {
                    "Put an operator or a comma between them; `3·g` is three copies of a game. A call needs parentheses."
                }
            },
        ),
        _ if is_in_a("fn") && wants("=") => (
            format!("A function's body cannot begin with {found} on this line."),
            "Write `fn f(x) = …`, or put the body on the next lines and close it with `end`.",
        ),
        _ if is_in_a("let") && wants("=") => {
            (format!("`=` and a value must follow, before {found}."), "Write `let name = value`.")
        }
        _ if wants("in") && !wants("compare") => (
            format!("`in` must follow, before {found}."),
            "Write `for x in xs`, or `for [a, b] in pairs`.",
        ),
        _ => (
            format!("After `{previous}`, {found} is out of place."),
            "Check the brackets, commas and `end`s around it.",
        ),
    };
    Diagnostic::new(message).at(span).hinting(hint)
}
