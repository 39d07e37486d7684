//! Notices that too few numbered cases can be judged, and says why.

use crate::model::{Error, Fault};
use crate::search::{Record, Skip};
use crate::text::counted;

/// After so many cases that the reference could not answer, and none that it could, it never will.
const HOPELESS: u64 = 3;
/// A pass means little where fewer than one case in `RARELY` was judged, unless `PLENTY` were.
const RARELY: u64 = 50;
const PLENTY: u64 = 100;

#[derive(Default)]
pub struct Skips {
    /// Whether the cases come from a guess, so that many may well be illegal.
    is_guessed: bool,
    cases: u64,
    unanswered: u64,
    refused: u64,
    crashes: u64,
    first_refusal: Option<String>,
    /// It leaves no verdict, unless a solution fails on another case.
    first_crash: Option<Fault>,
}

impl Skips {
    pub fn new(is_guessed: bool) -> Self {
        Self { is_guessed, ..Self::default() }
    }

    /// Fails where there is no point in going on.
    pub fn add(&mut self, record: &Record) -> Result<(), Error> {
        self.cases += 1;
        match (&record.evaluation.reference_crash, &record.skip) {
            (Some(crash), _) => {
                self.crashes += 1;
                self.first_crash.get_or_insert_with(|| crash.clone());
            }
            (_, Some(Skip::Refused(reason))) => {
                self.refused += 1;
                self.first_refusal.get_or_insert_with(|| reason.clone());
            }
            (_, Some(_)) => self.unanswered += 1,
            (None, None) => {}
        }
        let is_hopeless =
            !self.is_guessed && self.unanswered + self.crashes == HOPELESS && self.judged() == 0;
        if is_hopeless || self.crashes > PLENTY.max(self.judged()) { self.require_enough(0) } else { Ok(()) }
    }

    /// Other sources may have compared cases that the reference does keep up with.
    pub fn require_enough(&mut self, compared_elsewhere: u64) -> Result<(), Error> {
        let share = match (self.first_crash.take(), self.judged()) {
            (Some(crash), _) => return Err(crash.into()),
            _ if self.has_enough(compared_elsewhere) => return Ok(()),
            (_, 0) => "none".into(),
            (_, judged) => format!("only {judged}"),
        };
        let cases = counted(self.cases, "case");
        Err(Error::fault(format!("{share} of {cases} could be judged"), self.advice()))
    }

    /// A refusal is cheap, but a case that the reference cannot answer costs seconds.
    pub fn warning(&self, has_pass: bool, compared_elsewhere: u64) -> Option<String> {
        if let Some(crash) = self.first_crash.as_ref().filter(|_| !has_pass) {
            let first_line = crash.message.lines().next().unwrap_or_default();
            return Some(format!("{} had to be left out: {first_line}", counted(self.crashes, "case")));
        }
        let is_slow =
            compared_elsewhere < PLENTY && (10 * self.unanswered > self.cases || self.unanswered >= HOPELESS);
        let skipped = self.unanswered + self.refused;
        ((is_slow || 2 * self.refused > self.cases) && self.has_enough(compared_elsewhere))
            .then(|| format!("{skipped} of {} were skipped: {}", counted(self.cases, "case"), self.advice()))
    }

    pub fn judged(&self) -> u64 {
        self.cases - self.refused - self.unanswered - self.crashes
    }

    fn has_enough(&self, compared_elsewhere: u64) -> bool {
        let judged = self.judged() + compared_elsewhere;
        judged >= PLENTY || judged * RARELY >= self.cases
    }

    fn advice(&self) -> String {
        match self.first_refusal.as_ref().filter(|_| self.refused > self.unanswered) {
            Some(reason) if self.is_guessed => format!("the guessed format seems to make illegal inputs ({reason}); `disprove infer` prints it, to edit"),
            None if self.is_guessed => "the reference is too slow for them, or they are illegal; try --size, or edit what `disprove infer` prints".into(),
            Some(reason) => format!("the validator refused the others ({reason}); tighten the format or the generator, or try --size and --set"),
            None => "the reference passed its limits; make the cases smaller with --size or --set, or raise --time-limit".into(),
        }
    }
}
