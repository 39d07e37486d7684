//! Makes stored cases fit to join a package's tests: valid, with an answer, and if wanted, as few as will do.

use std::path::PathBuf;

use super::cover::least_cover;
use crate::corpus::Stored;
use crate::judge::{Answer, AnswerFrom, Role, Settings};
use crate::model::{Error, Phase};
use crate::problem::package::Package;
use crate::problem::{Problem, Programs};
use crate::session::Watcher;
use crate::sys::unless_interrupted;

pub struct NewTest {
    /// In the corpus.
    pub path: PathBuf,
    pub input: Vec<u8>,
    pub answer: Vec<u8>,
    /// The wrong submissions that fail on it, where they were tried.
    pub fails: Vec<String>,
}

/// With `least`, only a smallest set that fails each wrong submission that any of them fails.
pub fn new_tests(
    problem: &Problem,
    package: &Package,
    stored: Vec<(PathBuf, Stored)>,
    least: bool,
    watcher: &dyn Watcher,
) -> Result<Vec<NewTest>, Error> {
    let wrong = package.selected().filter(|submission| least && submission.expectation.must_fail());
    let wrong: Vec<_> = wrong.filter_map(|submission| submission.program.clone().ok()).collect();
    if least && wrong.is_empty() {
        return Err(Error::Usage(format!("{} has no wrong submission to pick cases for", problem.name)));
    }
    let reference =
        problem.options.reference.clone().filter(|_| stored.iter().any(|(_, case)| case.answer.is_none()));
    let roles = [Role::Validator, Role::Reference, Role::Solution, Role::Checker];
    watcher.begin(Phase::Building);
    let Programs { mut judge, broken, .. } = Programs::build(
        &problem.with_programs(wrong, reference, problem.options.time_limit),
        &roles[..if least { 4 } else { 2 }],
    )?;
    broken.iter().for_each(|(_, error)| watcher.warn(&error.to_string()));
    let (settings, solutions) = (Settings::plain(judge.limits), Vec::from_iter(0..judge.solutions.len()));
    let (mut tests, mut fails) = (Vec::new(), Vec::new());
    watcher.begin(Phase::Replaying { cases: stored.len() as u64 });
    for (done, (path, case)) in (0..).zip(stored) {
        unless_interrupted()?;
        watcher.advance(done);
        let source = case
            .answer
            .as_deref()
            .map_or(AnswerFrom::Reference, |it| AnswerFrom::Known(Answer::Given(it.into())));
        let evaluation =
            judge.judge_one(&case.input, &source, &solutions, settings).map_err(|error| error.on(&path))?;
        let answer = match (&evaluation.refusal, evaluation.answer.text()) {
            (None, Some(answer)) => answer.to_vec(),
            (None, None) if problem.options.interactor.is_some() && problem.options.checker.is_empty() => {
                Vec::new()
            }
            (refusal, _) => {
                let why = refusal.as_ref().map_or("the reference gives no answer".into(), |it| {
                    format!("a validator refuses it ({it})")
                });
                watcher.warn(&format!("{} was left out: {why}", path.display()));
                continue;
            }
        };
        if case.is_guessed() && !problem.is_validated_package() {
            watcher.warn(&format!(
                "{} rests on a guessed format, so check it against the statement",
                path.display()
            ));
        }
        let failed: Vec<usize> = evaluation.into_failures().map(|(solution, _)| solution).collect();
        fails.push(solutions.iter().map(|solution| failed.contains(solution)).collect::<Vec<_>>());
        let names = failed.iter().map(|&solution| judge.solutions[solution].name.clone());
        tests.push(NewTest { path, input: case.input, answer, fails: names.collect() });
    }
    if !least {
        return Ok(tests);
    }
    let missed = solutions.iter().filter(|&&solution| !fails.iter().any(|case| case[solution]));
    if let missed @ [_, ..] =
        &missed.map(|&solution| judge.solutions[solution].name.as_str()).collect::<Vec<_>>()[..]
    {
        watcher.warn(&format!(
            "no stored case fails these, so they are left to the package's tests: {}",
            missed.join(", ")
        ));
    }
    let (chosen, is_least) = least_cover(&fails);
    if !is_least {
        watcher.warn("there were too many sets to try, so a smaller one may exist");
    }
    Ok(tests.into_iter().enumerate().filter(|(at, _)| chosen.contains(at)).map(|(_, test)| test).collect())
}
