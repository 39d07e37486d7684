//! Takes a failure that the search has seen to its end: confirmed, saved, shrunk and saved again.

mod confirm;
mod finding;
mod oracle;
mod shrink;
mod shrinkable;
mod subject;
#[cfg(test)]
mod tests;

use std::path::PathBuf;
use std::time::Duration;

pub use self::finding::Finding;
use self::shrink::Shrinking;
use self::subject::Subject;
use crate::corpus::{self, Corpus, Provenance, Saved};
use crate::judge::{Failure, Judge};
use crate::model::{Clock, Error, Origin, Progress, Seed};
use crate::problem::{Generator, Problem};
use crate::sys::unless_interrupted;

/// Up to this size, the reference is asked about a crash or limit that was found without it.
pub const SMALL_INPUT: usize = 4096;

pub struct Triage<'t, 'p> {
    pub problem: &'p Problem,
    pub judge: &'t mut Judge,
    pub generator: Option<&'t mut Generator<'p>>,
    /// One for each of the judge's solutions.
    pub notes: &'t mut [Notes],
    pub seed: Seed,
    pub shrinks: bool,
    pub corpus: Option<&'t Corpus>,
    pub clock: &'t dyn Clock,
    pub progress: &'t dyn Progress,
}

/// What triage keeps about one solution from one failure to the next.
#[derive(Clone, Default)]
pub struct Notes {
    /// Until someone takes them.
    pub warnings: Vec<String>,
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
        mut report: impl FnMut(usize, Finding, &mut Notes),
    ) -> Result<(), Error> {
        // The unshrunk input, if we are the first to save it. It goes once the shrunk ones are saved.
        let (mut findings, mut provisional) = (Vec::new(), None::<PathBuf>);
        let mut result = failures.into_iter().try_for_each(|(solution, seen)| {
            let Some(failure) = confirm::confirm(&mut self.subject(solution), seen)? else { return Ok(()) };
            let mut finding = Finding::new(failure, origin.clone());
            let saved = match origin {
                Origin::Corpus(path) => Some(Saved { path: path.clone(), is_new: false }),
                _ => self.save(solution, &finding),
            };
            if let Some(Saved { path, is_new }) = saved {
                provisional = provisional.take().or(is_new.then(|| path.clone()));
                finding.saved = Some(path);
            }
            findings.push((solution, finding));
            Ok(())
        });
        for (solution, mut finding) in findings {
            let original = finding.failure.clone();
            result = result.and(unless_interrupted().and_then(|()| self.refine(solution, &mut finding)));
            self.save_refined(solution, &mut finding, &original);
            provisional
                .take_if(|path| finding.saved.iter().chain(&finding.saved_original).any(|kept| kept == path));
            let failure = &finding.failure;
            let advice = failure
                .contradicted()
                .and_then(|expected| self.judge.checker.advice(expected, &failure.run.stdout));
            self.notes[solution].warnings.extend(advice);
            report(solution, finding, &mut self.notes[solution]);
        }
        provisional.iter().for_each(|path| corpus::remove(path));
        result
    }

    fn subject(&mut self, solution: usize) -> Subject<'_> {
        Subject { judge: self.judge, solution, notes: &mut self.notes[solution], clock: self.clock }
    }

    /// Improves a finding as far as it can. What it has reached stands, also where it ends in an error.
    fn refine(&mut self, solution: usize, finding: &mut Finding) -> Result<(), Error> {
        let subject =
            &mut Subject { judge: self.judge, solution, notes: &mut self.notes[solution], clock: self.clock };
        let mut generator = self.generator.as_deref_mut();
        if let (Some(generator), Origin::Generated(index)) = (&mut generator, &finding.origin)
            && generator.program().is_some()
            && generator.case(*index, subject.plain())?.input != finding.failure.input
        {
            finding.is_repeatable = false;
            let warning = "the generator ignores its seed (its last argument), so --seed cannot repeat a run";
            subject.notes.warnings.push(warning.into());
        }
        if self.shrinks && shrinkable::is_shrinkable(subject, self.problem.format.as_ref(), finding)? {
            Shrinking { subject, problem: self.problem, generator, progress: self.progress }
                .shrink(finding)?;
        }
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

    /// A corpus that cannot be written never hides the finding.
    fn save(&mut self, solution: usize, finding: &Finding) -> Option<Saved> {
        let (corpus, failure) = (self.corpus?, &finding.failure);
        let provenance = Provenance {
            own_layout: self.has_generator_program() && self.problem.has_own_layout(&failure.input),
            ..finding.provenance(&self.judge.solutions[solution].name, self.seed)
        };
        let saved = corpus.save(&failure.input, failure.answer.text(), provenance);
        let warnings = &mut self.notes[solution].warnings;
        saved.map_err(|error| warnings.push(format!("the failure could not be saved: {error}"))).ok()
    }

    /// The shrunk case takes the place of the one that was saved in case shrinking never ended.
    fn save_refined(&mut self, solution: usize, finding: &mut Finding, original: &Failure) {
        let is_shrunk = finding.failure.input != original.input;
        if !is_shrunk
            && (finding.failure.answer == original.answer || matches!(finding.origin, Origin::Corpus(_)))
        {
            return;
        }
        let saved = self.save(solution, finding).map(|saved| saved.path);
        let first = std::mem::replace(&mut finding.saved, saved);
        // The format may allow more than a generator program makes, so only the original is surely legal.
        let may_differ_in_rules =
            self.problem.format.is_some() && self.has_generator_program() && finding.origin.case().is_some();
        finding.saved_original =
            first.filter(|_| is_shrunk && (finding.saved.is_none() || may_differ_in_rules));
    }

    fn has_generator_program(&self) -> bool {
        self.generator.as_ref().is_some_and(|generator| generator.program().is_some())
    }
}
