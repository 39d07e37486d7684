//! A brute force is often right only within some limit, so its word is checked on each input that would convict.

use std::time::Duration;

use indicatif::HumanCount;

use super::subject::Subject;
use crate::format::Format;
use crate::judge::{Failure, ReferenceChecks, Soundness};
use crate::model::{Error, Fault, Phase, Progress};
use crate::problem::Plan;
use crate::search::SMALL_SIZE;

/// The reference is asked again this often, or for this long, to see whether it keeps to its answer.
const REPEATS: (usize, Duration) = (20, Duration::from_millis(50));

/// Makes the other builds of the reference, where its language has them.
pub trait CheckedBuilds {
    fn build(&self) -> ReferenceChecks;
}

impl CheckedBuilds for Plan {
    fn build(&self) -> ReferenceChecks {
        let (checked, widened) = rayon::join(|| self.checked_reference(), || self.widened_reference());
        ReferenceChecks { checked, widened }
    }
}

/// The checks of one triage. They cost a compile, so they are built only when they are needed.
pub struct Doubter<'b> {
    builds: &'b dyn CheckedBuilds,
    progress: &'b dyn Progress,
    checks: Option<ReferenceChecks>,
    is_screening: bool,
}

impl<'b> Doubter<'b> {
    pub fn new(builds: &'b dyn CheckedBuilds, progress: &'b dyn Progress) -> Self {
        Self { builds, progress, checks: None, is_screening: false }
    }

    pub fn soundness(&mut self, subject: &mut Subject, failure: &Failure) -> Result<Soundness, Error> {
        self.progress.begin(Phase::CheckingReference);
        let (plain, checks) = (subject.plain(), self.checks.get_or_insert_with(|| self.builds.build()));
        subject.judge.soundness(checks, subject.solution, failure, plain)
    }

    /// Has the judge put every disagreement to the checks from now on. Returns false if it did so already.
    pub fn screen_all_disagreements(&mut self, subject: &mut Subject) -> bool {
        subject.judge.reference_checks = self.checks.clone().unwrap_or_default();
        !std::mem::replace(&mut self.is_screening, true)
    }
}

/// Where the reference does not keep to one answer. A wrong one may come twice in a row by chance.
pub fn unsteadiness(subject: &mut Subject, input: &[u8]) -> Result<Option<Fault>, Error> {
    let (fast, started) = (subject.fast(), subject.clock.now());
    let first = subject.judge.answer(input, fast)?.answer;
    for _ in (0..REPEATS.0).take_while(|_| subject.clock.now() - started < REPEATS.1) {
        if let (Some(first), Some(again)) = (first.text(), subject.judge.answer(input, fast)?.answer.text())
            && subject.judge.rejects(input, Some(first), again, fast)?
        {
            return Ok(Some(unsteady_reference(subject, input, [first, again])));
        }
    }
    Ok(None)
}

pub fn unsteady_reference(subject: &Subject, input: &[u8], [one, other]: [&[u8]; 2]) -> Fault {
    let name = subject.judge.reference.as_ref().map_or("", |reference| &reference.name);
    let message = format!("the reference {name} gives different answers to the same input");
    let next = "mend the reference; or if several answers may be right, write a checker with `disprove init --checker`";
    Fault::new(message, next).on_input(input).with_output("One answer", one).with_output("Another", other)
}

/// What the report says of how far the reference was checked.
pub fn note(soundness: &Soundness, format: Option<&Format>, input: &[u8]) -> Option<String> {
    if let Soundness::Unknown = soundness {
        return Some(
            "The reference could not be checked for overflows here, so make sure of its answer.".into(),
        );
    }
    let size = format?.measure(input).filter(|magnitudes| magnitudes.size > SMALL_SIZE)?.size;
    Some(format!(
        "The reference is trusted at size {}. It passes its run-time checks there.",
        HumanCount(size)
    ))
}
