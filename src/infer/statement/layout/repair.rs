//! The layouts that drafts may mean, the most literal first. The samples choose among them.

use super::prose::Draft;
use super::{Part, Shape, Slot, Span};
use crate::infer::statement::formula::term::{Name, Term};

/// More lines than this are not an input's description.
const MOST_DRAFTS: usize = 24;

pub fn layouts(drafts: &[Draft], has_tests: bool) -> impl Iterator<Item = Vec<Part>> {
    let drafts = if drafts.len() > MOST_DRAFTS { &[] } else { drafts };
    let edits =
        std::iter::once(drafts.to_vec()).chain((0..drafts.len()).rev().flat_map(|at| edits(drafts, at)));
    let whole = edits.flat_map(move |drafts| {
        [has_tests, !has_tests].map(|is_wrapped| assemble(&drafts, is_wrapped, has_tests))
    });
    let blocks = (2..drafts.len()).flat_map(move |at| {
        counts(drafts, at).into_iter().map(move |count| {
            let body = drafts[at..].iter().map(Draft::part).collect();
            let mut parts = assemble(&drafts[..at], has_tests, has_tests)?;
            let inner = match parts.last_mut() {
                Some(Part::Repeat(tests)) if tests.is_tests => &mut tests.body,
                _ => &mut parts,
            };
            inner.push(Part::repeat(Span::of(count), false, body));
            Some(parts)
        })
    });
    whole.chain(blocks).flatten()
}

/// With `is_wrapped`, the first value counts the repetitions of all lines after its own.
fn assemble(drafts: &[Draft], is_wrapped: bool, has_tests: bool) -> Option<Vec<Part>> {
    let (first, rest) = drafts.split_first()?;
    if !is_wrapped {
        return drafts.iter().map(|draft| (!draft.lacks_count).then(|| draft.part())).collect();
    }
    let count = Term::Name(first.slots.first().filter(|_| !rest.is_empty())?.label.name.clone());
    let line = |draft: &Draft| match &draft.count {
        Some(own) if *own == count => Draft { count: None, ..draft.clone() }.part(),
        _ => draft.part(),
    };
    Some(vec![
        first.part(),
        Part::repeat(Span::of(count.clone()), has_tests, rest.iter().map(line).collect()),
    ])
}

/// The counts that the lines before this one offer, the latest first.
fn counts(drafts: &[Draft], at: usize) -> Vec<Term> {
    let slots = drafts[..at].iter().filter(|draft| draft.count.is_none()).flat_map(|draft| &draft.slots);
    let names = slots.rev().filter(|slot| slot.shape == Shape::Single).take(8);
    let names = names.map(|slot| Term::Name(slot.label.name.clone()));
    names.clone().chain(names.map(|name| name.plus(-1))).collect()
}

/// The drafts with one slip of the statement, or of its reading, mended at this line.
fn edits(drafts: &[Draft], at: usize) -> Vec<Vec<Draft>> {
    let draft = &drafts[at];
    let with = |lines: &[Draft]| [&drafts[..at], lines, &drafts[at + 1..]].concat();
    let mut edits = Vec::new();
    let is_known = |name: &Name| {
        drafts[..at].iter().flat_map(|it| &it.slots).any(|slot| slot.label.name.is_meant_by(name))
    };
    if draft.lacks_count || draft.count.iter().flat_map(Term::names).any(|name| !is_known(name)) {
        let counted = |count| with(&[Draft { count: Some(count), lacks_count: false, ..draft.clone() }]);
        edits.extend(counts(drafts, at).into_iter().map(counted));
    }
    // "The next two lines contain a and b" gives each its own.
    if draft.count.as_ref().and_then(Term::constant) == Some(draft.slots.len() as i128) {
        let line = |slot: &Slot| Draft { slots: vec![slot.clone()], ..Draft::default() };
        edits.push(with(&draft.slots.iter().map(line).collect::<Vec<_>>()));
    }
    // The elements of arrays stand one to a line.
    if let Some(Shape::Array(Span(_, count))) = draft.slots.first().map(|slot| &slot.shape) {
        let mut rows = Draft { count: Some(count.clone()), ..draft.clone() };
        rows.slots.iter_mut().for_each(|slot| slot.shape = Shape::Single);
        edits.push(with(&[rows]));
    }
    // The last value is an array, or no array.
    if let Some(last) = draft.slots.len().checked_sub(1) {
        let mut other = draft.clone();
        let shape = &mut other.slots[last].shape;
        *shape = if *shape == Shape::RestOfLine { Shape::Single } else { Shape::RestOfLine };
        edits.push(with(&[other]));
    }
    // Two lines are one, or one is two.
    if at > 0 && draft.count.is_none() && draft.forms.is_empty() && drafts[at - 1].forms.is_empty() {
        let mut joined = with(&[]);
        joined[at - 1].slots.extend_from_slice(&draft.slots);
        edits.push(joined);
    }
    for cut in (1..draft.slots.len()).filter(|_| draft.count.is_none()) {
        let lines = [&draft.slots[..cut], &draft.slots[cut..]];
        edits.push(with(&lines.map(|slots| Draft { slots: slots.to_vec(), ..Draft::default() })));
    }
    if draft.slots.iter().all(|slot| slot.label.name.base.is_empty()) && draft.forms.is_empty() {
        edits.push(with(&[]));
    }
    // The last lines were described in words that were not understood.
    if at + 1 == drafts.len() {
        let slots = vec![Slot { shape: Shape::RestOfLine, ..Slot::default() }];
        let counts = counts(drafts, at + 1).into_iter().rev().map(Some).chain([None]);
        edits.extend(
            counts.map(|count| {
                with(&[draft.clone(), Draft { count, slots: slots.clone(), ..Draft::default() }])
            }),
        );
    }
    // A remark at the end was taken for a value.
    if at > 0 && at + 1 == drafts.len() {
        let mut shorter = draft.clone();
        shorter.slots.pop();
        edits.push(if shorter.slots.is_empty() { with(&[]) } else { with(&[shorter]) });
    }
    edits
}
