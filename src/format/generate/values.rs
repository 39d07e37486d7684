//! Draws single numbers, words and characters.

use rand::prelude::*;

use super::draw::Sizing;
use super::forecast::Sizes;
use super::narrow::{Aspect, Unknown};
use super::taste::{Taste, pick, uniform};
use super::{Generator, Result, sizing};
use crate::format::ast::{Notation, Role, Scalar, Single, Step, VarId};
use crate::format::domain::Domain;
use crate::format::expr::Op;
use crate::format::interval::Interval;
use crate::model::Size;

/// After so many retries, sizes may pass `--size`: the format may leave no other way.
const DESPERATE: u32 = 100;

impl<'f> Generator<'f> {
    pub fn single(&mut self, single: &Single, scalar: &Scalar, rest: &'f [Step]) -> Result<()> {
        let var = single.var;
        let mut domain = self.domain(var, scalar)?;
        if !single.relations.is_empty() {
            domain = single.related(domain, &self.env);
            if domain.is_empty() {
                return Err(self.stuck(format!("no value of `{}` is left for this relation", self.name(var))));
            }
        }
        let mut unknown = Unknown::new(var, Aspect::Value, rest);
        let narrowed = self.binds_later_steps(single).then(|| self.narrow_value(&mut unknown, domain.hull()));
        let allowed = match narrowed {
            None if single.onward.is_empty() => domain,
            None => Some(domain.within(single.leaving_room(domain.hull())))
                .filter(|roomy| !roomy.is_empty())
                .unwrap_or(domain),
            Some(Some(range)) if !domain.within(range).is_empty() => domain.within(range),
            // The step that cannot be satisfied will say why; get there cheaply.
            Some(_) if self.format.vars[var.0].role != Role::Value => {
                Interval::point(domain.hull().lo).into()
            }
            Some(_) => domain,
        };
        let (mut value, mut preferred) = (0, allowed.hull());
        if let Some(sizing) = sizing(self.format, var) {
            preferred = self.draw.capped(preferred, sizing);
            value = self.size(allowed.hull(), sizing);
        } else if self.format.vars[var.0].role == Role::TestCount {
            let weight = self
                .outlook(&unknown, Interval::point(1), Sizes::Grown)
                .map_or(1, |outlook| outlook.totals[0].hi);
            value = match self.format.vars[var.0].narrowed {
                Some(_) => uniform(self.rng, preferred),
                None => self.draw.tests(self.rng, preferred, weight),
            };
        } else {
            // The least of k draws, then the least of the rest above it, is k draws sorted.
            let taste = self.taste(var, scalar.fixed.is_none() || allowed.count() <= 4);
            let direction = single.onward.first().filter(|&&op| op != Op::Unequal);
            for draw in 0..=direction.map_or(0, |_| single.onward.len()) {
                let drawn = self.scalar(&taste, scalar, &allowed);
                let rises = matches!(direction, Some(Op::Less | Op::AtMost));
                value = if draw == 0 || (drawn < value) == rises { drawn } else { value };
            }
        }
        if let Some(Some(range)) = narrowed {
            value = self.settle(&unknown, value, range, preferred);
        }
        let value = allowed.nearest(value).unwrap_or(value);
        self.spend(1)?;
        self.env.set(var, value);
        self.layout.scalar(value, scalar.notation);
        Ok(())
    }

    /// Whether drawing it needs a forecast. The ends of a query's range, drawn by the million, do not.
    fn binds_later_steps(&self, single: &Single) -> bool {
        let chain = &self.format.vars[single.var.0..=single.var.0 + single.onward.len()];
        chain.iter().any(|var| var.is_operand) || chain[1..].iter().any(|var| var.narrowed.is_some())
    }

    /// Searches within `--size` first, which is a far shorter search.
    fn narrow_value(&mut self, unknown: &mut Unknown, range: Interval) -> Option<Interval> {
        let sizing = sizing(self.format, unknown.var).filter(|_| self.pressure <= DESPERATE);
        let capped = sizing.map(|sizing| self.draw.capped(range, sizing)).filter(|capped| *capped != range);
        capped.and_then(|capped| self.narrow(unknown, capped)).or_else(|| self.narrow(unknown, range))
    }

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

    pub fn size(&mut self, range: Interval, sizing: Sizing) -> i128 {
        let mut draw = self.draw;
        if let Size::AtMost(cap) = &mut draw.cap
            && self.pressure > DESPERATE
        {
            *cap = (*cap).max(1).saturating_mul(2 << ((self.pressure - DESPERATE) / 10).min(20));
        }
        let mut range = match self.pressure >= 3 && draw.cap != Size::Max && self.rng.random() {
            true => draw.capped(range, sizing),
            false => draw.grown(range, sizing),
        };
        if self.pressure == 0 {
            return draw.size(self.rng, range, sizing.role);
        }
        if !self.is_widened {
            let halvings = self.rng.random_range(0..=(2 * self.pressure).min(range.width().max(1).ilog2()));
            range.hi = range.lo.saturating_add_unsigned(range.width() >> halvings);
        }
        uniform(self.rng, range)
    }

    /// A variable's taste in this test. An index or a tag is mostly better spread evenly.
    pub fn taste(&mut self, var: VarId, prefers_even: bool) -> Taste {
        if self.is_widened {
            return Taste::WHOLE;
        }
        let var = self.format.vars[var.0].namesake;
        if let Some(taste) = self.tastes[var.0] {
            return taste;
        }
        let taste = match self.mood {
            _ if prefers_even && self.draw.extreme().is_none() && self.rng.random_bool(0.65) => Taste::WHOLE,
            Some(shared) => shared,
            None => Taste::random(self.rng, &self.draw),
        };
        *self.tastes[var.0].insert(taste)
    }

    /// Starts afresh. Half of the time all variables share one taste, so that their values meet.
    pub fn change_tastes(&mut self) {
        self.tastes.fill(None);
        self.choices.clear();
        self.alphabet = None;
        self.last_string.clear();
        self.last_row.clear();
        self.mood = self.rng.random::<bool>().then(|| Taste::random(self.rng, &self.draw));
    }

    pub fn scalar(&mut self, taste: &Taste, scalar: &Scalar, domain: &Domain) -> i128 {
        if !scalar.is_numeric() {
            return domain.at(taste.letter(self.rng, domain.count()));
        }
        let echo = (taste.echo > 0 && self.rng.random_range(0..100) < taste.echo).then(|| self.echo());
        let value = echo.filter(|&value| domain.contains(value)).unwrap_or_else(|| {
            let range = match domain.ranges() {
                [only] => *only,
                _ if self.is_widened => {
                    return domain.at(uniform(self.rng, Interval::new(0, domain.count() - 1)));
                }
                several => pick(self.rng, several),
            };
            match scalar.notation {
                Notation::Real { most, .. } => self.real(taste, range, most),
                _ => taste.number(self.rng, range),
            }
        });
        self.recent_end = (self.recent_end + 1) % self.recent.len();
        self.recent[self.recent_end] = value;
        value
    }

    /// Round numbers come up often: they are where ties and rounding errors are.
    fn real(&mut self, taste: &Taste, range: Interval, decimals: u32) -> i128 {
        let kept = pick(self.rng, &[0, 1, 2, decimals, decimals]).min(decimals);
        let unit = 10_i128.pow(if self.is_widened { 0 } else { decimals - kept });
        let units = Interval::new(
            range.lo.div_euclid(unit) + i128::from(range.lo % unit != 0),
            range.hi.div_euclid(unit),
        );
        match units.nonempty() {
            Some(units) => taste.number(self.rng, units) * unit,
            None => taste.number(self.rng, range),
        }
    }

    /// A recent value, a neighbour of one, or what two of them make.
    fn echo(&mut self) -> i128 {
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
