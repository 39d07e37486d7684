//! Loads a built-in problem.

use std::path::Path;
use std::sync::Arc;

use super::{Cases, Description, Options, Plan};
use crate::builtin::{self, Builtin, OUTPUT_CAP, Solver};
use crate::exec::{InProcess, Program};
use crate::format::Format;
use crate::judge::{Role, Runner};
use crate::model::Error;
use crate::text::closest;

pub fn named(name: &Path) -> Option<&'static dyn Builtin> {
    builtin::named(name.to_str()?)
}

/// Fills in the programs and the checker that `options` leave open.
pub fn load(builtin: &'static dyn Builtin, mut options: Options) -> Result<Plan, Error> {
    if options.interactor.is_some() {
        return Err(Error::Usage(format!(
            "{} is not interactive, so it takes no --interactor",
            builtin.name()
        )));
    }
    if options.solution.is_empty() {
        options.solution.push("builtin:fast".to_owned().into());
    }
    options.reference.get_or_insert_with(|| "builtin:naive".to_owned().into());
    if options.checker.is_empty() {
        options.checker.extend(builtin.checker().parse());
    }
    let format = Format::parse(builtin.name(), builtin.format()).map_err(Error::invalid)?;
    let plan = Plan::resolve(builtin.name().into(), options, Description::Given(format))?;
    let cases = if plan.generator_program().is_some() { plan.cases } else { Cases::BuiltIn(builtin) };
    Ok(Plan { cases, builtin: Some(builtin), ..plan })
}

impl Plan {
    /// The wrong solvers that came with the problem, each of which its corpus should expose.
    pub fn known_mistakes(&self) -> impl Iterator<Item = Runner> {
        let runner = |solver: &Solver| {
            Runner::new(Role::Solution, format!("builtin:{}", solver.name), program(solver))
        };
        self.builtin.into_iter().flat_map(|builtin| builtin.mistakes()).map(runner)
    }
}

/// The program that `builtin:NAME` stands for.
pub fn solver(own: &dyn Builtin, name: &str) -> Result<Arc<dyn Program>, Error> {
    if let Some(solver) = own.solver(name) {
        return Ok(program(solver));
    }
    let owner = builtin::ALL.into_iter().find(|other| other.solver(name).is_some());
    let hint = match (owner, closest(name, own.solvers().iter().map(|solver| solver.name))) {
        (Some(owner), _) => {
            format!(
                "it belongs to {0}, so name that problem: `disprove run {0} -s builtin:{name}`",
                owner.name()
            )
        }
        (None, Some(similar)) => format!("did you mean builtin:{similar}?"),
        (None, None) => "`disprove list` shows those that there are".into(),
    };
    Err(Error::Usage(format!("{} has no builtin:{name}; {hint}", own.name())))
}

fn program(solver: &Solver) -> Arc<dyn Program> {
    Arc::new(InProcess { solve: solver.solve, output_cap: OUTPUT_CAP })
}
