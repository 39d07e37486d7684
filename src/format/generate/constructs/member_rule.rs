//! Checks a rule over the members of a collection, as in "no two segments overlap".
//!
//! Once the rule has refused many lines, their values are drawn so as to leave room for the later ones.
//!
//! A position should then be anywhere, and a width or a radius small. Which of the two a value is, is found
//! by trial: a choice stands until a few lines in a row are refused, so good choices stand longest.

use rand::prelude::*;

use crate::format::ast::{Construct, MemberRule, Single, Step};
use crate::format::expr::Op;
use crate::format::generate::generator::{Generator, Result};
use crate::format::generate::steering::Crowding;
use crate::format::generate::tuning::{
    CROWDED_PARTS, CROWDED_REFUSALS, FORGIVEN_WORK, LONG_BLOCK, PENDING_MEMBERS, REFUSALS_IN_A_ROW,
};
use crate::model::Interval;
use crate::patterns::uniform;

pub fn generate(generator: &mut Generator, rule: &MemberRule) -> Result<()> {
    let (member, effort) =
        rule.deciding_member(&mut generator.env).map_err(|error| generator.stuck(error))?;
    generator.effort.drawing += effort;
    let collection = generator.env.collection_mut(rule.source);
    if member.is_none() == rule.is_all {
        // A line that is accepted after a few tries must not bring the generator closer to giving up.
        let forgiven = if collection.pending.is_empty() { 0 } else { FORGIVEN_WORK };
        collection.pending.clear();
        generator.steering.forgiven += forgiven;
        return Ok(());
    }
    let members = collection.members();
    let mut picked = || members.get_index(generator.sampler.rng.random_range(0..members.len().max(1)));
    let next = member.or_else(|| Some(picked()?.0.clone()));
    collection.pending.truncate(if rule.is_all { PENDING_MEMBERS - 1 } else { 0 });
    collection.pending.splice(..0, next.map(|member| (rule.names[0].0, member)));
    if rule.is_all {
        note_refusal(generator, rule);
    }
    Err(generator.stuck("no values were found that meet this requirement"))
}

/// In a long block, lines in any style would take the room of the later ones before many were refused.
pub fn foresee_crowding(generator: &mut Generator, body: &[Step], count: i128) {
    for step in body.iter().filter(|_| count > LONG_BLOCK) {
        if let Construct::MemberRule(rule @ MemberRule { is_all: true, .. }) = &step.construct {
            generator.env.collection_mut(rule.source).refusals += CROWDED_REFUSALS + 1;
            choose_crowding(generator, rule);
        }
    }
}

fn note_refusal(generator: &mut Generator, rule: &MemberRule) {
    let collection = generator.env.collection_mut(rule.source);
    collection.refusals += 1;
    if collection.refusals > CROWDED_REFUSALS && collection.pending.len() >= REFUSALS_IN_A_ROW {
        choose_crowding(generator, rule);
    }
}

fn choose_crowding(generator: &mut Generator, rule: &MemberRule) {
    for &var in &rule.uses {
        let crowding = Crowding { source: rule.source, is_small: generator.sampler.rng.random_bool(0.3) };
        generator.steering.crowding.insert(var, crowding);
    }
}

/// A value of `range`, if a rule keeps refusing the lines that it is on.
pub fn uncrowded(generator: &mut Generator, single: &Single, range: Interval) -> Option<i128> {
    let Crowding { source, is_small } = *generator.steering.crowding.get(&single.var)?;
    let collection = Some(generator.env.collection(source)).filter(|it| it.refusals > CROWDED_REFUSALS)?;
    let is_upper_end = generator.ast.vars[single.var.0].range.ends_range
        || matches!(single.relations[..], [(_, Op::Less | Op::AtMost)]);
    let starts_range = generator.ast.vars.get(single.var.0 + 1).is_some_and(|next| next.range.ends_range);
    let parts = match is_upper_end || (is_small && !starts_range && single.onward.is_empty()) {
        true => CROWDED_PARTS * collection.len().max(1) as u128,
        false => 1,
    };
    let width = (range.width() / parts).max(range.width().min(2));
    Some(uniform(generator.sampler.rng, Interval::new(range.lo, range.lo.saturating_add_unsigned(width))))
}
