//! Parses the condition and the `for a b in s` that ends it.

use std::sync::LazyLock;

use regex_lite::Regex;

use crate::format::ast::{Construct, MemberRule};
use crate::format::error::Diagnostic;
use crate::format::expr::{Expr, Op, Role, VarId};
use crate::format::parse::parser::{Parser, Result};
use crate::format::parse::scope::Declared;
use crate::format::parse::state::sorts::wrong_width;
use crate::format::parse::terms::Type;
use crate::format::parse::{expressions, state::in_expressions};

/// Parses what follows `require all` or `require any`, if it goes through the members of a collection.
pub fn parse(parser: &mut Parser, is_all: bool) -> Result<Option<Construct>> {
    static CLAUSE: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r#"\sfor\s[^"'<>=]+\sin\s+[^\s"']+\s*$"#).expect("the pattern is valid"));
    let clause = CLAUSE.find(parser.cursor.rest()).filter(|_| parser.scope.find("for").is_none());
    let Some(split) = clause.map(|clause| parser.cursor.here() + clause.start()) else { return Ok(None) };
    let (visible, first) = (parser.scope.visible.len(), VarId(parser.scope.vars.len()));
    let (names, source) = parser.within(split..parser.cursor.end, names_of_member)?;
    let (condition, mut uses) =
        parser.within(parser.cursor.here()..split, |parser| parser.noting(expressions::condition))?;
    parser.cursor.start = parser.cursor.end;
    parser.scope.visible.truncate(visible);
    parser.scope.uses.retain(|&var| var < first);
    uses.retain(|&var| var < first);
    uses.sort();
    uses.dedup();
    let leading = compared_for_equality(&condition, &names);
    let condition = with_unsigned_squares(condition);
    Ok(Some(Construct::MemberRule(MemberRule { is_all, source, names, condition, leading, uses })))
}

fn names_of_member(parser: &mut Parser) -> Result<(Vec<VarId>, VarId)> {
    parser.cursor.eat("for");
    let (start, has_brackets) = (parser.cursor.here(), parser.cursor.eat("("));
    let mut names = vec![parser.cursor.name()?];
    while !(if has_brackets {
        parser.cursor.eat(")") && parser.cursor.eat("in")
    } else {
        parser.cursor.eat("in")
    }) {
        parser.cursor.eat(",");
        names.push(parser.cursor.name()?);
    }
    let (source, span) = (in_expressions::searched_name(parser)?, parser.cursor.since(start));
    let types = match in_expressions::sorts_in(parser, source) {
        None => vec![Type::Unknown; names.len()],
        Some(sorts) if sorts.iter().any(|sort| sort.is_sequence) => {
            return Err(Diagnostic::new(span, "`for` takes no members that hold strings"));
        }
        Some(sorts) if sorts.len() != names.len() => {
            return Err(wrong_width(sorts.len(), names.len(), &span).hint("name each value of a member"));
        }
        Some(sorts) => sorts.iter().map(|sort| sort.ty).collect(),
    };
    let declare = |(name, ty)| {
        let var = parser.declare(name, Declared::new(ty, 0))?;
        (parser.scope.vars[var.0].role, parser.scope.vars[var.0].range.is_constant) = (Role::Named, true);
        Ok(var)
    };
    Ok((names.into_iter().zip(types).map(declare).collect::<Result<_>>()?, source))
}

/// The position among `names` of one that stands alone beside `==` or `!=`.
fn compared_for_equality(condition: &Expr, names: &[VarId]) -> Option<usize> {
    let Expr::Binary(op, sides) = condition else { return None };
    sides.iter().find_map(|side| match (op, side) {
        (Op::Equal | Op::Unequal, Expr::Running(var)) => names.iter().position(|name| name == var),
        _ => compared_for_equality(side, names),
    })
}

/// Takes the sign off the base of each square, since the range of a power is known only above zero.
fn with_unsigned_squares(expr: Expr) -> Expr {
    let Expr::Binary(op, sides) = expr else { return expr };
    let [mut left, right] = sides.map(with_unsigned_squares);
    if op == Op::Pow && right.constant() == Some(2) {
        left = Expr::Abs(Box::new(left));
    }
    Expr::Binary(op, Box::new([left, right]))
}
