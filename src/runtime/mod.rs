//! The C, Go, Java, JavaScript and Python that run inside users' programs. `build` compiles them, and `exec` talks to them.
//!
//! `.ci/runtime` builds them with all warnings denied.

use std::path::Path;
use std::{fs, io};

/// Source files that are built together: their names and contents.
#[derive(Clone, Copy)]
pub struct Sources(pub &'static [(&'static str, &'static str)]);

impl Sources {
    pub fn write_into(self, folder: &Path) -> io::Result<()> {
        fs::create_dir_all(folder)?;
        self.0.iter().try_for_each(|(name, text)| fs::write(folder.join(name), text))
    }
}

macro_rules! sources {
    ($folder:literal: $($name:literal),*) => {
        Sources(&[$(($name, include_str!(concat!($folder, "/", $name)))),*])
    };
}

/// What is linked into C, C++ and Rust programs. Python loads `reuse.c` too.
pub const NATIVE: Sources = sources!("native":
    "server.c", "portable.c", "seed.c",
    "reuse.c", "state.h", "pages.h", "mappings.h", "files.h", "system_calls.h", "batches.h", "shortcuts.h");

pub const JVM_LAUNCHER: Sources = sources!("jvm": "DisproveLauncher.java");
pub const JVM_SERVER: Sources = sources!("jvm":
    "DisproveServer.java", "DisproveRun.java", "DisproveClock.java", "DisproveStreams.java",
    "DisproveClasses.java", "DisproveClassFile.java", "DisproveRules.java", "DisproveUsage.java");
pub const JVM_CHECKS: Sources =
    sources!("jvm": "DisproveChecks.java", "DisproveCheckedCode.java", "DisproveClassFile.java");

pub const GO_REWRITE: Sources = sources!("go/rewrite": "main.go", "rules.go");
pub const GO_SERVER: Sources = sources!("go/server": "batches.go", "run.go");

pub const NODE_SERVER: Sources = sources!("node": "server.cjs", "run.cjs");

pub const PYTHON_CHECKS: &str = include_str!("python/checks.py");
pub const PYTHON_HOOK: Sources = sources!("python": "sitecustomize.py");
pub const PYTHON_SERVER: Sources =
    sources!("python/disprove_server": "__init__.py", "copies.py", "ending.py", "preload.py", "sources.py");

/// The programs that call a user's function. Each is one file, since an import would slow every run.
pub const CHECKER_DRIVER: &str =
    concat!(include_str!("python/drivers/common.py"), include_str!("python/drivers/checker.py"));
pub const INTERACTOR_DRIVER: &str =
    concat!(include_str!("python/drivers/common.py"), include_str!("python/drivers/interactor.py"));
