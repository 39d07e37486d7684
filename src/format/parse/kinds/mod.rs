//! Parses the kind that follows a colon, and declares a variable of that kind.

pub mod scalar;
pub mod spacing;
pub mod text;

use super::parser::{Parser, Result};
use super::scope::Declared;
use crate::format::ast::{Kind, Scalar, Text};
use crate::format::error::Diagnostic;
use crate::format::expr::{Content, Expr, Purpose, VarId};
use crate::format::layout::Notation;

/// A kind, with the variables in its lower and upper bounds.
pub struct Bounded {
    pub kind: Kind,
    pub floor: Vec<VarId>,
    pub ceiling: Vec<VarId>,
}

/// The kind of a single value.
pub fn single_kind(parser: &mut Parser) -> Result<Bounded> {
    kind_as(parser, false)
}

/// The kind of the elements of an array, whose own traits may follow.
pub fn element_kind(parser: &mut Parser) -> Result<Bounded> {
    kind_as(parser, true)
}

fn kind_as(parser: &mut Parser, is_element: bool) -> Result<Bounded> {
    let unbounded = |kind| Bounded { kind, floor: Vec::new(), ceiling: Vec::new() };
    if parser.eat_kind_word("words") {
        return Ok(unbounded(Kind::Text(text::words(parser)?)));
    }
    if !parser.cursor.sees("[") {
        return scalar::alternatives(parser);
    }
    let start = parser.cursor.here();
    let (parts, has_length) = text::string_parts(parser)?;
    Ok(unbounded(match &parts[..] {
        [part] if !has_length && part.class.holds(' ') => {
            return Err(Diagnostic::new(parser.cursor.since(start), "a lone character cannot be a space"));
        }
        [part] if !has_length => {
            let options = part.class.ranges().iter().map(|range| [range.lo, range.hi].map(Expr::Const));
            Kind::Scalar(Scalar::new(options.collect(), Notation::Character))
        }
        _ => {
            Kind::Text(Text { rule: text::rule(&mut parser.cursor, &parts, is_element)?, ..Text::new(parts) })
        }
    }))
}

/// Declares a variable of a kind, in so many dimensions besides those of a string.
pub fn declare_bounded(
    parser: &mut Parser,
    name: &str,
    bounded: &Bounded,
    dimensions: usize,
) -> Result<VarId> {
    let dimensions = dimensions + usize::from(matches!(bounded.kind, Kind::Text(_)));
    let mut declared = Declared::new(bounded.kind.notation().into(), dimensions);
    declared.floor.clone_from(&bounded.floor);
    declared.kind = Some(bounded.kind.clone());
    let var = parser.declare(name, declared)?;

    parser.scope.vars[var.0].range.narrowable = match (&bounded.kind, bounded.kind.notation()) {
        (Kind::Text(_), _) | (_, Notation::Integer) => Some(0),
        (_, Notation::Real { most, .. }) => Some(most),
        _ => None,
    };
    if let Kind::Text(text) = &bounded.kind {
        parser.scope.vars[var.0].content =
            Content::Text { has_free_length: text.parts.iter().any(|part| part.most.is_some()) };
    }
    if let Kind::Scalar(scalar) = &bounded.kind {
        parser.scope.vars[var.0].range.is_constant =
            dimensions == 0 && scalar.fixed.as_ref().is_some_and(|domain| domain.count() == 1);
        let at_zero = scalar.options.iter().any(|[lo, _]| lo.constant() == Some(0));
        let follows_zero = bounded.floor.iter().any(|below| parser.scope.vars[below.0].range.from_zero);
        parser.scope.vars[var.0].range.from_zero = at_zero || follows_zero;
        parser.scope.vars[var.0].range.ends_range = bounded.floor.iter().any(|below| below.0 + 1 == var.0);
        parser.scope.vars[var.0].range.ceiling = bounded.ceiling.first().copied();
        if scalar.is_size {
            parser.scope.give_purpose(vec![var], Purpose::Size);
        }
    }
    Ok(var)
}
