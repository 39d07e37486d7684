//! Generates the steps of a block in order. Where one cannot be satisfied, it goes back and draws again.

use rand::prelude::*;
use smallvec::SmallVec;

use super::constructs;
use super::floors::lowered;
use super::generator::{Generator, Mark, Mode, Result, Stuck};
use super::tuning::{COSTLY_TRIES, STEERED_TRIES, TRIES, WASTE};
use crate::format::ast::{Construct, Shape, Step};
use crate::format::error::Diagnostic;
use crate::format::expr::VarId;
use crate::format::forecast::{self, Sizes};

/// Where a step fails, goes back to one in this block that it depends on.
pub fn block<'f>(generator: &mut Generator<'f>, steps: &'f [Step]) -> Result<()> {
    let (outer, wasted) = ((generator.retries.depth, generator.sampler.is_uniform), generator.effort.wasted);
    let mut marks = SmallVec::<[(usize, Mark); 2]>::new();
    let (mut position, mut tries) = (0, 0);
    // The error to report is that of the latest step reached in any try.
    let mut furthest: Option<(usize, Diagnostic)> = None;
    let outcome = loop {
        let Some(step) = steps.get(position) else { break check_floors(generator) };
        if step.declares().is_some_and(|var| is_worth_redrawing(generator, var))
            || !step.changes.is_empty()
            || has_floor(step)
        {
            marks.push((position, generator.mark()));
        }
        position += 1;
        let outcome = one_step(generator, step, &steps[position..]);
        let outcome =
            if position == steps.len() { outcome.and_then(|()| check_floors(generator)) } else { outcome };
        let Err(mut stuck) = outcome else { continue };
        stuck.needs.extend(&step.uses);
        let causes = causes_among(&mut stuck, marks.iter().map(|(at, _)| &steps[*at]));
        let reported = furthest.take().filter(|(at, _)| *at >= position);
        let reported = reported.unwrap_or_else(|| (position, stuck.diagnostic.clone()));
        tries += 1;
        if causes.is_empty()
            || tries > most_tries(generator, step, generator.effort.wasted - wasted)
            || generator.has_given_up()
        {
            stuck.diagnostic = reported.1;
            break Err(stuck);
        }
        furthest = Some(reported);
        // The latest is the cheapest to redo, but an earlier one may be the cause.
        let cause = causes[if tries <= 2 { 0 } else { generator.sampler.rng.random_range(0..causes.len()) }];
        generator.rewind(&marks[cause].1);
        position = marks[cause].0;
        marks.truncate(cause);
        (generator.retries.depth, generator.sampler.is_uniform) =
            (outer.0 + tries as u32, outer.1 || tries % 2 == 0);
        generator.sampler.change_styles();
    };
    (generator.retries.depth, generator.sampler.is_uniform) = outer;
    outcome
}

fn one_step<'f>(generator: &mut Generator<'f>, step: &'f Step, rest: &'f [Step]) -> Result<()> {
    generator.step = step;
    generator.effort.drawing += 1;
    generator.poll_if_due()?;
    generator.layout.join_next(step.joined);
    if !generator.ast.floors.is_empty() && matches!(step.shape(), Shape::Block | Shape::Loop { .. }) {
        return leaving_to_rest(generator, step, rest);
    }
    constructs::generate(generator, &step.construct, rest)
}

/// Fails if a block ends below a floor.
fn check_floors(generator: &Generator) -> Result<()> {
    let Some((_, span)) = generator.ast.floors.iter().find(|(sum, _)| generator.quotas[sum.0].owed() > 0)
    else {
        return Ok(());
    };
    let mut stuck = generator.stuck("");
    stuck.diagnostic.message = "this line cannot be satisfied: the sum does not reach its limit".into();
    stuck.diagnostic.span = span.clone();
    stuck.needs = (0..generator.ast.vars.len()).map(VarId).collect();
    Err(stuck)
}

/// Generates a step that holds blocks, with each floor lowered by what the later steps can add.
fn leaving_to_rest<'f>(generator: &mut Generator<'f>, step: &'f Step, rest: &'f [Step]) -> Result<()> {
    let mut forecaster = generator.forecaster(step.first_var, Sizes::Any);
    forecaster.widen(step);
    let later = forecast::walk(&mut forecaster, rest);
    let floors: SmallVec<[i128; 4]> = generator.quotas.iter().map(|quota| quota.floor).collect();
    for (quota, later) in generator.quotas.iter_mut().zip(later.iter().flat_map(|later| &later.totals)) {
        quota.floor = lowered(quota.floor, later.hi);
    }
    let outcome = constructs::generate(generator, &step.construct, rest);
    generator.quotas.iter_mut().zip(floors).for_each(|(quota, floor)| quota.floor = floor);
    outcome
}

fn is_worth_redrawing(generator: &Generator, var: VarId) -> bool {
    let var = &generator.ast.vars[var.0];
    var.usage.mentioned && !(var.range.is_constant && generator.retries.mode == Mode::Example)
}

/// How often a block may be retried for the sake of `failed`, after retries that threw `wasted` away.
fn most_tries(generator: &mut Generator, failed: &Step, wasted: usize) -> usize {
    let is_futile = match generator.retries.mode {
        // Before much is thrown away, find out whether the format has any case at all.
        Mode::Plain | Mode::Careful => generator.effort.work() > WASTE && has_no_example(generator),
        // Another try may meet a `require` by chance, but seldom helps a block that failed after much work.
        Mode::Example => generator.effort.work() > 8 * WASTE && !matches!(failed.shape(), Shape::Unwritten),
        Mode::Limited { .. } => wasted > WASTE / 10,
    };
    match is_futile {
        true => 0,
        // The repetition is tried again without its corridor anyway, and nested blocks multiply their tries.
        false if !generator.steering.corridors.is_empty() && !failed.changes.is_empty() => STEERED_TRIES,
        false if wasted > WASTE => COSTLY_TRIES,
        false => TRIES,
    }
}

fn has_no_example(generator: &mut Generator) -> bool {
    let has_example = (generator.retries.has_example)();
    generator.effort.is_stopped |= has_example.is_none();
    has_example != Some(true)
}

/// The positions of the steps that it depends on, directly or not, the latest first.
fn causes_among<'a>(
    stuck: &mut Stuck,
    steps: impl DoubleEndedIterator<Item = &'a Step> + ExactSizeIterator,
) -> Vec<usize> {
    let mut causes = Vec::new();
    for (position, step) in steps.enumerate().rev() {
        if step.declares().iter().chain(&step.changes).any(|var| stuck.needs.contains(var)) || has_floor(step)
        {
            // An update would only do the same again, but what it uses may be drawn anew.
            causes.extend((!matches!(step.shape(), Shape::Unwritten)).then_some(position));
            stuck.needs.extend(&step.uses);
        }
    }
    stuck.needs.sort_unstable();
    stuck.needs.dedup();
    causes
}

/// Whether a step is a block whose total has a lower limit, which another try may reach.
fn has_floor(step: &Step) -> bool {
    matches!(&step.construct, Construct::Sum(sum) if sum.least.is_some())
}
