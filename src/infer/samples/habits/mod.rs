//! What the known inputs have in common beyond the promises of a guess.
//!
//! A few samples share much by chance, so a guess cannot promise it all and still find bugs. But an input that
//! departs from them is likelier to be illegal. So it is reported only if no other fails, and the report says how it departs.

mod answers;
mod profile;
mod signs;

#[cfg(test)]
mod tests;

use self::answers::Answers;
pub use self::answers::NO_ANSWER;
use self::profile::{Alphabets, Key, Profile, Range, Seen, Subject};
use super::examples::{Example, Source};
use crate::format::{Columns, Format, VarId};

/// Habits are learnt from so many bytes of input.
const MOST_BYTES: usize = 1 << 19;
/// How many times likelier a habit is to be a rule, where it is backed.
const BACKING: u32 = 3;
/// The least risk of a habit that an unread sentence may state. It is more than shrinking takes for a shorter input.
const UNDER_A_PROMISE: u32 = 4;

#[derive(Debug)]
pub struct Habits {
    format: Format,
    columns: Columns,
    source: Source,
    alphabets: Alphabets,
    known: Profile,
    answers: Answers,
    /// The least risk of a habit. It is above 0 where more than a few samples back it: many outputs, or an unread sentence.
    least_risk: u32,
}

/// One way in which an input is unlike all that are known to be legal.
#[derive(Debug)]
pub struct Departure {
    /// What no sample has, such as `n below 3`.
    pub words: String,
    /// About how many such inputs in a hundred are illegal for this reason.
    pub risk: u32,
}

impl Habits {
    /// Where a generator made the examples, the `samples` are known to be legal as well.
    pub fn new(format: &Format, examples: &[Example], source: Source, samples: &[Example]) -> Self {
        let (columns, mut bytes) = (format.columns(), 0);
        let mut read = |examples: &[Example]| {
            let learnt = examples.iter().filter(|example| {
                let fits = bytes + example.input.len() <= MOST_BYTES;
                bytes += if fits { example.input.len() } else { 0 };
                fits
            });
            Vec::from_iter(learnt.filter_map(|example| columns.read(example.input.as_bytes())).flatten())
        };
        let mut tests = read(samples);
        let of_samples = tests.len();
        tests.extend(read(examples));
        let answered =
            samples.iter().chain(examples).filter_map(|it| Some((&*it.input, it.answer.as_deref()?)));
        let answered: Vec<_> = answered.collect();
        let alphabets = Alphabets::of(&tests);
        let (mut known, answers) = (Profile::of(&tests, &alphabets), Answers::of(&answered));
        let least_risk = u32::from(source == Source::Generator);
        if source == Source::Generator {
            known.fit_to_generator(&Profile::of(&tests[of_samples..], &alphabets));
        }
        Self { format: format.clone(), columns, source, alphabets, known, answers, least_risk }
    }

    /// For where the limits are stated. Only what these sentences may be about is then in doubt, or all if there are none.
    pub fn under_limits(mut self, unread: &[String]) -> Self {
        let vars: Vec<_> =
            std::mem::take(&mut self.known.ranges).into_keys().filter_map(Subject::var).collect();
        let named_in = |sentence: &String| {
            Vec::from_iter(vars.iter().copied().filter(|&var| mentions(sentence, self.format.name(var))))
        };
        let named: Vec<_> = unread.iter().map(named_in).collect();
        // A sentence that names no value may be about any.
        if !named.is_empty() && named.iter().all(|vars| !vars.is_empty()) {
            let named = named.concat();
            let is_named = |subject: Subject| subject.var().is_some_and(|var| named.contains(&var));
            self.known.signs.retain(|key, _| is_named(key.x) || key.y.is_some_and(is_named));
        }
        Self { least_risk: if unread.is_empty() { self.least_risk } else { UNDER_A_PROMISE }, ..self }
    }

    /// The riskiest come first. `answer` is the reference's. An input of another format has none.
    pub fn departures(&self, input: &str, answer: Option<&str>) -> Vec<Departure> {
        let Some(tests) = self.columns.read(input.as_bytes()) else { return Vec::new() };
        let own = Profile::of(&tests, &self.alphabets);
        let ranges = own.ranges.iter().flat_map(|(subject, range)| self.of_range(*subject, range));
        let signs = own.signs.iter().filter_map(|(key, seen)| self.of_sign(key, seen));
        let answers = answer.into_iter().flat_map(|answer| self.answers.departures(input, answer));
        let mut departures: Vec<_> = ranges.chain(signs).chain(answers).collect();
        departures.sort_by_key(|departure| std::cmp::Reverse(departure.risk));
        departures
    }

    /// Says each way in which an input departs from those seen, if it does.
    pub fn describe(&self, input: &str, answer: Option<&str>) -> Option<String> {
        let (all, one) = match self.source {
            Source::Samples => ("the samples", "no sample"),
            Source::Generator => ("the generator's outputs", "no output"),
        };
        let ways: String =
            self.departures(input, answer).iter().map(|way| format!("\n  {one} has {}", way.words)).collect();
        (!ways.is_empty())
            .then(|| format!("This input is unlike {all}, so check that the statement allows it:{ways}"))
    }

    fn of_sign(&self, key: &Key, own: &Seen) -> Option<Departure> {
        let known = self.known.signs.get(key)?;
        let is_new = match known.is_fact {
            true => own.most > known.most,
            false => {
                known.times > 1
                    && known.least == known.most
                    && (own.least, own.most) != (known.least, known.most)
            }
        };
        let risk = if self.least_risk > 0 { (BACKING * key.risk).max(self.least_risk) } else { key.risk };
        // What one sample lacks, it often lacks by chance.
        let risk = if known.times > 1 { risk } else { risk / 2 };
        (is_new && risk > 0).then(|| {
            let (x, y) = (self.name(key.x), key.y.map(|y| self.name(y)).unwrap_or_default());
            Departure {
                words: key.words.replace("$v", &known.most.to_string()).replace("$x", &x).replace("$y", &y),
                risk,
            }
        })
    }

    fn of_range(&self, subject: Subject, own: &Range) -> Vec<Departure> {
        let Some(known) = self.known.ranges.get(&subject) else { return Vec::new() };
        let (name, below, above) = match subject {
            Subject::Lengths(var) => (self.name(Subject::Values(var)), "shorter than", "longer than"),
            _ => (self.name(subject), "below", "above"),
        };
        let low = (own.least < known.least).then(|| Departure {
            words: format!("{name} {below} {}", known.least),
            risk: risk_of_low(known, own.least, self.source),
        });
        let high = (own.most > known.most).then(|| Departure {
            words: format!("{name} {above} {}", known.most),
            risk: if subject.is_number() && known.has_small_limit() { 5 } else { 0 },
        });
        low.into_iter().chain(high).collect()
    }

    fn name(&self, subject: Subject) -> String {
        match subject {
            Subject::Values(var) => self.format.name(var).into(),
            Subject::Lengths(var) => format!("len({})", self.format.name(var)),
            Subject::Coordinates(var) => format!("{} and the like", self.format.name(var)),
            Subject::Character(character) => format!("{character:?}"),
        }
    }
}

/// The risk of a value that is below all that are known.
fn risk_of_low(known: &Range, value: i128, source: Source) -> u32 {
    match value {
        ..=1 if known.is_size => 40,
        2 if known.is_size => 10,
        // Of a generator, a size that it keeps high is what most needs shrinking.
        3 if known.is_size && source == Source::Samples => 3,
        _ if known.is_size => 0,
        // Values that are all high and alike, as moduli and scores are, often have a high lower limit.
        _ if known.is_single && known.least >= 50 && known.most / 11 <= known.least => 30,
        0..=1 if known.least <= 3 => 20,
        0..=1 if known.is_single => 8,
        2 if known.is_single => 4,
        _ => 0,
    }
}

impl Profile {
    /// A generator's guess has the ranges of values already. How a value compares with a size that the generator keeps
    /// high says nothing of smaller inputs.
    fn fit_to_generator(&mut self, outputs: &Self) {
        self.ranges.retain(|_, range| range.is_size);
        let is_high =
            |subject| outputs.ranges.get(&subject).is_some_and(|range| range.is_size && range.least > 2);
        self.signs.retain(|key, _| !is_high(key.x) && !key.y.is_some_and(is_high));
    }
}

impl Range {
    /// Small samples of a single number often come from a small limit, and so do many values that stay among a few.
    fn has_small_limit(&self) -> bool {
        (self.is_single && self.most < 10) || ((1..6).contains(&self.most) && self.values >= 3 * self.most)
    }
}

impl Subject {
    fn is_number(self) -> bool {
        matches!(self, Self::Values(_))
    }

    fn var(self) -> Option<VarId> {
        match self {
            Self::Values(var) | Self::Lengths(var) | Self::Coordinates(var) => Some(var),
            Self::Character(_) => None,
        }
    }
}

/// Whether a formula of the sentence has the letter that a name begins with, as `$A_i$` has for `a` and `$x_2$` for `x2`.
fn mentions(sentence: &str, name: &str) -> bool {
    let formulas = sentence.split('$').skip(1).step_by(2);
    let mut words = formulas.flat_map(|formula| formula.split(|c: char| !c.is_alphabetic() && c != '\\'));
    words.any(|word| !word.is_empty() && name.to_lowercase().starts_with(&word.to_lowercase()))
}
