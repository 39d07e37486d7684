//! The format language: one description gives a problem's generator, validator and shrinker.

pub mod ast;
pub mod boxes;
pub mod collection;
pub mod constructs;
pub mod domain;
pub mod enumerate;
pub mod env;
pub mod error;
pub mod expr;
pub mod generate;

pub mod kinds;
pub mod layout;
pub mod limits;
pub mod measure;
pub mod prelude;
pub mod read;
pub mod rewrite;
mod runs;
pub mod sieve;
pub mod syntax;
pub mod tree;

#[cfg(test)]
pub mod tests;

pub use self::ast::{VarId, to_count};
pub use self::constructs::graph;
pub use self::constructs::grid::regions::count as count_regions;
pub use self::enumerate::{Listing, Scope};
use self::error::Diagnostic;
pub use self::error::{FormatError, GenerateError, InputError};
pub use self::generate::attempts::Generated;
use self::generate::attempts::{Attempts, Learnt};
pub use self::generate::draw::{Bounds, Draw, Extreme, ON_UPPER_BOUNDS, Values, extreme_cases};
pub use self::measure::{Magnitudes, Quantity, QuantityId, QuantityKind};
pub use self::read::Reading;
pub use self::read::named::Test;
pub use self::rewrite::draft::Draft;
pub use self::sieve::is_prime;
pub use self::syntax::Narrowing;
pub use crate::model::Interval;
use crate::model::{Case, CaseRng, Size};
use crate::text::{self, line_number};

#[derive(Clone, Debug)]
pub struct Format {
    path: String,
    source: String,
    pub body: ast::Block,
    pub vars: Vec<ast::Var>,
    pub words: Vec<String>,
    sums: usize,
    /// The place of each `sum` line that has a lower limit.
    floors: Vec<(ast::SumId, ast::Span)>,
    tied_sizes: Vec<ast::VarId>,
    /// Whether any line depends on a collection or a running value.
    has_state: bool,
    warnings: Vec<Diagnostic>,
    /// A place that could be read in several ways, so that generated cases must be read back.
    ambiguity: Option<ast::Span>,
    learnt: Learnt,
}

impl Format {
    /// `path` only names the file in messages.
    pub fn parse(path: &str, source: &str) -> Result<Self, FormatError> {
        syntax::parse(path, source).map_err(|diagnostic| FormatError(diagnostic.render(path, source)))
    }

    /// Lines that are valid, but likely slips.
    pub fn warnings(&self) -> impl Iterator<Item = String> {
        self.warnings.iter().map(|warning| warning.render(&self.path, &self.source))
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
        let outcome = Attempts::new(self, stop).generate(rng, *draw).ok_or(GenerateError::Stopped)?;
        outcome.map_err(|stuck| FormatError(stuck.render(&self.path, &self.source)).into())
    }

    /// Whether `size` keeps any size below its upper bound.
    pub fn is_held_back_by(&self, size: Size) -> bool {
        generate::holds_back(self, size)
    }

    /// Reads a file as it was saved, in any layout of white space.
    pub fn read(&self, bytes: &[u8]) -> Result<Reading, InputError> {
        read::read(self, &text::decode(bytes), false)
    }

    /// Reads a valid input together with its tree, which a `Draft` edits.
    pub fn read_tree(&self, input: &str) -> Option<Reading> {
        read::read(self, input, true).ok()
    }

    /// Writes a draft out, with each value moved to the nearest that is allowed. It may still be invalid.
    pub fn rewrite(&self, draft: &Draft) -> Option<String> {
        rewrite::rewrite(self, draft)
    }

    pub fn name(&self, var: VarId) -> &str {
        &self.vars[var.0].name
    }

    /// Whether a variable counts nothing, so that changing it leaves the input's size alone.
    pub fn is_plain_value(&self, var: VarId) -> bool {
        self.vars[var.0].purpose == ast::Purpose::Value
    }

    /// Whether a variable is in the upper bound of another.
    pub fn is_ceiling(&self, var: VarId) -> bool {
        self.vars.iter().any(|other| other.ceiling == Some(var))
    }

    /// The variables that are integers past 128 bits.
    pub fn huge_vars(&self) -> impl Iterator<Item = VarId> {
        (0..self.vars.len()).map(VarId).filter(|var| self.vars[var.0].is_huge)
    }

    /// The range that `--set` gave a variable.
    pub fn narrowed(&self, var: VarId) -> Option<Interval> {
        self.vars[var.0].narrowed
    }

    /// Whether a valid input has every value and length within what `--set` gave. Free without `--set`.
    pub fn keeps_to_set(&self, input: &str) -> bool {
        self.vars.iter().all(|var| var.narrowed.is_none()) || read::read_within_set(self, input).is_ok()
    }

    /// The values of each test of a valid input, by name.
    pub fn tests(&self, bytes: &[u8]) -> Option<Vec<Test>> {
        let reading =
            read::read_with(self, &text::decode(bytes), |reader| reader.named = Some(Vec::new())).ok()?;
        Some(read::named::tests(reading.named, &reading.text))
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
            && !self.vars.iter().any(|var| var.purpose == ast::Purpose::TestCount && var.narrowed.is_some())
    }

    pub fn has_tests(&self) -> bool {
        fn among(steps: &[ast::Step]) -> bool {
            steps.iter().any(|step| match &step.construct {
                constructs::Construct::Repeat(repeat) => repeat.tests,
                constructs::Construct::Sum(sum) => among(&sum.body),
                _ => false,
            })
        }
        among(&self.body)
    }

    /// Whether it is certain that no valid input is smaller. It may miss a least input that a
    /// requirement keeps off its lower bounds.
    pub fn is_least(&self, input: &str) -> bool {
        read::read(self, input, true).is_ok_and(|reading| reading.is_least(self.fewest_values()))
    }

    /// No valid input has fewer values than this.
    pub fn fewest_values(&self) -> usize {
        // `--set` narrows what is generated, but not what is valid.
        let vars = self.vars.iter().map(|var| ast::Var { narrowed: None, ..var.clone() }).collect();
        let whole = Self { vars, learnt: Learnt::default(), ..self.clone() };
        let estimate = generate::estimate(&whole, Size::Max, generate::forecast::Sizes::Any);
        estimate.map_or(0, |estimate| ast::to_count(estimate.fewest_values))
    }

    fn quote_line(&self, span: &ast::Span) -> String {
        let number = line_number(self.source.as_bytes(), span.start);
        let line = self.source.lines().nth(number - 1).unwrap_or_default();
        format!("{}:{number}: {}", self.path, text::shorten(line.trim(), 100))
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
