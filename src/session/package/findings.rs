//! Enters what a search has found into the outcomes that a package's tests gave.

use super::{Part, Standing};
use crate::model::Fault;
use crate::problem::package::Submission;
use crate::session::{Outcome, Status};
use crate::triage::Finding;

/// The name of the outcome that holds what is unexplained about no submission under test.
const PACKAGE: &str = "the package";

/// Records a fault against each submission that `is_affected` and has passed so far, or else against the package.
pub fn leave_open(outcomes: &mut Vec<Outcome>, fault: &Fault, is_affected: impl Fn(&Standing, &str) -> bool) {
    let carries_it = |outcome: &Outcome| {
        matches!(outcome.status, Status::Passed)
            && outcome.standing.as_ref().is_some_and(|it| !it.is_broken && is_affected(it, &outcome.solution))
    };
    let is_package = |outcome: &Outcome| outcome.solution == PACKAGE;
    let has_carrier = outcomes.iter().any(carries_it);
    if !has_carrier
        && !outcomes.iter().any(is_package)
        && let Some(first) = outcomes.first()
    {
        outcomes.push(Outcome::new(&first.problem, PACKAGE, first.seed, Status::Passed));
    }
    for outcome in outcomes.iter_mut().filter(|it| if has_carrier { carries_it(it) } else { is_package(it) })
    {
        outcome.unexplained.add(fault);
    }
}

/// Records a failure that the jury has seen. One of a submission that is not under test becomes a note.
pub fn convict(outcomes: &mut [Outcome], submission: &Submission, finding: Finding) {
    let verdict = finding.failure.verdict;
    match outcomes.iter_mut().find(|outcome| outcome.solution == submission.name) {
        Some(Outcome { standing: Some(standing), finding: own, status, .. }) => {
            standing.is_broken |= !submission.expectation.permits_on_new_input(verdict);
            (standing.part, *own, *status) = (Part::Searched, Some(finding), Status::Failed);
        }
        _ => {
            let note = format!(
                "{} is not under test, but has a {} on a new input.",
                submission.name,
                verdict.words()
            );
            outcomes.iter_mut().for_each(|outcome| outcome.notes.push(note.clone()));
        }
    }
}

/// Adds what one session has found about a submission.
pub fn merge(outcomes: &mut [Outcome], submission: &Submission, found: Outcome) {
    let Some(outcome) = outcomes.iter_mut().find(|outcome| outcome.solution == submission.name) else {
        return;
    };
    // A failure that is known stands, also where the session did not see it again.
    let is_news = found.finding.is_some() || outcome.finding.is_none();
    let Some(standing) = outcome.standing.as_mut().filter(|_| is_news) else { return };
    if standing.part != Part::Reference || found.finding.is_some() {
        standing.part = Part::Searched;
    }
    if let Some(finding) = &found.finding {
        let (expectation, verdict) = (&submission.expectation, finding.failure.verdict);
        // A wrong submission may fail a new input in any way. A slow one must still be right where it finishes.
        let must_be_right = expectation.must_pass()
            || (expectation.is_only_slow() && finding.failure.contradicted().is_some());
        standing.is_broken |= must_be_right && !expectation.permits_on_new_input(verdict);
    }
    if !matches!(found.status, Status::Passed) {
        (outcome.status, outcome.finding) = (found.status, found.finding);
    }
    found.unexplained.faults().iter().for_each(|fault| outcome.unexplained.add(fault));
    let before = std::mem::replace(&mut outcome.counts, found.counts);
    let counts = &mut outcome.counts;
    (counts.samples, counts.compared) = (before.samples, before.compared + counts.compared);
    (counts.cases, counts.tests) = (before.cases + counts.cases, before.tests + counts.tests);
    outcome.elapsed += found.elapsed;
    for warning in found.warnings {
        if !outcome.warnings.contains(&warning) {
            outcome.warnings.push(warning);
        }
    }
}

/// Adds what the search of a subtask has found about a submission that must pass it.
pub fn merge_subtask(outcomes: &mut Vec<Outcome>, submission: &Submission, name: &str, mut found: Outcome) {
    let Some(outcome) = outcomes.iter_mut().find(|outcome| outcome.solution == submission.name) else {
        return;
    };
    if let (Some(finding), Some(standing)) = (&mut found.finding, &mut outcome.standing) {
        finding.notes.push(format!("The input is within the group {name}, which it must pass."));
        standing.is_broken = true;
    } else if outcome.finding.is_some() {
        // It fails a test of another subtask, as it may. So what is left open here is held against the package.
        if let Status::Error(error) = found.conclusion() {
            let seen =
                format!("the search of {} in the group {name} has no verdict: {error}", submission.name);
            let fault = Fault::new(seen, error.next_step().unwrap_or("mend that first"));
            leave_open(outcomes, &Fault { input: error.input().map(Vec::from), ..fault }, |_, _| false);
        }
        return;
    }
    merge(outcomes, submission, found);
}

/// Says how the search used a submission, unless it has a finding of the search to show.
pub fn set_part(outcomes: &mut [Outcome], submission: &Submission, part: Part) {
    for outcome in outcomes.iter_mut().filter(|outcome| outcome.solution == submission.name) {
        let has_finding = outcome.finding.is_some();
        if let Some(standing) =
            outcome.standing.as_mut().filter(|it| !(has_finding && it.part == Part::Searched))
        {
            standing.part = part;
        }
    }
}
