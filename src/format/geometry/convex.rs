//! Builds convex polygons within a box whose lower left corner is the origin.

use num_integer::gcd;
use rand::prelude::*;

use super::checks::{Point, by_angle, corner, minus, turn};
use crate::format::values::to_count;
use crate::model::{CaseRng, Interval};
use crate::patterns::uniform;

/// From this side on, a formula says how many vertices fit.
const LARGE: i128 = 1000;

/// Whether `packed` makes so many vertices in a box. About 3.5·side^(2/3) is the most that can fit at all.
pub fn fits(count: usize, sides: Point) -> bool {
    match sides[0].min(sides[1]) {
        side @ LARGE.. => (count as i128).saturating_pow(3) <= side.saturating_pow(2).saturating_mul(39),
        _ => 2 * directions(count.div_ceil(2), sides).len() >= count,
    }
}

/// Up to `most` of the shortest vectors that are not parallel, and that together span no more than the box.
fn directions(most: usize, [width, height]: Point) -> Vec<Point> {
    if width < height {
        return directions(most, [height, width]).into_iter().map(|[x, y]| [y, x]).collect();
    }
    let (ratio, mut left, mut found) = ((width / height.max(1)).clamp(1, 64), [width, height], Vec::new());
    for length in 1.. {
        let known = found.len();
        for y in 0..=length {
            let widths = ((length - y - 1) * ratio + 1).max(0)..=(length - y) * ratio;
            for x in widths.filter(|&x| gcd(x as u64, y as u64) == 1) {
                for signed in [x, -x].into_iter().take(if x > 0 && y > 0 { 2 } else { 1 }) {
                    if found.len() < most && x <= left[0] && y <= left[1] {
                        left = minus(left, [x, y]);
                        found.push([signed, y]);
                    }
                }
            }
        }
        if found.len() == known || found.len() == most {
            break;
        }
    }
    found
}

/// The corners of the polygon that has these edges, which add up to nothing.
fn with_edges(mut edges: Vec<Point>) -> Vec<Point> {
    edges.retain(|edge| *edge != [0, 0]);
    edges.sort_by(by_angle);
    let step = |at: &mut Point, edge: Point| Some(std::mem::replace(at, [at[0] + edge[0], at[1] + edge[1]]));
    let points: Vec<Point> = edges.into_iter().scan([0, 0], step).collect();
    let corners = (0..points.len()).map(|at| corner(&points, at));
    corners.filter(|&[a, b, c]| turn(a, b, c).is_ne()).map(|[_, b, _]| b).collect()
}

/// So many of the points, in their order.
fn thinned(rng: &mut CaseRng, points: Vec<Point>, count: usize) -> Option<Vec<Point>> {
    let mut kept =
        (count <= points.len()).then(|| rand::seq::index::sample(rng, points.len(), count).into_vec())?;
    kept.sort_unstable();
    Some(kept.into_iter().map(|at| points[at]).collect())
}

/// One of short edges, many of them parallel to the one opposite. It succeeds wherever `fits` says so.
pub fn packed(rng: &mut CaseRng, count: usize, sides: Point) -> Option<Vec<Point>> {
    let spare = if rng.random() { 0 } else { rng.random_range(0..=count / 2 + 2) };
    let directions = directions(count.div_ceil(2) + spare, sides);
    thinned(
        rng,
        with_edges(directions.into_iter().flat_map(|edge| [edge, minus([0, 0], edge)]).collect()),
        count,
    )
}

/// Any convex polygon, by Valtr's method: it pairs the steps of a walk there and back along each axis.
pub fn random(rng: &mut CaseRng, count: usize, sides: Point) -> Option<Vec<Point>> {
    // Parallel edges merge, so some more are drawn.
    let drawn = count + rng.random_range(0..=count / 2 + 2);
    let [across, mut up] = sides.map(|side| {
        let mut stops: Vec<i128> = (0..drawn).map(|_| uniform(rng, Interval::new(0, side))).collect();
        stops.sort_unstable();
        let (mut walk, back): (Vec<i128>, Vec<i128>) = stops.into_iter().partition(|_| rng.random());
        walk.extend(back.into_iter().rev());
        (0..drawn).map(|at| walk[(at + 1) % drawn] - walk[at]).collect::<Vec<_>>()
    });
    up.shuffle(rng);
    thinned(rng, with_edges(across.into_iter().zip(up).map(Point::from).collect()), count)
}

/// Points of a parabola, closed by one long edge.
pub fn parabola(rng: &mut CaseRng, count: usize, [width, height]: Point) -> Option<Vec<Point>> {
    let reach = height.isqrt().min(width / 2).min(count as i128);
    thinned(rng, (-reach..=reach).map(|x| [x, x * x]).collect(), count)
}

/// The box itself or half of it, with the other vertices on its edges.
pub fn boxed(rng: &mut CaseRng, count: usize, [width, height]: Point) -> Option<Vec<Point>> {
    let mut corners = vec![[0, 0], [width, 0], [width, height], [0, height]];
    corners.truncate(count);
    subdivided(rng, &corners, count)
}

/// The same polygon with `count` vertices, the new ones at integer points of its edges.
pub fn subdivided(rng: &mut CaseRng, points: &[Point], count: usize) -> Option<Vec<Point>> {
    let edges = (0..points.len()).map(|at| {
        let edge = minus(points[(at + 1) % points.len()], points[at]);
        let steps = gcd(edge[0], edge[1]).max(1);
        (points[at], edge.map(|length| length / steps), to_count(steps - 1).min(1 << 30))
    });
    let (room, added) = (edges.clone().map(|(.., inner)| inner).sum(), count.checked_sub(points.len())?);
    let mut chosen = (added <= room).then(|| rand::seq::index::sample(rng, room, added).into_vec())?;
    chosen.sort_unstable_by(|a, b| b.cmp(a));
    let (mut all, mut passed) = (Vec::with_capacity(count), 0);
    for (start, step, inner) in edges {
        all.push(start);
        while let Some(at) = chosen.pop_if(|at| *at < passed + inner) {
            all.push([0, 1].map(|axis| start[axis] + step[axis] * (at - passed + 1) as i128));
        }
        passed += inner;
    }
    Some(all)
}
