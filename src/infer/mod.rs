//! Guesses a format from inputs: first their layout, and then the promises that all of them share.

mod common_bounds;
mod conditions;
mod graphs;
mod guesser;
mod layout;
mod names;
mod numbers;
mod order;
pub mod outline;
pub mod page;
mod propose;
mod relations;
mod search;
mod several_tests;
mod shapes;
mod spacing;
mod state;
pub mod statement;
mod strings;
mod survey;
mod term;
mod tokens;
mod trace;
mod two_blocks;
mod widen;
mod write;

#[cfg(test)]
mod tests;

pub use self::guesser::Guesser;
use self::layout::{Count, Layout, Step};
use self::survey::Survey;
use self::tokens::InputLine;
use self::trace::Trace;
use crate::format::{Draw, Format};
use crate::model::{CaseIndex, Seed, Size};

/// The smallest inputs are learnt from, up to this many bytes. The others are only read by the guess.
const MOST_BYTES: usize = 4 << 20;
/// The search for a layout starts from so many inputs, and takes in any other that its result does not fit.
const SEARCHED_INPUTS: usize = 6;
/// The tokens that the search may read.
const EFFORT: usize = 900_000;
const TRIAL_CASES: u64 = 4;
const TOKEN_LIST: &str = "repeat 0..1e7 until eof:\n  token: [!-~]{1..1e7}\n";

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Evidence {
    /// A few inputs that a person chose.
    #[default]
    Samples,
    /// Many inputs that were drawn at random.
    Generator,
}

#[derive(Clone, Debug)]
pub struct Guess {
    /// An ordinary format file, with a comment on each line that is a guess.
    pub text: String,
    /// It reads every input and generates. Where the layout could not be told there is none, and the
    /// text is only something to edit.
    pub format: Option<Format>,
}

/// How much a guess promises. Promises that cannot be generated together are given up from the last.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Detail {
    Ranges,
    Relations,
    Order,
    Conditions,
}

/// The inputs are decoded, with `\n` line ends.
fn infer(inputs: &[&str], evidence: Evidence) -> Guess {
    let mut inputs = inputs.to_vec();
    inputs.sort_by_key(|input| input.len());
    let mut bytes = 0;
    let learnt = inputs.iter().take_while(|input| {
        bytes += input.len();
        bytes <= MOST_BYTES
    });
    let learnt: Vec<_> = learnt.map(|input| tokens::split(input)).collect();
    let Some((layout, trace)) = find_layout(&learnt, evidence) else { return unknown(TOKEN_LIST) };
    let survey = Survey::new(&layout, &trace, evidence);
    let details = [Detail::Conditions, Detail::Order, Detail::Relations, Detail::Ranges];
    let mut texts = details.into_iter().map(|detail| write::write(&layout, &survey, detail));
    match texts.find_map(|text| Some((sound_format(&text, &inputs)?, text))) {
        Some((format, text)) if !has_unexplained_rest(&layout) => Guess { text, format: Some(format) },
        Some((_, text)) => unknown(&text),
        None => unknown(&write::write(&layout, &survey, Detail::Conditions)),
    }
}

fn unknown(text: &str) -> Guess {
    let text = format!("# The layout of the inputs could not be told. This is only a start.\n{text}");
    Guess { text, format: None }
}

/// The inputs come with the shortest first.
fn find_layout<'a>(inputs: &'a [Vec<InputLine<'a>>], evidence: Evidence) -> Option<(Layout, Trace<'a>)> {
    // The very shortest inputs fit too many layouts, and long ones are slow to try.
    let is_short =
        |lines: &&Vec<InputLine>| lines.iter().map(|line| line.tokens.len()).sum::<usize>() <= 1000;
    let short = inputs.iter().take_while(is_short).count().max(inputs.len().min(3));
    let spread = inputs[..short].iter().rev().step_by(short.div_ceil(SEARCHED_INPUTS).max(1));
    let (mut searched, mut effort): (Vec<_>, _) = (spread.map(Vec::as_slice).collect(), EFFORT);
    let (mut layout, trace) = loop {
        let mut layouts =
            search::shortest_layouts(&searched, &mut effort).into_iter().flat_map(two_blocks::split);
        let first = layouts.next().filter(|layout| layout.vars > 0)?;
        match Trace::record(&first, inputs) {
            Ok(trace) => {
                let rivals = layouts
                    .filter_map(|layout| Trace::record(&layout, inputs).ok().map(|trace| (layout, trace)));
                let bits =
                    |(layout, trace): &(Layout, Trace)| Survey::new(layout, trace, evidence).bits(layout);
                // A rival must save a few bits, or chance would overrule the order of the search.
                let better = |best, rival| if bits(&rival) + 2 < bits(&best) { rival } else { best };
                break rivals.fold((first, trace), better);
            }
            Err(misfit) => searched.insert(0, &inputs[misfit]),
        }
    };
    let vars = layout.vars;
    Survey::new(&layout, &trace, evidence).split_queries(&mut layout.steps, &mut layout.vars);
    let trace = if layout.vars == vars { trace } else { Trace::record(&layout, inputs).ok()? };
    Some((layout, trace))
}

/// Lines that run to the end of the file after other lines have a count that was not found.
fn has_unexplained_rest(layout: &Layout) -> bool {
    matches!(&layout.steps[..], [_, .., Step::Repeat(last)] if last.count == Count::UntilEnd)
}

fn sound_format(text: &str, inputs: &[&str]) -> Option<Format> {
    let format = Format::parse("guess", text).ok()?;
    let generates = |index| {
        let mut rng = Seed(0).stream(CaseIndex(index));
        let draw = Draw::of_case(&mut rng, CaseIndex(index), Size::AtMost(10));
        format.generate(&mut rng, &draw).is_ok()
    };
    let is_sound = inputs.iter().all(|input| format.read(input.as_bytes()).is_ok())
        && (0..TRIAL_CASES).map(|case| 3 * case).all(generates);
    is_sound.then_some(format)
}
