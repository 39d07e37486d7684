//! Builds C and C++.

use std::env;
use std::ffi::OsString;

use super::Built;
use super::native::{self, EXECUTABLE, Extras, MAKEFILE};
use crate::build::precompiled::Header;
use crate::build::servers::C_SERVER;
use crate::build::{Build, PrepareError};
use crate::sys::Launch;

const SEARCH_PATHS: &[&str] = &["CPATH", "C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH", "LIBRARY_PATH"];
/// Before glibc 2.34, a static link otherwise drops the parts of it that `std::thread` needs.
const STATIC: [&str; 4] = ["-static", "-Wl,--whole-archive", "-lpthread", "-Wl,--no-whole-archive"];

pub fn build_c(build: &Build<'_>) -> Result<Built, PrepareError> {
    build_either(build, &["libc.a"], false)
}

pub fn build_cpp(build: &Build<'_>) -> Result<Built, PrepareError> {
    build_either(build, &["libc.a", "libstdc++.a"], true)
}

fn build_either(build: &Build<'_>, archives: &[&str], is_cpp: bool) -> Result<Built, PrepareError> {
    let compiler = build.tool()?;
    let flags = build.all_flags()?;
    let has_sanitizer = flags.iter().any(|flag| flag.starts_with("-fsanitize="));
    let key = build.key(&compiler, &flags).variables(SEARCH_PATHS).bytes(C_SERVER);
    let entry = build.cache.get_or_build(&key, |folder| {
        let header = is_cpp.then(|| Header::of(&build.source.text(), &compiler, &flags, &build.cache));
        let header = header.flatten();
        let mut source: Vec<OsString> = Vec::new();
        if build.source.is_utf16() {
            source.extend(["-iquote".into(), build.source.folder().into()]);
        }
        source.push(build.source.for_tool(folder)?.into());
        let command = |extras: &Extras| {
            let mut command = compiler.clone().args(["-MMD", "-MT", EXECUTABLE, "-MF"]);
            command = command.arg(folder.join(MAKEFILE)).arg("-o").arg(folder.join(EXECUTABLE));
            command = command.args(&extras.server).args(&source).args(&flags);
            // After the user's folders, so that a `bits/stdc++.h` of their own still wins.
            if let Some(include) = header.as_ref().and_then(Header::include_folder) {
                command = command.arg("-I").arg(include);
            }
            command.arg("-lm").args(if extras.is_static { &STATIC[..] } else { &[] })
        };
        // Sanitizers work by standing in for functions of the shared libraries.
        let archives = (!has_sanitizer).then_some(archives);
        let read = native::link(build, Some(&compiler), archives, folder, command)?;
        if let Some(header) = header {
            // Only now, so as not to slow this build. Without it, later ones are merely as slow.
            let _ = header.make_in_background();
        }
        Ok(read)
    })?;
    let mut launch = Launch::new(entry.folder.join(EXECUTABLE), build.base);
    if has_sanitizer {
        launch = with_options(launch, "ASAN_OPTIONS", "detect_leaks=0:color=never");
        launch = with_options(launch, "UBSAN_OPTIONS", "color=never");
    }
    Ok(native::built(launch, entry))
}

/// The user's own options follow ours, and so win.
fn with_options(launch: Launch, variable: &'static str, ours: &str) -> Launch {
    launch.env(variable, format!("{ours}:{}", env::var(variable).unwrap_or_default()))
}
