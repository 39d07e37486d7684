//! Writes the draft's alternative, or another if the state rules that out.

use crate::format::ast::OneOf;
use crate::format::rewrite::choices::Choices;
use crate::format::rewrite::rewriter::Rewriter;
use crate::format::rewrite::steps;
use crate::format::tree::Node;
use crate::format::values::to_count;

pub fn rewrite(rewriter: &mut Rewriter, one_of: &OneOf, nodes: &[Node]) -> Option<()> {
    let chosen = rewriter.position(nodes.first().copied(), one_of.alternatives.len() as i128, Choices::any);
    let body = one_of.alternatives.get(to_count(chosen))?;
    let (nodes, mark) = (rewriter.children(rewriter.inside(nodes).get(1).copied()), rewriter.mark());
    // An alternative that the state rules out, and that cannot be left out, gives way to another.
    for body in std::iter::once(body).chain(&one_of.alternatives) {
        if steps::each(rewriter, body, nodes).is_some() {
            return Some(());
        }
        if rewriter.links.may_drop || rewriter.is_listing() || !rewriter.recover(&mark) {
            return None;
        }
    }
    rewriter.orphan()
}
