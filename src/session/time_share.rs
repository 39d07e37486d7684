//! Shares the time of one `run` among its problems.

use std::time::Duration;

use crate::problem::{DEFAULT_TIME, Problem};

/// A time in a problem's own file is that problem's. Any other is shared, and what one problem
/// leaves unused goes to the later ones.
pub struct TimeShare {
    /// From the command line.
    given: Option<Duration>,
    left: Duration,
}

impl TimeShare {
    pub fn new(given: Option<Duration>) -> Self {
        Self { given, left: given.unwrap_or(DEFAULT_TIME) }
    }

    /// Gives `search` the time for `problem`, which comes before the `later` ones. It returns the time that it used.
    pub fn spend(
        &mut self,
        problem: &Problem,
        later: &[Problem],
        search: impl FnOnce(Option<Duration>) -> Duration,
    ) {
        if self.is_shared_with(problem) {
            let time =
                self.left / (1 + later.iter().filter(|problem| self.is_shared_with(problem)).count() as u32);
            self.left -= search(Some(time)).min(time);
        } else {
            search(problem.options.time);
        }
    }

    fn is_shared_with(&self, problem: &Problem) -> bool {
        self.given.is_some() || (problem.options.time.is_none() && !problem.has_fixed_cases())
    }
}
