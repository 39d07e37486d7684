//! Runs a batch in one copy of a waiting process, which puts itself back as it was after each run.
//!
//! Only a short run that exits within its limits is taken from such a copy. Any other is abandoned
//! before it has had an effect, and repeated by a fork. So forks alone decide crashes and limits.
//! Go, Node and a JVM cannot fork. They decline such a run, which leaves that to a plain process.

mod backoff;
pub(super) mod exchange;
mod hindrances;
#[cfg(test)]
mod tests;

use std::ffi::OsString;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex};

use self::backoff::Backoff;
pub use self::hindrances::Hindrances;
use super::forked::{Forked, ForkedExecutor};
use super::{Call, Conditions, Executor, Party, Program, RunError, with_true_ending};
use crate::model::{Limits, Run};
use crate::sync::lock;
use crate::sys::Core;

pub struct Reused {
    forked: Arc<Forked>,
    is_distrusted: AtomicBool,
    hindrances: Mutex<Hindrances>,
}

impl Reused {
    pub fn new(forked: Forked, hindrances: Hindrances) -> Reused {
        Reused {
            forked: Arc::new(forked),
            is_distrusted: AtomicBool::new(false),
            hindrances: Mutex::new(hindrances),
        }
    }
}

impl Program for Reused {
    fn executor(self: Arc<Self>) -> Box<dyn Executor> {
        let forked = ForkedExecutor::new(Arc::clone(&self.forked));
        Box::new(ReusedExecutor { program: self, forked, backoff: Backoff::default() })
    }

    fn get_ready(&self, limits: Limits) {
        self.forked.get_ready(limits);
    }

    fn stop_reusing(&self) {
        self.is_distrusted.store(true, Relaxed);
    }

    fn take_warnings(&self) -> Vec<String> {
        lock(&self.hindrances).take_warnings()
    }
}

struct ReusedExecutor {
    program: Arc<Reused>,
    forked: ForkedExecutor,
    backoff: Backoff,
}

impl Executor for ReusedExecutor {
    fn run(&mut self, batch: &[Call<'_>], conditions: Conditions<'_>) -> Result<Vec<Run>, RunError> {
        let is_trusted = !self.program.is_distrusted.load(Relaxed);
        // A dialogue cannot be abandoned and repeated, so it always gets a fork.
        if is_trusted
            && conditions.partner.is_none()
            && self.backoff.allows_reuse()
            && exchange::fits(&batch[0])
        {
            let runs = self.run_reused(batch, conditions)?;
            if !runs.is_empty() {
                return Ok(runs);
            }
        }
        let runs = self.forked.run(&batch[..1], conditions);
        match &runs {
            Ok(runs) => self.backoff.note_forked(runs[0].cpu),
            Err(_) => self.backoff.note_forked(Default::default()),
        }
        runs
    }

    fn begin<'a>(&'a mut self, args: &[OsString], conditions: Conditions<'a>) -> Result<Party<'a>, RunError> {
        self.forked.begin(args, conditions)
    }
}

impl ReusedExecutor {
    /// The result is empty where the first call needs a fork.
    fn run_reused(&mut self, batch: &[Call<'_>], conditions: Conditions<'_>) -> Result<Vec<Run>, RunError> {
        conditions.watch().check_stopped()?;
        let (server, most_runs) = self.forked.server_for(batch[0], conditions)?;
        if !server.can_reuse() {
            if server.seed.is_unused()
                && let Some(reason) = exchange::take_hindrance(server.exchange())?
            {
                lock(&self.program.hindrances).note_lasting(&reason);
            }
            return Ok(Vec::new());
        }
        let alike = batch.iter().take(most_runs).take_while(|call| call.args.len() == batch[0].args.len());
        let count = exchange::write_calls(server.exchange(), &batch[..alike.count()], Core::current())?;
        if count == 0 {
            return Ok(Vec::new());
        }
        let end = server.run_batch(conditions)?;
        let mut runs = exchange::read_results(server.exchange(), count)?;
        let hindrance = if runs.is_empty() || end.has_ended {
            exchange::take_hindrance(server.exchange())?
        } else {
            None
        };
        lock(&self.program.hindrances).note_batch(runs.len(), hindrance);

        // The copy's peak is at least that of each of its runs.
        let limits = conditions.limits;
        let (runtime, peak) = (self.program.forked.runtime, end.peak.0);
        let is_small = peak <= runtime.with_allowance(limits).memory.0;
        let most_cpu = limits.cpu / runtime.warm_speed_up();
        let is_within_limits =
            |run: &Run| is_small && run.cpu <= most_cpu && run.stdout.len() as u64 <= limits.output.0;
        let first_past_limit = runs.iter().position(|run| !is_within_limits(run));
        runs.truncate(first_past_limit.unwrap_or(count));
        self.forked.count_runs(runs.len());
        self.backoff.note_reused(runs.len());
        if !is_small {
            // The copy's peak memory would stay over the limit for all its later runs.
            self.forked.end_server();
        }
        if end.has_ended || first_past_limit.is_some() {
            self.backoff.note_abandoned();
        }
        Ok(runs.into_iter().map(|run| with_true_ending(run, runtime)).collect())
    }
}
