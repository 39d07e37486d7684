//! Parses `perm of` and `each`, for an array or for a string.

use crate::format::ast::{Construct, Extent, Kind, Rearrangement, Scalar, Supply};
use crate::format::error::Diagnostic;
use crate::format::expr::{Content, Measure, Purpose};
use crate::format::layout::Notation;
use crate::format::parse::kinds::{self, Bounded};
use crate::format::parse::parser::{Parser, Result};
use crate::format::parse::{counts, names};

/// Parses what follows `perm of`. With no extent, it declares a string.
pub fn of(parser: &mut Parser, name: &str, extent: Option<Extent>) -> Result<Construct> {
    let start = parser.cursor.here();
    let hint = "write `perm of a` for an earlier array, or `each 1..n times 1` for a range";
    let source = parser.cursor.name().map_err(|error| error.hint(hint))?;
    let var = names::look_up(parser, source, parser.cursor.since(start))?;
    let error = |message: &str| Diagnostic::new(parser.cursor.since(start), message);
    let (kind, is_string) =
        match (parser.scope.declared[var.0].kind.clone(), parser.scope.declared[var.0].dimensions) {
            (Some(Kind::Text(text)), 1) if text.holds_space() => {
                return Err(error("a string that may hold a space cannot be rearranged"));
            }
            (Some(Kind::Text(_)), 1) => (Kind::Scalar(Scalar::new(Vec::new(), Notation::Character)), true),
            (Some(kind @ Kind::Text(_)), 2) => (kind, false),
            (Some(kind), 1) => (kind, parser.scope.vars[var.0].is_text()),
            _ => return Err(error("this is not an array or a string").hint(hint)),
        };
    match (&extent, is_string) {
        (None, false) => {
            return Err(error("an array needs a length").hint(format!("write `{name}[n]: perm of {source}`")));
        }
        (Some(_), true) => {
            return Err(
                error("a string takes no length here").hint(format!("write `{name}: perm of {source}`"))
            );
        }
        _ => {}
    }
    let source = Supply::Elements(var, parser.scope.measured(var, Measure::Len));
    declare(parser, name, extent, Bounded { kind, floor: Vec::new(), ceiling: Vec::new() }, source)
}

/// Parses what follows `each`. With no extent, it declares a string.
pub fn each(parser: &mut Parser, name: &str, extent: Option<Extent>) -> Result<Construct> {
    let start = parser.cursor.here();
    let bounded = kinds::element_kind(parser)?;
    let error = |message: &str| Diagnostic::new(parser.cursor.since(start), message);
    let Kind::Scalar(scalar) = bounded.kind.clone() else {
        return Err(
            error("`each` takes a range, words or a class").hint("write it as in `each 1..n times 2`")
        );
    };
    if extent.is_none() && scalar.notation != Notation::Character {
        return Err(error("an array needs a length").hint(format!("write `{name}[2*n]: each 1..n times 2`")));
    }
    parser.cursor.expect_word("times", "each 1..n times 2")?;
    let times = counts::count(parser, Purpose::Size)?;
    // The range sets the length, so its bounds are sizes too.
    for var in &bounded.ceiling {
        parser.scope.vars[var.0].purpose = parser.scope.vars[var.0].purpose.max(Purpose::Size);
    }
    declare(parser, name, extent, bounded, Supply::Each(scalar, times))
}

fn declare(
    parser: &mut Parser,
    name: &str,
    extent: Option<Extent>,
    bounded: Bounded,
    source: Supply,
) -> Result<Construct> {
    let var = kinds::declare_bounded(parser, name, &bounded, 1)?;
    let declared = &mut parser.scope.vars[var.0];
    // Its values are given, so `--set` and the caps on values have nothing to narrow.
    declared.range.narrowable = None;
    if declared.is_text() || extent.is_none() {
        declared.content = Content::Text { has_free_length: false };
    }
    Ok(Construct::Rearrangement(Rearrangement { var, extent, kind: bounded.kind, source }))
}
