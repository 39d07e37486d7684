//! Runs a function of our own as if it were a program.

use std::sync::Arc;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};
use std::{panic, thread};

use super::{Call, Conditions, Executor, Program, RunError, run_each};
use crate::model::{Ending, Run};
use crate::sys::Watch;

/// An input up to this size is solved on the calling thread: it takes under a second, and a new thread is slow to start.
const LONGEST_QUICK_INPUT: usize = 8 << 10;
const CHECK_EVERY: Duration = Duration::from_millis(20);

/// A built-in solver. It is bounded by construction, so only the output limit applies to it.
#[derive(Clone, Copy)]
pub struct InProcess {
    pub solve: fn(&str) -> String,
    /// The solver may stop once its output is longer than this, so that counts as over the limit.
    pub output_cap: usize,
}

impl InProcess {
    /// A function cannot be stopped, so a long input is solved on a thread that we can leave behind.
    fn solve_unless_stopped(self, input: &[u8], watch: &Watch<'_>) -> Result<String, RunError> {
        watch.check_stopped()?;
        let input = String::from_utf8_lossy(input);
        if input.len() <= LONGEST_QUICK_INPUT {
            return Ok((self.solve)(&input));
        }
        let (input, (running, finished)) = (input.into_owned(), mpsc::channel::<()>());
        let solver = thread::Builder::new().spawn(move || {
            // Dropping this wakes the caller, after a panic too.
            let _running = running;
            (self.solve)(&input)
        })?;
        while finished.recv_timeout(CHECK_EVERY) == Err(RecvTimeoutError::Timeout) {
            watch.check_stopped()?;
        }
        Ok(solver.join().unwrap_or_else(|panic| panic::resume_unwind(panic)))
    }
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
            let stdout = self.solve_unless_stopped(call.input, &conditions.watch())?.into_bytes();
            let is_flood = stdout.len() as u64 > output_limit;
            let ending = if is_flood { Ending::OutputLimit } else { Ending::Exited(0) };
            Ok(Run::new(ending, stdout, started.elapsed()))
        })
    }
}

#[cfg(test)]
mod tests {
    use std::sync::LazyLock;

    use super::*;
    use crate::exec::Cancel;
    use crate::exec::tests::support::{LIMITS, call};

    #[test]
    fn a_long_input_is_solved_and_a_solver_that_is_still_at_work_can_be_cancelled() {
        static CANCEL: LazyLock<Cancel> = LazyLock::new(|| Cancel::new().unwrap());
        let run = |solve| {
            let conditions = Conditions { cancel: Some(&CANCEL), ..Conditions::fast(LIMITS) };
            InProcess { solve, output_cap: 99 }.run(&[call(&"x".repeat(100_000))], conditions)
        };
        assert_eq!(run(|input| input.len().to_string()).unwrap()[0].stdout, b"100000");
        let never_returns = |_: &str| {
            CANCEL.cancel();
            loop {
                thread::park();
            }
        };
        assert!(matches!(run(never_returns), Err(RunError::Stopped)));
    }
}
