//! Gives the checks of a solution against itself their part in a run, and says what they covered.

use std::time::Duration;

use super::{Session, steps};
use crate::format::{Draw, Format};
use crate::judge::{Answer, AnswerFrom, Subject};
use crate::model::{Case, CaseIndex, Error, Exploration, Fault, Origin, Phase, Property, Seed, Size};
use crate::problem::Plan;
use crate::search::{Builds, EveryInput, Explorer, LargeChecks, Proposal, SMALL_SIZE, SmallChecks, Source};
use crate::vary::Symmetry;

/// With no reference, the builds get at least so many small cases and large ones, however late they are made.
const FEWEST: (u64, u64) = (100, 4);
/// Those may take this part of `--time` on top of it.
const OVERTIME: u32 = 4;

/// `None` where no solution has another build, or no finding could count.
pub fn builds(session: &Session) -> Option<Builds> {
    let (plan, judge) = (session.plan, session.workers.judge());
    let open = session.results.open().into_iter().filter_map(|solution| judge.self_checks.get(solution));
    let subjects: Vec<_> = open.map(|it| it.subject.clone()).filter(|it| !it.twins.is_empty()).collect();
    let is_wanted = !subjects.is_empty()
        && plan.runs_without_reference()
        && !plan.search.without.contains(&Exploration::Checks);
    let has_reference = judge.reference.is_some();
    let at_once = if has_reference { plan.workers.div_ceil(4) } else { plan.workers };
    is_wanted.then_some(Builds { subjects, at_once, has_reference })
}

/// Where there is no reference, a pass must not come before the builds have had their cases.
pub fn catch_up<'a>(
    session: &mut Session<'a>,
    explorer: Option<Explorer<'a>>,
    (checked, time): (u64, Option<Duration>),
) -> Result<(), Error> {
    let (shard, end) = session.plan.selection();
    let count = session.workers.generator().map_or(0, |it| it.count().min(end.unwrap_or(u64::MAX)));
    let count = shard.cases_below(count).min(FEWEST.0);
    let Some(builds) = builds(session).filter(|builds| !builds.has_reference && checked < count) else {
        return Ok(());
    };
    wait_for(session, &builds);
    let mut small = SmallChecks::new(builds.clone(), shard, count);
    let mut large = explorer.map(|explorer| LargeChecks::all(&builds, explorer, FEWEST.1));
    let mut sources: Vec<&mut dyn Source<'a>> = vec![&mut small];
    sources.extend(large.iter_mut().flatten().map(|source| source as &mut dyn Source<'a>));
    let time = time.map(|time| time / OVERTIME);
    session.search(Phase::Generating { cases: Some(count), time }, sources, time).map(drop)
}

/// With no reference, the builds get every input too, or else the `others` get the time that is `left`.
/// Beside one there is no need: it has shown each output to be right, which forgives all that they could find.
pub fn of_every_input<'a>(
    session: &mut Session<'a>,
    every_input: EveryInput<'a>,
    others: Vec<&mut dyn Source<'a>>,
    left: Duration,
) -> Result<(), Error> {
    let Some(builds) = builds(session).filter(|builds| !builds.has_reference) else { return Ok(()) };
    let time = Some(left.saturating_sub(wait_for(session, &builds)).max(left / OVERTIME));
    let mut every_input = every_input.for_checks();
    let mut sources: Vec<&mut dyn Source<'a>> = vec![&mut every_input];
    sources.extend(others.into_iter().map(|source| source as &mut dyn Source<'a>));
    session.search(Phase::Generating { cases: None, time }, sources, time).map(drop)
}

/// For an input that the user has named, and that nothing else could judge.
pub fn of_input(session: &mut Session, case: Case, origin: Origin) -> Result<(), Error> {
    let Some(builds) = builds(session) else { return Ok(()) };
    wait_for(session, &builds);
    let answer_from = AnswerFrom::Known(Answer::Itself(None));
    steps::judge_prepared(session, vec![Proposal { case, origin, answer_from }])
}

fn wait_for(session: &mut Session, builds: &Builds) -> Duration {
    session.watcher.begin(Phase::Building);
    let started = session.clock.now();
    builds.finish();
    let waited = session.clock.now() - started;
    session.uncharged += waited;
    waited
}

/// Adds to each pass what was checked, and what was found but did no harm.
pub fn account(session: &mut Session) {
    let plan = session.plan;
    for solution in session.results.open() {
        let Some(check) = session.workers.judge().self_checks.get(solution) else { return };
        let subject = check.subject.clone();
        let notes = &mut session.results.outcomes[solution].notes;
        notes.splice(
            ..0,
            subject.harmless().iter().map(|cause| {
                let place = cause.file.iter().zip(cause.line).map(|(file, line)| format!("{file}:{line}: "));
                format!("Harmless where the answer is known: {}{}.", String::from_iter(place), cause.message)
            }),
        );
        if plan.reference().is_some() || !plan.can_generate() {
            continue;
        }
        notes.push(coverage(&subject, session.tally.counts.checked_alone > 0));
        notes.extend(suggestion(plan));
        if !plan.symmetries.is_empty() && subject.times_checked(Property::Symmetric) == 0 {
            let (message, next) = match subject.facts.has_several_answers {
                true => {
                    ("--symmetry was not checked, since several answers may be right", "give a --checker")
                }
                false => (
                    "--symmetry made no other valid input of any case",
                    "name a change that the format allows",
                ),
            };
            session.leave_unexplained(&Fault::new(message, next).of_solution(solution));
        }
    }
}

fn coverage(subject: &Subject, has_checker: bool) -> String {
    let was_checked = |property: &Property| subject.times_checked(*property) > 0;
    let checked = Property::ALL.into_iter().filter(was_checked).map(Property::breach);
    let checked = Vec::from_iter(["crashes", "limits"].into_iter().chain(checked)).join(", ");
    let unchecked = [
        (!was_checked(&Property::Defined) && !subject.twins.is_empty()).then_some("undefined behaviour"),
        Some(if has_checker { "what the checker cannot see" } else { "whether the answers are right" }),
    ];
    format!(
        "Checked: {checked}. Not checked: {}.",
        Vec::from_iter(unchecked.into_iter().flatten()).join(", or ")
    )
}

fn suggestion(plan: &Plan) -> Option<String> {
    let format: &Format = plan.format().filter(|_| plan.symmetries.is_empty())?;
    let (symmetry, claim) = (100..110).map(CaseIndex).find_map(|index| {
        let rng = &mut Seed(0).stream(index);
        let draw = Draw::of_case(rng, index, Size::AtMost(SMALL_SIZE));
        Symmetry::suggestion(format, str::from_utf8(&format.generate(rng, &draw).ok()?.input).ok()?)
    })?;
    Some(format!("If {claim} cannot change the answer, add --symmetry {symmetry}."))
}
