//! What a session finds out about each solution.

use std::sync::Arc;
use std::time::Duration;

use crate::model::{Error, Exit, Seed};
use crate::search::Counts;
use crate::triage::Finding;

#[derive(Clone, Debug)]
pub enum Status {
    Passed,
    Failed,
    Error(Arc<Error>),
    Interrupted,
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
    pub status: Status,
    pub counts: Counts,
    /// Until it failed, or until the end.
    pub elapsed: Duration,
    pub warnings: Vec<String>,
    /// What a pass is worth, in a few sentences.
    pub notes: Vec<String>,
    pub finding: Option<Finding>,
}

impl Outcome {
    pub fn new(problem: &str, solution: &str, seed: Seed, status: Status) -> Self {
        let (problem, solution, counts) = (problem.into(), solution.into(), Counts::default());
        Self {
            problem,
            solution,
            seed,
            status,
            counts,
            elapsed: Duration::ZERO,
            warnings: Vec::new(),
            notes: Vec::new(),
            finding: None,
        }
    }

    pub fn exit(&self) -> Exit {
        match &self.status {
            Status::Passed => Exit::NothingFound,
            Status::Failed => Exit::Failed,
            Status::Error(error) => error.exit(),
            Status::Interrupted => Exit::Interrupted,
        }
    }
}
