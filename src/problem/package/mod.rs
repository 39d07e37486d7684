//! A Kattis or Polygon package: its tests, its labelled submissions, and the programs that judge them.

mod evidence;
mod expectation;
mod folder;
mod gap;
mod kattis;
mod listed;
mod polygon;
mod program;
mod resolve;
mod scoring;
mod subtasks;
mod test;
mod timing;

use std::path::{Path, PathBuf};
use std::time::Duration;

pub use self::expectation::{Expectation, Rule};
pub use self::gap::{Gap, Topic};
pub use self::listed::{Listed, ListedTest};
pub use self::resolve::{Selection, load};
pub use self::scoring::ScoreGroup;
pub use self::test::{Flags, Test};
pub use self::timing::Timing;
use super::{Options, ProgramSpec};
use crate::judge::{Comparison, External, Judge, KattisFlags, Protocol};
use crate::model::{Bytes, Error, Limits};
use crate::text::counted;

/// The typical defaults of the Kattis format. Polygon's files name none.
const CHECKER_LIMITS: Limits =
    Limits { cpu: Duration::from_secs(60), memory: Bytes(2 << 30), output: Bytes(8 << 20) };

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    KattisLegacy,
    Kattis2025,
    Polygon,
    /// The `tests` beside a format or a `disprove.toml`.
    Folder,
}

pub struct Package {
    pub kind: Kind,
    /// In the order in which they are judged.
    pub tests: Vec<Test>,
    /// Inputs that the validators must refuse.
    pub invalid_inputs: Vec<Test>,
    /// Inputs that they must accept, which are no tests.
    pub valid_inputs: Vec<Test>,
    /// Tests with an output, and whether the checker must accept that output or reject it.
    pub sample_outputs: Vec<(Test, bool)>,
    pub submissions: Vec<Submission>,
    pub gaps: Vec<Gap>,
    pub listed: Listed,
    /// The groups of its tests, in order, where it gives scores or has a `[[group]]`.
    pub subtasks: Vec<String>,
    pub scoring: Option<ScoreGroup>,
    pub timing: Timing,
    /// What its checker or interactor may use, however little a submission may.
    pub checker_limits: Limits,
    /// Whether one of its validators cannot be run here, so that the others do not vouch for an input.
    pub lacks_validator: bool,
    /// Whether the user has left the reference to us.
    pub chooses_reference: bool,
    validators: Vec<Validator>,
    /// For an input that is no test: those of the last group, which is as a rule the least restricted.
    general_flags: Flags,
    /// The flags that each folder of tests gives to the tests in it.
    groups: Vec<(PathBuf, Flags)>,
    /// Whether the checker or the interactor is the package's, and so takes its flags.
    has_own_checker: bool,
    /// Holds the tests that the package leaves to its generators.
    made_tests: Option<polygon::MadeTests>,
}

pub struct Submission {
    /// Such as `accepted/a.cpp`.
    pub name: String,
    pub path: PathBuf,
    /// Or why it is skipped.
    pub program: Result<ProgramSpec, String>,
    pub expectation: Expectation,
    pub selection: Selection,
}

struct Validator {
    /// As its runner is called.
    name: String,
    /// Only the programs of a Kattis package must say 42.
    demands_42: bool,
    takes_flags: bool,
}

/// What a reader makes of a package's files.
struct Contents {
    package: Package,
    /// Its limits, validators and checker.
    options: Options,
    warnings: Vec<String>,
}

pub fn is_package(folder: &Path) -> bool {
    // A legacy Kattis package that keeps every default often has no `problem.yaml`.
    [kattis::METADATA, polygon::METADATA].iter().any(|name| folder.join(name).is_file())
        || ["data", "submissions/accepted"].iter().all(|name| folder.join(name).is_dir())
}

impl Package {
    fn new(kind: Kind) -> Self {
        Self {
            kind,
            tests: Vec::new(),
            invalid_inputs: Vec::new(),
            valid_inputs: Vec::new(),
            sample_outputs: Vec::new(),
            submissions: Vec::new(),
            gaps: Vec::new(),
            listed: Listed::default(),
            subtasks: Vec::new(),
            scoring: None,
            timing: Timing::default(),
            checker_limits: CHECKER_LIMITS,
            lacks_validator: false,
            chooses_reference: true,
            validators: Vec::new(),
            general_flags: Flags::default(),
            groups: Vec::new(),
            has_own_checker: true,
            made_tests: None,
        }
    }

    /// The submissions under test.
    pub fn selected(&self) -> impl Iterator<Item = &Submission> {
        self.submissions.iter().filter(|submission| submission.selection != Selection::LeftOut)
    }

    pub fn submission(&self, name: &str) -> Option<&Submission> {
        self.submissions.iter().find(|submission| submission.name == name)
    }

    /// Refuses a test with no answer. Loading does not, since `gen` and `solve` are used to make the missing files.
    pub fn require_answers(&self) -> Result<(), Error> {
        let unanswered: Vec<_> =
            self.tests.iter().filter(|test| test.texts.is_none() && !test.answer.exists()).collect();
        match unanswered[..] {
            _ if self.tests.is_empty() => Err(Error::Usage(self.without_tests("the package"))),
            [] => Ok(()),
            [first, ..] => Err(Error::Usage(format!(
                "an answer is missing for {}, such as {}; `disprove solve PACKAGE FILE` prints one",
                counted(unanswered.len() as u64, "test"),
                first.path.display()
            ))),
        }
    }

    fn without_tests(&self, name: &str) -> String {
        match self.gaps.iter().find(|gap| gap.topic == Topic::Tests) {
            Some(gap) => format!("{name} holds no test: {}; {}", gap.fault, gap.fault.next),
            None => format!("{name} holds no test"),
        }
    }

    /// Gives the judge's validators, checker and interactor the flags of a test, or else those for any other input.
    pub fn configure(&self, judge: &mut Judge, test: Option<&Test>) {
        let flags = test.map_or(&self.general_flags, |test| &test.flags);
        self.give_flags(judge, flags, test.is_some(), self.checker_limits);
    }

    /// The same for a test, but the checker is promised only these limits.
    pub fn configure_within(&self, judge: &mut Judge, test: &Test, checker_limits: Limits) {
        self.give_flags(judge, &test.flags, true, checker_limits);
    }

    /// Gives them the flags for a new input of a subtask, which are those of its last test.
    pub fn configure_for_subtask(&self, judge: &mut Judge, name: &str) {
        self.give_flags(judge, self.flags_of_subtask(name), false, self.checker_limits);
    }

    /// Whether the validators or the checker treat a subtask otherwise than any input.
    pub fn has_own_flags(&self, subtask: &str) -> bool {
        *self.flags_of_subtask(subtask) != self.general_flags
    }

    fn flags_of_subtask(&self, name: &str) -> &Flags {
        self.tests.iter().rfind(|test| test.group == name).map_or(&self.general_flags, |test| &test.flags)
    }

    /// Gives them the flags that a new test would have in `folder`, which need not exist yet.
    pub fn configure_for_folder(&self, judge: &mut Judge, folder: &Path) {
        let folder = std::path::absolute(folder).unwrap_or_default();
        let existing = folder.ancestors().find_map(|path| path.canonicalize().ok()).unwrap_or_default();
        let holding = self.groups.iter().filter_map(|(group, flags)| {
            let group = group.canonicalize().ok().filter(|group| existing.starts_with(group))?;
            Some((group.components().count(), flags))
        });
        let innermost = holding.max_by_key(|(depth, _)| *depth);
        self.give_flags(
            judge,
            innermost.map_or(&self.general_flags, |(_, flags)| flags),
            false,
            self.checker_limits,
        );
    }

    fn give_flags(&self, judge: &mut Judge, flags: &Flags, has_answer_file: bool, checker_limits: Limits) {
        for runner in &mut judge.validators {
            if let Some(validator) = self.validators.iter().find(|it| it.name == runner.name) {
                runner.demands_42 = validator.demands_42;
                runner.later_args =
                    if validator.takes_flags { flags.of_validator(&validator.name) } else { Vec::new() };
            }
        }
        if !self.has_own_checker {
            return;
        }
        let is_polygon = self.kind == Kind::Polygon;
        if let Some(interactor) = judge.interactor.as_mut().filter(|_| !is_polygon) {
            return interactor.program.later_args.clone_from(&flags.checker);
        }
        judge.checker = match judge.checker.program().cloned() {
            Some(mut program) => {
                program.later_args.clone_from(&flags.checker);
                let mut checker =
                    External::new(if is_polygon { Protocol::Testlib } else { Protocol::Kattis }, program);
                checker.is_answer_an_output = is_polygon || !has_answer_file;
                checker.least_limits = Some(checker_limits);
                Box::new(checker)
            }
            None if is_polygon => return,
            // Wrong flags were refused when the package was read, unless they are for a checker that was not built.
            None => Box::new(Comparison::Kattis(KattisFlags::parse(&flags.checker).unwrap_or_default())),
        };
    }
}
