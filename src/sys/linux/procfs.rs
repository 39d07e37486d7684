//! Reads from `/proc` what running processes have used.
#![allow(unsafe_code)]

use std::fs;
use std::path::Path;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use rustix::param::clock_ticks_per_second;
use rustix::process::Pid;

use crate::model::Bytes;
use crate::sys::{ProcessKind, Usage};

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

/// Covers the whole group, since the work may be done by the child of a wrapper script.
pub fn sample(leader: Pid, kind: ProcessKind) -> Usage {
    let mut members: Vec<Pid> =
        processes().filter(|&pid| pid != leader && group_of(pid) == Some(leader)).collect();
    let mut sample = Usage::default();
    if kind == ProcessKind::Program {
        members.insert(0, leader);
    } else if members.is_empty() {
        // Either the copy has left the group, or the server has yet to fork it.
        let is_copy = |pid: &Pid| Stat::of(*pid).is_some_and(|s| s.parent == leader.as_raw_pid());
        members.extend(processes().filter(is_copy));
        sample.runnable = Stat::of(leader).is_some_and(|stat| stat.runnable);
    }
    // Parents come first, so a child reaped meanwhile is missed once, not counted twice.
    for pid in members {
        let Some(stat) = Stat::of(pid) else { continue };
        sample.cpu += stat.cpu;
        sample.memory = sample.memory.max(peak_memory(&pid.as_raw_pid().to_string()));
        sample.runnable |= stat.runnable || (stat.threads > 1 && has_runnable_thread(pid));
    }
    sample
}

fn has_runnable_thread(pid: Pid) -> bool {
    let threads = fs::read_dir(format!("/proc/{}/task", pid.as_raw_pid()));
    let mut threads = threads.into_iter().flatten().flatten();
    threads.any(|thread| Stat::read(&thread.path().join("stat")).is_some_and(|stat| stat.runnable))
}

/// A child's `ru_maxrss` starts from our own peak, as it had our memory until `exec`. So the
/// figure says something about the child only where it is the greater.
pub fn childs_own_peak(reported: Bytes) -> Option<Bytes> {
    // A peak only grows, so an old reading settles most calls without a system call.
    static OURS: AtomicU64 = AtomicU64::new(0);
    let is_above_ours = || reported.0 > OURS.load(Ordering::Relaxed) + COUNTING_ERROR;
    if is_above_ours() {
        OURS.fetch_max(peak_memory("self")?.0, Ordering::Relaxed);
    }
    is_above_ours().then_some(reported)
}

fn peak_memory(process: &str) -> Option<Bytes> {
    let status = fs::read(format!("/proc/{process}/status")).ok()?;
    let status = String::from_utf8_lossy(&status);
    let line = status.lines().find_map(|line| line.strip_prefix("VmHWM:"))?;
    let kilobytes: u64 = line.split_whitespace().next()?.parse().ok()?;
    Some(Bytes(kilobytes * 1024))
}

struct Stat {
    runnable: bool,
    parent: i32,
    /// With that of the children that it has waited for.
    cpu: Duration,
    threads: u64,
}

impl Stat {
    fn of(pid: Pid) -> Option<Stat> {
        Stat::read(format!("/proc/{}/stat", pid.as_raw_pid()).as_ref())
    }

    fn read(path: &Path) -> Option<Stat> {
        let text = fs::read(path).ok()?;
        // The second field is the name in brackets, which may hold anything.
        let after_name = text.rsplit(|&byte| byte == b')').next()?;
        let fields: Vec<&str> = str::from_utf8(after_name).ok()?.split_whitespace().collect();
        // Numbered as in proc_pid_stat(5).
        let field = |number: usize| fields.get(number - 3)?.parse::<u64>().ok();
        let ticks = field(14)? + field(15)? + field(16)? + field(17)?;
        Some(Stat {
            runnable: *fields.first()? == "R",
            parent: field(4)? as i32,
            cpu: Duration::from_millis(ticks * 1000 / clock_ticks_per_second()),
            threads: field(20)?,
        })
    }
}
