//! The rules that a statement surely states. What it only suggests, and what is guessed from the tests, is no rule.

use super::by_size;
use super::reach::{End, Reaches};
use super::rules::{Rule, Rules, conditions};
use crate::format::Format;
use crate::infer::outline::{
    Block, Count, Domain, Evidence, Graph, Item, Kind, Outline, Promise, Range, Step, Trait, Value,
};
use crate::infer::statement;
use crate::model::Error;
use crate::problem::package::Package;
use crate::problem::{Plan, stated_pages};

/// The statement is first read beside the smallest tests, up to this many bytes.
const EVIDENCE_BYTES: usize = 64 << 10;
/// It is then read again with a test that did not fit, at most so many times.
const MOST_READINGS: usize = 6;
/// The reader also finds limits and promises in the mere drift of a sentence, so one counts only with its usual words.
const OF_A_LIMIT: &str = "0 1 2 3 4 5 6 7 8 9 \\le \\ge < ≤ positive negative";
const OF_AN_ALPHABET: &str = "lower upper capital digit ` \\texttt";
/// No such alphabet has this.
const STRANGE_CHARACTER: char = '~';

fn usual_words(promise: &Trait) -> &'static str {
    match promise {
        Trait::Distinct | Trait::DistinctBy(_) | Trait::AllDistinct => "distinct different unique",
        Trait::Sorted | Trait::SortedDesc | Trait::SortedBy { .. } => "sorted creasing scending",
        Trait::Connected | Trait::StronglyConnected => "connected",
        Trait::Acyclic => "acyclic",
        Trait::Odd => "odd",
        Trait::Even => "even",
        Trait::Prime => "prime",
        _ => "",
    }
}

pub fn read(plan: &Plan, package: &Package) -> Result<Option<Rules>, Error> {
    let pages = stated_pages(plan.statement.as_deref(), &plan.phrases, plan.argument.as_deref())?;
    let (pages, tests, mut evidence) = (Vec::from_iter(&pages), by_size(package), Vec::<String>::new());
    let text = |input: Vec<u8>| String::from_utf8_lossy(&input).into_owned();
    for test in &tests {
        let bytes = evidence.iter().map(String::len).sum::<usize>() + test.bytes().unwrap_or(0) as usize;
        if pages.is_empty() || (bytes > EVIDENCE_BYTES && !evidence.is_empty()) {
            break;
        }
        evidence.push(text(test.input()?));
    }
    'readings: for _ in (0..MOST_READINGS).filter(|_| !pages.is_empty()) {
        let outline = statement::read(&pages, &Vec::from_iter(evidence.iter().map(String::as_str)));
        let Some((format, outline)) = outline.and_then(|it| Some((format_of(&it)?, it))) else { break };
        let mut reaches = Reaches::default();
        for test in tests.iter().rev() {
            let input = test.input()?;
            if !reaches.add(&format, &input) {
                evidence.push(text(input));
                continue 'readings;
            }
        }
        let is_open =
            |step: &Step| matches!(&step.kind, Kind::Block(Block { count: Count::UntilEnd(_), .. }));
        let (rules, has_sure_length) = (rules(&outline), !steps(&outline.steps).into_iter().any(is_open));
        let unread = outline.unread;
        return Ok(Some(Rules { format, is_stated: true, unread, has_sure_length, rules, reaches }));
    }
    Ok(None)
}

fn format_of(outline: &Outline) -> Option<Format> {
    Format::parse("statement", &outline.to_string()).ok()
}

/// Those at any depth.
fn steps(outer: &[Step]) -> Vec<&Step> {
    outer.iter().flat_map(|step| [step].into_iter().chain(steps(step.inner()))).collect()
}

/// Changes the step that has this position among `steps`.
fn edit_step(outer: &mut [Step], mut position: usize, edit: &dyn Fn(&mut Step)) {
    for step in outer {
        let size = 1 + steps(step.inner()).len();
        match (position, step.inner_mut()) {
            (0, _) => return edit(step),
            (_, Some(inner)) if position < size => return edit_step(inner, position - 1, edit),
            _ => position -= size,
        }
    }
}

fn rules(outline: &Outline) -> Vec<Rule> {
    // The sentence, if it was read whole and has one of these words.
    let sure = |evidence: &Evidence, words: &str| match evidence {
        Evidence::Phrase(phrase) if !outline.unread.contains(phrase) => {
            words.split_whitespace().any(|word| phrase.to_lowercase().contains(word)).then(|| phrase.clone())
        }
        _ => None,
    };
    let rule = |words: Option<String>, edit: &dyn Fn(&mut Outline)| {
        let (words, mut looser) = (words?, outline.clone());
        edit(&mut looser);
        Some(Rule::new(&words, Vec::from_iter(format_of(&looser))))
    };
    let sure_promise = |promise: &Promise| sure(&promise.evidence, usual_words(&promise.what));
    let (values, mut rules) = (outline.values(), Vec::new());
    for (at, value) in values.iter().enumerate() {
        let of_value =
            |words, edit: &dyn Fn(&mut Value)| rule(words, &|it| edit(it.values_mut().swap_remove(at)));
        // Ends go by name, so a name that two values share has none.
        let range =
            value.domain.range().filter(|_| values.iter().filter(|it| it.name == value.name).count() == 1);
        for (is_upper, bound) in range.into_iter().flat_map(|it| [(false, &it.low), (true, &it.high)]) {
            let moved = of_value(sure(&bound.evidence, OF_A_LIMIT), &|value| {
                if let Some(Range { low, high }) = value.domain.range_mut() {
                    let (bound, step) = if is_upper { (high, 1) } else { (low, -1) };
                    bound.limit = bound.limit.clone().plus(step);
                }
            });
            rules.extend(
                moved.map(|rule| Rule { end: Some(End { name: value.name.clone(), is_upper }), ..rule }),
            );
        }
        for (nth, promise) in value.promises.iter().enumerate() {
            rules.extend(of_value(sure_promise(promise), &|value| drop(value.promises.remove(nth))));
        }
        rules.extend(match (&value.domain, &value.extents[..]) {
            (Domain::Permutation, [extent]) => of_value(sure(&value.evidence, "permutation"), &|value| {
                let first = i128::from(!value.has(&Trait::FromZero));
                value.domain = Domain::Integer(Range::new(first, extent.last.clone().plus(first - 1)));
                value.promises.clear();
            }),
            (Domain::String(_) | Domain::Grid { .. }, _) => {
                of_value(sure(&value.evidence, OF_AN_ALPHABET), &|value| {
                    value
                        .domain
                        .class_mut()
                        .into_iter()
                        .for_each(|class| class.0.extend([STRANGE_CHARACTER]));
                })
            }
            _ => None,
        });
    }
    for (at, step) in steps(&outline.steps).into_iter().enumerate() {
        let of_step = |words, edit: &dyn Fn(&mut Step)| rule(words, &|it| edit_step(&mut it.steps, at, edit));
        let promises = step.clone().promises_mut().cloned().unwrap_or_default();
        for (nth, promise) in promises.iter().enumerate() {
            let drop_it =
                |step: &mut Step| step.promises_mut().into_iter().for_each(|all| drop(all.remove(nth)));
            rules.extend(of_step(sure_promise(promise), &drop_it));
        }
        let condition = match (&step.kind, step.items()) {
            (Kind::Sum(condition), _) | (Kind::Line(_), [Item::Require(condition)]) => condition.to_string(),
            (Kind::Graph(Graph { edges: None, .. }), _) => {
                rules.extend(of_step(sure(&step.evidence, "tree"), &|step| {
                    if let Kind::Graph(graph) = &mut step.kind {
                        graph.edges = Some(graph.vertices.clone().plus(-1));
                    }
                }));
                continue;
            }
            _ => continue,
        };
        let Some(words) = sure(&step.evidence, OF_A_LIMIT) else { continue };
        let own =
            conditions(&outline.to_string(), |line| line.split_once(' ').is_some_and(|it| it.1 == condition));
        rules.extend(own.into_iter().map(|rule| Rule { words: words.clone(), ..rule }));
    }
    rules
}
