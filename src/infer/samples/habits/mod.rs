//! What the samples have in common beyond the promises of a guess.
//!
//! A few samples share much by chance, so a guess cannot promise it all and still find bugs. But an input that
//! departs from them is likelier to be illegal. So it is reported only if no other fails, and the report says how it departs.

mod feature;
mod probes;

#[cfg(test)]
mod tests;

use std::collections::BTreeSet;

use self::feature::Feature;
use self::probes::Probes;
use super::layout::{self, Layout, Trace, Var, extremes};
use super::survey::{Kind, Source, Survey};

#[derive(Debug)]
pub struct Habits {
    layout: Layout,
    source: Source,
    names: Vec<String>,
    ranges: Vec<Seen>,
    probes: Probes,
    /// Those that some sample has.
    features: BTreeSet<Feature>,
}

/// The least and the greatest of a number, or of the length of a string.
#[derive(Debug)]
struct Seen {
    var: Var,
    is_length: bool,
    /// Whether it counts something or comes first. Statements often keep such a value above 1.
    is_size: bool,
    least: i128,
    most: i128,
}

/// One way in which an input is unlike all the samples.
#[derive(Debug)]
pub struct Departure {
    /// What no sample has, such as `n below 3`.
    pub words: String,
    /// It is 0 where statements hardly ever forbid this, and higher the more often they do.
    pub risk: u32,
}

impl Habits {
    pub fn new(layout: &Layout, survey: &Survey, names: &[String]) -> Self {
        let probes = Probes::new(layout, survey);
        let seen = |&var: &Var| {
            let (series, is_length) = (survey.series(var), !survey.is_integer(var));
            let is_size = is_length || survey.sizes.contains(&var) || var == 0;
            Seen { var, is_length, is_size, least: series.least, most: series.most }
        };
        let measured = probes
            .values
            .iter()
            .filter(|&&var| matches!(survey.kinds[var], Kind::Integer | Kind::String(None)));
        // Of a generator, whose guess promises all that it shows, only the sizes can be left behind.
        let ranges = measured.map(seen).filter(|seen| survey.is_thin() || seen.is_size).collect();
        let probes = if survey.is_thin() { probes } else { Probes::default() };
        let features = probes.features(survey.trace);
        Self {
            layout: layout.clone(),
            source: survey.source,
            names: names.to_vec(),
            ranges,
            probes,
            features,
        }
    }

    /// For where the limits are stated, so that only the other promises are in doubt.
    pub fn without_ranges(self) -> Self {
        Self { ranges: Vec::new(), ..self }
    }

    /// The riskiest come first. An input of another layout has none.
    pub fn departures(&self, input: &str) -> Vec<Departure> {
        let lines = [layout::split(input)];
        let Ok(trace) = Trace::record(&self.layout, &lines) else { return Vec::new() };
        let features = self.probes.features(&trace);
        let new = features
            .difference(&self.features)
            .map(|feature| Departure { words: feature.words(&self.names), risk: feature.risk() });
        let mut departures: Vec<_> = self
            .ranges
            .iter()
            .flat_map(|seen| seen.departures(&trace, &self.names[seen.var]))
            .chain(new)
            .collect();
        departures.sort_by_key(|departure| std::cmp::Reverse(departure.risk));
        departures
    }

    /// How likely an input is to be illegal, as far as the samples tell: 0 for one that is like them.
    pub fn risk(&self, input: &str) -> u32 {
        self.departures(input).iter().map(|departure| departure.risk).sum()
    }

    /// Says each way in which an input departs from those seen, if it does.
    pub fn describe(&self, input: &str) -> Option<String> {
        let (all, one) = match self.source {
            Source::Samples => ("the samples", "no sample"),
            Source::Generator => ("the generator's outputs", "no output"),
        };
        let ways: String =
            self.departures(input).iter().map(|way| format!("\n  {one} has {}", way.words)).collect();
        (!ways.is_empty())
            .then(|| format!("This input is unlike {all}, so check that the statement allows it:{ways}"))
    }
}

impl Seen {
    fn departures(&self, trace: &Trace, name: &str) -> Vec<Departure> {
        let own = trace.of(self.var);
        if own.is_empty() {
            return Vec::new();
        }
        let (least, most) =
            extremes(own.iter().map(|it| if self.is_length { it.token.length() } else { it.value() }));
        let (below, above) =
            if self.is_length { ("shorter than", "longer than") } else { ("below", "above") };
        let low = (least < self.least).then(|| Departure {
            words: format!("{name} {below} {}", self.least),
            risk: match least {
                // Values that are all high and alike, as moduli and scores are, often have a high lower limit.
                _ if !self.is_length && self.least >= 50 && self.most <= 11 * self.least => 2,
                ..=1 if self.is_size => 3,
                2 if self.is_size => 1,
                _ => 0,
            },
        });
        let high =
            (most > self.most).then(|| Departure { words: format!("{name} {above} {}", self.most), risk: 0 });
        low.into_iter().chain(high).collect()
    }
}
