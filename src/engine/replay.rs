//! Judges inputs from the corpus and from files.

use std::path::{Path, PathBuf};

use super::Phase;
use super::jury::{Answer, Expectation, Jury};
use super::outcome::{Origin, Verdict};
use super::session::{Done, Job, Record, Session, Skip};
use crate::corpus::{self, Stored};
use crate::exec::Conditions;
use crate::model::{Case, Error};
use crate::problem::Problem;
use crate::text::counted;

impl Session<'_> {
    /// Replays the corpus against the reference, or else the stored answers.
    /// Returns how many cases there are, and how many of them could not be judged in full.
    pub fn replay(&mut self) -> Result<(u64, u64), Error> {
        let Some(corpus) = &self.problem.corpus else { return Ok((0, 0)) };
        let (paths, problem, jury) = (corpus.inputs()?, self.problem, self.jury);
        let (cases, mut unjudged) = (paths.len() as u64, 0);
        let work = |position, solutions: &[usize], conditions: Conditions| {
            replay(&paths[position as usize], problem, jury, solutions, conditions)
        };
        self.sweep(Phase::Replaying { cases }, (cases, None), work, |counts, record| {
            counts.replayed += u64::from(record.tests > 0);
            unjudged += u64::from(record.skip.is_some());
            Ok(())
        })?;
        Ok((cases, unjudged))
    }

    /// Replays the corpus, and demands that every case be judged.
    pub fn check_corpus(&mut self) -> Result<(), Error> {
        self.shrinks = false;
        let Some(corpus) = &self.problem.corpus else { return Ok(()) };
        match self.replay()? {
            (0, _) => Err(Error::fault(corpus.emptiness(), None)),
            (_, 0) => Ok(()),
            (_, unjudged) => {
                let message = format!(
                    "{} in {} could not be judged; `corpus regen` adds missing answers",
                    counted(unjudged, "case"),
                    corpus.folder.display()
                );
                Err(Error::fault(message, None))
            }
        }
    }

    /// Judges one input that the user has named.
    pub fn try_file(&mut self, path: PathBuf, case: Case) -> Result<(), Error> {
        let (jury, job) = (
            self.jury,
            Job { case, origin: Origin::File(path.clone()), expectation: Expectation::ReferenceOrLimits },
        );
        let work =
            |_, solutions: &[usize], conditions: Conditions| Ok(job.judge(jury, solutions, conditions)?.0);
        let swept =
            self.sweep(Phase::Replaying { cases: 1 }, (1, None), work, |counts, record| match record.skip {
                None => {
                    counts.tests += record.tests;
                    Ok(())
                }
                Some(Skip::Refused(reason)) => Err(Error::Refused { path: path.clone(), reason }),
                Some(_) => Err(Error::out_of_reach(&path)),
            });
        swept.map(drop)
    }
}

fn replay(
    path: &Path,
    problem: &Problem,
    jury: &Jury,
    solutions: &[usize],
    conditions: Conditions,
) -> Result<Done, Error> {
    let admitted = corpus::load(path).and_then(|stored| {
        stored.map(|stored| Ok((problem.admit_stored(path, &stored)?, stored))).transpose()
    });
    let (case, stored) = match admitted {
        Ok(Some(admitted)) => admitted,
        Ok(None) => return Ok(Record::default().into()),
        Err(error) => return Ok(Record::unusable(format!("a stored case was skipped: {error}")).into()),
    };
    let job = Job { expectation: expectation(jury, &stored), case, origin: Origin::Corpus(path.into()) };
    let (mut done, answer) = job.judge(jury, solutions, conditions).map_err(|error| error.on(path))?;
    let record = &mut done.record;
    record.warnings.extend(stored.complaint(path));
    let trouble = match (&record.skip, answer.text(), &stored.answer) {
        (Some(Skip::Refused(reason)), ..) => format!("was skipped: the validator refuses it ({reason})"),
        (Some(_), ..) => "was skipped: the reference passed its limits".into(),
        (None, Some(live), Some(kept)) if jury.disagrees(&job.case.input, live, kept, conditions)? => {
            "has a stored answer that disagrees with the reference; `corpus regen` replaces it".into()
        }
        (None, None, _)
            if answer == Answer::Waived && jury.reference.is_none() && !stored.is_beyond_reference() =>
        {
            record.skip = Some(Skip::Unanswered);
            "has no stored answer, so only a crash or a limit could fail it".into()
        }
        _ => return Ok(done),
    };
    record.warnings.push(format!("{} {trouble}", path.display()));
    Ok(done)
}

fn expectation(jury: &Jury, stored: &Stored) -> Expectation {
    let verdict = stored.origin().and_then(|origin| origin.verdict.as_deref());
    let was_wrong_answer = verdict == Some(Verdict::WrongAnswer.name());
    match (&jury.reference, &stored.answer) {
        _ if stored.is_beyond_reference() => Expectation::Known(Answer::Waived),
        (Some(_), _) => Expectation::ReferenceOrLimits,
        (None, Some(answer)) => Expectation::Known(Answer::Given(answer.as_slice().into())),
        // Only a checker that needs no answer can have found a wrong answer without one.
        (None, None) if was_wrong_answer && jury.checker.program().is_some() => {
            Expectation::Known(Answer::Absent)
        }
        (None, None) => Expectation::Known(Answer::Waived),
    }
}
