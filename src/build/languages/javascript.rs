//! Checks JavaScript, and runs it with a deep stack.

use super::Built;
use crate::build::runtime::Node;
use crate::build::{Build, PrepareError, servers, tool};
use crate::sys::{IS_LINUX, Launch};

pub fn build(build: &Build<'_>) -> Result<Built, PrepareError> {
    let node = build.tool()?;
    let source = &build.source;
    let entry = build.cache.get_or_build(&build.key(&node, &[]), |folder| {
        let script = source.for_tool(folder)?;
        build.compile(node.clone().arg("--check").arg(script), folder)?;
        Ok(build.inputs(&[]))
    })?;
    let script = source.for_run(&entry.folder);
    // V8 does not check this size, and crashes if the real stack is smaller, so some room is left.
    let kilobytes = stack_kilobytes(build)? / 8 * 7;
    let node = node.arg(format!("--stack-size={kilobytes}"));
    let (server, server_entry) = servers::node(build, &node)?;
    Ok(Built {
        server: IS_LINUX.then(|| server.arg(&script)),
        runtime: &Node,
        ..Built::new(node.arg(script), vec![entry, server_entry])
    })
}

/// Asks a child what stack it has, since the system may refuse the limit that we set.
fn stack_kilobytes(build: &Build<'_>) -> Result<u64, PrepareError> {
    /// V8's own default fits in this.
    const SURE_TO_HAVE: u64 = 1024;
    let answer = tool::run(&Launch::new("/bin/sh", build.base).args(["-c", "ulimit -s"]))?;
    Ok(String::from_utf8_lossy(&answer.unwrap_or_default()).trim().parse().unwrap_or(SURE_TO_HAVE))
}
