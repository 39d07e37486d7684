//! Draws a case for one rung of a ladder.

use rand::prelude::*;

use super::ladder::Direction;
use crate::format::{Bounds, Dictionary, Draw, Extreme, Magnitudes, QuantityKind, Values};
use crate::model::CaseRng;
use crate::search::Feedback;
use crate::search::feedback::{FIRST_VALUE_CAP, SMALL_SIZE};

/// Sizes are small enough that cost is owed to the values.
const SIZE_BESIDE_VALUES: u64 = 4;

/// A size above `below` and up to `cap`. Programs change their ways at powers of two, at squares, and
/// at the numbers that stand in them.
pub fn size_between(rng: &mut CaseRng, below: u64, cap: u64, dictionary: &Dictionary) -> u64 {
    let range = below.saturating_add(1).min(cap)..=cap;
    let any = rng.random_range(range.clone());
    let literals = dictionary.numbers.iter().filter_map(|&number| u64::try_from(number).ok());
    let literal = literals
        .flat_map(|number| [number, number.saturating_mul(2)])
        .filter(|size| range.contains(size))
        .choose(rng);
    let special = match rng.random_range(0..10) {
        0 | 1 => 1 << cap.ilog2(),
        2 => any.isqrt().pow(2),
        3..6 => literal.unwrap_or(cap),
        6 => return cap,
        _ => return any,
    };
    Some(special.saturating_add_signed(rng.random_range(-1..=1)))
        .filter(|size| range.contains(size))
        .unwrap_or(any)
}

/// The caps of a case that grows in one direction.
pub fn caps(
    rng: &mut CaseRng,
    direction: &Direction,
    cap: u64,
    is_first: bool,
    feedback: &Feedback,
) -> Magnitudes {
    let mut caps = feedback.caps;
    let small = feedback.caps.size.min(SMALL_SIZE);
    caps.size = cap;
    match direction {
        Direction::Values(values) => {
            caps.size = small.min(SIZE_BESIDE_VALUES);
            // The first case of a rung shows what these values cost by themselves.
            let others =
                feedback.quantities.iter().filter(|other| is_first && other.kind == QuantityKind::Value);
            others.for_each(|other| caps.set(other.id, FIRST_VALUE_CAP));
            values.iter().for_each(|&value| caps.set(value, cap));
        }
        Direction::OneSize(own) => {
            let others = feedback
                .quantities
                .iter()
                .filter(|other| other.kind == QuantityKind::Size && other.id != *own);
            others.for_each(|other| caps.set(other.id, rng.random_range(1..=small.max(1))));
        }
        Direction::AllSizes | Direction::Dense => {}
    }
    if matches!(direction, Direction::AllSizes | Direction::OneSize(_)) {
        let edges = feedback.quantities.iter().filter(|edges| edges.kind == QuantityKind::Edges);
        edges.for_each(|edges| caps.set(edges.id, cap.saturating_mul(rng.random_range(2..=6)) / 2));
    }
    caps
}

/// The first case of a rung is a plain one right at the cap, so that it shows what the rung costs.
pub fn first_draw(direction: &Direction, caps: Magnitudes) -> Draw {
    let values = if matches!(direction, Direction::Values(_)) { Values::Highest } else { Values::Uniform };
    Draw::within(caps, Bounds::Cap, values, 1)
}

pub fn later_draw(rng: &mut CaseRng, caps: Magnitudes, tests: u64) -> Draw {
    let (bounds, values) = match rng.random_range(0..20) {
        0..3 => (Bounds::Cap, Values::Uniform),
        3 => (Bounds::Upper(Extreme::Highest), Values::Highest),
        4 => (Bounds::Upper(Extreme::Ordered), Values::Uniform),
        5..8 => (Bounds::Neither, Values::Any),
        _ => (Bounds::Cap, Values::Any),
    };
    Draw::within(caps, bounds, values, tests)
}
