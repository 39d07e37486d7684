//! Recognises a range whose constant bounds pass 128 bits, and works them out.

use dashu_int::IBig;
use dashu_int::ops::{BitTest, UnsignedAbs};

use super::{Bound, Huge};
use crate::format::kinds::scalar::Spacing;
use crate::format::limits;
use crate::format::prelude::*;
use crate::format::syntax::Result;
use crate::format::syntax::cursor::leading_name;

pub const MOST_DIGITS: usize = 1_000_001;
/// Enough for 10^1000000.
const MOST_BITS: usize = 3_321_929;

/// Works out constant arithmetic of any size.
struct Calculator<'p, 's> {
    parser: &'p mut Parser<'s>,
    /// The bits of the largest result, or of one that was too large to work out.
    most_bits: usize,
    /// The bits of all the results so far, which bound the time that this takes.
    all_bits: usize,
}

impl Parser<'_> {
    /// Whether the kind at `kind` is a range with a huge bound.
    pub fn is_huge(&mut self, kind: &Span) -> bool {
        let outer = std::mem::replace(&mut self.cursor, kind.clone());
        let mut is_huge = self.constant().1 >= 128;
        if let Some(dots) = ["..", "…"].into_iter().find(|dots| self.source[kind.clone()].contains(dots)) {
            let after = self.source[kind.clone()].split_once(dots).map_or(0, |(_, after)| after.len());
            self.cursor = kind.end - after..kind.end;
            is_huge |= self.constant().1 >= 128;
        }
        // -2^127 fits, and a real may have a long fraction.
        self.cursor = kind.clone();
        let is_huge = is_huge && !self.rest().contains("decimals") && self.is_past_ordinary_range();
        self.cursor = outer;
        is_huge
    }

    fn is_past_ordinary_range(&mut self) -> bool {
        let (uses, warnings) = (self.uses.len(), self.warnings.len());
        let is_refused = self.kind().is_err();
        self.uses.truncate(uses);
        self.warnings.truncate(warnings);
        is_refused
    }

    /// The constant that comes next, if one does, and the most bits that any part of it has.
    fn constant(&mut self) -> (Option<IBig>, usize) {
        let mut calculator = Calculator { parser: self, most_bits: 0, all_bits: 0 };
        (calculator.shifted(0), calculator.most_bits)
    }

    fn bound(&mut self) -> Result<Bound> {
        let (outer, start) = (self.cursor.clone(), self.here());
        match self.constant() {
            (_, bits) if bits > MOST_BITS => {
                Err(Diagnostic::new(self.since(start), "an integer may be at most 10^1000000")
                    .hint("for more digits, write a string: `[1-9][0-9]{0..1e7}`"))
            }
            (Some(value), _) => Ok(Bound::Constant(value)),
            (None, _) => {
                self.cursor = outer;
                self.integer().map(Bound::Ordinary)
            }
        }
    }

    /// Parses the range of `name`. `chain` holds the values before it in a relation, each with its sign.
    pub fn huge(&mut self, name: &str, chain: &[(VarId, Op)]) -> Result<Construct> {
        let start = self.here();
        let lo = self.bound()?;
        let hi = if self.eat("..") { self.bound()? } else { lo.clone() };
        if matches!((&lo, &hi), (Bound::Constant(lo), Bound::Constant(hi)) if lo > hi) {
            return Err(Diagnostic::new(self.since(start), "this range is reversed")
                .hint("the lower bound comes first"));
        }
        let at = self.here();
        let unsupported = |span| {
            Diagnostic::new(span, "this does not go with an integer past 128 bits").hint(
                "such a range takes only `odd`, `even` or a constant `step`, and an array of them `distinct`",
            )
        };
        let (step, residue) = match self.spacing(Notation::Integer)? {
            None => (1, None),
            Some(Spacing::Parity(residue)) => (2, Some(residue)),
            Some(Spacing::Step(Expr::Const(step))) => (step, None),
            Some(_) => return Err(unsupported(self.since(at))),
        };
        if !self.rest().is_empty() && leading_name(self.rest()) != "distinct" {
            return Err(unsupported(self.here()..self.cursor.end));
        }
        let spelling = self.source[self.since(start)].into();
        let relations = self.relations(chain);
        let var = self.declare(name, Declared::new(Type::INTEGER, 0))?;
        let declared = &mut self.vars[var.0];
        (declared.is_huge, declared.is_integer, declared.narrowable) = (true, false, Some(0));
        Ok(Construct::Huge(Huge {
            var,
            bounds: [lo, hi],
            spelling,
            step,
            residue,
            relations,
            onward: Vec::new(),
        }))
    }
}

impl Calculator<'_, '_> {
    /// Notes the size of a result before it is worked out, and refuses one that would take too long.
    fn afford(&mut self, bits: usize) -> Option<()> {
        self.all_bits = self.all_bits.saturating_add(bits);
        let is_affordable = bits <= MOST_BITS + 64 && self.all_bits <= 8 * MOST_BITS;
        self.most_bits = if is_affordable { self.most_bits } else { usize::MAX };
        is_affordable.then_some(())
    }

    fn noted(&mut self, result: IBig) -> IBig {
        self.most_bits = self.most_bits.max(bits(&result));
        result
    }

    fn shifted(&mut self, depth: usize) -> Option<IBig> {
        let left = self.sum(depth)?;
        if !self.parser.eat("<<") {
            return Some(left);
        }
        let exponent = self.sum(depth)?;
        let factor = self.power(2.into(), &exponent)?;
        self.times(left, factor)
    }

    fn sum(&mut self, depth: usize) -> Option<IBig> {
        let mut total = self.product(depth)?;
        while let Some(sign) = ["+", "-"].into_iter().find(|sign| self.parser.eat(sign)) {
            let term = self.product(depth)?;
            total = self.noted(if sign == "+" { total + term } else { total - term });
        }
        Some(total)
    }

    fn product(&mut self, depth: usize) -> Option<IBig> {
        let mut product = self.signed(depth)?;
        while self.parser.eat("*") {
            let factor = self.signed(depth)?;
            product = self.times(product, factor)?;
        }
        Some(product)
    }

    fn times(&mut self, left: IBig, right: IBig) -> Option<IBig> {
        self.afford(bits(&left) + bits(&right))?;
        Some(self.noted(left * right))
    }

    fn signed(&mut self, depth: usize) -> Option<IBig> {
        (depth < limits::NESTING).then_some(())?;
        if self.parser.eat("-") {
            return self.signed(depth + 1).map(|value| -value);
        }
        let base = match self.parser.eat("(") {
            true => self.shifted(depth + 1).filter(|_| self.parser.eat(")"))?,
            false => self.number()?,
        };
        let exponent = match self.parser.superscript() {
            Some(exponent) => exponent.into(),
            None if self.parser.eat("^") || self.parser.eat("**") => self.signed(depth + 1)?,
            None => return Some(base),
        };
        self.power(base, &exponent)
    }

    fn power(&mut self, base: IBig, exponent: &IBig) -> Option<IBig> {
        (*exponent >= IBig::ZERO).then_some(())?;
        let exponent = usize::try_from(exponent).unwrap_or(usize::MAX);
        let each = base.to_f64().value().abs().max(1.0).log2().min(bits(&base) as f64);
        self.afford((each * exponent as f64) as usize)?;
        // Only 0, 1 and -1 come with a larger exponent, and its parity decides their power.
        Some(self.noted(base.pow(exponent.min(2 * MOST_BITS + exponent % 2))))
    }

    /// Digits, perhaps with an exponent as in `2e100`.
    fn number(&mut self) -> Option<IBig> {
        let digits = self.parser.digits().parse().ok()?;
        let digits = self.noted(digits);
        if !self.parser.eat_before_digit("e") && !self.parser.eat_before_digit("E") {
            return Some(digits);
        }
        let exponent = self.parser.digits().parse().ok()?;
        let factor = self.power(10.into(), &exponent)?;
        self.times(digits, factor)
    }
}

fn bits(value: &IBig) -> usize {
    value.unsigned_abs().bit_len()
}
