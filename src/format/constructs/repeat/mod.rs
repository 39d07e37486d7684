//! `repeat` and `tests`: a block that occurs several times.

mod columns;
mod generate;
mod pace;
mod parse;
mod read;

use self::columns::Column;
use crate::format::collection::END_OF_STRING;
use crate::format::generate::draw::Sizing;
use crate::format::prelude::*;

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

/// What `sorted` and `distinct` compare in two repetitions.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Key {
    Text(String),
    Values(Vec<i128>),
}

impl Repeat {
    /// The key of the repetition that has just ended, which wrote `text`.
    pub fn key(&self, env: &Env, text: &str) -> Key {
        if self.keys.is_empty() {
            // The elements of an array of huge integers have a space before them, unless they start the line.
            let is_element = matches!(&self.body[..], [Step { construct: Construct::Huge(_), .. }]);
            return Key::Text(if is_element { text.trim_start() } else { text }.into());
        }
        let mut key = Vec::new();
        for (var, kind) in &self.keys {
            match kind {
                Kind::Scalar(_) => key.push(env.value(*var)),
                Kind::Text(_) => key.extend(env.contents(*var).items.iter().chain(&[END_OF_STRING])),
            }
        }
        Key::Values(key)
    }

    /// Forecasts one repetition. Where it has a key, its variety is that of the key.
    fn forecast_one(&self, forecaster: &mut Forecaster) -> Option<Estimate> {
        let mut estimate = forecaster.walk(&self.body)?;
        for keys in std::iter::once(&self.keys).chain(self.columns.iter().map(|column| &column.keys)) {
            let counts =
                keys.iter().map(|(var, kind)| forecaster.kind(*var, kind).map_or(0, |(_, count)| count));
            estimate.variety = estimate.variety.min(counts.reduce(i128::saturating_mul).unwrap_or(i128::MAX));
        }
        Some(estimate)
    }

    /// Whether no two repetitions can be the same.
    fn varies(&self) -> bool {
        self.distinct || !self.columns.is_empty()
    }

    fn start(&self, env: &mut Env) {
        self.columns.iter().for_each(|column| env.reset(column.seen));
    }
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

impl Forecast for Repeat {
    fn forecast(&self, forecaster: &mut Forecaster, estimate: &mut Estimate) -> Option<()> {
        let count = match &self.count {
            Count::Written(extent) => forecaster.extent(extent)?,
            Count::Unwritten { least, most, .. } => {
                let count =
                    Interval::new(forecaster.range(least).lo.max(0), forecaster.range(most).hi).nonempty()?;
                if self.tests { count } else { forecaster.held(count, Sizing::UNNAMED) }
            }
        };
        estimate.repeat(self.forecast_one(forecaster), count, self.varies())
    }
}

impl Rewrite for Repeat {
    fn rewrite(&self, rewriter: &mut Rewriter, nodes: &[Node]) -> Option<()> {
        let list = if let Some(&Node::Group(list)) = nodes.first() { Some(list) } else { None };
        let (nodes, may_drop_outer) =
            (rewriter.inside(nodes), rewriter.links.may_drop && self.depends_on_state);
        let mut spare = list.filter(|_| self.depends_on_state).map_or(0, |list| rewriter.spare(list));
        let outer = rewriter.links.may_drop;
        self.start(&mut rewriter.env);
        let (first, allowed) = self.count.resolve(&rewriter.env).ok()?;
        let purpose = if self.tests { Purpose::TestCount } else { Purpose::Size };
        let count = rewriter.choose(nodes.len() as i128, |choices| choices.count(allowed, purpose));
        for position in 0..rewriter.reserve(to_count(allowed.clamp(count)))? {
            self.count.visit(&mut rewriter.env, first, position);
            let droppable = list.filter(|_| spare > 0 && position < nodes.len());
            rewriter.links.may_drop = may_drop_outer || droppable.is_some();
            let mark = rewriter.mark();
            let written = rewriter.steps(&self.body, rewriter.children(nodes.get(position).copied()));
            rewriter.links.may_drop = outer;
            if written.is_none() {
                let list = droppable.filter(|_| rewriter.recover(&mark))?;
                rewriter.links.drop_later(list, position);
                spare -= 1;
            }
        }
        if let Some(closing) = self.count.closing() {
            rewriter.layout.literal(closing);
            rewriter.layout.end_line();
        }
        Some(())
    }
}
