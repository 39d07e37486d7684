//! Parses `oneof:`, and finds out whether its alternatives can be told apart by their first words.

use crate::format::ast::{Block, Construct, Literal, OneOf, Shape, Step};
use crate::format::parse::blocks;
use crate::format::parse::keywords::Statement;
use crate::format::parse::parser::{Parser, Result};

pub fn parse(parser: &mut Parser, statement: &mut Statement) -> Result<Step> {
    parser.header(statement.word, |_| Ok(()))?;
    let (step, alternatives) = (parser.line_step(), blocks::indented(parser, statement.indent, true)?);
    if !start_differently(&alternatives) {
        parser.notes.ambiguity = Some(step.span.clone());
    }
    Ok(Step {
        construct: Construct::OneOf(OneOf {
            tagged: are_tagged(&alternatives),
            trends: Vec::new(),
            alternatives,
        }),
        ..step
    })
}

/// Whether each alternative starts with literal text that no other could be taken for.
fn start_differently(alternatives: &[Block]) -> bool {
    let starts = alternatives.iter().map(|steps| match written(steps).next()?.shape() {
        Shape::Fixed(text) => text.split_whitespace().next(),
        _ => None,
    });
    let Some(mut starts) = starts.collect::<Option<Vec<_>>>() else { return false };
    starts.sort_unstable();
    starts.windows(2).all(|pair| !pair[1].starts_with(pair[0]))
}

fn written(steps: &[Step]) -> impl Iterator<Item = &Step> {
    steps.iter().filter(|step| !matches!(step.shape(), Shape::Unwritten))
}

fn are_tagged(alternatives: &[Block]) -> bool {
    let mut tags = std::collections::HashSet::new();
    alternatives.iter().all(|steps| match &steps[..] {
        [Step { construct: Construct::Literal(Literal { text, .. }), .. }, next, ..] if !next.joined => {
            text.chars().all(char::is_alphanumeric) && tags.insert(text)
        }
        _ => false,
    })
}
