//! Holds a package's tests against its format and its validators, and tries those and its checker on their own tests.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use rayon::prelude::*;

use super::grading::GENEROUS_TIME;
use crate::format::Format;
use crate::judge::{Judge, Settings};
use crate::model::{Error, Limits, Phase};
use crate::problem::Plan;
use crate::problem::package::{Kind, Package, Test};
use crate::session::Watcher;
use crate::sync::pool;
use crate::sys::unless_interrupted;
use crate::text::{self, counted};

#[derive(Clone, Copy)]
enum Demand {
    ValidInput,
    InvalidInput,
    /// The checker says this of the test's output.
    Output {
        is_right: bool,
    },
}

/// Returns what is wrong with the tests. With `is_strict`, each must have the exact layout of the package's format.
pub fn validate_tests(
    plan: &Plan,
    package: &Package,
    judge: &Judge,
    is_strict: bool,
    watcher: &dyn Watcher,
) -> Result<Vec<Error>, Error> {
    // A validator that cannot be run might be the one that refuses them.
    let invalid = package.invalid_inputs.iter().filter(|_| !package.lacks_validator);
    let outputs = package.sample_outputs.iter().filter(|_| plan.interactor.is_none());
    let all: Vec<_> =
        (package.tests.iter().chain(&package.valid_inputs).map(|test| (test, Demand::ValidInput)))
            .chain(invalid.map(|test| (test, Demand::InvalidInput)))
            .chain(outputs.map(|(test, is_right)| (test, Demand::Output { is_right: *is_right })))
            .collect();
    // A format that was guessed from the tests says nothing about them.
    let format = plan.own_format();
    let (judge, done) = (judge.clone(), AtomicU64::new(0));
    watcher.begin(Phase::Validating { tests: all.len() as u64 });
    let results: Vec<_> = pool(plan.workers, all.len())?.install(|| {
        let results = all.par_iter().map_with(judge, |judge, &(test, demand)| {
            package.configure(judge, Some(test));
            let result = check(judge, (package.kind, format), is_strict, test, demand)
                .and_then(|is_tidied| check_set(plan, test, demand).map(|()| is_tidied))
                .map_err(|error| error.on(&test.path));
            watcher.advance(done.fetch_add(1, Relaxed) + 1);
            result
        });
        results.collect()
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
    Ok(results.into_iter().filter_map(Result::err).filter(|error| !matches!(error, Error::Stopped)).collect())
}

/// Holds a test to the `set` of its group.
fn check_set(plan: &Plan, test: &Test, demand: Demand) -> Result<(), Error> {
    let group = plan.groups.iter().find(|group| group.name == test.group && !group.set.is_empty());
    let (Some(group), Demand::ValidInput) = (group, demand) else { return Ok(()) };
    let (input, name) = (test.input()?, &group.name);
    let Some(format) = plan.format_of_test(&input)? else {
        let seen = format!("it could not be held to the `set` of the group {name}, since there is no format");
        return Err(Error::fault(seen, "write one, as input.fmt in the package"));
    };
    match group.narrow(&format)?.keeps_to_set(&text::decode(&input)) {
        true => Ok(()),
        false => {
            Err(Error::Usage(format!("{}: it is outside the `set` of the group {name}", test.path.display())))
        }
    }
}

/// Says whether the input had to be tidied.
fn check(
    judge: &mut Judge,
    (kind, format): (Kind, Option<&Format>),
    is_strict: bool,
    test: &Test,
    demand: Demand,
) -> Result<bool, Error> {
    unless_interrupted()?;
    let (saved, settings) =
        (test.saved_input()?, Settings::fast(Limits { cpu: GENEROUS_TIME, ..judge.limits }));
    let mistake = |what: &str| Err(Error::Usage(format!("{}: {what}", test.path.display())));
    if let Demand::InvalidInput = demand {
        // It is not tidied, since it may be invalid for its line ends alone. But CRLF is what Polygon itself writes.
        let saved = if kind == Kind::Polygon { text::decode(&saved).into_bytes() } else { saved };
        let is_refused = match format.filter(|_| judge.validators.is_empty()) {
            Some(format) => format.read_strictly(&saved).is_err(),
            None => judge.refusal(&saved, settings)?.is_some(),
        };
        return if is_refused { Ok(false) } else { mistake("no validator refuses this invalid input") };
    }
    let input = test.input()?;
    // Polygon does not validate the tests of a checker.
    let is_validated = kind != Kind::Polygon || matches!(demand, Demand::ValidInput);
    if let Some(format) = format.filter(|_| is_validated) {
        let reading = if is_strict { format.read_strictly(&saved) } else { format.read(&input) };
        reading.map_err(|cause| Error::in_input(&test.path, cause))?;
    }
    if is_validated && let Some(reason) = judge.refusal(&input, settings)? {
        return Err(Error::Refused { path: test.path.clone(), reason });
    }
    if let Demand::Output { is_right } = demand {
        match judge.checker.reject(&input, Some(&test.answer()?), &test.output()?, settings)? {
            Some(rejection) if is_right => {
                return mistake(&format!("the checker rejects its valid output: {}", rejection.reason));
            }
            None if !is_right => return mistake("the checker accepts its invalid output"),
            _ => {}
        }
    }
    Ok(input != saved)
}
