//! Takes a failure that the search has seen to its end: confirmed, saved, shrunk and saved again.

mod confirm;
mod empty_reference;
mod finding;
mod from_below;
mod guess;
mod layout;
mod oracle;
mod shrink;
mod store;
mod subject;
#[cfg(test)]
mod tests;
mod trust;

use std::time::Duration;

pub use self::finding::Finding;
use self::shrink::Shrinking;
use self::subject::Subject;
pub use self::trust::Distrust;
use self::trust::Trust;
use crate::corpus::Corpus;
use crate::format::Format;
use crate::format::limits::SHRINK_VALUES;
use crate::judge::{Failure, Judge, Runner};
use crate::model::{Clock, Error, Origin, Phase, Progress, Seed};
use crate::problem::{Generator, Problem};
use crate::sys::unless_interrupted;

/// Up to this size, the reference is asked about a crash or limit that was found without it.
pub const SMALL_INPUT: usize = 4096;

pub struct Triage<'t, 'p> {
    pub problem: &'p Problem,
    pub judge: &'t mut Judge,
    pub generator: Option<&'t mut Generator<'p>>,
    /// One for each of the judge's solutions.
    pub notes: &'t mut [TriageState],
    pub seed: Seed,
    pub shrinks: bool,
    pub corpus: Option<&'t Corpus>,
    pub clock: &'t dyn Clock,
    pub progress: &'t dyn Progress,
    /// Builds the reference with run-time checks, where that can be done.
    pub checked_reference: &'t dyn Fn() -> Option<Runner>,
}

/// What triage keeps about one solution from one failure to the next.
#[derive(Clone, Default)]
pub struct TriageState {
    /// The session takes these and prints them.
    pub warnings: Vec<String>,
    /// Set where a failure was dropped because the reference could not be trusted on it.
    pub distrust: Option<Distrust>,
    /// A solution's first time limit that does not come back is put down to the machine.
    has_forgiven_stall: bool,
}

impl Triage<'_, '_> {
    /// Takes the failures of several solutions on one input, and gives `report` each that is real.
    ///
    /// All are confirmed and on disk before any is shrunk, so that a kill loses none.
    pub fn handle_failures(
        &mut self,
        origin: &Origin,
        failures: impl IntoIterator<Item = (usize, Failure)>,
        mut report: impl FnMut(usize, Finding, &mut TriageState),
    ) -> Result<(), Error> {
        let (mut findings, mut result) = (Vec::new(), Ok(()));
        for (solution, seen) in failures {
            match self.confirm(solution, seen, origin) {
                Ok(Some(mut finding)) => {
                    guess::mark_found(self.problem, self.judge, &mut finding);
                    store::save_unshrunk(self, solution, &mut finding);
                    findings.push((solution, finding));
                }
                Ok(None) => {}
                Err(error) => result = result.and(Err(error)),
            }
        }
        let (first_input, mut are_all_saved) =
            (findings.first().map(|(_, finding)| finding.failure.input.clone()), true);
        for (solution, mut finding) in findings {
            let unshrunk = finding.failure.clone();
            result = result.and(unless_interrupted().and_then(|()| self.refine(solution, &mut finding)));
            if self.notes[solution].distrust.is_some() {
                continue;
            }
            store::save_shrunk(self, solution, &mut finding, &unshrunk);
            are_all_saved &= finding.saved.is_some();
            let failure = &finding.failure;
            let advice = failure
                .contradicted()
                .filter(|_| failure.is_of_checker)
                .and_then(|expected| self.judge.checker.advice(expected, &failure.run.stdout));
            self.notes[solution].warnings.extend(advice);
            report(solution, finding, &mut self.notes[solution]);
        }
        if let (Some(corpus), Some(input), true) = (self.corpus, first_input, are_all_saved) {
            corpus.drop_provisional(&input);
        }
        result
    }

    /// A failure that a signal keeps us from confirming is a finding all the same, and says so.
    fn confirm(&mut self, solution: usize, seen: Failure, origin: &Origin) -> Result<Option<Finding>, Error> {
        let subject =
            &mut Subject { judge: self.judge, solution, notes: &mut self.notes[solution], clock: self.clock };
        let confirmed = confirm::confirm(subject, seen.clone()).and_then(|failure| {
            if let (Some(failure), Some(generator)) = (&failure, &mut self.generator) {
                empty_reference::require_reference_output(subject, generator, failure)?;
            }
            Ok(failure)
        });
        match confirmed {
            Err(Error::Stopped) => {
                Ok(Some(Finding { is_confirmed: false, ..Finding::new(seen, origin.clone()) }))
            }
            confirmed => Ok(confirmed?.map(|failure| Finding::new(failure, origin.clone()))),
        }
    }

    /// Improves a finding as far as it can. What it has reached stands, also where it ends in an error.
    fn refine(&mut self, solution: usize, finding: &mut Finding) -> Result<(), Error> {
        let subject =
            &mut Subject { judge: self.judge, solution, notes: &mut self.notes[solution], clock: self.clock };
        let (mut generator, found) = (self.generator.as_deref_mut(), finding.failure.clone());
        if let (Some(generator), Origin::Generated(index)) = (&mut generator, &finding.origin)
            && generator.program().is_some()
            && generator.case(*index, subject.plain())?.case.input != finding.failure.input
        {
            finding.is_repeatable = false;
            subject.notes.warnings.push(Generator::IGNORES_SEED.into());
        }
        let (problem, progress, has_program) =
            (self.problem, self.progress, generator.as_ref().is_some_and(|it| it.program().is_some()));
        let guess = if self.shrinks {
            guess::to_shrink_by(problem, subject, generator.as_deref(), &found.input)?
        } else {
            None
        };
        let format = guess.as_ref().map_or(&problem.format, |guess| &guess.format).as_ref();
        let shrinks = is_shrinkable(subject, format, finding)? && self.shrinks;
        // A grown case may be past what the reference was written for, which is better learnt before a long shrink.
        let may_be_false =
            matches!(finding.origin, Origin::Explored { .. }) && found.contradicted().is_some();
        for is_brief in [true, false].into_iter().skip((!may_be_false).into()) {
            let mut shrinking = Shrinking {
                subject,
                problem,
                format,
                generator: generator.as_deref_mut(),
                progress,
                is_brief,
                is_unfinished: false,
            };
            if shrinks {
                guess::shrink_under(guess.as_deref(), &mut shrinking, finding)?;
            }
            let is_unfinished = shrinking.is_unfinished;
            let build = || {
                progress.begin(Phase::CheckingReference);
                (self.checked_reference)()
            };
            match trust::check_reference(subject, problem, generator.as_deref_mut(), &build, &found, finding)?
            {
                Trust::Lost(distrust) => {
                    subject.notes.distrust = Some(distrust);
                    return Ok(());
                }
                Trust::Kept { note } if !is_unfinished => {
                    finding.notes.extend(note);
                    break;
                }
                Trust::Kept { .. } => {}
            }
        }
        finding.notes.extend(match (format, has_program) {
            _ if !shrinks || guess.is_some() => None,
            (None, false) => Some("It was not shrunk: that needs a format file.".into()),
            (None, true) => Some("Only other seeds were tried. A format file of a few lines, given as PROBLEM, lets an input be shrunk to its minimum.".into()),
            (Some(_), true) if finding.failure.input != found.input => Some("Shrinking keeps only what the format and the validator promise. If the generator keeps to further rules, check the input against them.".into()),
            (Some(_), _) => None,
        });
        let failure = &mut finding.failure;
        if failure.answer.is_beyond_reference() && failure.input.len() <= SMALL_INPUT {
            let briefly = subject.plain().with_reference_time(Duration::from_secs(1));
            let answer = subject.judge.answer(&failure.input, briefly).map(|evaluation| evaluation.answer);
            if let Some(answer) = answer.ok().filter(|answer| !answer.is_beyond_reference()) {
                failure.answer = answer;
            }
        }
        failure.flaky = confirm::is_flaky(subject, failure)?;
        Ok(())
    }

    fn has_generator_program(&self) -> bool {
        self.generator.as_ref().is_some_and(|generator| generator.program().is_some())
    }
}

/// Where the case cannot be shrunk, a note in the finding says why.
fn is_shrinkable(
    subject: &mut Subject,
    format: Option<&Format>,
    finding: &mut Finding,
) -> Result<bool, Error> {
    let failure = &finding.failure;
    if let Some(format) = format {
        let Some(reading) =
            format.read(&failure.input).ok().filter(|reading| reading.values <= SHRINK_VALUES)
        else {
            finding.notes.push(format!(
                "An input of more than {} million values is not shrunk.",
                SHRINK_VALUES / 1_000_000
            ));
            return Ok(false);
        };
        if !layout::holds_in_format_layout(subject, format, &reading.text, finding)? {
            return Ok(false);
        }
    }
    let lacks_answers = finding.failure.contradicted().is_some() && subject.judge.reference.is_none();
    if lacks_answers {
        finding.notes.push(
            "It was not shrunk: only a reference (-r) could give the answers to smaller inputs.".into(),
        );
    }
    Ok(!lacks_answers)
}
