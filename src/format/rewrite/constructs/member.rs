//! Writes the values of a draft as a member, or as none.

use crate::format::ast::{Kind, Member};
use crate::format::rewrite::rewriter::Rewriter;
use crate::format::rewrite::tuning::NEAR_KEYS;
use crate::format::rewrite::{follow, scalar, text};
use crate::format::tree::Node;
use crate::format::values::{END_OF_STRING, Key, to_count};
use crate::model::Interval;

pub fn rewrite(rewriter: &mut Rewriter, member: &Member, nodes: &[Node]) -> Option<()> {
    if member.at == 0 {
        let key = match (member.is_in, rewriter.is_listing()) {
            (true, true) => listed_member(rewriter, member)?,
            (true, false) => present(rewriter, member, nodes)?,
            (false, _) => absent(rewriter, member, nodes)?,
        };
        member.take(&key, &mut rewriter.env);
    }
    member.write(&rewriter.env, &mut rewriter.layout);
    Some(())
}

/// The values that a draft asks for. If `is_bounded`, each is moved to the nearest within its bounds.
fn drafted_key(rewriter: &mut Rewriter, member: &Member, nodes: &[Node], is_bounded: bool) -> Option<Key> {
    let mut key = Key::new();
    for (at, column) in member.columns.iter().enumerate() {
        let node = nodes.get(at).copied();
        match &column.kind {
            Kind::Scalar(scalar) => {
                let domain = scalar.domain(&rewriter.env).ok()?;
                let mut value = scalar::wanted(rewriter, column.var, scalar, &domain, node);
                if is_bounded {
                    value = column
                        .allowed(&rewriter.env)
                        .within(column.leaving_room(domain.hull()))
                        .nearest(value)?;
                }
                rewriter.env.set(column.var, value);
                key.push(value);
            }
            Kind::Text(text) => key
                .extend(text::nearest(rewriter, column.var, text, node)?.into_iter().chain([END_OF_STRING])),
        }
    }
    Some(key)
}

fn fits(rewriter: &mut Rewriter, member: &Member, key: &[i128]) -> bool {
    rewriter.env.collection(member.source).contains(key) == member.is_in
        && member.take(key, &mut rewriter.env)
}

/// The first members that the bounds allow, in rising order.
fn some_members(rewriter: &mut Rewriter, member: &Member) -> Vec<Key> {
    let mut keys: Vec<Key> =
        rewriter.env.collection(member.source).members().keys().take(NEAR_KEYS).cloned().collect();
    keys.retain(|key| member.take(key, &mut rewriter.env));
    keys.sort_unstable();
    keys
}

fn listed_member(rewriter: &mut Rewriter, member: &Member) -> Option<Key> {
    let mut keys = some_members(rewriter, member);
    let last = keys.len().checked_sub(1)?;
    Some(
        keys.swap_remove(to_count(rewriter.choose(0, |choices| choices.any(Interval::new(0, last as i128))))),
    )
}

fn present(rewriter: &mut Rewriter, member: &Member, nodes: &[Node]) -> Option<Key> {
    let drafted = drafted_key(rewriter, member, nodes, false)?;
    let parts = member
        .columns
        .iter()
        .enumerate()
        .map(|(at, it)| follow::value_before(rewriter, Some(&it.kind), nodes.get(at).copied()));
    let original: Option<Key> =
        parts.collect::<Option<Vec<_>>>().map(|parts| parts.into_iter().flatten().collect());
    let is_untouched = original.as_ref() == Some(&drafted);
    let renamed =
        original.clone().and_then(|original| rewriter.links.renamed(member.source, original).cloned());
    let order = if is_untouched { [renamed, Some(drafted.clone())] } else { [Some(drafted.clone()), None] };
    if let Some(key) = order.into_iter().flatten().find(|key| fits(rewriter, member, key)) {
        return Some(key);
    }
    if is_untouched && rewriter.links.may_drop {
        return rewriter.orphan();
    }
    let mut keys = some_members(rewriter, member);
    let above = keys.partition_point(|key| *key < drafted);
    let is_lowered = original.is_some_and(|original| drafted < original);
    match keys.len().checked_sub(1) {
        Some(last) => Some(keys.swap_remove(above.saturating_sub(is_lowered.into()).min(last))),
        None => rewriter.orphan(),
    }
}

fn absent(rewriter: &mut Rewriter, member: &Member, nodes: &[Node]) -> Option<Key> {
    let mut key = drafted_key(rewriter, member, nodes, true)?;
    let (var, mut has_wrapped) = (member.own().var, false);
    // Many values that an edit has made equal must not each go past all those before them.
    let budget = (NEAR_KEYS + 16) * (rewriter.draft.tree.atoms.len() + 1000);
    for tried in 0.. {
        if fits(rewriter, member, &key) {
            rewriter.links.cursors.extend((tried > NEAR_KEYS).then(|| (var, key.clone())));
            return Some(key);
        }
        if member.has_text() || rewriter.links.searched > budget {
            break;
        }
        rewriter.links.searched += 1;
        if let Some(cursor) = rewriter.links.cursors.get(&var).filter(|_| tried == NEAR_KEYS) {
            key.clone_from(cursor);
        }
        key = match member.successor(&key, &mut rewriter.env, &mut 0) {
            Some(next) => next,
            None if std::mem::replace(&mut has_wrapped, true) => break,
            None => member.successor(&[], &mut rewriter.env, &mut 0)?,
        };
    }
    rewriter.orphan()
}
