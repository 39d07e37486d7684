//! `if`, `elif` and `else`: the first branch whose condition holds.

use crate::format::prelude::*;
use crate::format::syntax::cursor::leading_name;
use crate::format::syntax::lines::Line;

/// Each branch has a condition and a body. The condition of `else` always holds.
#[derive(Clone, Debug)]
pub struct Conditional(Vec<(Expr, Block)>);

impl Conditional {
    pub fn bodies(&self) -> impl Iterator<Item = &Block> {
        self.0.iter().map(|(_, body)| body)
    }

    /// The steps of the first branch whose condition holds.
    fn branch(&self, env: &Env) -> Result<&[Step], EvalError> {
        for (condition, body) in &self.0 {
            if condition.holds(env)? {
                return Ok(body);
            }
        }
        Ok(&[])
    }
}

fn parse(parser: &mut Parser, &mut Statement { word, indent, .. }: &mut Statement) -> syntax::Result<Step> {
    if word != "if" {
        return Err(Diagnostic::new(parser.line.clone(), format!("`{word}` follows no `if`")));
    }
    let mut whole = parser.line_step();
    let mut branches = Vec::new();
    let mut word = "if";
    loop {
        let condition = match word {
            "else" => parser.header(word, |_| Ok(Expr::Const(1))),
            _ => parser.header(word, Parser::condition),
        }?;
        whole.uses.append(&mut parser.uses);
        branches.push((condition, parser.body(indent, false)?.concat()));
        let source = parser.source;
        let continues = |line: &mut Line| {
            let text = &source[line.span.clone()];
            line.indent == indent && text.ends_with(':') && ["elif", "else"].contains(&leading_name(text))
        };
        let Some(line) = parser.lines.pop_if(|line| word != "else" && continues(line)) else { break };
        word = leading_name(&source[line.span.clone()]);
        parser.line = line.span;
    }
    Ok(Step { construct: Construct::Conditional(Conditional(branches)), ..whole })
}

impl Parse for Conditional {
    fn keywords() -> &'static [Keyword] {
        &[
            Keyword::Line("if", LineForm::Block, parse),
            Keyword::Line("elif", LineForm::Block, parse),
            Keyword::Line("else", LineForm::Block, parse),
        ]
    }

    fn shape(&self) -> Shape<'_> {
        Shape::Block
    }

    fn bodies(&mut self) -> Vec<&mut Block> {
        self.0.iter_mut().map(|(_, body)| body).collect()
    }
}

impl Read for Conditional {
    fn read(&self, reader: &mut Reader) -> read::Result<()> {
        reader.block(self.branch(&reader.env).map_err(|error| reader.fail(error))?)
    }
}

impl Generate for Conditional {
    fn generate<'f>(&'f self, generator: &mut Generator<'f>, _: &[Step]) -> generate::Result<()> {
        generator.block(self.branch(&generator.env).map_err(|error| generator.stuck(error))?)
    }
}

impl Forecast for Conditional {
    fn forecast(&self, forecaster: &mut Forecaster, estimate: &mut Estimate) -> Option<()> {
        let certain = self.0.iter().position(|(condition, _)| forecaster.range(condition).lo > 0);
        let mut possible = if certain.is_none() { forecaster.walk(&[]) } else { None };
        for (condition, body) in &self.0[..certain.map_or(self.0.len(), |last| last + 1)] {
            if forecaster.range(condition).hi > 0 {
                possible = possible.into_iter().chain(forecaster.walk(body)).reduce(Estimate::either);
            }
        }
        estimate.add(&possible?, ONE);
        Some(())
    }
}

impl Rewrite for Conditional {
    fn rewrite(&self, rewriter: &mut Rewriter, nodes: &[Node]) -> Option<()> {
        rewriter.steps(self.branch(&rewriter.env).ok()?, rewriter.inside(nodes))
    }
}
