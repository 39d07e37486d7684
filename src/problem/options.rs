//! What one layer asks for: the command line, a `disprove.toml`, a statement or a package.
//!
//! Loaders stack the layers and resolve them into a `Plan`. `keys.rs` says what each option means.

use std::path::{Path, PathBuf};
use std::time::Duration;

use super::{Group, ProgramSpec};
use crate::exec::FileNames;
use crate::format::Narrowing;
use crate::judge::{CheckerSpec, InteractorSpec};
use crate::model::{Bytes, Exploration, Shard, Site, Size, Verdict};
use crate::sys::file::STDIN;
use crate::vary::Symmetry;

#[derive(Clone, Debug, Default)]
pub struct Options {
    pub solution: Vec<ProgramSpec>,
    pub reference: Option<ProgramSpec>,
    pub generator: Option<ProgramSpec>,
    pub validator: Vec<ProgramSpec>,
    pub checker: Vec<CheckerSpec<ProgramSpec>>,
    pub interactor: Option<InteractorSpec<ProgramSpec>>,
    pub judge: Option<Site>,
    pub sanitize: bool,
    pub compile_flags: Option<Vec<String>>,
    pub include: Vec<PathBuf>,
    pub io: Option<FileNames>,
    pub statement: Option<PathBuf>,
    pub limits: Vec<String>,
    pub samples: Option<PathBuf>,
    pub no_samples: bool,
    pub no_infer: bool,
    pub seed: Option<u64>,
    pub cases: Option<u64>,
    pub case: Option<u64>,
    pub time: Option<Duration>,
    pub size: Option<Size>,
    pub set: Vec<Narrowing>,
    pub symmetry: Vec<Symmetry>,
    pub exhaustive: bool,
    pub without: Vec<Exploration>,
    pub expect: Option<Verdict>,
    pub shard: Option<Shard>,
    pub jobs: Option<u16>,
    pub time_limit: Option<Duration>,
    pub memory_limit: Option<Bytes>,
    pub output_limit: Option<Bytes>,
    pub cold: bool,
    pub no_shrink: bool,
    pub corpus: Option<PathBuf>,
    pub no_corpus: bool,
    pub name: Option<String>,
    pub json: bool,
    pub junit: Option<PathBuf>,
    pub no_sanitize: bool,
    pub no_exhaustive: bool,
    pub no_cold: bool,
    pub shrink: bool,
    pub infer: bool,
    pub no_json: bool,
    /// Only a `disprove.toml` can give these.
    pub groups: Vec<Group>,
}

impl Options {
    /// These options, with `weaker` ones where they are silent.
    pub fn or(self, weaker: Self) -> Self {
        Self {
            solution: if self.solution.is_empty() { weaker.solution } else { self.solution },
            reference: self.reference.or(weaker.reference),
            generator: self.generator.or(weaker.generator),
            validator: if self.validator.is_empty() { weaker.validator } else { self.validator },
            checker: if self.checker.is_empty() { weaker.checker } else { self.checker },
            interactor: self.interactor.or(weaker.interactor),
            judge: self.judge.or(weaker.judge),
            sanitize: self.sanitize || (weaker.sanitize && !self.no_sanitize),
            no_sanitize: self.no_sanitize || (weaker.no_sanitize && !self.sanitize),
            compile_flags: self.compile_flags.or(weaker.compile_flags),
            include: [self.include, weaker.include].concat(),
            io: self.io.or(weaker.io),
            statement: self.statement.or(weaker.statement),
            limits: if self.limits.is_empty() { weaker.limits } else { self.limits },
            no_samples: self.no_samples || (weaker.no_samples && self.samples.is_none()),
            samples: self.samples.or(weaker.samples),
            no_infer: self.no_infer || (weaker.no_infer && !self.infer),
            infer: self.infer,
            seed: self.seed.or(weaker.seed),
            case: self.case.or(weaker.case),
            cases: self.cases.or(weaker.cases),
            time: self.time.or(weaker.time),
            size: self.size.or(weaker.size),
            // Of two for one name, the later counts.
            set: [weaker.set, self.set].concat(),
            symmetry: if self.symmetry.is_empty() { weaker.symmetry } else { self.symmetry },
            exhaustive: self.exhaustive || (weaker.exhaustive && !self.no_exhaustive),
            no_exhaustive: self.no_exhaustive,
            without: [weaker.without, self.without].concat(),
            expect: self.expect.or(weaker.expect),
            shard: self.shard.or(weaker.shard),
            jobs: self.jobs.or(weaker.jobs),
            time_limit: self.time_limit.or(weaker.time_limit),
            memory_limit: self.memory_limit.or(weaker.memory_limit),
            output_limit: self.output_limit.or(weaker.output_limit),
            cold: self.cold || (weaker.cold && !self.no_cold),
            no_cold: self.no_cold,
            no_shrink: self.no_shrink || (weaker.no_shrink && !self.shrink),
            shrink: self.shrink,
            no_corpus: self.no_corpus || (weaker.no_corpus && self.corpus.is_none()),
            corpus: self.corpus.or(weaker.corpus),
            name: self.name.or(weaker.name),
            json: self.json || (weaker.json && !self.no_json),
            no_json: self.no_json,
            junit: self.junit.or(weaker.junit),
            groups: if self.groups.is_empty() { weaker.groups } else { self.groups },
        }
    }

    /// These options over those of a file, which give way where the two do not go together.
    pub fn over(self, mut file: Self) -> Self {
        file.case.take_if(|_| self.cases.is_some() || self.shard.is_some() || self.time.is_some());
        // A count and a time each say how much to try, so either one replaces both.
        file.cases.take_if(|_| self.time.is_some());
        file.time.take_if(|_| self.cases.is_some());
        if self.generator.is_some() {
            (file.set, file.size, file.exhaustive) = (Vec::new(), None, false);
        }
        self.or(file)
    }

    /// The first program that they name, other than a built-in one.
    pub fn own_program(&self) -> Option<String> {
        self.clone()
            .programs_mut()
            .find(|program| program.solver_name().is_none())
            .map(|program| program.text.clone())
    }

    /// The user's own files among the programs.
    pub fn files(&self) -> Vec<PathBuf> {
        self.clone().programs_mut().filter_map(|program| program.file()).collect()
    }

    /// The limits and the judge that they name, in words.
    pub fn terms(&self) -> impl Iterator<Item = String> + use<> {
        let time = self.time_limit.map(|time| format!("{} s", time.as_secs_f64()));
        let judge = self.judge.map(|site| format!("as on {}", site.name()));
        [time, self.memory_limit.map(|memory| memory.to_string()), judge].into_iter().flatten()
    }

    fn programs_mut(&mut self) -> impl Iterator<Item = &mut ProgramSpec> {
        let checker = self.checker.iter_mut().filter_map(|checker| match checker {
            CheckerSpec::Program(_, program) | CheckerSpec::Function(program) => Some(program),
            CheckerSpec::Compare(_) => None,
        });
        let interactor = self.interactor.as_mut().map(|interactor| &mut interactor.program);
        let single = [self.reference.as_mut(), self.generator.as_mut(), interactor];
        self.solution.iter_mut().chain(single.into_iter().flatten()).chain(&mut self.validator).chain(checker)
    }

    /// Takes every path to be relative to `folder`.
    pub fn rebase(&mut self, folder: &Path) {
        self.programs_mut().for_each(|program| program.base = folder.into());
        let paths =
            self.corpus.iter_mut().chain(&mut self.junit).chain(&mut self.samples).chain(&mut self.include);
        let statement = self.statement.iter_mut().filter(|path| *path != Path::new(STDIN));
        paths.chain(statement).for_each(|path| *path = folder.join(&*path));
    }
}
