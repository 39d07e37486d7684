//! Forecasts the constructs that stand for nothing in the input.

use crate::format::ast::{Action, Addend, MemberRule, Quantifier, Require, Update};
use crate::format::expr::{Expr, Operand};
use crate::format::forecast::estimate::Estimate;
use crate::format::forecast::forecaster::Forecaster;
use crate::format::values::Key;
use crate::model::Interval;

/// A forecast goes through at most so many indexes.
const KNOWN_INDEXES: usize = 1 << 20;

pub fn require(forecaster: &mut Forecaster, require: &Require) -> Option<()> {
    forecaster.learn_bounds(&require.condition);
    (forecaster.range(&require.condition).hi > 0).then_some(())
}

pub fn quantifier(forecaster: &mut Forecaster, rule: &Quantifier) -> Option<()> {
    let [(counter, extent)] = &rule.counters[..] else { return Some(()) };
    let (first, last) = (forecaster.range(&extent.first), forecaster.range(&extent.last));
    let mut reads_unknown = false;
    rule.condition.each_operand(&mut |operand| {
        reads_unknown |= matches!(operand, Expr::Element(place, _) if place.var >= forecaster.unknown);
    });
    let mut may_hold = |indexes: Interval| {
        *forecaster.work += 1;
        forecaster.assume(*counter, indexes);
        forecaster.range(&rule.condition).hi > 0
    };
    match (first.as_point().zip(last.as_point()), rule.is_all) {
        (Some((first, last)), true) if !reads_unknown => {
            (first..=last).take(KNOWN_INDEXES).all(|index| {
                // An element that is missing may have any value, and so rules nothing out.
                may_hold(Interval::point(index))
            })
        }
        (Some((first, last)), false)
            if !reads_unknown && last.saturating_sub(first) < KNOWN_INDEXES as i128 =>
        {
            (first..=last).any(|index| may_hold(Interval::point(index)))
        }
        (_, true) => true,
        (_, false) => Interval::new(first.lo, last.hi).nonempty().is_some_and(may_hold),
    }
    .then_some(())
}

/// Steers the try after one that failed. For `all`, it must suit the members that earlier tries ran into.
/// For `any` it must suit one that was picked at random, which rules out more than the rule itself does.
pub fn member_rule(forecaster: &mut Forecaster, rule: &MemberRule) -> Option<()> {
    if !forecaster.is_unchanged(rule.source) {
        return Some(());
    }
    let collection = forecaster.env.collection(rule.source);
    let mut pending = collection
        .pending
        .iter()
        .filter(|(id, member)| *id == rule.names[0].0 && collection.contains(member));
    let may_hold = |(_, member): &(usize, Key)| {
        *forecaster.work += 1;
        let values = rule.names.iter().zip(member);
        values.for_each(|(&name, &value)| forecaster.assume(name, Interval::point(value)));
        forecaster.range(&rule.condition).hi > 0
    };
    pending.all(may_hold).then_some(())
}

pub fn addend(forecaster: &mut Forecaster, addend: &Addend, estimate: &mut Estimate) -> Option<()> {
    estimate.totals[addend.id.0] = estimate.totals[addend.id.0].plus(forecaster.range(&addend.term));
    Some(())
}

pub fn update(forecaster: &mut Forecaster, update: &Update) -> Option<()> {
    let before = if update.is_declaration { Interval::ZERO } else { forecaster.running(update.var) };
    let after = match &update.action {
        Action::None | Action::Assign(Operand::Sequence(_)) => before,
        Action::Assign(Operand::Value(value)) => forecaster.range(value),
        Action::Increase(amount) => before.plus(forecaster.range(amount)),
        Action::Add(_) => Interval::new(before.lo.max(1), before.hi.saturating_add(1)),
        Action::AddAll(_) => Interval::new(before.lo, i128::MAX),
        Action::Remove(_) => Interval::new((before.lo - 1).max(0), before.hi),
    };
    forecaster.update(update.var, after)
}
