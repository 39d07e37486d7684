//! Lowers a string of digits as the number that it spells, which no change of single digits does: 1000 to 999.

use crate::format::tree::AtomKind;
use crate::shrink::{Halt, Shrinker};

/// Longer strings do not fit the arithmetic, and more tokens would take too many runs.
const MOST_DIGITS: usize = 38;
const MOST_TOKENS: usize = 40;

pub fn lower(shrinker: &mut Shrinker) -> Result<(), Halt> {
    if !shrinker.current.tree().atoms.iter().any(|atom| atom.kind == AtomKind::Symbol) {
        return Ok(());
    }
    shrinker.each(|shrinker, base, at| {
        let tokens: Vec<&str> = base.reading.text.split_inclusive([' ', '\n']).collect();
        let token = tokens.get(at).filter(|_| at < MOST_TOKENS)?;
        let digits = token.trim_end();
        let is_numeral =
            (2..=MOST_DIGITS).contains(&digits.len()) && digits.bytes().all(|byte| byte.is_ascii_digit());
        let with = |digits: &str| {
            [&tokens[..at].concat(), digits, &token[token.trim_end().len()..], &tokens[at + 1..].concat()]
                .concat()
        };
        // A number is one value however it is spelt, and has passes of its own.
        let is_string = || {
            shrinker
                .read(&with(&format!("0{digits}")))
                .is_none_or(|padded| padded.reading.text != base.reading.text)
        };
        let Some(number) = digits.parse::<i128>().ok().filter(|_| is_numeral && is_string()) else {
            return Some(Ok(false));
        };
        // Where the length is fixed, only leading zeros keep the string valid.
        let spelt = |shrinker: &Shrinker, lower: i128| {
            shrinker
                .read(&with(&lower.to_string()))
                .or_else(|| shrinker.read(&with(&format!("{lower:0width$}", width = digits.len()))))
        };
        Some(
            shrinker.descend_by(number, |shrinker, lower| shrinker.attempt_candidate(spelt(shrinker, lower))),
        )
    })
}
