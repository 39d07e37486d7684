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

use super::ast::{Span, Step, SumId, Var, VarId};
use super::constructs::Construct;
use super::constructs::literal::EndLine;
use super::constructs::quantifier;
use super::constructs::state::sorts::Sorts;
use super::constructs::state::{Names, usage};
use super::error::Diagnostic;
use super::generate::shares;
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
    pub state: Names,
    pub floors: Vec<(SumId, Span)>,
}

pub fn parse(path: &str, source: &str) -> Result<Format> {
    if source.len() > limits::FORMAT_BYTES {
        return Err(Diagnostic::new(
            0..0,
            format!("a format file may hold {} KiB", limits::FORMAT_BYTES >> 10),
        ));
    }
    let mut lines = lines::split(source);
    if let Some(long) = lines.iter().find(|line| line.span.len() > limits::LINE_BYTES) {
        let message = format!("a line may hold {} KiB", limits::LINE_BYTES >> 10);
        return Err(Diagnostic::new(long.span.start..long.span.start, message));
    }
    lines.reverse();
    let (mut parser, body) = parse_until_sorts_are_known(source, &lines);
    let mut body = body?;
    parser.check_collections()?;
    if body.iter().all(|step| matches!(step.construct, Construct::Update(_))) {
        return Err(Diagnostic::new(0..0, "this format describes no input")
            .hint("start with a line such as `n: 1..10`"));
    }
    // A kind that several names share is parsed once for each.
    parser.warnings.dedup_by_key(|warning| warning.span.clone());
    blocks::check_endings(&mut body, true)?;
    usage::note_usage(&mut body, &parser.vars)?;
    quantifier::attach_to_arrays(&mut body);
    Ok(Format {
        has_state: parser.vars.iter().any(Var::is_state),
        floors: parser.floors,
        tied_sizes: shares::tied_sizes(&mut body, &parser.vars),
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

/// A format without state takes one pass.
fn parse_until_sorts_are_known<'s>(
    source: &'s str,
    lines: &[lines::Line<'s>],
) -> (Parser<'s>, Result<Vec<Step>>) {
    let (mut sorts, mut passes) = (Sorts::default(), 0);
    loop {
        let mut parser = Parser { source, lines: lines.to_vec(), ..Parser::default() };
        parser.state.learnt = sorts.clone();
        let body = parser.statements(false).map(|lines| lines.concat());
        passes += 1;
        match parser.state.next_pass(&sorts) {
            Some(next) if passes < limits::NESTING => sorts = next,
            _ => return (parser, body),
        }
    }
}

impl Parser<'_> {
    pub fn step(&mut self, construct: Construct, span: Span) -> Step {
        let mut uses = std::mem::take(&mut self.uses);
        uses.sort();
        uses.dedup();
        let first_var = std::mem::replace(&mut self.first_var, VarId(self.vars.len()));
        Step { construct, span, joined: false, first_var, uses, changes: Vec::new() }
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
