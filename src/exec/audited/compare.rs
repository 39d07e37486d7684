//! Which fast runs are checked against plain ones, and how.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use crate::model::Run;
use crate::sys::RunError;

/// Runs are audited at the powers of sixteen up to this, then at its multiples.
const STEADY_INTERVAL: u64 = 2048;
/// A difference must recur this often. Chance, or a clock that ticks, can make one once.
const CONFIRMATIONS: usize = 3;

#[derive(Default)]
pub struct Schedule {
    runs: AtomicU64,
    /// Until one audit has finished every run is audited, so that none passes unchecked meanwhile.
    has_finished_one: AtomicBool,
    /// Whether the last audit found that the program's results vary by themselves.
    is_random: AtomicBool,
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
            || number.is_multiple_of(STEADY_INTERVAL)
            || (is_early_pick && !self.is_random.load(Relaxed))
    }

    pub fn record(&self, comparison: &Comparison) {
        self.has_finished_one.store(true, Relaxed);
        self.is_random.store(matches!(comparison, Comparison::Random), Relaxed);
    }
}

pub enum Comparison {
    Agrees,
    /// The program's results vary by themselves, so comparing them shows nothing.
    Random,
    /// The two ways steadily disagree. This holds the plain run.
    Differs(Run),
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
        if same(&run_fast()?, &plain) || !same(&run_plain()?, &plain) {
            return Ok(Comparison::Random);
        }
        // The caller should not wait out a limit again and again.
        if plain.ending.is_limit() || fast.ending.is_limit() {
            break;
        }
    }
    Ok(Comparison::Differs(plain))
}

/// Standard error decides no verdict, and often holds timings or addresses.
fn same(a: &Run, b: &Run) -> bool {
    a.ending == b.ending && (a.stdout == b.stdout || a.ending.is_limit())
}
