//! Draws a polygon: a shape in a box of some size, which may then be stretched or sheared into a larger one.

use rand::prelude::*;

use crate::format::ast::Polygon;
use crate::format::draw::{Extreme, Values};
use crate::format::forecast::VarBounds;
use crate::format::generate::generator::{Generator, Result};
use crate::format::generate::tuning::{PLAIN_POLYGONS, STYLED_POLYGONS};
use crate::format::generate::{repetitions, steps};
use crate::format::geometry::fits;
use crate::format::geometry::{Point, PolygonTraits, REACH, box_sides, convex, fault, minus, simple};
use crate::format::values::Domain;
use crate::model::{CaseRng, Interval};
use crate::patterns::{pick, uniform};

pub fn generate<'f>(generator: &mut Generator<'f>, polygon: &'f Polygon) -> Result<()> {
    let (_, count) = generator.extent(&polygon.vertices)?;
    if count < 3 {
        return Err(generator.stuck(format!("a polygon has at least 3 vertices, not {count}")));
    }
    generator.check_room(2 * count)?;
    let [x, y] = [0, 1].map(|axis| generator.domain(polygon.axes[axis], &polygon.kinds[axis]));
    let domains = [x?, y?].map(|domain| domain.within(Interval::new(-REACH, REACH)));
    let ranges = axis_ranges(generator, polygon, &domains, count)?;
    let points = draw_points(generator, polygon.traits, count, ranges)
        .and_then(|points| onto_sieves(polygon.traits, points, &domains))
        .ok_or_else(|| {
            generator.stuck(format!("no such polygon of {count} vertices was found within these bounds"))
        })?;
    (0..2).for_each(|axis| {
        generator.var_bounds[polygon.axes[axis].0] =
            VarBounds::of(if domains[axis].sieve().is_some() { domains[axis].hull() } else { ranges[axis] })
    });
    let mut totals = repetitions::totals_of_one(generator, &polygon.body, generator.step.first_var);
    totals.least[0] = totals.least[0].max(2);
    repetitions::each_repetition(generator, count, &totals, |generator, position| {
        polygon.write(&mut generator.env, &mut generator.layout, points[position]);
        generator.spend(2)?;
        steps::block(generator, &polygon.body)
    })
}

/// Turns the positions that were drawn for odd, stepped or prime coordinates into their values. Even steps keep
/// every trait, but the gaps between primes may break one.
fn onto_sieves(traits: PolygonTraits, mut points: Vec<Point>, domains: &[Domain; 2]) -> Option<Vec<Point>> {
    for (axis, domain) in domains.iter().enumerate().filter(|(_, domain)| domain.sieve().is_some()) {
        points.iter_mut().for_each(|point| point[axis] = domain.at(point[axis]));
    }
    traits.orient(&mut points);
    (domains.iter().all(|domain| domain.sieve().is_none()) || fault(&points, traits).is_none())
        .then_some(points)
}

/// The range of each coordinate, within the draw's caps if that leaves room. Where only some values are
/// allowed, it is the range of their positions.
fn axis_ranges(
    generator: &Generator,
    polygon: &Polygon,
    domains: &[Domain; 2],
    count: usize,
) -> Result<[Interval; 2]> {
    let whole = domains.each_ref().map(|domain| match domain.sieve() {
        Some(_) => Interval::new(0, domain.count() - 1),
        None => domain.hull(),
    });
    let capped =
        [0, 1].map(|axis| generator.sampler.within_cap(polygon.axes[axis], whole[axis].into(), 0).hull());
    [capped, whole].into_iter().find(|&ranges| fits(polygon.traits, count, box_sides(ranges))).ok_or_else(
        || {
            generator
                .stuck(format!("these bounds leave too little room for such a polygon of {count} vertices"))
        },
    )
}

fn draw_points(
    generator: &mut Generator,
    traits: PolygonTraits,
    count: usize,
    ranges: [Interval; 2],
) -> Option<Vec<Point>> {
    let (whole, extreme) = (box_sides(ranges), generator.sampler.draw.extreme());
    let square = |side: i128| whole.map(|whole| whole.min(side));
    let tight = std::iter::successors(Some(2), |side| Some(side + side / 4 + 1))
        .find(|&side| square(side) == whole || fits(traits, count, square(side)))?;
    let rng = &mut *generator.sampler.rng;
    let outer = match generator.sampler.draw.values {
        _ if extreme.is_some() => whole,
        Values::Simplest => square(tight),
        Values::Within(distance) => square(tight.max(distance.into())),
        Values::Highest | Values::Uniform => whole,
        Values::Any => {
            square(tight.saturating_mul(pick(rng, &[1, 1, 2, 2, 3, 5, 30, 1000, REACH, REACH, REACH])))
        }
    };
    let mut points = (0..STYLED_POLYGONS + PLAIN_POLYGONS).find_map(|tries| {
        let is_small = extreme != Some(Extreme::Random) && rng.random();
        let side = if is_small { tight * pick(rng, &[1, 2, 4]) } else { i128::MAX };
        let (inner, is_turned) = (outer.map(|outer| outer.min(side)), rng.random());
        let turned = |[x, y]: Point| if is_turned { [y, x] } else { [x, y] };
        let shape = match tries < STYLED_POLYGONS {
            true => styled(traits, rng, count, turned(inner)),
            false => plain(traits, rng, count, turned(inner)),
        };
        let mut points: Vec<Point> = shape?.into_iter().map(turned).collect();
        let used = to_origin(&mut points);
        (points.len() == count && (0..2).all(|axis| (1..=outer[axis]).contains(&used[axis]))).then_some(())?;
        if is_small || extreme.is_some() {
            enlarge(rng, &mut points, [used, outer], !traits.convex && tries < STYLED_POLYGONS);
        }
        fault(&points, traits).is_none().then_some(points)
    })?;
    place(rng, &mut points, ranges, outer == whole);
    if rng.random() {
        points.reverse();
    }
    points.rotate_left(rng.random_range(0..count));
    traits.orient(&mut points);
    Some(points)
}

/// A shape in any style. It may fail, pass the box or break a trait.
fn styled(traits: PolygonTraits, rng: &mut CaseRng, count: usize, sides: Point) -> Option<Vec<Point>> {
    if traits.collinear && count > 3 && rng.random_bool(if traits.convex { 0.6 } else { 0.2 }) {
        let most = if rng.random() { count - 1 } else { count.min(7) - 1 };
        let corners = rng.random_range(3..=most);
        let factor = count.div_ceil(corners) as i128;
        let base = styled(
            PolygonTraits { collinear: false, ..traits },
            rng,
            corners,
            sides.map(|side| side / factor),
        )?;
        let scaled: Vec<Point> = base.into_iter().map(|point| point.map(|at| at * factor)).collect();
        return convex::subdivided(rng, &scaled, count);
    }
    match rng.random_range(0..if traits.convex { 8 } else { 36 }) {
        0..4 => convex::random(rng, count, sides),
        4..7 => convex::packed(rng, count, sides),
        7 => convex::parabola(rng, count, sides),
        8..12 => simple::columns(rng, count, sides),
        12 | 13 => Some(simple::spiral(count)),
        14 => Some(simple::zigzag(count)),
        15..20 => Some(simple::star(simple::scattered(rng, count, sides)?, sides.map(|side| side / 2))),
        20..28 => simple::scattered(rng, count, sides).and_then(|points| simple::partitioned(rng, points)),
        _ => simple::scattered(rng, count, sides).map(simple::untangled),
    }
}

/// A shape that all but surely succeeds, in a box that `fits` allows.
fn plain(traits: PolygonTraits, rng: &mut CaseRng, count: usize, sides: Point) -> Option<Vec<Point>> {
    match (traits.convex, traits.collinear) {
        (false, true) => simple::scattered(rng, count, sides).map(simple::monotone),
        (true, true) => convex::boxed(rng, count, sides),
        (false, false) if !convex::fits(count, sides) => Some(simple::zigzag(count)),
        (_, false) => convex::packed(rng, count, sides),
    }
}

/// Moves points until they touch both axes, and returns the sides of the box that they take.
fn to_origin(points: &mut [Point]) -> Point {
    let least = [0, 1].map(|axis| points.iter().map(|point| point[axis]).min().unwrap_or(0));
    points.iter_mut().for_each(|point| *point = minus(*point, least));
    [0, 1].map(|axis| points.iter().map(|point| point[axis]).max().unwrap_or(0))
}

/// Makes a small shape fill a larger box. Sheared, it keeps its area, so all its angles are nearly 0 or
/// nearly straight. Nudged, points that were on one line are only nearly so.
fn enlarge(rng: &mut CaseRng, points: &mut [Point], [mut used, outer]: [Point; 2], may_nudge: bool) {
    if rng.random_bool(0.35) {
        let (mut map, steepest) = ([[1, 0], [0, 1]], pick(rng, &[1, 3, 1000, REACH]));
        for axis in [0, 1].into_iter().cycle() {
            let most = ((outer[axis] - used[axis]) / used[1 - axis]).min(steepest);
            let Some(slopes) = Interval::new(1, most).nonempty() else { break };
            let slope = uniform(rng, slopes);
            used[axis] += slope * used[1 - axis];
            map[axis] = [0, 1].map(|from| map[axis][from] + slope * map[1 - axis][from]);
        }
        points.iter_mut().for_each(|point| *point = map.map(|row| row[0] * point[0] + row[1] * point[1]));
        return;
    }
    let factors = [0, 1].map(|axis| outer[axis] / used[axis]);
    let nudge = i128::from(may_nudge && factors[0].min(factors[1]) > 4 && rng.random_bool(0.4));
    for (point, axis) in (0..points.len()).flat_map(|point| [(point, 0), (point, 1)]) {
        let moved = points[point][axis] * factors[axis] + uniform(rng, Interval::new(-nudge, nudge));
        points[point][axis] = moved.clamp(0, outer[axis]);
    }
}

/// Mirrors a polygon at random, and moves it within the bounds: to the origin, or else anywhere.
fn place(rng: &mut CaseRng, points: &mut [Point], ranges: [Interval; 2], is_anywhere: bool) {
    let signs = [(); 2].map(|()| pick(rng, &[1, -1]));
    points.iter_mut().for_each(|point| *point = [point[0] * signs[0], point[1] * signs[1]]);
    let used = to_origin(points);
    let offsets = [0, 1].map(|axis| {
        let offsets = Interval::new(ranges[axis].lo, ranges[axis].hi - used[axis]);
        let [anywhere, across] = [offsets, Interval::new(-used[axis], 0)].map(|range| uniform(rng, range));
        offsets.clamp(if is_anywhere {
            pick(rng, &[offsets.lo, offsets.hi, anywhere])
        } else {
            pick(rng, &[0, across])
        })
    });
    points.iter_mut().for_each(|point| *point = [point[0] + offsets[0], point[1] + offsets[1]]);
}
