//! Decides which cases are tried next, and puts their results back in order.
//!
//! It has no threads and reads no clock: workers ask it for jobs and bring the results back. Each
//! source sees its results in the order of their positions, and the search stops at the lowest
//! that fails. So what is counted and found does not depend on the workers or the batches.

use std::collections::BTreeMap;
use std::time::Duration;

use super::source::is_suspect;
use super::{Job, Record, Source, Tally};
use crate::model::Error;

/// A batch aims to take this long: enough to hide the cost of handing it over.
const BATCH_TIME: Duration = Duration::from_millis(2);
const LARGEST_BATCH: u64 = 256;
/// Results wait for a slow earlier job. Past this much memory for them, the workers wait too.
const WAITING_BYTES: usize = 64 << 20;

pub struct Scheduler<'s, 'a> {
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
    pub tally: &'s mut Tally,
}

/// Names a job that has been handed out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ticket {
    first: u64,
}

impl Ticket {
    /// The first case is tried however late it is.
    pub fn is_first(self) -> bool {
        self.first == 0
    }
}

pub enum Next<'a> {
    Work(Ticket, Job<'a>),
    /// There may be more once another worker has finished.
    Wait,
    Done,
}

impl<'s, 'a> Scheduler<'s, 'a> {
    pub fn new(source: &'s mut dyn Source<'a>, tally: &'s mut Tally) -> Self {
        let (waiting, waiting_bytes) = (BTreeMap::new(), 0);
        Self {
            source,
            next: 0,
            observed: 0,
            batch: 1,
            waiting,
            waiting_bytes,
            stop: None,
            suspect: None,
            tally,
        }
    }

    /// The cases that have been observed.
    pub fn done(&self) -> u64 {
        self.observed
    }

    /// However late it is, the first case is tried.
    pub fn next(&mut self, is_late: bool) -> Next<'a> {
        let end = self.source.count().min(self.next.saturating_add(self.batch));
        if self.stop.is_some() || self.next >= end || (is_late && self.next > 0) {
            return Next::Done;
        }
        if self.waiting_bytes > WAITING_BYTES {
            return Next::Wait;
        }
        let first = std::mem::replace(&mut self.next, end);
        Next::Work(Ticket { first }, self.source.propose(first..end))
    }

    pub fn complete(&mut self, ticket: Ticket, mut results: Vec<Result<Record, Error>>, took: Duration) {
        // A job that was cancelled or interrupted is merely shorter, and hides no later failure.
        results.retain(|result| !matches!(result, Err(Error::Stopped)));
        if self.is_needless(ticket) {
            return;
        }
        let fitting = BATCH_TIME.as_nanos() * results.len() as u128 / took.as_nanos().max(1);
        self.batch = (fitting as u64).clamp(1, LARGEST_BATCH.min(2 * self.batch));
        if let Some(offset) = results.iter().position(is_suspect) {
            self.stop = Some(ticket.first + offset as u64);
        }
        self.waiting_bytes += results.iter().map(bytes_held).sum::<usize>();
        self.waiting.insert(ticket.first, results);
        while let Some(results) = self.waiting.remove(&self.observed).filter(|results| !results.is_empty()) {
            self.observe(results);
        }
    }

    /// Whether a job lies past a suspect, so that its worker may as well be stopped.
    pub fn is_needless(&self, ticket: Ticket) -> bool {
        self.stop.is_some_and(|stop| ticket.first > stop)
    }

    /// Call once every worker has stopped. The search can then go on from the next position.
    pub fn take_suspect(&mut self) -> Option<Result<Record, Error>> {
        // Jobs that the deadline or a signal cut short leave gaps, and a failure may lie past one.
        while let Some((first, results)) = self.waiting.pop_first() {
            self.observed = first;
            self.observe(results);
        }
        (self.next, self.stop, self.waiting_bytes) = (self.observed, None, 0);
        self.suspect.take()
    }

    fn observe(&mut self, results: Vec<Result<Record, Error>>) {
        for result in results {
            self.waiting_bytes -= bytes_held(&result);
            let result = result.and_then(|record| {
                self.observed += 1;
                self.tally.add(&record);
                self.source.observe(&record).map(|()| record)
            });
            if is_suspect(&result) {
                self.stop = Some(self.observed - u64::from(result.is_ok()));
                self.suspect = Some(result);
                return self.waiting.clear();
            }
        }
    }
}

fn bytes_held(result: &Result<Record, Error>) -> usize {
    size_of::<Record>() + result.as_ref().map_or(0, Record::bytes)
}
