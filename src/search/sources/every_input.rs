//! All the inputs of a format that has few. Once each has been judged, the search has nothing left to find.

use std::ops::Range;
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use rand::prelude::*;

use super::explorer::{Explorer, SMALL_PATIENCE, after_head_start, excused_if_large, proposal};
use crate::judge::{Answer, AnswerFrom};
use crate::model::{Case, Error, Exploration};
use crate::search::{Feedback, Job, Record, Skip, Source};

/// Listing so many inputs takes a few tenths of a second.
const MOST_STEPS: f64 = 250_000.0;
/// It has a share only while it can finish in time, and then the other sources add nothing.
const SHARE: f64 = 500.0;
/// So many repeats show that the numbered cases are running out, and need no more of their head start.
const TELLING_REPEATS: u64 = 100;
/// The first cases also start the programs, so the pace is judged by the later ones, once there are as many.
const FIRST_CASES: u64 = 20;

pub struct EveryInput<'a> {
    explorer: Explorer<'a>,
    workers: usize,
    answer_from: AnswerFrom,
    /// About how many inputs there are, before they are listed.
    estimate: f64,
    /// The first job lists them, in a random order. It is empty where they could not all be listed.
    inputs: Arc<OnceLock<Vec<String>>>,
    judged: u64,
    took: Duration,
    has_left_one_out: bool,
}

impl<'a> EveryInput<'a> {
    /// `None` where the format plainly has too many.
    pub fn new(explorer: Explorer<'a>, workers: usize) -> Option<Self> {
        Some(Self {
            explorer,
            workers,
            answer_from: AnswerFrom::ReferenceIfAble,
            estimate: explorer.format.steps_to_list_all().filter(|&steps| steps <= MOST_STEPS)?,
            inputs: Arc::default(),
            judged: 0,
            took: Duration::ZERO,
            has_left_one_out: false,
        })
    }

    /// The same inputs once more, for the builds with checks.
    pub fn for_checks(self) -> Self {
        Self { answer_from: AnswerFrom::Known(Answer::Itself(None)), judged: 0, took: Duration::ZERO, ..self }
    }

    fn can_finish(&self, feedback: &Feedback) -> bool {
        let left = self.inputs.get().map_or(self.estimate, |all| all.len() as f64 - self.judged as f64);
        let each = match self.judged.saturating_sub(FIRST_CASES) {
            ..FIRST_CASES => (feedback.start_up() + feedback.solution_start_up()).as_secs_f64(),
            timed => self.took.as_secs_f64() / timed as f64,
        };
        left * each <= feedback.time_left().as_secs_f64() * self.workers as f64 / 2.0
    }
}

impl<'a> Source<'a> for EveryInput<'a> {
    fn count(&self) -> u64 {
        self.inputs.get().map_or(1, |all| all.len() as u64)
    }

    fn share(&self, feedback: &Feedback) -> f64 {
        match feedback.repeats {
            _ if self.has_left_one_out || !self.can_finish(feedback) => 0.0,
            ..TELLING_REPEATS => after_head_start(feedback, SHARE),
            _ => SHARE,
        }
    }

    fn has_tried_everything(&self) -> bool {
        !self.has_left_one_out && self.judged > 0 && self.judged == self.count()
    }

    fn propose(&mut self, positions: Range<u64>, feedback: &Feedback) -> Job<'a> {
        let patience = feedback.patience(SMALL_PATIENCE);
        let (explorer, inputs, answer_from) = (self.explorer, self.inputs.clone(), self.answer_from.clone());
        Box::new(move |worker| {
            let inputs = inputs.get_or_init(|| {
                let stop = || worker.settings.should_stop() || worker.is_late();
                let mut all = explorer.format.list_all(2 * MOST_STEPS as usize, &stop).unwrap_or_default();
                all.shuffle(&mut explorer.stream(Exploration::Sweep, 0));
                all
            });
            worker.wait_at_most(patience);
            worker.retries_unanswered = true;
            // They have passed before, but not in these builds.
            worker.passed.take_if(|_| matches!(answer_from, AnswerFrom::Known(_)));
            let results = worker.judge_all(positions.filter_map(|position| {
                let case = Case { input: inputs.get(position as usize)?.clone().into_bytes(), tests: 1 };
                Some(Ok(proposal(Exploration::Sweep, case, answer_from.clone())))
            }));
            results.into_iter().map(|result| Ok(excused_if_large(result?, explorer.format))).collect()
        })
    }

    fn observe(&mut self, _: u64, record: &Record, _: &mut Feedback) -> Result<(), Error> {
        self.has_left_one_out |= matches!(record.skip, Some(Skip::Unanswered | Skip::Unusable));
        self.judged += 1;
        if self.judged > FIRST_CASES {
            self.took += record.took;
        }
        Ok(())
    }
}
