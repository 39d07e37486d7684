//! How testlib and Kattis checkers are called, and how they say what they think.

use std::ffi::OsString;
use std::path::Path;
use std::{fs, io};

use serde::{Deserialize, Serialize};

use crate::model::{Ending, Run};
use crate::sys::file;
use crate::text;

const MESSAGE: &str = "judgemessage.txt";
const SCORES: [&str; 2] = ["score.txt", "score_multiplier.txt"];
const NEXT_PASS: &str = "nextpass.in";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Protocol {
    Testlib,
    Kattis,
}

/// What a checker says of one output.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Opinion {
    Right,
    Wrong(String),
    /// The output is valid, and worth this much. `is_partial` where the checker calls it less than right.
    Scored {
        score: f64,
        is_partial: bool,
    },
    /// The solution is to be run again on another input.
    NextPass,
}

impl Opinion {
    pub const NO_REASON: &str = "the checker rejects the output";
}

/// Writes a file, and returns its path.
pub fn put_file(folder: &Path, name: &str, bytes: &[u8]) -> io::Result<OsString> {
    // Some file systems flush a file to disk when it is truncated and written again.
    let path = folder.join(name);
    fs::remove_file(&path).ok();
    fs::write(&path, bytes).map(|()| path.into())
}

impl Protocol {
    /// Writes the checker's files, and returns its arguments and its standard input.
    pub fn prepare<'a>(
        self,
        folder: &Path,
        [input, answer, output]: [&'a [u8]; 3],
    ) -> io::Result<(Vec<OsString>, &'a [u8])> {
        let put = |name, bytes| put_file(folder, name, bytes);
        Ok(match self {
            Self::Testlib => {
                (vec![put("input", input)?, put("output", output)?, put("answer", answer)?], &[])
            }
            Self::Kattis => {
                for feedback in SCORES.into_iter().chain([MESSAGE, NEXT_PASS]) {
                    fs::remove_file(folder.join(feedback)).ok();
                }
                (vec![put("input", input)?, put("answer", answer)?, folder.join("").into()], output)
            }
        })
    }

    /// `None` where the checker itself has failed.
    pub fn opinion(self, run: &Run, folder: &Path) -> Option<Opinion> {
        let Ending::Exited(code) = run.ending else { return None };
        let feedback = |name: &str| file::read(&folder.join(name), 1 << 20).ok();
        let wrong = |message: Option<Vec<u8>>| {
            let texts = [&message.unwrap_or_default(), &run.stderr, &run.stdout];
            let said = texts.into_iter().map(|said| said.trim_ascii()).find(|said| !said.is_empty());
            Opinion::Wrong(text::excerpt(said.unwrap_or(Opinion::NO_REASON.as_bytes()), 400))
        };
        match (self, code) {
            (Self::Testlib, _) if let Some(scored) = testlib_score(run, code) => Some(scored),
            (Self::Testlib, 0) => Some(Opinion::Right),
            // An uncaught exception exits with one of the codes below, but only an assertion is an opinion.
            (Self::Testlib, _) if let Some(cause) = run.signature().cause() => {
                cause.contains("AssertionError").then(|| wrong(run.crash_line().map(String::into_bytes)))
            }
            // Wrong answer, presentation error, extra output, and output that ends early.
            (Self::Testlib, 1 | 2 | 4 | 8) => Some(wrong(None)),
            (Self::Kattis, 42) if folder.join(NEXT_PASS).exists() => Some(Opinion::NextPass),
            (Self::Kattis, 42) => match SCORES.into_iter().find_map(feedback) {
                Some(score) => {
                    Some(Opinion::Scored { score: number(&text::decode(&score))?, is_partial: false })
                }
                None => Some(Opinion::Right),
            },
            (Self::Kattis, 43) => Some(wrong(feedback(MESSAGE))),
            _ => None,
        }
    }

    /// What testlib's `quitpi` has given in place of a number.
    pub fn worded_score(self, run: &Run) -> Option<String> {
        let stderr = String::from_utf8_lossy(&run.stderr);
        let rest = stderr.lines().rev().find_map(|line| line.strip_prefix("points points_info="))?;
        let words =
            rest.split(' ').next().filter(|_| self == Self::Testlib && run.ending == Ending::Exited(7))?;
        Some(text::shorten(words, 100))
    }
}

/// `quitp` and `quitpi` exit with 7. `_pc(N)` exits with N, which may be any other code too, so only the message tells.
fn testlib_score(run: &Run, code: i32) -> Option<Opinion> {
    let stderr = String::from_utf8_lossy(&run.stderr);
    stderr.lines().rev().find_map(|line| match line.strip_prefix("partially correct (") {
        Some(rest) => Some(Opinion::Scored { score: number(rest.split(')').next()?)?, is_partial: true }),
        None if code == 7 => Some(Opinion::Scored {
            score: number(line.strip_prefix("points ")?.trim_start_matches("points_info="))?,
            is_partial: false,
        }),
        None => None,
    })
}

fn number(text: &str) -> Option<f64> {
    text.split_whitespace().next()?.parse().ok().filter(|number: &f64| number.is_finite())
}
