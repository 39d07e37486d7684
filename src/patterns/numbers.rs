//! Patterns for numbers alone.

use rand::prelude::*;

use super::Make::Fill;
use super::special::{many_divisors, of_any_form, primes, pseudoprimes};
use super::{Frame, Sequence, collisions, pick, sequence, uniform};
use crate::model::{CaseRng, Interval};

/// In these, it matters how the numbers relate to each other.
pub const MAGNITUDES: &[Sequence] = &[
    WHOLE_RANGE,
    NEARLY_EQUAL,
    GEOMETRIC,
    IN_ONE_BUCKET,
    IN_ONE_DICT_CHAIN,
    IN_ONE_SET_CHAIN,
    sequence("values from a short range", 2, Fill(short_range)),
    sequence("values that differ little from their neighbours", 1, Fill(walk)),
];

/// In these, each number is special by itself.
pub const ARITHMETIC: &[Sequence] = &[
    PRIMES,
    MANY_DIVISORS,
    sequence("products of primes, powers and their neighbours", 3, Fill(of_any_form)),
    sequence("composite numbers that pass for primes", 1, Fill(pseudoprimes)),
    sequence("numbers with few bits set or clear", 1, Fill(few_bits)),
    sequence("numbers with a pattern in their digits", 1, Fill(digits)),
];

pub const WHOLE_RANGE: Sequence =
    sequence("values from the whole range", 1, Fill(|rng, frame| frame.each(|_| uniform(rng, frame.range))));
pub const NEARLY_EQUAL: Sequence = sequence("large values that are nearly equal", 2, Fill(nearly_equal));
pub const GEOMETRIC: Sequence = sequence("values that grow geometrically", 1, Fill(geometric));
pub const IN_ONE_BUCKET: Sequence =
    sequence("keys that collide in a C++ unordered_map", 1, Fill(collisions::unordered_map));
pub const IN_ONE_DICT_CHAIN: Sequence =
    sequence("keys that collide in a Python dict", 1, Fill(collisions::python_dict));
pub const IN_ONE_SET_CHAIN: Sequence =
    sequence("keys that collide in a Python set", 1, Fill(collisions::python_set));
pub const PRIMES: Sequence = sequence("primes", 1, Fill(primes));
pub const MANY_DIVISORS: Sequence = sequence("numbers with many divisors", 1, Fill(many_divisors));

/// Values of about one magnitude, which is where a greedy choice goes wrong.
fn short_range(rng: &mut CaseRng, frame: Frame) -> Vec<i128> {
    let len = frame.len as i128;
    let top = pick(rng, &[5, 10, 20, 40, 100, 300, len / 2 + 2, len, 2 * len]);
    let range = frame.range.near_zero(top);
    let range =
        Interval::new(range.clamp(pick(rng, &[range.lo, range.lo, range.hi / 4, range.hi / 2])), range.hi);
    frame.each(|_| uniform(rng, range))
}

/// Floating-point numbers cannot tell these values apart, nor their ratios.
fn nearly_equal(rng: &mut CaseRng, frame: Frame) -> Vec<i128> {
    let (top, spread) = (frame.range.hi / pick(rng, &[1, 1, 1, 2]), pick(rng, &[2, 3, 10]));
    frame.each(|_| top.saturating_sub(rng.random_range(0..=spread)))
}

fn walk(rng: &mut CaseRng, frame: Frame) -> Vec<i128> {
    let (mut value, [down, up]) =
        (frame.any(rng), pick(rng, &[[-1, 1], [-1, 1], [0, 1], [-1, 0], [-2, 3], [-3, 2]]));
    frame.each(|_| {
        value = frame.range.clamp(value.saturating_add(rng.random_range(down..=up)));
        value
    })
}

/// Powers, or Fibonacci numbers, which are the worst case of Euclid's algorithm.
fn geometric(rng: &mut CaseRng, frame: Frame) -> Vec<i128> {
    let ([a, b], most) = (pick(rng, &[[1, 1], [1, 1], [2, 0], [2, 0], [3, 0], [10, 0]]), frame.ceiling(rng));
    let terms = std::iter::successors(Some((1, 1)), |&(last, before)| Some((a * last + b * before, last)));
    let mut terms: Vec<i128> = terms.map(|(term, _)| term).take_while(|&term| term <= most).collect();
    if rng.random() {
        terms.reverse();
    }
    frame.each(|at| terms[at % terms.len()])
}

fn few_bits(rng: &mut CaseRng, frame: Frame) -> Vec<i128> {
    let (bits, is_inverted) = (frame.ceiling(rng).ilog2(), rng.random_bool(0.3));
    frame.each(|_| {
        let few = (0..rng.random_range(1..=3))
            .fold(0, |few, _| few | 1 << (bits - rng.random_range(0..=bits).min(rng.random_range(0..=bits))));
        if is_inverted { ((1 << bits) - 1) & !few } else { few }
    })
}

fn digits(rng: &mut CaseRng, frame: Frame) -> Vec<i128> {
    let longest = frame.ceiling(rng).ilog10() + 1;
    frame.each(|_| {
        let length = longest - rng.random_range(0..longest).min(rng.random_range(0..longest));
        let (any, first) = (rng.random_range(0..10), rng.random_range(1..10));
        let (usual, odd) = (pick(rng, &[0, 0, 9, 9, first, any]), pick(rng, &[0.0, 0.2, 1.0]));
        let mut digits: Vec<i128> =
            (0..length).map(|_| if rng.random_bool(odd) { rng.random_range(0..10) } else { usual }).collect();
        digits[0] = first;
        if odd == 1.0 {
            (0..digits.len() / 2).for_each(|at| digits[length as usize - 1 - at] = digits[at]);
        }
        digits.into_iter().fold(0, |number, digit| 10 * number + digit)
    })
}
