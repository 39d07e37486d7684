//! Makes new inputs from old ones, in ways that drawing from a format seldom does.

mod bounds;
mod climber;
mod columns;
mod describe;
mod dictionary;
mod edits;
mod nudge;
mod pairs;
mod rearrange;
mod restyle;
mod scale_down;
mod symmetry;
mod template;
mod validity;
mod words;

#[cfg(test)]
pub mod tests;

pub use self::bounds::on_bounds;
pub use self::climber::{Climber, Draws, Measure, Step};
pub use self::describe::describe;
pub use self::dictionary::Dictionary;
pub use self::edits::{mutate, plant};
use self::nudge::nudge;
pub use self::restyle::Recipe;
pub use self::scale_down::{with_lower_sizes, with_lower_values};
pub use self::symmetry::Symmetry;
pub use self::template::Template;
