//! Judges one input: the validator, then the reference, then each solution and the checker.

use std::sync::Arc;

use super::outcome::{Failure, Verdict};
use crate::check::Checker;
use crate::exec::named::Call;
use crate::exec::{Conditions, Named};
use crate::model::{Ending, Error, Limits, Run};

pub struct Jury {
    /// Those that could be built.
    pub solutions: Vec<Named>,
    pub reference: Option<Named>,
    pub validator: Option<Named>,
    pub checker: Box<dyn Checker>,
    /// For one run of a solution.
    pub limits: Limits,
}

/// What an output is to be held against.
#[derive(Clone, Debug)]
pub enum Expectation {
    /// The reference's answer. Where it has none in time, only a crash counts.
    Reference,
    /// The same, but limits count too: the user has chosen this input.
    ReferenceOrLimits,
    Known(Answer),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Answer {
    Given(Arc<[u8]>),
    /// There is no reference. A checker program may judge all the same.
    Absent,
    /// The output is not judged, but crashes and limits count.
    Waived,
    /// The reference passed a limit, so a solution may as well. Only crashes count.
    OutOfReach,
}

impl Answer {
    /// Whether the input was too much for the reference, or was taken to be.
    pub fn is_beyond_reference(&self) -> bool {
        matches!(self, Self::Waived | Self::OutOfReach)
    }

    pub fn text(&self) -> Option<&[u8]> {
        match self {
            Self::Given(text) => Some(text),
            _ => None,
        }
    }
}

pub enum Trial {
    /// By the validator, for this reason.
    Refused(String),
    /// The failures are by the position of their solution.
    Held { answer: Answer, failures: Vec<(usize, Failure)> },
}

/// One run of a solution, judged.
pub enum Attempt {
    Passed(Run),
    Failed(Failure),
}

impl Attempt {
    pub fn failure(self) -> Option<Failure> {
        match self {
            Self::Passed(_) => None,
            Self::Failed(failure) => Some(failure),
        }
    }
}

impl Jury {
    pub fn judge(
        &self,
        input: &[u8],
        expectation: &Expectation,
        solutions: &[usize],
        conditions: Conditions,
    ) -> Result<Trial, Error> {
        if let Some(reason) = self.refusal(input, conditions)? {
            return Ok(Trial::Refused(reason));
        }
        let answer = match expectation {
            Expectation::Known(answer) => answer.clone(),
            Expectation::Reference => self.answer(input, conditions)?,
            Expectation::ReferenceOrLimits => match self.answer(input, conditions) {
                Ok(Answer::OutOfReach) => Answer::Waived,
                // A brute force often has room for small inputs only. That excuses no crash.
                Err(fault @ Error::Fault(_)) => {
                    let waived =
                        self.judge(input, &Expectation::Known(Answer::Waived), solutions, conditions)?;
                    let has_failure = matches!(&waived, Trial::Held { failures, .. } if !failures.is_empty());
                    return if has_failure { Ok(waived) } else { Err(fault) };
                }
                answer => answer?,
            },
        };
        let mut failures = Vec::new();
        for &solution in solutions {
            failures.extend(
                self.attempt(solution, input, &answer, conditions)?
                    .failure()
                    .map(|failure| (solution, failure)),
            );
        }
        Ok(Trial::Held { answer, failures })
    }

    /// Why the validator refuses an input, if it does.
    pub fn refusal(&self, input: &[u8], conditions: Conditions) -> Result<Option<String>, Error> {
        let Some(validator) = &self.validator else { return Ok(None) };
        let run = validator.consult(&conditions.call_tool(input, &[]), |_| true)?;
        match run.ending {
            Ending::Exited(0 | 42) => Ok(None),
            Ending::Exited(_) => Ok(Some(run.last_words().pop().unwrap_or_else(|| run.ending.to_string()))),
            _ => Err(validator.fault(&run, Some(input))),
        }
    }

    pub fn answer(&self, input: &[u8], conditions: Conditions) -> Result<Answer, Error> {
        // The limit that a solution is held to changes while a time limit is shrunk; this does not.
        self.answer_to(&Call { limits: self.limits.for_reference(), ..conditions.call(input) })
    }

    pub fn answer_to(&self, call: &Call) -> Result<Answer, Error> {
        let (Some(reference), input) = (&self.reference, call.input) else { return Ok(Answer::Absent) };
        let run = reference.consult(call, |code| code == 0)?;
        match run.ending {
            Ending::Exited(0) => Ok(Answer::Given(run.stdout.into())),
            Ending::Exited(_) | Ending::Signalled(_) => Err(reference.fault(&run, Some(input))),
            _ => Ok(Answer::OutOfReach),
        }
    }

    pub fn attempt(
        &self,
        solution: usize,
        input: &[u8],
        answer: &Answer,
        conditions: Conditions,
    ) -> Result<Attempt, Error> {
        let mut attempt =
            self.run(solution, input, conditions).and_then(|run| self.assess(run, input, answer, conditions));
        // Also a checker that breaks on this output: it may well judge the others'.
        if let Err(Error::Fault(fault)) = &mut attempt {
            fault.solution = Some(solution);
        }
        attempt
    }

    pub fn run(&self, solution: usize, input: &[u8], conditions: Conditions) -> Result<Run, Error> {
        self.solutions[solution].run(&conditions.call(input))
    }

    pub fn assess(
        &self,
        run: Run,
        input: &[u8],
        answer: &Answer,
        conditions: Conditions,
    ) -> Result<Attempt, Error> {
        let Limits { cpu, memory, output } = self.limits;
        let cpu = humantime::format_duration(cpu);
        let mut difference = None;
        let fault = match (run.ending, answer) {
            (Ending::Exited(0), Answer::Given(_) | Answer::Absent) => {
                let rejection = self.checker.reject(input, answer.text(), &run.stdout, conditions)?;
                difference = rejection.as_ref().and_then(|rejection| rejection.difference);
                rejection.map(|rejection| (Verdict::WrongAnswer, rejection.reason))
            }
            (Ending::Exited(0), _) => None,
            (Ending::Exited(_) | Ending::Signalled(_), _) => {
                let finding = run.finding().map_or(String::new(), |finding| format!(": {finding}"));
                Some((Verdict::RuntimeError, format!("{}{finding}", run.ending)))
            }
            (_, Answer::OutOfReach) => None,
            (Ending::TimeLimit, _) => Some((Verdict::TimeLimit, format!("more than {cpu} of CPU time"))),
            (Ending::Idle, _) => {
                Some((Verdict::TimeLimit, format!("asleep or waiting, well past the limit of {cpu}")))
            }
            (Ending::MemoryLimit, _) => Some((Verdict::MemoryLimit, format!("more than {memory} of memory"))),
            (Ending::OutputLimit, _) => Some((Verdict::OutputLimit, format!("more than {output} of output"))),
        };
        Ok(match fault {
            None => Attempt::Passed(run),
            Some((verdict, detail)) => Attempt::Failed(Failure {
                verdict,
                detail,
                difference,
                input: input.into(),
                answer: answer.clone(),
                run,
                flaky: false,
            }),
        })
    }

    /// Whether the checker rejects `other` where the reference says `answer`.
    pub fn disagrees(
        &self,
        input: &[u8],
        answer: &[u8],
        other: &[u8],
        conditions: Conditions,
    ) -> Result<bool, Error> {
        Ok(answer != other && self.checker.reject(input, Some(answer), other, conditions)?.is_some())
    }

    /// The programs that are trusted.
    pub fn officials(&self) -> impl Iterator<Item = &Named> {
        self.reference.iter().chain(&self.validator).chain(self.checker.program())
    }
}
