//! Goes back and draws again where a step cannot be satisfied, within a bounded effort.

use rand::prelude::*;
use smallvec::SmallVec;

use super::attempts::Attempts;
use super::draw::Sizing;
use super::repetitions::Quota;
use super::{Generator, Mode, Result, TRIES};
use crate::format::ast::{Step, VarId};
use crate::format::constructs::Construct;
use crate::format::env::Checkpoint;
use crate::format::error::Diagnostic;
use crate::format::syntax::construct::Shape;
use crate::model::Interval;
use crate::model::Size;
use crate::patterns::uniform;

/// How much work may be thrown away in retries, besides an allowance for each value that is kept.
const WASTE: usize = 1_000_000;
/// The retries of a block in which each try throws much work away.
const COSTLY_TRIES: usize = 16;
/// The retries for a change of state that has left its corridor.
const STEERED_TRIES: usize = 6;

/// After so many retries, sizes may pass `--size`: the format may leave no other way.
pub const RETRIES_WITHIN_CAP: u32 = 100;

/// A step that could not be satisfied.
pub struct Stuck {
    pub diagnostic: Diagnostic,
    /// The variables whose values may have caused it.
    pub needs: Vec<VarId>,
}

pub struct Mark {
    written: usize,
    state: Checkpoint,
    quotas: SmallVec<[Quota; 2]>,
    tests: Option<u64>,
    sizes: usize,
    work: usize,
}

impl<'f> Generator<'f> {
    /// Where a step fails, goes back to one in this block that it depends on.
    pub fn block(&mut self, steps: &'f [Step]) -> Result<()> {
        let (outer, wasted) = ((self.retry_depth, self.is_uniform), self.wasted);
        let mut marks = SmallVec::<[(usize, Mark); 2]>::new();
        let (mut position, mut tries) = (0, 0);
        // The error to report is that of the latest step reached in any try.
        let mut furthest: Option<(usize, Diagnostic)> = None;
        let outcome = loop {
            let Some(step) = steps.get(position) else { break self.check_floors() };
            if step.declares().is_some_and(|var| self.is_worth_redrawing(var))
                || !step.changes.is_empty()
                || has_floor(step)
            {
                marks.push((position, self.mark()));
            }
            position += 1;
            let outcome = self.step(step, &steps[position..]);
            let outcome =
                if position == steps.len() { outcome.and_then(|()| self.check_floors()) } else { outcome };
            let Err(mut stuck) = outcome else { continue };
            stuck.needs.extend(&step.uses);
            let causes = stuck.causes_among(marks.iter().map(|(at, _)| &steps[*at]));
            let reported = furthest.take().filter(|(at, _)| *at >= position);
            let reported = reported.unwrap_or_else(|| (position, stuck.diagnostic.clone()));
            tries += 1;
            if causes.is_empty() || tries > self.most_tries(step, self.wasted - wasted) || self.has_given_up()
            {
                stuck.diagnostic = reported.1;
                break Err(stuck);
            }
            furthest = Some(reported);
            // The latest is the cheapest to redo, but an earlier one may be the cause.
            let cause = causes[if tries <= 2 { 0 } else { self.rng.random_range(0..causes.len()) }];
            self.rewind(&marks[cause].1);
            position = marks[cause].0;
            marks.truncate(cause);
            (self.retry_depth, self.is_uniform) = (outer.0 + tries as u32, outer.1 || tries % 2 == 0);
            self.change_styles();
        };
        (self.retry_depth, self.is_uniform) = outer;
        outcome
    }

    fn is_worth_redrawing(&self, var: VarId) -> bool {
        let var = &self.format.vars[var.0];
        var.mentioned && !(var.is_constant && self.mode == Mode::Example)
    }

    /// How often a block may be retried for the sake of `failed`, after retries that threw `wasted` away.
    fn most_tries(&mut self, failed: &Step, wasted: usize) -> usize {
        let is_futile = match self.mode {
            // Before much is thrown away, find out whether the format has any case at all.
            Mode::Plain | Mode::Careful => self.work() > WASTE && self.has_no_example(),
            // A rule may be met by chance on another try. A block that failed at length seldom is.
            Mode::Example => self.work() > 8 * WASTE && !matches!(failed.shape(), Shape::Unwritten),
            Mode::Limited { .. } => wasted > WASTE / 10,
        };
        match is_futile {
            true => 0,
            // A corridor is only preferred, and blocks within blocks would multiply their tries.
            false if !self.state.corridors.is_empty() && !failed.changes.is_empty() => STEERED_TRIES,
            false if wasted > WASTE => COSTLY_TRIES,
            false => TRIES,
        }
    }

    fn has_no_example(&mut self) -> bool {
        let example = Attempts::new(self.format, self.stop).example();
        self.is_stopped |= example.is_none();
        !matches!(example, Some(Ok(_)))
    }

    /// Draws until `draw` gives something that differs as it must from what came before.
    pub fn until_new<T>(
        &mut self,
        tries: usize,
        mut draw: impl FnMut(&mut Self) -> Result<Option<T>>,
    ) -> Result<T> {
        let (outer, step) = ((self.retry_depth, self.is_uniform), self.step);
        let (mut outcome, wasted) = (Ok(None), self.wasted);
        for miss in 0..tries {
            let mark = self.mark();
            self.drawing += 1;
            outcome = draw(self);
            if !matches!(outcome, Ok(None)) || self.has_given_up() {
                break;
            }
            self.rewind(&mark);
            (self.retry_depth, self.is_uniform) = (outer.0.max(miss.min(3) as u32), true);
        }
        ((self.retry_depth, self.is_uniform), self.step) = (outer, step);
        // Drawing all of n values takes about n log n draws, which is no sign of a format in trouble.
        if matches!(outcome, Ok(Some(_))) {
            self.wasted = wasted;
        }
        outcome?.ok_or_else(|| {
            let mut stuck = self.stuck("too few different values are possible here");
            stuck.needs.extend((0..step.first_var.0).map(VarId));
            stuck
        })
    }

    /// Tries something that is only preferred. If it fails, nothing of it is left.
    pub fn succeeds(&mut self, attempt: impl FnOnce(&mut Self) -> Result<()>) -> bool {
        let (mark, step) = (self.mark(), self.step);
        let has_failed = attempt(self).is_err();
        if has_failed {
            self.rewind(&mark);
            self.step = step;
        }
        !has_failed
    }

    /// Draws a size. Retries try smaller ones, and at last ones above the cap.
    pub fn size(&mut self, mut range: Interval, sizing: Sizing) -> i128 {
        if let Mode::Limited { step, limit } = self.mode
            && step == self.step.span.start
        {
            range.hi = range.clamp(limit);
        }
        let mut draw = self.draw;
        if let Size::AtMost(cap) = &mut draw.cap
            && self.retry_depth > RETRIES_WITHIN_CAP
        {
            *cap = (*cap).max(1).saturating_mul(2 << ((self.retry_depth - RETRIES_WITHIN_CAP) / 10).min(20));
        }
        let mut range = match self.retry_depth >= 3 && draw.cap != Size::Max && self.rng.random() {
            true => draw.capped(range, sizing),
            false => draw.grown(range, sizing),
        };
        if self.retry_depth == 0 {
            return draw.size(self.rng, range, sizing.purpose);
        }
        if !self.is_uniform {
            let halvings =
                self.rng.random_range(0..=(2 * self.retry_depth).min(range.width().max(1).ilog2()));
            range.hi = range.lo.saturating_add_unsigned(range.width() >> halvings);
        }
        uniform(self.rng, range)
    }

    pub fn mark(&self) -> Mark {
        Mark {
            written: self.layout.text.len(),
            state: self.env.checkpoint(),
            quotas: SmallVec::from_slice(&self.quotas),
            tests: self.tests,
            sizes: self.sizes.kept.len(),
            work: self.work(),
        }
    }

    pub fn rewind(&mut self, mark: &Mark) {
        self.wasted += self.work() - mark.work + 10;
        self.layout.text.truncate(mark.written);
        self.env.roll_back(mark.state);
        self.sizes.kept.truncate(mark.sizes);
        (self.quotas, self.tests) = (mark.quotas.clone(), mark.tests);
    }

    pub fn work(&self) -> usize {
        self.drawing + self.forecasting
    }

    pub fn has_given_up(&self) -> bool {
        let kept = if self.is_impossible { 0 } else { self.quotas[0].spent.min(10 * WASTE as i128) };
        self.is_stopped || self.wasted > WASTE + 100 * kept as usize + self.state.forgiven.min(100 * WASTE)
    }

    pub fn stuck(&self, why: impl std::fmt::Display) -> Box<Stuck> {
        let message = format!("this line cannot be satisfied: {why}{}", self.env.describe(&self.step.uses));
        Box::new(Stuck { diagnostic: Diagnostic::new(self.step.span.clone(), message), needs: Vec::new() })
    }
}

impl Stuck {
    /// The positions of the steps that it depends on, directly or not, the latest first.
    fn causes_among<'a>(
        &mut self,
        steps: impl DoubleEndedIterator<Item = &'a Step> + ExactSizeIterator,
    ) -> Vec<usize> {
        let mut causes = Vec::new();
        for (position, step) in steps.enumerate().rev() {
            if step.declares().iter().chain(&step.changes).any(|var| self.needs.contains(var))
                || has_floor(step)
            {
                // An update would only do the same again, but what it uses may be drawn anew.
                causes.extend((!matches!(step.shape(), Shape::Unwritten)).then_some(position));
                self.needs.extend(&step.uses);
            }
        }
        self.needs.sort_unstable();
        self.needs.dedup();
        causes
    }
}

/// Whether a step is a block whose total has a lower limit, which another try may reach.
fn has_floor(step: &Step) -> bool {
    matches!(&step.construct, Construct::Sum(sum) if sum.least.is_some())
}

/// How many draws may miss in search of the next of `count` distinct things, when `found` are there.
pub fn tries_for_distinct(found: usize, count: usize) -> usize {
    // If enough things are left for all that are still needed, a miss cannot be much likelier than this.
    let crowding = if count > 10_000 { 64 * (count / (count - found)) } else { usize::MAX };
    TRIES + crowding.min(8 * found)
}
