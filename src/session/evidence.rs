//! A pass must stand on something. These checks deny one where next to nothing was tested.

use super::Session;
use crate::judge::{Settings, require_discernment};
use crate::model::{Error, Fault};
use crate::search::Counts;

/// For `run`, once its search has ended.
pub fn of_run(session: &mut Session, is_timed: bool) -> Result<(), Error> {
    if session.results.open().is_empty() || session.tally.is_reference_discredited {
        return Ok(());
    }
    let (plan, judge) = (session.plan, session.workers.judge());
    let Counts { cases, samples, replayed, on_upper_bounds, compared, repeats, .. } = session.tally.counts;
    let wants_cases = plan.search.cases != Some(0);
    let fault = if cases + samples + replayed + on_upper_bounds == 0 {
        Some(("no case was run: the corpus has none, and -n and --shard leave none", "give a larger -n"))
    } else if !plan.can_generate() {
        (wants_cases && plan.guesser().is_some()).then_some((
            "only the samples were run, since no format could be guessed from them",
            "write the format in a .fmt file, starting from what `disprove infer` prints",
        ))
    } else if is_timed && !plan.has_fixed_cases() && cases + repeats < 2 {
        Some(("the time ran out before a second case was generated", "give a longer --time"))
    } else if compared == 0 && judge.reference.is_some() && wants_cases {
        Some(("no answer was compared", "make the cases smaller with --size or --set, or give a larger -n"))
    } else {
        None
    };
    if compared == 0 && judge.reference.is_some() && fault.is_none() {
        session.results.warn(["no answer was compared, so only a crash or a limit could have failed".into()]);
    }
    fault.into_iter().for_each(|(message, next)| session.leave_unexplained(&Fault::new(message, next)));
    of_twins(session);
    of_checker(session)
}

/// For `test`.
pub fn of_test(session: &mut Session) -> Result<(), Error> {
    let has_judge = session.workers.judge().judging_programs().next().is_some();
    match session.tally.counts {
        Counts { samples: 0, .. } => {
            Err(Error::fault("no sample could be run", "name their folder with --samples"))
        }
        Counts { compared: 0, .. } if !has_judge => Err(Error::fault(
            "no sample has an answer, so nothing was compared",
            "save each answer beside its input, as NAME.out or NAME.ans",
        )),
        _ => of_checker(session),
    }
}

/// A checker program that accepts anything has checked nothing.
pub fn of_checker(session: &mut Session) -> Result<(), Error> {
    let (judge, _) = session.workers.programs_for_triage();
    if session.results.open().is_empty() || judge.checker.program().is_none() || judge.interactor.is_some() {
        return Ok(());
    }
    require_discernment(&mut *judge.checker, &session.tally.accepted, Settings::fast(judge.limits))
}

/// A program always agrees with itself.
fn of_twins(session: &mut Session) {
    let (plan, judge) = (session.plan, session.workers.judge());
    let Some(reference) = plan.reference().filter(|_| judge.judging_programs().next().is_none()) else {
        return;
    };
    let twins = plan.solutions.iter().filter(|solution| solution.is_same_program_as(reference));
    let faults: Vec<_> = twins
        .filter_map(|twin| {
            let message = format!(
                "the solution {} and the reference {} are the same program, so their answers had to agree",
                twin.text, reference.text
            );
            let solution = judge.solutions.iter().position(|solution| solution.name == twin.text)?;
            Some(Fault::new(message, "give a brute force as the reference, or none").of_solution(solution))
        })
        .collect();
    faults.iter().for_each(|fault| session.leave_unexplained(fault));
}
