//! Widens a string's alphabet from the letters or digits that were seen to all of their kind.

use std::ops::RangeInclusive;

use super::trial::Trial;
use crate::infer::outline::{Domain, Evidence, Outline};

const KINDS: [RangeInclusive<char>; 3] = ['a'..='z', 'A'..='Z', '0'..='9'];
/// A validator that accepts these does not check the alphabet at all.
const ABSURD: [char; 2] = ['~', '`'];

pub fn widen(trial: &mut Trial) {
    for position in 0..trial.outline.values().len() {
        let value = trial.value(position);
        let Domain::String(runs) = &value.domain else { continue };
        let [run] = &runs[..] else { continue };
        let seen = run.class.0.clone();
        if value.evidence.is_stated() || trial.allowed(&with(trial, position, ABSURD)).is_some() {
            continue;
        }
        for kind in KINDS.into_iter().filter(|kind| seen.range(kind.clone()).next().is_some()) {
            trial.loosen(with(trial, position, kind));
        }
    }
}

fn with(trial: &Trial, position: usize, more: impl IntoIterator<Item = char>) -> Outline {
    trial.edited(position, |value| {
        if let Some(class) = value.domain.class_mut() {
            class.0.extend(more);
            value.evidence = Evidence::Widened;
        }
    })
}
