//! The system calls that every Unix shares and that have no safe wrapper.
#![allow(unsafe_code)]

use std::sync::LazyLock;
use std::time::Duration;
use std::{io, mem, ptr};

use rustix::process::{Pid, Resource, Rlimit, getrlimit};

use super::WaitResult;
use crate::model::{Bytes, Limits};

/// This is just under the default memory limit, so that endless recursion is reported as a crash.
const DEEP_STACK: u64 = 900 << 20;
/// The limit on file size covers every file that a program writes, so it is never made small.
const SMALLEST_FILE_LIMIT: u64 = 256 << 20;

/// The stack that a program's main thread gets, in bytes.
pub fn stack_size() -> u64 {
    static SIZE: LazyLock<u64> = LazyLock::new(|| attainable(Resource::Stack, DEEP_STACK));
    *SIZE
}

/// A deep stack, no core dumps, and a limit on file size that stops endless output between samples.
pub fn resource_limits(limits: Limits) -> [(Resource, Rlimit); 3] {
    let file_size = limits.output.0.saturating_add(1).max(SMALLEST_FILE_LIMIT);
    [
        soft_limit(Resource::Stack, DEEP_STACK),
        soft_limit(Resource::Core, 0),
        soft_limit(Resource::Fsize, file_size.min(i64::MAX as u64)),
    ]
}

pub fn soft_limit(resource: Resource, wanted: u64) -> (Resource, Rlimit) {
    let maximum = getrlimit(resource).maximum;
    let current = Some(wanted.min(maximum.unwrap_or(u64::MAX)));
    (resource, Rlimit { current, maximum })
}

fn attainable(resource: Resource, wanted: u64) -> u64 {
    soft_limit(resource, wanted).1.current.unwrap_or(wanted)
}

pub fn is_ignored(signal: i32) -> bool {
    // SAFETY: zeroes are a valid `sigaction`, and with a null new action the call only reads.
    unsafe {
        let mut action: libc::sigaction = mem::zeroed();
        libc::sigaction(signal, ptr::null(), &mut action) == 0 && action.sa_sigaction == libc::SIG_IGN
    }
}

/// If our parent left SIGCHLD ignored, the kernel would discard our children's statuses.
pub fn keep_exit_statuses() {
    if is_ignored(libc::SIGCHLD) {
        // SAFETY: the default action runs no code of ours.
        unsafe { libc::signal(libc::SIGCHLD, libc::SIG_DFL) };
    }
}

/// Waits for a child to end, and frees its id.
pub fn reap(pid: Pid) -> io::Result<WaitResult> {
    let mut status = 0;
    // SAFETY: zeroes are a valid `rusage`.
    let mut usage: libc::rusage = unsafe { mem::zeroed() };
    // SAFETY: both pointers are to live locals of the right types.
    while unsafe { libc::wait4(pid.as_raw_pid(), &mut status, 0, &mut usage) } < 0 {
        let error = io::Error::last_os_error();
        if error.kind() != io::ErrorKind::Interrupted {
            return Err(error);
        }
    }
    let unit = if cfg!(target_vendor = "apple") { 1 } else { 1024 };
    Ok(WaitResult {
        status,
        cpu: duration(usage.ru_utime) + duration(usage.ru_stime),
        memory: Some(Bytes(usage.ru_maxrss as u64 * unit)),
    })
}

fn duration(time: libc::timeval) -> Duration {
    Duration::from_secs(time.tv_sec as u64) + Duration::from_micros(time.tv_usec as u64)
}
