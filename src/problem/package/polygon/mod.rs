//! Reads a package that Polygon has exported, by its `problem.xml`.

mod made_tests;
mod testset;
mod xml;

use std::path::Path;

use roxmltree::Node;

pub use self::made_tests::MadeTests;
use self::xml::{Xml, all};
use super::expectation::Verdicts;
use super::program::{self, Declared, Files, Unsupported};
use super::{Contents, Expectation, Kind, Package, Rule, Selection, Submission, Validator, timing};
use crate::judge::{CheckerSpec, InteractorSpec, Protocol};
use crate::model::{Bytes, Error, Verdict};
use crate::problem::{Options, ProgramSpec};
use crate::sys::file;
use crate::text;

pub const METADATA: &str = "problem.xml";
const MOST_BYTES: usize = 16 << 20;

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
    let mut reader = Reader { folder, xml, resources: Files::new(), warnings: Vec::new() };
    reader.read_resources()?;
    let (mut package, testset) = (Package::new(Kind::Polygon), reader.testset()?);
    let mut options = reader.limits(testset)?;
    for node in all(xml.root(), "assets/solutions/solution") {
        package.submissions.push(reader.submission(node)?);
    }
    package.submissions.sort_by_key(|submission| !submission.expectation.must_pass());
    for node in
        all(xml.root(), "assets/validators/validator").into_iter().chain(all(xml.root(), "assets/validator"))
    {
        match reader.program(node)? {
            (name, Ok(spec)) => {
                options.validator.push(spec);
                package.validators.push(Validator { name, demands_42: false, takes_flags: true });
            }
            (name, Err(why)) => {
                package.lacks_validator = true;
                reader
                    .warnings
                    .push(format!("the validator {} was skipped: {why}", folder.join(name).display()));
            }
        }
    }
    if let Some(node) = all(xml.root(), "assets/checker").pop() {
        options.checker.push(CheckerSpec::Program(Protocol::Testlib, reader.required_program(node)?));
    }
    if let Some(node) = all(xml.root(), "assets/interactor").pop() {
        let program = reader.required_program(node)?;
        options.interactor =
            Some(InteractorSpec { protocol: Some(Protocol::Testlib), program, flags: Vec::new() });
        // The named files are then the interactor's, and it is given its own.
        options.io = None;
    }
    (package.tests, package.made_tests) = reader.tests(testset)?;
    Ok(Contents { package, options, warnings: reader.warnings })
}

impl<'a> Reader<'a> {
    fn read_resources(&mut self) -> Result<(), Error> {
        for node in all(self.xml.root(), "files/resources/file") {
            if node.has_attribute("for-types") {
                return Err(self
                    .xml
                    .error(node, "graders that are compiled with a solution are not supported"));
            }
            let path = self.folder.join(self.xml.attribute(node, "path")?);
            // The others, such as a statement's style, are often left out of a package.
            if path.is_file() && ["h", "hpp", "py"].iter().any(|ending| program::has_extension(&path, ending))
            {
                self.resources.extend(program::read(&path)?);
            }
        }
        Ok(())
    }

    /// The one that decides a verdict.
    fn testset(&mut self) -> Result<Node<'a, 'a>, Error> {
        let mut sets = all(self.xml.root(), "judging/testset");
        sets.sort_by_key(|set| set.attribute("name") != Some("tests"));
        for name in sets.iter().skip(1).filter_map(|set| set.attribute("name")) {
            self.warnings.push(format!("the test set `{name}` of {} was skipped", self.folder.display()));
        }
        sets.first().copied().ok_or_else(|| self.xml.error(self.xml.root(), "there is no judging/testset"))
    }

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
            io: files.map(|files| files.parse()).transpose().map_err(|why| self.xml.error(judging, why))?,
            ..Options::default()
        })
    }

    fn submission(&self, node: Node) -> Result<Submission, Error> {
        let (tag, (name, program)) = (self.xml.attribute(node, "tag")?, self.program(node)?);
        let expectation = of_tag(tag);
        let program = if expectation.rules.is_empty() { Err(format!("its tag is `{tag}`")) } else { program };
        Ok(Submission {
            path: self.folder.join(&name),
            name,
            program,
            expectation,
            selection: Selection::All,
        })
    }

    /// The one whose `source` is within `node`, with its name.
    fn program(&self, node: Node) -> Result<(String, Result<ProgramSpec, Unsupported>), Error> {
        let source = self.xml.child(node, "source")?;
        let name = self.xml.attribute(source, "path")?;
        let own = program::read(&self.folder.join(name))?;
        let is_python_2 = source.attribute("type").map(|kind| ["python.2", "python.pypy2"].contains(&kind));
        let spec = program::bundle(own, Declared { is_python_2, ..Declared::default() }).map(|mut bundle| {
            bundle.files = self.resources.clone().into_iter().chain(bundle.files).collect();
            program::spec(self.folder, name, bundle)
        });
        Ok((name.into(), spec))
    }

    fn required_program(&self, node: Node) -> Result<ProgramSpec, Error> {
        let (name, spec) = self.program(node)?;
        spec.map_err(|why| {
            Error::fault(
                format!("{} cannot be run: {why}", self.folder.join(name).display()),
                "install the compiler that it needs; `disprove doctor` lists them",
            )
        })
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
