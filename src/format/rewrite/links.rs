//! Keeps the lines of a draft that depend on state in step with the lines that made it.
//!
//! A member that an edit changes is changed wherever it is used later. A repetition that has lost what it
//! depended on is an orphan, and is deleted too.

use rustc_hash::FxHashMap;

use super::Rewriter;
use super::draft::Draft;
use crate::format::ast::VarId;
use crate::format::collection::{END_OF_STRING, Key};
use crate::format::env::Checkpoint;
use crate::format::expr::{Operand, Sequence, key_of};
use crate::format::kinds::Kind;
use crate::format::tree::{AtomKind, GroupId, Node};

#[derive(Default)]
pub struct Links {
    /// Whether the repetition that is being written can be deleted.
    pub may_drop: bool,
    /// Whether the latest failure was that of an orphan.
    is_orphan: bool,
    dropped: Vec<(GroupId, usize)>,
    /// For each member of a collection before the edit, what it is now.
    renamed: FxHashMap<(VarId, Key), Key>,
    /// For each value that must not be a member, where the last long search for one ended.
    pub cursors: FxHashMap<VarId, Key>,
    /// How many values such searches have tried.
    pub searched: usize,
}

pub struct Mark {
    written: usize,
    state: Checkpoint,
    repairs: usize,
    dropped: usize,
}

impl Links {
    pub fn drop_later(&mut self, list: GroupId, position: usize) {
        self.dropped.push((list, position));
    }

    pub fn has_dropped(&self) -> bool {
        !self.dropped.is_empty()
    }

    /// Deletes the orphans, and lowers the counts of their lists.
    pub fn drop_from(mut self, draft: &mut Draft) {
        self.dropped.sort_unstable();
        for gone in self.dropped.chunk_by(|one, next| one.0 == next.0) {
            let list = gone[0].0;
            draft.retain(list, |position| gone.binary_search(&(list, position)).is_err());
            if let Some(count) = draft.tree.list(list).and_then(|list| list.count()) {
                draft.add(count, -(gone.len() as i128));
            }
        }
    }

    pub fn renamed(&self, source: VarId, original: Key) -> Option<&Key> {
        self.renamed.get(&(source, original))
    }
}

impl Rewriter<'_> {
    /// Fails, because the state does not allow the step that is being written.
    pub fn orphan<T>(&mut self) -> Option<T> {
        self.links.is_orphan = true;
        None
    }

    pub fn mark(&self) -> Mark {
        Mark {
            written: self.layout.text.len(),
            state: self.env.checkpoint(),
            repairs: self.repairs.len(),
            dropped: self.links.dropped.len(),
        }
    }

    /// Goes back to a mark if the failure since was that of an orphan, and returns whether it was.
    pub fn recover(&mut self, mark: &Mark) -> bool {
        self.layout.text.truncate(mark.written);
        self.env.roll_back(mark.state);
        self.repairs.truncate(mark.repairs);
        self.links.dropped.truncate(mark.dropped);
        std::mem::take(&mut self.links.is_orphan)
    }

    /// How many elements of a list may be deleted.
    pub fn spare(&self, list: GroupId) -> i128 {
        match self.draft.tree.list(list).and_then(|list| list.counts.first()) {
            Some(&(count, 1)) => self.draft.value(count).saturating_sub(self.draft.tree.atom(count).range.lo),
            _ => 0,
        }
    }

    /// The value under a node before the edit, as a part of a member.
    pub fn original(&self, kind: Option<&Kind>, node: Option<Node>) -> Option<Key> {
        let tree = self.draft.tree;
        match (node?, kind) {
            (Node::Atom(id), _) if tree.atom(id).kind == AtomKind::Number => {
                Some(Key::from_slice(&[tree.atom(id).value]))
            }
            (Node::Atom(id), Some(Kind::Scalar(scalar))) => {
                Some(Key::from_slice(&[scalar.domain(&self.env).ok()?.at(tree.atom(id).value)]))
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
    pub fn follow_member(&mut self, collection: VarId, member: &[Operand], inputs: &[(VarId, Option<Kind>)]) {
        let Ok(now) = key_of(member, &self.env) else { return };
        let original = |(var, kind): &(VarId, Option<Kind>)| {
            Some((*var, self.original(kind.as_ref(), self.sources[var.0])?))
        };
        let originals: Vec<(VarId, Key)> = inputs.iter().filter_map(original).collect();
        let values: Vec<i128> = originals.iter().map(|&(var, _)| self.env.value(var)).collect();
        originals.iter().for_each(|(var, original)| self.env.set(*var, original[0]));
        let part = |operand: &Operand| match operand {
            Operand::Sequence(Sequence::Place(place)) if place.row.is_none() => {
                originals.iter().find(|(var, _)| *var == place.var).map(|(_, original)| original.clone())
            }
            _ => key_of(std::slice::from_ref(operand), &self.env).ok(),
        };
        let before: Option<Vec<Key>> = member.iter().map(part).collect();
        originals.iter().zip(values).for_each(|(&(var, _), value)| self.env.set(var, value));
        if let Some(before) = before {
            self.links.renamed.insert((collection, before.into_iter().flatten().collect()), now);
        }
    }

    /// The same for the numbers of an array that has just been added.
    pub fn follow_elements(&mut self, collection: VarId, array: VarId) {
        for (position, &node) in self.children(self.sources[array.0]).iter().enumerate() {
            let Some(before) = self.original(None, Some(node)) else { return };
            // Sorting may have moved it, and its bounds may have changed it.
            let drafted = self.first_value(Some(node));
            let written = self.env.contents(array).items.get(position).copied();
            let now =
                Some(drafted).filter(|&value| self.env.collection(collection).contains(&[value])).or(written);
            self.links.renamed.extend(now.map(|now| ((collection, before), Key::from_slice(&[now]))));
        }
    }
}
