//! `polygon n simple, x y: -1e9..1e9`: a line for each vertex.

mod convex;
mod generate;
mod geometry;
mod parse;
mod read;
mod simple;

use std::cmp::Ordering;

use rustc_hash::FxHashMap;

use self::geometry::{Point, REACH, direction, fault};
use crate::format::layout::Layout;
use crate::format::prelude::*;

const TOO_FAR: &str = "a coordinate of a polygon may reach 4e18, with its decimals counted as digits";

#[derive(Clone, Debug)]
pub struct Polygon {
    vertices: Extent,
    traits: Traits,
    pub axes: [VarId; 2],
    pub kinds: [Scalar; 2],
    /// The rest of each vertex's line.
    pub body: Block,
}

#[derive(Clone, Copy, Debug)]
struct Traits {
    convex: bool,
    /// Whether a vertex may lie on the line between its neighbours.
    collinear: bool,
    /// `Greater` for counterclockwise.
    direction: Option<Ordering>,
}

impl Traits {
    /// Reverses a simple polygon that runs the wrong way. Its first vertex stays first.
    fn orient(self, points: &mut [Point]) {
        if self.direction.is_some_and(|wanted| wanted != direction(points)) {
            points[1..].reverse();
        }
    }

    /// The points in an order that keeps the traits, if one is found.
    fn repaired(self, mut points: Vec<Point>) -> Vec<Point> {
        if fault(&points, self).is_some() {
            points = if self.convex { simple::monotone(points) } else { simple::untangled(points) };
        }
        self.orient(&mut points);
        points
    }
}

impl Polygon {
    fn domains(&self, env: &Env) -> Result<[Domain; 2], EvalError> {
        Ok([self.kinds[0].domain(env)?, self.kinds[1].domain(env)?])
    }

    fn write(&self, env: &mut Env, layout: &mut Layout, point: Point) {
        for ((var, scalar), value) in self.axes.into_iter().zip(&self.kinds).zip(point) {
            env.set(var, value);
            layout.scalar(value, scalar.notation);
        }
    }
}

impl Forecast for Polygon {
    fn forecast(&self, forecaster: &mut Forecaster, estimate: &mut Estimate) -> Option<()> {
        let count = forecaster.extent(&self.vertices)?.meet(Interval::new(3, i128::MAX)).nonempty()?;
        for (var, scalar) in self.axes.into_iter().zip(&self.kinds) {
            forecaster.var_bounds[var.0] = forecaster.kind(var, &Kind::Scalar(scalar.clone()))?.0;
        }
        let sides = generate::sides(self.axes.map(|var| forecaster.var_bounds[var.0].value));
        self.traits.fits(to_count(count.lo), sides).then_some(())?;
        estimate.add_values(count.plus(count), 1);
        estimate.repeat(forecaster.walk(&self.body), count, false)
    }
}

impl Rewrite for Polygon {
    fn rewrite(&self, rewriter: &mut Rewriter, nodes: &[Node]) -> Option<()> {
        let (nodes, (_, count)) = (rewriter.inside(nodes), rewriter.extent(&self.vertices)?);
        let domains =
            self.domains(&rewriter.env).ok()?.map(|domain| domain.within(Interval::new(-REACH, REACH)));
        let (mut points, mut rests) = (Vec::with_capacity(count), FxHashMap::default());
        for at in 0..count {
            let line = rewriter.children(nodes.get(at).copied());
            let [x, y] = [0, 1].map(|axis| {
                let (scalar, domain) = (&self.kinds[axis], &domains[axis]);
                domain.nearest(rewriter.wanted(self.axes[axis], scalar, domain, line.get(axis).copied()))
            });
            rests.insert([x?, y?], line.get(2..).unwrap_or_default());
            points.push([x?, y?]);
        }
        if count >= 3 && !rewriter.is_listing() {
            points = self.traits.repaired(points);
        }
        points.into_iter().try_for_each(|point| {
            self.write(&mut rewriter.env, &mut rewriter.layout, point);
            rewriter.steps(&self.body, rests[&point])
        })
    }
}
