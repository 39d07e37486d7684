//! What the tests of guessing share.

use super::outline::Outline;
use super::samples::{self, Example, Reading, Source};
use crate::format::tests::support::lines;

/// Samples are joined by ` | `, their lines by ` / `, and an answer follows ` => `.
pub fn examples(samples: &str) -> Vec<Example> {
    let example = |sample: &str| match sample.split_once(" => ") {
        Some((input, answer)) => Example { input: lines(input), answer: Some(lines(answer)) },
        None => lines(sample).into(),
    };
    samples.split(" | ").map(example).collect()
}

pub fn of_samples(samples: &str) -> Reading {
    let reading = samples::read(&examples(samples), Source::Samples);
    assert!(reading.format.is_some(), "{samples}\n{}", reading.outline);
    reading
}

/// On one line, and without its comments.
pub fn bare(outline: &Outline) -> String {
    let text = outline.to_string();
    text.lines().map(|line| line.split("  # ").next().unwrap().trim_end()).collect::<Vec<_>>().join(" / ")
}
