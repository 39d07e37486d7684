//! Checks a share of warm runs against plain ones.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use crate::model::{Ending, Run, Start};
use crate::sys::RunError;

/// Runs are audited at the powers of sixteen up to this, then at its multiples.
const STEADY_INTERVAL: u64 = 2048;
/// A difference must recur this often. Chance, or a clock that ticks, can make one once.
const CONFIRMATIONS: usize = 3;

#[derive(Default)]
pub struct Schedule {
    runs: AtomicU64,
    /// Until then every run is audited, so that none slips by while the first audit is under way.
    has_finished_one: AtomicBool,
    is_random: AtomicBool,
}

impl Schedule {
    pub fn is_due(&self, run: &Run) -> bool {
        // A run that met a limit was cut off at no exact point, and is costly to repeat.
        if run.start == Start::Plain || !ended_by_itself(run) {
            return false;
        }
        let number = self.runs.fetch_add(1, Relaxed) + 1;
        let is_early_pick = number.is_power_of_two() && number.ilog2().is_multiple_of(4);
        !self.has_finished_one.load(Relaxed)
            || number.is_multiple_of(STEADY_INTERVAL)
            || (is_early_pick && !self.is_random.load(Relaxed))
    }

    pub fn record(&self, finding: &Finding) {
        self.has_finished_one.store(true, Relaxed);
        self.is_random.store(matches!(finding, Finding::Random), Relaxed);
    }
}

pub enum Finding {
    Agrees,
    /// The program's results vary by themselves, so comparing them shows nothing.
    Random,
    /// With the plain run.
    Differs(Run),
}

pub fn compare(
    warm: &Run,
    run_plain: impl Fn() -> Result<Run, RunError>,
    run_warm: impl Fn() -> Result<Run, RunError>,
) -> Result<Finding, RunError> {
    let plain = run_plain()?;
    if same(warm, &plain) {
        return Ok(Finding::Agrees);
    }
    for _ in 0..CONFIRMATIONS {
        if same(&run_warm()?, &plain) || !same(&run_plain()?, &plain) {
            return Ok(Finding::Random);
        }
        // The caller should not wait out a limit again and again.
        if !ended_by_itself(&plain) {
            break;
        }
    }
    Ok(Finding::Differs(plain))
}

fn ended_by_itself(run: &Run) -> bool {
    matches!(run.ending, Ending::Exited(_) | Ending::Signalled(_))
}

/// Standard error decides no verdict, and often holds timings or addresses.
fn same(a: &Run, b: &Run) -> bool {
    a.ending == b.ending && (a.stdout == b.stdout || !ended_by_itself(a))
}
