//! Notices, from the first cases, that a run tests less than it seems to.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::model::Fault;
use crate::search::Record;
use crate::text::{digest, excerpt};

/// The cases that are looked at.
const FIRST_CASES: usize = 500;
const SILENT_CASES: u64 = 5;
/// A generator that repeats itself, and has made fewer inputs than this, has tested next to nothing.
const FEW_INPUTS: usize = 8;
/// A longer answer is told from the others by its start and its digest.
const ANSWER_BYTES: usize = 200;

#[derive(Default)]
pub struct Variety {
    cases: usize,
    inputs: FxHashSet<String>,
    latest_input: String,
    /// How many cases were the same as the one before.
    stutters: usize,
    /// How often each answer was given, of those that were the commonest in some case.
    answers: FxHashMap<Vec<u8>, usize>,
    answered: usize,
    /// Over all cases: those that were answered, and whether the reference printed anything on one.
    answered_cases: u64,
    has_printed: bool,
}

impl Variety {
    pub fn add(&mut self, record: &Record) {
        let (case, answer) = (&record.case, record.evaluation.answer.text());
        self.answered_cases += u64::from(answer.is_some());
        self.has_printed |= answer.is_some_and(|answer| !answer.trim_ascii().is_empty());
        if self.cases == FIRST_CASES {
            return;
        }
        self.cases += 1;
        let input = digest(&case.input);
        self.stutters += usize::from(input == self.latest_input);
        self.latest_input.clone_from(&input);
        self.inputs.insert(input);
        let Some(answer) = answer else { return };
        let lines = answer.split(|&byte| byte == b'\n').map(<[u8]>::trim_ascii);
        let mut lines: Vec<&[u8]> = lines.filter(|line| !line.is_empty()).collect();
        // With a line a test, each line is an answer; otherwise only the whole is.
        if lines.len() as u64 != case.tests {
            lines = vec![answer.trim_ascii()];
        }
        lines.sort_unstable();
        let Some(most) = lines.chunk_by(|a, b| a == b).max_by_key(|same| same.len()) else { return };
        let label = match most[0].get(..=ANSWER_BYTES) {
            Some(start) => [start, digest(most[0]).as_bytes()].concat(),
            None => most[0].to_vec(),
        };
        *self.answers.entry(label).or_default() += most.len();
        self.answered += lines.len();
    }

    /// Where a generator program gives next to no inputs, or changes them only as the clock moves on.
    pub fn stuck_generator(&self) -> Option<Fault> {
        let (different, cases) = (self.inputs.len(), self.cases);
        let message = match different {
            1 if cases > 2 => {
                format!("the generator ignores its seed: the first {cases} cases were all the same")
            }
            _ if self.is_repetitive() && (different < FEW_INPUTS || 2 * self.stutters > cases) => {
                self.repetition()
            }
            _ => return None,
        };
        Some(Fault::new(message, "seed it from its last argument, not from the clock, and widen its ranges"))
    }

    /// Where it follows its seed, but has little to choose from.
    pub fn few_inputs(&self) -> Option<String> {
        (self.is_repetitive() && self.stuck_generator().is_none())
            .then(|| self.repetition() + "; widen its ranges")
    }

    fn is_repetitive(&self) -> bool {
        self.cases >= 12 && 4 * self.inputs.len() <= self.cases
    }

    fn repetition(&self) -> String {
        format!(
            "the generator repeats itself: only {} of the first {} cases differ",
            self.inputs.len(),
            self.cases
        )
    }

    /// Whether the reference has printed nothing on so many cases that it is hardly by chance.
    pub fn is_silent(&self) -> bool {
        !self.has_printed && self.answered_cases >= SILENT_CASES
    }

    /// Where the reference nearly always says the same.
    pub fn repeated_answers(&self) -> Option<String> {
        if !self.has_printed {
            let is_told = self.answered_cases == 0 || self.is_silent();
            return (!is_told)
                .then(|| "the reference printed nothing, so only empty outputs were compared".into());
        }
        let (answer, &count) = self.answers.iter().max_by_key(|(_, count)| **count)?;
        let percent = 100 * count / self.answered;
        (self.cases >= 20 && self.inputs.len() > 1 && percent >= 95).then(|| {
            format!(
                "the reference gives the same answer, `{}`, on nearly every case ({percent}% of the first), so little \
                 is tested; narrow the values with --set, or generate inputs that have other answers",
                excerpt(answer, 40)
            )
        })
    }
}
