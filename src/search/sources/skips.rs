//! Notices that too few generated cases can be judged, and says why.

use crate::model::Error;
use crate::search::Skip;
use crate::text::counted;

/// After so many cases that the reference could not answer, and none that it could, it never will.
const HOPELESS: u64 = 3;
/// A pass means little where fewer than one case in `RARELY` was judged, unless `PLENTY` were.
const RARELY: u64 = 50;
const PLENTY: u64 = 100;

#[derive(Default)]
pub struct Skips {
    cases: u64,
    unanswered: u64,
    refused: u64,
    first_refusal: Option<String>,
}

impl Skips {
    /// Fails where there is no point in going on.
    pub fn add(&mut self, skip: Option<&Skip>) -> Result<(), Error> {
        self.cases += 1;
        match skip {
            Some(Skip::Refused(reason)) => {
                self.refused += 1;
                self.first_refusal.get_or_insert_with(|| reason.clone());
            }
            Some(Skip::Unanswered | Skip::Unusable) => self.unanswered += 1,
            None => {}
        }
        if self.unanswered == HOPELESS && self.judged() == 0 { self.require_enough() } else { Ok(()) }
    }

    pub fn require_enough(&self) -> Result<(), Error> {
        let share = match self.judged() {
            _ if self.has_enough() => return Ok(()),
            0 => "none".into(),
            judged => format!("only {judged}"),
        };
        let cases = counted(self.cases, "case");
        Err(Error::fault(format!("{share} of {cases} could be judged: {}", self.advice()), None))
    }

    /// A refusal is cheap, but a case that the reference cannot answer costs seconds.
    pub fn warning(&self) -> Option<String> {
        let are_many =
            2 * self.refused > self.cases || 10 * self.unanswered > self.cases || self.unanswered >= HOPELESS;
        let skipped = self.cases - self.judged();
        (are_many && self.has_enough())
            .then(|| format!("{skipped} of {} were skipped: {}", counted(self.cases, "case"), self.advice()))
    }

    fn has_enough(&self) -> bool {
        self.judged() >= PLENTY || self.judged() * RARELY >= self.cases
    }

    fn judged(&self) -> u64 {
        self.cases - self.refused - self.unanswered
    }

    fn advice(&self) -> String {
        match self.first_refusal.as_ref().filter(|_| self.refused > self.unanswered) {
            Some(reason) => format!("the validator refused the others ({reason}); tighten the format or the generator, or try --size and --set"),
            None => "the reference passed its limits; make the cases smaller with --size or --set, or raise --time-limit".into(),
        }
    }
}
