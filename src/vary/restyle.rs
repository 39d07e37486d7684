//! Gives the columns and the lists of pairs in an input a pattern each.

use rand::prelude::*;
use rustc_hash::FxHashMap;

use super::classics::Classic;
use super::columns::{Column, columns};
use super::pairs::{Arrangement, pair_lists};
use super::sequences::{FOR_CHOICES, FOR_LONE_NUMBERS, FOR_NUMBERS, FOR_SYMBOLS, Frame, Sequence};
use crate::format::Format;
use crate::format::measure::Magnitudes;
use crate::format::prelude::{pick, uniform};
use crate::format::tree::AtomKind;
use crate::model::{CaseIndex, CaseRng, Seed};
use crate::shrink::{Candidate, Draft};

const PARTS: usize = 8;

/// Decides the patterns, whatever the size of the input. So one that is slow on a small input can be
/// tried on a large one, and a search can change one part at a time.
#[derive(Clone, Copy, Debug)]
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
        let columns = if rng.random_bool(0.2) { [rng.random(); PARTS] } else { rng.random() };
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
}

fn stream(parts: &[u64; PARTS], at: usize) -> CaseRng {
    Seed(parts[at % PARTS]).stream(CaseIndex(0))
}

impl Format {
    /// The input in the recipe's patterns, and those in words. `None` where they break a rule of the format.
    pub fn restyle(&self, input: &str, recipe: &Recipe, caps: &Magnitudes) -> Option<(String, String)> {
        let (mut base, mut said) = (self.candidate(input)?, Vec::new());
        // The kinds of query come first, since they decide which values there are.
        if let Some((changed, name)) = self.restyle_kinds(&base, recipe, caps) {
            said.push(format!("the choice of alternatives holds {name}"));
            base = changed;
        }
        let (mut draft, mut values) = (base.draft(), columns(self, &base, caps));
        values.retain(|column| column.kind != AtomKind::Choice);
        let is_all_lone = values.iter().all(|column| column.atoms.len() == 1);
        let (mut settled, mut weights, mut said_of_pairs) = (Vec::new(), None, Vec::new());
        for (at, list) in pair_lists(&base).enumerate() {
            if list.vars(base.tree()).iter().any(|var| settled.contains(var)) {
                continue;
            }
            let rng = &mut stream(&recipe.pairs, at);
            // The queries on a graph or a tree are left at random, so that they meet all of its shape.
            let classic = recipe.classic_pairs.filter(|_| at == 0).map(|it| it.pairs(list.kind(base.tree())));
            let (pattern, arrangement) = match classic {
                Some(classic) => (&classic.pattern, classic.arrangement),
                None if rng.random_bool(0.7) => {
                    (list.random_pattern(rng, base.tree()), Arrangement::random(rng))
                }
                None => {
                    // An edge's ends mean nothing one by one.
                    settled.extend(list.vars(base.tree()).into_iter().filter(|_| list.is_graph()));
                    continue;
                }
            };
            let (labels, pairs) = list.restyle(pattern, arrangement, rng, &mut draft);
            // A graph loses the edges that its pattern has no use for, so the weights must fit the others.
            for column in values
                .iter_mut()
                .filter(|column| list.is_graph() && list.starts_with(column.atoms[0], base.tree()))
            {
                column.atoms.truncate(pairs.max(1));
            }
            settled.extend(list.vars(base.tree()));
            weights = weights.or(classic.and_then(|classic| classic.weights.as_ref()));
            said_of_pairs.push(format!("the pairs form {}", pattern.name));
            // Queries ask about the hubs of a graph, or else about the two ends of the pattern, in turn.
            let asked = match list.is_graph() {
                true => arrangement.asks_hubs.then(|| arrangement.hubs(labels)),
                false => (classic.is_some() || rng.random()).then_some([labels.lo, labels.hi]),
            };
            let Some(asked) = asked else { continue };
            let is_query = |column: &&Column| {
                column.range == list.range
                    && column.row == 1
                    && column.atoms.len() > 1
                    && !settled.contains(&column.var)
            };
            for (first, column) in values.iter().filter(is_query).collect::<Vec<_>>().into_iter().enumerate()
            {
                let labels = asked.into_iter().cycle().skip(first % 2);
                column.atoms.iter().zip(labels).for_each(|(&atom, label)| draft.set(atom, label));
                settled.push(column.var);
            }
        }
        for (at, column) in values.iter().enumerate().filter(|(_, column)| !settled.contains(&column.var)) {
            let rng = &mut stream(&recipe.columns, at);
            let name = match recipe.classic_columns {
                Some(classic) if column.atoms.len() == 1 && column.kind == AtomKind::Number => {
                    let rng = &mut stream(&recipe.pairs, at);
                    draft.set(column.atoms[0], lone_number(column, classic, is_all_lone, rng));
                    None
                }
                Some(classic) => {
                    Some(apply(classic_sequence(column, classic, weights), column, rng, &mut draft))
                }
                // Lowering it would leave no room for the patterns of the others.
                None if column.is_bound && !is_all_lone && rng.random_bool(0.9) => None,
                None => fill(column, rng, &mut draft),
            };
            let name = name.filter(|_| column.atoms.len() > 1);
            said.extend(name.map(|name| format!("{} holds {name}", self.vars[column.var.0].name)));
        }
        said.append(&mut said_of_pairs);
        said.dedup();
        let restyled = self.written(&draft).filter(|restyled| self.allows(restyled, &base, caps))?;
        Some((restyled.reading.text, said.join("; ")))
    }

    fn restyle_kinds(
        &self,
        base: &Candidate,
        recipe: &Recipe,
        caps: &Magnitudes,
    ) -> Option<(Candidate, &'static str)> {
        let kinds =
            columns(self, base, caps).into_iter().next().filter(|column| column.kind == AtomKind::Choice)?;
        let (mut draft, rng) = (base.draft(), &mut stream(&recipe.pairs, PARTS - 1));
        let name = match recipe.classic_pairs {
            Some(classic) => apply(classic.kinds(), &kinds, rng, &mut draft),
            None => fill(&kinds, rng, &mut draft)?,
        };
        Some((self.written(&draft)?, name))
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

/// Beside longer columns it is a bound or a parameter, such as the width of a window, which costs most in the middle
/// and gives the largest totals at its ends.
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
    let table = match column.kind {
        AtomKind::Number if column.atoms.len() == 1 => FOR_LONE_NUMBERS,
        AtomKind::Number | AtomKind::Length => FOR_NUMBERS,
        AtomKind::Symbol => FOR_SYMBOLS,
        AtomKind::Choice => FOR_CHOICES,
    };
    let sequence = table.get(rng.random_range(0..table.len() + table.len() / 5))?;
    let name = apply(sequence, column, rng, draft);
    if rng.random_bool(0.2) && column.atoms.len() > 2 {
        // A pattern that breaks just once is where a shortcut goes wrong.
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
    for (&atom, value) in column.atoms.iter().zip((sequence.fill)(rng, frame)) {
        // A character that occurs once in a grid is a start or a goal, and stays where it is.
        if counts.get(&draft.value(atom)) != Some(&1) {
            draft.set(atom, column.range.clamp(value));
        }
    }
    sequence.name
}
