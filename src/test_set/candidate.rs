//! One input that may become a test, with what the programs made of it.

use std::time::Duration;

use super::merits::{self, Merit, Rank, Reach};
use super::recipe::{Made, Recipe};
use super::workers::Worker;
use crate::model::Run;
use crate::text;
use crate::vary::{Dictionary, Measure};

/// An input of at most this many bytes is locked as its text, and may be varied.
pub const SHORT_INPUT: usize = 1000;
/// One of over this many is large, and is not kept in memory.
const LARGE_INPUT: usize = 50_000;

/// How a template begins to tell of a list of edges or ranges.
const OF_PAIRS: &str = "the pairs form ";

pub struct Candidate {
    pub recipe: Recipe,
    pub digest: String,
    pub bytes: usize,
    pub is_large: bool,
    /// The input and its answer, unless it is large.
    pub texts: Option<(Vec<u8>, Vec<u8>)>,
    /// That of its answer's first word.
    pub kind: String,
    pub merits: Vec<Merit>,
    pub reaches: Vec<Reach>,
    /// By `MEASURES`.
    pub costs: [Option<u64>; 3],
    /// The time of each member that was run.
    pub times: Vec<(usize, Duration)>,
    /// The wrong submissions that it fails, each with the margin.
    pub catches: Vec<(usize, f64)>,
}

pub const MEASURES: [(Measure, &str); 3] = [
    (Measure::LargestAnswer, "largest answer"),
    (Measure::LeastAnswer, "least answer"),
    (Measure::Queries, "most queries"),
];

impl Candidate {
    /// `run` is that of the first accepted submission.
    pub fn new(
        worker: &Worker,
        recipe: &Recipe,
        Made { input, shape }: Made,
        run: Run,
        dictionary: &Dictionary,
    ) -> Self {
        let (costs, times) =
            (MEASURES.map(|(measure, _)| measure.of([&run].into_iter())), vec![(0, run.cpu)]);
        let (answer, is_large) = (worker.bench.answer_of(run), input.len() > LARGE_INPUT);
        let kinds = merits::kinds_of(&answer, dictionary);
        let kind = kinds.first().map_or("empty", String::as_str).to_owned();
        let (mut merits, reaches) = merits::of(worker.maker.format, (&input, &answer), &kind, dictionary);
        merits.extend(kinds.iter().map(|kind| Rank::Wanted.merit(format!("answer {kind}"))));
        if is_large {
            // A shape that a small test has is still worth a large one.
            let patterns = shape.split("; ").filter(|pattern| !pattern.is_empty());
            // The shape of a graph matters more than that of any list of values.
            let (graphs, patterns): (Vec<_>, Vec<_>) = patterns.partition(|it| it.starts_with(OF_PAIRS));
            merits.extend(
                graphs
                    .iter()
                    .map(|it| Rank::Border.merit(it.replace(OF_PAIRS, "large ").replace(" a ", " "))),
            );
            let patterns = patterns.into_iter().map(|it| it.replace(" holds ", " "));
            let shapes = Vec::from_iter(
                merits.extract_if(.., |merit| merit.rank == Rank::Shape).map(|merit| merit.name),
            );
            let all = patterns.chain(shapes).chain([format!("answer {kind}")]);
            merits.extend(all.map(|name| Rank::Shape.merit(format!("large {name}"))));
        }
        let recipe =
            Recipe::text(&input).filter(|_| input.len() <= SHORT_INPUT).unwrap_or_else(|| recipe.clone());
        let (digest, bytes, catches) = (text::digest(&input), input.len(), Vec::new());
        Self {
            recipe,
            digest,
            bytes,
            is_large,
            texts: Some((input, answer)),
            kind,
            merits,
            reaches,
            costs,
            times,
            catches,
        }
    }

    /// The input, where it is short.
    pub fn text(&self) -> Option<&str> {
        if let Recipe::Text { text } = &self.recipe {
            Some(&text[..]).filter(|it| it.len() <= SHORT_INPUT)
        } else {
            None
        }
    }

    pub fn time_of(&self, member: usize) -> Option<Duration> {
        self.times.iter().find(|(own, _)| *own == member).map(|(_, time)| *time)
    }
}
