//! Runs a program: bytes in; bytes, status and resources out.
//!
//! There is one `Executor` for each way to run a program: `plain`, `forked`, `reused` and `in_process`.
//! `audited` wraps a fast way, checks it against the plain one, and falls back on that.
//! `files` wraps either in a private folder, for a program that opens its input or output by name.
//! `sanitized` wraps a build with checks, and asks an ordinary one about the limits.
//! `prepare` builds a program, and `ways` chooses among these for it.
//! `dialogue` runs two programs against each other, once an executor has started each on pipes.

mod audited;
mod deferred;
mod dialogue;
mod files;
mod forked;
mod identity;
mod in_process;
mod optional_seed;
pub mod plain;
mod prepare;
mod probe;
mod reused;
mod sanitized;
#[cfg(test)]
pub(crate) mod tests;
mod ways;

use std::ffi::OsString;
use std::io;
use std::sync::Arc;
use std::time::{Duration, Instant};

pub use dialogue::{Partner, Party, converse};
pub use files::FileNames;
pub use identity::Identity;
pub use in_process::InProcess;
pub use optional_seed::OptionalSeed;
pub use prepare::{Purpose, Request, Twin, prepare, prepare_twin, stage};
pub use probe::{Probe, probe};

use crate::build::runtime::Runtime;
use crate::model::{Ending, Limits, Run};
use crate::sys::Watch;
pub use crate::sys::{Call, Cancel, RunError};

/// A batch is cut short after this long, so that its caller soon sees a failure or a deadline.
const BATCH_TIME: Duration = Duration::from_millis(20);

/// A program that is ready to run. All workers share it.
pub trait Program: Send + Sync {
    /// This is cheap: processes start at the first use.
    fn executor(self: Arc<Self>) -> Box<dyn Executor>;

    /// Starts, ahead of time, what one more executor will need for calls without arguments.
    fn get_ready(&self, _limits: Limits) {}

    /// From now on, no process of this program serves more than one run.
    fn stop_reusing(&self) {}

    /// What the user should hear about how this program was run. Each is returned once.
    fn take_warnings(&self) -> Vec<String> {
        Vec::new()
    }
}

/// One worker's means of running a program. Dropping it ends its processes.
pub trait Executor: Send {
    /// Returns the runs for a non-empty prefix of the batch, in order. It ends early after a run
    /// that met a limit or a signal, and once the batch has taken about 20 ms.
    ///
    /// Where a trusted program crashes in a run that was not plain, the caller repeats it plain.
    fn run(&mut self, batch: &[Call<'_>], conditions: Conditions<'_>) -> Result<Vec<Run>, RunError>;

    /// Starts one run on pipes, as a side of a dialogue.
    fn begin<'a>(
        &'a mut self,
        _args: &[OsString],
        _conditions: Conditions<'a>,
    ) -> Result<Party<'a>, RunError> {
        Err(io::Error::from(io::ErrorKind::Unsupported).into())
    }

    /// Whether our fast way of running the program steadily gives another result on this call than
    /// a plain process does. If so, the program gives that way up, with a warning.
    fn audit(&mut self, _call: Call<'_>, _conditions: Conditions<'_>) -> Result<bool, RunError> {
        Ok(false)
    }
}

/// What holds for every run of a batch.
#[derive(Clone, Copy)]
pub struct Conditions<'a> {
    pub limits: Limits,
    /// Whether each run must be a fresh process.
    pub plain: bool,
    /// Whether new hash seeds are worth any time that they take. Otherwise they get a small share of it.
    pub varies_hash_seed: bool,
    pub cancel: Option<&'a Cancel>,
    /// Where this is set, each run is a dialogue with it, and only it sees the input.
    pub partner: Option<&'a dyn Partner>,
}

impl<'a> Conditions<'a> {
    pub fn fast(limits: Limits) -> Self {
        Self { limits, plain: false, varies_hash_seed: false, cancel: None, partner: None }
    }

    pub fn plain(limits: Limits) -> Self {
        Self { plain: true, ..Self::fast(limits) }
    }

    fn watch(self) -> Watch<'a> {
        Watch::new(self.limits, self.cancel)
    }
}

/// Corrects the ending of a run whose runtime has reported a dead thread or a full heap.
fn with_true_ending(mut run: Run, runtime: &dyn Runtime) -> Run {
    if !run.stderr.is_empty() {
        let hidden = runtime.hidden_ending(run.ending, &String::from_utf8_lossy(&run.stderr));
        run.only_lost_thread = run.ending == Ending::Exited(0) && matches!(hidden, Some(Ending::Exited(_)));
        run.ending = hidden.unwrap_or(run.ending);
    }
    run
}

/// `Executor::run`, where the conditions name a partner.
fn talk_each(
    executor: &mut dyn Executor,
    partner: &dyn Partner,
    batch: &[Call<'_>],
    conditions: Conditions<'_>,
) -> Result<Vec<Run>, RunError> {
    run_each(batch, |call| partner.meet(call.input, executor.begin(call.args, conditions)?, conditions))
}

/// `Executor::run`, for an executor that makes one run at a time.
fn run_each(
    batch: &[Call<'_>],
    mut run_one: impl FnMut(Call<'_>) -> Result<Run, RunError>,
) -> Result<Vec<Run>, RunError> {
    let started = Instant::now();
    let mut runs = Vec::with_capacity(batch.len());
    for &call in batch {
        let run = match run_one(call) {
            Ok(run) => run,
            Err(error) if runs.is_empty() => return Err(error),
            // The finished runs are worth having. This call comes first in the next batch.
            Err(_) => break,
        };
        let has_exited = matches!(run.ending, Ending::Exited(_));
        runs.push(run);
        if !has_exited || started.elapsed() > BATCH_TIME {
            break;
        }
    }
    Ok(runs)
}
