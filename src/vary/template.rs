//! Inputs of one kind at any size.

use rand::prelude::*;

use super::Recipe;
use crate::format::{Bounds, Draw, Format, GenerateError, Magnitudes, QuantityId, QuantityKind, Values};
use crate::model::{Case, CaseIndex, CaseRng, Seed};
use crate::patterns::pick;

/// How often a random template has its later sizes halved.
const HALVED: f64 = 0.3;

/// All that decides an input of one test, but its size.
#[derive(Clone, Copy, PartialEq)]
pub struct Template {
    seed: u64,
    values: Values,
    recipe: Option<Recipe>,
    /// Whether the later sizes are half of the first. A word or a window as long as the whole fits in one place only.
    is_halved: bool,
}

impl Template {
    /// Uniformly random values, in no pattern.
    pub fn plain(rng: &mut CaseRng) -> Self {
        Self { seed: rng.random(), values: Values::Uniform, recipe: None, is_halved: false }
    }

    pub(super) fn random(rng: &mut CaseRng) -> Self {
        let values = pick(rng, &[Values::Uniform, Values::Uniform, Values::Highest, Values::Any]);
        Self {
            seed: rng.random(),
            values,
            recipe: Some(Recipe::random(rng)),
            is_halved: rng.random_bool(HALVED),
        }
    }

    /// The well-known worst cases in turn, and then the same again with the later sizes halved.
    pub(super) fn classic(turn: usize, rng: &mut CaseRng) -> Self {
        let (recipe, is_halved) = (Some(Recipe::classic(turn, rng)), turn / Recipe::CLASSICS % 2 == 1);
        Self { seed: rng.random(), values: Values::Highest, recipe, is_halved }
    }

    /// The classic one of this turn, or else a random one.
    pub fn numbered(turn: Option<usize>, rng: &mut CaseRng) -> Self {
        match turn {
            Some(turn) => Self::classic(turn, rng),
            None => Self::random(rng),
        }
    }

    /// How many classic templates give different inputs of this format.
    pub fn classics(format: &Format) -> usize {
        Recipe::CLASSICS * sizes(format).len().clamp(1, 2)
    }

    /// The same, but for some of its patterns.
    pub(super) fn varied(self, rng: &mut CaseRng) -> Self {
        Self { recipe: self.recipe.map(|recipe| recipe.varied(rng)), ..self }
    }

    /// Its input with the sizes as near to `caps` as the format allows, and its patterns in words.
    pub fn fill(
        &self,
        format: &Format,
        caps: Magnitudes,
        stop: &dyn Fn() -> bool,
    ) -> Result<(Case, String), GenerateError> {
        let drawn = self.draw(format, caps, stop)?;
        let restyled =
            self.recipe.and_then(|recipe| recipe.restyle(format, str::from_utf8(&drawn.input).ok()?, &caps));
        Ok(match restyled {
            Some((text, patterns)) => (Case { input: text.into_bytes(), ..drawn }, patterns),
            None => (drawn, String::new()),
        })
    }

    fn draw(
        &self,
        format: &Format,
        mut caps: Magnitudes,
        stop: &dyn Fn() -> bool,
    ) -> Result<Case, GenerateError> {
        let within = |caps| {
            let draw = Draw::within(caps, Bounds::Cap, self.values, 1);
            Ok(format.generate_until(&mut Seed(self.seed).stream(CaseIndex(0)), &draw, stop)?.case)
        };
        let (whole, sizes) = (within(caps)?, sizes(format));
        let Some(found) = (self.is_halved && sizes.len() > 1).then(|| format.measure(&whole.input)).flatten()
        else {
            return Ok(whole);
        };
        sizes[1..]
            .iter()
            .for_each(|&later| caps.set(later, caps.get(later).min(found.get(sizes[0]).div_ceil(2))));
        within(caps)
    }
}

fn sizes(format: &Format) -> Vec<QuantityId> {
    let quantities = format.quantities().into_iter();
    quantities.filter(|quantity| quantity.kind == QuantityKind::Size).map(|size| size.id).collect()
}
