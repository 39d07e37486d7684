//! Runs a function of our own as if it were a program.

use std::sync::Arc;
use std::time::Instant;

use super::{Call, Conditions, Executor, Program, RunError, run_each};
use crate::model::{Ending, Run};

/// A built-in solver. It is bounded by construction, so only the output limit applies to it.
#[derive(Clone, Copy)]
pub struct InProcess {
    pub solve: fn(&str) -> String,
    /// The solver may stop once its output is longer than this, so that counts as over the limit.
    pub output_cap: usize,
}

impl Program for InProcess {
    fn executor(self: Arc<Self>) -> Box<dyn Executor> {
        Box::new(*self)
    }
}

impl Executor for InProcess {
    fn run(&mut self, batch: &[Call<'_>], conditions: Conditions<'_>) -> Result<Vec<Run>, RunError> {
        let output_limit = conditions.limits.output.0.min(self.output_cap as u64);
        run_each(batch, |call| {
            let started = Instant::now();
            let stdout = (self.solve)(&String::from_utf8_lossy(call.input)).into_bytes();
            let is_flood = stdout.len() as u64 > output_limit;
            let ending = if is_flood { Ending::OutputLimit } else { Ending::Exited(0) };
            Ok(Run::new(ending, stdout, started.elapsed()))
        })
    }
}
