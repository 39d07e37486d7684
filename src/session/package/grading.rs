//! Builds a package's programs, settles its time limit, and judges its submissions on its tests.

use std::sync::Arc;
use std::time::Duration;

use super::matrix::{self, Row};
use super::{Part, Standing, findings, validate_tests};
use crate::judge::{Judge, Role};
use crate::model::{Error, Origin, Phase, Seed};
use crate::problem::package::{Package, Selection, Submission, Test, Topic};
use crate::problem::{Plan, Programs};
use crate::session::{Outcome, Status, Watcher};
use crate::sys::unless_interrupted;
use crate::text::counted;
use crate::triage::Finding;

/// For a validator, and for a submission whose time is to set the limit.
pub const GENEROUS_TIME: Duration = Duration::from_secs(60);

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    /// The verdicts of the submissions under test.
    Test,
    /// Those, and a jury to give the answers to new inputs.
    Search,
    /// A time limit and a jury, for a command that brings its own inputs.
    Answer,
    /// Those, and the verdicts of the wrong submissions, for choosing the cases that catch them.
    Choose,
    /// The verdicts and a jury, where the tests have been validated already.
    Audit,
    /// Only a time limit.
    Time,
}

pub struct Grading<'p> {
    pub(super) plan: &'p Plan,
    pub(super) package: &'p Package,
    pub(super) rows: Vec<Row<'p>>,
    /// It has the submissions of the rows, and the time limit.
    pub(super) judge: Judge,
    /// What is wrong with the tests themselves.
    pub complaints: Vec<Error>,
    purpose: Purpose,
    /// Says where the time limit comes from.
    basis: String,
}

impl<'p> Grading<'p> {
    pub fn new(
        plan: &'p Plan,
        package: &'p Package,
        purpose: Purpose,
        watcher: &dyn Watcher,
    ) -> Result<Self, Error> {
        watcher.begin(Phase::Building);
        plan.make_tests()?;
        package.require_answers()?;
        let derives_limit = !plan.has_time_limit;
        let is_needed = |submission: &&Submission| {
            let is_juror = submission.is_trusted() || submission.is_brute_force();
            let is_under_test = submission.selection != Selection::LeftOut;
            let is_wanted = match purpose {
                Purpose::Test => is_under_test,
                Purpose::Audit => is_under_test || (submission.is_trusted() && package.chooses_reference),
                Purpose::Search | Purpose::Choose => is_under_test || (is_juror && package.chooses_reference),
                Purpose::Answer => is_juror && package.chooses_reference,
                Purpose::Time => false,
            };
            is_wanted
                || (derives_limit
                    && package.tests.iter().any(|test| submission.expectation.sets_time_limit(&test.name)))
        };
        let needed: Vec<_> =
            package.submissions.iter().filter(|it| it.program.is_ok()).filter(is_needed).collect();
        let specs = needed.iter().filter_map(|submission| submission.program.clone().ok()).collect();
        let roles = match (&needed[..], purpose) {
            ([], Purpose::Time) => &[][..],
            ([], Purpose::Answer) => &[Role::Validator, Role::Checker],
            ([], _) => {
                return Err(Error::fault(
                    format!("no submission of {} can be run here", plan.name),
                    "install their compilers; `disprove doctor` lists them",
                ));
            }
            _ => &[Role::Solution, Role::Validator, Role::Checker],
        };
        let Programs { mut judge, broken, warnings, .. } =
            Programs::build(&plan.with_programs(specs, None).remembering(), roles)?;
        warnings.iter().for_each(|warning| watcher.warn(warning));
        // A label is about every verdict, and `--expect` only about the search.
        (judge.expected, judge.has_guessed_inputs) = (None, false);
        let rows = needed.into_iter().enumerate().map(|(position, submission)| {
            let built = match broken.binary_search_by_key(&position, |(position, _)| *position) {
                Ok(at) => Err(Arc::clone(&broken[at].1)),
                Err(broken_before) => Ok(position - broken_before),
            };
            let shows_groups = matches!(purpose, Purpose::Test | Purpose::Search)
                && submission.selection != Selection::LeftOut
                && !package.subtasks.is_empty();
            let row = Row::new(submission, built);
            if shows_groups { row.through_every_group() } else { row }
        });
        let complaints = match purpose {
            Purpose::Test | Purpose::Search => validate_tests(plan, package, &judge, false, watcher)?,
            _ => Vec::new(),
        };
        let mut grading =
            Self { plan, package, rows: rows.collect(), judge, complaints, purpose, basis: String::new() };
        grading.judge_all(derives_limit, watcher)?;
        Ok(grading)
    }

    pub fn time_limit(&self) -> Duration {
        self.judge.limits.cpu
    }

    fn judge_all(&mut self, derives_limit: bool, watcher: &dyn Watcher) -> Result<(), Error> {
        let (package, workers) = (self.package, self.plan.workers);
        let tests: Vec<&Test> = package.tests.iter().collect();
        let timed_tests = |row: &Row| -> Vec<&'p Test> {
            let is_timed =
                |test: &&Test| derives_limit && row.submission.expectation.sets_time_limit(&test.name);
            package.tests.iter().filter(is_timed).collect()
        };
        let (mut timed, others): (Vec<_>, Vec<_>) =
            self.rows.iter_mut().partition(|row| timed_tests(row).len() == tests.len());
        if derives_limit {
            self.judge.limits.cpu = GENEROUS_TIME;
            matrix::fill(
                timed.iter_mut().map(|row| &mut **row).collect(),
                (package, &tests),
                (&self.judge, workers),
                watcher,
            )?;
            let time = |row: &Row<'p>| (row.judged > 0).then_some((row.slowest, &row.submission.name));
            let mut slowest = timed.iter().filter_map(|row| time(row)).max();
            // One that must be quick only on some groups is timed on those, and judged with the rest.
            for (row, own_tests) in
                others.iter().map(|row| (row, timed_tests(row))).filter(|(_, own)| !own.is_empty())
            {
                let Some(solution) = row.solution else { continue };
                let mut part = Row::new(row.submission, Ok(solution));
                matrix::fill(vec![&mut part], (package, &own_tests), (&self.judge, workers), watcher)?;
                slowest = slowest.max(time(&part));
            }
            let Some((time, name)) = slowest else {
                unless_interrupted()?;
                let cause = timed
                    .iter()
                    .find_map(|row| row.error.as_ref())
                    .map_or(String::new(), |it| format!("\n{it}"));
                let message = format!("no accepted submission could be timed{cause}");
                return Err(Error::fault(message, "give a --time-limit"));
            };
            self.judge.limits.cpu = package.timing.limit(time);
            self.basis = format!(
                ": {} × {:.2} s of {name}, rounded up",
                package.timing.multiplier,
                time.as_secs_f64()
            );
        }
        matrix::fill(others, (package, &tests), (&self.judge, workers), watcher)
    }

    /// One for each submission under test, in the package's order, and one for the package where it has a gap.
    pub fn outcomes(&self, seed: Seed) -> Vec<Outcome> {
        let (tests, limit) =
            (counted(self.package.tests.len() as u64, "test"), self.time_limit().as_secs_f64());
        let note = format!("The package has {tests}. The time limit is {limit} s{}.", self.basis);
        let caches = self.judge.solutions.iter().filter_map(|solution| solution.cache.as_ref());
        let remembered = Some(caches.map(|cache| cache.hits()).sum()).filter(|&runs| runs > 0).map(|runs| {
            format!(
                "Known from before: {} of the submissions. --cold makes every run anew.",
                counted(runs, "run")
            )
        });
        let notes = Vec::from_iter([note].into_iter().chain(remembered));
        let outcome = |submission: &Submission| {
            let mut outcome = Outcome::new(&self.plan.name, &submission.name, seed, Status::Passed);
            (outcome.label, outcome.notes) = (Some(submission.expectation.label.clone()), notes.clone());
            match (&submission.program, self.rows.iter().find(|row| std::ptr::eq(row.submission, submission)))
            {
                (Ok(_), Some(row)) => self.record(row, &mut outcome),
                (program, _) => outcome.status = Status::Skipped(program.clone().err().unwrap_or_default()),
            }
            outcome
        };
        let mut outcomes: Vec<_> = self.package.selected().map(outcome).collect();
        for gap in &self.package.gaps {
            // An accepted submission has not passed while tests are missing, but another's absence is nothing to it.
            let is_affected =
                |standing: &Standing, _: &str| standing.must_pass && gap.topic != Topic::Submissions;
            findings::leave_open(&mut outcomes, &gap.fault, is_affected);
        }
        for fault in self.package.selected().filter_map(Submission::why_skipped) {
            findings::leave_open(&mut outcomes, &fault, |_, _| false);
        }
        outcomes
    }

    fn record(&self, row: &Row, outcome: &mut Outcome) {
        (outcome.counts.samples, outcome.counts.compared) = (row.judged as u64, row.judged as u64);
        outcome.elapsed = row.total;
        if let Some(error) = &row.error {
            outcome.status = Arc::clone(error).into();
            return;
        }
        if let Some((test, failure)) = &row.failure {
            outcome.status = Status::Failed;
            outcome.finding = Some(Finding::new(failure.clone(), Origin::Sample(test.path.clone())));
        }
        let (expectation, missed_score) = (&row.submission.expectation, row.missed_score(self.package));
        let missed_score = missed_score.filter(|_| row.keeps_label());
        let keeps_label = row.keeps_label() && missed_score.is_none();
        outcome.standing = Some(Standing {
            must_pass: expectation.must_pass(),
            must_fail: expectation.must_fail(),
            caught: row.failure.as_ref().map(|(test, failure)| (failure.verdict, test.name.clone())),
            keeps_label,
            slowest: row.slowest,
            part: Part::None,
            // In a search, a wrong submission that the tests miss is what is being looked for, and no failure.
            is_broken: !keeps_label
                && (self.purpose == Purpose::Test || !expectation.must_fail() || row.fails_its_group),
            groups: row.in_groups(self.package),
            points: row.points(self.package, None),
            missed_score,
        });
    }
}
