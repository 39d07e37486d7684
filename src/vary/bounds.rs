//! Moves the values of an input to the ends of their ranges.

use rand::prelude::*;

use super::columns::columns;
use super::validity::{candidate, written};
use crate::format::tree::AtomKind;
use crate::format::{Format, Magnitudes};
use crate::model::CaseRng;
use crate::patterns::pick;

/// Each name's values go to one end or both, or next to an end, or stay as they are.
pub fn on_bounds(format: &Format, input: &str, rng: &mut CaseRng) -> Option<String> {
    let mut current = candidate(format, input)?;
    // The range of one name may depend on the value of another, so the input is read again after each.
    for at in 0.. {
        let columns = columns(format, &current, &Magnitudes::UNLIMITED);
        let Some(column) = columns.get(at) else { break };
        let (range, mut draft) = (column.range, current.draft());
        let (lo, hi, zero) = (range.lo, range.hi, range.clamp(0));
        let inner = [lo.saturating_add(1), hi.saturating_sub(1)].map(|value| range.clamp(value));
        let values: &[i128] = match rng.random_range(0..8) {
            _ if column.kind == AtomKind::Choice => continue,
            0 => continue,
            1 | 2 => &[hi],
            3 => &[lo],
            4 => &[lo, hi],
            5 => &[hi, inner[1]],
            _ => &[lo, hi, zero, inner[0], inner[1]],
        };
        // Where all values cannot change, as when they must differ, the first and the last may.
        let ends = [column.atoms[0], column.atoms[column.atoms.len() - 1]];
        let atoms = if rng.random_bool(0.7) { &column.atoms[..] } else { &ends };
        atoms.iter().for_each(|&atom| draft.set(atom, pick(rng, values)));
        if let Some(changed) = written(format, &draft).filter(|it| format.keeps_to_set(&it.reading.text)) {
            current = changed;
        }
    }
    Some(current.reading.text)
}
