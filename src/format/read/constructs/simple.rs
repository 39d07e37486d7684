//! The constructs that take only a few lines to read.

use crate::format::ast::{Conditional, Literal, MemberRule, Quantifier, Require, Update};
use crate::format::read::reader::{Reader, Result};
use crate::format::read::steps;

pub fn literal(reader: &mut Reader, literal: &Literal) -> Result<()> {
    let text = &literal.text;
    let at = reader.scanner.peek();
    if !(reader.scanner.literal(text) && reader.token_ends()) {
        return Err(
            reader.fail_at(at, format!("expected `{}`, found {}", text.trim(), reader.scanner.found(at)))
        );
    }
    reader.layout.literal(text);
    reader.count(literal.is_value.into())
}

pub fn conditional(reader: &mut Reader, branches: &Conditional) -> Result<()> {
    steps::block(reader, branches.branch(&reader.env).map_err(|error| reader.fail(error))?)
}

pub fn require(reader: &mut Reader, require: &Require) -> Result<()> {
    match require.condition.holds(&reader.env).map_err(|error| reader.fail(error))? {
        true => Ok(()),
        false => Err(reader.fail(format!("a requirement is not met{}", reader.env.describe(&require.uses)))),
    }
}

pub fn quantifier(reader: &mut Reader, rule: &Quantifier) -> Result<()> {
    let (fault, effort) = rule.fault(&mut reader.env, reader.ast).map_err(|error| reader.fail(error))?;
    reader.work += effort;
    fault.map_or(Ok(()), |fault| Err(reader.fail(fault + &reader.env.describe(&rule.uses))))
}

pub fn member_rule(reader: &mut Reader, rule: &MemberRule) -> Result<()> {
    let (member, effort) = rule.deciding_member(&mut reader.env).map_err(|error| reader.fail(error))?;
    reader.work += effort;
    let source = reader.label(rule.source).name;
    let (fault, shown) = match (member, rule.is_all) {
        (Some(_), true) => ("not met for a member", [&rule.uses[..], &rule.names].concat()),
        (None, false) => ("met for no member", rule.uses.clone()),
        _ => return Ok(()),
    };
    Err(reader.fail(format!("a requirement is {fault} of {source}{}", reader.env.describe(&shown))))
}

pub fn update(reader: &mut Reader, update: &Update) -> Result<()> {
    let effort = update.apply(&mut reader.env, reader.ast.vars[update.var.0].is_collection());
    // Filling a collection in each of many repetitions counts against the limit on a case.
    reader.steps += effort.map_err(|error| reader.fail(error))?;
    reader.check_room(0)
}
