//! Patterns for a column of numbers or characters.

use rand::prelude::*;

use super::{collisions, special};
use crate::format::prelude::*;
use crate::model::CaseRng;

/// What a pattern is to fill. A value outside the range is later moved to the nearest inside it.
#[derive(Clone, Copy)]
pub struct Frame {
    pub len: usize,
    pub range: Interval,
    pub row: usize,
}

pub struct Sequence {
    /// Follows "`a` holds" in a report.
    pub name: &'static str,
    pub fill: fn(&mut CaseRng, Frame) -> Vec<i128>,
}

/// A pattern that stands twice in a table is chosen twice as often.
pub const FOR_NUMBERS: &[Sequence] = &[
    LOWEST,
    HIGHEST,
    EQUAL,
    ODD_ONE,
    STEPS,
    STEPS,
    TWO_VALUES,
    PERIOD,
    COPIES,
    RISING,
    Sequence { name: "rising values", fill: |_, frame| frame.each(|at| frame.zero() + at as i128) },
    FALLING,
    FALLING,
    PEAK,
    ZIGZAG,
    WHOLE_RANGE,
    SHORT_RANGE,
    SHORT_RANGE,
    NEARLY_EQUAL,
    NEARLY_EQUAL,
    Sequence { name: "values that differ little from their neighbours", fill: walk },
    GEOMETRIC,
    FEW_BITS,
    DIGITS,
    PRIMES,
    SPECIAL,
    SPECIAL,
    MANY_DIVISORS,
    PSEUDOPRIMES,
    BAD_PIVOTS,
    IN_ONE_BUCKET,
    IN_ONE_DICT_CHAIN,
    IN_ONE_SET_CHAIN,
];

/// For a number that stands alone, such as the k of a problem.
pub const FOR_LONE_NUMBERS: &[Sequence] = &[
    LOWEST,
    HIGHEST,
    HIGHEST,
    EQUAL,
    SHORT_RANGE,
    NEARLY_EQUAL,
    SPECIAL,
    SPECIAL,
    SPECIAL,
    FEW_BITS,
    DIGITS,
    MANY_DIVISORS,
    PSEUDOPRIMES,
];

pub const FOR_SYMBOLS: &[Sequence] = &[
    LOWEST,
    EQUAL,
    ODD_ONE,
    STEPS,
    TWO_VALUES,
    PERIOD,
    COPIES,
    COPIES,
    COPIES,
    ANY_CHARACTERS,
    THUE_MORSE,
    FIBONACCI_WORD,
    Sequence {
        name: "nested repetitions",
        fill: |_, frame| frame.each(|at| (at + 1).trailing_zeros().into()),
    },
    CORRIDOR,
    Sequence {
        name: "a chequered pattern",
        fill: |rng, frame| binary(rng, frame, |at| (at / frame.row + at % frame.row) % 2 == 1),
    },
];

/// For the alternatives of a `oneof`, such as the kinds of query.
pub const FOR_CHOICES: &[Sequence] = &[EQUAL, ODD_ONE, HALVES, HALVES, HALVES, PERIOD];

pub const LOWEST: Sequence =
    Sequence { name: "its lowest value throughout", fill: |_, frame| vec![frame.range.lo; frame.len] };
pub const HIGHEST: Sequence =
    Sequence { name: "its highest value throughout", fill: |_, frame| vec![frame.range.hi; frame.len] };
pub const EQUAL: Sequence =
    Sequence { name: "one value throughout", fill: |rng, frame| vec![frame.any(rng); frame.len] };
pub const FALLING: Sequence =
    Sequence { name: "falling values", fill: |rng, frame| reversed(rising(rng, frame)) };
pub const ODD_ONE: Sequence = Sequence { name: "one value throughout, but for one place", fill: odd_one };
pub const STEPS: Sequence = Sequence { name: "a few long runs of one value", fill: steps };
pub const TWO_VALUES: Sequence = Sequence { name: "two values", fill: two_values };
pub const PERIOD: Sequence = Sequence { name: "a short period", fill: period };
pub const COPIES: Sequence = Sequence { name: "pieces that repeat or mirror earlier ones", fill: copies };
pub const HALVES: Sequence = Sequence {
    name: "one value in each half",
    fill: |rng, frame| binary(rng, frame, |at| 2 * at >= frame.len),
};
pub const BLOCKS: Sequence = Sequence {
    name: "each value in turn, in runs of one length",
    fill: |_, frame| {
        let values = frame.range.width().min(64) as usize + 1;
        frame.each(|at| frame.range.lo + (at * values / frame.len) as i128)
    },
};
pub const RISING: Sequence = Sequence { name: "rising values", fill: rising };
pub const PEAK: Sequence = Sequence { name: "values that rise and fall", fill: peak };
pub const ZIGZAG: Sequence = Sequence { name: "values that are low and high in turn", fill: zigzag };
pub const RISE_AND_DROP: Sequence =
    Sequence { name: "values that rise slowly and then fall fast", fill: rise_and_drop };
pub const LOW_THEN_FALLING: Sequence =
    Sequence { name: "its lowest value, and then falling values", fill: low_then_falling };
pub const WHOLE_RANGE: Sequence = Sequence { name: "values from the whole range", fill: whole_range };
pub const SHORT_RANGE: Sequence = Sequence { name: "values from a short range", fill: short_range };
pub const NEARLY_EQUAL: Sequence =
    Sequence { name: "large values that are nearly equal", fill: nearly_equal };
pub const GEOMETRIC: Sequence = Sequence { name: "values that grow geometrically", fill: geometric };
pub const FEW_BITS: Sequence = Sequence { name: "numbers with few bits set or clear", fill: few_bits };
pub const DIGITS: Sequence = Sequence { name: "numbers with a pattern in their digits", fill: digits };
pub const PRIMES: Sequence = Sequence { name: "primes", fill: special::primes };
pub const SPECIAL: Sequence =
    Sequence { name: "products of primes, powers and their neighbours", fill: special::of_any_form };
pub const MANY_DIVISORS: Sequence =
    Sequence { name: "numbers with many divisors", fill: special::many_divisors };
pub const PSEUDOPRIMES: Sequence =
    Sequence { name: "composite numbers that pass for primes", fill: special::pseudoprimes };
pub const BAD_PIVOTS: Sequence =
    Sequence { name: "the worst order for a quicksort that splits at the middle element", fill: bad_pivots };
pub const IN_ONE_BUCKET: Sequence =
    Sequence { name: "keys that collide in a C++ unordered_map", fill: collisions::unordered_map };
pub const IN_ONE_DICT_CHAIN: Sequence =
    Sequence { name: "keys that collide in a Python dict", fill: collisions::python_dict };
pub const IN_ONE_SET_CHAIN: Sequence =
    Sequence { name: "keys that collide in a Python set", fill: collisions::python_set };
pub const ANY_CHARACTERS: Sequence = Sequence { name: "all characters at random", fill: whole_range };
pub const THUE_MORSE: Sequence = Sequence {
    name: "the Thue-Morse sequence",
    fill: |rng, frame| binary(rng, frame, |at| at.count_ones() % 2 == 1),
};
pub const FIBONACCI_WORD: Sequence =
    Sequence { name: "the Fibonacci word", fill: |rng, frame| binary(rng, frame, is_fibonacci_b) };
pub const CORRIDOR: Sequence = Sequence { name: "a winding corridor", fill: corridor };

impl Frame {
    pub fn each(self, value: impl FnMut(usize) -> i128) -> Vec<i128> {
        (0..self.len).map(value).collect()
    }

    pub fn zero(self) -> i128 {
        self.range.clamp(0)
    }

    /// A bound, a small value or any value.
    fn any(self, rng: &mut CaseRng) -> i128 {
        let (small, whole) = (uniform(rng, self.range.near_zero(9)), uniform(rng, self.range));
        pick(rng, &[self.range.lo, self.range.hi, small, small, whole, whole])
    }

    /// Two values, different if the range allows it.
    fn two(self, rng: &mut CaseRng) -> [i128; 2] {
        let (first, second) =
            if rng.random() { (self.zero(), self.zero() + 1) } else { (self.any(rng), self.any(rng)) };
        let other = if first == self.range.lo { self.range.hi } else { self.range.lo };
        let mut both = [first, if second == first || !self.range.contains(second) { other } else { second }];
        both.shuffle(rng);
        both
    }

    /// A magnitude up to the largest allowed: that one half of the time, and else any number of bits.
    pub fn ceiling(self, rng: &mut CaseRng) -> i128 {
        let most = self.range.hi.clamp(2, i64::MAX.into());
        if rng.random() { most } else { (most >> rng.random_range(0..most.ilog2())).max(2) }
    }
}

fn reversed(mut values: Vec<i128>) -> Vec<i128> {
    values.reverse();
    values
}

fn rising(rng: &mut CaseRng, frame: Frame) -> Vec<i128> {
    let (len, width) = (frame.len as i128, frame.range.width().min(1 << 100) as i128);
    match rng.random_range(0..4) {
        0 => frame.each(|at| frame.zero().saturating_add(at as i128 + 1)),
        1 => frame.each(|at| frame.range.hi.saturating_sub(len - 1 - at as i128)),
        _ => frame.each(|at| frame.range.lo + width * at as i128 / (len - 1).max(1)),
    }
}

fn peak(rng: &mut CaseRng, frame: Frame) -> Vec<i128> {
    let (sorted, is_valley) = (rising(rng, frame), rng.random::<bool>());
    let sorted = if is_valley { reversed(sorted) } else { sorted };
    sorted.iter().step_by(2).chain(sorted.iter().skip(1).step_by(2).rev()).copied().collect()
}

fn zigzag(rng: &mut CaseRng, frame: Frame) -> Vec<i128> {
    let sorted = rising(rng, frame);
    let inward = frame.each(|at| sorted[if at % 2 == 0 { at / 2 } else { frame.len - 1 - at / 2 }]);
    if rng.random() { inward } else { reversed(inward) }
}

/// Undoes a quicksort in which the middle element is the largest at every step.
fn bad_pivots(rng: &mut CaseRng, frame: Frame) -> Vec<i128> {
    let mut values = rising(rng, frame);
    (2..frame.len).for_each(|at| values.swap(at, at / 2));
    values
}

fn whole_range(rng: &mut CaseRng, frame: Frame) -> Vec<i128> {
    frame.each(|_| uniform(rng, frame.range))
}

/// As weights of an hourglass, each way into its middle is found later than the one before, and is shorter.
fn rise_and_drop(_: &mut CaseRng, frame: Frame) -> Vec<i128> {
    let third = (frame.len / 3).max(1) as i128;
    frame.each(|at| match at as i128 {
        at if at < third => frame.zero() + 1 + at,
        at if at < 2 * third => frame.zero() + 2 * (2 * third - at) + third,
        _ => frame.zero() + 1,
    })
}

/// Each fall is more than the low value, so that as weights a longer way round is always the shorter.
fn low_then_falling(_: &mut CaseRng, frame: Frame) -> Vec<i128> {
    let low = frame.zero().max(1);
    frame.each(|at| if 2 * at < frame.len { low } else { low.saturating_mul(2 * (frame.len - at) as i128) })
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

fn period(rng: &mut CaseRng, frame: Frame) -> Vec<i128> {
    let mut unit = frame.two(rng).to_vec();
    for _ in 0..pick(rng, &[0, 0, 1, 2, 3, 6]) {
        unit.push(if rng.random() { unit[0] } else { frame.any(rng) });
    }
    frame.each(|at| unit[at % unit.len()])
}

/// Long borders, repeats and palindromes, each with an end where it stops matching.
fn copies(rng: &mut CaseRng, frame: Frame) -> Vec<i128> {
    let ([first, second], third) = (frame.two(rng), frame.any(rng));
    let (mut values, mirrors) = (vec![first], pick(rng, &[0.0, 0.0, 0.5, 1.0]));
    while values.len() < frame.len {
        values.push(pick(rng, &[first, first, second, second, third]));
        let len = values.len();
        let (some, more) = (rng.random_range(1..=len), rng.random_range(0..=frame.len / 2));
        match rng.random_range(0..3) {
            _ if rng.random_bool(mirrors) => {
                values.extend(reversed(values[..len - usize::from(some % 2 == 0)].to_vec()))
            }
            0 => values.extend_from_within(..some),
            1 => (0..more).for_each(|at| values.push(values[at])),
            _ => {}
        }
    }
    values.truncate(frame.len);
    values
}

fn binary(rng: &mut CaseRng, frame: Frame, is_second: impl Fn(usize) -> bool) -> Vec<i128> {
    let both = frame.two(rng);
    frame.each(|at| both[usize::from(is_second(at))])
}

fn is_fibonacci_b(at: usize) -> bool {
    // The floor of n times the golden ratio rises by 2 at each `a`, and by 1 at each `b`.
    let floor = |n: u128| (n + (5 * n * n).isqrt()) / 2;
    floor(at as u128 + 2) - floor(at as u128 + 1) == 1
}

/// Every other row or column is a wall, with one gap at alternate ends.
fn corridor(rng: &mut CaseRng, frame: Frame) -> Vec<i128> {
    let (rows, is_turned, wall) =
        (frame.len / frame.row, rng.random::<bool>(), i128::from(rng.random_bool(0.8)));
    frame.each(|at| {
        let (row, column) = (at / frame.row, at % frame.row);
        let (across, along, length) = if is_turned { (column, row, rows) } else { (row, column, frame.row) };
        let is_gap = along == if across % 4 == 1 { length.saturating_sub(1) } else { 0 };
        if across % 2 == 1 && !is_gap { wall } else { 1 - wall }
    })
}

/// Values of about one magnitude, as a greedy choice needs in order to go wrong.
fn short_range(rng: &mut CaseRng, frame: Frame) -> Vec<i128> {
    let len = frame.len as i128;
    let top = pick(rng, &[5, 10, 20, 40, 100, 300, len / 2 + 2, len, 2 * len]);
    let range = frame.range.near_zero(top);
    let range =
        Interval::new(range.clamp(pick(rng, &[range.lo, range.lo, range.hi / 4, range.hi / 2])), range.hi);
    frame.each(|_| uniform(rng, range))
}

/// Floating point cannot tell them apart, nor their ratios.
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
