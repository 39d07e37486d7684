//! Builds Go.

use std::fs;

use super::Built;
use super::native::EXECUTABLE;
use crate::build::{Build, PrepareError};
use crate::sys::Launch;

pub fn build(build: &Build<'_>) -> Result<Built, PrepareError> {
    let go = build.tool()?;
    let flags = build.all_flags()?;
    let key = build.key(&go, &flags).variables(&["GOFLAGS", "GOROOT", "GOTOOLCHAIN"]);
    let entry = build.cache.get_or_build(&key, |folder| {
        // A copy, since `go` reads meaning into names such as `a_test.go` and `_a.go`. The
        // directive keeps the user's name in messages.
        let name = build.source.name.to_string_lossy().replace('\n', " ");
        fs::write(folder.join("main.go"), format!("//line {name}:1:1\n{}", build.source.text()))?;
        let mut command = Launch::new(&go.program, folder).args(["build", "-o", EXECUTABLE]);
        if build.cache.is_temporary() {
            // Its own cache is beside ours, so it cannot be written either.
            command = command.env("GOCACHE", folder.join("go-cache"));
        }
        build.compile(command.args(&flags).arg("main.go"), folder)?;
        if which::which(folder.join(EXECUTABLE)).is_err() {
            return Err(build.rejected("a program must be in `package main`".to_owned()));
        }
        Ok(Vec::new())
    })?;
    Ok(Built::new(Launch::new(entry.folder.join(EXECUTABLE), build.base), Some(entry)))
}
