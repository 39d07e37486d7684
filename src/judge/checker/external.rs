//! A checker that is a program of the user's.

use serde::{Deserialize, Serialize};
use tempfile::TempDir;

use super::protocol::Opinion;
use super::{Checker, Protocol, Rejection, rejects_reference};
use crate::exec::Call;
use crate::judge::{Runner, Settings};
use crate::model::{Error, Fault, Limits};

/// Scores are printed with about ten decimals, and computed with rounding.
const SCORE_TOLERANCE: f64 = 1e-9;

pub struct External {
    protocol: Protocol,
    program: Runner,
    /// Holds the checker's files. It is made when first needed.
    folder: Option<TempDir>,
    /// Whether an answer is a right output too. A package's answer file may hold anything that its checker needs.
    pub is_answer_an_output: bool,
    /// What a package promises its checker.
    pub least_limits: Option<Limits>,
}

#[derive(PartialEq, Serialize, Deserialize)]
enum Said {
    Opinion(Opinion),
    /// A score that is no number, so that only its equal can be told.
    Words(String),
}

impl External {
    pub fn new(protocol: Protocol, program: Runner) -> Self {
        Self { protocol, program, folder: None, is_answer_an_output: true, least_limits: None }
    }

    /// The same settings, in which a judging program gets at least these limits.
    pub fn with_room(settings: Settings, least: Limits) -> Settings {
        let Limits { cpu, memory, output } = settings.tool_limits;
        let tool_limits = Limits {
            cpu: cpu.max(least.cpu),
            memory: memory.max(least.memory),
            output: output.max(least.output),
        };
        Settings { tool_limits, ..settings }
    }

    /// The files are the input, the answer and the output.
    fn ask(&mut self, files: [&[u8]; 3], settings: Settings) -> Result<Said, Error> {
        let settings = self.least_limits.map_or(settings, |least| Self::with_room(settings, least));
        let Some(cache) = self.program.cache.clone() else { return self.ask_anew(files, settings) };
        let how = format!("{:?}", (self.protocol, settings.plain, settings.tool_limits.cpu));
        let key = cache.key(settings.tool_limits).bytes(how).each(&self.program.later_args).each(&files);
        cache.value(&key, || self.ask_anew(files, settings))
    }

    fn ask_anew(&mut self, files: [&[u8]; 3], settings: Settings) -> Result<Said, Error> {
        let folder = self.folder.take().map_or_else(|| TempDir::with_prefix("disprove-"), Ok)?;
        let (folder, protocol) = (self.folder.insert(folder).path(), self.protocol);
        let (mut args, input) = protocol.prepare(folder, files)?;
        args.extend(self.program.later_args.iter().map(Into::into));
        let has_opinion =
            |run: &_| protocol.opinion(run, folder).is_some() || protocol.worded_score(run).is_some();
        let run = self
            .program
            .run_trusted(&[Call { input, args: &args }], settings.for_tool(), has_opinion)?
            .swap_remove(0);
        match protocol.opinion(&run, folder) {
            None if let Some(words) = protocol.worded_score(&run) => Ok(Said::Words(words)),
            None => Err(self.program.fault(&run, Some(files[0])).with_output("Output", files[2]).into()),
            Some(Opinion::NextPass) => {
                let message =
                    format!("{} asks for another pass; several passes are not supported", self.program);
                Err(Fault::new(message, "use a checker that judges one pass").on_input(files[0]).into())
            }
            Some(opinion) => Ok(Said::Opinion(opinion)),
        }
    }
}

impl Checker for External {
    fn for_worker(&self) -> Box<dyn Checker> {
        Box::new(Self { program: self.program.clone(), folder: None, ..*self })
    }

    fn reject(
        &mut self,
        input: &[u8],
        expected: Option<&[u8]>,
        actual: &[u8],
        settings: Settings,
    ) -> Result<Option<Rejection>, Error> {
        let said = self.ask([input, expected.unwrap_or_default(), actual], settings)?;
        let is_settled = said == Said::Opinion(Opinion::Right)
            || (matches!(said, Said::Opinion(Opinion::Wrong(_))) && !self.is_answer_an_output);
        let of_reference = expected.filter(|_| !is_settled).map(|it| self.ask([input, it, it], settings));
        let opinions = match (said, of_reference.transpose()?) {
            (Said::Opinion(own), Some(Said::Opinion(best))) => (own, Some(best)),
            (Said::Opinion(own @ Opinion::Wrong(_)), _) | (Said::Opinion(own), None) => (own, None),
            (own, Some(best)) if own == best => return Ok(None),
            (Said::Words(words), _) | (_, Some(Said::Words(words))) => {
                let message = format!(
                    "{} gives the score `{words}`; scores that are no numbers are not supported, unless they equal the reference's",
                    self.program
                );
                return Err(Fault::new(message, "have it end with quitp or quitf").on_input(input).into());
            }
        };
        let reason = match opinions {
            (_, Some(Opinion::Wrong(reason))) => {
                return Err(
                    rejects_reference(&self.program, &reason, input, expected.unwrap_or_default()).into()
                );
            }
            (Opinion::Right | Opinion::NextPass, _) => None,
            (Opinion::Wrong(reason), _) => Some(reason),
            (Opinion::Scored { score, .. }, Some(Opinion::Scored { score: best, .. })) => (score
                < best - SCORE_TOLERANCE * best.abs().max(1.0))
            .then(|| format!("it scores {score}, and the reference {best}")),
            (Opinion::Scored { score, .. }, Some(_)) => {
                Some(format!("it scores {score}, and the reference is wholly right"))
            }
            (Opinion::Scored { score, is_partial }, None) if is_partial || score <= 0.0 => {
                Some(format!("it scores only {score}"))
            }
            (Opinion::Scored { .. }, None) => {
                let message =
                    format!("{} gives points, which need a reference to be compared with", self.program);
                return Err(Fault::new(message, "give a reference with -r").on_input(input).into());
            }
        };
        Ok(reason.map(|reason| Rejection { reason, difference: None }))
    }

    /// With the output as its own answer, all that depends on the answer agrees, and only the checker's own tests remain.
    fn reject_alone(
        &mut self,
        input: &[u8],
        actual: &[u8],
        settings: Settings,
    ) -> Result<Option<Rejection>, Error> {
        Ok(match self.ask([input, actual, actual], settings)? {
            Said::Opinion(Opinion::Wrong(reason)) => Some(Rejection { reason, difference: None }),
            _ => None,
        })
    }

    fn program(&self) -> Option<&Runner> {
        Some(&self.program)
    }
}
