//! Keeps the lines of a draft that depend on state in step with the lines that made it.
//!
//! A member that an edit changes is changed wherever it is used later. A repetition that has lost what it
//! depended on is an orphan, and is deleted too.

use rustc_hash::FxHashMap;

use super::draft::Draft;
use crate::format::expr::VarId;
use crate::format::tree::GroupId;
use crate::format::values::Key;

#[derive(Default)]
pub struct Links {
    /// Whether the repetition that is being written can be deleted.
    pub may_drop: bool,
    /// Whether the latest failure was that of an orphan.
    pub is_orphan: bool,
    pub dropped: Vec<(GroupId, usize)>,
    /// For each member of a collection before the edit, what it is now.
    pub renamed: FxHashMap<(VarId, Key), Key>,
    /// For each value that must not be a member, where the last long search for one ended.
    pub cursors: FxHashMap<VarId, Key>,
    /// How many values such searches have tried.
    pub searched: usize,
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
