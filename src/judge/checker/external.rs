//! Checker programs, called as testlib and Kattis call theirs.

use std::ffi::OsString;
use std::{fs, io};

use tempfile::TempDir;

use super::{Checker, Rejection};
use crate::exec::Call;
use crate::judge::{Runner, Settings};
use crate::model::{Ending, Error, Run};
use crate::sys::file;
use crate::text;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Protocol {
    Testlib,
    Kattis,
}

impl Protocol {
    /// Whether a run of the checker accepts the output; `None` where the checker is at fault.
    fn accepts(self, run: &Run) -> Option<bool> {
        let Ending::Exited(code) = run.ending else { return None };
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
    program: Runner,
    /// Holds the checker's files. It is made when first needed.
    folder: Option<TempDir>,
}

impl External {
    pub fn new(protocol: Protocol, program: Runner) -> Self {
        Self { protocol, program, folder: None }
    }

    /// The checker's reason, if it rejects the output.
    fn ask(
        &mut self,
        [input, answer, output]: [&[u8]; 3],
        settings: Settings,
    ) -> Result<Option<String>, Error> {
        let folder = self.folder.take().map_or_else(|| TempDir::with_prefix("disprove-"), Ok)?;
        let (folder, protocol) = (self.folder.insert(folder).path(), self.protocol);
        let put = |name: &str, bytes: &[u8]| -> io::Result<OsString> {
            // Some file systems flush a file to disk when it is truncated and written again.
            let path = folder.join(name);
            fs::remove_file(&path).ok();
            fs::write(&path, bytes).map(|()| path.into())
        };
        let message = folder.join("judgemessage.txt");
        let (args, stdin) = match protocol {
            Protocol::Testlib => {
                ([put("input", input)?, put("output", output)?, put("answer", answer)?], &[][..])
            }
            Protocol::Kattis => {
                fs::remove_file(&message).ok();
                ([put("input", input)?, put("answer", answer)?, folder.join("").into()], output)
            }
        };
        let call = Call { input: stdin, args: &args };
        let run = self
            .program
            .run_trusted(&[call], settings.for_tool(), |run| protocol.accepts(run).is_some())?
            .swap_remove(0);
        if protocol.accepts(&run).ok_or_else(|| self.program.fault(&run, Some(input)))? {
            return Ok(None);
        }
        let said = file::read(&message, 1 << 20).unwrap_or_default();
        let said = [&said, &run.stderr, &run.stdout]
            .into_iter()
            .map(|said| said.trim_ascii())
            .find(|said| !said.is_empty());
        Ok(Some(text::excerpt(said.unwrap_or(b"the checker rejects the output"), 400)))
    }
}

impl Checker for External {
    fn for_worker(&self) -> Box<dyn Checker> {
        Box::new(Self::new(self.protocol, self.program.clone()))
    }

    fn reject(
        &mut self,
        input: &[u8],
        expected: Option<&[u8]>,
        actual: &[u8],
        settings: Settings,
    ) -> Result<Option<Rejection>, Error> {
        let Some(reason) = self.ask([input, expected.unwrap_or_default(), actual], settings)? else {
            return Ok(None);
        };
        if let Some(expected) = expected
            && let Some(reason) = self.ask([input, expected, expected], settings)?
        {
            let message = format!("{} rejects the reference's own output: {reason}", self.program);
            return Err(Error::fault(message, Some(input)));
        }
        Ok(Some(Rejection { reason, difference: None }))
    }

    fn program(&self) -> Option<&Runner> {
        Some(&self.program)
    }
}
