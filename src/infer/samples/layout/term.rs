//! The small expressions that a count or a bound may be.

use super::tokens::Token;
use crate::infer::outline::{Expr, Function, Op};

/// The number of a value, an array or a counter within its layout.
pub type Var = usize;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Base {
    Zero,
    Value(Var),
    Length(Var),
    Times(i128, Var),
    Half(Var),
    PowerOfTwo(Var),
    /// The number of pairs among so many things.
    Pairs(Var),
    Product(Var, Var),
    Sum(Var, Var),
    Difference(Var, Var),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Term {
    pub base: Base,
    pub offset: i128,
}

impl Base {
    pub fn plus(self, offset: i128) -> Term {
        Term { base: self, offset }
    }

    pub fn vars(self) -> impl Iterator<Item = Var> {
        let vars = match self {
            Self::Zero => [None, None],
            Self::Value(var)
            | Self::Length(var)
            | Self::Times(_, var)
            | Self::Half(var)
            | Self::PowerOfTwo(var)
            | Self::Pairs(var) => [Some(var), None],
            Self::Product(one, other) | Self::Sum(one, other) | Self::Difference(one, other) => {
                [Some(one), Some(other)]
            }
        };
        vars.into_iter().flatten()
    }
}

impl Term {
    /// Whether it is anything but one value as it stands.
    pub fn is_roundabout(self) -> bool {
        self.offset != 0 || !matches!(self.base, Base::Value(_))
    }

    pub fn evaluate<'a>(self, token: impl Fn(Var) -> Token<'a>) -> Option<i128> {
        let value = |var| token(var).value();
        let base = match self.base {
            Base::Zero => 0,
            Base::Value(var) => value(var)?,
            Base::Length(var) => token(var).length(),
            Base::Times(factor, var) => factor * value(var)?,
            Base::Half(var) => value(var)?.div_euclid(2),
            Base::PowerOfTwo(var) => 1 << value(var).filter(|power| (0..63).contains(power))?,
            Base::Pairs(var) => value(var).map(|count| count * (count - 1) / 2)?,
            Base::Product(one, other) => value(one)? * value(other)?,
            Base::Sum(one, other) => value(one)? + value(other)?,
            Base::Difference(one, other) => value(one)? - value(other)?,
        };
        Some(base + self.offset)
    }

    pub fn expr(self, names: &[String]) -> Expr {
        let name = |var: Var| Expr::name(&names[var]);
        let base = match self.base {
            Base::Zero => 0.into(),
            Base::Value(var) => name(var),
            Base::Length(var) => Function::Len.of([name(var)]),
            Base::Times(factor, var) => Expr::from(factor).op(Op::Times, name(var)),
            Base::Half(var) => name(var).op(Op::Over, 2),
            Base::PowerOfTwo(var) => Expr::from(2).op(Op::Power, name(var)),
            Base::Pairs(var) => name(var).op(Op::Times, name(var).plus(-1)).op(Op::Over, 2),
            Base::Product(one, other) => name(one).op(Op::Times, name(other)),
            Base::Sum(one, other) => name(one).op(Op::Plus, name(other)),
            Base::Difference(one, other) => name(one).op(Op::Minus, name(other)),
        };
        base.plus(self.offset)
    }
}
