//! Is this output right for this input?

mod compare;
mod external;

use std::str::FromStr;

pub use self::compare::{Comparison, Difference};
pub use self::external::{External, Protocol};
use super::{Runner, Settings};
use crate::model::Error;

#[derive(Clone, Debug)]
pub struct Rejection {
    pub reason: String,
    /// Known where the outputs were compared.
    pub difference: Option<Difference>,
}

pub trait Checker: Send {
    /// A copy for another worker.
    fn for_worker(&self) -> Box<dyn Checker>;

    /// Why `actual` is wrong, if it is. `expected` is absent where there is no reference.
    fn reject(
        &mut self,
        input: &[u8],
        expected: Option<&[u8]>,
        actual: &[u8],
        settings: Settings,
    ) -> Result<Option<Rejection>, Error>;

    /// The program behind it, if any. Only a program can judge with no expected output.
    fn program(&self) -> Option<&Runner> {
        None
    }

    /// Advice, where the outputs differ in a way that the problem may well allow.
    fn advice(&self, _expected: &[u8], _actual: &[u8]) -> Option<String> {
        None
    }
}

impl Clone for Box<dyn Checker> {
    fn clone(&self) -> Self {
        self.for_worker()
    }
}

/// A value of `--checker`.
#[derive(Clone, Debug)]
pub enum CheckerSpec<P> {
    Compare(Comparison),
    Program(Protocol, P),
}

impl<P: From<String>> FromStr for CheckerSpec<P> {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let comparison = match text.split_once(':').unwrap_or((text, "")) {
            ("tokens", "") => Comparison::Tokens,
            ("lines", "") => Comparison::Lines,
            ("exact", "") => Comparison::Exact,
            ("nocase", "") => Comparison::NoCase,
            ("float", tolerance) => {
                let tolerance = tolerance
                    .parse()
                    .ok()
                    .filter(|tolerance: &f64| tolerance.is_finite() && *tolerance >= 0.0);
                Comparison::Float(tolerance.ok_or("give a tolerance, as in float:1e-6")?)
            }
            ("testlib", program) => return Ok(Self::Program(Protocol::Testlib, program.to_owned().into())),
            ("kattis", program) => return Ok(Self::Program(Protocol::Kattis, program.to_owned().into())),
            _ => {
                return Err(
                    "expected tokens, lines, exact, nocase, float:EPS, testlib:PROGRAM or kattis:PROGRAM",
                );
            }
        };
        Ok(Self::Compare(comparison))
    }
}
