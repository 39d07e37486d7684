//! Looks ahead over the steps still to come, with a range for each value that is not drawn yet.
//!
//! It errs only towards "possible", so what it rules out need never be tried.

use smallvec::smallvec;

use super::draw::{Draw, Sizing};
use super::outlook::{Hull, ONE, Outlook};
use crate::format::Format;
use crate::format::ast::{
    Action, Array, Axis, Count, Extent, Graph, Kind, Repeat, Role, Single, Step, VarId,
};
use crate::format::env::Env;
use crate::format::expr::{Expr, Op};
use crate::format::interval::Interval;

/// How far the sizes to come are taken to go.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Sizes {
    Any,
    Capped,
    Grown,
}

pub struct Forecast<'a> {
    pub format: &'a Format,
    pub env: &'a Env<'a>,
    pub draw: &'a Draw,
    pub sizes: Sizes,
    /// Variables from this one on stand for their hulls.
    pub unknown: VarId,
    pub hulls: &'a mut [Hull],
    /// A measure of `unknown`, by its position, that is taken to lie in a range.
    pub assumed: Option<(usize, Interval)>,
    pub work: &'a mut usize,
}

impl Forecast<'_> {
    /// `None` where the steps cannot be satisfied.
    pub fn walk(&mut self, steps: &[Step]) -> Option<Outlook> {
        let mut outlook = Outlook { totals: smallvec![Interval::ZERO; self.format.sums + 1], variety: 1 };
        *self.work += steps.len();
        steps.iter().try_for_each(|step| self.step(&step.action, &mut outlook))?;
        Some(outlook)
    }

    fn step(&mut self, action: &Action, outlook: &mut Outlook) -> Option<()> {
        match action {
            Action::Literal(_) | Action::EndLine => {}
            Action::Single(single) => self.single(single, outlook)?,
            Action::Array(array) => self.array(array, outlook)?,
            Action::Grid(grid) => {
                let len = self.extent(&grid.rows)?;
                let items = len.times(self.extent(&grid.columns)?);
                self.hulls[grid.var.0] = Hull { value: grid.characters.hull(), len, items };
                outlook.weigh(items, i128::MAX);
                (items.hi >= grid.once.len() as i128).then_some(())?;
            }
            Action::Cell(cell, Axis::Row) => {
                let matches = self.range(&cell.matches).meet(Interval::new(1, i128::MAX)).nonempty()?;
                (self.hulls[cell.row.0], self.hulls[cell.column.0]) =
                    (Hull::of(Interval::NATURAL), Hull::of(Interval::NATURAL));
                outlook.weigh(ONE, matches.hi);
            }
            Action::Cell(cell, Axis::Column) => {
                self.hulls[cell.column.0] = Hull::of(Interval::NATURAL);
                outlook.weigh(ONE, 1);
            }
            Action::Graph(graph) => self.graph(graph, outlook)?,
            Action::Repeat(repeat) => self.repeat(repeat, outlook)?,
            Action::OneOf(one_of) => {
                let possible = one_of.alternatives.iter().filter_map(|body| self.walk(body));
                outlook.add(&possible.reduce(Outlook::either)?, ONE);
            }
            Action::If(branches) => {
                let certain = branches.iter().position(|(condition, _)| self.range(condition).lo > 0);
                let mut possible = if certain.is_none() { self.walk(&[]) } else { None };
                for (condition, body) in &branches[..certain.map_or(branches.len(), |last| last + 1)] {
                    if self.range(condition).hi > 0 {
                        possible = possible.into_iter().chain(self.walk(body)).reduce(Outlook::either);
                    }
                }
                outlook.add(&possible?, ONE);
            }
            Action::Require(condition) => (self.range(condition).hi > 0).then_some(())?,
            Action::Limited(sum, limit, body) => {
                let mut inner = self.walk(body)?;
                (std::mem::replace(&mut inner.totals[sum.0], Interval::ZERO).lo <= self.range(limit).hi)
                    .then_some(())?;
                outlook.add(&inner, ONE);
            }
            Action::Tally(sum, term) => outlook.totals[sum.0] = outlook.totals[sum.0].plus(self.range(term)),
        }
        Some(())
    }

    fn single(&mut self, single: &Single, outlook: &mut Outlook) -> Option<()> {
        let (mut hull, count) = self.kind(single.var, &single.kind)?;
        (count > single.relations.len() as i128 || single.relations.iter().all(|(_, op)| *op != Op::Unequal))
            .then_some(())?;
        if let Kind::Scalar(_) = single.kind {
            for &(earlier, op) in &single.relations {
                let earlier = self.range(&Expr::Var(earlier));
                match op {
                    Op::Less | Op::AtMost => {
                        hull.value.lo = hull.value.lo.max(earlier.lo.checked_add((op == Op::Less).into())?)
                    }
                    Op::Greater | Op::AtLeast => {
                        hull.value.hi = hull.value.hi.min(earlier.hi.checked_sub((op == Op::Greater).into())?)
                    }
                    _ => {}
                }
            }
            hull.value = self.sized(single.var, hull.value.nonempty()?);
        }
        self.hulls[single.var.0] = hull;
        // Of all pairs, about half are in order.
        let (choices, orders) = match single.relations.last() {
            None => (count, 1),
            Some((_, Op::Unequal)) => (count - single.relations.len() as i128, 1),
            Some((_, Op::Less | Op::Greater)) => (count - 1, 2),
            Some(_) => (count.saturating_add(1), 2),
        };
        outlook.weigh(hull.items, choices);
        if outlook.variety < i128::MAX {
            outlook.variety /= orders;
        }
        Some(())
    }

    fn array(&mut self, array: &Array, outlook: &mut Outlook) -> Option<()> {
        let rows = array.rows.as_ref().map_or(Some(ONE), |rows| self.extent(rows))?;
        let columns = self.extent(&array.extent).or((rows.lo == 0).then_some(Interval::ZERO))?;
        let may_be_empty = rows.lo == 0 || columns.lo == 0;
        let element =
            self.kind(array.var, &array.kind).filter(|(_, count)| !array.distinct || *count >= columns.lo);
        let (element, _) = element.or(may_be_empty.then_some((Hull::of(Interval::ZERO), 0)))?;
        let items = rows.times(columns).times(element.items);
        let len = if array.rows.is_some() { rows } else { columns };
        self.hulls[array.var.0] = Hull { value: self.sized(array.var, element.value), len, items };
        outlook.weigh(items, i128::MAX);
        Some(())
    }

    /// The hull of one value of a kind, and at most how many different ones there are.
    fn kind(&mut self, var: VarId, kind: &Kind) -> Option<(Hull, i128)> {
        let narrowed = self.format.vars[var.0].narrowed;
        match kind {
            Kind::Scalar(scalar) => {
                let ranges =
                    scalar.options.iter().map(|[lo, hi]| Interval::new(self.range(lo).lo, self.range(hi).hi));
                let ranges =
                    ranges.filter_map(|range| range.meet(narrowed.unwrap_or(Interval::ANY)).nonempty());
                let counted = ranges.map(|range| (range, 1_i128.saturating_add_unsigned(range.width())));
                let (value, count) = counted.reduce(|a, b| (a.0.join(b.0), a.1.saturating_add(b.1)))?;
                Some((Hull::of(value), count))
            }
            Kind::Text(text) => {
                let (mut len, mut count) = (Interval::ZERO, 1_i128);
                for part in &text.parts {
                    let least = self.range(&part.least);
                    let most = part.most.as_ref().map_or(least, |most| self.range(most));
                    let lengths = Interval::new(least.lo.max(0), most.hi).nonempty()?;
                    let longest = part.class.count().saturating_pow(lengths.hi.min(128) as u32);
                    count = count
                        .saturating_mul(longest)
                        .saturating_mul((lengths.hi - lengths.lo).saturating_add(1));
                    len = len.plus(lengths);
                }
                let len = len.meet(narrowed.unwrap_or(Interval::ANY)).nonempty()?;
                let is_free = text.parts.iter().any(|part| part.most.is_some());
                let sizing = Sizing { role: Role::Size, is_set: narrowed.is_some() || !is_free };
                Some((
                    Hull::many(Interval::NATURAL, if is_free { self.held(len, sizing) } else { len }),
                    count,
                ))
            }
        }
    }

    fn sized(&self, var: VarId, range: Interval) -> Interval {
        super::sizing(self.format, var).map_or(range, |sizing| self.held(range, sizing))
    }

    fn held(&self, range: Interval, sizing: Sizing) -> Interval {
        match self.sizes {
            Sizes::Any => range,
            Sizes::Capped => self.draw.capped(range, sizing),
            Sizes::Grown => self.draw.grown(range, sizing),
        }
    }

    fn extent(&mut self, extent: &Extent) -> Option<Interval> {
        let (first, last) = (self.range(&extent.first), self.range(&extent.last));
        let count = last.plus(first.negated()).plus(ONE);
        let Some(counter) = extent.counter else { return count.meet(Interval::NATURAL).nonempty() };
        self.hulls[counter.0] = Hull::of(Interval::new(first.lo, last.hi.max(first.lo)));
        Some(Interval::new(count.lo.max(0), count.hi.max(0)))
    }

    fn graph(&mut self, graph: &Graph, outlook: &mut Outlook) -> Option<()> {
        let vertices = self.extent(&graph.vertices)?;
        let possible =
            Interval::new(graph.traits.edge_counts(vertices.lo).lo, graph.traits.edge_counts(vertices.hi).hi);
        let edges = self.extent(&graph.edges)?.meet(possible).nonempty()?;
        for end in graph.ends {
            self.hulls[end.0] = Hull::of(Interval::new(0, vertices.hi));
        }
        // Vertices with no edge take no room in the input, but a program has to hold them.
        outlook.weigh(edges.plus(edges).plus(Interval::new(0, vertices.hi)), 1);
        repeated(self.walk(&graph.body), edges, false, outlook)
    }

    fn repeat(&mut self, repeat: &Repeat, outlook: &mut Outlook) -> Option<()> {
        let count = match &repeat.count {
            Count::Written(extent) => self.extent(extent)?,
            Count::Unwritten { least, most, .. } => {
                let count = Interval::new(self.range(least).lo.max(0), self.range(most).hi).nonempty()?;
                if repeat.tests {
                    count
                } else {
                    self.held(count, Sizing { role: Role::Size, is_set: false })
                }
            }
        };
        repeated(self.repetition(repeat), count, repeat.distinct, outlook)
    }

    /// One repetition, whose variety is that of its key where it has one.
    pub fn repetition(&mut self, repeat: &Repeat) -> Option<Outlook> {
        let mut outlook = self.walk(&repeat.body)?;
        let counts =
            repeat.key_items().map(|key| self.kind(key.var, &key.kind).map_or(0, |(_, count)| count));
        outlook.variety = outlook.variety.min(counts.reduce(i128::saturating_mul).unwrap_or(i128::MAX));
        Some(outlook)
    }
}

fn repeated(body: Option<Outlook>, count: Interval, distinct: bool, outlook: &mut Outlook) -> Option<()> {
    let Some(mut inner) = body else { return (count.lo == 0).then_some(()) };
    // A repetition takes time even where it holds no value.
    inner.totals[0] = Interval::new(inner.totals[0].lo.max(1), inner.totals[0].hi.max(1));
    outlook.add(&inner, count);
    (!distinct || count.lo <= inner.variety).then_some(())
}
