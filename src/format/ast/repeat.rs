//! `repeat` and `tests`: a block that occurs several times.

use super::extent::Extent;
use super::kind::Kind;
use super::step::{Block, Construct, Step};
use crate::format::expr::{Env, EvalError, Expr, VarId};
use crate::format::values::END_OF_STRING;
use crate::model::Interval;

#[derive(Clone, Debug)]
pub struct Repeat {
    pub count: Count,
    pub sorted: bool,
    pub distinct: bool,
    /// The values of the body that `sorted` and `distinct` compare. With none, they compare the text.
    pub keys: Vec<(VarId, Kind)>,
    /// The further keys of `distinct by x, distinct by y`, each with a set for the values so far.
    pub columns: Vec<Column>,
    pub depends_on_state: bool,
    pub tests: bool,
    pub body: Block,
}

impl Repeat {
    /// The key of the repetition that has just ended, which wrote `text`.
    pub fn key(&self, env: &Env, text: &str) -> RepeatKey {
        if self.keys.is_empty() {
            // The elements of an array of huge integers have a space before them, unless they start the line.
            let is_element = matches!(&self.body[..], [Step { construct: Construct::Huge(_), .. }]);
            return RepeatKey::Text(if is_element { text.trim_start() } else { text }.into());
        }
        let mut key = Vec::new();
        for (var, kind) in &self.keys {
            match kind {
                Kind::Scalar(_) => key.push(env.value(*var)),
                Kind::Text(_) => key.extend(env.contents(*var).items.iter().chain(&[END_OF_STRING])),
            }
        }
        RepeatKey::Values(key)
    }

    /// Whether no two repetitions can be the same.
    pub fn varies(&self) -> bool {
        self.distinct || !self.columns.is_empty()
    }

    pub fn start(&self, env: &mut Env) {
        self.columns.iter().for_each(|column| env.reset(column.seen));
    }
}

#[derive(Clone, Debug)]
pub enum Count {
    Written(Extent),
    /// Ends with the line `closing`, or else with the input.
    Unwritten {
        least: Expr,
        most: Expr,
        closing: Option<String>,
    },
}

impl Count {
    /// The counter's first value, and the numbers of repetitions allowed.
    pub fn resolve(&self, env: &Env) -> Result<(i128, Interval), EvalError> {
        match self {
            Self::Written(extent) => {
                let (first, count) = extent.resolve(env)?;
                Ok((first, Interval::point(count as i128)))
            }
            Self::Unwritten { least, most, .. } => {
                Ok((1, Interval::new(least.eval(env)?.max(0), most.eval(env)?)))
            }
        }
    }

    pub fn visit(&self, env: &mut Env, first: i128, position: usize) {
        if let Self::Written(extent) = self {
            extent.visit(env, first, position);
        }
    }

    pub fn closing(&self) -> Option<&str> {
        match self {
            Self::Written(_) => None,
            Self::Unwritten { closing, .. } => closing.as_deref(),
        }
    }
}

/// What `sorted` and `distinct` compare in two repetitions.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum RepeatKey {
    Text(String),
    Values(Vec<i128>),
}

#[derive(Clone, Debug)]
pub struct Column {
    pub keys: Vec<(VarId, Kind)>,
    /// A set that no line can name.
    pub seen: VarId,
}
