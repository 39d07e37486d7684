//! Asks `libproc` what running processes have used.

use std::mem;
use std::time::Duration;

use rustix::process::Pid;

use crate::model::Bytes;
use crate::sys::{ProcessKind, Usage};

const MOST_MEMBERS: usize = 1024;

/// The members of a group, less its leader.
pub fn followers(leader: Pid) -> Vec<Pid> {
    let mut ids: [libc::pid_t; MOST_MEMBERS] = [0; MOST_MEMBERS];
    // SAFETY: the size given is that of the buffer. What the call does not fill stays 0, which is no id.
    unsafe {
        libc::proc_listpgrppids(leader.as_raw_pid(), ids.as_mut_ptr().cast(), size_of_val(&ids) as i32)
    };
    ids.into_iter().filter_map(Pid::from_raw).filter(|&pid| pid != leader).collect()
}

/// Covers the whole group. The memory is what is resident now, and the caller keeps the peak.
pub fn sample(leader: Pid, kind: ProcessKind) -> Usage {
    let mut members = followers(leader);
    let mut usage = Usage::default();
    if kind == ProcessKind::Program {
        members.push(leader);
    } else if members.is_empty() {
        usage.runnable = task(leader).is_some_and(|task| task.pti_numrunning > 0);
    }
    for task in members.into_iter().filter_map(task) {
        usage.cpu += duration(task.pti_total_user + task.pti_total_system);
        usage.memory = usage.memory.max(Some(Bytes(task.pti_resident_size)));
        // This counts threads that wait for a core, too.
        usage.runnable |= task.pti_numrunning > 0;
    }
    usage
}

pub fn childs_own_peak(reported: Bytes) -> Option<Bytes> {
    Some(reported)
}

/// `None` for a process that has ended.
fn task(pid: Pid) -> Option<libc::proc_taskinfo> {
    let size = size_of::<libc::proc_taskinfo>() as i32;
    // SAFETY: zeroes are a valid `proc_taskinfo`, and the size given is that of the live local.
    unsafe {
        let mut task: libc::proc_taskinfo = mem::zeroed();
        let written =
            libc::proc_pidinfo(pid.as_raw_pid(), libc::PROC_PIDTASKINFO, 0, (&raw mut task).cast(), size);
        (written == size).then_some(task)
    }
}

/// The kernel counts in Mach time, whose unit is a nanosecond only on Intel processors.
fn duration(mach_time: u64) -> Duration {
    let mut unit = mach2::mach_time::mach_timebase_info { numer: 1, denom: 1 };
    // SAFETY: the pointer is to a live local of the right type.
    unsafe { mach2::mach_time::mach_timebase_info(&mut unit) };
    Duration::from_nanos(mach_time) * unit.numer / unit.denom
}
