//! Writes repetitions, and leaves out those that have lost the state they depended on.

use crate::format::ast::Repeat;
use crate::format::expr::Purpose;
use crate::format::rewrite::rewriter::Rewriter;
use crate::format::rewrite::steps;
use crate::format::tree::{GroupId, Node};
use crate::format::values::to_count;

pub fn rewrite(rewriter: &mut Rewriter, repeat: &Repeat, nodes: &[Node]) -> Option<()> {
    let list = if let Some(&Node::Group(list)) = nodes.first() { Some(list) } else { None };
    let (nodes, may_drop_outer) =
        (rewriter.inside(nodes), rewriter.links.may_drop && repeat.depends_on_state);
    let mut spare = list.filter(|_| repeat.depends_on_state).map_or(0, |list| deletable(rewriter, list));
    let outer = rewriter.links.may_drop;
    repeat.start(&mut rewriter.env);
    let (first, allowed) = repeat.count.resolve(&rewriter.env).ok()?;
    let purpose = if repeat.tests { Purpose::TestCount } else { Purpose::Size };
    let count = rewriter.choose(nodes.len() as i128, |choices| choices.count(allowed, purpose));
    for position in 0..rewriter.reserve(to_count(allowed.clamp(count)))? {
        repeat.count.visit(&mut rewriter.env, first, position);
        let droppable = list.filter(|_| spare > 0 && position < nodes.len());
        rewriter.links.may_drop = may_drop_outer || droppable.is_some();
        let mark = rewriter.mark();
        let written = steps::each(rewriter, &repeat.body, rewriter.children(nodes.get(position).copied()));
        rewriter.links.may_drop = outer;
        if written.is_none() {
            let list = droppable.filter(|_| rewriter.recover(&mark))?;
            rewriter.links.drop_later(list, position);
            spare -= 1;
        }
    }
    if let Some(closing) = repeat.count.closing() {
        rewriter.layout.literal(closing);
        rewriter.layout.end_line();
    }
    Some(())
}

/// How many elements of a list may be deleted.
fn deletable(rewriter: &Rewriter, list: GroupId) -> i128 {
    match rewriter.draft.tree.list(list).and_then(|list| list.counts.first()) {
        Some(&(count, 1)) => {
            rewriter.draft.value(count).saturating_sub(rewriter.draft.tree.atom(count).range.lo)
        }
        _ => 0,
    }
}
