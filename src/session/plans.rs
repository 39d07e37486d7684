//! What each command does with a session: which sources it tries, and in what order.

use std::path::Path;
use std::time::Duration;

use super::Session;
use crate::model::{Case, Error, Phase, Shard};
use crate::problem::Generator;
use crate::search::{Counts, NamedFile, Numbered, Replay, Source, UpperBounds};
use crate::text::counted;

/// `run`: replays the corpus, generates cases, and ends on the upper bounds.
/// Returns the part of `time` that it used.
pub fn run(session: &mut Session, time: Option<Duration>) -> Result<Duration, Error> {
    let (problem, (shard, end)) = (session.problem, session.problem.selection());
    warn_if_no_reference(session);
    if problem.options.case.is_none() {
        replay(session)?;
    }
    let spent = generate(session, shard, end, time)?;
    if let Some(at_max) = problem.upper_bounds_generator(session.seed) {
        let mut source = UpperBounds::new(at_max, shard);
        session.search(Phase::UpperBounds { cases: source.count() }, &mut source, None)?;
    }
    let Counts { cases, replayed, on_upper_bounds, compared, .. } = session.tally.counts;
    if !session.results.open().is_empty() {
        if cases + replayed + on_upper_bounds == 0 {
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

/// `shrink`: judges one input that the user has named.
pub fn shrink(session: &mut Session, path: &Path, case: Case) -> Result<(), Error> {
    warn_if_no_reference(session);
    session.search(Phase::Replaying { cases: 1 }, &mut NamedFile { path: path.into(), case }, None).map(drop)
}

/// `corpus check`: replays the corpus, and demands that every case be judged.
pub fn check_corpus(session: &mut Session) -> Result<(), Error> {
    session.shrinks = false;
    let (corpus, source) = (session.problem.required_corpus()?, replay(session)?);
    let message = match (source.count(), source.unjudged) {
        (0, _) => corpus.emptiness(),
        (_, 0) => return Ok(()),
        (_, unjudged) => format!(
            "{} in {} could not be judged; `corpus regen` adds missing answers",
            counted(unjudged, "case"),
            corpus.folder.display()
        ),
    };
    Err(Error::fault(message, None))
}

/// Tries the shard's numbered cases below `end`, and returns the time that they took.
pub fn generate(
    session: &mut Session,
    shard: Shard,
    end: Option<u64>,
    time: Option<Duration>,
) -> Result<Duration, Error> {
    let Some(generator) = session.workers.generator() else { return Ok(Duration::ZERO) };
    let mut source = Numbered::new(session.problem, generator, shard, end);
    let is_bounded = end.is_some() || matches!(generator, Generator::Exhaustive(_));
    let spent = session.search(
        Phase::Generating { cases: is_bounded.then(|| source.count()), time },
        &mut source,
        time,
    );
    let has_pass = !session.results.open().is_empty();
    session.results.warn(source.warnings(has_pass));
    spent.and_then(|spent| if has_pass { source.require_evidence().map(|()| spent) } else { Ok(spent) })
}

fn replay<'a>(session: &mut Session<'a>) -> Result<Replay<'a>, Error> {
    let mut source = Replay::new(session.problem)?;
    session.search(Phase::Replaying { cases: source.count() }, &mut source, None)?;
    Ok(source)
}

fn warn_if_no_reference(session: &mut Session) {
    let judge = session.workers.judge();
    if judge.reference.is_none() {
        let judged = if judge.checker.program().is_some() {
            "crashes, limits and the checker"
        } else {
            "crashes and limits"
        };
        session.results.warn([format!("there is no reference (-r), so only {judged} can fail a case")]);
    }
}
