//! Says what to do about a C or C++ program that would compile with other flags.

use rayon::prelude::*;

use crate::build::{Build, tool};
use crate::sys::Launch;

/// How GCC, Clang and their linkers report a header or library that they lack.
const MISSING: [&str; 5] = [
    "No such file or directory",
    "file not found",
    "undefined reference",
    "Undefined symbols",
    "cannot find -l",
];
/// How they report something that their own library may be too old to have.
const UNKNOWN_TO_LIBRARY: [&str; 3] = ["is not a member of 'std", "in namespace 'std", "-std="];

/// `check` is the command that failed, less its output. `standards` are the others worth trying.
pub fn hint(build: &Build<'_>, check: &Launch, standards: &[&str], message: &str) -> Option<String> {
    let message = message.replace(['‘', '’'], "'");
    let error = message.lines().find(|line| line.contains("error") || line.contains("undefined"))?;
    let variable = build.language.flags_variable?;
    let how = format!("in --compile-flags for a solution, or in {variable} for every program");
    let newest = standards.first()?;
    if MISSING.iter().any(|sign| error.contains(sign)) {
        // Only a header of the standard library has no extension.
        let header = error.split("error: ").nth(1).and_then(|rest| rest.split([':', ' ']).next());
        if header.is_some_and(|name| !name.contains(['.', '/'])) && error.contains("fatal error") {
            return Some(format!(
                "a header of a newer standard needs a compiler that has it, and {newest} {how}"
            ));
        }
        return (build.flags.is_empty() && !error.contains("`main'")).then(|| {
            format!("--compile-flags reaches solutions only; a folder of headers given with -I, and flags in {variable}, reach every program")
        });
    }
    // No standard mends a missing semicolon, and trying them takes as long as a build.
    if error.contains("expected") && error.contains("';'") {
        return None;
    }
    if let Some(standard) = first_that_compiles(check, standards) {
        return Some(format!("it compiles with {standard}; put that {how}"));
    }
    let may_be_newer =
        UNKNOWN_TO_LIBRARY.iter().any(|sign| error.contains(sign)) && !error.contains("did you mean");
    may_be_newer.then(|| {
        format!("if that is from a newer standard, it needs a compiler that has it, and {newest} {how}")
    })
}

fn first_that_compiles<'a>(check: &Launch, standards: &[&'a str]) -> Option<&'a str> {
    standards.par_iter().copied().find_first(|&standard| {
        matches!(tool::run(&check.clone().args(["-fsyntax-only", "-Wfatal-errors", standard])), Ok(Ok(_)))
    })
}
