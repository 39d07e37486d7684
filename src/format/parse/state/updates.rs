//! Recognises and parses the items of a line that stand for nothing in the input.

use super::names::{Alias, Declaration, Sort};
use super::{in_expressions, sorts};
use crate::format::ast::{Action, Construct, Update};
use crate::format::error::{Diagnostic, Span};
use crate::format::expr::{Expr, Op, Operand, Place, Role, VarId};
use crate::format::lex::{is_name_part, leading_name, lines};
use crate::format::parse::constructs::require;
use crate::format::parse::expressions;
use crate::format::parse::parser::{Parser, Result};
use crate::format::parse::scope::{Declared, Scope};
use crate::format::parse::terms::{Term, Type, arithmetic};
use crate::model::Interval;
use crate::text::closest;

const ADDING: [&str; 5] = ["add", "insert", "push", "put", "append"];
const REMOVING: [&str; 5] = ["remove", "erase", "delete", "pop", "discard"];

/// Parses a piece of a line that has no colon, if it is a declaration, an update or a `require`.
///
/// No keyword is reserved. If a range follows later on the line, `shares_range`, then plain words are
/// the names of values unless they speak of something that is declared.
pub fn unwritten_item(parser: &mut Parser, shares_range: bool) -> Result<Option<Construct>> {
    let (text, word) = (parser.cursor.rest(), parser.cursor.peek_name());
    let after = text[word.len()..].trim_start();
    let last = &text[text.trim_end_matches(is_name_part).len()..];
    let ends_in_collection =
        parser.scope.find(last).is_some_and(|var| parser.scope.vars[var.0].is_collection());
    let is_statement = !after.is_empty() && (!shares_range || ends_in_collection);
    let has_assignment = is_assignment(after[leading_name(after).len()..].trim_start());
    let update = match word {
        "" => return Ok(None),
        _ if is_assignment(after) && (parser.scope.find(word).is_some() || after.starts_with(['+', '-'])) => {
            assignment(parser)?
        }
        "require" if is_requirement(&parser.scope, after, shares_range) && parser.cursor.eat(word) => {
            return require::requirement(parser).map(Some);
        }
        "set" | "multiset" | "var" | "let" if has_assignment || (!shares_range && !after.is_empty()) => {
            declaration(parser, word)?
        }
        "add" | "remove" if is_statement => change_of_members(parser, word)?,
        _ => return refuse_slip(parser, word, after, is_statement, has_assignment).map(|()| None),
    };
    Ok(Some(Construct::Update(update)))
}

fn is_requirement(scope: &Scope, after: &str, shares_range: bool) -> bool {
    let could_be_names = after.chars().all(|c| is_name_part(c) || " \t<>=!".contains(c))
        && !after.contains("==")
        && after.split(|c| !is_name_part(c)).all(|word| leading_name(word) == word);
    let is_condition = after.contains(['<', '>', '!']) || after.contains(" in ");
    let speaks_of_values = is_condition && scope.find(leading_name(after)).is_some();
    !after.is_empty()
        && !after.starts_with(['[', '<', '>', '!'])
        && (!shares_range || !could_be_names || speaks_of_values)
}

fn refuse_slip(
    parser: &Parser,
    word: &str,
    after: &str,
    is_statement: bool,
    has_assignment: bool,
) -> Result<()> {
    let is_like = |keyword| word.len() > 2 && closest(word, [keyword]).is_some();
    let last = after.split_whitespace().last().unwrap_or_default();
    let names_collection =
        is_statement && parser.scope.find(last).is_some_and(|var| parser.scope.vars[var.0].is_collection());
    let is_lone_name = is_statement && leading_name(after) == after;
    let method = after.strip_prefix('.').map(leading_name).unwrap_or_default();
    let hint = if after.starts_with("++") || after.starts_with("--") {
        format!("write `{word} {}= 1`", &after[..1])
    } else if ADDING.contains(&method) {
        format!("write `add x to {word}`")
    } else if REMOVING.contains(&method) {
        format!("write `remove x from {word}`")
    } else if names_collection
        && (REMOVING.contains(&word) || is_like("remove"))
        && !is_value(&parser.scope, word)
    {
        format!("write `remove x from {last}`")
    } else if names_collection && (ADDING.contains(&word) || is_like("add")) && !is_value(&parser.scope, word)
    {
        format!("write `add x to {last}`")
    } else if names_collection && leading_name(after) == "in" {
        format!("write `{word}: in {last}` for a member, or `require {word} in {last}` for a condition")
    } else if is_lone_name && ["stack", "queue", "deque"].contains(&word) {
        format!("for its size, write `var {after} = 0`; for its members, `multiset {after}`")
    } else if (is_lone_name || has_assignment) && (is_like("multiset") || word == "bag") {
        "did you mean `multiset`?".into()
    } else if (is_lone_name || has_assignment) && is_like("set") {
        "did you mean `set`?".into()
    } else if has_assignment && !leading_name(after).is_empty() {
        "write `var k = 0` for a running value, or `let area = w * h` to name an expression".into()
    } else {
        return Ok(());
    };
    Err(Diagnostic::new(parser.cursor.here()..parser.cursor.end, "this is neither a value nor an update")
        .hint(hint))
}

fn is_value(scope: &Scope, word: &str) -> bool {
    scope.find(word).is_some()
}

fn declaration(parser: &mut Parser, word: &str) -> Result<Update> {
    parser.cursor.eat(word);
    let (start, name) = (parser.cursor.here(), parser.cursor.name()?);
    let span = parser.cursor.since(start);
    let (role, has_value) = (role_of(word), parser.cursor.eat("="));
    if !has_value && (matches!(role, Role::Running | Role::Named) || !parser.cursor.is_done()) {
        let example = if word.ends_with("set") {
            format!("`{word} {name}` or `{word} {name} = a`")
        } else {
            format!("`{word} {name} = 0`")
        };
        return Err(parser.cursor.expected("`=`").hint(format!("write {example}")));
    }
    let action = |var, action| Update { var, action, is_declaration: true, inputs: Vec::new() };
    if matches!(role, Role::Set | Role::Multiset) {
        let array = has_value.then(|| array_to_add(parser, span.start)).transpose()?;
        let var = declare_state(parser, name, span, role)?;
        return Ok(action(var, array.map_or(Action::None, Action::AddAll)));
    }
    let at = parser.cursor.here();
    let (term, uses) = parser.noting(expressions::expression)?;
    let at = parser.cursor.since(at);
    if role == Role::Named && uses.iter().all(|used| is_fixed(&parser.scope, *used)) {
        let var = parser.declare(name, Declared::new(Type::Condition, 0))?;
        (parser.scope.vars[var.0].role, parser.scope.vars[var.0].range.is_constant) = (role, true);
        parser.state.aliases.insert(var, Alias { term, uses, operators: parser.operators });
        return Ok(action(var, Action::None));
    }
    learn_from(parser, span.start, std::slice::from_ref(&term), &at)?;
    let var = declare_state(parser, name, span, role)?;
    parser.scope.declared[var.0].floor = uses;
    Ok(action(var, Action::Assign(in_expressions::member_of(parser, var, vec![term], &at)?.remove(0))))
}

/// Whether no update can change a variable.
fn is_fixed(scope: &Scope, var: VarId) -> bool {
    matches!(scope.vars[var.0].role, Role::Input | Role::Named)
}

fn declare_state(parser: &mut Parser, name: &str, span: Span, role: Role) -> Result<VarId> {
    let sorts = parser.state.learnt.0.get(&span.start).cloned();
    let declared = match (role, sorts.as_deref()) {
        (Role::Running | Role::Named, Some([sort])) => Declared::new(sort.ty, sort.is_sequence.into()),
        _ => Declared::new(Type::Unknown, 0),
    };
    let var = parser.declare(name, declared)?;
    // It counts as constant, so that the search does not try to make it grow.
    let own = &mut parser.scope.vars[var.0];
    (own.role, own.range.is_constant, own.usage.mentioned) = (role, true, true);
    parser.state.declarations.insert(var, Declaration { span, sorts });
    Ok(var)
}

/// Notes that the variable declared at `place` is given these terms.
fn learn_from(parser: &mut Parser, place: usize, terms: &[Term], span: &Span) -> Result<()> {
    let known = parser.state.learnt.0.get(&place).cloned();
    let mut is_certain = true;
    let mut sorts = Vec::new();
    for (at, term) in terms.iter().enumerate() {
        sorts.push(match (term, known.as_ref().and_then(|known| known.get(at))) {
            (Term::Many(_, _, 2..), _) => {
                return Err(Diagnostic::new(span.clone(), "a table cannot be kept"));
            }
            (Term::Quoted(word), Some(known)) if known.ty == Type::Word => {
                Sort { symbols: Interval::point(parser.notes.word_value(word)).into(), ..known.clone() }
            }
            (Term::Quoted(text), Some(known)) => Sort { symbols: Sort::text(text).symbols, ..known.clone() },
            (Term::Quoted(text), None) => {
                is_certain = false;
                Sort::text(text)
            }
            (term, _) => match sorts::sort_of(parser, term) {
                Some(sort) => sort,
                None => return Ok(()),
            },
        });
    }
    if !is_certain {
        parser.state.fallbacks.0.insert(place, sorts);
        return Ok(());
    }
    sorts::learn(parser, place, sorts, span)
}

fn array_to_add(parser: &mut Parser, place: usize) -> Result<VarId> {
    let start = parser.cursor.here();
    let Term::Many(Place { var, row: None }, ..) =
        expressions::quantity(parser).map_err(|error| match error.hint {
            None => error.hint("an empty collection is written with no `=`"),
            Some(_) => error,
        })?
    else {
        return Err(Diagnostic::new(parser.cursor.since(start), "a collection is filled from an array")
            .hint("declare it empty, and write `add x to s`; for a range, under `repeat x in 1..n:`"));
    };
    in_expressions::sorts_in(parser, var)
        .map_or(Ok(()), |sorts| sorts::learn(parser, place, sorts, &parser.cursor.since(start)))?;
    Ok(var)
}

fn assignment(parser: &mut Parser) -> Result<Update> {
    let (start, name) = (parser.cursor.here(), parser.cursor.name()?);
    let var = parser
        .scope
        .find(name)
        .filter(|var| parser.scope.vars[var.0].role == Role::Running)
        .ok_or_else(|| {
            let hint = match parser.scope.find(name).map(|var| parser.scope.vars[var.0].role) {
                Some(Role::Set | Role::Multiset) => {
                    format!("write `add x to {name}` or `remove x from {name}`")
                }
                Some(Role::Input) => {
                    format!("for a condition, write `require {name} == ...`; to keep count, `var {name} = 0`")
                }
                _ => format!("declare it before the block, with `var {name} = 0`"),
            };
            Diagnostic::new(
                parser.cursor.since(start),
                format!("`{name}` is not a `var`, so it cannot change"),
            )
            .hint(hint)
        })?;
    let op = [("+", Op::Add), ("-", Op::Sub), ("*", Op::Mul)]
        .into_iter()
        .find(|(sign, _)| parser.cursor.eat(sign));
    parser.cursor.expect("=")?;
    let (mut term, uses) = parser.noting(expressions::expression)?;
    let span = parser.cursor.since(start);
    parser.scope.declared[var.0].floor.extend(uses);
    let own = Term::Value(Expr::Running(var), parser.scope.declared[var.0].ty);
    term = match op.map(|(_, op)| op) {
        Some(Op::Mul) => arithmetic(Op::Mul, own, term, &span)?,
        Some(Op::Sub) => arithmetic(Op::Sub, Term::Value(Expr::Const(0), Type::INTEGER), term, &span)?,
        Some(_) => term.number(&span).map(|(expr, decimals)| Term::Value(expr, Type::Number { decimals }))?,
        None => term,
    };
    learn_from(parser, parser.state.declarations[&var].span.start, std::slice::from_ref(&term), &span)?;
    let action = match (in_expressions::member_of(parser, var, vec![term], &span)?.remove(0), op) {
        (Operand::Value(amount), Some((_, Op::Add | Op::Sub))) => Action::Increase(amount),
        (value, _) => Action::Assign(value),
    };
    if op.is_some() {
        parser.scope.mention(var);
    }
    Ok(Update { var, action, is_declaration: false, inputs: Vec::new() })
}

fn change_of_members(parser: &mut Parser, word: &str) -> Result<Update> {
    let (start, joint) = (parser.cursor.here(), if word == "add" { "to" } else { "from" });
    parser.cursor.eat(word);
    let usage = format!("write `{word} x {joint} s`, or `{word} u v {joint} s` for a pair");
    // Adding or removing a member restricts no value, so its variables need no forecast and stay unmarked.
    let operands: Vec<bool> = parser.scope.vars.iter().map(|var| var.usage.is_operand).collect();
    let (terms, uses) = parser.noting(|parser| {
        let mut terms = Vec::new();
        parser.operators = 0;
        loop {
            let next = parser.cursor.peek_name();
            let is_last_but_one = parser.cursor.rest().split_whitespace().count() == 2;
            if next == joint && is_last_but_one && !terms.is_empty() && parser.cursor.eat(joint) {
                return Ok(terms);
            }
            let is_other_joint =
                ["in", "into", "to", "from", "of"].contains(&next) && !is_value(&parser.scope, next);
            if parser.cursor.is_done() || is_other_joint {
                return Err(parser.cursor.expected(&format!("a value, then `{joint}`")).hint(&usage));
            }
            terms.extend(quantities(parser)?);
        }
    })?;
    parser.scope.vars.iter_mut().zip(operands).for_each(|(var, was)| var.usage.is_operand = was);
    let (at, var) = (parser.cursor.here(), in_expressions::searched_name(parser)?);
    if !parser.scope.vars[var.0].is_collection() {
        return Err(Diagnostic::new(parser.cursor.since(at), "an array cannot change")
            .hint(format!("copy it first, with `set s = {}`", parser.scope.vars[var.0].name)));
    }
    let (span, place) = (parser.cursor.since(start), parser.state.declarations[&var].span.start);
    let action = match &terms[..] {
        &[Term::Many(Place { var: array, row: None }, _, dimensions)]
            if word == "add"
                && parser.scope.vars[array.0].role == Role::Input
                && (dimensions > 1 || !parser.scope.vars[array.0].is_text()) =>
        {
            in_expressions::sorts_in(parser, array)
                .map_or(Ok(()), |sorts| sorts::learn(parser, place, sorts, &span))?;
            Action::AddAll(array)
        }
        _ if terms.iter().any(|term| matches!(term, Term::Many(_, ty, _) if *ty != Type::Character)) => {
            return Err(Diagnostic::new(span, "an array cannot be a member").hint(usage));
        }
        _ if word == "add" => {
            learn_from(parser, place, &terms, &span)?;
            Action::Add(in_expressions::member_of(parser, var, terms, &span)?)
        }
        _ => Action::Remove(in_expressions::member_of(parser, var, terms, &span)?),
    };
    let inputs = uses.into_iter().filter(|used| parser.scope.vars[used.0].role == Role::Input);
    let inputs = inputs.map(|used| (used, parser.scope.declared[used.0].kind.clone())).collect();
    Ok(Update { var, action, is_declaration: false, inputs })
}

/// One quantity, or several in brackets as in `(u, v)`.
pub fn quantities(parser: &mut Parser) -> Result<Vec<Term>> {
    let inside = parser.cursor.here() + 1..parser.cursor.end;
    let find = |wanted| lines::find(parser.cursor.source, &inside, wanted);
    if !(parser.cursor.sees("(") && find(',').zip(find(')')).is_some_and(|(comma, end)| comma < end)) {
        return Ok(vec![expressions::shifted(parser)?]);
    }
    let mut terms = Vec::new();
    while parser.cursor.eat(if terms.is_empty() { "(" } else { "," }) {
        terms.push(parser.nested(expressions::shifted)?);
    }
    parser.cursor.expect(")").map(|()| terms)
}

fn is_assignment(text: &str) -> bool {
    let text = text.strip_prefix(['+', '-', '*', '−']).unwrap_or(text);
    text.starts_with('=') && !text.starts_with("==")
}

fn role_of(keyword: &str) -> Role {
    match keyword {
        "set" => Role::Set,
        "multiset" => Role::Multiset,
        "var" => Role::Running,
        _ => Role::Named,
    }
}
