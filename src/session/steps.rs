//! What each command does with a session: which sources it tries, and in what order.

use std::path::{Path, PathBuf};
use std::time::Duration;

use super::{Session, evidence, pass_summary, samples, self_checks};
use crate::model::{Case, Error, Exploration, Fault, Origin, Phase, Shard, Size, Verdict};
use crate::problem::{Generator, Search};
use crate::search::{
    Compilers, EveryInput, Explorations, Explorer, Feedback, Generators, LargeChecks, NamedFile, Numbered,
    Prepared, Proposal, Replay, SMALL_SIZE, SmallChecks, Source, UpperBounds,
};
use crate::text::{counted, decode, have_same_tokens};

/// `run`: tries the samples, replays the corpus, and then searches. Returns the part of `time` that it used.
pub fn run(session: &mut Session, time: Option<Duration>) -> Result<Duration, Error> {
    let (plan, (shard, end)) = (session.plan, session.plan.selection());
    // However long the samples take, the search gets the tenth by which a run may be late.
    let left = |session: &Session| time.map(|time| time.saturating_sub(session.time_used()).max(time / 10));
    warn_if_no_reference(session);
    let adaptive = plan.generating_format().zip(time).filter(|_| !plan.has_fixed_cases());
    if plan.search.case.is_none() {
        try_samples(session, time)?;
        if let Some((format, time)) = adaptive {
            // The stored cases are the first that the search learns from.
            let small = largest_size(&plan.search).min(SMALL_SIZE);
            session.feedback = Feedback::new(Some(time), format.quantities(), small);
            session.feedback.defers_limits =
                !matches!(plan.search.expect, Some(Verdict::TimeLimit | Verdict::MemoryLimit));
        }
        if !session.tally.is_reference_discredited {
            replay(session, left(session))?;
        }
    }
    let (seed, largest_size) = (session.seed, largest_size(&plan.search));
    let explorer = plan.generating_format().map(|format| Explorer {
        format,
        dictionary: plan.dictionary(),
        seed,
        shard,
        largest_size,
    });
    // Fixed cases must not depend on when a build happens to be ready.
    let builds = self_checks::builds(session).filter(|_| time.is_some() && !plan.has_fixed_cases());
    let mut small_checks = builds.clone().map(|builds| SmallChecks::new(builds, shard, u64::MAX));
    let mut compilers = builds.clone().map(Compilers);
    let mut large_checks = builds.zip(explorer).map(|(builds, it)| LargeChecks::all(&builds, it, u64::MAX));
    let mut checks: Vec<&mut dyn Source> = Vec::from_iter(small_checks.iter_mut().map(|source| source as _));
    checks.extend(large_checks.iter_mut().flatten().map(|source| source as &mut dyn Source));
    let mut generators = own_generators(session, time)?;
    checks.extend(generators.iter_mut().map(|source| source as &mut dyn Source));
    checks.extend(compilers.iter_mut().map(|source| source as &mut dyn Source));
    let mut has_tried_everything = false;
    match explorer.filter(|_| adaptive.is_some()) {
        _ if session.tally.is_reference_discredited => {}
        Some(explorer) => {
            has_tried_everything = explore(session, explorer, left(session).unwrap_or_default(), checks)?;
        }
        None => {
            generate(session, shard, end, left(session), checks)?;
            let left = time.map(|time| time.saturating_sub(session.time_used()));
            if let Some(at_max) =
                plan.upper_bounds_generator(session.seed).filter(|_| left != Some(Duration::ZERO))
            {
                let mut source = UpperBounds::new(at_max, shard);
                session.search(Phase::UpperBounds { cases: source.count() }, vec![&mut source], left)?;
            }
        }
    }
    let explorer = explorer.filter(|_| plan.upper_bounds_generator(session.seed).is_some());
    self_checks::catch_up(session, explorer, (small_checks.map_or(0, |it| it.with_all_builds), time))?;
    self_checks::account(session);
    evidence::of_run(session, time.is_some() && !has_tried_everything)?;
    Ok(session.time_used())
}

/// They join a timed search. The time that they take to build does not count.
fn own_generators<'a>(
    session: &mut Session<'a>,
    time: Option<Duration>,
) -> Result<Option<Generators<'a>>, Error> {
    let (plan, started) = (session.plan, session.clock.now());
    if time.is_none() || plan.has_fixed_cases() || plan.search.without.contains(&Exploration::Generators) {
        return Ok(None);
    }
    let generators = Generators::new(plan, session.seed)?;
    session.uncharged += generators.as_ref().map_or(Duration::ZERO, |_| session.clock.now() - started);
    Ok(generators)
}

/// A timed search of a format file, in which all sources of cases share the time.
/// Returns whether it has tried every input.
fn explore<'a>(
    session: &mut Session<'a>,
    explorer: Explorer<'a>,
    time: Duration,
    mut checks: Vec<&mut dyn Source<'a>>,
) -> Result<bool, Error> {
    let (plan, search, Explorer { seed, shard, .. }) = (session.plan, &session.plan.search, explorer);
    plan.seeds().for_each(|case| session.feedback.pool.seed(case));
    session.workers.skip_repeats();
    // With no answer to hold it against, a large case can show a wrong answer only to a checker program.
    let runs_alone = plan.runs_without_reference()
        && (search.expect != Some(Verdict::WrongAnswer)
            || session.workers.judge().judging_programs().next().is_some());
    let is_wanted = |source: &Exploration| {
        !search.without.contains(source)
            && (runs_alone || *source != Exploration::Slow)
            && *source != if plan.interactor.is_some() { Exploration::Extremes } else { Exploration::Queries }
    };
    let wanted: Vec<_> = Exploration::ALL.into_iter().filter(is_wanted).collect();
    let mut explorations = Explorations::new(explorer, &wanted, &session.feedback);
    let mut upper_bounds = plan
        .upper_bounds_generator(seed)
        .filter(|_| runs_alone)
        .map(|at_max| UpperBounds::new(at_max, shard));
    let others = explorations.sources().chain(upper_bounds.iter_mut().map(|source| source as _));
    // A package's own generators may make what a guess leaves out.
    let is_whole = shard == Shard::WHOLE
        && explorer.largest_size == u64::MAX
        && (plan.package.is_none() || plan.generating_guess().is_none());
    let mut every_input = (is_whole && wanted.contains(&Exploration::Sweep))
        .then(|| EveryInput::new(explorer, plan.workers))
        .flatten();
    let others = others.chain(every_input.iter_mut().map(|source| source as _));
    let others = others.chain(checks.iter_mut().map(|source| &mut **source as _)).collect();
    let spent = generate(session, shard, None, Some(time), others)?;
    let ladders = explorations.growth.as_ref().map_or(&[][..], |growth| &growth.ladders);
    let mut notes = pass_summary::of_guess(plan);
    let every_input = every_input.filter(EveryInput::has_tried_everything);
    let has_tried_everything = every_input.is_some();
    if let Some(every_input) = every_input {
        notes.push(pass_summary::of_every_input(every_input.count(), plan));
        self_checks::of_every_input(session, every_input, checks, time.saturating_sub(spent))?;
    } else {
        notes.extend(upper_bounds.and_then(|it| pass_summary::of_upper_bounds(it.tried, it.count())));
        notes.extend(pass_summary::describe(
            ladders,
            &session.feedback.quantities,
            session.tally.counts,
            plan,
        ));
    }
    for solution in session.results.open() {
        session.results.outcomes[solution].notes.clone_from(&notes);
    }
    Ok(has_tried_everything)
}

fn largest_size(search: &Search) -> u64 {
    if let Some(Size::AtMost(size)) = search.size { size } else { u64::MAX }
}

/// `test`: only the samples. A failing one is shown as it is, and is not stored.
pub fn test(session: &mut Session) -> Result<(), Error> {
    (session.shrinks, session.corpus) = (false, None);
    try_samples(session, None)?;
    evidence::of_test(session)
}

fn try_samples(session: &mut Session, time: Option<Duration>) -> Result<(), Error> {
    let proposals = check_samples(session, time)?;
    judge_prepared(session, proposals)
}

/// Holds the reference to the samples, and returns those that the solutions are to be judged on.
fn check_samples(session: &mut Session, time: Option<Duration>) -> Result<Vec<Proposal>, Error> {
    if session.plan.samples.all.is_empty() {
        return Ok(Vec::new());
    }
    let generator = session.workers.generator().and_then(Generator::program);
    let checked = samples::check(session.plan, session.workers.judge(), generator, time)?;
    session.results.warn(checked.warnings);
    if let Some(miss) = checked.miss {
        session.leave_unexplained(&miss);
        session.tally.is_reference_discredited = true;
    }
    Ok(checked.proposals)
}

/// Judges cases that are ready, such as the tests of a package that a solution is known to fail.
pub fn judge_prepared(session: &mut Session, proposals: Vec<Proposal>) -> Result<(), Error> {
    if proposals.is_empty() {
        return Ok(());
    }
    let mut source = Prepared(proposals.into());
    session.search(Phase::Replaying { cases: source.count() }, vec![&mut source], None).map(drop)
}

/// `shrink`: judges one input that the user has named.
pub fn shrink(session: &mut Session, path: &Path, case: Case) -> Result<(), Error> {
    warn_if_no_reference(session);
    let samples = check_samples(session, None)?;
    let is_same = |sample: &Proposal| have_same_tokens(&decode(&sample.case.input), &decode(&case.input));
    if let Some(sample) = samples.into_iter().find(is_same).filter(Proposal::has_known_answer) {
        return judge_prepared(session, vec![Proposal { case, origin: Origin::File(path.into()), ..sample }]);
    }
    let mut source = NamedFile::new(path, case, session.plan.corpus.as_ref())?;
    let judged = session.search(Phase::Replaying { cases: 1 }, vec![&mut source], None).map(drop);
    if let Some(case) = source.case.filter(|_| session.tally.counts.compared == 0)
        && matches!(judged, Ok(()) | Err(Error::Fault(_)))
    {
        self_checks::of_input(session, case, Origin::File(path.into()))?;
        if session.results.open().is_empty() {
            return Ok(());
        }
    }
    judged
}

/// `corpus check`: replays the corpus, and demands that every case be judged.
pub fn check_corpus(session: &mut Session) -> Result<(), Error> {
    session.shrinks = false;
    let (corpus, source) = (session.plan.required_corpus()?, replay(session, None)?);
    match (source.count(), source.unjudged) {
        (0, _) => Err(Error::fault(corpus.empty_message(), "use `run -n 0`, which needs no stored case")),
        (_, 0) => evidence::of_checker(session),
        (_, unjudged) => Err(Error::fault(
            format!("{} in {} could not be judged", counted(unjudged, "case"), corpus.folder.display()),
            "have `corpus regen` add the missing answers, or delete those cases",
        )),
    }
}

/// Tries the shard's numbered cases below `end` beside those of the `others`, and returns the time that they took.
pub fn generate<'a>(
    session: &mut Session<'a>,
    shard: Shard,
    end: Option<u64>,
    time: Option<Duration>,
    others: Vec<&mut dyn Source<'a>>,
) -> Result<Duration, Error> {
    let Some(generator) = session.workers.generator() else { return Ok(Duration::ZERO) };
    let mut numbered = Numbered::new(session.plan, generator, shard, end, time.is_some());
    let is_bounded = end.is_some() || matches!(generator, Generator::Exhaustive(_));
    let phase = Phase::Generating { cases: is_bounded.then(|| numbered.count()), time };
    let before = session.tally.counts.compared;
    let mut sources: Vec<&mut dyn Source<'a>> = vec![&mut numbered];
    sources.extend(others.into_iter().map(|source| source as &mut dyn Source<'a>));
    let spent = session.search(phase, sources, time)?;
    let compared_elsewhere = (session.tally.counts.compared - before).saturating_sub(numbered.judged());
    if !session.results.open().is_empty() {
        session.results.warn(numbered.warnings(compared_elsewhere));
        numbered.shortages(compared_elsewhere).for_each(|fault| session.leave_unexplained(&fault));
    }
    Ok(spent)
}

/// Judges one stored case ahead of all others.
pub fn replay_first(session: &mut Session, path: PathBuf) -> Result<(), Error> {
    let mut source = Replay::of(session.plan, vec![path]);
    session.search(Phase::Replaying { cases: 1 }, vec![&mut source], None).map(drop)
}

fn replay<'a>(session: &mut Session<'a>, time: Option<Duration>) -> Result<Replay<'a>, Error> {
    let mut source = Replay::new(session.plan)?;
    session.search(Phase::Replaying { cases: source.count() }, vec![&mut source], time)?;
    if source.tried < source.count() {
        let message =
            format!("the time ran out after {} of {}", source.tried, counted(source.count(), "stored case"));
        session.leave_unexplained(&Fault::new(message, "give a longer --time"));
    }
    Ok(source)
}

fn warn_if_no_reference(session: &mut Session) {
    let judge = session.workers.judge();
    if judge.reference.is_none() && !judge.needs_no_answer() {
        let judged = match (&judge.interactor, judge.checker.program()) {
            (None, None) if !judge.self_checks.is_empty() => "crashes, limits and self-checks",
            (None, None) => "crashes and limits",
            (None, Some(_)) => "crashes, limits and the checker",
            (Some(_), None) => "crashes, limits and the interactor",
            (Some(_), Some(_)) => "crashes, limits, the interactor and the checker",
        };
        session.results.warn([format!("there is no reference (-r), so only {judged} can fail a case")]);
    }
}
