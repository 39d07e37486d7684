//! Writes a layout as a format file, with the promises that the evidence shares.

use std::ops::Range;

use super::graphs::Graph;
use super::layout::{Array, Count, Layout, Line, QueryKind, Repeat, Step, Var};
use super::relations::Visible;
use super::state::State;
use super::strings::quoted;
use super::survey::{Kind, Survey};
use super::term::{Base, Term};
use super::{Detail, names};

const ALWAYS: &str = "true of every input seen";
pub const COMMENT_COLUMN: usize = 40;

pub struct Writer<'a> {
    pub survey: &'a Survey<'a>,
    pub detail: Detail,
    pub names: Vec<String>,
    /// The count of independent tests.
    pub tests: Option<Var>,
    /// The counters that a bound refers to, which must therefore be declared.
    pub counters_used: Vec<Var>,
    tests_counter: Option<Var>,
    /// The latest grid and the counter of its rows.
    grid: Option<(Var, Var)>,
    /// Pairs of integers on one line, which may name a cell of a later grid.
    pairs: Vec<Var>,
    /// What the block of queries that is being written keeps track of.
    state: Option<State>,
    lines: Vec<String>,
    depth: usize,
}

pub fn write(layout: &Layout, survey: &Survey, detail: Detail) -> String {
    let tests = names::tests(layout);
    let counts = layout.steps.iter().flat_map(Step::counts);
    let mut writer = Writer {
        survey,
        detail,
        names: names::choose(layout, survey),
        tests: tests.and_then(Repeat::written).and_then(|count| count.base.vars().next()),
        counters_used: counts.flat_map(|count| count.base.vars()).collect(),
        tests_counter: tests.map(|tests| tests.counter),
        grid: None,
        pairs: Vec::new(),
        state: None,
        lines: Vec::new(),
        depth: 0,
    };
    if detail < Detail::Conditions {
        writer.put("# The inputs share more than this says, but it could not all be generated together.", "");
    }
    writer.block(&layout.steps, Visible::default());
    writer.lines.concat()
}

impl Writer<'_> {
    fn spell_line(&self, text: &str, guess: &str) -> String {
        let text = format!("{}{text}", "  ".repeat(self.depth));
        if guess.is_empty() { text + "\n" } else { format!("{text:COMMENT_COLUMN$}  # guess: {guess}\n") }
    }

    fn put(&mut self, text: &str, guess: &str) {
        self.lines.push(self.spell_line(text, guess));
    }

    fn require(&mut self, conditions: Vec<String>) {
        if self.detail >= Detail::Conditions {
            conditions.iter().for_each(|condition| self.put(&format!("require {condition}"), ALWAYS));
        }
    }

    fn block(&mut self, steps: &[Step], mut visible: Visible) {
        let (grid, pairs) = (self.grid, self.pairs.len());
        for step in steps {
            visible.line_start = visible.values.len();
            match step {
                Step::Line(line) => self.line(line, &mut visible),
                Step::Text(var) => self.line(&Line { values: *var..var + 1, array: None }, &mut visible),
                Step::Query(kinds) => {
                    self.put("oneof:", "the kinds of line seen");
                    self.depth += 1;
                    for (position, kind) in kinds.iter().enumerate() {
                        self.query_kind(position, kind, visible.clone());
                    }
                    self.depth -= 1;
                }
                Step::Repeat(repeat) => self.repeat(repeat, &visible),
            }
        }
        self.grid = grid;
        self.pairs.truncate(pairs);
    }

    fn query_kind(&mut self, position: usize, kind: &QueryKind, mut visible: Visible) {
        let mut items = self.values(kind.values.clone(), &mut visible);
        if let Some(state) = &self.state {
            items = state.items(position, items, &self.names[kind.values.clone()]);
        }
        items.insert(0, quoted(&kind.tag, '"'));
        self.put(&items.join(", "), &self.shown(kind.values.clone()));
    }

    fn line(&mut self, line: &Line, visible: &mut Visible) {
        // A program that reads by lines needs the empty ones too.
        let firsts = line.values.clone().next().map_or(&[][..], |first| self.survey.trace.of(first));
        if !firsts.is_empty() && firsts.iter().all(|seen| seen.token.follows_blank) {
            self.put("blank", "");
        }
        let mut items = self.values(line.values.clone(), visible);
        items.extend(line.array.map(|array| self.array(array, visible)));
        self.put(
            &items.join(", "),
            &self.shown(line.values.clone().chain(line.array.map(|array| array.var))),
        );
        let mut conditions = self.line_conditions(line, visible);
        let is_pair =
            |&var: &Var| var + 1 < line.values.end && (var..var + 2).all(|var| self.survey.is_integer(var));
        let pairs: Vec<_> = line.values.clone().rev().skip(1).step_by(2).filter(is_pair).collect();
        conditions.extend(pairs.iter().filter_map(|&pair| self.cell(self.grid?, pair)));
        self.pairs.extend(pairs);
        self.require(conditions);
        visible.arrays.extend(line.array);
    }

    /// The items for single values. Neighbours with the same bounds share one.
    fn values(&mut self, values: Range<Var>, visible: &mut Visible) -> Vec<String> {
        let mut described = Vec::new();
        visible.line = values.clone();
        for var in values {
            described.push((var, self.domain(var, visible)));
            visible.values.push(var);
        }
        let item = |group: &[(Var, String)]| {
            let names: Vec<_> = group.iter().map(|(var, _)| self.names[*var].as_str()).collect();
            let are_unequal = matches!(*group, [(one, _), (other, _)] if self.are_unequal(one, other));
            format!("{}: {}", names.join(if are_unequal { " != " } else { " " }), group[0].1)
        };
        described.chunk_by(|one, next| one.1 == next.1).map(item).collect()
    }

    fn domain(&mut self, var: Var, visible: &Visible) -> String {
        match self.survey.kinds[var] {
            Kind::Integer => self.integers(var, visible),
            Kind::Real => self.reals(var),
            Kind::String(length) => self.string(var, length, visible),
        }
    }

    fn array(&mut self, array: Array, visible: &Visible) -> String {
        let within = Some((array.counter, Some(array.count)));
        let visible = Visible { within, line_start: visible.values.len(), ..visible.clone() };
        let whole = self.permutation(array).map(String::from).or_else(|| self.rearrangement(array, &visible));
        let domain = match whole.or_else(|| self.parents(array)) {
            Some(whole) => whole,
            None => self.domain(array.var, &visible) + &self.array_order(array),
        };
        format!("{}[{}]: {domain}", self.names[array.var], self.extent(array.counter, array.count))
    }

    fn extent(&self, counter: Var, count: Term) -> String {
        let count = count.spell(&self.names);
        if self.counters_used.contains(&counter) {
            format!("{} in 1..{count}", self.names[counter])
        } else {
            count
        }
    }

    fn repeat(&mut self, repeat: &Repeat, visible: &Visible) {
        let (counter, is_tests) = (repeat.counter, self.tests_counter == Some(repeat.counter));
        if let (Some((var, width)), Some(height)) = (self.survey.grid_row(repeat), repeat.written()) {
            return self.grid(var, counter, [height, width]);
        }
        if let Some(table) =
            self.square_table(repeat, visible).or_else(|| self.distinct_table(repeat, visible))
        {
            return self.put(&table, ALWAYS);
        }
        let is_rooted = self.survey.graphs.get(&counter).is_some_and(|graph| graph.is_rooted);
        let within = (repeat.body.len() == 1).then_some((counter, repeat.written().filter(|_| !is_rooted)));
        let mut inner = if is_tests { Visible::default() } else { Visible { within, ..visible.clone() } };
        let graph = self.survey.graphs.get(&counter).filter(|_| self.detail >= Detail::Order);
        if let (Some(graph), Some(row)) = (graph.filter(|graph| graph.needs_construct()), repeat.row()) {
            inner.within = Some((counter, None));
            return self.graph(graph, row, inner);
        }
        self.state = self.state(repeat, visible);
        if let Some(declaration) = self.state.as_ref().map(|state| state.declaration(&self.names)) {
            self.put(&declaration, "queries depend on earlier ones");
        }
        let header = self.lines.len();
        self.depth += 1;
        self.block(&repeat.body, inner);
        self.state = None;
        self.depth -= 1;
        let most = self.survey.series(counter).most.max(self.survey.choose(10, 1));
        let least =
            self.survey.trace.groups(counter, counter).iter().map(|group| group.len()).min().unwrap_or(0);
        let least = if is_tests { least.min(1) } else { least };
        let (count, guess) = match &repeat.count {
            Count::Written(count) => (self.extent(counter, *count), ""),
            Count::UntilEnd => (format!("{least}..{most} until eof"), "no count is given"),
            Count::UntilLine(line) => {
                (format!("{least}..{most} until {}", quoted(line, '"')), "this line ends the block")
            }
        };
        let order = self.row_order(repeat);
        let guess = match is_tests {
            true => "these are independent tests",
            false if is_rooted => "a tree, with each parent before its child",
            false if order.is_empty() => guess,
            false => ALWAYS,
        };
        let line =
            self.spell_line(&format!("{} {count}{order}:", if is_tests { "tests" } else { "repeat" }), guess);
        self.lines.insert(header, line);
        if is_tests && self.detail >= Detail::Conditions {
            self.sums(repeat).iter().for_each(|sum| self.put(sum, "the largest total seen"));
        }
    }

    fn grid(&mut self, var: Var, counter: Var, sides: [Term; 2]) {
        let [height, width] = sides.map(|side| side.spell(&self.names));
        let border = self.border(var, counter);
        let square =
            (sides[0] == sides[1] && border.is_none()).then(|| self.square_grid(var, counter)).flatten();
        let mut cells = square.unwrap_or_else(|| self.cells(var, counter));
        cells.extend(border.map(|wall| format!(" border {}", quoted(&wall.to_string(), '\''))));
        let line = format!("{}: grid {height} {width} {cells}", self.names[var]);
        self.put(&line, "the characters seen");
        self.grid = Some((var, counter));
        let mut conditions = self.corners(var, counter, sides, usize::from(border.is_some()));
        conditions.extend(self.one_region(var, counter));
        conditions.extend(self.counts(var, &self.survey.trace.groups(var, counter)));
        conditions.extend(self.pairs.iter().filter_map(|&pair| self.cell((var, counter), pair)));
        self.require(conditions);
    }

    fn graph(&mut self, graph: &Graph, row: Range<Var>, mut visible: Visible) {
        // A lone weight that stays below a count in a few samples does so by chance.
        if self.survey.is_thin() && row.len() <= 3 {
            visible = Visible { within: visible.within, ..Visible::default() };
        }
        visible.line_start = visible.values.len();
        let items = self.values(row.start + 2..row.end, &mut visible);
        let line: Vec<_> = [graph.spell(&self.names)].into_iter().chain(items).collect();
        self.put(&line.join(", "), ALWAYS);
        if graph.is_tree() && graph.edges.offset == 0 && !self.survey.is_thin() {
            let edges = Base::Value(graph.vertices).plus(-1).spell(&self.names);
            self.require(vec![format!("{} == {edges}", graph.edges.spell(&self.names))]);
        }
    }

    /// What the evidence shows of some variables.
    fn shown(&self, vars: impl Iterator<Item = Var>) -> String {
        let show = |var: Var| {
            let (series, name) = (self.survey.series(var), &self.names[var]);
            let range = if series.least == series.most {
                series.least.to_string()
            } else {
                format!("{}..{}", series.least, series.most)
            };
            match self.survey.kinds[var] {
                Kind::Integer => format!("{name} {range}"),
                Kind::Real => format!("{name} as a real"),
                Kind::String(_) => format!("len({name}) {range}"),
            }
        };
        let shown: Vec<_> = vars.map(show).collect();
        if shown.is_empty() { String::new() } else { format!("saw {}", shown.join(", ")) }
    }
}
