//! The small changes that a `Climber` makes. They keep the length of an input.

use rand::prelude::*;

use super::columns::columns;
use super::edits::Editor;
use super::validity::{TRIES, allows, candidate, written};
use crate::edit::permuted;
use crate::format::{Format, Magnitudes};
use crate::model::CaseRng;
use crate::patterns::{pick, uniform};

/// A valid input of as many values that differs from this one by a single change.
pub fn nudge(format: &Format, input: &str, rng: &mut CaseRng, caps: &Magnitudes) -> Option<String> {
    let base = candidate(format, input)?;
    let columns = columns(format, &base, caps);
    (0..TRIES).find_map(|_| {
        let mut editor = Editor { rng, base: &base, columns: &columns, draft: base.draft() };
        match editor.rng.random_range(0..10) {
            0..3 => editor.move_position()?,
            3..6 => editor.change_stretch()?,
            6 => editor.swap_values()?,
            _ => editor.change_value()?,
        }
        let edited = written(format, &editor.draft)?;
        let is_good = edited.values() == base.values()
            && edited.reading.text != base.reading.text
            && allows(format, &edited, &base, caps);
        is_good.then_some(edited.reading.text)
    })
}

impl Editor<'_> {
    fn move_position(&mut self) -> Option<()> {
        let dimension = self.base.dimensions().iter().filter(|it| it.positions > 1).choose(self.rng)?;
        let mut order = Vec::from_iter(0..dimension.positions);
        let [from, to] = [(); 2].map(|()| self.rng.random_range(0..order.len()));
        if self.rng.random() {
            order.swap(from, to);
        } else {
            let moved = order.remove(from);
            order.insert(to, moved);
        }
        // Values that refer to positions either follow them, or stay as they are.
        match self.rng.random() {
            true => self.draft = permuted(self.base, dimension, &order),
            false => dimension.permute(&mut self.draft, &order),
        }
        Some(())
    }

    /// Changes many neighbouring values at once, which climbs faster where each element has a cost of its own.
    fn change_stretch(&mut self) -> Option<()> {
        let column = self.columns.iter().filter(|column| column.atoms.len() > 1).choose(self.rng)?;
        let (rng, draft, all) = (&mut *self.rng, &mut self.draft, column.atoms.len());
        let len = (all >> rng.random_range(0..all.ilog2())).max(2);
        let [stretch, other] = [(); 2].map(|()| &column.atoms[rng.random_range(0..=all - len)..][..len]);
        let mut values = Vec::from_iter(stretch.iter().map(|&atom| draft.value(atom)));
        match rng.random_range(0..7) {
            0 => values.fill(uniform(rng, column.range)),
            1 => values = vec![pick(rng, &values); len],
            2 => values = other.iter().map(|&atom| draft.value(atom)).collect(),
            3 => values.sort_unstable(),
            4 => values.sort_unstable_by(|a, b| b.cmp(a)),
            5 => values.reverse(),
            _ => values.rotate_left(rng.random_range(1..len)),
        }
        stretch.iter().zip(values).for_each(|(&atom, value)| draft.set(atom, value));
        Some(())
    }
}
