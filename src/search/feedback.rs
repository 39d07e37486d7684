//! What the search has learnt so far, which every source may use.

use std::time::Duration;

use super::pool::Pool;
use super::{Record, Skip};
use crate::format::{Format, Magnitudes, Quantity, QuantityId, QuantityKind};
use crate::vary::Template;

/// The size of small cases, unless the reference is too slow even for that.
pub const SMALL_SIZE: u64 = 10;
/// A value that is suspected of making the reference slow is held to this, and grows again from there.
pub const FIRST_VALUE_CAP: u64 = 8;
/// A smaller value cannot be why the reference is slow, unless its time is exponential in it.
const HARMLESS_VALUE: u64 = 12;
/// A reference that takes no more than this many times as long as the solutions is no brute force.
const SIMILAR_PACE: u32 = 6;
/// Shorter times say little about pace.
const COSTLY: Duration = Duration::from_millis(10);
/// Runs are scarce where a worker cannot even start the programs this many times within the budget.
const FEW_RUNS: u32 = 200;
/// A reference that answers inputs of this size is hardly slower than quadratic, and may manage the largest.
const PROMISING_REACH: u64 = 20_000;
const SLOWEST_PARENT: Duration = Duration::from_millis(30);

/// Whether even a brute force should have room for an input. `None` where the format cannot tell.
pub fn is_small(format: Option<&Format>, input: &[u8]) -> Option<bool> {
    Some(format?.measure(input)?.size <= SMALL_SIZE)
}

pub struct Feedback {
    /// The time of the whole search, where the search is one that adapts to what it sees.
    budget: Option<Duration>,
    left: Duration,
    pub observed: u64,
    /// Those of them that had passed before.
    pub repeats: u64,
    /// Whether one of them lacked the answer that was wanted.
    pub has_unanswered: bool,
    pub quantities: Vec<Quantity>,
    /// The quickest answer of the reference, which is about what it takes to start.
    quickest: Option<Duration>,
    /// The same for the solution that is slowest to start.
    quickest_solution: Option<Duration>,
    small_cost: SmallCost,
    /// The time that the reference and the solutions took on the cases that were costly for either.
    costly: (Duration, Duration),
    /// Whether the reference has crashed, or could not answer a case on the upper bounds.
    pub has_reference_given_out: bool,
    /// The most that a case may have if it is to be answered quickly.
    pub caps: Magnitudes,
    /// The values that are suspected of making the reference slow, in groups that are to grow together.
    pub cost_drivers: Vec<Vec<QuantityId>>,
    /// Whether a large input that is too slow waits until the search has looked for wrong answers.
    pub defers_limits: bool,
    /// The solutions that are still under test.
    pub open: Vec<usize>,
    /// The solutions that have such a failure confirmed and waiting.
    pub too_slow: Vec<usize>,
    /// The largest size that the reference has answered, or `u64::MAX` once that is all the format allows.
    pub reach: u64,
    /// The templates of the largest and the least answer so far.
    pub extremes: [Option<Template>; 2],
    /// The small cases that the builds with checks have had.
    pub small_checks: u64,
    pub pool: Pool,
}

/// The reference's time on small cases.
#[derive(Clone, Copy, Default)]
struct SmallCost {
    time: Duration,
    cases: u64,
    tests: u64,
}

impl Default for Feedback {
    /// For a search of fixed cases, which learns nothing.
    fn default() -> Self {
        Self::new(None, Vec::new(), SMALL_SIZE)
    }
}

impl Feedback {
    /// `size` is the most that is known to be small enough for the reference.
    pub fn new(budget: Option<Duration>, quantities: Vec<Quantity>, size: u64) -> Self {
        let mut caps = Magnitudes::UNLIMITED;
        caps.size = size;
        Self {
            budget,
            left: budget.unwrap_or_default(),
            observed: 0,
            repeats: 0,
            has_unanswered: false,
            quantities,
            quickest: None,
            quickest_solution: None,
            small_cost: SmallCost::default(),
            costly: (Duration::ZERO, Duration::ZERO),
            has_reference_given_out: false,
            caps,
            cost_drivers: Vec::new(),
            defers_limits: budget.is_some(),
            open: Vec::new(),
            too_slow: Vec::new(),
            reach: size,
            extremes: [None; 2],
            small_checks: 0,
            pool: Pool::default(),
        }
    }

    pub fn is_adaptive(&self) -> bool {
        self.budget.is_some()
    }

    pub fn set_time_left(&mut self, left: Option<Duration>) {
        self.left = left.unwrap_or(self.left);
    }

    pub fn time_left(&self) -> Duration {
        self.left
    }

    /// Whether this part of the budget has been spent, or this long if that comes first.
    pub fn has_spent(&self, part: f64, at_most: Duration) -> bool {
        self.budget.is_none_or(|budget| budget.saturating_sub(self.left) >= budget.mul_f64(part).min(at_most))
    }

    pub fn start_up(&self) -> Duration {
        self.quickest.unwrap_or_default()
    }

    pub fn solution_start_up(&self) -> Duration {
        self.quickest_solution.unwrap_or_default()
    }

    /// Whether the programs take so long on any input, as with a table to fill first, that only a few cases
    /// can be had. Each must then do the work of many.
    pub fn are_runs_scarce(&self) -> bool {
        self.budget.is_some_and(|budget| (self.start_up() + self.solution_start_up()) * FEW_RUNS > budget)
    }

    /// What the tests of a case may take without making it much dearer than an empty one.
    pub fn spare_time(&self) -> Duration {
        (self.start_up() + self.solution_start_up()) / 4
    }

    /// How long the reference is worth waiting for on one case: a part of the budget, beyond its
    /// usual time. Until it has answered once, that is taken to be long.
    pub fn patience(&self, part: f64) -> Option<Duration> {
        let most = Duration::from_secs(1);
        let usual = self.quickest.map_or(most, |quickest| {
            4 * quickest + (200 * self.time_of_small_test().saturating_sub(2 * quickest)).min(most)
        });
        Some(usual + self.budget?.mul_f64(part).max(Duration::from_millis(100)))
    }

    /// Whether the reference has so far been about as fast as the solutions, so that it is worth
    /// asking about the largest cases too.
    pub fn reference_keeps_pace(&self) -> bool {
        let (reference, solutions) = self.costly;
        self.quickest.is_some()
            && self.defers_limits
            && !self.has_reference_given_out
            && reference <= SIMILAR_PACE * (solutions + COSTLY)
    }

    /// Whether the reference is worth waiting for on the few cases of full size that matter most.
    pub fn may_answer_largest(&self) -> bool {
        self.reference_keeps_pace()
            || (self.reach >= PROMISING_REACH && self.defers_limits && !self.has_reference_given_out)
    }

    /// For a case of full size.
    pub fn observe_large(&mut self, Record { evaluation, .. }: &Record) {
        self.has_reference_given_out |=
            evaluation.answer.is_beyond_reference() && !evaluation.reference_cpu.is_zero();
    }

    pub fn time_of_small_test(&self) -> Duration {
        self.small_cost.time.div_f64(self.small_cost.tests.max(1) as f64)
    }

    /// What one more small test adds to a case, apart from starting the reference.
    pub fn time_of_further_test(&self) -> Duration {
        let SmallCost { time, cases, tests } = self.small_cost;
        time.saturating_sub(self.start_up().mul_f64(cases as f64)).div_f64(tests.max(1) as f64)
    }

    /// Sees every record.
    pub fn observe(&mut self, record: &Record) {
        self.observed += 1;
        self.has_unanswered |= record.skip == Some(Skip::Unanswered);
        self.repeats += u64::from(record.skip == Some(Skip::Repeat));
        let evaluation = &record.evaluation;
        if self.is_adaptive() && evaluation.answer.text().is_some() && !evaluation.reference_cpu.is_zero() {
            self.quickest = Some(evaluation.reference_cpu.min(self.quickest.unwrap_or(Duration::MAX)));
        }
        if !evaluation.reference_cpu.is_zero() {
            let reference = evaluation.reference_cpu.saturating_sub(self.start_up());
            let solution = evaluation.runs().map(|run| run.cpu).max().unwrap_or_default();
            let solution = solution.saturating_sub(self.solution_start_up());
            // A reference that was stopped would have taken longer, so the solution's time counts only half beside it.
            let solution = if evaluation.answer.is_beyond_reference() { solution / 2 } else { solution };
            if reference.max(solution) > COSTLY {
                self.costly = (self.costly.0 + reference, self.costly.1 + solution);
            }
            self.has_reference_given_out |= evaluation.reference_crash.is_some();
        }
        if self.is_adaptive() && record.skip.is_none() {
            let slowest = evaluation.runs().map(|run| run.cpu).max();
            self.quickest_solution = self.quickest_solution.into_iter().chain(slowest).min();
            // Mutations are put to the reference, so a parent must be within its reach.
            if !evaluation.answer.is_beyond_reference()
                && evaluation.reference_cpu < 4 * self.start_up() + SLOWEST_PARENT
            {
                self.pool.offer(record);
            }
        }
    }

    /// For a case that was meant to be quick. Where it was not, its large values are suspected.
    pub fn observe_small(&mut self, record: &Record, measure: impl FnOnce() -> Option<Magnitudes>) {
        let (cpu, tests) = (record.evaluation.reference_cpu, record.case.tests.max(1));
        let usual =
            4 * self.start_up() + Duration::from_millis(10) + Duration::from_micros(500) * tests as u32;
        if record.skip == Some(Skip::Unanswered) || cpu > 3 * usual {
            if let Some(magnitudes) = self.is_adaptive().then(measure).flatten() {
                self.suspect_values(&magnitudes);
            }
        } else if record.skip.is_none() {
            self.small_cost.time += cpu;
            self.small_cost.cases += 1;
            self.small_cost.tests += tests;
        }
    }

    /// Blames the large values of a slow case, unless they have been looked into. Returns whether it did.
    ///
    /// Each is first grown alone. Those that are harmless alone are then grown together once, since
    /// the cost may be that of the least of them.
    pub fn suspect_values(&mut self, slow: &Magnitudes) -> bool {
        let values = self.quantities.iter().filter(|quantity| quantity.kind == QuantityKind::Value);
        let large: Vec<QuantityId> =
            values.map(|value| value.id).filter(|&id| slow.get(id) > HARMLESS_VALUE).collect();
        let mut groups: Vec<_> =
            large.iter().map(|&id| vec![id]).filter(|alone| !self.cost_drivers.contains(alone)).collect();
        let is_explained = large.iter().any(|&id| slow.get(id) > self.caps.get(id));
        if groups.is_empty()
            && !is_explained
            && large.len() > 1
            && self.cost_drivers.iter().all(|group| group.len() == 1)
        {
            groups.push(large);
        }
        groups.iter().flatten().for_each(|&id| self.caps.set(id, FIRST_VALUE_CAP));
        let is_new = !groups.is_empty();
        self.cost_drivers.append(&mut groups);
        is_new
    }
}
