//! Reads an input by its format. What this accepts is the definition of a valid input.

mod choices;
pub mod columns;
mod constructs;
pub mod named;
mod reader;
mod record;
mod scalar;
mod scanner;
mod steps;
mod text;

use self::choices::{Choices, Pass};
use self::reader::{Reader, Result, allowed_waste};
use self::record::Recorder;
use crate::format::ast::Ast;
use crate::format::error::InputError;
use crate::format::measure::{self, Magnitudes};
use crate::format::tree::{Atom, AtomKind, Tree};
use crate::text::line_number;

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

impl Reading {
    /// Whether it has only `fewest_values`, and each is the simplest that those before it allow.
    pub fn is_least(&self, fewest_values: usize) -> bool {
        let is_least = |atom: Atom| atom.kind == AtomKind::Length || atom.is_forced || atom.is_simplest();
        self.values <= fewest_values && self.tree.atoms.iter().all(is_least)
    }
}

pub fn read(ast: &Ast, input: &str, with_tree: bool) -> Result<Reading, InputError> {
    read_with(ast, input, |reader| reader.recorder = Recorder::new(&reader.ast.vars, with_tree))
}

/// Reads a valid input that also keeps to the ranges of `--set`.
pub fn read_within_set(ast: &Ast, input: &str) -> Result<Reading, InputError> {
    read_with(ast, input, |reader| reader.keeps_to_set = true)
}

/// `equip` gives the reader whatever it is to take notes with.
pub fn read_with(ast: &Ast, input: &str, equip: impl Fn(&mut Reader)) -> Result<Reading, InputError> {
    let outcome = choices::search(allowed_waste(input), |choices| {
        let mut reader = Reader::new(ast, input);
        equip(&mut reader);
        reader.choices = Some(choices);
        let outcome = steps::whole(&mut reader);
        let mut choices = reader.choices.unwrap_or_else(|| Choices::new(usize::MAX));
        choices.ran_out |= reader.scanner.is_finished();
        let outcome = outcome.map(|()| Reading {
            text: reader.layout.text,
            values: reader.values,
            tests: reader.tests.unwrap_or(1),
            tree: reader.recorder.into_tree(),
            named: reader.named.unwrap_or_default(),
        });
        Pass { outcome, choices, work: reader.wasted + reader.work + ast.vars.len() }
    });
    outcome.map_err(|failure| InputError {
        line: line_number(input.as_bytes(), failure.at),
        message: failure.message,
        rule: failure.span.as_ref().map(|span| ast.quote_line(span)),
    })
}

/// `None` for an input that is not valid.
pub fn magnitudes_of(ast: &Ast, input: &[u8]) -> Option<Magnitudes> {
    Some(measure::magnitudes(ast, &read(ast, str::from_utf8(input).ok()?, true).ok()?.tree))
}
