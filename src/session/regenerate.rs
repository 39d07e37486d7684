//! `corpus regen`: recomputes stored answers, and gives each known mistake a case that exposes it.

use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::time::Instant;

use rayon::prelude::*;

use super::package::Jury;
use super::{Session, steps};
use crate::corpus::{self, MetadataError, Retention, Stored};
use crate::judge::{Answer, Attempt, Judge, Settings};
use crate::model::{Error, Seed, Shard};
use crate::problem::Plan;
use crate::sync::{lock, pool};
use crate::sys::unless_interrupted;
use crate::triage::{Finding, Patience, SMALL_INPUT};

/// The search for a case that exposes a known mistake is fixed, so that it always finds the same one.
const SEED: Seed = Seed(1);
const CASES: u64 = 10_000;

pub struct Regeneration<'a> {
    plan: &'a Plan,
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
        plan: &'a Plan,
        judge: Judge,
        writes: bool,
        on_change: &'a dyn Fn(&Path, &str),
        on_warning: &'a dyn Fn(&str),
    ) -> Result<Self, Error> {
        if judge.reference.is_none() && !has_no_answers(plan) {
            return Err(Error::Usage(format!(
                "the answers of {} need a reference: give one with -r",
                plan.name
            )));
        }
        Ok(Self {
            plan,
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

    /// Brings the stored answers up to date, and returns the errors of single cases. In a package, the `jury` gives
    /// the answers. Without `force`, nothing is written if that would replace an answer of the user's own.
    pub fn refresh(
        &mut self,
        paths: &[PathBuf],
        jury: Option<Jury>,
        force: bool,
    ) -> Result<Vec<Error>, Error> {
        let (plan, judge, jury) = (self.plan, self.judge.clone(), jury.map(Mutex::new));
        let reviews: Vec<_> = pool(plan.workers, paths.len())?.install(|| {
            paths.par_iter().map_with(judge, |judge, path| review(plan, judge, jury.as_ref(), path)).collect()
        });
        unless_interrupted()?;
        let own_answer = paths.iter().zip(&reviews).find(|(_, review)| {
            matches!(review, Ok(Some(Review::Answered { stored, is_stale: true, .. })) if stored.has_own_answer())
        });
        if let Some((path, _)) = own_answer.filter(|_| self.writes && !force) {
            return Err(Error::Usage(format!(
                "nothing was written, since the reference disagrees with the answer that you stored for {}; mend the reference, or add --force",
                path.display()
            )));
        }
        let mut errors = Vec::new();
        for (path, review) in paths.iter().zip(reviews) {
            match review {
                Err(error) => errors.push(error),
                Ok(None) => {}
                Ok(Some(Review::Unanswerable)) => self.unanswerable += 1,
                Ok(Some(Review::Left(why))) => (self.on_warning)(&why),
                Ok(Some(Review::Answered { stored, input, answer, is_stale })) => {
                    stored.complaint(path).iter().for_each(|complaint| (self.on_warning)(complaint));
                    if is_stale {
                        let why = if stored.answer.is_some() {
                            "the answer is wrong"
                        } else {
                            "the answer is missing"
                        };
                        self.change(&path.with_extension("ans"), why, || {
                            corpus::replace_answer(path, &stored, &answer)
                        })?;
                    }
                    self.answered.push((input, Answer::Given(answer.into())));
                }
            }
        }
        Ok(errors)
    }

    pub fn expose_known_mistakes(&mut self) -> Result<(), Error> {
        let corpus = self.plan.required_corpus()?;
        for mistake in self.plan.known_mistakes() {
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
            self.answered.push((finding.failure.input.into(), finding.failure.answer));
        }
        Ok(())
    }

    fn search(&self) -> Result<Option<Finding>, Error> {
        let (generator, clock) = (self.plan.default_generator(SEED), Instant::now());
        let mut session = Session::new(self.plan, self.judge.clone(), generator, SEED, &(), &clock)?;
        (session.shrinks, session.patience, session.corpus) = (true, Patience::Endless, None);
        steps::generate(&mut session, Shard::WHOLE, Some(CASES), None, Vec::new())?;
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

/// What is to become of one stored case.
enum Review {
    /// It needs no answer, or is too large to ask the reference about again.
    Unanswerable,
    /// It is no input of this problem any more, for this reason.
    Left(String),
    Answered {
        stored: Box<Stored>,
        input: Vec<u8>,
        answer: Vec<u8>,
        is_stale: bool,
    },
}

/// `None` where another run has just removed the case.
fn review(
    plan: &Plan,
    judge: &mut Judge,
    jury: Option<&Mutex<Jury>>,
    path: &Path,
) -> Result<Option<Review>, Error> {
    unless_interrupted()?;
    let Some(stored) = corpus::load(path)? else { return Ok(None) };
    if has_no_answers(plan) || (stored.is_beyond_reference() && stored.input.len() > SMALL_INPUT) {
        return Ok(Some(Review::Unanswerable));
    }
    let leave = |why: Error| Ok(Some(Review::Left(format!("a stored case was left as it is: {why}"))));
    let input = match plan.admit_stored(path, &stored) {
        // Only the release that wrote these files knows what they mean.
        _ if matches!(stored.metadata, Some(Err(MetadataError::Newer(_)))) => {
            return Ok(stored.complaint(path).map(Review::Left));
        }
        Ok(case) => case.input,
        Err(error) => return leave(error),
    };
    let fast = Settings::fast(judge.limits);
    if let Some(reason) = judge.refusal(&input, fast).map_err(|error| error.on(path))? {
        return leave(Error::Refused { path: path.into(), reason });
    }
    let is_stale = |judge: &mut Judge, live: &[u8]| {
        stored.answer.as_ref().map_or(Ok(true), |kept| judge.rejects(&input, Some(live), kept, fast))
    };
    let mut ask = |settings| {
        let answer = match jury {
            Some(jury) => Some(lock(jury).sure_answer(&input)?),
            None => judge.answer(&input, settings)?.answer.text().map(<[u8]>::to_vec),
        };
        answer.map(|answer| Ok::<_, Error>((is_stale(judge, &answer)?, answer))).transpose()
    };
    let mut given = ask(fast).map_err(|error| error.on(path))?;
    // What is written comes from a plain run, as the jury's are.
    if jury.is_none() && matches!(given, Some((true, _))) {
        given = ask(Settings::plain(fast.limits))?;
    }
    match given {
        None if stored.is_beyond_reference() => Ok(Some(Review::Unanswerable)),
        None => Err(Error::reference_over_limit(path)),
        Some((true, answer)) if answer.trim_ascii().is_empty() && stored.answer.is_some() => {
            let why = "the reference printed nothing, so the stored answer stays";
            Err(Error::fault(why, "if the right answer is empty, delete the stored one").on(path))
        }
        Some((is_stale, answer)) => {
            Ok(Some(Review::Answered { stored: Box::new(stored), input, answer, is_stale }))
        }
    }
}

/// An interactor judges by itself, unless a checker follows it.
fn has_no_answers(plan: &Plan) -> bool {
    plan.interactor.is_some() && plan.checker.is_none()
}
