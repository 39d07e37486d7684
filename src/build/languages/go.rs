//! Builds Go: once as it is, and once rewritten to serve many runs.

use std::fs;
use std::path::{Path, PathBuf};

use super::Built;
use super::native::EXECUTABLE;
use crate::build::runtime::Go;
use crate::build::{Build, Entry, Inputs, Key, PrepareError, tool};
use crate::runtime::{GO_REWRITE, GO_SERVER};
use crate::sys::{IS_LINUX, Launch};

const VARIABLES: [&str; 6] = ["GOFLAGS", "GOROOT", "GOTOOLCHAIN", "GOPATH", "GO111MODULE", "GOWORK"];
/// Prints the folder of each imported package that is not in the standard library, and else its exports.
const LIST_IMPORTS: &str = "{{if .Standard}}{{.ImportPath}}={{.Export}}{{else if .DepOnly}}{{.Dir}}{{end}}";
/// The folder that `runtime/go/rewrite` writes to.
const SERVED: &str = "served";

pub fn build(build: &Build<'_>) -> Result<Built, PrepareError> {
    let flags = build.all_flags()?;
    let wants_server = build.is_for_speed && IS_LINUX;
    let key = build.key(&build.tool()?, &flags).variables(&VARIABLES);
    let key = if wants_server { key.sources(GO_REWRITE).sources(GO_SERVER) } else { key };
    let entry = build.cache.get_or_build(&key, |folder| {
        // A copy, since `go` reads meaning into names such as `a_test.go` and `_a.go`. The
        // directive keeps the user's name in messages.
        let name = build.source.name.to_string_lossy().replace('\n', " ");
        fs::write(folder.join("main.go"), format!("//line {name}:1:1\n{}", build.source.text()))?;
        let go = go_in(build, folder)?;
        build.compile(go.clone().args(["build", "-o", EXECUTABLE]).args(&flags).arg("main.go"), folder)?;
        if which::which(folder.join(EXECUTABLE)).is_err() {
            return Err(build.rejected("a program must be in `package main`".to_owned()));
        }
        let list = go.clone().args(["list", "-deps", "-export", "-f", LIST_IMPORTS]).args(&flags);
        let listed = tool::run(&list.arg("main.go"))?.unwrap_or_default();
        let listed = String::from_utf8_lossy(&listed);
        let (folders, exports): (Vec<_>, Vec<_>) = listed.lines().partition(|line| line.starts_with('/'));
        // The variables of other packages could not be reset.
        if wants_server && folders.is_empty() {
            match build_server(build, go, &flags, &exports) {
                Ok(()) | Err(PrepareError::Compile { .. }) => {}
                Err(error) => return Err(error),
            }
        }
        let mut inputs = build.inputs(&flags);
        inputs.add_folders(folders.into_iter().map(PathBuf::from));
        inputs.add_files_in_folders(&["go", "c", "h", "s"]);
        Ok(inputs)
    })?;
    let server = Some(entry.folder.join(SERVED).join(EXECUTABLE)).filter(|path| path.exists());
    Ok(Built {
        hindrance: (wants_server && server.is_none())
            .then_some("it imports more than the standard library, or does not build with our own code"),
        server: server.map(|path| Launch::new(path, build.base)),
        runtime: &Go,
        ..Built::new(Launch::new(entry.folder.join(EXECUTABLE), build.base), vec![entry])
    })
}

fn go_in(build: &Build<'_>, folder: &Path) -> Result<Launch, PrepareError> {
    let go = Launch::new(build.tool()?.program, folder);
    // Its own cache is beside ours, so where ours cannot be written it cannot either.
    Ok(if build.cache.is_temporary() { go.env("GOCACHE", folder.join("go-cache")) } else { go })
}

fn build_server(
    build: &Build<'_>,
    go: Launch,
    flags: &[String],
    exports: &[&str],
) -> Result<(), PrepareError> {
    let (rewrite, served) = (rewriter(build)?, go.folder.join(SERVED));
    GO_SERVER.write_into(&served.join("server"))?;
    build.compile(Launch::new(rewrite.folder.join(EXECUTABLE), &go.folder).args(exports), &served)?;
    // It needs no symbols, since a plain process reports each crash, and it links sooner without them.
    let command = Launch { folder: served.clone(), ..go }.env("GO111MODULE", "on").env("GOWORK", "off");
    let command = command.args(["build", "-ldflags=-s -w", "-o", EXECUTABLE]);
    build.compile(command.args(flags).arg("main.go"), &served)
}

fn rewriter(build: &Build<'_>) -> Result<Entry, PrepareError> {
    let key = Key::new("rewrite").tool(&build.tool()?).variables(&VARIABLES).sources(GO_REWRITE);
    build.cache.get_or_build(&key, |folder| {
        GO_REWRITE.write_into(folder)?;
        let command = go_in(build, folder)?.args(["build", "-ldflags=-s -w", "-o", EXECUTABLE]);
        build.compile(command.args(GO_REWRITE.0.iter().map(|(name, _)| name)), folder)?;
        Ok(Inputs::default())
    })
}
