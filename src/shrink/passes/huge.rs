//! Lowers a long integer past a borrow, which no change of one digit does: 1000 to 999, and 3000 to 2999.

use crate::edit::Candidate;
use crate::format::tree::{AtomId, AtomKind, GroupId, Node};
use crate::shrink::{Halt, Shrinker};

pub fn lower(shrinker: &mut Shrinker) -> Result<(), Halt> {
    shrinker.each(|shrinker, base, at| {
        let (list, digits) = long_integer(shrinker, base, at)?;
        let nines = |length: i128| {
            let mut draft = base.draft().with(digits.iter().map(|&digit| (digit, 9)));
            draft.retain(list, |position| (position as i128) < length);
            draft
        };
        Some(shrinker.descend(digits.len() as i128, nines).and_then(|_| borrow(shrinker, at)))
    })
}

/// Lowers each digit from the first, with nines after it.
fn borrow(shrinker: &mut Shrinker, at: usize) -> Result<bool, Halt> {
    shrinker.each(|shrinker, base, position| {
        let (_, digits) = long_integer(shrinker, base, at)?;
        let (&digit, later) = digits.get(position..)?.split_first()?;
        let lowered = |value| base.draft().with(later.iter().map(|&id| (id, 9)).chain([(digit, value)]));
        Some(shrinker.descend(base.tree().atom(digit).value, lowered))
    })?;
    Ok(true)
}

/// The list and the digits of the long integer at this position among them all.
fn long_integer(shrinker: &Shrinker, base: &Candidate, at: usize) -> Option<(GroupId, Vec<AtomId>)> {
    let (tree, huge) = (base.tree(), Vec::from_iter(shrinker.format.huge_vars()));
    let is_digits = |&list: &GroupId| {
        matches!(tree.children(list).first(), Some(&Node::Atom(first))
            if tree.atom(first).kind == AtomKind::Symbol && huge.contains(&tree.atom(first).var))
    };
    let list = tree.lists().map(|(list, _)| list).filter(is_digits).nth(at)?;
    Some((list, tree.atoms_under(Node::Group(list))))
}
