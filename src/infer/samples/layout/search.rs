//! Finds the layout with the shortest description that fits some inputs, trying the shortest first.

use std::collections::BTreeMap;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::propose::{self, Cost, Proposal, Scope};
use super::several_tests::look_like_tests;
use super::steps::{Count, Cursor, Layout, Line, Repeat, Step};
use super::term::{Base, Term};
use super::tokens::{InputLine, Token};

/// A block whose repetitions have several lines.
const BLOCK: Cost = 30;
/// A variable that is a word in one place and a number in another.
const MIXED: Cost = 70;
/// A count that is never above 1 explains nothing.
const IDLE_COUNT: Cost = 12;
/// Rows that look like edges among so many vertices as there are rows are more likely counted by another value.
const COUNTED_BY_VERTICES: Cost = 4;
/// Rows of a few values mostly have a fixed width, even where some count happens to equal it.
const NARROW_TABLE: Cost = 24;
/// Where all inputs are equally long, 2n rows, or n rows twice, are more likely n tests of two lines each.
const UNPROVEN_MULTIPLE: Cost = 90;
/// A pair that happens to follow a 2 in every input is no array.
const CONSTANT_PAIR: Cost = 12;
/// Where an input has several lines, some value mostly counts something.
const NO_COUNT: Cost = 18;
/// Layouts that differ by no more than this are told apart by their values.
const NEAR: Cost = 5;
const MOST_STEPS: usize = 14;
const MOST_IN_SCOPE: usize = 8;
/// How many descriptions of the same lines are continued. They differ in what later steps may refer to.
const MOST_VISITS: usize = 5;
/// The first of several tests fits many descriptions, and only the later tests tell them apart.
const MOST_VISITS_IN_TESTS: usize = 10;
/// What it takes to list the next steps, as a number of tokens read.
const EFFORT_OF_PROPOSING: usize = 1500;

/// The start of a layout.
#[derive(Clone)]
struct Partial<'a> {
    steps: Vec<Step>,
    scope: Scope,
    cursors: Vec<Cursor<'a>>,
    cost: Cost,
    /// What precedes the block, while the steps describe the first repetition of one.
    outer: Option<Rc<Partial<'a>>>,
}

/// What one variable was seen to hold.
#[derive(Clone, Copy, Default)]
struct Seen {
    words: bool,
    numbers: bool,
    others: bool,
    count: usize,
    lowest: Option<i64>,
    highest: i64,
}

impl Seen {
    fn add(&mut self, token: Token) {
        self.count += 1;
        match token.number {
            Some(number) => {
                self.numbers = true;
                self.lowest = Some(self.lowest.map_or(number, |lowest| lowest.min(number)));
                self.highest = self.highest.max(number);
            }
            None if token.is_word() => self.words = true,
            None => self.others = true,
        }
    }
}

struct Search<'a, 'b> {
    /// By cost, and then by age.
    queue: BTreeMap<(Cost, usize), Partial<'a>>,
    queued: usize,
    effort_left: &'b mut usize,
    /// Whether it tries only a count of tests, each made of the commonest steps.
    is_for_tests: bool,
}

/// The shortest layout, and then any that are about as short and have as many variables, such as the same blocks
/// in another order. Gives up once it has read `effort_left` tokens.
pub fn shortest_layouts<'a>(inputs: &[&'a [InputLine<'a>]], effort_left: &mut usize) -> Vec<Layout> {
    let cursors = inputs.iter().map(|lines| Cursor::new(lines)).collect();
    let start = Partial { steps: Vec::new(), scope: Scope::default(), cursors, cost: 0, outer: None };
    // A block of tests costs much before it explains anything, so a search of all layouts may give up before it.
    let has_count = inputs.iter().all(|lines| lines.first().is_some_and(|line| line.tokens.len() == 1));
    let mut effort = if has_count { *effort_left / 4 } else { 0 };
    *effort_left -= effort;
    let mut starts = Search::new(&mut effort, true).run(vec![start.clone()]);
    *effort_left += effort;
    let mut found = starts.clone();
    if found.is_empty() || !look_like_tests(inputs) {
        starts.push(start);
        let any = Search::new(effort_left, false).run(starts);
        // Tests whose own counts fit them are no coincidence, where a fixed number of rows may well be.
        let has_counts = |whole: &Partial| whole.steps.iter().flat_map(Step::counts).count() > 1;
        if !(found.first().is_some_and(has_counts) && any.first().is_some_and(Partial::has_fixed_rows)) {
            found = any;
        }
    }
    found
        .into_iter()
        .map(|whole| Layout { steps: whole.steps, vars: whole.scope.vars, ..Layout::default() })
        .collect()
}

impl Partial<'_> {
    /// Whether the number of some rows is a constant, or a constant for each of the things that are counted.
    fn has_fixed_rows(&self) -> bool {
        let is_fixed = |repeat: &Repeat| {
            repeat.written().is_none_or(|count| matches!(count.base, Base::Zero | Base::Times(..)))
        };
        self.steps.iter().any(|step| matches!(step, Step::Repeat(repeat) if is_fixed(repeat)))
    }

    fn place(&self) -> Vec<usize> {
        self.cursors.iter().map(|cursor| cursor.rest.len()).collect()
    }
}

impl<'a, 'b> Search<'a, 'b> {
    fn new(effort_left: &'b mut usize, is_for_tests: bool) -> Self {
        Self { queue: BTreeMap::new(), queued: 0, effort_left, is_for_tests }
    }

    /// The cheapest ways to finish these layouts.
    fn run(mut self, starts: Vec<Partial<'a>>) -> Vec<Partial<'a>> {
        starts.into_iter().for_each(|start| self.push(start));
        let most_visits = if self.is_for_tests { MOST_VISITS_IN_TESTS } else { MOST_VISITS };
        let mut visits = FxHashMap::default();
        let (mut found, mut most) = (Vec::<Partial>::new(), Cost::MAX);
        while let Some((_, partial)) = self.queue.pop_first().filter(|(_, partial)| partial.cost <= most) {
            if partial.outer.is_none() && partial.cursors.iter().all(|cursor| cursor.rest.is_empty()) {
                most = most.min(partial.cost + NEAR);
                if found.len() < MOST_VISITS
                    && found.first().is_none_or(|best| best.scope.vars == partial.scope.vars)
                {
                    found.push(partial);
                }
                continue;
            }
            let visited =
                visits.entry((partial.place(), partial.outer.as_ref().map(Rc::as_ptr))).or_insert((0, None));
            // Holding the outer part keeps its address from being given to another.
            *visited = (visited.0 + 1, partial.outer.clone());
            if visited.0 <= most_visits && *self.effort_left > 0 {
                self.continue_from(partial);
            }
        }
        found
    }

    fn allows(&self, partial: &Partial, step: &Step) -> bool {
        let is_common = |count: Term| matches!(count, Term { base: Base::Value(1..), offset: -1 | 0 });
        match (step, partial.outer.is_some()) {
            (Step::Repeat(repeat), true) if repeat.written().is_none() => false,
            _ if !self.is_for_tests => true,
            (Step::Line(Line { array: None, .. }), false) => partial.steps.is_empty(),
            (_, is_in_block) => is_in_block && step.counts().into_iter().all(is_common),
        }
    }

    fn push(&mut self, partial: Partial<'a>) {
        self.queued += 1;
        self.queue.insert((partial.cost, self.queued), partial);
    }

    fn spend(&mut self, effort: usize) {
        *self.effort_left = self.effort_left.saturating_sub(effort);
    }

    fn continue_from(&mut self, partial: Partial<'a>) {
        self.spend(EFFORT_OF_PROPOSING);
        if partial.steps.len() < MOST_STEPS {
            for proposal in propose::next_steps(&partial.scope, &partial.cursors) {
                if self.allows(&partial, &proposal.step) {
                    self.attempt(&partial, proposal);
                }
            }
        }
        match &partial.outer {
            Some(outer) if partial.steps.len() > 1 => self.close_block(outer, &partial),
            None if self.is_for_tests && partial.steps.len() != 1 => {}
            None if partial.steps.len() <= 3 => self.open_block(partial),
            _ => {}
        }
    }

    fn open_block(&mut self, outer: Partial<'a>) {
        let mut inner = Partial { steps: Vec::new(), ..outer.clone() };
        inner.scope.vars += 1;
        inner.cost += BLOCK + propose::REPEAT + 20 * outer.steps.len().saturating_sub(1) as Cost;
        // With no count before it, the block will cost at least this. Paying now defers the work.
        if outer.scope.numbers.is_empty() {
            let counts = propose::unwritten_counts(&outer.cursors);
            inner.cost += counts.iter().map(|(_, cost)| *cost).min().unwrap_or(0);
        }
        inner.outer = Some(Rc::new(outer));
        self.push(inner);
    }

    fn close_block(&mut self, outer: &Partial<'a>, inner: &Partial<'a>) {
        let numbers = outer.scope.numbers.iter();
        let written =
            numbers.map(|&var| (Count::Written(Base::Value(var).plus(0)), inner.scope.cost_of(var)));
        let counts: Vec<_> = written.chain(propose::unwritten_counts(&outer.cursors)).collect();
        let paid = if outer.scope.numbers.is_empty() { counts[0].1 } else { 0 };
        for (count, cost) in counts {
            let step = Step::Repeat(Repeat { counter: outer.scope.vars, count, body: inner.steps.clone() });
            let cost = inner.cost - outer.cost + cost.saturating_sub(paid);
            self.attempt(outer, Proposal { step, cost, vars: inner.scope.vars });
        }
    }

    /// Queues the layout with one more step, if that step fits every input.
    fn attempt(&mut self, partial: &Partial<'a>, Proposal { step, cost, vars }: Proposal) {
        if *self.effort_left == 0 {
            return;
        }
        let first = partial.scope.vars;
        let (mut seen, mut effort) = (vec![Seen::default(); vars - first], 20);
        let pass = |cursor: &Cursor<'a>| {
            let mut cursor = cursor.clone();
            let mut see = |var: usize, token| {
                effort += 1;
                seen[var - first].add(token);
            };
            cursor.pass(&step, &mut see).map(|()| cursor)
        };
        let cursors: Option<Vec<_>> = partial.cursors.iter().map(pass).collect();
        self.spend(effort);
        let Some(cursors) = cursors else { return };
        let mut cost = partial.cost + cost + unexplained(&step, &seen, partial);
        let mut scope = Scope { vars, ..partial.scope.clone() };
        scope.used.extend(step.counts().iter().flat_map(|count| count.base.vars()));
        if let Step::Line(line) = &step {
            for var in line.values.clone() {
                match seen[var - first] {
                    Seen { words: true, .. } if scope.strings.len() < 2 => scope.strings.push(var),
                    Seen { words: false, others: false, lowest: Some(0..), .. } => scope.numbers.push(var),
                    _ => {}
                }
            }
            // Counts stand at the very start of an input, or just before what they count.
            while scope.numbers.len() > MOST_IN_SCOPE {
                scope.numbers.remove(MOST_IN_SCOPE / 2);
            }
        }
        let is_whole = partial.outer.is_none() && cursors.iter().all(|cursor| cursor.rest.is_empty());
        if is_whole && !partial.steps.is_empty() && scope.used.is_empty() {
            cost += NO_COUNT;
        }
        let steps = partial.steps.iter().cloned().chain([step]).collect();
        self.push(Partial { steps, scope, cursors, cost, outer: partial.outer.clone() });
    }
}

/// The cost of what a step leaves odd about the values that it has read.
fn unexplained(step: &Step, seen: &[Seen], before: &Partial) -> Cost {
    let of = |var: usize| seen[var - before.scope.vars];
    let mixed = MIXED * seen.iter().filter(|seen| seen.words && seen.numbers).count() as Cost;
    let idle = |counter| if of(counter).highest <= 1 { IDLE_COUNT } else { 0 };
    mixed
        + match step {
            Step::Line(line) => line.array.map_or(0, |array| {
                let is_brief = array.count.is_roundabout() && of(array.counter).highest <= 2;
                // The length of an array within a test hardly depends on the count of tests.
                let is_by_tests = array.count.base.vars().any(|var| var == 0)
                    && before.outer.as_ref().is_some_and(|outer| outer.scope.vars == 1)
                    && array.count.is_roundabout();
                let is_pair = before.cursors.len() > 1
                    && (of(array.var).count, of(array.counter).highest) == (2 * before.cursors.len(), 2)
                    && matches!(&before.steps[..], [_, .., Step::Line(last)] if array.count.base.vars().all(|var| last.values.contains(&var)));
                idle(array.counter)
                    + if is_pair { CONSTANT_PAIR } else { 0 }
                    + if is_brief || is_by_tests { 2 * IDLE_COUNT } else { 0 }
            }),
            Step::Repeat(repeat) => {
                let is_vertex =
                    |var| of(var).lowest >= Some(1) && of(var).highest <= of(repeat.counter).highest;
                let are_edges = repeat.row().is_some_and(|row| row.len() > 1 && row.take(2).all(is_vertex))
                    && before.scope.numbers.len() > 1;
                let by_first = repeat.written().map(|count| count.base)
                    == before.scope.numbers.first().map(|&var| Base::Value(var));
                let is_roundabout = repeat.written().is_some_and(Term::is_roundabout);
                let narrow = match &repeat.body[..] {
                    [Step::Line(Line { values, array: Some(array) })] if values.is_empty() => {
                        match (of(array.counter).highest, repeat.written() == Some(array.count)) {
                            (..=3, true) => NARROW_TABLE / 2,
                            (..=5, false) => NARROW_TABLE,
                            _ => 0,
                        }
                    }
                    _ => 0,
                };
                let is_brief = is_roundabout && of(repeat.counter).highest <= 2;
                let is_unproven = repeat.written().is_some_and(|count| match count.base {
                    Base::Value(var) => {
                        before.scope.used.contains(&var) && matches!(before.steps[..], [_, Step::Repeat(_)])
                    }
                    base => base != Base::Zero,
                }) && matches!(before.steps.first(), Some(Step::Line(line)) if line.values == (0..1))
                    && before.steps[1..].iter().all(|step| matches!(step, Step::Repeat(_)))
                    && before.cursors.iter().all(|cursor| cursor.rest.len() == before.cursors[0].rest.len());
                idle(repeat.counter)
                    + if is_unproven { UNPROVEN_MULTIPLE } else { 0 }
                    + narrow
                    + if is_brief { 2 * IDLE_COUNT } else { 0 }
                    + if are_edges && by_first { COUNTED_BY_VERTICES } else { 0 }
            }
            Step::Text(_) | Step::Query(_) => 0,
        }
}
