//! The range of an operation's result, given the ranges of its operands.

use super::expression::Op;
use crate::model::Interval;

pub fn combine(op: Op, a: Interval, b: Interval) -> Interval {
    let truth = |always: bool, never: bool| Interval::new(always.into(), (!never).into());
    let monotonic = |overflow| a.corners(b, |a, b| op.apply(a, b).unwrap_or(overflow));
    if let (Some(a), Some(b)) = (a.as_point(), b.as_point())
        && let Ok(exact) = op.apply(a, b)
    {
        return Interval::point(exact);
    }
    match op {
        Op::Add => a.plus(b),
        Op::Sub => a.plus(b.negated()),
        Op::Mul => a.times(b),
        Op::Div if b.lo > 0 => monotonic(0),
        Op::Pow if a.lo >= 0 && b.lo >= 0 => monotonic(i128::MAX),
        Op::Div | Op::Pow => Interval::ANY,
        Op::Rem => match b.as_point() {
            Some(modulus @ 1..) if a.lo.div_euclid(modulus) == a.hi.div_euclid(modulus) => monotonic(0),
            _ => Interval::new(0, (b.abs().hi - 1).max(0)),
        },
        Op::Min | Op::Max | Op::Less | Op::AtMost | Op::Greater | Op::AtLeast | Op::And | Op::Or => {
            monotonic(0)
        }
        Op::Sqrt => monotonic(0),
        Op::Gcd => divisors(a.abs(), b.abs()),
        Op::Xor | Op::Popcount if a.lo < 0 || b.lo < 0 => Interval::ANY,
        Op::Xor => {
            let free = free_bits(a) | free_bits(b);
            Interval::new((a.lo ^ b.lo) & !free, (a.lo ^ b.lo) | free)
        }
        Op::Popcount => {
            // Below the bits that all share, the lowest has a 0 and the highest a 1.
            let (free, shared) = (free_bits(a), a.lo & !free_bits(a));
            let fewest = shared.count_ones() + u32::from(a.lo != shared);
            let most = (shared | free).count_ones() - u32::from(a.hi != shared | free);
            Interval::new(fewest.into(), most.into())
        }
        Op::Equal => truth(false, a.meet(b).is_empty()),
        Op::Unequal => truth(a.meet(b).is_empty(), false),
    }
}

/// The low bits in which the values of a range that is not negative differ, as a mask.
fn free_bits(range: Interval) -> i128 {
    (range.lo ^ range.hi).checked_ilog2().map_or(0, |highest| i128::MAX >> (126 - highest))
}

/// The greatest common divisors of two ranges that are not negative.
fn divisors(a: Interval, b: Interval) -> Interval {
    let most = |own: Interval, other: Interval| if own.lo > 0 { own.hi } else { own.hi.max(other.hi) };
    Interval::new((a.lo > 0 || b.lo > 0).into(), most(a, b).min(most(b, a)))
}
