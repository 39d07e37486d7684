//! Where in a layout to look for which features.

use std::collections::BTreeSet;

use rustc_hash::FxHashSet;

use super::feature::Feature;
use crate::infer::samples::layout::{Base, Layout, Repeat, Sighting, Step, Trace, Var};
use crate::infer::samples::survey::{Kind, Survey};

/// With more kinds of character than this, a string that lacks one is nothing special.
const FEW_CHARACTERS: usize = 4;

#[derive(Debug, Default)]
pub struct Probes {
    /// All but the count of tests.
    pub values: Vec<Var>,
    /// Values that might have to differ, with the counter of their array or rows.
    keys: Vec<(Vec<Var>, Var)>,
    /// Integers that might have an order, with their counter.
    sequences: Vec<(Var, Var)>,
    /// An integer and an earlier one on its line.
    pairs: Vec<(Var, Var)>,
    /// Two integers that might be the ends of an edge, with the counter of their rows.
    ends: Vec<(Var, Var, Var)>,
    strings: Vec<Text>,
}

#[derive(Debug)]
struct Text {
    var: Var,
    /// The counter of its rows, if it is a grid.
    rows: Option<Var>,
    /// The characters that each might have to contain, or to contain only once.
    expected: BTreeSet<char>,
}

impl Probes {
    pub fn new(layout: &Layout, survey: &Survey) -> Self {
        let mut probes = Self::default();
        probes.visit(layout.tests().map_or(&layout.steps, |tests| &tests.body), survey);
        // One-line tests may be the rows of a single test after all.
        if let Some((row, tests)) = layout.tests().and_then(|tests| Some((tests.row()?, tests))) {
            probes.keys.push((row.collect(), tests.counter));
        }
        probes
    }

    fn visit(&mut self, steps: &[Step], survey: &Survey) {
        for step in steps {
            match step {
                Step::Line(line) => {
                    self.line(line.values.clone().collect(), survey);
                    if let Some(array) = line.array {
                        self.line(vec![array.var], survey);
                        self.sequence(array.var, array.counter, survey);
                    }
                }
                Step::Text(var) => self.line(vec![*var], survey),
                Step::Query(kinds) => {
                    kinds.iter().for_each(|kind| self.line(kind.values.clone().collect(), survey))
                }
                Step::Repeat(repeat) => {
                    self.visit(&repeat.body, survey);
                    self.rows(repeat, survey);
                }
            }
        }
    }

    fn rows(&mut self, repeat: &Repeat, survey: &Survey) {
        let (row, counter) = (Vec::from_iter(repeat.row().into_iter().flatten()), repeat.counter);
        let is_board = row.len() == 1 && repeat.written().is_some_and(|count| count.base == Base::Zero);
        if let Some(text) = self.strings.last_mut().filter(|text| row == [text.var])
            && (is_board || survey.grid_row(repeat).is_some())
        {
            text.rows = Some(counter);
            return;
        }
        let Some(&first) = row.first() else { return };
        self.sequence(first, counter, survey);
        match row[1..] {
            // Beside a name, a number often tells the rows apart as well.
            [second, ..] if !survey.is_integer(first) => self.keys.push((vec![second], counter)),
            [second, ..] => {
                self.keys.push((vec![first, second], counter));
                self.ends.extend(survey.is_integer(second).then_some((first, second, counter)));
            }
            [] => {}
        }
    }

    fn line(&mut self, vars: Vec<Var>, survey: &Survey) {
        for (position, &var) in vars.iter().enumerate() {
            match survey.kinds[var] {
                Kind::Integer => {
                    let earlier = vars[..position].iter().filter(|&&other| survey.is_integer(other));
                    // Of two sizes, either may be the larger.
                    let earlier = earlier
                        .filter(|other| !(survey.sizes.contains(other) && survey.sizes.contains(&var)));
                    self.pairs.extend(earlier.map(|&other| (var, other)));
                }
                Kind::String(_) => {
                    let all: BTreeSet<_> =
                        survey.trace.of(var).iter().flat_map(|seen| seen.token.text.chars()).collect();
                    let is_few = all.len() <= FEW_CHARACTERS && survey.series(var).most > 1;
                    self.strings.push(Text {
                        var,
                        rows: None,
                        expected: if is_few { all } else { BTreeSet::new() },
                    });
                }
                Kind::Real => {}
            }
        }
        self.values.extend(vars);
    }

    fn sequence(&mut self, var: Var, counter: Var, survey: &Survey) {
        self.keys.push((vec![var], counter));
        self.sequences.extend(survey.is_integer(var).then_some((var, counter)));
    }

    /// Those that any input of the trace has.
    pub fn features(&self, trace: &Trace) -> BTreeSet<Feature> {
        let mut features = BTreeSet::new();
        for (key, counter) in &self.keys {
            let has_repeat = trace.spans(*counter).iter().any(|span| {
                let columns: Vec<_> = key.iter().map(|&var| trace.within(var, span)).collect();
                let row = |at: usize| columns.iter().map(|column| column[at].token.text).collect::<Vec<_>>();
                !are_distinct((0..columns[0].len()).map(row))
            });
            features.extend(has_repeat.then(|| Feature::Repeat(key.clone())));
        }
        for &(var, counter) in &self.sequences {
            features.extend(trace.groups(var, counter).into_iter().filter_map(|group| order(var, group)));
        }
        for &(var, other) in &self.pairs {
            let pairs = trace.of(var).iter().zip(trace.of(other));
            features
                .extend(pairs.map(|(own, earlier)| {
                    Feature::Comparison(var, own.value().cmp(&earlier.value()), other)
                }));
        }
        for &(one, other, counter) in &self.ends {
            let has_reversed = trace.spans(counter).iter().any(|span| {
                let rows = trace.within(one, span).iter().zip(trace.within(other, span));
                let rows: FxHashSet<_> = rows.map(|(u, v)| (u.value(), v.value())).collect();
                rows.iter().any(|&(u, v)| u != v && rows.contains(&(v, u)))
            });
            features.extend(has_reversed.then_some(Feature::Reversed(one, other)));
        }
        for text in &self.strings {
            let wholes = text
                .rows
                .map_or_else(|| trace.of(text.var).chunks(1).collect(), |rows| trace.groups(text.var, rows));
            features.extend(wholes.into_iter().flat_map(|whole| text.features(whole)));
        }
        features
    }
}

impl Text {
    fn features(&self, rows: &[Sighting]) -> Vec<Feature> {
        let whole: String = rows.iter().map(|row| row.token.text).collect();
        let by_count = |&character: &char| match whole.matches(character).count() {
            0 => Some(Feature::MissingCharacter(self.var, character)),
            1 => None,
            _ => Some(Feature::Twice(self.var, character)),
        };
        let mut features: Vec<_> = self.expected.iter().filter_map(by_count).collect();
        if self.rows.is_none() {
            features.extend((!are_distinct(whole.chars())).then_some(Feature::RepeatedCharacter(self.var)));
            features.extend(
                (whole.len() > 1 && whole.starts_with('0')).then_some(Feature::LeadingZero(self.var)),
            );
        }
        features
    }
}

fn order(var: Var, group: &[Sighting]) -> Option<Feature> {
    let [first, .., last] = group else { return None };
    match group.is_sorted_by_key(Sighting::value) {
        false => Some(Feature::Fall(var)),
        true if first.value() == last.value() => Some(Feature::AllEqual(var)),
        true => are_distinct(group.iter().map(Sighting::value)).then_some(Feature::Rising(var)),
    }
}

fn are_distinct<T: Eq + std::hash::Hash>(mut values: impl Iterator<Item = T>) -> bool {
    let mut seen = FxHashSet::default();
    values.all(|value| seen.insert(value))
}
