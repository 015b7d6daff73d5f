//! An `under` on what is put into a string governs its spelling too.

use super::{GUARD_INTERVAL, guarded, take};
use crate::diagnostic::Span;
use crate::value::code::{Node, Op};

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
