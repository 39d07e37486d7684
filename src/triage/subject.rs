//! One solution under triage, with the means to run it again.

use std::time::Duration;

use super::TriageState;
use crate::judge::{Answer, Attempt, Failure, Judge, Settings};
use crate::model::{Clock, Error};

/// The runs that look for a failure to come back or to go away, and the time that they may take.
pub const REPEATS: usize = 10;
pub const REPEAT_TIME: Duration = Duration::from_millis(250);

pub struct Subject<'t> {
    pub judge: &'t mut Judge,
    /// Its position among the judge's solutions.
    pub solution: usize,
    pub notes: &'t mut TriageState,
    pub clock: &'t dyn Clock,
}

impl Subject<'_> {
    pub fn name(&self) -> &str {
        &self.judge.solutions[self.solution].name
    }

    pub fn plain(&self) -> Settings<'static> {
        Settings::plain(self.judge.limits)
    }

    pub fn fast(&self) -> Settings<'static> {
        Settings::fast(self.judge.limits)
    }

    /// `None` where the validator refuses the input.
    pub fn attempt(
        &mut self,
        input: &[u8],
        answer: &Answer,
        settings: Settings,
    ) -> Result<Option<Attempt>, Error> {
        self.judge.attempt(self.solution, input, answer, settings)
    }

    pub fn failure_on(
        &mut self,
        input: &[u8],
        answer: &Answer,
        settings: Settings,
    ) -> Result<Option<Failure>, Error> {
        Ok(self.attempt(input, answer, settings)?.and_then(Attempt::failure))
    }

    /// Runs a failure's input a few more times in plain processes, and says whether any run had this result.
    pub fn ever(&mut self, failure: &Failure, fails: bool) -> Result<bool, Error> {
        let started = self.clock.now();
        for done in 0..REPEATS {
            if done >= 2 && self.clock.now() - started >= REPEAT_TIME {
                break;
            }
            if self.failure_on(&failure.input, &failure.answer, self.plain())?.is_some() == fails {
                return Ok(true);
            }
        }
        Ok(false)
    }
}
