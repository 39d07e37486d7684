//! Keeps a few small cases of each kind of result, as parents for mutation.

use std::collections::BTreeMap;
use std::hash::BuildHasher;
use std::sync::Arc;

use rand::prelude::*;
use rustc_hash::FxBuildHasher;

use super::Record;
use crate::model::{Case, CaseRng, Origin};

const MOST_KINDS: usize = 400;
const KEPT_OF_A_KIND: usize = 8;
const LARGEST_PARENT: usize = 32 << 10;

#[derive(Default)]
pub struct Pool {
    kinds: BTreeMap<Kind, Members>,
}

/// What a case showed, coarsely enough that most cases show the same as others.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Kind {
    Stored,
    /// A test of a package.
    Test,
    /// By the number of bits in the milliseconds that a solution took.
    Slow(u32),
    Answer(u64),
}

#[derive(Default)]
struct Members {
    seen: u64,
    kept: Vec<Parent>,
}

#[derive(Clone)]
pub struct Parent {
    pub input: Arc<[u8]>,
    /// Which of its tests had the result, where that can be told.
    pub test: Option<usize>,
    pub tests: u64,
}

impl Pool {
    pub fn is_empty(&self) -> bool {
        self.kinds.is_empty()
    }

    /// Takes a case that is known to be legal, and need not be run again.
    pub fn seed(&mut self, case: Case) {
        let kept = &mut self.kinds.entry(Kind::Test).or_default().kept;
        kept.push(Parent { input: case.input.into(), test: None, tests: case.tests });
    }

    pub fn offer(&mut self, record: &Record) {
        let (case, evaluation) = (&record.case, &record.evaluation);
        if case.input.len() > LARGEST_PARENT || case.tests == 0 {
            return;
        }
        let mut input = None;
        let mut add = |kind, test| {
            if self.kinds.len() < MOST_KINDS || self.kinds.contains_key(&kind) {
                let members = self.kinds.entry(kind).or_default();
                members.seen += 1;
                // A rare kind keeps its latest members, so that mutations can build on each other.
                if members.seen <= 256 || members.seen.is_multiple_of(64) || kind == Kind::Stored {
                    let input = Arc::clone(input.get_or_insert_with(|| case.input.as_slice().into()));
                    members.kept.truncate(if kind == Kind::Stored { MOST_KINDS } else { KEPT_OF_A_KIND - 1 });
                    members.kept.insert(0, Parent { input, test, tests: case.tests });
                }
            }
        };
        if matches!(record.origin, Origin::Corpus(_) | Origin::File(_)) {
            return add(Kind::Stored, None);
        }
        if let Some(bits @ 3..) =
            evaluation.runs().filter_map(|run| run.cpu.as_millis().checked_ilog2()).max()
        {
            add(Kind::Slow(bits), None);
        }
        let Some(output) = evaluation.answer.text().or(evaluation.runs().next().map(|run| &run.stdout[..]))
        else {
            return;
        };
        let lines = || output.trim_ascii().split(|&byte| byte == b'\n');
        if case.tests > 1 && lines().count() as u64 == case.tests {
            lines().enumerate().for_each(|(test, line)| add(kind_of(line), Some(test)));
        } else {
            add(kind_of(output), None);
        }
    }

    /// The rarer a kind of result, the more often its cases are chosen.
    pub fn choose(&self, rng: &mut CaseRng) -> Option<Parent> {
        let weight = |(kind, members): &(&Kind, &Members)| match kind {
            Kind::Stored | Kind::Test => 1.0,
            Kind::Slow(_) | Kind::Answer(_) => {
                (members.seen as f64 + 20.0).powf(-0.5) * members.kept.iter().map(brevity).fold(0.0, f64::max)
            }
        };
        let kinds: Vec<_> = self.kinds.iter().collect();
        let kept = &kinds.choose_weighted(rng, weight).ok()?.1.kept;
        kept.choose_weighted(rng, brevity).ok().cloned()
    }
}

/// Near 1 for a short test. A long one takes long to change and to run, and one change means little in it.
fn brevity(parent: &Parent) -> f64 {
    1.0 / (1.0 + parent.input.len() as f64 / parent.tests as f64 / 300.0)
}

/// Short words and small numbers stand for themselves, and others for their magnitude.
fn kind_of(answer: &[u8]) -> Kind {
    let mut tokens = answer.split(u8::is_ascii_whitespace).filter(|token| !token.is_empty());
    let first = tokens.next().unwrap_or_default();
    let number = str::from_utf8(first).ok().and_then(|token| token.parse::<f64>().ok());
    let label = match number {
        Some(number) if number.abs() > 16.0 || number.fract() != 0.0 => {
            (&[][..], (number.abs().log2() / 2.0) as i32, number < 0.0)
        }
        None if first.len() > 3 && !first[0].is_ascii_uppercase() => {
            (&[][..], first.len().ilog2() as i32, false)
        }
        _ => (&first[..first.len().min(12)], 0, false),
    };
    Kind::Answer(
        FxBuildHasher.hash_one((label, tokens.take(64).count().checked_ilog2().map(|bits| bits / 2))),
    )
}
