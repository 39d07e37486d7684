//! Deletes positions: elements, tests, rows, columns, vertices and edges.

use crate::edit::{Candidate, EdgeList, mask, removals};
use crate::shrink::tuning::{QUICK_DELETIONS, THOROUGH_DELETIONS};
use crate::shrink::{Halt, Shrinker};

/// Gives up early on a list that is long and must stay so, to leave runs for its values.
pub fn quickly(shrinker: &mut Shrinker) -> Result<(), Halt> {
    delete(shrinker, QUICK_DELETIONS)
}

pub fn thoroughly(shrinker: &mut Shrinker) -> Result<(), Halt> {
    delete(shrinker, THOROUGH_DELETIONS)
}

fn delete(shrinker: &mut Shrinker, patience: usize) -> Result<(), Halt> {
    for at in 0.. {
        let Some(has_graph) = shrinker.current.dimensions().get(at).map(|it| !it.graphs.is_empty()) else {
            break;
        };
        positions(shrinker, at, patience)?;
        if has_graph {
            contract_edges(shrinker, at, patience)?;
        }
    }
    Ok(())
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
