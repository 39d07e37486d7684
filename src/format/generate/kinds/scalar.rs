//! Draws numbers, words and characters in a style.

use rand::prelude::*;

use crate::format::ast::Scalar;
use crate::format::generate::sampler::Sampler;
use crate::format::generate::style::ValueStyle;
use crate::format::generate::tuning::{TWIN_SEARCH, VALUES_WITH_TWINS};
use crate::format::layout::Notation;
use crate::format::values::{Domain, Sieve, is_prime};
use crate::model::Interval;
use crate::patterns::{pick, uniform};

/// The moduli of contests and of hashes, and the primes next to the limits of integer types.
const WELL_KNOWN_PRIMES: [i128; 10] = [
    2,
    46_349,
    65_537,
    998_244_353,
    1_000_000_007,
    1_000_000_009,
    (1 << 31) - 1,
    (1 << 31) + 11,
    (1 << 32) + 15,
    (1 << 61) - 1,
];

pub fn draw(sampler: &mut Sampler, style: &ValueStyle, scalar: &Scalar, domain: &Domain) -> i128 {
    if !scalar.is_numeric() {
        return domain.at(style.letter(sampler.rng, domain.count()));
    }
    let reuse = (style.reuse > 0 && sampler.rng.random_range(0..100) < style.reuse).then(|| sampler.reuse());
    let value = reuse.filter(|&value| domain.contains(value)).unwrap_or_else(|| {
        if domain.sieve().is_some() {
            return sieved(sampler, style, domain);
        }
        let range = match domain.ranges() {
            [only] => *only,
            _ if sampler.is_uniform => {
                return domain.at(uniform(sampler.rng, Interval::new(0, domain.count() - 1)));
            }
            several => pick(sampler.rng, several),
        };
        match scalar.notation {
            Notation::Real { most, .. } => real(sampler, style, range, most),
            _ => style.number(sampler.rng, range),
        }
    });
    sampler.remember(value);
    value
}

/// Round numbers come up often: they are where ties and rounding errors are.
fn real(sampler: &mut Sampler, style: &ValueStyle, range: Interval, decimals: u32) -> i128 {
    let kept = pick(sampler.rng, &[0, 1, 2, decimals, decimals]).min(decimals);
    let unit = 10_i128.pow(if sampler.is_uniform { 0 } else { decimals - kept });
    let units = Interval::new(
        range.lo.div_euclid(unit) + i128::from(range.lo % unit != 0),
        range.hi.div_euclid(unit),
    );
    match units.nonempty() {
        Some(units) => style.number(sampler.rng, units) * unit,
        None => style.number(sampler.rng, range),
    }
}

/// A member of a domain that has a sieve. The style applies to the value or else to its position.
fn sieved(sampler: &mut Sampler, style: &ValueStyle, domain: &Domain) -> i128 {
    let is_styled = !sampler.is_uniform && sampler.draw.is_freely_styled();
    if is_styled
        && matches!(domain.sieve(), Some(Sieve::Primes { .. }))
        && let Some(prime) = notable_prime(sampler, style, domain)
    {
        return prime;
    }
    let range = domain.hull();
    if is_styled && sampler.rng.random() {
        return domain.at_least(style.number(sampler.rng, range)).unwrap_or(range.hi);
    }
    let (positions, zero) = domain.positions_from_zero();
    domain.at(zero.saturating_add(style.number(sampler.rng, positions)))
}

/// Now and then a twin, a neighbour of the last prime, or a prime that programs treat specially.
fn notable_prime(sampler: &mut Sampler, style: &ValueStyle, domain: &Domain) -> Option<i128> {
    let last = sampler.recent[sampler.remembered % sampler.recent.len()];
    let prime = match sampler.rng.random_range(0..16) {
        0 => pick(sampler.rng, &WELL_KNOWN_PRIMES),
        1 | 2 if sampler.remembered < VALUES_WITH_TWINS => {
            let from = domain.at_most(style.number(sampler.rng, domain.hull()));
            let falling = std::iter::successors(from, |prime| domain.at_most(prime - 1));
            falling.take(TWIN_SEARCH).find(|prime| is_prime(prime - 2))?
        }
        3..6 => domain.at_most(last.checked_sub(1).filter(|_| domain.contains(last))?)?,
        _ => return None,
    };
    domain.contains(prime).then_some(prime)
}
