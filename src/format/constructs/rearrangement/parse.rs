//! Parses `perm of` and `each`, for an array or for a string.

use super::{Rearrangement, Source};
use crate::format::kinds::Bounded;
use crate::format::prelude::*;
use crate::format::syntax::Result;

impl Parse for Rearrangement {
    fn keywords() -> &'static [Keyword] {
        &[Keyword::Item("each", |parser, item| each(parser, item.name, None))]
    }

    fn shape(&self) -> Shape<'_> {
        Shape::Item(self.var, None)
    }
}

/// Parses what follows `perm of`. With no extent, it declares a string.
pub fn of(parser: &mut Parser, name: &str, extent: Option<Extent>) -> Result<Construct> {
    let start = parser.here();
    let hint = "write `perm of a` for an earlier array, or `each 1..n times 1` for a range";
    let source = parser.name().map_err(|error| error.hint(hint))?;
    let var = parser.look_up(source, parser.since(start))?;
    let error = |message: &str| Diagnostic::new(parser.since(start), message);
    let (kind, is_string) = match (parser.declared[var.0].kind.clone(), parser.declared[var.0].dimensions) {
        (Some(Kind::Text(text)), 1) if text.holds_space() => {
            return Err(error("a string that may hold a space cannot be rearranged"));
        }
        (Some(Kind::Text(_)), 1) => (Kind::Scalar(Scalar::new(Vec::new(), Notation::Character)), true),
        (Some(kind @ Kind::Text(_)), 2) => (kind, false),
        (Some(kind), 1) => (kind, parser.vars[var.0].is_text),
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
    let source = Source::Elements(var, parser.measured(var, Measure::Len));
    declare(parser, name, extent, Bounded { kind, floor: Vec::new(), ceiling: Vec::new() }, source)
}

/// Parses what follows `each`. With no extent, it declares a string.
pub fn each(parser: &mut Parser, name: &str, extent: Option<Extent>) -> Result<Construct> {
    let start = parser.here();
    let bounded = parser.element_kind()?;
    let error = |message: &str| Diagnostic::new(parser.since(start), message);
    let Kind::Scalar(scalar) = bounded.kind.clone() else {
        return Err(
            error("`each` takes a range, words or a class").hint("write it as in `each 1..n times 2`")
        );
    };
    if extent.is_none() && scalar.notation != Notation::Character {
        return Err(error("an array needs a length").hint(format!("write `{name}[2*n]: each 1..n times 2`")));
    }
    parser.expect_word("times", "each 1..n times 2")?;
    let times = parser.count(Purpose::Size)?;
    // The range sets the length, so its bounds are sizes too.
    for var in &bounded.ceiling {
        parser.vars[var.0].purpose = parser.vars[var.0].purpose.max(Purpose::Size);
    }
    declare(parser, name, extent, bounded, Source::Each(scalar, times))
}

fn declare(
    parser: &mut Parser,
    name: &str,
    extent: Option<Extent>,
    bounded: Bounded,
    source: Source,
) -> Result<Construct> {
    let var = parser.declare_bounded(name, &bounded, 1)?;
    let declared = &mut parser.vars[var.0];
    // Its values are given, so `--set` and the caps on values have nothing to narrow.
    (declared.narrowable, declared.has_free_length) = (None, false);
    declared.is_text |= extent.is_none();
    Ok(Construct::Rearrangement(Rearrangement { var, extent, kind: bounded.kind, source }))
}
