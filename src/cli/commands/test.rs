//! `test`: judges the solutions on the samples or on a package's tests, and on nothing else.

use crate::cli::arguments::Problems;
use crate::cli::given::Given;
use crate::cli::packages;
use crate::cli::run_all::run_all;
use crate::judge::Role;
use crate::model::{Error, Exit};
use crate::problem::{self, Plan};
use crate::session::steps;

pub fn test(Problems { problems, options }: &Problems, given: &Given) -> Exit {
    run_all(
        given,
        (problems, options),
        problem::load_all(problems, options, problem::Need::Samples)
            .and_then(|all| all.into_iter().map(Plan::with_subtasks).collect()),
        |reporter, problems| {
            if let Some(problem) =
                problems.iter().find(|it| it.package.is_none() && it.samples.all.is_empty())
            {
                return Err(Error::Usage(format!(
                    "{} has no samples: {}",
                    problem.name,
                    problem::SAMPLES_HINT
                )));
            }
            for problem in problems {
                match &problem.package {
                    Some(package) => packages::test(reporter, problem, package),
                    None => {
                        reporter.test(problem, &[Role::Solution, Role::Validator, Role::Checker], steps::test)
                    }
                }
            }
            Ok(())
        },
    )
}
