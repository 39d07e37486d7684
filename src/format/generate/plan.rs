//! How large one case is to be: its sizes, and how many tests it packs.

use rand::prelude::*;

use super::taste::uniform;
use crate::format::ast::Role;
use crate::format::interval::Interval;
use crate::model::{CaseIndex, CaseRng, Size};

/// Every so many cases, one sits on the upper bounds. A prime, so that shards share them evenly.
const BOUND_PERIOD: u64 = 17;
/// Likewise on the lower bounds, where several sizes would seldom meet by chance.
const FLOOR_PERIOD: u64 = 23;
const MOST_TESTS: u64 = 100;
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
    /// Sizes that compete, as under `require n * m <= 1e6`, share out their room differently.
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

/// The first case of each kind on the upper bounds.
pub fn extreme_cases() -> impl Iterator<Item = CaseIndex> {
    (1..=EXTREMES.len() as u64).map(|turn| CaseIndex(turn * BOUND_PERIOD - 1))
}

#[derive(Clone, Copy, Debug)]
pub struct Plan {
    pub cap: i128,
    pub index: u64,
    pub extreme: Option<Extreme>,
    is_on_floor: bool,
    /// The power, up to 1, of a wide range of sizes that this case uses.
    reach: f64,
}

/// What a size sets, and whether `--set` has taken it out from under `--size`.
#[derive(Clone, Copy)]
pub struct Sizing {
    pub role: Role,
    pub is_set: bool,
}

impl Plan {
    pub fn new(rng: &mut CaseRng, CaseIndex(index): CaseIndex, size: Size) -> Self {
        let is_extreme = index % BOUND_PERIOD == BOUND_PERIOD - 1;
        let extreme = is_extreme.then(|| EXTREMES[(index / BOUND_PERIOD % EXTREMES.len() as u64) as usize]);
        let reach = if rng.random_bool(0.1) { 1.0 } else { rng.random() };
        let cap = if let Size::AtMost(cap) = size { cap.into() } else { i128::MAX };
        let is_on_floor = !is_extreme && index % FLOOR_PERIOD == FLOOR_PERIOD - 1;
        Self { cap, index, extreme, is_on_floor, reach }
    }

    /// The first case on the lower bounds has the simplest values too.
    pub fn is_simplest(&self) -> bool {
        self.is_on_floor && self.index < FLOOR_PERIOD
    }

    /// The same case, kept small: for when a large one could not be satisfied.
    pub fn modest(self) -> Self {
        Self { extreme: None, is_on_floor: false, reach: 0.0, ..self }
    }

    /// The last resort: one test, with every size next to its lower bound.
    pub fn least(self) -> Self {
        Self { index: 0, ..self.modest() }
    }

    /// The part of a size's range that `--size` allows.
    pub fn capped(&self, range: Interval, sizing: Sizing) -> Interval {
        let cap = match sizing {
            Sizing { is_set: true, .. } => i128::MAX,
            Sizing { role: Role::EdgeCount, .. } => self.cap.saturating_mul(self.cap),
            _ => self.cap,
        };
        Interval::new(range.lo, range.clamp(cap))
    }

    /// The part of a size's range that this case uses.
    pub fn grown(&self, range: Interval, sizing: Sizing) -> Interval {
        let range = self.capped(range, sizing);
        if self.extreme.is_some() {
            return range;
        }
        let factor = if sizing.role == Role::EdgeCount { 4 } else { 1 };
        let early = factor * (1 + self.index / 2).max(1 << (self.index / 6).min(62)) as i128;
        let width = i128::try_from(range.width()).unwrap_or(i128::MAX);
        let reached = match width <= SMALL * factor || self.reach == 1.0 {
            true => width,
            // By whole bits, since floating-point powers differ between platforms.
            false => (width >> (f64::from(width.ilog2()) * (1.0 - self.reach)) as u32).max(8 * factor),
        };
        Interval::new(range.lo, range.lo.saturating_add(reached.min(early)).min(range.hi))
    }

    pub fn size(&self, rng: &mut CaseRng, range: Interval, role: Role) -> i128 {
        match self.extreme {
            Some(Extreme::Lopsided) if rng.random() => {
                return range.clamp(range.hi.max(0).isqrt());
            }
            Some(_) => return range.hi,
            None if self.is_on_floor => return range.lo,
            None => {}
        }
        // Most bugs in graphs show on sparse ones, and most of the range is dense.
        let sparse =
            range.lo.saturating_add(2 * range.hi.max(0).isqrt().max(range.hi.min(4)).min(i128::MAX / 2));
        match rng.random_range(0..20) {
            0..9 if role == Role::EdgeCount => uniform(rng, Interval::new(range.lo, range.clamp(sparse))),
            9 => range.lo,
            15.. => range.hi,
            _ => uniform(rng, range),
        }
    }

    /// How many tests to pack, where each may hold `weight` values.
    pub fn tests(&self, rng: &mut CaseRng, range: Interval, weight: i128) -> i128 {
        const PACKED_VALUES: i128 = 20_000;
        match self.extreme.filter(|_| self.cap == i128::MAX) {
            Some(Extreme::ManyTests) => return range.hi,
            // Under a `sum` line, only a test that is alone can reach its bounds.
            Some(Extreme::Random | Extreme::Highest) => return range.clamp(1),
            _ => {}
        }
        let most = i128::from(self.index.saturating_add(1).min(MOST_TESTS))
            .min(PACKED_VALUES / weight.max(1))
            .max(1);
        let most = range.clamp(most);
        if rng.random_bool(0.7) { most } else { uniform(rng, Interval::new(range.lo.max(most.min(1)), most)) }
    }
}
