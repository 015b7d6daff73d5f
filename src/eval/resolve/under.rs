//! An `under` on what is printed or saved governs the printing or the saving too.

use super::{GUARD_INTERVAL, guarded, take};
use crate::diagnostic::Span;
use crate::eval::ir::{CallSite, Callee, Node, Op};

/// Takes each `under` off the outside of a node, and gives their conventions from the outermost.
fn peel(node: &mut Node) -> Vec<Node> {
    let mut conventions = Vec::new();
    while let Op::Under(pair) = &mut node.unguarded().op {
        let [inner, convention] = pair.each_mut().map(take);
        conventions.push(convention);
        *node = guarded(inner);
    }
    conventions
}

fn wrap(op: Op, conventions: Vec<Node>, span: Span) -> Op {
    conventions.into_iter().enumerate().rfold(op, |op, (depth, convention)| {
        let inner = Node { span, op };
        let inner = if depth.is_multiple_of(GUARD_INTERVAL) { guarded(inner) } else { inner };
        Op::Under(Box::new([inner, convention]))
    })
}

/// For a node that is about to become text.
pub(super) fn shown(node: &mut Node) {
    let conventions = peel(node);
    if !conventions.is_empty() {
        node.op = wrap(Op::Interpolate(vec![take(node)]), conventions, node.span);
    }
}

pub(super) fn call(mut site: CallSite, span: Span) -> Op {
    let prints = site.is_builtin("print") || site.is_builtin("str");
    let written = ["save", "append_csv"].into_iter().position(|name| site.is_builtin(name));
    let receiver =
        if let Callee::Method(receiver, ..) = &mut site.callee { Some(receiver) } else { None };
    let mut arguments = receiver.into_iter().chain(&mut site.positional);
    // What is written is the first argument of `save`, and the second of `append_csv`.
    let conventions = written.and_then(|place| arguments.nth(place)).map_or(Vec::new(), peel);
    arguments.filter(|_| prints).for_each(shown);
    wrap(Op::Call(Box::new(site)), conventions, span)
}
