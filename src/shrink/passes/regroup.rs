//! Deletes elements while others grow to make up for them.

use crate::edit::{Candidate, Dimension, removal};
use crate::format::tree::{Atom, AtomId, AtomKind, GroupId, Node, Tree};
use crate::format::{Draft, to_count};
use crate::shrink::tuning::REGROUPINGS;
use crate::shrink::{Halt, Shrinker};

/// Shortens a list while its numbers go to their far bounds, since an overflow then needs the fewest elements.
pub fn saturate(shrinker: &mut Shrinker) -> Result<(), Halt> {
    shrinker.each(|shrinker, base, at| {
        let dimension = base.dimensions().get(at).filter(|_| at < REGROUPINGS)?;
        let is_large = |(_, atom): &(AtomId, Atom)| {
            atom.index.is_none() && (atom.value / atom.step()).unsigned_abs() > 16
        };
        let large = || {
            base.free_atoms()
                .filter(is_large)
                .filter(|(id, atom)| *id > dimension.count && atom.kind == AtomKind::Number)
        };
        if large().next().is_none() {
            return Some(Ok(false));
        }
        let least = dimension.positions - dimension.spare;
        Some(shrinker.descend(dimension.spare as i128, |kept| {
            let draft = removal(base, dimension, least + to_count(kept)..dimension.positions);
            draft.with(
                large().map(|(id, atom)| (id, if atom.value < 0 { atom.range.lo } else { atom.range.hi })),
            )
        }))
    })
}

/// Deletes an element and adds its numbers to those of the one before.
pub fn merge_neighbours(shrinker: &mut Shrinker) -> Result<(), Halt> {
    each_neighbours(shrinker, |base, dimension, second| {
        let tree = base.tree();
        let numbers = |position| {
            let atoms =
                dimension.elements(tree, position).into_iter().flat_map(|node| tree.atoms_under(node));
            atoms.filter(|&id| tree.atom(id).kind == AtomKind::Number && tree.atom(id).index.is_none())
        };
        let mut draft = removal(base, dimension, second..second + 1);
        numbers(second - 1)
            .zip(numbers(second))
            .for_each(|(kept, gone)| draft.add(kept, tree.atom(gone).value));
        Some(draft)
    })
}

/// Deletes an element and appends the lists inside it to those of the one before.
pub fn join_neighbours(shrinker: &mut Shrinker) -> Result<(), Halt> {
    each_neighbours(shrinker, |base, dimension, second| {
        let tree = base.tree();
        let [kept, gone] =
            [second - 1, second].map(|position| lists_under(tree, &dimension.elements(tree, position)));
        let mut draft = removal(base, dimension, second..second + 1);
        let mut is_joined = false;
        for (&to, &from) in kept.iter().zip(&gone) {
            is_joined |= transfer(&mut draft, from, to, tree.children(from).len()).is_some();
        }
        is_joined.then_some(draft)
    })
}

/// Moves all of a list, or its last element, to a later list, so that the earlier count is lower.
pub fn move_elements(shrinker: &mut Shrinker) -> Result<(), Halt> {
    shrinker.each(|shrinker, base, at| {
        let tree = base.tree();
        let is_alone = |&list: &GroupId| {
            tree.list(list).is_some_and(|list| list.graph.is_none() && list.counts.len() == 1)
        };
        let mut lists = tree.lists().map(|(list, _)| list).filter(is_alone).take(REGROUPINGS).skip(at);
        let from = lists.next()?;
        let is_flat = |list| tree.children(list).iter().all(|child| matches!(child, Node::Atom(_)));
        let moves = lists.filter(|&to| is_flat(from) && is_flat(to)).take(4).flat_map(|to| {
            [tree.children(from).len(), 1].into_iter().filter_map(move |count| {
                let mut draft = base.draft();
                transfer(&mut draft, from, to, count).map(|()| draft)
            })
        });
        Some(shrinker.attempt_any(moves))
    })
}

/// Tries each other alternative of a `oneof`, since a later one may be shorter.
pub fn switch_alternatives(shrinker: &mut Shrinker) -> Result<(), Halt> {
    shrinker.each(|shrinker, base, at| {
        let (id, choice) = base.tree().ids().filter(|(_, atom)| atom.kind == AtomKind::Choice).nth(at)?;
        Some(shrinker.attempt_any((0..=choice.range.hi).map(|other| base.draft().with([(id, other)]))))
    })
}

fn each_neighbours(
    shrinker: &mut Shrinker,
    draft: impl for<'s> Fn(&'s Candidate, &'s Dimension, usize) -> Option<Draft<'s>>,
) -> Result<(), Halt> {
    for at in 0..REGROUPINGS {
        let (mut second, mut refusals) = (1, 0);
        while let base = shrinker.current()
            && let Some(dimension) = base.dimensions().get(at)
            && dimension.spare > 0
            && second < dimension.positions
            && refusals < REGROUPINGS
        {
            match shrinker.attempt_any(draft(&base, dimension, second))? {
                true => refusals = 0,
                false => (second, refusals) = (second + 1, refusals + 1),
            }
        }
    }
    Ok(())
}

/// Moves the last elements of one list to another that has a count of its own, keeping their order.
fn transfer(draft: &mut Draft, from: GroupId, to: GroupId, count: usize) -> Option<()> {
    let tree = draft.tree;
    let [from_count, to_count] = [tree.list(from)?.count()?, tree.list(to)?.count()?];
    let (kept, moved) = tree.children(from).split_at(tree.children(from).len().checked_sub(count)?);
    if from_count == to_count || moved.is_empty() {
        return None;
    }
    let both = if from < to { [moved, tree.children(to)] } else { [tree.children(to), moved] };
    draft.set_children(from, kept.to_vec());
    draft.set_children(to, both.concat());
    draft.set(from_count, tree.atom(from_count).value - count as i128);
    draft.set(to_count, tree.atom(to_count).value.saturating_add(count as i128));
    Some(())
}

/// The outermost lists under some nodes.
fn lists_under(tree: &Tree, nodes: &[Node]) -> Vec<GroupId> {
    let under = |node: &Node| match *node {
        Node::Atom(_) => Vec::new(),
        Node::Group(group) if tree.list(group).is_some() => vec![group],
        Node::Group(group) => lists_under(tree, tree.children(group)),
    };
    nodes.iter().flat_map(under).collect()
}
