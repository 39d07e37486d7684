//! Gives the columns and the lists of pairs in an input a pattern each.

use rand::prelude::*;
use rustc_hash::FxHashMap;

use super::columns::{Column, columns};
use super::pairs::{PairList, pair_lists};
use super::validity::{allows, candidate, written};
use crate::edit::Candidate;
use crate::format::tree::AtomKind;
use crate::format::{Draft, Format, Magnitudes, VarId};
use crate::model::{CaseIndex, CaseRng, Interval, Seed};
use crate::patterns::classics::Classic;
use crate::patterns::{Arrangement, Frame, Sequence, mixes, pick, uniform};

/// A recipe has a seed for each of so many columns, and as many lists of pairs. Further ones share these.
const PARTS: usize = 8;
/// How often a random recipe gives all columns one seed, so that they come out equal.
const EQUAL_COLUMNS: f64 = 0.2;
/// How often a random recipe gives a column or a list of pairs a pattern. Many bugs need the others to be random.
const PATTERNED_COLUMNS: f64 = 0.85;
const PATTERNED_PAIRS: f64 = 0.7;
/// How often a pattern is broken in one place, which is where a shortcut in a program goes wrong.
const BROKEN: f64 = 0.2;

/// Decides the patterns, whatever the size of the input. So one that is slow on a small input can be
/// tried on a large one, and a search can change one part at a time.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Recipe {
    columns: [u64; PARTS],
    pairs: [u64; PARTS],
    /// Where they are given, these choose the patterns, and the seeds only their details.
    classic_columns: Option<Classic>,
    classic_pairs: Option<Classic>,
}

impl Recipe {
    /// How many classic recipes there are before they begin to repeat.
    pub const CLASSICS: usize = Classic::TURNS;

    pub fn random(rng: &mut CaseRng) -> Self {
        let columns = if rng.random_bool(EQUAL_COLUMNS) { [rng.random(); PARTS] } else { rng.random() };
        Self { columns, pairs: rng.random(), classic_columns: None, classic_pairs: None }
    }

    /// One of the well-known worst cases. It is meant for an input that has its values at their highest.
    pub fn classic(turn: usize, rng: &mut CaseRng) -> Self {
        let (columns, classic) = ([rng.random(); PARTS], Some(Classic(turn)));
        Self { columns, pairs: rng.random(), classic_columns: classic, classic_pairs: classic }
    }

    /// The same, but for about a third of its parts.
    pub fn varied(mut self, rng: &mut CaseRng) -> Self {
        for part in self.columns.iter_mut().chain(&mut self.pairs) {
            *part = if rng.random_bool(0.3) { rng.random() } else { *part };
        }
        for classic in [&mut self.classic_columns, &mut self.classic_pairs] {
            *classic = classic.filter(|_| rng.random_bool(0.5));
        }
        self
    }

    /// The input in the recipe's patterns, and those in words. `None` where they break a rule of the format.
    pub fn restyle(&self, format: &Format, input: &str, caps: &Magnitudes) -> Option<(String, String)> {
        let (mut base, mut said) = (candidate(format, input)?, Vec::new());
        // The kinds of query come first, since they decide which values there are.
        if let Some((changed, name)) = self.restyle_kinds(format, &base, caps) {
            said.push(format!("the choice of alternatives holds {name}"));
            base = changed;
        }
        let mut columns = columns(format, &base, caps);
        columns.retain(|column| column.kind != AtomKind::Choice);
        let is_all_lone = columns.iter().all(|column| column.atoms.len() == 1);
        let mut work = Restyling {
            recipe: self,
            draft: base.draft(),
            columns,
            is_all_lone,
            settled: Vec::new(),
            weights: None,
        };
        let shapes: Vec<_> =
            pair_lists(&base).enumerate().filter_map(|(at, list)| work.pairs(at, &list)).collect();
        said.extend(
            work.columns().into_iter().map(|(var, name)| format!("{} holds {name}", format.name(var))),
        );
        said.extend(shapes.into_iter().map(|name| format!("the pairs form {name}")));
        said.dedup();
        let restyled =
            written(format, &work.draft).filter(|restyled| allows(format, restyled, &base, caps))?;
        Some((restyled.reading.text, said.join("; ")))
    }

    fn restyle_kinds(
        &self,
        format: &Format,
        base: &Candidate,
        caps: &Magnitudes,
    ) -> Option<(Candidate, &'static str)> {
        let kinds = columns(format, base, caps)
            .into_iter()
            .next()
            .filter(|column| column.kind == AtomKind::Choice)?;
        let (mut draft, rng) = (base.draft(), &mut stream(&self.pairs, PARTS - 1));
        let name = match self.classic_pairs {
            Some(classic) => apply(classic.kinds(), &kinds, rng, &mut draft),
            None => fill(&kinds, rng, &mut draft)?,
        };
        Some((written(format, &draft)?, name))
    }
}

fn stream(parts: &[u64; PARTS], at: usize) -> CaseRng {
    Seed(parts[at % PARTS]).stream(CaseIndex(0))
}

/// One input on its way to a recipe's patterns: its lists of pairs first, and then the other columns.
struct Restyling<'r> {
    recipe: &'r Recipe,
    draft: Draft<'r>,
    columns: Vec<Column>,
    /// Whether every column is a single value.
    is_all_lone: bool,
    /// The variables that need no further pattern.
    settled: Vec<VarId>,
    /// The pattern that a classic graph needs for its weights.
    weights: Option<&'static Sequence>,
}

impl Restyling<'_> {
    /// Gives the list at this position a pattern and returns its name, unless the list is left as it was drawn.
    fn pairs(&mut self, at: usize, list: &PairList) -> Option<&'static str> {
        let (tree, rng) = (self.draft.tree, &mut stream(&self.recipe.pairs, at));
        if list.vars(tree).iter().any(|var| self.settled.contains(var)) {
            return None;
        }
        // Later lists are mostly queries on the first. They get no classic pattern, so that they meet all of its shape.
        let classic = self.recipe.classic_pairs.filter(|_| at == 0).map(|it| it.pairs(list.kind(tree)));
        let (pattern, arrangement) = match classic {
            Some(classic) => (&classic.pattern, classic.arrangement),
            None if rng.random_bool(PATTERNED_PAIRS) => {
                (list.random_pattern(rng, tree), Arrangement::random(rng))
            }
            None => {
                // A pattern for just one end of each edge would break the graph.
                self.settled.extend(list.vars(tree).into_iter().filter(|_| list.is_graph()));
                return None;
            }
        };
        let (labels, pairs) = list.restyle(pattern, arrangement, rng, &mut self.draft);
        self.settled.extend(list.vars(tree));
        self.weights = self.weights.or(classic.and_then(|classic| classic.weights.as_ref()));
        if list.is_graph() {
            // A graph loses the edges that its pattern has no use for, so a pattern of weights must fit the others.
            let weights = self.columns.iter_mut().filter(|column| list.starts_with(column.atoms[0], tree));
            weights.for_each(|column| column.atoms.truncate(pairs.max(1)));
            if arrangement.asks_hubs {
                self.ask_about(arrangement.hubs(labels), list.range);
            }
        } else if classic.is_some() || rng.random() {
            self.ask_about([labels.lo, labels.hi], list.range);
        }
        Some(pattern.name)
    }

    /// Makes the queries, which are the other columns of this range, ask about two labels in turn.
    fn ask_about(&mut self, labels: [i128; 2], range: Interval) {
        let is_query = |column: &&Column| {
            column.range == range
                && column.row == 1
                && column.atoms.len() > 1
                && !self.settled.contains(&column.var)
        };
        for (first, column) in Vec::from_iter(self.columns.iter().filter(is_query)).into_iter().enumerate() {
            let labels = labels.into_iter().cycle().skip(first % 2);
            column.atoms.iter().zip(labels).for_each(|(&atom, label)| self.draft.set(atom, label));
            self.settled.push(column.var);
        }
    }

    /// Gives the remaining columns their patterns, and returns the names of those.
    fn columns(&mut self) -> Vec<(VarId, &'static str)> {
        let (draft, mut named) = (&mut self.draft, Vec::new());
        for (at, column) in
            self.columns.iter().enumerate().filter(|(_, column)| !self.settled.contains(&column.var))
        {
            let rng = &mut stream(&self.recipe.columns, at);
            let name = match self.recipe.classic_columns {
                Some(classic) if column.atoms.len() == 1 && column.kind == AtomKind::Number => {
                    // A classic recipe gives all its columns one seed, but lone numbers should differ.
                    let rng = &mut stream(&self.recipe.pairs, at);
                    draft.set(column.atoms[0], lone_number(column, classic, self.is_all_lone, rng));
                    None
                }
                Some(classic) => {
                    Some(apply(classic_sequence(column, classic, self.weights), column, rng, draft))
                }
                // Lowering a bound would leave no room for the patterns of the values below it.
                None if column.is_bound && !self.is_all_lone && rng.random_bool(0.9) => None,
                None => fill(column, rng, draft),
            };
            named.extend(name.filter(|_| column.atoms.len() > 1).map(|name| (column.var, name)));
        }
        named
    }
}

fn classic_sequence(
    column: &Column,
    classic: Classic,
    weights: Option<&'static Sequence>,
) -> &'static Sequence {
    match column.kind {
        AtomKind::Symbol => classic.symbols(),
        // One of a few numbers in each line of a list is most likely the kind of a query.
        _ if column.row == 1 && column.range.width() <= 3 => classic.kinds(),
        _ => weights.unwrap_or(classic.numbers()),
    }
}

/// Where an input has only lone numbers, they get special forms, such as the square of a prime. Beside longer
/// columns, a lone number is a parameter such as the width of a window. That takes the most time in the middle of
/// its range, and gives the largest totals at its ends.
fn lone_number(column: &Column, classic: Classic, is_all_lone: bool, rng: &mut CaseRng) -> i128 {
    let range = column.range;
    range.clamp(match rng.random_range(0..5) {
        _ if classic.0 == 0 || (column.is_bound && !is_all_lone) => range.hi,
        _ if is_all_lone && (column.var.0 == 0 || rng.random()) => classic.lone_number(range.hi),
        0 => range.hi,
        1 | 2 => range.lo.midpoint(range.hi),
        3 => range.lo,
        _ => uniform(rng, range),
    })
}

/// Gives a column a random pattern, and returns its name, unless the column is left as it was drawn.
pub fn fill(column: &Column, rng: &mut CaseRng, draft: &mut Draft) -> Option<&'static str> {
    let mix = match column.kind {
        AtomKind::Number if column.atoms.len() == 1 => mixes::LONE_NUMBER,
        AtomKind::Number | AtomKind::Length => mixes::NUMBERS,
        AtomKind::Symbol if column.row < column.atoms.len() => mixes::GRID,
        AtomKind::Symbol => mixes::TEXT,
        AtomKind::Choice => mixes::CHOICES,
    };
    let sequence = rng.random_bool(PATTERNED_COLUMNS).then(|| mix.choose(rng))?;
    let name = apply(sequence, column, rng, draft);
    if rng.random_bool(BROKEN) && column.atoms.len() > 2 {
        let [from, to] = [(); 2].map(|()| column.atoms[rng.random_range(0..column.atoms.len())]);
        draft.set(pick(rng, &[to, column.atoms[column.atoms.len() - 1]]), draft.value(from));
    }
    Some(name)
}

fn apply(sequence: &Sequence, column: &Column, rng: &mut CaseRng, draft: &mut Draft) -> &'static str {
    let frame = Frame { len: column.atoms.len(), range: column.range, row: column.row.max(1) };
    let mut counts = FxHashMap::<i128, usize>::default();
    if column.kind == AtomKind::Symbol && frame.row < frame.len && frame.range.width() < 8 {
        column.atoms.iter().for_each(|&atom| *counts.entry(draft.value(atom)).or_default() += 1);
    }
    for (&atom, value) in column.atoms.iter().zip(sequence.fill(rng, frame)) {
        // A character that occurs once in a grid is a start or a goal, and stays where it is.
        if counts.get(&draft.value(atom)) != Some(&1) {
            draft.set(atom, value);
        }
    }
    sequence.name
}
