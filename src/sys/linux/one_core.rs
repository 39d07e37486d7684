//! Keeps a thread on one core for a while.

use std::sync::Mutex;

use rustix::thread::{CpuSet, sched_getaffinity, sched_getcpu, sched_setaffinity};

use crate::sync::lock;

/// The cores that threads are held to at present.
static TAKEN: Mutex<Vec<usize>> = Mutex::new(Vec::new());

/// Until it is dropped, the thread that made it stays on a core that no other such thread has, if there
/// is one. So do the processes that it starts meanwhile.
pub struct OneCore {
    core: usize,
    allowed: CpuSet,
}

impl OneCore {
    /// `None` if the thread has only one core already. A refusal by the system costs only speed.
    pub fn take() -> Option<OneCore> {
        let allowed = sched_getaffinity(None).ok().filter(|allowed| allowed.count() > 1)?;
        let (current, mut taken) = (sched_getcpu(), lock(&TAKEN));
        let cores = (current..CpuSet::MAX_CPU).chain(0..current.min(CpuSet::MAX_CPU));
        let core = cores.filter(|&core| allowed.is_set(core)).find(|core| !taken.contains(core));
        let core = core.unwrap_or(current);
        taken.push(core);
        drop(taken);
        super::hold(None, core);
        Some(OneCore { core, allowed })
    }
}

impl Drop for OneCore {
    fn drop(&mut self) {
        let _ = sched_setaffinity(None, &self.allowed);
        let mut taken = lock(&TAKEN);
        if let Some(at) = taken.iter().position(|&core| core == self.core) {
            taken.swap_remove(at);
        }
    }
}

#[test]
fn a_thread_has_one_core_while_it_is_kept_and_all_of_them_afterwards() {
    let cores = || sched_getaffinity(None).unwrap().count();
    let (before, kept) = (cores(), OneCore::take());
    drop(OneCore::take());
    assert_eq!(cores(), 1);
    drop(kept);
    assert_eq!(cores(), before);
}
