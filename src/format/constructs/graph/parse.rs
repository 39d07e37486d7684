//! Parses the counts and traits of a graph, and the items of its edges.

use super::{Graph, Traits};
use crate::format::prelude::*;
use crate::format::syntax::Result;
use crate::format::syntax::cursor::leading_name;
use crate::format::syntax::terms::apply;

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
    let Promises { traits, root, base } = parser.promises(tree)?;
    let mut step = parser.line_step();
    let end = Declared::new(Type::INTEGER, 0);
    let ends = [parser.declare("u", end.clone())?, parser.declare("v", end)?];
    parser.first_var = VarId(parser.vars.len());
    let body = parser.items()?;
    if let Some(table) = body.last().filter(|step| !matches!(step.construct, Construct::EndLine(_))) {
        return Err(Diagnostic::new(table.span.clone(), "an edge is one line"));
    }
    let (vertices, edges) = (Extent::up_to(vertices), Extent::up_to(edges));
    step.construct = Construct::Graph(Graph { vertices, edges, traits, root, base, ends, body });
    Ok(step)
}

impl Parser<'_> {
    fn promises(&mut self, tree: bool) -> Result<Promises> {
        let mut traits = Traits { tree, simple: tree, connected: tree, ..Traits::default() };
        let (mut root, mut base) = (None, 1);
        while !self.rest().is_empty() && !self.eat(",") {
            let word = leading_name(self.rest());
            *match word {
                "from" => {
                    base = self.base()?;
                    continue;
                }
                "rising" => &mut traits.rising,
                "ordered" => &mut traits.ordered,
                "reachable" => &mut traits.rooted,
                _ if tree => return Err(self.unknown_trait(OF_TREES, "a comma and the items of an edge")),
                "simple" => &mut traits.simple,
                "connected" => &mut traits.connected,
                "directed" => &mut traits.directed,
                "acyclic" => &mut traits.acyclic,
                "bipartite" => &mut traits.bipartite,
                "forest" => &mut traits.forest,
                "strongly" => &mut traits.strong,
                _ => return Err(self.unknown_trait(OF_GRAPHS, "a comma")),
            } = true;
            self.eat(word);
            if word == "strongly" {
                self.expect_word("connected", "strongly connected")?;
            } else if word == "reachable" {
                self.expect_word("from", "reachable from 1")?;
                root = Some(self.integer()?);
            }
        }
        let traits = with_implied(traits)
            .map_err(|(message, hint)| Diagnostic::new(self.line.clone(), message).hint(hint))?;
        if let Some(label) = root.as_ref().and_then(Expr::constant).filter(|&label| label < base) {
            return Err(Diagnostic::new(self.line.clone(), format!("the graph has no vertex {label}")).hint(
                "vertices are numbered from 1; to number them from 0, write `reachable from 0 from 0`",
            ));
        }
        Ok(Promises { traits, root, base })
    }
}

/// Adds the traits that follow from those written. Fails with a message and a hint where two clash.
fn with_implied(mut traits: Traits) -> std::result::Result<Traits, (&'static str, &'static str)> {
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
