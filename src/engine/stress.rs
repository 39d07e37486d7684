//! Judges generated cases, then the few on the upper bounds.

use std::str::FromStr;
use std::time::Duration;

use super::Phase;
use super::jury::{Answer, Expectation, Jury};
use super::outcome::Origin;
use super::samples::{SAMPLED, Sample, Samples};
use super::session::{Done, Job, Record, Session, Skip};
use crate::exec::Conditions;
use crate::format::{Format, extreme_cases};
use crate::generator::Generator;
use crate::model::{Case, CaseIndex, Error};
use crate::text::counted;

/// After so many cases that the reference could not answer, and none that it could, it never will.
const HOPELESS: u64 = 3;

/// The cases whose index is `offset` modulo `count`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shard {
    offset: u64,
    count: u64,
}

impl Shard {
    pub const WHOLE: Self = Self { offset: 0, count: 1 };

    /// The shard whose first case is `index`.
    pub fn starting_at(index: CaseIndex) -> Self {
        Self { offset: index.0, count: u64::MAX }
    }

    /// How many of its cases lie below `end`.
    pub fn cases_below(self, end: u64) -> u64 {
        end.saturating_sub(self.offset).div_ceil(self.count)
    }

    pub fn case(self, position: u64) -> CaseIndex {
        CaseIndex(self.offset + position * self.count)
    }
}

impl FromStr for Shard {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let numbers = text
            .split_once('/')
            .and_then(|(own, count)| Some((own.parse::<u64>().ok()?, count.parse().ok()?)));
        let (own, count) = numbers
            .filter(|(own, count)| (1..=*count).contains(own))
            .ok_or("expected I/N with I from 1 to N, such as 2/4")?;
        Ok(Self { offset: own - 1, count })
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Budget {
    pub shard: Shard,
    /// Cases from this index on are not tried.
    pub end: Option<u64>,
    pub time: Option<Duration>,
}

#[derive(Default)]
struct Skips {
    unanswered: u64,
    refused: u64,
    first_refusal: Option<String>,
}

impl Session<'_> {
    /// Returns the time that counts against the budget.
    pub fn stress(&mut self, budget: Budget) -> Result<Duration, Error> {
        let Some(generator) = self.generator else { return Ok(Duration::ZERO) };
        let count = budget.shard.cases_below(budget.end.unwrap_or(u64::MAX).min(generator.count()));
        let is_bounded =
            budget.end.is_some() || (generator.count() < u64::MAX && generator.program().is_none());
        let phase = Phase::Generating { cases: is_bounded.then_some(count), time: budget.time };
        let (jury, format) = (self.jury, self.problem.format.as_ref());
        let is_sampled = self.problem.builtin.is_none() || generator.program().is_some();
        let (mut samples, mut skips, before) = (Samples::default(), Skips::default(), self.counts.skipped);
        let work = |position, solutions: &[usize], conditions: Conditions| {
            let index = budget.shard.case(position);
            let job = Job {
                case: generator.case(index, conditions)?,
                origin: Origin::Generated(index),
                expectation: Expectation::Reference,
            };
            let (mut done, answer) = job.judge(jury, solutions, conditions)?;
            done.record.sample = (is_sampled && position < SAMPLED)
                .then(|| Sample::new(&job.case.input, job.case.tests, answer.text()));
            match (&done.record.skip, format) {
                (Some(Skip::Unanswered), Some(format)) => {
                    Ok(with_fewer_tests(&job, format, jury, solutions, conditions)?.unwrap_or(done))
                }
                _ => Ok(done),
            }
        };
        let spent = self.sweep(phase, (count, budget.time), work, |counts, record| {
            counts.cases += 1;
            counts.tests += record.tests;
            counts.skipped += u64::from(record.skip.is_some());
            record.sample.into_iter().for_each(|sample| samples.add(sample));
            match record.skip {
                Some(Skip::Refused(reason)) => {
                    skips.refused += 1;
                    skips.first_refusal.get_or_insert(reason);
                }
                Some(_) => skips.unanswered += 1,
                None => {}
            }
            match skips.unanswered == HOPELESS && counts.cases == counts.skipped - before {
                true => Err(skips.none_judged(counts.cases)),
                false => Ok(()),
            }
        });
        let (cases, skipped) = (self.counts.cases, self.counts.skipped - before);
        let cold = generator.program().into_iter().flat_map(|named| named.program.take_warnings());
        cold.for_each(|warning| self.warn(warning));
        let repetition = samples.repetition().filter(|_| generator.program().is_some());
        let monotony = samples.monotony().filter(|_| !self.open_solutions().is_empty());
        let many_skips = (skipped < cases && skips.are_many(cases))
            .then(|| format!("{skipped} of {} were skipped: {}", counted(cases, "case"), skips.advice()));
        [repetition, monotony, many_skips].into_iter().flatten().for_each(|warning| self.warn(warning));
        spent.and_then(
            |spent| if cases > 0 && skipped == cases { Err(skips.none_judged(cases)) } else { Ok(spent) },
        )
    }

    /// Looks for crashes and limits on this shard's share of the cases on the upper bounds.
    pub fn close_at_bounds(&mut self, at_max: &dyn Generator, shard: Shard) -> Result<(), Error> {
        let indexes: Vec<CaseIndex> =
            extreme_cases().filter(|index| index.0 % shard.count == shard.offset).collect();
        let (jury, cases) = (self.jury, indexes.len() as u64);
        let work = |position, solutions: &[usize], conditions: Conditions| {
            let index = indexes[position as usize];
            match at_max.case(index, conditions) {
                Ok(case) => {
                    let job = Job {
                        case,
                        origin: Origin::Closing(index),
                        expectation: Expectation::Known(Answer::Waived),
                    };
                    let (mut done, _) = job.judge(jury, solutions, conditions)?;
                    if let Some(Skip::Refused(_)) = done.record.skip {
                        done.record.warnings.push("the validator refused a case on the upper bounds".into());
                    }
                    Ok(done)
                }
                Err(error) => {
                    Ok(Record::unusable(format!("a case on the upper bounds was left out: {error}")).into())
                }
            }
        };
        let swept = self.sweep(Phase::Closing { cases }, (cases, None), work, |counts, record| {
            counts.closing += u64::from(record.skip.is_none());
            Ok(())
        });
        swept.map(drop)
    }
}

/// Tries a case that was too much for the reference again: with a tenth of its tests, then one.
fn with_fewer_tests(
    job: &Job,
    format: &Format,
    jury: &Jury,
    solutions: &[usize],
    conditions: Conditions,
) -> Result<Option<Done>, Error> {
    let input = String::from_utf8_lossy(&job.case.input);
    let tenth = Some(job.case.tests / 10).filter(|&tenth| tenth > 1);
    for tests in tenth.into_iter().chain([1]) {
        let Some(fewer) = format.first_tests(&input, tests as usize) else { break };
        let fewer = Job {
            case: Case { input: fewer.into_bytes(), tests },
            origin: job.origin.clone(),
            expectation: Expectation::Reference,
        };
        let (done, _) = fewer.judge(jury, solutions, conditions)?;
        if done.record.skip.is_none() {
            return Ok(Some(done));
        }
    }
    Ok(None)
}

impl Skips {
    /// A refusal is cheap, but a case that the reference cannot answer costs seconds.
    fn are_many(&self, cases: u64) -> bool {
        2 * self.refused > cases || 10 * self.unanswered > cases || self.unanswered >= HOPELESS
    }

    fn advice(&self) -> String {
        match self.first_refusal.as_ref().filter(|_| self.refused > self.unanswered) {
            Some(reason) => format!("the validator refused them ({reason}); tighten the format or the generator, or try --size and --set"),
            None => "the reference passed its limits; make the cases smaller with --size or --set, or raise --time-limit".into(),
        }
    }

    fn none_judged(&self, cases: u64) -> Error {
        Error::fault(format!("none of {} could be judged: {}", counted(cases, "case"), self.advice()), None)
    }
}
