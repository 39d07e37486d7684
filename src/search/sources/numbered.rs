//! The generator's cases 0, 1, 2 and so on, which `-n`, `--case` and `--shard` choose among.

use std::ops::Range;

use super::retry;
use super::skips::Skips;
use super::variety::Variety;
use crate::format::Format;
use crate::judge::AnswerFrom;
use crate::model::{CaseIndex, Error, Origin, Shard};
use crate::problem::{Generator, Problem};
use crate::search::{Job, Record, Source, Worker};

/// A generator program's first cases are made twice, to see whether it follows its seed.
const MADE_TWICE: u64 = 3;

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

    /// Fails where so little was compared that a pass would mean nothing.
    pub fn require_evidence(&self) -> Result<(), Error> {
        self.skips.require_enough()?;
        if self.variety.as_ref().is_some_and(Variety::is_silent) {
            Err(Error::silent_reference())
        } else {
            Ok(())
        }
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
            variety.add(record);
        }
        self.skips.add(record.skip.as_ref())
    }
}

/// The reference must not crash on a generated case.
fn settle(record: Record, format: Option<&Format>, worker: &mut Worker) -> Result<Record, Error> {
    let mut record = without_reference_crash(record)?;
    if let Origin::Generated(index @ CaseIndex(..MADE_TWICE)) = record.origin
        && let Some(generator) = worker.generator.as_mut().filter(|generator| generator.program().is_some())
        && generator.case(index, worker.settings)?.case != record.case
    {
        record.warnings.push(Generator::IGNORES_SEED.into());
    }
    let Some(format) = format else { return Ok(record) };
    without_reference_crash(retry::in_parts(record, format, worker)?)
}

fn without_reference_crash(mut record: Record) -> Result<Record, Error> {
    record.evaluation.reference_crash.take().map_or(Ok(record), |crash| Err(crash.into()))
}
