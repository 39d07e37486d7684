//! Builds Go.

use std::fs;
use std::path::PathBuf;

use super::Built;
use super::native::EXECUTABLE;
use crate::build::runtime::Go;
use crate::build::{Build, PrepareError, tool};
use crate::sys::Launch;

/// Prints the folder of each imported package that is not in the standard library.
const LIST_FOLDERS: &str = "{{if and .DepOnly (not .Standard)}}{{.Dir}}{{end}}";

pub fn build(build: &Build<'_>) -> Result<Built, PrepareError> {
    let go = build.tool()?;
    let flags = build.all_flags()?;
    let key = build.key(&go, &flags).variables(&[
        "GOFLAGS",
        "GOROOT",
        "GOTOOLCHAIN",
        "GOPATH",
        "GO111MODULE",
        "GOWORK",
    ]);
    let entry = build.cache.get_or_build(&key, |folder| {
        // A copy, since `go` reads meaning into names such as `a_test.go` and `_a.go`. The
        // directive keeps the user's name in messages.
        let name = build.source.name.to_string_lossy().replace('\n', " ");
        fs::write(folder.join("main.go"), format!("//line {name}:1:1\n{}", build.source.text()))?;
        let mut command = Launch::new(&go.program, folder);
        if build.cache.is_temporary() {
            // Its own cache is beside ours, so it cannot be written either.
            command = command.env("GOCACHE", folder.join("go-cache"));
        }
        build
            .compile(command.clone().args(["build", "-o", EXECUTABLE]).args(&flags).arg("main.go"), folder)?;
        if which::which(folder.join(EXECUTABLE)).is_err() {
            return Err(build.rejected("a program must be in `package main`".to_owned()));
        }
        let mut inputs = build.inputs(&flags);
        let list = command.args(["list", "-deps", "-f", LIST_FOLDERS, "main.go"]);
        let listed = tool::run(&list)?.unwrap_or_default();
        let packages = String::from_utf8_lossy(&listed);
        inputs.add_folders(packages.lines().map(PathBuf::from).filter(|it| it.is_absolute()));
        inputs.add_files_in_folders(&["go", "c", "h", "s"]);
        Ok(inputs)
    })?;
    Ok(Built {
        runtime: &Go,
        ..Built::new(Launch::new(entry.folder.join(EXECUTABLE), build.base), vec![entry])
    })
}
