//! A source proposes cases, and observes what became of them.

use std::ops::Range;
use std::time::Duration;

use super::{Feedback, Worker};
use crate::format::Magnitudes;
use crate::judge::{Answer, AnswerFrom, Attempt, Evaluation};
use crate::model::{Case, Error, Fault, Origin};

/// The scheduler calls a source under its lock, so the slow work belongs in the `Job`.
pub trait Source<'a>: Send {
    /// Its cases have the positions below this.
    fn count(&self) -> u64 {
        u64::MAX
    }

    /// Its claim on the workers' time, beside that of the other sources. Zero while it has nothing to propose.
    fn share(&self, _feedback: &Feedback) -> f64 {
        1.0
    }

    /// Whether a case that could not be judged still tells it something, so that its time was not wasted.
    fn learns_from_skips(&self) -> bool {
        false
    }

    /// Whether it has had every possible input judged, which ends the search.
    fn has_tried_everything(&self) -> bool {
        false
    }

    /// The most positions that one job may have.
    fn largest_batch(&self) -> u64 {
        256
    }

    /// The work of making and judging the cases at these positions.
    fn propose(&mut self, positions: Range<u64>, feedback: &Feedback) -> Job<'a>;

    /// Gets the records in the order of their positions. An error ends the search.
    fn observe(&mut self, _position: u64, _record: &Record, _feedback: &mut Feedback) -> Result<(), Error> {
        Ok(())
    }
}

/// Gives a record for each position, in order. It may stop early: after a failure or an error, or
/// when the time is up.
pub type Job<'a> = Box<dyn FnOnce(&mut Worker<'a, '_>) -> Vec<Result<Record, Error>> + Send + 'a>;

/// A case to judge.
#[derive(Clone)]
pub struct Proposal {
    pub case: Case,
    pub origin: Origin,
    pub answer_from: AnswerFrom,
}

impl Proposal {
    pub fn has_known_answer(&self) -> bool {
        matches!(self.answer_from, AnswerFrom::Known(Answer::Given(_)))
    }
}

/// What became of one position of a source.
pub struct Record {
    pub case: Case,
    pub origin: Origin,
    pub evaluation: Evaluation,
    /// Why it does not count as judged.
    pub skip: Option<Skip>,
    pub warnings: Vec<String>,
    /// Its share of the time that its job took.
    pub took: Duration,
    /// Where the source has measured the case.
    pub magnitudes: Option<Box<Magnitudes>>,
    /// Whether its failures, once confirmed, wait until the search has ended.
    pub is_deferred: bool,
    /// Whether its answer is a sample's or the user's, and so does not rest on the reference.
    pub is_answer_known: bool,
    /// Whether the reference has missed that answer.
    pub discredits_reference: bool,
    /// Whether the case may be more than the reference has room for, so that its crash needs no other explanation.
    pub is_large: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Skip {
    /// By the validator, for this reason.
    Refused(String),
    /// An answer was wanted, and there was none.
    Unanswered,
    /// It could not be made or read.
    Unusable,
    /// It has passed before, or its source had no new case. It counts as no case at all.
    Repeat,
}

impl Record {
    pub fn new(proposal: Proposal, evaluation: Evaluation) -> Self {
        let is_unanswered = !matches!(proposal.answer_from, AnswerFrom::Known(_))
            && evaluation.answer.is_beyond_reference()
            && !evaluation.has_failure();
        let skip =
            evaluation.refusal.clone().map(Skip::Refused).or(is_unanswered.then_some(Skip::Unanswered));
        let is_answer_known = proposal.has_known_answer();
        Self { case: proposal.case, evaluation, skip, is_answer_known, ..Self::empty(proposal.origin) }
    }

    /// For a position that has no case to judge.
    pub fn empty(origin: Origin) -> Self {
        let (case, evaluation) = (Case { input: Vec::new(), tests: 0 }, Evaluation::new(Answer::Unchecked));
        Self {
            case,
            origin,
            evaluation,
            skip: None,
            warnings: Vec::new(),
            took: Duration::ZERO,
            magnitudes: None,
            is_deferred: false,
            is_answer_known: false,
            discredits_reference: false,
            is_large: false,
        }
    }

    pub fn unusable(origin: Origin, warning: String) -> Self {
        Self { skip: Some(Skip::Unusable), warnings: vec![warning], ..Self::empty(origin) }
    }

    /// For a case whose result is lost, so that no solution can pass.
    pub fn lost(origin: Origin, fault: Fault) -> Self {
        let mut record = Self { skip: Some(Skip::Unusable), ..Self::empty(origin) };
        record.evaluation.unexplained.push(fault);
        record
    }

    /// What it holds that denies a pass, though no solution has failed.
    pub fn unexplained(&self) -> impl Iterator<Item = &Fault> {
        let Evaluation { unexplained, reference_crash, refusal, .. } = &self.evaluation;
        // Under a guess, the crash of the reference is a refusal, and is all that there is to explain.
        let others = unexplained.iter().filter(|_| !(self.is_large && refusal.is_some()));
        others.chain(reference_crash.iter().filter(|_| !self.is_large))
    }

    /// A brute force often has room for small inputs only.
    pub fn excusing_reference_crash(self) -> Self {
        Self { is_large: true, ..self }
    }

    /// A small case that the reference crashes on may not be legal at all, so it convicts nobody.
    pub fn set_aside_if_reference_crashed(mut self) -> Self {
        if self.evaluation.reference_crash.is_some() {
            self.evaluation.attempts.clear();
            self.skip = Some(Skip::Unanswered);
        }
        self
    }

    /// For a case that is worth running whether or not the reference answers.
    pub fn needing_no_answer(mut self) -> Self {
        self.skip.take_if(|skip| *skip == Skip::Unanswered);
        self
    }

    /// A large input that is too slow is a poor counterexample beside a small wrong answer, so it may wait for one.
    pub fn deferring_limits(mut self, defers: bool) -> Self {
        let may_wait = |(_, attempt): &(usize, Attempt)| match attempt {
            Attempt::Passed(_) => true,
            Attempt::Failed(failure) => failure.is_limit(),
        };
        self.is_deferred =
            defers && self.evaluation.has_failure() && self.evaluation.attempts.iter().all(may_wait);
        self
    }

    /// About how much memory it holds.
    pub fn bytes(&self) -> usize {
        let answer = self.evaluation.answer.text().unwrap_or_default().len();
        self.case.input.len() + answer + self.evaluation.runs().map(|run| run.bytes()).sum::<usize>()
    }
}

/// Whether a result stops the search: it is an error, or a solution has failed.
pub fn is_suspect(result: &Result<Record, Error>) -> bool {
    result.as_ref().map_or(true, |record| record.evaluation.has_failure())
}
