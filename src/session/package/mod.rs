//! A package's submissions under test: first on the package's tests, and then in a search.

mod cover;
mod findings;
mod grading;
mod jury;
mod matrix;
mod new_tests;
mod review;
mod search;
mod validation;

use std::time::Duration;

pub use self::grading::{Grading, Purpose};
pub use self::jury::Jury;
pub use self::validation::validate_tests;
use crate::model::Verdict;

/// How a submission stands against its label.
#[derive(Clone, Debug)]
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
}

/// A submission's part in the search.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    None,
    Reference,
    Searched,
    /// The accepted submissions were held against its answers, on this many cases.
    BruteForce(u64),
}
