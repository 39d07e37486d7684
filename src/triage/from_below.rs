//! Approaches a slow failure from below, where each try is cheap, and notes how the time grows.

use std::time::Duration;

use indicatif::HumanCount;

use super::oracle::CandidateJudge;
use crate::format::Format;
use crate::shrink::{Halt, Oracle, Stage};
use crate::vary::{with_lower_sizes, with_lower_values};

/// Times that differ from the quickest by less than this are mostly noise.
const NOISE: Duration = Duration::from_millis(4);

/// The solution's times on ever larger scaled-down copies of an input.
#[derive(Default)]
pub struct Timings {
    /// What grew: `size` or `values of`.
    of: &'static str,
    points: Vec<(u64, Duration)>,
}

/// Keeps the smallest scaled-down copy of the best input that fails: first by size, and then by the values.
pub fn approach(format: &Format, oracle: &mut CandidateJudge) -> Result<(), Halt> {
    for (of, copies) in
        [("size", with_lower_sizes as fn(&Format, &str) -> _), ("values of", with_lower_values)]
    {
        let mut timings = Timings { of, points: Vec::new() };
        for copy in copies(format, &String::from_utf8_lossy(&oracle.shrunk.best.input)) {
            oracle.proceed(Stage::Reducing)?;
            if oracle.fails(&copy.text)? {
                oracle.keep();
                break;
            }
            timings.points.extend(oracle.latest_passing_time.take().map(|time| (copy.magnitude, time)));
        }
        if oracle.shrunk.timings.growth().is_none() {
            oracle.shrunk.timings = timings;
        }
    }
    Ok(())
}

impl Timings {
    /// How the time grows, going by the last few copies that passed.
    pub fn growth(&self) -> Option<String> {
        let quickest = self.points.iter().map(|&(_, time)| time).min()?;
        let telling: Vec<_> = self.points.iter().filter(|&&(_, time)| time > quickest + NOISE).collect();
        let [&(low, before), .., &(high, after)] = telling[telling.len().saturating_sub(3)..] else {
            return None;
        };
        let power =
            (after - quickest).div_duration_f64(before - quickest).ln() / (high as f64 / low as f64).ln();
        let law = match power {
            ..0.35 => return None,
            ..0.75 => "about as the square root",
            ..1.4 => "about linearly",
            ..2.5 => "about quadratically",
            ..3.5 => "about cubically",
            ..5.0 => "as a high power",
            _ => "exponentially, it seems",
        };
        let point = |magnitude, time: Duration| {
            format!("{} ms at {} {}", HumanCount(time.as_millis() as u64), self.of, HumanCount(magnitude))
        };
        Some(format!("The time grows {law}: {}, and {}.", point(low, before), point(high, after)))
    }
}
