//! The searches that passes share: over chunks of a sequence, over a number, and along a trend.

use std::ops::Range;

use super::{Halt, Shrinker};
use crate::edit::Candidate;
use crate::format::Draft;

impl Shrinker<'_> {
    /// Offers ever smaller chunks to `remove`, from the end, so that what comes first is kept.
    ///
    /// `extent` gives the length of the sequence, and how much of it may go. After `patience`
    /// refusals in a row, the rest of that size is passed over.
    pub fn chunks(
        &mut self,
        patience: usize,
        extent: impl Fn(&Candidate) -> (usize, usize),
        mut remove: impl FnMut(&mut Self, &Candidate, Range<usize>) -> Result<bool, Halt>,
    ) -> Result<(), Halt> {
        let mut size = extent(&self.current).1;
        while size > 0 {
            let (mut end, mut refusals) = (usize::MAX, 0);
            while end > 0 && refusals < patience {
                let base = self.current();
                let (len, spare) = extent(&base);
                end = end.min(len);
                let start = end.saturating_sub(size.min(spare));
                if start == end {
                    break;
                }
                refusals = if remove(self, &base, start..end)? { 0 } else { refusals + 1 };
                end = start;
            }
            size = if size == 1 { 0 } else { size.div_ceil(2).min(extent(&self.current).1) };
        }
        Ok(())
    }

    /// Looks for the least distance below `distance` at which `draft` still fails.
    pub fn descend<'t>(&mut self, distance: i128, draft: impl Fn(i128) -> Draft<'t>) -> Result<bool, Halt> {
        self.descend_by(distance, |shrinker, at| shrinker.attempt(&draft(at)))
    }

    pub fn descend_by(
        &mut self,
        distance: i128,
        attempt: impl Fn(&mut Self, i128) -> Result<bool, Halt>,
    ) -> Result<bool, Halt> {
        let mut fails = |at: i128| Ok(at >= 0 && at < distance && attempt(self, at)?);
        if fails(0)? || fails(1)? {
            return Ok(true);
        }
        // Most values cannot go lower, which three runs show. A step of two keeps the parity.
        let mut nearer = None;
        for at in [distance - 1, distance - 2, distance / 2] {
            if nearer.is_none() && at > 1 && fails(at)? {
                nearer = Some(at);
            }
        }
        let Some(mut failing) = nearer else { return Ok(false) };
        let mut passing = 1_i128;
        while failing - passing > 1 {
            let leap = passing.saturating_mul(if passing < 16 { 2 } else { passing });
            let at = match failing / passing {
                _ if leap < failing => leap,
                ratio @ 5.. => passing * ratio.isqrt(),
                _ => passing.midpoint(failing),
            };
            *(if fails(at)? { &mut failing } else { &mut passing }) = at;
        }
        Ok(true)
    }

    /// Repeats the change since `before` in ever longer strides, since values that hold each other
    /// back would otherwise creep down by a little in each round.
    pub fn follow_trend(&mut self, before: &Candidate) -> Result<(), Halt> {
        let base = self.current();
        if base.tree().atoms.len() != before.tree().atoms.len() {
            return Ok(());
        }
        for stride in (0..i128::BITS - 1).map(|doublings| 1_i128 << doublings) {
            let mut draft = base.draft();
            for (id, atom) in base.free_atoms() {
                draft.add(id, atom.value.saturating_sub(before.tree().atom(id).value).saturating_mul(stride));
            }
            if !self.attempt(&draft)? {
                break;
            }
        }
        Ok(())
    }

    /// Stops at the first draft that is accepted.
    pub fn attempt_any<'t>(&mut self, drafts: impl IntoIterator<Item = Draft<'t>>) -> Result<bool, Halt> {
        for draft in drafts {
            if self.attempt(&draft)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Calls `visit` with each position from 0, on the input as it then is, until it returns `None`.
    pub fn each(
        &mut self,
        mut visit: impl FnMut(&mut Self, &Candidate, usize) -> Option<Result<bool, Halt>>,
    ) -> Result<(), Halt> {
        for position in 0.. {
            let base = self.current();
            let Some(outcome) = visit(self, &base, position) else { break };
            outcome?;
        }
        Ok(())
    }
}
