//! `polygon n simple, x y: -1e9..1e9`: a line for each vertex.

use super::extent::Extent;
use super::kind::Scalar;
use super::step::Block;
use crate::format::expr::{Env, EvalError, VarId};
use crate::format::geometry::{Point, PolygonTraits};
use crate::format::layout::Layout;
use crate::format::values::Domain;

pub const TOO_FAR: &str = "a coordinate of a polygon may reach 4e18, with its decimals counted as digits";

#[derive(Clone, Debug)]
pub struct Polygon {
    pub vertices: Extent,
    pub traits: PolygonTraits,
    pub axes: [VarId; 2],
    pub kinds: [Scalar; 2],
    /// The rest of each vertex's line.
    pub body: Block,
}

impl Polygon {
    pub fn domains(&self, env: &Env) -> Result<[Domain; 2], EvalError> {
        Ok([self.kinds[0].domain(env)?, self.kinds[1].domain(env)?])
    }

    pub fn write(&self, env: &mut Env, layout: &mut Layout, point: Point) {
        for ((var, scalar), value) in self.axes.into_iter().zip(&self.kinds).zip(point) {
            env.set(var, value);
            layout.scalar(value, scalar.notation);
        }
    }
}
