//! Draws a single value from the part of its range that leaves the later steps possible.

use std::iter::successors;

use super::Single;
use crate::format::generate::feasible::{Aspect, Unknown};
use crate::format::generate::retry::RETRIES_WITHIN_CAP;
use crate::format::generate::{Result, TRIES, sizing};
use crate::format::kinds::text::Text;
use crate::format::prelude::*;

/// How many members on each side of a drawn one are tried against the later steps.
const NEAR_MEMBERS: usize = 64;

impl Generate for Single {
    fn generate<'f>(&self, generator: &mut Generator<'f>, rest: &'f [Step]) -> Result<()> {
        match &self.member {
            Some(member) => member.generate(generator, rest),
            None => generator.plain_single(self, rest),
        }
    }
}

impl<'f> Generator<'f> {
    pub(super) fn plain_single(&mut self, single: &Single, rest: &'f [Step]) -> Result<()> {
        match &single.kind {
            Kind::Scalar(scalar) => self.single(single, scalar, rest),
            Kind::Text(text) => self.single_string(single, text, rest),
        }
    }

    fn single(&mut self, single: &Single, scalar: &Scalar, rest: &'f [Step]) -> Result<()> {
        let value = self.single_value(single, scalar, rest)?;
        self.spend(1)?;
        self.env.set(single.var, value);
        self.layout.scalar(value, scalar.notation);
        Ok(())
    }

    pub fn single_value(&mut self, single: &Single, scalar: &Scalar, rest: &'f [Step]) -> Result<i128> {
        let var = single.var;
        let mut domain = self.domain(var, scalar)?;
        if !single.relations.is_empty() {
            domain = single.related(domain, &self.env);
            if domain.is_empty() {
                return Err(self.stuck(format!("no value of `{}` is left for this relation", self.name(var))));
            }
        }
        let mut unknown = Unknown::new(var, Aspect::Value, rest);
        let narrowed =
            self.binds_later_steps(single).then(|| self.possible_values(&mut unknown, domain.hull()));
        let allowed = match narrowed {
            None if single.onward.is_empty() => domain,
            None => Some(domain.within(single.leaving_room(domain.hull())))
                .filter(|roomy| !roomy.is_empty())
                .unwrap_or(domain),
            Some(Some(range)) if !domain.within(range).is_empty() => domain.within(range),
            // A later step will fail and say why. The least size reaches it soonest.
            Some(_) if self.format.vars[var.0].purpose != Purpose::Value => {
                Interval::point(domain.hull().lo).into()
            }
            Some(_) => domain,
        };
        let (mut value, mut preferred) = (0, allowed.hull());
        if let Some(sizing) = sizing(self.format, var) {
            preferred = self.draw.capped(preferred, sizing);
            value = self.size(allowed.hull(), sizing);
        } else if self.format.vars[var.0].purpose == Purpose::TestCount {
            let weight = self
                .estimate(&unknown, Interval::point(1), Sizes::Grown)
                .map_or(1, |estimate| estimate.totals[0].hi);
            value = match self.format.vars[var.0].narrowed {
                Some(_) => uniform(self.rng, preferred),
                None => self.draw.tests(self.rng, preferred, weight),
            };
        } else if let Some(end) = self.roomiest_end(&unknown, preferred) {
            value = end;
        } else if let Some(echo) = self.echo(var, rest) {
            value = preferred.clamp(echo);
        } else if let Some(spread) = self.uncrowded(single, preferred) {
            value = spread;
        } else {
            // Taking the least of k draws for the first of k rising values spreads a chain evenly.
            let style = self.style(var, scalar.fixed.is_none() || allowed.count() <= 4);
            let direction = single.onward.first().filter(|&&op| op != Op::Unequal);
            let capped = self.within_cap(var, allowed.clone(), 0);
            for draw in 0..=direction.map_or(0, |_| single.onward.len()) {
                let drawn = self.scalar(&style, scalar, &capped);
                let rises = matches!(direction, Some(Op::Less | Op::AtMost));
                value = if draw == 0 || (drawn < value) == rises { drawn } else { value };
            }
        }
        if let Some(Some(range)) = narrowed {
            value = self.nearest_possible(&unknown, value, range, preferred);
        }
        let value = match allowed.sieve() {
            Some(_) => self.possible_member(narrowed.flatten().map(|_| &unknown), &allowed, value),
            None => allowed.nearest(value).unwrap_or(value),
        };
        if sizing(self.format, var).is_some() {
            self.sizes.note(self.step, value);
        }
        Ok(value)
    }

    /// On the upper bounds, the end of its range at which a value lets the size that it bounds go higher.
    fn roomiest_end(&mut self, unknown: &Unknown, range: Interval) -> Option<i128> {
        let applies = self.format.vars[unknown.var.0].bounds_size && self.retry_depth == 0;
        self.draw.uncapped_extreme().filter(|_| applies)?;
        let [low, high] = [range.lo, range.hi]
            .map(|end| self.estimate(unknown, Interval::point(end), Sizes::Any).map(|it| it.totals[0].hi));
        (low != high).then_some(if low < high { range.hi } else { range.lo })
    }

    /// A member of a sieved domain near `value`, that later steps allow if they depend on it.
    /// Lower ones come first, so that a size stays within its cap.
    fn possible_member(&mut self, unknown: Option<&Unknown>, domain: &Domain, value: i128) -> i128 {
        let start = domain.at_most(value).unwrap_or(domain.hull().lo);
        let Some(unknown) = unknown else { return start };
        let falling = successors(Some(start), |member| domain.at_most(member.checked_sub(1)?));
        let rising = successors(Some(start), |member| domain.at_least(member.checked_add(1)?));
        let mut near = falling.take(NEAR_MEMBERS).chain(rising.take(NEAR_MEMBERS));
        near.find(|&member| self.is_possible(unknown, Interval::point(member))).unwrap_or(start)
    }

    /// Whether a later step depends on the value. If none does, the cost of a forecast is saved.
    pub fn binds_later_steps(&self, single: &Single) -> bool {
        let chain = &self.format.vars[single.var.0..=single.var.0 + single.onward.len()];
        chain.iter().any(|var| var.is_operand) || chain[1..].iter().any(|var| var.narrowed.is_some())
    }

    /// Searches within `--size` first, which is a far shorter search.
    fn possible_values(&mut self, unknown: &mut Unknown, range: Interval) -> Option<Interval> {
        let sizing = sizing(self.format, unknown.var).filter(|_| self.retry_depth <= RETRIES_WITHIN_CAP);
        let capped = sizing.map(|sizing| self.draw.capped(range, sizing)).filter(|capped| *capped != range);
        capped
            .and_then(|capped| self.possible_range(unknown, capped))
            .or_else(|| self.possible_range(unknown, range))
    }

    fn single_string(&mut self, single: &Single, text: &Text, rest: &'f [Step]) -> Result<()> {
        let codes = self.until_new(TRIES, |generator| {
            let mut codes = generator.string(single.var, text, Some(rest), i128::MAX)?;
            if let Some(class) = text.free_class() {
                generator.fit_counts(single.var, &mut codes, class, rest);
            }
            generator.end_without_space(text, &mut codes)?;
            Ok(single.broken_by(&codes, &generator.env).is_none().then_some(codes))
        })?;
        self.spend(codes.len())?;
        self.layout.string(&codes);
        self.last_string.clone_from(&codes);
        self.env.store(single.var, Contents::list(codes, 1));
        Ok(())
    }

    fn end_without_space(&self, text: &Text, codes: &mut [i128]) -> Result<()> {
        let Some(last) = codes.last_mut().filter(|last| text.ends_line && **last == code(' ')) else {
            return Ok(());
        };
        *last = text.final_character().ok_or_else(|| self.stuck("no line may end in a space"))?;
        Ok(())
    }
}
