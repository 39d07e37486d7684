//! One input that the user has named.

use std::ops::Range;
use std::path::{Path, PathBuf};

use super::one_by_one;
use crate::corpus::{self, Corpus, Stored};
use crate::judge::{Answer, AnswerFrom};
use crate::model::{Case, Error, Origin};
use crate::problem::Problem;
use crate::search::{Feedback, Job, Proposal, Record, Skip, Source};

#[derive(Clone)]
pub struct NamedFile {
    pub path: PathBuf,
    pub case: Case,
    /// Present where the input is a sample, or a stored case with the user's own answer.
    pub known: Option<AnswerFrom>,
}

impl NamedFile {
    /// Elsewhere than in the corpus, an `.out` beside an input may be the solution's own output.
    pub fn own_answer(problem: &Problem, path: &Path) -> Result<Option<AnswerFrom>, Error> {
        let folder = |path: &Path| path.canonicalize().ok();
        let is_stored = |corpus: &Corpus| {
            folder(&corpus.folder).is_some_and(|own| path.parent().and_then(folder) == Some(own))
        };
        let stored = if problem.corpus.as_ref().is_some_and(is_stored) { corpus::load(path)? } else { None };
        let answer = stored.filter(Stored::has_own_answer).and_then(|stored| stored.answer);
        Ok(answer.map(|answer| AnswerFrom::Known(Answer::Given(answer.into()))))
    }
}

impl<'a> Source<'a> for NamedFile {
    fn count(&self) -> u64 {
        1
    }

    fn propose(&mut self, positions: Range<u64>, _: &Feedback) -> Job<'a> {
        let Self { path, case, known } = self.clone();
        one_by_one(positions, move |_, worker| {
            let (case, origin) = (case.clone(), Origin::File(path.clone()));
            let answer_from = known.clone().unwrap_or(AnswerFrom::ReferenceIfAble);
            let mut record = worker.judge_one(Proposal { case, origin, answer_from })?;
            if let Some(known) = record.evaluation.answer.text().filter(|_| record.is_answer_known) {
                let briefly = worker.settings.with_reference_time(worker.settings.limits.cpu);
                let miss =
                    worker.judge.hold_reference_to(&record.case.input, known, briefly)?.unexplained.pop();
                record.discredits_reference = miss.is_some();
                record.evaluation.unexplained.extend(miss);
            }
            Ok(record)
        })
    }

    /// The user wants a verdict on this very input, so it cannot be skipped.
    fn observe(&mut self, _: u64, record: &Record, _: &mut Feedback) -> Result<(), Error> {
        match &record.skip {
            None => Ok(()),
            Some(_) if record.evaluation.reference_crash.is_some() => Ok(()),
            Some(Skip::Refused(reason)) => {
                Err(Error::Refused { path: self.path.clone(), reason: reason.clone() })
            }
            Some(Skip::Unanswered | Skip::Unusable | Skip::Repeat) => {
                Err(Error::reference_over_limit(&self.path))
            }
        }
    }
}
