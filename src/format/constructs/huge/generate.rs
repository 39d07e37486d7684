//! Draws huge integers: short ones in the usual styles, and long ones where arithmetic by digits goes wrong.

use dashu_int::IBig;
use dashu_int::ops::{Abs, BitTest, RemEuclid, UnsignedAbs};
use rand::prelude::*;

use super::{Allowed, Huge, short, weight};
use crate::format::generate::draw::{Extreme, Values};
use crate::format::prelude::*;
use crate::model::Size;

/// So many digits are allowed under any `--size`.
const UNCAPPED_DIGITS: i128 = 1001;
/// The bits of the types that a program may wrongly hold the value in.
const TYPE_BITS: [usize; 7] = [31, 32, 53, 63, 64, 127, 128];

impl Generate for Huge {
    fn generate(&self, generator: &mut Generator, _: &[Step]) -> generate::Result<()> {
        let mut allowed = self.allowed(&generator.env, true).map_err(|error| generator.stuck(error))?;
        if let Some(narrowed) = generator.format.vars[self.var.0].narrowed {
            allowed.narrow(narrowed.lo.into(), narrowed.hi.into());
        }
        let wanted = generator.huge(self, &allowed);
        let value = allowed.nearest(wanted).ok_or_else(|| {
            generator.stuck(format!("no value of `{}` is left in its range", generator.name(self.var)))
        })?;
        let text = value.to_string();
        generator.spend(weight(&text))?;
        generator.layout.literal(&text);
        generator.env.set_huge(self.var, value);
        Ok(())
    }
}

impl Allowed {
    pub(super) fn narrow(&mut self, lo: IBig, hi: IBig) {
        if lo > self.lo {
            self.lo = &lo + (&self.lo - &lo).rem_euclid(&self.step);
        }
        if hi < self.hi {
            self.hi = &hi - (&hi - &self.hi).rem_euclid(&self.step);
        }
    }
}

impl Generator<'_> {
    /// A value that may lie a little outside the range.
    fn huge(&mut self, huge: &Huge, allowed: &Allowed) -> IBig {
        let range = short(&allowed.lo, &allowed.hi);
        if range.is_empty() {
            return IBig::ZERO;
        }
        let simplest = IBig::ZERO.clamp(allowed.lo.clone(), allowed.hi.clone().max(allowed.lo.clone()));
        let rises = allowed.lo >= IBig::ZERO || (allowed.hi > IBig::ZERO && self.rng.random());
        let (far, sign) = if rises { (&allowed.hi, 1) } else { (&allowed.lo, -1) };
        // A digit takes a little under 3.33 bits.
        let all = ((far - &simplest).unsigned_abs().bit_len() * 30_103 / 100_000 + 1) as i128;
        let cap = if let Size::AtMost(cap) = self.draw.cap { UNCAPPED_DIGITS.max(cap.into()) } else { all };
        let longest = all.min(cap).min(self.quotas[0].left(true)).max(1) as usize;
        let is_capped = self.draw.caps.cap_of(self.format.vars[huge.var.0].first_of_name) < i128::MAX;
        let highest = || {
            if longest as i128 == all { far.clone() } else { &simplest + (power_of_ten(longest) - 1) * sign }
        };
        let distance = match (self.draw.uncapped_extreme(), self.draw.values) {
            _ if is_capped => None,
            (Some(Extreme::Lowest), _) => return allowed.lo.clone(),
            (Some(Extreme::Highest), _) | (_, Values::Highest) => return highest(),
            (Some(_), _) | (_, Values::Uniform) => Some(self.digits(longest)),
            _ if self.is_uniform => Some(self.digits(longest)),
            (_, Values::Simplest | Values::Within(_)) => None,
            (None, Values::Any) => match self.rng.random_range(0..20) {
                0..6 => None,
                6 => return highest() - self.rng.random_range(0..3) * sign,
                _ => Some(self.long_distance(longest)),
            },
        };
        let Some(distance) = distance else {
            let (style, domain) = (self.style(huge.var, false), self.within_cap(huge.var, range.into(), 0));
            return match range.as_point() {
                Some(_) => simplest + style.number(self.rng, Interval::new(0, 1000)) * sign,
                None => style.number(self.rng, domain.hull()).into(),
            };
        };
        // Its digits keep their pattern, unless the range starts above it.
        let distance = distance.rem_euclid((far - &simplest).abs() + 1 + simplest.clone().abs());
        let value = IBig::from(distance) * sign;
        if (&value - &simplest) * sign >= IBig::ZERO { value } else { simplest + value }
    }

    fn long_distance(&mut self, longest: usize) -> IBig {
        let most = longest.min(pick(self.rng, &[25, 45, 100, longest]));
        let length = if self.rng.random_bool(0.15) { longest } else { self.rng.random_range(1..=most) };
        let near = self.rng.random_range(-1..=1);
        match self.rng.random_range(0..10) {
            0 | 1 => (IBig::ONE << pick(self.rng, &TYPE_BITS)) + near,
            2 => (IBig::ONE << (length * 3)) + near,
            3 | 4 => power_of_ten(length - 1) + near,
            5 | 6 => {
                // Few digits, most often 0 and 9, give long carries and borrows.
                let digits = [(); 2].map(|()| char::from(pick(self.rng, b"000119995")));
                let text: String = (0..length).map(|_| pick(self.rng, &digits)).collect();
                text.parse().unwrap_or_default()
            }
            _ => self.digits(length),
        }
    }

    fn digits(&mut self, length: usize) -> IBig {
        let text: String = (0..length).map(|_| self.rng.random_range('0'..='9')).collect();
        text.parse().unwrap_or_default()
    }
}

fn power_of_ten(exponent: usize) -> IBig {
    IBig::from(10).pow(exponent)
}
