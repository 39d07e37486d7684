//! `build`: chooses a test set, and writes it with its answers.

use std::path::Path;

use super::load;
use crate::cli::arguments::OptionalProblem;
use crate::cli::given::Given;
use crate::cli::packages::Console;
use crate::model::{Error, Exit};
use crate::problem::{self, Need, Options, Plan};
use crate::report::{terminal, test_set as report};
use crate::sys::{file, interrupt};
use crate::test_set::{self, Request};
use crate::text::{counted, one_line};

pub fn build(
    OptionalProblem { problem, options }: &OptionalProblem,
    request: Request,
    given: &Given,
) -> Result<Exit, Error> {
    let mut plan = load(problem.as_deref(), options)?;
    given.refuse_idle(std::slice::from_ref(&plan))?;
    if let Some(missing) = missing_settings(&plan).first().filter(|_| request.check) {
        terminal::say(&one_line(&format!("would write {}", missing.0.display())));
        return Ok(Exit::Failed);
    }
    if !missing_settings(&plan).is_empty() && request.out.is_none() {
        plan = with_settings(&plan, problem.as_deref(), options)?;
    }
    interrupt::install()?;
    let request =
        Request { tests: options.cases.map(|count| usize::try_from(count).unwrap_or(usize::MAX)), ..request };
    let built = test_set::build(&plan, request, &Console::new(&plan))?;
    if !request.check {
        terminal::say(&report::built(&built));
        return Ok(Exit::NothingFound);
    }
    let changes = report::changes(&built);
    terminal::say(
        changes
            .as_ref()
            .unwrap_or(&format!("{}, all up to date.", counted(built.tests.len() as u64, "test"))),
    );
    Ok(if changes.is_some() { Exit::Failed } else { Exit::NothingFound })
}

fn missing_settings(plan: &Plan) -> Vec<&(std::path::PathBuf, String)> {
    plan.package.iter().flat_map(|package| package.listed.missing_settings()).collect()
}

/// The settings that `generators.yaml` lists give flags to the validators, so the package is read again once they are there.
fn with_settings(plan: &Plan, problem: Option<&Path>, options: &Options) -> Result<Plan, Error> {
    for (path, text) in missing_settings(plan) {
        file::write(path, text.as_bytes())?;
        terminal::note(&format!("wrote {}, as generators.yaml has it", path.display()));
    }
    problem::load(problem, options, Need::Judging)
}
