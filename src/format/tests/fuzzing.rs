//! Mutates formats and inputs: nothing may panic, and what is generated must still be valid.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::{Duration, Instant};

use rand::prelude::*;

use super::composed::composed;
use super::support::{contest_formats, try_case};
use crate::edit::first_tests;
use crate::format::Format;
use crate::model::{CaseIndex, CaseRng, Seed, Size};
use crate::shrink::tests::auditor::{erratic, shrink_within};

const NUMBERS: &[&str] = &[
    "0",
    "1",
    "2",
    "-1",
    "(0-3)",
    "64",
    "0.5",
    "1e38",
    "-1e38",
    "2^63",
    "2^64",
    "2^126",
    "170141183460469231731687303715884105727",
    "(-170141183460469231731687303715884105727-1)",
    "-170141183460469231731687303715884105728",
    "n",
    "n*n",
    "n-2",
];
const WIDEST: &[&str] = &[
    " -2^126-2^126..2^126-1+2^126",
    " -2^126-2^126..-2^126-2^126+9",
    " 2^126-9+2^126..2^126-1+2^126",
    " 0..2^126-1+2^126",
    " -1e20..1e20",
];
const SIGNS: &str = " \n\t\r,:.-+*/%^|<>=!()[]{}\"'#\\_0nié\u{a0}\0";

/// Splits text into runs of letters and digits, and single other characters.
fn pieces(text: &str) -> Vec<String> {
    let characters: Vec<char> = text.chars().collect();
    characters.chunk_by(|a, b| a.is_alphanumeric() && b.is_alphanumeric()).map(String::from_iter).collect()
}

fn mutate(rng: &mut CaseRng, text: &str, donor: &str) -> String {
    let (mut own, donor) = (pieces(text), pieces(donor));
    for _ in 0..rng.random_range(1..=3) {
        let at = rng.random_range(0..=own.len());
        let end = own.len().min(at + rng.random_range(0..3));
        let is_number = |piece: &&mut String| piece.starts_with(|c: char| c.is_ascii_digit());
        match rng.random_range(0..10) {
            0 => drop(own.drain(at..end)),
            1 => own.insert(at, SIGNS.chars().choose(rng).unwrap().into()),
            2 => {
                let borrowed =
                    donor.iter().skip(rng.random_range(0..=donor.len())).take(rng.random_range(1..12));
                own.splice(at..end, borrowed.cloned());
            }
            3 => {
                let line = donor.split_inclusive(|piece| piece == "\n").choose(rng).unwrap_or_default();
                let start = own[..at].iter().rposition(|piece| piece == "\n").map_or(0, |end| end + 1);
                own.splice(start..start, line.iter().cloned());
            }
            _ => {
                if let Some(number) = own.iter_mut().filter(is_number).choose(rng) {
                    *number = NUMBERS.choose(rng).unwrap().to_string();
                }
            }
        }
    }
    own.concat()
}

fn mutant(rng: &mut CaseRng) -> String {
    let [text, donor] = [(); 2].map(|()| match rng.random() {
        true => composed(rng.random()),
        false => contest_formats().choose(rng).unwrap().to_owned() + "\n",
    });
    let widened = ["-1e9..1e9", "1..1e9", "1..1e18", "0..12", "0..8"]
        .iter()
        .fold(text.clone(), |text, range| text.replace(&format!(" {range}"), WIDEST.choose(rng).unwrap()));
    let text = if rng.random_bool(0.3) { widened } else { text };
    mutate(rng, &text, &donor)
}

/// Returns whether the format parsed and gave a case.
fn exercise(rng: &mut CaseRng, source: &str) -> bool {
    let Ok(format) = Format::parse("f.fmt", source) else { return false };
    format.warnings().for_each(drop);
    let size = Size::AtMost(rng.random_range(0..8));
    format.is_held_back_by(size);
    let Ok(input) = try_case(&format, rng.random(), rng.random_range(0..120), size) else { return false };
    if input.len() > 20_000 {
        return true;
    }
    first_tests(&format, &input, rng.random_range(0..3));
    shrink_within(&format, &input, &erratic(rng.random_range(0..50)), None, 40_000 / (input.len() + 50));
    for _ in 0..4 {
        if let Ok(reading) = format.read(mutate(rng, &input, &input).as_bytes()) {
            shrink_within(&format, &reading.text, &erratic(30), None, 20);
        }
    }
    true
}

fn round(seed: u64) -> bool {
    let mut rng = Seed(seed).stream(CaseIndex(1));
    let source = mutant(&mut rng);
    catch_unwind(AssertUnwindSafe(|| exercise(&mut rng, &source)))
        .unwrap_or_else(|_| panic!("round {seed} panicked on:\n{source}"))
}

#[test]
fn mutated_formats_and_inputs_cause_no_panic() {
    assert!((0..500).filter(|&seed| round(seed)).count() > 90);
}

#[test]
#[ignore = "runs for FUZZ_SECONDS (180) from FUZZ_SEED; the dev profile also catches overflow"]
fn minutes_of_mutated_formats_and_inputs_cause_no_panic() {
    let setting = |name, default| std::env::var(name).map_or(default, |value| value.parse().unwrap());
    let (started, limit) = (Instant::now(), Duration::from_secs(setting("FUZZ_SECONDS", 180)));
    let seeds = (setting("FUZZ_SEED", 1000)..).take_while(|_| started.elapsed() < limit);
    let outcomes: Vec<bool> = seeds.map(round).collect();
    let generated = outcomes.iter().filter(|&&generated| generated).count();
    println!("{} formats, of which {generated} gave a case", outcomes.len());
    assert!(generated > 0);
}
