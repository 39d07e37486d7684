//! A package's groups of tests as subtasks: who must pass each, and which inputs belong to it.

use std::sync::Arc;
use std::time::Duration;

use indexmap::IndexSet;

use super::expectation::Verdicts;
use super::{Expectation, Package, Rule, Selection, Submission, Test};
use crate::exec::{Call, Conditions, Executor, Program, RunError};
use crate::format::Format;
use crate::judge::{Judge, Role, Runner};
use crate::model::{Ending, Error, Run};
use crate::problem::{Description, Group, Plan};

impl Package {
    /// Adds what the groups of a `disprove.toml` say. Unless `tests_all`, the user has named the programs to test.
    pub(super) fn take_groups(&mut self, groups: &[Group], tests_all: bool) -> Result<(), Error> {
        let tests = Vec::from_iter(self.tests.iter().map(|test| &test.group));
        if self.scoring.is_some() || !groups.is_empty() {
            self.subtasks = IndexSet::<_>::from_iter(tests).into_iter().cloned().collect();
        }
        for (group, named) in groups.iter().flat_map(|group| group.passes.iter().map(move |it| (group, it))) {
            if !self.submissions.iter().any(|it| it.is_named_by(named)) {
                if named.file().is_none() {
                    let (group, named) = (&group.name, &named.text);
                    return Err(Error::Usage(format!(
                        "the group {group} is to be passed by {named}, and there is no such program"
                    )));
                }
                let selection = if tests_all { Selection::All } else { Selection::LeftOut };
                self.submissions.push(Submission { selection, ..Submission::of_user(named.clone()) });
            }
            let tests = Vec::from_iter(self.tests_of(&group.name).map(|test| test.name.clone()));
            for submission in self.submissions.iter_mut().filter(|it| it.is_named_by(named)) {
                // A program from outside a package has no label of its own.
                if submission.expectation.must_pass() && !submission.is_trusted() {
                    submission.expectation =
                        Expectation::new("partial", Rule::new(Verdicts::ALL, Verdicts::NONE));
                }
                let rule = Rule::new(Verdicts::ACCEPTED, Verdicts::NONE);
                if !submission.expectation.rules.is_empty() && !tests.is_empty() {
                    submission.expectation.rules.push(Rule {
                        tests: Some(tests.clone()),
                        sets_time_limit: false,
                        ..rule
                    });
                }
            }
        }
        Ok(())
    }

    pub fn tests_of(&self, group: &str) -> impl Iterator<Item = &Test> {
        self.tests.iter().filter(move |test| test.group == group)
    }

    /// Whether a submission's label allows it no failure in a group.
    pub fn must_pass_group(&self, submission: &Submission, group: &str) -> bool {
        let expectation = &submission.expectation;
        self.tests_of(group).all(|test| expectation.must_pass_test(&test.name))
    }
}

impl Plan {
    /// The same problem within one subtask: with its limits, and with its flags for the validators and the checker.
    pub fn within_subtask(&self, name: &str) -> Result<Self, Error> {
        let mut plan = Self { subtask: Some(name.into()), ..self.clone() };
        let Some(group) = self.groups.iter().find(|group| group.name == name) else { return Ok(plan) };
        match &mut plan.description {
            Description::Given(format) | Description::Guessed(_, format) => *format = group.narrow(format)?,
            _ if group.set.is_empty() => {}
            _ => {
                return Err(Error::Usage(format!(
                    "the `set` of the group {name} needs a format, such as input.fmt"
                )));
            }
        }
        Ok(plan)
    }

    pub fn has_set(&self, subtask: &str) -> bool {
        self.groups.iter().any(|group| group.name == subtask && !group.set.is_empty())
    }

    /// Gives a judge the flags for a new input, and within a subtask has it refuse one that is outside its limits.
    pub fn configure(&self, judge: &mut Judge) {
        let Some(package) = &self.package else { return };
        let Some(name) = &self.subtask else { return package.configure(judge, None) };
        package.configure_for_subtask(judge, name);
        if let Some(format) = self.format().filter(|_| self.has_set(name)) {
            let limits = Arc::new(WithinSet(format.clone()));
            judge.validators.insert(0, Runner::new(Role::Validator, format!("of the group {name}"), limits));
        }
    }
}

/// A validator of our own. `set` alone narrows only what is generated, and shrinking would go below it.
struct WithinSet(Format);

impl Program for WithinSet {
    fn executor(self: Arc<Self>) -> Box<dyn Executor> {
        Box::new(self)
    }
}

impl Executor for Arc<WithinSet> {
    fn run(&mut self, batch: &[Call<'_>], _: Conditions<'_>) -> Result<Vec<Run>, RunError> {
        let run = |call: &Call| match self.0.keeps_to_set(&String::from_utf8_lossy(call.input)) {
            true => Run::new(Ending::Exited(0), Vec::new(), Duration::ZERO),
            false => Run {
                stderr: b"it is outside the group's `set`".into(),
                ..Run::new(Ending::Exited(1), Vec::new(), Duration::ZERO)
            },
        };
        Ok(batch.iter().map(run).collect())
    }
}
