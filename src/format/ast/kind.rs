//! The kinds of value that follow a colon. Single values and arrays share them.

use std::sync::Arc;

use super::text::Text;
use crate::format::expr::{Env, EvalError, Expr, VarId};
use crate::format::layout::Notation;
use crate::format::values::{Domain, Sieve};
use crate::model::Interval;

#[derive(Clone, Debug)]
pub enum Kind {
    Scalar(Scalar),
    Text(Text),
}

impl Kind {
    pub fn notation(&self) -> Notation {
        match self {
            Self::Scalar(scalar) => scalar.notation,
            Self::Text(_) => Notation::Character,
        }
    }
}

#[derive(Clone, Debug)]
pub struct Scalar {
    pub options: Vec<[Expr; 2]>,
    /// The domain, where every bound is a constant.
    pub fixed: Option<Domain>,
    pub notation: Notation,
    pub spacing: Option<Spacing>,
    /// For the elements of an array: a collection, and whether they are in it or else not in it.
    pub among: Option<(VarId, bool)>,
    /// Whether it is marked `size`.
    pub is_size: bool,
}

impl Scalar {
    pub fn new(options: Vec<[Expr; 2]>, notation: Notation) -> Self {
        let fixed = options.iter().try_fold(Domain::default(), |mut domain, [lo, hi]| {
            domain.add(Interval::new(lo.constant()?, hi.constant()?));
            Some(domain)
        });
        Self { options, fixed, notation, spacing: None, among: None, is_size: false }
    }

    pub fn domain(&self, env: &Env) -> Result<Domain, EvalError> {
        let domain = self.own_domain(env)?;
        let Some((source, is_in)) = self.among else { return Ok(domain) };
        Ok(domain.sieved(Sieve::among(domain.sieve(), env.collection(source).sorted(), is_in)))
    }

    fn own_domain(&self, env: &Env) -> Result<Domain, EvalError> {
        if let Some(fixed) = &self.fixed {
            return Ok(fixed.clone());
        }
        let mut domain = Domain::default();
        for [lo, hi] in &self.options {
            domain.add(Interval::new(lo.eval(env)?, hi.eval(env)?));
        }
        match &self.spacing {
            Some(spacing) => Ok(domain.sieved(spacing.sieve(&self.options[0][0], env)?)),
            None => Ok(domain),
        }
    }

    /// Whether a value is simpler by being nearer to zero, rather than by being written earlier.
    pub fn is_numeric(&self) -> bool {
        matches!(self.notation, Notation::Integer | Notation::Real { .. })
    }
}

#[derive(Clone, Debug)]
pub enum Spacing {
    /// The remainder of a division by two.
    Parity(i128),
    /// Counted from the lower bound.
    Step(Expr),
    Prime,
}

impl Spacing {
    pub fn sieve(&self, lower_bound: &Expr, env: &Env) -> Result<Arc<Sieve>, EvalError> {
        Ok(match self {
            Self::Parity(residue) => Sieve::step(2, *residue),
            Self::Step(step) => match step.eval(env)? {
                step @ 1.. => Sieve::step(step, lower_bound.eval(env)?),
                step => return Err(EvalError::NoStep(step)),
            },
            Self::Prime => Sieve::primes(),
        })
    }
}
