//! Parses `p[n]: parents root 0`.

use crate::format::ast::{Construct, Extent, Kind, Parents, Root, Scalar};
use crate::format::error::Diagnostic;
use crate::format::expr::{Expr, Op, Purpose};
use crate::format::layout::Notation;
use crate::format::parse::kinds::{self, Bounded};
use crate::format::parse::parser::{Parser, Result};
use crate::format::parse::scope::Declared;
use crate::format::parse::terms::{Type, apply};
use crate::format::parse::{counts, expressions, trait_words};

const HINT: &str = "write `parents root 0` where the root's entry is 0, `parents root itself` where it is its own \
                    parent, or `parents root 1 omitted` where vertex 1 is the root and has no entry";

/// Parses what follows the word `parents`.
pub fn parse(parser: &mut Parser, name: &str, mut extent: Extent) -> Result<Construct> {
    let (start, span) = (parser.cursor.here(), &parser.line.clone());
    if !parser.cursor.eat("root") {
        return Err(parser.cursor.expected("`root`").hint(HINT));
    }
    let number = match parser.cursor.eat("itself") {
        true => None,
        false => Some(
            expressions::integer(parser).map_err(|error| error.hint(HINT))?.constant().unwrap_or(i128::MAX),
        ),
    };
    let (mut is_omitted, mut base) = (false, None);
    while !parser.cursor.is_done() {
        if parser.cursor.eat("omitted") {
            is_omitted = true;
        } else if parser.cursor.sees("from") {
            base = Some(counts::base(&mut parser.cursor)?);
        } else {
            return Err(trait_words::unknown_trait(&parser.cursor, &["omitted", "from 0"], "nothing more"));
        }
    }
    let base = base.or(number.filter(|root| is_omitted && *root == 0)).unwrap_or(1);
    let root = match (number, is_omitted) {
        (None, false) => Root::Itself,
        (Some(mark), false) if mark < base => Root::Marked(mark),
        (Some(first), _) if first == base => {
            if is_omitted {
                Root::Omitted
            } else {
                Root::First
            }
        }
        _ => {
            return Err(Diagnostic::new(
                parser.cursor.since(start),
                "this does not say how the root is written",
            )
            .hint(HINT));
        }
    };
    if root == Root::Omitted && extent.counter.is_none() {
        // `p[n]` counts the vertices and `p[n-1]` the entries. Both mean `p[v in 2..n]`.
        let last = match extent.last {
            Expr::Binary(Op::Sub, sides) if sides[1].constant() == Some(1) => sides[0].clone(),
            last => last,
        };
        let counter = parser.declare("_", Declared::new(Type::INTEGER, 0))?;
        parser.scope.visible.pop();
        parser.scope.vars[counter.0].purpose = Purpose::Counter;
        extent = Extent { counter: Some(counter), first: Expr::Const(2), last };
    }
    let past_first = apply(Op::Sub, extent.last.clone(), extent.first.clone(), span)?;
    let last = apply(Op::Add, past_first, Expr::Const(base + i128::from(root == Root::Omitted)), span)?;
    let mark = if let Root::Marked(mark) = root { Some([mark, mark].map(Expr::Const)) } else { None };
    let scalar =
        Scalar::new(mark.into_iter().chain([[Expr::Const(base), last]]).collect(), Notation::Integer);
    let ceiling = parser.scope.uses.last().copied().into_iter().collect();
    let var = kinds::declare_bounded(
        parser,
        name,
        &Bounded { kind: Kind::Scalar(scalar.clone()), floor: Vec::new(), ceiling },
        1,
    )?;
    // The entries must form a tree, so `--set` and the caps on values have nothing to narrow.
    parser.scope.vars[var.0].range.narrowable = None;
    Ok(Construct::Parents(Parents { var, extent, scalar, base, root }))
}
