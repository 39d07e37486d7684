//! What a session finds out about each solution.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use super::Answer;
use crate::check::Difference;
use crate::model::{CaseIndex, Error, Exit, Run, Seed};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    WrongAnswer,
    RuntimeError,
    TimeLimit,
    MemoryLimit,
    OutputLimit,
}

impl Verdict {
    /// As JSON and the corpus spell it.
    pub fn name(self) -> &'static str {
        match self {
            Self::WrongAnswer => "wrong-answer",
            Self::RuntimeError => "runtime-error",
            Self::TimeLimit => "time-limit",
            Self::MemoryLimit => "memory-limit",
            Self::OutputLimit => "output-limit",
        }
    }

    pub fn words(self) -> String {
        self.name().replace('-', " ")
    }
}

/// One failed run of a solution.
#[derive(Clone, Debug)]
pub struct Failure {
    pub verdict: Verdict,
    pub detail: String,
    pub difference: Option<Difference>,
    pub input: Vec<u8>,
    pub answer: Answer,
    pub run: Run,
    pub flaky: bool,
}

impl Failure {
    /// The answer that a wrong answer was held against, where there is one.
    pub fn contradicted(&self) -> Option<&[u8]> {
        self.answer.text().filter(|_| self.verdict == Verdict::WrongAnswer)
    }
}

/// Where an input came from.
#[derive(Clone, Debug)]
pub enum Origin {
    Generated(CaseIndex),
    /// The case of this index at `--size max`.
    Closing(CaseIndex),
    Corpus(PathBuf),
    File(PathBuf),
}

impl Origin {
    pub fn case(&self) -> Option<CaseIndex> {
        match self {
            Self::Generated(index) | Self::Closing(index) => Some(*index),
            Self::Corpus(_) | Self::File(_) => None,
        }
    }
}

/// A confirmed failure, as small as it could be made.
#[derive(Clone, Debug)]
pub struct Finding {
    pub failure: Failure,
    pub origin: Origin,
    pub original_bytes: usize,
    pub shrink_runs: u64,
    pub saved: Option<PathBuf>,
    /// The input as a `-g` program made it, where that is kept too.
    pub saved_original: Option<PathBuf>,
    /// Whether the same seed and index give the same input again.
    pub is_repeatable: bool,
    /// What a reader of the report should know about how it was shrunk.
    pub notes: Vec<String>,
}

impl Finding {
    pub fn new(failure: Failure, origin: Origin) -> Self {
        Self {
            original_bytes: failure.input.len(),
            failure,
            origin,
            shrink_runs: 0,
            saved: None,
            saved_original: None,
            is_repeatable: true,
            notes: Vec::new(),
        }
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Counts {
    pub cases: u64,
    pub tests: u64,
    pub replayed: u64,
    pub closing: u64,
    pub skipped: u64,
}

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
