//! The numbered cases, each written to a file once the validator has accepted it.

use std::hash::BuildHasher;
use std::ops::Range;

use rustc_hash::{FxBuildHasher, FxHashSet};

use crate::judge::{Answer, AnswerFrom};
use crate::model::{CaseIndex, Error, Shard};
use crate::search::{Feedback, Job, Record, Skip, Source};

/// Takes a file's name and its bytes.
type Write<'a> = &'a (dyn Fn(&str, &[u8]) -> Result<(), Error> + Sync);

pub struct Written<'a> {
    write: Write<'a>,
    shard: Shard,
    count: u64,
    hashes: FxHashSet<u64>,
    /// How many cases were the same as an earlier one.
    pub repeats: u64,
}

impl<'a> Written<'a> {
    pub fn new(write: Write<'a>, shard: Shard, count: u64) -> Self {
        Self { write, shard, count, hashes: FxHashSet::default(), repeats: 0 }
    }

    pub fn refusal(index: CaseIndex, reason: &str) -> String {
        format!("the validator refuses case {}: {reason}", index.0)
    }
}

impl<'a> Source<'a> for Written<'a> {
    fn count(&self) -> u64 {
        self.count
    }

    fn propose(&mut self, positions: Range<u64>, _: &Feedback) -> Job<'a> {
        let (write_file, indexes): (_, Vec<_>) =
            (self.write, positions.map(|position| self.shard.case(position)).collect());
        let write = move |mut record: Record, index: CaseIndex| -> Result<Record, Error> {
            match &record.skip {
                Some(Skip::Refused(reason)) => record.warnings.push(Self::refusal(index, reason)),
                _ => write_file(&format!("{:06}.in", index.0), &record.case.input)?,
            }
            Ok(record)
        };
        Box::new(move |worker| {
            let results = worker.judge_generated(&indexes, &AnswerFrom::Known(Answer::Unchecked));
            results.into_iter().zip(indexes).map(|(record, index)| write(record?, index)).collect()
        })
    }

    fn observe(&mut self, _: u64, record: &Record, _: &mut Feedback) -> Result<(), Error> {
        let is_repeat =
            record.skip.is_none() && !self.hashes.insert(FxBuildHasher.hash_one(&record.case.input));
        self.repeats += u64::from(is_repeat);
        Ok(())
    }
}
