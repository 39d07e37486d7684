//! What the sources share that make cases of their own from a format.

use std::ops::Range;
use std::time::Duration;

use rand::prelude::*;

use super::retry;
use crate::edit::pack;
use crate::format::{Bounds, Draw, Format, Magnitudes, Values};
use crate::judge::AnswerFrom;
use crate::model::{Case, CaseIndex, CaseRng, Error, Exploration, Origin, Seed, Shard};
use crate::search::{Feedback, Job, Proposal, Record, Skip, Worker, is_small};
use crate::vary::Dictionary;

/// The numbered cases come first, so that an easy bug is found at once. They have this part of the time to
/// themselves, or up to the longer part for their first cases.
const HEAD_START: (f64, Duration) = (0.03, Duration::from_secs(1));
const LONGEST_HEAD_START: (f64, Duration) = (0.15, Duration::from_secs(3));
pub const FIRST_CASES: u64 = 30;
/// The part of the budget that one small case may keep the reference busy for.
pub const SMALL_PATIENCE: f64 = 0.01;
/// Tests are packed into one case until it takes the reference about this long.
const PACKED_TIME: Duration = Duration::from_millis(5);
const MOST_PACKED: usize = 50;

#[derive(Clone, Copy)]
pub struct Explorer<'a> {
    pub format: &'a Format,
    pub dictionary: &'a Dictionary,
    pub seed: Seed,
    pub shard: Shard,
    /// The `--size` that the user gave, or else no limit.
    pub largest_size: u64,
}

/// Makes one small test.
pub struct Maker<'m> {
    pub format: &'m Format,
    pub rng: &'m mut CaseRng,
    /// The most that a test may have, and still be answered quickly.
    pub caps: Magnitudes,
    stop: &'m dyn Fn() -> bool,
}

/// A share that starts once the numbered cases have had their head start.
pub fn after_head_start(feedback: &Feedback, share: f64) -> f64 {
    let (part, at_most) = if feedback.observed < FIRST_CASES { LONGEST_HEAD_START } else { HEAD_START };
    if feedback.has_spent(part, at_most) { share } else { 0.0 }
}

impl<'a> Explorer<'a> {
    /// Each source has streams of its own, and so has each shard.
    pub fn stream(&self, source: Exploration, position: u64) -> CaseRng {
        let own = Seed(self.seed.stream(CaseIndex(u64::MAX - source as u64)).random());
        own.stream(self.shard.case(position))
    }

    /// The job of a source of small cases. `make` gives one test, and as many are packed as the format takes.
    pub fn small_job(
        self,
        source: Exploration,
        positions: Range<u64>,
        feedback: &Feedback,
        mut make: impl FnMut(&mut Maker) -> Option<String> + Send + 'a,
    ) -> Job<'a> {
        let (caps, patience, format) = (feedback.caps, feedback.patience(SMALL_PATIENCE), self.format);
        let packed = if format.has_tests() { tests_to_pack(feedback) } else { 1 };
        Box::new(move |worker| {
            worker.wait_at_most(patience);
            let settings = worker.settings;
            let proposals: Vec<_> = positions
                .map(|position| {
                    let (rng, stop) = (&mut self.stream(source, position), &|| settings.should_stop());
                    let mut maker = Maker { format, rng, caps, stop };
                    let tests = (0..packed).filter_map(|_| make(&mut maker)).collect();
                    Ok(proposal(source, case_of(format, tests), AnswerFrom::ReferenceIfAble))
                })
                .collect();
            let results = worker.judge_all(proposals).into_iter();
            results
                .map(|result| Ok(excused_if_large(retry::in_parts(result?, format, worker)?, format)))
                .collect()
        })
    }

    /// For a source of small cases.
    pub fn observe_small(&self, record: &Record, feedback: &mut Feedback) {
        feedback.observe_small(record, || self.format.measure(&record.case.input));
    }
}

/// A brute force may crash on an input that is not small, and that needs no explanation.
pub fn excused_if_large(record: Record, format: &Format) -> Record {
    match record.unexplained().count() {
        1.. if is_small(Some(format), &record.case.input) != Some(true) => record.excusing_reference_crash(),
        _ => record,
    }
}

fn tests_to_pack(feedback: &Feedback) -> usize {
    let affordable = (PACKED_TIME + feedback.spare_time())
        .div_duration_f64(feedback.time_of_further_test().max(Duration::from_micros(1)));
    // The reference's times are too noisy to show what a test costs it, so scarce runs are filled regardless.
    let (least, most) =
        if feedback.are_runs_scarce() { (MOST_PACKED, 10 * MOST_PACKED) } else { (1, MOST_PACKED) };
    (affordable as usize).clamp(least, most)
}

/// As many of the tests as the format takes in one input. With none, the case has no tests.
fn case_of(format: &Format, mut tests: Vec<String>) -> Case {
    while tests.len() > 1 {
        match pack(format, &tests) {
            Some(case) => return case,
            None => tests.truncate(tests.len() / 2),
        }
    }
    Case { tests: tests.len() as u64, input: tests.concat().into_bytes() }
}

pub fn proposal(source: Exploration, case: Case, answer_from: AnswerFrom) -> Proposal {
    Proposal { case, origin: Origin::Explored { source, shape: String::new() }, answer_from }
}

/// Judges a case that may be far larger than the user has ever given the programs. A validator or a
/// checker that is too slow for it is no error, and a solution's limits wait for the end of the search.
pub fn judge_large(worker: &mut Worker, proposal: Proposal, defers_limits: bool) -> Result<Record, Error> {
    let origin = proposal.origin.clone();
    match worker.judge_one(proposal).map(Record::excusing_reference_crash) {
        Err(Error::Fault(fault)) if !fault.is_over_limit => Ok(Record::lost(origin, *fault)),
        Err(Error::Fault(fault)) => {
            let first_line = fault.message.lines().next().unwrap_or_default();
            Ok(Record::unusable(origin, format!("a large case was left out: {first_line}")))
        }
        Ok(record) if matches!(record.skip, Some(Skip::Refused(_))) => Ok(record),
        judged => judged.map(|record| record.deferring_limits(defers_limits)),
    }
}

impl Maker<'_> {
    /// One test as the format draws it, of a size up to one of `sizes`.
    pub fn drawn(&mut self, sizes: &[u64]) -> Option<String> {
        let largest = *sizes.choose(self.rng)?;
        let size = self.rng.random_range(largest.div_ceil(4)..=largest).max(2);
        let bounds = if self.rng.random() { Bounds::Cap } else { Bounds::Neither };
        self.drawn_at(size, bounds, Values::Any)
    }

    pub fn drawn_at(&mut self, size: u64, bounds: Bounds, values: Values) -> Option<String> {
        let mut caps = self.caps;
        caps.size = caps.size.min(size);
        let generated =
            self.format.generate_until(self.rng, &Draw::within(caps, bounds, values, 1), self.stop);
        String::from_utf8(generated.ok()?.case.input).ok()
    }
}
