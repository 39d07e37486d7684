//! Parses the count and the traits of a polygon, and the items of its vertices.

use std::cmp::Ordering;

use super::geometry::REACH;
use super::{Polygon, Traits};
use crate::format::prelude::*;
use crate::format::syntax::Result;

const TRAITS: &[&str] = &["simple", "convex", "ccw", "cw", "collinear", "strict"];

impl Parse for Polygon {
    fn keywords() -> &'static [Keyword] {
        &[Keyword::Line("polygon", LineForm::Naming(TRAITS), parse)]
    }

    fn shape(&self) -> Shape<'_> {
        Shape::Loop { given: &self.axes, ends_input: false }
    }

    fn bodies(&mut self) -> Vec<&mut Block> {
        vec![&mut self.body]
    }
}

fn parse(parser: &mut Parser, _: &mut Statement) -> Result<Step> {
    let vertices = Extent::up_to(parser.count(Purpose::Size)?);
    let traits = traits(parser)?;
    let mut step = parser.line_step();
    let mut body = parser.items()?;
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
    if !body.last().is_some_and(|step| matches!(step.construct, Construct::EndLine(_))) {
        return Err(error(&parser.line));
    }
    let bounds = across.options.iter().chain(&up.options).flatten().filter_map(Expr::constant);
    if bounds.into_iter().any(|bound| !(-REACH..=REACH).contains(&bound)) {
        return Err(Diagnostic::new(body[0].span.clone(), super::TOO_FAR));
    }
    step.uses.extend(body.drain(..2).flat_map(|coordinate| coordinate.uses));
    step.construct =
        Construct::Polygon(Polygon { vertices, traits, axes: [x, y], kinds: [across, up], body });
    Ok(step)
}

fn is_plain_range(scalar: &Scalar) -> bool {
    scalar.is_numeric() && scalar.options.len() == 1
}

fn traits(parser: &mut Parser) -> Result<Traits> {
    let (start, mut words) = (parser.here(), Vec::new());
    while !parser.rest().is_empty() && !parser.eat(",") {
        let word = TRAITS.iter().find(|word| parser.eat_word(word));
        words.push(*word.ok_or_else(|| parser.unknown_trait(TRAITS, "a comma and the coordinates"))?);
    }
    let has = |word| words.contains(&word);
    if let Some([one, other]) =
        [["ccw", "cw"], ["collinear", "strict"]].into_iter().find(|pair| pair.iter().all(|word| has(word)))
    {
        return Err(Diagnostic::new(parser.since(start), format!("`{one}` does not go with `{other}`")));
    }
    let directions = [("ccw", Ordering::Greater), ("cw", Ordering::Less)];
    Ok(Traits {
        convex: has("convex"),
        collinear: has("collinear") || !(has("convex") || has("strict")),
        direction: directions.into_iter().find(|(word, _)| has(word)).map(|(_, direction)| direction),
    })
}
