//! Notices when any process opens a file.

use std::os::fd::{AsFd, OwnedFd};
use std::path::Path;
use std::time::Duration;

use rustix::fs::inotify::{self, CreateFlags, WatchFlags};

use crate::sys::is_readable_within;

/// It notices nothing where the file is absent, or the system refuses to watch it.
pub struct OpenAlarm(Option<OwnedFd>);

impl OpenAlarm {
    pub fn on(path: &Path) -> OpenAlarm {
        let watch = || {
            let events = inotify::init(CreateFlags::CLOEXEC).ok()?;
            inotify::add_watch(&events, path, WatchFlags::OPEN).is_ok().then_some(events)
        };
        OpenAlarm(path.is_file().then(watch).flatten())
    }

    pub fn has_rung(&self) -> bool {
        self.0.as_ref().is_some_and(|events| is_readable_within(events.as_fd(), Duration::ZERO))
    }
}
