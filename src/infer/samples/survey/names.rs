//! Plain names for the variables of a layout, as statements would give them.

use std::ops::Range;

use super::{Kind, Survey};
use crate::infer::samples::layout::{Layout, Repeat, Step, Var};

pub fn choose_names(layout: &Layout, survey: &Survey) -> Vec<String> {
    let mut namer = Namer { survey, names: vec![String::new(); layout.vars], taken: Vec::new() };
    if let Some(count) = layout.tests().and_then(Repeat::written) {
        count.base.vars().for_each(|var| namer.name(var, "t"));
    }
    match layout.tests() {
        Some(tests) => namer.block(&tests.body, usize::from(tests.body.len() == 1)),
        None => namer.block(&layout.steps, 0),
    }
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
        self.name(repeat.counter, if repeat.body.len() == 1 { "ij" } else { "z" });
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
