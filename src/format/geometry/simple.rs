//! Builds polygons that need not be convex, within a box whose lower left corner is the origin.
//!
//! Points on one line can spoil a shape, so the caller checks each.

use std::cmp::Ordering;

use rand::prelude::*;

use super::checks::{Point, by_angle, minus, touch, turn};
use crate::model::{CaseRng, Interval};
use crate::patterns::uniform;

/// Past this many vertices, untangling takes too long.
const UNTANGLED: usize = 40;

/// Points anywhere in the box. They all differ, unless the box is so large that a repeat hardly occurs.
pub fn scattered(rng: &mut CaseRng, count: usize, sides @ [width, height]: Point) -> Option<Vec<Point>> {
    let Ok(cells) = u32::try_from((width + 1) * (height + 1)).map(|cells| cells as usize) else {
        return Some((0..count).map(|_| sides.map(|side| uniform(rng, Interval::new(0, side)))).collect());
    };
    let chosen = (count <= cells).then(|| rand::seq::index::sample(rng, cells, count))?;
    Some(chosen.iter().map(|cell| [cell as i128 % (width + 1), cell as i128 / (width + 1)]).collect())
}

/// Goes right through the lower points and back through the upper ones. That is simple unless all lie on
/// one line, and convex if any order is.
pub fn monotone(mut points: Vec<Point>) -> Vec<Point> {
    points.sort_unstable();
    let (Some(&first), Some(&last)) = (points.first(), points.last()) else { return points };
    let side = |point: &Point| turn(first, last, *point);
    let away =
        if points.iter().any(|point| side(point).is_gt()) { Ordering::Greater } else { Ordering::Less };
    let (back, mut there): (Vec<Point>, Vec<Point>) = points.iter().partition(|point| side(point) == away);
    there.extend(back.into_iter().rev());
    there
}

/// Goes round a centre.
pub fn star(mut points: Vec<Point>, centre: Point) -> Vec<Point> {
    points.retain(|point| *point != centre);
    points.sort_by(|a, b| by_angle(&minus(*a, centre), &minus(*b, centre)).then(a.cmp(b)));
    points
}

/// Reverses the stretch between two edges that touch, for as long as there are any. Any simple polygon can
/// come of it. One with many vertices is made monotone instead.
pub fn untangled(mut points: Vec<Point>) -> Vec<Point> {
    let count = points.len();
    if count > UNTANGLED {
        return monotone(points);
    }
    for _ in 0..count {
        let mut is_changed = false;
        for (first, second) in (2..count).flat_map(|second| (0..second - 1).map(move |first| (first, second)))
        {
            let edge = |at: usize| [points[at], points[(at + 1) % count]];
            if second - first < count - 1 && touch(edge(first), edge(second)) {
                points[first + 1..=second].reverse();
                is_changed = true;
            }
        }
        if !is_changed {
            break;
        }
    }
    points
}

/// A winding polygon, by the method of Auer and Held: each chain is split at one of its points, by a line
/// through the edge that it replaces.
pub fn partitioned(rng: &mut CaseRng, mut points: Vec<Point>) -> Option<Vec<Point>> {
    let (first, second) = (points.pop()?, points.pop()?);
    let (left, right): (Vec<Point>, Vec<Point>) =
        points.iter().partition(|&&point| turn(first, second, point).is_gt());
    let (mut chains, mut polygon) = (vec![(first, second, left), (second, first, right)], Vec::new());
    while let Some((from, to, mut between)) = chains.pop() {
        let Some(middle) = between.pop() else {
            polygon.push(from);
            continue;
        };
        let share = rng.random_range(0.1..0.9);
        let [start, end] = [from, to].map(|end| minus(end, middle).map(|length| length as f64));
        let line = [0, 1].map(|axis| start[axis] + (end[axis] - start[axis]) * share);
        let is_left = |point: Point| {
            let [x, y] = minus(point, middle).map(|length| length as f64);
            line[0] * y > line[1] * x
        };
        let (early, late) = between.into_iter().partition(|&point| is_left(point) == is_left(from));
        chains.extend([(middle, to, late), (from, middle, early)]);
    }
    Some(polygon)
}

/// Columns on a common floor, so that edges are parallel to the axes. They may alternate, like a comb.
pub fn columns(rng: &mut CaseRng, count: usize, [width, height]: Point) -> Option<Vec<Point>> {
    let walls = count.div_ceil(2);
    let step = Some(width / (walls as i128 - 1)).filter(|&step| step > 0 && height > 1)?;
    let (is_comb, mut points, mut level) = (rng.random_bool(0.3), Vec::new(), 0);
    for wall in 0..walls as i128 {
        let other = uniform(rng, Interval::new(1, height - 1));
        let next = match wall + 1 == walls as i128 {
            true => 0,
            false if is_comb => [height, 1][wall as usize % 2],
            false => other + i128::from(other >= level),
        };
        points.extend([[wall * step, level], [wall * step, next]]);
        level = next;
    }
    points.truncate(count);
    Some(points)
}

/// A corridor that winds inwards.
pub fn spiral(count: usize) -> Vec<Point> {
    let bends = count / 2;
    let point = |bend: usize, inset: usize| {
        [[1, 1], [-1, 1], [-1, -1], [1, -1]][bend % 4].map(|sign| sign * (bends + 3 - bend - inset) as i128)
    };
    let tip = (count % 2 == 1).then(|| point(bends, 1));
    (0..bends)
        .map(|bend| point(bend, 0))
        .chain(tip)
        .chain((0..bends).rev().map(|bend| point(bend, 2)))
        .collect()
}

/// Two rows of teeth, three units high. No three vertices in a row lie on a line.
pub fn zigzag(count: usize) -> Vec<Point> {
    let lower = (0..count.div_ceil(2) as i128).map(|x| [x, x % 2]);
    lower.chain((0..count as i128 / 2).rev().map(|x| [x, 3 - x % 2])).collect()
}
