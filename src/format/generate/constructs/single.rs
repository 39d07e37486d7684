//! Draws a single value from the part of its range that leaves the later steps possible.

use std::iter::successors;

use super::{member, member_rule};
use crate::format::ast::{Kind, Scalar, Single, Step, Text};
use crate::format::draw::sizing;
use crate::format::expr::{Contents, Op, Purpose};
use crate::format::forecast::Sizes;
use crate::format::generate::feasible::{self, Aspect, Unknown};
use crate::format::generate::generator::{Generator, Result};
use crate::format::generate::kinds::{scalar, text};
use crate::format::generate::tuning::{NEAR_MEMBERS, RETRIES_WITHIN_CAP, TRIES};
use crate::format::generate::{fit, floors, retry};
use crate::format::values::{Domain, code};
use crate::model::Interval;
use crate::patterns::uniform;

pub fn generate<'f>(generator: &mut Generator<'f>, single: &Single, rest: &'f [Step]) -> Result<()> {
    match &single.member {
        Some(member) => member::generate(generator, member, rest),
        None => plain_single(generator, single, rest),
    }
}

pub fn plain_single<'f>(generator: &mut Generator<'f>, single: &Single, rest: &'f [Step]) -> Result<()> {
    match &single.kind {
        Kind::Scalar(scalar) => single_scalar(generator, single, scalar, rest),
        Kind::Text(text) => single_string(generator, single, text, rest),
    }
}

fn single_scalar<'f>(
    generator: &mut Generator<'f>,
    single: &Single,
    scalar: &Scalar,
    rest: &'f [Step],
) -> Result<()> {
    let value = single_value(generator, single, scalar, rest)?;
    generator.spend(1)?;
    generator.env.set(single.var, value);
    generator.layout.scalar(value, scalar.notation);
    Ok(())
}

pub fn single_value<'f>(
    generator: &mut Generator<'f>,
    single: &Single,
    scalar: &Scalar,
    rest: &'f [Step],
) -> Result<i128> {
    let var = single.var;
    let mut domain = generator.domain(var, scalar)?;
    if !single.relations.is_empty() {
        domain = single.related(domain, &generator.env);
        if domain.is_empty() {
            return Err(
                generator.stuck(format!("no value of `{}` is left for this relation", generator.name(var)))
            );
        }
    }
    let mut unknown = Unknown::new(var, Aspect::Value, rest);
    let narrowed =
        binds_later_steps(generator, single).then(|| possible_values(generator, &mut unknown, domain.hull()));
    let allowed = match narrowed {
        None if single.onward.is_empty() => domain,
        None => Some(domain.within(single.leaving_room(domain.hull())))
            .filter(|roomy| !roomy.is_empty())
            .unwrap_or(domain),
        Some(Some(range)) if !domain.within(range).is_empty() => domain.within(range),
        // A later step will fail and say why. The least size reaches it soonest.
        Some(_) if generator.ast.vars[var.0].purpose != Purpose::Value => {
            Interval::point(domain.hull().lo).into()
        }
        Some(_) => domain,
    };
    let (mut value, mut preferred) = (0, allowed.hull());
    if let Some(sizing) = sizing(generator.ast, var) {
        preferred = generator.sampler.draw.capped(preferred, sizing);
        value = retry::size(generator, allowed.hull(), sizing);
    } else if generator.ast.vars[var.0].purpose == Purpose::TestCount {
        let weight = feasible::estimate_with(generator, &unknown, Interval::point(1), Sizes::Grown)
            .map_or(1, |estimate| estimate.totals[0].hi);
        value = match generator.ast.vars[var.0].narrowed {
            Some(_) => uniform(generator.sampler.rng, preferred),
            None => generator.sampler.draw.tests(generator.sampler.rng, preferred, weight),
        };
    } else if let Some(end) = roomiest_end(generator, &unknown, preferred) {
        value = end;
    } else if let Some(echo) = floors::near_value(generator, var, rest) {
        value = preferred.clamp(echo);
    } else if let Some(spread) = member_rule::uncrowded(generator, single, preferred) {
        value = spread;
    } else {
        // Taking the least of k draws for the first of k rising values spreads a chain evenly.
        let style = generator.sampler.style(var, scalar.fixed.is_none() || allowed.count() <= 4);
        let direction = single.onward.first().filter(|&&op| op != Op::Unequal);
        let capped = generator.sampler.within_cap(var, allowed.clone(), 0);
        for draw in 0..=direction.map_or(0, |_| single.onward.len()) {
            let drawn = scalar::draw(&mut generator.sampler, &style, scalar, &capped);
            let rises = matches!(direction, Some(Op::Less | Op::AtMost));
            value = if draw == 0 || (drawn < value) == rises { drawn } else { value };
        }
    }
    if let Some(Some(range)) = narrowed {
        value = feasible::nearest_possible(generator, &unknown, value, range, preferred);
    }
    let value = match allowed.sieve() {
        Some(_) => possible_member(generator, narrowed.flatten().map(|_| &unknown), &allowed, value),
        None => allowed.nearest(value).unwrap_or(value),
    };
    if sizing(generator.ast, var).is_some() {
        generator.sizes.note(generator.step, value);
    }
    Ok(value)
}

/// For a case on the upper bounds: if a value bounds a size, the end of its range that allows the larger
/// size.
fn roomiest_end(generator: &mut Generator, unknown: &Unknown, range: Interval) -> Option<i128> {
    let applies = generator.ast.vars[unknown.var.0].usage.bounds_size && generator.retries.depth == 0;
    generator.sampler.draw.uncapped_extreme().filter(|_| applies)?;
    let [low, high] = [range.lo, range.hi].map(|end| {
        feasible::estimate_with(generator, unknown, Interval::point(end), Sizes::Any)
            .map(|it| it.totals[0].hi)
    });
    (low != high).then_some(if low < high { range.hi } else { range.lo })
}

/// A member of a sieved domain near `value`, that later steps allow if they depend on it.
/// Lower ones come first, so that a size stays within its cap.
fn possible_member(
    generator: &mut Generator,
    unknown: Option<&Unknown>,
    domain: &Domain,
    value: i128,
) -> i128 {
    let start = domain.at_most(value).unwrap_or(domain.hull().lo);
    let Some(unknown) = unknown else { return start };
    let falling = successors(Some(start), |member| domain.at_most(member.checked_sub(1)?));
    let rising = successors(Some(start), |member| domain.at_least(member.checked_add(1)?));
    let mut near = falling.take(NEAR_MEMBERS).chain(rising.take(NEAR_MEMBERS));
    near.find(|&member| feasible::is_possible(generator, unknown, Interval::point(member))).unwrap_or(start)
}

/// Whether a later step depends on the value. If none does, the cost of a forecast is saved.
fn binds_later_steps(generator: &Generator, single: &Single) -> bool {
    let chain = &generator.ast.vars[single.var.0..=single.var.0 + single.onward.len()];
    chain.iter().any(|var| var.usage.is_operand) || chain[1..].iter().any(|var| var.narrowed.is_some())
}

/// Searches within `--size` first, which is a far shorter search.
fn possible_values(generator: &mut Generator, unknown: &mut Unknown, range: Interval) -> Option<Interval> {
    let sizing = sizing(generator.ast, unknown.var).filter(|_| generator.retries.depth <= RETRIES_WITHIN_CAP);
    let capped =
        sizing.map(|sizing| generator.sampler.draw.capped(range, sizing)).filter(|capped| *capped != range);
    capped
        .and_then(|capped| feasible::possible_range(generator, unknown, capped))
        .or_else(|| feasible::possible_range(generator, unknown, range))
}

fn single_string<'f>(
    generator: &mut Generator<'f>,
    single: &Single,
    text: &Text,
    rest: &'f [Step],
) -> Result<()> {
    let codes = retry::until_new(generator, TRIES, |generator| {
        let mut codes = text::draw(generator, single.var, text, Some(rest), i128::MAX)?;
        if let Some(class) = text.free_class() {
            fit::fit_counts(generator, single.var, &mut codes, class, rest);
        }
        end_without_space(generator, text, &mut codes)?;
        Ok(single.broken_by(&codes, &generator.env).is_none().then_some(codes))
    })?;
    generator.spend(codes.len())?;
    generator.layout.string(&codes);
    generator.sampler.styles.last_string.clone_from(&codes);
    generator.env.store(single.var, Contents::list(codes, 1));
    Ok(())
}

fn end_without_space(generator: &Generator, text: &Text, codes: &mut [i128]) -> Result<()> {
    let Some(last) = codes.last_mut().filter(|last| text.ends_line && **last == code(' ')) else {
        return Ok(());
    };
    *last = text.final_character().ok_or_else(|| generator.stuck("no line may end in a space"))?;
    Ok(())
}
