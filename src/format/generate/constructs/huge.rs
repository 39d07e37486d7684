//! Draws huge integers: short ones in the usual styles, and long ones where arithmetic by digits goes wrong.

use dashu_int::IBig;
use dashu_int::ops::{Abs, BitTest, RemEuclid, UnsignedAbs};
use rand::prelude::*;

use crate::format::ast::{Allowed, Huge, digit_weight, short_part};
use crate::format::draw::{Extreme, Values};
use crate::format::generate::generator::{Generator, Result};
use crate::format::generate::sampler::Sampler;
use crate::format::generate::tuning::UNCAPPED_DIGITS;
use crate::model::{Interval, Size};
use crate::patterns::pick;

/// The bits of the types that a program may wrongly hold the value in.
const TYPE_BITS: [usize; 7] = [31, 32, 53, 63, 64, 127, 128];

pub fn generate(generator: &mut Generator, huge: &Huge) -> Result<()> {
    let mut allowed = huge.allowed(&generator.env, true).map_err(|error| generator.stuck(error))?;
    if let Some(narrowed) = generator.ast.vars[huge.var.0].narrowed {
        allowed.narrow(narrowed.lo.into(), narrowed.hi.into());
    }
    let wanted = wanted_value(generator, huge, &allowed);
    let value = allowed.nearest(wanted).ok_or_else(|| {
        generator.stuck(format!("no value of `{}` is left in its range", generator.name(huge.var)))
    })?;
    let text = value.to_string();
    generator.spend(digit_weight(&text))?;
    generator.layout.literal(&text);
    generator.env.set_huge(huge.var, value);
    Ok(())
}

/// A value that may lie a little outside the range.
fn wanted_value(generator: &mut Generator, huge: &Huge, allowed: &Allowed) -> IBig {
    let range = short_part(&allowed.lo, &allowed.hi);
    if range.is_empty() {
        return IBig::ZERO;
    }
    let simplest = IBig::ZERO.clamp(allowed.lo.clone(), allowed.hi.clone().max(allowed.lo.clone()));
    let rises = allowed.lo >= IBig::ZERO || (allowed.hi > IBig::ZERO && generator.sampler.rng.random());
    let (far, sign) = if rises { (&allowed.hi, 1) } else { (&allowed.lo, -1) };
    // A digit takes a little under 3.33 bits.
    let all = ((far - &simplest).unsigned_abs().bit_len() * 30_103 / 100_000 + 1) as i128;
    let cap = if let Size::AtMost(cap) = generator.sampler.draw.cap {
        UNCAPPED_DIGITS.max(cap.into())
    } else {
        all
    };
    let longest = all.min(cap).min(generator.quotas[0].left(true)).max(1) as usize;
    let is_capped =
        generator.sampler.draw.caps.cap_of(generator.ast.vars[huge.var.0].first_of_name) < i128::MAX;
    let highest = || {
        if longest as i128 == all { far.clone() } else { &simplest + (power_of_ten(longest) - 1) * sign }
    };
    let distance = match (generator.sampler.draw.uncapped_extreme(), generator.sampler.draw.values) {
        _ if is_capped => None,
        (Some(Extreme::Lowest), _) => return allowed.lo.clone(),
        (Some(Extreme::Highest), _) | (_, Values::Highest) => return highest(),
        (Some(_), _) | (_, Values::Uniform) => Some(random_digits(&mut generator.sampler, longest)),
        _ if generator.sampler.is_uniform => Some(random_digits(&mut generator.sampler, longest)),
        (_, Values::Simplest | Values::Within(_)) => None,
        (None, Values::Any) => match generator.sampler.rng.random_range(0..20) {
            0..6 => None,
            6 => return highest() - generator.sampler.rng.random_range(0..3) * sign,
            _ => Some(long_distance(&mut generator.sampler, longest)),
        },
    };
    let Some(distance) = distance else {
        let (style, domain) = (
            generator.sampler.style(huge.var, false),
            generator.sampler.within_cap(huge.var, range.into(), 0),
        );
        return match range.as_point() {
            Some(_) => simplest + style.number(generator.sampler.rng, Interval::new(0, 1000)) * sign,
            None => style.number(generator.sampler.rng, domain.hull()).into(),
        };
    };
    // Its digits keep their pattern, unless the range starts above it.
    let distance = distance.rem_euclid((far - &simplest).abs() + 1 + simplest.clone().abs());
    let value = IBig::from(distance) * sign;
    if (&value - &simplest) * sign >= IBig::ZERO { value } else { simplest + value }
}

fn long_distance(sampler: &mut Sampler, longest: usize) -> IBig {
    let most = longest.min(pick(sampler.rng, &[25, 45, 100, longest]));
    let length = if sampler.rng.random_bool(0.15) { longest } else { sampler.rng.random_range(1..=most) };
    let near = sampler.rng.random_range(-1..=1);
    match sampler.rng.random_range(0..10) {
        0 | 1 => (IBig::ONE << pick(sampler.rng, &TYPE_BITS)) + near,
        2 => (IBig::ONE << (length * 3)) + near,
        3 | 4 => power_of_ten(length - 1) + near,
        5 | 6 => {
            // Few digits, most often 0 and 9, give long carries and borrows.
            let digits = [(); 2].map(|()| char::from(pick(sampler.rng, b"000119995")));
            let text: String = (0..length).map(|_| pick(sampler.rng, &digits)).collect();
            text.parse().unwrap_or_default()
        }
        _ => random_digits(sampler, length),
    }
}

fn random_digits(sampler: &mut Sampler, length: usize) -> IBig {
    let text: String = (0..length).map(|_| sampler.rng.random_range('0'..='9')).collect();
    text.parse().unwrap_or_default()
}

fn power_of_ten(exponent: usize) -> IBig {
    IBig::from(10).pow(exponent)
}
