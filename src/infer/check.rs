//! Tests an outline: it must read the inputs that are known to be legal, and make cases of its own.

use super::outline::Outline;
use crate::format::{Draw, Format};
use crate::model::{CaseIndex, Seed, Size};

pub const SMALL: Size = Size::AtMost(10);
const TRIAL_CASES: [u64; 4] = [0, 3, 6, 9];

pub fn format_of(outline: &Outline) -> Option<Format> {
    Format::parse("guess", &outline.to_string()).ok()
}

pub fn sound_format(outline: &Outline, inputs: &[&str]) -> Option<Format> {
    let format = format_of(outline)?;
    let is_sound = inputs.iter().all(|input| format.read(input.as_bytes()).is_ok())
        && TRIAL_CASES.iter().all(|&index| case(&format, Seed(0), CaseIndex(index), SMALL).is_some());
    is_sound.then_some(format)
}

pub fn case(format: &Format, seed: Seed, index: CaseIndex, size: Size) -> Option<Vec<u8>> {
    let mut rng = seed.stream(index);
    let draw = Draw::of_case(&mut rng, index, size);
    Some(format.generate(&mut rng, &draw).ok()?.input)
}
