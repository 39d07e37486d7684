//! Writes an integer past 128 bits, from one number or from its digits.

use dashu_int::IBig;

use crate::format::ast::{Huge, short_part};
use crate::format::rewrite::rewriter::Rewriter;
use crate::format::tree::Node;

pub fn rewrite(rewriter: &mut Rewriter, huge: &Huge, nodes: &[Node]) -> Option<()> {
    let mut allowed = huge.allowed(&rewriter.env, true).ok()?;
    let set = rewriter.ast.vars[huge.var.0].narrowed.filter(|_| rewriter.is_listing());
    set.into_iter().for_each(|set| allowed.narrow(set.lo.into(), set.hi.into()));
    let wanted = match *rewriter.inside(nodes) {
        [sign, digits] => {
            let digit = |&node: &Node| char::from(b'0' + rewriter.first_value(Some(node)).clamp(0, 9) as u8);
            let digits: String = rewriter.children(Some(digits)).iter().map(digit).collect();
            let magnitude = digits.parse::<IBig>().unwrap_or_default();
            if rewriter.first_value(Some(sign)) > 0 { -magnitude } else { magnitude }
        }
        _ if rewriter.is_listing() => {
            let simplest = allowed.nearest(IBig::ZERO)?;
            let steps = |end: &IBig| (end - &simplest) / &allowed.step;
            let around = short_part(&steps(&allowed.lo), &steps(&allowed.hi));
            &simplest + &allowed.step * rewriter.choose(0, |choices| choices.simple(around))
        }
        _ => rewriter.first_value(nodes.first().copied()).into(),
    };
    let value = allowed.nearest(wanted)?;
    rewriter.layout.literal(&value.to_string());
    rewriter.env.set_huge(huge.var, value);
    Some(())
}
