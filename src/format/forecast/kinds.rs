//! The bounds of one number, word, character or string.

use super::estimate::VarBounds;
use super::forecaster::Forecaster;
use crate::format::ast::{Kind, Scalar, Spacing};
use crate::format::draw::Sizing;
use crate::format::expr::VarId;
use crate::format::values::{Domain, Sieve};
use crate::model::Interval;

/// The bounds of one value of a kind, and at most how many different values there are.
pub fn bounds_of(forecaster: &mut Forecaster, var: VarId, kind: &Kind) -> Option<(VarBounds, i128)> {
    let narrowed = forecaster.ast.vars[var.0].narrowed;
    match kind {
        Kind::Scalar(scalar) => {
            let ranges = scalar
                .options
                .iter()
                .map(|[lo, hi]| Interval::new(forecaster.range(lo).lo, forecaster.range(hi).hi));
            let ranges = ranges.filter_map(|range| range.meet(narrowed.unwrap_or(Interval::ANY)).nonempty());
            let counted = ranges.map(|range| (range, 1_i128.saturating_add_unsigned(range.width())));
            let (value, count) = counted.reduce(|a, b| (a.0.join(b.0), a.1.saturating_add(b.1)))?;
            let (value, count) = spaced(forecaster, scalar, value, count)?;
            Some((VarBounds::of(value), count))
        }
        Kind::Text(text) => {
            let (mut len, mut count) = (Interval::ZERO, 1_i128);
            for part in &text.parts {
                let least = forecaster.range(&part.least);
                let most = part.most.as_ref().map_or(least, |most| forecaster.range(most));
                let lengths = Interval::new(least.lo.max(0), most.hi).nonempty()?;
                let longest = part.class.count().saturating_pow(lengths.hi.min(128) as u32);
                count =
                    count.saturating_mul(longest).saturating_mul((lengths.hi - lengths.lo).saturating_add(1));
                len = len.plus(lengths);
            }
            if let Some(word) = &text.word {
                let parts = word.parts.iter().map(|part| forecaster.range(&part.least).lo.max(0));
                len.lo = parts.fold(0, i128::saturating_add).max(len.lo);
            }
            let len = text.allowed_lengths(len.meet(narrowed.unwrap_or(Interval::ANY))).nonempty()?;
            let is_free = text.parts.iter().any(|part| part.most.is_some());
            let sizing = Sizing {
                is_set: narrowed.is_some() || !is_free,
                ..Sizing::of_length(&forecaster.ast.vars[var.0])
            };
            Some((
                VarBounds::many(Interval::NATURAL, if is_free { forecaster.held(len, sizing) } else { len }),
                count,
            ))
        }
    }
}

/// What a spacing leaves of a scalar's range, and of its count of values.
fn spaced(
    forecaster: &Forecaster,
    scalar: &Scalar,
    range: Interval,
    count: i128,
) -> Option<(Interval, i128)> {
    let count = match scalar.among {
        Some((source, true)) if forecaster.is_unchanged(source) => {
            count.min(forecaster.env.collection(source).members().len() as i128)
        }
        Some((source, true)) if forecaster.ast.vars[source.0].is_collection() => {
            count.min(forecaster.running(source).hi)
        }
        Some((source, true)) => count.min(forecaster.var_bounds[source.0].items.hi),
        _ => count,
    };
    (count > 0).then_some(())?;
    let domain = match (&scalar.spacing, &scalar.fixed) {
        (None, _) => return Some((range, count)),
        (_, Some(fixed)) => fixed.within(range),
        (Some(Spacing::Parity(residue)), _) => Domain::from(range).sieved(Sieve::step(2, *residue)),
        (Some(Spacing::Prime), _) => Domain::from(range).sieved(Sieve::primes()),
        (Some(Spacing::Step(step)), _) => {
            let ranges = scalar.options.len() as i128;
            let steps = (count - ranges).max(0) / forecaster.range(step).lo.max(1);
            return Some((range, count.min(steps + ranges)));
        }
    };
    Some((domain.hull().nonempty()?, count.min(domain.count())))
}
