//! The values of `--checker`.

use std::str::FromStr;

use super::{Comparison, Protocol};

#[derive(Clone, Debug)]
pub enum CheckerSpec<P> {
    Compare(Comparison),
    Program(Protocol, P),
    /// A Python file with a function `check`.
    Function(P),
}

impl<P> CheckerSpec<P> {
    /// The checker that overlooks what either does. Only `nocase` and `float` go together.
    pub fn with(self, other: Self) -> Result<Self, &'static str> {
        use Comparison::{Float, NoCase};
        match (self, other) {
            (Self::Compare(NoCase), Self::Compare(Float { tolerance, .. }))
            | (Self::Compare(Float { tolerance, .. }), Self::Compare(NoCase)) => {
                Ok(Self::Compare(Float { tolerance, ignores_case: true }))
            }
            _ => Err("of two checkers, only nocase and float go together, as in nocase,float:1e-6"),
        }
    }
}

impl<P: From<String>> FromStr for CheckerSpec<P> {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let comparison = match text.split_once(':').unwrap_or((text, "")) {
            ("testlib", program) => return Ok(Self::Program(Protocol::Testlib, program.to_owned().into())),
            ("kattis", program) => return Ok(Self::Program(Protocol::Kattis, program.to_owned().into())),
            _ if text.ends_with(".py") => return Ok(Self::Function(text.to_owned().into())),
            ("tokens", "") => Comparison::Tokens,
            ("lines", "") => Comparison::Lines,
            ("exact", "") => Comparison::Exact,
            ("nocase", "") => Comparison::NoCase,
            ("float", tolerance) if let Ok(tolerance @ 0.0..f64::INFINITY) = tolerance.parse() => {
                Comparison::Float { tolerance, ignores_case: false }
            }
            _ if let Some((one, other)) = text.split_once([',', '+']) => {
                return one.parse::<Self>()?.with(other.parse()?);
            }
            ("float", _) => return Err("give a tolerance, as in float:1e-6"),
            _ => {
                return Err(
                    "expected tokens, lines, exact, nocase, float:EPS, FILE.py, testlib:PROGRAM or kattis:PROGRAM",
                );
            }
        };
        Ok(Self::Compare(comparison))
    }
}
