//! Which token of an input is which value, and the search that finds that out.

mod propose;
mod search;
mod several_tests;
mod steps;
mod term;
mod tokens;
mod trace;
mod two_blocks;

pub use self::propose::{MOST_QUERY_KINDS, is_tag, query_step};
pub use self::steps::{Array, Count, Layout, Line, QueryKind, Repeat, Step};
pub use self::term::{Base, Term, Var};
pub use self::tokens::{InputLine, Token, split};
pub use self::trace::{Sighting, Trace, extremes};

/// The layouts that fit some inputs best, the likeliest first. It gives up once it has read `effort` tokens.
pub fn likeliest<'a>(inputs: &[&'a [InputLine<'a>]], effort: &mut usize) -> Vec<Layout> {
    search::shortest_layouts(inputs, effort).into_iter().flat_map(two_blocks::split).collect()
}
