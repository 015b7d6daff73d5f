//! Turns the equations of a loopy game into a graph, whose leaves are ordinary expressions.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::Resolver;
use crate::diagnostic::{Diagnostic, Result};
use crate::syntax::ast::{self, Expr, Kind, Name, Unary};
use crate::value::code::{EquationNode, Equations, Item, Reference, Referent};

#[derive(Default)]
struct Draft {
    names: FxHashMap<Arc<str>, Reference>,
    nodes: Vec<EquationNode>,
    items: Vec<Item>,
}

/// An expression without its parentheses and its minus signs.
struct Bare<'a> {
    expr: &'a Expr,
    is_negated: bool,
}

fn bare(mut expr: &Expr) -> Bare<'_> {
    let mut is_negated = false;
    while let Kind::Group(inner) | Kind::Unary(Unary::Negate, inner) = &*expr.kind {
        is_negated ^= matches!(*expr.kind, Kind::Unary(..));
        expr = inner;
    }
    Bare { expr, is_negated }
}

impl Resolver<'_> {
    pub(super) fn equations(&mut self, equations: &[(Name, Expr)]) -> Result<Equations> {
        let mut fresh = Vec::new();
        for (name, _) in equations {
            if self.unknowns.insert(name.text.clone()) {
                fresh.push(&name.text);
            }
        }

        let mut draft = Draft::default();
        let mut braces = Vec::new();
        for (name, value) in equations {
            let Bare { expr, is_negated } = bare(value);
            let reference = match &*expr.kind {
                Kind::Game(..) => {
                    braces.push(expr);
                    Reference { to: Referent::Node(braces.len() - 1), is_negated }
                }
                Kind::Name(other) if equations.iter().any(|equation| equation.0.text == *other) => {
                    return Err(Diagnostic::new(format!(
                        "This equation gives `{}` no moves, but only another name.",
                        name.text
                    ))
                    .at(value.span)
                    .hinting("Give its options in braces, as in `a = {0 | b}`."));
                }
                _ => self.leaf(value, &[], &mut draft)?,
            };
            draft.names.insert(name.text.clone(), reference);
        }

        // Braces that are nested in these join the end of the list.
        while let Some(&expr) = braces.get(draft.nodes.len())
            && let Kind::Game(left, right) = &*expr.kind
        {
            let left = self.references(left, &mut braces, &mut draft)?;
            let right = right.as_ref().map(|right| self.references(right, &mut braces, &mut draft));
            draft.nodes.push(EquationNode { span: expr.span, left, right: right.transpose()? });
        }
        for name in fresh {
            self.unknowns.remove(name);
        }
        Ok(Equations {
            start: draft.names[&equations[0].0.text],
            nodes: draft.nodes,
            items: draft.items,
        })
    }

    fn references<'e>(
        &mut self,
        options: &'e [ast::Item],
        braces: &mut Vec<&'e Expr>,
        draft: &mut Draft,
    ) -> Result<Vec<Reference>> {
        let mut references = Vec::new();
        for option in options {
            self.budget.tick()?;
            let Bare { expr, is_negated } = bare(&option.value);
            references.push(match &*expr.kind {
                _ if !option.clauses.is_empty() => {
                    self.leaf(&option.value, &option.clauses, draft)?
                }
                Kind::Name(name) if let Some(named) = draft.names.get(name) => {
                    Reference { is_negated: is_negated != named.is_negated, ..*named }
                }
                Kind::Game(..) => {
                    braces.push(expr);
                    Reference { to: Referent::Node(braces.len() - 1), is_negated }
                }
                _ => self.leaf(&option.value, &[], draft)?,
            });
        }
        Ok(references)
    }

    fn leaf(
        &mut self,
        value: &Expr,
        clauses: &[ast::Clause],
        draft: &mut Draft,
    ) -> Result<Reference> {
        draft.items.push(self.item(value, clauses)?);
        Ok(Reference { to: Referent::Item(draft.items.len() - 1), is_negated: false })
    }
}
