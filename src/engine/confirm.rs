//! Makes sure of a failure in plain processes, while no worker competes for the machine.

use std::time::{Duration, Instant};

use super::jury::{Answer, Attempt};
use super::outcome::{Failure, Verdict};
use super::session::Session;
use crate::exec::Conditions;
use crate::model::{Ending, Error, Run, Start};

/// Runs that look for a failure to come back, or to go away, and the time that they may take.
const REPEATS: usize = 10;
const REPEATING: Duration = Duration::from_millis(250);

impl Session<'_> {
    /// The failure as a plain run shows it, or as first seen if it is flaky; `None` if it was ours.
    pub(super) fn confirm(&mut self, solution: usize, seen: Failure) -> Result<Option<Failure>, Error> {
        let plain = Conditions::plain(self.jury.limits);
        let answer = self.confirm_answer(&seen)?;
        let passed = match self.jury.attempt(solution, &seen.input, &answer, plain)? {
            Attempt::Failed(failure) => return Ok(Some(failure)),
            Attempt::Passed(run) => run,
        };
        let name = &self.jury.solutions[solution].name;
        if self.was_near_limit(&seen, &passed) {
            let warning = format!(
                "{name} is close to the {}: it passed it once, but not when run alone",
                seen.verdict.words()
            );
            self.warn_about(solution, warning);
            return Ok(None);
        }
        let seen = Failure { answer, flaky: true, ..seen };
        let (failures, _) = self.repeat(solution, &seen, plain)?;
        if failures > 0 {
            return Ok(Some(seen));
        }
        // It has never failed in a plain run. Is the way that it was run to blame?
        let is_output_right = seen.verdict == Verdict::WrongAnswer
            && self.jury.assess(seen.run.clone(), &seen.input, &seen.answer, plain)?.failure().is_none();
        let warning = if is_output_right {
            self.jury.officials().for_each(|official| official.program.go_cold());
            "the reference or the checker gave another result in a plain run, which is the one that counts; going on cold".into()
        } else if seen.run.start == Start::Warm
            && self.repeat(solution, &seen, Conditions::warm(plain.limits))?.1 == 0
        {
            self.jury.solutions[solution].program.go_cold();
            format!("{name} fails when started warm, but not as a plain process; going on cold")
        } else if self.may_be_a_stall(&seen, &passed) && !self.excused.contains(&solution) {
            self.excused.push(solution);
            format!("{name} passed the time limit once, but not when run again; the machine may have stalled")
        } else {
            return Ok(Some(seen));
        };
        self.warn_about(solution, warning);
        Ok(None)
    }

    /// Whether a confirmed failure also passes sometimes.
    pub(super) fn comes_and_goes(&self, solution: usize, failure: &Failure) -> Result<bool, Error> {
        let is_quick = failure.run.cpu < REPEATING && failure.verdict != Verdict::TimeLimit;
        Ok(is_quick && self.repeat(solution, failure, Conditions::plain(self.jury.limits))?.1 > 0)
    }

    /// A wrong answer stands on the reference's word, so that must be the same each time.
    fn confirm_answer(&self, seen: &Failure) -> Result<Answer, Error> {
        let (jury, plain) = (self.jury, Conditions::plain(self.jury.limits));
        let (Some(reference), Some(first)) = (&jury.reference, seen.contradicted()) else {
            return Ok(seen.answer.clone());
        };
        let Answer::Given(second) = jury.answer(&seen.input, plain)? else { return Ok(seen.answer.clone()) };
        if jury.disagrees(&seen.input, &second, first, plain)? {
            for _ in 0..REPEATS {
                let again = jury.answer(&seen.input, plain)?;
                if jury.disagrees(&seen.input, &second, again.text().unwrap_or(&second), plain)? {
                    let message = format!(
                        "the reference {} gives different answers to the same input; where several are right, use --checker with a program",
                        reference.name
                    );
                    return Err(Error::fault(message, Some(&seen.input)));
                }
            }
        }
        Ok(Answer::Given(second))
    }

    /// Other workers slow a run down, and a warm copy's memory is counted a little differently.
    fn was_near_limit(&self, seen: &Failure, passed: &Run) -> bool {
        let limits = self.jury.limits;
        match seen.verdict {
            Verdict::TimeLimit => passed.cpu > limits.cpu / 2,
            Verdict::MemoryLimit => passed.memory.is_some_and(|memory| memory.0 > limits.memory.0 / 2),
            _ => false,
        }
    }

    fn may_be_a_stall(&self, seen: &Failure, passed: &Run) -> bool {
        seen.run.ending == Ending::Idle
            || (seen.run.ending == Ending::TimeLimit && passed.cpu > self.jury.limits.cpu / 4)
    }

    /// Runs the solution a few more times, and returns how often it failed and how often it passed.
    fn repeat(
        &self,
        solution: usize,
        failure: &Failure,
        conditions: Conditions,
    ) -> Result<(usize, usize), Error> {
        let (started, mut failed, mut passed) = (Instant::now(), 0, 0);
        for _ in (0..REPEATS).take_while(|&done| done < 2 || started.elapsed() < REPEATING) {
            match self.jury.attempt(solution, &failure.input, &failure.answer, conditions)? {
                Attempt::Failed(_) => failed += 1,
                // A program that has just gone cold says nothing about its warm runs.
                Attempt::Passed(run) => {
                    passed += usize::from((run.start == Start::Plain) == conditions.plain)
                }
            }
        }
        Ok((failed, passed))
    }
}
