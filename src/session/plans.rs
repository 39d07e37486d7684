//! What each command does with a session: which sources it tries, and in what order.

use std::path::Path;
use std::time::Duration;

use clap::ValueEnum;

use super::{Session, pass_summary, samples};
use crate::format::Format;
use crate::model::{Case, Error, Exploration, Phase, Shard, Size, Verdict};
use crate::problem::Generator;
use crate::search::{
    Counts, Explorations, Explorer, Feedback, NamedFile, Numbered, Prepared, Proposal, Replay, SMALL_SIZE,
    Source, UpperBounds,
};
use crate::text::counted;

/// `run`: tries the samples, replays the corpus, and then searches. Returns the part of `time` that it used.
pub fn run(session: &mut Session, time: Option<Duration>) -> Result<Duration, Error> {
    let (problem, (shard, end)) = (session.problem, session.problem.selection());
    warn_if_no_reference(session);
    if problem.options.case.is_none() {
        try_samples(session)?;
    }
    let spent = match (problem.generating_format(), time) {
        (Some(format), Some(time)) if !problem.has_fixed_cases() => explore(session, format, shard, time)?,
        _ => {
            if problem.options.case.is_none() {
                replay(session)?;
            }
            let spent = generate(session, shard, end, time, Vec::new())?;
            let left = time.map(|time| time.saturating_sub(spent));
            if let Some(at_max) =
                problem.upper_bounds_generator(session.seed).filter(|_| left != Some(Duration::ZERO))
            {
                let mut source = UpperBounds::new(at_max, shard);
                session.search(Phase::UpperBounds { cases: source.count() }, vec![&mut source], left)?;
            }
            spent
        }
    };
    let Counts { cases, samples, replayed, on_upper_bounds, compared, .. } = session.tally.counts;
    if !session.results.open().is_empty() {
        if cases + samples + replayed + on_upper_bounds == 0 {
            session
                .results
                .warn(["no case was run: the corpus has none, and -n and --shard leave none".into()]);
        } else if compared == 0 && session.workers.judge().reference.is_some() {
            session
                .results
                .warn(["no answer was compared, so only a crash or a limit could have failed".into()]);
        }
    }
    Ok(spent)
}

/// A timed search of a format file, in which all sources of cases share the time.
fn explore<'a>(
    session: &mut Session<'a>,
    format: &'a Format,
    shard: Shard,
    time: Duration,
) -> Result<Duration, Error> {
    let (problem, options, seed) = (session.problem, &session.problem.options, session.seed);
    let largest_size = if let Some(Size::AtMost(size)) = options.size { size } else { u64::MAX };
    session.feedback = Feedback::new(Some(time), format.quantities(), largest_size.min(SMALL_SIZE));
    session.feedback.defers_limits =
        !matches!(options.expect, Some(Verdict::TimeLimit | Verdict::MemoryLimit));
    replay(session)?;
    problem.seeds().for_each(|case| session.feedback.pool.seed(case));
    session.workers.skip_repeats();
    // With no answer to hold it against, a large case can show a wrong answer only to a checker program.
    let runs_alone = problem.runs_without_reference()
        && (options.expect != Some(Verdict::WrongAnswer)
            || session.workers.judge().judging_programs().next().is_some());
    let is_wanted = |source: &Exploration| {
        !options.without.contains(source)
            && (runs_alone || *source != Exploration::Slow)
            && (options.interactor.is_some() || *source != Exploration::Queries)
    };
    let wanted: Vec<_> = Exploration::value_variants().iter().copied().filter(is_wanted).collect();
    let explorer = Explorer { format, dictionary: problem.dictionary(), seed, shard, largest_size };
    let mut explorations = Explorations::new(explorer, &wanted, &session.feedback);
    let mut upper_bounds = problem
        .upper_bounds_generator(seed)
        .filter(|_| runs_alone)
        .map(|at_max| UpperBounds::new(at_max, shard));
    let others = explorations.sources().chain(upper_bounds.iter_mut().map(|source| source as _)).collect();
    let spent = generate(session, shard, None, Some(time), others)?;
    let ladders = explorations.growth.as_ref().map_or(&[][..], |growth| &growth.ladders);
    let mut notes = pass_summary::of_guess(problem);
    notes.extend(upper_bounds.and_then(|source| pass_summary::of_upper_bounds(source.tried, source.count())));
    notes.extend(pass_summary::describe(
        ladders,
        &session.feedback.quantities,
        session.tally.counts,
        options,
    ));
    for solution in session.results.open() {
        session.results.outcomes[solution].notes.clone_from(&notes);
    }
    Ok(spent)
}

/// `test`: only the samples. A failing one is shown as it is, and is not stored.
pub fn test(session: &mut Session) -> Result<(), Error> {
    (session.shrinks, session.corpus) = (false, None);
    try_samples(session)?;
    match session.tally.counts.samples {
        0 => Err(Error::fault("no sample could be run", "name their folder with --samples")),
        _ => Ok(()),
    }
}

fn try_samples(session: &mut Session) -> Result<(), Error> {
    if session.problem.samples.all.is_empty() {
        return Ok(());
    }
    let samples::Checked { proposals, warnings } = samples::check(session.problem, session.workers.judge())?;
    session.results.warn(warnings);
    judge_prepared(session, proposals)
}

/// Judges cases that are ready, such as the tests of a package that a solution is known to fail.
pub fn judge_prepared(session: &mut Session, proposals: Vec<Proposal>) -> Result<(), Error> {
    let mut source = Prepared(proposals.into());
    session.search(Phase::Replaying { cases: source.count() }, vec![&mut source], None).map(drop)
}

/// `shrink`: judges one input that the user has named.
pub fn shrink(session: &mut Session, path: &Path, case: Case) -> Result<(), Error> {
    warn_if_no_reference(session);
    session
        .search(Phase::Replaying { cases: 1 }, vec![&mut NamedFile { path: path.into(), case }], None)
        .map(drop)
}

/// `corpus check`: replays the corpus, and demands that every case be judged.
pub fn check_corpus(session: &mut Session) -> Result<(), Error> {
    session.shrinks = false;
    let (corpus, source) = (session.problem.required_corpus()?, replay(session)?);
    let message = match (source.count(), source.unjudged) {
        (0, _) => corpus.empty_message() + "; `run -n 0` tries the samples too, and needs no stored case",
        (_, 0) => return Ok(()),
        (_, unjudged) => format!(
            "{} in {} could not be judged; `corpus regen` adds missing answers",
            counted(unjudged, "case"),
            corpus.folder.display()
        ),
    };
    Err(Error::fault(message, "mend the corpus"))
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
    let mut numbered = Numbered::new(session.problem, generator, shard, end);
    let is_bounded = end.is_some() || matches!(generator, Generator::Exhaustive(_));
    let (phase, before) = (
        Phase::Generating { cases: is_bounded.then(|| numbered.count()), time },
        session.tally.counts.compared,
    );
    let mut sources: Vec<&mut dyn Source<'a>> = vec![&mut numbered];
    sources.extend(others.into_iter().map(|source| source as &mut dyn Source<'a>));
    let spent = session.search(phase, sources, time);
    let has_pass = !session.results.open().is_empty();
    let compared_elsewhere = (session.tally.counts.compared - before).saturating_sub(numbered.judged());
    session.results.warn(numbered.warnings(has_pass, compared_elsewhere));
    spent.and_then(|spent| {
        if has_pass { numbered.require_evidence(compared_elsewhere).map(|()| spent) } else { Ok(spent) }
    })
}

fn replay<'a>(session: &mut Session<'a>) -> Result<Replay<'a>, Error> {
    let mut source = Replay::new(session.problem)?;
    session.search(Phase::Replaying { cases: source.count() }, vec![&mut source], None)?;
    Ok(source)
}

fn warn_if_no_reference(session: &mut Session) {
    let judge = session.workers.judge();
    if judge.reference.is_none() && !judge.needs_no_answer() {
        let judged = match (&judge.interactor, judge.checker.program()) {
            (None, None) => "crashes and limits",
            (None, Some(_)) => "crashes, limits and the checker",
            (Some(_), None) => "crashes, limits and the interactor",
            (Some(_), Some(_)) => "crashes, limits, the interactor and the checker",
        };
        session.results.warn([format!("there is no reference (-r), so only {judged} can fail a case")]);
    }
}
