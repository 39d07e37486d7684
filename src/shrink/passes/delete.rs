//! Deletes positions: elements, tests, rows, columns, vertices and edges.

use crate::format::rewrite::draft::Draft;
use crate::shrink::dimension::{Dimension, Replacement, mask, new_positions};
use crate::shrink::graph::EdgeList;
use crate::shrink::{Candidate, Halt, Shrinker};

/// Gives up early on a list that is long and must stay so, to leave runs for its values.
pub fn quickly(shrinker: &mut Shrinker) -> Result<(), Halt> {
    delete(shrinker, 16)
}

pub fn thoroughly(shrinker: &mut Shrinker) -> Result<(), Halt> {
    delete(shrinker, 128)
}

fn delete(shrinker: &mut Shrinker, patience: usize) -> Result<(), Halt> {
    shrinker.each(|shrinker, base, at| {
        let has_graph = !base.dimensions().get(at)?.graphs.is_empty();
        Some(positions(shrinker, at, patience).and_then(|()| match has_graph {
            true => contract_edges(shrinker, at, patience).map(|()| true),
            false => Ok(true),
        }))
    })
}

fn positions(shrinker: &mut Shrinker, at: usize, patience: usize) -> Result<(), Halt> {
    let extent = |base: &Candidate| {
        base.dimensions().get(at).map_or((0, 0), |dimension| (dimension.positions, dimension.spare))
    };
    shrinker.chunks(patience, extent, |shrinker, base, range| {
        let dimension = &base.dimensions()[at];
        shrinker.attempt_any(removals(base, dimension, mask(dimension.positions, range)))
    })
}

fn contract_edges(shrinker: &mut Shrinker, at: usize, patience: usize) -> Result<(), Halt> {
    let extent = |base: &Candidate| {
        let dimension = base.dimensions().get(at);
        let edges = dimension
            .and_then(|dimension| dimension.graphs.first())
            .map_or(0, |&list| base.tree().children(list).len());
        (edges, edges.min(dimension.map_or(0, |dimension| dimension.spare)))
    };
    shrinker.chunks(patience, extent, |shrinker, base, range| {
        let dimension = &base.dimensions()[at];
        let Some(graph) = EdgeList::new(base, dimension, dimension.graphs[0]) else { return Ok(false) };
        shrinker.attempt_any(
            [true, false].into_iter().map(|keeps_lowest| graph.contracted(range.clone(), keeps_lowest)),
        )
    })
}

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
