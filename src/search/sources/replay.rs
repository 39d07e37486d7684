//! The cases of the corpus, against the reference or else their stored answers.

use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::one_by_one;
use crate::corpus::{self, Stored};
use crate::judge::{Answer, AnswerFrom, Judge};
use crate::model::{Error, Origin, Verdict};
use crate::problem::Problem;
use crate::search::{Feedback, Job, Proposal, Record, Skip, Source, Worker};

pub struct Replay<'a> {
    problem: &'a Problem,
    paths: Arc<[PathBuf]>,
    /// The cases that could not be judged in full.
    pub unjudged: u64,
}

impl<'a> Replay<'a> {
    pub fn new(problem: &'a Problem) -> Result<Self, Error> {
        let paths = problem.corpus.as_ref().map_or(Ok(Vec::new()), |corpus| corpus.inputs())?;
        Ok(Self { problem, paths: paths.into(), unjudged: 0 })
    }
}

impl<'a> Source<'a> for Replay<'a> {
    fn count(&self) -> u64 {
        self.paths.len() as u64
    }

    fn propose(&mut self, positions: Range<u64>, _: &Feedback) -> Job<'a> {
        let (problem, paths) = (self.problem, Arc::clone(&self.paths));
        one_by_one(positions, move |position, worker| replay(&paths[position], problem, worker))
    }

    fn observe(&mut self, _: u64, record: &Record, _: &mut Feedback) -> Result<(), Error> {
        self.unjudged += u64::from(record.skip.is_some());
        Ok(())
    }
}

fn replay(path: &Path, problem: &Problem, worker: &mut Worker) -> Result<Record, Error> {
    let origin = Origin::Corpus(path.into());
    let admitted = corpus::load(path).and_then(|stored| {
        stored.map(|stored| Ok((problem.admit_stored(path, &stored)?, stored))).transpose()
    });
    let (case, stored) = match admitted {
        Ok(Some(admitted)) => admitted,
        Ok(None) => return Ok(Record::empty(origin)),
        Err(error) => return Ok(Record::unusable(origin, format!("a stored case was skipped: {error}"))),
    };
    let usual = worker.judge.has_guessed_inputs;
    worker.judge.has_guessed_inputs |= stored.is_guessed();
    let judged = worker.judge_one(Proposal { case, origin, answer_from: answer_from(worker.judge, &stored) });
    worker.judge.has_guessed_inputs = usual;
    let mut record =
        judged.and_then(Record::unless_only_the_reference_failed).map_err(|error| error.on(path))?;
    record.warnings.extend(stored.complaint(path));
    let (judge, answer) = (&mut *worker.judge, &record.evaluation.answer);
    let trouble = match (&record.skip, answer.text(), &stored.answer) {
        (Some(Skip::Refused(reason)), ..) if stored.is_guessed() => {
            format!("was skipped: it was guessed, and is illegal ({reason})")
        }
        (Some(Skip::Refused(reason)), ..) => format!("was skipped: the validator refuses it ({reason})"),
        (Some(_), ..) => "was skipped: the reference passed its limits".into(),
        (None, Some(live), Some(kept))
            if judge.rejects(&record.case.input, Some(live), kept, worker.settings)? =>
        {
            "has a stored answer that disagrees with the reference; `corpus regen` replaces it".into()
        }
        (None, None, _)
            if *answer == Answer::Unchecked && judge.reference.is_none() && !stored.is_beyond_reference() =>
        {
            record.skip = Some(Skip::Unanswered);
            "has no stored answer, so only a crash or a limit could fail it".into()
        }
        _ => return Ok(record),
    };
    record.warnings.push(format!("{} {trouble}", path.display()));
    Ok(record)
}

fn answer_from(judge: &Judge, stored: &Stored) -> AnswerFrom {
    let verdict = stored.origin().and_then(|origin| origin.verdict.as_deref());
    let was_wrong_answer = verdict == Some(Verdict::WrongAnswer.name());
    AnswerFrom::Known(match (&judge.reference, &stored.answer) {
        _ if stored.is_beyond_reference() => {
            if was_wrong_answer {
                Answer::OwnOutput
            } else {
                Answer::Unchecked
            }
        }
        (Some(_), _) => return AnswerFrom::ReferenceIfAble,
        (None, Some(answer)) => Answer::Given(answer.as_slice().into()),
        // A wrong answer was stored with no answer, so the checker has shown that it needs none.
        (None, None) if was_wrong_answer && judge.judging_programs().next().is_some() => Answer::CheckerAlone,
        (None, None) => Answer::Unchecked,
    })
}
