//! The code that makes a program wait for requests. `exec` is the other side of it.

use std::path::{Path, PathBuf};

use super::{Build, Entry, Inputs, Key, PrepareError, hooks};
use crate::runtime::{self, NATIVE, NODE_SERVER, PYTHON_SERVER};
use crate::sys::{IS_LINUX, Launch};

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
    key.sources(NATIVE)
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

/// The object that makes a generator's `rand` and `time` follow its seed, and the entry that holds it.
pub fn seeding(build: &Build<'_>, compiler: &Launch) -> Result<Option<(PathBuf, Entry)>, PrepareError> {
    Ok(compile(build, compiler, "seed.c", &["-c"], "seed.o")?
        .map(|entry| (entry.folder.join("seed.o"), entry)))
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
        build.cache.get_or_build(&Key::new("server").tool(python).sources(PYTHON_SERVER), |folder| {
            PYTHON_SERVER.write_into(&folder.join("disprove_server"))?;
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

/// The command that serves the script that is added to it, and the entry that it needs.
pub fn node(build: &Build<'_>, node: &Launch) -> Result<(Launch, Entry), PrepareError> {
    let entry = build.cache.get_or_build(&Key::new("server").sources(NODE_SERVER), |folder| {
        NODE_SERVER.write_into(folder)?;
        Ok(Inputs::default())
    })?;
    Ok((node.clone().arg(entry.folder.join("server.cjs")), entry))
}

/// The folder to put on the class path, after `launcher`. `javac` is the command that runs the compiler.
pub fn jvm(build: &Build<'_>, javac: &Launch, launcher: &Path) -> Result<Entry, PrepareError> {
    // Joining strings by `invokedynamic` would slow the server's start.
    hooks::compile_java(
        build,
        javac.clone().args(["-XDstringConcat=inline", "-cp"]).arg(launcher),
        runtime::JVM_SERVER,
    )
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
        NATIVE.write_into(folder)?;
        let command = compiler.clone().args(C_FLAGS).args(flags).arg("-o");
        match build.compile(command.args([folder.join(output), folder.join(source)]), folder) {
            Ok(()) | Err(PrepareError::Compile { .. }) => Ok(Inputs::default()),
            Err(error) => Err(error),
        }
    })?;
    Ok(entry.folder.join(output).exists().then_some(entry))
}
