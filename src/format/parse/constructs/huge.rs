//! Recognises a range whose constant bounds pass 128 bits, and works them out.

use dashu_int::IBig;
use dashu_int::ops::{BitTest, UnsignedAbs};

use super::single;
use crate::format::ast::{Bound, Construct, Huge, Spacing};
use crate::format::error::{Diagnostic, Span};
use crate::format::expr::{Content, Expr, Op, VarId};
use crate::format::layout::Notation;
use crate::format::lex::{Cursor, Numeral};
use crate::format::limits;
use crate::format::parse::expressions;
use crate::format::parse::kinds::{self, spacing};
use crate::format::parse::parser::{Parser, Result};
use crate::format::parse::scope::Declared;
use crate::format::parse::terms::Type;

/// Enough for 10^1000000.
const MOST_BITS: usize = 3_321_929;

/// Works out constant arithmetic of any size.
struct Calculator<'c, 's> {
    cursor: &'c mut Cursor<'s>,
    /// The bits of the largest result, or of one that was too large to work out.
    most_bits: usize,
    /// The bits of all the results so far, which bound the time that this takes.
    all_bits: usize,
}

/// Whether the kind at `kind` is a range with a huge bound.
pub fn is_huge(parser: &mut Parser, kind: &Span) -> bool {
    let mut ahead = parser.cursor.over(kind.clone());
    let mut is_huge = huge_constant(&mut ahead.clone()).1 >= 128;
    let has_decimals = ahead.rest().contains("decimals");
    is_huge |= ahead.skip_past("..") && huge_constant(&mut ahead).1 >= 128;
    // -2^127 fits, and a real may have a long fraction.
    is_huge && !has_decimals && is_past_ordinary_range(parser, kind)
}

fn is_past_ordinary_range(parser: &mut Parser, kind: &Span) -> bool {
    let (uses, warnings) = (parser.scope.uses.len(), parser.notes.warnings.len());
    let inner = parser.cursor.over(kind.clone());
    let outer = std::mem::replace(&mut parser.cursor, inner);
    let is_refused = kinds::single_kind(parser).is_err();
    parser.cursor = outer;
    parser.scope.uses.truncate(uses);
    parser.notes.warnings.truncate(warnings);
    is_refused
}

/// The constant that comes next, if one does, and the most bits that any part of it has.
fn huge_constant(cursor: &mut Cursor) -> (Option<IBig>, usize) {
    let mut calculator = Calculator { cursor, most_bits: 0, all_bits: 0 };
    (calculator.shifted(0), calculator.most_bits)
}

fn bound(parser: &mut Parser) -> Result<Bound> {
    let (outer, start) = (parser.cursor.clone(), parser.cursor.here());
    match huge_constant(&mut parser.cursor) {
        (_, bits) if bits > MOST_BITS => {
            Err(Diagnostic::new(parser.cursor.since(start), "an integer may be at most 10^1000000")
                .hint("for more digits, write a string: `[1-9][0-9]{0..1e7}`"))
        }
        (Some(value), _) => Ok(Bound::Constant(value)),
        (None, _) => {
            parser.cursor = outer;
            expressions::integer(parser).map(Bound::Ordinary)
        }
    }
}

/// Parses the range of `name`. `chain` holds the values before it in a relation, each with its sign.
pub fn parse(parser: &mut Parser, name: &str, chain: &[(VarId, Op)]) -> Result<Construct> {
    let start = parser.cursor.here();
    let lo = bound(parser)?;
    let hi = if parser.cursor.eat("..") { bound(parser)? } else { lo.clone() };
    if matches!((&lo, &hi), (Bound::Constant(lo), Bound::Constant(hi)) if lo > hi) {
        return Err(Diagnostic::new(parser.cursor.since(start), "this range is reversed")
            .hint("the lower bound comes first"));
    }
    let at = parser.cursor.here();
    let unsupported = |span| {
        Diagnostic::new(span, "this does not go with an integer past 128 bits").hint(
            "such a range takes only `odd`, `even` or a constant `step`, and an array of them `distinct`",
        )
    };
    let (step, residue) = match spacing::spacing_word(parser, Notation::Integer)? {
        None => (1, None),
        Some(Spacing::Parity(residue)) => (2, Some(residue)),
        Some(Spacing::Step(Expr::Const(step))) => (step, None),
        Some(_) => return Err(unsupported(parser.cursor.since(at))),
    };
    if !parser.cursor.is_done() && parser.cursor.peek_name() != "distinct" {
        return Err(unsupported(parser.cursor.here()..parser.cursor.end));
    }
    let spelling = parser.cursor.source[parser.cursor.since(start)].into();
    let relations = single::chain_relations(&mut parser.scope, chain);
    let var = parser.declare(name, Declared::new(Type::INTEGER, 0))?;
    let declared = &mut parser.scope.vars[var.0];
    (declared.content, declared.range.narrowable) = (Content::Huge, Some(0));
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
        if !self.cursor.eat("<<") {
            return Some(left);
        }
        let exponent = self.sum(depth)?;
        let factor = self.power(2.into(), &exponent)?;
        self.times(left, factor)
    }

    fn sum(&mut self, depth: usize) -> Option<IBig> {
        let mut total = self.product(depth)?;
        while let Some(sign) = ["+", "-"].into_iter().find(|sign| self.cursor.eat(sign)) {
            let term = self.product(depth)?;
            total = self.noted(if sign == "+" { total + term } else { total - term });
        }
        Some(total)
    }

    fn product(&mut self, depth: usize) -> Option<IBig> {
        let mut product = self.signed(depth)?;
        while self.cursor.eat("*") {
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
        if self.cursor.eat("-") {
            return self.signed(depth + 1).map(|value| -value);
        }
        let base = match self.cursor.eat("(") {
            true => self.shifted(depth + 1).filter(|_| self.cursor.eat(")"))?,
            false => self.number()?,
        };
        let exponent = match self.cursor.superscript() {
            Some(exponent) => exponent.into(),
            None if self.cursor.eat("^") || self.cursor.eat("**") => self.signed(depth + 1)?,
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
        let Numeral { whole, fraction, exponent } = self.cursor.numeral()?;
        let exponent = exponent.parse::<IBig>().ok()? - fraction.len();
        let digits = self.noted((whole + &fraction).parse().ok()?);
        let factor = self.power(10.into(), &exponent)?;
        self.times(digits, factor)
    }
}

fn bits(value: &IBig) -> usize {
    value.unsigned_abs().bit_len()
}
