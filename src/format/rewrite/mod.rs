//! Writes a draft out by its format, giving each value the nearest that is allowed there.
//!
//! It follows counts, bounds, the order of arrays and simple requirements. Whether the rest holds
//! is the reader's to say.

mod choices;
mod constructs;
mod distinct;
mod draft;
mod follow;
mod links;
mod listing;
mod repair;
mod rewriter;
mod scalar;
mod steps;
mod text;
mod tuning;

use std::borrow::Cow;

pub use self::choices::Scope;
pub use self::draft::Draft;
pub use self::listing::{Listing, list_all, listing_steps, steps_to_list_all};
use self::rewriter::Rewriter;
use self::tuning::REPAIR_ROUNDS;
use crate::format::ast::Ast;

pub fn rewrite(ast: &Ast, draft: &Draft) -> Option<String> {
    let mut draft = Cow::Borrowed(draft);
    for _ in 0..REPAIR_ROUNDS + usize::from(ast.has_state) {
        let mut rewriter = Rewriter::new(ast, &draft);
        steps::each(&mut rewriter, &ast.body, &draft.tree.top)?;
        let Rewriter { layout, repairs, links, .. } = rewriter;
        if links.has_dropped() {
            links.drop_from(draft.to_mut());
            continue;
        }
        if repairs.is_empty() {
            return Some(layout.text);
        }
        draft = Cow::Owned(draft.into_owned().with(repairs));
    }
    None
}
