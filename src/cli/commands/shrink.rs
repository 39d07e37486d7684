//! `shrink`: an input that is known to fail goes the way of a generated one.

use std::path::Path;

use crate::cli::arguments::Problem;
use crate::cli::campaign::Campaign;
use crate::cli::cast::Role;
use crate::cli::project;
use crate::cli::relevance::Given;
use crate::model::Exit;
use crate::sys::interrupt;

const ROLES: [Role; 4] = [Role::Solution, Role::Reference, Role::Validator, Role::Checker];

pub fn shrink(Problem { problem, options }: &Problem, file: &Path, given: &Given) -> Exit {
    let load = || Ok(vec![project::load(Some(problem), options)?]);
    Campaign::conduct(given, (std::slice::from_ref(problem), options), load, |campaign, projects| {
        for project in projects {
            interrupt::install()?;
            let case = project.read_input(Some(file))?;
            campaign.test(project, &ROLES, |session, _| session.try_file(file.into(), case));
        }
        Ok(())
    })
}
