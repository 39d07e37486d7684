//! Draws a case for one rung of a ladder.

use rand::prelude::*;

use super::ladder::Direction;
use crate::format::{Bounds, Draw, Extreme, Format, GenerateError, Magnitudes, QuantityKind, Values};
use crate::model::{Case, CaseRng};
use crate::search::Feedback;
use crate::search::feedback::{FIRST_VALUE_CAP, SMALL_SIZE};
use crate::vary::{Dictionary, Recipe};

/// Sizes are small enough that cost is owed to the values.
const SIZE_BESIDE_VALUES: u64 = 4;
const REDRAWS: usize = 20;
/// The share of cases that are given patterns.
const RESTYLED: f64 = 0.55;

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

/// What is settled about a case before a worker draws it.
pub struct Plan {
    pub direction: Direction,
    pub caps: Magnitudes,
    /// The cap of the rung below.
    pub below: u64,
    pub tests: u64,
    pub kind: Kind,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    /// Right at the cap, and with no pattern, so that it shows what the rung costs.
    Plain,
    /// Right at the cap, with the classic recipe of this turn.
    Classic(usize),
    Random,
}

impl Kind {
    /// A costly rung gets only a few cases, so the likeliest to fail come first.
    pub fn of_turn(turn: usize, direction: &Direction) -> Self {
        // Where only values grow, nothing but their form tells one case from another.
        let period = if matches!(direction, Direction::Values(_)) { 1 } else { 2 };
        match turn.checked_sub(1) {
            None => Self::Plain,
            Some(turn) if turn % period == 0 && turn / period < Recipe::CLASSICS => {
                Self::Classic(turn / period)
            }
            Some(_) => Self::Random,
        }
    }
}

pub struct Drawn {
    pub case: Case,
    /// Its patterns in words, if it has any.
    pub shape: String,
    pub magnitudes: Option<Magnitudes>,
}

impl Plan {
    /// Most styles keep values low, so a case is drawn again until those that are to grow belong to its rung.
    pub fn draw(
        &self,
        format: &Format,
        rng: &mut CaseRng,
        stop: &dyn Fn() -> bool,
    ) -> Result<Drawn, GenerateError> {
        let mut drawn = self.draw_once(format, rng, stop)?;
        if let Direction::Values(values) = &self.direction {
            for _ in 0..REDRAWS {
                if drawn
                    .magnitudes
                    .is_none_or(|found| values.iter().any(|&value| found.get(value) > self.below))
                {
                    break;
                }
                drawn = self.draw_once(format, rng, stop)?;
            }
        }
        Ok(drawn)
    }

    fn draw_once(
        &self,
        format: &Format,
        rng: &mut CaseRng,
        stop: &dyn Fn() -> bool,
    ) -> Result<Drawn, GenerateError> {
        let (bounds, values) = match rng.random_range(0..20) {
            _ if self.kind == Kind::Plain && !matches!(self.direction, Direction::Values(_)) => {
                (Bounds::Cap, Values::Uniform)
            }
            _ if self.kind != Kind::Random => (Bounds::Cap, Values::Highest),
            0..3 => (Bounds::Cap, Values::Uniform),
            3 => (Bounds::Upper(Extreme::Highest), Values::Highest),
            4 => (Bounds::Upper(Extreme::Ordered), Values::Uniform),
            5..8 => (Bounds::Neither, Values::Any),
            _ => (Bounds::Cap, Values::Any),
        };
        let draw =
            Draw::within(self.caps, bounds, values, if self.kind == Kind::Random { self.tests } else { 1 });
        let (mut case, mut shape) = (format.generate_until(rng, &draw, stop)?.case, String::new());
        let recipe = match self.kind {
            Kind::Plain => None,
            Kind::Classic(turn) => Some(Recipe::classic(turn, rng)),
            Kind::Random => rng.random_bool(RESTYLED).then(|| Recipe::random(rng)),
        };
        if let Some(recipe) = recipe
            && let Some((text, patterns)) =
                recipe.restyle(format, &String::from_utf8_lossy(&case.input), &self.caps)
        {
            (case.input, shape) = (text.into_bytes(), patterns);
        }
        Ok(Drawn { magnitudes: format.measure(&case.input), case, shape })
    }
}
