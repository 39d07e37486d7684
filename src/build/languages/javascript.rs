//! Checks JavaScript, and runs it with a deep stack.

use super::Built;
use crate::build::{Job, PrepareError};
use crate::sys;

pub fn build(job: &Job<'_>) -> Result<Built, PrepareError> {
    let node = job.tool()?;
    let source = &job.source;
    let entry = job.cache.get_or_build(&job.key(&node, &[]), |folder| {
        let script = source.for_tool(folder)?;
        job.compile(node.clone().arg("--check").arg(script), folder)?;
        Ok(vec![source.path.clone()])
    })?;
    let script = source.for_run(&entry.folder);
    // V8 takes this on trust, so it must leave room within the real stack.
    let kilobytes = sys::stack_size() / 1024 / 8 * 7;
    Ok(Built::new(node.arg(format!("--stack-size={kilobytes}")).arg(script), Some(entry)))
}
