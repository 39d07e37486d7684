//! The program that holds the hidden input of an interactive problem, and talks to the solution.

mod calling;
mod spec;
#[cfg(test)]
mod tests;

use std::sync::Mutex;

use tempfile::TempDir;

pub use self::calling::Calling;
pub use self::spec::InteractorSpec;
use super::cache::Wanted;
use super::{Runner, Settings};
use crate::exec::{self, Conditions, Partner, Party, RunError};
use crate::model::{Ending, Error, Fault, Ruling, Run};
use crate::sync::lock;

pub struct Interactor {
    pub program: Runner,
    calling: Calling,
    /// Whether a checker judges what it writes down, once it has accepted.
    pub has_checker: bool,
    /// Holds its files. It is made when first needed.
    folder: Option<TempDir>,
}

/// An interactor that is ready for one input.
struct Meeting<'a> {
    interactor: Mutex<&'a mut Interactor>,
    answer: Option<&'a [u8]>,
    conditions: Conditions<'a>,
}

impl Interactor {
    pub fn new(program: Runner, calling: Calling, has_checker: bool) -> Self {
        Self { program, calling, has_checker, folder: None }
    }

    /// `answer` is for its answer file.
    pub fn meeting<'a>(&'a mut self, answer: Option<&'a [u8]>, settings: Settings<'a>) -> impl Partner + 'a {
        Meeting { interactor: Mutex::new(self), answer, conditions: settings.for_tool() }
    }

    /// Runs `other`, a solution or the reference, against it.
    pub fn talk_to(
        &mut self,
        other: &mut Runner,
        conditions: Conditions,
        (input, answer): (&[u8], Option<&[u8]>),
        settings: Settings,
    ) -> Result<Run, Error> {
        let (Some(cache), Some(own), true) =
            (other.cache.clone(), self.program.cache.clone(), conditions.plain)
        else {
            return self.talk_anew(other, conditions, (input, answer), settings);
        };
        let key = cache.key(conditions.limits).bytes(own.key(settings.tool_limits).name());
        let protocol = if let Calling::Program(protocol) = self.calling { Some(protocol) } else { None };
        let how = format!("{:?}", (protocol, settings.tool_limits.cpu, &self.program.later_args));
        let key = key.bytes(how).bytes(input).each(answer.as_slice());
        let wanted = Wanted { limits: conditions.limits, may_be_slow: false, may_be_warm: false };
        cache.run(&key, wanted, |_| self.talk_anew(other, conditions, (input, answer), settings))
    }

    fn talk_anew(
        &mut self,
        other: &mut Runner,
        conditions: Conditions,
        (input, answer): (&[u8], Option<&[u8]>),
        settings: Settings,
    ) -> Result<Run, Error> {
        let meeting = self.meeting(answer, settings);
        let mut talk = |plain| {
            let conditions = Conditions { plain, partner: Some(&meeting), ..conditions };
            other.run(&[exec::Call { input, args: &[] }], conditions).map(|mut runs| runs.swap_remove(0))
        };
        let run = talk(conditions.plain)?;
        // Its crash would stop the search, so that must show in plain processes too.
        let has_crashed =
            run.dialogue.as_ref().is_some_and(|it| it.ruling.is_none() && !it.interactor.ending.is_limit());
        if has_crashed && !conditions.plain { talk(true) } else { Ok(run) }
    }

    /// What it said of a run. That is `None` where the other side failed first.
    pub fn ruling_on<'r>(&self, run: &'r Run, input: &[u8]) -> Result<Option<&'r Ruling>, Box<Fault>> {
        let mut failure = match run.dialogue.as_deref() {
            None => Fault::new(
                format!("this kind of program cannot talk to {}", self.program),
                "give a source file or a command",
            ),
            Some(dialogue) => match &dialogue.ruling {
                Some(Ruling::Unable(why)) => self.program.mistake(&format!("failed: {why}"), input),
                None if dialogue.interactor.ending != Ending::CutOff => {
                    self.program.fault(&dialogue.interactor, Some(input))
                }
                ruling => return Ok(ruling.as_ref()),
            },
        };
        failure.transcript = run.transcript();
        Err(Box::new(failure))
    }
}

/// A copy has a folder of its own, so it can go to another worker.
impl Clone for Interactor {
    fn clone(&self) -> Self {
        Self::new(self.program.clone(), self.calling.clone(), self.has_checker)
    }
}

impl Partner for Meeting<'_> {
    fn meet(&self, input: &[u8], solution: Party<'_>, conditions: Conditions<'_>) -> Result<Run, RunError> {
        let Interactor { program, calling, folder, .. } = &mut **lock(&self.interactor);
        let made = folder.take().map_or_else(|| TempDir::with_prefix("disprove-"), Ok)?;
        let folder = folder.insert(made).path();
        let mut args = calling.prepare(folder, input, self.answer)?;
        args.extend(program.later_args.iter().map(Into::into));
        let interactor = program.begin(&args, Conditions { plain: conditions.plain, ..self.conditions })?;
        let mut run = exec::converse(solution, interactor, calling.accepts())?;
        if let Some(dialogue) = &mut run.dialogue {
            dialogue.ruling = calling.ruling(&dialogue.interactor, &run.stdout, folder);
        }
        Ok(run)
    }
}
