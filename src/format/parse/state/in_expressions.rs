//! What collections, running values and named expressions mean in an expression.

use super::names::Sort;
use super::sorts::{self, wrong_width};
use crate::format::error::{Diagnostic, Span};
use crate::format::expr::{Expr, Op, Operand, Place, Role, VarId};
use crate::format::lex::Cursor;
use crate::format::limits;
use crate::format::parse::names;
use crate::format::parse::parser::{Parser, Result};
use crate::format::parse::scope::Declared;
use crate::format::parse::terms::{Term, Type, apply};

/// Refuses a collection that never gets a member.
pub fn check_collections(parser: &Parser) -> Result<()> {
    let Some((var, declaration)) = parser.state.declarations.iter().find(|(_, known)| known.sorts.is_none())
    else {
        return Ok(());
    };
    let name = &parser.scope.vars[var.0].name;
    Err(Diagnostic::new(declaration.span.clone(), format!("nothing from the input is ever put in `{name}`"))
        .hint(format!(
            "write `add x to {name}` after a value, or fill it from an array with `set {name} = a`"
        )))
}

/// What a name that is not in the input stands for in an expression.
pub fn state_term(parser: &mut Parser, var: VarId, start: usize) -> Result<Option<Term>> {
    if let Some(alias) = parser.state.aliases.get(&var).cloned() {
        parser.operators += alias.operators;
        parser.cursor.at_most(parser.operators, limits::OPERATORS, "operators in one expression")?;
        // The name itself stays the last thing used.
        parser.scope.uses.pop();
        for used in alias.uses.into_iter().chain([var]) {
            parser.scope.mention(used);
            parser.scope.vars[used.0].usage.is_operand = true;
        }
        return Ok(Some(alias.term));
    }
    let (name, declared) = (&parser.scope.vars[var.0].name, &parser.scope.declared[var.0]);
    match parser.scope.vars[var.0].role {
        Role::Input => Ok(None),
        Role::Set | Role::Multiset => {
            Err(Diagnostic::new(parser.cursor.since(start), format!("`{name}` is a collection"))
                .hint(format!("use `len({name})`, `min({name})`, `max({name})` or `x in {name}`")))
        }
        _ if declared.dimensions > 0 => Ok(Some(Term::Many(Place { var, row: None }, declared.ty, 1))),
        _ => Ok(Some(Term::Value(Expr::Running(var), declared.ty))),
    }
}

/// Parses the argument of `len`, `min` or `max`, if it is a collection or is not known yet.
pub fn collection_call(parser: &mut Parser, function: &str) -> Result<Option<Term>> {
    let (start, name) = (parser.cursor.here(), parser.cursor.peek_name());
    let is_alone = parser.cursor.after_next().sees(")");
    let Some(var) = parser.scope.find(name).filter(|_| is_alone) else { return Ok(None) };
    if !parser.scope.vars[var.0].is_collection() && parser.scope.declared[var.0].ty != Type::Unknown {
        return Ok(None);
    }
    parser.cursor.eat(name);
    parser.scope.mention(var);
    let extreme = Expr::Extreme(var, function == "max");
    Ok(Some(match (function, sorts_in(parser, var).as_deref()) {
        ("len", _) => Term::Value(Expr::Running(var), Type::INTEGER),
        (_, None) => Term::Value(extreme, Type::Unknown),
        ("min" | "max", Some([Sort { ty, is_sequence: false, .. }])) => {
            parser.scope.vars[var.0].usage.is_ordered = true;
            Term::Value(extreme, *ty)
        }
        _ => {
            return Err(Diagnostic::new(
                parser.cursor.since(start),
                format!("`{function}` does not take this collection"),
            )
            .hint("`len` takes any, and `min` and `max` one of single values; keep a total in a `var`"));
        }
    }))
}

/// Passes `in` or `not in`, and returns which.
pub fn in_or_not_in(cursor: &mut Cursor) -> Option<bool> {
    let outer = cursor.clone();
    let is_in = !cursor.eat("not");
    if cursor.eat("in") {
        return Some(is_in);
    }
    *cursor = outer;
    None
}

/// Parses the name of a collection, an array or a string whose members are asked for.
pub fn searched_name(parser: &mut Parser) -> Result<VarId> {
    let start = parser.cursor.here();
    let name = parser
        .cursor
        .name()
        .map_err(|error| error.hint("`in` takes a set or an array; a range needs no `in`"))?;
    if parser.scope.find(name).is_none() && !parser.scope.vars.iter().any(|var| var.name == name) {
        let error = names::look_up(parser, name, parser.cursor.since(start)).err();
        return Err(error.map_or_else(
            || parser.cursor.expected("a set"),
            |error| match &error.hint {
                Some(hint) if hint.starts_with("did you") => error,
                _ => error.hint(format!("declare it first, with `set {name}`")),
            },
        ));
    }
    let var = names::look_up(parser, name, parser.cursor.since(start))?;
    if !parser.scope.vars[var.0].is_collection() {
        if parser.scope.declared[var.0].dimensions == 0 || parser.scope.vars[var.0].role != Role::Input {
            return Err(Diagnostic::new(
                parser.cursor.since(start),
                format!("`{name}` is neither a set nor an array"),
            ));
        }
        parser.scope.vars[var.0].usage.is_searched = true;
    }
    Ok(var)
}

/// The sorts of the values of a member, if they are known yet.
pub fn sorts_in(parser: &Parser, source: VarId) -> Option<Vec<Sort>> {
    if let Some(declaration) = parser.state.declarations.get(&source) {
        return declaration.sorts.clone();
    }
    let Declared { ty, dimensions, .. } = parser.scope.declared[source.0];
    let is_sequence = parser.scope.vars[source.0].is_text() && dimensions == 2;
    (ty != Type::Unknown)
        .then(|| vec![Sort { ty, is_sequence, symbols: sorts::symbols_of(parser, Some(source), ty) }])
}

/// Terms as the values of a member of `source`.
pub fn member_of(parser: &mut Parser, source: VarId, terms: Vec<Term>, span: &Span) -> Result<Vec<Operand>> {
    let sorts = sorts_in(parser, source);
    if let Some(sorts) = sorts.as_ref().filter(|sorts| sorts.len() != terms.len()) {
        return Err(wrong_width(sorts.len(), terms.len(), span));
    }
    let sort = |at: usize| sorts.as_ref().map(|sorts| &sorts[at]);
    terms.into_iter().enumerate().map(|(at, term)| sorts::operand(parser, term, sort(at), span)).collect()
}

/// Parses the rest of the condition `x in s` or `(u, v) not in s`, if that is what follows.
pub fn membership(parser: &mut Parser, terms: &[Term], start: usize) -> Result<Option<Term>> {
    let Some(is_in) = in_or_not_in(&mut parser.cursor) else { return Ok(None) };
    let (source, span) = (searched_name(parser)?, parser.cursor.since(start));
    let member = member_of(parser, source, terms.to_vec(), &span)?;
    parser.scope.vars[source.0].usage.is_ordered |= matches!(member[..], [Operand::Value(_)]);
    let holds = Expr::Holds(source, member);
    Ok(Some(Term::Value(apply(Op::Equal, holds, Expr::Const(is_in.into()), &span)?, Type::Condition)))
}
