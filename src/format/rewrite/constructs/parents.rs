//! Writes the parents of a draft, made into one tree.

use crate::format::ast::{Parents, Root, cycle_ends};
use crate::format::expr::Contents;
use crate::format::layout::Notation;
use crate::format::rewrite::choices::Choices;
use crate::format::rewrite::rewriter::Rewriter;
use crate::format::tree::Node;
use crate::model::Interval;

pub fn rewrite(rewriter: &mut Rewriter, tree: &Parents, nodes: &[Node]) -> Option<()> {
    let (nodes, (first, count)) = (rewriter.inside(nodes), rewriter.extent(&tree.extent)?);
    let domain = tree.scalar.domain(&rewriter.env).ok()?;
    let wanted = |at: usize| {
        let any = |choices: &mut Choices| domain.at(choices.any(Interval::new(0, domain.count() - 1)));
        domain.nearest(rewriter.choose(rewriter.first_value(nodes.get(at).copied()), any))
    };
    let mut entries = (0..count).map(wanted).collect::<Option<Vec<_>>>()?;
    if !rewriter.is_listing() {
        let mut parents = tree.positions(&entries);
        let ends = cycle_ends(&parents);
        let root = match tree.root {
            Root::Marked(_) | Root::Itself => *ends.iter().min_by_key(|&&end| parents[end] != end)?,
            Root::First | Root::Omitted => 0,
        };
        // Whatever has come loose hangs from the root.
        *parents.get_mut(root)? = root;
        ends.into_iter().for_each(|end| parents[end] = root);
        entries = tree.entries(&parents);
    }
    entries.iter().for_each(|&entry| rewriter.layout.scalar(entry, Notation::Integer));
    rewriter.env.store(tree.var, Contents::list(entries, first));
    Some(())
}
