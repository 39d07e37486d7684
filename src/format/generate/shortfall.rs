//! Notices where a case that was to sit on the upper bounds has a size far below them.

use super::tuning::ROOM;
use crate::format::ast::{Ast, Step};
use crate::format::expr::VarId;

/// The sizes drawn for a case, each under the place in the file of the step that drew it.
#[derive(Clone, Default)]
pub struct SizeLog {
    /// Only a case on the upper bounds is logged.
    is_on: bool,
    /// The first size that each step drew in any attempt, before retries could lower it.
    aims: Vec<(Source, i128)>,
    /// The sizes of this attempt that no retry has taken back.
    pub kept: Vec<(usize, i128)>,
    /// The place of the first step whose repetitions cannot all be as large as the format allows.
    crowded: Option<usize>,
}

/// The step that draws a size: where it starts in the file, and the variable that it declares.
#[derive(Clone, Copy)]
pub struct Source {
    pub start: usize,
    var: Option<VarId>,
}

pub struct Shortfall {
    pub source: Source,
    pub aim: i128,
    pub reached: i128,
}

impl SizeLog {
    pub fn new(is_on: bool) -> Self {
        Self { is_on, ..Self::default() }
    }

    pub fn note(&mut self, step: &Step, size: i128) {
        if !self.is_on {
            return;
        }
        let start = step.span.start;
        if self.aims.iter().all(|(source, _)| source.start != start) {
            self.aims.push((Source { start, var: step.declares() }, size));
        }
        self.kept.push((start, size));
    }

    pub fn note_crowding(&mut self, step: &Step) {
        self.crowded.get_or_insert(step.span.start);
    }

    /// Says which repetitions were kept below their upper bounds for want of room, if any were.
    pub fn crowding(&self, ast: &Ast) -> Option<String> {
        let line = ast.quote_line(&(self.crowded?..self.crowded?));
        Some(format!(
            "at their upper bounds these repetitions would hold over {} million values, so they were kept \
             smaller; if the problem limits their total, add a `sum` line\n  {line}",
            ROOM / 1_000_000
        ))
    }

    pub fn largest(&self, source: Source) -> Option<i128> {
        self.kept.iter().filter(|(start, _)| *start == source.start).map(|&(_, size)| size).max()
    }

    /// The first size that stayed well below its first draw everywhere in the case.
    pub fn shortfall(&self) -> Option<Shortfall> {
        let all = self.aims.iter();
        all.filter_map(|&(source, aim)| Some(Shortfall { source, aim, reached: self.largest(source)? }))
            .find(Shortfall::is_notable)
    }
}

impl Shortfall {
    /// A condition such as `n % k == 0` may cost a size a little, which is not worth a warning.
    pub fn is_notable(&self) -> bool {
        self.reached < self.aim - self.aim / 10
    }

    pub fn describe(&self, ast: &Ast) -> String {
        let size = match self.source.var.map(|var| &ast.vars[var.0]) {
            Some(var) if var.is_integer() => format!("`{}`", var.name),
            Some(var) => format!("the length of `{}`", var.name),
            None => "the count of repetitions".into(),
        };
        let line = ast.quote_line(&(self.source.start..self.source.start));
        format!("{size} reached only {}, not {}: no larger case was found\n  {line}", self.reached, self.aim)
    }
}
