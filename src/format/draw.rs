//! The parameters of one case: its sizes, its count of tests and a limit on its values.

use rand::prelude::*;

use crate::format::ast::Ast;
use crate::format::expr::{Purpose, Var, VarId};
use crate::format::measure::Magnitudes;
use crate::model::{CaseIndex, CaseRng, Interval, Shard, Size};
use crate::patterns::uniform;

/// Every so many cases, one sits on the upper bounds. A prime, so that shards share them evenly.
const UPPER_PERIOD: u64 = 17;
/// Every so many cases, one has all its sizes on the lower bounds, which chance would seldom give.
const LOWER_PERIOD: u64 = 23;
const MOST_TESTS: u64 = 100;
/// The first cases keep to small values, so that an early failure is easy to read.
const SMALL_VALUED_CASES: u64 = 6;
/// Up to here a size is small enough to use its whole range in every case.
const SMALL: i128 = 32;

/// The kinds of case on the upper bounds, which take turns.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Extreme {
    Random,
    ManyTests,
    Highest,
    Lowest,
    Ordered,
    /// Some sizes are far below the others.
    Lopsided,
}

const EXTREMES: [Extreme; 6] = [
    Extreme::Random,
    Extreme::Highest,
    Extreme::Lowest,
    Extreme::Ordered,
    Extreme::ManyTests,
    Extreme::Lopsided,
];

pub const ON_UPPER_BOUNDS: Shard = Shard::every(UPPER_PERIOD);

/// The first case of each kind on the upper bounds.
pub fn extreme_cases() -> impl Iterator<Item = CaseIndex> {
    (0..EXTREMES.len() as u64).map(|turn| ON_UPPER_BOUNDS.case(turn))
}

/// The parameters of one generated case. With the format and the random stream, they decide it.
#[derive(Clone, Copy, Debug)]
pub struct Draw {
    /// The cap on sizes, as `--size` gives it.
    pub cap: Size,
    /// Further caps, on single sizes and values. Like `cap`, they yield where the format demands more.
    pub caps: Magnitudes,
    pub bounds: Bounds,
    /// How far above its lower bound a size may go, unless the case sits on the upper bounds.
    pub growth: u64,
    /// A wide range of sizes is cut to its width to this power, which is from 0 to 1.
    pub reach: f64,
    /// The most tests to pack into the case.
    pub most_tests: u64,
    pub values: Values,
}

/// The bounds that the sizes of a case sit on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bounds {
    Neither,
    Lower,
    Upper(Extreme),
    /// As high as they may go, with all else drawn as in any case.
    Cap,
}

/// A limit on the values that are not sizes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Values {
    /// Each number is as near to zero as it may be, and each character is the first allowed.
    Simplest,
    /// Numbers stay within this distance of the simplest.
    Within(u64),
    /// Each number is as high as it may be.
    Highest,
    /// Every value is equally likely.
    Uniform,
    Any,
}

/// What a size counts, and whether `--set` has freed it from the cap.
#[derive(Clone, Copy)]
pub struct Sizing {
    pub purpose: Purpose,
    pub is_set: bool,
    /// The first variable of its name, if it has one.
    pub name: Option<VarId>,
}

impl Sizing {
    pub const UNNAMED: Self = Self { purpose: Purpose::Size, is_set: false, name: None };

    pub fn of_length(var: &Var) -> Self {
        Self { purpose: Purpose::Size, is_set: var.narrowed.is_some(), name: Some(var.first_of_name) }
    }
}

impl Draw {
    /// The draw of a numbered case: sizes and values grow with the index, and some sit on the bounds.
    pub fn of_case(rng: &mut CaseRng, CaseIndex(index): CaseIndex, cap: Size) -> Self {
        let bounds = if index % UPPER_PERIOD == UPPER_PERIOD - 1 {
            Bounds::Upper(EXTREMES[(index / UPPER_PERIOD % EXTREMES.len() as u64) as usize])
        } else if index % LOWER_PERIOD == LOWER_PERIOD - 1 {
            Bounds::Lower
        } else {
            Bounds::Neither
        };
        let values = match index {
            0..SMALL_VALUED_CASES => Values::Within(2 + index),
            _ if index == LOWER_PERIOD - 1 => Values::Simplest,
            _ => Values::Any,
        };
        Self {
            cap,
            caps: Magnitudes::UNLIMITED,
            bounds,
            growth: (1 + index / 2).max(1 << (index / 6).min(62)),
            reach: if rng.random_bool(0.1) { 1.0 } else { rng.random() },
            most_tests: index.saturating_add(1).min(MOST_TESTS),
            values,
        }
    }

    /// A draw that may use all the room that `caps` leave it.
    pub fn within(caps: Magnitudes, bounds: Bounds, values: Values, most_tests: u64) -> Self {
        let cap = if caps.size == u64::MAX { Size::Max } else { Size::AtMost(caps.size) };
        Self {
            cap,
            caps,
            bounds,
            growth: u64::MAX,
            reach: 1.0,
            most_tests: most_tests.min(MOST_TESTS),
            values,
        }
    }

    /// One test, with every size next to its lower bound and small values.
    pub fn smallest(cap: Size) -> Self {
        Self {
            cap,
            caps: Magnitudes::UNLIMITED,
            bounds: Bounds::Neither,
            growth: 1,
            reach: 0.0,
            most_tests: 1,
            values: Values::Within(2),
        }
    }

    /// A draw whose sizes may be anything up to `cap`.
    pub fn grown_fully(cap: u64) -> Self {
        Self {
            growth: cap,
            reach: 1.0,
            most_tests: 10,
            values: Values::Any,
            ..Self::smallest(Size::AtMost(cap))
        }
    }

    /// The same draw with small sizes, for when a large case could not be satisfied.
    pub fn kept_small(self) -> Self {
        let values = if self.values == Values::Simplest { Values::Any } else { self.values };
        Self { bounds: Bounds::Neither, reach: 0.0, values, ..self }
    }

    pub fn extreme(&self) -> Option<Extreme> {
        if let Bounds::Upper(extreme) = self.bounds { Some(extreme) } else { None }
    }

    /// The kind of case, if it sits on the format's own upper bounds and not merely on a cap.
    pub fn uncapped_extreme(&self) -> Option<Extreme> {
        self.extreme().filter(|_| self.cap == Size::Max)
    }

    /// Whether values may take any style, and are not held to the bounds or near zero.
    pub fn is_freely_styled(&self) -> bool {
        self.values == Values::Any && self.uncapped_extreme().is_none()
    }

    /// The part of a size's range that `--size` allows.
    pub fn capped(&self, range: Interval, sizing: Sizing) -> Interval {
        let cap = match self.cap {
            Size::AtMost(cap) if !sizing.is_set => {
                i128::from(cap).saturating_pow(if sizing.purpose == Purpose::EdgeCount { 2 } else { 1 })
            }
            _ => i128::MAX,
        };
        let own = sizing.name.map_or(i128::MAX, |name| self.caps.cap_of(name));
        Interval::new(range.lo, range.clamp(cap.min(own)))
    }

    /// The part of a size's range that this case uses. Early cases use only its low end.
    pub fn grown(&self, range: Interval, sizing: Sizing) -> Interval {
        let range = self.capped(range, sizing);
        if self.extreme().is_some() {
            return range;
        }
        let factor = if sizing.purpose == Purpose::EdgeCount { 4 } else { 1 };
        let early = factor * i128::from(self.growth);
        let width = i128::try_from(range.width()).unwrap_or(i128::MAX);
        let reached = match width <= SMALL * factor || self.reach == 1.0 {
            true => width,
            // The power is taken by shifting, since floating-point powers differ between platforms.
            false => (width >> (f64::from(width.ilog2()) * (1.0 - self.reach)) as u32).max(8 * factor),
        };
        Interval::new(range.lo, range.lo.saturating_add(reached.min(early)).min(range.hi))
    }

    pub fn size(&self, rng: &mut CaseRng, range: Interval, purpose: Purpose) -> i128 {
        match self.bounds {
            Bounds::Upper(Extreme::Lopsided) if rng.random() => {
                return range.clamp(range.hi.max(0).isqrt());
            }
            Bounds::Upper(_) | Bounds::Cap => return range.hi,
            Bounds::Lower => return range.lo,
            Bounds::Neither => {}
        }
        // Most bugs in graphs show on sparse ones, and most of the range is dense.
        let sparse =
            range.lo.saturating_add(2 * range.hi.max(0).isqrt().max(range.hi.min(4)).min(i128::MAX / 2));
        match rng.random_range(0..20) {
            0..9 if purpose == Purpose::EdgeCount => {
                uniform(rng, Interval::new(range.lo, range.clamp(sparse)))
            }
            9 => range.lo,
            15.. => range.hi,
            _ => uniform(rng, range),
        }
    }

    /// How many tests to pack, where each may hold `weight` values.
    pub fn tests(&self, rng: &mut CaseRng, range: Interval, weight: i128) -> i128 {
        const PACKED_VALUES: i128 = 20_000;
        match self.uncapped_extreme() {
            Some(Extreme::ManyTests) => return range.hi,
            // Under a `sum` line, only a test that is alone can reach its bounds.
            Some(Extreme::Random | Extreme::Highest) => return range.clamp(1),
            _ => {}
        }
        let most = i128::from(self.most_tests).min(PACKED_VALUES / weight.max(1)).max(1);
        let most = range.clamp(most);
        if rng.random_bool(0.7) { most } else { uniform(rng, Interval::new(range.lo.max(most.min(1)), most)) }
    }
}

pub fn sizing(ast: &Ast, var: VarId) -> Option<Sizing> {
    let var = &ast.vars[var.0];
    matches!(var.purpose, Purpose::Size | Purpose::EdgeCount)
        .then_some(Sizing { purpose: var.purpose, ..Sizing::of_length(var) })
}
