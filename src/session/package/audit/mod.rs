//! Looks for holes in a problem's tests, its validators and its checker.
//!
//! Each finding must be real. Where a broken input or output might happen to be right, it is not reported.

mod answers;
mod bounds;
mod checker;
mod layout;
mod outputs;
mod reach;
mod rules;
mod stated;
mod submissions;
mod validator;

use self::rules::Rules;
use super::{Grading, Purpose, validate_tests};
use crate::judge::{Judge, Role, Settings};
use crate::model::{Error, Phase};
use crate::problem::package::{Package, Test, Topic};
use crate::problem::{Plan, Programs};
use crate::session::Watcher;
use crate::sys::unless_interrupted;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum HoleKind {
    BoundUnreached,
    LopsidedAnswers,
    DuplicateTest,
    UncaughtSubmission,
    ValidatorAccepts,
    CheckerAccepts,
    CheckerFails,
    TimeLimitMargin,
}

pub struct Hole {
    pub kind: HoleKind,
    pub message: String,
    /// The name of the test that shows it.
    pub test: Option<String>,
    pub input: Option<Vec<u8>>,
    pub output: Option<Vec<u8>>,
}

#[derive(Default)]
pub struct Audit {
    pub holes: Vec<Hole>,
    /// What was tried, and what could not be.
    pub notes: Vec<String>,
    /// What keeps it from passing, though it is no hole.
    pub complaints: Vec<Error>,
}

/// What the parts of an audit share.
struct Auditor<'p> {
    plan: &'p Plan,
    package: &'p Package,
    /// It has the validators and the checker, and at most one solution, which is a right one.
    judge: Judge,
    found: Audit,
}

impl HoleKind {
    pub fn name(self) -> &'static str {
        match self {
            Self::BoundUnreached => "bound-unreached",
            Self::LopsidedAnswers => "lopsided-answers",
            Self::DuplicateTest => "duplicate-test",
            Self::UncaughtSubmission => "uncaught-submission",
            Self::ValidatorAccepts => "validator-accepts",
            Self::CheckerAccepts => "checker-accepts",
            Self::CheckerFails => "checker-fails",
            Self::TimeLimitMargin => "time-limit-margin",
        }
    }
}

impl Hole {
    fn new(kind: HoleKind, message: String) -> Self {
        Self { kind, message, test: None, input: None, output: None }
    }

    fn with_input(self, input: Vec<u8>) -> Self {
        Self { input: Some(input), ..self }
    }

    fn with_output(self, output: &[u8]) -> Self {
        Self { output: Some(output.into()), ..self }
    }

    fn on_test(self, test: &Test) -> Self {
        Self { test: Some(test.name.clone()), input: test.input().ok(), ..self }
    }
}

pub fn audit(plan: &Plan, package: &Package, watcher: &dyn Watcher) -> Result<Audit, Error> {
    watcher.begin(Phase::Building);
    plan.make_tests()?;
    package.require_answers()?;
    // Only a checker program has a use for a right output.
    let has_checker = plan.programs().any(|(role, _)| role == Role::Checker) && plan.interactor.is_none();
    let right = Vec::from_iter(plan.reference().filter(|_| has_checker).cloned());
    let roles = [Role::Validator, Role::Checker, Role::Solution];
    let roles = &roles[..2 + right.len()];
    let mut judge = Programs::build(&plan.with_programs(right, None).remembering(), roles)?.judge;
    (judge.expected, judge.has_guessed_inputs, judge.self_checks) = (None, false, Vec::new());
    let complaints = validate_tests(plan, package, &judge, false, watcher)?;
    let mut auditor = Auditor { plan, package, judge, found: Audit { complaints, ..Audit::default() } };

    watcher.begin(Phase::Auditing("the tests"));
    let rules = Rules::of(plan, package)?;
    auditor.find_duplicates()?;
    auditor.find_unreached_bounds(rules.as_ref())?;
    watcher.begin(Phase::Auditing("the validators"));
    auditor.try_validators(rules.as_ref())?;
    watcher.begin(Phase::Auditing("the checker"));
    let are_answers_outputs = auditor.try_checker()?;
    if are_answers_outputs {
        auditor.find_lopsided_answers()?;
    }
    if package.selected().next().is_some() {
        match Grading::new(plan, package, Purpose::Audit, watcher) {
            Ok(grading) => auditor.weigh_submissions(&grading, rules.as_ref(), watcher)?,
            Err(error) => auditor.found.complaints.push(error),
        }
    }
    unless_interrupted()?;
    let gaps = package.gaps.iter().filter(|gap| gap.topic != Topic::Submissions);
    auditor.found.complaints.extend(gaps.map(|gap| gap.fault.clone().into()));
    auditor.found.holes.sort_by_key(|hole| hole.kind);
    Ok(auditor.found)
}

impl Auditor<'_> {
    fn add(&mut self, hole: Hole) {
        self.found.holes.push(hole);
    }

    fn note(&mut self, note: impl Into<String>) {
        self.found.notes.push(note.into());
    }

    /// Whether every validator accepts an input, with the flags of a test or else those for any input.
    fn is_accepted(&mut self, input: &[u8], like: Option<&Test>) -> Result<bool, Error> {
        self.package.configure(&mut self.judge, like);
        // A finding rests on a plain run.
        for settings in [Settings::fast, Settings::plain].map(|settings| settings(self.judge.limits)) {
            match self.judge.refusal(input, settings) {
                Ok(None) => {}
                // A validator that crashes has not accepted it.
                Ok(Some(_)) | Err(Error::Fault(_)) => return Ok(false),
                Err(error) => return Err(error),
            }
        }
        Ok(true)
    }
}

/// The tests, with the smallest first.
fn by_size(package: &Package) -> Vec<&Test> {
    let mut tests = Vec::from_iter(&package.tests);
    tests.sort_by_cached_key(|test| test.bytes());
    tests
}
