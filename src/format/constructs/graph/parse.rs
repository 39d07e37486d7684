//! Parses the counts and traits of a graph, and the items of its edges.

use super::{Graph, Traits};
use crate::format::prelude::*;
use crate::format::syntax::Result;
use crate::format::syntax::cursor::leading_name;
use crate::format::syntax::terms::apply;

impl Parse for Graph {
    fn keywords() -> &'static [Keyword] {
        &[Keyword::Line("tree", LineForm::Operand, parse), Keyword::Line("graph", LineForm::Operand, parse)]
    }

    fn shape(&self) -> Shape<'_> {
        Shape::Loop { given: &self.ends, ends_input: false }
    }

    fn bodies(&mut self) -> Vec<&mut Block> {
        vec![&mut self.body]
    }
}

fn parse(parser: &mut Parser, statement: &mut Statement) -> Result<Step> {
    let tree = statement.word == "tree";
    let span = parser.line.clone();
    let vertices = parser.count(Purpose::Size)?;
    let edges = match tree {
        true => apply(Op::Sub, vertices.clone(), Expr::Const(1), &span)?,
        false => parser.count(Purpose::EdgeCount)?,
    };
    let mut traits = Traits { tree, simple: tree, connected: tree, ..Traits::default() };
    let mut base = 1;
    while !parser.rest().is_empty() && !parser.eat(",") {
        let word = leading_name(parser.rest());
        *match word {
            "from" => {
                base = parser.base()?;
                continue;
            }
            "rising" => &mut traits.rising,
            _ if tree => return Err(parser.expected("rising, `from 0`, or a comma and the items of an edge")),
            "simple" => &mut traits.simple,
            "connected" => &mut traits.connected,
            "directed" => &mut traits.directed,
            "acyclic" => &mut traits.acyclic,
            "bipartite" => &mut traits.bipartite,
            _ => {
                return Err(parser.expected(
                    "simple, connected, directed, acyclic, bipartite, rising, `from 0` or a comma",
                ));
            }
        } = true;
        parser.eat(word);
    }
    if traits.acyclic && !traits.directed {
        return Err(Diagnostic::new(span, "`acyclic` needs `directed`")
            .hint("for an undirected graph with no cycle, write `tree n`"));
    }
    if traits.rising && traits.directed {
        return Err(Diagnostic::new(
            span,
            "`rising` fixes the order of an edge's ends, so it does not go with `directed`",
        ));
    }
    let mut step = parser.line_step();
    let end = Declared::new(Type::INTEGER, 0);
    let ends = [parser.declare("u", end.clone())?, parser.declare("v", end)?];
    parser.first_var = VarId(parser.vars.len());
    let body = parser.items()?;
    if let Some(table) = body.last().filter(|step| !matches!(step.construct, Construct::EndLine(_))) {
        return Err(Diagnostic::new(table.span.clone(), "an edge is one line"));
    }
    let (vertices, edges) = (Extent::up_to(vertices), Extent::up_to(edges));
    step.construct = Construct::Graph(Graph { vertices, edges, traits, base, ends, body });
    Ok(step)
}
