//! Writes the steps of a block in order, each from its own node of the draft.

use super::rewriter::Rewriter;
use super::{constructs, follow};
use crate::format::ast::{Shape, Step};
use crate::format::tree::Node;

pub fn each(rewriter: &mut Rewriter, steps: &[Step], mut nodes: &[Node]) -> Option<()> {
    for step in steps {
        rewriter.layout.join_next(step.joined);
        step.declares().into_iter().for_each(|var| rewriter.sources[var.0] = nodes.first().copied());
        constructs::rewrite(rewriter, &step.construct, nodes)?;
        if let Some(array) = step.declares().filter(|var| rewriter.ast.vars[var.0].usage.is_searched) {
            follow::follow_elements(rewriter, array, array);
        }
        if !matches!(step.shape(), Shape::Unwritten | Shape::Fixed(_)) {
            nodes.split_off_first();
        }
    }
    Some(())
}
