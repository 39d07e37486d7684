//! Patterns that suit numbers and characters alike.

use rand::prelude::*;

use super::Make::{Fill, Order, Repeat};
use super::{Frame, Sequence, pick, sequence};
use crate::model::CaseRng;

/// Each is given rising values, and changes only their order.
pub const ORDERS: &[Sequence] = &[
    RISING,
    FALLING,
    PEAK,
    ZIGZAG,
    BAD_PIVOTS,
    sequence("rising values that start in the middle", 2, Order(rotate)),
];

/// Each copies some of the given values over others.
pub const REPEATS: &[Sequence] = &[
    PERIOD,
    sequence("a palindrome", 1, Repeat(palindrome)),
    sequence("short runs of one value", 1, Repeat(short_runs)),
];

/// Each has only a few different values.
pub const LEVELS: &[Sequence] = &[
    LOWEST,
    HIGHEST,
    ODD_ONE,
    TWO_VALUES,
    HALVES,
    sequence("one value throughout", 1, Fill(|rng, frame| vec![frame.any(rng); frame.len])),
    sequence("a few long runs of one value", 3, Fill(steps)),
];

// The rows that `classics.rs` refers to have names.
pub const RISING: Sequence = sequence("rising values", 4, Order(|_, _| {}));
pub const FALLING: Sequence = sequence("falling values", 4, Order(|_, values| values.reverse()));
pub const PEAK: Sequence = sequence("values that rise and fall", 2, Order(peak));
pub const ZIGZAG: Sequence = sequence("values that are low and high in turn", 1, Order(zigzag));
pub const BAD_PIVOTS: Sequence =
    sequence("the worst order for a quicksort that splits at the middle element", 1, Order(bad_pivots));
pub const PERIOD: Sequence = sequence("a repeating period", 3, Repeat(period));
pub const LOWEST: Sequence =
    sequence("its lowest value throughout", 1, Fill(|_, frame| vec![frame.range.lo; frame.len]));
pub const HIGHEST: Sequence =
    sequence("its highest value throughout", 1, Fill(|_, frame| vec![frame.range.hi; frame.len]));
pub const ODD_ONE: Sequence = sequence("one value throughout, but for one place", 1, Fill(odd_one));
pub const TWO_VALUES: Sequence = sequence("two values", 1, Fill(two_values));
pub const HALVES: Sequence =
    sequence("one value in each half", 1, Fill(|rng, frame| frame.binary(rng, |at| 2 * at >= frame.len)));

fn rotate(rng: &mut CaseRng, values: &mut [i128]) {
    values.rotate_left(rng.random_range(0..values.len()));
}

/// A mountain, or less often a valley.
fn peak(rng: &mut CaseRng, values: &mut [i128]) {
    if rng.random_bool(0.3) {
        values.reverse();
    }
    let left_share = pick(rng, &[0.5, 0.5, 0.25, 0.75]);
    let (left, right): (Vec<i128>, Vec<i128>) = values.iter().partition(|_| rng.random_bool(left_share));
    values.iter_mut().zip(left.into_iter().chain(right.into_iter().rev())).for_each(|(old, new)| *old = new);
}

fn zigzag(rng: &mut CaseRng, values: &mut [i128]) {
    let sorted = values.to_vec();
    for (at, value) in values.iter_mut().enumerate() {
        *value = sorted[if at % 2 == 0 { at / 2 } else { sorted.len() - 1 - at / 2 }];
    }
    if rng.random() {
        values.reverse();
    }
}

/// Undoes a quicksort in which the middle element is the largest at every step.
fn bad_pivots(_: &mut CaseRng, values: &mut [i128]) {
    (2..values.len()).for_each(|at| values.swap(at, at / 2));
}

/// The period is often broken in one place.
fn period(rng: &mut CaseRng, values: &mut [i128]) {
    let longest = if rng.random() { 3 } else { values.len().div_ceil(2) };
    let (period, stray) = (rng.random_range(1..=longest), values[values.len() - 1]);
    (period..values.len()).for_each(|at| values[at] = values[at - period]);
    if rng.random_bool(0.4) {
        values[rng.random_range(0..values.len())] = stray;
    }
}

fn palindrome(_: &mut CaseRng, values: &mut [i128]) {
    (0..values.len() / 2).for_each(|at| values[values.len() - 1 - at] = values[at]);
}

fn short_runs(rng: &mut CaseRng, values: &mut [i128]) {
    (1..values.len()).filter(|_| rng.random_bool(0.7)).for_each(|at| values[at] = values[at - 1]);
}

fn odd_one(rng: &mut CaseRng, frame: Frame) -> Vec<i128> {
    let ([usual, odd], anywhere) = (frame.two(rng), (rng.random::<f64>() * frame.len as f64) as usize);
    let place = pick(rng, &[0, frame.len - 1, frame.len - 1, frame.len / 2, anywhere]);
    frame.each(|at| if at == place { odd } else { usual })
}

fn steps(rng: &mut CaseRng, frame: Frame) -> Vec<i128> {
    let count = rng.random_range(2..=5);
    let mut heights: Vec<i128> = (0..count).map(|_| frame.any(rng)).collect();
    match rng.random_range(0..4) {
        0 => heights.sort_unstable(),
        1 => heights.sort_unstable_by(|a, b| b.cmp(a)),
        _ => {}
    }
    let is_even = rng.random_bool(0.3);
    let ends: Vec<f64> = (1..count)
        .map(|step| if is_even { f64::from(step) / f64::from(count) } else { rng.random() })
        .collect();
    frame.each(|at| heights[ends.iter().filter(|&&end| at as f64 >= end * frame.len as f64).count()])
}

fn two_values(rng: &mut CaseRng, frame: Frame) -> Vec<i128> {
    let (both, share) = (frame.two(rng), pick(rng, &[0.5, 0.5, 0.3, 0.1, 0.02]));
    frame.each(|_| both[usize::from(rng.random_bool(share))])
}
