//! `gen`: prints one case, or writes many.

use std::path::Path;

use rayon::prelude::*;

use crate::cli::arguments::OptionalProblem;
use crate::cli::cast::{Cast, Role};
use crate::cli::{cases, project};
use crate::engine::Workers;
use crate::exec::Conditions;
use crate::model::{CaseIndex, Error, Exit, Seed};
use crate::report::terminal;
use crate::sys::{file, unless_interrupted};
use crate::text::{counted, printable};

pub fn generate(
    OptionalProblem { problem, options: typed }: &OptionalProblem,
    out: Option<&Path>,
) -> Result<Exit, Error> {
    if out.is_none() && (typed.cases.is_some() || typed.shard.is_some()) {
        return Err(Error::Usage(
            "several cases need a folder: add --out DIR, or print one with --case I".into(),
        ));
    }
    let mut project = project::load(problem.as_deref(), typed)?;
    project.plan_cases()?;
    let options = &project.options;
    let seed = options.seed.map_or_else(cases::random_seed, Seed);
    if options.seed.is_none() && !options.exhaustive {
        terminal::remark(&format!("seed {}", seed.0));
    }
    let Cast { jury, generator, .. } = project.cast(&[Role::Generator, Role::Validator])?;
    let (generator, conditions) = (project.generator(generator, seed)?, Conditions::warm(jury.limits));
    let make = |index: CaseIndex| -> Result<Result<Vec<u8>, String>, Error> {
        unless_interrupted()?;
        let input = generator.case(index, conditions)?.input;
        Ok(jury
            .refusal(&input, conditions)?
            .map_or(Ok(input), |reason| Err(format!("the validator refuses case {}: {reason}", index.0))))
    };
    let Some(out) = out else {
        let input =
            make(CaseIndex(options.case.unwrap_or(0)))?.map_err(|refusal| Error::fault(refusal, None))?;
        return terminal::emit(&input).map(|()| Exit::NothingFound);
    };
    let (shard, end) = project.selection();
    let count = shard
        .cases_below(end.unwrap_or(if options.exhaustive { u64::MAX } else { 1 }).min(generator.count()));
    let write = |position| {
        let index = shard.case(position);
        let Ok(input) = make(index)?.inspect_err(|refusal| terminal::warn(refusal)) else { return Ok(0) };
        file::write(&out.join(format!("{:06}.in", index.0)), &input).map(|()| 1)
    };
    let written = Workers::new(options.workers())?
        .pool
        .install(|| (0..count).into_par_iter().map(write).sum::<Result<u64, Error>>())?;
    if written == 0 && count > 0 {
        return Err(Error::fault("the validator refused every case".into(), None));
    }
    terminal::remark(&format!(
        "wrote {} to {}",
        counted(written, "case"),
        printable(&out.display().to_string())
    ));
    Ok(Exit::NothingFound)
}
