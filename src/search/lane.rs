//! The scheduler's account of one source: how far it has got, and what it has cost.

use std::collections::BTreeMap;
use std::time::Duration;

use super::source::is_suspect;
use super::{Feedback, Job, Record, Source, Tally};
use crate::model::Error;

/// A batch aims to take this long: enough to hide the cost of handing it over.
const BATCH_TIME: Duration = Duration::from_millis(2);
/// Results wait for a slow earlier job. Past this much memory for them, the lane waits too.
const WAITING_BYTES: usize = 64 << 20;
/// Time spent on cases that could not be judged is charged this many times over.
const WASTE_FACTOR: f64 = 5.0;

pub struct Lane<'s, 'a> {
    source: &'s mut dyn Source<'a>,
    /// The first position that has not been handed out, and the first that has not been observed.
    next: u64,
    observed: u64,
    batch: u64,
    /// The results of finished jobs, by their first position.
    waiting: BTreeMap<u64, Vec<Result<Record, Error>>>,
    waiting_bytes: usize,
    /// The lowest position that is known to be suspect. No job past it is needed.
    stop: Option<u64>,
    suspect: Option<Result<Record, Error>>,
    /// The seconds that its jobs have taken, each divided by its share at the time.
    pub charged: f64,
}

impl<'s, 'a> Lane<'s, 'a> {
    pub fn new(source: &'s mut dyn Source<'a>) -> Self {
        Self {
            source,
            next: 0,
            observed: 0,
            batch: 1,
            waiting: BTreeMap::new(),
            waiting_bytes: 0,
            stop: None,
            suspect: None,
            charged: 0.0,
        }
    }

    pub fn has_started(&self) -> bool {
        self.next > 0
    }

    pub fn has_tried_everything(&self) -> bool {
        self.source.has_tried_everything()
    }

    pub fn is_stopped(&self) -> bool {
        self.stop.is_some()
    }

    pub fn stops_before(&self, position: u64) -> bool {
        self.stop.is_some_and(|stop| position > stop)
    }

    /// Zero where it has no job to give now.
    pub fn share(&self, feedback: &Feedback) -> f64 {
        let is_ready = self.next < self.source.count() && self.waiting_bytes <= WAITING_BYTES;
        if is_ready { self.source.share(feedback) } else { 0.0 }
    }

    /// The first position of the next job, and the job.
    pub fn hand_out(&mut self, feedback: &Feedback) -> (u64, Job<'a>) {
        let end = self.source.count().min(self.next.saturating_add(self.batch));
        let first = std::mem::replace(&mut self.next, end);
        (first, self.source.propose(first..end, feedback))
    }

    /// Also fits the next batch to what this one took.
    pub fn charge(&mut self, results: &[Result<Record, Error>], took: Duration, share: f64) {
        let wasted = results.iter().flatten().filter(|record| record.skip.is_some()).count();
        let waste =
            if self.source.learns_from_skips() { 0.0 } else { wasted as f64 / results.len().max(1) as f64 };
        self.charged += took.as_secs_f64() * (1.0 + waste * (WASTE_FACTOR - 1.0)) / share;
        let fitting = BATCH_TIME.as_nanos() * results.len() as u128 / took.as_nanos().max(1);
        // The first few cases are the smallest, and say little about how long the next will take.
        let proven = (2 * self.batch).min(1 + self.observed / 8);
        self.batch = (fitting as u64).clamp(1, self.source.largest_batch().min(proven));
    }

    pub fn receive(
        &mut self,
        first: u64,
        mut results: Vec<Result<Record, Error>>,
        tally: &mut Tally,
        feedback: &mut Feedback,
    ) {
        // A job that was cancelled or interrupted is merely shorter, and hides no later failure.
        results.truncate(
            results.iter().position(|result| matches!(result, Err(Error::Stopped))).unwrap_or(usize::MAX),
        );
        if self.stops_before(first) {
            return;
        }
        if let Some(offset) = results.iter().position(is_suspect) {
            self.stop = Some(first + offset as u64);
        }
        self.waiting_bytes += results.iter().map(bytes_held).sum::<usize>();
        self.waiting.insert(first, results);
        while let Some(results) = self.waiting.remove(&self.observed).filter(|results| !results.is_empty()) {
            self.observe(results, tally, feedback);
        }
    }

    pub fn take_suspect(
        &mut self,
        tally: &mut Tally,
        feedback: &mut Feedback,
    ) -> Option<Result<Record, Error>> {
        // Jobs that were cut short leave gaps, and a failure may lie past one.
        while let Some((first, results)) = self.waiting.pop_first() {
            self.observed = first;
            self.observe(results, tally, feedback);
        }
        (self.next, self.stop, self.waiting_bytes) = (self.observed, None, 0);
        self.suspect.take()
    }

    fn observe(&mut self, results: Vec<Result<Record, Error>>, tally: &mut Tally, feedback: &mut Feedback) {
        for result in results {
            self.waiting_bytes -= bytes_held(&result);
            let result = result.and_then(|record| {
                self.observed += 1;
                tally.add(&record);
                feedback.observe(&record);
                self.source.observe(self.observed - 1, &record, feedback).map(|()| record)
            });
            match result {
                Ok(record) if !record.evaluation.has_failure() => {}
                suspect => {
                    self.stop = Some(self.observed - u64::from(suspect.is_ok()));
                    self.suspect = Some(suspect);
                    return self.waiting.clear();
                }
            }
        }
    }
}

fn bytes_held(result: &Result<Record, Error>) -> usize {
    size_of::<Record>() + result.as_ref().map_or(0, Record::bytes)
}
