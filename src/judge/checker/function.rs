//! A checker that is a Python function of the user's. `python/checker.py` is the program that calls it.

use std::io;

use serde::Serialize;

use super::{Checker, Rejection, rejects_reference};
use crate::exec::Call;
use crate::format::Test;
use crate::judge::script::{FAULT, RIGHT, Script, WRONG};
use crate::judge::{Runner, Settings};
use crate::model::{Ending, Error, Run};

#[derive(Clone)]
pub struct Function {
    /// Runs `runtime::CHECKER_DRIVER`.
    pub program: Runner,
    pub script: Script,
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
    fn ask(
        &mut self,
        input: &[u8],
        answer: Option<&[u8]>,
        output: &[u8],
        settings: Settings,
    ) -> Result<Option<Rejection>, Error> {
        let text = |bytes| String::from_utf8_lossy(bytes).into_owned();
        let request = Request {
            path: &self.script.path,
            source: &self.script.source,
            tests: self.script.tests(input),
            answer: answer.map(text),
            output: text(output),
        };
        let request = serde_json::to_vec(&request).map_err(io::Error::other)?;
        let gave_verdict = |run: &Run| matches!(run.ending, Ending::Exited(RIGHT | WRONG));
        let call = Call { input: &request, args: &[] };
        let run = self.program.run_trusted(&[call], settings.for_tool(), gave_verdict)?.swap_remove(0);
        let said = String::from_utf8_lossy(run.stdout.trim_ascii()).into_owned();
        match run.ending {
            Ending::Exited(RIGHT) => Ok(None),
            Ending::Exited(WRONG) => Ok(Some(Rejection { reason: said, difference: None })),
            Ending::Exited(FAULT) => Err(self
                .program
                .mistake(&format!("failed: {said}"), input)
                .with_output("Output", output)
                .into()),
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
            return Err(rejects_reference(&self.program, &reason, input, expected).into());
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
        self.ask(input, Some(actual), actual, settings)
    }

    fn program(&self) -> Option<&Runner> {
        Some(&self.program)
    }
}
