//! Writes the vertices of a draft, in an order that keeps the traits.

use rustc_hash::FxHashMap;

use crate::format::ast::Polygon;
use crate::format::geometry::{Point, PolygonTraits, REACH, fault, simple};
use crate::format::rewrite::rewriter::Rewriter;
use crate::format::rewrite::{scalar, steps};
use crate::format::tree::Node;
use crate::model::Interval;

pub fn rewrite(rewriter: &mut Rewriter, polygon: &Polygon, nodes: &[Node]) -> Option<()> {
    let (nodes, (_, count)) = (rewriter.inside(nodes), rewriter.extent(&polygon.vertices)?);
    let domains =
        polygon.domains(&rewriter.env).ok()?.map(|domain| domain.within(Interval::new(-REACH, REACH)));
    let (mut points, mut rests) = (Vec::with_capacity(count), FxHashMap::default());
    for at in 0..count {
        let line = rewriter.children(nodes.get(at).copied());
        let [x, y] = [0, 1].map(|axis| {
            let (scalar, domain) = (&polygon.kinds[axis], &domains[axis]);
            domain.nearest(scalar::wanted(
                rewriter,
                polygon.axes[axis],
                scalar,
                domain,
                line.get(axis).copied(),
            ))
        });
        rests.insert([x?, y?], line.get(2..).unwrap_or_default());
        points.push([x?, y?]);
    }
    if count >= 3 && !rewriter.is_listing() {
        points = repaired(polygon.traits, points);
    }
    points.into_iter().try_for_each(|point| {
        polygon.write(&mut rewriter.env, &mut rewriter.layout, point);
        steps::each(rewriter, &polygon.body, rests[&point])
    })
}

/// The points in an order that keeps the traits, if one is found.
fn repaired(traits: PolygonTraits, mut points: Vec<Point>) -> Vec<Point> {
    if fault(&points, traits).is_some() {
        points = if traits.convex { simple::monotone(points) } else { simple::untangled(points) };
    }
    traits.orient(&mut points);
    points
}
