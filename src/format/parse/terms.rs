//! The types of expressions, and how operators combine them. Reals are scaled here, once.

use super::parser::{Parser, Result};
use crate::format::error::{Diagnostic, Span};
use crate::format::expr::{Expr, Op, Place, Sequence};
use crate::format::layout::Notation;
use crate::format::values::code;

/// What a single value is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Type {
    /// Held as the value times 10^`decimals`.
    Number {
        decimals: u32,
    },
    Character,
    Word,
    Condition,
    /// Of a running value or a member, before the update that shows what it holds has been parsed.
    Unknown,
}

impl Type {
    pub const INTEGER: Self = Self::Number { decimals: 0 };
}

impl From<Notation> for Type {
    fn from(notation: Notation) -> Self {
        match notation {
            Notation::Integer => Self::INTEGER,
            Notation::Real { most, .. } => Self::Number { decimals: most },
            Notation::Character => Self::Character,
            Notation::Words => Self::Word,
        }
    }
}

#[derive(Clone)]
pub enum Term {
    Value(Expr, Type),
    /// Values of one sort, in so many dimensions.
    Many(Place, Type, usize),
    /// A character, a word or a string, by what it is compared with.
    Quoted(String),
}

impl Term {
    pub fn number(self, span: &Span) -> Result<(Expr, u32)> {
        let hint = match self {
            Self::Value(expr, Type::Number { decimals }) => return Ok((expr, decimals)),
            Self::Value(expr, Type::Unknown) => return Ok((expr, 0)),
            Self::Many(..) => "of a string or an array, use `len(a)`, `sum(a)` or an element `a[i]`",
            Self::Value(_, Type::Condition) => "a condition goes after `require` or `if`",
            _ => "a character or a word can only be compared; a range of characters is `[a-z]`",
        };
        Err(Diagnostic::new(span.clone(), "expected a number").hint(hint))
    }

    pub fn integer(self, span: &Span) -> Result<Expr> {
        match self.number(span)? {
            (expr, 0) => Ok(expr),
            _ => Err(Diagnostic::new(span.clone(), "expected a whole number")),
        }
    }

    pub fn condition(self, span: &Span) -> Result<Expr> {
        match self {
            Self::Value(expr, Type::Condition | Type::Unknown) => Ok(expr),
            _ => Err(Diagnostic::new(span.clone(), "expected a condition").hint("compare, as in `n > 0`")),
        }
    }
}

pub fn apply(op: Op, left: Expr, right: Expr, span: &Span) -> Result<Expr> {
    Expr::binary(op, left, right).map_err(|error| Diagnostic::new(span.clone(), error))
}

/// A number with `from` decimals as one with `to`, rounded down or up where it must be.
pub fn rescale((expr, from): (Expr, u32), to: u32, round_up: bool, span: &Span) -> Result<Expr> {
    let factor = apply(Op::Pow, Expr::Const(10), Expr::Const(from.abs_diff(to).into()), span)?;
    let negate = |expr| apply(Op::Sub, Expr::Const(0), expr, span);
    match from.cmp(&to) {
        std::cmp::Ordering::Equal => Ok(expr),
        std::cmp::Ordering::Less => apply(Op::Mul, expr, factor, span),
        _ if round_up => negate(apply(Op::Div, negate(expr)?, factor, span)?),
        _ => apply(Op::Div, expr, factor, span),
    }
}

/// Two numbers with the same number of decimals.
fn aligned(left: Term, right: Term, span: &Span) -> Result<(Expr, Expr, u32)> {
    let (left, right) = (left.number(span)?, right.number(span)?);
    let decimals = left.1.max(right.1);
    Ok((rescale(left, decimals, false, span)?, rescale(right, decimals, false, span)?, decimals))
}

pub fn arithmetic(op: Op, left: Term, right: Term, span: &Span) -> Result<Term> {
    let (left, right, decimals) = match op {
        Op::Pow if let Term::Value(Expr::Const(power @ 0..=3), Type::INTEGER) = right => {
            let (base, decimals) = left.number(span)?;
            (base, Expr::Const(power), decimals.saturating_mul(power as u32))
        }
        Op::Div | Op::Rem | Op::Pow | Op::Gcd | Op::Xor | Op::Popcount | Op::Sqrt => {
            (left.integer(span)?, right.integer(span)?, 0)
        }
        Op::Mul => {
            let (left, right) = (left.number(span)?, right.number(span)?);
            (left.0, right.0, left.1 + right.1)
        }
        _ => aligned(left, right, span)?,
    };
    Ok(Term::Value(apply(op, left, right, span)?, Type::Number { decimals }))
}

pub fn compare(parser: &mut Parser, op: Op, left: Term, right: Term, span: &Span) -> Result<Expr> {
    if [&left, &right].iter().any(|side| matches!(side, Term::Value(_, Type::Unknown))) {
        return Ok(Expr::Const(1));
    }
    let (left, right) = (unquote(parser, left.clone(), &right, span)?, unquote(parser, right, &left, span)?);
    let (left, right) = match (left, right) {
        (Term::Value(a, Type::Character), Term::Value(b, Type::Character))
        | (Term::Value(a, Type::Word), Term::Value(b, Type::Word | Type::INTEGER))
        | (Term::Value(a, Type::INTEGER), Term::Value(b, Type::Word)) => (a, b),
        (a, b) if let (Some(a), Some(b)) = (sequence(&a), sequence(&b)) => {
            (Expr::Order(Box::new([a, b])), Expr::Const(0))
        }
        (Term::Value(_, Type::Character), _) | (_, Term::Value(_, Type::Character)) => {
            let error = Diagnostic::new(span.clone(), "a character is compared with something else");
            return Err(error.hint("put the character in quotes, as in `c == '0'`"));
        }
        (a, b) => aligned(a, b, span).map(|(a, b, _)| (a, b))?,
    };
    apply(op, left, right, span)
}

/// Reads quoted text as the sort of value that it is compared with.
fn unquote(parser: &mut Parser, term: Term, other: &Term, span: &Span) -> Result<Term> {
    let (Term::Quoted(text), Term::Value(_, ty)) = (&term, other) else { return Ok(term) };
    Ok(Term::Value(
        Expr::Const(quoted_value(parser, text, *ty, span)?),
        match ty {
            Type::Character => Type::Character,
            _ => Type::Word,
        },
    ))
}

pub fn quoted_value(parser: &mut Parser, text: &str, ty: Type, span: &Span) -> Result<i128> {
    let is_known = text.parse::<i64>().is_ok() || parser.notes.words.iter().any(|word| word == text);
    match (ty, text.chars().collect::<Vec<_>>().as_slice()) {
        (Type::Character, &[character]) => Ok(code(character)),
        (Type::Word | Type::INTEGER, _) if is_known => Ok(parser.notes.word_value(text)),
        _ => Err(Diagnostic::new(span.clone(), format!("this value is never \"{text}\""))),
    }
}

fn sequence(term: &Term) -> Option<Sequence> {
    match term {
        Term::Many(place, _, 1) => Some(Sequence::Place(place.clone())),
        Term::Quoted(text) => Some(Sequence::Literal(text.chars().map(code).collect())),
        _ => None,
    }
}
