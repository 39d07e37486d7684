//! What a language's runtime must be told of the memory limit, and how to read the way that it ended.

use std::borrow::Cow;
use std::path::Path;

use crate::model::{Bytes, Ending, Limits};
use crate::sys::{self, Launch};

/// What a virtual machine takes besides its heap: its code, its compiler and its young objects.
const MACHINE_ITSELF: u64 = 128 << 20;

/// The defaults suit a program that frees memory at once and dies with any of its threads.
pub trait Runtime: Sync {
    /// A collector that does not know the limit lets garbage alone pass it.
    fn with_memory_limit<'a>(&self, launch: &'a Launch, _limit: Bytes) -> Cow<'a, Launch> {
        Cow::Borrowed(launch)
    }

    /// How much more than the limit may be resident, since it is garbage or the runtime's own.
    fn memory_allowance(&self, _limit: Bytes) -> u64 {
        0
    }

    /// The limits to hold its process to.
    fn with_allowance(&self, limits: Limits) -> Limits {
        Limits {
            memory: Bytes(limits.memory.0.saturating_add(self.memory_allowance(limits.memory))),
            ..limits
        }
    }

    /// Whether its waiting process can make copies of itself. One that cannot serves only batches.
    fn can_fork(&self) -> bool {
        true
    }

    /// The most by which earlier runs in the same process are taken to speed a run up.
    fn warm_speed_up(&self) -> u32 {
        1
    }

    /// The ending that standard error shows, where the process's own ending hides it.
    fn hidden_ending(&self, _ending: Ending, _stderr: &str) -> Option<Ending> {
        None
    }
}

/// The runtime of an executable or a command, as far as its name tells.
pub fn of_command(program: &Path) -> &'static dyn Runtime {
    match program.file_name().and_then(|name| name.to_str()) {
        Some("java") => &Jvm,
        Some("node" | "nodejs") => &Node,
        _ => &Unknown,
    }
}

pub struct Ordinary;

impl Runtime for Ordinary {}

/// It may be, or may start, a program in any language.
struct Unknown;

impl Runtime for Unknown {
    fn hidden_ending(&self, ending: Ending, stderr: &str) -> Option<Ending> {
        // A panic in the main thread that did not end the process was caught.
        let has_panicked = rust_panics(stderr).any(|thread| thread != "main");
        let has_died = has_dead_jvm_thread(stderr) || has_dead_python_thread(stderr);
        let code = if has_panicked { 101 } else { has_died.then_some(1)? };
        hides_a_dead_thread(ending).then_some(Ending::Exited(code))
    }
}

/// A Rust program that starts threads and never catches a panic, so each panic ends a thread.
pub struct ThreadedRust;

impl Runtime for ThreadedRust {
    fn hidden_ending(&self, ending: Ending, stderr: &str) -> Option<Ending> {
        (hides_a_dead_thread(ending) && rust_panics(stderr).next().is_some()).then_some(Ending::Exited(101))
    }
}

pub struct Python;

impl Runtime for Python {
    fn hidden_ending(&self, ending: Ending, stderr: &str) -> Option<Ending> {
        (hides_a_dead_thread(ending) && has_dead_python_thread(stderr)).then_some(Ending::Exited(1))
    }
}

pub struct Go;

impl Runtime for Go {
    fn with_memory_limit<'a>(&self, launch: &'a Launch, limit: Bytes) -> Cow<'a, Launch> {
        let soft_limit = (limit.0 / 8 * 7).min(i64::MAX as u64);
        Cow::Owned(launch.clone().env("GOMEMLIMIT", soft_limit.to_string()))
    }

    /// The program goes on allocating while the collector works.
    fn memory_allowance(&self, limit: Bytes) -> u64 {
        limit.0 / 4
    }

    fn can_fork(&self) -> bool {
        false
    }
}

pub struct Node;

impl Runtime for Node {
    fn with_memory_limit<'a>(&self, launch: &'a Launch, limit: Bytes) -> Cow<'a, Launch> {
        with_first_args(launch, [format!("--max-old-space-size={}", heap_megabytes(limit))])
    }

    fn memory_allowance(&self, _limit: Bytes) -> u64 {
        MACHINE_ITSELF
    }

    fn can_fork(&self) -> bool {
        false
    }

    fn hidden_ending(&self, ending: Ending, stderr: &str) -> Option<Ending> {
        let is_full = ending != Ending::Exited(0) && stderr.contains("JavaScript heap out of memory");
        is_full.then_some(Ending::MemoryLimit)
    }
}

pub struct Jvm;

impl Runtime for Jvm {
    fn with_memory_limit<'a>(&self, launch: &'a Launch, limit: Bytes) -> Cow<'a, Launch> {
        if launch.args.iter().any(|arg| arg.as_encoded_bytes().starts_with(b"-Xm")) {
            return Cow::Borrowed(launch);
        }
        let heap = heap_megabytes(limit);
        // One array must fit in the old generation, which by default is only two thirds of the heap.
        let old_share = "-XX:NewRatio=7".to_owned();
        with_first_args(launch, [format!("-Xmx{heap}m"), format!("-Xms{}m", (heap / 2).min(256)), old_share])
    }

    /// The stack comes on top of a heap that may be full of garbage.
    fn memory_allowance(&self, limit: Bytes) -> u64 {
        MACHINE_ITSELF + limit.0 / 2
    }

    fn can_fork(&self) -> bool {
        false
    }

    /// A fresh JVM interprets the library code that a waiting one has compiled.
    fn warm_speed_up(&self) -> u32 {
        10
    }

    fn hidden_ending(&self, ending: Ending, stderr: &str) -> Option<Ending> {
        let has_died = hides_a_dead_thread(ending) && has_dead_jvm_thread(stderr);
        let last_report =
            stderr.lines().rfind(|line| line.contains(JVM_REPORT) || line.starts_with("Caused by"));
        let is_full = last_report.is_some_and(|line| line.contains("OutOfMemoryError: Java heap space"));
        if is_full && (has_died || ending == Ending::Exited(1)) {
            return Some(Ending::MemoryLimit);
        }
        has_died.then_some(Ending::Exited(1))
    }
}

/// A heap is reserved whole, so it must leave room where address space is limited.
fn heap_megabytes(limit: Bytes) -> u64 {
    let room = sys::address_space().map_or(u64::MAX, |space| space / 3);
    (limit.0.min(room) >> 20).clamp(16, 64 << 10)
}

fn with_first_args(launch: &Launch, args: impl IntoIterator<Item = String>) -> Cow<'static, Launch> {
    let mut launch = launch.clone();
    launch.args.splice(..0, args.into_iter().map(Into::into));
    Cow::Owned(launch)
}

/// The other threads may finish as if all were well, or wait for the dead one for ever.
fn hides_a_dead_thread(ending: Ending) -> bool {
    matches!(ending, Ending::Exited(0) | Ending::Idle | Ending::Deadlock | Ending::TimeLimit)
}

/// The names of the threads that have panicked. The first report always speaks of a backtrace.
fn rust_panics(stderr: &str) -> impl Iterator<Item = &str> {
    let is_real = stderr.contains("`RUST_BACKTRACE=") || stderr.contains("\nstack backtrace:\n");
    let reports = stderr.lines().filter(move |line| is_real && line.contains(" panicked at "));
    reports.filter_map(|line| line.strip_prefix("thread '")?.split('\'').next())
}

const JVM_REPORT: &str = "Exception in thread \"";

/// Only the JVM's own handler prints that heading. A caught exception's stack trace has none.
fn has_dead_jvm_thread(stderr: &str) -> bool {
    let mut pairs = stderr.lines().zip(stderr.lines().skip(1));
    pairs.any(|(heading, next)| heading.contains(JVM_REPORT) && next.starts_with("\tat "))
}

/// Where our `sitecustomize` has not been loaded, only Python's own report shows it. That is a traceback
/// which starts in `threading` itself, since a traceback starts where its exception was caught.
fn has_dead_python_thread(stderr: &str) -> bool {
    let signs = ["\nA thread or an exit handler ended with ", "Exception ignored in thread started by"];
    let mut report = stderr.lines().skip_while(|line| !line.contains("Exception in thread "));
    signs.iter().any(|sign| stderr.contains(sign))
        || report.any(|line| line.contains("threading.py\", line ") && line.ends_with("_bootstrap_inner"))
}
