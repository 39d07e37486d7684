//! A package's submissions under test: first on the package's tests, and then in a search.

pub mod audit;
mod cover;
mod findings;
mod grading;
mod jury;
mod matrix;
mod new_tests;
mod review;
mod scores;
mod search;
mod subtasks;
mod validation;

use std::time::Duration;

pub use self::grading::{GENEROUS_TIME, Grading, Purpose};
pub use self::jury::Jury;
pub use self::validation::validate_tests;
use crate::model::Verdict;

/// How a submission stands against its label.
#[derive(Clone, Debug, Default)]
pub struct Standing {
    pub must_pass: bool,
    pub must_fail: bool,
    /// Its verdict on the package's tests, and the name of the test, unless it passed them all.
    pub caught: Option<(Verdict, String)>,
    /// Whether its verdicts on those tests are what its label says.
    pub keeps_label: bool,
    pub slowest: Duration,
    pub part: Part,
    /// Whether the command is to fail because of it.
    pub is_broken: bool,
    /// One for each subtask of the package.
    pub groups: Vec<InGroup>,
    pub points: Option<Points>,
    /// How its score breaks its label. The words follow its name.
    pub missed_score: Option<String>,
}

/// How a submission did on the tests of one subtask.
#[derive(Clone, Debug)]
pub struct InGroup {
    pub name: String,
    /// Its first failure there, and the name of the test.
    pub caught: Option<(Verdict, String)>,
    pub points: Option<Points>,
}

#[derive(Clone, Copy, Debug)]
pub struct Points {
    pub earned: f64,
    /// What passing every test earns.
    pub most: f64,
}

/// A submission's part in the search.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Part {
    #[default]
    None,
    Reference,
    Searched,
    /// The accepted submissions were held against its answers, on this many cases.
    BruteForce(u64),
}
