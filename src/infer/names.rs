//! Plain names for the variables of a layout, as statements would give them.

use std::ops::Range;

use super::layout::{Layout, Repeat, Step, Var};
use super::survey::{Kind, Survey};
use super::term::Base;

/// The block of independent tests: all that follows a count, or the whole input.
pub fn tests(layout: &Layout) -> Option<&Repeat> {
    let repeat = match &layout.steps[..] {
        [Step::Repeat(repeat)] if repeat.written().is_none() => repeat,
        [Step::Line(line), Step::Repeat(repeat)] if line.values.len() == 1 && line.array.is_none() => {
            let count = Base::Value(line.values.start).plus(0);
            let is_private = repeat.body.iter().flat_map(Step::counts).all(|inner| inner.base != count.base);
            Some(repeat).filter(|repeat| repeat.written() == Some(count) && is_private)?
        }
        _ => return None,
    };
    (repeat.body.len() > 1).then_some(repeat)
}

pub fn choose(layout: &Layout, survey: &Survey) -> Vec<String> {
    let mut namer = Namer { survey, names: vec![String::new(); layout.vars], taken: Vec::new() };
    if let Some(count) = tests(layout).and_then(Repeat::written) {
        count.base.vars().for_each(|var| namer.name(var, "t"));
    }
    namer.block(&layout.steps, 0);
    namer.names
}

struct Namer<'a> {
    survey: &'a Survey<'a>,
    names: Vec<String>,
    /// The names that are visible.
    taken: Vec<String>,
}

impl Namer<'_> {
    /// Takes the first free letter, or else numbers the first.
    fn name(&mut self, var: Var, letters: &str) {
        let numbered = (2..).map(|number| format!("{}{number}", &letters[..1]));
        let free = letters.chars().map(String::from).chain(numbered).find(|name| !self.taken.contains(name));
        if self.names[var].is_empty() {
            self.names[var] = free.unwrap_or_default();
            self.taken.push(self.names[var].clone());
        }
    }

    fn values(&mut self, values: Range<Var>, depth: usize) {
        for var in values {
            let letters = match self.survey.kinds[var] {
                Kind::String(_) => "stpw",
                _ if self.survey.counts_queries.contains(&var) && !self.taken.is_empty() => "qmk",
                _ if self.survey.sizes.contains(&var) => "nmkq",
                _ if depth > 0 => "xyzwcdef",
                _ if self.taken.is_empty() => "n",
                _ => "kxyzcdef",
            };
            self.name(var, letters);
        }
    }

    fn block(&mut self, steps: &[Step], depth: usize) {
        for step in steps {
            let visible = self.taken.len();
            match step {
                Step::Line(line) => {
                    self.values(line.values.clone(), depth);
                    if let Some(array) = line.array {
                        self.name(array.var, "abcdef");
                        self.name(array.counter, "ij");
                        self.taken.pop();
                    }
                }
                Step::Text(var) => self.name(*var, "stpw"),
                Step::Query(kinds) => {
                    for kind in kinds {
                        self.values(kind.values.clone(), depth);
                        self.taken.truncate(visible);
                    }
                }
                Step::Repeat(repeat) => self.repeat(repeat, depth),
            }
        }
    }

    fn repeat(&mut self, repeat: &Repeat, depth: usize) {
        // A grid's name outlives its rows.
        if let Some((var, _)) = self.survey.grid_row(repeat) {
            return self.name(var, "gh");
        }
        let visible = self.taken.len();
        if repeat.body.len() == 1 {
            self.name(repeat.counter, "ij");
        } else {
            self.name(repeat.counter, "z");
        }
        if let (Some(row), Some(graph)) = (repeat.row(), self.survey.graphs.get(&repeat.counter)) {
            let (trace, are_edges) = (self.survey.trace, graph.needs_construct() || graph.traits.simple);
            let mut ends = trace.of(row.start).iter().zip(trace.of(row.start + 1));
            let is_interval = !are_edges && ends.all(|(left, right)| left.value() <= right.value());
            let letters = if is_interval { ["l", "r", "xyz"] } else { ["u", "v", "wxyz"] };
            row.zip(letters).for_each(|(var, letters)| self.name(var, letters));
        }
        self.block(&repeat.body, depth + usize::from(repeat.body.len() == 1));
        self.taken.truncate(visible);
    }
}
