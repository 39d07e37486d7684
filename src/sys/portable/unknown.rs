//! A system on which a running program cannot be sampled. The kernel stops it for CPU time, in whole
//! seconds, and its memory is judged when it has ended.

use rustix::process::Pid;

use crate::model::Bytes;
use crate::sys::{ProcessKind, Usage};

pub fn followers(_leader: Pid) -> Vec<Pid> {
    Vec::new()
}

pub fn sample(_leader: Pid, _kind: ProcessKind) -> Usage {
    Usage::default()
}

pub fn childs_own_peak(reported: Bytes) -> Option<Bytes> {
    Some(reported)
}
