//! The system calls that every Unix shares and that have no safe wrapper.
#![allow(unsafe_code)]

use std::time::Duration;
use std::{io, mem, ptr};

use rustix::process::Pid;

use super::WaitResult;
use crate::model::Bytes;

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
    Ok(WaitResult {
        status,
        cpu: duration(usage.ru_utime) + duration(usage.ru_stime),
        memory: Some(peak_memory(&usage)),
    })
}

/// Our own peak memory, or that of the process that started us if its peak was higher.
#[cfg(target_os = "linux")]
pub fn own_peak_memory() -> Bytes {
    // SAFETY: zeroes are a valid `rusage`, and the pointer is to a live local.
    unsafe {
        let mut usage: libc::rusage = mem::zeroed();
        libc::getrusage(libc::RUSAGE_SELF, &mut usage);
        peak_memory(&usage)
    }
}

fn peak_memory(usage: &libc::rusage) -> Bytes {
    let unit = if cfg!(target_vendor = "apple") { 1 } else { 1024 };
    Bytes(usage.ru_maxrss as u64 * unit)
}

fn duration(time: libc::timeval) -> Duration {
    Duration::from_secs(time.tv_sec as u64) + Duration::from_micros(time.tv_usec as u64)
}
