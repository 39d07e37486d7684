//! The cases of the corpus, against their stored answers and the reference.

use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::one_by_one;
use crate::corpus::{self, Stored};
use crate::judge::{Answer, AnswerFrom, Attempt, Judge};
use crate::model::{Case, Error, Fault, Origin, Property, Verdict};
use crate::problem::Plan;
use crate::search::{Feedback, Job, Proposal, Record, Skip, Source, Worker, is_small};

pub struct Replay<'a> {
    plan: &'a Plan,
    paths: Arc<[PathBuf]>,
    pub tried: u64,
    /// Those of them that could not be judged in full.
    pub unjudged: u64,
}

impl<'a> Replay<'a> {
    pub fn new(plan: &'a Plan) -> Result<Self, Error> {
        let paths = plan.corpus.as_ref().map_or(Ok(Vec::new()), |corpus| corpus.inputs())?;
        Ok(Self::of(plan, paths))
    }

    pub fn of(plan: &'a Plan, paths: Vec<PathBuf>) -> Self {
        Self { plan, paths: paths.into(), tried: 0, unjudged: 0 }
    }
}

impl<'a> Source<'a> for Replay<'a> {
    fn count(&self) -> u64 {
        self.paths.len() as u64
    }

    fn propose(&mut self, positions: Range<u64>, _: &Feedback) -> Job<'a> {
        let (plan, paths) = (self.plan, Arc::clone(&self.paths));
        one_by_one(positions, move |position, worker| replay(&paths[position], plan, worker))
    }

    fn observe(&mut self, _: u64, record: &Record, _: &mut Feedback) -> Result<(), Error> {
        self.tried += 1;
        self.unjudged += u64::from(record.skip.is_some());
        Ok(())
    }
}

fn replay(path: &Path, plan: &Plan, worker: &mut Worker) -> Result<Record, Error> {
    let origin = Origin::Corpus(path.into());
    let lost = |why: &dyn ToString| {
        let message = format!("a stored case could not be judged: {}", why.to_string());
        Record::lost(origin.clone(), Fault::new(message, format!("mend or delete {}", path.display())))
    };
    let stored = match corpus::load(path) {
        Ok(Some(stored)) => stored,
        Ok(None) => return Ok(Record::empty(origin)),
        Err(error) => return Ok(lost(&error)),
    };
    // An input that the user's format or validator refuses is illegal. But where the user also gave its answer,
    // the format may just as well be wrong.
    let case = match plan.admit_stored(path, &stored) {
        Ok(case) => case,
        // A guess is no judge of an input that did not come from one.
        Err(_) if plan.own_format().is_none() && !stored.is_guessed() => {
            Case { input: stored.input.clone(), tests: 1 }
        }
        Err(error) if stored.has_own_answer() => return Ok(lost(&error)),
        Err(error) => return Ok(Record::unusable(origin, format!("a stored case was skipped: {error}"))),
    };
    let usual = worker.judge.has_guessed_inputs;
    worker.judge.has_guessed_inputs = stored.is_guessed();
    let judged = judge_stored(
        Proposal { case, origin: origin.clone(), answer_from: answer_from(worker.judge, &stored) },
        (path, &stored),
        worker,
    );
    worker.judge.has_guessed_inputs = usual;
    let mut record = judged.map_err(|error| error.on(path))?;
    record.evaluation.reference_crash = record.evaluation.reference_crash.map(|crash| crash.on_file(path));
    // The stored answer has judged the solution, so the reference need not have had room for a large case.
    record.is_large = stored.answer.is_some()
        && record.evaluation.reference_crash.is_some()
        && is_small(plan.format(), &record.case.input) != Some(true);
    record.warnings.extend(stored.complaint(path));
    let has_no_answer = record.evaluation.answer == Answer::Unchecked && !stored.is_beyond_reference();
    let trouble = match &record.skip {
        Some(Skip::Refused(reason)) if stored.has_own_answer() => {
            return Ok(lost(&Error::Refused { path: path.into(), reason: reason.clone() }));
        }
        Some(Skip::Refused(reason)) if stored.is_guessed() => {
            format!("was skipped: it was guessed, and is illegal ({reason})")
        }
        Some(Skip::Refused(reason)) => format!("was skipped: the validator refuses it ({reason})"),
        Some(_) => "has no stored answer, and the reference gave none".into(),
        None if let Some(option) = lacking_option(plan, &stored) => {
            record.skip = Some(Skip::Unanswered);
            format!("has no answer, and fails only {option}")
        }
        None if has_no_answer && worker.judge.reference.is_none() => {
            record.skip = Some(Skip::Unanswered);
            "has no stored answer, so only a crash or a limit could fail it".into()
        }
        None => return Ok(record),
    };
    record.warnings.push(format!("{} {trouble}", path.display()));
    Ok(record)
}

/// The user's own answer outranks the reference. One that an earlier reference gave stands only where
/// today's gives none, and where the two differ, neither is believed.
pub fn judge_stored(
    mut proposal: Proposal,
    (path, stored): (&Path, &Stored),
    worker: &mut Worker,
) -> Result<Record, Error> {
    let Some(kept) = &stored.answer else { return worker.judge_one(proposal) };
    proposal.answer_from = AnswerFrom::Known(Answer::Given(kept.as_slice().into()));
    if worker.judge.reference.is_none() {
        return worker.judge_one(proposal);
    }
    let (input, settings) = (proposal.case.input.clone(), worker.settings);
    // The answer is at hand, so the reference is not waited for as long as usual.
    let briefly = settings.with_reference_time(settings.limits.cpu);
    let mut asked = worker.judge.hold_reference_to(&input, kept, briefly)?;
    if asked.refusal.is_some() && !stored.has_own_answer() {
        return Ok(Record::new(proposal, asked));
    }
    // The validators need not be asked again about an input that they have just accepted.
    let accepting = if asked.refusal.is_none() { worker.judge.validators.len() } else { 0 };
    let mut validators: Vec<_> = worker.judge.validators.drain(..accepting).collect();
    let judged = worker.judge_one(proposal);
    worker.judge.validators.append(&mut validators);
    let (mut record, miss) = (judged?, asked.unexplained.pop());
    record.evaluation.reference_cpu = asked.reference_cpu;
    record.evaluation.reference_crash = asked.reference_crash.take();
    record.is_answer_known = stored.has_own_answer() || asked.answer.text().is_none();
    match (miss, asked.answer.text()) {
        (Some(miss), _) if stored.has_own_answer() => {
            record.evaluation.unexplained.push(miss.on_file(path));
            record.discredits_reference = true;
        }
        (Some(_), Some(live)) => {
            for (_, attempt) in &mut record.evaluation.attempts {
                if let Attempt::Failed(failure) = attempt
                    && failure.contradicted().is_some()
                    && !worker.judge.rejects(&input, Some(live), &failure.run.stdout, settings)?
                {
                    *attempt = Attempt::Passed(failure.run.clone());
                }
            }
            let message = "the reference no longer gives the answer that was stored with this case";
            let next =
                "if the reference is right now, have `disprove corpus regen` replace the stored answers";
            let fault = Fault::new(message, next).on_input(&input).on_file(path);
            record.evaluation.unexplained.push(fault.with_output("Stored", kept).with_output("Now", live));
        }
        _ => {}
    }
    Ok(record)
}

/// How the options must differ for the check that once failed this case to be made.
fn lacking_option(plan: &Plan, stored: &Stored) -> Option<&'static str> {
    match stored.origin()?.property.filter(|_| stored.answer.is_none())? {
        Property::Symmetric if plan.symmetries.is_empty() => Some("under --symmetry"),
        property if property.needs_another_build() && !plan.building.makes_checks => {
            Some("without --no-sanitize")
        }
        _ => None,
    }
}

/// For a case that has no stored answer.
fn answer_from(judge: &Judge, stored: &Stored) -> AnswerFrom {
    let verdict = stored.origin().and_then(|origin| origin.verdict.as_deref());
    let was_wrong_answer = verdict == Some(Verdict::WrongAnswer.name());
    AnswerFrom::Known(match &judge.reference {
        _ if let Some(property) = stored.origin().and_then(|origin| origin.property) => {
            Answer::Itself(Some(property))
        }
        _ if stored.is_beyond_reference() && was_wrong_answer => Answer::OwnOutput,
        _ if stored.is_beyond_reference() => Answer::Unchecked,
        Some(_) => return AnswerFrom::ReferenceIfAble,
        // A wrong answer was stored with no answer, so the checker has shown that it needs none.
        None if was_wrong_answer && judge.judging_programs().next().is_some() => Answer::CheckerAlone,
        None => Answer::Unchecked,
    })
}
