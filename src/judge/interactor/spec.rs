//! The values of `--interactor`.

use std::str::FromStr;

use crate::judge::Protocol;

#[derive(Clone, Debug)]
pub struct InteractorSpec<P> {
    /// `None` for a Python file with a function `interact`.
    pub protocol: Option<Protocol>,
    pub program: P,
    /// Arguments that follow the paths of the protocol, as a Kattis package's flags do.
    pub flags: Vec<String>,
}

impl<P: From<String>> FromStr for InteractorSpec<P> {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let (protocol, program) = match text.split_once(':') {
            Some(("testlib", program)) => (Some(Protocol::Testlib), program),
            Some(("kattis", program)) => (Some(Protocol::Kattis), program),
            _ if text.ends_with(".py") => (None, text),
            _ => return Err("expected FILE.py, testlib:PROGRAM or kattis:PROGRAM"),
        };
        Ok(Self { protocol, program: program.to_owned().into(), flags: Vec::new() })
    }
}
