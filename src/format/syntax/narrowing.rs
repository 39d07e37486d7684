//! `--set NAME=LO..HI`, whose bounds are written as in a format file.

use std::str::FromStr;

use super::Parser;
use super::terms::rescale;
use crate::format::Format;
use crate::format::expr::Expr;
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
        "--set {text}: `{name}` cannot be narrowed; only a number, the elements of an array or the length of a string can, where the format gives it a range"
    )]
    Fixed { text: String, name: String },
    #[error("--set {0}: no value lies in that range")]
    Empty(String),
}

impl FromStr for Narrowing {
    type Err = NarrowingError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let mut parser = Parser { source: text, ..Parser::default() };
        let whole = 0..text.len();
        let parsed = parser.within(whole.clone(), |parser| {
            let name = parser.name()?.into();
            parser.expect("=")?;
            let lo = parser.quantity()?.number(&whole)?;
            let hi = if parser.eat("..") { parser.quantity()?.number(&whole)? } else { lo.clone() };
            Ok(Self { text: text.into(), name, bounds: [lo, hi] })
        });
        parsed.map_err(|error| NarrowingError::Malformed(error.message))
    }
}

impl Narrowing {
    fn range(&self, decimals: u32) -> Option<Interval> {
        let bound =
            |side: usize| rescale(self.bounds[side].clone(), decimals, side == 0, &(0..0)).ok()?.constant();
        Interval::new(bound(0)?, bound(1)?).nonempty()
    }
}

impl Format {
    /// Narrows what is generated. What is valid stays the same.
    pub fn narrow(&mut self, narrowing: &Narrowing) -> Result<(), NarrowingError> {
        self.learnt = Default::default();
        let mut found = false;
        for var in &mut self.vars {
            if let Some(decimals) = var.narrowable.filter(|_| var.name == narrowing.name) {
                let range =
                    narrowing.range(decimals).ok_or_else(|| NarrowingError::Empty(narrowing.text.clone()))?;
                var.narrowed = Some(range);
                found = true;
            }
        }
        if found {
            return Ok(());
        }
        if self.vars.iter().any(|var| var.name == narrowing.name) {
            return Err(NarrowingError::Fixed { text: narrowing.text.clone(), name: narrowing.name.clone() });
        }
        let names = self.vars.iter().filter(|var| var.narrowable.is_some());
        let similar = closest(&narrowing.name, names.map(|var| var.name.as_str())).map(String::from);
        Err(NarrowingError::Unknown { text: narrowing.text.clone(), similar })
    }
}
