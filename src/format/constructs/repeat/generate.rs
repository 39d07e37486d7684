//! Generates repetitions, distinct and sorted where they must be.

use std::ops::Range;

use rustc_hash::FxHashSet;

use super::{Count, Key, Repeat};
use crate::format::generate::Result;
use crate::format::generate::draw::Sizing;
use crate::format::generate::repetitions::Totals;
use crate::format::generate::retry::tries_for_distinct;
use crate::format::prelude::*;

impl Generate for Repeat {
    fn generate<'f>(&'f self, generator: &mut Generator<'f>, rest: &'f [Step]) -> Result<()> {
        let first_var = generator.step.first_var;
        let (first, allowed) = self.count.resolve(&generator.env).map_err(|error| generator.stuck(error))?;
        if allowed.is_empty() {
            return Err(generator.stuck("no number of repetitions is possible"));
        }
        if let Count::Written(extent) = &self.count
            && let Some(counter) = extent.counter
        {
            generator.var_bounds[counter.0] =
                VarBounds::of(Interval::new(first, first.saturating_add(allowed.hi.max(1) - 1)));
        }
        self.start(&mut generator.env);
        let totals = generator.totals(&self.body, first_var);
        let count =
            allowed.as_point().unwrap_or_else(|| generator.repetitions(self, first_var, allowed, &totals));
        let closing = self.count.closing();
        let is_checked = self.distinct || matches!(self.count, Count::Unwritten { .. });
        let (mut seen, mut pieces) = (FxHashSet::default(), Vec::new());
        generator.foresee_crowding(&self.body, count);
        let mut pace = generator.pace(self, count, rest);
        generator.each_repetition(to_count(count), &totals, |generator, position| {
            self.count.visit(&mut generator.env, first, position);
            let (tests, written) = (generator.tests, generator.layout.text.len());
            if self.tests {
                generator.change_styles();
            }
            generator.paced(&mut pace, position as i128, |generator| match is_checked {
                true => generator.checked_repetition(self, &mut seen, to_count(count)),
                false => generator.block(&self.body),
            })?;
            if self.sorted {
                let text = &generator.layout.text;
                pieces.push((self.key(&generator.env, &text[written..]), written..text.len()));
            }
            // Where tests are nested, only the innermost are counted.
            if self.tests && generator.tests == tests {
                *generator.tests.get_or_insert(0) += 1;
            }
            Ok(())
        })?;
        generator.sort_repetitions(pieces);
        if let Some(closing) = closing {
            generator.layout.literal(closing);
            generator.layout.end_line();
        }
        Ok(())
    }
}

impl<'f> Generator<'f> {
    /// Reorders the end of the text. Without a counter, no repetition depends on its place.
    fn sort_repetitions(&mut self, mut pieces: Vec<(Key, Range<usize>)>) {
        let Some(start) = pieces.first().map(|(_, piece)| piece.start) else { return };
        pieces.sort_by(|(a, _), (b, _)| a.cmp(b));
        let sorted: String = pieces.into_iter().map(|(_, piece)| &self.layout.text[piece]).collect();
        self.layout.text.replace_range(start.., &sorted);
    }

    /// Draws a repetition that does not look like the end of the block and, if it must, differs from all
    /// `seen`.
    fn checked_repetition(
        &mut self,
        repeat: &'f Repeat,
        seen: &mut FxHashSet<Key>,
        count: usize,
    ) -> Result<()> {
        self.until_new(tries_for_distinct(seen.len(), count), |generator| {
            let written = generator.layout.text.len();
            generator.block(&repeat.body)?;
            let text = &generator.layout.text[written..];
            let ends_early = matches!(repeat.count, Count::Unwritten { .. })
                && looks_like_end(text, repeat.count.closing());
            Ok((!ends_early && (!repeat.distinct || seen.insert(repeat.key(&generator.env, text))))
                .then_some(()))
        })
    }

    /// Draws a count that the input does not give.
    fn repetitions(&mut self, repeat: &Repeat, first_var: VarId, allowed: Interval, totals: &Totals) -> i128 {
        let (step, least) = (self.step, &totals.least);
        let mut forecaster = self.forecaster(first_var, Sizes::Grown);
        forecaster.widen(step);
        let estimate = repeat.forecast_one(&mut forecaster);
        let owing =
            self.quotas.iter().zip(&totals.most).filter(|(quota, [most, _])| quota.owed() > 0 && *most > 0);
        let needed = owing.map(|(quota, [most, _])| (quota.owed() - 1) / most + 1).max().unwrap_or(0);
        let allowed = Interval::new(allowed.clamp(needed), allowed.hi);
        let affordable = self.quotas.iter().zip(least).filter(|(_, least)| **least > 0);
        let affordable = affordable.map(|(quota, least)| quota.left(true) / least).min().unwrap_or(0);
        let Some(estimate) = estimate else { return allowed.lo };
        let most = if repeat.varies() { affordable.min(estimate.variety) } else { affordable };
        let range = Interval::new(allowed.lo, allowed.clamp(most));
        match repeat.tests {
            true => self.draw.tests(self.rng, range, estimate.totals[0].hi),
            false => {
                let count = self.size(range, Sizing::UNNAMED);
                self.sizes.note(self.step, count);
                count
            }
        }
    }
}

/// Whether a reader would take a repetition for the closing line, or for the end of the input.
fn looks_like_end(text: &str, closing: Option<&str>) -> bool {
    match closing {
        Some(closing) => {
            text.split_whitespace().zip(closing.split_whitespace()).all(|(own, closing)| own == closing)
        }
        None => text.trim().is_empty(),
    }
}
