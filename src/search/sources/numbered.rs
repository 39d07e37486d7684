//! The generator's cases 0, 1, 2 and so on, which `-n`, `--case` and `--shard` choose among.

use std::ops::Range;

use super::skips::Skips;
use super::variety::Variety;
use crate::format::Format;
use crate::judge::AnswerFrom;
use crate::model::{Case, CaseIndex, Error, Shard};
use crate::problem::{Generator, Problem};
use crate::search::{Job, Proposal, Record, Skip, Source, Worker};

pub struct Numbered<'a> {
    format: Option<&'a Format>,
    shard: Shard,
    count: u64,
    skips: Skips,
    /// Absent where the generator came with the problem, and is known to be good.
    variety: Option<Variety>,
    is_from_program: bool,
}

impl<'a> Numbered<'a> {
    /// The shard's cases below the index `end`.
    pub fn new(problem: &'a Problem, generator: &Generator, shard: Shard, end: Option<u64>) -> Self {
        Self {
            format: problem.format.as_ref(),
            shard,
            count: shard.cases_below(end.unwrap_or(u64::MAX).min(generator.count())),
            skips: Skips::default(),
            variety: matches!(generator, Generator::Format { .. } | Generator::Program(_))
                .then(Variety::default),
            is_from_program: generator.program().is_some(),
        }
    }

    /// The signs that the run has tested less than it seems to. Some matter only beside a pass.
    pub fn warnings(&self, has_pass: bool) -> impl Iterator<Item = String> + use<> {
        let variety = self.variety.as_ref();
        let repetition = variety.filter(|_| self.is_from_program).and_then(Variety::repeated_inputs);
        let monotony = variety.filter(|_| has_pass).and_then(Variety::repeated_answers);
        [repetition, monotony, self.skips.warning()].into_iter().flatten()
    }

    pub fn require_judged(&self) -> Result<(), Error> {
        self.skips.require_judged()
    }
}

impl<'a> Source<'a> for Numbered<'a> {
    fn count(&self) -> u64 {
        self.count
    }

    fn propose(&mut self, positions: Range<u64>) -> Job<'a> {
        let indexes: Vec<CaseIndex> = positions.map(|position| self.shard.case(position)).collect();
        let format = self.format;
        Box::new(move |worker| {
            let results = worker.judge_generated(&indexes, &AnswerFrom::Reference).into_iter();
            results.map(|result| settle(result?, format, worker)).collect()
        })
    }

    fn observe(&mut self, record: &Record) -> Result<(), Error> {
        if let Some(variety) = &mut self.variety {
            variety.add(&record.case, record.evaluation.answer.text());
        }
        self.skips.add(record.skip.as_ref())
    }
}

/// The reference must not crash on a generated case. One that is too much for it is tried again
/// with a tenth of its tests, and then with one.
fn settle(record: Record, format: Option<&Format>, worker: &mut Worker) -> Result<Record, Error> {
    let record = without_reference_crash(record)?;
    let Some(format) = format.filter(|_| record.skip == Some(Skip::Unanswered)) else { return Ok(record) };
    let input = String::from_utf8_lossy(&record.case.input);
    let tenth = Some(record.case.tests / 10).filter(|&tenth| tenth > 1);
    for tests in tenth.into_iter().chain([1]) {
        let Some(fewer) = format.first_tests(&input, tests as usize) else { break };
        let case = Case { input: fewer.into_bytes(), tests };
        let proposal = Proposal { case, origin: record.origin.clone(), answer_from: AnswerFrom::Reference };
        let fewer = without_reference_crash(worker.judge_one(proposal)?)?;
        if fewer.skip.is_none() {
            return Ok(fewer);
        }
    }
    Ok(record)
}

fn without_reference_crash(mut record: Record) -> Result<Record, Error> {
    record.evaluation.reference_crash.take().map_or(Ok(record), |crash| Err(crash.into()))
}
