//! Parses a format file in one pass, resolving names and types as it goes.

mod ambiguity;
pub mod blocks;
pub mod construct;
pub mod counts;
pub mod cursor;
mod expressions;
pub mod items;
pub mod lines;
mod narrowing;
mod numbers;
pub mod pasted;
pub mod scope;
mod stray_words;
mod template;
pub mod terms;
mod traits;

use super::ast::{Span, Step, Var, VarId};
use super::constructs::Construct;
use super::constructs::literal::EndLine;
use super::error::Diagnostic;
use super::{Format, limits};
pub use narrowing::Narrowing;

pub type Result<T> = std::result::Result<T, Diagnostic>;

#[derive(Default)]
pub struct Parser<'s> {
    pub source: &'s str,
    /// The lines still to parse, the next one last.
    pub lines: Vec<lines::Line<'s>>,
    pub line: Span,
    /// What is left of the stretch being parsed.
    pub cursor: Span,
    pub vars: Vec<Var>,
    pub declared: Vec<scope::Declared>,
    /// The variables that can be named here.
    pub scope: Vec<VarId>,
    /// The variables used, and the first one declared, since the last step was made.
    pub uses: Vec<VarId>,
    pub first_var: VarId,
    pub words: Vec<String>,
    pub warnings: Vec<Diagnostic>,
    pub ambiguity: Option<Span>,
    pub sums: usize,
    pub depth: usize,
    pub operators: usize,
}

pub fn parse(path: &str, source: &str) -> Result<Format> {
    if source.len() > limits::FORMAT_BYTES {
        return Err(Diagnostic::new(
            0..0,
            format!("a format file may hold {} KiB", limits::FORMAT_BYTES >> 10),
        ));
    }
    let mut parser = Parser { source, lines: lines::split(source), ..Parser::default() };
    if let Some(long) = parser.lines.iter().find(|line| line.span.len() > limits::LINE_BYTES) {
        let message = format!("a line may hold {} KiB", limits::LINE_BYTES >> 10);
        return Err(Diagnostic::new(long.span.start..long.span.start, message));
    }
    parser.lines.reverse();
    let mut body = parser.statements(false)?.concat();
    if body.is_empty() {
        return Err(Diagnostic::new(0..0, "this format describes no input")
            .hint("start with a line such as `n: 1..10`"));
    }
    // A kind that several names share is parsed once for each.
    parser.warnings.dedup_by_key(|warning| warning.span.clone());
    blocks::check_endings(&mut body, true)?;
    Ok(Format {
        path: path.into(),
        source: source.into(),
        body,
        vars: parser.vars,
        words: parser.words,
        sums: parser.sums,
        warnings: parser.warnings,
        ambiguity: parser.ambiguity,
        learnt: Default::default(),
    })
}

impl Parser<'_> {
    pub fn step(&mut self, construct: Construct, span: Span) -> Step {
        let mut uses = std::mem::take(&mut self.uses);
        uses.sort();
        uses.dedup();
        let first_var = std::mem::replace(&mut self.first_var, VarId(self.vars.len()));
        Step { construct, span, joined: false, first_var, uses }
    }

    /// An empty line in the place of the current one. A block takes it before parsing its body, and
    /// then replaces its construct.
    pub fn line_step(&mut self) -> Step {
        self.step(Construct::EndLine(EndLine), self.line.clone())
    }

    pub fn nested<T>(&mut self, parse: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        self.at_most(self.depth + 1, limits::NESTING, "levels of nesting")?;
        self.depth += 1;
        let parsed = parse(self);
        self.depth -= 1;
        parsed
    }
}
