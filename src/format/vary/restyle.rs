//! Gives the columns and the lists of pairs in an input a pattern each.

use rand::prelude::*;
use rustc_hash::FxHashMap;

use super::columns::{Column, columns};
use super::pairs::pair_lists;
use super::sequences::{FOR_CHOICES, FOR_NUMBERS, FOR_SYMBOLS, Frame};
use crate::format::Format;
use crate::format::measure::Magnitudes;
use crate::format::prelude::pick;
use crate::format::shrink::Draft;
use crate::format::tree::AtomKind;
use crate::model::{CaseIndex, CaseRng, Seed};

const PARTS: usize = 8;

/// Decides the patterns, whatever the size of the input. So one that is slow on a small input can be
/// tried on a large one, and a search can change one part at a time.
#[derive(Clone, Copy, Debug)]
pub struct Recipe {
    columns: [u64; PARTS],
    pairs: [u64; PARTS],
}

impl Recipe {
    pub fn random(rng: &mut CaseRng) -> Self {
        let columns = if rng.random_bool(0.2) { [rng.random(); PARTS] } else { rng.random() };
        Self { columns, pairs: rng.random() }
    }

    /// The same, but for about a third of its parts.
    pub fn varied(mut self, rng: &mut CaseRng) -> Self {
        for part in self.columns.iter_mut().chain(&mut self.pairs) {
            *part = if rng.random_bool(0.3) { rng.random() } else { *part };
        }
        self
    }
}

impl Format {
    /// The input in the recipe's patterns, and those in words. `None` where they break a rule of the format.
    pub fn restyle(&self, input: &str, recipe: &Recipe, caps: &Magnitudes) -> Option<(String, String)> {
        let stream = |parts: &[u64; PARTS], at: usize| Seed(parts[at % PARTS]).stream(CaseIndex(0));
        let (mut base, mut said) = (self.candidate(input)?, Vec::new());
        // The kinds of query come first, since they decide which values there are.
        if let Some(kinds) =
            columns(self, &base, caps).first().filter(|column| column.kind == AtomKind::Choice)
        {
            let mut draft = base.draft();
            if let Some(name) = fill(kinds, &mut stream(&recipe.pairs, PARTS - 1), &mut draft)
                && let Some(changed) = self.written(&draft)
            {
                said.push(format!("the choice of alternatives holds {name}"));
                base = changed;
            }
        }
        let (mut draft, mut paired) = (base.draft(), Vec::new());
        let lists: Vec<_> = pair_lists(&base).collect();
        let mut pattern_of_pairs = Vec::new();
        for (at, list) in lists.iter().enumerate() {
            let (mut rng, vars) = (stream(&recipe.pairs, at), list.vars(base.tree()));
            let is_restyled = rng.random_bool(0.7);
            // An edge's ends mean nothing one by one.
            paired.extend(vars.into_iter().filter(|_| is_restyled || list.is_graph()));
            pattern_of_pairs.extend(is_restyled.then_some((list, rng)));
        }
        let values = columns(self, &base, caps);
        for (at, column) in values.iter().filter(|column| column.kind != AtomKind::Choice).enumerate() {
            if !paired.contains(&column.var)
                && let Some(name) = fill(column, &mut stream(&recipe.columns, at), &mut draft)
            {
                said.extend(
                    (column.atoms.len() > 1)
                        .then(|| format!("{} holds {name}", self.vars[column.var.0].name)),
                );
            }
        }
        for (list, mut rng) in pattern_of_pairs {
            said.push(format!("the pairs form {}", list.restyle(&mut rng, &mut draft)));
        }
        said.dedup();
        let restyled = self.written(&draft).filter(|restyled| self.allows(restyled, &base, caps))?;
        Some((restyled.reading.text, said.join("; ")))
    }
}

/// Returns the name of the pattern, unless the column is left as it was drawn.
pub fn fill(column: &Column, rng: &mut CaseRng, draft: &mut Draft) -> Option<&'static str> {
    let table = match column.kind {
        AtomKind::Number | AtomKind::Length => FOR_NUMBERS,
        AtomKind::Symbol => FOR_SYMBOLS,
        AtomKind::Choice => FOR_CHOICES,
    };
    let frame = Frame { len: column.atoms.len(), range: column.range, row: column.row.max(1) };
    // A lone number, such as the k of a problem, matters most at its ends.
    let choices = if frame.len == 1 && rng.random_bool(0.3) { 2 } else { table.len() + table.len() / 5 };
    let sequence = table.get(rng.random_range(0..choices))?;
    let mut counts = FxHashMap::<i128, usize>::default();
    if column.kind == AtomKind::Symbol && frame.row < frame.len && frame.range.width() < 8 {
        column.atoms.iter().for_each(|&atom| *counts.entry(draft.value(atom)).or_default() += 1);
    }
    let (has_flaw, mut values) = (rng.random_bool(0.2), (sequence.fill)(rng, frame));
    if has_flaw {
        // A pattern that breaks just once is where a shortcut goes wrong.
        let [from, to] = [(); 2].map(|()| rng.random_range(0..values.len()));
        values[pick(rng, &[to, frame.len - 1])] = values[from];
    }
    for (&atom, value) in column.atoms.iter().zip(values) {
        // A character that occurs once in a grid is a start or a goal, and stays where it is.
        if counts.get(&draft.value(atom)) != Some(&1) {
            draft.set(atom, column.range.clamp(value));
        }
    }
    Some(sequence.name)
}
