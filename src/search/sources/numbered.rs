//! The generator's cases 0, 1, 2 and so on, which `-n`, `--case` and `--shard` choose among.

use std::ops::Range;
use std::time::Duration;

use super::explorer::SMALL_PATIENCE;
use super::retry;
use super::skips::Skips;
use super::variety::Variety;
use crate::format::Format;
use crate::judge::AnswerFrom;
use crate::model::{CaseIndex, Error, Fault, Origin, Shard, Size};
use crate::problem::{Generator, Plan};
use crate::search::{Feedback, Job, Record, SMALL_SIZE, Skip, Source, Worker};

/// A generator program's first cases are made twice, to see whether it follows its seed.
const MADE_TWICE: u64 = 3;
const FIRST_CASES: u64 = 3;
const SHARE: f64 = 4.0;
/// The first numbered cases find more bugs than those of any other source, so they get a larger share.
const BEST_CASES: u64 = 150;
/// Even so, the other sources get their turn after this part of the time.
const EARLY_PART: f64 = 0.35;
const EARLY_SHARE: f64 = 25.0;

pub struct Numbered<'a> {
    format: Option<&'a Format>,
    shard: Shard,
    count: u64,
    skips: Skips,
    /// Absent where the generator came with the problem, and is known to be good.
    variety: Option<Variety>,
    is_from_program: bool,
    /// Whether the user has asked for cases that may be large, so that the reference gets all its time on them.
    may_be_large: bool,
}

impl<'a> Numbered<'a> {
    /// The shard's cases below the index `end`.
    pub fn new(
        plan: &'a Plan,
        generator: &Generator,
        shard: Shard,
        end: Option<u64>,
        is_timed: bool,
    ) -> Self {
        let count = shard.cases_below(end.unwrap_or(u64::MAX).min(generator.count()));
        Self {
            format: plan.format(),
            shard,
            count,
            skips: Skips::new(plan.generating_guess().is_some(), (!is_timed).then_some(count)),
            variety: matches!(generator, Generator::Format { .. } | Generator::Program(_))
                .then(Variety::default),
            may_be_large: !plan.search.set.is_empty()
                || plan.search.size.is_some_and(|size| !matches!(size, Size::AtMost(..=SMALL_SIZE))),
            is_from_program: generator.program().is_some(),
        }
    }

    pub fn judged(&self) -> u64 {
        self.skips.judged()
    }

    /// The signs that a pass has tested less than it seems to.
    pub fn warnings(&self, compared_elsewhere: u64) -> impl Iterator<Item = String> + use<> {
        let variety = self.variety.as_ref();
        let repetition = variety.filter(|_| self.is_from_program).and_then(Variety::few_inputs);
        let monotony = variety.and_then(Variety::repeated_answers);
        [repetition, monotony, self.skips.warning(compared_elsewhere)].into_iter().flatten()
    }

    /// The ways in which so little was compared that a pass would mean nothing.
    pub fn shortages(&self, compared_elsewhere: u64) -> impl Iterator<Item = Fault> + use<> {
        let variety = self.variety.as_ref();
        let repetition = variety.filter(|_| self.is_from_program).and_then(Variety::stuck_generator);
        let silence = variety.is_some_and(Variety::is_silent).then(Fault::silent_reference);
        [self.skips.shortage(compared_elsewhere), repetition, silence].into_iter().flatten()
    }
}

impl<'a> Source<'a> for Numbered<'a> {
    fn count(&self) -> u64 {
        self.count
    }

    fn share(&self, feedback: &Feedback) -> f64 {
        let is_early = self.judged() < BEST_CASES && !feedback.has_spent(EARLY_PART, Duration::MAX);
        if is_early && feedback.cost_drivers.is_empty() { EARLY_SHARE } else { SHARE }
    }

    fn propose(&mut self, positions: Range<u64>, feedback: &Feedback) -> Job<'a> {
        // The first cases show how long the reference takes to start, however long that is.
        let is_patient = self.may_be_large || positions.start < FIRST_CASES;
        let indexes: Vec<CaseIndex> = positions.map(|position| self.shard.case(position)).collect();
        let (format, patience) = (self.format, feedback.patience(SMALL_PATIENCE).filter(|_| !is_patient));
        let answer_from =
            if feedback.is_adaptive() { AnswerFrom::ReferenceIfAble } else { AnswerFrom::Reference };
        Box::new(move |worker| {
            worker.wait_at_most(patience);
            let results = worker.judge_generated(&indexes, &answer_from).into_iter();
            results.map(|result| check_seed_and_retry(result?, format, worker)).collect()
        })
    }

    fn observe(&mut self, _: u64, record: &Record, feedback: &mut Feedback) -> Result<(), Error> {
        if record.skip == Some(Skip::Repeat) {
            return Ok(());
        }
        if let Some(format) = self.format.filter(|_| !self.may_be_large) {
            feedback.observe_small(record, || format.measure(&record.case.input));
        }
        if let Some(variety) = &mut self.variety {
            variety.add(record);
        }
        self.skips.add(record, self.format)
    }
}

fn check_seed_and_retry(
    mut record: Record,
    format: Option<&Format>,
    worker: &mut Worker,
) -> Result<Record, Error> {
    if let Origin::Generated(index @ CaseIndex(..MADE_TWICE)) = record.origin
        && let Some(generator) = worker.generator.as_mut().filter(|generator| generator.program().is_some())
        && generator.case(index, worker.settings)?.case != record.case
    {
        record.warnings.push(Generator::IGNORES_SEED.into());
    }
    let Some(format) = format else { return Ok(record) };
    retry::in_parts(record, format, worker)
}
