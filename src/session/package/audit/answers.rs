//! Tests that add little: copies of another, and a set in which nearly all have one answer.

use indexmap::IndexMap;

use super::{Auditor, Hole, HoleKind};
use crate::model::Error;
use crate::problem::package::Test;
use crate::text::digest;

/// "Nearly all" is this many tests in ten, of at least so many.
const LOPSIDED_TENTHS: usize = 9;
const FEWEST_TESTS: usize = 5;

impl Auditor<'_> {
    pub(super) fn find_duplicates(&mut self) -> Result<(), Error> {
        let (mut same, has_subtasks) = (IndexMap::<_, Vec<&Test>>::new(), !self.package.subtasks.is_empty());
        // Subtasks share tests on purpose, and so does a link.
        for test in self.package.tests.iter().filter(|test| !test.path.is_symlink()) {
            let group = (has_subtasks.then_some(&test.group), &test.flags);
            same.entry((group, digest(&test.input()?), digest(&test.answer()?))).or_default().push(test);
        }
        for tests in same.values().filter(|tests| tests.len() > 1) {
            let names: Vec<_> = tests.iter().map(|test| test.name.as_str()).collect();
            let message = format!("these tests are the same: {}", names.join(", "));
            self.add(Hole::new(HoleKind::DuplicateTest, message).on_test(tests[0]));
        }
        Ok(())
    }

    pub(super) fn find_lopsided_answers(&mut self) -> Result<(), Error> {
        let mut distinct = IndexMap::new();
        for test in &self.package.tests {
            distinct.insert(digest(&test.input()?), test);
        }
        let mut by_answer = IndexMap::<_, Vec<&Test>>::new();
        for &test in distinct.values() {
            by_answer.entry(digest(&gist(&test.answer()?))).or_default().push(test);
        }
        let Some(most) = by_answer.values().max_by_key(|tests| tests.len()) else { return Ok(()) };
        let (all, answer) = (distinct.len(), gist(&most[0].answer()?));
        if all >= FEWEST_TESTS && 10 * most.len() >= LOPSIDED_TENTHS * all && !answer.trim_ascii().is_empty()
        {
            let message = format!("{} of {all} tests have one answer", most.len());
            self.add(Hole::new(HoleKind::LopsidedAnswers, message).with_output(&answer));
        }
        Ok(())
    }
}

/// An answer without its spare white space. One that only repeats a line, as for several cases, is that line.
fn gist(answer: &[u8]) -> Vec<u8> {
    let mut lines: Vec<_> =
        answer.trim_ascii().split(|&byte| byte == b'\n').map(<[u8]>::trim_ascii).collect();
    if lines.iter().all(|line| *line == lines[0]) {
        lines.truncate(1);
    }
    [lines.join(&b'\n'), vec![b'\n']].concat()
}
