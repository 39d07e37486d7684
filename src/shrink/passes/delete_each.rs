//! Tries every single deletion, so that a result holds nothing that could simply go.
//!
//! The other passes give up on a long list, and take each number that a count bounds for an index.

use std::collections::BTreeSet;

use crate::edit::{Candidate, Dimension, mask, removals};
use crate::format::tree::{AtomId, List};
use crate::format::{Draft, VarId};
use crate::shrink::{Halt, Shrinker};

/// Up to this many variables, every subset of them is tried as the ones that are not indexes.
const FEW_VARS: usize = 4;

pub fn positions(shrinker: &mut Shrinker) -> Result<(), Halt> {
    shrinker.each(|shrinker, base, at| {
        let dimension = base.dimensions().get(at)?;
        let drafts = (0..dimension.positions).rev().filter(|_| dimension.spare > 0).flat_map(|position| {
            let mut drafts = removals(base, dimension, mask(dimension.positions, position..position + 1));
            let sets = doubtful_sets(base, dimension, &drafts[0]);
            let unchanged = sets.iter().map(|set| unchanged(drafts[0].clone(), set));
            drafts.extend(unchanged.collect::<Vec<_>>());
            drafts
        });
        Some(shrinker.attempt_any(drafts))
    })
}

fn unchanged<'t>(draft: Draft<'t>, atoms: &[AtomId]) -> Draft<'t> {
    let tree = draft.tree;
    draft.with(atoms.iter().map(|&id| (id, tree.atom(id).value)))
}

/// Sets of the indexes that `draft` renumbers which may be mere numbers, as `k` often is in `k: 1..n`.
fn doubtful_sets(base: &Candidate, dimension: &Dimension, draft: &Draft) -> Vec<Vec<AtomId>> {
    let tree = base.tree();
    let var_of = |id: &AtomId| tree.atom(*id).var;
    let is_renumbered = |id: &&AtomId| draft.value(**id) != tree.atom(**id).value;
    let mut vars: BTreeSet<VarId> = dimension.indexes.iter().filter(is_renumbered).map(var_of).collect();
    // The ends of an edge surely are indexes, and the count of edges follows the edges that are left.
    for &list in &dimension.graphs {
        let first_edge = tree.children(list).first().map(|&edge| tree.atoms_under(edge)).unwrap_or_default();
        for id in first_edge.into_iter().take(2).chain(tree.list(list).and_then(List::count)) {
            vars.remove(&var_of(&id));
        }
    }
    let vars = Vec::from_iter(vars);
    let subsets: Vec<Vec<VarId>> = match vars.len() {
        count @ ..=FEW_VARS => (1..1 << count)
            .map(|bits| (0..count).filter(|at| bits >> at & 1 == 1).map(|at| vars[at]).collect())
            .collect(),
        // Those declared first, such as a second count, are the likeliest to be mere numbers.
        count => (0..count).flat_map(|at| [vec![vars[at]], vars[..=at].to_vec()]).collect(),
    };
    let atoms = |subset: Vec<VarId>| {
        dimension.indexes.iter().copied().filter(|id| subset.contains(&var_of(id))).collect()
    };
    subsets.into_iter().map(atoms).collect()
}

/// Deletes positions that nothing points to, from a count that is too large to be a dimension.
pub fn unused_positions(shrinker: &mut Shrinker) -> Result<(), Halt> {
    shrinker.each(|shrinker, base, at| {
        let tree = base.tree();
        let counts = tree.ids().filter_map(|(_, atom)| Some(atom.index?.count));
        let count = counts
            .filter(|&count| base.dimension(count).is_none())
            .collect::<BTreeSet<_>>()
            .into_iter()
            .nth(at)?;
        let members = tree
            .ids()
            .filter(|(id, atom)| *id == count || atom.index.is_some_and(|index| index.count == count));
        let members: Vec<(AtomId, i128)> = members.map(|(id, atom)| (id, atom.value)).collect();
        let used =
            Vec::from_iter(members.iter().map(|&(_, value)| value).chain([0]).collect::<BTreeSet<_>>());
        let closed = used.windows(2).map(|pair| {
            let gap = pair[1].saturating_sub(pair[0]) - 1;
            shrinker.descend(gap, |left| {
                let above = members.iter().filter(|(_, value)| *value >= pair[1]);
                base.draft().with(above.map(|&(id, value)| (id, value - (gap - left))))
            })
        });
        Some({ closed }.find(|moved| !matches!(moved, Ok(false))).unwrap_or(Ok(false)))
    })
}
