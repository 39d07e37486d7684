//! Variables, expressions over them, and their values at one point of an input.

mod env;
mod expression;
mod ranges;
mod var;

pub use self::env::{Checkpoint, Contents, Env};
pub use self::expression::{EvalError, Expr, Measure, Op, Operand, Place, Sequence, key_of};
pub use self::ranges::combine;
pub use self::var::{Content, Purpose, Role, Var, VarId, VarRange};
