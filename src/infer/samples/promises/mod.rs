//! Turns a layout into an outline, with the promises that the inputs share.

mod conditions;
mod numbers;
mod order;
mod shapes;
mod spacing;
mod state;
mod strings;
mod study;
mod tables;

use std::ops;

use self::state::State;
pub use self::study::Detail;
use self::study::Study;
use super::layout::{self, Array, Base, Layout, Line, QueryKind, Repeat, Term, Var};
use super::survey::{self, Graph, Survey, Visible};
use crate::infer::outline::{
    Block, Count, Evidence, Expr, Extent, Item, Kind, Op, Outline, Range, Step, Trait, Value,
};

struct Outliner<'a> {
    study: &'a Study<'a>,
    tests_counter: Option<Var>,
    /// The latest grid and the counter of its rows.
    grid: Option<(Var, Var)>,
    /// Pairs of integers on one line, which may name a cell of a later grid.
    pairs: Vec<Var>,
}

pub fn outline(layout: &Layout, survey: &Survey, names: &[String], detail: Detail) -> Outline {
    let tests = layout.tests();
    let count = tests.and_then(Repeat::written).and_then(|count| count.base.vars().next());
    let study = &Study { survey, detail, names, tests: count };
    let mut outliner =
        Outliner { study, tests_counter: tests.map(|tests| tests.counter), grid: None, pairs: Vec::new() };
    let mut outline =
        Outline { steps: outliner.block(&layout.steps, Visible::default(), None), ..Outline::default() };
    if detail < Detail::Conditions {
        outline
            .notes
            .push("The inputs share more than this says, but it could not all be generated together.".into());
    }
    outline
}

impl Outliner<'_> {
    /// `state` is what its queries keep track of.
    fn block(&mut self, steps: &[layout::Step], mut visible: Visible, state: Option<&State>) -> Vec<Step> {
        let (grid, pairs, mut block) = (self.grid, self.pairs.len(), Vec::new());
        for step in steps {
            visible.line_start = visible.values.len();
            block.extend(match step {
                layout::Step::Line(line) => self.line(line, &mut visible),
                layout::Step::Text(var) => {
                    self.line(&Line { values: *var..var + 1, array: None }, &mut visible)
                }
                layout::Step::Query(kinds) => vec![self.query(kinds, &visible, state)],
                layout::Step::Repeat(repeat) if self.tests_counter == Some(repeat.counter) => {
                    self.tests(repeat)
                }
                layout::Step::Repeat(repeat) => self.repeat(repeat, &visible),
            });
        }
        self.grid = grid;
        self.pairs.truncate(pairs);
        block
    }

    fn query(&self, kinds: &[QueryKind], visible: &Visible, state: Option<&State>) -> Step {
        let line = |(position, kind): (usize, &QueryKind)| {
            let values = self.values(kind.values.clone(), &mut visible.clone());
            let mut items = match state {
                Some(state) => state.items(position, values),
                None => values.into_iter().map(Item::Value).collect(),
            };
            items.insert(0, Item::Literal(kind.tag.clone()));
            Kind::Line(items).into()
        };
        Kind::OneOf(kinds.iter().enumerate().map(line).collect())
            .because(Evidence::Guess("the kinds of line seen"))
    }

    fn line(&mut self, line: &Line, visible: &mut Visible) -> Vec<Step> {
        let (study, mut steps) = (self.study, Vec::new());
        // A program that reads by lines needs the empty ones too.
        let firsts = line.values.clone().next().map_or(&[][..], |first| study.survey.trace.of(first));
        if !firsts.is_empty() && firsts.iter().all(|seen| seen.token.follows_blank) {
            steps.push(Kind::Blank.into());
        }
        let mut values = self.values(line.values.clone(), visible);
        values.extend(line.array.map(|array| self.array(array, visible)));
        steps.push(Step::line(values));
        let mut conditions = conditions::line_conditions(study, line, visible);
        let is_pair =
            |&var: &Var| var + 1 < line.values.end && (var..var + 2).all(|var| study.survey.is_integer(var));
        let pairs: Vec<_> = line.values.clone().rev().skip(1).step_by(2).filter(is_pair).collect();
        conditions.extend(pairs.iter().filter_map(|&pair| conditions::cell(study, self.grid?, pair)));
        self.pairs.extend(pairs);
        visible.arrays.extend(line.array);
        steps.extend(self.required(conditions));
        steps
    }

    fn required(&self, mut conditions: Vec<Expr>) -> impl Iterator<Item = Step> {
        conditions.retain(|_| self.study.detail >= Detail::Conditions);
        conditions.into_iter().map(|condition| Step::require(condition, Evidence::Always))
    }

    fn values(&self, vars: ops::Range<Var>, visible: &mut Visible) -> Vec<Value> {
        let mut values = Vec::new();
        visible.line = vars.clone();
        for var in vars.clone() {
            values.push(self.value(var, visible));
            visible.values.push(var);
        }
        let mut var = vars.start;
        for alike in
            values.chunk_by_mut(|one, next| one.domain == next.domain && one.promises == next.promises)
        {
            if let [_, second] = alike
                && conditions::are_unequal(self.study, var, var + 1)
            {
                second.chain = Some(Op::Unequal);
            }
            var += alike.len();
        }
        values
    }

    fn value(&self, var: Var, visible: &Visible) -> Value {
        match self.study.survey.kinds[var] {
            survey::Kind::Integer => numbers::integers(self.study, var, visible),
            survey::Kind::Real => numbers::reals(self.study, var),
            survey::Kind::String(length) => strings::string(self.study, var, length, visible),
        }
    }

    fn array(&self, array: Array, visible: &Visible) -> Value {
        let (study, within) = (self.study, Some((array.counter, Some(array.count))));
        let visible = Visible { within, line_start: visible.values.len(), ..visible.clone() };
        let whole =
            order::permutation(study, array).or_else(|| shapes::rearrangement(study, array, &visible));
        let value = whole.or_else(|| shapes::parents(study, array)).unwrap_or_else(|| {
            let mut value = self.value(array.var, &visible);
            value
                .promises
                .extend(order::array_order(study, array).map(|what| what.because(Evidence::Always)));
            value
        });
        let extent = self.extent(array.counter, array.count, &[Step::line([value.clone()])]);
        value.times(extent)
    }

    /// The counter is declared only where what it counts refers to it.
    fn extent(&self, counter: Var, count: Term, counted: &[Step]) -> Extent {
        let name = &self.study.names[counter];
        let counter = counted.iter().any(|step| step.mentions(name)).then(|| name.clone());
        Extent { counter, ..count.expr(self.study.names).into() }
    }

    fn count(&self, repeat: &Repeat, body: &[Step]) -> Count {
        let (survey, counter) = (self.study.survey, repeat.counter);
        let unwritten = || {
            let least = survey
                .trace
                .groups(counter, counter)
                .iter()
                .map(|group| group.len() as i128)
                .min()
                .unwrap_or(0);
            let least = if self.tests_counter == Some(counter) { least.min(1) } else { least };
            Range::new(least, survey.series(counter).most.max(survey.choose(10, 1)))
        };
        match &repeat.count {
            layout::Count::Written(count) => Count::Given(self.extent(counter, *count, body)),
            layout::Count::UntilEnd => Count::UntilEnd(unwritten()),
            layout::Count::UntilLine(line) => Count::UntilLine(unwritten(), line.clone()),
        }
    }

    fn tests(&mut self, repeat: &Repeat) -> Vec<Step> {
        let body = self.block(&repeat.body, Visible::default(), None);
        let block = Block { is_tests: true, count: self.count(repeat, &body), promises: Vec::new(), body };
        let reason = match repeat.body.len() {
            1 => "each line has its own answer, so these are independent tests",
            _ => "these are independent tests",
        };
        let sums = conditions::sums(self.study, repeat)
            .into_iter()
            .filter(|_| self.study.detail >= Detail::Conditions);
        let sums = sums.map(|sum| Kind::Sum(sum).because(Evidence::Guess("the largest total seen")));
        [Kind::Block(block).because(Evidence::Guess(reason))].into_iter().chain(sums).collect()
    }

    fn repeat(&mut self, repeat: &Repeat, visible: &Visible) -> Vec<Step> {
        let (study, counter) = (self.study, repeat.counter);
        if let (Some((var, width)), Some(height)) = (study.survey.grid_row(repeat), repeat.written()) {
            return self.grid(var, counter, [height, width]);
        }
        let table = tables::square_table(study, repeat, visible);
        if let Some(table) = table.or_else(|| tables::distinct_table(study, repeat, visible)) {
            return vec![Step::line([table])];
        }
        let graph = study.survey.graphs.get(&counter);
        if let (Some(graph), Some(row)) =
            (graph.filter(|it| it.needs_construct() && study.detail >= Detail::Order), repeat.row())
        {
            return self.graph(graph, row, Visible { within: Some((counter, None)), ..visible.clone() });
        }
        let is_rooted = graph.is_some_and(|graph| graph.is_rooted);
        let within = (repeat.body.len() == 1).then_some((counter, repeat.written().filter(|_| !is_rooted)));
        let state = state::state(study, repeat, visible);
        let body = self.block(&repeat.body, Visible { within, ..visible.clone() }, state.as_ref());
        let count = self.count(repeat, &body);
        let evidence = match count {
            _ if is_rooted => Evidence::Guess("a tree, with each parent before its child"),
            Count::Given(_) => Evidence::Plain,
            Count::UntilEnd(_) => Evidence::Guess("no count is given"),
            Count::UntilLine(..) => Evidence::Guess("this line ends the block"),
        };
        let order =
            order::row_order(study, repeat, matches!(count, Count::Given(Extent { counter: Some(_), .. })));
        let promises = order.into_iter().map(|what| what.because(Evidence::Always)).collect();
        let declaration = state.map(|state| {
            Kind::Line(vec![state.declaration(study.names)])
                .because(Evidence::Guess("queries depend on earlier ones"))
        });
        let block = Kind::Block(Block { is_tests: false, count, promises, body }).because(evidence);
        declaration.into_iter().chain([block]).collect()
    }

    fn grid(&mut self, var: Var, counter: Var, sides: [Term; 2]) -> Vec<Step> {
        let (study, grid) = (self.study, tables::grid(self.study, var, counter, sides));
        self.grid = Some((var, counter));
        let has_border = grid.promises.iter().any(|promise| matches!(promise.what, Trait::Border(_)));
        let mut conditions = conditions::corners(study, var, counter, sides, usize::from(has_border));
        conditions.extend(conditions::one_region(study, var, counter));
        conditions.extend(conditions::counts(study, var, &study.survey.trace.groups(var, counter)));
        conditions
            .extend(self.pairs.iter().filter_map(|&pair| conditions::cell(study, (var, counter), pair)));
        [Step::line([grid])].into_iter().chain(self.required(conditions)).collect()
    }

    fn graph(&self, graph: &Graph, row: ops::Range<Var>, mut visible: Visible) -> Vec<Step> {
        let (is_thin, names) = (self.study.survey.is_thin(), self.study.names);
        // A lone weight that stays below a count in a few samples does so by chance.
        if is_thin && row.len() <= 3 {
            visible = Visible { within: visible.within, ..Visible::default() };
        }
        visible.line_start = visible.values.len();
        let items = self.values(row.start + 2..row.end, &mut visible).into_iter().map(Item::Value).collect();
        let rows = Kind::Graph(graph.outline(names, items)).because(Evidence::Always);
        let is_tree = (graph.is_tree() && graph.edges.offset == 0 && !is_thin)
            .then(|| graph.edges.expr(names).op(Op::Equal, Base::Value(graph.vertices).plus(-1).expr(names)));
        [rows].into_iter().chain(self.required(Vec::from_iter(is_tree))).collect()
    }
}
