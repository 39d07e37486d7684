//! Parses `symmetric`, `diagonal 0`, `border 0` and `all distinct`, which tables and grids share.

use crate::format::ast::{Array, FixedCells, Kind, Table, TableTraits};
use crate::format::error::{Diagnostic, Span};
use crate::format::expr::Expr;
use crate::format::layout::Notation;
use crate::format::parse::expressions;
use crate::format::parse::parser::{Parser, Result};
use crate::format::parse::terms::rescale;

pub const SPELLINGS: [&str; 4] = ["symmetric", "diagonal 0", "border 0", "all distinct"];

/// Passes one trait, if one comes next. `value` parses what follows `diagonal` or `border`.
pub fn eat_trait(
    parser: &mut Parser,
    traits: &mut TableTraits,
    value: impl FnOnce(&mut Parser) -> Result<Expr>,
) -> Result<bool> {
    let start = parser.cursor.here();
    if parser.cursor.eat("symmetric") {
        traits.symmetric = true;
    } else if let Some(place) =
        [FixedCells::Diagonal, FixedCells::Border].into_iter().find(|it| parser.cursor.eat(it.name()))
    {
        if traits.fixed.replace((place, value(parser)?)).is_some_and(|(other, _)| other != place) {
            return Err(Diagnostic::new(parser.cursor.since(start), "`border` does not go with `diagonal`"));
        }
    } else if parser.cursor.eat("all") {
        parser.cursor.expect_word("distinct", "all distinct")?;
        traits.distinct = true;
    } else {
        return Ok(false);
    }
    Ok(true)
}

/// What follows `diagonal` or `border`, as a table of this notation holds it.
pub fn fixed_value(parser: &mut Parser, notation: Notation) -> Result<Expr> {
    let start = parser.cursor.here();
    match notation {
        Notation::Character => parser.cursor.quoted_char().map(Expr::Const),
        Notation::Words if parser.cursor.at_quote() => {
            let word = parser.cursor.quoted()?;
            if word.is_empty() || word.contains(' ') {
                return Err(Diagnostic::new(parser.cursor.since(start), "expected one word in the quotes"));
            }
            Ok(Expr::Const(parser.notes.word_value(&word)))
        }
        Notation::Real { most, .. } => {
            let term = expressions::quantity(parser)?;
            rescale(term.number(&parser.cursor.since(start))?, most, false, &parser.cursor.since(start))
        }
        Notation::Integer | Notation::Words => expressions::integer(parser),
    }
}

pub fn with_traits(mut array: Array, traits: TableTraits, span: Span) -> Result<Table> {
    let error = |message: &str, hint: &str| Err(Diagnostic::new(span.clone(), message).hint(hint));
    let (Some(rows), Kind::Scalar(scalar)) = (array.rows.clone(), array.kind.clone()) else {
        return error(
            "`symmetric`, `diagonal`, `border` and `all distinct` are for tables",
            "write `a[n][n]` for a table, or `distinct` for an array",
        );
    };
    if array.sorted || array.distinct {
        return error(
            "`sorted`, `distinct` and `perm` are about each row, and do not go with a trait of the whole table",
            "for no value twice in the table, write `all distinct`",
        );
    }
    if rows.counter.is_some() || array.extent.counter.is_some() {
        return error("a table with these traits takes no counter", "give its sides, as in `a[n][n]`");
    }
    array.distinct = traits.distinct;
    Ok(Table { array, rows, scalar, traits })
}
