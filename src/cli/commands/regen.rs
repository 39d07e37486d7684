//! `corpus regen`: recomputes answers, and gives each known mistake a case that exposes it.

use std::path::Path;

use crate::builtin::Builtin;
use crate::cli::arguments::Problems;
use crate::cli::cast::Role;
use crate::cli::project::{self, Project};
use crate::corpus::{self, MetadataError};
use crate::engine::{Answer, Budget, Jury, SMALL_INPUT, Session, Shard, Status};
use crate::exec::{Conditions, Named};
use crate::generator::Seeded;
use crate::model::{Error, Exit, Seed, Size};
use crate::problem::Problem;
use crate::report::terminal;
use crate::sys::{interrupt, unless_interrupted};
use crate::text::{counted, one_line};

const SEED: Seed = Seed(1);
const CASES: u64 = 10_000;

struct Regeneration<'a> {
    project: &'a Project,
    jury: Jury,
    writes: bool,
    /// The inputs, stored or about to be, with their right answers.
    cases: Vec<(Vec<u8>, Answer)>,
    /// Stored cases that are too large to ask the reference about again.
    unanswerable: u64,
    changes: u64,
}

pub fn regen(Problems { problems, options }: &Problems, check: bool) -> Result<Exit, Error> {
    interrupt::install()?;
    let mut exit = Exit::NothingFound;
    for project in &project::load_all(problems, options)? {
        let (corpus, jury) =
            (project.corpus()?, project.cast(&[Role::Reference, Role::Validator, Role::Checker])?.jury);
        if jury.reference.is_none() {
            return Err(Error::Usage(format!(
                "the answers of {} need a reference: give one with -r",
                project.problem.name
            )));
        }
        let mut regeneration =
            Regeneration { project, jury, writes: !check, cases: Vec::new(), unanswerable: 0, changes: 0 };
        let paths = corpus.inputs()?;
        if paths.is_empty() && project.problem.builtin.is_none() {
            terminal::warn(&corpus.emptiness());
        }
        exit = exit.max(crate::cli::each(&paths, |path| regeneration.refresh(path))?);
        if let Some(builtin) = project.problem.builtin {
            regeneration.expose_mistakes(builtin)?;
        }
        let (changes, verb) = (regeneration.changes, if check { "needed" } else { "made" });
        let cases = counted(regeneration.cases.len() as u64 + regeneration.unanswerable, "case");
        terminal::say(&one_line(&format!(
            "{}: {cases}, {} {verb}",
            project.problem.name,
            counted(changes, "change")
        )));
        exit = exit.max(if check && changes > 0 { Exit::Failed } else { Exit::NothingFound });
    }
    Ok(exit)
}

impl Regeneration<'_> {
    fn refresh(&mut self, path: &Path) -> Result<(), Error> {
        let Some(stored) = corpus::load(path)? else { return Ok(()) };
        if stored.is_beyond_reference() && stored.input.len() > SMALL_INPUT {
            self.unanswerable += 1;
            return Ok(());
        }
        let (jury, conditions) = (&self.jury, Conditions::warm(self.jury.limits));
        stored.complaint(path).iter().for_each(|complaint| terminal::warn(complaint));
        let skip = |why: Error| {
            terminal::warn(&format!("a stored case was left as it is: {why}"));
            Ok(())
        };
        let input = match self.project.problem.admit_stored(path, &stored) {
            // What its files mean is for that release to say.
            _ if matches!(stored.metadata, Some(Err(MetadataError::Newer(_)))) => return Ok(()),
            Ok(case) => case.input,
            Err(error) => return skip(error),
        };
        if let Some(reason) = jury.refusal(&input, conditions)? {
            return skip(Error::Refused { path: path.into(), reason });
        }
        let is_stale = |answer: &Answer| match (answer.text(), &stored.answer) {
            (Some(live), Some(kept)) => jury.disagrees(&input, live, kept, conditions),
            (live, _) => Ok(live.is_some()),
        };
        let mut answer = jury.answer(&input, conditions).map_err(|error| error.on(path))?;
        // What is written comes from a plain run.
        if is_stale(&answer)? {
            answer = jury.answer(&input, Conditions::plain(jury.limits))?;
        }
        let Some(text) = answer.text() else {
            return if stored.answer.is_some() {
                Err(Error::out_of_reach(path))
            } else {
                skip(Error::out_of_reach(path))
            };
        };
        if is_stale(&answer)? {
            let what = if stored.answer.is_some() { "the answer is wrong" } else { "the answer is missing" };
            self.change(&path.with_extension("ans"), what, || corpus::replace_answer(path, &stored, text))?;
        }
        self.cases.push((input, answer));
        Ok(())
    }

    fn expose_mistakes(&mut self, builtin: &'static dyn Builtin) -> Result<(), Error> {
        let (project, conditions) = (self.project, Conditions::plain(self.jury.limits));
        let unstored = Problem {
            name: project.problem.name.clone(),
            builtin: Some(builtin),
            format: project.problem.format.clone(),
            corpus: None,
        };
        let generator = Seeded { source: builtin, seed: SEED, size: Size::Max };
        for mistake in builtin.mistakes() {
            let name = format!("builtin:{}", mistake.name);
            self.jury.solutions = vec![Named {
                role: "the solution",
                name: name.clone(),
                program: crate::exec::named::Pool::new(crate::exec::named::builtin(
                    mistake.solve,
                    crate::builtin::OUTPUT_CAP,
                )),
            }];
            let exposes = |(input, answer): &(Vec<u8>, Answer)| {
                self.jury
                    .attempt(0, input, answer, conditions)
                    .is_ok_and(|attempt| attempt.failure().is_some())
            };
            if self.cases.iter().any(exposes) {
                continue;
            }
            let mut session = Session::new(&unstored, &self.jury, SEED, project.options.workers(), &())?;
            session.generator = Some(&generator);
            let searched =
                session.stress(Budget { shard: Shard::WHOLE, end: Some(CASES), time: None }).map(drop);
            searched.and_then(|()| unless_interrupted())?;
            let found =
                session.finish(Ok(())).into_iter().find(|outcome| matches!(outcome.status, Status::Failed));
            let finding = found
                .and_then(|outcome| outcome.finding)
                .ok_or_else(|| Error::fault(format!("no case exposes {name}"), None))?;
            let (corpus, failure) = (project.corpus()?, &finding.failure);
            let save = || {
                corpus.save(&failure.input, failure.answer.text(), finding.provenance(&name, SEED)).map(drop)
            };
            self.change(&corpus.path_of(&failure.input), &format!("no other case exposes {name}"), save)?;
            self.cases.push((finding.failure.input, finding.failure.answer));
        }
        Ok(())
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
        terminal::say(&one_line(&format!(
            "{} {}: {why}",
            if self.writes { "wrote" } else { "would write" },
            path.display()
        )));
        Ok(())
    }
}
