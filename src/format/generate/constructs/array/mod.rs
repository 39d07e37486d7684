//! Draws arrays and tables.

pub mod domains;
pub mod measures;
pub mod mending;
pub mod sieved;

use rand::prelude::*;
use rustc_hash::FxHashSet;

use self::domains::Domains;
use crate::format::ast::{Array, Kind, Scalar, Step, Text};
use crate::format::draw::{Extreme, sizing};
use crate::format::expr::Contents;
use crate::format::forecast::{self, Sizes, VarBounds};
use crate::format::generate::generator::{Generator, Result};
use crate::format::generate::kinds::{scalar, text};
use crate::format::generate::repetitions;
use crate::format::generate::retry::{self, tries_for_distinct};
use crate::format::generate::tuning::{FITTING_ROUNDS, POLL_WORK, TRIES};
use crate::model::Interval;
use crate::patterns::{drawn, uniform};

pub fn generate<'f>(generator: &mut Generator<'f>, array: &Array, rest: &'f [Step]) -> Result<()> {
    let scalar = match &array.kind {
        Kind::Scalar(scalar) => scalar,
        Kind::Text(text) => return draw_strings(generator, array, text),
    };
    if array.prefix.is_some() {
        let (first, count) = generator.extent(&array.extent)?;
        generator.spend(count)?;
        let mut contents = Contents::list(vec![0; count], first);
        mending::mend_drawn(generator, array, scalar, None, &mut contents)?;
        contents.items.iter().for_each(|&item| generator.layout.scalar(item, scalar.notation));
        generator.env.store(array.var, contents);
        return Ok(());
    }
    let (first_row, rows) = array.rows.as_ref().map_or(Ok((1, 1)), |rows| generator.extent(rows))?;
    let mut contents = if array.rows.is_some() { Contents::table(first_row) } else { Contents::default() };
    let (mut domains, mut are_alike) = (Domains(Vec::new()), true);
    for row in 0..rows {
        array.rows.iter().for_each(|rows| rows.visit(&mut generator.env, first_row, row));
        let (first, count) = generator.extent(&array.extent)?;
        if array.rows.as_ref().is_some_and(|rows| rows.counter.is_none()) && row == 0 {
            generator.check_room(count.saturating_mul(rows))?;
        }
        generator.spend(count.max(array.rows.is_some().into()))?;
        let own = element_domains(generator, array, scalar, first, count)?;
        are_alike &= row == 0 || (own.shared().is_some() && own.shared() == domains.shared());
        domains = own;
        let items = draw_row(generator, array, scalar, &domains, count)?;
        contents.first = first;
        match array.rows {
            Some(_) => contents.push_row(&items),
            None => contents.items = items,
        }
    }
    if are_alike && (rows == 1 || !(array.sorted || array.distinct)) {
        // Mending may upset a sum that has been fitted, but less in each round.
        for _ in 0..FITTING_ROUNDS {
            measures::fit(generator, array, &mut contents, &domains, rest);
            if array.rules.is_empty()
                || !mending::mend_drawn(generator, array, scalar, Some(&domains), &mut contents)?
            {
                break;
            }
        }
    }
    let ends = contents.rows.as_ref().map_or(vec![contents.items.len()], |rows| rows.ends.clone());
    for (&start, &end) in [0].iter().chain(&ends).zip(&ends) {
        contents.items[start..end].iter().for_each(|&item| generator.layout.scalar(item, scalar.notation));
        array.rows.iter().for_each(|_| generator.layout.end_line());
    }
    generator.env.store(array.var, contents);
    Ok(())
}

pub fn element_domains(
    generator: &mut Generator,
    array: &Array,
    scalar: &Scalar,
    first: i128,
    count: usize,
) -> Result<Domains> {
    let sizing = sizing(generator.ast, array.var);
    let each = (0..if array.varies { count } else { count.min(1) }).map(|position| {
        array.extent.visit(&mut generator.env, first, position);
        let domain = generator.domain(array.var, scalar)?;
        let Some(sizing) = sizing else {
            return Ok(generator.sampler.within_cap(
                array.var,
                domain,
                if array.distinct { count } else { 0 },
            ));
        };
        let share = generator.quotas[0].left(true) / count as i128;
        let mut range = generator.sampler.draw.grown(domain.hull(), sizing);
        let needed = range.lo.saturating_add(if array.distinct { count as i128 - 1 } else { 0 });
        let needed = if domain.sieve().is_some() { domain.at(needed - range.lo) } else { needed };
        range.hi = range.hi.min(share).max(needed);
        Ok(domain.within(range))
    });
    each.collect::<Result<_>>().map(Domains)
}

pub fn draw_row(
    generator: &mut Generator,
    array: &Array,
    scalar: &Scalar,
    domains: &Domains,
    count: usize,
) -> Result<Vec<i128>> {
    let style = generator.sampler.style(array.var, scalar.fixed.is_none());
    let mut items = Vec::with_capacity(count);
    for start in (0..count).step_by(POLL_WORK) {
        (start > 0).then(|| generator.poll()).transpose()?;
        items.extend(
            (start..count.min(start + POLL_WORK))
                .map(|at| scalar::draw(&mut generator.sampler, &style, scalar, domains.at(at))),
        );
    }
    if array.falls && domains.shared().is_none() {
        let reversed = Domains(domains.0.iter().rev().cloned().collect());
        return Ok(ascend(generator, items, &reversed, array.distinct)?.into_iter().rev().collect());
    }
    if array.sorted && domains.shared().is_none() {
        return ascend(generator, items, domains, array.distinct);
    }
    if array.distinct {
        separate(generator, &mut items, domains)?;
    }
    if array.sorted
        || (domains.shared().is_some() && generator.sampler.draw.extreme() == Some(Extreme::Ordered))
    {
        array.sort(&mut items);
    } else if domains.shared().is_some()
        && !generator.sampler.is_uniform
        && generator.sampler.draw.extreme() != Some(Extreme::Random)
    {
        let is_allowed = |value| domains.at(0).contains(value);
        match array.distinct {
            true => drawn::distinct(generator.sampler.rng, &mut items),
            false => drawn::numbers(generator.sampler.rng, &mut items, is_allowed),
        }
        if !array.distinct
            && generator.sampler.styles.last_row.len() == count
            && generator.sampler.rng.random_bool(0.15)
        {
            drawn::imitate(generator.sampler.rng, &mut items, &generator.sampler.styles.last_row, is_allowed);
        }
        generator.sampler.styles.last_row.clone_from(&items);
    }
    Ok(items)
}

fn draw_strings(generator: &mut Generator, array: &Array, text: &Text) -> Result<()> {
    let (first, count) = generator.extent(&array.extent)?;
    if let Some(counter) = array.extent.counter {
        generator.var_bounds[counter.0] =
            VarBounds::of(Interval::new(first, first.saturating_add(count.max(1) as i128 - 1)));
    }
    let lengths = forecast::bounds_of(
        &mut generator.forecaster(generator.step.first_var, Sizes::Any),
        array.var,
        &array.kind,
    );
    let longest = lengths.map(|(string, _)| string.len).filter(|len| len.lo < len.hi).map_or(0, |len| len.hi);
    let shared = repetitions::shared_room(generator, longest.saturating_mul(count as i128));
    let room = generator.quotas[0].left(true).min(shared) / count.max(1) as i128;
    let (mut strings, mut taken) = (Vec::new(), FxHashSet::default());
    for position in 0..count {
        array.extent.visit(&mut generator.env, first, position);
        let string = retry::until_new(generator, tries_for_distinct(position, count), |generator| {
            let string = text::draw(generator, array.var, text, None, room)?;
            Ok((!array.distinct || taken.insert(string.clone())).then_some(string))
        })?;
        generator.spend(string.len().max(1))?;
        generator.sampler.styles.last_string.clone_from(&string);
        strings.push(string);
    }
    if array.sorted {
        array.sort(&mut strings);
    }
    generator.env.store(array.var, generator.layout.strings(&strings, first));
    Ok(())
}

/// Makes the items distinct, each staying as near as it can to where its style put it.
fn separate(generator: &mut Generator, items: &mut [i128], domains: &Domains) -> Result<()> {
    let mut order: Vec<usize> = (0..items.len()).collect();
    let needed = items.len() as i128;
    let too_few = |generator: &Generator, count| {
        generator.stuck(format!("{needed} distinct values are needed, but only {count} are allowed"))
    };
    match domains.shared() {
        Some(domain) if domain.count() < needed => return Err(too_few(generator, domain.count())),
        Some(domain) if domain.count() <= 2 * needed => {
            let positions =
                rand::seq::index::sample(generator.sampler.rng, domain.count() as usize, items.len());
            items.iter_mut().zip(positions).for_each(|(item, position)| *item = domain.at(position as i128));
            return Ok(());
        }
        Some(_) => {}
        // The items with the fewest possible values are placed first.
        None => order.sort_by_key(|&at| domains.at(at).count()),
    }
    let (mut taken, mut radius) = (FxHashSet::default(), 1_i128);
    for at in order {
        let domain = domains.at(at);
        let (centre, all) = (domain.position(items[at]), Interval::new(0, domain.count() - 1));
        for miss in 1.. {
            if taken.insert(items[at]) {
                break;
            }
            if miss > TRIES + 8 * taken.len() {
                return Err(too_few(generator, taken.len() as i128));
            }
            radius = radius.saturating_mul(if miss % 16 == 0 { 2 } else { 1 });
            let near = Interval::point(centre).plus(Interval::new(-radius, radius)).meet(all);
            items[at] = domain.at(uniform(generator.sampler.rng, near));
        }
    }
    if domains.shared().is_some() {
        items.shuffle(generator.sampler.rng);
    }
    Ok(())
}

/// Sorts items whose bounds differ, keeping each low enough for those after it.
fn ascend(
    generator: &mut Generator,
    mut items: Vec<i128>,
    domains: &Domains,
    strictly: bool,
) -> Result<Vec<i128>> {
    let gap = i128::from(strictly);
    let mut ceilings = vec![i128::MAX; items.len() + 1];
    for at in (0..items.len()).rev() {
        ceilings[at] = domains.at(at).hull().hi.min(ceilings[at + 1].saturating_sub(gap));
    }
    items.sort_unstable();
    let mut floor = i128::MIN;
    for (at, item) in items.iter_mut().enumerate() {
        let allowed = domains.at(at).within(Interval::new(floor, ceilings[at]));
        *item =
            allowed.nearest(*item).ok_or_else(|| generator.stuck("these bounds allow no sorted array"))?;
        floor = item.saturating_add(gap);
    }
    Ok(items)
}
