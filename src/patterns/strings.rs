//! Patterns for strings: the repeats and borders on which algorithms for text go wrong.

use rand::prelude::*;

use super::Make::{Fill, Repeat};
use super::{Frame, Sequence, pick, sequence};
use crate::model::CaseRng;

pub const STRINGS: &[Sequence] = &[
    COPIES,
    THUE_MORSE,
    FIBONACCI_WORD,
    sequence("copies of its own prefixes", 4, Repeat(copies_of_prefixes)),
    sequence("balanced brackets", 4, Repeat(balanced)),
    sequence("nested repetitions", 1, Fill(|_, frame| frame.each(|at| ruler(frame, at)))),
];

pub const COPIES: Sequence = sequence("pieces that repeat or mirror earlier ones", 5, Fill(copies));
/// It makes polynomial hashes modulo a power of two collide.
pub const THUE_MORSE: Sequence = sequence(
    "the Thue-Morse sequence",
    1,
    Fill(|rng, frame| frame.binary(rng, |at| at.count_ones() % 2 == 1)),
);
pub const FIBONACCI_WORD: Sequence =
    sequence("the Fibonacci word", 1, Fill(|rng, frame| frame.binary(rng, is_fibonacci_b)));

/// As in `abacabadabacaba`.
fn ruler(frame: Frame, at: usize) -> i128 {
    frame.above_zero((at + 1).trailing_zeros().into())
}

/// Long borders, repeats and palindromes. Each ends at a place where it stops matching.
fn copies(rng: &mut CaseRng, frame: Frame) -> Vec<i128> {
    let ([first, second], third) = (frame.two(rng), frame.any(rng));
    let (mut values, mirrors) = (vec![first], pick(rng, &[0.0, 0.0, 0.5, 1.0]));
    while values.len() < frame.len {
        values.push(pick(rng, &[first, first, second, second, third]));
        let len = values.len();
        let (some, more) = (rng.random_range(1..=len), rng.random_range(0..=frame.len / 2));
        match rng.random_range(0..3) {
            _ if rng.random_bool(mirrors) => {
                (0..len - usize::from(some % 2 == 0)).rev().for_each(|at| values.push(values[at]))
            }
            0 => values.extend_from_within(..some),
            1 => (0..more).for_each(|at| values.push(values[at])),
            _ => {}
        }
    }
    values.truncate(frame.len);
    values
}

fn is_fibonacci_b(at: usize) -> bool {
    // The floor of n times the golden ratio rises by 2 at each `a`, and by 1 at each `b`.
    let floor = |n: u128| (n + (5 * n * n).isqrt()) / 2;
    floor(at as u128 + 2) - floor(at as u128 + 1) == 1
}

/// Copies prefixes, so that borders nest as they do in the worst cases of string matching.
fn copies_of_prefixes(rng: &mut CaseRng, items: &mut [i128]) {
    let mut done = rng.random_range(1..=2);
    while done < items.len() {
        let copied = rng.random_range(1..=done).min(items.len() - done);
        items.copy_within(..copied, done);
        done += copied + rng.random_range(0..=1);
    }
}

/// The lowest item opens, and the highest closes.
fn balanced(rng: &mut CaseRng, items: &mut [i128]) {
    let ends = items.iter().fold([i128::MAX, i128::MIN], |[lo, hi], &item| [lo.min(item), hi.max(item)]);
    balance(rng, items, &[ends]);
}

/// A balanced sequence of brackets, each kind given as its opening and its closing item.
pub fn balance(rng: &mut CaseRng, items: &mut [i128], kinds: &[[i128; 2]]) {
    let (mut owed, length) = (Vec::new(), items.len());
    for (at, item) in items.iter_mut().enumerate() {
        let may_open = owed.len() + 2 <= length - at;
        *item = owed.pop_if(|_| !may_open || rng.random()).unwrap_or_else(|| {
            let [open, close] = pick(rng, kinds);
            owed.push(close);
            open
        });
    }
}
