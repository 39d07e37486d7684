//! The outcomes of one problem's solutions while they are still under test, and the warnings so far.

use std::sync::Arc;
use std::time::Duration;

use super::{Outcome, Status, Watcher};
use crate::model::Error;
use crate::search::Counts;

/// Warnings past this many are only counted: a corpus may hold thousands of stale cases.
const MOST_WARNINGS: usize = 20;

pub struct Results<'a> {
    watcher: &'a dyn Watcher,
    /// One for each solution. A solution is under test while its status is `Passed`.
    pub outcomes: Vec<Outcome>,
    warnings: Vec<String>,
    unshown_warnings: usize,
}

/// How far a session had got at some moment.
#[derive(Clone, Copy)]
pub struct Effort {
    pub counts: Counts,
    pub elapsed: Duration,
}

impl<'a> Results<'a> {
    pub fn new(outcomes: Vec<Outcome>, watcher: &'a dyn Watcher) -> Self {
        Self { watcher, outcomes, warnings: Vec::new(), unshown_warnings: 0 }
    }

    /// The solutions that are still under test.
    pub fn open(&self) -> Vec<usize> {
        (0..self.outcomes.len())
            .filter(|&solution| matches!(self.outcomes[solution].status, Status::Passed))
            .collect()
    }

    pub fn close(&mut self, solution: usize, status: Status, effort: Effort) -> &mut Outcome {
        let outcome = &mut self.outcomes[solution];
        (outcome.status, outcome.counts, outcome.elapsed) = (status, effort.counts, effort.elapsed);
        outcome
    }

    /// Warnings about the problem as a whole.
    pub fn warn(&mut self, warnings: impl IntoIterator<Item = String>) {
        for warning in warnings {
            if self.warnings.len() == MOST_WARNINGS {
                self.unshown_warnings += 1;
            } else if !self.warnings.contains(&warning) {
                self.watcher.warn(&warning);
                self.warnings.push(warning);
            }
        }
    }

    pub fn warn_about(&mut self, solution: usize, warnings: impl IntoIterator<Item = String>) {
        for warning in warnings {
            let has = |outcome: &Outcome| outcome.warnings.contains(&warning);
            if self.warnings.contains(&warning) {
                continue;
            }
            if !self.outcomes.iter().any(has) {
                self.watcher.warn(&warning);
            }
            if !has(&self.outcomes[solution]) {
                self.outcomes[solution].warnings.push(warning);
            }
        }
    }

    /// An error goes to each solution that was still under test.
    pub fn finish(mut self, result: Result<(), Error>, effort: Effort) -> Vec<Outcome> {
        let status = result.map_or_else(|error| Arc::new(error).into(), |()| Status::Passed);
        for solution in self.open() {
            self.close(solution, status.clone(), effort);
        }
        if self.unshown_warnings > 0 {
            let more = format!("and {} more warnings", self.unshown_warnings);
            self.watcher.warn(&more);
            self.warnings.push(more);
        }
        for outcome in &mut self.outcomes {
            outcome.warnings.splice(..0, self.warnings.clone());
        }
        self.outcomes
    }
}
