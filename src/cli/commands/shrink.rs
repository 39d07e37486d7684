//! `shrink`: an input that is known to fail goes the way of a generated one.

use crate::cli::arguments::Problems;
use crate::cli::given::Given;
use crate::cli::packages;
use crate::cli::run_all::run_all;
use crate::judge::Role;
use crate::model::{Error, Exit};
use crate::problem;
use crate::session::steps;
use crate::sys::interrupt;

const ROLES: [Role; 4] = [Role::Solution, Role::Reference, Role::Validator, Role::Checker];

pub fn shrink(Problems { problems: operands, options }: &Problems, given: &Given) -> Exit {
    let (arguments, files) = operands.split_at(operands.len().saturating_sub(1));
    let problems = match (arguments, files) {
        ([] | [_], [_]) => {
            problem::load(arguments.first().map(AsRef::as_ref), options, problem::Need::Judging)
                .map(|problem| vec![problem])
        }
        _ => Err(Error::Usage("`shrink` takes at most one problem, and then one input".into())),
    };
    run_all(given, (arguments, options), problems, |reporter, problems| {
        for (problem, file) in problems.iter().zip(files) {
            interrupt::install()?;
            if let Some(package) = &problem.package {
                return packages::shrink(reporter, (problem, package), &ROLES, file);
            }
            let case = problem.read_input(Some(file))?;
            reporter.test(problem, &ROLES, |session| steps::shrink(session, file, case));
        }
        Ok(())
    })
}
