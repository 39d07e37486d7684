//! The code that makes a program wait for requests. `exec` is the other side of it.

use std::fs;
use std::path::{Path, PathBuf};

use super::{Build, Entry, Inputs, Key, PrepareError};
use crate::sys::{IS_LINUX, Launch};

/// Names and contents.
type Files = &'static [(&'static str, &'static str)];

macro_rules! files {
    ($folder:literal: $($name:literal),*) => {
        &[$(($name, include_str!(concat!($folder, "/", $name)))),*]
    };
}

const NATIVE: Files = files!("native":
    "server.c", "portable.c",
    "reuse.c", "state.h", "pages.h", "mappings.h", "files.h", "system_calls.h", "batches.h");
const PYTHON: Files = files!("python": "__init__.py", "copies.py", "ending.py", "preload.py", "sources.py");
const JVM: Files = files!("jvm":
    "DisproveServer.java", "DisproveRun.java", "DisproveClock.java", "DisproveStreams.java",
    "DisproveClasses.java", "DisproveClassFile.java", "DisproveRules.java", "DisproveUsage.java");

pub const JVM_SERVER: &str = "DisproveServer";
const C_FLAGS: [&str; 6] = ["-x", "c", "-O2", "-fPIC", "-ffreestanding", "-fno-stack-protector"];
const INSERTED_LIBRARY: &str = "server.so";
const REUSE_LIBRARY: &str = "reuse.so";
/// With `-c` the current folder comes first in the path, where a file could stand in for our imports.
const START_PYTHON: &str = "import sys; first = sys.path[:1]; \
    sys.path[:] = [sys.argv[1], *filter(None, sys.path)]; \
    __import__('disprove_server').run(first == [''])";

/// Adds the code that is linked into compiled programs to the key of such a program.
pub fn with_native_code(key: Key) -> Key {
    with_files(key, NATIVE)
}

/// The objects to link into a compiled program, and the entries that hold them. There are none
/// where the system is not one that the server supports, and one where it allows only forks.
pub fn native(build: &Build<'_>, compiler: &Launch) -> Result<Vec<(PathBuf, Entry)>, PrepareError> {
    let mut objects = Vec::new();
    for (source, object) in [("server.c", "server.o"), ("reuse.c", "reuse.o")] {
        let Some(entry) = compile(build, compiler, source, &["-c"], object)? else { break };
        objects.push((entry.folder.join(object), entry));
    }
    Ok(objects)
}

/// Where the server is not linked in: the command that starts `program` with it inserted as a library,
/// and the entry that holds that.
pub fn inserted(
    build: &Build<'_>,
    compiler: &Launch,
    program: &Launch,
) -> Result<Option<(Launch, Entry)>, PrepareError> {
    let variable = if cfg!(target_vendor = "apple") { "DYLD_INSERT_LIBRARIES" } else { "LD_PRELOAD" };
    let entry = compile(build, compiler, "portable.c", &["-shared"], INSERTED_LIBRARY)?;
    Ok(entry.map(|entry| (program.clone().env(variable, entry.folder.join(INSERTED_LIBRARY)), entry)))
}

/// The command that serves the script that is added to it, and the entries that it needs.
pub fn python(build: &Build<'_>, python: &Launch) -> Result<(Launch, Vec<Entry>), PrepareError> {
    let package =
        build.cache.get_or_build(&with_files(Key::new("server").tool(python), PYTHON), |folder| {
            write_all(PYTHON, &folder.join("disprove_server"))?;
            build.compile(python.clone().args(["-I", "-S", "-m", "compileall", "-q"]).arg(folder), folder)?;
            Ok(Inputs::default())
        })?;
    let library = match build.find(&["cc", "gcc", "clang"]) {
        Ok(compiler) if IS_LINUX => {
            compile(build, &compiler, "reuse.c", &["-shared", "-Wl,-z,now"], REUSE_LIBRARY)?
        }
        _ => None,
    };
    let library_path = library.as_ref().map(|entry| entry.folder.join(REUSE_LIBRARY)).unwrap_or_default();
    let launch = python.clone().args(["-c", START_PYTHON]).args([&package.folder, &library_path]);
    Ok((launch, library.into_iter().chain([package]).collect()))
}

/// The folder to put on the class path, after `launcher`. `javac` is the command that runs the compiler.
pub fn jvm(build: &Build<'_>, javac: &Launch, launcher: &Path) -> Result<Entry, PrepareError> {
    build.cache.get_or_build(&with_files(Key::new(JVM_SERVER).tool(javac), JVM), |folder| {
        write_all(JVM, folder)?;
        // Joining strings by `invokedynamic` would slow the server's start.
        let command = javac.clone().args(["-proc:none", "-XDstringConcat=inline", "-cp"]).arg(launcher);
        build.compile(command.args(JVM.iter().map(|(name, _)| folder.join(name))), folder)?;
        Ok(Inputs::default())
    })
}

/// `None` where it does not compile. The cache remembers that too.
fn compile(
    build: &Build<'_>,
    compiler: &Launch,
    source: &str,
    flags: &[&str],
    output: &str,
) -> Result<Option<Entry>, PrepareError> {
    let entry = build.cache.get_or_build(&with_native_code(Key::new(output).tool(compiler)), |folder| {
        write_all(NATIVE, folder)?;
        let command = compiler.clone().args(C_FLAGS).args(flags).arg("-o");
        match build.compile(command.args([folder.join(output), folder.join(source)]), folder) {
            Ok(()) | Err(PrepareError::Compile { .. }) => Ok(Inputs::default()),
            Err(error) => Err(error),
        }
    })?;
    Ok(entry.folder.join(output).exists().then_some(entry))
}

fn with_files(key: Key, files: Files) -> Key {
    files.iter().fold(key, |key, (_, text)| key.bytes(text))
}

fn write_all(files: Files, folder: &Path) -> std::io::Result<()> {
    fs::create_dir_all(folder)?;
    files.iter().try_for_each(|(name, text)| fs::write(folder.join(name), text))
}
