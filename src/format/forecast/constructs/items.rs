//! Forecasts the constructs that give one variable its value.

use crate::format::ast::{
    Array, Axis, Cell, Grid, Huge, Kind, Literal, Member, Parents, Rearrangement, Root, Single, Supply, Table,
};
use crate::format::expr::{Expr, Op};
use crate::format::forecast::estimate::{Estimate, ONE, VarBounds};
use crate::format::forecast::forecaster::Forecaster;
use crate::format::forecast::kinds;
use crate::format::values::to_count;
use crate::model::Interval;

pub fn single(forecaster: &mut Forecaster, single: &Single, estimate: &mut Estimate) -> Option<()> {
    let (mut hull, count) = kinds::bounds_of(forecaster, single.var, &single.kind)?;
    (count > single.relations.len() as i128 || single.relations.iter().all(|(_, op)| *op != Op::Unequal))
        .then_some(())?;
    if let Kind::Scalar(_) = single.kind {
        for &(earlier, op) in &single.relations {
            let earlier = forecaster.range(&Expr::Var(earlier));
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
        hull.value =
            forecaster.sized(single.var, forecaster.within_learnt_bounds(single.var, hull.value).nonempty()?);
    }
    if let Some(member) = &single.member {
        hull.value = member_range(forecaster, member, hull.value)?;
    }
    forecaster.var_bounds[single.var.0] = hull;
    // Of all pairs, about half are in order.
    let (choices, orders) = match single.relations.last() {
        None => (count, 1),
        Some((_, Op::Unequal)) => (count - single.relations.len() as i128, 1),
        Some((_, Op::Less | Op::Greater)) => (count - 1, 2),
        Some(_) => (count.saturating_add(1), 2),
    };
    estimate.add_values(hull.items, choices);
    if estimate.variety < i128::MAX {
        estimate.variety /= orders;
    }
    Some(())
}

/// What is left of this value's range.
fn member_range(forecaster: &Forecaster, member: &Member, range: Interval) -> Option<Interval> {
    let is_collection = forecaster.ast.vars[member.source.0].is_collection();
    match (member.is_in, forecaster.is_unchanged(member.source)) {
        (false, _) => Some(range),
        _ if is_collection && forecaster.running(member.source).hi == 0 => None,
        (_, true) if !member.has_text() && member.at < 2 => {
            range.meet(forecaster.env.collection(member.source).hull(member.at)?).nonempty()
        }
        (_, false) if !is_collection && forecaster.var_bounds[member.source.0].items.hi == 0 => None,
        _ => Some(range),
    }
}

pub fn huge(forecaster: &mut Forecaster, huge: &Huge, estimate: &mut Estimate) -> Option<()> {
    forecaster.var_bounds[huge.var.0] = VarBounds::of(Interval::ANY);
    estimate.add_values(ONE, i128::MAX);
    Some(())
}

pub fn array(forecaster: &mut Forecaster, array: &Array, estimate: &mut Estimate) -> Option<()> {
    let rows = array.rows.as_ref().map_or(Some(ONE), |rows| forecaster.extent(rows))?;
    let columns = forecaster.extent(&array.extent).or((rows.lo == 0).then_some(Interval::ZERO))?;
    let may_be_empty = rows.lo == 0 || columns.lo == 0;
    let element = kinds::bounds_of(forecaster, array.var, &array.kind)
        .filter(|(_, count)| !array.distinct || *count >= columns.lo);
    let (element, _) = element.or(may_be_empty.then_some((VarBounds::of(Interval::ZERO), 0)))?;
    let items = rows.times(columns).times(element.items);
    let len = if array.rows.is_some() { rows } else { columns };
    forecaster.var_bounds[array.var.0] =
        VarBounds { value: forecaster.sized(array.var, element.value), len, items };
    estimate.add_values(items, i128::MAX);
    Some(())
}

pub fn table(forecaster: &mut Forecaster, ruled: &Table, estimate: &mut Estimate) -> Option<()> {
    let (rows, columns) = (forecaster.extent(&ruled.rows)?, forecaster.extent(&ruled.array.extent)?);
    let (element, values) = kinds::bounds_of(forecaster, ruled.array.var, &ruled.array.kind)
        .unwrap_or((VarBounds::of(Interval::ZERO), 0));
    let fixed = ruled.traits.fixed_value().into_iter().map(|value| forecaster.range(value));
    let (value, items) = (fixed.fold(element.value, Interval::join), rows.times(columns));
    forecaster.var_bounds[ruled.array.var.0] = VarBounds { value, len: rows, items };
    estimate.add_values(items, i128::MAX);
    ruled.traits.may_hold(rows, columns, values).then_some(())
}

pub fn grid(forecaster: &mut Forecaster, grid: &Grid, estimate: &mut Estimate) -> Option<()> {
    let len = forecaster.extent(&grid.rows)?;
    let columns = forecaster.extent(&grid.columns)?;
    let fixed = grid.traits.fixed_value().into_iter().map(|value| forecaster.range(value));
    let (value, items) = (fixed.fold(grid.characters.hull(), Interval::join), len.times(columns));
    forecaster.var_bounds[grid.var.0] = VarBounds { value, len, items };
    estimate.add_values(items, i128::MAX);
    let [height, width] = [len, columns].map(|side| grid.traits.inner(to_count(side.hi)));
    (height.saturating_mul(width) >= grid.once.len()
        && grid.traits.may_hold(len, columns, grid.characters.count()))
    .then_some(())
}

pub fn cell(forecaster: &mut Forecaster, cell: &Cell, estimate: &mut Estimate) -> Option<()> {
    let choices = match cell.axis {
        Axis::Row => forecaster.range(&cell.matches).meet(Interval::new(1, i128::MAX)).nonempty()?.hi,
        Axis::Column => 1,
    };
    forecaster.var_bounds[cell.var().0..=cell.column.0].fill(VarBounds::of(Interval::NATURAL));
    estimate.add_values(ONE, choices);
    Some(())
}

pub fn parents(forecaster: &mut Forecaster, tree: &Parents, estimate: &mut Estimate) -> Option<()> {
    let len = forecaster.extent(&tree.extent)?;
    let last = forecaster.range(&tree.scalar.options.last()?[1]).hi;
    let lowest = if let Root::Marked(mark) = tree.root { mark } else { tree.base };
    forecaster.var_bounds[tree.var.0] = VarBounds::many(Interval::new(lowest, last), len);
    estimate.add_values(len, i128::MAX);
    (last >= tree.base).then_some(())
}

pub fn rearrangement(
    forecaster: &mut Forecaster,
    rearranged: &Rearrangement,
    estimate: &mut Estimate,
) -> Option<()> {
    let (available, value) = match &rearranged.source {
        Supply::Elements(var, len) if *var >= forecaster.unknown => {
            (forecaster.range(len), forecaster.var_bounds[var.0].value)
        }
        Supply::Elements(_, len) => (forecaster.range(len), Interval::ANY),
        Supply::Each(scalar, times) => {
            let times = forecaster.range(times).meet(Interval::NATURAL).nonempty()?;
            let ranges = scalar.options.iter().map(|[lo, hi]| (forecaster.range(lo), forecaster.range(hi)));
            let each = ranges.map(|(lo, hi)| (hi.plus(lo.negated()).plus(ONE), Interval::new(lo.lo, hi.hi)));
            // Ranges may overlap, so together they hold at least as much as the largest.
            let (count, value) = each.fold((Interval::ZERO, None), |(sum, hull), (count, value)| {
                let sum = Interval::new(sum.lo.max(count.lo), sum.hi.saturating_add(count.hi.max(0)));
                (sum, Some(value.join(hull.unwrap_or(value))))
            });
            let count = scalar.fixed.as_ref().map_or(count, |domain| Interval::point(domain.count()));
            (count.times(times), value?.nonempty().unwrap_or(Interval::ZERO))
        }
    };
    let len = match &rearranged.extent {
        Some(extent) => forecaster.extent(extent)?.meet(available).nonempty()?,
        None => available.meet(Interval::NATURAL).nonempty()?,
    };
    let items = if let Kind::Text(_) = rearranged.kind { Interval::new(len.lo, i128::MAX) } else { len };
    forecaster.var_bounds[rearranged.var.0] = VarBounds { value, len, items };
    estimate.add_values(len, i128::MAX);
    Some(())
}

pub fn literal(literal: &Literal, estimate: &mut Estimate) -> Option<()> {
    estimate.fewest_values = estimate.fewest_values.saturating_add(literal.is_value.into());
    Some(())
}
