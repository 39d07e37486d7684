//! Loosens a guess as far as a validator allows.
//!
//! A guess keeps all that its inputs share, and so has the very gaps that a problem's tests have. Each promise,
//! alphabet and bound that no statement gave is edited. The edit stays if the validator accepts inputs that need it.

mod alphabets;
mod promises;
mod ranges;
mod trial;

#[cfg(test)]
mod tests;

use self::trial::Trial;
use super::outline::Outline;
use crate::format::Format;

/// `format` is that of the outline.
pub fn widen(outline: Outline, format: Format, accepts: &mut dyn FnMut(&[u8]) -> bool) -> (Outline, Format) {
    let mut trial = Trial { outline, format, accepts };
    promises::drop_unneeded(&mut trial);
    alphabets::widen(&mut trial);
    ranges::widen(&mut trial);
    (trial.outline, trial.format)
}
