//! Parses the counts and traits of a graph, and the items of its edges.

use crate::format::ast::{Construct, Extent, Graph, Step};
use crate::format::error::Diagnostic;
use crate::format::expr::{Expr, Op, Purpose, VarId};
use crate::format::graph::Traits;
use crate::format::parse::keywords::Statement;
use crate::format::parse::parser::{Parser, Result};
use crate::format::parse::scope::Declared;
use crate::format::parse::terms::{Type, apply};
use crate::format::parse::{counts, expressions, items, trait_words};

const OF_TREES: &[&str] = &["ordered", "rising", "reachable from 1", "from 0"];
const OF_GRAPHS: &[&str] = &[
    "simple",
    "connected",
    "directed",
    "acyclic",
    "bipartite",
    "forest",
    "strongly connected",
    "reachable from 1",
    "ordered",
    "rising",
    "from 0",
];

/// What follows the counts.
struct Promises {
    traits: Traits,
    root: Option<Expr>,
    base: i128,
}

pub fn parse(parser: &mut Parser, statement: &mut Statement) -> Result<Step> {
    let tree = statement.word == "tree";
    let span = parser.line.clone();
    let vertices = counts::count(parser, Purpose::Size)?;
    let edges = match tree {
        true => apply(Op::Sub, vertices.clone(), Expr::Const(1), &span)?,
        false => counts::count(parser, Purpose::EdgeCount)?,
    };
    let Promises { traits, root, base } = promises(parser, tree)?;
    let mut step = parser.line_step();
    let end = Declared::new(Type::INTEGER, 0);
    let ends = [parser.declare("u", end.clone())?, parser.declare("v", end)?];
    parser.scope.first_var = VarId(parser.scope.vars.len());
    let body = items::parse(parser)?;
    if let Some(table) = body.last().filter(|step| !matches!(step.construct, Construct::EndLine)) {
        return Err(Diagnostic::new(table.span.clone(), "an edge is one line"));
    }
    let (vertices, edges) = (Extent::up_to(vertices), Extent::up_to(edges));
    step.construct = Construct::Graph(Graph { vertices, edges, traits, root, base, ends, body });
    Ok(step)
}

fn promises(parser: &mut Parser, tree: bool) -> Result<Promises> {
    let mut traits = Traits { tree, simple: tree, connected: tree, ..Traits::default() };
    let (mut root, mut base) = (None, 1);
    while !parser.cursor.is_done() && !parser.cursor.eat(",") {
        let word = parser.cursor.peek_name();
        *match word {
            "from" => {
                base = counts::base(&mut parser.cursor)?;
                continue;
            }
            "rising" => &mut traits.rising,
            "ordered" => &mut traits.ordered,
            "reachable" => &mut traits.rooted,
            _ if tree => {
                return Err(trait_words::unknown_trait(
                    &parser.cursor,
                    OF_TREES,
                    "a comma and the items of an edge",
                ));
            }
            "simple" => &mut traits.simple,
            "connected" => &mut traits.connected,
            "directed" => &mut traits.directed,
            "acyclic" => &mut traits.acyclic,
            "bipartite" => &mut traits.bipartite,
            "forest" => &mut traits.forest,
            "strongly" => &mut traits.strong,
            _ => return Err(trait_words::unknown_trait(&parser.cursor, OF_GRAPHS, "a comma")),
        } = true;
        parser.cursor.eat(word);
        if word == "strongly" {
            parser.cursor.expect_word("connected", "strongly connected")?;
        } else if word == "reachable" {
            parser.cursor.expect_word("from", "reachable from 1")?;
            root = Some(expressions::integer(parser)?);
        }
    }
    let traits = with_implied(traits)
        .map_err(|(message, hint)| Diagnostic::new(parser.line.clone(), message).hint(hint))?;
    if let Some(label) = root.as_ref().and_then(Expr::constant).filter(|&label| label < base) {
        return Err(Diagnostic::new(parser.line.clone(), format!("the graph has no vertex {label}"))
            .hint("vertices are numbered from 1; to number them from 0, write `reachable from 0 from 0`"));
    }
    Ok(Promises { traits, root, base })
}

/// Adds the traits that follow from those written. Fails with a message and a hint where two clash.
fn with_implied(mut traits: Traits) -> Result<Traits, (&'static str, &'static str)> {
    traits.directed |= traits.strong || traits.rooted;
    traits.connected |= traits.strong || traits.rooted;
    traits.ordered |= traits.rising;
    if traits.acyclic && !traits.directed {
        return Err(("`acyclic` needs `directed`", "for an undirected graph with no cycle, write `forest`"));
    }
    if traits.rising && traits.directed {
        return Err((
            "`rising` fixes the order of an edge's ends, so it does not go with `directed`",
            "for edges that lead from lower to higher vertices, write `directed acyclic ordered`",
        ));
    }
    if traits.strong && (traits.acyclic || traits.forest || traits.ordered) {
        return Err((
            "a strongly connected graph has cycles, so it is not `acyclic`, `ordered` or a `forest`",
            "where only one vertex must reach all others, write `reachable from 1`",
        ));
    }
    // A forest is all of these already, and is built without regard to them.
    if traits.forest {
        (traits.simple, traits.acyclic, traits.bipartite) = (true, false, false);
    }
    Ok(traits)
}
