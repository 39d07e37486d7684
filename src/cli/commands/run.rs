//! `run`: replay, generate, and close at the upper bounds.

use std::time::Duration;

use crate::cli::arguments::Problems;
use crate::cli::campaign::Campaign;
use crate::cli::cast::Role;
use crate::cli::project::{self, Project};
use crate::cli::relevance::Given;
use crate::engine::Budget;
use crate::model::{Error, Exit};

const DEFAULT_TIME: Duration = Duration::from_secs(10);
const ROLES: [Role; 5] = [Role::Solution, Role::Reference, Role::Generator, Role::Validator, Role::Checker];

pub fn run(Problems { problems, options }: &Problems, given: &Given) -> Exit {
    let load = || {
        let mut projects = project::load_all(problems, options)?;
        projects.iter_mut().try_for_each(Project::plan_cases)?;
        Ok(projects)
    };
    Campaign::conduct(given, (problems, options), load, |campaign, projects| {
        // A time in a problem's own file is that problem's; any other is shared.
        let shares = |project: &Project| {
            options.time.is_some() || (project.options.time.is_none() && !is_finite(project))
        };
        let mut left = options.time.unwrap_or(DEFAULT_TIME);
        for (position, project) in projects.iter().enumerate() {
            let sharers = projects[position..].iter().filter(|project| shares(project)).count();
            let time = if shares(project) { Some(left / sharers as u32) } else { project.options.time };
            let (shard, end) = project.selection();
            campaign.test(project, &ROLES, |session, seed| -> Result<(), Error> {
                if project.options.case.is_none() {
                    session.replay()?;
                }
                let spent = session.stress(Budget { shard, end, time })?;
                if shares(project) {
                    left = left.saturating_sub(time.map_or(spent, |time| spent.min(time)));
                }
                if let Some(at_max) = project.closing_generator(seed) {
                    session.close_at_bounds(&at_max, shard)?;
                }
                session.warn_if_idle();
                Ok(())
            });
        }
        Ok(())
    })
}

fn is_finite(project: &Project) -> bool {
    project.selection().1.is_some() || project.options.exhaustive
}
