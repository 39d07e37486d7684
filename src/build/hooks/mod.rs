//! Code that a runtime loads before the program, so that an uncaught exception in any thread ends
//! the run with exit code 1. Left alone, Python and the JVM print it and go on to exit with 0.

use std::ffi::OsString;
use std::{env, fs};

use super::{Build, Cache, Entry, Key, PrepareError};
use crate::build::inputs::Inputs;
use crate::sys::Launch;

pub const JVM_LAUNCHER: &str = "DisproveLauncher";

/// The folder to put on the class path. `javac` is the command that runs the compiler.
pub fn jvm(build: &Build<'_>, javac: &Launch) -> Result<Entry, PrepareError> {
    const SOURCE: &str = include_str!("DisproveLauncher.java");
    build.cache.get_or_build(&Key::new(SOURCE).tool(javac), |folder| {
        let file = folder.join(JVM_LAUNCHER).with_extension("java");
        fs::write(&file, SOURCE)?;
        build.compile(javac.clone().arg("-proc:none").arg(file), folder)?;
        Ok(Inputs::default())
    })
}

/// The folder to put first in `PYTHONPATH`, and the value of that variable with it.
pub fn python(cache: &Cache) -> Result<(Entry, OsString), PrepareError> {
    const SOURCE: &str = include_str!("sitecustomize.py");
    let entry = cache.get_or_build(&Key::new(SOURCE), |folder| {
        fs::write(folder.join("sitecustomize.py"), SOURCE)?;
        Ok(Inputs::default())
    })?;
    let mut search = OsString::from(&entry.folder);
    if let Some(theirs) = env::var_os("PYTHONPATH").filter(|theirs| !theirs.is_empty()) {
        search.extend([":".into(), theirs]);
    }
    Ok((entry, search))
}
