//! The tests of a Polygon package. A standard package leaves out the generated ones, and all the answers.

use std::path::{Path, PathBuf};

use roxmltree::Node;

use super::made_tests::{MadeTests, Recipe};
use super::{Reader, all};
use crate::model::Error;
use crate::problem::ProgramSpec;
use crate::problem::package::{Flags, Package, Test};
use crate::text;

/// The arguments that tell a testlib program where a test belongs.
pub fn flags(testset: Option<&str>, group: Option<&str>) -> Vec<String> {
    let keys = [("--testset", testset), ("--group", group)];
    keys.into_iter().filter_map(|(flag, value)| Some([flag.into(), value?.into()])).flatten().collect()
}

impl Reader<'_> {
    pub(super) fn tests(&self, testset: Node, made: &mut Option<MadeTests>) -> Result<Vec<Test>, Error> {
        // An older testlib refuses a checker's `--testset` and `--group`.
        let testlib = self.resources.get(Path::new("testlib.h"));
        let checker_takes_flags =
            testlib.is_none_or(|header| text::decode(header).contains("checker.setGroup"));
        let mut tests = Vec::new();
        // Older packages give only the count.
        let count = self.xml.number(testset, "test-count").unwrap_or(0) as usize;
        let listed = all(testset, "tests/test");
        let unlisted = std::iter::repeat_n(testset, count.saturating_sub(listed.len()));
        for (number, node) in (1..).zip(listed.into_iter().chain(unlisted)) {
            let name = self.file_of(testset, "input-path-pattern", number)?;
            let path = self.folder.join(&name);
            let answer = self.folder.join(self.file_of(testset, "answer-path-pattern", number)?);
            let mut make = |recipe| MadeTests::add(made, recipe);
            let input =
                match node.attribute("cmd").filter(|_| !path.exists() && !node.has_attribute("from-file")) {
                    Some(command) => make(self.generator(node, command)?)?,
                    None if path.exists() => path.clone(),
                    None => {
                        return Err(self
                            .xml
                            .error(node, &format!("{name} is missing; download the full package")));
                    }
                };
            let answer: PathBuf = match answer.exists() {
                true => answer,
                false => make(Recipe {
                    program: self.main_solution(node)?,
                    args: Vec::new(),
                    input: Some(input.clone()),
                    is_trimmed: false,
                })?,
            };
            let all_validators = flags(testset.attribute("name"), node.attribute("group"));
            let checker =
                Some(all_validators.clone()).filter(|_| checker_takes_flags && node.has_attribute("group"));
            let flags = Flags { all_validators, checker: checker.unwrap_or_default(), ..Flags::default() };
            let group = node.attribute("group").filter(|_| testset.attribute("name") == Some("tests"));
            let group = group.unwrap_or_default().into();
            tests.push(Test { name, group, path, input, answer, flags, ..Test::default() });
        }
        Ok(tests)
    }

    pub(super) fn add_validator_tests(&self, validator: Node, package: &mut Package) -> Result<(), Error> {
        for (test, verdict) in self.own_tests(validator)? {
            if verdict == "valid" { &mut package.valid_inputs } else { &mut package.invalid_inputs }
                .push(test);
        }
        Ok(())
    }

    /// One on which the checker is meant to fail is left out.
    pub(super) fn add_checker_tests(&self, checker: Node, package: &mut Package) -> Result<(), Error> {
        let tests = self.own_tests(checker)?.into_iter().filter(|(_, verdict)| verdict != "crashed");
        package.sample_outputs.extend(tests.map(|(test, verdict)| (test, verdict == "ok")));
        Ok(())
    }

    /// The tests of a validator or a checker whose files are there, each with the verdict that it must give.
    fn own_tests(&self, program: Node) -> Result<Vec<(Test, String)>, Error> {
        let Some(testset) = all(program, "testset").pop() else { return Ok(Vec::new()) };
        let mut tests = Vec::new();
        for (number, node) in (1..).zip(all(testset, "tests/test")) {
            let name = self.file_of(testset, "input-path-pattern", number)?;
            let other = |key| self.folder.join(self.file_of(testset, key, number).unwrap_or_default());
            let (answer, output) = (other("answer-path-pattern"), other("output-path-pattern"));
            let all_validators = flags(node.attribute("testset"), node.attribute("group"));
            let (path, flags) = (self.folder.join(&name), Flags { all_validators, ..Flags::default() });
            if path.is_file() {
                let verdict = self.xml.attribute(node, "verdict")?.to_lowercase();
                tests.push((
                    Test { name, input: path.clone(), path, answer, output, flags, ..Test::default() },
                    verdict,
                ));
            }
        }
        Ok(tests)
    }

    /// Fills in a pattern such as `tests/%02d`.
    fn file_of(&self, testset: Node, key: &str, number: usize) -> Result<String, Error> {
        let filled = self.xml.text(testset, key)?.split_once('%').and_then(|(before, rest)| {
            let (width, after) = rest.split_once('d')?;
            let width: u8 = if width.is_empty() { 0 } else { width.parse().ok()? };
            Some(format!("{before}{number:0width$}{after}", width = width.into()))
        });
        filled.ok_or_else(|| {
            self.xml.error(testset, &format!("<{key}> needs a place for the number, such as %02d"))
        })
    }

    fn generator(&self, test: Node, command: &str) -> Result<Recipe, Error> {
        let mut words = shlex::split(command).unwrap_or_default().into_iter();
        let name = words.next().unwrap_or_default();
        let is_named = |node: &Node| {
            let paths = all(*node, "source").into_iter().filter_map(|source| source.attribute("path"));
            paths.into_iter().any(|path| Path::new(path).file_stem() == Some(name.as_ref()))
        };
        let node = all(self.xml.root(), "files/executables/executable").into_iter().find(is_named);
        let node = node.ok_or_else(|| self.xml.error(test, &format!("there is no generator `{name}`")))?;
        let is_trimmed = all(self.xml.root(), "properties/property").iter().any(|it| {
            (it.attribute("name"), it.attribute("value")) == (Some("tests-wellformed"), Some("true"))
        });
        Ok(Recipe { program: self.required_program(node)?, args: words.collect(), input: None, is_trimmed })
    }

    fn main_solution(&self, test: Node) -> Result<ProgramSpec, Error> {
        let mut solutions = all(self.xml.root(), "assets/solutions/solution").into_iter();
        let main = solutions.find(|node| node.attribute("tag") == Some("main"));
        let main = main.filter(|_| all(self.xml.root(), "assets/interactor").is_empty());
        self.required_program(
            main.ok_or_else(|| self.xml.error(test, "this test has no answer; download the full package"))?,
        )
    }
}
