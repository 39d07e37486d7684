//! Promises about a whole array, string or table: rearrangements, brackets, palindromes and symmetry.

use std::collections::BTreeSet;

use petgraph::unionfind::UnionFind;

use super::Detail;
use super::layout::{Array, Line, Repeat, Step, Var};
use super::order::PAIRS_OF_COLUMN;
use super::relations::Visible;
use super::strings::{alphabet, quoted};
use super::term::Base;
use super::trace::Sighting;
use super::write::Writer;

const BRACKETS: [&str; 4] = ["()", "<>", "[]", "{}"];

/// What all the square tables of a variable share.
struct Square<T> {
    is_symmetric: bool,
    diagonal: Option<T>,
    /// The cells that no trait fixes.
    free: Vec<T>,
}

impl<T> Square<T> {
    fn spell(&self, value: impl Fn(&T) -> String) -> String {
        let diagonal = self.diagonal.as_ref().map(|diagonal| format!(" diagonal {}", value(diagonal)));
        format!("{}{}", if self.is_symmetric { " symmetric" } else { "" }, diagonal.unwrap_or_default())
    }
}

fn sorted_texts<'a>(group: &[Sighting<'a>]) -> Vec<&'a str> {
    let mut texts: Vec<_> = group.iter().map(|seen| seen.token.text).collect();
    texts.sort_unstable();
    texts
}

impl Writer<'_> {
    /// `perm of a` or `each 1..n times 2`, if every array is that.
    pub fn rearrangement(&self, array: Array, visible: &Visible) -> Option<String> {
        let trace = self.survey.trace;
        let groups = trace.groups(array.var, array.counter);
        // One value or two may recur by chance.
        let changes = groups
            .iter()
            .map(|group| sorted_texts(group).windows(2).filter(|pair| pair[0] != pair[1]).count());
        (self.detail >= Detail::Order && changes.sum::<usize>() >= self.survey.choose(3, 10)).then_some(())?;
        let is_source = |earlier: &&Array| {
            let sources = trace.groups(earlier.var, earlier.counter);
            sources.len() == groups.len()
                && sources.iter().zip(&groups).all(|(a, b)| sorted_texts(a) == sorted_texts(b))
        };
        if let Some(source) = visible.arrays.iter().find(is_source) {
            return Some(format!("perm of {}", self.names[source.var]));
        }
        let Base::Times(times @ 2.., count) = array.count.base else { return None };
        let is_each = |group: &&[Sighting]| {
            let mut values: Vec<i128> = group.iter().map(Sighting::value).collect();
            values.sort_unstable();
            (0..).zip(values).all(|(at, value)| value == at / times + 1)
        };
        (array.count.offset == 0 && self.survey.is_integer(array.var) && groups.iter().all(is_each))
            .then(|| format!("each 1..{} times {times}", self.names[count]))
    }

    /// The earlier string that this one always is an anagram of.
    pub fn anagram_source(&self, var: Var, visible: &Visible) -> Option<Var> {
        let letters = |var| {
            let sorted = |seen: &Sighting| {
                let mut letters: Vec<char> = seen.token.text.chars().collect();
                letters.sort_unstable();
                letters
            };
            self.survey.trace.of(var).iter().map(sorted).collect::<Vec<_>>()
        };
        let own = letters(var);
        let changes =
            own.iter().flat_map(|letters| letters.windows(2)).filter(|pair| pair[0] != pair[1]).count();
        (self.detail >= Detail::Order && changes >= self.survey.choose(3, 10)).then_some(())?;
        visible.values.iter().copied().find(|&other| !self.survey.is_integer(other) && letters(other) == own)
    }

    /// `parents` and its root, if every array is the parents of a tree in which some come after their children.
    pub fn parents(&self, array: Array) -> Option<String> {
        let groups = self.survey.trace.groups(array.var, array.counter);
        let values = |group: &&[Sighting]| group.iter().map(Sighting::value).collect();
        let arrays: Vec<Vec<i128>> = groups.iter().map(values).collect();
        let is_omitted = array.count.offset == -1 && matches!(array.count.base, Base::Value(_));
        let is_shown = self.detail >= Detail::Order
            && self.survey.is_integer(array.var)
            && (is_omitted || array.count.offset == 0)
            && arrays.iter().map(Vec::len).sum::<usize>() >= self.survey.choose(6, 50)
            && arrays.iter().any(|array| (1..).zip(array).any(|(at, &parent)| parent > at));
        // With the mark of the root, and the first label.
        let spellings: &[(&str, i128, i128)] = match is_omitted {
            true => &[("1 omitted", 0, 1), ("0 omitted", -1, 0)],
            false => &[("0", 0, 1), ("-1", -1, 1), ("-1 from 0", -1, 0)],
        };
        let holds = |&&(_, mark, first): &&(&str, i128, i128)| {
            arrays.iter().all(|array| {
                let root = is_omitted.then_some(mark);
                is_tree(&root.into_iter().chain(array.iter().copied()).collect::<Vec<_>>(), mark, first)
            })
        };
        spellings.iter().filter(|_| is_shown).find(holds).map(|(root, ..)| format!("parents root {root}"))
    }

    /// The rule that every string keeps, with a space before it.
    pub fn string_rule(&self, var: Var) -> &'static str {
        let seen = self.survey.trace.of(var);
        let texts = || seen.iter().map(|seen| seen.token.text);
        let is_palindrome = |text: &str| !text.contains(' ') && text.chars().eq(text.chars().rev());
        let mirrored: usize = texts().map(|text| text.len() / 2).sum();
        // People like to write samples such as `abcdef`, so only long strings tell.
        let pairs: usize = texts().map(|text| text.len() * text.len().saturating_sub(1) / 2).sum();
        if self.detail < Detail::Order {
            ""
        } else if texts().all(is_balanced) {
            " balanced"
        } else if texts().all(is_palindrome)
            && alphabet(seen).len() > 1
            && mirrored >= self.survey.choose(6, 20)
        {
            " palindrome"
        } else if texts().all(|text| text.chars().collect::<BTreeSet<_>>().len() == text.chars().count())
            && pairs >= self.survey.choose(100, 10 * alphabet(seen).len())
        {
            " distinct"
        } else {
            ""
        }
    }

    /// The line for rows that form a square table of integers with a trait.
    pub fn square_table(&mut self, repeat: &Repeat, visible: &Visible) -> Option<String> {
        let [Step::Line(line)] = &repeat.body[..] else { return None };
        let array =
            line.array.filter(|array| line.values.is_empty() && Some(array.count) == repeat.written())?;
        let tables = self.survey.trace.groups(array.var, repeat.counter);
        let tables: Vec<Vec<i128>> =
            tables.iter().map(|table| table.iter().map(Sighting::value).collect()).collect();
        let square = self.square(&tables, 0).filter(|_| self.survey.is_integer(array.var))?;
        let mut domain = self.integers(array.var, &Visible { within: None, ..visible.clone() });
        // The value on the diagonal may be allowed nowhere else.
        if let (Some(diagonal), Some(&least)) = (square.diagonal, square.free.iter().min())
            && let Some(upper) = domain.strip_prefix(&format!("{diagonal}..")).filter(|_| least > diagonal)
        {
            domain = format!("{}..{upper}", self.survey.choose(diagonal + 1, least));
        }
        let side = array.count.spell(&self.names);
        Some(format!("{}[{side}][{side}]: {domain}{}", self.names[array.var], square.spell(i128::to_string)))
    }

    /// The line for rows that form a table in which no integer occurs twice.
    pub fn distinct_table(&mut self, repeat: &Repeat, visible: &Visible) -> Option<String> {
        let [Step::Line(Line { values, array: Some(array) })] = &repeat.body[..] else { return None };
        let (rows, tables) = (repeat.written()?, self.survey.trace.groups(array.var, repeat.counter));
        let is_table = values.is_empty() && array.count.base.vars().all(|var| var != repeat.counter);
        let are_distinct = self.are_distinct(&[array.var], repeat.counter, PAIRS_OF_COLUMN);
        // Large values differ by chance.
        let is_dense =
            |table: &&[Sighting]| table.iter().all(|seen| seen.value().abs() <= 20 * table.len() as i128);
        (is_table && are_distinct && self.survey.is_integer(array.var) && tables.iter().any(is_dense))
            .then_some(())?;
        let [height, width] = [rows, array.count].map(|side| side.spell(&self.names));
        let is_from = |first: i128| {
            tables.iter().all(|table| {
                table.iter().all(|seen| (first..first + table.len() as i128).contains(&seen.value()))
            })
        };
        let factor =
            |side: &str| if side.contains(['+', '-']) { format!("({side})") } else { side.to_owned() };
        let cells = format!("{}*{}", factor(&height), factor(&width));
        let domain = match (is_from(1), is_from(0)) {
            (true, _) => format!("1..{cells}"),
            (_, true) => format!("0..{cells}-1"),
            _ => self.integers(array.var, &Visible { within: None, ..visible.clone() }),
        };
        Some(format!("{}[{height}][{width}]: {domain} all distinct", self.names[array.var]))
    }

    /// The class and the traits of a square grid that has any.
    pub fn square_grid(&self, var: Var, counter: Var) -> Option<String> {
        let grids = self.survey.trace.groups(var, counter);
        let cells = |grid: &&[Sighting]| grid.iter().flat_map(|row| row.token.text.chars()).collect();
        let square = self.square(&grids.iter().map(cells).collect::<Vec<_>>(), '0')?;
        let traits = square.spell(|diagonal| quoted(&diagonal.to_string(), '\''));
        Some(self.class(square.free.into_iter().collect()) + &traits)
    }

    /// The traits that square tables share, unless chance would explain them.
    fn square<T: Copy + Ord>(&self, tables: &[Vec<T>], zero: T) -> Option<Square<T>> {
        let (mut diagonal, mut mirrored) = (Vec::new(), Vec::new());
        for table in tables {
            let side = table.len().isqrt();
            diagonal.extend(table.iter().step_by(side + 1));
            let above = (0..side).flat_map(|column| (0..column).map(move |row| (row, column)));
            mirrored
                .extend(above.map(|(row, column)| [table[row * side + column], table[column * side + row]]));
        }
        let mut free = mirrored.concat();
        free.sort_unstable();
        // Cells that hold the commonest value agree too easily to count.
        let telling = (free.len() - free.chunk_by(|a, b| a == b).map(<[T]>::len).max()?) / 2;
        (self.detail >= Detail::Order && telling >= self.survey.choose(3, 10)).then_some(())?;
        let is_symmetric = mirrored.iter().all(|[above, below]| above == below);
        let fixed = diagonal.first().copied().filter(|first: &T| {
            let is_likely = is_symmetric || !self.survey.is_thin() || *first == zero || !free.contains(first);
            is_likely && diagonal.iter().all(|cell| cell == first)
        });
        free.extend(diagonal.into_iter().filter(|_| fixed.is_none()));
        (is_symmetric || fixed.is_some()).then_some(Square { is_symmetric, diagonal: fixed, free })
    }
}

fn is_balanced(text: &str) -> bool {
    let mut owed = Vec::new();
    let is_matched =
        text.chars().all(|bracket| match BRACKETS.iter().find(|pair| pair.starts_with(bracket)) {
            Some(pair) => {
                owed.push(pair);
                true
            }
            None => owed.pop().is_some_and(|pair| pair.ends_with(bracket)),
        });
    is_matched && owed.is_empty()
}

fn is_tree(parents: &[i128], mark: i128, first: i128) -> bool {
    let mut parts = UnionFind::new(parents.len());
    let mut joins = |child: usize, parent: i128| {
        usize::try_from(parent - first).is_ok_and(|parent| parts.try_union(child, parent) == Ok(true))
    };
    parents.iter().filter(|&&parent| parent == mark).count() == 1
        && parents.iter().enumerate().all(|(child, &parent)| parent == mark || joins(child, parent))
}
