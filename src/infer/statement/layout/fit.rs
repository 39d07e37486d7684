//! Reads the samples by a layout, line by line. That tests the layout, and shows what each value is like.

use super::{Field, Part, Shape, Slot, Span};
use crate::infer::statement::formula::term::{Function, Name, Term};
use crate::infer::statement::phrases::meaning::Sort;

/// The lines of an input that are not empty, each as its tokens.
pub type Lines<'i> = Vec<Vec<&'i str>>;

pub fn split(input: &str) -> Lines<'_> {
    let lines = input.lines().map(|line| line.split_whitespace().collect::<Vec<_>>());
    lines.filter(|tokens| !tokens.is_empty()).collect()
}

/// The layout with what was seen of its values, if it reads every input to its end.
pub fn fit(mut parts: Vec<Part>, inputs: &[Lines]) -> Option<Vec<Part>> {
    for lines in inputs {
        let mut walk = Walk { lines, known: Vec::new(), counter: 0 };
        walk.parts(&mut parts)?;
        walk.lines.is_empty().then_some(())?;
    }
    Some(parts)
}

struct Walk<'w, 'i> {
    lines: &'w [Vec<&'i str>],
    /// The single values that are in sight, with the latest last.
    known: Vec<(Name, &'i str)>,
    counter: i128,
}

impl<'i> Walk<'_, 'i> {
    fn parts(&mut self, parts: &mut [Part]) -> Option<()> {
        for part in parts {
            match part {
                Part::Line(fields) => self.line(fields)?,
                Part::OneOf(kinds) => {
                    let tag = self.lines.first()?[0];
                    let has_tag = |kind: &&mut Vec<Field>| matches!(&kind[0], Field::Tag(own) if own == tag);
                    self.line(kinds.iter_mut().find(has_tag)?)?;
                }
                Part::Repeat(repeat) => {
                    let (first, count) = (self.evaluate(&repeat.span.0)?, self.count(&repeat.span)?);
                    // Only an empty array reads no line, so a true count is not far above the lines that are left.
                    (count <= self.lines.len() + 1).then_some(())?;
                    let in_sight = self.known.len();
                    for done in 0..count {
                        self.counter = first.checked_add(done as i128)?;
                        self.parts(&mut repeat.body)?;
                        self.known.truncate(in_sight);
                    }
                }
            }
        }
        Some(())
    }

    fn line(&mut self, fields: &mut [Field]) -> Option<()> {
        if let [Field::Value(slot)] = fields
            && matches!(&slot.shape, Shape::Array(span) if self.count(span) == Some(0))
        {
            return Some(());
        }
        let (line, rest) = self.lines.split_first()?;
        self.lines = rest;
        let mut tokens = &line[..];
        for field in fields {
            let used = match field {
                Field::Tag(tag) => (tokens.first()? == tag).then_some(1)?,
                Field::Value(slot) => self.value(slot, tokens)?,
            };
            tokens = &tokens[used..];
        }
        tokens.is_empty().then_some(())
    }

    /// How many of the tokens it takes.
    fn value(&mut self, slot: &mut Slot, tokens: &[&'i str]) -> Option<usize> {
        let length = tokens.first().map_or(0, |token| token.chars().count());
        let used = match &slot.shape {
            Shape::Single => {
                self.tie(&mut slot.seen.lengths_by, length);
                self.known.push((slot.label.name.clone(), tokens.first()?));
                1
            }
            Shape::RestOfLine => {
                slot.seen.is_spaced |= tokens.len() > 1;
                self.tie(&mut slot.seen.lengths_by, length);
                self.tie(&mut slot.seen.counts_by, tokens.len());
                slot.seen.counts_by.as_ref()?.first()?;
                self.known.push((slot.label.name.clone(), tokens.first()?));
                tokens.len()
            }
            Shape::Array(span) => {
                let count = self.count(span)?;
                let is_joined = count > 1 && tokens.len() == 1 && length == count;
                slot.seen.is_joined |= is_joined;
                slot.seen.is_spaced |= count > 1 && !is_joined;
                (!(slot.seen.is_joined && slot.seen.is_spaced)).then_some(if is_joined {
                    1
                } else {
                    count
                })?
            }
        };
        tokens.get(..used)?.iter().for_each(|token| slot.seen.add(token));
        let must_be_number = matches!(slot.sort, Sort::Number | Sort::Numbers | Sort::Pair);
        (!must_be_number || !slot.seen.characters.iter().any(|it| it.is_alphabetic())).then_some(used)
    }

    /// Keeps those expressions of earlier values that give this size.
    fn tie(&self, ties: &mut Option<Vec<Term>>, size: usize) {
        let ties = ties.get_or_insert_with(|| {
            let names = || self.known.iter().rev().map(|(name, _)| Term::Name(name.clone()));
            let doubles = names().map(|name| Term::binary('*', Term::Number(2), name));
            let others =
                names().map(|name| name.plus(-1)).chain(doubles).chain(names().map(|name| name.plus(1)));
            names().chain(others).chain([Term::Number(size as i128)]).collect()
        });
        ties.retain(|tie| self.evaluate(tie) == Some(size as i128));
    }

    fn count(&self, span: &Span) -> Option<usize> {
        self.evaluate(&span.1)?.checked_sub(self.evaluate(&span.0)?)?.checked_add(1)?.try_into().ok()
    }

    fn evaluate(&self, term: &Term) -> Option<i128> {
        let token =
            |name: &Name| self.known.iter().rev().find(|known| known.0.is_meant_by(name)).map(|it| it.1);
        term.evaluate(&|term| match term {
            Term::Counter => Some(self.counter),
            Term::Name(name) => {
                token(name).map_or_else(|| self.evaluate(&name.as_product()?), |token| token.parse().ok())
            }
            Term::Call(Function::Bars, inner) => Some(token(inner[0].name()?)?.chars().count() as i128),
            _ => None,
        })
    }
}
