//! What the judge is asked, and what it says.

use std::sync::Arc;
use std::time::Duration;

use super::Difference;
use super::interactive::describe_deadlock;
use crate::model::{Cause, Ending, Fault, Limits, Property, Run, Verdict};

/// One input to judge.
#[derive(Clone, Copy)]
pub struct Task<'a> {
    pub input: &'a [u8],
    pub answer_from: &'a AnswerFrom,
}

/// Where the answer that outputs are held against comes from.
#[derive(Clone, Debug)]
pub enum AnswerFrom {
    /// The reference, or the checker alone if there is no reference. Where the reference passes
    /// its limits the input may simply be too hard, so a solution's limits do not count either.
    Reference,
    /// The same, but a solution's limits always count, and a checker program may judge without the answer.
    ReferenceIfAble,
    /// It is settled already: stored, left to the checker, or not to be had.
    Known(Answer),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Answer {
    Given(Arc<[u8]>),
    /// There is no reference. A checker program or an interactor judges by itself.
    CheckerAlone,
    /// The output is not judged, but crashes and limits count.
    Unchecked,
    /// There is no answer, but a checker program may still reject an output that it is given as its own answer.
    OwnOutput,
    /// The reference passed a limit. Only a crash of the solution counts.
    ReferenceOverLimit,
    /// There is no answer, and the solution is held against itself: to this property, whose build is waited for,
    /// or else to all whose builds are ready.
    Itself(Option<Property>),
}

impl Answer {
    /// Whether the input was too much for the reference, or was taken to be.
    pub fn is_beyond_reference(&self) -> bool {
        matches!(self, Self::Unchecked | Self::OwnOutput | Self::ReferenceOverLimit | Self::Itself(_))
    }

    pub fn text(&self) -> Option<&[u8]> {
        match self {
            Self::Given(text) => Some(text),
            _ => None,
        }
    }
}

/// All that judging one input showed.
pub struct Evaluation {
    /// Why a validator refuses the input, or the reference a guessed one. If so, no solution was run.
    pub refusal: Option<String>,
    pub answer: Answer,
    /// Where the reference crashed. The answer is then `Unchecked`, and the input counts as unexplained
    /// unless it may have been too large.
    pub reference_crash: Option<Fault>,
    pub reference_cpu: Duration,
    /// Where the reference has answered, but printed a stack trace too.
    pub caught_exception: Option<String>,
    /// Whether the outputs were held against an answer, or put to a checker program or an interactor.
    pub is_compared: bool,
    /// Why an output that the checker accepted may be wrong all the same.
    pub doubt: Option<String>,
    /// What was seen that is neither a failure of a solution nor harmless.
    pub unexplained: Vec<Fault>,
    /// By the position of their solution.
    pub attempts: Vec<(usize, Attempt)>,
}

impl Evaluation {
    pub fn new(answer: Answer) -> Self {
        Self {
            refusal: None,
            answer,
            reference_crash: None,
            reference_cpu: Duration::ZERO,
            is_compared: false,
            doubt: None,
            caught_exception: None,
            unexplained: Vec::new(),
            attempts: Vec::new(),
        }
    }

    /// Those of the solutions.
    pub fn runs(&self) -> impl Iterator<Item = &Run> {
        self.attempts.iter().map(|(_, attempt)| attempt.run())
    }

    pub fn has_failure(&self) -> bool {
        self.attempts.iter().any(|(_, attempt)| matches!(attempt, Attempt::Failed(_)))
    }

    pub fn into_failures(self) -> impl Iterator<Item = (usize, Failure)> {
        self.attempts.into_iter().filter_map(|(solution, attempt)| Some((solution, attempt.failure()?)))
    }
}

/// One run of a solution, judged.
pub enum Attempt {
    Passed(Run),
    Failed(Box<Failure>),
}

impl Attempt {
    pub fn run(&self) -> &Run {
        match self {
            Self::Passed(run) => run,
            Self::Failed(failure) => &failure.run,
        }
    }

    pub fn failure(self) -> Option<Failure> {
        match self {
            Self::Passed(_) => None,
            Self::Failed(failure) => Some(*failure),
        }
    }
}

/// One failed run of a solution.
#[derive(Clone, Debug)]
pub struct Failure {
    pub verdict: Verdict,
    pub detail: String,
    pub difference: Option<Difference>,
    /// Shared, since triage keeps several copies of a failure.
    pub input: bytes::Bytes,
    pub answer: Answer,
    pub run: Run,
    /// Whether the checker has rejected the run's output. After a dialogue, that is what the interactor wrote down.
    pub is_of_checker: bool,
    /// The dialogue, in an interactive problem.
    pub transcript: Option<Vec<u8>>,
    pub flaky: bool,
    /// Present from the start where a check of the solution against itself has failed it.
    pub cause: Option<Cause>,
    /// The input that such a check made from `input`.
    pub other_input: Option<Vec<u8>>,
    /// What the solution printed for that, or what another build of it printed for `input`.
    pub other_output: Option<Vec<u8>>,
    /// The property that such a check found broken.
    pub property: Option<Property>,
}

impl Failure {
    pub fn new(verdict: Verdict, detail: String, input: &[u8], answer: &Answer, mut run: Run) -> Self {
        let (input, answer, transcript) = (input.to_vec().into(), answer.clone(), run.transcript());
        run.dialogue = None;
        Self {
            verdict,
            detail,
            difference: None,
            input,
            answer,
            run,
            is_of_checker: false,
            transcript,
            flaky: false,
            cause: None,
            other_input: None,
            other_output: None,
            property: None,
        }
    }

    /// The answer that a wrong answer was held against, where there is one.
    pub fn contradicted(&self) -> Option<&[u8]> {
        self.answer.text().filter(|_| self.verdict == Verdict::WrongAnswer)
    }

    /// Whether the two may well have one cause, so that shrinking may go from one to the other.
    pub fn is_like(&self, other: &Self) -> bool {
        let line = |failure: &Self| failure.cause.as_ref()?.line;
        let has_one_place = || match self.property {
            Some(_) => line(self).zip(line(other)).is_none_or(|(one, other)| one == other),
            None => self.run.signature() == other.run.signature(),
        };
        (self.verdict, self.property) == (other.verdict, other.property)
            && (self.verdict == Verdict::WrongAnswer || has_one_place())
    }

    /// Whether it is of time or of memory, which any large enough input shows.
    pub fn is_limit(&self) -> bool {
        self.is_slow() || self.verdict == Verdict::MemoryLimit
    }

    /// Whether it takes a whole time limit to show.
    pub fn is_slow(&self) -> bool {
        self.verdict == Verdict::TimeLimit && self.run.ending != Ending::Deadlock
    }
}

/// The verdict, with its detail, that a run earns by the way it ended, whatever it printed.
pub fn verdict_of_ending(run: &Run, answer: &Answer, limits: Limits) -> Option<(Verdict, String)> {
    let Limits { cpu, memory, output } = limits;
    let cpu = humantime::format_duration(cpu);
    Some(match run.ending {
        Ending::Exited(0) | Ending::CutOff => return None,
        Ending::Exited(_) | Ending::Signalled(_) => {
            let cause = run.crash_line().map_or(String::new(), |line| format!(": {line}"));
            (Verdict::RuntimeError, format!("{}{cause}", run.ending))
        }
        Ending::Deadlock => (Verdict::TimeLimit, describe_deadlock(run)),
        _ if *answer == Answer::ReferenceOverLimit => return None,
        Ending::TimeLimit => (Verdict::TimeLimit, format!("more than {cpu} of CPU time")),
        Ending::Idle if run.dialogue.is_some() => (
            Verdict::TimeLimit,
            format!(
                "asleep or waiting, well past the limit of {cpu}.\nIf it waits for an answer, it may not have flushed its output."
            ),
        ),
        Ending::Idle => (Verdict::TimeLimit, format!("asleep or waiting, well past the limit of {cpu}")),
        Ending::MemoryLimit => (Verdict::MemoryLimit, format!("more than {memory} of memory")),
        Ending::OutputLimit => (Verdict::OutputLimit, format!("more than {output} of output")),
    })
}
