//! Numbers that are special to arithmetic: primes and their products, powers and their neighbours.

use rand::prelude::*;

use super::{Frame, pick};
use crate::model::CaseRng;

/// Each gives the largest number of its form up to a limit, which is from 2 to 2^63. Those that
/// break the most programs come first.
pub const FORMS: &[fn(i128) -> i128] = &[
    |most| most,
    |most| prime_up_to(most.isqrt()).pow(2),
    prime_up_to,
    |most| most.isqrt().pow(2) - 1,
    |most| prime_up_to(most.isqrt()) * prime_up_to(prime_up_to(most.isqrt()) - 1),
    |most| 1 << most.ilog2(),
    |most| (1 << most.ilog2()) - 1,
    |most| with_many_divisors(most, || true),
    |most| cube_root(most).pow(3) - 1,
    |most| most.isqrt().pow(2),
    |most| 10_i128.pow(most.ilog10()) - 1,
    |most| cube_root(most).pow(3),
    |most| 2 * prime_up_to(most / 2),
    |most| prime_up_to(cube_root(most)).pow(3),
    |most| (most.isqrt() - 1) * most.isqrt(),
    |most| ((2 * most).isqrt() - 1) * (2 * most).isqrt() / 2,
    |most| (1 << (most - 1).ilog2()) + 1,
    |most| most - 1,
];

/// Carmichael numbers, which pass Fermat's test, and the least that pass Miller and Rabin's with the usual bases.
const PSEUDOPRIMES: [i128; 16] = [
    561,
    1729,
    2047,
    294_409,
    1_373_653,
    9_080_191,
    25_326_001,
    56_052_361,
    3_215_031_751,
    4_759_123_141,
    9_624_742_921,
    1_122_004_669_633,
    2_152_302_898_747,
    3_474_749_660_383,
    341_550_071_728_321,
    3_825_123_056_546_413_051,
];

pub fn pseudoprimes(rng: &mut CaseRng, frame: Frame) -> Vec<i128> {
    let allowed = PSEUDOPRIMES.partition_point(|&number| number <= frame.range.hi).max(1);
    frame.each(|_| pick(rng, &PSEUDOPRIMES[..allowed]))
}

pub fn of_any_form(rng: &mut CaseRng, frame: Frame) -> Vec<i128> {
    let (shared, is_mixed) = (pick(rng, FORMS), rng.random::<bool>());
    column(rng, frame, |rng, near| if is_mixed { pick(rng, FORMS)(near) } else { shared(near) })
}

pub fn primes(rng: &mut CaseRng, frame: Frame) -> Vec<i128> {
    column(rng, frame, |_, near| prime_up_to(near))
}

pub fn many_divisors(rng: &mut CaseRng, frame: Frame) -> Vec<i128> {
    let (most, kept) = (frame.ceiling(rng), pick(rng, &[1.0, 0.8, 0.5]));
    frame.each(|_| with_many_divisors(most, || rng.random_bool(kept)))
}

/// Finding a prime is slow, so a long column repeats a few numbers.
fn column(rng: &mut CaseRng, frame: Frame, number: impl Fn(&mut CaseRng, i128) -> i128) -> Vec<i128> {
    let most = frame.ceiling(rng);
    let one = |_| {
        let near = if rng.random() { most } else { rng.random_range(most / 2..=most).max(2) };
        number(rng, near)
    };
    let few: Vec<i128> = (0..frame.len.min(30)).map(one).collect();
    frame.each(|at| few[at % few.len()])
}

fn prime_up_to(most: i128) -> i128 {
    (2..=most).rev().find(|&number| machine_prime::is_prime(number as u64)).unwrap_or(2)
}

fn cube_root(most: i128) -> i128 {
    let near = (most as f64).cbrt().round() as i128;
    near - i128::from(near.pow(3) > most)
}

fn with_many_divisors(most: i128, mut keeps_factor: impl FnMut() -> bool) -> i128 {
    // In this order, each factor adds about as many divisors as any could.
    const FACTORS: [i128; 22] = [2, 3, 2, 5, 2, 3, 7, 2, 11, 13, 2, 3, 5, 17, 19, 2, 23, 7, 29, 3, 31, 37];
    let times =
        |product: i128, factor: &i128| if product * factor <= most { product * factor } else { product };
    FACTORS.iter().filter(|_| keeps_factor()).fold(1, times)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_pseudoprime_is_composite_and_passes_fermat_s_test() {
        for number in PSEUDOPRIMES {
            let bits = (0..=number.ilog2()).rev().map(|bit| (number - 1) >> bit & 1);
            let passes = |base: i128| {
                bits.clone().fold(1, |power, bit| power * power % number * base.pow(bit as u32) % number) == 1
            };
            assert!(!machine_prime::is_prime(number as u64) && (passes(2) || passes(31)), "{number}");
        }
        assert!(PSEUDOPRIMES.is_sorted());
    }

    #[test]
    fn each_form_comes_near_its_limit_and_keeps_to_it() {
        for most in [1000, 999_999, 10_i128.pow(12), 10_i128.pow(18), i64::MAX.into()] {
            for (at, form) in FORMS.iter().enumerate() {
                assert!((most / 50..=most).contains(&form(most)), "form {at} of {most}: {}", form(most));
            }
        }
        assert_eq!(FORMS[1](10_i128.pow(12)), 999_983 * 999_983);
    }
}
