//! Expressions and their exact values. A condition is 0 or 1; a real is scaled to an integer.

use num_integer::gcd;

use super::env::Env;
use super::var::VarId;
use crate::format::values::{Domain, END_OF_STRING, Key, count_regions};

#[derive(Clone, Debug)]
pub enum Expr {
    Const(i128),
    Var(VarId),
    /// One of `Var::measures`, by position. It is computed once, when the variable is set.
    Measured(VarId, usize),
    RowMeasure(Place, Measure),
    Element(Place, Box<Expr>),
    Abs(Box<Expr>),
    Binary(Op, Box<[Expr; 2]>),
    /// -1, 0 or 1, as the first string sorts before, with or after the second.
    Order(Box<[Sequence; 2]>),
    /// A running value, or the length of a collection.
    Running(VarId),
    /// The least member of a collection, or with `true` the greatest.
    Extreme(VarId, bool),
    /// Whether a collection or an array has this member.
    Holds(VarId, Vec<Operand>),
}

/// One value of a member of a collection, or what a running value is set to.
#[derive(Clone, Debug)]
pub enum Operand {
    Value(Expr),
    Sequence(Sequence),
}

impl Operand {
    pub fn value(&self) -> Option<&Expr> {
        if let Self::Value(expr) = self { Some(expr) } else { None }
    }
}

pub fn key_of(operands: &[Operand], env: &Env) -> Result<Key, EvalError> {
    let mut key = Key::new();
    for operand in operands {
        match operand {
            Operand::Value(expr) => key.push(expr.eval(env)?),
            Operand::Sequence(text) => key.extend(text.items(env)?.iter().copied().chain([END_OF_STRING])),
        }
    }
    Ok(key)
}

/// A string or an array, or one row of a table.
#[derive(Clone, Debug)]
pub struct Place {
    pub var: VarId,
    pub row: Option<Box<Expr>>,
}

#[derive(Clone, Debug)]
pub enum Sequence {
    Place(Place),
    Literal(Vec<i128>),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Measure {
    Len,
    Sum,
    Min,
    Max,
    Gcd,
    Count(Domain),
    /// How many regions the cells of a class form in a grid.
    Regions(Domain),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Op {
    Add,
    Sub,
    Mul,
    Div,
    Rem,
    Pow,
    Min,
    Max,
    Gcd,
    Xor,
    /// The number of ones in the first operand. The second is not used.
    Popcount,
    /// The square root of the first operand, rounded down. The second is not used.
    Sqrt,
    Less,
    AtMost,
    Greater,
    AtLeast,
    Equal,
    Unequal,
    And,
    Or,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum EvalError {
    #[error("a value overflows 128 bits")]
    Overflow,
    #[error("a division by zero")]
    DivisionByZero,
    #[error("a negative power")]
    NegativePower,
    #[error("there is no element {0}")]
    NoElement(i128),
    #[error("an empty array or set has no minimum or maximum")]
    Empty,
    #[error("a count is {0}, below zero")]
    NegativeCount(i128),
    #[error("a step is {0}, but must be above zero")]
    NoStep(i128),
    #[error("`popcount` or `sqrt` of a negative number")]
    NegativeArgument,
}

impl Expr {
    /// Folds constants, so that an error in one is found when the format is parsed.
    pub fn binary(op: Op, left: Self, right: Self) -> Result<Self, EvalError> {
        match (&left, &right) {
            (Self::Const(a), Self::Const(b)) => op.apply(*a, *b).map(Self::Const),
            _ => Ok(Self::Binary(op, Box::new([left, right]))),
        }
    }

    pub fn constant(&self) -> Option<i128> {
        match self {
            Self::Const(value) => Some(*value),
            _ => None,
        }
    }

    pub fn eval(&self, env: &Env) -> Result<i128, EvalError> {
        match self {
            Self::Const(value) => Ok(*value),
            Self::Var(var) | Self::Running(var) => Ok(env.value(*var)),
            Self::Extreme(var, is_max) => env.collection(*var).extreme(*is_max).ok_or(EvalError::Empty),
            Self::Holds(var, member) => Ok(env.collection(*var).contains(&key_of(member, env)?).into()),
            Self::Measured(var, position) => env.measured(*var, *position),
            Self::RowMeasure(place, measure) => measure.of(env.items(place)?),
            Self::Element(place, index) => Ok(env.element(place, index.eval(env)?)?.1),
            Self::Abs(inner) => inner.eval(env)?.checked_abs().ok_or(EvalError::Overflow),
            Self::Binary(op, sides) => match (op, sides[0].eval(env)?) {
                (Op::And, 0) => Ok(0),
                (Op::Or, 1) => Ok(1),
                (_, left) => op.apply(left, sides[1].eval(env)?),
            },
            Self::Order(sides) => Ok(sides[0].items(env)?.cmp(sides[1].items(env)?) as i128),
        }
    }

    pub fn holds(&self, env: &Env) -> Result<bool, EvalError> {
        Ok(self.eval(env)? != 0)
    }

    /// Whether it is made only of constants and of single values that are declared before `var`.
    pub fn is_known_before(&self, var: VarId) -> bool {
        let mut is_known = true;
        self.each_operand(&mut |operand| is_known &= matches!(operand, Self::Var(used) if *used < var));
        is_known
    }

    /// Visits the variables, measures and elements that the arithmetic is done on.
    pub fn each_operand<'a>(&'a self, visit: &mut impl FnMut(&'a Self)) {
        match self {
            Self::Const(_) => {}
            Self::Abs(inner) => inner.each_operand(visit),
            Self::Binary(_, sides) => sides.iter().for_each(|side| side.each_operand(visit)),
            _ => visit(self),
        }
    }
}

impl Sequence {
    pub fn items<'a>(&'a self, env: &'a Env) -> Result<&'a [i128], EvalError> {
        match self {
            Self::Place(place) => env.items(place),
            Self::Literal(items) => Ok(items),
        }
    }
}

impl Measure {
    pub fn of(&self, items: &[i128]) -> Result<i128, EvalError> {
        let mut values = items.iter().copied();
        match self {
            Self::Len => Ok(items.len() as i128),
            Self::Sum => values.try_fold(0, i128::checked_add).ok_or(EvalError::Overflow),
            Self::Min => values.min().ok_or(EvalError::Empty),
            Self::Max => values.max().ok_or(EvalError::Empty),
            Self::Regions(class) => Ok(count_regions(items, items.len(), class)),
            Self::Gcd => values.try_fold(0, |divisor, value| Op::Gcd.apply(divisor, value)),
            Self::Count(class) => Ok(values.filter(|&value| class.contains(value)).count() as i128),
        }
    }
}

impl Op {
    pub fn apply(self, a: i128, b: i128) -> Result<i128, EvalError> {
        let result = match self {
            Self::Div | Self::Rem if b == 0 => return Err(EvalError::DivisionByZero),
            Self::Pow if b < 0 => return Err(EvalError::NegativePower),
            Self::Add => a.checked_add(b),
            Self::Sub => a.checked_sub(b),
            Self::Mul => a.checked_mul(b),
            Self::Div => a.checked_div(b).map(|q| q - i128::from(a % b != 0 && (a < 0) != (b < 0))),
            Self::Rem => a.checked_rem_euclid(b),
            // Past 128 only 0, 1 and -1 have a power that fits, and it depends on parity alone.
            Self::Pow => a.checked_pow(b.min(128 + b % 2) as u32),
            Self::Min => Some(a.min(b)),
            Self::Max => Some(a.max(b)),
            Self::Gcd => i128::try_from(gcd(a.unsigned_abs(), b.unsigned_abs())).ok(),
            Self::Xor => Some(a ^ b),
            Self::Popcount | Self::Sqrt if a < 0 => return Err(EvalError::NegativeArgument),
            Self::Sqrt => Some(a.isqrt()),
            Self::Popcount => Some(a.count_ones().into()),
            Self::Less => Some((a < b).into()),
            Self::AtMost => Some((a <= b).into()),
            Self::Greater => Some((a > b).into()),
            Self::AtLeast => Some((a >= b).into()),
            Self::Equal => Some((a == b).into()),
            Self::Unequal => Some((a != b).into()),
            Self::And => Some((a != 0 && b != 0).into()),
            Self::Or => Some((a != 0 || b != 0).into()),
        };
        result.ok_or(EvalError::Overflow)
    }
}
