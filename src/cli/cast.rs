//! Builds the programs that a command needs, all at once.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::thread;

use super::options::ProgramSpec;
use super::project::Project;
use crate::builtin::ALL;
use crate::check::{Checker, CheckerSpec, Comparison, External};
use crate::engine::Jury;
use crate::exec::{self, Named, Program, Request};
use crate::model::Error;
use crate::report::terminal;
use crate::sys::interrupt;
use crate::text::closest;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Solution,
    Reference,
    Generator,
    Validator,
    Checker,
}

pub struct Cast {
    pub jury: Jury,
    pub generator: Option<Named>,
    /// The solutions that could not be built, by their position among all.
    pub broken: Vec<(usize, Arc<Error>)>,
}

impl Role {
    fn name(self) -> &'static str {
        match self {
            Self::Solution => "the solution",
            Self::Reference => "the reference",
            Self::Generator => "the generator",
            Self::Validator => "the validator",
            Self::Checker => "the checker",
        }
    }
}

impl Project {
    /// The programs of a role, a built-in problem's own where none is given.
    pub fn programs(&self, role: Role) -> Vec<ProgramSpec> {
        let (options, or_builtin) =
            (&self.options, |name: &str| self.problem.builtin.map(|_| format!("builtin:{name}").into()));
        match role {
            Role::Solution if options.solution.is_empty() => or_builtin("fast").into_iter().collect(),
            Role::Solution => options.solution.clone(),
            Role::Reference => options.reference.clone().or(or_builtin("naive")).into_iter().collect(),
            Role::Generator => options.generator.clone().into_iter().collect(),
            Role::Validator => options.validator.clone().into_iter().collect(),
            Role::Checker => match &options.checker {
                Some(CheckerSpec::Program(_, program)) => vec![program.clone()],
                _ => Vec::new(),
            },
        }
    }

    /// A solution that does not build is set aside; any other program that does not is an error.
    pub fn cast(&self, roles: &[Role]) -> Result<Cast, Error> {
        if roles.contains(&Role::Solution) && self.programs(Role::Solution).is_empty() {
            return Err(Error::Usage(format!(
                "there is no solution to test on {}: give one with -s",
                self.problem.name
            )));
        }
        let wanted: Vec<_> = roles
            .iter()
            .flat_map(|&role| self.programs(role).into_iter().map(move |spec| (role, spec)))
            .collect();
        let unbuilt = AtomicUsize::new(wanted.len());
        let build = |role, spec| {
            let program = self.prepare(role, spec);
            unbuilt.fetch_sub(1, Relaxed);
            // The wait for an edited solution hides the start of a reference's interpreters.
            if let (Role::Reference, Ok(program)) = (role, &program) {
                (0..self.options.workers())
                    .take_while(|_| unbuilt.load(Relaxed) > 0)
                    .for_each(|_| program.get_ready(self.options.limits().for_reference()));
            }
            program
        };
        let built: Vec<_> = thread::scope(|scope| {
            let builds: Vec<_> =
                wanted.iter().map(|(role, spec)| scope.spawn(|| build(*role, spec))).collect();
            builds
                .into_iter()
                .map(|build| build.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
                .collect()
        });
        let (mut ready, mut broken, mut errors) = (Vec::new(), Vec::new(), Vec::new());
        for ((role, spec), program) in wanted.into_iter().zip(built) {
            let position = broken.len() + ready.iter().filter(|(role, _)| *role == Role::Solution).count();
            match program {
                Ok(program) => ready.push((
                    role,
                    Named { role: role.name(), name: spec.text, program: exec::named::Pool::new(program) },
                )),
                Err(error) if role == Role::Solution && error.exit() == crate::model::Exit::NoVerdict => {
                    broken.push((position, Arc::new(error)))
                }
                Err(error) => errors.push(error),
            }
        }
        if let Some(gravest) = errors.into_iter().rev().max_by_key(Error::exit) {
            return Err(gravest);
        }
        let mut take = |wanted| {
            ready.extract_if(.., |(role, _)| *role == wanted).map(|(_, named)| named).collect::<Vec<_>>()
        };
        let jury = Jury {
            solutions: take(Role::Solution),
            reference: take(Role::Reference).pop(),
            validator: take(Role::Validator).pop(),
            checker: self.checker(take(Role::Checker).pop()),
            limits: self.options.limits(),
        };
        Ok(Cast { jury, generator: take(Role::Generator).pop(), broken })
    }

    fn checker(&self, program: Option<Named>) -> Box<dyn Checker> {
        let own = || self.problem.builtin?.checker().parse().ok();
        match (self.options.checker.clone().or_else(own), program) {
            (Some(CheckerSpec::Program(protocol, _)), Some(program)) => {
                Box::new(External::new(protocol, program))
            }
            (Some(CheckerSpec::Compare(comparison)), _) => Box::new(comparison),
            _ => Box::new(Comparison::Tokens),
        }
    }

    fn prepare(&self, role: Role, spec: &ProgramSpec) -> Result<Arc<dyn Program>, Error> {
        if let Some(name) = spec.builtin() {
            return self.builtin_program(role, name);
        }
        // From here on there are children to end before we go.
        interrupt::install()?;
        let (options, is_solution) = (&self.options, role == Role::Solution);
        let request = Request {
            spec: spec.text.clone(),
            base: spec.base.clone(),
            sanitize: is_solution && options.sanitize,
            flags: options.compile_flags.clone().filter(|_| is_solution).unwrap_or_default(),
            warm: !options.cold,
        };
        let program = exec::prepare(&request)?;
        for option in request.idle_options() {
            terminal::warn(&format!("{option} has no effect on {}", spec.text));
        }
        Ok(program)
    }

    fn builtin_program(&self, role: Role, name: &str) -> Result<Arc<dyn Program>, Error> {
        let Some(builtin) = self.problem.builtin.filter(|_| matches!(role, Role::Solution | Role::Reference))
        else {
            return Err(Error::Usage(format!(
                "builtin:{name} can only be a solution or the reference of a built-in problem"
            )));
        };
        if let Some(solver) = builtin.solver(name) {
            return Ok(exec::named::builtin(solver.solve, crate::builtin::OUTPUT_CAP));
        }
        let owner = ALL.into_iter().find(|other| other.solver(name).is_some());
        let hint = match (owner, closest(name, builtin.solvers().iter().map(|solver| solver.name))) {
            (Some(owner), _) => format!(
                "it belongs to {0}, so name that problem: `disprove run {0} -s builtin:{name}`",
                owner.name()
            ),
            (None, Some(similar)) => format!("did you mean builtin:{similar}?"),
            (None, None) => "`disprove list` shows those that it has".into(),
        };
        Err(Error::Usage(format!("{} has no builtin:{name}; {hint}", builtin.name())))
    }
}
