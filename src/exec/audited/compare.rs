//! Which fast runs are checked against plain ones, and how.

use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

use crate::model::Run;
use crate::sync::lock;
use crate::sys::RunError;

/// Runs are audited at the powers of sixteen up to this, then at its multiples.
const STEADY_INTERVAL: u64 = 2048;
/// After an audit, those at the multiples pause for this many times as long as it took. A plain start can
/// cost as much as thousands of reused runs.
const PAUSE_IN_AUDITS: u32 = 25;
/// A difference must recur this often. Chance, or a clock that ticks, can make one once.
const CONFIRMATIONS: usize = 3;

#[derive(Default)]
pub struct Schedule {
    runs: AtomicU64,
    /// Until one audit has finished every run is audited, so that none passes unchecked meanwhile.
    has_finished_one: AtomicBool,
    /// Whether the last audit found that the program's results vary by themselves.
    is_random: AtomicBool,
    paused_until: Mutex<Option<Instant>>,
}

impl Schedule {
    pub fn is_due(&self, run: &Run) -> bool {
        // A run that met a limit was cut off at no exact point, and is costly to repeat.
        if run.ending.is_limit() {
            return false;
        }
        let number = self.runs.fetch_add(1, Relaxed) + 1;
        let is_early_pick = number.is_power_of_two() && number.ilog2().is_multiple_of(4);
        !self.has_finished_one.load(Relaxed)
            || (number.is_multiple_of(STEADY_INTERVAL) && *lock(&self.paused_until) <= Some(Instant::now()))
            || (is_early_pick && !self.is_random.load(Relaxed))
    }

    pub fn record(&self, comparison: &Comparison, cost: Duration) {
        *lock(&self.paused_until) = Some(Instant::now() + cost * PAUSE_IN_AUDITS);
        self.has_finished_one.store(true, Relaxed);
        self.is_random.store(matches!(comparison, Comparison::Random | Comparison::DifferedOnce), Relaxed);
    }
}

pub enum Comparison {
    Agrees,
    /// The program's results vary by themselves, so comparing them shows nothing.
    Random,
    /// Plain runs agree with each other and with a new fast one. Earlier runs may have left a trace.
    DifferedOnce,
    /// The two ways steadily disagree.
    Differs,
}

pub fn compare(
    fast: &Run,
    run_plain: impl Fn() -> Result<Run, RunError>,
    run_fast: impl Fn() -> Result<Run, RunError>,
) -> Result<Comparison, RunError> {
    let plain = run_plain()?;
    if same(fast, &plain) {
        return Ok(Comparison::Agrees);
    }
    for _ in 0..CONFIRMATIONS {
        let agrees_anew = same(&run_fast()?, &plain);
        if !same(&run_plain()?, &plain) {
            return Ok(Comparison::Random);
        }
        if agrees_anew {
            return Ok(Comparison::DifferedOnce);
        }
        // The caller should not wait out a limit again and again.
        if plain.ending.is_limit() || fast.ending.is_limit() {
            break;
        }
    }
    Ok(Comparison::Differs)
}

/// Standard error decides no verdict, and often holds timings or addresses.
fn same(a: &Run, b: &Run) -> bool {
    a.ending == b.ending && (a.stdout == b.stdout || a.ending.is_limit())
}
