//! One input that the user has named.

use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::{one_by_one, replay};
use crate::corpus::{self, Corpus, Stored};
use crate::judge::{AnswerFrom, Attempt};
use crate::model::{Case, Error, Origin};
use crate::search::{Feedback, Job, Proposal, Record, Skip, Source};

pub struct NamedFile {
    path: PathBuf,
    /// It may be huge, so it is dropped once every solution has failed on it.
    pub case: Option<Case>,
    /// Present where it is a case of the corpus, and has an answer there.
    stored: Option<Arc<Stored>>,
}

impl NamedFile {
    /// Elsewhere than in the corpus, an `.out` beside an input may be the solution's own output.
    pub fn new(path: &Path, case: Case, corpus: Option<&Corpus>) -> Result<Self, Error> {
        let folder = corpus.and_then(|corpus| corpus.folder.canonicalize().ok());
        let is_stored =
            folder.is_some_and(|folder| path.canonicalize().is_ok_and(|it| it.parent() == Some(&folder)));
        let stored = if is_stored { corpus::load(path)? } else { None };
        Ok(Self {
            path: path.into(),
            case: Some(case),
            stored: stored.filter(|it| it.answer.is_some()).map(Arc::new),
        })
    }
}

impl<'a> Source<'a> for NamedFile {
    fn count(&self) -> u64 {
        1
    }

    fn propose(&mut self, positions: Range<u64>, _: &Feedback) -> Job<'a> {
        let (path, case, stored) = (self.path.clone(), self.case.clone(), self.stored.clone());
        one_by_one(positions, move |_, worker| {
            let (case, origin) = (case.clone().ok_or(Error::Stopped)?, Origin::File(path.clone()));
            let proposal = Proposal { case, origin, answer_from: AnswerFrom::ReferenceIfAble };
            match &stored {
                Some(stored) => replay::judge_stored(proposal, (&path, stored), worker)
                    .map(Record::excusing_reference_crash),
                None => worker.judge_one(proposal),
            }
        })
    }

    /// The user wants a verdict on this very input, so it cannot be skipped.
    fn observe(&mut self, _: u64, record: &Record, _: &mut Feedback) -> Result<(), Error> {
        let attempts = &record.evaluation.attempts;
        if !attempts.is_empty() && attempts.iter().all(|(_, attempt)| matches!(attempt, Attempt::Failed(_))) {
            self.case = None;
        }
        match &record.skip {
            Some(Skip::Refused(reason)) => {
                Err(Error::Refused { path: self.path.clone(), reason: reason.clone() })
            }
            Some(_) if record.evaluation.reference_crash.is_none() => {
                Err(Error::reference_over_limit(&self.path))
            }
            _ => Ok(()),
        }
    }
}
