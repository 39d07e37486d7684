//! `corpus list`, `add` and `check`.

use std::path::{Path, PathBuf};

use super::{build, each, load};
use crate::cli::arguments::{OneProblem, OptionalProblem, Problems};
use crate::cli::given::Given;
use crate::cli::packages;
use crate::cli::run_all::run_all;
use crate::corpus::{self, Corpus, Provenance, Retention, Saved, Stored};
use crate::judge::{Answer, Evaluation, Role, Settings};
use crate::model::{Bytes, Error, Exit};
use crate::problem;
use crate::report::terminal;
use crate::session::steps;
use crate::sys::file;
use crate::text::one_line;

pub fn list(OptionalProblem { problem, options }: &OptionalProblem) -> Result<Exit, Error> {
    let problem = load(problem.as_deref(), options)?;
    let corpus = problem.required_corpus()?;
    let paths = corpus.inputs()?;
    if paths.is_empty() {
        terminal::remark(&one_line(&corpus.empty_message()));
    }
    each(&paths, |path| {
        let Some(stored) = corpus::load(path)? else { return Ok(()) };
        stored.complaint(path).iter().for_each(|complaint| terminal::warn(complaint));
        let origin = stored.origin().map(ToString::to_string).filter(|origin| !origin.is_empty());
        let origin = origin.unwrap_or("origin unknown".into());
        let unanswered = if stored.answer.is_none() { ", no answer" } else { "" };
        let size = Bytes(stored.input.len() as u64).to_string();
        terminal::say(&one_line(&format!("{}  {size:>9}  {origin}{unanswered}", path.display())));
        Ok(())
    })
}

pub fn add(
    OneProblem { problem, options }: &OneProblem,
    files: &[PathBuf],
    given: &Given,
) -> Result<Exit, Error> {
    let problem = load(Some(problem), options)?;
    given.refuse_idle(std::slice::from_ref(&problem))?;
    let (corpus, mut jury) = (problem.required_corpus()?, packages::jury(&problem)?);
    let roles: &[Role] =
        if jury.is_some() { &[Role::Validator] } else { &[Role::Reference, Role::Validator] };
    let mut judge = build(&problem, roles)?.judge;
    if judge.reference.is_none() && jury.is_none() {
        terminal::warn("there is no reference (-r), so the inputs are stored without answers");
    }
    let settings = Settings::plain(judge.limits);
    each(files, |path| {
        let (input, path) = (problem.read_input(Some(path))?.input, file::shown(path));
        if let Some(answer) = answer_beside(path)? {
            return match judge.refusal(&input, settings)? {
                Some(reason) => Err(Error::Refused { path: path.into(), reason }),
                None => add_with_own_answer(corpus, path, &input, &answer),
            };
        }
        let Evaluation { refusal, answer, .. } = judge.answer(&input, settings)?;
        if let Some(reason) = refusal {
            return Err(Error::Refused { path: path.into(), reason });
        }
        if answer == Answer::ReferenceOverLimit {
            return Err(Error::reference_over_limit(path));
        }
        // An input whose answer is in dispute is worth keeping, but without one.
        let verdict = jury.as_mut().map(|jury| jury.sure_answer(&input)).transpose();
        let answer = verdict.as_ref().ok().and_then(|ruled| ruled.as_deref().or(answer.text()));
        if answer.is_some_and(|answer| answer.trim_ascii().is_empty()) {
            terminal::warn(&format!("the reference printed nothing for {}", path.display()));
        }
        let saved = corpus.save(&input, answer, Provenance::of_file(path), Retention::Permanent)?;
        announce(path, &saved);
        verdict.map(drop).map_err(|error| error.on(path))
    })
}

/// The user's answer to `NAME.in`, in `NAME.ans` or `NAME.out`.
fn answer_beside(path: &Path) -> Result<Option<Vec<u8>>, Error> {
    let case =
        path.extension().is_some_and(|ending| ending == "in").then(|| corpus::load(path)).transpose()?;
    Ok(case.flatten().filter(Stored::has_own_answer).and_then(|case| case.answer))
}

fn add_with_own_answer(corpus: &Corpus, path: &Path, input: &[u8], answer: &[u8]) -> Result<(), Error> {
    let saved = corpus.save_with_own_answer(input, answer, Provenance::of_file(path))?;
    announce(path, &saved);
    match corpus::load(&saved.path)?.and_then(|case| case.answer) {
        Some(kept) if kept.trim_ascii() != answer.trim_ascii() => Err(Error::Usage(format!(
            "{} is not the answer that lies beside {}; delete the one that is wrong",
            saved.path.with_extension("ans").display(),
            path.display()
        ))),
        _ => Ok(()),
    }
}

fn announce(path: &Path, saved: &Saved) {
    let verb = if saved.is_new { "stored as" } else { "is there already, as" };
    terminal::say(&one_line(&format!("{} {verb} {}", path.display(), saved.path.display())));
}

pub fn check(Problems { problems, options }: &Problems, given: &Given) -> Exit {
    run_all(
        given,
        (problems, options),
        problem::load_all(problems, options, problem::Need::Judging),
        |reporter, problems| {
            for problem in problems {
                problem.required_corpus()?;
                let roles = [Role::Solution, Role::Validator, Role::Checker];
                match &problem.package {
                    Some(package) => packages::check_corpus(reporter, (problem, package), &roles)?,
                    None => reporter.test(problem, &roles, steps::check_corpus),
                }
            }
            Ok(())
        },
    )
}
