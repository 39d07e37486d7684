//! The format language: one description gives a problem's generator, validator and shrinker.
//!
//! `lex` and `parse` make an `ast`. Four passes go through that: `read` checks an input, `forecast` looks
//! ahead, `generate` draws a case, and `rewrite` writes an edited one. `tests/imports.rs` has the order of
//! the parts.

mod ast;
mod draw;
mod error;
mod expr;
mod forecast;
mod generate;
mod geometry;
pub mod graph;
mod layout;
mod lex;
pub mod limits;
mod measure;
mod mend;
mod parse;
mod read;
mod rewrite;
pub mod tree;
mod values;

#[cfg(test)]
pub mod tests;

use self::ast::{Ast, Construct, Step};
pub use self::draw::{Bounds, Draw, Extreme, ON_UPPER_BOUNDS, Values, extreme_cases};
pub use self::error::{FormatError, GenerateError, InputError};
pub use self::expr::VarId;
use self::expr::{Purpose, Role, Var};
use self::forecast::Sizes;
pub use self::generate::Generated;
use self::generate::{Attempts, Learnt};
pub use self::geometry::{Point, is_simple_polygon};
pub use self::measure::{Magnitudes, Quantity, QuantityId, QuantityKind};
pub use self::parse::Narrowing;
use self::parse::NarrowingError;
pub use self::read::Reading;
pub use self::read::columns::{Column, Columns};
pub use self::read::named::{Test, Value};
pub use self::rewrite::{Draft, Listing, Scope};
pub use self::values::{count_regions, is_prime, to_count};
pub use crate::model::Interval;
use crate::model::{Case, CaseIndex, CaseRng, Seed, Size};
use crate::text::{self, line_number};

/// How many generated cases a list of all inputs must hold.
const LISTING_WITNESSES: u64 = 300;

/// A parsed format file. The rest of the program reaches the parts of this module only through its methods.
#[derive(Clone, Debug)]
pub struct Format {
    ast: Ast,
    learnt: Learnt,
}

impl Format {
    /// `path` only names the file in messages.
    pub fn parse(path: &str, source: &str) -> Result<Self, FormatError> {
        let ast =
            parse::parse(path, source).map_err(|diagnostic| FormatError(diagnostic.render(path, source)))?;
        Ok(Self { ast, learnt: Learnt::default() })
    }

    /// Narrows what is generated. What is valid stays the same.
    pub fn narrow(&mut self, narrowing: &Narrowing) -> Result<(), NarrowingError> {
        self.learnt = Learnt::default();
        parse::narrow(&mut self.ast.vars, narrowing)
    }

    pub fn source(&self) -> &str {
        &self.ast.source
    }

    /// Lines that are valid, but likely slips.
    pub fn warnings(&self) -> impl Iterator<Item = String> {
        self.ast.warnings.iter().map(|warning| warning.render(&self.ast.path, &self.ast.source))
    }

    pub fn generate(&self, rng: &mut CaseRng, draw: &Draw) -> Result<Case, GenerateError> {
        Ok(self.generate_until(rng, draw, &|| false)?.case)
    }

    /// Generates a case unless `stop` returns true. It is asked about once a millisecond.
    pub fn generate_until(
        &self,
        rng: &mut CaseRng,
        draw: &Draw,
        stop: &dyn Fn() -> bool,
    ) -> Result<Generated, GenerateError> {
        let outcome = Attempts::new(&self.ast, &self.learnt, stop)
            .generate(rng, *draw)
            .ok_or(GenerateError::Stopped)?;
        outcome.map_err(|stuck| FormatError(stuck.render(&self.ast.path, &self.ast.source)).into())
    }

    /// Whether `size` keeps any size below its upper bound.
    pub fn is_held_back_by(&self, size: Size) -> bool {
        let most = |sizes| forecast::whole(&self.ast, size, sizes).map(|estimate| estimate.totals[0].hi);
        most(Sizes::Capped) < most(Sizes::Any)
    }

    pub fn list(&self, scope: Scope) -> Listing<'_> {
        Listing::new(&self.ast, scope)
    }

    /// About how many steps a listing takes.
    pub fn listing_steps(&self, scope: Scope) -> f64 {
        rewrite::listing_steps(&self.ast, scope)
    }

    /// About how many steps `list_all` takes. `None` where it is sure to fail.
    pub fn steps_to_list_all(&self) -> Option<f64> {
        rewrite::steps_to_list_all(&self.ast)
    }

    /// Every valid input within `--set`. `None` where any may be missing, or that takes more steps.
    pub fn list_all(&self, most_steps: usize, stop: &dyn Fn() -> bool) -> Option<Vec<String>> {
        let inputs = rewrite::list_all(&self.ast, most_steps, stop)?;
        // A pass rests on this list, so the generator, which shares no choice with it, must agree.
        let is_listed = |index| {
            let rng = &mut Seed(0).stream(index);
            let draw = Draw::of_case(rng, index, Size::Max);
            self.generate_until(rng, &draw, stop).is_ok_and(|Generated { case, .. }| {
                inputs.binary_search_by(|input| input.as_bytes().cmp(&case.input)).is_ok()
            })
        };
        (0..LISTING_WITNESSES).map(CaseIndex).all(is_listed).then_some(inputs)
    }

    /// The sizes and values that can grow.
    pub fn quantities(&self) -> Vec<Quantity> {
        measure::quantities(&self.ast)
    }

    /// `None` for an input that is not valid.
    pub fn measure(&self, input: &[u8]) -> Option<Magnitudes> {
        read::magnitudes_of(&self.ast, input)
    }

    pub fn magnitudes(&self, reading: &Reading) -> Magnitudes {
        measure::magnitudes(&self.ast, &reading.tree)
    }

    /// Reads a file as it was saved, in any layout of white space.
    pub fn read(&self, bytes: &[u8]) -> Result<Reading, InputError> {
        read::read(&self.ast, &text::decode(bytes), false)
    }

    /// Reads a valid input together with its tree, which a `Draft` edits.
    pub fn read_tree(&self, input: &str) -> Option<Reading> {
        read::read(&self.ast, input, true).ok()
    }

    /// Writes a draft out, with each value moved to the nearest that is allowed. It may still be invalid.
    pub fn rewrite(&self, draft: &Draft) -> Option<String> {
        rewrite::rewrite(&self.ast, draft)
    }

    /// The same, but only where the draft is valid just as it stands.
    pub fn write_exactly(&self, draft: &Draft) -> Option<String> {
        let reading = self.read_tree(&self.rewrite(draft)?)?;
        (Draft::new(&reading.tree).in_order() == draft.in_order()).then_some(reading.text)
    }

    pub fn name(&self, var: VarId) -> &str {
        &self.ast.vars[var.0].name
    }

    /// Those of the values that stand in the input, each once.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        let is_listed = |(at, var): &(usize, &Var)| {
            var.first_of_name.0 == *at && var.role == Role::Input && var.purpose != Purpose::Counter
        };
        self.ast.vars.iter().enumerate().filter(is_listed).map(|(_, var)| var.name.as_str())
    }

    /// Whether a variable counts nothing, so that changing it leaves the input's size alone.
    pub fn is_plain_value(&self, var: VarId) -> bool {
        self.ast.vars[var.0].purpose == Purpose::Value
    }

    /// Whether a variable is in the upper bound of another.
    pub fn is_ceiling(&self, var: VarId) -> bool {
        self.ast.vars.iter().any(|other| other.range.ceiling == Some(var))
    }

    /// The variables that are integers past 128 bits.
    pub fn huge_vars(&self) -> impl Iterator<Item = VarId> {
        (0..self.ast.vars.len()).map(VarId).filter(|var| self.ast.vars[var.0].is_huge())
    }

    /// For a `parents` array: the position of each vertex's parent, which for the root is its own, and the first label.
    pub fn parents(&self, var: VarId, entries: &[i128]) -> Option<(Vec<usize>, i128)> {
        fn among(steps: &[Step], var: VarId) -> Option<&ast::Parents> {
            steps.iter().find_map(|step| match &step.construct {
                Construct::Parents(parents) if parents.var == var => Some(parents),
                other => other.bodies().into_iter().find_map(|body| among(body, var)),
            })
        }
        among(&self.ast.body, var).map(|parents| (parents.positions(entries), parents.base))
    }

    /// The range that `--set` gave a variable.
    pub fn narrowed(&self, var: VarId) -> Option<Interval> {
        self.ast.vars[var.0].narrowed
    }

    /// Whether a valid input has every value and length within what `--set` gave. Free without `--set`.
    pub fn keeps_to_set(&self, input: &str) -> bool {
        self.ast.vars.iter().all(|var| var.narrowed.is_none())
            || read::read_within_set(&self.ast, input).is_ok()
    }

    /// The values of each test of a valid input, by name.
    pub fn tests(&self, bytes: &[u8]) -> Option<Vec<Test>> {
        read::named::read(&self.ast, bytes)
    }

    pub fn columns(&self) -> Columns {
        Columns::new(&self.ast)
    }

    /// Demands the very bytes that the generator would write.
    pub fn read_strictly(&self, bytes: &[u8]) -> Result<Reading, InputError> {
        let reading = self.read(bytes)?;
        let written = reading.text.as_bytes();
        if written == bytes {
            return Ok(reading);
        }
        let at = written.iter().zip(bytes).take_while(|(written, found)| written == found).count();
        let message = format!(
            "the layout is not strict: expected {}, found {}",
            name(&written[at..]),
            name(&bytes[at..])
        );
        Err(InputError { line: line_number(bytes, at), message, rule: None })
    }

    /// Whether a listing leaves out the inputs that have more tests than they must.
    pub fn lists_fewest_tests(&self) -> bool {
        self.has_tests()
            && !self.ast.vars.iter().any(|var| var.purpose == Purpose::TestCount && var.narrowed.is_some())
    }

    pub fn has_tests(&self) -> bool {
        fn among(steps: &[Step]) -> bool {
            steps.iter().any(|step| match &step.construct {
                Construct::Repeat(repeat) => repeat.tests,
                Construct::Sum(sum) => among(&sum.body),
                _ => false,
            })
        }
        among(&self.ast.body)
    }

    /// Whether it is certain that no valid input is smaller. It may miss a least input that a
    /// requirement keeps off its lower bounds.
    pub fn is_least(&self, input: &str) -> bool {
        read::read(&self.ast, input, true).is_ok_and(|reading| reading.is_least(self.fewest_values()))
    }

    /// No valid input has fewer values than this.
    pub fn fewest_values(&self) -> usize {
        // `--set` narrows what is generated, but not what is valid.
        let vars = self.ast.vars.iter().map(|var| Var { narrowed: None, ..var.clone() }).collect();
        let estimate = forecast::whole(&Ast { vars, ..self.ast.clone() }, Size::Max, Sizes::Any);
        estimate.map_or(0, |estimate| to_count(estimate.fewest_values))
    }
}

/// What some bytes start with, in words.
fn name(bytes: &[u8]) -> String {
    let named = match bytes {
        [] => "the end of the file",
        [b'\n', ..] => "a line end",
        [b'\r', ..] => "a carriage return (CRLF line ends)",
        [b' ', ..] => "a space",
        [b'\t', ..] => "a tab",
        _ if encoding_rs::Encoding::for_bom(bytes).is_some() => "a byte-order mark",
        _ => {
            return format!(
                "`{}`",
                String::from_utf8_lossy(&bytes[..bytes.len().min(4)]).chars().next().unwrap_or('?')
            );
        }
    };
    named.into()
}
