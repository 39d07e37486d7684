//! Parses the count and the traits of a polygon, and the items of its vertices.

use std::cmp::Ordering;

use crate::format::ast::{Construct, Extent, Kind, Polygon, Scalar, Shape, Step, TOO_FAR};
use crate::format::error::{Diagnostic, Span};
use crate::format::expr::{Expr, Purpose};
use crate::format::geometry::{PolygonTraits, REACH};
use crate::format::parse::keywords::Statement;
use crate::format::parse::parser::{Parser, Result};
use crate::format::parse::{counts, items, trait_words};

pub const TRAITS: &[&str] = &["simple", "convex", "ccw", "cw", "collinear", "strict"];

pub fn parse(parser: &mut Parser, _: &mut Statement) -> Result<Step> {
    let vertices = Extent::up_to(counts::count(parser, Purpose::Size)?);
    let traits = traits(parser)?;
    let mut step = parser.line_step();
    let mut body = items::parse(parser)?;
    let error = |span: &Span| {
        Diagnostic::new(
            span.clone(),
            "a vertex is one line that starts with two numbers, each from a plain range",
        )
        .hint("write it as in `polygon n simple, x y: -1e9..1e9`")
    };
    let first_var = step.first_var;
    let [x, y] = [0, 1].map(|axis| {
        let step = body.get(axis).ok_or_else(|| error(&parser.line))?;
        match step.shape() {
            Shape::Item(var, Some(Kind::Scalar(scalar)))
                if matches!(step.construct, Construct::Single(_))
                    && is_plain_range(scalar)
                    && !step.joined
                    && step.uses.iter().all(|&used| used < first_var) =>
            {
                Ok((var, scalar.clone()))
            }
            _ => Err(error(&parser.line)),
        }
    });
    let ((x, across), (y, up)) = (x?, y?);
    if !body.last().is_some_and(|step| matches!(step.construct, Construct::EndLine)) {
        return Err(error(&parser.line));
    }
    let bounds = across.options.iter().chain(&up.options).flatten().filter_map(Expr::constant);
    if bounds.into_iter().any(|bound| !(-REACH..=REACH).contains(&bound)) {
        return Err(Diagnostic::new(body[0].span.clone(), TOO_FAR));
    }
    step.uses.extend(body.drain(..2).flat_map(|coordinate| coordinate.uses));
    step.construct =
        Construct::Polygon(Polygon { vertices, traits, axes: [x, y], kinds: [across, up], body });
    Ok(step)
}

fn is_plain_range(scalar: &Scalar) -> bool {
    scalar.is_numeric() && scalar.options.len() == 1
}

fn traits(parser: &mut Parser) -> Result<PolygonTraits> {
    let (start, mut words) = (parser.cursor.here(), Vec::new());
    while !parser.cursor.is_done() && !parser.cursor.eat(",") {
        let word = TRAITS.iter().find(|word| parser.cursor.eat(word));
        words.push(*word.ok_or_else(|| {
            trait_words::unknown_trait(&parser.cursor, TRAITS, "a comma and the coordinates")
        })?);
    }
    let has = |word| words.contains(&word);
    if let Some([one, other]) =
        [["ccw", "cw"], ["collinear", "strict"]].into_iter().find(|pair| pair.iter().all(|word| has(word)))
    {
        return Err(Diagnostic::new(
            parser.cursor.since(start),
            format!("`{one}` does not go with `{other}`"),
        ));
    }
    let directions = [("ccw", Ordering::Greater), ("cw", Ordering::Less)];
    Ok(PolygonTraits {
        convex: has("convex"),
        collinear: has("collinear") || !(has("convex") || has("strict")),
        direction: directions.into_iter().find(|(word, _)| has(word)).map(|(_, direction)| direction),
    })
}
