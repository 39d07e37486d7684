//! How many vertices fit within the bounds of a polygon.

use super::checks::{Point, PolygonTraits, REACH};
use super::convex;
use crate::model::Interval;

pub fn box_sides(ranges: [Interval; 2]) -> Point {
    ranges.map(|range| range.hi.min(REACH).saturating_sub(range.lo.max(-REACH)))
}

/// Whether a polygon can be built in a box. In a crowded box, a few more vertices may fit than this says.
pub fn fits(traits: PolygonTraits, count: usize, sides @ [width, height]: Point) -> bool {
    let (short, long) = (width.min(height), width.max(height));
    match (traits.convex, traits.collinear) {
        _ if short < 1 => false,
        (false, true) => count as i128 <= (width + 1) * (height + 1),
        (true, true) => count as i128 <= 2 * (width + height),
        (false, false) if short >= 3 && count as i128 <= 2 * (long + 1) => true,
        (_, false) => convex::fits(count, sides),
    }
}
