//! Counts what has been tried, and gathers what is unexplained.

use std::time::Duration;

use super::{Record, Skip};
use crate::judge::{Accepted, Attempt};
use crate::model::{Origin, Unexplained};

const KEPT_OUTPUTS: usize = 8;
const KEPT_BYTES: usize = 1 << 20;

#[derive(Clone, Copy, Debug, Default)]
pub struct Counts {
    /// Generated cases, and the tests in them.
    pub cases: u64,
    pub tests: u64,
    /// Those of `cases` that the validator refused or the reference could not answer.
    pub skipped: u64,
    /// The cases of any source whose outputs were checked.
    pub compared: u64,
    /// Whether those were dialogues, which are judged rather than compared.
    pub has_dialogues: bool,
    /// Those of them that a checker program judged with no answer.
    pub checked_alone: u64,
    /// The generated cases that had passed before, and were not run again.
    pub repeats: u64,
    /// The cases of any source that the solutions ran on with no answer, and the longest run on any case.
    pub unanswered: u64,
    pub slowest: Duration,
    pub replayed: u64,
    pub samples: u64,
    pub on_upper_bounds: u64,
}

#[derive(Default)]
pub struct Tally {
    pub counts: Counts,
    /// The cases of the present phase.
    pub done: u64,
    /// The records' warnings, which the session takes and prints.
    pub warnings: Vec<String>,
    has_doubted: bool,
    /// Every record passes through here, so no source can drop what its cases have shown.
    pub unexplained: Unexplained,
    /// Whether the reference has missed a known answer, so that its word convicts nobody.
    pub is_reference_discredited: bool,
    /// The first different outputs that were accepted, to try the checker with.
    pub accepted: Vec<Accepted>,
}

impl Tally {
    pub fn add(&mut self, record: &Record) {
        record.unexplained().for_each(|fault| self.unexplained.add(fault));
        self.is_reference_discredited |= record.discredits_reference;
        if record.skip == Some(Skip::Repeat) {
            self.counts.repeats += 1;
            return;
        }
        self.keep_if_accepted(record);
        let (counts, evaluation) = (&mut self.counts, &record.evaluation);
        self.done += 1;
        counts.unanswered += u64::from(!evaluation.is_compared && !evaluation.attempts.is_empty());
        counts.slowest = evaluation.runs().map(|run| run.cpu).fold(counts.slowest, Duration::max);
        match record.origin {
            Origin::Generated(_) | Origin::Explored { .. } | Origin::Disputed => {
                counts.cases += 1;
                counts.tests += record.case.tests;
                counts.skipped += u64::from(record.skip.is_some());
            }
            Origin::UpperBounds(_) => counts.on_upper_bounds += u64::from(record.skip.is_none()),
            Origin::Sample(_) => counts.samples += 1,
            Origin::Corpus(_) => counts.replayed += u64::from(record.case.tests > 0),
            Origin::File(_) if matches!(record.skip, Some(Skip::Refused(_) | Skip::Unanswered)) => {}
            Origin::File(_) => counts.tests += record.case.tests,
        }
        counts.compared += u64::from(record.evaluation.is_compared);
        counts.checked_alone += u64::from(evaluation.is_compared && evaluation.answer.text().is_none());
        counts.has_dialogues |= evaluation.runs().any(|run| run.dialogue.is_some());
        // One example is enough.
        if let Some(doubt) = record.evaluation.doubt.as_ref().filter(|_| !self.has_doubted) {
            self.warnings.push(doubt.clone());
            self.has_doubted = true;
        }
        self.warnings.extend_from_slice(&record.warnings);
    }

    fn keep_if_accepted(&mut self, Record { case, evaluation, .. }: &Record) {
        if let Some((_, Attempt::Passed(run))) = evaluation.attempts.first()
            && self.accepted.len() < KEPT_OUTPUTS
            && evaluation.is_compared
            && case.input.len() + run.stdout.len() <= KEPT_BYTES
            && self.accepted.iter().all(|kept| kept.output != run.stdout)
        {
            let answer = evaluation.answer.text().map(Vec::from);
            self.accepted.push(Accepted { input: case.input.clone(), answer, output: run.stdout.clone() });
        }
    }
}
