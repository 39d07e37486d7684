//! `x: in s` and `u < v: 1..n not in s`: values that together are a member of a collection, or are none.
//!
//! Each value is still a step of its own. The first chooses them all, and the last checks them all.

use super::kind::Kind;
use super::single::Single;
use super::step::Step;
use crate::format::expr::{Contents, Env, VarId};
use crate::format::layout::Layout;
use crate::format::values::{END_OF_STRING, Key};

#[derive(Clone, Debug)]
pub struct Member {
    pub source: VarId,
    pub is_in: bool,
    /// The place of its `in` in the file. Names that share one `in` can form one member.
    pub clause: usize,
    /// All the values of the member, and which of them this one is.
    pub columns: Vec<Single>,
    pub at: usize,
    /// The other variables that their bounds use.
    pub outer: Vec<VarId>,
}

impl Member {
    pub fn absent_from(source: VarId, single: &Single, outer: Vec<VarId>) -> Self {
        Self { source, is_in: false, clause: 0, columns: vec![single.clone()], at: 0, outer }
    }

    pub fn own(&self) -> &Single {
        &self.columns[self.at]
    }

    pub fn is_last(&self) -> bool {
        self.at + 1 == self.columns.len()
    }

    pub fn has_text(&self) -> bool {
        self.columns.iter().any(|column| matches!(column.kind, Kind::Text(_)))
    }

    /// The member that the values now make.
    pub fn key(&self, env: &Env) -> Key {
        let mut key = Key::new();
        for column in &self.columns {
            match column.kind {
                Kind::Scalar(_) => key.push(env.value(column.var)),
                Kind::Text(_) => {
                    key.extend(env.contents(column.var).items.iter().copied().chain([END_OF_STRING]))
                }
            }
        }
        key
    }

    /// Gives the values those of `key`, as far as their bounds allow. Returns whether they allow all.
    pub fn take(&self, mut key: &[i128], env: &mut Env) -> bool {
        self.columns.iter().all(|column| match &column.kind {
            Kind::Scalar(_) => key.split_off_first().is_some_and(|&value| {
                env.set(column.var, value);
                column.allowed(env).contains(value)
            }),
            Kind::Text(_) => {
                let length = key.iter().position(|&code| code == END_OF_STRING).unwrap_or(key.len());
                let (codes, rest) = (key[..length].to_vec(), key.get(length + 1..).unwrap_or_default());
                let fits = length > 0 && column.broken_by(&codes, env).is_none();
                env.store(column.var, Contents::list(codes, 1));
                key = rest;
                fits
            }
        })
    }

    /// Writes this one of the values.
    pub fn write(&self, env: &Env, layout: &mut Layout) -> usize {
        let Single { var, kind, .. } = self.own();
        match kind {
            Kind::Scalar(scalar) => layout.scalar(env.value(*var), scalar.notation),
            Kind::Text(_) => layout.string(&env.contents(*var).items),
        }
        env.contents(*var).items.len().max(1)
    }

    /// The values that follow `key` in rising order, if any do. After an empty key come the first.
    /// `effort` is raised by the values tried.
    pub fn successor(&self, key: &[i128], env: &mut Env, effort: &mut usize) -> Option<Key> {
        let mut next = Key::from_slice(key);
        self.columns.iter().zip(key).for_each(|(column, &value)| env.set(column.var, value));
        let mut from = next.pop().map_or(Some(i128::MIN), |last| last.checked_add(1));
        for _ in 0..DEAD_ENDS {
            let Some(column) = self.columns.get(next.len()) else { return Some(next) };
            *effort += 1;
            from = match from.and_then(|from| column.allowed(env).at_least(from)) {
                Some(value) => {
                    env.set(column.var, value);
                    next.push(value);
                    Some(i128::MIN)
                }
                None => next.pop()?.checked_add(1),
            };
        }
        None
    }

    /// The part of `rest` that follows one of the values.
    pub fn after<'f>(&self, column: usize, rest: &'f [Step]) -> &'f [Step] {
        let var = self.columns[column].var;
        rest.iter().position(|step| step.declares() == Some(var)).map_or(rest, |at| &rest[at + 1..])
    }
}

/// `successor` gives up after so many values, since bounds such as `u < v` can make most of them dead ends.
const DEAD_ENDS: usize = 1024;
