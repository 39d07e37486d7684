//! Notices that too few generated cases can be judged, and says why.

use crate::model::Error;
use crate::search::Skip;
use crate::text::counted;

/// After so many cases that the reference could not answer, and none that it could, it never will.
const HOPELESS: u64 = 3;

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
        if self.unanswered == HOPELESS { self.require_judged() } else { Ok(()) }
    }

    pub fn require_judged(&self) -> Result<(), Error> {
        if self.cases == 0 || self.skipped() < self.cases {
            return Ok(());
        }
        Err(Error::fault(
            format!("none of {} could be judged: {}", counted(self.cases, "case"), self.advice()),
            None,
        ))
    }

    /// A refusal is cheap, but a case that the reference cannot answer costs seconds.
    pub fn warning(&self) -> Option<String> {
        let are_many =
            2 * self.refused > self.cases || 10 * self.unanswered > self.cases || self.unanswered >= HOPELESS;
        (are_many && self.skipped() < self.cases).then(|| {
            format!("{} of {} were skipped: {}", self.skipped(), counted(self.cases, "case"), self.advice())
        })
    }

    fn skipped(&self) -> u64 {
        self.refused + self.unanswered
    }

    fn advice(&self) -> String {
        match self.first_refusal.as_ref().filter(|_| self.refused > self.unanswered) {
            Some(reason) => format!("the validator refused them ({reason}); tighten the format or the generator, or try --size and --set"),
            None => "the reference passed its limits; make the cases smaller with --size or --set, or raise --time-limit".into(),
        }
    }
}
