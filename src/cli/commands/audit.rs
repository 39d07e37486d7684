//! `audit`: looks for holes in a problem's tests, validators and checker.

use super::load;
use crate::cli::arguments::OptionalProblem;
use crate::cli::given::Given;
use crate::cli::packages::Console;
use crate::model::{Error, Exit};
use crate::problem::{Plan, package};
use crate::report::{self, terminal};
use crate::session::package::audit::{self, Audit};
use crate::sys::interrupt;

pub fn audit(OptionalProblem { problem, options }: &OptionalProblem, given: &Given) -> Result<Exit, Error> {
    let is_package = package::is_package(problem.as_deref().unwrap_or(".".as_ref()));
    // Outside a package `--samples` names the folder of tests, which may have groups.
    let (mut options, mut folder) = (options.clone(), None);
    if !is_package {
        folder = options.samples.take();
    }
    let plan = load(problem.as_deref().or(is_package.then_some(".".as_ref())), &options);
    let (name, is_json) = match &plan {
        Ok(plan) => (plan.name.clone(), plan.reports.json),
        Err(_) => (problem.clone().unwrap_or_default().display().to_string(), options.json),
    };
    let inspect = |plan: Plan| {
        let plan = match plan.package {
            Some(_) => plan,
            None => plan.with_tests_in(&folder.unwrap_or_else(|| plan.folder_of_tests()))?,
        };
        given.refuse_idle(std::slice::from_ref(&plan))?;
        interrupt::install()?;
        plan.package.as_ref().map_or(Ok(Audit::default()), |it| audit::audit(&plan, it, &Console::new(&plan)))
    };
    let (found, is_made) = match plan.and_then(inspect) {
        Ok(found) => (found, true),
        Err(error) => (Audit { complaints: vec![error], ..Audit::default() }, false),
    };
    found.complaints.iter().for_each(terminal::complain);
    if is_json {
        terminal::emit(report::audit::as_json(&name, &found).as_bytes())?;
    } else if is_made {
        terminal::say(&report::audit::describe(&name, &found));
    }
    let exit = if found.holes.is_empty() { Exit::NothingFound } else { Exit::Failed };
    Ok(found.complaints.iter().map(Error::exit).fold(exit, Exit::max))
}
