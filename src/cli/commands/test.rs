//! `test`: judges the solutions on the samples, and on nothing else.

use crate::cli::arguments::Problems;
use crate::cli::relevance::Given;
use crate::cli::run_all::run_all;
use crate::judge::Role;
use crate::model::{Error, Exit};
use crate::problem;
use crate::session::plans;

pub fn test(Problems { problems, options }: &Problems, given: &Given) -> Exit {
    run_all(given, (problems, options), problem::load_all(problems, options), |reporter, problems| {
        if let Some(problem) = problems.iter().find(|problem| problem.samples.all.is_empty()) {
            return Err(Error::Usage(format!("{} has no samples: {}", problem.name, problem::SAMPLES_HINT)));
        }
        for problem in problems {
            reporter.test(problem, &[Role::Solution, Role::Validator, Role::Checker], plans::test);
        }
        Ok(())
    })
}
