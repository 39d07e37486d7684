//! Draws strings.

use rand::prelude::*;

use super::brackets;
use crate::format::ast::{Brackets, Part, Rule, Step, Text};
use crate::format::draw::Sizing;
use crate::format::expr::VarId;
use crate::format::generate::feasible::{self, Aspect, Unknown};
use crate::format::generate::generator::{Generator, Result};
use crate::format::generate::sampler::Sampler;
use crate::format::generate::{fit, retry};
use crate::format::values::{code, to_count};
use crate::model::Interval;
use crate::patterns::{drawn, pick, uniform};

/// Draws a string of about `room` characters at most, with a length that leaves `rest` possible.
pub fn draw<'f>(
    generator: &mut Generator<'f>,
    var: VarId,
    text: &Text,
    rest: Option<&'f [Step]>,
    room: i128,
) -> Result<Vec<i128>> {
    let lengths = text.lengths(&generator.env).map_err(|error| generator.stuck(error))?;
    let narrowed = generator.ast.vars[var.0].narrowed;
    let whole = lengths.iter().copied().fold(Interval::ZERO, Interval::plus);
    let allowed = text.allowed_lengths(whole.meet(narrowed.unwrap_or(Interval::ANY)));
    if allowed.is_empty() || lengths.iter().any(|length| length.is_empty()) {
        let why = text.rule.map_or("", on_lengths);
        return Err(generator.stuck(format!("no length of `{}` is possible{why}", generator.name(var))));
    }
    let sizing = Sizing::of_length(&generator.ast.vars[var.0]);
    let mut unknown = Unknown::new(var, Aspect::Length, rest.unwrap_or_default());
    let length = match allowed
        .as_point()
        .is_none()
        .then(|| feasible::possible_range(generator, &mut unknown, allowed))
        .flatten()
    {
        None => allowed.lo,
        Some(range) => {
            let range = text.allowed_lengths(range).nonempty().unwrap_or(allowed);
            let drawn = retry::size(generator, Interval::new(range.lo, range.clamp(room)), sizing);
            feasible::nearest_possible(
                generator,
                &unknown,
                drawn,
                range,
                generator.sampler.draw.capped(range, sizing),
            )
        }
    };
    let length = text.allowed_lengths(Interval::new(0, length)).hi;
    if allowed.as_point().is_none() {
        generator.sizes.note(generator.step, length);
    }
    generator.check_room(to_count(length))?;
    if let Some(word) = &text.word {
        return draw_words(generator, var, word, length, allowed);
    }
    let mut codes = draw_letters(&mut generator.sampler, var, text, &lengths, length);
    if let Some(ruled) = text.ruled() {
        impose(generator, var, ruled, &mut codes, rest.unwrap_or_default());
    }
    Ok(codes)
}

/// Draws `length` characters, and shares them among the parts, which may have these `lengths`.
fn draw_letters(
    sampler: &mut Sampler,
    var: VarId,
    text: &Text,
    lengths: &[Interval],
    length: i128,
) -> Vec<i128> {
    let style = sampler.text_style(var);
    let (mut codes, mut spare) = (Vec::new(), length - lengths.iter().map(|range| range.lo).sum::<i128>());
    let slack = |range: &Interval| (range.hi - range.lo).min(length);
    let mut later: i128 = lengths.iter().map(slack).sum();
    for (part, range) in text.parts.iter().zip(lengths) {
        later -= slack(range);
        let extra = uniform(sampler.rng, Interval::new((spare - later).max(0), spare.min(slack(range))));
        spare -= extra;
        let (start, letters) = (codes.len(), part.class.count());
        codes.extend((0..range.lo + extra).map(|_| part.class.at(style.letter(sampler.rng, letters))));
        if sampler.is_uniform {
            continue;
        }
        let is_allowed = |code| part.class.contains(code);
        drawn::text(sampler.rng, &mut codes[start..], is_allowed);
        if !sampler.styles.last_string.is_empty() && sampler.rng.random_range(0..100) < 25 + style.reuse {
            drawn::imitate(sampler.rng, &mut codes[start..], &sampler.styles.last_string, is_allowed);
        }
    }
    codes
}

/// Why a length may be impossible, as the end of a message.
fn on_lengths(rule: Rule) -> &'static str {
    match rule {
        Rule::Balanced(Brackets { others: 0, .. }) => ", since balanced brackets come in pairs",
        Rule::Distinct => ", since its class has too few characters",
        Rule::Balanced(_) | Rule::Palindrome => "",
    }
}

/// Makes drawn characters keep to a rule. Their number is one that it allows.
fn impose<'f>(
    generator: &mut Generator<'f>,
    var: VarId,
    (rule, part): (Rule, &Part),
    codes: &mut [i128],
    rest: &'f [Step],
) {
    let (class, len) = (&part.class, codes.len());
    match rule {
        Rule::Balanced(brackets) => {
            let style = generator.sampler.style(var, false);
            let extreme = generator.sampler.draw.extreme().filter(|_| !generator.sampler.is_uniform);
            let positions = brackets::random(brackets, generator.sampler.rng, len, &style, extreme);
            codes.iter_mut().zip(positions).for_each(|(code, position)| *code = class.at(position));
        }
        Rule::Palindrome => {
            if fit::is_counted(generator, var) {
                fit::fit_counts(generator, var, codes, class, rest);
                pair_up(codes);
                codes[..len / 2].shuffle(generator.sampler.rng);
            }
            (0..len / 2).for_each(|at| codes[len - 1 - at] = codes[at]);
        }
        Rule::Distinct => {
            // The first letters alone give strings that share their characters.
            let letters = if generator.sampler.is_uniform || generator.sampler.rng.random() {
                to_count(class.count())
            } else {
                len
            };
            let positions = rand::seq::index::sample(generator.sampler.rng, letters, len);
            codes.iter_mut().zip(positions).for_each(|(code, position)| *code = class.at(position as i128));
            drawn::distinct(generator.sampler.rng, codes);
        }
    }
}

/// Puts one of each two equal characters in the first half, and one that has no twin in the middle.
fn pair_up(codes: &mut [i128]) {
    codes.sort_unstable();
    let (mut half, mut single) = (Vec::new(), Vec::new());
    for pair in codes.chunk_by(|a, b| a == b).flat_map(|run| run.chunks(2)) {
        (if pair.len() == 2 { &mut half } else { &mut single }).push(pair[0]);
    }
    codes.iter_mut().zip(half.into_iter().chain(single)).for_each(|(code, paired)| *code = paired);
}

/// Draws words that take `length` characters, or as near to that as they can within `allowed`.
fn draw_words(
    generator: &mut Generator,
    var: VarId,
    word: &Text,
    length: i128,
    allowed: Interval,
) -> Result<Vec<i128>> {
    let lengths = word.lengths(&generator.env).map_err(|error| generator.stuck(error))?;
    let one = lengths.iter().copied().fold(Interval::ZERO, Interval::plus);
    if one.lo == 0 || one.lo > allowed.hi || lengths.iter().any(|length| length.is_empty()) {
        return Err(generator.stuck(format!("no word fits in `{}`", generator.name(var))));
    }
    // Each word is counted with a space after it.
    let (room, shortest, longest) = (length.max(one.lo) + 1, one.lo + 1, one.hi.min(allowed.hi) + 1);
    let most = room / shortest;
    let counts = Interval::new(((room + longest - 1) / longest).min(most), most);
    let any = uniform(generator.sampler.rng, counts);
    let count = pick(generator.sampler.rng, &[counts.lo, counts.hi, any, any]);
    let mut spare = room.min(count * longest) - count * shortest;
    if count * shortest + spare - 1 < allowed.lo {
        return Err(
            generator.stuck(format!("no words give `{}` a length that is allowed", generator.name(var)))
        );
    }
    let (repeats, mut words) = (pick(generator.sampler.rng, &[0.0, 0.3, 0.7]), Vec::<Vec<i128>>::new());
    for left in (1..=count).rev() {
        let slack = longest - shortest;
        let possible = Interval::new((spare - (left - 1) * slack).max(0), spare.min(slack));
        let earlier =
            words.choose(generator.sampler.rng).filter(|word| possible.contains(word.len() as i128 - one.lo));
        let next = match earlier.filter(|_| generator.sampler.rng.random_bool(repeats)) {
            Some(earlier) => earlier.clone(),
            None => {
                let extra =
                    possible.clamp(uniform(generator.sampler.rng, Interval::new(0, 2 * spare / left + 1)));
                draw_letters(&mut generator.sampler, var, word, &lengths, one.lo + extra)
            }
        };
        spare -= next.len() as i128 - one.lo;
        words.push(next);
    }
    words.shuffle(generator.sampler.rng);
    Ok(words.join(&code(' ')))
}
