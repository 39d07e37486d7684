//! Writes a single value, within its bounds and its relations.

use super::member;
use crate::format::ast::{Kind, Single};
use crate::format::expr::Contents;
use crate::format::rewrite::rewriter::Rewriter;
use crate::format::rewrite::{scalar, text};
use crate::format::tree::Node;

pub fn rewrite(rewriter: &mut Rewriter, single: &Single, nodes: &[Node]) -> Option<()> {
    if let Some(member) = &single.member {
        return member::rewrite(rewriter, member, nodes);
    }
    let node = nodes.first().copied();
    match &single.kind {
        Kind::Scalar(scalar) => {
            let domain = scalar.domain(&rewriter.env).ok()?;
            let leaving_room = single.leaving_room(domain.hull());
            let wanted = scalar::wanted(rewriter, single.var, scalar, &domain, node);
            let value = single.related(domain, &rewriter.env).within(leaving_room).nearest(wanted)?;
            rewriter.env.set(single.var, value);
            rewriter.layout.scalar(value, scalar.notation);
        }
        Kind::Text(text) => {
            let codes = text::nearest(rewriter, single.var, text, node)?;
            rewriter.layout.string(&codes);
            rewriter.env.store(single.var, Contents::list(codes, 1));
        }
    }
    Some(())
}
