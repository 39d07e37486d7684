//! The number, word or character that a draft asks for.

use super::choices::Choices;
use super::rewriter::Rewriter;
use crate::format::ast::Scalar;
use crate::format::expr::VarId;
use crate::format::tree::Node;
use crate::format::values::Domain;

/// The value that a draft asks for, which may lie outside `domain` if it is a number.
pub fn wanted(rewriter: &Rewriter, var: VarId, scalar: &Scalar, domain: &Domain, node: Option<Node>) -> i128 {
    match scalar.is_numeric() {
        true => {
            let drafted = onto_sieve(rewriter, rewriter.first_value(node), domain, node);
            rewriter.choose(drafted, |choices| choices.value(&rewriter.ast.vars[var.0], domain))
        }
        false => domain.at(rewriter.position(node, domain.count(), Choices::simple)),
    }
}

/// Moves an edited value on to a member in the direction of its edit. The nearest member could be
/// the one that it came from, and a small edit would then never change anything.
fn onto_sieve(rewriter: &Rewriter, drafted: i128, domain: &Domain, node: Option<Node>) -> i128 {
    let (Some(_), Some(Node::Atom(atom))) = (domain.sieve(), node) else { return drafted };
    let member = match drafted.cmp(&rewriter.draft.tree.atom(atom).value) {
        std::cmp::Ordering::Less => domain.at_most(drafted),
        std::cmp::Ordering::Equal => None,
        std::cmp::Ordering::Greater => domain.at_least(drafted),
    };
    member.unwrap_or(drafted)
}
