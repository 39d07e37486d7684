//! Builds Rust.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::{env, fs};

use super::Built;
use super::native::{self, EXECUTABLE, Extras, MAKEFILE};
use crate::build::runtime::ThreadedRust;
use crate::build::{Build, Inputs, Key, PrepareError, servers};
use crate::sys::Launch;
use crate::text;

/// Present in an entry whose program has the runtime `ThreadedRust`.
const THREADED: &str = ".threaded";
const STATIC: [&str; 2] = ["-Ctarget-feature=+crt-static", "-Crelocation-model=static"];

pub fn build(build: &Build<'_>) -> Result<Built, PrepareError> {
    let rustc = build.tool()?;
    let mut flags = build.all_flags()?;
    // rustc refuses a second edition or optimization level, where a C compiler takes the last.
    let has = |prefix: &str| build.flags.iter().any(|flag| flag.starts_with(prefix));
    for (theirs, ours) in [("--edition", "--edition"), ("-O", "-Copt-level")] {
        if has(theirs)
            && let Some(index) = flags.iter().position(|flag| flag.starts_with(ours))
        {
            flags.remove(index);
        }
    }
    let key = servers::with_native_code(with_rustup(build.key(&rustc, &flags), build.base));
    let linker = build.find(&["cc"]).ok();
    let entry = build.cache.get_or_build(&key, |folder| {
        let source = build.source.for_tool(folder)?;
        let command = |extras: &Extras| {
            // The names of the outputs follow from that of the crate.
            let command = rustc.clone().args(["--emit=link,dep-info", "--out-dir"]).arg(folder);
            let server = extras.server.iter().map(|object| joined("-Clink-arg=", object));
            let stack = native::STACK_FLAG.map(|flag| format!("-Clink-arg={flag}"));
            let command = command.args(server).args(stack).arg(&source);
            Ok(command.args(if extras.is_static { &STATIC[..] } else { &[] }).args(&flags))
        };
        let mut inputs = native::link(build, linker.as_ref(), Some(&["libc.a"]), folder, command)?;
        if has_threads_that_die_of_panics(&inputs) {
            fs::write(folder.join(THREADED), "")?;
        }
        inputs.add_files_in_folders(&["rlib"]);
        let makefile = fs::read_to_string(folder.join(MAKEFILE)).unwrap_or_default();
        let read_by_macros =
            makefile.lines().filter_map(|line| line.strip_prefix("# env-dep:")?.split('=').next());
        read_by_macros.for_each(|variable| inputs.add_variable(variable));
        Ok(inputs)
    })?;
    let is_threaded = entry.folder.join(THREADED).exists();
    let built =
        native::built(build, linker.as_ref(), Launch::new(entry.folder.join(EXECUTABLE), build.base), entry)?;
    Ok(if is_threaded { Built { runtime: &ThreadedRust, ..built } } else { built })
}

/// A caught panic is reported in the same words as any other, so only the source tells them apart.
fn has_threads_that_die_of_panics(inputs: &Inputs) -> bool {
    let sources: Vec<String> =
        inputs.local_files().filter_map(|file| Some(text::decode(&fs::read(file).ok()?))).collect();
    let code = || sources.iter().flat_map(|source| source.lines()).filter_map(|line| line.split("//").next());
    code().any(|line| line.contains("spawn")) && !code().any(|line| line.contains("catch_unwind"))
}

fn joined(flag: &str, path: &Path) -> OsString {
    OsString::from_iter([flag.as_ref(), path.as_os_str()])
}

/// Under rustup, `rustc` is a proxy that never changes. Asking it for its version would take
/// longer than the rest of a cache hit, so this looks at what decides its choice.
fn with_rustup(key: Key, base: &Path) -> Key {
    let home = env::var_os("RUSTUP_HOME").map(PathBuf::from);
    let home = home.or_else(|| Some(env::home_dir()?.join(".rustup"))).unwrap_or_default();
    let toolchains = fs::read_dir(home.join("toolchains")).into_iter().flatten().flatten();
    let mut files: Vec<PathBuf> = toolchains.map(|it| it.path().join("bin/rustc")).collect();
    files.sort();
    files.push(home.join("settings.toml"));
    for folder in base.ancestors() {
        files.extend(["rust-toolchain", "rust-toolchain.toml"].map(|name| folder.join(name)));
    }
    files.iter().fold(key.variables(&["RUSTUP_TOOLCHAIN"]), |key, file| key.stamp(file))
}
