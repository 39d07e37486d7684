//! Reads a rearrangement, and matches each element with one of its source.

use smallvec::{SmallVec, smallvec};

use crate::format::ast::{Kind, Rearrangement, Supply};
use crate::format::layout::{FIRST_WORD, Notation};
use crate::format::read::reader::{Reader, Result};
use crate::format::read::scanner::Scanner;
use crate::format::tree::{AtomKind, List};
use crate::format::values::code;
use crate::model::Interval;

pub fn read(reader: &mut Reader, rearranged: &Rearrangement) -> Result<()> {
    let label = reader.label(rearranged.var);
    let pool = rearranged.pool(&reader.env).map_err(|why| reader.fail(why))?;
    let (first, elements) = &pool;
    reader.count(elements.0.items.len())?;
    // At the start of each run of equal elements stands how many of them have been read.
    let (sorted, mut taken) = (elements.sorted(), vec![0; elements.len() + 1]);
    let (start, mut order) = (reader.recorder.open(), Vec::with_capacity(sorted.len()));
    for index in (*first..).take(sorted.len()) {
        let is_token = rearranged.extent.is_some() || order.is_empty();
        let at = if is_token { reader.scanner.skip_space() } else { reader.scanner.place() };
        let element = next_element(rearranged, &mut reader.scanner, &reader.ast.words);
        let matched =
            element.filter(|_| rearranged.extent.is_none() || reader.token_ends()).and_then(|element| {
                let run = sorted.partition_point(|&at| elements.element(at) < &element[..]);
                let next =
                    sorted.get(run + taken[run]).filter(|&&at| elements.element(at) == &element[..])?;
                taken[run] += 1;
                Some(*next)
            });
        let Some(position) = matched else {
            let source = match &rearranged.source {
                Supply::Elements(var, _) => format!("an element of {}", reader.label(*var)),
                Supply::Each(..) => "a value".into(),
            };
            let (label, found) = (label.at(index), reader.scanner.found(at));
            return Err(reader
                .fail_at(at, format!("expected {source} that is not used up for {label}, found {found}")));
        };
        record_element(reader, rearranged, position, elements.element(position), sorted.len());
        order.push(position);
    }
    if !(order.is_empty() || reader.is_followed || reader.scanner.at_boundary()) {
        return Err(reader.fail(format!("{label} must have {} characters, but has more", order.len())));
    }
    // The list is tied to no count: an element goes when its source does, wherever it stands.
    reader.recorder.close(start, Some(List::default()));
    let contents = rearranged.write(&mut reader.layout, &pool, &order);
    reader.env.store(rearranged.var, contents);
    Ok(())
}

/// Takes one element, whether or not the source has it.
fn next_element(
    rearranged: &Rearrangement,
    scanner: &mut Scanner,
    words: &[String],
) -> Option<SmallVec<[i128; 1]>> {
    let value = match (&rearranged.kind, rearranged.kind.notation()) {
        (Kind::Text(_), _) => {
            return Some(scanner.take_while(|c| !c.is_whitespace()).chars().map(code).collect());
        }
        (_, Notation::Character) => {
            let character = scanner.rest().chars().next()?;
            scanner.take(character.len_utf8());
            code(character)
        }
        (_, Notation::Real { most, .. }) => scanner.number(Some(most)).ok()?,
        (_, Notation::Integer) => scanner.number(None).ok()?,
        (_, Notation::Words) => {
            let seen = (0..).zip(words).filter(|(_, word)| scanner.sees(word));
            match seen.max_by_key(|(_, word)| word.len()) {
                Some((position, word)) => scanner.literal(word).then_some(FIRST_WORD + position)?,
                None => scanner.number(None).ok()?,
            }
        }
    };
    Some(smallvec![value])
}

/// Records an element of an earlier array by its position there, so that it follows edits of that.
fn record_element(
    reader: &mut Reader,
    rearranged: &Rearrangement,
    position: usize,
    element: &[i128],
    count: usize,
) {
    match &rearranged.source {
        Supply::Each(scalar, _) if reader.recorder.is_on() => {
            let domain = scalar.domain(&reader.env).unwrap_or_default();
            if scalar.is_numeric() {
                let index = reader.recorder.index(rearranged.var, domain.hull().hi);
                reader.recorder.record(rearranged.var, AtomKind::Number, element[0], domain.hull(), index);
            } else {
                reader.recorder.record_symbol(rearranged.var, element[0], &domain);
            }
        }
        _ => reader.recorder.record(
            rearranged.var,
            AtomKind::Symbol,
            position as i128,
            Interval::new(0, count as i128 - 1),
            None,
        ),
    }
}
