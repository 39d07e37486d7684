//! Parses a `sum` line, and puts an `Addend` wherever its term gets a value.

use crate::format::ast::{Addend, Block, Construct, Shape, Step, Sum, SumId};
use crate::format::error::{Diagnostic, Span};
use crate::format::expr::{Expr, Op, VarId};
use crate::format::lex::lines;
use crate::format::limits;
use crate::format::parse::expressions;
use crate::format::parse::keywords::Statement;
use crate::format::parse::parser::{Parser, Result};
use crate::format::parse::terms::{Term, Type, apply, rescale};

/// The term of a `sum` line, while it is tried at each place in the block.
struct PendingTerm {
    id: SumId,
    term: Span,
    /// The decimals of the term, once it has been found anywhere.
    decimals: Option<u32>,
    /// Why the term made no sense in the last place that was tried.
    error: Option<Diagnostic>,
}

pub fn parse(parser: &mut Parser, statement: &mut Statement) -> Result<Step> {
    let line = parser.line.clone();
    let is_block = |steps: &mut Block| matches!(steps[0].shape(), Shape::Block | Shape::Loop { .. });
    let Some(mut body) = statement.earlier.pop_if(is_block) else {
        return Err(Diagnostic::new(
            line,
            "a `sum` line must follow a block, at the indentation of its first line",
        )
        .hint("to limit the total of an array, write `require sum(a) <= 100`"));
    };
    let Some(sign) = find_comparison(parser) else {
        return Err(Diagnostic::new(line, "a `sum` line needs a limit")
            .hint("write `sum n <= 2e5`; a condition to count goes in brackets: `sum (k == 2) >= 1`"));
    };
    parser.notes.sums += 1;
    parser.cursor.at_most(parser.notes.sums, limits::SUMS, "`sum` lines")?;
    let mut sum = PendingTerm {
        id: SumId(parser.notes.sums),
        term: parser.cursor.start..sign,
        decimals: None,
        error: None,
    };
    insert_addends(parser, &mut body[0], &mut sum);
    let Some(decimals) = sum.decimals else {
        let unrelated = || Diagnostic::new(line.clone(), "this sum uses no name that the block declares");
        return Err(sum.error.unwrap_or_else(unrelated));
    };
    parser.cursor.start = sign;
    let Some(op) = expressions::comparison_sign(&mut parser.cursor) else {
        return Err(parser.cursor.expected("`<=`, `>=` or `==`"));
    };
    let start = parser.cursor.here();
    let (limit, span) = (expressions::quantity(parser)?, parser.cursor.since(start));
    let limit = limit.number(&span)?;
    if expressions::comparison_sign(&mut parser.cursor).is_some() {
        return Err(Diagnostic::new(line, "a `sum` line has one limit")
            .hint("a condition to count goes in brackets: `sum (k == 2) >= 1`; two limits take two lines"));
    }
    let bound = |is_lower: bool, is_strict: bool| {
        let rounded = rescale(limit.clone(), decimals, is_lower != is_strict, &span)?;
        apply(if is_lower { Op::Add } else { Op::Sub }, rounded, Expr::Const(is_strict.into()), &span)
    };
    let least = matches!(op, Op::Greater | Op::AtLeast | Op::Equal).then(|| bound(true, op == Op::Greater));
    let most = matches!(op, Op::Less | Op::AtMost | Op::Equal).then(|| bound(false, op == Op::Less));
    let (least, most) = (least.transpose()?, most.transpose()?.unwrap_or(Expr::Const(i128::MAX)));
    parser.notes.floors.extend(least.is_some().then_some((sum.id, line)));
    let (first_var, step) = (body[0].first_var, parser.line_step());
    Ok(Step { construct: Construct::Sum(Sum { id: sum.id, least, most, body }), first_var, ..step })
}

/// Where the first comparison outside brackets is, that is not a shift.
fn find_comparison(parser: &Parser) -> Option<usize> {
    let mut rest = parser.cursor.span();
    loop {
        let signs = "<>=≤≥⩽⩾≦≧".chars().filter_map(|sign| lines::find(parser.cursor.source, &rest, sign));
        let sign = signs.min()?;
        if !["<<", ">>"].iter().any(|shift| parser.cursor.source[sign..].starts_with(shift)) {
            return Some(sign).filter(|_| !parser.cursor.source[..sign].ends_with('!'));
        }
        rest.start = sign + 2;
    }
}

fn insert_addends(parser: &mut Parser, step: &mut Step, sum: &mut PendingTerm) {
    let given = if let Shape::Loop { given, .. } = step.shape() { given.to_vec() } else { Vec::new() };
    for body in step.construct.bodies_mut() {
        let visible = parser.scope.visible.len();
        parser.scope.visible.extend(&given);
        let mut steps: Block = addend(parser, &given, sum).into_iter().collect();
        for mut inner in std::mem::take(body) {
            insert_addends(parser, &mut inner, sum);
            let declared = inner.binds();
            steps.push(inner);
            parser.scope.visible.extend(declared);
            steps.extend(addend(parser, declared.as_slice(), sum));
        }
        *body = steps;
        parser.scope.visible.truncate(visible);
    }
}

/// The step to insert once `fresh` have values, if they complete the term.
fn addend(parser: &mut Parser, fresh: &[VarId], sum: &mut PendingTerm) -> Option<Step> {
    let newest = *fresh.last()?;
    let term = parser.within(sum.term.clone(), |parser| match expressions::quantity(parser)? {
        Term::Many(..) => {
            Err(Diagnostic::new(lines::trim(parser.cursor.source, sum.term.clone()), "expected a number")
                .hint("write `sum len(s) <= ...` for lengths, or `sum sum(a) <= ...` for elements"))
        }
        Term::Value(condition, Type::Condition) => Ok((condition, 0)),
        term => term.number(&sum.term),
    });
    let uses = std::mem::take(&mut parser.scope.uses);
    let is_complete = uses.iter().max().is_some_and(|last| fresh.contains(last));
    match term {
        Ok(term) if is_complete => {
            let decimals = *sum.decimals.get_or_insert(term.1);
            let construct = Construct::Addend(Addend {
                id: sum.id,
                term: rescale(term, decimals, true, &sum.term).ok()?,
            });
            Some(Step {
                construct,
                span: parser.line.clone(),
                joined: false,
                first_var: VarId(newest.0 + 1),
                uses,
                changes: Vec::new(),
            })
        }
        Err(error) if is_complete || sum.error.is_none() => {
            sum.error = Some(error);
            None
        }
        _ => None,
    }
}
