//! Forecasts the constructs that hold other steps.

use crate::format::ast::{Conditional, Count, Graph, Kind, OneOf, Polygon, Repeat, Sum};
use crate::format::draw::Sizing;
use crate::format::forecast::estimate::{Estimate, ONE, VarBounds};
use crate::format::forecast::forecaster::Forecaster;
use crate::format::forecast::{kinds, steps};
use crate::format::geometry::box_sides;
use crate::format::geometry::fits;
use crate::format::values::to_count;
use crate::model::Interval;

pub fn repeat(forecaster: &mut Forecaster, repeat: &Repeat, estimate: &mut Estimate) -> Option<()> {
    let count = match &repeat.count {
        Count::Written(extent) => forecaster.extent(extent)?,
        Count::Unwritten { least, most, .. } => {
            let count =
                Interval::new(forecaster.range(least).lo.max(0), forecaster.range(most).hi).nonempty()?;
            if repeat.tests { count } else { forecaster.held(count, Sizing::UNNAMED) }
        }
    };
    estimate.repeat(one_repetition(forecaster, repeat), count, repeat.varies())
}

/// Forecasts one repetition. Where it has a key, its variety is that of the key.
pub fn one_repetition(forecaster: &mut Forecaster, repeat: &Repeat) -> Option<Estimate> {
    let mut estimate = steps::walk(forecaster, &repeat.body)?;
    for keys in std::iter::once(&repeat.keys).chain(repeat.columns.iter().map(|column| &column.keys)) {
        let counts = keys
            .iter()
            .map(|(var, kind)| kinds::bounds_of(forecaster, *var, kind).map_or(0, |(_, count)| count));
        estimate.variety = estimate.variety.min(counts.reduce(i128::saturating_mul).unwrap_or(i128::MAX));
    }
    Some(estimate)
}

pub fn conditional(
    forecaster: &mut Forecaster,
    branches: &Conditional,
    estimate: &mut Estimate,
) -> Option<()> {
    let certain = branches.0.iter().position(|(condition, _)| forecaster.range(condition).lo > 0);
    let mut possible = if certain.is_none() { steps::walk(forecaster, &[]) } else { None };
    for (condition, body) in &branches.0[..certain.map_or(branches.0.len(), |last| last + 1)] {
        if forecaster.range(condition).hi > 0 {
            possible = possible.into_iter().chain(steps::walk(forecaster, body)).reduce(Estimate::either);
        }
    }
    estimate.add(&possible?, ONE);
    Some(())
}

pub fn one_of(forecaster: &mut Forecaster, one_of: &OneOf, estimate: &mut Estimate) -> Option<()> {
    let possible = one_of.alternatives.iter().filter_map(|body| steps::walk(forecaster, body));
    estimate.add(&possible.reduce(Estimate::either)?, ONE);
    Some(())
}

pub fn graph(forecaster: &mut Forecaster, graph: &Graph, estimate: &mut Estimate) -> Option<()> {
    let vertices = forecaster.extent(&graph.vertices)?;
    let possible =
        Interval::new(graph.traits.edge_counts(vertices.lo).lo, graph.traits.edge_counts(vertices.hi).hi);
    let edges = forecaster.extent(&graph.edges)?.meet(possible).nonempty()?;
    for end in graph.ends {
        forecaster.var_bounds[end.0] = VarBounds::of(Interval::new(0, vertices.hi));
    }
    // Vertices with no edge take no room in the input, but a program has to hold them.
    estimate.add_values(edges.plus(edges).plus(Interval::new(0, vertices.hi)), 1);
    estimate.repeat(steps::walk(forecaster, &graph.body), edges, false)
}

pub fn polygon(forecaster: &mut Forecaster, polygon: &Polygon, estimate: &mut Estimate) -> Option<()> {
    let count = forecaster.extent(&polygon.vertices)?.meet(Interval::new(3, i128::MAX)).nonempty()?;
    for (var, scalar) in polygon.axes.into_iter().zip(&polygon.kinds) {
        forecaster.var_bounds[var.0] = kinds::bounds_of(forecaster, var, &Kind::Scalar(scalar.clone()))?.0;
    }
    let sides = box_sides(polygon.axes.map(|var| forecaster.var_bounds[var.0].value));
    fits(polygon.traits, to_count(count.lo), sides).then_some(())?;
    estimate.add_values(count.plus(count), 1);
    estimate.repeat(steps::walk(forecaster, &polygon.body), count, false)
}

pub fn sum(forecaster: &mut Forecaster, sum: &Sum, estimate: &mut Estimate) -> Option<()> {
    // The limits are those from before the block, whose updates a walk does not keep.
    let mut inner = steps::walk(forecaster, &sum.body)?;
    let total = std::mem::replace(&mut inner.totals[sum.id.0], Interval::ZERO);
    estimate.add(&inner, ONE);
    let least = sum.least.as_ref().map_or(i128::MIN, |least| forecaster.range(least).lo);
    (total.lo <= forecaster.range(&sum.most).hi && total.hi >= least).then_some(())
}
