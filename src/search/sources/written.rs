//! The numbered cases, each written to a file once the validator has accepted it.

use std::hash::BuildHasher;
use std::ops::Range;
use std::path::Path;

use rustc_hash::{FxBuildHasher, FxHashSet};

use crate::judge::{Answer, AnswerFrom};
use crate::model::{CaseIndex, Error, Shard};
use crate::search::{Feedback, Job, Record, Skip, Source};
use crate::sys::file;
use crate::text::printable;

pub struct Written<'a> {
    folder: &'a Path,
    shard: Shard,
    count: u64,
    hashes: FxHashSet<u64>,
    /// How many cases were the same as an earlier one.
    pub repeats: u64,
}

impl<'a> Written<'a> {
    pub fn new(folder: &'a Path, shard: Shard, count: u64) -> Self {
        Self { folder, shard, count, hashes: FxHashSet::default(), repeats: 0 }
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
        let (folder, indexes): (_, Vec<_>) =
            (self.folder, positions.map(|position| self.shard.case(position)).collect());
        let write = move |mut record: Record, index: CaseIndex| -> Result<Record, Error> {
            match &record.skip {
                Some(Skip::Refused(reason)) => record.warnings.push(Self::refusal(index, reason)),
                _ => {
                    let path = folder.join(format!("{:06}.in", index.0));
                    if has_other_answer(&path, &record.case.input) {
                        let folder = printable(&folder.display().to_string());
                        record.warnings.push(format!(
                            "some answers in {folder} belong to inputs that have now been replaced"
                        ));
                    }
                    file::write(&path, &record.case.input)?;
                }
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

/// Whether an answer lies beside `path` that is for an input other than this one.
fn has_other_answer(path: &Path, input: &[u8]) -> bool {
    ["ans", "out"].iter().any(|extension| path.with_extension(extension).exists())
        && !file::read(path, input.len()).is_ok_and(|old| old == input)
}
