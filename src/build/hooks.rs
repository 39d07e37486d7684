//! Code that a runtime loads before the program, so that an uncaught exception in any thread shows on
//! standard error. Python and the JVM go on to exit with 0 after one.

use std::env;
use std::ffi::OsString;

use super::{Build, Cache, Entry, Key, PrepareError};
use crate::build::inputs::Inputs;
use crate::runtime::{self, Sources};
use crate::sys::Launch;

pub const JVM_LAUNCHER: &str = "DisproveLauncher";

/// The folder to put on the class path. `javac` is the command that runs the compiler.
pub fn jvm(build: &Build<'_>, javac: &Launch) -> Result<Entry, PrepareError> {
    compile_java(build, javac.clone(), runtime::JVM_LAUNCHER)
}

/// Compiles Java of our own. The result is a folder for the class path.
pub fn compile_java(build: &Build<'_>, javac: Launch, sources: Sources) -> Result<Entry, PrepareError> {
    build.cache.get_or_build(&Key::new("classes").tool(&javac).sources(sources), |folder| {
        sources.write_into(folder)?;
        let files = sources.0.iter().map(|(name, _)| folder.join(name));
        build.compile(javac.arg("-proc:none").args(files), folder)?;
        Ok(Inputs::default())
    })
}

/// The folder to put first in `PYTHONPATH`, and the value of that variable with it.
pub fn python(cache: &Cache) -> Result<(Entry, OsString), PrepareError> {
    let entry = cache.get_or_build(&Key::new("hook").sources(runtime::PYTHON_HOOK), |folder| {
        runtime::PYTHON_HOOK.write_into(folder)?;
        Ok(Inputs::default())
    })?;
    let mut search = OsString::from(&entry.folder);
    if let Some(theirs) = env::var_os("PYTHONPATH").filter(|theirs| !theirs.is_empty()) {
        search.extend([":".into(), theirs]);
    }
    Ok((entry, search))
}
