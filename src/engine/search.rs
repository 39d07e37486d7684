//! Works through numbered jobs on all workers, and stops at the lowest that is suspect.
//!
//! Results are handed over in order, so what is counted and found does not depend on the workers.

use std::collections::BTreeMap;
use std::ops::{ControlFlow, Range};
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::model::Error;
use crate::sync::lock;
use crate::sys::{Cancel, interrupt};

/// How far workers may run ahead of a slow job, which bounds the results that wait for it.
const LOOKAHEAD: u64 = 1 << 16;

pub struct Workers {
    pub pool: ThreadPool,
    cancels: Vec<Cancel>,
}

struct State<R, S, C> {
    /// The jobs that nobody has taken. A suspect brings the end down to itself.
    left: Range<u64>,
    handed_over: u64,
    waiting: BTreeMap<u64, R>,
    /// The job that each worker is on.
    busy: Vec<Option<u64>>,
    suspect: Option<(u64, S)>,
    take: C,
}

impl Workers {
    pub fn new(count: usize) -> Result<Self, Error> {
        // Reading a format's nested blocks and expressions is recursive.
        let pool = ThreadPoolBuilder::new().num_threads(count).stack_size(8 << 20).build();
        let cancels = (0..count).map(|_| Cancel::new()).collect::<Result<_, _>>()?;
        Ok(Self { pool: pool.map_err(std::io::Error::other)?, cancels })
    }

    /// Gives `take` the result of each job before the first suspect, which is returned.
    ///
    /// No job starts after `time`, but one that has started is finished: it may be the endless loop.
    pub fn search<R: Send, S: Send>(
        &self,
        jobs: Range<u64>,
        time: Option<Duration>,
        work: impl Fn(u64, &Cancel) -> ControlFlow<S, R> + Sync,
        take: impl FnMut(R) -> ControlFlow<S> + Send,
    ) -> Option<(u64, S)> {
        let (started, first) = (Instant::now(), jobs.start);
        let busy = vec![None; self.cancels.len()];
        let shared = Mutex::new(State {
            handed_over: first,
            left: jobs,
            waiting: BTreeMap::new(),
            busy,
            suspect: None,
            take,
        });
        let moved = Condvar::new();
        self.pool.broadcast(|worker| {
            let (worker, mut state) = (worker.index(), lock(&shared));
            loop {
                let is_far_ahead = |state: &mut State<_, _, _>| {
                    !state.left.is_empty() && state.left.start - state.handed_over > LOOKAHEAD
                };
                state = moved.wait_while(state, is_far_ahead).unwrap_or_else(PoisonError::into_inner);
                let is_late = time.is_some_and(|time| started.elapsed() >= time) && state.left.start > first;
                let Some(job) =
                    (!is_late && interrupt::received().is_none()).then(|| state.left.next()).flatten()
                else {
                    break;
                };
                // A cancelled worker takes no more jobs, so only one from the last search can be left.
                if state.busy[worker].replace(job).is_none() {
                    self.cancels[worker].reset();
                }
                drop(state);
                let result = work(job, &self.cancels[worker]);
                state = lock(&shared);
                let was_full = state.waiting.len() as u64 + self.cancels.len() as u64 >= LOOKAHEAD;
                self.record(&mut state, job, result);
                if was_full {
                    moved.notify_all();
                }
            }
        });
        lock(&shared).suspect.take()
    }

    fn record<R, S>(
        &self,
        state: &mut MutexGuard<State<R, S, impl FnMut(R) -> ControlFlow<S>>>,
        job: u64,
        result: ControlFlow<S, R>,
    ) {
        let mut suspect = match result {
            ControlFlow::Break(suspect) => Some((job, suspect)),
            ControlFlow::Continue(result) => state.waiting.insert(job, result).and(None),
        };
        while let next = state.handed_over
            && next < state.left.end
            && let Some(result) = state.waiting.remove(&next)
        {
            if let ControlFlow::Break(found) = (state.take)(result) {
                suspect = Some((next, found));
                break;
            }
            state.handed_over += 1;
        }
        if let Some((job, _)) = suspect.as_ref().filter(|(job, _)| *job < state.left.end) {
            state.left.end = *job;
            let later = state.busy.iter().zip(&self.cancels).filter(|(busy, _)| **busy > Some(*job));
            later.for_each(|(_, cancel)| cancel.cancel());
            state.suspect = suspect;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_lowest_suspect_wins_and_all_before_it_are_taken_in_order() {
        for workers in [1, 2, 7] {
            let mut taken = Vec::new();
            let work = |job, _: &Cancel| {
                std::thread::sleep(Duration::from_micros(if job == 40 { 5000 } else { job % 7 * 20 }));
                if job >= 40 && job % 2 == 0 { ControlFlow::Break(job) } else { ControlFlow::Continue(job) }
            };
            let found = Workers::new(workers).unwrap().search(3..1000, None, work, |job| {
                taken.push(job);
                ControlFlow::Continue(())
            });
            assert_eq!(found, Some((40, 40)));
            assert_eq!(taken, (3..40).collect::<Vec<_>>());
        }
    }

    #[test]
    fn workers_wait_for_a_slow_job_rather_than_pile_up_results() {
        let furthest = std::sync::atomic::AtomicU64::new(0);
        let (mut seen_while_slow, mut count) = (0, 0);
        let work = |job, _: &Cancel| {
            furthest.fetch_max(job, std::sync::atomic::Ordering::SeqCst);
            while job == 0 && furthest.load(std::sync::atomic::Ordering::SeqCst) < LOOKAHEAD {
                std::thread::yield_now();
            }
            std::thread::sleep(Duration::from_millis(if job == 0 { 20 } else { 0 }));
            ControlFlow::<(), _>::Continue(
                (job == 0).then(|| furthest.load(std::sync::atomic::Ordering::SeqCst)),
            )
        };
        Workers::new(2).unwrap().search(0..2 * LOOKAHEAD, None, work, |seen| {
            (seen_while_slow, count) = (seen.unwrap_or(seen_while_slow), count + 1);
            ControlFlow::Continue(())
        });
        assert_eq!((seen_while_slow, count), (LOOKAHEAD, 2 * LOOKAHEAD));
    }
}
