//! Follows the members of a collection through an edit, so that the lines that use them change with them.

use super::rewriter::Rewriter;
use crate::format::ast::Kind;
use crate::format::expr::{Operand, Sequence, VarId, key_of};
use crate::format::tree::{AtomKind, Node};
use crate::format::values::{END_OF_STRING, Key};

/// The value under a node before the edit, as a part of a member.
pub fn value_before(rewriter: &Rewriter, kind: Option<&Kind>, node: Option<Node>) -> Option<Key> {
    let tree = rewriter.draft.tree;
    match (node?, kind) {
        (Node::Atom(id), _) if tree.atom(id).kind == AtomKind::Number => {
            Some(Key::from_slice(&[tree.atom(id).value]))
        }
        (Node::Atom(id), Some(Kind::Scalar(scalar))) => {
            Some(Key::from_slice(&[scalar.domain(&rewriter.env).ok()?.at(tree.atom(id).value)]))
        }
        (Node::Group(parts), Some(Kind::Text(text))) => {
            let codes = text.parts.iter().zip(tree.children(parts)).flat_map(|(part, &letters)| {
                tree.atoms_under(letters).into_iter().map(|id| part.class.at(tree.atom(id).value))
            });
            Some(codes.chain([END_OF_STRING]).collect())
        }
        _ => None,
    }
}

/// Notes what the member that has just been added was before the edit.
pub fn follow_member(
    rewriter: &mut Rewriter,
    collection: VarId,
    member: &[Operand],
    inputs: &[(VarId, Option<Kind>)],
) {
    let Ok(now) = key_of(member, &rewriter.env) else { return };
    let original = |(var, kind): &(VarId, Option<Kind>)| {
        Some((*var, value_before(rewriter, kind.as_ref(), rewriter.sources[var.0])?))
    };
    let originals: Vec<(VarId, Key)> = inputs.iter().filter_map(original).collect();
    let values: Vec<i128> = originals.iter().map(|&(var, _)| rewriter.env.value(var)).collect();
    originals.iter().for_each(|(var, original)| rewriter.env.set(*var, original[0]));
    let part = |operand: &Operand| match operand {
        Operand::Sequence(Sequence::Place(place)) if place.row.is_none() => {
            originals.iter().find(|(var, _)| *var == place.var).map(|(_, original)| original.clone())
        }
        _ => key_of(std::slice::from_ref(operand), &rewriter.env).ok(),
    };
    let before: Option<Vec<Key>> = member.iter().map(part).collect();
    originals.iter().zip(values).for_each(|(&(var, _), value)| rewriter.env.set(var, value));
    if let Some(before) = before {
        rewriter.links.renamed.insert((collection, before.into_iter().flatten().collect()), now);
    }
}

/// The same for the numbers of an array that has just been added.
pub fn follow_elements(rewriter: &mut Rewriter, collection: VarId, array: VarId) {
    for (position, &node) in rewriter.children(rewriter.sources[array.0]).iter().enumerate() {
        let Some(before) = value_before(rewriter, None, Some(node)) else { return };
        // Sorting may have moved it, and its bounds may have changed it.
        let drafted = rewriter.first_value(Some(node));
        let written = rewriter.env.contents(array).items.get(position).copied();
        let now =
            Some(drafted).filter(|&value| rewriter.env.collection(collection).contains(&[value])).or(written);
        rewriter.links.renamed.extend(now.map(|now| ((collection, before), Key::from_slice(&[now]))));
    }
}
