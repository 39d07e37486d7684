//! Refuses a line whose items could not be told apart when an input is read.

use super::construct::Shape;
use super::{Parser, Result};
use crate::format::ast::{Block, Step};
use crate::format::domain::{Domain, code};
use crate::format::error::Diagnostic;
use crate::format::kinds::Kind;
use crate::format::kinds::scalar::Notation;
use crate::model::Interval;

const DIGITS: Interval = Interval::new('0' as i128, '9' as i128);

impl Parser<'_> {
    pub fn check_line(&mut self, steps: &mut Block) -> Result<()> {
        let is_alone = steps.len() == 1;
        for position in 0..steps.len() {
            let (before, after) = steps.split_at_mut(position + 1);
            let (earlier, step) = before.split_at_mut(position);
            let step = &mut step[0];
            let error = |message: &str| Diagnostic::new(step.span.clone(), message);
            if matches!(step.shape(), Shape::Lines(_)) && !is_alone {
                return Err(error("this stands for several lines, so it needs a line of its own"));
            }
            let name = |step: &Step| step.declares().map(|var| &self.vars[var.0].name);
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
                self.ambiguity = Some(step.span.clone());
            }
            let written = after.iter().rposition(|later| !matches!(later.shape(), Shape::Unwritten));
            step.construct
                .operations_mut()
                .check_in_line(&step.span, &after[..written.map_or(0, |last| last + 1)])?;
        }
        Ok(())
    }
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
