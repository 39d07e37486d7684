//! Runs a generator without the seed as its argument, once it has shown that it cannot take one.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex};

use super::{Call, Conditions, Executor, Program, RunError};
use crate::model::{Ending, Run};
use crate::sync::lock;

/// A generator that fails on this seed too is taken to fail on all. It is large, in case it is read as a size.
const OTHER_SEED: &str = "2000000011";

pub struct OptionalSeed {
    name: String,
    inner: Arc<dyn Program>,
    is_left_out: AtomicBool,
    warnings: Mutex<Vec<String>>,
}

impl OptionalSeed {
    /// The seed must be the only argument of each call.
    pub fn around(name: String, inner: Arc<dyn Program>) -> Arc<dyn Program> {
        Arc::new(OptionalSeed {
            name,
            inner,
            is_left_out: AtomicBool::new(false),
            warnings: Mutex::default(),
        })
    }

    fn leave_out(&self) {
        if !self.is_left_out.swap(true, Relaxed) {
            lock(&self.warnings).push(format!(
                "{} fails with a seed as its last argument, so it gets the seed only on standard input; \
                 write {{seed}} in its command where it takes one",
                self.name
            ));
        }
    }
}

impl Program for OptionalSeed {
    fn executor(self: Arc<Self>) -> Box<dyn Executor> {
        Box::new(SeedExecutor { inner: Arc::clone(&self.inner).executor(), program: self })
    }

    fn take_warnings(&self) -> Vec<String> {
        [std::mem::take(&mut *lock(&self.warnings)), self.inner.take_warnings()].concat()
    }
}

struct SeedExecutor {
    inner: Box<dyn Executor>,
    program: Arc<OptionalSeed>,
}

impl SeedExecutor {
    fn works(&mut self, call: Call<'_>, conditions: Conditions<'_>) -> Result<bool, RunError> {
        Ok(self.inner.run(&[call], conditions)?[0].ending == Ending::Exited(0))
    }

    /// One that fails on some seeds only has a fault, which the user must hear of.
    fn refuses_seeds(&mut self, failed: Call<'_>, conditions: Conditions<'_>) -> Result<bool, RunError> {
        Ok(self.works(Call { args: &[], ..failed }, conditions)?
            && !self.works(Call { args: &[OTHER_SEED.into()], ..failed }, conditions)?)
    }
}

impl Executor for SeedExecutor {
    fn run(&mut self, batch: &[Call<'_>], conditions: Conditions<'_>) -> Result<Vec<Run>, RunError> {
        if !self.program.is_left_out.load(Relaxed) {
            let mut runs = self.inner.run(batch, conditions)?;
            match runs.iter().position(|run| run.ending != Ending::Exited(0)) {
                Some(0) if self.refuses_seeds(batch[0], conditions)? => self.program.leave_out(),
                // The call that failed then comes first in the next batch.
                Some(failed @ 1..) => return Ok(runs.drain(..failed).collect()),
                _ => return Ok(runs),
            }
        }
        let bare: Vec<Call> = batch.iter().map(|&call| Call { args: &[], ..call }).collect();
        self.inner.run(&bare, conditions)
    }
}
