//! From text to a syntax tree: the lexer, the token pass, then the grammar.

pub(crate) mod ast;
mod build;
pub(crate) mod lexer;
mod literal;
mod pass;
mod presentation;
mod refuse;
mod token;

lalrpop_util::lalrpop_mod!(
    #[allow(clippy::all, unused_qualifications, missing_docs)]
    grammar,
    "/dal.rs"
);

use std::sync::Arc;

use lalrpop_util::ParseError;

use self::ast::{Expr, Name};
use self::pass::{Pass, never_closed};
pub(crate) use self::presentation::parse_word;
pub(crate) use self::token::KEYWORDS;
use self::token::Token;
use crate::diagnostic::{Diagnostic, Result, Source, Span};

/// One parsed file or input.
pub(crate) struct Script {
    pub source: Arc<Source>,
    pub statements: Vec<Expr>,
    pub comments: Vec<Span>,
    /// Every name that is assigned without `let`, in order of place.
    pub assigned: Vec<Name>,
}

pub(crate) fn parse(source: Arc<Source>) -> Result<Script> {
    let mut lexed = lexer::Lexed::default();
    lexer::lex(&source, &mut lexed)?;
    let mut pass = Pass::new(&source, &lexed.tokens);
    let passed = pass.run();
    let mut assigned = Vec::new();
    // An error of the pass comes last in the stream, so that an earlier one of grammar is told first.
    let tokens = pass.out.iter().cloned().map(Ok).chain(passed.err().map(Err));
    let statements = grammar::ScriptParser::new()
        .parse(&mut assigned, tokens)
        .map_err(|error| explain(error, &pass))?;
    assigned.sort_by_key(|name| name.span.start);
    Ok(Script { source: source.clone(), statements, comments: lexed.comments, assigned })
}

/// The span of one entry, if the span names one and its text is a list that is written out.
pub(crate) fn entry_span(source: &Source, span: Span) -> Option<Span> {
    let (entry, text) = (span.entry? as usize, source.slice(span).to_owned());
    let script = parse(Arc::new(Source { name: String::new(), text, base: span.start })).ok()?;
    match &*script.statements.first()?.kind {
        ast::Kind::List(items) if items.iter().all(|item| item.clauses.is_empty()) => {
            Some(items.get(entry)?.value.span)
        }
        _ => None,
    }
}

fn explain(error: ParseError<usize, Token, Diagnostic>, pass: &Pass<'_>) -> Diagnostic {
    let source = pass.source;
    let (token, expected) = match error {
        ParseError::User { error } => return error,
        ParseError::UnrecognizedToken { token, expected } => (token, expected),
        ParseError::ExtraToken { token } => (token, Vec::new()),
        ParseError::UnrecognizedEof { .. } | ParseError::InvalidToken { .. } => {
            let last = pass
                .out
                .last()
                .map_or(Span::new(source.base, source.base), |last| Span::new(last.0, last.2));
            return match pass.open.last() {
                Some(&open) => never_closed(source, open),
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
    let before = pass.out[..pass.out.partition_point(|other| other.0 < span.start)].last();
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
        Token::Product(_) | Token::Compare(_) | Token::Bars(_) => false,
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
        Token::Fixed("if clause") => (
            "This `if` follows a value, but there is no `for` before it.".to_owned(),
            "Write `if condition then a else b end`.",
        ),
        Token::Compare(_) | Token::Product(_) | Token::Fixed("+" | "-" | "▷" | "and" | "or")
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
                "def" | "function" | "func" => "A function is defined with `fn`.",
                "var" | "const" | "local" => "A variable is defined with `let`.",
                _ => {
                    "Put an operator or a comma between them; `3·g` is three copies of a game. A call needs parentheses."
                }
            },
        ),
        _ if wants("=") && wants("newline") && !wants("compare") => (
            format!("A function's body cannot begin with {found} on this line."),
            "Write `fn f(x) = …`, or put the body on the next lines and close it with `end`.",
        ),
        _ if wants("=") && !wants("compare") => {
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
