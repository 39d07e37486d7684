//! `odd`, `even`, `step 5` and `prime`: the words that leave only some values of a range.

use std::sync::Arc;

use crate::format::ast::{Scalar, Spacing};
use crate::format::error::Diagnostic;
use crate::format::expr::{Env, EvalError, Expr, Op};
use crate::format::layout::Notation;
use crate::format::lex::Cursor;
use crate::format::parse::expressions;
use crate::format::parse::parser::{Parser, Result};
use crate::format::parse::terms::{apply, rescale};
use crate::format::values::{Domain, PRIMES, Sieve};
use crate::text::closest;

/// Parses the words after a range, and applies them to it.
pub fn spaced(parser: &mut Parser, mut scalar: Scalar, start: usize) -> Result<Scalar> {
    loop {
        let at = parser.cursor.here();
        if parser.cursor.eat("size") {
            scalar.is_size = true;
        } else if let Some(spacing) = spacing_word(parser, scalar.notation)? {
            scalar.spacing = Some(match (scalar.spacing.take(), spacing) {
                (None, spacing) => spacing,
                (Some(Spacing::Parity(1)), Spacing::Prime) | (Some(Spacing::Prime), Spacing::Parity(1)) => {
                    for [lo, _] in &mut scalar.options {
                        *lo = apply(Op::Max, lo.clone(), Expr::Const(3), &parser.cursor.since(at))?;
                    }
                    Spacing::Prime
                }
                _ => {
                    return Err(Diagnostic::new(
                        parser.cursor.since(at),
                        "a range takes one of odd, even, step and prime",
                    )
                    .hint("put a further condition on a `require` line"));
                }
            });
        } else {
            break;
        }
        let is_real_step = matches!(scalar.spacing, Some(Spacing::Step(_))) && scalar.is_numeric();
        if scalar.notation != Notation::Integer && (scalar.is_size || !is_real_step) {
            return Err(Diagnostic::new(parser.cursor.since(at), "this is for whole numbers"));
        }
    }
    refuse_near_miss(&parser.cursor)?;
    if scalar.spacing.is_some() {
        scalar.fixed = fixed(&scalar).map_err(|why| Diagnostic::new(parser.cursor.since(start), why))?;
    }
    Ok(scalar)
}

pub fn spacing_word(parser: &mut Parser, notation: Notation) -> Result<Option<Spacing>> {
    let word = ["odd", "even", "prime", "step"].into_iter().find(|word| parser.cursor.eat(word));
    Ok(Some(match word {
        None => return Ok(None),
        Some("odd") => Spacing::Parity(1),
        Some("even") => Spacing::Parity(0),
        Some("prime") => Spacing::Prime,
        Some(_) => {
            let start = parser.cursor.here();
            let (step, span) = (expressions::quantity(parser)?, parser.cursor.since(start));
            let decimals = if let Notation::Real { most, .. } = notation { most } else { 0 };
            let step = step.number(&span)?;
            if step.1 > decimals {
                return Err(Diagnostic::new(span, "this step has more decimals than the values"));
            }
            match rescale(step, decimals, false, &span)? {
                Expr::Const(step @ ..=0) => return Err(Diagnostic::new(span, EvalError::NoStep(step))),
                step => Spacing::Step(step),
            }
        }
    }))
}

fn refuse_near_miss(cursor: &Cursor) -> Result<()> {
    let hint = match cursor.peek_name() {
        "by" | "every" | "multiple" | "multiples" | "divisible" | "stride" => {
            "write `step 5`, which counts from the lower bound".into()
        }
        "coprime" => "write `require gcd(a, b) == 1`".into(),
        word if word.len() > 2
            && let Some(near) = closest(word, ["odd", "even", "prime", "step", "size"]) =>
        {
            format!("did you mean `{near}`?")
        }
        _ => return Ok(()),
    };
    Err(cursor.expected("nothing more").hint(hint))
}

/// The domain of a scalar with a spacing, if it is the same everywhere, or why it can hold no value.
fn fixed(scalar: &Scalar) -> Result<Option<Domain>, String> {
    let Some(whole) = Scalar::new(scalar.options.clone(), scalar.notation).fixed else { return Ok(None) };
    let sieve = match &scalar.spacing {
        Some(Spacing::Prime) if whole.hull().hi > PRIMES.hi => return Err("primes must be below 2^64".into()),
        Some(Spacing::Prime) => Sieve::primes_within(whole.hull().meet(PRIMES)),
        Some(Spacing::Step(step)) if step.constant().is_none() => return Ok(None),
        Some(spacing) => {
            spacing.sieve(&scalar.options[0][0], &Env::new(&[])).map_err(|why| why.to_string())?
        }
        None => return Ok(Some(whole)),
    };
    let sieved = whole.sieved(Arc::clone(&sieve));
    match (sieved.is_empty(), sieved.ranges().len() < whole.ranges().len()) {
        (true, _) => Err(format!("no value of this range is {sieve}")),
        (_, true) => Err(format!("`{sieve}` holds for every alternative, and leaves one of them no value")),
        _ => Ok(Some(sieved)),
    }
}
