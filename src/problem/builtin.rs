//! Loads a built-in problem. Past this file it is a problem like any other, with a few extras.

use std::path::Path;
use std::sync::Arc;

use super::{Extras, Options};
use crate::builtin::{self, Builtin, OUTPUT_CAP, Solver};
use crate::exec::{InProcess, Program};
use crate::format::Format;
use crate::model::Error;
use crate::text::closest;

pub fn named(name: &Path) -> Option<&'static dyn Builtin> {
    builtin::named(name.to_str()?)
}

/// Also fills in the programs and the checker that `options` leave open.
pub fn load(builtin: &'static dyn Builtin, options: &mut Options) -> Result<(Format, Extras), Error> {
    if options.solution.is_empty() {
        options.solution.push("builtin:fast".to_owned().into());
    }
    options.reference.get_or_insert_with(|| "builtin:naive".to_owned().into());
    if options.checker.is_empty() {
        options.checker.extend(builtin.checker().parse());
    }
    let extras = Extras {
        solvers: builtin.solvers(),
        known_mistakes: builtin.mistakes(),
        generate: Some(Box::new(|rng, index, size| builtin.generate(rng, index, size))),
        enumerate: Some(Box::new(|size| builtin.exhaustive(size).map_err(Error::invalid))),
        suggest: Some(Box::new(|best| builtin.suggestions(best))),
        draw: Some(Box::new(|input, limit| builtin.draw(input, limit))),
    };
    Ok((Format::parse(builtin.name(), builtin.format()).map_err(Error::invalid)?, extras))
}

/// The program that `builtin:NAME` stands for.
pub fn solver(problem: &str, extras: &Extras, name: &str) -> Result<Arc<dyn Program>, Error> {
    if let Some(solver) = extras.solvers.iter().find(|solver| solver.name == name) {
        return Ok(program(solver));
    }
    let owner = builtin::ALL.into_iter().find(|other| other.solver(name).is_some());
    let hint = match (owner, closest(name, extras.solvers.iter().map(|solver| solver.name))) {
        (Some(owner), _) => {
            format!(
                "it belongs to {0}, so name that problem: `disprove run {0} -s builtin:{name}`",
                owner.name()
            )
        }
        (None, Some(similar)) => format!("did you mean builtin:{similar}?"),
        (None, None) => "`disprove list` shows those that there are".into(),
    };
    Err(Error::Usage(format!("{problem} has no builtin:{name}; {hint}")))
}

pub fn program(solver: &Solver) -> Arc<dyn Program> {
    Arc::new(InProcess { solve: solver.solve, output_cap: OUTPUT_CAP })
}
