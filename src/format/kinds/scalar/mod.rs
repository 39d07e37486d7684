//! Integers, reals, characters and words: values that are held as one integer.

mod generate;
mod parse;
mod read;
mod spacing;

pub use self::spacing::Spacing;
use crate::format::prelude::*;
use crate::format::sieve::Sieve;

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

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Notation {
    Integer,
    /// Held as the value times 10^`most`.
    Real {
        least: u32,
        most: u32,
    },
    Character,
    /// Words, held as `FIRST_WORD` plus their place in `Format::words`, and perhaps integers.
    Words,
}

pub const FIRST_WORD: i128 = i128::MIN / 2;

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

impl Rewriter<'_> {
    /// The value that a draft asks for, which may lie outside `domain` if it is a number.
    pub fn wanted(&self, var: VarId, scalar: &Scalar, domain: &Domain, node: Option<Node>) -> i128 {
        match scalar.is_numeric() {
            true => {
                let drafted = self.onto_sieve(self.first_value(node), domain, node);
                self.choose(drafted, |choices| choices.value(&self.format.vars[var.0], domain))
            }
            false => domain.at(self.position(node, domain.count(), Choices::simple)),
        }
    }
}
