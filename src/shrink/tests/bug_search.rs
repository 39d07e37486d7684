//! Hunts a known bug from many seeds, and tallies how well it is found and shrunk.

use std::collections::BTreeMap;
use std::str::SplitWhitespace;

use super::auditor::{CANDIDATES, is_smaller, shrink_towards};
use crate::format::tests::support::{case, lines, parse};
use crate::model::Size;

const MOST_CASES: u64 = 3000;
/// Confirming a minimum takes about the same runs on every seed, and most of the time of these tests. So only
/// one seed in so many goes on past the known minimum, unless `CONFIRM_EVERY_SEED` is set.
const CONFIRMED: u64 = 5;

pub struct Bug {
    pub name: &'static str,
    pub format: &'static str,
    /// Whether the right and the wrong solution differ on an input.
    pub shows: fn(&mut Input) -> bool,
    pub minimum: &'static str,
    /// A bound on the mean number of runs that shrinking takes.
    pub runs: f64,
}

pub struct Input<'a>(SplitWhitespace<'a>);

impl<'a> Input<'a> {
    pub fn new(input: &'a str) -> Self {
        Self(input.split_whitespace())
    }

    pub fn rest(&mut self) -> impl Iterator<Item = &'a str> {
        &mut self.0
    }

    pub fn word(&mut self) -> &'a str {
        self.0.next().unwrap()
    }

    pub fn int(&mut self) -> i64 {
        self.word().parse().unwrap()
    }

    pub fn count(&mut self) -> usize {
        self.word().parse().unwrap()
    }

    /// A position that is written from 1.
    pub fn index(&mut self) -> usize {
        self.count() - 1
    }

    pub fn ints(&mut self, count: usize) -> Vec<i64> {
        (0..count).map(|_| self.int()).collect()
    }

    /// A count, and so many integers.
    pub fn list(&mut self) -> Vec<i64> {
        let count = self.count();
        self.ints(count)
    }

    /// A count, and so many of anything.
    pub fn many<T>(&mut self, mut read: impl FnMut(&mut Self) -> T) -> Vec<T> {
        (0..self.count()).map(|_| read(self)).collect()
    }
}

#[derive(Default)]
pub struct Outcomes {
    pub found: u64,
    /// The seeds that reached as few values as the minimum has, and the minimum itself.
    pub shortest: u64,
    pub minimal: u64,
    pub mean_runs: f64,
}

impl Bug {
    /// Prints one row of a table, and under it some results that are not the minimum.
    pub fn search(&self, seeds: u64, size: Size) -> Outcomes {
        let (format, minimum) = (parse(self.format), lines(self.minimum));
        let fails = |input: &str| (self.shows)(&mut Input::new(input));
        let values = |input: &str| format.read_strictly(input.as_bytes()).unwrap().values;
        assert!(fails(&minimum), "{}", self.name);
        let (mut outcomes, mut others) = (Outcomes::default(), BTreeMap::<String, u64>::new());
        let (mut latest, mut runs_to_reach, mut runs_to_confirm) = (0, 0, Vec::new());
        let confirms_all = std::env::var_os("CONFIRM_EVERY_SEED").is_some();
        for seed in 0..seeds {
            let mut cases = (0..MOST_CASES).map(|index| (index, case(&format, seed, index, size)));
            let Some((index, input)) = cases.find(|(_, input)| fails(input)) else { continue };
            let goal = (!confirms_all && seed % CONFIRMED != 0).then_some(minimum.as_str());
            let shrunk = shrink_towards(&format, &input, &fails, None, CANDIDATES, goal);
            assert!(!is_smaller(&format, &shrunk.text, &minimum), "{}:\n{}", self.name, shrunk.text);
            latest = latest.max(index);
            runs_to_confirm.extend(goal.is_none().then_some(shrunk.runs - shrunk.runs_to_reach));
            runs_to_reach += shrunk.runs_to_reach;
            outcomes.found += 1;
            outcomes.shortest += u64::from(values(&shrunk.text) == values(&minimum));
            match shrunk.text == minimum {
                true => outcomes.minimal += 1,
                false => *others.entry(shrunk.text).or_default() += 1,
            }
        }
        let mean = |total: usize| total as f64 / outcomes.found as f64;
        outcomes.mean_runs =
            mean(runs_to_reach) + runs_to_confirm.iter().sum::<usize>() as f64 / runs_to_confirm.len() as f64;
        println!(
            "{:26} found {:3} by case {latest:4}, shortest {:3}, minimal {:3}, runs {:6.1}, reached in {:6.1}",
            self.name,
            outcomes.found,
            outcomes.shortest,
            outcomes.minimal,
            outcomes.mean_runs,
            mean(runs_to_reach)
        );
        for (other, seeds) in others.into_iter().take(4) {
            println!("    {seeds} at {}", other.trim_end().replace('\n', " / "));
        }
        outcomes
    }
}
