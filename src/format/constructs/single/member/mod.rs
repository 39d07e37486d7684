//! `x: in s` and `u < v: 1..n not in s`: values that together are a member of a collection, or are none.
//!
//! Each value is still a step of its own. The first chooses them all, and the last checks them all.

mod generate;
mod parse;
mod rewrite;
mod vacancies;

pub use self::generate::Pick;
pub use self::vacancies::Vacancies;
use super::Single;
use crate::format::collection::{END_OF_STRING, Key};
use crate::format::domain::character;
use crate::format::layout::Layout;
use crate::format::prelude::*;
use crate::text::shorten;

#[derive(Clone, Debug)]
pub struct Member {
    pub source: VarId,
    pub is_in: bool,
    /// Where its `in` is. The names that share one may be one member.
    clause: usize,
    /// All the values of the member, and which of them this one is.
    columns: Vec<Single>,
    at: usize,
    /// The other variables that their bounds use.
    outer: Vec<VarId>,
}

impl Member {
    pub fn absent_from(source: VarId, single: &Single, outer: Vec<VarId>) -> Self {
        Self { source, is_in: false, clause: 0, columns: vec![single.clone()], at: 0, outer }
    }

    fn own(&self) -> &Single {
        &self.columns[self.at]
    }

    fn is_last(&self) -> bool {
        self.at + 1 == self.columns.len()
    }

    fn has_text(&self) -> bool {
        self.columns.iter().any(|column| matches!(column.kind, Kind::Text(_)))
    }

    /// The member that the values now make.
    fn key(&self, env: &Env) -> Key {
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
    fn take(&self, mut key: &[i128], env: &mut Env) -> bool {
        self.columns.iter().all(|column| match &column.kind {
            Kind::Scalar(_) => key.split_off_first().is_some_and(|&value| {
                env.set(column.var, value);
                allowed(column, env).contains(value)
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
    fn write(&self, env: &Env, layout: &mut Layout) -> usize {
        let Single { var, kind, .. } = self.own();
        match kind {
            Kind::Scalar(scalar) => layout.scalar(env.value(*var), scalar.notation),
            Kind::Text(_) => layout.string(&env.contents(*var).items),
        }
        env.contents(*var).items.len().max(1)
    }

    /// The values that follow `key` in rising order, if any do. After an empty key come the first.
    /// `effort` is raised by the values tried.
    fn successor(&self, key: &[i128], env: &mut Env, effort: &mut usize) -> Option<Key> {
        let mut next = Key::from_slice(key);
        self.columns.iter().zip(key).for_each(|(column, &value)| env.set(column.var, value));
        let mut from = next.pop().map_or(Some(i128::MIN), |last| last.checked_add(1));
        for _ in 0..DEAD_ENDS {
            let Some(column) = self.columns.get(next.len()) else { return Some(next) };
            *effort += 1;
            from = match from.and_then(|from| allowed(column, env).at_least(from)) {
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

    /// Checks the member once its last value, which starts at `at`, has been read.
    pub(super) fn check(&self, reader: &mut Reader, at: usize) -> read::Result<()> {
        let members = reader.env.collection(self.source);
        if self.is_in && !self.has_text() {
            // Its own bounds may be ever so wide, and would mislead the passes that move values.
            members.hull(self.at).into_iter().for_each(|hull| reader.narrow_last_number(hull));
        }
        if !self.is_last()
            || reader.env.collection(self.source).contains(&self.key(&reader.env)) == self.is_in
        {
            return Ok(());
        }
        let show = |column: &Single| match &column.kind {
            Kind::Scalar(scalar) => reader.layout.show(reader.env.value(column.var), scalar.notation),
            Kind::Text(_) => {
                reader.env.contents(column.var).items.iter().map(|&code| character(code)).collect()
            }
        };
        let names: Vec<_> = self.columns.iter().map(|column| reader.label(column.var).name).collect();
        let values: Vec<String> = self.columns.iter().map(show).collect();
        let source = reader.label(self.source).name;
        let fault = match self.is_in {
            true => format!("is not in {source}"),
            false if source.contains(' ') => format!("an earlier repetition has, but they must be {source}"),
            false => format!("is already in {source}"),
        };
        Err(reader
            .fail_at(at, format!("{} is {}, which {fault}", names.join(" "), shorten(&values.join(" "), 40))))
    }

    /// What is left of this value's range.
    pub(super) fn forecast(&self, forecaster: &Forecaster, range: Interval) -> Option<Interval> {
        let is_collection = forecaster.format.vars[self.source.0].is_collection();
        match (self.is_in, forecaster.is_unchanged(self.source)) {
            (false, _) => Some(range),
            _ if is_collection && forecaster.running(self.source).hi == 0 => None,
            (_, true) if !self.has_text() && self.at < 2 => {
                range.meet(forecaster.env.collection(self.source).hull(self.at)?).nonempty()
            }
            (_, false) if !is_collection && forecaster.var_bounds[self.source.0].items.hi == 0 => None,
            _ => Some(range),
        }
    }
}

/// How many values a search for the next member's worth may try, where bounds leave later ones no room.
const DEAD_ENDS: usize = 1024;

/// What a number, a character or a word may be, given the values before it.
fn allowed(column: &Single, env: &Env) -> Domain {
    match &column.kind {
        Kind::Scalar(scalar) => column.related(scalar.domain(env).unwrap_or_default(), env),
        Kind::Text(_) => Domain::default(),
    }
}
