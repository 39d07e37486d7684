//! Inputs of one kind at any size.

use rand::prelude::*;

use super::Recipe;
use crate::format::{Bounds, Draw, Format, Magnitudes, Values};
use crate::model::{CaseIndex, CaseRng, Seed};

/// All that decides an input of one test, but its size.
#[derive(Clone, Copy)]
pub struct Template {
    seed: Seed,
    values: Values,
    recipe: Recipe,
}

impl Template {
    pub fn random(rng: &mut CaseRng) -> Self {
        let values = if rng.random() { Values::Uniform } else { Values::Any };
        Self { seed: Seed(rng.random()), values, recipe: Recipe::random(rng) }
    }

    /// The well-known worst cases come first, and random ones after them.
    pub fn of_turn(turn: usize, rng: &mut CaseRng) -> Self {
        if turn >= Recipe::CLASSICS {
            return Self::random(rng);
        }
        Self { seed: Seed(rng.random()), values: Values::Highest, recipe: Recipe::classic(turn, rng) }
    }
}

impl Format {
    /// The template's input, with its sizes as near to `size` as the format and `caps` allow.
    pub fn fill(&self, template: &Template, size: u64, mut caps: Magnitudes) -> Option<String> {
        caps.size = size;
        let draw = Draw::within(caps, Bounds::Cap, template.values, 1);
        let drawn = self.generate(&mut template.seed.stream(CaseIndex(0)), &draw).ok()?;
        let drawn = String::from_utf8(drawn.input).ok()?;
        Some(self.restyle(&drawn, &template.recipe, &caps).map_or(drawn, |(text, _)| text))
    }
}
