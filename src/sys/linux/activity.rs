//! Reads from `/proc` whether a program waits for its input.

use std::fs::{self, File};
use std::os::unix::fs::MetadataExt;
use std::path::Path;

use procfs::FromRead;
use procfs::process::Stat;
use rustix::process::Pid;

use super::usage::{group_of, processes};
use crate::sys::{Activity, ProcessKind};

pub fn activity(leader: Pid, kind: ProcessKind, input: &File) -> Activity {
    let is_member = |&pid: &Pid| match pid == leader {
        true => kind == ProcessKind::Program,
        false => group_of(pid) == Some(leader),
    };
    let (mut threads, mut readers) = (0, 0);
    for pid in processes().filter(is_member) {
        for thread in fs::read_dir(format!("/proc/{}/task", pid.as_raw_pid())).into_iter().flatten().flatten()
        {
            let is_reading = is_in_read_of(input, &thread.path());
            // A read that waits for a page, and not for input, is in the state `D`.
            match Stat::from_file(thread.path().join("stat")).map(|stat| stat.state) {
                Ok('R' | 'D') => return Activity::Working,
                Ok('S') => (threads, readers) = (threads + 1, readers + usize::from(is_reading)),
                Ok('Z' | 'X') | Err(_) => {}
                Ok(_) => threads += 1,
            }
        }
    }
    match (threads, readers) {
        (1, 1) => Activity::Reading,
        (_, 1..) => Activity::ProbablyReading,
        // Its server has yet to fork it, or to say that it has ended.
        (0, _)
            if Stat::from_file(format!("/proc/{}/stat", leader.as_raw_pid()))
                .is_ok_and(|it| it.state != 'S') =>
        {
            Activity::Working
        }
        _ => Activity::Asleep,
    }
}

/// The file `syscall` holds the number of the call that a thread is blocked in, and then its arguments
/// in hexadecimal. Where tracing is forbidden, it cannot be read.
fn is_in_read_of(pipe: &File, thread: &Path) -> bool {
    let read = || {
        let call = fs::read_to_string(thread.join("syscall")).ok()?;
        let mut words = call.split(' ');
        words.next()?.parse().ok().filter(|number| [libc::SYS_read, libc::SYS_readv].contains(number))?;
        let descriptor = u32::from_str_radix(words.next()?.strip_prefix("0x")?, 16).ok()?;
        let (theirs, ours) =
            (fs::metadata(thread.join(format!("fd/{descriptor}"))).ok()?, pipe.metadata().ok()?);
        Some((theirs.dev(), theirs.ino()) == (ours.dev(), ours.ino()))
    };
    read() == Some(true)
}
