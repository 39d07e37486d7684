//! `corpus regen`: recomputes stored answers, and gives each known mistake a case that exposes it.

use std::path::Path;
use std::time::Instant;

use super::{Session, plans};
use crate::corpus::{self, MetadataError, Retention};
use crate::judge::{Answer, Attempt, Judge, Settings};
use crate::model::{Error, Seed, Shard};
use crate::problem::Problem;
use crate::triage::{Finding, SMALL_INPUT};

/// The search for a case that exposes a known mistake is fixed, so that it always finds the same one.
const SEED: Seed = Seed(1);
const CASES: u64 = 10_000;

pub struct Regeneration<'a> {
    problem: &'a Problem,
    judge: Judge,
    writes: bool,
    /// Hears of each file that changes, or would, with the reason.
    on_change: &'a dyn Fn(&Path, &str),
    on_warning: &'a dyn Fn(&str),
    /// The inputs, stored or about to be, with their right answers.
    answered: Vec<(Vec<u8>, Answer)>,
    /// Stored cases that need no answer, or are too large to ask the reference about again.
    unanswerable: u64,
    pub changes: u64,
}

impl<'a> Regeneration<'a> {
    pub fn new(
        problem: &'a Problem,
        judge: Judge,
        writes: bool,
        on_change: &'a dyn Fn(&Path, &str),
        on_warning: &'a dyn Fn(&str),
    ) -> Result<Self, Error> {
        if judge.reference.is_none() && !has_no_answers(problem) {
            return Err(Error::Usage(format!(
                "the answers of {} need a reference: give one with -r",
                problem.name
            )));
        }
        Ok(Self {
            problem,
            judge,
            writes,
            on_change,
            on_warning,
            answered: Vec::new(),
            unanswerable: 0,
            changes: 0,
        })
    }

    pub fn cases(&self) -> u64 {
        self.answered.len() as u64 + self.unanswerable
    }

    pub fn refresh(&mut self, path: &Path) -> Result<(), Error> {
        let Some(stored) = corpus::load(path)? else { return Ok(()) };
        if has_no_answers(self.problem) || (stored.is_beyond_reference() && stored.input.len() > SMALL_INPUT)
        {
            self.unanswerable += 1;
            return Ok(());
        }
        let (judge, on_warning) = (&mut self.judge, self.on_warning);
        let fast = Settings::fast(judge.limits);
        stored.complaint(path).iter().for_each(|complaint| on_warning(complaint));
        let skip = |why: Error| {
            on_warning(&format!("a stored case was left as it is: {why}"));
            Ok(())
        };
        let input = match self.problem.admit_stored(path, &stored) {
            // Only the release that wrote these files knows what they mean.
            _ if matches!(stored.metadata, Some(Err(MetadataError::Newer(_)))) => return Ok(()),
            Ok(case) => case.input,
            Err(error) => return skip(error),
        };
        let is_stale = |judge: &mut Judge, answer: &Answer| match (answer.text(), &stored.answer) {
            (Some(live), Some(kept)) => judge.rejects(&input, Some(live), kept, fast),
            (live, _) => Ok(live.is_some()),
        };
        let mut evaluation = judge.answer(&input, fast).map_err(|error| error.on(path))?;
        if let Some(reason) = evaluation.refusal {
            return skip(Error::Refused { path: path.into(), reason });
        }
        // What is written comes from a plain run.
        if is_stale(judge, &evaluation.answer)? {
            evaluation = judge.answer(&input, Settings::plain(judge.limits))?;
        }
        let Some(text) = evaluation.answer.text() else {
            let error = Error::reference_over_limit(path);
            return if stored.answer.is_some() { Err(error) } else { skip(error) };
        };
        if is_stale(judge, &evaluation.answer)? {
            if text.trim_ascii().is_empty() && stored.answer.is_some() {
                let why = "the reference printed nothing, so the stored answer stays";
                return Err(Error::fault(why, "if the right answer is empty, delete the stored one").on(path));
            }
            let why = if stored.answer.is_some() { "the answer is wrong" } else { "the answer is missing" };
            self.change(&path.with_extension("ans"), why, || corpus::replace_answer(path, &stored, text))?;
        }
        self.answered.push((input, evaluation.answer));
        Ok(())
    }

    pub fn expose_known_mistakes(&mut self) -> Result<(), Error> {
        let corpus = self.problem.required_corpus()?;
        for mistake in self.problem.known_mistakes() {
            let name = mistake.name.clone();
            self.judge.solutions = vec![mistake];
            let plain = Settings::plain(self.judge.limits);
            let exposes = |(input, answer): &(Vec<u8>, Answer)| {
                matches!(self.judge.attempt(0, input, answer, plain), Ok(Some(Attempt::Failed(_))))
            };
            if self.answered.iter().any(exposes) {
                continue;
            }
            let finding = self.search()?.ok_or_else(|| {
                Error::fault(
                    format!("no case exposes {name}"),
                    "add a case that does, with `disprove corpus add`",
                )
            })?;
            let failure = &finding.failure;
            let save = || {
                corpus
                    .save(
                        &failure.input,
                        failure.answer.text(),
                        finding.provenance(&name, SEED),
                        Retention::Permanent,
                    )
                    .map(drop)
            };
            self.change(&corpus.path_of(&failure.input), &format!("no other case exposes {name}"), save)?;
            self.answered.push((finding.failure.input, finding.failure.answer));
        }
        Ok(())
    }

    fn search(&self) -> Result<Option<Finding>, Error> {
        let (generator, clock) = (self.problem.default_generator(SEED), Instant::now());
        let mut session = Session::new(self.problem, self.judge.clone(), generator, SEED, &(), &clock)?;
        (session.shrinks, session.corpus) = (true, None);
        plans::generate(&mut session, Shard::WHOLE, Some(CASES), None, Vec::new())?;
        Ok(session.finish(Ok(())).pop().and_then(|outcome| outcome.finding))
    }

    fn change(
        &mut self,
        path: &Path,
        why: &str,
        write: impl FnOnce() -> Result<(), Error>,
    ) -> Result<(), Error> {
        if self.writes {
            write()?;
        }
        self.changes += 1;
        (self.on_change)(path, why);
        Ok(())
    }
}

/// An interactor judges by itself, unless a checker follows it.
fn has_no_answers(problem: &Problem) -> bool {
    problem.options.interactor.is_some() && problem.options.checker.is_empty()
}
