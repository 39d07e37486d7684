//! The steps that could come next in a layout, each with the length of its description.

use super::steps::{Array, Count, Cursor, Line, QueryKind, Repeat, Step};
use super::term::{Base, Term, Var};
use super::tokens::{InputLine, Token};

/// A length of description, in tenths of what one value on a line takes.
pub type Cost = u32;

const LINE: Cost = 40;
const VALUE: Cost = 10;
const ARRAY: Cost = 14;
/// An array that shares its line with single values.
const SHARED_LINE: Cost = 36;
const TEXT: Cost = 150;
pub const REPEAT: Cost = 14;
const QUERY_KIND: Cost = 28;
/// A longer line is more likely an array that stands before the queries.
const USUAL_QUERY_WIDTH: usize = 3;
const CONSTANT: Cost = 75;
const TRIANGLE: Cost = 60;
pub const UNTIL_LINE: Cost = 60;
pub const UNTIL_END: Cost = 170;
/// A value that counts one thing is less likely to count another.
const REUSE: Cost = 8;
const MOST_VALUES: usize = 12;
pub const MOST_QUERY_KINDS: usize = 8;

pub struct Proposal {
    pub step: Step,
    pub cost: Cost,
    /// The number of variables once the step has declared its own.
    pub vars: usize,
}

/// What the next step may refer to.
#[derive(Clone, Default)]
pub struct Scope {
    pub numbers: Vec<Var>,
    pub strings: Vec<Var>,
    /// Those that count something already.
    pub used: Vec<Var>,
    pub vars: usize,
}

impl Scope {
    pub fn cost_of(&self, var: Var) -> Cost {
        let rank = self.numbers.iter().position(|&known| known == var).unwrap_or(0) as Cost;
        rank + if self.used.contains(&var) { REUSE } else { 0 }
    }

    fn counts(&self) -> Vec<(Term, Cost)> {
        let mut counts: Vec<_> = self.strings.iter().map(|&var| (Base::Length(var).plus(0), 45)).collect();
        for (position, &var) in self.numbers.iter().enumerate() {
            let forms = [
                (Base::Value(var).plus(0), 0),
                (Base::Value(var).plus(-1), 16),
                (Base::Value(var).plus(1), 32),
                (Base::Value(var).plus(-2), 60),
                (Base::Times(2, var).plus(0), 32),
                (Base::Times(2, var).plus(-1), 55),
                (Base::Times(2, var).plus(1), 60),
                (Base::Times(3, var).plus(0), 44),
                (Base::PowerOfTwo(var).plus(0), 42),
                (Base::PowerOfTwo(var).plus(-1), 58),
                (Base::Pairs(var).plus(0), 58),
                (Base::Product(var, var).plus(0), 58),
            ];
            counts.extend(forms.map(|(term, cost)| (term, cost + self.cost_of(var))));
            if let Some(&next) = self.numbers.get(position + 1) {
                counts.extend([(Base::Product(var, next).plus(0), 52), (Base::Sum(var, next).plus(0), 52)]);
            }
        }
        counts
    }
}

pub fn next_steps(scope: &Scope, cursors: &[Cursor]) -> Vec<Proposal> {
    let mut counts = scope.counts();
    let mut proposals = Vec::new();
    // Where an array is empty, the next line is another step's. So the widest line speaks for all.
    let widest = cursors.iter().max_by_key(|cursor| cursor.rest.first().map(|line| line.tokens.len()));
    let Some(widest) = widest.filter(|cursor| !cursor.rest.is_empty()) else { return proposals };
    proposals.extend(lines(scope.vars, &counts, widest));
    let run = cursors.iter().map(|cursor| even_run(cursor.rest)).min().unwrap_or(0);
    let row_counts = counts.clone();
    if run > 2 {
        // A single input does not show that a count is always the same.
        counts.push((Base::Zero.plus(run as i128), if cursors.len() == 1 { 2 * CONSTANT } else { CONSTANT }));
    }
    let written = counts.into_iter().map(|(term, cost)| (Count::Written(term), cost));
    for (count, cost) in written.chain(unwritten_counts(cursors)) {
        proposals.extend(rows(scope, &row_counts, cursors, &count).into_iter().flatten().map(|row| {
            // One more row than a count says is mostly a line of its own, such as the ends of a path.
            let is_one_more = matches!(count, Count::Written(Term { base: Base::Value(_), offset: 1 }));
            let cost = cost + if is_one_more { row.cost } else { 0 };
            let repeat = Repeat { counter: scope.vars, count: count.clone(), body: vec![row.step] };
            Proposal { step: Step::Repeat(repeat), cost: REPEAT + cost + row.cost, vars: row.vars }
        }));
    }
    proposals
}

/// The end of the file, and a last line such as `0 0` that all inputs share.
pub fn unwritten_counts(cursors: &[Cursor]) -> Vec<(Count, Cost)> {
    let closes = |token: &Token| ["0", "-1", "#", "*", ".", "end"].contains(&&*token.text.to_lowercase());
    let last = cursors.first().and_then(|cursor| cursor.rest.last());
    let closing = last.filter(|last| {
        last.tokens.iter().all(closes)
            && cursors.iter().all(|cursor| cursor.rest.last().is_some_and(|own| own.text == last.text))
    });
    // In a single input, a last line of zeros may well be data.
    let cost = if cursors.len() == 1 { 2 * UNTIL_LINE } else { UNTIL_LINE };
    let closing = closing.map(|line| (Count::UntilLine(line.text.into()), cost));
    closing.into_iter().chain([(Count::UntilEnd, UNTIL_END)]).collect()
}

/// How many of the first lines have one width.
fn even_run(lines: &[InputLine]) -> usize {
    lines.iter().take(100).take_while(|line| line.tokens.len() == lines[0].tokens.len()).count()
}

/// The ways to read the line at a cursor, with variables numbered from `first`.
fn lines(first: Var, counts: &[(Term, Cost)], cursor: &Cursor) -> Vec<Proposal> {
    let Some(InputLine { tokens, .. }) = cursor.rest.first() else { return Vec::new() };
    let width = tokens.len();
    let with_array = |values: usize, count: Term, cost: Cost| {
        let array = Array { var: first + values, counter: first + values + 1, count };
        let shared = if values > 0 { SHARED_LINE + VALUE * values as Cost } else { 0 };
        let step = Step::Line(Line { values: first..first + values, array: Some(array) });
        Proposal { step, cost: LINE + ARRAY + shared + cost, vars: array.counter + 1 }
    };
    let mut proposals = Vec::new();
    if width <= MOST_VALUES {
        let step = Step::values(first..first + width);
        proposals.push(Proposal { step, cost: LINE + VALUE * width as Cost, vars: first + width });
    }
    if width > 6 {
        proposals.push(with_array(0, Base::Zero.plus(width as i128), CONSTANT - ARRAY - VALUE));
    }
    for &(term, cost) in counts {
        if let Some(values @ 0..=2) = cursor.count(term).and_then(|count| width.checked_sub(count)) {
            proposals.push(with_array(values, term, cost + 2 * VALUE * values as Cost));
        }
    }
    for values in 1..=width.min(4) {
        for (own, token) in tokens[..values].iter().enumerate() {
            let elements = Some((width - values) as i128);
            if token.value() == elements {
                proposals.push(with_array(values, Base::Value(first + own).plus(0), 0));
            } else if token.value().map(|count| 2 * count) == elements {
                proposals.push(with_array(values, Base::Times(2, first + own).plus(0), 32));
            }
        }
    }
    if tokens.iter().any(|token| token.is_word()) {
        proposals.push(Proposal { step: Step::Text(first), cost: LINE + TEXT, vars: first + 1 });
    }
    proposals
}

/// The ways to read each line of a block that has one line in every repetition.
fn rows(scope: &Scope, counts: &[(Term, Cost)], cursors: &[Cursor], count: &Count) -> Option<Vec<Proposal>> {
    let mut blocks = Vec::new();
    for cursor in cursors {
        let length = match count {
            Count::Written(term) => cursor.count(*term).filter(|&count| count <= cursor.rest.len() + 1)?,
            Count::UntilEnd => cursor.rest.len(),
            Count::UntilLine(_) => cursor.rest.len().checked_sub(1)?,
        };
        blocks.push(&cursor.rest[..length.min(cursor.rest.len())]);
    }
    let longest = (0..blocks.len()).max_by_key(|&input| blocks[input].len())?;
    let (counter, mut cursor) = (scope.vars, cursors[longest].clone());
    cursor.set(counter, Token::counter(1));
    let own = if let Count::Written(term) = count { term.base.vars().next() } else { None };
    // A square table is common. Rows as wide as some other count are more likely so by chance.
    let reuse = |term: Term| match term.base.vars().next() {
        var if var == own => REUSE,
        Some(var) if scope.used.contains(&var) => 3 * REUSE,
        _ => 0,
    };
    let mut counts: Vec<_> = counts.iter().map(|&(term, cost)| (term, cost + reuse(term) + 6)).collect();
    counts.push((Base::Value(counter).plus(0), TRIANGLE));
    if let Some(own) = own.filter(|own| scope.numbers.contains(own)) {
        counts.extend([0, 1].map(|offset| (Base::Difference(own, counter).plus(offset), TRIANGLE)));
    }
    let mut proposals = lines(counter + 1, &counts, &cursor);
    proposals.extend(query(counter + 1, blocks.iter().copied().flatten()));
    (!blocks[longest].is_empty()).then_some(proposals)
}

/// Kinds of query, where the first token of each line tells its width and the widths differ.
fn query<'a>(first: Var, lines: impl Iterator<Item = &'a InputLine<'a>>) -> Option<Proposal> {
    let mut widths: Vec<(&str, usize)> = Vec::new();
    for line in lines {
        let (tag, values) = line.tokens.split_first()?;
        match widths.iter().find(|(known, _)| *known == tag.text) {
            Some(&(_, width)) if width == values.len() => {}
            None if is_tag(*tag) && widths.len() < MOST_QUERY_KINDS && values.len() < MOST_VALUES => {
                widths.push((tag.text, values.len()));
            }
            _ => return None,
        }
    }
    widths.iter().find(|(_, width)| *width != widths[0].1)?;
    // Numbered kinds start from 0 or 1, and samples seldom leave one out.
    let highest = widths.iter().filter_map(|(tag, _)| tag.parse::<u8>().ok()).max().map_or(0, usize::from);
    let wide: usize = widths.iter().map(|(_, width)| width.saturating_sub(USUAL_QUERY_WIDTH)).sum();
    let cost = LINE + QUERY_KIND * widths.len().max(highest) as Cost + 2 * VALUE * wide as Cost;
    let (step, vars) = query_step(first, widths);
    Some(Proposal { step, cost, vars })
}

pub fn is_tag(token: Token) -> bool {
    token.number.map_or(token.text.len() <= 16 && token.decimals().is_none(), |tag| (0..10).contains(&tag))
}

/// The step for tags that are each followed by so many values, and the number of variables after it.
pub fn query_step(mut vars: Var, mut widths: Vec<(&str, usize)>) -> (Step, usize) {
    widths.sort_unstable();
    let kinds = widths.into_iter().map(|(tag, width)| {
        vars += 1 + width;
        QueryKind { tag: tag.into(), tag_var: vars - width - 1, values: vars - width..vars }
    });
    (Step::Query(kinds.collect()), vars)
}
