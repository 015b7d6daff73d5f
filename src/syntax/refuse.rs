//! What is said about notation that has two honest readings, or comes from another language.

use super::ast::Literal;
use crate::diagnostic::{Diagnostic, Span};

fn refusal(span: Span, message: impl Into<String>, hint: impl Into<String>) -> Diagnostic {
    Diagnostic::new(message).at(span).hinting(hint)
}

pub(super) fn not_octal(text: &str, span: Span) -> Diagnostic {
    let (before, after) = text.split_once('.').unwrap_or((text, ""));
    let hint = if matches!(before, "0" | "4" | "8")
        && after.bytes().all(|digit| digit.is_ascii_hexdigit())
    {
        format!(
            "For the hexadecimal game write `octal(\"{text}\")`. For a number write a fraction, such as `1/2`."
        )
    } else {
        "There are no decimals: write a fraction, such as `3/2`.".to_owned()
    };
    refusal(
        span,
        format!("A literal with a point is an octal code, and `{text}` is not octal."),
        hint,
    )
}

pub(super) fn suffix_or_sign(sign: char, span: Span) -> Diagnostic {
    let hint = match sign {
        '*' => "Write `1* - 1` for a difference of games, or `1 * -1` for a product.",
        _ => "Write `2^(-1)` for a power, or `2↑ - 1` for a difference of games.",
    };
    refusal(
        span,
        format!("This `{sign}` could be an operator, or part of the game before it."),
        hint,
    )
}

pub(super) fn lopsided(sign: char, span: Span) -> Diagnostic {
    let hint = match sign {
        '*' => "Write `2 * 3` for a product, or `2 + *3` for a sum with a nim heap.",
        _ => "Write `2^3` for a power, or `2↑ + 3` for a sum of games.",
    };
    refusal(
        span,
        format!(
            "This `{sign}` touches only the number before it, so it makes a game, and no operator follows."
        ),
        hint,
    )
}

pub(super) fn glued_to_literal(literal: &Literal, next: &str, span: Span) -> Diagnostic {
    let next = if next == "(" { "n" } else { next };
    match &literal.letters {
        Some(name) if literal.star > 0 => refusal(
            span,
            format!("`{name}*` is a game, so nothing can follow it so closely."),
            format!(
                "Write `{name} * {next}` for a product, or `↓ + nim({next})` for a sum with a nim heap."
            ),
        ),
        _ if literal.star > 0 => refusal(
            span,
            "Only digits can give the size of a nim heap after `*`.",
            format!("Write `nim({next})`."),
        ),
        _ => refusal(
            span,
            "An arrow cannot be followed by a count or an exponent.",
            "Write `2·↑` for two ups, `uptimal([0, 1])` for up-second, or put a base before `^` for a power.",
        ),
    }
}

pub(super) fn bare_exponent(span: Span) -> Diagnostic {
    refusal(span, "This exponent has no base.", "Write the base first, as in `n²`.")
}

pub(super) fn mixed_powers(span: Span) -> Diagnostic {
    refusal(
        span,
        "A superscript before `^` can be read in two ways.",
        "Write `(2²)^3` or `2^(2^3)`.",
    )
}

pub(super) fn loose_arrow(span: Span) -> Diagnostic {
    refusal(
        span,
        "An arrow joins only a number, or an arrow of its own direction, that it touches.",
        "Write a sum, as in `g + ↑`, or a count, as in `3·↑`.",
    )
}

pub(super) fn minus_before_literal(span: Span) -> Diagnostic {
    refusal(
        span,
        "This `-` could subtract the whole game after it, or be the sign of its number alone.",
        "Write `g - 1↑` to subtract 1↑, or `g + -1↑` to add -1 and ↑.",
    )
}

pub(super) fn plus_minus(span: Span) -> Diagnostic {
    refusal(
        span,
        "`+-` could add a negative or a switch.",
        "Write `1 + -1` for the first, or `1 ± 1` or `1 + +-1` for the second.",
    )
}

pub(super) fn double_star(span: Span) -> Diagnostic {
    refusal(
        span,
        "`**` is not an operator.",
        "Write `n^2` for a power, or `n * *2` for n copies of a nim heap.",
    )
}

pub(super) fn closing_then_equals(span: Span) -> Diagnostic {
    refusal(
        span,
        "This `>` closes the game, which leaves a lone `=`.",
        "Write `<0|*> >= 0` or `<0|*> == 0`. A comparison inside a game needs parentheses.",
    )
}

pub(super) fn bar_outside_game(span: Span) -> Diagnostic {
    refusal(
        span,
        "A bar belongs directly inside a game, as in `{0 | *}`.",
        "Write `or` between conditions, and `<>` or `‖` for \"confused with\".",
    )
}

pub(super) fn exclamation(span: Span) -> Diagnostic {
    refusal(
        span,
        "`!` is only part of `!=`.",
        "Write `not` before a condition, as in `not g === h`.",
    )
}

pub(super) fn bad_update(span: Span) -> Diagnostic {
    refusal(
        span,
        "Only a variable, or a part of one, can be updated.",
        "Write `n += 1`, `xs[i] += 1` or `r.f += 1`.",
    )
}

pub(super) fn thin_arrow(span: Span) -> Diagnostic {
    refusal(
        span,
        "`->` is not an operator.",
        "Write `x => …` for a function, or `g >-> h` for a sequential join.",
    )
}

pub(super) fn double_slash(span: Span) -> Diagnostic {
    refusal(
        span,
        "`//` is not an operator.",
        "Write `floor(a / b)` for a whole quotient. A comment begins with `#`.",
    )
}

pub(super) fn reserved(word: &str, span: Span) -> Diagnostic {
    refusal(
        span,
        format!("The word `{word}` is reserved."),
        "Choose another name. To survive an error, use `attempt(() => …)`.",
    )
}

pub(super) fn chained_comparison(span: Span) -> Diagnostic {
    refusal(span, "Comparisons cannot be chained.", "Write `0 < x and x < 1`.")
}

pub(super) fn tuple(span: Span) -> Diagnostic {
    refusal(span, "There are no tuples.", "Write a list, `[1, 2]`, or a record, `(x: 1, y: 2)`.")
}

pub(super) fn equal_bars(span: Span) -> Diagnostic {
    refusal(
        span,
        "Two bars of equal strength do not say which divides the game.",
        "Write `{1 || 2 | 3}` or `{1 | 2 || 3}`.",
    )
}

pub(super) fn needless_bars(span: Span) -> Diagnostic {
    refusal(
        span,
        "Several bars together divide a game only when it has a weaker bar too.",
        "Write `{|}` for the game with no moves, and nest braces for the rest: `{{|} | }`.",
    )
}

pub(super) fn angle_without_bar(span: Span) -> Diagnostic {
    refusal(
        span,
        "A game in angle brackets needs a bar.",
        "Write `<0 | *>`, or `{0, *}` for an impartial game. A comparison inside a game needs parentheses.",
    )
}

pub(super) fn bad_pattern(span: Span) -> Diagnostic {
    refusal(
        span,
        "Only a name, a part of a variable, or a list of names can be given a value.",
        "Write `==` to compare, and `fn f(x) = …` to define a function.",
    )
}

pub(super) fn colon_equals(span: Span) -> Diagnostic {
    refusal(span, "`:=` is not an operator.", "Write `let g = …` to define, and `g = …` to assign.")
}

pub(super) fn shift(span: Span) -> Diagnostic {
    refusal(
        span,
        "`<<` and `>>` are not operators.",
        "Write `n * 2^k` or `floor(n / 2^k)` to shift a number.",
    )
}

pub(super) fn triangle(span: Span) -> Diagnostic {
    refusal(
        span,
        "`<|` and `|>` are not operators.",
        "Write `not g >= h` for \"less than or confused with\", and `not g <= h` for \"greater than or confused with\".",
    )
}

pub(super) fn bracket_after_arrow(span: Span) -> Diagnostic {
    refusal(
        span,
        "An arrow cannot be followed by an exponent in brackets.",
        "Write `uptimal([1, 1, 1])` for ↑ + ↑² + ↑³, `uptimal([0, 0, 1])` for ↑³, or `3·↑` for three ups.",
    )
}

pub(super) fn loose_sign(sign: &str, span: Span) -> Diagnostic {
    refusal(
        span,
        format!("`{sign}` means nothing here."),
        "Write `x^(-1)` for a negative power, and `[]` or `{|}` for an empty list or game.",
    )
}

pub(super) fn loose_fraction(span: Span) -> Diagnostic {
    refusal(
        span,
        "Nothing joins this fraction to what stands before it.",
        "Write `1½` with no space, or `1 + ½`.",
    )
}

pub(super) fn double_ampersand(span: Span) -> Diagnostic {
    Diagnostic::new("There is no `&&`.").at(span).hinting("Write `and` between two conditions.")
}

pub(super) fn mixed_compounds(span: Span) -> Diagnostic {
    Diagnostic::new("It is not clear which of these operators comes first.")
        .at(span)
        .hinting("Put parentheses around one of them.")
}
