//! What a job has to work with: one worker's programs, and the ways to judge cases with them.

use std::hash::BuildHasher;
use std::sync::Mutex;
use std::time::Duration;

use rustc_hash::{FxBuildHasher, FxHashMap};

use super::source::is_suspect;
use super::{Proposal, Record, Skip};
use crate::format::Generated;
use crate::judge::{AnswerFrom, Judge, Settings, Task};
use crate::model::{CaseIndex, Error, Origin};
use crate::problem::Generator;
use crate::sync::lock;

/// Past this many inputs the memory of them starts anew, which costs only some repeats.
const MOST_REMEMBERED: usize = 1 << 21;

/// The hash of each input that has not failed, and whether it lacked its answer.
pub type Passed = Mutex<FxHashMap<u64, bool>>;

pub struct Worker<'a, 'w> {
    pub judge: &'w mut Judge,
    pub generator: Option<&'w mut Generator<'a>>,
    /// A job may change these for itself.
    pub settings: Settings<'w>,
    pub solutions: Vec<usize>,
    /// Present in a search that skips repeats.
    pub passed: Option<&'w Passed>,
    /// Whether an input that the reference once gave no answer to counts as new.
    pub retries_unanswered: bool,
}

impl Worker<'_, '_> {
    /// Gives the reference no more than this on each case of the job.
    pub fn wait_at_most(&mut self, patience: Option<Duration>) {
        let cpu = self.settings.reference_limits.cpu;
        self.settings = self.settings.with_reference_time(patience.unwrap_or(cpu).min(cpu));
    }

    /// Judges the proposals in order, up to the first that is suspect, or until the time is up.
    pub fn judge_all(
        &mut self,
        proposals: impl IntoIterator<Item = Result<Proposal, Error>>,
    ) -> Vec<Result<Record, Error>> {
        let mut unmade = None;
        let made =
            proposals.into_iter().map_while(|proposal| proposal.map_err(|error| unmade = Some(error)).ok());
        let mut left =
            made.map(|proposal| (self.is_new(&proposal), proposal)).collect::<Vec<_>>().into_iter();
        let mut results = Vec::with_capacity(left.len());
        while left.len() > 0 {
            let new = left.as_slice().iter().filter(|(is_new, _)| *is_new);
            let tasks: Vec<_> =
                new.map(|(_, it)| Task { input: &it.case.input, answer_from: &it.answer_from }).collect();
            let mut evaluations = self.judge.judge(&tasks, &self.solutions, self.settings).into_iter();
            while left.as_slice().first().is_some_and(|(is_new, _)| !is_new || evaluations.len() > 0)
                && let Some((is_new, proposal)) = left.next()
            {
                results.push(match is_new.then(|| evaluations.next()).flatten() {
                    Some(evaluation) => evaluation.map(|evaluation| {
                        self.remembered(Record::new(proposal, evaluation).set_aside_if_reference_crashed())
                    }),
                    None => Ok(Record { skip: Some(Skip::Repeat), ..Record::empty(proposal.origin) }),
                });
                if results.last().is_some_and(is_suspect) {
                    return results;
                }
            }
            if left.len() > 0 && self.is_late() {
                return results;
            }
        }
        results.extend(unmade.map(Err));
        results
    }

    /// Makes the generator's cases of these indexes, and judges them as `judge_all` does.
    pub fn judge_generated(
        &mut self,
        indexes: &[CaseIndex],
        answer_from: &AnswerFrom,
    ) -> Vec<Result<Record, Error>> {
        let mut results = Vec::new();
        while let left @ [_, ..] = &indexes[results.len()..]
            && let Some(generator) = &mut self.generator
        {
            let (generated, mut shortfalls) = (generator.cases(left, self.settings), Vec::new());
            let proposals = generated.into_iter().zip(left).map(|(generated, &index)| {
                let Generated { case, shortfall } = generated?;
                shortfalls.push(shortfall);
                Ok(Proposal { case, origin: Origin::Generated(index), answer_from: answer_from.clone() })
            });
            for (mut result, shortfall) in
                self.judge_all(proposals).into_iter().zip(shortfalls.into_iter().chain([None]))
            {
                result.iter_mut().for_each(|record| record.warnings.extend(shortfall.clone()));
                results.push(result);
            }
            if results.last().is_some_and(is_suspect) || self.is_late() {
                break;
            }
        }
        results
    }

    /// Judges a case whether or not it is a repeat.
    pub fn judge_one(&mut self, proposal: Proposal) -> Result<Record, Error> {
        let Proposal { case, answer_from, .. } = &proposal;
        let evaluation = self.judge.judge_one(&case.input, answer_from, &self.solutions, self.settings)?;
        Ok(Record::new(proposal, evaluation))
    }

    pub fn is_late(&self) -> bool {
        (self.settings.is_late)()
    }

    fn has_passed(&self, input: &[u8]) -> bool {
        let known = self.passed.and_then(|passed| lock(passed).get(&FxBuildHasher.hash_one(input)).copied());
        known.is_some_and(|was_unanswered| !(was_unanswered && self.retries_unanswered))
    }

    /// A source that could make no case proposes one with no tests.
    fn is_new(&self, Proposal { case, .. }: &Proposal) -> bool {
        self.passed.is_none() || (case.tests > 0 && !self.has_passed(&case.input))
    }

    /// A case that failed is not remembered: if its record is dropped, it must be able to come again.
    fn remembered(&self, record: Record) -> Record {
        if let Some(passed) = self.passed.filter(|_| !record.evaluation.has_failure()) {
            let (hash, mut passed) = (FxBuildHasher.hash_one(record.case.input.as_slice()), lock(passed));
            if passed.len() >= MOST_REMEMBERED {
                passed.clear();
            }
            passed.insert(hash, record.skip == Some(Skip::Unanswered));
        }
        record
    }
}
