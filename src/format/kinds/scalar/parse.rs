//! Parses ranges, words and `decimals`.

use crate::format::kinds::Bounded;
use crate::format::limits;
use crate::format::prelude::*;
use crate::format::syntax::Result;
use crate::format::syntax::counts::ordered;
use crate::format::syntax::terms::{Term, rescale};

impl Parser<'_> {
    pub fn alternatives(&mut self) -> Result<Bounded> {
        let (mut floor, mut ceiling) = (Vec::new(), Vec::new());
        let (mut written, whole) = (Vec::new(), self.here());
        loop {
            let start = self.here();
            self.check_braces();
            let (lo, below) = self.noting(Self::quantity)?;
            let (hi, above) =
                if self.eat("..") { self.noting(Self::quantity)? } else { (lo.clone(), below.clone()) };
            floor.extend(below);
            ceiling.extend(above);
            written.push((lo, hi, self.since(start)));
            self.at_most(written.len(), limits::OPTIONS, "alternatives")?;
            if !self.eat("|") {
                break;
            }
        }
        let real = self.decimals()?;
        let mut notation = real.unwrap_or(Notation::Integer);
        let mut options = Vec::new();
        for (lo, hi, span) in written {
            options.push(match (&lo, &hi, real) {
                (Term::Quoted(word), Term::Quoted(same), None) if word == same => {
                    let value = self.word(word, span)?;
                    if i64::try_from(value).is_err() {
                        notation = Notation::Words;
                    }
                    [value, value].map(Expr::Const)
                }
                _ => range(lo, hi, real, span)?,
            });
        }
        let scalar = self.spaced(Scalar::new(options, notation), whole)?;
        Ok(Bounded { kind: Kind::Scalar(scalar), floor, ceiling })
    }

    fn word(&mut self, word: &str, span: Span) -> Result<i128> {
        if word.is_empty() || word.trim() != word {
            return Err(Diagnostic::new(span, "a word cannot be empty, or start or end with a space"));
        }
        if word.contains(' ') {
            self.ambiguity = Some(span);
        }
        Ok(self.word_value(word))
    }

    fn decimals(&mut self) -> Result<Option<Notation>> {
        if !self.eat_word("decimals") {
            return Ok(None);
        }
        let start = self.here();
        let least = self.integer()?;
        let most = if self.eat("..") { self.integer()? } else { least.clone() };
        ordered(&least, &most, self.since(start))?;
        let places = |expr: Expr| u32::try_from(expr.constant()?).ok().filter(|&n| n <= limits::DECIMALS);
        match (places(least), places(most)) {
            (Some(least), Some(most)) => Ok(Some(Notation::Real { least, most })),
            _ => {
                let message = format!("decimals must be a constant in 0..{}", limits::DECIMALS);
                Err(Diagnostic::new(self.since(start), message))
            }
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
