//! Looks beyond a package's tests: for an input that breaks an accepted submission, or catches a wrong one.

use std::time::Duration;

use super::matrix::Row;
use super::vote::{self, Vote};
use super::{Grading, Part};
use crate::corpus::{self, Corpus, Stored};
use crate::judge::{Answer, AnswerFrom, Attempt, Judge, Settings};
use crate::model::{Case, Error, Origin};
use crate::problem::package::{Selection, Submission};
use crate::problem::{Problem, ProgramSpec};
use crate::search::Proposal;
use crate::session::{Outcome, Status};
use crate::triage::Finding;

/// A test that is larger than this is reported as it is.
const MOST_SHRUNK_BYTES: usize = 8 << 20;

impl<'p> Grading<'p> {
    /// The problem with its time limit and reference settled, and these solutions but for the reference.
    pub fn settled<'s>(&mut self, solutions: impl Iterator<Item = &'s Submission>) -> Result<Problem, Error> {
        let voters = self.voters()?;
        Ok(self.problem_for(solutions, &voters))
    }

    /// Brings the `outcomes` up to date, and returns the problem that was searched with the time that this took.
    /// `session` tries some cases and then searches, for a time.
    pub fn search(
        &mut self,
        outcomes: &mut [Outcome],
        time: Option<Duration>,
        mut session: impl FnMut(&Problem, Vec<Proposal>, Option<Duration>) -> (Vec<Outcome>, Duration),
    ) -> Result<(Problem, Duration), Error> {
        let (mut voters, mut spent) = (self.voters()?, Duration::ZERO);
        let (targets, mut first_cases) = self.targets();
        loop {
            let problem = self.problem_for(targets.iter().copied(), &voters);
            if let Some(why) = self.obstacle(&problem, voters.first().copied()) {
                outcomes.iter_mut().for_each(|outcome| outcome.notes.push(why.into()));
                return Ok((problem, spent));
            }
            // A search with another reference still gets a fair part of the time.
            let left = time.map(|time| time.saturating_sub(spent).max(time / 4));
            let (mut found, took) = session(&problem, first_cases.clone(), left);
            spent += took;
            let disputed = self.review(&mut found, &mut voters, outcomes)?;
            if disputed.is_empty() || voters.is_empty() {
                merge(outcomes, found, problem.options.reference.as_ref().filter(|_| disputed.is_empty()));
                return Ok((problem, spent));
            }
            first_cases.extend(disputed);
        }
    }

    /// Why there is to be no search, if so. `best` is the first of the voters.
    fn obstacle(&mut self, problem: &Problem, best: Option<usize>) -> Option<&'static str> {
        if problem.options.solution.is_empty() {
            Some("No search was needed: there is no other accepted submission, nor a wrong one to catch.")
        } else if problem.options.reference.is_none() && problem.needs_reference() {
            Some("No search was possible: no accepted submission passes the tests, to be the reference.")
        } else if !problem.can_generate()
            && problem.corpus.iter().flat_map(Corpus::inputs).flatten().next().is_none()
        {
            Some("No search was possible: there is no format. Write one, as input.fmt in the package.")
        } else if best.is_some_and(|best| self.needs_answer_files(best)) {
            Some(
                "No search was possible: the output validator needs something in an answer file that no submission prints.",
            )
        } else {
            None
        }
    }

    /// A new input has no answer file. The reference's output stands in for one, or nothing does beside an interactor.
    fn needs_answer_files(&mut self, accepted: usize) -> bool {
        let smallest = self.package.tests.iter().min_by_key(|test| test.bytes());
        let Some((test, Ok(input))) = smallest.map(|test| (test, test.input())) else { return false };
        let mut judge = Judge { validators: Vec::new(), ..self.judge.clone() };
        self.package.configure(&mut judge, Some(test));
        let (settings, is_interactive) = (Settings::plain(judge.limits), judge.interactor.is_some());
        let answer = match judge.attempt(accepted, &input, &Answer::Unchecked, settings) {
            Ok(Some(Attempt::Passed(run))) if !is_interactive => Answer::Given(run.stdout.into()),
            first => {
                return is_interactive
                    && !matches!(first, Ok(Some(Attempt::Passed(_))) | Err(Error::Stopped));
            }
        };
        !matches!(
            judge.attempt(accepted, &input, &answer, settings),
            Ok(Some(Attempt::Passed(_))) | Err(Error::Stopped)
        )
    }

    /// The accepted submissions that pass the tests, as positions among the judge's solutions. The best reference is first.
    fn voters(&mut self) -> Result<Vec<usize>, Error> {
        if !self.package.chooses_reference {
            return Ok(Vec::new());
        }
        let paths = self.problem.corpus.as_ref().map_or(Ok(Vec::new()), |corpus| corpus.inputs())?;
        let stored: Vec<Stored> = paths.iter().filter_map(|path| corpus::load(path).ok()?).collect();
        let mut rows: Vec<&Row> =
            self.rows.iter().filter(|row| row.submission.is_trusted() && row.has_passed()).collect();
        rows.sort_by_key(|row| (row.submission.selection == Selection::Named, row.total));
        let mut voters: Vec<usize> = rows.iter().filter_map(|row| row.solution).collect();
        // One that an earlier run has found fault with gives way to the next.
        let (settings, judge) = (Settings::fast(self.judge.limits), &mut self.judge);
        let mut is_refuted = |voter: usize| {
            stored.iter().any(|case| {
                let answer =
                    case.answer.as_deref().map_or(Answer::Unchecked, |answer| Answer::Given(answer.into()));
                matches!(judge.attempt(voter, &case.input, &answer, settings), Ok(Some(Attempt::Failed(_))))
            })
        };
        if let Some(best) = voters.iter().position(|&voter| !is_refuted(voter)) {
            voters[..=best].rotate_right(1);
        }
        Ok(voters)
    }

    fn submission(&self, solution: usize) -> Option<&'p Submission> {
        self.rows.iter().find(|row| row.solution == Some(solution)).map(|row| row.submission)
    }

    fn problem_for<'s>(&self, solutions: impl Iterator<Item = &'s Submission>, voters: &[usize]) -> Problem {
        let reference = match self.package.chooses_reference {
            true if !self.problem.needs_reference() => None,
            true => voters.first().and_then(|&first| self.submission(first)?.program.clone().ok()),
            false => self.problem.options.reference.clone(),
        };
        let is_reference = |spec: &ProgramSpec| reference.as_ref().is_some_and(|it| it.text == spec.text);
        let solutions =
            solutions.filter_map(|it| it.program.clone().ok()).filter(|spec| !is_reference(spec)).collect();
        self.problem.with_programs(solutions, reference, Some(self.time_limit()))
    }

    /// The submissions to search for, and the tests that some of them fail, which are to be shrunk.
    fn targets(&self) -> (Vec<&'p Submission>, Vec<Proposal>) {
        let (mut targets, mut tests) = (Vec::new(), Vec::new());
        for Row { submission, failure, .. } in self.rows.iter().filter(|row| row.error.is_none()) {
            let (must_pass, must_fail) =
                (submission.expectation.must_pass(), submission.expectation.must_fail());
            match (submission.selection, failure) {
                (Selection::LeftOut, _) => {}
                (_, None) if must_pass || must_fail => targets.push(*submission),
                (selection, Some((test, failure))) if must_pass || selection == Selection::Named => {
                    let is_read =
                        self.problem.format.as_ref().is_some_and(|it| it.read(&failure.input).is_ok());
                    if is_read && failure.input.len() <= MOST_SHRUNK_BYTES {
                        targets.push(*submission);
                        tests.push(proposal(&failure.input, Origin::Sample(test.path.clone())));
                    }
                }
                _ => {}
            }
        }
        (targets, tests)
    }

    /// Puts what a session has found to the vote. Where the reference loses, it leaves the voters, and the inputs
    /// on which it lost are returned.
    fn review(
        &mut self,
        found: &mut [Outcome],
        voters: &mut Vec<usize>,
        outcomes: &mut [Outcome],
    ) -> Result<Vec<Proposal>, Error> {
        let (mut disputed, mut successor) = (Vec::new(), None);
        let Some(reference) = voters.first().and_then(|&first| self.submission(first)) else {
            return Ok(disputed);
        };
        for outcome in found.iter_mut().filter(|_| self.problem.needs_reference()) {
            let (input, origin) = match (&outcome.finding, &outcome.status) {
                (Some(it), Status::Failed) if it.failure.contradicted().is_some() => {
                    (&it.failure.input[..], it.origin.clone())
                }
                (None, Status::Error(error)) if let Some(input) = error.input() => (input, Origin::Disputed),
                _ => continue,
            };
            let again = proposal(input, origin);
            if disputed.iter().any(|known: &Proposal| known.case == again.case) {
                continue;
            }
            match (vote::hold(&mut self.judge, voters, input), &mut outcome.finding) {
                (Ok(Vote::Stands { support }), Some(finding)) if voters.len() > 1 && support > 0 => {
                    finding.notes.push(format!(
                        "The answer is that of {}. Of {} accepted submissions, {support} give it.",
                        reference.name,
                        voters.len()
                    ))
                }
                (Ok(Vote::Outvoted { winner, answer }), finding) => {
                    if let Some(path) = finding.as_ref().and_then(|finding| finding.saved.as_ref())
                        && let Some(stored) = corpus::load(path)?
                    {
                        corpus::replace_answer(path, &stored, &answer)?;
                    }
                    successor.get_or_insert(winner);
                    disputed.push(again);
                }
                // Under a guess that no validator checks, a crash more likely means an illegal input.
                (Ok(Vote::Fails(failure)), _)
                    if self.problem.guesser.is_none() || self.problem.is_validated_package() =>
                {
                    if let Some(own) = outcomes.iter_mut().find(|own| own.solution == reference.name) {
                        own.finding = Some(Finding::new(*failure, again.origin.clone()));
                        own.status = Status::Failed;
                        own.standing
                            .iter_mut()
                            .for_each(|it| (it.part, it.is_broken) = (Part::Searched, true));
                    }
                    disputed.push(again);
                }
                _ => {}
            }
        }
        if !disputed.is_empty() {
            voters.remove(0);
            voters.sort_by_key(|&voter| Some(voter) != successor);
        }
        Ok(disputed)
    }
}

fn proposal(input: &[u8], origin: Origin) -> Proposal {
    Proposal {
        case: Case { input: input.into(), tests: 1 },
        origin,
        answer_from: AnswerFrom::ReferenceIfAble,
    }
}

/// Adds what a session has found to what the tests showed.
fn merge(outcomes: &mut [Outcome], found: Vec<Outcome>, reference: Option<&ProgramSpec>) {
    let notes =
        found.iter().map(|outcome| outcome.notes.clone()).find(|notes| !notes.is_empty()).unwrap_or_default();
    for outcome in outcomes {
        outcome.notes.extend_from_slice(&notes);
        let Some(standing) = &mut outcome.standing else { continue };
        if reference.is_some_and(|reference| reference.text == outcome.solution) {
            standing.part = Part::Reference;
        }
        // A failure that is known stands, also where the session did not see it again.
        let is_news = |own: &&Outcome| own.finding.is_some() || outcome.finding.is_none();
        let Some(own) = found.iter().filter(is_news).find(|own| own.solution == outcome.solution) else {
            continue;
        };
        standing.part = Part::Searched;
        standing.is_broken |= standing.must_pass && own.finding.is_some();
        let tests = outcome.counts.samples;
        (outcome.status, outcome.finding, outcome.counts) =
            (own.status.clone(), own.finding.clone(), own.counts);
        (outcome.counts.samples, outcome.counts.compared) = (tests, tests + own.counts.compared);
        outcome.elapsed += own.elapsed;
        outcome.warnings.extend_from_slice(&own.warnings);
    }
}
