//! Whether the reference's word can be taken: on an input whose answer is known, and on one where a solution disagrees.

use std::time::Duration;

use super::{AnswerFrom, Evaluation, Failure, Judge, Runner, Settings};
use crate::exec::Call;
use crate::model::{Ending, Error, Fault, Run};

/// A build with checks gets this long, and so many times what the reference last took.
const PATIENCE: (Duration, u32) = (Duration::from_secs(1), 50);

/// Other builds of the reference, which show where it goes past the limits of its language.
#[derive(Clone, Default)]
pub struct ReferenceChecks {
    /// With wider integers. It shows a narrowing that no check sees, and whether an overflow had a part in the answer.
    pub widened: Option<Runner>,
    /// With run-time checks alone.
    pub checked: Option<Runner>,
}

pub enum Soundness {
    Sound,
    /// Its language has no checks, or they were too slow for this input.
    Unknown,
    Unsound(Fault),
}

impl Judge {
    /// Runs the reference on an input whose right answer is known. A miss is in the evaluation's `unexplained`.
    pub fn hold_reference_to(
        &mut self,
        input: &[u8],
        known: &[u8],
        settings: Settings,
    ) -> Result<Evaluation, Error> {
        let mut evaluation = self.judge_one(input, &AnswerFrom::Reference, &[], settings)?;
        let (Some(own), Some(reference)) = (evaluation.answer.text(), &self.reference) else {
            return Ok(evaluation);
        };
        if own != known
            && let Some(rejection) = self.checker.reject(input, Some(known), own, settings)?
        {
            let next = match self.checker.advice(known, own) {
                Some(advice) => advice,
                None if self.checker.program().is_some() => format!("mend {reference}"),
                None => format!(
                    "mend {reference}; or if several answers may be right, write a checker with `disprove init --checker`"
                ),
            };
            let message =
                format!("{reference} misses the known answer, so it is not trusted: {}", rejection.reason);
            let fault = Fault::new(message, next).on_input(input).with_output("The known answer", known);
            evaluation.unexplained.push(fault.with_output(&reference.name, own));
        }
        Ok(evaluation)
    }

    /// Whether the answer that a solution has contradicted holds up under the `checks`.
    pub fn soundness(
        &mut self,
        checks: &mut ReferenceChecks,
        solution: usize,
        failure: &Failure,
        settings: Settings,
    ) -> Result<Soundness, Error> {
        let (input, Some(answer)) = (&failure.input[..], failure.contradicted()) else {
            return Ok(Soundness::Unknown);
        };
        // A loop that an overflow had cut short may now be endless, so the wait is in step with the reference's own time.
        let usual = self.reference.as_ref().map_or(Duration::ZERO, |reference| reference.latest_cpu);
        let patience = (PATIENCE.0 + usual * PATIENCE.1).min(self.limits.for_reference().cpu);
        let conditions = settings.with_reference_time(patience).for_reference();
        let run = |build: &mut Option<Runner>| -> Result<Option<Run>, Error> {
            let runs = build.as_mut().map(|build| build.run(&[Call { input, args: &[] }], conditions));
            Ok(runs.transpose()?.and_then(|mut runs| runs.pop()).filter(|run| !run.ending.is_limit()))
        };
        let checked = run(&mut checks.checked)?;
        let source = self.reference.as_ref().map_or("", |reference| &reference.name);
        let stopped = checked.as_ref().filter(|run| run.ending != Ending::Exited(0));
        let finding = stopped.map(|run| run.finding(source).unwrap_or_else(|| run.describe_ending()));
        // Only an overflow can be shown to be harmless. A wider mask may be cut short again where it is used.
        let may_be_harmless =
            finding.as_ref().is_none_or(|finding| finding.contains("signed integer overflow"));
        let wide = if may_be_harmless { run(&mut checks.widened)? } else { None };
        let wide = wide.filter(|run| run.ending == Ending::Exited(0));
        let solution_output = &failure.run.stdout;
        let mut agree = |one: &[u8], other: &[u8]| {
            self.rejects(input, Some(one), other, settings).map(|rejects| !rejects)
        };
        let why = match (finding, checked, wide) {
            (Some(_), _, Some(wide)) if agree(answer, &wide.stdout)? => return Ok(Soundness::Sound),
            (Some(finding), ..) => format!("run-time checks stop it at\n  {finding}"),
            (None, _, Some(wide)) if agree(&wide.stdout, solution_output)? => {
                "with wider integers, it gives the solution's answer".into()
            }
            (None, Some(checked), _) if !agree(answer, &checked.stdout)? => {
                "built with run-time checks, it gives another answer".into()
            }
            (None, Some(_), _) => return Ok(Soundness::Sound),
            (None, None, _) => return Ok(Soundness::Unknown),
        };
        let flaw = format!("cannot be trusted on this input: {why}");
        Ok(Soundness::Unsound(self.dispute(solution, failure, &flaw)))
    }

    /// The entry for a disagreement that convicts nobody. `flaw` says what is the matter with the reference.
    pub fn dispute(&self, solution: usize, failure: &Failure, flaw: &str) -> Fault {
        let (name, reference) =
            (&self.solutions[solution].name, self.reference.as_ref().map_or("", |it| &it.name));
        let message = format!("{name} and the reference disagree, but {reference} {flaw}");
        Fault::new(
            message,
            format!("mend the reference {reference}, or keep it from such inputs with --size or --set"),
        )
        .on_input(&failure.input)
        .with_output(name, &failure.run.stdout)
        .with_output(reference, failure.answer.text().unwrap_or_default())
        .of_solution(solution)
    }
}
