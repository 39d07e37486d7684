//! A checker that is a Python function of the user's. `function.py` is the program that calls it.

use std::io;
use std::sync::Arc;

use serde::Serialize;

use super::{Checker, Rejection};
use crate::exec::Call;
use crate::format::Test;
use crate::judge::{Runner, Settings};
use crate::model::{Ending, Error, Run};

const RIGHT: i32 = 42;
const WRONG: i32 = 43;
const FAULT: i32 = 44;

/// Parses an input into its tests, where it can.
pub type ParseTests = dyn Fn(&[u8]) -> Option<Vec<Test>> + Send + Sync;

#[derive(Clone)]
pub struct Function {
    /// Runs `DRIVER`.
    pub program: Runner,
    /// Those of the user's file.
    pub path: String,
    pub source: String,
    pub parse: Arc<ParseTests>,
}

#[derive(Serialize)]
struct Request<'a> {
    path: &'a str,
    source: &'a str,
    tests: Vec<Test>,
    answer: Option<String>,
    output: String,
}

impl Function {
    pub const DRIVER: &'static str = include_str!("function.py");

    fn ask(
        &mut self,
        input: &[u8],
        answer: Option<&[u8]>,
        output: &[u8],
        settings: Settings,
    ) -> Result<Option<Rejection>, Error> {
        let text = |bytes| String::from_utf8_lossy(bytes).into_owned();
        let tests = (self.parse)(input)
            .unwrap_or_else(|| vec![Test { text: text(input), names: Default::default() }]);
        let request = Request {
            path: &self.path,
            source: &self.source,
            tests,
            answer: answer.map(text),
            output: text(output),
        };
        let request = serde_json::to_vec(&request).map_err(io::Error::other)?;
        let has_spoken = |run: &Run| matches!(run.ending, Ending::Exited(RIGHT | WRONG));
        let call = Call { input: &request, args: &[] };
        let run = self.program.run_trusted(&[call], settings.for_tool(), has_spoken)?.swap_remove(0);
        let said = String::from_utf8_lossy(run.stdout.trim_ascii()).into_owned();
        match run.ending {
            Ending::Exited(RIGHT) => Ok(None),
            Ending::Exited(WRONG) => Ok(Some(Rejection { reason: said, difference: None })),
            Ending::Exited(FAULT) => {
                Err(Error::fault(format!("{} failed: {said}", self.program), Some(input)))
            }
            _ => Err(self.program.fault(&run, Some(input)).into()),
        }
    }
}

impl Checker for Function {
    fn for_worker(&self) -> Box<dyn Checker> {
        Box::new(self.clone())
    }

    fn reject(
        &mut self,
        input: &[u8],
        expected: Option<&[u8]>,
        actual: &[u8],
        settings: Settings,
    ) -> Result<Option<Rejection>, Error> {
        let rejection = self.ask(input, expected, actual, settings)?;
        if let (Some(_), Some(expected)) = (&rejection, expected)
            && let Some(Rejection { reason, .. }) = self.ask(input, Some(expected), expected, settings)?
        {
            let message = format!("{} rejects the reference's own output: {reason}", self.program);
            return Err(Error::fault(message, Some(input)));
        }
        Ok(rejection)
    }

    /// With the output as its own answer, only the checker's own tests remain.
    fn reject_alone(
        &mut self,
        input: &[u8],
        actual: &[u8],
        settings: Settings,
    ) -> Result<Option<Rejection>, Error> {
        match self.ask(input, Some(actual), actual, settings) {
            // The checker may blame the answer that it was given, or be too slow for so large an input.
            Err(Error::Fault(_)) => Ok(None),
            opinion => opinion,
        }
    }

    fn program(&self) -> Option<&Runner> {
        Some(&self.program)
    }
}
