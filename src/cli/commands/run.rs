//! `run`: tests each problem's solutions in its share of the time.

use std::time::Duration;

use crate::cli::arguments::Problems;
use crate::cli::given::Given;
use crate::cli::packages;
use crate::cli::run_all::run_all;
use crate::corpus;
use crate::judge::Role;
use crate::model::Exit;
use crate::problem::{self, Need, Plan};
use crate::report::ProgressLine;
use crate::session::{TimeShare, steps};

const ROLES: [Role; 5] = [Role::Solution, Role::Reference, Role::Generator, Role::Validator, Role::Checker];

pub fn run(Problems { problems: arguments, options }: &Problems, is_watched: bool, given: &Given) -> Exit {
    let problems = problem::load_all(arguments, options, Need::Cases(&ProgressLine::new("disprove")));
    let problems = problems.and_then(|all| all.into_iter().map(Plan::with_subtasks).collect());
    run_all(given, (arguments, options), problems, |reporter, problems| {
        let mut share = TimeShare::new(options.time);
        for (position, problem) in problems.iter().enumerate() {
            share.spend(problem, &problems[position + 1..], |time| {
                if let Some(package) = &problem.package {
                    return packages::run(reporter, (problem, package), &ROLES, time);
                }
                let mut used = Duration::ZERO;
                reporter.test(problem, &ROLES, |session| {
                    let corpus = problem.corpus.as_slice();
                    if is_watched && let Some(latest) = corpus::latest_failure(corpus, |_| true)? {
                        steps::replay_first(session, latest)?;
                    }
                    steps::run(session, time).map(|spent| used = spent)
                });
                used
            });
        }
        Ok(())
    })
}
