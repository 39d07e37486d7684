//! Checker programs, called as testlib and Kattis call theirs.

use std::ffi::OsString;
use std::path::Path;
use std::sync::Mutex;
use std::{fs, io};

use tempfile::TempDir;

use super::{Checker, Rejection};
use crate::exec::{Conditions, Named};
use crate::model::{Ending, Error};
use crate::sync::lock;
use crate::sys::file;
use crate::text;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Protocol {
    Testlib,
    Kattis,
}

impl Protocol {
    /// Whether an exit code accepts the output; `None` where the checker is at fault.
    fn accepts(self, code: i32) -> Option<bool> {
        match (self, code) {
            (Self::Testlib, 0) | (Self::Kattis, 42) => Some(true),
            // Wrong answer, presentation error, extra output, and output that ends early.
            (Self::Testlib, 1 | 2 | 4 | 8) | (Self::Kattis, 43) => Some(false),
            _ => None,
        }
    }
}

pub struct External {
    protocol: Protocol,
    program: Named,
    /// Folders for the checker's files that no worker is using.
    idle: Mutex<Vec<TempDir>>,
}

impl External {
    pub fn new(protocol: Protocol, program: Named) -> Self {
        Self { protocol, program, idle: Mutex::default() }
    }

    fn ask(
        &self,
        folder: &Path,
        [input, answer, output]: [&[u8]; 3],
        conditions: Conditions,
    ) -> Result<Option<String>, Error> {
        let put = |name: &str, bytes: &[u8]| -> io::Result<OsString> {
            // Some file systems flush a file to disk when it is truncated and written again.
            let path = folder.join(name);
            fs::remove_file(&path).ok();
            fs::write(&path, bytes).map(|()| path.into())
        };
        let message = folder.join("judgemessage.txt");
        let (args, stdin) = match self.protocol {
            Protocol::Testlib => {
                ([put("input", input)?, put("output", output)?, put("answer", answer)?], &[][..])
            }
            Protocol::Kattis => {
                fs::remove_file(&message).ok();
                ([put("input", input)?, put("answer", answer)?, folder.join("").into()], output)
            }
        };
        let run = self
            .program
            .consult(&conditions.call_tool(stdin, &args), |code| self.protocol.accepts(code).is_some())?;
        match run.ending {
            Ending::Exited(code) if self.protocol.accepts(code) == Some(true) => Ok(None),
            Ending::Exited(code) if self.protocol.accepts(code) == Some(false) => {
                let said = file::read(&message, 1 << 20).unwrap_or_default();
                let said = [&said, &run.stderr, &run.stdout]
                    .into_iter()
                    .map(|said| said.trim_ascii())
                    .find(|said| !said.is_empty());
                Ok(Some(text::excerpt(said.unwrap_or(b"the checker rejects the output"), 400)))
            }
            _ => Err(self.program.fault(&run, Some(input))),
        }
    }

    fn reject_in(
        &self,
        folder: &Path,
        input: &[u8],
        expected: Option<&[u8]>,
        actual: &[u8],
        conditions: Conditions,
    ) -> Result<Option<String>, Error> {
        let rejection = self.ask(folder, [input, expected.unwrap_or_default(), actual], conditions)?;
        if let Some(expected) = expected.filter(|_| rejection.is_some())
            && let Some(reason) = self.ask(folder, [input, expected, expected], conditions)?
        {
            let message =
                format!("the checker {} rejects the reference's own output: {reason}", self.program.name);
            return Err(Error::fault(message, Some(input)));
        }
        Ok(rejection)
    }
}

impl Checker for External {
    fn reject(
        &self,
        input: &[u8],
        expected: Option<&[u8]>,
        actual: &[u8],
        conditions: Conditions,
    ) -> Result<Option<Rejection>, Error> {
        let reused = lock(&self.idle).pop();
        let folder = reused.map_or_else(|| TempDir::with_prefix("disprove-"), Ok)?;
        let rejection = self.reject_in(folder.path(), input, expected, actual, conditions);
        lock(&self.idle).push(folder);
        Ok(rejection?.map(|reason| Rejection { reason, difference: None }))
    }

    fn program(&self) -> Option<&Named> {
        Some(&self.program)
    }
}
