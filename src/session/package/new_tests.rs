//! Makes stored cases fit to join a package's tests: valid, with a sure answer, and if wanted, as few as will do.

use std::path::{Path, PathBuf};

use super::Grading;
use super::cover::least_cover;
use super::jury::Jury;
use super::matrix::Row;
use crate::corpus::Stored;
use crate::judge::{Answer, Attempt, Judge, Role, Settings};
use crate::model::{Error, Fault, Phase};
use crate::problem::Programs;
use crate::problem::package::Selection;
use crate::session::Watcher;
use crate::sys::unless_interrupted;

pub struct NewTests {
    pub tests: Vec<NewTest>,
    /// Why the other cases are held back, and what else keeps the result from being complete.
    pub complaints: Vec<Error>,
}

pub struct NewTest {
    /// In the corpus.
    pub path: PathBuf,
    pub input: Vec<u8>,
    pub answer: Vec<u8>,
    /// The wrong submissions that fail on it, where they were tried.
    pub fails: Vec<String>,
}

impl<'p> Grading<'p> {
    /// The cases are judged with the flags that they will have in `folder`.
    pub fn new_tests(
        &self,
        stored: Vec<(PathBuf, Stored)>,
        folder: &Path,
        watcher: &dyn Watcher,
    ) -> Result<NewTests, Error> {
        let (mut judge, mut jury) = (self.judge.clone(), self.jury()?);
        if !jury.gives_answers() {
            let plan = self.plan_for(&[], jury.accepted().next());
            judge.reference = Programs::build(&plan, &[Role::Reference])?.judge.reference;
        }
        for judge in [&mut judge, &mut jury.judge] {
            self.package.configure_for_folder(judge, folder);
        }
        let mut new = NewTests { tests: Vec::new(), complaints: Vec::new() };
        watcher.begin(Phase::Replaying { cases: stored.len() as u64 });
        for (done, (path, case)) in (0..).zip(stored) {
            unless_interrupted()?;
            watcher.advance(done);
            match self.answer(&mut judge, &mut jury, &path, &case) {
                Ok(answer) => new.tests.push(NewTest { path, input: case.input, answer, fails: Vec::new() }),
                Err(error) => new.complaints.push(error.on(&path)),
            }
        }
        unless_interrupted().map(|()| new)
    }

    /// The answer with which a stored case may become a test.
    fn answer(
        &self,
        judge: &mut Judge,
        jury: &mut Jury,
        path: &Path,
        case: &Stored,
    ) -> Result<Vec<u8>, Error> {
        let (input, settings) = (&case.input, Settings::plain(judge.limits));
        self.plan.admit_stored(path, case)?;
        if let Some(reason) = judge.refusal(input, settings)? {
            return Err(Error::Refused { path: path.into(), reason });
        }
        if case.is_guessed() && self.plan.guesser().is_some() && !self.plan.is_validated_package() {
            let seen = "it rests on a guessed format, so it may be illegal";
            return Err(Error::fault(seen, "give the package an input validator or an input.fmt"));
        }
        let live = match &case.answer {
            Some(own) if case.has_own_answer() => own.clone(),
            _ if jury.gives_answers() => jury.sure_answer(input)?,
            _ if judge.needs_no_answer() && !jury.needs_answer_files => return Ok(Vec::new()),
            _ => judge
                .answer(input, settings)?
                .answer
                .text()
                .ok_or_else(|| Error::fault("the reference gives no answer", "name another with -r"))?
                .into(),
        };
        if let Some(kept) = case.answer.as_ref().filter(|kept| !jury.agree(input, &live, kept)) {
            let fault = Fault::new(
                "the stored answer is not the one that the submissions give",
                "replace it with `disprove corpus regen`",
            );
            return Err(fault.on_input(input).with_output("Stored", kept).with_output("Given", &live).into());
        }
        // The checker gives up, with a fault, where it rejects an output that is also the answer.
        if !jury.needs_answer_files
            && let Some(rejection) = judge.checker.reject(input, Some(&live), &live, settings)?
        {
            let seen = format!("the checker rejects the answer: {}", rejection.reason);
            return Err(Fault::new(seen, "mend the answer or the checker")
                .on_input(input)
                .with_output("Answer", &live)
                .into());
        }
        Ok(live)
    }

    /// Keeps a smallest set of the tests that catches each wrong submission that any of them catches.
    pub fn keep_least(&self, new: &mut NewTests, folder: &Path, watcher: &dyn Watcher) -> Result<(), Error> {
        let is_wrong = |row: &&Row| {
            row.submission.selection != Selection::LeftOut && row.submission.expectation.must_fail()
        };
        let (wrong, unjudged): (Vec<&Row>, Vec<&Row>) =
            self.rows.iter().filter(is_wrong).partition(|row| row.error.is_none());
        for row in unjudged {
            let why = row.error.as_ref().map(ToString::to_string).unwrap_or_default();
            new.complaints.push(Error::fault(
                format!("{} could not be tried: {why}", row.submission.name),
                "mend it, or name the others with -s",
            ));
        }
        // Any stored case is only a candidate here, and the folder's group may well have tighter limits.
        for refusal in new.complaints.extract_if(.., |error| matches!(error, Error::Refused { .. })) {
            watcher.warn(&refusal.to_string());
        }
        let mut judge = Judge { validators: Vec::new(), ..self.judge.clone() };
        self.package.configure_for_folder(&mut judge, folder);
        let (settings, mut catches) = (Settings::plain(judge.limits), Vec::new());
        watcher.begin(Phase::Replaying { cases: new.tests.len() as u64 });
        for (done, test) in (0..).zip(&mut new.tests) {
            watcher.advance(done);
            let answer = Answer::Given(test.answer[..].into());
            for Row { submission, solution, .. } in wrong.iter().copied() {
                let Some(solution) = *solution else { continue };
                let attempt = judge
                    .attempt(solution, &test.input, &answer, settings)
                    .map_err(|error| error.on(&test.path))?;
                // A failure that its label forbids would make `test` fail, and not catch it.
                if attempt
                    .and_then(Attempt::failure)
                    .is_some_and(|it| submission.expectation.permits_on_new_input(it.verdict))
                {
                    test.fails.push(submission.name.clone());
                }
            }
            catches.push(Vec::from_iter(wrong.iter().map(|row| test.fails.contains(&row.submission.name))));
        }
        for (at, row) in wrong.iter().enumerate() {
            if row.failure.is_none() && !catches.iter().any(|test| test[at]) {
                let seen = format!("neither a test nor a stored case catches {}", row.submission.name);
                new.complaints
                    .push(Error::fault(seen, "search longer, with `disprove run PACKAGE --time 1m`"));
            }
        }
        let (chosen, is_least) = least_cover(&catches);
        if !is_least {
            watcher.warn("there were too many sets to try, so a smaller one may exist");
        }
        let tests = std::mem::take(&mut new.tests).into_iter().enumerate();
        new.tests = tests.filter(|(at, _)| chosen.contains(at)).map(|(_, test)| test).collect();
        Ok(())
    }
}
