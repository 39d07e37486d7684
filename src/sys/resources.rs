//! The system's resource limits: those that programs get, and the one that we raise for ourselves.

use std::sync::LazyLock;

use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};

use crate::model::Limits;

/// This is just under the default memory limit, so that endless recursion is reported as a crash.
const DEEP_STACK: u64 = 900 << 20;
/// The C library gives every thread a stack as large as the limit. Where address space is limited,
/// the limit is such that this many stacks would fill it.
const STACKS_IN_ADDRESS_SPACE: u64 = 32;
/// The limit on file size covers every file that a program writes, so it is never made small.
const SMALLEST_FILE_LIMIT: u64 = 256 << 20;
/// macOS refuses a soft limit above `OPEN_MAX`, whatever the hard limit is.
const MOST_OPEN_FILES: u64 = if cfg!(target_vendor = "apple") { 10_240 } else { 1 << 20 };

pub type ResourceLimits = [(Resource, Rlimit); 4];

/// A deep stack, no core dumps, a limit on file size that stops endless output between samples, and
/// the limit on open files that we were started with.
pub fn for_program(limits: Limits, stack: Option<u64>) -> ResourceLimits {
    let file_size = limits.output.0.saturating_add(1).max(SMALLEST_FILE_LIMIT);
    [
        stack.map_or_else(|| soft_limit(Resource::Stack, thread_stack()), fixed_stack),
        soft_limit(Resource::Core, 0),
        soft_limit(Resource::Fsize, file_size.min(i64::MAX as u64)),
        (Resource::Nofile, allow_many_open_files()),
    ]
}

/// The hard limit is lowered too, so that the program cannot raise it.
fn fixed_stack(size: u64) -> (Resource, Rlimit) {
    let maximum = soft_limit(Resource::Stack, size).1.current;
    (Resource::Stack, Rlimit { current: maximum.min(Some(thread_stack())), maximum })
}

pub fn soft_limit(resource: Resource, wanted: u64) -> (Resource, Rlimit) {
    let maximum = getrlimit(resource).maximum;
    let current = Some(wanted.min(maximum.unwrap_or(u64::MAX)));
    (resource, Rlimit { current, maximum })
}

/// The limit that `ulimit -v` has set on us and our children, in bytes.
pub fn address_space() -> Option<u64> {
    static LIMIT: LazyLock<Option<u64>> = LazyLock::new(|| getrlimit(Resource::As).current);
    *LIMIT
}

/// The stack that we want each thread of a program to have, in bytes. The system may give less.
pub fn thread_stack() -> u64 {
    let Some(space) = address_space() else { return DEEP_STACK };
    let without_us = getrlimit(Resource::Stack).current.unwrap_or(0);
    (space / STACKS_IN_ADDRESS_SPACE).max(without_us).min(DEEP_STACK)
}

/// Raises our own limit, since each worker holds some ten descriptors for each program. Returns the
/// limit as it was at first.
pub fn allow_many_open_files() -> Rlimit {
    static ORIGINAL: LazyLock<Rlimit> = LazyLock::new(|| {
        let original = getrlimit(Resource::Nofile);
        if original.current.is_some_and(|current| current < MOST_OPEN_FILES) {
            // If this is refused, the old limit still serves a modest number of workers.
            let _ = setrlimit(Resource::Nofile, soft_limit(Resource::Nofile, MOST_OPEN_FILES).1);
        }
        original
    });
    *ORIGINAL
}

/// glibc otherwise comes to keep freed blocks of up to 32 MB, and shrinking a huge input frees them in every size.
#[allow(unsafe_code)]
pub fn release_large_blocks() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    for (setting, bytes) in [(libc::M_MMAP_THRESHOLD, 4 << 20), (libc::M_TRIM_THRESHOLD, 16 << 20)] {
        // SAFETY: it only sets a number, under the allocator's own lock.
        unsafe { libc::mallopt(setting, bytes) };
    }
}
