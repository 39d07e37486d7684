//! Draws numbers, words and characters in a style.

use rand::prelude::*;

use crate::format::generate::Result;
use crate::format::prelude::*;

impl Generator<'_> {
    /// What a variable may be here, after `--set`. Never empty.
    pub fn domain(&self, var: VarId, scalar: &Scalar) -> Result<Domain> {
        let domain = scalar.domain(&self.env).map_err(|error| self.stuck(error))?;
        if domain.is_empty() {
            return Err(self.stuck(format!("the range of `{}` is empty", self.name(var))));
        }
        let Some(narrowed) = self.format.vars[var.0].narrowed else { return Ok(domain) };
        Some(domain.within(narrowed)).filter(|left| !left.is_empty()).ok_or_else(|| {
            let allowed = self.layout.show_all(&domain, scalar.notation);
            self.stuck(format!("--set leaves no value of `{}`, which must be in {allowed}", self.name(var)))
        })
    }

    pub fn scalar(&mut self, style: &ValueStyle, scalar: &Scalar, domain: &Domain) -> i128 {
        if !scalar.is_numeric() {
            return domain.at(style.letter(self.rng, domain.count()));
        }
        let reuse = (style.reuse > 0 && self.rng.random_range(0..100) < style.reuse).then(|| self.reuse());
        let value = reuse.filter(|&value| domain.contains(value)).unwrap_or_else(|| {
            if domain.sieve().is_some() {
                return self.sieved(style, domain);
            }
            let range = match domain.ranges() {
                [only] => *only,
                _ if self.is_uniform => {
                    return domain.at(uniform(self.rng, Interval::new(0, domain.count() - 1)));
                }
                several => pick(self.rng, several),
            };
            match scalar.notation {
                Notation::Real { most, .. } => self.real(style, range, most),
                _ => style.number(self.rng, range),
            }
        });
        self.remember(value);
        value
    }

    /// Keeps a number for the styles that reuse recent ones.
    pub fn remember(&mut self, value: i128) {
        self.recent_end = (self.recent_end + 1) % self.recent.len();
        self.recent[self.recent_end] = value;
    }

    /// Round numbers come up often: they are where ties and rounding errors are.
    fn real(&mut self, style: &ValueStyle, range: Interval, decimals: u32) -> i128 {
        let kept = pick(self.rng, &[0, 1, 2, decimals, decimals]).min(decimals);
        let unit = 10_i128.pow(if self.is_uniform { 0 } else { decimals - kept });
        let units = Interval::new(
            range.lo.div_euclid(unit) + i128::from(range.lo % unit != 0),
            range.hi.div_euclid(unit),
        );
        match units.nonempty() {
            Some(units) => style.number(self.rng, units) * unit,
            None => style.number(self.rng, range),
        }
    }

    /// A recent value, a neighbour of one, or what two of them make.
    fn reuse(&mut self) -> i128 {
        let back = self.rng.random_range(0..self.recent.len()) >> self.rng.random_range(0..5);
        let recent = self.recent[(self.recent_end + self.recent.len() - back) % self.recent.len()];
        match self.rng.random_range(0..10) {
            0 | 1 => recent.saturating_add(1),
            2 | 3 => recent.saturating_sub(1),
            4 => recent.saturating_neg(),
            5 => recent.saturating_add(pick(self.rng, &self.recent)),
            _ => recent,
        }
    }
}
