//! `shrink`: an input that is known to fail goes the way of a generated one.

use std::path::Path;

use crate::cli::arguments::OneProblem;
use crate::cli::relevance::Given;
use crate::cli::run_all::run_all;
use crate::judge::Role;
use crate::model::Exit;
use crate::problem;
use crate::session::plans;
use crate::sys::interrupt;

const ROLES: [Role; 4] = [Role::Solution, Role::Reference, Role::Validator, Role::Checker];

pub fn shrink(OneProblem { problem, options }: &OneProblem, file: &Path, given: &Given) -> Exit {
    let problems = problem::load(Some(problem), options).map(|problem| vec![problem]);
    run_all(given, (std::slice::from_ref(problem), options), problems, |reporter, problems| {
        for problem in problems {
            interrupt::install()?;
            let case = problem.read_input(Some(file))?;
            reporter.test(problem, &ROLES, |session| plans::shrink(session, file, case));
        }
        Ok(())
    })
}
