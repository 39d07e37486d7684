//! Puts what a search has seen to the jury, and acts on its rulings.

use std::path::PathBuf;

use super::jury::{Decision, Jury, Ruling};
use super::{Grading, findings};
use crate::corpus::{self, Provenance, Retention};
use crate::judge::Settings;
use crate::model::{Error, Origin, Seed};
use crate::problem::package::Submission;
use crate::session::{Outcome, Status};
use crate::triage::Finding;

pub struct Review<'s, 'p> {
    pub grading: &'s Grading<'p>,
    pub jury: Jury<'p>,
    /// Those of the whole command.
    pub outcomes: &'s mut Vec<Outcome>,
    pub seed: Seed,
}

impl<'p> Review<'_, 'p> {
    /// Has the jury rule on each stored case that the reference fails, or that an earlier run left in dispute.
    pub fn stored_cases(&mut self) -> Result<(), Error> {
        let mut judge = self.grading.judge.clone();
        for (path, case) in self.grading.stored()? {
            let is_open = case.answer.is_none() && !case.is_beyond_reference() && self.jury.gives_answers();
            if !self.jury.needs_answer_files
                && (is_open || self.jury.is_refuted_by(&case))
                && self.grading.plan.admit_stored(&path, &case).is_ok()
                && judge.refusal(&case.input, Settings::fast(judge.limits))?.is_none()
            {
                let ruling = self.jury.rule(&case.input, None)?;
                let place = Place { origin: Origin::Corpus(path.clone()), saved: Some(path), seen: None };
                self.enforce(&case.input, ruling, place)?;
            }
        }
        Ok(())
    }

    /// Has the jury rule on each input that a session failed or left unexplained, and takes from `found` what the
    /// rulings overturn or explain. Returns the inputs on which the session's reference is wrong.
    pub fn session(
        &mut self,
        found: &mut [Outcome],
        reference: Option<&Submission>,
    ) -> Result<Vec<(Vec<u8>, Origin)>, Error> {
        // All rulings come before any juror is dismissed, so that each input is put to the same jury.
        let mut rulings: Vec<(Vec<u8>, Ruling<'p>, Place)> = Vec::new();
        let mut judge = self.grading.judge.clone();
        for outcome in found.iter() {
            for (input, place) in doubts(outcome) {
                // A fault may be the validator's own, and then its input is not known to be valid.
                let mut is_valid = || matches!(judge.refusal(input, Settings::fast(judge.limits)), Ok(None));
                if rulings.iter().all(|(known, ..)| known != input) && (place.seen.is_some() || is_valid()) {
                    let said = reference
                        .map(|own| (own, place.seen.as_ref().and_then(|it| it.failure.contradicted())));
                    rulings.push((input.into(), self.jury.rule(input, said)?, place));
                }
            }
        }
        let mut overruled_on = Vec::new();
        for (input, ruling, place) in rulings {
            let is_overruled =
                ruling.failures.iter().any(|(it, _)| reference.is_some_and(|own| own.name == it.name));
            overruled_on.extend(is_overruled.then(|| (input.clone(), place.origin.clone())));
            let note = support_note(&ruling);
            let dispute = if let Decision::Disputed { fault, .. } = &ruling.decision {
                Some(fault.clone())
            } else {
                None
            };
            let is_disputed = dispute.is_some();
            let is_explained = is_disputed || !ruling.failures.is_empty();
            let saved = self.enforce(&input, ruling, place)?;
            for outcome in found.iter_mut() {
                outcome.unexplained.settle(|fault| is_explained && fault.input.as_ref() == Some(&input));
                let is_about_it = match (&outcome.finding, &outcome.status) {
                    (Some(finding), _) => finding.failure.input == input,
                    (None, Status::Error(error)) => is_explained && error.input() == Some(&input),
                    _ => false,
                };
                match outcome.finding.as_mut() {
                    _ if !is_about_it => {}
                    Some(finding)
                        if finding.failure.contradicted().is_none() || !(is_disputed || is_overruled) =>
                    {
                        finding
                            .notes
                            .extend(note.clone().filter(|_| finding.failure.contradicted().is_some()));
                        finding.saved = saved.clone().or(finding.saved.take());
                    }
                    _ => {
                        (outcome.status, outcome.finding) = (Status::Passed, None);
                        dispute.iter().for_each(|fault| outcome.unexplained.add(fault));
                    }
                }
            }
        }
        Ok(overruled_on)
    }

    /// Acts on a ruling: the jurors that lose have failed, a dispute is left open, and the corpus has the right answer
    /// or none. Returns where the input is stored.
    fn enforce(&mut self, input: &[u8], ruling: Ruling<'p>, place: Place) -> Result<Option<PathBuf>, Error> {
        let is_news = !ruling.failures.is_empty() || place.seen.is_some();
        let mut failed = Vec::from_iter(ruling.failures.into_iter().map(|(submission, failure)| {
            let finding = match place.seen.clone() {
                Some(seen) => Finding { failure, saved: None, notes: Vec::new(), ..seen },
                None => Finding::new(failure, place.origin.clone()),
            };
            (submission, finding)
        }));
        let provenance = match failed.first() {
            Some((submission, finding)) => finding.provenance(&submission.name, self.seed),
            None => Provenance {
                guessed: place.seen.as_ref().is_some_and(|it| it.is_guessed),
                ..Provenance::default()
            },
        };
        let saved = match &ruling.decision {
            Decision::Disputed { fault, parties } => {
                findings::leave_open(self.outcomes, fault, |_, name| {
                    parties.iter().any(|it| it.name == name)
                });
                self.store(input, None, provenance, place.saved)?
            }
            Decision::Settled { answer, .. } if is_news || place.saved.is_some() => {
                self.store(input, Some(answer), provenance, place.saved)?
            }
            Decision::Unanswered if is_news && place.saved.is_none() => {
                self.store(input, None, provenance, None)?
            }
            _ => place.saved,
        };
        for (submission, mut finding) in failed.drain(..) {
            finding.saved.clone_from(&saved);
            self.jury.dismiss(submission);
            findings::convict(self.outcomes, submission, finding);
        }
        Ok(saved)
    }

    /// Stores a case with this answer. One that is `saved` already loses an answer of ours that differs.
    fn store(
        &mut self,
        input: &[u8],
        answer: Option<&[u8]>,
        origin: Provenance,
        saved: Option<PathBuf>,
    ) -> Result<Option<PathBuf>, Error> {
        let Some(corpus) = &self.grading.plan.corpus else { return Ok(saved) };
        let path = match saved.filter(|path| path.starts_with(&corpus.folder)) {
            Some(path) => path,
            // A corpus that cannot be written never hides a finding.
            None => match corpus.save(input, answer, origin, Retention::Permanent) {
                Ok(saved) => saved.path,
                Err(_) => return Ok(None),
            },
        };
        let Some(stored) = corpus::load(&path)?.filter(|case| case.input == input && !case.has_own_answer())
        else {
            return Ok(Some(path));
        };
        match (answer, &stored.answer) {
            (Some(answer), Some(kept)) if !self.jury.agree(input, answer, kept) => {
                corpus::replace_answer(&path, &stored, answer)?
            }
            (Some(answer), None) if stored.metadata.is_some() => {
                corpus::replace_answer(&path, &stored, answer)?
            }
            (None, Some(_)) => {
                let path = path.with_extension("ans");
                std::fs::remove_file(&path).map_err(|cause| Error::Write { path, cause })?;
            }
            _ => {}
        }
        Ok(Some(path))
    }
}

/// Where an input that goes to the jury came from.
struct Place {
    origin: Origin,
    saved: Option<PathBuf>,
    /// A session's finding on it.
    seen: Option<Finding>,
}

/// The inputs on which a session has seen a failure, or something that it could not explain.
fn doubts(outcome: &Outcome) -> Vec<(&[u8], Place)> {
    let of_finding =
        outcome.finding.iter().filter(|it| it.saved.is_none() || it.failure.contradicted().is_some()).map(
            |it| {
                (
                    &it.failure.input[..],
                    Place { origin: it.origin.clone(), saved: it.saved.clone(), seen: Some(it.clone()) },
                )
            },
        );
    let of_error = if let Status::Error(error) = &outcome.status { error.input() } else { None };
    let of_faults = outcome.unexplained.faults().iter().filter_map(|fault| fault.input.as_deref());
    let unplaced = |input| (input, Place { origin: Origin::Disputed, saved: None, seen: None });
    of_finding.chain(of_faults.chain(of_error).map(unplaced)).collect()
}

fn support_note(ruling: &Ruling) -> Option<String> {
    let Decision::Settled { support, .. } = &ruling.decision else { return None };
    let names: Vec<_> = support.iter().map(|submission| submission.name.as_str()).collect();
    (!names.is_empty()).then(|| format!("The answer is that of {}.", names.join(", ")))
}
