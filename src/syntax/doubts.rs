//! Warnings about text that dal reads in one way, and a game theorist may mean in another.

use super::ast::{Expr, Kind, Name, Operator, Unary};
use super::pass::Pass;
use super::token::Token;
use crate::diagnostic::{Diagnostic, Span};

/// `*2#` is Conway's notation for `{*2}`, but in dal the `#` begins a comment.
pub(super) fn conway_marks(pass: &Pass<'_>, comments: &[Span]) -> Vec<Diagnostic> {
    let mut warnings = Vec::new();
    for &comment in comments {
        let Ok(place) = pass.out.binary_search_by_key(&comment.start, |token| token.2) else {
            continue;
        };
        let follows_game = match &pass.out[place].1 {
            Token::Literal(literal) => literal.ups == 0,
            Token::Fixed("}") => true,
            _ => false,
        };
        if follows_game && !pass.source.slice(comment).starts_with("#=>") {
            let warning =
                Diagnostic::new("This `#` begins a comment, so the rest of the line is not read.");
            let hint = "For Conway's *2#, write `{*2}` or `conway(\"2#\")`. For a comment, put a space before the `#`.";
            warnings.push(warning.at(comment).hinting(hint));
        }
    }
    warnings
}

/// `*2_2` is how Conway's subscripts are typed, but in dal the `_` only parts the digits of `*22`.
pub(super) fn conway_subscripts(pass: &Pass<'_>) -> Vec<Diagnostic> {
    let mut warnings = Vec::new();
    for (start, token, end) in &pass.out {
        let Token::Literal(literal) = token else { continue };
        let span = Span::new(*start, *end);
        let Some((_, heap)) = pass.source.slice(span).rsplit_once(['*', '∗']) else { continue };
        if heap.split('_').skip(1).any(|group| group.len() != 3) {
            let size = literal.star;
            let warning = Diagnostic::new(format!("This is read as a nim heap of {size}."));
            let hint = format!(
                "For Conway's subscript, write a sum, as in `*2 + *2`. For the heap, write `*{size}`."
            );
            warnings.push(warning.at(span).hinting(hint));
        }
    }
    warnings
}

pub(super) fn commuting_generators(span: Span) -> Diagnostic {
    Diagnostic::new("These generators are taken to commute, though the relations are written as if order mattered.")
        .at(span)
        .hinting("Write `noncommutative <…>`, `group <…>` or `semigroup <…>`; or `commutative <…>` if they do commute.")
}

pub(crate) fn assignment_to_a_copy(name: &Name) -> Diagnostic {
    let text = &name.text;
    Diagnostic::new(format!("This changes only the function's own copy of `{text}`, and not the `{text}` outside it."))
        .at(name.span)
        .hinting(format!(
            "Return the new value, and assign it outside. For a variable of the function's own, begin with `let {text} = …`."
        ))
}

fn is_whole(expr: &Expr) -> bool {
    match &*expr.kind {
        Kind::Unary(Unary::Negate | Unary::PlusMinus, inner) => {
            matches!(*inner.kind, Kind::Integer(_))
        }
        kind => matches!(kind, Kind::Integer(_)),
    }
}

fn is_dyadic_fraction(mut expr: &Expr) -> bool {
    // `½` is in parentheses of dal's own making.
    while let Kind::Group(inner) | Kind::Unary(Unary::Negate | Unary::PlusMinus, inner) =
        &*expr.kind
    {
        expr = inner;
    }
    let Kind::Binary(Operator::Divide, top, bottom) = &*expr.kind else { return false };
    is_whole(top) && matches!(&*bottom.kind, Kind::Integer(n) if n.magnitude().count_ones() == 1)
}

/// The warning for a product such as `3/4*2`, if its left factor passes the test.
fn star_product(expr: &Expr, test: fn(&Expr) -> bool) -> Option<Diagnostic> {
    let Kind::Binary(Operator::TightTimes, left, right) = &*expr.kind else { return None };
    let Kind::Integer(heap) = &*right.kind else { return None };
    if !test(left) {
        return None;
    }
    let warning =
        Diagnostic::new("This is read as a product, but the books mean a number plus a nim heap.");
    let hint =
        format!("End it with ` + *{heap}` for the sum, or with ` * {heap}` for the product.");
    Some(warning.at(expr.span).hinting(hint))
}

/// Nobody writes `3/4*2` for 3/2, so it is doubted wherever it stands.
pub(crate) fn fraction_and_star(expr: &Expr) -> Option<Diagnostic> {
    star_product(expr, is_dyadic_fraction)
}

/// `2*3` is often plain arithmetic, so it is doubted only in a value that is shown as it stands.
pub(crate) fn shown_stars(shown: &Expr) -> Vec<Diagnostic> {
    let mut warnings = Vec::new();
    let mut pending = vec![shown];
    while let Some(expr) = pending.pop() {
        warnings.extend(star_product(expr, is_whole));
        match &*expr.kind {
            Kind::Group(inner) | Kind::Unary(_, inner) | Kind::Under(inner, _) => {
                pending.push(inner)
            }
            Kind::Binary(Operator::Add | Operator::Subtract, a, b) | Kind::Compare(_, a, b) => {
                pending.extend([b, a]);
            }
            Kind::List(items) => pending.extend(items.iter().rev().map(|item| &item.value)),
            Kind::Call(callee, arguments) if matches!(&*callee.kind, Kind::Name(name) if &**name == "print") =>
            {
                pending.extend(arguments.iter().rev().map(|argument| &argument.value));
            }
            _ => {}
        }
    }
    warnings
}
