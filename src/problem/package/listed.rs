//! The tests that a package lists together with the way to make them, as BAPCtools does.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use super::program::{self, Unsupported};
use crate::build::Bundle;
use crate::exec::Call;
use crate::format::limits::CASE_BYTES;
use crate::judge::{Role, Runner, Settings};
use crate::model::{Ending, Error};
use crate::problem::program_spec::SEED;
use crate::problem::{Plan, ProgramSpec};
use crate::sys::file;
use crate::text;

#[derive(Default)]
pub struct Listed {
    pub(super) tests: Vec<ListedTest>,
    /// The generators, by name.
    pub(super) programs: BTreeMap<String, Result<Bundle, Unsupported>>,
    /// The files with the settings of groups, each with its text.
    pub(super) settings: Vec<(PathBuf, String)>,
}

pub struct ListedTest {
    /// Such as `secret/03-random`.
    pub name: String,
    pub(super) source: Source,
    pub(super) answer: Option<Vec<u8>>,
}

pub(super) enum Source {
    Text(Vec<u8>),
    /// The path of an input and perhaps its answer, without their endings.
    Copy(PathBuf),
    /// One of the `args` may hold `{seed}`.
    Generator {
        name: String,
        args: Vec<String>,
        seed: u32,
    },
    Unsupported(Unsupported),
}

impl ListedTest {
    pub fn why_unsupported(&self) -> Option<&str> {
        if let Source::Unsupported(why) = &self.source { Some(why) } else { None }
    }
}

impl Listed {
    pub fn is_empty(&self) -> bool {
        self.tests.is_empty()
    }

    /// The listed tests for which none of these is there.
    pub fn missing<'n>(&'n self, names: impl Iterator<Item = &'n str>) -> Vec<&'n ListedTest> {
        let mut present = BTreeMap::<_, u64>::new();
        names.for_each(|name| *present.entry(without_numbers(name)).or_default() += 1);
        let is_missing = |test: &&'n ListedTest| {
            let left = present.entry(without_numbers(&test.name)).or_default();
            left.checked_sub(1).map(|rest| *left = rest).is_none()
        };
        self.tests.iter().filter(is_missing).collect()
    }

    /// The files of settings that are listed and not there, each with its text.
    pub fn missing_settings(&self) -> impl Iterator<Item = &(PathBuf, String)> {
        self.settings.iter().filter(|(path, _)| !path.exists())
    }

    /// Builds the generator of a test that has one.
    pub fn generator_of(&self, plan: &Plan, test: &ListedTest) -> Result<Option<Runner>, Error> {
        let Source::Generator { name, .. } = &test.source else { return Ok(None) };
        self.spec(name, &[]).map(|spec| plan.runner(Role::Generator, &spec)).transpose()
    }

    /// The input, and the answer if that is listed too.
    pub fn make(
        test: &ListedTest,
        generator: Option<Runner>,
        settings: Settings,
    ) -> Result<(Vec<u8>, Option<Vec<u8>>), Error> {
        let (input, copied) = match &test.source {
            Source::Text(input) => (input.clone(), None),
            Source::Copy(stem) => {
                let [input, answer] = ["in", "ans"].map(|ending| stem.with_added_extension(ending));
                let read = |path: &Path| file::read(path, CASE_BYTES).map(|bytes| text::tidy(&bytes));
                (read(&input)?, answer.exists().then(|| read(&answer)).transpose()?)
            }
            Source::Generator { args, seed, .. } => {
                let mut runner =
                    generator.ok_or_else(|| Error::Panic("a listed generator was not built".into()))?;
                let args =
                    Vec::from_iter(args.iter().map(|word| word.replace(SEED, &seed.to_string()).into()));
                let run =
                    runner.run(&[Call { input: &[], args: &args }], settings.for_tool())?.swap_remove(0);
                if run.ending != Ending::Exited(0) {
                    return Err(runner.fault(&run, None).on_file(test.name.as_ref()).into());
                }
                (run.stdout, None)
            }
            Source::Unsupported(why) => return Err(Error::Usage(format!("{}: {why}", test.name))),
        };
        Ok((input, test.answer.clone().or(copied)))
    }

    /// The different commands that take a seed, and so can make further inputs.
    pub fn generators(&self) -> Vec<ProgramSpec> {
        let commands = self.tests.iter().filter_map(|test| match &test.source {
            Source::Generator { name, args, .. } if args.iter().any(|word| word.contains(SEED)) => {
                Some((name, args))
            }
            _ => None,
        });
        BTreeSet::from_iter(commands).into_iter().filter_map(|(name, args)| self.spec(name, args)).collect()
    }

    fn spec(&self, name: &str, args: &[String]) -> Option<ProgramSpec> {
        let mut bundle = self.programs.get(name)?.clone().ok()?;
        // The words from the seed on are given with each call.
        bundle.command.extend(args.iter().take_while(|word| !word.contains(SEED)).cloned());
        let words = [name].into_iter().chain(args.iter().map(String::as_str));
        let words = words
            .map(|word| if word.contains(SEED) { Some(word.into()) } else { shlex::try_quote(word).ok() });
        Some(program::spec(Path::new(""), &words.collect::<Option<Vec<_>>>()?.join(" "), bundle))
    }
}

/// BAPCtools puts a number before the name of an item in a list, and after that of a test with a `count`.
/// Its releases have not all numbered alike.
fn without_numbers(name: &str) -> Vec<&str> {
    name.split('/').map(|part| part.trim_matches(|c: char| c.is_ascii_digit() || c == '-')).collect()
}
