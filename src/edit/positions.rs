//! Deletes or reorders the positions of a dimension, and updates everything that refers to them.

use super::dimension::{Dimension, Replacement, mask, new_positions};
use super::{Candidate, EdgeList};
use crate::format::Draft;
use crate::format::tree::{AtomId, Tree};

/// The ways to delete some positions, the likeliest to keep the failure first.
pub fn removals<'s>(base: &'s Candidate, dimension: &'s Dimension, mut gone: Vec<bool>) -> Vec<Draft<'s>> {
    if let Some(graph) = dimension.graphs.first().and_then(|&list| EdgeList::new(base, dimension, list)) {
        let without = (!graph.traits.tree).then(|| graph.without(&gone));
        return without.into_iter().chain([graph.merged(&gone)]).collect();
    }
    if let Some(graph) = listed_graph(base, dimension).filter(|graph| graph.traits.connected) {
        gone = graph.redundant(&gone);
    }
    let mut cut = base.draft();
    dimension.cut(&mut cut, &gone);
    if dimension.indexes.is_empty() {
        return vec![cut];
    }
    let parents = dimension.parents(base.tree());
    let replacements = parents
        .as_deref()
        .map(Replacement::Linked)
        .into_iter()
        .chain([Replacement::Below, Replacement::Above]);
    let renumbered = replacements.map(|replacement| {
        let mut draft = cut.clone();
        dimension.renumber(&mut draft, &new_positions(&gone, replacement));
        draft
    });
    let mut drafts: Vec<_> = renumbered.collect();
    drafts.push(cut);
    drafts
}

/// The likeliest way to delete some positions.
pub fn removal<'s>(
    base: &'s Candidate,
    dimension: &'s Dimension,
    range: std::ops::Range<usize>,
) -> Draft<'s> {
    removals(base, dimension, mask(dimension.positions, range)).swap_remove(0)
}

/// The graph whose edges are a dimension's positions.
fn listed_graph<'s>(base: &'s Candidate, dimension: &Dimension) -> Option<EdgeList<'s>> {
    dimension.lists.iter().find_map(|&(list, _)| {
        let count = base.tree().list(list)?.graph?.vertices?;
        let vertices = base.dimensions().iter().find(|vertices| vertices.count == count)?;
        EdgeList::new(base, vertices, list).filter(|graph| graph.edges.len() == dimension.positions)
    })
}

/// The input with the old position `order[p]` at `p`.
pub fn permuted<'s>(base: &'s Candidate, dimension: &Dimension, order: &[usize]) -> Draft<'s> {
    let mut moved_to = vec![0; order.len()];
    order.iter().enumerate().for_each(|(new, &old)| moved_to[old] = new);
    let (tree, mut draft) = (base.tree(), base.draft());
    dimension.permute(&mut draft, order);
    dimension.renumber(&mut draft, &moved_to);
    // The ends of a range change places, where one would otherwise be clamped to the other.
    for pair @ [left, right] in neighbours(tree) {
        if tree.atom(right).index.is_some_and(|index| index.ends_range && index.count == dimension.count)
            && draft.value(left) > draft.value(right)
        {
            draft.swap(pair);
        }
    }
    draft
}

/// Each two atoms that stand next to each other.
pub fn neighbours(tree: &Tree) -> impl Iterator<Item = [AtomId; 2]> {
    (1..tree.atoms.len() as u32).map(|second| [AtomId(second - 1), AtomId(second)])
}
