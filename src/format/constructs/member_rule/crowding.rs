//! Once a rule has refused many lines, their values are drawn without styles, and so as to take little room.
//!
//! A position should then be anywhere, and a width or a radius small. Which of the two a value is, is found by
//! trial: a choice stands until a few lines in a row are refused, so good choices stand longest.

use rand::prelude::*;

use super::MemberRule;
use crate::format::constructs::single::Single;
use crate::format::prelude::*;

/// Small cases seldom have so many refusals, and keep their styles.
const REFUSALS: usize = 40;
const IN_A_ROW: usize = 3;
const LONG_BLOCK: i128 = 200;
/// The small values of all members together take about one such part of their range, times a logarithm.
const PARTS: u128 = 256;

#[derive(Clone, Copy)]
pub struct Crowding {
    source: VarId,
    is_small: bool,
}

impl Generator<'_> {
    /// In a long block, lines in any style would take the room of the later ones before many were refused.
    pub fn foresee_crowding(&mut self, body: &[Step], count: i128) {
        for step in body.iter().filter(|_| count > LONG_BLOCK) {
            if let Construct::MemberRule(rule @ MemberRule { is_all: true, .. }) = &step.construct {
                self.env.collection_mut(rule.source).refusals += REFUSALS + 1;
                self.choose_crowding(rule);
            }
        }
    }

    pub(super) fn note_refusal(&mut self, rule: &MemberRule) {
        let collection = self.env.collection_mut(rule.source);
        collection.refusals += 1;
        if collection.refusals > REFUSALS && collection.pending.len() >= IN_A_ROW {
            self.choose_crowding(rule);
        }
    }

    fn choose_crowding(&mut self, rule: &MemberRule) {
        for &var in &rule.uses {
            let crowding = Crowding { source: rule.source, is_small: self.rng.random_bool(0.3) };
            self.state.crowding.insert(var, crowding);
        }
    }

    /// A value of `range`, if a rule keeps refusing the lines that it is on.
    pub fn uncrowded(&mut self, single: &Single, range: Interval) -> Option<i128> {
        let Crowding { source, is_small } = *self.state.crowding.get(&single.var)?;
        let collection = Some(self.env.collection(source)).filter(|it| it.refusals > REFUSALS)?;
        let is_upper_end = self.format.vars[single.var.0].ends_range
            || matches!(single.relations[..], [(_, Op::Less | Op::AtMost)]);
        let starts_range = self.format.vars.get(single.var.0 + 1).is_some_and(|next| next.ends_range);
        let parts = match is_upper_end || (is_small && !starts_range && single.onward.is_empty()) {
            true => PARTS * collection.len().max(1) as u128,
            false => 1,
        };
        let width = (range.width() / parts).max(range.width().min(2));
        Some(uniform(self.rng, Interval::new(range.lo, range.lo.saturating_add_unsigned(width))))
    }
}
