//! The grammar's longer actions.

use super::ast::{
    Argument, Clause, Definition, Expr, Item, Kind, Name, Operator, Parameter, Unary,
};
use super::refuse;
use crate::diagnostic::{Diagnostic, Result, Span};
use crate::stack::with_stack;

/// A run of bars, and the options after it.
pub(super) struct Division {
    pub bars: usize,
    pub span: Span,
    pub items: Vec<Item>,
}

/// A game from its first options and the rest. The longest run of bars divides it.
pub(super) fn game(
    span: Span,
    first: Vec<Item>,
    rest: Vec<Division>,
    angled: bool,
) -> Result<Expr> {
    match &rest[..] {
        [] if angled => Err(refuse::angle_without_bar(span)),
        [] => Ok(Expr::new(span.start, Kind::Game(first, None), span.end)),
        [only] if only.bars > 1 => Err(refuse::needless_bars(only.span)),
        _ => Ok(side(span, first, rest)?.remove(0).value),
    }
}

fn side(span: Span, first: Vec<Item>, mut rest: Vec<Division>) -> Result<Vec<Item>> {
    let Some(strongest) = rest.iter().map(|division| division.bars).max() else { return Ok(first) };
    let mut places = (0..rest.len()).filter(|&place| rest[place].bars == strongest);
    let place = places.next().unwrap_or(0);
    if let Some(second) = places.next() {
        return Err(refuse::equal_bars(rest[second].span));
    }
    let mut after = rest.split_off(place);
    let middle = after.remove(0);
    let left = with_stack(|| side(Span::new(span.start, middle.span.start), first, rest))?;
    let right = with_stack(|| side(Span::new(middle.span.end, span.end), middle.items, after))?;
    Ok(vec![Item {
        value: Expr::new(span.start, Kind::Game(left, Some(right)), span.end),
        clauses: Vec::new(),
    }])
}

/// `±1/2` is the switch between 1/2 and -1/2, although `±` binds more tightly than `/`.
pub(super) fn product(operator: Operator, mut left: Expr, right: Expr) -> Expr {
    let span = left.span.to(right.span);
    if let (Operator::Divide, Kind::Unary(Unary::PlusMinus, inner)) = (operator, &mut *left.kind) {
        let numerator = std::mem::replace(inner, Expr::new(0, Kind::None, 0));
        let fraction =
            Expr::new(numerator.span.start, Kind::Binary(operator, numerator, right), span.end);
        return Expr::new(span.start, Kind::Unary(Unary::PlusMinus, fraction), span.end);
    }
    Expr::new(span.start, Kind::Binary(operator, left, right), span.end)
}

/// `a ∧ b ∧ c` is clear, since each compound is associative. `a ∧ b ∨ c` and `a & b & c` are not.
pub(super) fn compound(operator: Operator, left: Expr, right: Expr) -> Result<Expr> {
    let span = left.span.to(right.span);
    if let Kind::Binary(first @ (Operator::Sides | Operator::Conjunctive | Operator::Selective), ..) =
        *left.kind
        && (first != operator || operator == Operator::Sides)
    {
        return Err(refuse::mixed_compounds(span));
    }
    Ok(Expr::new(span.start, Kind::Binary(operator, left, right), span.end))
}

pub(super) fn text(start: usize, mut parts: Vec<Expr>, end: usize) -> Expr {
    let mut whole = if parts.len() == 1 {
        parts.remove(0)
    } else {
        Expr::new(start, Kind::Interpolation(parts), end)
    };
    whole.span = Span::new(start, end);
    whole
}

/// `sum(k for k in xs)` needs no second pair of brackets.
pub(super) fn argument(value: Expr, clauses: Vec<Clause>, end: usize) -> Argument {
    if clauses.is_empty() {
        return Argument { name: None, value };
    }
    Argument {
        name: None,
        value: Expr::new(value.span.start, Kind::List(vec![Item { value, clauses }]), end),
    }
}

pub(super) fn pairs(key: Expr, value: Expr, clauses: Vec<Clause>) -> Kind {
    let span = key.span.to(value.span);
    let list = |items| Expr::new(span.start, Kind::List(items), span.end);
    let pair = list([key, value].map(|value| Item { value, clauses: Vec::new() }).into());
    Kind::Pairs(list(vec![Item { value: pair, clauses }]))
}

pub(super) fn lambda(parameters: Vec<Parameter>, body: Expr) -> Kind {
    Kind::Lambda(Definition { parameters, body, is_memo: false })
}

pub(super) fn parameters(all: Vec<Parameter>) -> Result<Vec<Parameter>> {
    distinct(&Vec::from_iter(all.iter().flat_map(|parameter| parameter.pattern.bound_names())))?;
    let mut optional = all.iter().skip_while(|parameter| parameter.default.is_none());
    if let Some(late) = optional.find(|parameter| parameter.default.is_none()) {
        return Err(Diagnostic::new(
            "A parameter with no default cannot follow one that has a default.",
        )
        .at(late.pattern.span));
    }
    Ok(all)
}

/// `target = value` or, with an operator, `target += value`. The variables go into `assigned`.
pub(super) fn assignment(
    target: Expr,
    operator: Option<Operator>,
    value: Expr,
    assigned: &mut Vec<Name>,
) -> Result<Kind> {
    let root = target.root();
    match (&*target.kind, &*root.kind, operator) {
        (Kind::Index(..) | Kind::Field(..), Kind::Name(_), _) => {
            assigned.extend(root.bound_names());
            Ok(Kind::Change(target, operator, value))
        }
        (Kind::Name(name), _, Some(operator)) => {
            assigned.extend(target.bound_names());
            let old = Expr::new(target.span.start, Kind::Name(name.clone()), target.span.end);
            let span = target.span.to(value.span);
            Ok(Kind::Assign(
                target,
                Expr::new(span.start, Kind::Binary(operator, old, value), span.end),
            ))
        }
        (_, _, Some(_)) => Err(refuse::bad_update(target.span)),
        (_, _, None) => {
            let target = pattern(target)?;
            assigned.extend(target.bound_names());
            Ok(Kind::Assign(target, value))
        }
    }
}

/// Checks that `target` is a pattern, with no name in it twice.
pub(super) fn pattern(target: Expr) -> Result<Expr> {
    let mut pending = vec![&target];
    while let Some(part) = pending.pop() {
        match &*part.kind {
            Kind::Name(_) => {}
            Kind::List(items) if items.iter().all(|item| item.clauses.is_empty()) => {
                pending.extend(items.iter().map(|item| &item.value));
            }
            _ => return Err(refuse::bad_pattern(part.span)),
        }
    }
    distinct(&target.bound_names())?;
    Ok(target)
}

pub(super) fn distinct<'a>(names: impl IntoIterator<Item = &'a Name>) -> Result<()> {
    let mut seen = rustc_hash::FxHashSet::default();
    match names.into_iter().find(|name| &*name.text != "_" && !seen.insert(&name.text)) {
        Some(name) => {
            Err(Diagnostic::new(format!("The name `{}` is given twice.", name.text)).at(name.span))
        }
        None => Ok(()),
    }
}
