//! Runs submissions on a package's tests, as a judge would, and no further than the verdict needs. Each failure is
//! that of a plain process.

use std::collections::{BTreeMap, HashMap};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use rayon::prelude::*;

use crate::judge::{Answer, Attempt, External, Failure, Judge, Settings};
use crate::model::{Error, Phase, Progress, Start, Verdict};
use crate::problem::package::{Flags, Kind, Package, Rule, Selection, Submission, Test};
use crate::sync::{lock, pool};
use crate::sys::unless_interrupted;

/// One submission's results. They are taken in the order of the tests, so they do not depend on the workers.
pub struct Row<'p> {
    pub submission: &'p Submission,
    /// Its position among the judge's solutions, unless it did not build.
    pub solution: Option<usize>,
    /// The failure that breaks its label, or else the first that the label asks for.
    pub failure: Option<(&'p Test, Failure)>,
    pub error: Option<Arc<Error>>,
    pub judged: usize,
    pub has_wrong_answer: bool,
    /// Of the runs that ended by themselves.
    pub slowest: Duration,
    pub slowest_test: Option<&'p Test>,
    pub total: Duration,
    /// By the names of the tests that were judged. `None` is a pass.
    pub verdicts: HashMap<&'p str, Option<Verdict>>,
    /// Whether it has failed a test that it must pass.
    pub fails_its_group: bool,
    failed: Vec<&'p Test>,
    extent: Extent,
    /// The rules whose required verdict has not been seen.
    unmet: Vec<&'p Rule>,
    has_forbidden_verdict: bool,
    /// The count of tests whose turn has come.
    received: usize,
    /// Results that have come before their turn, by the position of their test.
    early: BTreeMap<usize, Option<Result<Attempt, Error>>>,
}

/// How far a submission is judged.
#[derive(Clone, Copy)]
enum Extent {
    FirstFailure,
    /// Until no test could change whether it keeps its label.
    Label,
    EveryGroup,
}

/// A worker's programs, and the flags that they have been given.
#[derive(Clone)]
struct Bench<'p> {
    judge: Judge,
    flags: Option<&'p Flags>,
}

impl<'p> Row<'p> {
    pub fn new(submission: &'p Submission, built: Result<usize, Arc<Error>>) -> Self {
        Self {
            submission,
            solution: built.as_ref().ok().copied(),
            received: 0,
            error: built.err(),
            failure: None,
            judged: 0,
            has_wrong_answer: false,
            slowest: Duration::ZERO,
            slowest_test: None,
            total: Duration::ZERO,
            verdicts: HashMap::new(),
            fails_its_group: false,
            failed: Vec::new(),
            extent: Extent::Label,
            unmet: submission.expectation.rules.iter().filter(|rule| rule.requires_something()).collect(),
            has_forbidden_verdict: false,
            early: BTreeMap::new(),
        }
    }

    pub fn keeps_label(&self) -> bool {
        self.unmet.is_empty() && !self.has_forbidden_verdict
    }

    pub fn has_passed(&self) -> bool {
        self.failure.is_none() && self.error.is_none()
    }

    /// It goes on after a failure, until its verdict and its score in each subtask are known.
    pub fn through_every_group(self) -> Self {
        Self { extent: Extent::EveryGroup, ..self }
    }

    pub fn until_first_failure(self) -> Self {
        Self { extent: Extent::FirstFailure, ..self }
    }

    /// Whether its result on a test can still change anything. Once that is false, it stays so.
    fn needs(&self, package: &Package, test: &Test) -> bool {
        let expectation = &self.submission.expectation;
        // A brute force that is not under test would only spend a time limit on each of the later tests.
        let is_helper = self.submission.selection == Selection::LeftOut && expectation.is_only_slow();
        let bears_on_label = !self.has_forbidden_verdict
            && (!self.has_shown_label()
                || (!is_helper && expectation.lasting_rules().any(|it| it.covers(&test.name))));
        let decides = |failed: &&Test| match &package.scoring {
            Some(scoring) if scoring.counts(&test.name) => scoring.is_decided_by(&failed.name, &test.name),
            _ => failed.group == test.group,
        };
        self.error.is_none()
            && match self.extent {
                Extent::FirstFailure => self.failure.is_none(),
                Extent::Label => bears_on_label,
                Extent::EveryGroup => bears_on_label || !self.failed.iter().any(decides),
            }
    }

    fn has_shown_label(&self) -> bool {
        self.failure.is_some() && self.unmet.is_empty()
    }

    /// `result` is `None` where it was not needed.
    fn receive(
        &mut self,
        (package, tests): (&Package, &[&'p Test]),
        position: usize,
        result: Option<Result<Attempt, Error>>,
    ) {
        self.early.insert(position, result);
        while let Some(result) = self.early.remove(&self.received) {
            let test = tests[self.received];
            self.received += 1;
            match result.filter(|_| self.needs(package, test)) {
                Some(Ok(attempt)) => self.add(test, attempt),
                Some(Err(error)) => self.error = Some(Arc::new(error)),
                None => {}
            }
        }
    }

    fn add(&mut self, test: &'p Test, attempt: Attempt) {
        let (run, verdict) = match &attempt {
            Attempt::Passed(run) => (run, None),
            Attempt::Failed(failure) => (&failure.run, Some(failure.verdict)),
        };
        self.judged += 1;
        self.verdicts.insert(&test.name, verdict);
        self.failed.extend(verdict.map(|_| test));
        self.has_wrong_answer |= verdict == Some(Verdict::WrongAnswer);
        self.total += run.cpu;
        if !run.ending.is_limit() && run.cpu >= self.slowest {
            (self.slowest, self.slowest_test) = (run.cpu, Some(test));
        }
        if self.has_forbidden_verdict {
            return;
        }
        let (expectation, unmet) = (&self.submission.expectation, self.unmet.len());
        self.has_forbidden_verdict = match self.has_shown_label() {
            true => expectation
                .lasting_rules()
                .any(|rule| rule.covers(&test.name) && !rule.permitted.has(verdict)),
            false => !expectation.permits(&test.name, verdict),
        };
        self.fails_its_group = self.has_forbidden_verdict && expectation.must_pass_test(&test.name);
        self.unmet.retain(|rule| !rule.is_met_by(&test.name, verdict));
        if let Some(failure) = attempt.failure()
            && (self.failure.is_none() || self.has_forbidden_verdict || self.unmet.len() < unmet)
        {
            self.failure = Some((test, failure));
        }
    }
}

/// Fills in the rows, under the judge's limits. The tests have been validated already.
pub fn fill<'p>(
    rows: Vec<&mut Row<'p>>,
    (package, tests): (&'p Package, &[&'p Test]),
    (judge, workers): (&Judge, usize),
    progress: &dyn Progress,
) -> Result<(), Error> {
    let rows: Vec<_> = rows.into_iter().map(Mutex::new).collect();
    let (runs, done) = (rows.len() * tests.len(), AtomicU64::new(0));
    progress.begin(Phase::Testing { runs: runs as u64 });
    let bench = Bench { judge: Judge { validators: Vec::new(), ..judge.clone() }, flags: None };
    let run = |bench: &mut Bench<'p>, at: usize| {
        let (position, row) = (at / rows.len(), &rows[at % rows.len()]);
        let open = Some(lock(row))
            .filter(|row| row.needs(package, tests[position]))
            .and_then(|row| Some((row.solution?, row.submission)));
        let test = tests[position];
        let result = open.map(|own| bench.attempt(package, own, test).map_err(|error| error.on(&test.path)));
        lock(row).receive((package, tests), position, result);
        progress.advance(done.fetch_add(1, Relaxed) + 1);
    };
    // `par_bridge` starts the runs in order, so few are wasted on a submission whose verdict an earlier test settles.
    pool(workers, runs)?.install(|| (0..runs).par_bridge().for_each_with(bench, run));
    Ok(())
}

impl<'p> Bench<'p> {
    fn attempt(
        &mut self,
        package: &Package,
        (solution, submission): (usize, &Submission),
        test: &'p Test,
    ) -> Result<Attempt, Error> {
        unless_interrupted()?;
        if self.flags.replace(&test.flags) != Some(&test.flags) {
            package.configure(&mut self.judge, Some(test));
        }
        let (input, answer) = (test.input()?, Answer::Given(test.answer()?.into()));
        let settings = Settings::plain(self.judge.limits);
        // This is for an interactor too.
        let settings = External::with_room(settings, package.checker_limits);
        let mut attempt = |settings| {
            let mut run = |may_be_warm| {
                self.judge.solutions[solution].shortcut.is_allowed = may_be_warm;
                self.judge.attempt(solution, &input, &answer, settings)
            };
            let attempt = match run(true) {
                Ok(Some(Attempt::Failed(failure))) if failure.run.start != Start::Plain => run(false),
                Err(Error::Fault(fault)) if !fault.is_over_limit => run(false),
                attempt => attempt,
            }?;
            let attempt =
                attempt.ok_or_else(|| Error::Panic("a test was refused with no validator".into()))?;
            let (run, limit) = (attempt.run(), settings.limits.output);
            // The newer format counts standard error as output.
            if package.kind == Kind::Kattis2025
                && run.stdout.len() as u64 + run.stderr_bytes > limit.0
                && !run.ending.is_limit()
            {
                let detail = format!("more than {limit} of output and standard error together");
                let failure = Failure::new(Verdict::OutputLimit, detail, &input, &answer, run.clone());
                return Ok(Attempt::Failed(Box::new(failure)));
            }
            Ok(attempt)
        };
        let first = attempt(settings)?;
        // A slow submission that is labelled as wrong may have the format's margin to show it.
        let (expectation, longer) =
            (&submission.expectation, package.timing.with_margin(settings.limits.cpu));
        if matches!(&first, Attempt::Failed(failure) if failure.verdict == Verdict::TimeLimit)
            && expectation.must_fail()
            && !expectation.permits(&test.name, Some(Verdict::TimeLimit))
            && longer > settings.limits.cpu
        {
            return attempt(settings.with_time_limit(longer));
        }
        Ok(first)
    }
}
