//! Parses `require`.

use super::{grid, member_rule, quantifier};
use crate::format::ast::{Construct, Require, Step};
use crate::format::expr::VarId;
use crate::format::parse::expressions;
use crate::format::parse::keywords::Statement;
use crate::format::parse::parser::{Parser, Result};

pub fn parse(parser: &mut Parser, statement: &mut Statement) -> Result<Step> {
    let construct = requirement(parser)?;
    if let Construct::Require(require) = &construct {
        grid::note_regions(parser, &require.condition, statement.earlier);
    }
    Ok(Step { construct, ..parser.line_step() })
}

/// Parses what follows `require`.
pub fn requirement(parser: &mut Parser) -> Result<Construct> {
    if let Some(word) = ["all", "any"].into_iter().find(|word| quantifier::eat_quantifier(parser, word)) {
        return member_rule::parse(parser, word == "all")?
            .map_or_else(|| quantifier::parse(parser, word == "all"), Ok);
    }
    let (condition, mut uses) = parser.noting(expressions::condition)?;
    uses.sort();
    uses.dedup();
    let is_state =
        |var: &VarId| parser.scope.vars[var.0].is_state() && !parser.state.aliases.contains_key(var);
    Ok(Construct::Require(Require { condition, depends_on_state: uses.iter().any(is_state), uses }))
}
