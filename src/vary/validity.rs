//! Which edited inputs may be used.

use crate::edit::Candidate;
use crate::format::limits::SHRINK_VALUES;
use crate::format::{Draft, Format, Magnitudes};

/// Many random edits give nothing valid or nothing new. An input is given up after so many in a row.
pub const TRIES: usize = 10;

/// `None` for an input that is not valid, or is too large to hold as a tree.
pub fn candidate(format: &Format, input: &str) -> Option<Candidate> {
    (input.len() <= 4 * SHRINK_VALUES).then(|| Candidate::read(format, input))?
}

pub fn written(format: &Format, draft: &Draft) -> Option<Candidate> {
    candidate(format, &format.rewrite(draft)?)
}

/// Whether an edit has kept to the caps, and to the ranges given with `--set`.
pub fn allows(format: &Format, edited: &Candidate, base: &Candidate, caps: &Magnitudes) -> bool {
    let (now, before) = (format.magnitudes(&edited.reading), format.magnitudes(&base.reading));
    now.keep_to(caps, &before) && format.keeps_to_set(&edited.reading.text)
}
