//! Writes out a rearrangement in the order nearest to a draft's.

use rustc_hash::FxHashMap;

use crate::format::ast::{Pool, Rearrangement, Scalar, Supply};
use crate::format::expr::VarId;
use crate::format::rewrite::choices::Choices;
use crate::format::rewrite::rewriter::Rewriter;
use crate::format::tree::{AtomId, GroupId, Node};
use crate::format::values::to_count;

pub fn rewrite(rewriter: &mut Rewriter, rearranged: &Rearrangement, nodes: &[Node]) -> Option<()> {
    if let Supply::Each(scalar, times) = &rearranged.source {
        let values = scalar.domain(&rewriter.env).ok()?.count();
        rewriter.reserve(to_count(values.saturating_mul(times.eval(&rewriter.env).ok()?)))?;
    }
    let pool = rearranged.pool(&rewriter.env).ok()?;
    let atoms = rewriter.inside(nodes).iter().filter_map(|node| match node {
        Node::Atom(atom) => Some(*atom),
        Node::Group(_) => None,
    });
    let atoms: Vec<AtomId> = atoms.collect();
    let order = match &rearranged.source {
        _ if rewriter.is_listing() => listed(rewriter, &pool.1),
        Supply::Elements(var, _) => completed(followed(rewriter, rearranged, *var, &atoms), pool.1.len()),
        Supply::Each(scalar, _) => completed(copies(rewriter, scalar, pool.1.len(), &atoms)?, pool.1.len()),
    };
    rewriter.env.store(rearranged.var, rearranged.write(&mut rewriter.layout, &pool, &order));
    Some(())
}

/// Where the element that each atom points to now stands in its source. Deleted ones are left out.
fn followed(
    rewriter: &Rewriter,
    rearranged: &Rearrangement,
    source: VarId,
    atoms: &[AtomId],
) -> Vec<Option<usize>> {
    let (draft, node) = (rewriter.draft, rewriter.sources[source.0]);
    let before = elements(rearranged, node, &|group| draft.tree.children(group));
    let now: FxHashMap<Node, usize> =
        elements(rearranged, node, &|group| draft.children(group)).into_iter().zip(0..).collect();
    atoms
        .iter()
        .filter_map(|&atom| now.get(before.get(to_count(draft.value(atom)))?))
        .map(|&at| Some(at))
        .collect()
}

/// The nodes of the elements of a source. Those of a string stand in its parts.
fn elements<'t>(
    rearranged: &Rearrangement,
    node: Option<Node>,
    children: &dyn Fn(GroupId) -> &'t [Node],
) -> Vec<Node> {
    let Some(Node::Group(group)) = node else { return Vec::new() };
    let opened = |child: &Node| match child {
        Node::Group(_) if rearranged.extent.is_none() => elements(rearranged, Some(*child), children),
        _ => vec![*child],
    };
    children(group).iter().flat_map(opened).collect()
}

/// The position in the pool of a copy of each atom's value, while copies are left.
fn copies(rewriter: &Rewriter, scalar: &Scalar, len: usize, atoms: &[AtomId]) -> Option<Vec<Option<usize>>> {
    let (draft, domain) = (rewriter.draft, scalar.domain(&rewriter.env).ok()?);
    let times = len.checked_div(to_count(domain.count())).unwrap_or(0);
    let mut turns: Vec<usize> = (0..atoms.len()).collect();
    // Deleting a value renumbers its copies as the value below. The real copies of that value go first.
    if atoms.len() > len {
        turns.sort_by_key(|&at| draft.tree.atom(atoms[at]).value);
    }
    let (mut taken, mut positions) = (FxHashMap::<usize, usize>::default(), vec![None; atoms.len()]);
    for at in turns {
        let value = draft.value(atoms[at]);
        let run = to_count(if scalar.is_numeric() { domain.position(value) } else { value });
        let taken = taken.entry(run).or_default();
        positions[at] = (*taken < times).then(|| run.saturating_mul(times).saturating_add(*taken));
        *taken += 1;
    }
    Some(positions)
}

/// Keeps each position where it first occurs. Those that are missing fill the gaps, and then follow.
fn completed(mut wanted: Vec<Option<usize>>, len: usize) -> Vec<usize> {
    let mut is_placed = vec![false; len];
    for slot in &mut wanted {
        slot.take_if(|at| *at >= len || std::mem::replace(&mut is_placed[*at], true));
    }
    let mut missing = (0..len).filter(|&at| !is_placed[at]);
    let mut order: Vec<usize> =
        wanted.into_iter().filter_map(|slot| slot.or_else(|| missing.next())).collect();
    order.extend(missing);
    order
}

/// Chooses each element among the different ones that are left, so that no order comes twice.
fn listed(rewriter: &Rewriter, pool: &Pool) -> Vec<usize> {
    let sorted = pool.sorted();
    let mut runs: Vec<&[usize]> = sorted.chunk_by(|&a, &b| pool.element(a) == pool.element(b)).collect();
    let next = |_| {
        let run = to_count(rewriter.position(None, runs.len() as i128, Choices::any));
        let at = runs[run].split_off_first().copied();
        if runs[run].is_empty() {
            runs.remove(run);
        }
        at
    };
    (0..pool.len()).filter_map(next).collect()
}
