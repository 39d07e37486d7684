//! One input that the user has named.

use std::ops::Range;
use std::path::PathBuf;

use super::one_by_one;
use crate::judge::AnswerFrom;
use crate::model::{Case, Error, Origin};
use crate::search::{Feedback, Job, Proposal, Record, Skip, Source};

#[derive(Clone)]
pub struct NamedFile {
    pub path: PathBuf,
    pub case: Case,
}

impl<'a> Source<'a> for NamedFile {
    fn count(&self) -> u64 {
        1
    }

    fn propose(&mut self, positions: Range<u64>, _: &Feedback) -> Job<'a> {
        let Self { path, case } = self.clone();
        one_by_one(positions, move |_, worker| {
            let (case, origin) = (case.clone(), Origin::File(path.clone()));
            let record =
                worker.judge_one(Proposal { case, origin, answer_from: AnswerFrom::ReferenceIfAble })?;
            record.unless_only_the_reference_failed()
        })
    }

    /// The user wants a verdict on this very input, so it cannot be skipped.
    fn observe(&mut self, _: u64, record: &Record, _: &mut Feedback) -> Result<(), Error> {
        match &record.skip {
            None => Ok(()),
            Some(Skip::Refused(reason)) => {
                Err(Error::Refused { path: self.path.clone(), reason: reason.clone() })
            }
            Some(Skip::Unanswered | Skip::Unusable | Skip::Repeat) => {
                Err(Error::reference_over_limit(&self.path))
            }
        }
    }
}
