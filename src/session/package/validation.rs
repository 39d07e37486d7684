//! Holds a package's tests against its validators.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::grading::GENEROUS_TIME;
use crate::judge::{Judge, Settings};
use crate::model::{Error, Limits, Phase};
use crate::problem::Problem;
use crate::problem::package::{Kind, Package, Test};
use crate::session::Watcher;
use crate::sync::in_parallel;
use crate::sys::unless_interrupted;
use crate::text::{self, counted};

/// What is wrong: the tests that a validator refuses, and the invalid inputs that none does.
pub fn validate_tests(
    problem: &Problem,
    package: &Package,
    judge: &Judge,
    watcher: &dyn Watcher,
) -> Vec<Error> {
    // A validator that cannot be run might be the one that refuses them.
    let invalid = package.invalid_inputs.iter().filter(|_| !package.lacks_validator);
    let all: Vec<_> =
        package.tests.iter().map(|test| (test, true)).chain(invalid.map(|test| (test, false))).collect();
    let (settings, done) = (Settings::fast(Limits { cpu: GENEROUS_TIME, ..judge.limits }), AtomicU64::new(0));
    watcher.begin(Phase::Validating { tests: all.len() as u64 });
    let check = |judge: &mut Judge, test: &Test, is_valid: bool| {
        unless_interrupted()?;
        let saved = test.saved_input()?;
        // An invalid input may be invalid for its line ends alone.
        let input = if is_valid { text::tidy(&saved) } else { saved.clone() };
        package.configure(judge, Some(test));
        match (judge.refusal(&input, settings).map_err(|error| error.on(&test.path))?, is_valid) {
            (Some(reason), true) => Err(Error::Refused { path: test.path.clone(), reason }),
            (None, false) => {
                Err(Error::Usage(format!("{}: no validator refuses this invalid input", test.path.display())))
            }
            _ => Ok(input != saved),
        }
    };
    let results = in_parallel(vec![judge.clone(); problem.options.workers()], all.len(), |judge, at| {
        let result = check(judge, all[at].0, all[at].1);
        watcher.advance(done.fetch_add(1, Relaxed) + 1);
        result
    });
    let mut tidied = all.iter().zip(&results).filter(|(_, result)| matches!(result, Ok(true)));
    // Polygon's own packages for Windows have CRLF.
    if let Some(((first, _), _)) = tidied.next().filter(|_| package.kind != Kind::Polygon) {
        watcher.warn(&format!(
            "{}, such as {}, had to be rewritten as UTF-8 with LF at the end of every line; a judge may refuse that",
            counted(1 + tidied.count() as u64, "test"),
            first.path.display()
        ));
    }
    results.into_iter().filter_map(Result::err).filter(|error| !matches!(error, Error::Stopped)).collect()
}
