//! The notation of words, presentations, groups, genera and uptimals.

use num_traits::Signed;

use super::markup::{Line, Role};
use crate::budget::Budget;
use crate::error::Result;
use crate::game::Uptimal;
use crate::game::impartial::Genus;
use crate::monoid::{AbelianGroup, Monoid, Word};
use crate::value::Pair;

/// `ab^2`
pub(super) fn word(word: &Word, names: &[String], line: &mut Line) {
    if word.runs().is_empty() {
        line.notation("1");
    }
    let needs_spaces = word.needs_spaces(names);
    for (place, factor) in word.factors(names).enumerate() {
        if place > 0 && needs_spaces {
            line.notation(" ");
        }
        line.push(Role::Variable, factor.name);
        if factor.exponent != 1 {
            line.push(Role::Exponent, &factor.exponent.to_string());
        }
    }
}

/// The words before the `<`, which say what is presented.
fn heading(monoid: &Monoid, has_relations: bool) -> Option<&'static str> {
    let is_group = monoid.is_presented_as_group();
    Some(match monoid.is_commutative() {
        true if is_group => "commutative group",
        false if is_group => "group",
        true if monoid.is_semigroup() => "commutative semigroup",
        false if monoid.is_semigroup() => "semigroup",
        false => "noncommutative",
        // Without it, `<a | >` would be read as a game.
        true if !has_relations => "monoid",
        true => return None,
    })
}

/// `<a, b | a^2 = 1, b^3 = b>`
pub(super) fn presentation(monoid: &Monoid) -> Line {
    let names = monoid.names();
    let relations = monoid.written_relations();
    let mut line = Line::default();
    if let Some(heading) = heading(monoid, !relations.is_empty()) {
        line.push(Role::Name, heading);
        line.notation(" ");
    }
    line.push(Role::Angle, "<");
    // In a group, each generator is followed by its inverse.
    let step = if monoid.is_presented_as_group() { 2 } else { 1 };
    for generator in (0..names.len()).step_by(step) {
        line.notation(if generator > 0 { ", " } else { "" });
        word(&Word::letter(generator), names, &mut line);
    }
    line.notation(" | ");
    for (place, [left, right]) in relations.into_iter().enumerate() {
        line.notation(if place > 0 { ", " } else { "" });
        word(left, names, &mut line);
        line.notation(" = ");
        word(right, names, &mut line);
    }
    line.push(Role::Angle, ">");
    line
}

/// The presentation, in a call of `with_p_set` if it has a P-set.
pub(super) fn monoid(monoid: &Monoid, line: &mut Line) {
    let Some(p_set) = monoid.p_set().filter(|_| !monoid.is_partizan()) else {
        return line.append(&presentation(monoid));
    };
    let quoted = |word: &Word| Line::of(Role::Quoted, &word.spell(monoid.names()));
    line.push(Role::Name, "with_p_set");
    line.notation("(");
    line.append(&presentation(monoid));
    line.notation(", [");
    line.list(&p_set.iter().map(quoted).collect::<Vec<_>>());
    line.notation("])");
}

/// `Z₂ × Z₄ × Z`
pub(super) fn group(group: &AbelianGroup, line: &mut Line) {
    let finite = group.invariants.iter().map(|order| Some(order.to_string()));
    let mut orders: Vec<_> = finite.chain(std::iter::repeat_n(None, group.rank)).collect();
    if orders.is_empty() {
        orders.push(Some("1".to_owned()));
    }
    for (place, order) in orders.iter().enumerate() {
        line.notation(if place > 0 { " × Z" } else { "Z" });
        if let Some(order) = order {
            line.push(Role::Subscript, order);
        }
    }
}

/// `(b, {1, a})`
pub(super) fn pair(pair: &Pair, budget: &Budget, line: &mut Line) -> Result<()> {
    let listing = pair.monoid.listing(budget)?;
    let names = pair.monoid.names();
    line.notation("(");
    word(&listing.word(pair.kind.value), names, line);
    line.notation(", {");
    for (place, &option) in pair.kind.options.iter().enumerate() {
        line.notation(if place > 0 { ", " } else { "" });
        word(&listing.word(option), names, line);
    }
    line.notation("})");
    Ok(())
}

/// `2^1420`
pub(super) fn genus(genus: &Genus, line: &mut Line) {
    line.notation(&genus.nim_value.to_string());
    line.push(Role::Exponent, &genus.written_superscripts());
}

/// `0.21̄4*`
pub(super) fn uptimal(uptimal: &Uptimal, line: &mut Line) {
    line.notation(&uptimal.before_digits());
    for digit in &uptimal.digits {
        if digit.abs() > 9.into() {
            line.notation(&format!("({digit})"));
        } else if digit.is_negative() {
            line.push(Role::Overbar, &digit.abs().to_string());
        } else {
            line.notation(&digit.to_string());
        }
    }
    line.notation(&uptimal.after_digits());
}
