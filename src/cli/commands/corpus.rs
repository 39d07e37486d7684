//! `corpus list`, `add` and `check`.

use std::path::PathBuf;

use super::{build, each, load};
use crate::cli::arguments::{OneProblem, OptionalProblem, Problems};
use crate::cli::given::Given;
use crate::cli::run_all::run_all;
use crate::corpus::{self, Provenance, Retention};
use crate::judge::{Answer, Evaluation, Role, Settings};
use crate::model::{Bytes, Error, Exit};
use crate::problem;
use crate::report::terminal;
use crate::session::plans;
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

pub fn add(OneProblem { problem, options }: &OneProblem, files: &[PathBuf]) -> Result<Exit, Error> {
    let problem = load(Some(problem), options)?;
    let (corpus, mut judge) =
        (problem.required_corpus()?, build(&problem, &[Role::Reference, Role::Validator])?.judge);
    if judge.reference.is_none() {
        terminal::warn("there is no reference (-r), so the inputs are stored without answers");
    }
    let settings = Settings::plain(judge.limits);
    each(files, |path| {
        let (input, path) = (problem.read_input(Some(path))?.input, file::shown(path));
        let Evaluation { refusal, answer, .. } = judge.answer(&input, settings)?;
        if let Some(reason) = refusal {
            return Err(Error::Refused { path: path.into(), reason });
        }
        if answer == Answer::ReferenceOverLimit {
            return Err(Error::reference_over_limit(path));
        }
        if answer.text().is_some_and(|answer| answer.trim_ascii().is_empty()) {
            terminal::warn(&format!("the reference printed nothing for {}", path.display()));
        }
        let saved = corpus.save(&input, answer.text(), Provenance::of_file(path), Retention::Permanent)?;
        let verb = if saved.is_new { "stored as" } else { "is there already, as" };
        terminal::say(&one_line(&format!("{} {verb} {}", path.display(), saved.path.display())));
        Ok(())
    })
}

pub fn check(Problems { problems, options }: &Problems, given: &Given) -> Exit {
    run_all(given, (problems, options), problem::load_all(problems, options), |reporter, problems| {
        for problem in problems {
            problem.required_corpus()?;
            reporter.test(problem, &[Role::Solution, Role::Validator, Role::Checker], plans::check_corpus);
        }
        Ok(())
    })
}
