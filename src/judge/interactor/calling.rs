//! How each kind of interactor is called, and how it says what it thinks.

use std::ffi::OsString;
use std::path::Path;
use std::{fs, io};

use serde::Serialize;

use crate::format::Test;
use crate::format::limits::CASE_BYTES;
use crate::judge::Protocol;
use crate::judge::checker::{Opinion, put_file};
use crate::judge::script::{FAULT, RIGHT, Script, WRONG};
use crate::model::{Ending, Ruling, Run};
use crate::sys::file;
use crate::text;

/// testlib's TOUT, or where the driver of a function says what became of the dialogue.
const OUTPUT: &str = "output";

#[derive(Clone)]
pub enum Calling {
    Program(Protocol),
    /// `python/interactor.py` is the program that calls it.
    Function(Script),
}

#[derive(Serialize)]
struct Request<'a> {
    path: &'a str,
    source: &'a str,
    /// The lines before the first test.
    opening: &'a str,
    /// The lines after the last.
    closing: &'a str,
    tests: &'a [Test],
    /// For `random`, so that an input has one dialogue.
    seed: String,
}

impl Calling {
    /// Writes the interactor's files, and returns its arguments.
    pub fn prepare(&self, folder: &Path, input: &[u8], answer: Option<&[u8]>) -> io::Result<Vec<OsString>> {
        fs::remove_file(folder.join(OUTPUT)).ok();
        let output = Ok(folder.join(OUTPUT).into());
        match self {
            Self::Program(Protocol::Testlib) => {
                let answer = answer.map(|answer| put_file(folder, "answer", answer));
                [put_file(folder, "input", input), output].into_iter().chain(answer).collect()
            }
            Self::Program(kattis) => Ok(kattis.prepare(folder, [input, answer.unwrap_or_default(), &[]])?.0),
            Self::Function(script) => {
                let (tests, whole) = (script.tests(input), String::from_utf8_lossy(input));
                let opening = tests.first().map_or(&*whole, |first| &first.opening);
                let closing = tests.last().map_or("", |last| &last.closing);
                let (path, source, seed) = (&script.path, &script.source, text::digest(input));
                let request =
                    serde_json::to_vec(&Request { path, source, opening, closing, tests: &tests, seed })?;
                [put_file(folder, "input", &request), output].into_iter().collect()
            }
        }
    }

    /// Tells the endings after which the solution must still end well. testlib gives points with 7.
    pub fn accepts(&self) -> fn(Ending) -> bool {
        match self {
            Self::Program(Protocol::Testlib) => |ending| matches!(ending, Ending::Exited(0 | 7)),
            Self::Program(Protocol::Kattis) | Self::Function(_) => |ending| ending == Ending::Exited(RIGHT),
        }
    }

    /// `None` where the interactor has failed, or was cut off. `heard` is all that the solution wrote.
    pub fn ruling(&self, run: &Run, heard: &[u8], folder: &Path) -> Option<Ruling> {
        let output = || file::read(&folder.join(OUTPUT), CASE_BYTES).unwrap_or_default();
        let Self::Program(protocol) = self else { return ruling_of_function(run, heard, &output()) };
        // Its standard output went to the solution, so that is no message.
        let run = Run { stderr: run.stderr.clone(), ..Run::new(run.ending, Vec::new(), run.cpu) };
        Some(match protocol.opinion(&run, folder)? {
            Opinion::Right => Ruling::Accepted { output: output(), score: None },
            Opinion::Scored { score, is_partial } if is_partial || score <= 0.0 => {
                Ruling::Rejected(format!("it scores only {score}"))
            }
            Opinion::Scored { score, .. } => Ruling::Accepted { output: output(), score: Some(score) },
            Opinion::Wrong(reason) if reason == Opinion::NO_REASON => {
                Ruling::Rejected("the interactor rejects the dialogue".into())
            }
            Opinion::Wrong(reason) => Ruling::Rejected(reason),
            Opinion::NextPass => {
                Ruling::Unable("it asks for another pass; several passes are not supported".into())
            }
        })
    }
}

/// Where it accepts, the driver writes how many bytes the function has read. Otherwise it writes why not.
fn ruling_of_function(run: &Run, heard: &[u8], written: &[u8]) -> Option<Ruling> {
    let written = String::from_utf8_lossy(written).into_owned();
    Some(match run.ending {
        Ending::Exited(RIGHT) => {
            let rest = heard.get(written.parse().ok()?..)?;
            match rest.split(u8::is_ascii_whitespace).find(|word| !word.is_empty()) {
                Some(word) => Ruling::Rejected(format!("{} is left over", text::excerpt(word, 40))),
                None => Ruling::Accepted { output: Vec::new(), score: None },
            }
        }
        Ending::Exited(WRONG) => Ruling::Rejected(written),
        Ending::Exited(FAULT) => Ruling::Unable(written),
        _ => return None,
    })
}
