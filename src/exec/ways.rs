//! Puts together the ways to run something that has been built.

use std::sync::Arc;

use super::Program;
use super::audited::Audited;
use super::deferred::Deferred;
use super::files::{Folder, Layout, WithFiles};
use super::forked::Forked;
use super::plain::Plain;
use super::reused::Reused;
use crate::build::languages::Built;
use crate::sys::Launch;

pub struct Ways {
    pub name: String,
    pub built: Arc<Built>,
    /// Present where it may run warm.
    pub server: Option<Launch>,
    /// What runs once warm runs have been given up.
    pub cold: Arc<dyn Program>,
}

impl Ways {
    /// For a program that uses the standard streams. `place` may move a launch to another folder.
    pub fn with_streams(&self, place: impl Fn(&Launch) -> Launch) -> Arc<dyn Program> {
        let warm = |server| Arc::new(Reused::new(Forked::new(place(server), self.built.runtime))) as _;
        self.audited(self.server.as_ref().map(warm), plain(&self.built, place(&self.built.launch)))
    }

    /// A reused copy cannot write files, so each warm run is a fork.
    pub fn with_files(&self, layout: &Layout) -> Arc<dyn Program> {
        let (built, runtime) = (Arc::clone(&self.built), self.built.runtime);
        let wrap = |launch, start| Arc::new(WithFiles { layout: layout.clone(), launch, start }) as _;
        let server = self.server.clone().filter(|_| runtime.can_fork());
        let warm = server.map(|it| wrap(it, Box::new(move |server| Arc::new(Forked::new(server, runtime)))));
        self.audited(warm, wrap(built.launch.clone(), Box::new(move |launch| plain(&built, launch))))
    }

    /// Either of those, as the first run shows.
    pub fn by_trial(self, layout: Layout) -> std::io::Result<Arc<dyn Program>> {
        let folder = Folder::new(&layout.names)?;
        Ok(Deferred::program(move |first| {
            let place = |launch: &Launch| folder.moved(launch, &layout.names);
            if let Some((call, conditions)) = first {
                let trial = plain(&self.built, place(&self.built.launch));
                if let Some(layout) = layout.after_trial(&folder, trial, call, conditions)? {
                    return Ok(self.with_files(&layout));
                }
            }
            layout.lay_out(&folder, None)?;
            Ok(self.with_streams(place))
        }))
    }

    fn audited(&self, warm: Option<Arc<dyn Program>>, plain: Arc<dyn Program>) -> Arc<dyn Program> {
        match warm {
            Some(warm) => Arc::new(Audited::new(self.name.clone(), warm, plain, Arc::clone(&self.cold))),
            None => plain,
        }
    }
}

fn plain(built: &Arc<Built>, launch: Launch) -> Arc<dyn Program> {
    Arc::new(Plain::new(Arc::clone(built), launch))
}
