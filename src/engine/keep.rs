//! Stores a finding in the corpus. A corpus that cannot be written never hides the finding.

use super::outcome::{Failure, Finding, Origin};
use super::session::Session;
use crate::corpus::{Provenance, Saved, portable};
use crate::model::Seed;

impl Session<'_> {
    pub(super) fn save(&mut self, solution: usize, finding: &Finding) -> Option<Saved> {
        let (corpus, failure) = (self.problem.corpus.as_ref()?, &finding.failure);
        let provenance = Provenance {
            own_layout: self.has_generator_program() && self.problem.has_own_layout(&failure.input),
            ..finding.provenance(&self.jury.solutions[solution].name, self.seed)
        };
        let saved = corpus.save(&failure.input, failure.answer.text(), provenance);
        saved.map_err(|error| self.warn(format!("the failure could not be saved: {error}"))).ok()
    }

    /// The shrunk case takes the place of the one that was saved in case shrinking never ended.
    pub(super) fn save_refined(&mut self, solution: usize, finding: &mut Finding, original: &Failure) {
        let is_shrunk = finding.failure.input != original.input;
        if !is_shrunk
            && (finding.failure.answer == original.answer || matches!(finding.origin, Origin::Corpus(_)))
        {
            return;
        }
        let saved = self.save(solution, finding).map(|saved| saved.path);
        let first = std::mem::replace(&mut finding.saved, saved);
        let may_differ_in_rules =
            self.problem.format.is_some() && self.has_generator_program() && finding.origin.case().is_some();
        finding.saved_original =
            first.filter(|_| is_shrunk && (finding.saved.is_none() || may_differ_in_rules));
    }

    fn has_generator_program(&self) -> bool {
        self.generator.is_some_and(|generator| generator.program().is_some())
    }
}

impl Finding {
    pub fn provenance(&self, solution: &str, seed: Seed) -> Provenance {
        let case = self.origin.case();
        let file = match &self.origin {
            Origin::Corpus(path) | Origin::File(path) => Provenance::of_file(path).file,
            _ => None,
        };
        Provenance {
            seed: case.map(|_| seed.0.to_string()),
            case: case.map(|index| index.0),
            file,
            solution: Some(portable(solution)),
            verdict: Some(self.failure.verdict.name().into()),
            beyond_reference: self.failure.answer.is_beyond_reference(),
            own_layout: false,
        }
    }
}
