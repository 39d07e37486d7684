//! Parses ranges, words and `decimals`.

use super::{Bounded, spacing};
use crate::format::ast::{Kind, Scalar};
use crate::format::error::{Diagnostic, Span};
use crate::format::expr::Expr;
use crate::format::layout::Notation;
use crate::format::limits;
use crate::format::parse::counts::ordered;
use crate::format::parse::parser::{Parser, Result};
use crate::format::parse::terms::{Term, rescale};
use crate::format::parse::{expressions, template};

pub fn alternatives(parser: &mut Parser) -> Result<Bounded> {
    let (mut floor, mut ceiling) = (Vec::new(), Vec::new());
    let (mut written, whole) = (Vec::new(), parser.cursor.here());
    loop {
        let start = parser.cursor.here();
        template::check_braces(parser);
        let (lo, below) = parser.noting(expressions::quantity)?;
        let (hi, above) = if parser.cursor.eat("..") {
            parser.noting(expressions::quantity)?
        } else {
            (lo.clone(), below.clone())
        };
        floor.extend(below);
        ceiling.extend(above);
        written.push((lo, hi, parser.cursor.since(start)));
        parser.cursor.at_most(written.len(), limits::OPTIONS, "alternatives")?;
        if !parser.cursor.eat("|") {
            break;
        }
    }
    let real = decimals(parser)?;
    let mut notation = real.unwrap_or(Notation::Integer);
    let mut options = Vec::new();
    for (lo, hi, span) in written {
        options.push(match (&lo, &hi, real) {
            (Term::Quoted(word), Term::Quoted(same), None) if word == same => {
                let value = word_option(parser, word, span)?;
                if i64::try_from(value).is_err() {
                    notation = Notation::Words;
                }
                [value, value].map(Expr::Const)
            }
            _ => range(lo, hi, real, span)?,
        });
    }
    let scalar = spacing::spaced(parser, Scalar::new(options, notation), whole)?;
    Ok(Bounded { kind: Kind::Scalar(scalar), floor, ceiling })
}

fn word_option(parser: &mut Parser, word: &str, span: Span) -> Result<i128> {
    if word.is_empty() || word.trim() != word {
        return Err(Diagnostic::new(span, "a word cannot be empty, or start or end with a space"));
    }
    if word.contains(' ') {
        parser.notes.ambiguity = Some(span);
    }
    Ok(parser.notes.word_value(word))
}

fn decimals(parser: &mut Parser) -> Result<Option<Notation>> {
    if !parser.cursor.eat("decimals") {
        return Ok(None);
    }
    let start = parser.cursor.here();
    let least = expressions::integer(parser)?;
    let most = if parser.cursor.eat("..") { expressions::integer(parser)? } else { least.clone() };
    ordered(&least, &most, parser.cursor.since(start))?;
    let places = |expr: Expr| u32::try_from(expr.constant()?).ok().filter(|&n| n <= limits::DECIMALS);
    match (places(least), places(most)) {
        (Some(least), Some(most)) => Ok(Some(Notation::Real { least, most })),
        _ => {
            let message = format!("decimals must be a constant in 0..{}", limits::DECIMALS);
            Err(Diagnostic::new(parser.cursor.since(start), message))
        }
    }
}

fn range(lo: Term, hi: Term, real: Option<Notation>, span: Span) -> Result<[Expr; 2]> {
    let (lo, hi) = (lo.number(&span)?, hi.number(&span)?);
    let decimals = match real {
        Some(Notation::Real { most, .. }) => most,
        _ if lo.1 == 0 && hi.1 == 0 => 0,
        _ => {
            return Err(Diagnostic::new(span, "the bounds of an integer must be whole")
                .hint("for a real number, add `decimals 6`"));
        }
    };
    let (lo, hi) = (rescale(lo, decimals, true, &span)?, rescale(hi, decimals, false, &span)?);
    ordered(&lo, &hi, span)?;
    Ok([lo, hi])
}
