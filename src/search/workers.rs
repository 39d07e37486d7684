//! The threads that do the scheduler's jobs.

use std::panic::{self, AssertUnwindSafe};
use std::sync::{Condvar, Mutex, PoisonError};
use std::thread;
use std::time::Duration;

use super::scheduler::{Next, Ticket};
use super::worker::Passed;
use super::{Job, Record, Scheduler, Skip, Worker};
use crate::exec::Cancel;
use crate::judge::{Judge, Settings};
use crate::model::{Clock, Error, Progress};
use crate::problem::Generator;
use crate::sync::lock;
use crate::sys::interrupt;

/// Reading a format's nested blocks and expressions is recursive.
const STACK_BYTES: usize = 8 << 20;
/// Near the deadline, the reference still gets this long.
const GRACE: Duration = Duration::from_millis(50);

pub struct Workers<'a> {
    tools: Vec<WorkerPrograms<'a>>,
    cancels: Vec<Cancel>,
    clock: &'a dyn Clock,
    /// Present once repeats are to be skipped.
    passed: Option<Passed>,
}

/// What one worker keeps from job to job, with the processes behind it.
#[derive(Clone)]
struct WorkerPrograms<'a> {
    judge: Judge,
    generator: Option<Generator<'a>>,
}

/// What the workers of one search share, under a lock.
struct Shared<'r, 's, 'a> {
    scheduler: &'r mut Scheduler<'s, 'a>,
    /// The job that each worker is on.
    tickets: Vec<Option<Ticket>>,
    panic: Option<Error>,
}

impl<'a> Workers<'a> {
    pub fn new(
        count: usize,
        judge: Judge,
        generator: Option<Generator<'a>>,
        clock: &'a dyn Clock,
    ) -> Result<Self, Error> {
        let cancels = (0..count).map(|_| Cancel::new()).collect::<Result<_, _>>()?;
        Ok(Self { tools: vec![WorkerPrograms { judge, generator }; count], cancels, clock, passed: None })
    }

    pub fn judge(&self) -> &Judge {
        &self.tools[0].judge
    }

    pub fn generator(&self) -> Option<&Generator<'a>> {
        self.tools[0].generator.as_ref()
    }

    pub fn skip_repeats(&mut self) {
        self.passed = Some(Mutex::default());
    }

    /// Gives every worker the checks of the reference that triage has found to be needed.
    pub fn share_reference_checks(&mut self) {
        let checks = self.judge().reference_checks.clone();
        self.tools[1..].iter_mut().for_each(|tools| tools.judge.reference_checks = checks.clone());
    }

    /// Lends one worker's programs out while all the workers are idle.
    pub fn programs_for_triage(&mut self) -> (&mut Judge, Option<&mut Generator<'a>>) {
        let has_spare_core = self.tools.len() > 1;
        let WorkerPrograms { judge, generator } = &mut self.tools[0];
        judge.has_spare_core = has_spare_core;
        (judge, generator.as_mut())
    }

    /// Works until the scheduler has no more jobs, and returns the results that stopped it, if any did.
    ///
    /// No job starts after `deadline`, and only the reference is cut short by it: any other run may be an endless loop.
    pub fn run(
        &mut self,
        scheduler: &mut Scheduler<'_, 'a>,
        solutions: &[usize],
        deadline: Option<Duration>,
        progress: &dyn Progress,
    ) -> Result<Vec<Result<Record, Error>>, Error> {
        let (clock, cancels, passed) = (self.clock, &self.cancels, self.passed.as_ref());
        let left = || deadline.map(|deadline| deadline.saturating_sub(clock.now()));
        let is_late = || left() == Some(Duration::ZERO);
        let shared = Mutex::new(Shared { scheduler, tickets: vec![None; cancels.len()], panic: None });
        let changed = Condvar::new();
        let work = |own: usize, WorkerPrograms { judge, generator }: &mut WorkerPrograms<'a>| {
            judge.has_spare_core = false;
            let mut state = lock(&shared);
            while state.panic.is_none() && interrupt::received().is_none() {
                let (ticket, job) = match state.scheduler.next(left()) {
                    Next::Work(ticket, job) => (ticket, job),
                    Next::Wait => {
                        state = changed.wait(state).unwrap_or_else(PoisonError::into_inner);
                        continue;
                    }
                    Next::Done => break,
                };
                state.tickets[own] = Some(ticket);
                drop(state);
                let mut settings = Settings { cancel: Some(&cancels[own]), ..Settings::fast(judge.limits) };
                settings.varies_hash_seed = deadline.is_none();
                let grace = if ticket.is_first() { judge.limits.cpu } else { GRACE };
                settings.time_left = left().map_or(Duration::MAX, |left| left.max(grace));
                if !ticket.is_first() {
                    settings.is_late = &is_late;
                }
                let worker = Worker {
                    judge,
                    generator: generator.as_mut(),
                    settings,
                    solutions: solutions.into(),
                    passed,
                    retries_unanswered: false,
                };
                let (results, took) = perform(job, worker, clock);
                state = lock(&shared);
                state.tickets[own] = None;
                state.scheduler.complete(ticket, results, took);
                progress.advance(state.scheduler.tally.done);
                for (ticket, cancel) in state.tickets.iter().zip(cancels) {
                    if ticket.is_some_and(|ticket| state.scheduler.is_needless(ticket)) {
                        cancel.cancel();
                    }
                }
                changed.notify_all();
            }
        };
        // The others would wait for ever for the results of a worker that has died, so it stops them.
        let abandon = |error| {
            lock(&shared).panic.get_or_insert(error);
            cancels.iter().for_each(Cancel::cancel);
            changed.notify_all();
        };
        cancels.iter().for_each(Cancel::reset);
        thread::scope(|scope| {
            for (own, tools) in self.tools.iter_mut().enumerate() {
                let (work, abandon) = (&work, &abandon);
                let started = thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, move || {
                    if let Err(panic) = panic::catch_unwind(AssertUnwindSafe(|| work(own, tools))) {
                        abandon(Error::of_panic(&*panic));
                    }
                });
                if let Err(cause) = started {
                    abandon(cause.into());
                }
            }
        });
        let Shared { scheduler, panic, .. } = shared.into_inner().unwrap_or_else(PoisonError::into_inner);
        panic.map_or_else(|| Ok(scheduler.take_suspects()), Err)
    }
}

/// Does a job, and says how long it took.
fn perform<'a>(
    job: Job<'a>,
    mut worker: Worker<'a, '_>,
    clock: &dyn Clock,
) -> (Vec<Result<Record, Error>>, Duration) {
    let started = clock.now();
    let mut results = job(&mut worker);
    let took = clock.now() - started;
    if worker.is_late() {
        // A reference that the deadline has cut short is not slow.
        let is_cut_short =
            |record: &Record| record.skip == Some(Skip::Unanswered) && record.unexplained().next().is_none();
        results.retain(|result| !result.as_ref().is_ok_and(is_cut_short));
    }
    let each = took / results.len().max(1) as u32;
    results.iter_mut().flatten().for_each(|record| record.took = each);
    (results, took)
}
