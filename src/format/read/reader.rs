//! Where a reading stands: in the input, in the format, and against the limits on a case.

use std::fmt;

use super::choices::Choices;
use super::named;
use super::record::Recorder;
use super::scanner::Scanner;
use crate::format::ast::{Ast, Extent};
use crate::format::error::Span;
use crate::format::expr::{Env, VarId};
use crate::format::layout::Layout;
use crate::format::limits;
use crate::format::tree::List;

pub type Result<T, E = Box<Mismatch>> = std::result::Result<T, E>;

pub struct Mismatch {
    pub at: usize,
    pub message: String,
    pub span: Option<Span>,
}

#[derive(Clone, Copy, Default)]
pub struct Total {
    pub limit: i128,
    pub sum: i128,
    pub passed_at: Option<usize>,
}

pub struct Reader<'a> {
    pub ast: &'a Ast,
    pub input: &'a str,
    pub scanner: Scanner<'a>,
    pub env: Env<'a>,
    pub layout: Layout<'a>,
    pub recorder: Recorder<'a>,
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

pub fn allowed_waste(input: &str) -> usize {
    1_000_000 + 64 * input.len()
}

impl<'a> Reader<'a> {
    pub fn new(ast: &'a Ast, input: &'a str) -> Self {
        Self {
            ast,
            input,
            scanner: Scanner::new(input),
            env: Env::new(&ast.vars),
            layout: Layout::new(&ast.words),
            recorder: Recorder::new(&ast.vars, false),
            named: None,
            choices: None,
            keeps_to_set: false,
            totals: vec![Total::default(); ast.sums],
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
        match self.keeps_to_set && self.ast.vars[var.0].narrowed.is_some_and(|set| !set.contains(value)) {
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
        Label { var, name: &self.ast.vars[var.0].name, indexes: [None; 2] }
    }

    /// A list with as many elements as `extent` counts.
    pub fn list_of(&mut self, extent: &Extent) -> List {
        List {
            counts: self.recorder.counts_in(&mut self.env, &extent.last),
            counted: extent.counter.is_some(),
            graph: None,
        }
    }
}

/// How a message names a value: `n`, `a[3]` or `a[3][1]`.
#[derive(Clone, Copy)]
pub struct Label<'a> {
    pub var: VarId,
    pub name: &'a str,
    pub indexes: [Option<i128>; 2],
}

impl Label<'_> {
    pub fn at(self, index: i128) -> Self {
        Self { indexes: [self.indexes[1], Some(index)], ..self }
    }
}

impl fmt::Display for Label<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name)?;
        self.indexes.iter().flatten().try_for_each(|index| write!(f, "[{index}]"))
    }
}
