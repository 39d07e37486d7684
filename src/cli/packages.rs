//! `test`, `run`, `shrink` and `corpus check` where the problem is a package.

use std::path::Path;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use super::run_all::Reporter;
use crate::judge::Role;
use crate::model::{Error, Phase, Progress};
use crate::problem::Plan;
use crate::problem::package::{Package, Selection, Submission};
use crate::report::{ProgressLine, terminal};
use crate::session::package::{Grading, Jury, Part, Purpose, Standing};
use crate::session::{Outcome, Session, Status, Watcher, steps};
use crate::sync::lock;
use crate::sys::interrupt;

/// Shows how the tests of a package go, and keeps the warnings for the reports.
pub struct Console {
    line: ProgressLine,
    warnings: Mutex<Vec<String>>,
}

pub fn test(reporter: &mut Reporter, plan: &Plan, package: &Package) {
    if let Some((_, outcomes)) = grade(reporter, plan, package, Purpose::Test) {
        publish(reporter, plan, outcomes);
    }
}

/// Returns the part of `time` that it used.
pub fn run(
    reporter: &mut Reporter,
    (plan, package): (&Plan, &Package),
    roles: &[Role],
    time: Option<Duration>,
) -> Duration {
    let Some((grading, mut outcomes)) = grade(reporter, plan, package, Purpose::Search) else {
        return Duration::ZERO;
    };
    let seed = reporter.seed_of(plan);
    let searched = grading.search(&mut outcomes, (seed, time), &mut |plan, first_cases, time| {
        let mut used = Duration::ZERO;
        let steps = |session: &mut Session| {
            steps::judge_prepared(session, first_cases)?;
            steps::run(session, time).map(|spent| used = spent)
        };
        // A failure is shown only once the jury has ruled on it.
        (reporter.outcomes(plan, roles, false, steps), used)
    });
    let (searched, used) = searched.map_err(|error| reporter.complain(&error)).ok().unzip();
    publish(reporter, searched.as_ref().unwrap_or(plan), outcomes);
    used.unwrap_or_default()
}

pub fn shrink(
    reporter: &mut Reporter,
    (plan, package): (&Plan, &Package),
    roles: &[Role],
    file: &Path,
) -> Result<(), Error> {
    let case = plan.read_input(Some(file))?;
    let shown = show_guessing(plan);
    plan.learn_from_tests()?;
    drop(shown);
    let plan = set_up(plan, package, Purpose::Answer)?.plan_for_input(&case.input)?;
    package.selected().filter_map(Submission::why_skipped).for_each(|fault| reporter.complain(&fault.into()));
    let mut outcomes = reporter.outcomes(&plan, roles, true, |session| steps::shrink(session, file, case));
    for outcome in &mut outcomes {
        outcome.label = package.submission(&outcome.solution).map(|it| it.expectation.label.clone());
    }
    reporter.add(&plan, outcomes);
    Ok(())
}

/// Replays the corpus under the package's time limit, and holds each failure against the submission's label.
pub fn check_corpus(
    reporter: &mut Reporter,
    (plan, package): (&Plan, &Package),
    roles: &[Role],
) -> Result<(), Error> {
    let limit = set_up(plan, package, Purpose::Time)?.time_limit();
    let plan = plan.with_programs(plan.solutions.clone(), None).with_time_limit(limit);
    let wanted =
        package.selected().filter(|it| it.selection == Selection::Named || it.expectation.must_pass());
    wanted.filter_map(Submission::why_skipped).for_each(|fault| reporter.complain(&fault.into()));
    let mut outcomes = reporter.outcomes(&plan, roles, false, steps::check_corpus);
    for outcome in outcomes.iter_mut().filter(|it| matches!(it.status, Status::Passed | Status::Failed)) {
        let Some(expectation) = package.submission(&outcome.solution).map(|it| &it.expectation) else {
            continue;
        };
        let verdict = outcome.finding.as_ref().map(|finding| finding.failure.verdict);
        let keeps_label = verdict.is_none_or(|verdict| expectation.permits_on_new_input(verdict));
        let case =
            outcome.finding.as_ref().and_then(|it| it.saved.as_ref()).map(|it| it.display().to_string());
        outcome.label = Some(expectation.label.clone());
        outcome.standing = Some(Standing {
            must_pass: expectation.must_pass(),
            must_fail: expectation.must_fail(),
            caught: verdict.map(|verdict| (verdict, case.unwrap_or_default())),
            keeps_label,
            slowest: outcome.counts.slowest,
            is_broken: !keeps_label,
            ..Standing::default()
        });
        outcome.notes.push(format!(
            "The tests here are the stored cases. The time limit is {} s.",
            limit.as_secs_f64()
        ));
    }
    publish(reporter, &plan, outcomes);
    Ok(())
}

/// A package's guess takes some seconds, as it runs the validators. The line is shown until it is dropped.
pub fn show_guessing(plan: &Plan) -> Option<ProgressLine> {
    let line = plan.package.as_ref().and(plan.guesser()).map(|_| ProgressLine::new(&plan.name));
    line.inspect(|line| line.begin(Phase::Guessing))
}

/// Times a package's submissions, for a command that brings its own inputs.
pub fn set_up<'p>(plan: &'p Plan, package: &'p Package, purpose: Purpose) -> Result<Grading<'p>, Error> {
    interrupt::install()?;
    Grading::new(plan, package, purpose, &Console::new(plan))
}

/// The jury that decides the answers to stored cases, where the problem is a package that has one.
pub fn jury(plan: &Plan) -> Result<Option<Jury<'_>>, Error> {
    let package = plan.package.as_ref().filter(|it| it.chooses_reference && plan.interactor.is_none());
    package.map(|package| set_up(plan, package, Purpose::Answer)?.jury()).transpose()
}

/// `None` where no submission could be judged, which has then been reported.
fn grade<'p>(
    reporter: &mut Reporter,
    plan: &'p Plan,
    package: &'p Package,
    purpose: Purpose,
) -> Option<(Grading<'p>, Vec<Outcome>)> {
    let (seed, console) = (reporter.seed_of(plan), Console::new(plan));
    let grading = interrupt::install()
        .map_err(Error::from)
        .and_then(|()| Grading::new(plan, package, purpose, &console));
    console.line.clear();
    let grading = match grading {
        Ok(grading) => grading,
        Err(error) => {
            let status = Status::from(Arc::new(error));
            let names = package
                .selected()
                .map(|it| it.name.as_str())
                .chain(package.selected().next().is_none().then_some(""));
            reporter
                .add(plan, names.map(|name| Outcome::new(&plan.name, name, seed, status.clone())).collect());
            return None;
        }
    };
    grading.complaints.iter().for_each(|error| reporter.complain(error));
    let complaints = grading.complaints.iter().map(Error::to_string);
    let warnings: Vec<_> =
        plan.warnings.iter().chain(&*lock(&console.warnings)).cloned().chain(complaints).collect();
    let mut outcomes = grading.outcomes(seed);
    outcomes.iter_mut().for_each(|outcome| outcome.warnings.clone_from(&warnings));
    Some((grading, outcomes))
}

/// Shows in full each failure that breaks a label or that the search found, and keeps the outcomes for the reports.
fn publish(reporter: &mut Reporter, plan: &Plan, outcomes: Vec<Outcome>) {
    for outcome in outcomes.iter().filter(|outcome| outcome.finding.is_some()) {
        if outcome
            .standing
            .as_ref()
            .is_some_and(|it| (!it.keeps_label && it.missed_score.is_none()) || it.part == Part::Searched)
        {
            reporter.show_failure(plan, outcome);
        }
    }
    reporter.add(plan, outcomes);
}

impl Console {
    pub fn new(plan: &Plan) -> Self {
        Self { line: ProgressLine::new(&plan.name), warnings: Mutex::default() }
    }
}

impl Progress for Console {
    fn begin(&self, phase: Phase) {
        self.line.begin(phase);
    }

    fn advance(&self, done: u64) {
        self.line.advance(done);
    }
}

impl Watcher for Console {
    fn warn(&self, warning: &str) {
        self.line.aside(|| terminal::warn(warning));
        lock(&self.warnings).push(warning.into());
    }
}
