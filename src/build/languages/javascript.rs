//! Checks JavaScript, and runs it with a deep stack.

use super::Built;
use crate::build::{Build, PrepareError};
use crate::sys;

pub fn build(build: &Build<'_>) -> Result<Built, PrepareError> {
    let node = build.tool()?;
    let source = &build.source;
    let entry = build.cache.get_or_build(&build.key(&node, &[]), |folder| {
        let script = source.for_tool(folder)?;
        build.compile(node.clone().arg("--check").arg(script), folder)?;
        Ok(vec![source.path.clone()])
    })?;
    let script = source.for_run(&entry.folder);
    // V8 takes this on trust, so it must leave room within the real stack.
    let kilobytes = sys::stack_size() / 1024 / 8 * 7;
    Ok(Built::new(node.arg(format!("--stack-size={kilobytes}")).arg(script), Some(entry)))
}
