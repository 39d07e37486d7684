//! Takes one input's suspects to their end: confirmed, saved, refined and reported.

use std::path::PathBuf;

use super::outcome::{Failure, Finding, Origin, Status};
use super::session::Session;
use crate::corpus::{self, Saved};
use crate::model::Error;
use crate::sys::unless_interrupted;

impl Session<'_> {
    /// All are confirmed and on disk before any is shrunk, so that an interrupt loses none.
    pub(super) fn pursue(&mut self, suspects: Vec<(usize, Origin, Failure)>) -> Result<(), Error> {
        let (mut findings, mut stopgap) = (Vec::new(), None::<PathBuf>);
        let mut result = suspects.into_iter().try_for_each(|(solution, origin, suspect)| {
            let Some(failure) = self.confirm(solution, suspect)? else { return Ok(()) };
            self.close(solution, Status::Failed);
            let mut finding = Finding::new(failure, origin);
            let saved = match &finding.origin {
                Origin::Corpus(path) => Some(Saved { path: path.clone(), is_new: false }),
                _ => self.save(solution, &finding),
            };
            if let Some(Saved { path, is_new }) = saved {
                stopgap = stopgap.take().or(is_new.then(|| path.clone()));
                finding.saved = Some(path);
            }
            findings.push((solution, finding));
            Ok(())
        });
        for (solution, mut finding) in findings {
            let original = finding.failure.clone();
            result = result.and(unless_interrupted().and_then(|()| self.refine(solution, &mut finding)));
            self.save_refined(solution, &mut finding, &original);
            stopgap
                .take_if(|path| finding.saved.iter().chain(&finding.saved_original).any(|kept| kept == path));
            self.announce(solution, finding);
        }
        stopgap.iter().for_each(|path| corpus::remove(path));
        result
    }

    fn announce(&mut self, solution: usize, finding: Finding) {
        let failure = &finding.failure;
        if let Some(advice) = failure
            .contradicted()
            .and_then(|expected| self.jury.checker.advice(expected, &failure.run.stdout))
        {
            self.warn_about(solution, advice);
        }
        let outcome = &mut self.outcomes[solution];
        outcome.finding = Some(finding);
        if unless_interrupted().is_err() {
            outcome.status = Status::Interrupted;
        }
        self.watcher.found(outcome);
    }
}
