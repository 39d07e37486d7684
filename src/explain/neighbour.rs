//! The nearest input that passes. What sets it apart from the failing one is often what the bug depends on.

use std::cmp::Reverse;
use std::time::Duration;

use super::Inquiry;
use crate::edit::{Candidate, removal};
use crate::format::tree::{AtomId, AtomKind};
use crate::format::{Draft, Format};
use crate::judge::{AnswerFrom, Attempt, Settings};
use crate::model::{Ending, Error, Verdict};
use crate::sys::unless_interrupted;
use crate::triage::{Finding, Neighbour, SMALL_INPUT};

/// The search ends at the first of these. In a shrunk input the first try nearly always passes.
const MOST_TRIES: usize = 8;
const MOST_TIME: Duration = Duration::from_millis(300);
/// A number that shrinking could not take below this is at a boundary, which says more than a length does.
const LARGE: u128 = 10;

pub fn find(inquiry: &mut Inquiry, finding: &Finding) -> Result<Option<Neighbour>, Error> {
    let (failure, Inquiry { plan, judge, solution, clock, .. }) = (&finding.failure, inquiry);
    let is_answered = failure.answer.text().is_some() && judge.reference.is_some();
    let reference_cpu = judge.reference.as_ref().filter(|_| is_answered).map(|it| it.latest_cpu);
    // Where the result is a matter of chance or of time, one run that passes shows nothing.
    let helps = matches!(failure.verdict, Verdict::WrongAnswer | Verdict::RuntimeError)
        && !(failure.flaky || failure.property.is_some() || plan.package.is_some())
        && (is_answered || failure.contradicted().is_none())
        && finding.is_shrunk
        && failure.input.len() <= SMALL_INPUT
        && failure.run.cpu + reference_cpu.unwrap_or_default() <= 2 * MOST_TIME;
    let read = |format| Some((format, Candidate::read(format, str::from_utf8(&failure.input).ok()?)?));
    let Some((format, base)) = finding.format(plan).filter(|_| helps).and_then(read) else { return Ok(None) };
    let answer_from =
        if is_answered { AnswerFrom::Reference } else { AnswerFrom::Known(failure.answer.clone()) };
    let settings =
        Settings::fast(judge.limits).with_reference_time(3 * MOST_TIME).with_time_limit(3 * MOST_TIME);
    let started = clock.now();
    for (input, change) in neighbours(format, &base).take(MOST_TRIES) {
        unless_interrupted()?;
        if clock.now() - started > MOST_TIME {
            break;
        }
        // A reference or checker that fails here may know a rule that the format does not.
        let Ok(evaluation) = judge.judge_one(input.as_bytes(), &answer_from, &[*solution], settings) else {
            continue;
        };
        if let [(_, Attempt::Passed(run))] = &evaluation.attempts[..]
            && run.ending == Ending::Exited(0)
            && evaluation.unexplained.is_empty()
            && (evaluation.is_compared || failure.verdict == Verdict::RuntimeError && !is_answered)
        {
            return Ok(Some(Neighbour { input, change }));
        }
    }
    Ok(None)
}

/// The valid inputs that differ by one step in one value, or by one element, the most telling first.
fn neighbours<'n>(format: &'n Format, base: &'n Candidate) -> impl Iterator<Item = (String, String)> + 'n {
    let tree = base.tree();
    let mut raised: Vec<_> = base.raised_atoms().filter(|(_, atom)| atom.decimals == 0).collect();
    raised.sort_by_key(|(_, atom)| {
        Reverse((atom.kind == AtomKind::Number, atom.value.abs_diff(atom.simplest())))
    });
    let large = raised
        .partition_point(|(_, it)| it.kind == AtomKind::Number && it.value.abs_diff(it.simplest()) >= LARGE);
    let lowered = move |id: AtomId| {
        let atom = tree.atom(id);
        (id, base.draft().with([(id, atom.value - (atom.value - atom.simplest()).signum())]))
    };
    let ids: Vec<AtomId> = raised.iter().map(|(id, _)| *id).collect();
    let (boundaries, others) = (ids[..large.min(2)].to_vec(), ids[large.min(2)..].to_vec());
    let shortened = base.dimensions().iter().rev().filter(|it| it.spare > 0 && it.positions > 0);
    let shortened = shortened.map(|it| (it.count, removal(base, it, it.positions - 1..it.positions)));
    let at_bound = base.free_atoms().filter(|(_, atom)| atom.is_simplest() && atom.decimals == 0);
    let stepped_up = at_bound.map(|(id, atom)| (id, base.draft().with([(id, atom.value.saturating_add(1))])));
    let drafts = boundaries.into_iter().map(lowered).chain(others.into_iter().map(lowered).take(3));
    let drafts = drafts.chain(shortened.take(3)).chain(stepped_up).take(4 * MOST_TRIES);
    drafts.filter_map(move |(id, draft)| described(format, base, id, &draft))
}

/// The input that a draft gives, and words for its change to the atom `id`. `None` where the format undoes that change.
fn described(format: &Format, base: &Candidate, id: AtomId, draft: &Draft) -> Option<(String, String)> {
    let other = Candidate::read(format, &format.rewrite(draft)?)?;
    let (old, new) = (base.tree().atom(id), other.tree().atoms.get(id.0 as usize)?);
    let changes =
        base.tree().atoms.iter().zip(other.tree().atoms.iter()).filter(|(a, b)| a.value != b.value).count();
    let (name, is_shorter) = (format.name(old.var), other.values() < base.values());
    let is_one_of_many = base.tree().atoms.iter().filter(|atom| atom.var == old.var).count() > 1;
    let change = match old.kind {
        _ if new.value != draft.value(id) || new.value == old.value || (changes > 1 && !is_shorter) => {
            return None;
        }
        AtomKind::Number if is_one_of_many => format!("one {name} is {}, not {}", new.value, old.value),
        AtomKind::Number => format!("{name} is {}, not {}", new.value, old.value),
        AtomKind::Length => "one shorter".into(),
        AtomKind::Symbol | AtomKind::Choice => format!("one change in {name}"),
    };
    Some((other.reading.text, change))
}
