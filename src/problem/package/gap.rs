//! Parts of a package that are missing or cannot be checked here. While there is one, the package does not pass.

use std::path::Path;

use crate::model::Fault;

pub struct Gap {
    pub topic: Topic,
    pub fault: Fault,
}

/// What a gap is about. An option that replaces or narrows that part of the package closes its gaps.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Topic {
    /// A package needs a secret test to judge a submission, but not to have its other tests validated.
    SecretTests,
    Tests,
    Submissions,
    Validators,
    Checker,
}

impl Gap {
    pub fn new(topic: Topic, seen: String, next_step: &str) -> Self {
        Self { topic, fault: Fault::new(seen, next_step) }
    }

    pub(super) fn of_validator(path: &Path, why: &str) -> Self {
        let seen = format!("the validator {} cannot be run: {why}", path.display());
        Self::new(Topic::Validators, seen, "name the validators to use with --validator")
    }
}
