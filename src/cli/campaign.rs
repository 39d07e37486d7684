//! What `run`, `shrink` and `corpus check` share: a session for each problem, and the reports.

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::sync::Arc;

use super::cast::{Cast, Role};
use super::options::Options;
use super::project::Project;
use super::relevance::Given;
use super::{cases, reproduce};
use crate::engine::{Outcome, Phase, Session, Status, Watcher};
use crate::generator::Generator;
use crate::model::{Error, Exit, Seed};
use crate::report::{self, Progress, Report, github, json, junit, terminal};
use crate::sys::{file, interrupt, unless_interrupted};

pub struct Campaign<'a> {
    given: &'a Given,
    /// For the problems whose own options give none.
    seed: Seed,
    json: bool,
    junit: BTreeSet<PathBuf>,
    reports: Vec<Report>,
}

/// Shows one problem's progress, and each failure as soon as it is shrunk.
struct Console<'a> {
    campaign: &'a Campaign<'a>,
    project: &'a Project,
    progress: Progress,
}

impl<'a> Campaign<'a> {
    /// Loads the projects, tests them through `test`, and reports, whatever goes wrong.
    pub fn conduct(
        given: &'a Given,
        (arguments, options): (&[PathBuf], &Options),
        load: impl FnOnce() -> Result<Vec<Project>, Error>,
        test: impl FnOnce(&mut Self, &[Project]) -> Result<(), Error>,
    ) -> Exit {
        let projects = load();
        let stated: Vec<_> = match &projects {
            Ok(projects) => projects.iter().map(|project| &project.options).collect(),
            Err(_) => vec![options],
        };
        let common_seed = stated.iter().map(|options| options.seed).reduce(|a, b| a.filter(|_| a == b));
        let mut campaign = Self {
            given,
            seed: common_seed.flatten().map_or_else(cases::random_seed, Seed),
            json: stated.iter().any(|options| options.json),
            junit: stated.iter().filter_map(|options| options.junit.clone()).collect(),
            reports: Vec::new(),
        };
        if let Err(error) = projects.and_then(|projects| test(&mut campaign, &projects)) {
            terminal::complain(&error);
            let status = Status::from(Arc::new(error));
            let or_unnamed = |names: Vec<String>| if names.is_empty() { vec![String::new()] } else { names };
            for problem in or_unnamed(arguments.iter().map(|path| path.display().to_string()).collect()) {
                for solution in or_unnamed(options.solution.iter().map(|spec| spec.text.clone()).collect()) {
                    let outcome = Outcome::new(&problem, &solution, campaign.seed, status.clone());
                    campaign.reports.push(Report { outcome, reproduce: None, source: None });
                }
            }
            return campaign.publish(false);
        }
        campaign.publish(true)
    }

    /// Builds a project's programs, and puts them through `act`.
    pub fn test(
        &mut self,
        project: &Project,
        roles: &[Role],
        act: impl FnOnce(&mut Session, Seed) -> Result<(), Error>,
    ) {
        let seed = project.options.seed.map_or(self.seed, Seed);
        let solutions = project.programs(Role::Solution);
        let console = Console { campaign: self, project, progress: Progress::new(&project.problem.name) };
        let outcome = |position: usize, error: &Arc<Error>| {
            let name = solutions.get(position).map_or("", |solution| &solution.text);
            Outcome::new(&project.problem.name, name, seed, Arc::clone(error).into())
        };
        let outcomes = match console.session(roles, seed, act) {
            Ok((mut outcomes, broken)) => {
                broken
                    .iter()
                    .for_each(|(position, error)| outcomes.insert(*position, outcome(*position, error)));
                outcomes
            }
            Err(error) => {
                let error = Arc::new(error);
                (0..solutions.len().max(1)).map(|position| outcome(position, &error)).collect()
            }
        };
        drop(console);
        let mut shown: Vec<Arc<Error>> = Vec::new();
        for (position, outcome) in outcomes.into_iter().enumerate() {
            if let Status::Error(error) = &outcome.status
                && !shown.iter().any(|earlier| Arc::ptr_eq(earlier, error))
            {
                terminal::complain(error);
                shown.push(Arc::clone(error));
            }
            let reproduce = reproduce::command(project, self.given, &outcome);
            self.reports.push(Report {
                outcome,
                reproduce,
                source: solutions.get(position).and_then(|solution| solution.file()),
            });
        }
    }

    fn publish(self, has_table: bool) -> Exit {
        let reports = &self.reports;
        let mut written = Vec::new();
        // A lone failure or error has been told in full already.
        let is_told = matches!(&reports[..], [only] if only.outcome.finding.is_some() || matches!(only.outcome.status, Status::Error(_)));
        if self.json {
            written.push(terminal::emit(json::render(self.seed, reports).as_bytes()));
        } else if has_table && !is_told {
            terminal::say(&report::summarize(reports));
        }
        for path in &self.junit {
            let xml = junit::render(reports).map_err(|error| Error::System(std::io::Error::other(error)));
            written.push(xml.and_then(|xml| file::write(path, xml.as_bytes())));
        }
        if github::is_active() {
            terminal::command_runner(&github::annotations(reports), self.json);
            if let Err(error) = github::append_summary(reports) {
                terminal::warn(&format!("the job summary could not be written: {error}"));
            }
        }
        let unwritten =
            written.into_iter().filter_map(Result::err).inspect(terminal::complain).map(|error| error.exit());
        unwritten
            .chain(reports.iter().map(|report| report.outcome.exit()))
            .max()
            .unwrap_or(Exit::NothingFound)
    }
}

type Broken = Vec<(usize, Arc<Error>)>;

impl Console<'_> {
    fn session(
        &self,
        roles: &[Role],
        seed: Seed,
        act: impl FnOnce(&mut Session, Seed) -> Result<(), Error>,
    ) -> Result<(Vec<Outcome>, Broken), Error> {
        let project = self.project;
        interrupt::install()?;
        unless_interrupted()?;
        self.progress.building();
        let Cast { jury, generator, broken } = project.cast(roles)?;
        if jury.solutions.is_empty() {
            return Ok((Vec::new(), broken));
        }
        let generator: Option<Box<dyn Generator>> =
            roles.contains(&Role::Generator).then(|| project.generator(generator, seed)).transpose()?;
        let mut session = Session::new(&project.problem, &jury, seed, project.options.workers(), self)?;
        (session.generator, session.shrinks) = (generator.as_deref(), !project.options.no_shrink);
        if roles.contains(&Role::Reference) && jury.reference.is_none() {
            let judged = if jury.checker.program().is_some() {
                "crashes, limits and the checker"
            } else {
                "crashes and limits"
            };
            session.warn(format!("there is no reference (-r), so only {judged} can fail a case"));
        }
        let result = act(&mut session, seed);
        Ok((session.finish(result), broken))
    }
}

impl Watcher for Console<'_> {
    fn begin(&self, phase: Phase) {
        self.progress.begin(phase);
    }

    fn advance(&self, done: u64) {
        self.progress.advance(done);
    }

    fn warn(&self, warning: &str) {
        self.progress.aside(|| terminal::warn(warning));
    }

    fn found(&self, outcome: &Outcome) {
        self.progress.clear();
        if !self.campaign.json {
            let reproduce = reproduce::command(self.project, self.campaign.given, outcome);
            terminal::say(
                &(report::describe_failure(outcome, self.project.problem.builtin, reproduce.as_deref())
                    + "\n"),
            );
        }
    }
}
