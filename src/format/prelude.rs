//! The names that nearly every construct and kind needs.

pub use super::ast::{Block, Extent, Purpose, Span, Step, VarId, to_count};
pub use super::constructs::Construct;
pub use super::domain::{Domain, code};
pub use super::enumerate::Choices;
pub use super::env::{Contents, Env};
pub use super::error::Diagnostic;
pub use super::expr::{EvalError, Expr, Measure, Op};
pub use super::generate::estimate::{Estimate, ONE, VarBounds};
pub use super::generate::forecast::{Forecast, Forecaster, Sizes};
pub use super::generate::style::ValueStyle;
pub use super::generate::{Generate, Generator};
pub use super::kinds::Kind;
pub use super::kinds::scalar::{Notation, Scalar};
pub use super::read::{Read, Reader};
pub use super::rewrite::{Rewrite, Rewriter};
pub use super::syntax::Parser;
pub use super::syntax::construct::{Item, Keyword, LineForm, Parse, Shape, Statement};
pub use super::syntax::scope::Declared;
pub use super::syntax::terms::Type;
pub use super::tree::Node;
pub(super) use super::{generate, read, syntax};
pub use crate::model::Interval;
pub use crate::patterns::{pick, uniform};
