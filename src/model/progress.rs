//! How long work takes, and how far it has got.

use std::time::{Duration, Instant};

use super::Verdict;

/// Tells the time that has passed since some fixed moment. Tests supply their own.
pub trait Clock: Sync {
    fn now(&self) -> Duration;
}

impl Clock for Instant {
    fn now(&self) -> Duration {
        self.elapsed()
    }
}

/// Hears how the work goes, so that the modules that do it need not print.
pub trait Progress: Sync {
    fn begin(&self, _phase: Phase) {}

    /// The cases or runs of this phase so far.
    fn advance(&self, _done: u64) {}

    /// A solution has failed, and nothing that follows can take that back.
    fn confirmed(&self, _solution: &str, _verdict: Verdict) {}

    /// The smallest failing input so far, and what is wrong there.
    fn shrunk_to(&self, _input: &[u8], _detail: &str) {}
}

/// Shows nothing.
impl Progress for () {}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    Building,
    Guessing,
    Validating { tests: u64 },
    Testing { runs: u64 },
    Replaying { cases: u64 },
    Generating { cases: Option<u64>, time: Option<Duration> },
    UpperBounds { cases: u64 },
    Choosing { time: Duration },
    Answering { tests: u64 },
    Shrinking(Verdict),
    CheckingReference,
    Explaining,
    Auditing(&'static str),
}
