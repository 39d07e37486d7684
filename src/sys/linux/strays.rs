//! Ends what a program leaves behind, even outside its process group. We are a subreaper, so
//! every orphan becomes our child, and a child that nobody here has claimed is a stray.

use std::io;
use std::sync::{LazyLock, Mutex, PoisonError, RwLock};

use rustix::process::{
    Pid, Signal, WaitId, WaitIdOptions, getpid, kill_process, set_child_subreaper, waitid,
};

use super::usage;
use crate::sync::lock;
use crate::sys::unix;

/// Each round ends one generation. The bound keeps a program that forks for ever from holding us.
const MOST_GENERATIONS: usize = 100;

/// A spawn holds this shared until its child is claimed. A sweep holds it exclusively, so that it
/// cannot take a new child for a stray. It also keeps two sweeps from reaping one process.
static SPAWNING: RwLock<()> = RwLock::new(());

static CLAIMED: LazyLock<Mutex<Vec<Pid>>> = LazyLock::new(|| {
    // If this is refused, orphans pass to `init` and only process groups are ended.
    let _ = set_child_subreaper(Some(getpid()));
    // A shell may leave us children of its own, as for `> >(tee log)`.
    Mutex::new(children())
});

/// Marks a child, and its process group, as in use.
pub struct Claim(Pid);

impl Claim {
    pub fn spawn(start: impl FnOnce() -> io::Result<Pid>) -> io::Result<(Pid, Claim)> {
        let claimed = &*CLAIMED;
        let _spawning = SPAWNING.read().unwrap_or_else(PoisonError::into_inner);
        let pid = start()?;
        lock(claimed).push(pid);
        Ok((pid, Claim(pid)))
    }
}

impl Drop for Claim {
    fn drop(&mut self) {
        // Only one entry is removed, since a new child may already have been given the same id.
        let mut claimed = lock(&CLAIMED);
        if let Some(index) = claimed.iter().position(|&pid| pid == self.0) {
            claimed.swap_remove(index);
        }
    }
}

pub fn end_strays() {
    let _sweep = SPAWNING.write().unwrap_or_else(PoisonError::into_inner);
    // What the standard library starts stays in our group, and is its caller's to reap.
    let our_group = usage::group_of(getpid());
    for _ in 0..MOST_GENERATIONS {
        // The claims are copied before the children are listed. A child whose claim ends in between
        // is reaped by its owner, and must not be reaped here too.
        let claimed = lock(&CLAIMED).clone();
        let mut strays = children();
        strays.retain(|&pid| {
            let group = usage::group_of(pid);
            let in_use = claimed.contains(&pid) || group.is_some_and(|id| claimed.contains(&id));
            !in_use && group != our_group && kill_process(pid, Signal::KILL).is_ok()
        });
        if strays.is_empty() {
            return;
        }
        for pid in strays {
            let _ = unix::reap(pid);
        }
    }
}

/// Not every kernel has `/proc/PID/task/TID/children`, but `waitid` accepts only a child.
fn children() -> Vec<Pid> {
    let peek = WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
    if waitid(WaitId::All, peek).is_err() {
        return Vec::new();
    }
    usage::processes().filter(|&pid| waitid(WaitId::Pid(pid), peek).is_ok()).collect()
}
