//! Notices that too few numbered cases can be judged, and says why.

use std::time::Duration;

use crate::format::{Format, QuantityKind};
use crate::model::{Error, Fault};
use crate::search::{Record, Skip};
use crate::text::counted;

/// After so many cases that the reference could not answer, and none that it could, it never will.
const HOPELESS: u64 = 3;
/// A pass means little where fewer than one case in `RARELY` was judged, unless `PLENTY` were.
const RARELY: u64 = 50;
const PLENTY: u64 = 100;
/// A run with no deadline stops once it has waited this long for answers that never came, if more such waits lie ahead.
const MOST_LOST_TIME: Duration = Duration::from_secs(9);
/// A value below this is hardly why a reference is slow.
const LARGE_VALUE: u64 = 1000;

#[derive(Default)]
pub struct Skips {
    /// Whether the cases come from a guess, so that many may well be illegal.
    is_guessed: bool,
    /// How many cases there will be, in a run with no deadline.
    planned: Option<u64>,
    cases: u64,
    unanswered: u64,
    lost_time: Duration,
    refused: u64,
    crashes: u64,
    first_refusal: Option<String>,
    /// The name of the largest value in the first case that the reference could not answer.
    costly_value: Option<String>,
}

impl Skips {
    pub fn new(is_guessed: bool, planned: Option<u64>) -> Self {
        Self { is_guessed, planned, ..Self::default() }
    }

    /// Fails where there is no point in going on.
    pub fn add(&mut self, record: &Record, format: Option<&Format>) -> Result<(), Error> {
        self.cases += 1;
        match (&record.evaluation.reference_crash, &record.skip) {
            (Some(_), _) => self.crashes += 1,
            (_, Some(Skip::Refused(reason))) => {
                self.refused += 1;
                self.first_refusal.get_or_insert_with(|| reason.clone());
            }
            (_, Some(_)) => {
                if self.unanswered == 0 {
                    self.costly_value = format.and_then(|format| largest_value(format, &record.case.input));
                }
                self.unanswered += 1;
                self.lost_time += record.evaluation.reference_cpu;
            }
            (None, None) => {}
        }
        let is_hopeless =
            !self.is_guessed && self.unanswered + self.crashes == HOPELESS && self.judged() == 0;
        let is_stalling = self.lost_time > MOST_LOST_TIME
            && 30 * self.unanswered > self.cases
            && self.planned.is_some_and(|planned| planned > 4 * self.cases);
        if is_hopeless || is_stalling || self.crashes > PLENTY.max(self.judged()) {
            Err(self.too_few().into())
        } else {
            Ok(())
        }
    }

    /// Other sources may have compared cases that the reference does keep up with.
    pub fn shortage(&self, compared_elsewhere: u64) -> Option<Fault> {
        let judged = self.judged() + compared_elsewhere;
        (judged < PLENTY && judged * RARELY < self.cases).then(|| self.too_few())
    }

    /// A refusal is cheap, but a case that the reference cannot answer costs seconds.
    pub fn warning(&self, compared_elsewhere: u64) -> Option<String> {
        let is_slow =
            compared_elsewhere < PLENTY && (10 * self.unanswered > self.cases || self.unanswered >= HOPELESS);
        let (skipped, (cause, next)) = (self.unanswered + self.refused, self.diagnosis());
        ((is_slow || 2 * self.refused > self.cases) && self.shortage(compared_elsewhere).is_none())
            .then(|| format!("{skipped} of {} were skipped: {cause}; {next}", counted(self.cases, "case")))
    }

    pub fn judged(&self) -> u64 {
        self.cases - self.refused - self.unanswered - self.crashes
    }

    fn too_few(&self) -> Fault {
        let share = if self.judged() == 0 { "none".into() } else { format!("only {}", self.judged()) };
        let (cause, next) = self.diagnosis();
        Fault::new(format!("{share} of {} could be judged: {cause}", counted(self.cases, "case")), next)
    }

    /// The main cause of the skips, and what to do about it.
    fn diagnosis(&self) -> (String, String) {
        let narrow = match &self.costly_value {
            Some(name) => format!("keep the values small, as with --set {name}=1..100"),
            None => "make the cases smaller with --size or --set, or raise --time-limit".into(),
        };
        match self.first_refusal.as_ref().filter(|_| self.refused > self.unanswered) {
            _ if self.crashes > self.unanswered + self.refused => {
                ("the reference crashed on the others".into(), "mend the reference".into())
            }
            Some(reason) if self.is_guessed => (
                format!("the guessed format seems to make illegal inputs ({reason})"),
                "edit what `disprove infer` prints, and give that as the format".into(),
            ),
            Some(reason) => (
                format!("the validator refused the others ({reason})"),
                "tighten the format or the generator, or try --size and --set".into(),
            ),
            None if self.is_guessed => {
                ("the reference is too slow for them, or they are illegal".into(), narrow)
            }
            None => ("the reference passed its limits".into(), narrow),
        }
    }
}

fn largest_value(format: &Format, input: &[u8]) -> Option<String> {
    let magnitudes = format.measure(input)?;
    let values = format.quantities().into_iter().filter(|quantity| quantity.kind == QuantityKind::Value);
    let largest = values.max_by_key(|value| magnitudes.get(value.id))?;
    (magnitudes.get(largest.id) > LARGE_VALUE).then_some(largest.name)
}
