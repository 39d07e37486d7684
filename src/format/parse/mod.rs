//! Parses a format file by recursive descent, resolving names and types as it goes.

mod ambiguity;
mod blocks;
mod constructs;
mod counts;
mod expressions;
mod items;
mod keywords;
mod kinds;
mod names;
mod narrowing;
mod notes;
mod numbers;
mod parser;
mod scope;
mod state;
mod stray_words;
mod template;
mod terms;
mod trait_words;

pub use self::narrowing::{Narrowing, NarrowingError, narrow};
use self::notes::Notes;
use self::parser::{Parser, Result};
use self::state::names::Sorts;
use crate::format::ast::{Ast, Block, Construct};
use crate::format::error::Diagnostic;
use crate::format::expr::Var;
use crate::format::lex::{Line, lines};
use crate::format::limits;

pub fn parse(path: &str, source: &str) -> Result<Ast> {
    if source.len() > limits::FORMAT_BYTES {
        let message = format!("a format file may hold {} KiB", limits::FORMAT_BYTES >> 10);
        return Err(Diagnostic::new(0..0, message));
    }
    let mut lines = lines::split(source);
    if let Some(long) = lines.iter().find(|line| line.span.len() > limits::LINE_BYTES) {
        let message = format!("a line may hold {} KiB", limits::LINE_BYTES >> 10);
        return Err(Diagnostic::new(long.span.start..long.span.start, message));
    }
    lines.reverse();
    let (parser, body) = parse_until_sorts_are_known(source, &lines);
    let mut body = body?;
    state::in_expressions::check_collections(&parser)?;
    if body.iter().all(|step| matches!(step.construct, Construct::Update(_))) {
        return Err(Diagnostic::new(0..0, "this format describes no input")
            .hint("start with a line such as `n: 1..10`"));
    }
    let (vars, Notes { words, mut warnings, ambiguity, sums, floors }) = (parser.scope.vars, parser.notes);
    // A kind that several names share is parsed once for each.
    warnings.dedup_by_key(|warning| warning.span.clone());
    blocks::check_endings(&mut body, true)?;
    state::usage::note_usage(&mut body, &vars)?;
    constructs::quantifier::attach_to_arrays(&mut body);
    let (path, source, has_state) = (path.into(), source.into(), vars.iter().any(Var::is_state));
    Ok(Ast { path, source, body, vars, words, sums, floors, has_state, warnings, ambiguity })
}

/// Parses the file again for as long as that shows more of what its collections hold: see `state/sorts.rs`.
/// A format without state takes one pass.
fn parse_until_sorts_are_known<'s>(source: &'s str, lines: &[Line<'s>]) -> (Parser<'s>, Result<Block>) {
    let (mut sorts, mut passes) = (Sorts::default(), 0);
    loop {
        let mut parser = Parser::new(source, lines.to_vec());
        parser.state.learnt = sorts.clone();
        let body = blocks::statements(&mut parser, false).map(|lines| lines.concat());
        passes += 1;
        match parser.state.next_pass(&sorts) {
            Some(next) if passes < limits::NESTING => sorts = next,
            _ => return (parser, body),
        }
    }
}
