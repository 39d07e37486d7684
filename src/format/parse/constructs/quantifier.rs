//! Parses `require all` and `require any` over the counter of an array.

use crate::format::ast::{Construct, Extent, Quantifier, Step};
use crate::format::error::Diagnostic;
use crate::format::expr::{Role, VarId};
use crate::format::lex::is_name_part;
use crate::format::parse::expressions;
use crate::format::parse::parser::{Parser, Result};
use crate::format::parse::scope::Declared;
use crate::format::parse::terms::Type;

/// Passes `all` or `any`, unless it is the name of a value in the condition.
pub fn eat_quantifier(parser: &mut Parser, word: &str) -> bool {
    let after = parser.cursor.after_next().peek_name();
    let is_operator = ["in", "not", "and", "or"].contains(&after) && parser.scope.find(word).is_some();
    !is_operator && parser.eat_kind_word(word)
}

pub fn parse(parser: &mut Parser, is_all: bool) -> Result<Construct> {
    let (start, visible) = (parser.cursor.here(), parser.scope.visible.len());
    let mut counters = Vec::new();
    for (counter, extent) in counters_in(parser, parser.cursor.rest()) {
        let name = parser.scope.vars[counter.0].name.clone();
        let own = parser.declare(&name, Declared::new(Type::INTEGER, 0))?;
        (parser.scope.vars[own.0].role, parser.scope.vars[own.0].range.is_constant) = (Role::Named, true);
        counters.push((own, extent));
    }
    let Some(&(first, _)) = counters.first() else {
        return Err(Diagnostic::new(start..parser.cursor.end, "this uses the counter of no array").hint(
            "give the array one, as in `a[i in 1..n]: 1..n`, and write `require all a[i] != i`; \
                 over a set, write `require all x != a for a b in s`",
        ));
    };
    let (condition, mut uses) = parser.noting(expressions::condition)?;
    parser.scope.visible.truncate(visible);
    uses.retain(|&var| var < first);
    uses.sort();
    uses.dedup();
    Ok(Construct::Quantifier(Quantifier { is_all, counters, condition, uses }))
}

/// The counters that a condition names. Of two arrays with the same counter, one that it names comes
/// first, and then the later one.
fn counters_in(parser: &Parser, condition: &str) -> Vec<(VarId, Extent)> {
    let is_named =
        |var: VarId| condition.split(|c| !is_name_part(c)).any(|word| word == parser.scope.vars[var.0].name);
    let mut arrays: Vec<VarId> = parser
        .scope
        .visible
        .iter()
        .rev()
        .copied()
        .filter(|var| parser.state.extents.contains_key(var))
        .collect();
    arrays.sort_by_key(|&array| !is_named(array));
    let mut counters: Vec<(VarId, Extent)> = Vec::new();
    for (array, extent) in
        arrays.iter().flat_map(|array| parser.state.extents[array].iter().map(move |it| (array, it)))
    {
        let Some(counter) = extent.counter.filter(|&counter| is_named(counter)) else { continue };
        let name = &parser.scope.vars[counter.0].name;
        let is_hidden = parser.scope.find(name).is_some_and(|other| other > *array || !is_named(*array));
        if !is_hidden && counters.iter().all(|(known, _)| parser.scope.vars[known.0].name != *name) {
            counters.push((counter, extent.clone()));
        }
    }
    counters.sort_by_key(|(counter, _)| *counter);
    counters
}

/// Gives each array the rules that its elements decide, so that it can be made to meet them.
pub fn attach_to_arrays(steps: &mut [Step]) {
    for position in 0..steps.len() {
        let (earlier, step) = steps[..=position].split_at_mut(position);
        step[0].construct.bodies_mut().into_iter().for_each(|body| attach_to_arrays(body));
        let Construct::Quantifier(rule) = &step[0].construct else { continue };
        for step in earlier.iter_mut().rev().take_while(|step| !is_update_of(step, &rule.uses)) {
            if let Construct::Array(array) = &mut step.construct
                && rule.uses.last() == Some(&array.var)
            {
                array.rules.push(rule.clone());
            }
        }
    }
}

fn is_update_of(step: &Step, vars: &[VarId]) -> bool {
    step.changes.iter().any(|var| vars.contains(var))
}
