//! Generates repetitions, distinct and sorted where they must be.

use std::ops::Range;

use rustc_hash::FxHashSet;

use super::{member_rule, pace};
use crate::format::ast::{Count, Repeat, RepeatKey, Step};
use crate::format::draw::Sizing;
use crate::format::expr::VarId;
use crate::format::forecast::{self, Sizes, VarBounds};
use crate::format::generate::generator::{Generator, Result};
use crate::format::generate::quota::Totals;
use crate::format::generate::retry::{self, tries_for_distinct};
use crate::format::generate::{repetitions, steps};
use crate::format::values::to_count;
use crate::model::Interval;

pub fn generate<'f>(generator: &mut Generator<'f>, repeat: &'f Repeat, rest: &'f [Step]) -> Result<()> {
    let first_var = generator.step.first_var;
    let (first, allowed) = repeat.count.resolve(&generator.env).map_err(|error| generator.stuck(error))?;
    if allowed.is_empty() {
        return Err(generator.stuck("no number of repetitions is possible"));
    }
    if let Count::Written(extent) = &repeat.count
        && let Some(counter) = extent.counter
    {
        generator.var_bounds[counter.0] =
            VarBounds::of(Interval::new(first, first.saturating_add(allowed.hi.max(1) - 1)));
    }
    repeat.start(&mut generator.env);
    let totals = repetitions::totals_of_one(generator, &repeat.body, first_var);
    let count =
        allowed.as_point().unwrap_or_else(|| draw_count(generator, repeat, first_var, allowed, &totals));
    let closing = repeat.count.closing();
    let is_checked = repeat.distinct || matches!(repeat.count, Count::Unwritten { .. });
    let (mut seen, mut pieces) = (FxHashSet::default(), Vec::new());
    member_rule::foresee_crowding(generator, &repeat.body, count);
    let mut pace = pace::plan(generator, repeat, count, rest);
    repetitions::each_repetition(generator, to_count(count), &totals, |generator, position| {
        repeat.count.visit(&mut generator.env, first, position);
        let (tests, written) = (generator.tests, generator.layout.text.len());
        if repeat.tests {
            generator.sampler.change_styles();
        }
        pace::paced(generator, &mut pace, position as i128, |generator| match is_checked {
            true => checked_repetition(generator, repeat, &mut seen, to_count(count)),
            false => steps::block(generator, &repeat.body),
        })?;
        if repeat.sorted {
            let text = &generator.layout.text;
            pieces.push((repeat.key(&generator.env, &text[written..]), written..text.len()));
        }
        // Where tests are nested, only the innermost are counted.
        if repeat.tests && generator.tests == tests {
            *generator.tests.get_or_insert(0) += 1;
        }
        Ok(())
    })?;
    sort_repetitions(generator, pieces);
    if let Some(closing) = closing {
        generator.layout.literal(closing);
        generator.layout.end_line();
    }
    Ok(())
}

/// Reorders the end of the text. Without a counter, no repetition depends on its place.
fn sort_repetitions(generator: &mut Generator, mut pieces: Vec<(RepeatKey, Range<usize>)>) {
    let Some(start) = pieces.first().map(|(_, piece)| piece.start) else { return };
    pieces.sort_by(|(a, _), (b, _)| a.cmp(b));
    let sorted: String = pieces.into_iter().map(|(_, piece)| &generator.layout.text[piece]).collect();
    generator.layout.text.replace_range(start.., &sorted);
}

/// Draws a repetition that does not look like the end of the block and, if it must, differs from all
/// `seen`.
fn checked_repetition<'f>(
    generator: &mut Generator<'f>,
    repeat: &'f Repeat,
    seen: &mut FxHashSet<RepeatKey>,
    count: usize,
) -> Result<()> {
    retry::until_new(generator, tries_for_distinct(seen.len(), count), |generator| {
        let written = generator.layout.text.len();
        steps::block(generator, &repeat.body)?;
        let text = &generator.layout.text[written..];
        let ends_early =
            matches!(repeat.count, Count::Unwritten { .. }) && looks_like_end(text, repeat.count.closing());
        Ok((!ends_early && (!repeat.distinct || seen.insert(repeat.key(&generator.env, text)))).then_some(()))
    })
}

/// Draws a count that the input does not give.
fn draw_count(
    generator: &mut Generator,
    repeat: &Repeat,
    first_var: VarId,
    allowed: Interval,
    totals: &Totals,
) -> i128 {
    let (step, least) = (generator.step, &totals.least);
    let mut forecaster = generator.forecaster(first_var, Sizes::Grown);
    forecaster.widen(step);
    let estimate = forecast::one_repetition(&mut forecaster, repeat);
    let owing =
        generator.quotas.iter().zip(&totals.most).filter(|(quota, [most, _])| quota.owed() > 0 && *most > 0);
    let needed = owing.map(|(quota, [most, _])| (quota.owed() - 1) / most + 1).max().unwrap_or(0);
    let allowed = Interval::new(allowed.clamp(needed), allowed.hi);
    let affordable = generator.quotas.iter().zip(least).filter(|(_, least)| **least > 0);
    let affordable = affordable.map(|(quota, least)| quota.left(true) / least).min().unwrap_or(0);
    let Some(estimate) = estimate else { return allowed.lo };
    let most = if repeat.varies() { affordable.min(estimate.variety) } else { affordable };
    let range = Interval::new(allowed.lo, allowed.clamp(most));
    match repeat.tests {
        true => generator.sampler.draw.tests(generator.sampler.rng, range, estimate.totals[0].hi),
        false => {
            let count = retry::size(generator, range, Sizing::UNNAMED);
            generator.sizes.note(generator.step, count);
            count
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
