//! Reads an input by its format. What this accepts is the definition of a valid input.

mod choices;
mod label;
pub mod named;
pub mod record;
pub mod scanner;

use self::choices::{Choices, Pass};
pub use self::label::Label;
use self::record::Recorder;
use self::scanner::Scanner;
use super::ast::{Extent, Span, Step, VarId};
use super::env::Env;
use super::error::InputError;
use super::layout::Layout;
use super::syntax::construct::Shape;
use super::tree::{Atom, AtomKind, Tree};
use super::{Format, limits};
use crate::text::line_number;

pub type Result<T> = std::result::Result<T, Box<Mismatch>>;

pub trait Read {
    /// Takes the construct's text from the input, checks it, and writes it to the reader's layout.
    fn read(&self, reader: &mut Reader) -> Result<()>;
}

pub struct Reading {
    /// The input in the generator's layout.
    pub text: String,
    /// Its numbers, words and characters together.
    pub values: usize,
    pub tests: u64,
    /// Empty unless it was asked for.
    pub tree: Tree,
    /// Empty unless it was asked for.
    pub named: Vec<named::Entry>,
}

pub struct Mismatch {
    pub at: usize,
    pub message: String,
    pub span: Option<Span>,
}

pub struct Reader<'a> {
    pub format: &'a Format,
    pub input: &'a str,
    pub scanner: Scanner<'a>,
    pub env: Env<'a>,
    pub layout: Layout<'a>,
    pub recorder: Option<Recorder>,
    pub named: Option<Vec<named::Entry>>,
    pub choices: Option<Choices>,
    pub totals: Vec<Total>,
    /// Whether a value outside the range of `--set` is refused too.
    pub keeps_to_set: bool,
    /// The place of the step being read, and whether literal text adjoins it on either side.
    pub span: Span,
    pub is_joined: bool,
    pub is_followed: bool,
    pub values: usize,
    /// Lines and repetitions, which need not hold any value.
    pub steps: usize,
    pub tests: Option<u64>,
    /// The effort spent so far, and how much of it went on alternatives that did not match.
    pub work: usize,
    pub wasted: usize,
}

#[derive(Clone, Copy, Default)]
pub struct Total {
    pub limit: i128,
    pub sum: i128,
    pub passed_at: Option<usize>,
}

pub fn read(format: &Format, input: &str, with_tree: bool) -> std::result::Result<Reading, InputError> {
    read_with(format, input, |reader| reader.recorder = with_tree.then(|| Recorder::new(format.vars.len())))
}

/// Reads a valid input that also keeps to the ranges of `--set`.
pub fn read_within_set(format: &Format, input: &str) -> std::result::Result<Reading, InputError> {
    read_with(format, input, |reader| reader.keeps_to_set = true)
}

/// `equip` gives the reader whatever it is to take notes with.
pub fn read_with(
    format: &Format,
    input: &str,
    equip: impl Fn(&mut Reader),
) -> std::result::Result<Reading, InputError> {
    let outcome = choices::search(allowed_waste(input), |choices| {
        let mut reader = Reader::new(format, input);
        equip(&mut reader);
        reader.choices = Some(choices);
        let outcome = reader.whole();
        let mut choices = reader.choices.unwrap_or_else(|| Choices::new(usize::MAX));
        choices.ran_out |= reader.scanner.is_finished();
        let outcome = outcome.map(|()| Reading {
            text: reader.layout.text,
            values: reader.values,
            tests: reader.tests.unwrap_or(1),
            tree: reader.recorder.map(|recorder| recorder.tree).unwrap_or_default(),
            named: reader.named.unwrap_or_default(),
        });
        Pass { outcome, choices, work: reader.wasted + reader.work + format.vars.len() }
    });
    outcome.map_err(|failure| InputError {
        line: line_number(input.as_bytes(), failure.at),
        message: failure.message,
        rule: failure.span.as_ref().map(|span| format.quote_line(span)),
    })
}

fn allowed_waste(input: &str) -> usize {
    1_000_000 + 64 * input.len()
}

impl Reading {
    /// Whether it has only `fewest_values`, and each is the simplest that those before it allow.
    pub fn is_least(&self, fewest_values: usize) -> bool {
        let is_least = |atom: &Atom| atom.kind == AtomKind::Length || atom.is_forced || atom.is_simplest();
        self.values <= fewest_values && self.tree.atoms.iter().all(is_least)
    }
}

impl<'a> Reader<'a> {
    fn new(format: &'a Format, input: &'a str) -> Self {
        Self {
            format,
            input,
            scanner: Scanner::new(input),
            env: Env::new(&format.vars),
            layout: Layout::new(&format.words),
            recorder: None,
            named: None,
            choices: None,
            keeps_to_set: false,
            totals: vec![Total::default(); format.sums],
            span: 0..0,
            is_joined: false,
            is_followed: false,
            values: 0,
            steps: 0,
            tests: None,
            work: 0,
            wasted: 0,
        }
    }

    fn whole(&mut self) -> Result<()> {
        self.steps(&self.format.body)?;
        if self.scanner.is_finished() {
            return Ok(());
        }
        let at = self.scanner.skip_space();
        let message = format!("expected the end of the input, found {}", self.scanner.found(at));
        Err(Box::new(Mismatch { at, message, span: None }))
    }

    pub fn steps(&mut self, steps: &[Step]) -> Result<()> {
        for (position, step) in steps.iter().enumerate() {
            let next = steps[position + 1..].iter().find(|next| !matches!(next.shape(), Shape::Unwritten));
            self.span = step.span.clone();
            (self.is_joined, self.is_followed) = (step.joined, next.is_some_and(|next| next.joined));
            self.layout.join_next(step.joined);
            self.work += 1;
            let place = self.place();
            step.construct.operations().read(self)?;
            self.name_step(step, place);
        }
        Ok(())
    }

    /// Reads steps as one group.
    pub fn block(&mut self, steps: &[Step]) -> Result<()> {
        let (start, place) = (self.open(), self.place());
        self.steps(steps)?;
        self.name_block(place);
        self.close(start, None);
        Ok(())
    }

    /// The first index and the count, once it is known that the input has room for so many.
    pub fn extent(&mut self, extent: &Extent) -> Result<(i128, usize)> {
        let (first, count) = extent.resolve(&self.env).map_err(|error| self.fail(error))?;
        self.check_room(count)?;
        Ok((first, count))
    }

    pub fn end_line(&mut self) -> Result<()> {
        self.scanner.end_line();
        self.layout.end_line();
        self.tick()
    }

    /// Whether the value just read has ended. Within literal text, the text itself ends it.
    pub fn token_ends(&self) -> bool {
        self.is_followed || self.scanner.at_boundary()
    }

    pub fn count(&mut self, values: usize) -> Result<()> {
        self.check_room(values)?;
        self.values += values;
        self.work += values;
        Ok(())
    }

    /// Checks a number, or the length of a string, against `--set`.
    pub fn check_set(&self, var: VarId, value: i128) -> Result<()> {
        match self.keeps_to_set && self.format.vars[var.0].narrowed.is_some_and(|set| !set.contains(value)) {
            true => Err(self.fail("this is outside the range of --set")),
            false => Ok(()),
        }
    }

    pub fn tick(&mut self) -> Result<()> {
        self.steps += 1;
        self.check_room(0)
    }

    /// Refuses a count that no case may reach, before anything is read or reserved for it.
    pub fn check_room(&self, count: usize) -> Result<()> {
        if self.wasted > allowed_waste(self.input) {
            return Err(self.fail("the alternatives of `oneof` are too hard to tell apart"));
        }
        let is_too_long = self.layout.text.len() > limits::CASE_BYTES;
        if is_too_long || self.values.max(self.steps / 2).saturating_add(count) > limits::CASE_VALUES {
            return Err(self.fail(limits::case_too_large()));
        }
        Ok(())
    }

    pub fn last_token(&self) -> usize {
        self.input[..self.scanner.at].trim_end().len()
    }

    /// A failure that is found just after the text that causes it.
    pub fn fail(&self, message: impl ToString) -> Box<Mismatch> {
        self.fail_at(self.last_token(), message)
    }

    pub fn fail_at(&self, at: usize, message: impl ToString) -> Box<Mismatch> {
        Box::new(Mismatch { at, message: message.to_string(), span: Some(self.span.clone()) })
    }

    pub fn label(&self, var: VarId) -> Label<'a> {
        Label { var, name: &self.format.vars[var.0].name, indexes: [None; 2] }
    }
}
