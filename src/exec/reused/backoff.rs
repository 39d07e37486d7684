//! When to try a reused copy again, after one has had to abandon a run.

use std::time::Duration;

/// A copy that serves this many runs has saved what it cost to set up.
const RUNS_THAT_PAY: u32 = 16;
const LONGEST_PAUSE: u32 = 4096;
/// After a run this long the next is likely to be long too, and a fork adds little to it.
const LONG_RUN: Duration = Duration::from_millis(25);

#[derive(Default)]
pub struct Backoff {
    /// The runs that the current copy has served.
    served: u32,
    /// How many runs are forked before reuse is tried again. It doubles each time that a copy ends after only a few runs.
    pause: u32,
    forks_left: u32,
}

impl Backoff {
    pub fn allows_reuse(&self) -> bool {
        self.forks_left == 0
    }

    pub fn note_reused(&mut self, runs: usize) {
        self.served = self.served.saturating_add(runs as u32);
    }

    /// The abandoned run is the first of the pause.
    pub fn note_abandoned(&mut self) {
        let pause = if self.served < RUNS_THAT_PAY { self.pause * 2 } else { self.pause / 2 };
        self.pause = pause.clamp(1, LONGEST_PAUSE);
        self.forks_left = self.pause;
        self.served = 0;
    }

    pub fn note_forked(&mut self, cpu: Duration) {
        self.forks_left = self.forks_left.saturating_sub(1).max((cpu > LONG_RUN).into());
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// How many of 100,000 runs are tried in a reused copy.
    fn tries(must_abandon: impl Fn(u32) -> bool) -> u32 {
        let (mut backoff, mut tries) = (Backoff::default(), 0);
        for number in 0..100_000 {
            if backoff.allows_reuse() {
                tries += 1;
                if !must_abandon(number) {
                    backoff.note_reused(1);
                    continue;
                }
                backoff.note_abandoned();
            }
            backoff.note_forked(Duration::ZERO);
        }
        tries
    }

    #[test]
    fn a_program_that_always_abandons_stays_with_forks_and_one_that_seldom_does_is_reused() {
        assert!(tries(|_| true) < 50);
        assert_eq!(tries(|number| number % 100 == 0), 100_000);
        assert!(tries(|number| number < 1000) > 98_000);
    }
}
