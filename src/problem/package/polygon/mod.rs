//! Reads a package that Polygon has exported, by its `problem.xml`.

mod made_tests;
mod points;
mod programs;
mod testset;
mod xml;

use std::path::Path;

use roxmltree::Node;

pub use self::made_tests::MadeTests;
use self::xml::{Xml, all};
use super::expectation::Verdicts;
use super::program::{self, Files};
use super::{
    Contents, Expectation, Gap, Kind, Package, Rule, Selection, Submission, Test, Validator, timing,
};
use crate::judge::{CheckerSpec, InteractorSpec, Protocol};
use crate::model::{Bytes, Error, Site, Verdict};
use crate::problem::Options;
use crate::sys::file;
use crate::text;

pub const METADATA: &str = "problem.xml";
const MOST_BYTES: usize = 16 << 20;
/// The parts of the file that bear on judging, each with the elements and attributes that Polygon writes there.
const NAMES: &[(&str, &str)] = &[
    (
        "",
        "assets documents files judging materials name names properties revision short-name statements stresses tags tutorials url",
    ),
    (
        "judging",
        "cpu-name cpu-speed input-file output-file run-count testset treat-points-from-checker-as-percent",
    ),
    (
        "judging/testset",
        "answer-path-pattern groups input-path-pattern memory-limit name output-path-pattern test-count tests time-limit",
    ),
    ("judging/testset/tests/test", "cmd description from-file group method points sample"),
    ("assets", "checker interactor programs solutions validator validators"),
    ("assets/solutions/solution", "binary extra-tags note source tag"),
    ("assets/solutions/solution/extra-tags/extra-tag", "group tag testset"),
];

struct Reader<'a> {
    folder: &'a Path,
    xml: &'a Xml<'a>,
    /// The headers and modules that its programs may use, such as `testlib.h`.
    resources: Files,
    warnings: Vec<String>,
}

pub(super) fn read(folder: &Path) -> Result<Contents, Error> {
    let path = folder.join(METADATA);
    let source = text::decode(&file::read(&path, MOST_BYTES)?);
    let xml = &Xml::parse(&path, &source)?;
    let mut reader = Reader { folder, xml, resources: Files::new(), warnings: xml.unknown(NAMES) };
    reader.read_resources()?;
    let (mut package, mut testsets) = (Package::new(Kind::Polygon), all(xml.root(), "judging/testset"));
    // The set that decides a verdict comes last, so its limits and its flags are those for any other input.
    testsets.sort_by_key(|set| set.attribute("name") == Some("tests"));
    let main = testsets.last().ok_or_else(|| xml.error(xml.root(), "there is no judging/testset"))?;
    let mut options = reader.limits(*main)?;
    for testset in testsets {
        let tests = reader.tests(testset, &mut package.made_tests)?;
        package.scoring = reader.scoring(testset, &tests)?;
        package.tests.extend(tests);
    }
    for node in all(xml.root(), "assets/solutions/solution") {
        package.submissions.push(reader.submission(node, &package.tests)?);
    }
    package.submissions.sort_by_key(|submission| !submission.expectation.must_pass());
    for node in
        all(xml.root(), "assets/validators/validator").into_iter().chain(all(xml.root(), "assets/validator"))
    {
        reader.add_validator_tests(node, &mut package)?;
        match reader.program(node)? {
            (name, Ok(spec)) => {
                options.validator.push(spec);
                package.validators.push(Validator { name, demands_42: false, takes_flags: true });
            }
            (name, Err(why)) => {
                package.lacks_validator = true;
                package.gaps.push(Gap::of_validator(&folder.join(name), &why));
            }
        }
    }
    if let Some(node) = all(xml.root(), "assets/checker").pop() {
        reader.add_checker_tests(node, &mut package)?;
        options.checker.push(CheckerSpec::Program(Protocol::Testlib, reader.required_program(node)?));
    }
    if let Some(node) = all(xml.root(), "assets/interactor").pop() {
        let program = reader.required_program(node)?;
        options.interactor =
            Some(InteractorSpec { protocol: Some(Protocol::Testlib), program, flags: Vec::new() });
        // The named files are then the interactor's, and it is given its own.
        options.io = None;
    }
    Ok(Contents { package, options, warnings: reader.warnings })
}

impl<'a> Reader<'a> {
    fn limits(&self, testset: Node) -> Result<Options, Error> {
        let judging = testset.parent().unwrap_or(testset);
        if judging.attribute("run-count").is_some_and(|count| count != "1") {
            return Err(self.xml.error(judging, "problems of several passes are not supported"));
        }
        let named = |key| judging.attribute(key).filter(|name| !["", "stdin", "stdout"].contains(name));
        let files = match (named("input-file"), named("output-file")) {
            (None, None) => None,
            (input, output) => {
                Some(format!("{},{}", input.unwrap_or("input.txt"), output.unwrap_or("output.txt")))
            }
        };
        Ok(Options {
            time_limit: Some(timing::seconds(self.xml.number(testset, "time-limit")? as f64 / 1000.0)),
            memory_limit: Some(Bytes(self.xml.number(testset, "memory-limit")?)),
            // The two share their compilers and their machines' settings.
            judge: Some(Site::Codeforces),
            io: files.map(|files| files.parse()).transpose().map_err(|why| self.xml.error(judging, why))?,
            ..Options::default()
        })
    }

    fn submission(&mut self, node: Node, tests: &[Test]) -> Result<Submission, Error> {
        let (tag, (name, mut program)) = (self.xml.attribute(node, "tag")?, self.program(node)?);
        let mut expectation = of_tag(tag);
        if expectation.rules.is_empty() {
            program = Err(format!("its tag is `{tag}`"));
        } else {
            self.add_extra_tags(node, tests, &mut expectation)?;
        }
        if programs::wants_pypy(self.xml.child(node, "source")?) && which::which(program::PYPY).is_err() {
            self.warnings
                .push(format!("{name} is meant for pypy3, which is not installed, so its times will differ"));
        }
        Ok(Submission {
            path: self.folder.join(&name),
            name,
            program,
            expectation,
            selection: Selection::All,
        })
    }

    /// An extra tag replaces the solution's own on the tests of one group or one test set.
    fn add_extra_tags(
        &mut self,
        solution: Node,
        tests: &[Test],
        expectation: &mut Expectation,
    ) -> Result<(), Error> {
        let names = |tests: Vec<&Test>| Some(tests.into_iter().map(|test| test.name.clone()).collect());
        let (own, mut others) = (expectation.rules[0].permitted, Vec::from_iter(tests));
        for node in all(solution, "extra-tags/extra-tag") {
            let wanted = testset::flags(node.attribute("testset"), node.attribute("group"));
            let is_meant = |test: &&Test| {
                wanted.chunks(2).all(|flag| test.flags.all_validators.chunks(2).any(|given| given == flag))
            };
            let meant: Vec<_> = tests.iter().filter(is_meant).collect();
            if meant.is_empty() {
                self.warnings.push(
                    self.xml.error(node, "no test is in this group, so its tag is not used").to_string(),
                );
                continue;
            }
            others.retain(|test| !is_meant(test));
            let rule = match self.xml.attribute(node, "tag")? {
                "do-not-run" => Rule::new(Verdicts::ALL, Verdicts::NONE),
                tag => of_tag(tag)
                    .rules
                    .pop()
                    .ok_or_else(|| self.xml.error(node, &format!("there is no tag `{tag}`")))?,
            };
            expectation.rules[0].permitted = expectation.rules[0].permitted.or(rule.permitted);
            expectation.rules.push(Rule { tests: names(meant), ..rule });
        }
        if expectation.rules[0].permitted != own {
            expectation.rules.push(Rule { tests: names(others), ..Rule::new(own, Verdicts::NONE) });
        }
        Ok(())
    }
}

fn of_tag(tag: &str) -> Expectation {
    let (label, required) = match tag {
        "main" | "accepted" => return Expectation::accepted(),
        "wrong-answer" | "presentation-error" => (Verdict::WrongAnswer.name(), Verdicts::WRONG),
        "time-limit-exceeded" => (Verdict::TimeLimit.name(), Verdicts::SLOW),
        "memory-limit-exceeded" => (Verdict::MemoryLimit.name(), Verdicts::MEMORY),
        "time-limit-exceeded-or-accepted" => {
            ("time-limit-or-accepted", Verdicts::SLOW.or(Verdicts::ACCEPTED))
        }
        "time-limit-exceeded-or-memory-limit-exceeded" => {
            ("time-limit-or-memory-limit", Verdicts::SLOW.or(Verdicts::MEMORY))
        }
        "rejected" | "failed" => ("rejected", Verdicts::FAILURES),
        _ => return Expectation::unknown(tag),
    };
    Expectation::new(label, Rule::new(required, Verdicts::NONE))
}
