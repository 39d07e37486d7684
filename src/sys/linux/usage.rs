//! Reads from `/proc` what running processes have used.
#![allow(unsafe_code)]

use std::fs;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use procfs::FromRead;
use procfs::process::{Process, Stat};
use rustix::process::Pid;

use crate::model::Bytes;
use crate::sys::{ProcessKind, Usage, unix};

/// The kernel counts resident pages in batches, so two readings of one peak can differ a little.
const COUNTING_ERROR: u64 = 2 << 20;

pub fn processes() -> impl Iterator<Item = Pid> {
    let entries = fs::read_dir("/proc").into_iter().flatten().flatten();
    entries.filter_map(|entry| Pid::from_raw(entry.file_name().to_str()?.parse().ok()?))
}

pub fn group_of(pid: Pid) -> Option<Pid> {
    // SAFETY: it takes and returns integers. The `rustix` wrapper cannot represent group 0,
    // which kernel threads have.
    Pid::from_raw(unsafe { libc::getpgid(pid.as_raw_pid()) }.max(0))
}

/// The members of a group, less its leader.
pub fn followers(leader: Pid) -> Vec<Pid> {
    processes().filter(|&pid| pid != leader && group_of(pid) == Some(leader)).collect()
}

/// Covers the whole group, since the work may be done by the child of a wrapper script.
pub fn sample(leader: Pid, kind: ProcessKind) -> Usage {
    let mut members = followers(leader);
    let mut usage = Usage::default();
    if kind == ProcessKind::Program {
        members.insert(0, leader);
    } else if members.is_empty() {
        // Either the copy has left the group, or the server has yet to fork it.
        let is_copy = |pid: &Pid| stat(*pid).is_some_and(|s| s.ppid == leader.as_raw_pid());
        members.extend(processes().filter(is_copy));
        usage.runnable = stat(leader).is_some_and(|stat| stat.state == 'R');
    }
    // Parents come first, so a child reaped meanwhile is missed once, not counted twice.
    for pid in members {
        let Some(stat) = stat(pid) else { continue };
        let ticks = stat.utime + stat.stime + (stat.cutime + stat.cstime) as u64;
        usage.cpu += Duration::from_millis(ticks * 1000 / procfs::ticks_per_second());
        usage.memory = usage.memory.max(peak_memory(&pid.as_raw_pid().to_string()));
        usage.runnable |= stat.state == 'R' || (stat.num_threads > 1 && has_runnable_thread(pid));
    }
    usage
}

fn has_runnable_thread(pid: Pid) -> bool {
    let threads = Process::new(pid.as_raw_pid()).and_then(|process| process.tasks());
    threads.into_iter().flatten().flatten().any(|thread| thread.stat().is_ok_and(|stat| stat.state == 'R'))
}

/// A child's `ru_maxrss` starts from our own peak, as it had our memory until `exec`. So the
/// figure says something about the child only where it is the greater.
pub fn childs_own_peak(reported: Bytes) -> Option<Bytes> {
    // A peak only grows, so an old reading settles most calls without a system call.
    static OURS: AtomicU64 = AtomicU64::new(0);
    let is_above_ours = || reported.0 > OURS.load(Ordering::Relaxed) + COUNTING_ERROR;
    if is_above_ours() {
        let ours = peak_memory("self").unwrap_or_else(unix::own_peak_memory);
        OURS.fetch_max(ours.0, Ordering::Relaxed);
    }
    is_above_ours().then_some(reported)
}

/// The `procfs` crate cannot read this file where the process's name is not whole UTF-8, and the
/// kernel cuts names at 15 bytes.
fn peak_memory(process: &str) -> Option<Bytes> {
    let status = fs::read(format!("/proc/{process}/status")).ok()?;
    let status = String::from_utf8_lossy(&status);
    let line = status.lines().find_map(|line| line.strip_prefix("VmHWM:"))?;
    let kilobytes: u64 = line.split_whitespace().next()?.parse().ok()?;
    Some(Bytes(kilobytes * 1024))
}

fn stat(pid: Pid) -> Option<Stat> {
    Stat::from_file(format!("/proc/{}/stat", pid.as_raw_pid())).ok()
}
