//! `x: 1..10^1000`: an integer whose bounds pass 128 bits.
//!
//! In the tree of an input, a short one is an ordinary number, so that every pass works on it. A long one is
//! a sign and a list of digits.

use dashu_int::IBig;
use dashu_int::ops::RemEuclid;

use crate::format::expr::{Env, EvalError, Expr, Op, VarId};
use crate::model::Interval;

/// The most digits of a value that is held as one number.
const SHORT_DIGITS: usize = 36;
pub const SHORT: Interval =
    Interval::new(1 - 10_i128.pow(SHORT_DIGITS as u32), 10_i128.pow(SHORT_DIGITS as u32) - 1);

#[derive(Clone, Debug)]
pub struct Huge {
    pub var: VarId,
    pub bounds: [Bound; 2],
    /// The range as the format file spells it.
    pub spelling: String,
    pub step: i128,
    /// What a division by `step` leaves. `None` takes it from the lower bound.
    pub residue: Option<i128>,
    /// Each earlier value that this one is compared with, as `earlier op this`.
    pub relations: Vec<(VarId, Op)>,
    /// The comparisons that lead on from this value in its chain.
    pub onward: Vec<Op>,
}

impl Huge {
    /// If `leaves_room`, the values that leave none for the rest of a chain are left out.
    pub fn allowed(&self, env: &Env, leaves_room: bool) -> Result<Allowed, EvalError> {
        let value = |bound: &Bound| match bound {
            Bound::Constant(value) => Ok(value.clone()),
            Bound::Ordinary(expr) => expr.eval(env).map(IBig::from),
        };
        let (mut lo, mut hi, step) =
            (value(&self.bounds[0])?, value(&self.bounds[1])?, IBig::from(self.step));
        let origin = self.residue.map_or_else(|| lo.clone(), IBig::from);
        let mut taken = Vec::new();
        for &(earlier, op) in &self.relations {
            let earlier = env.huge(earlier);
            match op {
                Op::Less | Op::AtMost => lo = lo.max(earlier + u8::from(op == Op::Less)),
                Op::Greater | Op::AtLeast => hi = hi.min(earlier - u8::from(op == Op::Greater)),
                _ => taken.push(earlier),
            }
        }
        let room = |op| &step * self.onward.iter().filter(|&&onward| leaves_room && onward == op).count();
        lo += (&origin - &lo).rem_euclid(&step) + room(Op::Greater);
        hi -= (&hi - &origin).rem_euclid(&step) + room(Op::Less);
        Ok(Allowed { lo, hi, step, taken })
    }
}

#[derive(Clone, Debug)]
pub enum Bound {
    Constant(IBig),
    Ordinary(Expr),
}

/// The values that are allowed at one point of an input. Both ends are among them, unless there are none.
pub struct Allowed {
    pub lo: IBig,
    pub hi: IBig,
    pub step: IBig,
    pub taken: Vec<IBig>,
}

impl Allowed {
    /// An allowed value near `wanted`, which is rounded towards zero.
    pub fn nearest(&self, wanted: IBig) -> Option<IBig> {
        (self.lo <= self.hi).then_some(())?;
        let clamped = wanted.clamp(self.lo.clone(), self.hi.clone());
        let start = match clamped < IBig::ZERO {
            true => &clamped + (&self.lo - &clamped).rem_euclid(&self.step),
            false => &clamped - (&clamped - &self.lo).rem_euclid(&self.step),
        };
        let distances = (0..=self.taken.len() as isize).flat_map(|distance| [distance, -distance]);
        let mut near = distances.map(|distance| &start + &self.step * distance);
        near.find(|value| self.lo <= *value && *value <= self.hi && !self.taken.contains(value))
    }

    pub fn narrow(&mut self, lo: IBig, hi: IBig) {
        if lo > self.lo {
            self.lo = &lo + (&self.lo - &lo).rem_euclid(&self.step);
        }
        if hi < self.hi {
            self.hi = &hi - (&hi - &self.hi).rem_euclid(&self.step);
        }
    }
}

/// The part of a range that is held as one number, or else the short value nearest to it.
pub fn short_part(lo: &IBig, hi: &IBig) -> Interval {
    let shortened = |end: &IBig| i128::try_from(end.clamp(&SHORT.lo.into(), &SHORT.hi.into())).unwrap_or(0);
    Interval::new(shortened(lo), shortened(hi))
}

/// How many values a number counts as: one, and one more for each digit that makes it long.
pub fn digit_weight(text: &str) -> usize {
    1 + text.trim_start_matches('-').len().saturating_sub(SHORT_DIGITS)
}
