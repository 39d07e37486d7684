//! The promises that take a `require` or a `sum` line of their own.

use super::layout::{Array, Line, Repeat, Step, Var};
use super::relations::Visible;
use super::strings::{alphabet, exact_class, quoted};
use super::survey::Kind;
use super::term::Term;
use super::trace::{Sighting, extremes};
use super::write::Writer;
use crate::format::constructs::grid::regions;
use crate::format::interval::Interval;

impl Writer<'_> {
    /// Conditions on a line that has just been written.
    pub fn line_conditions(&self, line: &Line, visible: &Visible) -> Vec<String> {
        let mut conditions = Vec::new();
        for var in line.values.clone() {
            if let Kind::String(_) = self.survey.kinds[var] {
                conditions.extend(self.brackets(var));
                conditions.extend(self.counts(var, &Vec::from_iter(self.survey.trace.of(var).chunks(1))));
                conditions.extend(self.time_of_day(var).map(|_| format!("{} < \"24\"", self.names[var])));
            }
        }
        if let Some(array) = line.array {
            conditions.extend(self.total(array, visible).into_iter().chain(self.root(array)));
        }
        conditions
    }

    /// Two neighbours from one range that come in either order, but never meet.
    pub fn are_unequal(&self, one: Var, other: Var) -> bool {
        let (survey, trace) = (self.survey, self.survey.trace);
        let pairs =
            || trace.of(one).iter().zip(trace.of(other)).map(|(one, other)| one.value() - other.value());
        let (least, most) = extremes(pairs());
        let is_likely = pairs().len() as i128 * survey.choose(2, 1) >= (most - least) * survey.choose(1, 3);
        let is_label =
            |var| !survey.sizes.contains(&var) && trace.of(var).iter().all(|seen| seen.value() >= 0);
        let are_labels = !survey.is_thin() || (is_label(one) && is_label(other));
        least < 0 && most > 0 && is_likely && are_labels && pairs().all(|gap| gap != 0)
    }

    fn brackets(&self, var: Var) -> Option<String> {
        let (seen, name) = (self.survey.trace.of(var), &self.names[var]);
        let is_even =
            |seen: &Sighting| seen.token.text.matches('(').count() == seen.token.text.matches(')').count();
        let is_closed = |seen: &Sighting| seen.token.text.starts_with('(') && seen.token.text.ends_with(')');
        let ends = format!(" and {name}[1] == '(' and {name}[len({name})] == ')'");
        let ends = if seen.iter().all(is_closed) { &ends } else { "" };
        (alphabet(seen).contains(&'(') && self.string_rule(var).is_empty() && seen.iter().all(is_even))
            .then(|| format!("count({name}, '(') == count({name}, ')'){ends}"))
    }

    /// Characters that each string or grid has at least once or twice, and a sign among letters that it has at most once.
    pub fn counts(&self, var: Var, groups: &[&[Sighting]]) -> Vec<String> {
        let (all, name) = (alphabet(self.survey.trace.of(var)), &self.names[var]);
        let is_free = self.string_rule(var).is_empty() && self.time_of_day(var).is_none() && all.len() > 1;
        let lengths = groups.iter().map(|group| group.iter().map(|row| row.token.length()).sum());
        let (shortest, longest) = extremes(lengths);
        let condition = |&c: &char| {
            let count =
                |group: &&[Sighting]| group.iter().map(|row| row.token.text.matches(c).count() as i128).sum();
            let limit = match extremes(groups.iter().map(count)) {
                (0, 1) if longest > 3 && all.iter().all(|&other| other.is_alphabetic() == (other != c)) => {
                    "<= 1".into()
                }
                // A person mixes all characters in a sample, and so does chance in a long string.
                (least @ 1.., 2..) if !self.survey.is_thin() && all.len() <= 4 && shortest <= 4 => {
                    format!(">= {}", least.min(2))
                }
                _ => return None,
            };
            Some(format!("count({name}, {}) {limit}", quoted(&c.to_string(), '\'')))
        };
        all.iter().filter(|_| is_free).filter_map(condition).collect()
    }

    /// That the cells of each grid which are no walls form one region.
    pub fn one_region(&self, var: Var, counter: Var) -> Option<String> {
        let (mut free, grids) = (alphabet(self.survey.trace.of(var)), self.survey.trace.groups(var, counter));
        (free.remove(&'#') && !free.is_empty() && grids.len() > 1).then_some(())?;
        let is_one = |grid: &&[Sighting]| {
            let cells: Vec<_> =
                grid.iter().flat_map(|row| row.token.text.chars()).map(|c| i128::from(c != '#')).collect();
            regions::count(&cells, cells.len() / grid.len().max(1), &Interval::point(1).into()) == 1
        };
        grids.iter().all(is_one).then(|| format!("connected({}, {})", self.names[var], exact_class(&free)))
    }

    fn total(&self, array: Array, visible: &Visible) -> Option<String> {
        let trace = self.survey.trace;
        let spans = trace.spans(array.counter);
        let total = |span| trace.within(array.var, span).iter().map(Sighting::value).sum::<i128>();
        let is_total = |&&var: &&Var| {
            spans.iter().all(|span| trace.latest(var, span.start).value() == Some(total(span)))
        };
        let var = visible
            .values
            .iter()
            .find(is_total)
            .filter(|_| self.survey.is_integer(array.var) && spans.len() > 1)?;
        Some(format!("sum({}) == {}", self.names[array.var], self.names[*var]))
    }

    /// A 0 or a -1 that stands once in each array of parents.
    fn root(&self, array: Array) -> Option<String> {
        let (least, groups) =
            (self.survey.series(array.var).least, self.survey.trace.groups(array.var, array.counter));
        let has_one = |group: &&[Sighting]| {
            group.iter().filter(|seen| seen.value() == least).count() == 1
                && group.iter().all(|seen| seen.value() <= group.len() as i128)
        };
        let is_plain = self.survey.is_integer(array.var)
            && self.permutation(array).is_none()
            && self.parents(array).is_none();
        (is_plain && (-1..=0).contains(&least) && groups.len() > 1 && groups.iter().all(has_one))
            .then(|| format!("count({}, {least}) == 1", self.names[array.var]))
    }

    /// Corners of a grid, within a margin of walls, that are always free.
    pub fn corners(&self, var: Var, counter: Var, sides: [Term; 2], margin: usize) -> Vec<String> {
        let grids = self.survey.trace.groups(var, counter);
        let firsts = grids.iter().map(|grid| grid.get(margin)?.token.text.chars().nth(margin));
        let lasts =
            grids.iter().map(|grid| grid.iter().nth_back(margin)?.token.text.chars().nth_back(margin));
        let [height, width] =
            sides.map(|side| side.base.plus(side.offset - margin as i128).spell(&self.names));
        let (first, last) = (format!("[{0}][{0}]", margin + 1), format!("[{height}][{width}]"));
        let condition = |place: &str, cell: Option<char>| {
            let cell = cell.filter(|&cell| !self.survey.is_thin() || cell == '.' || cell.is_uppercase())?;
            Some(format!("{}{place} == {}", self.names[var], quoted(&cell.to_string(), '\'')))
        };
        [condition(&first, shared(firsts)), condition(&last, shared(lasts))].into_iter().flatten().collect()
    }

    /// That a row and a column always name one character of a grid. They may come before or after it.
    pub fn cell(&self, (grid, counter): (Var, Var), row: Var) -> Option<String> {
        let trace = self.survey.trace;
        let spans = trace.spans(counter);
        let cell = |(x, y): (&Sighting, &Sighting)| {
            let later = spans.partition_point(|span| span.start < x.at);
            let rows = trace.within(grid, spans.get(if row < grid { later } else { later.checked_sub(1)? })?);
            let index = |seen: &Sighting| usize::try_from(seen.value() - 1).ok();
            rows.get(index(x)?)?.token.text.as_bytes().get(index(y)?).map(|&byte| char::from(byte))
        };
        let cell = shared(trace.of(row).iter().zip(trace.of(row + 1)).map(cell))?;
        let [grid_name, x, y] = [grid, row, row + 1].map(|var| &self.names[var]);
        (![row, row + 1].iter().any(|var| self.survey.sizes.contains(var)))
            .then(|| format!("{grid_name}[{x}][{y}] == {}", quoted(&cell.to_string(), '\'')))
    }

    /// Limits on sizes over all tests, where a generator keeps far below what its ranges would allow.
    pub fn sums(&self, tests: &Repeat) -> Vec<String> {
        let (trace, mut sums) = (self.survey.trace, Vec::new());
        let most_tests = extremes(trace.of(tests.counter).iter().map(Sighting::value)).1;
        let values = tests
            .body
            .iter()
            .flat_map(|step| if let Step::Line(line) = step { line.values.clone() } else { 0..0 });
        for var in values.filter(|var| self.survey.sizes.contains(var) && !self.survey.is_thin()) {
            let totals = trace
                .groups(var, tests.counter)
                .into_iter()
                .map(|group| group.iter().map(Sighting::value).sum());
            let most = extremes(totals).1;
            if self.survey.is_integer(var) && 3 * most <= most_tests * self.survey.series(var).most {
                sums.push(format!("sum {} <= {most}", self.names[var]));
            }
        }
        sums
    }
}

/// The character that all are.
fn shared(mut cells: impl Iterator<Item = Option<char>>) -> Option<char> {
    let first = cells.next()??;
    cells.all(|cell| cell == Some(first)).then_some(first)
}
