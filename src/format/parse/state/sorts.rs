//! What sort of value a collection or a running value holds.
//!
//! A declaration does not say, and a use may come before the update that shows it. So a format with state
//! is parsed again with what the last pass learnt, until nothing new is learnt.

use super::names::Sort;
use crate::format::ast::{Kind, Scalar};
use crate::format::error::{Diagnostic, Span};
use crate::format::expr::{Expr, Operand, Sequence, VarId};
use crate::format::layout::FIRST_WORD;
use crate::format::parse::parser::{Parser, Result};
use crate::format::parse::terms::{self, Term, Type, rescale};
use crate::format::values::{Domain, code};
use crate::model::Interval;

/// The values that a member taken from a collection may have, as far as its kind says.
pub const WIDE: Interval = Interval::new(i128::MIN + 1, i128::MAX);

/// The characters or words that a variable may hold.
pub fn symbols_of(parser: &Parser, var: Option<VarId>, ty: Type) -> Domain {
    let mut symbols = Domain::default();
    match (var.and_then(|var| parser.scope.declared[var.0].kind.as_ref()), ty) {
        (_, Type::Number { .. } | Type::Condition | Type::Unknown) => {}
        (Some(Kind::Scalar(Scalar { fixed: Some(fixed), .. })), _) => return fixed.clone(),
        (Some(Kind::Text(text)), _) => {
            text.parts.iter().flat_map(|part| part.class.ranges()).for_each(|&range| symbols.add(range));
        }
        (_, Type::Character) => symbols.add(Interval::new(code('!'), code('\u{D7FF}'))),
        (_, Type::Word) => {
            (0..parser.notes.words.len() as i128)
                .for_each(|at| symbols.add(Interval::point(FIRST_WORD + at)));
            symbols.add(Interval::new(i64::MIN.into(), i64::MAX.into()));
        }
    }
    symbols
}

/// The sort of a term, unless that depends on where it goes or is not known yet.
pub fn sort_of(parser: &Parser, term: &Term) -> Option<Sort> {
    let (var, ty, is_sequence) = match term {
        Term::Quoted(_) | Term::Value(_, Type::Unknown) => return None,
        Term::Value(Expr::Var(var), ty) => (Some(*var), *ty, false),
        Term::Value(Expr::Element(place, _), ty) => (Some(place.var), *ty, false),
        Term::Value(_, ty) => (None, *ty, false),
        Term::Many(place, ty, _) => (Some(place.var), *ty, true),
    };
    Some(Sort { ty, is_sequence, symbols: symbols_of(parser, var, ty) })
}

/// Notes that the variable declared at `place` is given values of these sorts.
pub fn learn(parser: &mut Parser, place: usize, sorts: Vec<Sort>, span: &Span) -> Result<()> {
    let known = parser.state.learnt.0.entry(place).or_insert_with(|| sorts.clone());
    if known.len() != sorts.len() {
        return Err(wrong_width(known.len(), sorts.len(), span));
    }
    known
        .iter_mut()
        .zip(&sorts)
        .try_for_each(|(known, sort)| known.merge(sort).ok_or_else(|| mismatch(known, sort, span)))
}

/// A term as a value of a sort. While the sort is not known, any operand will do.
pub fn operand(parser: &mut Parser, term: Term, sort: Option<&Sort>, span: &Span) -> Result<Operand> {
    let Some(sort) = sort else { return Ok(Operand::Value(Expr::Const(0))) };
    let value = match (term, sort.ty, sort.is_sequence) {
        (Term::Value(expr, Type::Unknown), ..) => expr,
        (Term::Quoted(text), ty, true) if ty == Type::Character || text.is_empty() => {
            return Ok(Operand::Sequence(Sequence::Literal(text.chars().map(code).collect())));
        }
        (Term::Many(place, ty, 1), own, true) if ty == own => {
            return Ok(Operand::Sequence(Sequence::Place(place)));
        }
        // `""` becomes a value that no character equals, as `var previous = ""` needs.
        (Term::Quoted(text), Type::Character, false) if text.is_empty() => Expr::Const(-1),
        (Term::Quoted(text), Type::Character, false) => {
            Expr::Const(terms::quoted_value(parser, &text, sort.ty, span)?)
        }
        (Term::Quoted(text), Type::Word, false) => Expr::Const(parser.notes.word_value(&text)),
        (Term::Value(expr, Type::Number { decimals }), Type::Number { decimals: own }, false) => {
            rescale((expr, decimals), own, false, span)?
        }
        (Term::Value(expr, ty), own, false) if ty == own => expr,
        (term, ..) => return Err(mismatch(sort, &sort_of(parser, &term).unwrap_or(Sort::text("")), span)),
    };
    Ok(Operand::Value(value))
}

pub fn wrong_width(held: usize, given: usize, span: &Span) -> Diagnostic {
    let values = |count| if count == 1 { "one value".into() } else { format!("{count} values") };
    Diagnostic::new(
        span.clone(),
        format!("a member is {} elsewhere, but {} here", values(held), values(given)),
    )
    .hint("pairs are written `add u v to s` and `u v: in s`")
}

pub fn mismatch(held: &Sort, given: &Sort, span: &Span) -> Diagnostic {
    let message = format!("this is {}, where elsewhere there is {}", given.describe(), held.describe());
    Diagnostic::new(span.clone(), message)
        .hint("a `var` for numbers starts as a number, and one for anything else as `\"\"`")
}
