//! Shares the time of one `run` among its problems.

use std::time::Duration;

use crate::problem::{DEFAULT_TIME, Plan};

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
    pub fn spend(&mut self, plan: &Plan, later: &[Plan], search: impl FnOnce(Option<Duration>) -> Duration) {
        if self.is_shared_with(plan) {
            let time = self.left / (1 + later.iter().filter(|plan| self.is_shared_with(plan)).count() as u32);
            self.left -= search(Some(time)).min(time);
        } else {
            search(plan.search.time);
        }
    }

    fn is_shared_with(&self, plan: &Plan) -> bool {
        self.given.is_some() || (plan.search.time.is_none() && !plan.has_fixed_cases())
    }
}
