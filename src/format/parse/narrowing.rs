//! `--set NAME=LO..HI`, whose bounds are written as in a format file.

use std::fmt;
use std::str::FromStr;

use super::expressions;
use super::parser::{Parser, Result};
use super::terms::rescale;
use crate::format::expr::{Expr, Var};
use crate::model::Interval;
use crate::text::closest;

#[derive(Clone, Debug)]
pub struct Narrowing {
    text: String,
    name: String,
    /// Each bound, with its number of decimals.
    bounds: [(Expr, u32); 2],
}

#[derive(Debug, thiserror::Error)]
pub enum NarrowingError {
    #[error("{0}; write NAME=LO..HI or NAME=VALUE")]
    Malformed(String),
    #[error("--set {text}: the format has no number or string of that name{}", .similar.as_ref().map_or(String::new(), |name| format!("; did you mean `{name}`?")))]
    Unknown { text: String, similar: Option<String> },
    #[error(
        "--set {text}: `{name}` cannot be narrowed; only a number, the elements of an array or the \
         length of a string can, where the format gives it a range"
    )]
    Fixed { text: String, name: String },
    #[error("--set {0}: no value lies in that range")]
    Empty(String),
}

impl FromStr for Narrowing {
    type Err = NarrowingError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let mut parser = Parser::new(text, Vec::new());
        let whole = 0..text.len();
        let parsed = parser.within(whole.clone(), |parser| {
            let name = parser.cursor.name()?.into();
            parser.cursor.expect("=")?;
            let lo = expressions::quantity(parser)?.number(&whole)?;
            let hi = if parser.cursor.eat("..") {
                expressions::quantity(parser)?.number(&whole)?
            } else {
                lo.clone()
            };
            Ok(Self { text: text.into(), name, bounds: [lo, hi] })
        });
        parsed.map_err(|error| NarrowingError::Malformed(error.message))
    }
}

impl fmt::Display for Narrowing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}

impl Narrowing {
    fn range(&self, decimals: u32) -> Option<Interval> {
        let bound =
            |side: usize| rescale(self.bounds[side].clone(), decimals, side == 0, &(0..0)).ok()?.constant();
        Interval::new(bound(0)?, bound(1)?).nonempty()
    }
}

/// Gives every variable of the name its range.
pub fn narrow(vars: &mut [Var], narrowing: &Narrowing) -> Result<(), NarrowingError> {
    let mut found = false;
    for var in &mut *vars {
        if let Some(decimals) = var.range.narrowable.filter(|_| var.name == narrowing.name) {
            let range =
                narrowing.range(decimals).ok_or_else(|| NarrowingError::Empty(narrowing.text.clone()))?;
            var.narrowed = Some(range);
            found = true;
        }
    }
    if found {
        return Ok(());
    }
    if vars.iter().any(|var| var.name == narrowing.name) {
        return Err(NarrowingError::Fixed { text: narrowing.text.clone(), name: narrowing.name.clone() });
    }
    let names = vars.iter().filter(|var| var.range.narrowable.is_some());
    let similar = closest(&narrowing.name, names.map(|var| var.name.as_str())).map(String::from);
    Err(NarrowingError::Unknown { text: narrowing.text.clone(), similar })
}
