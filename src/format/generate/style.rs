//! The styles in which values are drawn. Each test draws its own.

use rand::prelude::*;

use crate::format::draw::{Draw, Extreme, Values};
use crate::model::{CaseRng, Interval};
use crate::patterns::{pick, uniform};

#[derive(Clone, Copy, Debug)]
pub struct ValueStyle {
    spread: Spread,
    /// Seeds the style's own random choices, so that variables which share it get equal values.
    salt: u64,
    /// How many characters or words of those allowed are in use.
    letters: i128,
    /// The percentage of values that are taken from earlier ones.
    pub reuse: u32,
}

impl ValueStyle {
    pub const WHOLE: Self = Self { spread: Spread::Whole, salt: 0, letters: i128::MAX, reuse: 0 };

    pub fn random(rng: &mut CaseRng, draw: &Draw) -> Self {
        let fixed = |spread, letters| Self { spread, letters, ..Self::WHOLE };
        let spread = match draw.uncapped_extreme() {
            Some(Extreme::Random | Extreme::Ordered) => return Self::WHOLE,
            Some(Extreme::Highest) => return fixed(Spread::Near(Anchor::Highest, 0), 2),
            Some(Extreme::Lowest) => return fixed(Spread::Near(Anchor::Lowest, 0), 1),
            Some(Extreme::ManyTests | Extreme::Lopsided) | None => match draw.values {
                Values::Simplest => return fixed(Spread::Near(Anchor::Zero, 0), 1),
                Values::Within(distance) => Spread::Near(Anchor::Zero, distance.into()),
                Values::Highest => return fixed(Spread::Near(Anchor::Highest, 0), 2),
                Values::Uniform => return Self::WHOLE,
                Values::Any => Spread::random(rng),
            },
        };
        let letters = pick(rng, &[1, 2, 2, 2, 3, 3, 4, 6, i128::MAX, i128::MAX, i128::MAX]);
        Self { spread, salt: rng.random(), letters, reuse: pick(rng, &[0, 0, 0, 10, 40]) }
    }

    pub fn number(&self, rng: &mut CaseRng, range: Interval) -> i128 {
        let zero = range.clamp(0);
        let around = |anchor: i128, distance: i128| {
            Interval::point(anchor).plus(Interval::new(-distance, distance)).meet(range)
        };
        match self.spread {
            Spread::Whole => uniform(rng, range),
            Spread::Near(anchor, distance) => {
                let anchor = match anchor {
                    Anchor::Zero => zero,
                    Anchor::Lowest => range.lo,
                    Anchor::Highest => range.hi,
                    Anchor::Anywhere => self.fixed(0, range),
                };
                uniform(rng, around(anchor, distance))
            }
            Spread::Magnitudes => {
                let bits = rng.random_range(0..=range.width().max(1).ilog2().min(125) + 1);
                uniform(rng, around(zero, 1 << bits))
            }
            Spread::Edges => {
                let edge = pick(rng, &[range.lo, range.lo, range.hi, range.hi, zero]);
                range.clamp(edge.saturating_add(pick(rng, &[-1, 0, 0, 1])))
            }
            Spread::Few(count) => self.fixed(rng.random_range(0..count), range),
            Spread::Powers => {
                let (base, largest): (i128, _) =
                    (if self.salt.is_multiple_of(3) { 10 } else { 2 }, range.abs().hi.max(1));
                let power = base.pow(rng.random_range(0..=largest.ilog(base))) + pick(rng, &[-1, 0, 0, 1]);
                range.clamp(if range.lo < 0 && rng.random() { -power } else { power })
            }
            Spread::Squares => {
                let roots = Interval::new(zero.max(0).isqrt(), range.hi.max(0).isqrt());
                let root = Self { spread: pick(rng, &[Spread::Whole, Spread::Magnitudes]), ..*self }
                    .number(rng, roots);
                range.clamp(root * root + pick(rng, &[-1, 0, 0, 1]))
            }
            Spread::Smooth => {
                let primes = &[2, 3, 5, 7, 11, 13][..3 + self.salt as usize % 4];
                let most = if self.salt >> 8 & 3 == 0 { 16 } else { 3 };
                let factors = (0..rng.random_range(2..=most)).map(|_| pick(rng, primes));
                let product =
                    factors.fold(
                        1,
                        |product, factor| {
                            if product * factor <= range.hi { product * factor } else { product }
                        },
                    );
                range.clamp(product)
            }
            Spread::Multiples(factor) => {
                let value = if self.salt.is_multiple_of(2) { around(zero, factor * 12) } else { range };
                range.clamp(uniform(rng, value) / factor * factor)
            }
            Spread::Mixed => Self { spread: Spread::random(rng), ..*self }.number(rng, range),
        }
    }

    /// A position among `count` characters or words.
    pub fn letter(&self, rng: &mut CaseRng, count: i128) -> i128 {
        let letters = self.letters.min(count);
        let is_skewed = self.salt % 5 == 1 && rng.random_bool(0.7);
        let letter = if is_skewed {
            i128::from(self.salt >> 8 & 1).min(letters - 1)
        } else {
            uniform(rng, Interval::new(0, letters - 1))
        };
        match self.salt >> 16 & 3 {
            _ if letters == count => letter,
            0 | 1 => letter,
            2 => count - 1 - letter,
            _ => self.fixed(letter as u64, Interval::new(0, count - 1)),
        }
    }

    /// A weight for one of several alternatives: some are rare in a test, and some common.
    pub fn weight(&self, alternative: usize) -> u32 {
        match self.salt {
            0 => 1,
            _ => [1, 20, 20, 20, 20, 60][self.fixed(alternative as u64, Interval::new(0, 5)) as usize],
        }
    }

    /// A value that is the same whenever this style is asked for it.
    fn fixed(&self, which: u64, range: Interval) -> i128 {
        let mix = |half: u64| {
            let mixed = u128::from(self.salt ^ (2 * which + half + 1).wrapping_mul(0x9E37_79B9_7F4A_7C15))
                * 0xD1B5_4A32_D192_ED03;
            (mixed >> 64) as u64 ^ mixed as u64
        };
        let bits = u128::from(mix(0)) << 64 | u128::from(mix(1));
        range.lo.saturating_add_unsigned(bits % range.width().saturating_add(1))
    }
}

#[derive(Clone, Copy, Debug)]
enum Spread {
    /// Within a distance of an anchor. A short distance gives many equal values.
    Near(Anchor, i128),
    Whole,
    /// Every number of digits equally often.
    Magnitudes,
    /// The bounds, zero, and their neighbours.
    Edges,
    /// So many values from the whole range, used again and again.
    Few(u64),
    Powers,
    /// Squares and their neighbours, where a rounded root goes wrong.
    Squares,
    /// Products of a few small primes, with many divisors in common.
    Smooth,
    Multiples(i128),
    Mixed,
}

impl Spread {
    fn random(rng: &mut CaseRng) -> Self {
        let short = pick(rng, &[1, 2, 2, 3, 4, 6, 10]);
        match rng.random_range(0..100) {
            0..26 => Self::Near(Anchor::Zero, short),
            26..40 => Self::Near(Anchor::Zero, pick(rng, &[15, 20, 30, 50, 100, 100, 1000, 100_000])),
            40..53 => Self::Whole,
            53..55 => Self::Squares,
            55..58 => Self::Smooth,
            58..64 => Self::Magnitudes,
            64..72 => Self::Edges,
            72..79 => Self::Near(Anchor::Highest, short - 1),
            79..83 => Self::Near(Anchor::Lowest, short - 1),
            83..85 => Self::Near(Anchor::Anywhere, short),
            85..89 => Self::Few(rng.random_range(1..=3)),
            89..92 => Self::Powers,
            92..94 => Self::Multiples(pick(rng, &[2, 3, 4, 5, 6, 7, 10, 12, 30, 1000])),
            _ => Self::Mixed,
        }
    }
}

#[derive(Clone, Copy, Debug)]
enum Anchor {
    Zero,
    Lowest,
    Highest,
    Anywhere,
}
