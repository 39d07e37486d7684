//! `odd`, `even`, `step 5` and `prime`: the words that leave only some values of a range.

use std::sync::Arc;

use rand::prelude::*;

use crate::format::prelude::*;
use crate::format::sieve::{PRIMES, Sieve, is_prime};
use crate::format::syntax::cursor::leading_name;
use crate::format::syntax::terms::{apply, rescale};
use crate::text::closest;

/// The moduli of contests and of hashes, and the primes next to the limits of integer types.
const WELL_KNOWN_PRIMES: [i128; 10] = [
    2,
    46_349,
    65_537,
    998_244_353,
    1_000_000_007,
    1_000_000_009,
    (1 << 31) - 1,
    (1 << 31) + 11,
    (1 << 32) + 15,
    (1 << 61) - 1,
];
/// Twin primes are slow to find, so they are sought only among the first values of a case.
const VALUES_WITH_TWINS: i128 = 2000;
const TWIN_SEARCH: usize = 200;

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

impl Parser<'_> {
    /// Parses the words after a range, and applies them to it.
    pub(super) fn spaced(&mut self, mut scalar: Scalar, start: usize) -> syntax::Result<Scalar> {
        loop {
            let at = self.here();
            if self.eat_word("size") {
                scalar.is_size = true;
            } else if let Some(spacing) = self.spacing(scalar.notation)? {
                scalar.spacing = Some(match (scalar.spacing.take(), spacing) {
                    (None, spacing) => spacing,
                    (Some(Spacing::Parity(1)), Spacing::Prime)
                    | (Some(Spacing::Prime), Spacing::Parity(1)) => {
                        for [lo, _] in &mut scalar.options {
                            *lo = apply(Op::Max, lo.clone(), Expr::Const(3), &self.since(at))?;
                        }
                        Spacing::Prime
                    }
                    _ => {
                        return Err(Diagnostic::new(
                            self.since(at),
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
                return Err(Diagnostic::new(self.since(at), "this is for whole numbers"));
            }
        }
        self.refuse_near_miss()?;
        if scalar.spacing.is_some() {
            scalar.fixed = fixed(&scalar).map_err(|why| Diagnostic::new(self.since(start), why))?;
        }
        Ok(scalar)
    }

    pub fn spacing(&mut self, notation: Notation) -> syntax::Result<Option<Spacing>> {
        let word = ["odd", "even", "prime", "step"].into_iter().find(|word| self.eat_word(word));
        Ok(Some(match word {
            None => return Ok(None),
            Some("odd") => Spacing::Parity(1),
            Some("even") => Spacing::Parity(0),
            Some("prime") => Spacing::Prime,
            Some(_) => {
                let start = self.here();
                let (step, span) = (self.quantity()?, self.since(start));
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

    fn refuse_near_miss(&self) -> syntax::Result<()> {
        let hint = match leading_name(self.rest()) {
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
        Err(self.expected("nothing more").hint(hint))
    }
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

impl Forecaster<'_> {
    /// What a spacing leaves of a scalar's range, and of its count of values.
    pub fn spaced(&self, scalar: &Scalar, range: Interval, count: i128) -> Option<(Interval, i128)> {
        let count = match scalar.among {
            Some((source, true)) if self.is_unchanged(source) => {
                count.min(self.env.collection(source).members().len() as i128)
            }
            Some((source, true)) if self.format.vars[source.0].is_collection() => {
                count.min(self.running(source).hi)
            }
            Some((source, true)) => count.min(self.var_bounds[source.0].items.hi),
            _ => count,
        };
        (count > 0).then_some(())?;
        let domain = match (&scalar.spacing, &scalar.fixed) {
            (None, _) => return Some((range, count)),
            (_, Some(fixed)) => fixed.within(range),
            (Some(Spacing::Parity(residue)), _) => Domain::from(range).sieved(Sieve::step(2, *residue)),
            (Some(Spacing::Prime), _) => Domain::from(range).sieved(Sieve::primes()),
            (Some(Spacing::Step(step)), _) => {
                let ranges = scalar.options.len() as i128;
                let steps = (count - ranges).max(0) / self.range(step).lo.max(1);
                return Some((range, count.min(steps + ranges)));
            }
        };
        Some((domain.hull().nonempty()?, count.min(domain.count())))
    }
}

impl Generator<'_> {
    /// A member of a domain that has a sieve. The style applies to the value or else to its position.
    pub(super) fn sieved(&mut self, style: &ValueStyle, domain: &Domain) -> i128 {
        let is_styled = !self.is_uniform && self.draw.is_freely_styled();
        if is_styled
            && matches!(domain.sieve(), Some(Sieve::Primes { .. }))
            && let Some(prime) = self.notable_prime(style, domain)
        {
            return prime;
        }
        let range = domain.hull();
        if is_styled && self.rng.random() {
            return domain.at_least(style.number(self.rng, range)).unwrap_or(range.hi);
        }
        let (positions, zero) = domain.positions_from_zero();
        domain.at(zero.saturating_add(style.number(self.rng, positions)))
    }

    /// Now and then a twin, a neighbour of the last prime, or a prime that programs treat specially.
    fn notable_prime(&mut self, style: &ValueStyle, domain: &Domain) -> Option<i128> {
        let last = self.recent[self.recent_end];
        let prime = match self.rng.random_range(0..16) {
            0 => pick(self.rng, &WELL_KNOWN_PRIMES),
            1 | 2 if self.quotas[0].spent < VALUES_WITH_TWINS => {
                let from = domain.at_most(style.number(self.rng, domain.hull()));
                let falling = std::iter::successors(from, |prime| domain.at_most(prime - 1));
                falling.take(TWIN_SEARCH).find(|prime| is_prime(prime - 2))?
            }
            3..6 => domain.at_most(last.checked_sub(1).filter(|_| domain.contains(last))?)?,
            _ => return None,
        };
        domain.contains(prime).then_some(prime)
    }
}

impl Rewriter<'_> {
    /// Moves an edited value on to a member in the direction of its edit. The nearest member could be
    /// the one that it came from, and a small edit would then never change anything.
    pub(super) fn onto_sieve(&self, drafted: i128, domain: &Domain, node: Option<Node>) -> i128 {
        let (Some(_), Some(Node::Atom(atom))) = (domain.sieve(), node) else { return drafted };
        let member = match drafted.cmp(&self.draft.tree.atom(atom).value) {
            std::cmp::Ordering::Less => domain.at_most(drafted),
            std::cmp::Ordering::Equal => None,
            std::cmp::Ordering::Greater => domain.at_least(drafted),
        };
        member.unwrap_or(drafted)
    }
}
