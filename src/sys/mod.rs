//! Starts, watches and ends processes. All of the crate's `unsafe` is below this module.

mod cancel;
mod child;
pub mod file;
pub mod interrupt;
#[cfg(all(target_os = "linux", not(portable)))]
mod linux;
mod pipes;
#[cfg(any(not(target_os = "linux"), portable))]
mod portable;
mod resources;
mod run;
mod speaker;
mod streams;
mod unix;
mod watch;

use std::ffi::OsString;
use std::os::fd::BorrowedFd;
use std::path::PathBuf;
use std::time::Duration;

#[cfg(all(target_os = "linux", not(portable)))]
use linux as os;
#[cfg(any(not(target_os = "linux"), portable))]
use portable as os;

pub use cancel::Cancel;
pub use child::{Child, WaitResult};
pub use interrupt::unless_interrupted;
pub use os::{CAN_RUN_WARM, IS_LINUX, OneCore, OpenAlarm, end_strays, memory_file};
pub use pipes::Pipes;
pub use resources::{address_space, release_large_blocks, thread_stack};
pub use run::{Call, RunError, Stderr, run};
pub use speaker::{Activity, Speaker};
pub use streams::Streams;
pub use watch::{Event, SAMPLE_EVERY, Watch, is_readable_within};

use crate::model::{Bytes, Limits};

/// A command line, with where it runs and what it adds to our environment.
#[derive(Clone, Debug)]
pub struct Launch {
    /// An absolute path.
    pub program: PathBuf,
    pub args: Vec<OsString>,
    pub folder: PathBuf,
    pub env: Vec<(&'static str, OsString)>,
    /// In bytes, where it must not have the usual deep stack.
    pub stack: Option<u64>,
    /// Unless this is empty, it can write only within these folders, where the system can enforce that.
    #[cfg_attr(any(not(target_os = "linux"), portable), allow(dead_code))]
    pub writable: Vec<PathBuf>,
}

impl Launch {
    pub fn new(program: impl Into<PathBuf>, folder: impl Into<PathBuf>) -> Launch {
        Launch {
            program: program.into(),
            args: Vec::new(),
            folder: folder.into(),
            env: Vec::new(),
            stack: None,
            writable: Vec::new(),
        }
    }

    pub fn arg(self, arg: impl Into<OsString>) -> Launch {
        self.args([arg])
    }

    pub fn args(mut self, args: impl IntoIterator<Item = impl Into<OsString>>) -> Launch {
        self.args.extend(args.into_iter().map(Into::into));
        self
    }

    pub fn env(mut self, name: &'static str, value: impl Into<OsString>) -> Launch {
        self.env.push((name, value.into()));
        self
    }
}

/// Everything about one start of a `Launch`.
pub struct Spawn<'a> {
    pub launch: &'a Launch,
    pub more_args: &'a [OsString],
    /// These become the child's descriptors 0, 1, 2 and so on.
    pub descriptors: &'a [BorrowedFd<'a>],
    pub limits: Limits,
    pub kind: ProcessKind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ProcessKind {
    /// Does the work itself, and is held to the limits.
    Program,
    /// Forks copies that do the work. It adopts their orphans, and is not itself measured.
    Server,
}

/// One of the machine's processors, by the kernel's number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Core(usize);

impl Core {
    /// The one that runs the calling thread at this moment.
    pub fn current() -> Core {
        Core(os::current_core())
    }

    pub fn number(self) -> usize {
        self.0
    }
}

/// What a process group has used so far.
#[derive(Clone, Copy, Debug, Default)]
pub struct Usage {
    cpu: Duration,
    /// The peak resident memory of its largest process.
    memory: Option<Bytes>,
    /// Whether any of its threads is running, or waiting for a core.
    runnable: bool,
}
