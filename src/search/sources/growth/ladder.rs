//! One direction of growth: a rising series of caps, which goes on while the programs keep up.

use std::time::Duration;

use crate::format::QuantityId;
use crate::search::SMALL_SIZE;

/// What a ladder's caps apply to. Everything else stays small.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Direction {
    AllSizes,
    OneSize(QuantityId),
    /// The vertices of a graph, with as many edges as they allow.
    Dense,
    Values(Vec<QuantityId>),
}

/// Why a ladder grows no further.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ceiling {
    Bounds,
    SlowReference,
    ReferenceCrash,
    SlowSolution,
    /// The validator refused the cases, or it or the checker could not cope with them.
    Unusable,
}

pub struct Ladder {
    pub direction: Direction,
    pub rungs: Vec<Rung>,
    pub ceiling: Option<Ceiling>,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Rung {
    pub cap: u64,
    /// The cases handed out, those that were judged, and those that could not be.
    pub proposed: u32,
    pub judged: u32,
    failed: u32,
    /// The largest magnitude that a judged case had.
    pub reached: u64,
    /// The longest that a program took on one test, beyond starting, and whether that was the reference.
    pub slowest: Duration,
    is_reference_slowest: bool,
    /// What a case here costs us in all, on average.
    pub cost: Duration,
}

/// What one judged case showed.
pub struct Measurement {
    pub magnitude: u64,
    /// Whether it was drawn to reach the cap.
    pub aims_at_cap: bool,
    pub reference: Duration,
    pub solution: Duration,
    pub cost: Duration,
    /// Where runs are scarce, the time that is lost in the noise of starting the programs.
    pub spare_time: Option<Duration>,
}

/// Shorter times are mostly noise.
const NOISE: Duration = Duration::from_millis(1);

impl Ladder {
    pub fn new(direction: Direction, first_cap: u64) -> Self {
        Self { direction, rungs: vec![Rung { cap: first_cap, ..Rung::default() }], ceiling: None }
    }

    /// The rung that has yet to have a case judged.
    pub fn frontier(&self) -> Option<usize> {
        Some(self.rungs.len().checked_sub(1)?).filter(|&top| self.rungs[top].judged == 0)
    }

    pub fn reached(&self) -> u64 {
        self.rungs.iter().map(|rung| rung.reached).max().unwrap_or(0)
    }

    /// The highest cap up to which every rung is quicker than `time`. It has no limit if all are, up to the bounds.
    pub fn cap_within(&self, time: Duration) -> Option<u64> {
        let quick = self.rungs.iter().take_while(|rung| rung.judged > 0 && rung.slowest <= time).count();
        match self.ceiling {
            Some(Ceiling::Bounds) if quick == self.rungs.len() || self.is_flat() => Some(u64::MAX),
            _ => Some(self.rungs[quick.checked_sub(1)?].cap),
        }
    }

    /// Whether values have grown a long way and cost no more for it. Their rungs may all be slow for some other reason.
    fn is_flat(&self) -> bool {
        let (Direction::Values(_), Some(top)) = (&self.direction, self.rungs.last()) else { return false };
        let (low, high): (Vec<&Rung>, _) = self.rungs.iter().partition(|rung| rung.cap <= top.cap.isqrt());
        let slowest = |rungs: Vec<&Rung>| rungs.iter().map(|rung| rung.slowest).max();
        slowest(low).is_some_and(|low| slowest(high) <= Some(2 * low + NOISE))
    }

    /// What a rung should take, going by the ones below it.
    pub fn expected(&self, at: usize) -> Duration {
        let (own, below) = (self.rungs[at].slowest, at.checked_sub(1).map(|below| self.rungs[below].slowest));
        own.max(4 * below.unwrap_or_default()) + NOISE
    }

    /// Adds the next rung if this was the top one, and the next is not expected to take more than `patience`.
    pub fn record(&mut self, at: usize, seen: &Measurement, largest: u64, patience: Duration) {
        let rung = &mut self.rungs[at];
        rung.judged += 1;
        rung.reached = rung.reached.max(seen.magnitude);
        rung.cost = (rung.cost * (rung.judged - 1) + seen.cost) / rung.judged;
        if seen.reference.max(seen.solution) > rung.slowest {
            (rung.slowest, rung.is_reference_slowest) =
                (seen.reference.max(seen.solution), seen.reference >= seen.solution);
        }
        let rung = *rung;
        if at + 1 < self.rungs.len() || self.ceiling.is_some() || !seen.aims_at_cap {
            return;
        }
        let (from, factor) = (rung.cap.max(rung.reached), self.factor(at, patience, seen.spare_time));
        if rung.cap >= largest || rung.reached < rung.cap / 3 * 2 {
            self.ceiling = Some(Ceiling::Bounds);
        } else if factor < 1.1 && (from as f64 * factor) < (from + 1) as f64
            || factor < 1.02
            || (factor < 1.25 && from > 40)
        {
            self.ceiling =
                Some(if rung.is_reference_slowest { Ceiling::SlowReference } else { Ceiling::SlowSolution });
        } else {
            let cap = ((from as f64 * factor) as u64).max(from.saturating_add(1)).min(largest);
            self.rungs.push(Rung { cap, cost: rung.cost, ..Rung::default() });
        }
    }

    /// Takes a rung away, with all above it, once too many of its cases have failed.
    pub fn strike(&mut self, at: usize, why: Ceiling) {
        let rung = &mut self.rungs[at];
        rung.failed += 1;
        // A refusal is cheap, and a validator may well accept the next case.
        let allowed = if why == Ceiling::Unusable { 8 + 30 * rung.judged } else { rung.judged / 3 };
        if rung.failed > allowed {
            self.rungs.truncate(at);
            self.ceiling = Some(why);
        }
    }

    /// How far the next cap may be above this one. The time is taken to rise by the same power as before.
    fn factor(&self, at: usize, patience: Duration, spare_time: Option<Duration>) -> f64 {
        let rung = self.rungs[at];
        // There is no time for many rungs, and one that is too high costs no more than a few others.
        if spare_time.is_some_and(|spare| rung.slowest <= 2 * spare) {
            return match rung.cap {
                ..SMALL_SIZE => 2.5,
                SMALL_SIZE..32 => 5.0,
                _ => 12.0,
            };
        }
        if self.is_flat() {
            return 32.0;
        }
        let noise = NOISE + spare_time.unwrap_or_default();
        let usual = match (&self.direction, rung.cap) {
            // A brute force may take twice as long for each further element.
            (_, ..32) => 1.25,
            (Direction::Values(_), _) if rung.slowest < 2 * NOISE => 8.0,
            (_, ..128) => 1.5,
            _ => 2.0,
        };
        let Some(below) = at.checked_sub(1).map(|below| self.rungs[below]) else { return usual };
        let ratio = (rung.slowest + noise).div_duration_f64(below.slowest + noise);
        let power = (ratio.ln() / (rung.cap as f64 / below.cap as f64).ln()).max(1.0);
        patience.div_duration_f64(rung.slowest + NOISE).powf(1.0 / power).min(usual)
    }
}
