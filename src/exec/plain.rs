//! Runs a program as a fresh process each time.

use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use crate::build::Entry;
use crate::build::languages::jvm;
use crate::exec::{Conditions, Executor, Program, run_each};
use crate::model::Run;
use crate::sync::lock;
use crate::sys::{self, Call, Launch, RunError, Stderr};

/// A process that a program left behind gives no sign if it has closed its standard error, so we
/// look for such processes this often.
const SWEEP_EVERY: Duration = Duration::from_secs(1);

pub struct Plain {
    launch: Launch,
    /// The JVM must be told the memory limit, and reports it in its own way.
    is_jvm: bool,
    swept: Mutex<Instant>,
    /// Keeps the built files from being evicted.
    _build: Option<Entry>,
}

impl Plain {
    pub fn new(launch: Launch, is_jvm: bool, build: Option<Entry>) -> Plain {
        Plain { launch, is_jvm, swept: Mutex::new(Instant::now()), _build: build }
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
}

impl Executor for Arc<Plain> {
    fn run(&mut self, batch: &[Call<'_>], conditions: Conditions<'_>) -> Result<Vec<Run>, RunError> {
        run_each(batch, |call| self.run_one(call, conditions))
    }
}

impl Plain {
    fn run_one(&self, call: Call<'_>, conditions: Conditions<'_>) -> Result<Run, RunError> {
        if self.is_sweep_due() {
            sys::end_strays();
        }
        if self.is_jvm {
            let launch = jvm::with_heap(&self.launch, conditions.limits.memory);
            return sys::run(&launch, call, conditions.watch(), Stderr::Apart).map(jvm::with_heap_verdict);
        }
        sys::run(&self.launch, call, conditions.watch(), Stderr::Apart)
    }
}

impl Drop for Plain {
    fn drop(&mut self) {
        sys::end_strays();
    }
}
