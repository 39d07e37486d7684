//! The values that names stand for at one point of an input.

use std::sync::LazyLock;

use dashu_int::IBig;

use super::expression::{EvalError, Measure, Place};
use super::var::{Role, Usage, Var, VarId};
use crate::format::values::{Collection, END_OF_STRING, Key, count_regions};

pub struct Env<'f> {
    vars: &'f [Var],
    slots: Vec<Slot>,
    /// The opposite of each change to a collection or a running value, the latest last.
    journal: Vec<(VarId, Change)>,
}

enum Change {
    Set(i128),
    Store(Box<Contents>),
    Insert(Key),
    Remove(Key),
}

/// A point to which the collections and running values can be taken back.
#[derive(Clone, Copy)]
pub struct Checkpoint(usize);

#[derive(Clone, Default)]
struct Slot {
    value: i128,
    huge: IBig,
    collection: Option<Box<Collection>>,
    contents: Contents,
    measured: Vec<Result<i128, EvalError>>,
}

/// What a string, an array or a table holds.
#[derive(Clone, Debug, Default)]
pub struct Contents {
    pub items: Vec<i128>,
    /// The index of the first item of a row.
    pub first: i128,
    /// A table has rows; a string or an array has none.
    pub rows: Option<Rows>,
}

#[derive(Clone, Debug, Default)]
pub struct Rows {
    pub first: i128,
    pub ends: Vec<usize>,
}

impl Contents {
    pub fn list(items: Vec<i128>, first: i128) -> Self {
        Self { items, first, rows: None }
    }

    pub fn table(first_row: i128) -> Self {
        Self { items: Vec::new(), first: 1, rows: Some(Rows { first: first_row, ends: Vec::new() }) }
    }

    pub fn push_row(&mut self, row: &[i128]) {
        self.items.extend_from_slice(row);
        self.rows.get_or_insert_default().ends.push(self.items.len());
    }

    /// The number of columns of a grid.
    pub fn width(&self) -> usize {
        self.rows.as_ref().and_then(|rows| rows.ends.first().copied()).unwrap_or(0)
    }

    fn measure(&self, measure: &Measure) -> Result<i128, EvalError> {
        match (measure, &self.rows) {
            (Measure::Len, Some(rows)) => Ok(rows.ends.len() as i128),
            (Measure::Regions(class), _) => Ok(count_regions(&self.items, self.width(), class)),
            _ => measure.of(&self.items),
        }
    }
}

impl<'f> Env<'f> {
    pub fn new(vars: &'f [Var]) -> Self {
        Self { vars, slots: vec![Slot::default(); vars.len()], journal: Vec::new() }
    }

    pub fn value(&self, var: VarId) -> i128 {
        self.slots[var.0].value
    }

    pub fn set(&mut self, var: VarId, value: i128) {
        self.slots[var.0].value = value;
    }

    pub fn huge(&self, var: VarId) -> IBig {
        self.slots[var.0].huge.clone()
    }

    pub fn set_huge(&mut self, var: VarId, value: IBig) {
        self.slots[var.0].huge = value;
    }

    pub fn contents(&self, var: VarId) -> &Contents {
        &self.slots[var.0].contents
    }

    /// The measures of a variable stay as they were until it is stored again.
    pub fn items_mut(&mut self, var: VarId) -> &mut Vec<i128> {
        &mut self.slots[var.0].contents.items
    }

    /// Keeps the contents only where a later line uses them.
    pub fn store(&mut self, var: VarId, contents: Contents) {
        let Usage { measures, mentioned: true, .. } = &self.vars[var.0].usage else { return };
        let slot = &mut self.slots[var.0];
        slot.measured = measures.iter().map(|measure| contents.measure(measure)).collect();
        slot.contents = contents;
        if self.vars[var.0].usage.is_searched {
            self.reset(var);
            for key in self.elements(var) {
                self.collection_mut(var).insert(&key, false);
            }
        }
    }

    /// The elements of an array or the characters of a string, as members.
    pub fn elements(&self, var: VarId) -> Vec<Key> {
        let Contents { items, rows, .. } = self.contents(var);
        match rows.as_ref().filter(|_| self.vars[var.0].is_text()) {
            Some(rows) => {
                let strings =
                    [0].iter().chain(&rows.ends).zip(&rows.ends).map(|(&start, &end)| &items[start..end]);
                strings.map(|string| string.iter().copied().chain([END_OF_STRING]).collect()).collect()
            }
            None => items.iter().map(|&item| Key::from_slice(&[item])).collect(),
        }
    }

    pub fn measured(&self, var: VarId, position: usize) -> Result<i128, EvalError> {
        self.slots[var.0].measured.get(position).copied().unwrap_or(Err(EvalError::Empty))
    }

    pub fn items(&self, place: &Place) -> Result<&[i128], EvalError> {
        Ok(&self.contents(place.var).items[self.range(place)?])
    }

    /// The position of an element among all the items of its variable, and its value.
    pub fn element(&self, place: &Place, index: i128) -> Result<(usize, i128), EvalError> {
        let (contents, range) = (self.contents(place.var), self.range(place)?);
        let position = range.start + offset(index, contents.first, range.len())?;
        Ok((position, contents.items[position]))
    }

    fn range(&self, place: &Place) -> Result<std::ops::Range<usize>, EvalError> {
        let contents = self.contents(place.var);
        let (Some(row), Some(rows)) = (&place.row, &contents.rows) else {
            return Ok(0..contents.items.len());
        };
        let row = offset(row.eval(self)?, rows.first, rows.ends.len())?;
        Ok(row.checked_sub(1).map_or(0, |above| rows.ends[above])..rows.ends[row])
    }

    /// Such as ` (n = 3, m = 4)`: the numbers among `vars`, for an error message.
    pub fn describe(&self, vars: &[VarId]) -> String {
        let numbers = vars
            .iter()
            .filter(|var| self.vars[var.0].is_integer() || self.vars[var.0].is_collection())
            .take(6);
        let show = |&var: &VarId| match &self.vars[var.0] {
            declared if declared.is_collection() => format!("len({}) = {}", declared.name, self.value(var)),
            declared => format!("{} = {}", declared.name, self.value(var)),
        };
        let shown: Vec<_> = numbers.map(show).collect();
        if shown.is_empty() { String::new() } else { format!(" ({})", shown.join(", ")) }
    }

    pub fn collection(&self, var: VarId) -> &Collection {
        static EMPTY: LazyLock<Collection> = LazyLock::new(Collection::default);
        self.slots[var.0].collection.as_deref().unwrap_or(&EMPTY)
    }

    pub fn collection_mut(&mut self, var: VarId) -> &mut Collection {
        self.slots[var.0].collection.get_or_insert_default()
    }

    /// Empties a collection where it is declared. This is never taken back: whatever goes back past a
    /// declaration comes to it again before the name can be used.
    pub fn reset(&mut self, var: VarId) {
        let is_ordered = self.vars[var.0].usage.is_ordered;
        self.collection_mut(var).reset(is_ordered);
        self.set(var, 0);
    }

    pub fn assign(&mut self, var: VarId, value: i128) {
        self.change(var, Change::Set(value));
    }

    pub fn assign_contents(&mut self, var: VarId, contents: Contents) {
        self.change(var, Change::Store(Box::new(contents)));
    }

    pub fn insert(&mut self, var: VarId, key: Key) {
        self.change(var, Change::Insert(key));
    }

    pub fn remove(&mut self, var: VarId, key: Key) {
        self.change(var, Change::Remove(key));
    }

    pub fn checkpoint(&self) -> Checkpoint {
        Checkpoint(self.journal.len())
    }

    pub fn roll_back(&mut self, Checkpoint(kept): Checkpoint) {
        while self.journal.len() > kept
            && let Some((var, undo)) = self.journal.pop()
        {
            self.apply(var, undo);
        }
    }

    fn change(&mut self, var: VarId, change: Change) {
        let undo = self.apply(var, change);
        self.journal.extend(undo.map(|undo| (var, undo)));
    }

    /// Makes a change, and returns its opposite if it had any effect.
    fn apply(&mut self, var: VarId, change: Change) -> Option<Change> {
        let may_repeat = self.vars[var.0].role == Role::Multiset;
        let undo = match change {
            Change::Set(value) => {
                return Some(Change::Set(std::mem::replace(&mut self.slots[var.0].value, value)));
            }
            Change::Store(contents) => {
                let old = std::mem::take(&mut self.slots[var.0].contents);
                self.store(var, *contents);
                return Some(Change::Store(Box::new(old)));
            }
            Change::Insert(key) => {
                self.collection_mut(var).insert(&key, may_repeat).then_some(Change::Remove(key))
            }
            Change::Remove(key) => self.collection_mut(var).remove(&key).then_some(Change::Insert(key)),
        };
        self.set(var, self.collection(var).len() as i128);
        undo
    }
}

fn offset(index: i128, first: i128, len: usize) -> Result<usize, EvalError> {
    let offset = index.checked_sub(first).and_then(|offset| usize::try_from(offset).ok());
    offset.filter(|&offset| offset < len).ok_or(EvalError::NoElement(index))
}
