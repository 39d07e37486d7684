//! Refuses a line whose items could not be told apart when an input is read.

use super::constructs::cell;
use super::parser::{Parser, Result};
use crate::format::ast::{Block, Construct, Kind, Shape, Step};
use crate::format::error::{Diagnostic, Span};
use crate::format::layout::Notation;
use crate::format::values::{Domain, code};
use crate::model::Interval;

const DIGITS: Interval = Interval::new('0' as i128, '9' as i128);

pub fn check_line(parser: &mut Parser, steps: &mut Block) -> Result<()> {
    let is_alone = steps.len() == 1;
    for position in 0..steps.len() {
        let (before, after) = steps.split_at_mut(position + 1);
        let (earlier, step) = before.split_at_mut(position);
        let step = &mut step[0];
        let error = |message: &str| Diagnostic::new(step.span.clone(), message);
        if matches!(step.shape(), Shape::Lines(_)) && !is_alone {
            return Err(error("this stands for several lines, so it needs a line of its own"));
        }
        let name = |step: &Step| step.declares().map(|var| &parser.scope.vars[var.0].name);
        if let Some(own) = name(step).filter(|own| *own != "_")
            && earlier.iter().any(|other| name(other) == Some(own))
        {
            return Err(error(&format!("`{own}` is declared twice on this line")));
        }
        let follower = after.first().filter(|next| next.joined);
        if follower.is_some_and(|next| runs_into(step, &first_characters(next))) {
            return Err(error("the end of this value cannot be told from what follows it")
                .hint("put a separator between them, or use a string of an exact length"));
        }
        // A word that text adjoins could be read as a longer or a shorter one.
        if follower.is_some()
            && matches!(step.shape(), Shape::Item(_, Some(kind)) if kind.notation() == Notation::Words)
        {
            parser.notes.ambiguity = Some(step.span.clone());
        }
        let written = after.iter().rposition(|later| !matches!(later.shape(), Shape::Unwritten));
        check_in_line(step, &after[..written.map_or(0, |last| last + 1)])?;
    }
    Ok(())
}

/// The characters that a step's text may start with, as far as they could extend a value.
fn first_characters(step: &Step) -> Domain {
    match step.shape() {
        Shape::Fixed(text) => {
            text.chars().next().map_or_else(Domain::default, |first| Interval::point(code(first)).into())
        }
        Shape::Item(_, Some(Kind::Text(text))) => text.parts[0].class.clone(),
        Shape::Item(_, Some(Kind::Scalar(scalar))) => match scalar.notation {
            Notation::Character => scalar.fixed.clone().unwrap_or_default(),
            Notation::Words => Domain::default(),
            Notation::Integer | Notation::Real { .. } => DIGITS.into(),
        },
        Shape::Item(_, None) => DIGITS.into(),
        Shape::Unwritten | Shape::Lines(_) | Shape::Block | Shape::Loop { .. } => Domain::default(),
    }
}

/// Whether a reader could take one of the characters `next` for a part of the step's value.
fn runs_into(step: &Step, next: &Domain) -> bool {
    let meets = |class: &Domain| class.ranges().iter().any(|&range| !next.within(range).is_empty());
    let Shape::Item(_, kind) = step.shape() else { return false };
    match kind {
        Some(Kind::Text(text)) => {
            text.parts.iter().any(|part| part.most.is_some())
                && text.parts.iter().any(|part| meets(&part.class))
        }
        Some(Kind::Scalar(scalar)) => match scalar.notation {
            Notation::Character | Notation::Words => false,
            Notation::Integer => meets(&DIGITS.into()),
            Notation::Real { .. } => meets(&DIGITS.into()) || next.holds('.'),
        },
        None => meets(&DIGITS.into()),
    }
}

/// Checks an item against the later ones of its line.
fn check_in_line(Step { construct, span, .. }: &mut Step, later: &[Step]) -> Result<()> {
    let is_enclosed = later.first().is_some_and(|next| next.joined);
    match construct {
        Construct::Single(single) => set_ending(&mut single.kind, span, later.is_empty(), is_enclosed),
        Construct::Array(array) => set_ending(&mut array.kind, span, false, false),
        Construct::Cell(row) => cell::check_pair(row, span, later),
        _ => Ok(()),
    }
}

/// Notes what follows a string on its line, and refuses one whose end could not be found.
fn set_ending(kind: &mut Kind, span: &Span, ends_line: bool, enclosed: bool) -> Result<()> {
    let Kind::Text(text) = kind else { return Ok(()) };
    (text.ends_line, text.enclosed) = (ends_line, enclosed);
    let may_be_empty = text.parts.iter().all(|part| part.least.constant() == Some(0) && part.most.is_some());
    if (text.holds_space() || may_be_empty) && !(ends_line || enclosed) {
        return Err(Diagnostic::new(
            span.clone(),
            "a string that may be empty or hold a space must end its line",
        )
        .hint("give it a line of its own, or a length of at least 1 and no space"));
    }
    Ok(())
}
