//! `gen`: prints one case, or writes many.

use std::path::Path;
use std::time::Instant;

use super::build;
use super::out_folder::OutFolder;
use crate::cli::arguments::OptionalProblem;
use crate::cli::given::Given;
use crate::format::{Generated, ON_UPPER_BOUNDS};
use crate::judge::{Role, Settings};
use crate::model::{Case, CaseIndex, Error, Exit, Seed, Size};
use crate::problem::{self, Need, Options, Programs};
use crate::report::terminal;
use crate::search::{Feedback, Scheduler, Tally, Workers, Written};
use crate::sys::unless_interrupted;
use crate::text::{counted, printable};

pub fn generate(
    OptionalProblem { problem, options: typed }: &OptionalProblem,
    out: Option<&Path>,
    large: bool,
    force: bool,
    given: &Given,
) -> Result<Exit, Error> {
    if out.is_none() && (typed.cases.is_some() || typed.shard.is_some()) {
        return Err(Error::Usage(
            "several cases need a folder: add --out DIR, or print one with --case I".into(),
        ));
    }
    let options = Options { size: typed.size.or(large.then_some(Size::Max)), ..typed.clone() };
    let problem = problem::load(problem.as_deref(), &options, Need::Cases(&()))?;
    given.refuse_idle(std::slice::from_ref(&problem))?;
    if large && problem.generating_format().is_none() {
        return Err(Error::Usage("--large needs cases from a format, whose bounds are known".into()));
    }
    problem.warnings.iter().for_each(|warning| terminal::warn(warning));
    if problem.generating_guess().is_some() {
        terminal::warn("the format is guessed from the samples or the statement, so a case may be illegal");
    }
    let options = &problem.search;
    let seed = options.seed.map_or_else(Seed::random, Seed);
    if options.seed.is_none() && !options.exhaustive {
        terminal::remark(&format!("seed {}", seed.0));
    }
    let Programs { mut judge, generator, .. } = build(&problem, &[Role::Generator, Role::Validator])?;
    let mut generator = problem.generator(generator, seed)?;
    let Some(out) = out else {
        let (index, settings) = (CaseIndex(options.case.unwrap_or(0)), Settings::fast(judge.limits));
        let Generated { case: Case { input, .. }, shortfall } = generator.case(index, settings)?;
        shortfall.iter().for_each(|warning| terminal::warn(warning));
        if let Some(reason) = judge.refusal(&input, settings)? {
            return Err(Error::fault(
                Written::refusal(index, &reason),
                "choose another --case, or tighten the format",
            ));
        }
        return terminal::emit(&input).map(|()| Exit::NothingFound);
    };
    let (shard, end) = problem.selection();
    let count = shard
        .cases_below(end.unwrap_or(if options.exhaustive { u64::MAX } else { 1 }).min(generator.count()));
    // No run will get as far as the limit, which keeps the indexes from overflowing.
    let (shard, count) = if large { (ON_UPPER_BOUNDS, count.min(u32::MAX.into())) } else { (shard, count) };
    let folder = OutFolder::new(out)?;
    let write = |name: &str, bytes: &[u8]| folder.add(name, bytes);
    let (mut source, mut tally, clock) =
        (Written::new(&write, shard, count), Tally::default(), Instant::now());
    let mut workers = Workers::new(problem.workers, judge, Some(generator), &clock)?;
    let mut feedback = Feedback::default();
    let result =
        workers.run(&mut Scheduler::new(vec![&mut source], &mut tally, &mut feedback), &[], None, &());
    let repeats = source.repeats;
    drop(workers);
    tally.warnings.iter().for_each(|warning| terminal::warn(warning));
    // The cases that were made before an error or a signal are kept.
    folder.finish(force)?;
    result?.into_iter().try_for_each(|suspect| suspect.map(drop))?;
    unless_interrupted()?;
    let written = tally.counts.cases - tally.counts.skipped;
    if written == 0 && count > 0 {
        return Err(Error::fault("the validator refused every case", "tighten the format or the generator"));
    }
    terminal::remark(&format!(
        "wrote {} to {}",
        counted(written, "case"),
        printable(&out.display().to_string())
    ));
    if repeats > 0 {
        terminal::remark(&format!("{} of them had been written already, under another number", repeats));
    }
    if !large && options.size == Some(Size::Max) && problem.generating_format().is_some() {
        terminal::remark(
            "sizes start small and grow with the case's number; --large writes only cases of full size",
        );
    }
    Ok(Exit::NothingFound)
}
