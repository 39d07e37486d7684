//! Draws balanced brackets.

use rand::prelude::*;

use crate::format::ast::{Brackets, Next, Room};
use crate::format::draw::Extreme;
use crate::format::generate::style::ValueStyle;
use crate::model::CaseRng;

/// Brackets, and anything from a few other characters among them to nothing else.
pub fn random(
    pairs: Brackets,
    rng: &mut CaseRng,
    length: usize,
    style: &ValueStyle,
    extreme: Option<Extreme>,
) -> Vec<i128> {
    if pairs.others == 0 {
        return random_brackets(pairs, rng, length, style, extreme);
    }
    let count = 2 * if extreme.is_some() { length / 4 } else { rng.random_range(0..=length / 2) };
    let mut brackets = random_brackets(pairs, rng, count, style, extreme).into_iter();
    // The others are scattered, or stand together in the middle, which in a nest is its deepest place.
    let is_scattered =
        if extreme.is_some() { extreme != Some(Extreme::Ordered) } else { rng.random_bool(0.8) };
    let position = |at: usize| {
        let is_bracket = match is_scattered {
            true => rng.random_range(0..length - at) < brackets.len(),
            false => at < count / 2 || length - at <= count / 2,
        };
        let bracket = if is_bracket { brackets.next() } else { None };
        bracket.unwrap_or_else(|| 2 * pairs.pairs + style.letter(rng, pairs.others))
    };
    (0..length).map(position).collect()
}

/// One deep nest, pairs side by side, hills of one height, one pair around all the rest, or any sequence.
fn random_brackets(
    pairs: Brackets,
    rng: &mut CaseRng,
    length: usize,
    style: &ValueStyle,
    extreme: Option<Extreme>,
) -> Vec<i128> {
    let shape = match extreme {
        Some(Extreme::Highest | Extreme::Ordered) => 0,
        Some(Extreme::Lowest) => 1,
        Some(Extreme::Random) => 9,
        _ => rng.random_range(0..12),
    };
    let height = rng.random_range(1..=length / 2 + 1) >> rng.random_range(0..3);
    pairs.write(length, |at, Room { depth, .. }| {
        let left = (length - at) as u64;
        let opens = match shape {
            0 => true,
            1 => false,
            2 => (at / height.max(1)).is_multiple_of(2),
            3 => depth <= height,
            4 => depth < 2 || rng.random(),
            5 => depth < 3 && rng.random(),
            // With these odds, every sequence is as likely as any other.
            _ => {
                rng.random_range(0..2 * left * (depth as u64 + 1)) >= depth as u64 * (left + depth as u64 + 2)
            }
        };
        if opens || depth == 0 { Next::Open(style.letter(rng, pairs.pairs)) } else { Next::Close }
    })
}
