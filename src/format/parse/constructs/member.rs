//! Parses `in s` and `not in s`, and finds the values that make one member.

use crate::format::ast::{Construct, Kind, Member, Part, Scalar, Shape, Single, Spacing, Step, Text};
use crate::format::error::Diagnostic;
use crate::format::expr::{Expr, VarId};
use crate::format::layout::Notation;
use crate::format::lex::leading_name;
use crate::format::limits;
use crate::format::parse::kinds::{self, Bounded};
use crate::format::parse::parser::{Parser, Result};
use crate::format::parse::scope::Declared;
use crate::format::parse::state::in_expressions;
use crate::format::parse::state::names::Sort;
use crate::format::parse::state::sorts::{WIDE, mismatch, wrong_width};
use crate::format::parse::terms::Type;
use crate::format::values::Domain;
use crate::model::Interval;

/// Parses a kind with an `in` or a `not in` after it, or either alone, or a plain kind.
pub fn kind_or_member<'s>(
    parser: &mut Parser<'s>,
    kind: fn(&mut Parser<'s>) -> Result<Bounded>,
) -> Result<(Bounded, Option<Member>)> {
    let (start, words) =
        (parser.cursor.here(), Vec::from_iter(parser.cursor.rest().split_whitespace().take(2)));
    let is_undeclared = |word| parser.scope.find(word).is_none();
    let has_bounds = match words[..] {
        ["in", name] => !is_undeclared("in") && parser.scope.find(leading_name(name)).is_none(),
        ["not", "in"] => {
            return Err(parser
                .cursor
                .expected("a range")
                .hint("`not in` follows a range, as in `x: 1..9 not in s`"));
        }
        [word @ ("from" | "of" | "any" | "member"), name] if is_undeclared(word) && !is_undeclared(name) => {
            return Err(parser.cursor.expected("a range").hint(format!("for a member, write `in {name}`")));
        }
        _ => true,
    };
    let bounded = has_bounds.then(|| kind(parser)).transpose()?;
    let clause = parser.cursor.here();
    let is_in = match (in_expressions::in_or_not_in(&mut parser.cursor), bounded.as_ref()) {
        (Some(is_in), _) => is_in,
        _ if ["notin", "not", "except", "outside"].contains(&parser.cursor.peek_name()) => {
            return Err(parser.cursor.expected("nothing more").hint("write `not in s`"));
        }
        _ => return bounded.map(|bounded| (bounded, None)).ok_or_else(|| parser.cursor.expected("`in`")),
    };
    let source = in_expressions::searched_name(parser)?;
    if is_in && matches!(bounded, Some(Bounded { kind: Kind::Text(_), .. })) {
        return Err(Diagnostic::new(start..clause, "a string that is a member needs no pattern"));
    }
    let bounded = bounded.unwrap_or_else(|| {
        // The names that share this kind take the values of a member in turn.
        let turn = if parser.state.clause.0 == clause { parser.state.clause.1 + 1 } else { 0 };
        parser.state.clause = (clause, turn);
        let sort =
            in_expressions::sorts_in(parser, source).map(|mut sorts| sorts.swap_remove(turn % sorts.len()));
        Bounded { kind: any_of(sort), floor: Vec::new(), ceiling: Vec::new() }
    });
    Ok((bounded, Some(Member { source, is_in, clause, columns: Vec::new(), at: 0, outer: Vec::new() })))
}

/// The kind of an array's elements, which may each be a member or none.
pub fn element_kind_or_member(parser: &mut Parser) -> Result<Bounded> {
    let start = parser.cursor.here();
    let (mut bounded, member) = kind_or_member(parser, kinds::element_kind)?;
    let Some(Member { source, is_in, .. }) = member else { return Ok(bounded) };
    let (span, ty) = (parser.cursor.since(start), Type::from(bounded.kind.notation()));
    let own = Sort { ty, is_sequence: false, symbols: Domain::default() };
    match (&mut bounded.kind, in_expressions::sorts_in(parser, source).as_deref()) {
        (Kind::Text(_), _) | (_, Some([_, _, ..])) => Err(Diagnostic::new(
            span,
            "an array takes only single numbers, characters or words from a collection",
        )
        .hint("write `repeat n:` with the values of one member under it")),
        (Kind::Scalar(Scalar { spacing: Some(Spacing::Prime), .. }), _) if !is_in => {
            Err(Diagnostic::new(span, "in an array, `prime` does not go with `not in`")
                .hint("give the array a counter, and write `require all a[i] not in s`"))
        }
        (_, Some([sort])) if (sort.ty, sort.is_sequence) != (ty, false) => Err(mismatch(sort, &own, &span)),
        (Kind::Scalar(scalar), _) => {
            scalar.among = Some((source, is_in));
            Ok(bounded)
        }
    }
}

/// Tells each value of a line that has an `in` which others make a member with it. If too few names
/// share the `in`, they are the values just before, as in `x: 1..n, y: 1..m not in s`.
pub fn bind_members(parser: &mut Parser, steps: &mut [Step]) -> Result<()> {
    let written: Vec<usize> =
        (0..steps.len()).filter(|&at| !matches!(steps[at].shape(), Shape::Fixed(_))).collect();
    let mut left = written.as_slice();
    while let Some(&last) = left.last() {
        let Some(member) = single(&steps[last]).and_then(|single| single.member.clone()) else {
            left.split_off_last();
            continue;
        };
        let (sorts, span) = (in_expressions::sorts_in(parser, member.source), steps[last].span.clone());
        let width = sorts.as_ref().map_or(1, Vec::len);
        let belongs = |&&at: &&usize| {
            single(&steps[at])
                .is_some_and(|it| it.member.as_ref().is_none_or(|own| own.clause == member.clause))
        };
        let found = left.iter().rev().take(width).take_while(belongs).count();
        let places = left.split_off(left.len() - found..).filter(|_| found == width);
        let places = places.ok_or_else(|| wrong_width(width, found, &span))?;
        let columns = places.iter().filter_map(|&at| single(&steps[at]));
        let columns: Vec<Single> = columns.map(|column| Single { member: None, ..column.clone() }).collect();
        for (column, sort) in columns.iter().zip(sorts.iter().flatten()) {
            let Declared { ty, dimensions, .. } = parser.scope.declared[column.var.0];
            if (ty, dimensions > 0) != (sort.ty, sort.is_sequence) {
                return Err(mismatch(sort, &Sort { ty, is_sequence: dimensions > 0, ..sort.clone() }, &span));
            }
        }
        let uses: Vec<VarId> = places.iter().flat_map(|&at| steps[at].uses.clone()).collect();
        let outer =
            Vec::from_iter(uses.iter().copied().filter(|&var| var < columns[0].var && var != member.source));
        for (at, &place) in places.iter().enumerate() {
            parser.scope.vars[columns[at].var.0].usage.mentioned = true;
            // The first value is drawn with all that the others depend on, and they follow from it.
            let step = &mut steps[place];
            step.uses = outer
                .iter()
                .copied()
                .chain([member.source])
                .chain(columns[..at].iter().map(|it| it.var))
                .collect();
            step.uses.sort();
            step.uses.dedup();
            if let Construct::Single(own) = &mut step.construct {
                own.member =
                    Some(Box::new(Member { columns: columns.clone(), at, outer: outer.clone(), ..*member }));
            }
        }
    }
    Ok(())
}

fn single(step: &Step) -> Option<&Single> {
    if let Construct::Single(single) = &step.construct { Some(single) } else { None }
}

/// The kind of every value of a sort.
fn any_of(sort: Option<Sort>) -> Kind {
    let scalar = |ranges: &[Interval], notation| {
        Kind::Scalar(Scalar::new(
            ranges.iter().map(|range| [range.lo, range.hi].map(Expr::Const)).collect(),
            notation,
        ))
    };
    match sort {
        Some(Sort { is_sequence: true, symbols: class, .. }) => {
            let most = Some(Expr::Const(limits::CASE_VALUES as i128));
            let parts = vec![Part { class, least: Expr::Const(1), most }];
            Kind::Text(Text::new(parts))
        }
        Some(Sort { ty: Type::Character, symbols, .. }) => scalar(symbols.ranges(), Notation::Character),
        Some(Sort { ty: Type::Word, symbols, .. }) => scalar(symbols.ranges(), Notation::Words),
        Some(Sort { ty: Type::Number { decimals: most @ 1.. }, .. }) => {
            scalar(&[WIDE], Notation::Real { least: most, most })
        }
        _ => scalar(&[WIDE], Notation::Integer),
    }
}
