//! Runs a program as a fresh process each time.

use std::borrow::Cow;
use std::ffi::OsString;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use crate::build::languages::Built;
use crate::exec::reused::Hindrances;
use crate::exec::{Conditions, Executor, Party, Program, run_each, talk_each, with_true_ending};
use crate::model::{Ending, Run};
use crate::sync::lock;
use crate::sys::{self, Call, Launch, RunError, Speaker, Stderr, Watch};

/// A process that a program left behind gives no sign if it has closed its standard error, so we
/// look for such processes this often.
const SWEEP_EVERY: Duration = Duration::from_secs(1);

pub struct Plain {
    built: Arc<Built>,
    launch: Launch,
    swept: Mutex<Instant>,
    hindrances: Mutex<Hindrances>,
}

impl Plain {
    pub fn new(built: Arc<Built>, launch: Launch, hindrances: Hindrances) -> Plain {
        Plain { built, launch, swept: Mutex::new(Instant::now()), hindrances: Mutex::new(hindrances) }
    }

    fn prepare_run<'a>(&self, conditions: Conditions<'a>) -> (Cow<'_, Launch>, Watch<'a>) {
        if self.is_sweep_due() {
            sys::end_strays();
        }
        let (runtime, limits) = (self.built.runtime, conditions.limits);
        let launch = runtime.with_memory_limit(&self.launch, limits.memory);
        (launch, Watch::new(runtime.with_allowance(limits), conditions.cancel))
    }

    fn run_one(&self, call: Call<'_>, conditions: Conditions<'_>) -> Result<Run, RunError> {
        let (launch, watch) = self.prepare_run(conditions);
        Ok(with_true_ending(sys::run(&launch, call, watch, Stderr::Apart)?, self.built.runtime))
    }

    fn is_sweep_due(&self) -> bool {
        let mut swept = lock(&self.swept);
        let due = swept.elapsed() > SWEEP_EVERY;
        if due {
            *swept = Instant::now();
        }
        due
    }
}

impl Program for Plain {
    fn executor(self: Arc<Self>) -> Box<dyn Executor> {
        Box::new(self)
    }

    fn take_warnings(&self) -> Vec<String> {
        lock(&self.hindrances).take_warnings()
    }
}

impl Executor for Arc<Plain> {
    fn run(&mut self, batch: &[Call<'_>], conditions: Conditions<'_>) -> Result<Vec<Run>, RunError> {
        let mut runs = match conditions.partner {
            Some(partner) => talk_each(self, partner, batch, conditions)?,
            None => run_each(batch, |call| self.run_one(call, conditions))?,
        };
        for run in &mut runs {
            // A figure that garbage has taken past the limit says nothing of what the program needs.
            run.memory.take_if(|peak| *peak > conditions.limits.memory && run.ending != Ending::MemoryLimit);
        }
        Ok(runs)
    }

    fn begin<'a>(&'a mut self, args: &[OsString], conditions: Conditions<'a>) -> Result<Party<'a>, RunError> {
        let (launch, watch) = self.prepare_run(conditions);
        Ok(Party { speaker: Speaker::spawn(&launch, args, watch)?, runtime: self.built.runtime })
    }
}

impl Drop for Plain {
    fn drop(&mut self) {
        sys::end_strays();
    }
}
