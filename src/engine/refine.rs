//! Makes a confirmed failure as small as it can be, and sure again.

use std::time::Duration;

use super::Phase;
use super::jury::{Answer, Attempt};
use super::outcome::{Failure, Finding, Origin, Verdict};
use super::session::Session;
use super::shrink::{Cut, MOST_TIME, Shrinking};
use crate::exec::Conditions;
use crate::format::limits::SHRINK_VALUES;
use crate::model::{Ending, Error, Limits};
use crate::sys::unless_interrupted;
use crate::text::have_same_lines;

/// Up to this size, the reference is asked about a crash or limit that was found without it.
pub const SMALL_INPUT: usize = 4096;
/// A hang shows as well under this limit as under the real one.
const HANG: Duration = Duration::from_millis(300);

impl Session<'_> {
    /// Improves a finding as far as it can. What it has reached stands, also where it fails.
    pub(super) fn refine(&mut self, solution: usize, finding: &mut Finding) -> Result<(), Error> {
        finding.is_repeatable = self.check_generator(finding)?;
        if self.shrinks && self.is_shrinkable(solution, finding)? {
            self.watcher.begin(Phase::Shrinking(finding.failure.verdict));
            match finding.failure.verdict {
                Verdict::TimeLimit => self.shrink_time_limit(solution, finding)?,
                _ => self.shrink(solution, finding)?,
            }
        }
        let failure = &mut finding.failure;
        if failure.answer.is_beyond_reference() && failure.input.len() <= SMALL_INPUT {
            let brief = Limits { cpu: Duration::from_secs(1), ..self.jury.limits.for_reference() };
            match self.jury.answer_to(&Conditions::plain(brief).call(&failure.input)) {
                Ok(Answer::OutOfReach) | Err(_) => {}
                Ok(answer) => failure.answer = answer,
            }
        }
        failure.flaky = failure.flaky || self.comes_and_goes(solution, failure)?;
        Ok(())
    }

    /// Whether a `-g` program makes the failing case again from the same seed.
    fn check_generator(&mut self, finding: &Finding) -> Result<bool, Error> {
        let (Some(generator), Origin::Generated(index)) =
            (self.generator.filter(|generator| generator.program().is_some()), &finding.origin)
        else {
            return Ok(true);
        };
        let is_same =
            generator.case(*index, Conditions::plain(self.jury.limits))?.input == finding.failure.input;
        if !is_same {
            self.warn(
                "the generator ignores its seed (its last argument), so --seed cannot repeat a run".into(),
            );
        }
        Ok(is_same)
    }

    /// Candidates are in the format's layout, so the failure must not depend on a generator's own.
    fn is_shrinkable(&mut self, solution: usize, finding: &mut Finding) -> Result<bool, Error> {
        let failure = &finding.failure;
        let Some(format) = &self.problem.format else {
            finding.notes.push(
                "Only other seeds were tried. A format file of a few lines, given as PROBLEM, lets an input be shrunk to its minimum.".into(),
            );
            return Ok(true);
        };
        let Some(reading) =
            format.read(&failure.input).ok().filter(|reading| reading.values <= SHRINK_VALUES)
        else {
            finding.notes.push(format!(
                "An input of more than {} million values is not shrunk.",
                SHRINK_VALUES / 1_000_000
            ));
            return Ok(false);
        };
        let (given, rewritten) = (String::from_utf8_lossy(&failure.input), reading.text);
        if given == rewritten {
            return Ok(true);
        }
        let is_relaid = !have_same_lines(&given, &rewritten);
        let is_alike = self.fails_alike(solution, failure, rewritten.as_bytes(), is_relaid)?;
        finding.notes.extend(match (is_alike, is_relaid) {
            (false, _) => Some("It was not shrunk: the programs behave otherwise in the format's layout, which differs from the generator's.".into()),
            (true, true) => Some("It was shrunk in the format's layout, whose lines differ from the generator's.".into()),
            (true, false) => None,
        });
        Ok(is_alike)
    }

    /// A program that reads by lines may take the same values for others, and so seem wrong.
    fn fails_alike(
        &self,
        solution: usize,
        failure: &Failure,
        input: &[u8],
        is_relaid: bool,
    ) -> Result<bool, Error> {
        let (jury, plain) = (self.jury, Conditions::plain(self.jury.limits));
        if let Some(answer) = failure.answer.text().filter(|_| is_relaid && jury.reference.is_some()) {
            let again = jury.answer(input, plain).ok();
            unless_interrupted()?;
            if again.as_ref().and_then(Answer::text) != Some(answer) {
                return Ok(false);
            }
        }
        let again = jury.attempt(solution, input, &failure.answer, plain)?.failure();
        Ok(again.map_or(failure.flaky, |again| {
            again.verdict == failure.verdict
                && (!is_relaid || failure.flaky || again.run.stdout == failure.run.stdout)
        }))
    }

    fn shrink(&mut self, solution: usize, finding: &mut Finding) -> Result<(), Error> {
        let mut conditions = Conditions::warm(self.jury.limits);
        for is_last_try in [false, true] {
            let shrinking = Shrinking::new(self, solution, finding.failure.clone(), conditions);
            let Shrinking { best, runs, cut, .. } = shrinking.run();
            finding.shrink_runs += runs;
            // After an interrupt nothing more can be run, and the best so far is what there is.
            let is_settled = is_last_try
                || best.flaky
                || best.input == finding.failure.input
                || cut == Some(Cut::Interrupt);
            let confirmed = if is_settled { Some(best) } else { self.confirm(solution, best)? };
            if let Some(confirmed) = confirmed {
                finding.failure = confirmed;
                finding.notes.extend(cut.and_then(note));
                break;
            }
            conditions = Conditions::plain(conditions.limits);
        }
        unless_interrupted()
    }

    /// Only an input that takes twice the limit is kept, or the stored case would come and go.
    /// Each such run is dear, so a hang is first shrunk under a short limit, and checked once.
    fn shrink_time_limit(&mut self, solution: usize, finding: &mut Finding) -> Result<(), Error> {
        let limits = self.jury.limits;
        // The backstop for a sleeper is twice the limit as it is.
        let doubled = Limits {
            cpu: limits.cpu * if finding.failure.run.ending == Ending::Idle { 1 } else { 2 },
            ..limits
        };
        for stage in [Limits { cpu: HANG, ..limits }, doubled].into_iter().skip((doubled.cpu <= HANG).into())
        {
            let mut shrinking =
                Shrinking::new(self, solution, finding.failure.clone(), Conditions::warm(stage));
            (shrinking.expects_hang, shrinking.time) =
                (stage != doubled, (limits.cpu * 8).clamp(MOST_TIME / 6, MOST_TIME));
            let Shrinking { best, runs, cut, .. } = shrinking.run();
            finding.shrink_runs += runs;
            let mut holds = true;
            if best.input != finding.failure.input {
                // Bisection ends right at the doubled limit, where a second run could go either way.
                let cpu = if stage == doubled { (limits.cpu + doubled.cpu) / 2 } else { doubled.cpu };
                let check = Conditions::plain(Limits { cpu, ..limits });
                match self.jury.attempt(solution, &best.input, &best.answer, check)? {
                    Attempt::Failed(failure) if failure.verdict == Verdict::TimeLimit => {
                        finding.failure = Failure { flaky: best.flaky, ..failure }
                    }
                    _ => holds = false,
                }
            }
            if stage == doubled || (holds && cut != Some(Cut::NearLimit)) {
                let unsteady = "A smaller input was too slow once, but not when run again.";
                finding.notes.extend(if holds { cut.and_then(note) } else { Some(unsteady.into()) });
                break;
            }
        }
        unless_interrupted()
    }
}

fn note(cut: Cut) -> Option<String> {
    let reason = match cut {
        Cut::NearLimit => return None,
        Cut::Runs => "used up its runs",
        Cut::Time => "ran out of time",
        Cut::Polishing => "ran out of time for its last long shots",
        Cut::Interrupt => "was interrupted",
    };
    Some(format!(
        "Shrinking {reason}, so a smaller input may exist; `disprove shrink` goes on from a saved one."
    ))
}
