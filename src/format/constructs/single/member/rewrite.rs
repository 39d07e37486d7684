//! Writes the values of a draft as a member, or as none.

use super::{Member, allowed};
use crate::format::collection::{END_OF_STRING, Key};
use crate::format::prelude::*;

/// How many members, or values that may be none, are tried near those of a draft.
const NEAR: usize = 128;

impl Member {
    pub fn rewrite(&self, rewriter: &mut Rewriter, nodes: &[Node]) -> Option<()> {
        if self.at == 0 {
            let key = match (self.is_in, rewriter.is_listing()) {
                (true, true) => rewriter.listed_member(self)?,
                (true, false) => rewriter.present(self, nodes)?,
                (false, _) => rewriter.absent(self, nodes)?,
            };
            self.take(&key, &mut rewriter.env);
        }
        self.write(&rewriter.env, &mut rewriter.layout);
        Some(())
    }
}

impl Rewriter<'_> {
    /// The values that a draft asks for. If `is_bounded`, each is moved to the nearest within its bounds.
    fn drafted(&mut self, member: &Member, nodes: &[Node], is_bounded: bool) -> Option<Key> {
        let mut key = Key::new();
        for (at, column) in member.columns.iter().enumerate() {
            let node = nodes.get(at).copied();
            match &column.kind {
                Kind::Scalar(scalar) => {
                    let domain = scalar.domain(&self.env).ok()?;
                    let mut value = self.wanted(column.var, scalar, &domain, node);
                    if is_bounded {
                        value = allowed(column, &self.env)
                            .within(column.leaving_room(domain.hull()))
                            .nearest(value)?;
                    }
                    self.env.set(column.var, value);
                    key.push(value);
                }
                Kind::Text(text) => {
                    key.extend(self.string(column.var, text, node)?.into_iter().chain([END_OF_STRING]))
                }
            }
        }
        Some(key)
    }

    fn fits(&mut self, member: &Member, key: &[i128]) -> bool {
        self.env.collection(member.source).contains(key) == member.is_in && member.take(key, &mut self.env)
    }

    /// The first members that the bounds allow, in rising order.
    fn some_members(&mut self, member: &Member) -> Vec<Key> {
        let mut keys: Vec<Key> =
            self.env.collection(member.source).members().keys().take(NEAR).cloned().collect();
        keys.retain(|key| member.take(key, &mut self.env));
        keys.sort_unstable();
        keys
    }

    fn listed_member(&mut self, member: &Member) -> Option<Key> {
        let mut keys = self.some_members(member);
        let last = keys.len().checked_sub(1)?;
        Some(
            keys.swap_remove(to_count(self.choose(0, |choices| choices.any(Interval::new(0, last as i128))))),
        )
    }

    fn present(&mut self, member: &Member, nodes: &[Node]) -> Option<Key> {
        let drafted = self.drafted(member, nodes, false)?;
        let parts = member
            .columns
            .iter()
            .enumerate()
            .map(|(at, it)| self.original(Some(&it.kind), nodes.get(at).copied()));
        let original: Option<Key> =
            parts.collect::<Option<Vec<_>>>().map(|parts| parts.into_iter().flatten().collect());
        let is_untouched = original.as_ref() == Some(&drafted);
        let renamed =
            original.clone().and_then(|original| self.links.renamed(member.source, original).cloned());
        let order =
            if is_untouched { [renamed, Some(drafted.clone())] } else { [Some(drafted.clone()), None] };
        if let Some(key) = order.into_iter().flatten().find(|key| self.fits(member, key)) {
            return Some(key);
        }
        if is_untouched && self.links.may_drop {
            return self.orphan();
        }
        let mut keys = self.some_members(member);
        let above = keys.partition_point(|key| *key < drafted);
        let is_lowered = original.is_some_and(|original| drafted < original);
        match keys.len().checked_sub(1) {
            Some(last) => Some(keys.swap_remove(above.saturating_sub(is_lowered.into()).min(last))),
            None => self.orphan(),
        }
    }

    fn absent(&mut self, member: &Member, nodes: &[Node]) -> Option<Key> {
        let mut key = self.drafted(member, nodes, true)?;
        let (var, mut has_wrapped) = (member.own().var, false);
        // Many values that an edit has made equal must not each go past all those before them.
        let budget = (NEAR + 16) * (self.draft.tree.atoms.len() + 1000);
        for tried in 0.. {
            if self.fits(member, &key) {
                self.links.cursors.extend((tried > NEAR).then(|| (var, key.clone())));
                return Some(key);
            }
            if member.has_text() || self.links.searched > budget {
                break;
            }
            self.links.searched += 1;
            if let Some(cursor) = self.links.cursors.get(&var).filter(|_| tried == NEAR) {
                key.clone_from(cursor);
            }
            key = match member.successor(&key, &mut self.env, &mut 0) {
                Some(next) => next,
                None if std::mem::replace(&mut has_wrapped, true) => break,
                None => member.successor(&[], &mut self.env, &mut 0)?,
            };
        }
        self.orphan()
    }
}
