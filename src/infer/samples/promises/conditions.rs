//! The promises that take a `require` or a `sum` line of their own.

use super::order::permutation;
use super::shapes::parents;
use super::strings::{alphabet, is_time_of_day, string_rule};
use super::study::Study;
use crate::format::{Interval, count_regions};
use crate::infer::outline::{Class, Expr, Function, Op};
use crate::infer::samples::layout::{Array, Line, Repeat, Sighting, Step, Term, Var, extremes};
use crate::infer::samples::survey::{Kind, Visible};

/// Conditions on a line that has just been written.
pub fn line_conditions(study: &Study, line: &Line, visible: &Visible) -> Vec<Expr> {
    let mut conditions = Vec::new();
    for var in line.values.clone() {
        if let Kind::String(_) = study.survey.kinds[var] {
            conditions.extend(brackets(study, var));
            conditions.extend(counts(study, var, &Vec::from_iter(study.survey.trace.of(var).chunks(1))));
            conditions.extend(
                is_time_of_day(study, var).then(|| study.name(var).op(Op::Less, Expr::Text("24".into()))),
            );
        }
    }
    if let Some(array) = line.array {
        conditions.extend(total(study, array, visible).into_iter().chain(root(study, array)));
    }
    conditions
}

/// Two neighbours from one range that come in either order, but never meet.
pub fn are_unequal(study: &Study, one: Var, other: Var) -> bool {
    let (survey, trace) = (study.survey, study.survey.trace);
    let pairs = || trace.of(one).iter().zip(trace.of(other)).map(|(one, other)| one.value() - other.value());
    let (least, most) = extremes(pairs());
    let is_likely = pairs().len() as i128 * survey.choose(2, 1) >= (most - least) * survey.choose(1, 3);
    let is_label = |var| !survey.sizes.contains(&var) && trace.of(var).iter().all(|seen| seen.value() >= 0);
    let are_labels = !survey.is_thin() || (is_label(one) && is_label(other));
    least < 0 && most > 0 && is_likely && are_labels && pairs().all(|gap| gap != 0)
}

fn brackets(study: &Study, var: Var) -> Option<Expr> {
    let (seen, name) = (study.survey.trace.of(var), study.name(var));
    let is_even =
        |seen: &Sighting| seen.token.text.matches('(').count() == seen.token.text.matches(')').count();
    let is_closed = |seen: &Sighting| seen.token.text.starts_with('(') && seen.token.text.ends_with(')');
    (alphabet(seen).contains(&'(') && string_rule(study, var).is_none() && seen.iter().all(is_even))
        .then_some(())?;
    let count = |bracket| Function::Count.of([name.clone(), Expr::Character(bracket)]);
    let even = count('(').op(Op::Equal, count(')'));
    let (first, last) = (name.clone().at(1), name.clone().at(Function::Len.of([name.clone()])));
    let ends = holds(first, '(').op(Op::And, holds(last, ')'));
    Some(if seen.iter().all(is_closed) { even.op(Op::And, ends) } else { even })
}

fn holds(place: Expr, character: char) -> Expr {
    place.op(Op::Equal, Expr::Character(character))
}

/// Characters that each string or grid has at least once or twice, and a sign among letters that it has at most once.
pub fn counts(study: &Study, var: Var, groups: &[&[Sighting]]) -> Vec<Expr> {
    let (all, name) = (alphabet(study.survey.trace.of(var)), study.name(var));
    let is_free = string_rule(study, var).is_none() && !is_time_of_day(study, var) && all.len() > 1;
    let lengths = groups.iter().map(|group| group.iter().map(|row| row.token.length()).sum());
    let (shortest, longest) = extremes(lengths);
    let condition = |&c: &char| {
        let count =
            |group: &&[Sighting]| group.iter().map(|row| row.token.text.matches(c).count() as i128).sum();
        let (op, limit) = match extremes(groups.iter().map(count)) {
            (0, 1) if longest > 3 && all.iter().all(|&other| other.is_alphabetic() == (other != c)) => {
                (Op::AtMost, 1)
            }
            // A person mixes all characters in a sample, and so does chance in a long string.
            (least @ 1.., 2..) if !study.survey.is_thin() && all.len() <= 4 && shortest <= 4 => {
                (Op::AtLeast, least.min(2))
            }
            _ => return None,
        };
        Some(Function::Count.of([name.clone(), Expr::Character(c)]).op(op, limit))
    };
    all.iter().filter(|_| is_free).filter_map(condition).collect()
}

/// That the cells of each grid which are no walls form one region.
pub fn one_region(study: &Study, var: Var, counter: Var) -> Option<Expr> {
    let (mut free, grids) = (alphabet(study.survey.trace.of(var)), study.survey.trace.groups(var, counter));
    (free.remove(&'#') && !free.is_empty() && grids.len() > 1).then_some(())?;
    let is_one = |grid: &&[Sighting]| {
        let cells: Vec<_> =
            grid.iter().flat_map(|row| row.token.text.chars()).map(|c| i128::from(c != '#')).collect();
        count_regions(&cells, cells.len() / grid.len().max(1), &Interval::point(1).into()) == 1
    };
    grids.iter().all(is_one).then(|| Function::Connected.of([study.name(var), Expr::Class(Class(free))]))
}

fn total(study: &Study, array: Array, visible: &Visible) -> Option<Expr> {
    let trace = study.survey.trace;
    let spans = trace.spans(array.counter);
    let total = |span| trace.within(array.var, span).iter().map(Sighting::value).sum::<i128>();
    let is_total =
        |&&var: &&Var| spans.iter().all(|span| trace.latest(var, span.start).value() == Some(total(span)));
    let var = visible
        .values
        .iter()
        .find(is_total)
        .filter(|_| study.survey.is_integer(array.var) && spans.len() > 1)?;
    Some(Function::Sum.of([study.name(array.var)]).op(Op::Equal, study.name(*var)))
}

/// A 0 or a -1 that stands once in each array of parents.
fn root(study: &Study, array: Array) -> Option<Expr> {
    let (least, groups) =
        (study.survey.series(array.var).least, study.survey.trace.groups(array.var, array.counter));
    let has_one = |group: &&[Sighting]| {
        group.iter().filter(|seen| seen.value() == least).count() == 1
            && group.iter().all(|seen| seen.value() <= group.len() as i128)
    };
    let is_plain = study.survey.is_integer(array.var)
        && permutation(study, array).is_none()
        && parents(study, array).is_none();
    (is_plain && (-1..=0).contains(&least) && groups.len() > 1 && groups.iter().all(has_one))
        .then(|| Function::Count.of([study.name(array.var), least.into()]).op(Op::Equal, 1))
}

/// Corners of a grid, within a margin of walls, that are always free.
pub fn corners(study: &Study, var: Var, counter: Var, sides: [Term; 2], margin: usize) -> Vec<Expr> {
    let grids = study.survey.trace.groups(var, counter);
    let firsts = grids.iter().map(|grid| grid.get(margin)?.token.text.chars().nth(margin));
    let lasts = grids.iter().map(|grid| grid.iter().nth_back(margin)?.token.text.chars().nth_back(margin));
    let first = [margin as i128 + 1; 2].map(Expr::from);
    let last = sides.map(|side| side.expr(study.names).plus(-(margin as i128)));
    let condition = |[row, column]: [Expr; 2], cell: Option<char>| {
        let cell = cell.filter(|&cell| !study.survey.is_thin() || cell == '.' || cell.is_uppercase())?;
        Some(holds(study.name(var).at(row).at(column), cell))
    };
    [condition(first, shared(firsts)), condition(last, shared(lasts))].into_iter().flatten().collect()
}

/// That a row and a column always name one character of a grid. They may come before or after it.
pub fn cell(study: &Study, (grid, counter): (Var, Var), row: Var) -> Option<Expr> {
    let trace = study.survey.trace;
    let spans = trace.spans(counter);
    let cell = |(x, y): (&Sighting, &Sighting)| {
        let later = spans.partition_point(|span| span.start < x.at);
        let rows = trace.within(grid, spans.get(if row < grid { later } else { later.checked_sub(1)? })?);
        let index = |seen: &Sighting| usize::try_from(seen.value() - 1).ok();
        rows.get(index(x)?)?.token.text.as_bytes().get(index(y)?).map(|&byte| char::from(byte))
    };
    let cell = shared(trace.of(row).iter().zip(trace.of(row + 1)).map(cell))?;
    (![row, row + 1].iter().any(|var| study.survey.sizes.contains(var)))
        .then(|| holds(study.name(grid).at(study.name(row)).at(study.name(row + 1)), cell))
}

/// Limits on sizes over all tests, where a generator keeps far below what its ranges would allow.
pub fn sums(study: &Study, tests: &Repeat) -> Vec<Expr> {
    let (trace, mut sums) = (study.survey.trace, Vec::new());
    let most_tests = extremes(trace.of(tests.counter).iter().map(Sighting::value)).1;
    let values = tests
        .body
        .iter()
        .flat_map(|step| if let Step::Line(line) = step { line.values.clone() } else { 0..0 });
    for var in values.filter(|var| study.survey.sizes.contains(var) && !study.survey.is_thin()) {
        let totals =
            trace.groups(var, tests.counter).into_iter().map(|group| group.iter().map(Sighting::value).sum());
        let most = extremes(totals).1;
        if study.survey.is_integer(var) && 3 * most <= most_tests * study.survey.series(var).most {
            sums.push(study.name(var).op(Op::AtMost, most));
        }
    }
    sums
}

/// The character that all are.
fn shared(mut cells: impl Iterator<Item = Option<char>>) -> Option<char> {
    let first = cells.next()??;
    cells.all(|cell| cell == Some(first)).then_some(first)
}
