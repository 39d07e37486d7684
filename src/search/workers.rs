//! The threads that do the scheduler's jobs.

use std::panic::{self, AssertUnwindSafe};
use std::sync::{Condvar, Mutex, PoisonError};
use std::thread;
use std::time::Duration;

use super::scheduler::{Next, Ticket};
use super::source::is_suspect;
use super::{Proposal, Record, Scheduler};
use crate::exec::Cancel;
use crate::format::Generated;
use crate::judge::{AnswerFrom, Judge, Settings, Task};
use crate::model::{CaseIndex, Clock, Error, Origin, Progress};
use crate::problem::Generator;
use crate::sync::lock;
use crate::sys::interrupt;

/// Reading a format's nested blocks and expressions is recursive.
const STACK_BYTES: usize = 8 << 20;

pub struct Workers<'a> {
    tools: Vec<Tools<'a>>,
    cancels: Vec<Cancel>,
    clock: &'a dyn Clock,
}

/// What one worker keeps from job to job, with the processes behind it.
#[derive(Clone)]
struct Tools<'a> {
    judge: Judge,
    generator: Option<Generator<'a>>,
}

/// What a job has to work with.
pub struct Worker<'a, 'w> {
    pub judge: &'w mut Judge,
    pub generator: Option<&'w mut Generator<'a>>,
    pub settings: Settings<'w>,
    solutions: &'w [usize],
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
        Ok(Self { tools: vec![Tools { judge, generator }; count], cancels, clock })
    }

    pub fn judge(&self) -> &Judge {
        &self.tools[0].judge
    }

    pub fn generator(&self) -> Option<&Generator<'a>> {
        self.tools[0].generator.as_ref()
    }

    /// Lends one worker's programs out while all the workers are idle.
    pub fn lend(&mut self) -> (&mut Judge, Option<&mut Generator<'a>>) {
        let has_spare_core = self.tools.len() > 1;
        let Tools { judge, generator } = &mut self.tools[0];
        judge.has_spare_core = has_spare_core;
        (judge, generator.as_mut())
    }

    /// Works until the scheduler has no more jobs, and returns the result that stopped it, if any.
    ///
    /// No job starts after `deadline`, but a run that has started is finished: it may be the endless loop.
    pub fn run(
        &mut self,
        scheduler: &mut Scheduler<'_, 'a>,
        solutions: &[usize],
        deadline: Option<Duration>,
        progress: &dyn Progress,
    ) -> Result<Option<Record>, Error> {
        let (clock, cancels) = (self.clock, &self.cancels);
        let is_late = || deadline.is_some_and(|deadline| clock.now() >= deadline);
        let shared = Mutex::new(Shared { scheduler, tickets: vec![None; cancels.len()], panic: None });
        let changed = Condvar::new();
        let work = |own: usize, Tools { judge, generator }: &mut Tools<'a>| {
            judge.has_spare_core = false;
            let settings = Settings { cancel: Some(&cancels[own]), ..Settings::fast(judge.limits) };
            let mut worker = Worker { judge, generator: generator.as_mut(), settings, solutions };
            let mut state = lock(&shared);
            while state.panic.is_none() && interrupt::received().is_none() {
                let (ticket, job) = match state.scheduler.next(is_late()) {
                    Next::Work(ticket, job) => (ticket, job),
                    Next::Wait => {
                        state = changed.wait(state).unwrap_or_else(PoisonError::into_inner);
                        continue;
                    }
                    Next::Done => break,
                };
                worker.settings.is_late = if ticket.is_first() { &|| false } else { &is_late };
                state.tickets[own] = Some(ticket);
                drop(state);
                let started = clock.now();
                let results = job(&mut worker);
                let took = clock.now() - started;
                state = lock(&shared);
                state.tickets[own] = None;
                state.scheduler.complete(ticket, results, took);
                progress.advance(state.scheduler.done());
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
        panic.map_or_else(|| scheduler.take_suspect().transpose(), Err)
    }
}

impl Worker<'_, '_> {
    /// Judges the proposals in order, up to the first that is suspect, or until the time is up.
    pub fn judge_all(
        &mut self,
        proposals: impl IntoIterator<Item = Result<Proposal, Error>>,
    ) -> Vec<Result<Record, Error>> {
        let mut unmade = None;
        let made =
            proposals.into_iter().map_while(|proposal| proposal.map_err(|error| unmade = Some(error)).ok());
        let mut left = made.collect::<Vec<_>>().into_iter();
        let mut results = Vec::with_capacity(left.len());
        while left.len() > 0 {
            let tasks =
                left.as_slice().iter().map(|it| Task { input: &it.case.input, answer_from: &it.answer_from });
            let evaluations = self.judge.judge(&tasks.collect::<Vec<_>>(), self.solutions, self.settings);
            for (evaluation, proposal) in evaluations.into_iter().zip(&mut left) {
                results.push(evaluation.map(|evaluation| Record::new(proposal, evaluation)));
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

    pub fn judge_one(&mut self, proposal: Proposal) -> Result<Record, Error> {
        let Proposal { case, answer_from, .. } = &proposal;
        let evaluation = self.judge.judge_one(&case.input, answer_from, self.solutions, self.settings)?;
        Ok(Record::new(proposal, evaluation))
    }

    pub fn is_late(&self) -> bool {
        (self.settings.is_late)()
    }
}
