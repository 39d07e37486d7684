//! Picks the few inputs that have the most merits between them, and names each for what it adds.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use rustc_hash::FxHashMap;

use super::candidate::Candidate;
use super::merits::{Merit, OPEN_KINDS, Rank};

/// One test in so many is large. Small ones show more mistakes of logic, but no overflow or slowness.
const LARGE_EVERY: usize = 3;
/// A merit counts for this much less with each test that has it.
const FADING: f64 = 0.3;
/// A kind with many answers gets so many times the tests of one such as `NO`, which a wrong program may give by luck.
const OPEN_SHARE: usize = 5;
/// Tiny inputs have the most special cases, but one of this length is likelier to need every part of a program.
const MIDDLE_BYTES: usize = 40;
const NAME_MERITS: usize = 3;
const NAME_BYTES: usize = 48;

struct Choice<'c> {
    candidates: &'c [Candidate],
    /// How many candidates have each merit, and how many chosen ones.
    counts: FxHashMap<&'c Merit, (usize, i32)>,
    chosen: Vec<(usize, String)>,
}

/// The positions of up to `count` candidates, each with a name. Also the needed merits that there was no room for.
pub fn choose(candidates: &[Candidate], count: usize) -> (Vec<(usize, String)>, Vec<String>) {
    let mut choice = Choice { candidates, counts: FxHashMap::default(), chosen: Vec::new() };
    for merit in candidates.iter().flat_map(|candidate| &candidate.merits) {
        choice.counts.entry(merit).or_default().0 += 1;
    }
    for least in [Rank::Needed, Rank::Wanted] {
        while choice.chosen.len() < count
            && choice.add_best(|it, counts| {
                it.merits.iter().any(|merit| merit.rank >= least && counts[merit].1 == 0)
            })
        {}
    }
    let large = |choice: &Choice| choice.chosen.iter().filter(|(at, _)| candidates[*at].is_large).count();
    while choice.chosen.len() < count
        && large(&choice) < count / LARGE_EVERY
        && choice.add_best(|it, _| it.is_large)
    {}
    while choice.chosen.len() < count && choice.add_small() {}
    let unmet =
        choice.counts.iter().filter(|(merit, (_, chosen))| merit.rank == Rank::Needed && *chosen == 0);
    let mut unmet = Vec::from_iter(unmet.map(|(merit, _)| merit.name.clone()));
    unmet.sort();
    (choice.chosen, unmet)
}

impl<'c> Choice<'c> {
    /// Adds one for the kind of answer that lacks it most. Every other one is of middle size, where there is such a one.
    fn add_small(&mut self) -> bool {
        let least = if self.chosen.len().is_multiple_of(2) { MIDDLE_BYTES } else { 0 };
        let kinds = self.kinds_by_need();
        let add = |kind: &str| {
            [least, 0]
                .into_iter()
                .any(|least| self.add_best(|it, _| !it.is_large && it.kind == kind && it.bytes >= least))
        };
        kinds.into_iter().any(add) || self.add_best(|_, _| true)
    }

    /// The kinds of answer, first the one that is furthest below its share of the tests.
    fn kinds_by_need(&self) -> Vec<&'c str> {
        let mut kinds =
            Vec::from_iter(BTreeSet::from_iter(self.candidates.iter().map(|it| it.kind.as_str())));
        kinds.sort_by_cached_key(|&kind| {
            let chosen = self.chosen.iter().filter(|(at, _)| self.candidates[*at].kind == kind).count();
            (chosen + 1) * if OPEN_KINDS.contains(&kind) { 1 } else { OPEN_SHARE }
        });
        kinds
    }

    fn worth(&self, merit: &Merit) -> f64 {
        let (_, chosen) = self.counts[merit];
        let weight = match merit.rank {
            Rank::Needed if chosen == 0 => 10_000.0,
            Rank::Wanted if chosen == 0 => 1000.0,
            Rank::Needed | Rank::Wanted => 2.0,
            Rank::Border => 12.0,
            Rank::Shape => 2.0,
            Rank::Detail => 1.0,
        };
        weight * FADING.powi(chosen)
    }

    /// Adds the best of the candidates that are fit and not yet chosen. Says whether there was one.
    fn add_best(&mut self, is_fit: impl Fn(&Candidate, &FxHashMap<&'c Merit, (usize, i32)>) -> bool) -> bool {
        let is_open = |&(at, it): &(usize, &Candidate)| {
            is_fit(it, &self.counts) && self.chosen.iter().all(|(other, _)| *other != at)
        };
        let gains = self.candidates.iter().enumerate().filter(is_open);
        let gains = gains.map(|(at, it)| (at, it.merits.iter().map(|merit| self.worth(merit)).sum::<f64>()));
        let Some((best, _)) = gains.rev().max_by(|one, other| one.1.total_cmp(&other.1)) else {
            return false;
        };
        let merits = &self.candidates[best].merits;
        self.chosen.push((best, self.name(merits)));
        merits.iter().for_each(|merit| self.counts.entry(merit).or_default().1 += 1);
        true
    }

    /// Its highest merits that no test has yet, the rarest first.
    fn name(&self, merits: &[Merit]) -> String {
        let mut merits: Vec<_> = merits.iter().filter(|merit| merit.rank > Rank::Detail).collect();
        merits.sort_by_key(|merit| match self.counts[merit] {
            (having, 0) => (Reverse(Some(merit.rank)), having),
            (having, _) => (Reverse(None), having),
        });
        let is_telling =
            |at: usize, merit: &Merit| at == 0 || (self.counts[merit].1 == 0 && merit.rank >= Rank::Wanted);
        // `fails a.py widely` says `fails a.py` too.
        let is_implied = |merit: &Merit| {
            merits.iter().any(|other| {
                other.name.strip_prefix(&merit.name) == Some(" widely") && self.counts[other].1 == 0
            })
        };
        let merits = merits.iter().filter(|merit| !is_implied(merit));
        let mut name = String::new();
        for (_, merit) in merits.enumerate().take(NAME_MERITS).filter(|(at, merit)| is_telling(*at, merit)) {
            let part = slug(&merit.name);
            if name.is_empty() {
                name = part.chars().take(NAME_BYTES).collect::<String>().trim_end_matches('-').into();
            } else if name.len() + part.len() < NAME_BYTES {
                name = format!("{name}_{part}");
            }
        }
        if name.is_empty() { "random".into() } else { name }
    }
}

/// As a file's name may have it on any system.
fn slug(words: &str) -> String {
    let words = format!(" {words}").replace(" --", " ").replace(" -", " minus ");
    Vec::from_iter(words.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty()))
        .join("-")
}
