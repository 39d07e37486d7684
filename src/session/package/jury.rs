//! Decides the answer to an input that is no test, by asking a package's accepted submissions and brute forces.
//!
//! An answer that the user stored outranks them all. Otherwise each group of jurors that agree is weighed, and a
//! brute force outweighs one accepted submission. No number of accepted submissions outweighs a brute force: they may
//! share a mistake, so that is a dispute.

use std::collections::HashMap;
use std::path::PathBuf;

use super::Grading;
use crate::corpus::{self, Corpus, Stored};
use crate::judge::{Answer, Attempt, Failure, Judge, Settings};
use crate::model::{Error, Fault, Verdict};
use crate::problem::package::{Package, Selection, Submission};
use crate::sys::unless_interrupted;

pub const NEEDS_ANSWER_FILES: &str =
    "the output validator needs something in an answer file that no submission prints";

pub struct Jury<'p> {
    package: &'p Package,
    /// It has every submission that was built, and no validator.
    pub(super) judge: Judge,
    /// The accepted submissions come first, and of those the fastest.
    jurors: Vec<Juror<'p>>,
    /// The answers that the user has stored, by their inputs.
    known: HashMap<Vec<u8>, Vec<u8>>,
    /// Whether a crash counts. Under a guess that no validator checks, it more likely means an illegal input.
    inputs_are_legal: bool,
    /// Whether no submission's output can stand in for an answer file.
    pub(super) needs_answer_files: bool,
}

#[derive(Clone, Copy)]
struct Juror<'p> {
    submission: &'p Submission,
    /// Its position among the judge's solutions.
    solution: usize,
}

type Vote<'p> = (Juror<'p>, Vec<u8>);

pub struct Ruling<'p> {
    pub decision: Decision<'p>,
    /// The jurors that are shown to be wrong on the input.
    pub failures: Vec<(&'p Submission, Failure)>,
}

pub enum Decision<'p> {
    /// `support` are the jurors that give this answer.
    Settled {
        answer: Vec<u8>,
        support: Vec<&'p Submission>,
    },
    Disputed {
        fault: Fault,
        parties: Vec<&'p Submission>,
    },
    /// No juror finishes, or the problem is interactive, where two dialogues may differ and both be right.
    Unanswered,
}

impl<'p> Grading<'p> {
    /// The accepted submissions that pass the tests, and the brute forces that get none wrong. With `-r` there are none.
    pub fn jury(&self) -> Result<Jury<'p>, Error> {
        let (plan, package) = (self.plan, self.package);
        let mut rows = Vec::from_iter(self.rows.iter().filter(|row| {
            let is_sound_brute_force = row.submission.is_brute_force()
                && row.error.is_none()
                && !row.has_wrong_answer
                && plan.interactor.is_none();
            package.chooses_reference
                && (is_sound_brute_force || (row.submission.is_trusted() && row.has_passed()))
        }));
        rows.sort_by_key(|row| {
            let own = row.submission;
            if own.is_trusted() {
                (false, own.selection == Selection::Named, row.total)
            } else {
                (true, false, Default::default())
            }
        });
        let jurors =
            rows.iter().filter_map(|row| Some(Juror { submission: row.submission, solution: row.solution? }));
        let mut distinct: Vec<Juror> = Vec::new();
        for juror in jurors {
            if !distinct.iter().any(|other| other.submission.is_twin_of(juror.submission)) {
                distinct.push(juror);
            }
        }
        let known = self.stored()?.into_iter().filter(|(_, case)| case.has_own_answer());
        let mut jury = Jury {
            package,
            judge: Judge { validators: Vec::new(), ..self.judge.clone() },
            jurors: distinct,
            known: known.filter_map(|(_, case)| Some((case.input, case.answer?))).collect(),
            inputs_are_legal: plan.guesser().is_none() || plan.is_validated_package(),
            needs_answer_files: false,
        };
        jury.needs_answer_files = !jury.passes_smallest_test(|output| Answer::Given(output.into()));
        Ok(jury)
    }

    /// The stored cases that can be read. A session's replay tells of the others.
    pub(super) fn stored(&self) -> Result<Vec<(PathBuf, Stored)>, Error> {
        let paths = self.plan.corpus.as_ref().map_or(Ok(Vec::new()), Corpus::inputs)?;
        Ok(paths.into_iter().filter_map(|path| corpus::load(&path).ok()?.map(|case| (path, case))).collect())
    }
}

impl<'p> Jury<'p> {
    /// The accepted submissions that have not been shown wrong, with the best reference first.
    pub(super) fn accepted(&self) -> impl Iterator<Item = &'p Submission> {
        self.jurors.iter().map(|juror| juror.submission).filter(|submission| submission.is_trusted())
    }

    pub(super) fn brute_forces(&self) -> Vec<&'p Submission> {
        self.jurors
            .iter()
            .map(|juror| juror.submission)
            .filter(|submission| !submission.is_trusted())
            .collect()
    }

    /// For ruling on what a search has seen, where a second run must show whether a program is flaky.
    pub(super) fn without_cache(mut self) -> Self {
        self.judge.solutions.iter_mut().for_each(|solution| solution.cache = None);
        self
    }

    pub(super) fn dismiss(&mut self, submission: &Submission) {
        self.jurors.retain(|juror| juror.submission.name != submission.name);
    }

    /// Whether the best reference fails on a stored case.
    pub(super) fn is_refuted_by(&mut self, case: &Stored) -> bool {
        let Some(first) = self.jurors.first().filter(|juror| juror.submission.is_trusted()) else {
            return false;
        };
        let answer = case.answer.as_deref().map_or(Answer::Unchecked, |answer| Answer::Given(answer.into()));
        let attempt =
            self.judge.attempt(first.solution, &case.input, &answer, Settings::fast(self.judge.limits));
        matches!(attempt, Ok(Some(Attempt::Failed(_))))
    }

    /// Whether the best reference passes the smallest test when the answer file is replaced by what `answer` makes of
    /// its output. An interactor gets an empty one.
    pub(super) fn passes_smallest_test(&self, answer: impl Fn(&[u8]) -> Answer) -> bool {
        let smallest = self.package.tests.iter().min_by_key(|test| test.bytes());
        let first = self.jurors.first().filter(|juror| juror.submission.is_trusted());
        let (Some(juror), Some((test, Ok(input)))) = (first, smallest.map(|test| (test, test.input())))
        else {
            return true;
        };
        let mut judge = self.judge.clone();
        if judge.judging_programs().next().is_none() {
            return true;
        }
        self.package.configure(&mut judge, Some(test));
        let settings = Settings::plain(judge.limits);
        let attempt = match judge.attempt(juror.solution, &input, &Answer::Unchecked, settings) {
            Ok(Some(Attempt::Passed(run))) if judge.interactor.is_none() => {
                judge.attempt(juror.solution, &input, &answer(&run.stdout), settings)
            }
            first => first,
        };
        matches!(attempt, Ok(Some(Attempt::Passed(_))) | Err(Error::Stopped))
    }

    /// Puts a valid input to every juror. A brute force that was a session's reference is not run again: `said` has its
    /// answer there, where it had more time and was checked for soundness, or `None` if the session took no answer from it.
    pub(super) fn rule(
        &mut self,
        input: &[u8],
        said: Option<(&Submission, Option<&[u8]>)>,
    ) -> Result<Ruling<'p>, Error> {
        let (settings, mut votes, mut failures) =
            (Settings::plain(self.judge.limits), Vec::new(), Vec::new());
        // With an output as its own answer, a checker that can tell right from wrong by itself still does.
        let alone = if self.needs_answer_files || self.judge.interactor.is_some() {
            Answer::Unchecked
        } else {
            Answer::OwnOutput
        };
        for &juror in &self.jurors {
            let Juror { submission, solution } = juror;
            if let Some((_, output)) =
                said.filter(|(who, _)| who.name == submission.name && !who.is_trusted())
            {
                votes.extend(output.map(|output| (juror, output.to_vec())));
                continue;
            }
            let attempt = match self.judge.attempt(solution, input, &alone, settings) {
                // An interactor that breaks on this input leaves the juror with no vote.
                Err(Error::Fault(_)) => None,
                attempt => attempt?,
            };
            match attempt {
                Some(Attempt::Passed(run)) => votes.push((juror, run.stdout)),
                Some(Attempt::Failed(failure))
                    if submission.is_trusted() || failure.verdict == Verdict::WrongAnswer =>
                {
                    failures.extend(self.inputs_are_legal.then_some((submission, *failure)));
                }
                _ => {}
            }
        }
        if self.judge.interactor.is_some() {
            return Ok(Ruling { decision: Decision::Unanswered, failures });
        }
        let answer = match self.known.get(input).cloned().or_else(|| self.weightiest(input, &votes)) {
            Some(answer) => answer,
            None if votes.is_empty() => return Ok(Ruling { decision: Decision::Unanswered, failures }),
            None => {
                return unless_interrupted().map(|()| Ruling { decision: dispute(input, &votes), failures });
            }
        };
        let mut support = Vec::new();
        for (Juror { submission, solution }, output) in &votes {
            if self.agree(input, &answer, output) {
                support.push(*submission);
                continue;
            }
            match self.judge.attempt(*solution, input, &Answer::Given(answer[..].into()), settings) {
                Ok(Some(Attempt::Failed(failure))) if failure.verdict == Verdict::WrongAnswer => {
                    failures.push((*submission, *failure));
                }
                // The checker may have found this output better than the answer, or the program may be flaky.
                _ => {
                    return unless_interrupted()
                        .map(|()| Ruling { decision: dispute(input, &votes), failures });
                }
            }
        }
        Ok(Ruling { decision: Decision::Settled { answer, support }, failures })
    }

    /// The answer to a valid input, where it is sure enough to be stored or to become a test's.
    pub fn sure_answer(&mut self, input: &[u8]) -> Result<Vec<u8>, Error> {
        let fault = |seen: String, next_step: &str| Fault::new(seen, next_step).on_input(input);
        if self.needs_answer_files {
            return Err(fault(NEEDS_ANSWER_FILES.into(), "write the answer file yourself").into());
        }
        let Ruling { decision, failures } = self.rule(input, None)?;
        let dissent = failures.iter().find(|(_, failure)| failure.verdict == Verdict::WrongAnswer);
        let fault = match (decision, dissent) {
            (Decision::Disputed { fault, .. }, _) => fault,
            (Decision::Settled { answer, support }, Some((other, failure)))
                if support.len() == 1
                    && failure.contradicted().is_some()
                    && !self.known.contains_key(input) =>
            {
                let (one, other) = (&support[0].name, &other.name);
                fault(
                    format!("only {one} gives this answer, and {other} disagrees"),
                    "check the input by hand, and mend the one that is wrong",
                )
                .with_output(one, &answer)
                .with_output(other, &failure.run.stdout)
            }
            (Decision::Settled { answer, .. }, _) => return Ok(answer),
            (Decision::Unanswered, Some((submission, failure))) => fault(
                format!("the checker rejects the output of {}: {}", submission.name, failure.detail),
                "mend that submission",
            )
            .with_output(&submission.name, &failure.run.stdout),
            (Decision::Unanswered, None) => fault(
                "no accepted submission gives an answer".into(),
                "mend them, or name a reference with -r",
            ),
        };
        Err(fault.into())
    }

    /// Whether it decides the answers. With `-r`, or beside an interactor, the reference does.
    pub fn gives_answers(&self) -> bool {
        self.package.chooses_reference && self.judge.interactor.is_none()
    }

    /// The output with the most weight behind it, unless the votes leave a dispute.
    fn weightiest(&mut self, input: &[u8], votes: &[Vote<'p>]) -> Option<Vec<u8>> {
        let mut group_of = |answer: &[u8]| -> Vec<usize> {
            (0..votes.len()).filter(|&other| self.agree(input, answer, &votes[other].1)).collect()
        };
        let groups: Vec<_> = votes.iter().map(|(_, output)| group_of(output)).collect();
        let weight = |at: usize| groups[at].iter().map(|&member| votes[member].0.weight()).sum::<u32>();
        let best = (0..votes.len()).rev().max_by_key(|&at| weight(at))?;
        let is_tied = (0..votes.len()).any(|at| !groups[best].contains(&at) && weight(at) == weight(best));
        let is_brute_force = |at: usize| !votes[at].0.submission.is_trusted();
        let defies_brute_force =
            (0..votes.len()).any(is_brute_force) && !groups[best].iter().any(|&at| is_brute_force(at));
        (!is_tied && !defies_brute_force).then(|| votes[best].1.clone())
    }

    /// A checker may reject an output that is worse than the answer, and give up on one that is better, so both ways are tried.
    pub(super) fn agree(&mut self, input: &[u8], one: &[u8], other: &[u8]) -> bool {
        let settings = Settings::plain(self.judge.limits);
        [(one, other), (other, one)].into_iter().all(|(answer, output)| {
            matches!(self.judge.rejects(input, Some(answer), output, settings), Ok(false))
        })
    }
}

impl Juror<'_> {
    /// A slow submission whose label allows it a wrong answer too, as in a legacy package, outweighs nobody.
    fn weight(self) -> u32 {
        let expectation = &self.submission.expectation;
        if expectation.must_pass() || expectation.permits_on_new_input(Verdict::WrongAnswer) { 2 } else { 3 }
    }
}

fn dispute<'p>(input: &[u8], votes: &[Vote<'p>]) -> Decision<'p> {
    let mut sides: Vec<(Vec<&str>, &[u8])> = Vec::new();
    for (juror, output) in votes {
        match sides.iter_mut().find(|(_, said)| said.trim_ascii() == output.trim_ascii()) {
            Some((names, _)) => names.push(&juror.submission.name),
            None => sides.push((vec![&juror.submission.name], output)),
        }
    }
    let names: Vec<_> = sides.iter().map(|(names, _)| names.join(" and ")).collect();
    let seen = format!("submissions disagree, and either side may be wrong: {}", names.join(" against "));
    let fault =
        Fault::new(seen, "work out the answer by hand, and mend or relabel the submissions that miss it");
    let fault = names
        .iter()
        .zip(&sides)
        .fold(fault.on_input(input), |fault, (name, (_, said))| fault.with_output(name, said));
    Decision::Disputed { fault, parties: votes.iter().map(|(juror, _)| juror.submission).collect() }
}
