//! What a session finds out about each solution.

use std::sync::Arc;
use std::time::Duration;

use super::package::Standing;
use crate::model::{Error, Exit, Seed, Unexplained};
use crate::search::Counts;
use crate::triage::Finding;

#[derive(Clone, Debug)]
pub enum Status {
    Passed,
    Failed,
    Error(Arc<Error>),
    Interrupted,
    /// A package's submission that cannot be judged here, and why.
    Skipped(String),
}

impl From<Arc<Error>> for Status {
    fn from(error: Arc<Error>) -> Self {
        if error.exit() == Exit::Interrupted { Self::Interrupted } else { Self::Error(error) }
    }
}

#[derive(Clone, Debug)]
pub struct Outcome {
    pub problem: String,
    pub solution: String,
    pub seed: Seed,
    /// How its test ended. Reports go by `conclusion`, which weighs what is unexplained too.
    pub status: Status,
    pub unexplained: Unexplained,
    pub counts: Counts,
    /// Until it failed, or until the end.
    pub elapsed: Duration,
    pub warnings: Vec<String>,
    /// What a pass is worth, in a few sentences.
    pub notes: Vec<String>,
    pub finding: Option<Finding>,
    /// What a package expects of it.
    pub label: Option<String>,
    /// Present once it has been judged on a package's tests.
    pub standing: Option<Standing>,
}

impl Outcome {
    pub fn new(problem: &str, solution: &str, seed: Seed, status: Status) -> Self {
        let (problem, solution, counts) = (problem.into(), solution.into(), Counts::default());
        Self {
            problem,
            solution,
            seed,
            status,
            unexplained: Unexplained::default(),
            counts,
            elapsed: Duration::ZERO,
            warnings: Vec::new(),
            notes: Vec::new(),
            finding: None,
            label: None,
            standing: None,
        }
    }

    /// Whether it has failed, or for a package's submission, whether it has broken its label.
    pub fn is_unexpected(&self) -> bool {
        let has_failed = self.finding.is_some() || matches!(self.status, Status::Failed);
        self.standing.as_ref().map_or(has_failed, |standing| standing.is_broken)
    }

    /// A solution passes only if nothing is left unexplained.
    pub fn conclusion(&self) -> Status {
        match (&self.status, self.unexplained.faults()) {
            // An entry shows more than the fault that it has led to, such as that too few cases were judged.
            (Status::Error(error), [first, ..]) if matches!(**error, Error::Fault(_)) => {
                Status::Error(Arc::new(first.clone().into()))
            }
            (Status::Passed, [first, ..]) if !self.is_unexpected() => {
                Status::Error(Arc::new(first.clone().into()))
            }
            (status, _) => status.clone(),
        }
    }

    pub fn exit(&self) -> Exit {
        match self.conclusion() {
            Status::Passed | Status::Failed if self.is_unexpected() => Exit::Failed,
            Status::Passed | Status::Failed | Status::Skipped(_) => Exit::NothingFound,
            Status::Error(error) => error.exit(),
            Status::Interrupted => Exit::Interrupted,
        }
    }
}
