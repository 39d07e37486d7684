//! `tree n` and `graph n m`: a line for each edge.

use super::extent::Extent;
use super::step::Block;
use crate::format::expr::{Env, Expr, VarId};
use crate::format::graph::Traits;

#[derive(Clone, Debug)]
pub struct Graph {
    pub vertices: Extent,
    pub edges: Extent,
    pub traits: Traits,
    /// The vertex named by `reachable from`.
    pub root: Option<Expr>,
    pub base: i128,
    pub ends: [VarId; 2],
    /// The rest of each edge's line.
    pub body: Block,
}

impl Graph {
    /// The position of the vertex that must reach all others. It is the first where none is named.
    pub fn root(&self, env: &Env, vertices: usize) -> Result<usize, String> {
        let Some(root) = &self.root else { return Ok(0) };
        let label = root.eval(env).map_err(|error| error.to_string())?;
        let position = usize::try_from(label.saturating_sub(self.base)).ok();
        position.filter(|&at| at < vertices).ok_or_else(|| format!("the graph has no vertex {label}"))
    }
}
