//! Reads a problem statement into an `Outline`. The samples settle the layout and test the reading.
//!
//! 1. `formula` reads words and formulas, and `phrases` cuts each sentence into the rows of its table.
//! 2. `layout` finds the lines of the input in a picture or in prose, and makes an outline with no limits yet.
//! 3. `rules` turns each sentence into claims about the values: by its phrases, or else by its gist.
//! 4. `trial` keeps the claims that the samples allow, and `edit` writes them into the outline.

mod edit;
mod formula;
mod layout;
mod phrases;
mod rules;
mod story;
mod trial;

#[cfg(test)]
mod tests;

use std::collections::HashSet;

use self::edit::fold;
use self::formula::term::{Name, Term};
use self::layout::{Label, skeleton};
use self::phrases::sentence::Sentence;
use self::rules::Rule;
use self::rules::names::Table;
use self::trial::Reading;
use crate::infer::outline::{Evidence, Outline, Value};
use crate::infer::page::{Page, Role};

/// So many bytes of the story are read, and as many about the input. Real statements have under a third of it.
const MOST_TEXT: usize = 30_000;
/// A sentence counts as at least so many bytes.
const SHORT_SENTENCE: usize = 100;
/// A layout with more values than this is a misreading.
const MOST_VALUES: usize = 64;

/// The input that the pages describe, if their layout reads the samples. The statement comes first.
pub fn read(pages: &[&Page], samples: &[&str]) -> Option<Outline> {
    let mut sentences = sentences(pages);
    let parts = layout::find(pages, &mut sentences, samples)?;
    let labels: Vec<Label> = layout::slots(&parts).into_iter().map(|slot| slot.label.clone()).collect();
    (labels.len() <= MOST_VALUES).then_some(())?;
    // Only the sentences can tell a string of digits from a number, or name a length that is not in the input.
    let first = Reading::new(&Table::new(&skeleton::outline(&parts, &[])?, &labels), &sentences, true);
    let rules = first.claims.iter().flat_map(|claim| &claim.rules);
    let text = |rule: &Rule| match *rule {
        Rule::Text(id) if !labels[id].is_number => Some(id),
        Rule::Class(id, _) => Some(id),
        _ => None,
    };
    let texts: Vec<_> = rules.filter_map(text).collect();
    let base = skeleton::outline(&parts, &texts)?;
    let mut table = Table::new(&base, &labels);
    let rules = first.claims.iter().flat_map(|claim| &claim.rules);
    table.aliases = rules
        .filter_map(|rule| {
            if let Rule::Alias(name, term) = rule { Some((name.clone(), term.clone())) } else { None }
        })
        .collect();
    let terms = sentences.iter().flat_map(Sentence::conditions).flat_map(Term::names);
    table.from_zero =
        terms.filter(|name| name.index == [Term::Number(0)]).map(|name| name.base.clone()).collect();
    narrow(&base, &table, &sentences, samples, true)
}

/// A guess, with the limits and promises of the pages in place of its own. They name its values as it does,
/// or a statement names them in the order of the input.
pub fn apply(pages: &[&Page], guess: &Outline, samples: &[&str]) -> Outline {
    let (sentences, mut base) = (sentences(pages), guess.clone());
    fold::unfold(&mut base);
    let mut names = limited_names(&sentences);
    let own: Vec<String> = base.values().iter().map(|value| value.name.clone()).collect();
    if names.len() != own.len() {
        // Where some name is missing, only the first line can be matched with any confidence.
        names.truncate(base.steps.first().map_or(0, |first| first.items().len()));
    }
    let mut renamed: Vec<String> = names.iter().map(skeleton::identifier).collect();
    renamed.extend(own.iter().skip(names.len()).cloned());
    let are_distinct = |names: &[String]| names.iter().collect::<HashSet<_>>().len() == names.len();
    if are_distinct(&own) && are_distinct(&renamed) && !renamed.iter().any(String::is_empty) {
        base.rename(&own.into_iter().zip(renamed).collect::<Vec<_>>());
    }
    let labels: Vec<_> = names.into_iter().map(|name| Label { name, ..Label::default() }).collect();
    narrow(&base, &Table::new(&base, &labels), &sentences, samples, false).unwrap_or_else(|| {
        let limits = sentences.iter().filter(|it| {
            it.role == Role::Constraints || (it.role == Role::Input && it.conditions().next().is_some())
        });
        Outline { unread: limits.map(Sentence::quote).collect(), ..guess.clone() }
    })
}

fn narrow(
    base: &Outline,
    table: &Table,
    sentences: &[Sentence],
    samples: &[&str],
    is_laid_out: bool,
) -> Option<Outline> {
    let is_statement = is_laid_out || sentences.iter().any(|it| it.role == Role::Input);
    let mut reading = Reading::new(table, sentences, is_laid_out);
    let mut outline = reading.outline(base, table, sentences, samples)?;
    let is_unread = |(at, _): &(usize, &Sentence)| reading.unread.contains(at);
    let unread: indexmap::IndexSet<_> =
        sentences.iter().enumerate().filter(is_unread).map(|(_, it)| it.quote()).collect();
    outline.unread = unread.into_iter().collect();
    // `--limits` alone need not cover every value, but a statement should.
    let mut open: Vec<_> =
        outline.values().into_iter().filter(|it| lacks_limit(it)).map(|it| it.name.clone()).collect();
    open.extend(
        outline
            .steps
            .iter()
            .any(|it| it.evidence == skeleton::UNCOUNTED)
            .then(|| "the count of repetitions".into()),
    );
    if !open.is_empty() && is_statement && outline.unread.is_empty() {
        outline.unread.push(format!("No limit was found for {}, so it is a guess.", open.join(", ")));
    }
    Some(outline)
}

fn lacks_limit(value: &Value) -> bool {
    let ends = value.domain.range().into_iter().flat_map(|range| [&range.low.evidence, &range.high.evidence]);
    ends.chain([&value.evidence]).any(|evidence| matches!(evidence, Evidence::Guess(_)))
        || value.domain.range().is_some_and(|it| it.low != it.high && !it.high.evidence.is_stated())
}

fn sentences<'p>(pages: &[&'p Page]) -> Vec<Sentence<'p>> {
    let (mut sentences, mut room_for_story, mut room_for_input) = (Vec::new(), MOST_TEXT, MOST_TEXT);
    let mut is_cut = false;
    for section in pages.iter().flat_map(|page| &page.sections) {
        for text in section.sentences().map(|sentence| sentence.text.as_str()) {
            let is_promise = story::is_promise(text);
            let (role, room) = match section.role {
                Role::Notes if !text.contains("t is guaranteed") || is_of_subtask(text) => continue,
                Role::Output if !is_promise => continue,
                Role::Story | Role::Output | Role::Notes => (Role::Story, &mut room_for_story),
                _ if is_of_subtask(text) => (Role::Subtask, &mut room_for_input),
                role => (role, &mut room_for_input),
            };
            let Some(left) = room.checked_sub(text.len().max(SHORT_SENTENCE)) else {
                is_cut |= role != Role::Story || is_promise;
                continue;
            };
            *room = left;
            sentences.push(match role {
                Role::Story if story::is_foreign_promise(text) => Sentence::unreadable(text),
                Role::Story if !story::is_telling(text) => Sentence::skipped(text),
                _ => Sentence::new(text, role),
            });
        }
    }
    let (told, on_input): (Vec<_>, Vec<_>) = sentences.iter().partition(|it| it.role == Role::Story);
    let promises: Vec<_> =
        told.into_iter().filter(|it| story::tells_promise(it, &on_input)).map(|it| it.text).collect();
    for sentence in sentences.iter_mut().filter(|it| promises.contains(&it.text)) {
        *sentence = Sentence::new(sentence.text, Role::Constraints);
    }
    sentences.extend(
        is_cut.then(|| Sentence::unreadable("The statement is too long, so some of it was not read.")),
    );
    sentences
}

/// Whether it is about some of the tests: "Subtask 2: …", "for 30% of the tests", or a row of their table.
fn is_of_subtask(text: &str) -> bool {
    let has_share = |(before, _): (&str, &str)| {
        let share = before.trim_end_matches(['\\', '$', ' ']);
        share.ends_with(|last: char| last.is_ascii_digit()) && !share.ends_with("100")
    };
    ["Subtask", "子任务", "测试点"].iter().any(|start| text.starts_with(start))
        || ["$ | ", "for scoring", "subproblem", "in subtask", "for subtask", "tests worth", "cases worth"]
            .iter()
            .any(|cue| text.contains(cue))
        || text.split_once('%').is_some_and(has_share)
}

/// The names in the input section that some formula limits, in the order of their first mention.
fn limited_names(sentences: &[Sentence]) -> Vec<Name> {
    let bare = |name: &Name| {
        let is_fixed = |index: &&Term| index.constant().is_some();
        Name { base: name.base.clone(), index: name.index.iter().filter(is_fixed).cloned().collect() }
    };
    let of_term = |term: &Term| match term {
        Term::Run(first, _) => Some(Name::plain(&first.base)),
        _ => term.name().filter(|name| !name.is_counter()).map(bare),
    };
    let conditions = sentences.iter().filter(|it| it.role != Role::Story).flat_map(Sentence::conditions);
    let limited: Vec<Name> = conditions.flat_map(Term::all).filter_map(of_term).collect();
    let phrases = sentences.iter().filter(|it| it.role == Role::Input).flat_map(|it| &it.phrases);
    let mut names = Vec::new();
    for name in
        phrases.flat_map(|phrase| phrase.slots.iter().flatten()).flat_map(Term::all).filter_map(of_term)
    {
        if limited.contains(&name) && !names.contains(&name) {
            names.push(name);
        }
    }
    names
}
