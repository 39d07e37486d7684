//! Brings simpler elements forward.

use crate::edit::{Candidate, neighbours, permuted};
use crate::format::Draft;
use crate::format::tree::{AtomId, GroupId, Node, Rank, Tree};
use crate::shrink::{Halt, Shrinker};

/// Sorts each of the first lists; a short one also has its neighbours swapped.
pub fn sort_lists(shrinker: &mut Shrinker) -> Result<(), Halt> {
    const LISTS: usize = 100;
    const SHORT: usize = 12;
    shrinker.each(|shrinker, base, at| {
        let tree = base.tree();
        let (list, _) = tree.lists().take(LISTS).nth(at)?;
        let ranks = |node: &Node| -> Vec<Rank> {
            tree.atoms_under(*node).into_iter().map(|id| tree.atom(id).rank()).collect()
        };
        let rearranged = |rearrange: &dyn Fn(&mut [Node])| {
            let (mut draft, mut children) = (base.draft(), tree.children(list).to_vec());
            rearrange(&mut children);
            draft.set_children(list, children);
            draft
        };
        let sorted = rearranged(&|children| children.sort_by_cached_key(ranks));
        let len = Some(tree.children(list).len()).filter(|&len| len <= SHORT).unwrap_or(0);
        let swapped = (1..len).map(|second| rearranged(&|children| children.swap(second - 1, second)));
        Some(shrinker.attempt_any([sorted].into_iter().chain(swapped)))
    })
}

/// Reverses, rotates or swaps positions in all the lists of a count, with indexes following.
pub fn swap_positions(shrinker: &mut Shrinker) -> Result<(), Halt> {
    shrinker.each(|shrinker, base, at| {
        let dimension = base.dimensions().get(at)?;
        let count = dimension.positions;
        let reach = if count <= 8 { count } else { 1 };
        let reordered = move |reorder: &dyn Fn(&mut [usize])| {
            let mut order: Vec<usize> = (0..count).collect();
            reorder(&mut order);
            permuted(base, dimension, &order)
        };
        let pairs =
            (0..count).flat_map(|first| (first + 1..count).take(reach).map(move |second| (first, second)));
        let swaps = pairs.map(|(first, second)| reordered(&|order| order.swap(first, second)));
        let turns = (1..reach).map(|turn| reordered(&|order| order.rotate_left(turn)));
        Some(
            shrinker.attempt_any([reordered(&|order| order.reverse())].into_iter().chain(swaps).chain(turns)),
        )
    })
}

/// Turns a table that has more rows than columns on its side, with the cells that point into it.
pub fn transpose(shrinker: &mut Shrinker) -> Result<(), Halt> {
    shrinker.each(|shrinker, base, at| {
        let (table, _) = base.tree().lists().nth(at)?;
        Some(shrinker.attempt_any(transposed(base, table)))
    })
}

fn transposed(base: &Candidate, table: GroupId) -> Option<Draft<'_>> {
    let tree = base.tree();
    let as_row = |node: &Node| if let Node::Group(row) = *node { Some(row) } else { None };
    let rows: Vec<GroupId> = tree.children(table).iter().map(as_row).collect::<Option<_>>()?;
    let counts = [tree.list(table)?.count()?, tree.list(*rows.first()?)?.count()?];
    let mut draft = base.draft();
    for (column, &row) in rows.get(..tree.children(rows[0]).len())?.iter().enumerate() {
        let cells = rows.iter().map(|&row| tree.children(row).get(column).copied());
        draft.set_children(row, cells.collect::<Option<_>>()?);
    }
    draft.swap(counts);
    for pair in neighbours(tree).filter(|pair| pair.map(|id| pointed(tree, id)) == counts.map(Some)) {
        draft.swap(pair);
    }
    Some(draft)
}

/// The count that an atom is an index into.
fn pointed(tree: &Tree, id: AtomId) -> Option<AtomId> {
    Some(tree.atom(id).index?.count)
}
