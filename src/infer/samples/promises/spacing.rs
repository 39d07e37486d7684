//! `odd`, `even` and `prime`, where the values seen would hardly be so by chance.

use std::collections::BTreeSet;

use super::study::{Detail, Study};
use crate::format::is_prime;
use crate::infer::outline::Trait;
use crate::infer::samples::survey::Series;

/// A property is promised if chance gives it less than once in two to this power.
const BITS_IN_SAMPLES: f64 = 10.0;
const BITS_FROM_A_GENERATOR: f64 = 19.0;
/// A value that is always a prime above this is taken for a modulus.
const LEAST_MODULUS: i128 = 10_000_000;

pub fn spacing(study: &Study, series: &Series) -> Option<Trait> {
    let (survey, different) = (study.survey, BTreeSet::from_iter(series.values.iter().copied()));
    let is_modulus = series.least > LEAST_MODULUS && series.values.len() > 1;
    if study.detail >= Detail::Relations && is_modulus && different.iter().all(|&value| is_prime(value)) {
        return Some(Trait::Prime);
    }
    if study.detail < Detail::Relations || different.len() < survey.choose(4, 2) {
        return None;
    }
    // A person repeats values and likes round ones, but each draw of a generator is evidence.
    let evidence: Vec<i128> = match survey.is_thin() {
        true => {
            different.iter().copied().filter(|value| value % 10 != 0 && value % 1_000_000_000 != 7).collect()
        }
        false => series.values.clone(),
    };
    let needed = survey.choose(BITS_IN_SAMPLES, BITS_FROM_A_GENERATOR);
    // About one in ln v of the integers near v is prime. Below 9, every odd one but 1 is.
    let prime_bits = evidence.iter().filter(|&&value| value > 3).map(|&value| (value as f64).ln().log2());
    let tells_from_odd = series.least == 2 || series.most > 9;
    if tells_from_odd && prime_bits.sum::<f64>() >= needed && different.iter().all(|&value| is_prime(value)) {
        return Some(Trait::Prime);
    }
    let parity = series.least.rem_euclid(2);
    // Statements often ask for an even length, so that less evidence will do.
    let is_even_size = survey.is_thin() && parity == 0 && survey.sizes.contains(&series.var);
    let is_shown = is_even_size || evidence.len() as f64 > needed;
    (is_shown && different.iter().all(|value| value.rem_euclid(2) == parity)).then_some(if parity == 0 {
        Trait::Even
    } else {
        Trait::Odd
    })
}
