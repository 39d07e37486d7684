//! The atoms of a tree, packed into a few bytes each. An input may have millions.

use super::numbers::Numbers;
use super::{Atom, AtomId};
use crate::model::Interval;

/// An atom is kept as its value, and as how it differs from a model: an earlier atom of the same name.
#[derive(Clone, Debug, Default)]
pub struct Atoms {
    values: Numbers,
    /// Twice the position of each one's model, and one more where it is forced.
    tags: Numbers,
    /// How far the two ends of each range lie from those of the model.
    shifts: [Numbers; 2],
    models: Vec<Atom>,
    /// The position of the latest model for each variable and each kind of atom.
    latest: Vec<usize>,
    /// The reader still adds to this one, so it is not packed yet.
    last: Option<Atom>,
}

impl Atoms {
    pub fn len(&self) -> usize {
        self.values.len() + usize::from(self.last.is_some())
    }

    #[inline]
    pub fn get(&self, at: usize) -> Option<Atom> {
        if at >= self.values.len() {
            return self.last.filter(|_| at == self.values.len());
        }
        let tag = self.tags.get(at) as usize;
        let model = self.models[tag / 2];
        let lo = model.range.lo.wrapping_add(self.shifts[0].get(at));
        let hi = model.range.hi.wrapping_add(self.shifts[1].get(at));
        Some(Atom {
            value: self.values.get(at),
            range: Interval { lo, hi },
            is_forced: tag % 2 == 1,
            ..model
        })
    }

    #[inline]
    pub fn iter(&self) -> impl Iterator<Item = Atom> {
        (0..self.len()).filter_map(|at| self.get(at))
    }

    pub fn values(&self) -> Numbers {
        let mut values = self.values.clone();
        self.last.into_iter().for_each(|last| values.push(last.value));
        values
    }

    pub fn set_value(&mut self, AtomId(at): AtomId, value: i128) {
        match &mut self.last {
            Some(last) if at as usize == self.values.len() => last.value = value,
            _ => self.values.set(at as usize, value),
        }
    }

    pub fn last_mut(&mut self) -> Option<&mut Atom> {
        self.last.as_mut()
    }

    pub fn push(&mut self, atom: Atom) {
        let Some(atom) = self.last.replace(atom) else { return };
        let position = self.model_for(atom);
        let model = self.models[position].range;
        self.values.push(atom.value);
        self.tags.push((2 * position + usize::from(atom.is_forced)) as i128);
        self.shifts[0].push(atom.range.lo.wrapping_sub(model.lo));
        self.shifts[1].push(atom.range.hi.wrapping_sub(model.hi));
    }

    pub fn truncate(&mut self, len: usize) {
        if len < self.len() {
            let packed = len.saturating_sub(1);
            self.last = self.get(packed).filter(|_| len > 0);
            [&mut self.values, &mut self.tags]
                .into_iter()
                .chain(&mut self.shifts)
                .for_each(|it| it.truncate(packed));
        }
    }

    fn model_for(&mut self, atom: Atom) -> usize {
        const KINDS: usize = 4;
        let slot = atom.var.0 * KINDS + atom.kind as usize;
        if self.latest.len() <= slot {
            self.latest.resize(slot + 4 * KINDS, usize::MAX);
        }
        let shared = |it: &Atom| (it.var, it.kind, it.decimals, it.index);
        if self.models.get(self.latest[slot]).is_none_or(|model| shared(model) != shared(&atom)) {
            self.latest[slot] = self.models.len();
            self.models.push(atom);
        }
        self.latest[slot]
    }
}
