//! Builds the programs that a command needs, all at once.

use std::panic::{self, AssertUnwindSafe};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Instant;

use rayon::prelude::*;

use super::{DEFAULT_TIME, Plan, ProgramSpec, SOURCE_BYTES, builtin};
use crate::build::sites::Held;
use crate::exec::{self, Identity, OptionalSeed, Program, Purpose, Request, Twin};
use crate::infer::Basis;
use crate::judge::{
    Calling, Checker, CheckerSpec, Comparison, External, Function, Interactor, Judge, Protocol, ResultCache,
    Role, Runner, Script,
};
use crate::model::{Error, Exit, Waiting};
use crate::sync::pool;
use crate::sys::{file, interrupt};
use crate::{runtime, text};

/// This does not depend on `--jobs`. A package has dozens of programs, whose compilers would not all fit in memory.
const BUILDS_AT_ONCE: usize = 6;

pub struct Programs {
    pub judge: Judge,
    pub generator: Option<Runner>,
    /// The solutions that could not be built, by their position among all.
    pub broken: Vec<(usize, Arc<Error>)>,
    pub warnings: Vec<String>,
    /// When building ended. What comes later counts toward `--time`.
    pub built_at: Instant,
}

impl Programs {
    /// A solution that does not build is set aside; any other program that does not is an error.
    pub fn build(plan: &Plan, roles: &[Role]) -> Result<Self, Error> {
        Self::build_beside(plan, roles, &|| ())
    }

    /// The same. It calls `meanwhile` when only solutions are left to build, which after an edit is at once.
    pub fn build_beside(plan: &Plan, roles: &[Role], meanwhile: &(dyn Fn() + Sync)) -> Result<Self, Error> {
        if roles.contains(&Role::Solution) && plan.solutions.is_empty() {
            return Err(Error::Usage(format!(
                "there is no solution to test on {}: give one with -s",
                plan.name
            )));
        }
        // Neither a solution nor the reference can run without the interactor.
        let needs_interactor = roles.contains(&Role::Solution)
            || (roles.contains(&Role::Reference) && plan.reference().is_some());
        // A function's names come from the guess, and that from the generator.
        let has_function = (roles.contains(&Role::Checker)
            && matches!(plan.checker, Some(CheckerSpec::Function(_))))
            || (needs_interactor && plan.interactor.as_ref().is_some_and(|spec| spec.protocol.is_none()));
        let is_wanted = |role: &Role| match role {
            Role::Interactor if needs_interactor => true,
            Role::Generator if (has_function || !plan.symmetries.is_empty()) && plan.guesser().is_some() => {
                true
            }
            _ => roles.contains(role),
        };
        let wanted: Vec<_> = plan.programs().filter(|(role, _)| is_wanted(role)).collect();
        let (mut ready, mut broken, mut errors, mut warnings) =
            (Vec::new(), Vec::new(), Vec::new(), setup_warnings(plan));
        let built = build_all(plan, &wanted, meanwhile)?;
        for (position, (&(role, spec), program)) in wanted.iter().zip(built).enumerate() {
            match program {
                Ok(runner) => {
                    let idle = request(plan, role, spec)
                        .ineffective_options()
                        .into_iter()
                        .filter(|_| spec.solver_name().is_none());
                    warnings.extend(idle.map(|option| format!("{option} has no effect on {}", spec.text)));
                    ready.push((role, runner));
                }
                // Solutions come first, so this position is also that among them.
                Err(error) if role == Role::Solution && error.exit() == Exit::NoVerdict => {
                    broken.push((position, Arc::new(error)))
                }
                Err(error) => errors.push(error),
            }
        }
        if let Some(gravest) = errors.into_iter().rev().max_by_key(Error::exit) {
            return Err(gravest);
        }
        let built_at = Instant::now();
        let mut take = |wanted| {
            ready.extract_if(.., |(role, _)| *role == wanted).map(|(_, runner)| runner).collect::<Vec<_>>()
        };
        let generator = take(Role::Generator).pop();
        let solutions = take(Role::Solution);
        let mut judge = Judge {
            self_checks: plan.self_checks(&solutions, generator.as_ref())?,
            solutions,
            reference: take(Role::Reference).pop(),
            reference_checks: Default::default(),
            takes_output_as_answer: None,
            validators: take(Role::Validator),
            has_guessed_inputs: plan.generating_guess().is_some() && !plan.is_validated_package(),
            reference_may_refuse: plan
                .generating_guess()
                .is_none_or(|guess| guess.basis != Basis::Statement || !guess.unread.is_empty()),
            checker: checker(plan, take(Role::Checker).pop(), generator.as_ref())?,
            interactor: take(Role::Interactor)
                .pop()
                .map(|it| plan.interactor(it, generator.as_ref()))
                .transpose()?,
            limits: plan.limits,
            expected: plan.search.expect,
            has_spare_core: false,
        };
        plan.configure(&mut judge);
        Ok(Self { judge, generator, broken, warnings, built_at })
    }
}

impl Plan {
    /// The file of a checker or an interactor that is a Python function.
    fn script(&self, spec: &ProgramSpec, generator: Option<&Runner>) -> Result<Script, Error> {
        // The function is given each test by name, so a guess is needed from the start.
        let patience = self.search.time.unwrap_or(DEFAULT_TIME) / 4;
        generator.map(|generator| self.learn_within(generator, patience)).transpose()?;
        if self.guesser().is_some_and(|guesser| !guesser.has_evidence()) {
            self.learn_from_tests()?;
        }
        let path = std::path::absolute(spec.file().unwrap_or_else(|| spec.base.join(&spec.text)))?;
        let source = text::decode(&file::read(&path, SOURCE_BYTES)?);
        Ok(Script { path: path.display().to_string(), source, parse: self.test_parser() })
    }

    fn interactor(&self, program: Runner, generator: Option<&Runner>) -> Result<Interactor, Error> {
        let spec = self.interactor.as_ref().ok_or_else(|| Error::Usage("there is no interactor".into()))?;
        let calling = match spec.protocol {
            Some(protocol) => Calling::Program(protocol),
            None => Calling::Function(self.script(&spec.program, generator)?),
        };
        Ok(Interactor::new(program, calling, self.checker.is_some()))
    }

    /// The reference built with run-time checks. `None` where it cannot be checked.
    pub fn checked_reference(&self) -> Option<Runner> {
        self.twin_of_reference(Twin::Checked)
    }

    /// The same with 64 bits in each `int`, for a reference in C or C++ that still builds then.
    pub fn widened_reference(&self) -> Option<Runner> {
        self.twin_of_reference(Twin::Widened)
    }

    fn twin_of_reference(&self, twin: Twin) -> Option<Runner> {
        self.twin(Role::Reference, self.reference()?, twin)
    }

    /// Another build of the solution of this name. `None` where its language has none, or it does not build.
    pub fn twin_of_solution(&self, name: &str, twin: Twin) -> Option<Runner> {
        self.twin(Role::Solution, self.solutions.iter().find(|spec| spec.text == name)?, twin)
    }

    fn twin(&self, role: Role, spec: &ProgramSpec, twin: Twin) -> Option<Runner> {
        let request = spec.solver_name().is_none().then(|| self.request(role, spec))?;
        Some(Runner::new(role, spec.text.clone(), exec::prepare_twin(&request, twin)?))
    }

    /// Builds one program that is not among its own, such as a package's generator.
    pub fn runner(&self, role: Role, spec: &ProgramSpec) -> Result<Runner, Error> {
        build_all(self, &[(role, spec)], &|| ())?.swap_remove(0)
    }

    /// How one of its programs is built and run.
    pub fn request(&self, role: Role, spec: &ProgramSpec) -> Request {
        request(self, role, spec)
    }
}

type Built = Result<Runner, Error>;

fn build_all(
    plan: &Plan,
    wanted: &[(Role, &ProgramSpec)],
    meanwhile: &(dyn Fn() + Sync),
) -> Result<Vec<Built>, Error> {
    let unbuilt = AtomicUsize::new(wanted.len());
    let others = AtomicUsize::new(wanted.iter().filter(|(role, _)| *role != Role::Solution).count());
    if others.load(Relaxed) == 0 {
        meanwhile();
    }
    let build = |role, spec| {
        let program = prepare_with_cache(plan, role, spec);
        unbuilt.fetch_sub(1, Relaxed);
        if role != Role::Solution && others.fetch_sub(1, Relaxed) == 1 {
            meanwhile();
        }
        // The user is waiting for an edited solution anyway, so the reference can start meanwhile.
        if let (Role::Reference, Ok((program, _)), None) = (role, &program, &plan.interactor) {
            (0..plan.workers)
                .take_while(|_| unbuilt.load(Relaxed) > 0)
                .for_each(|_| program.get_ready(plan.limits.for_reference()));
        }
        let (program, cache) = program?;
        let mut runner = Runner::new(role, spec.text.clone(), program);
        (runner.later_args, runner.cache) = (split(plan, role, spec).1, cache.map(Arc::new));
        Ok(runner)
    };
    let builds = wanted.par_iter().with_max_len(1).map(|&(role, spec)| {
        let built = panic::catch_unwind(AssertUnwindSafe(|| build(role, spec)));
        built.unwrap_or_else(|panic| Err(Error::of_panic(&*panic)))
    });
    Ok(pool(plan.workers.max(BUILDS_AT_ONCE), wanted.len())?.install(|| builds.collect()))
}

fn prepare_with_cache(
    plan: &Plan,
    role: Role,
    spec: &ProgramSpec,
) -> Result<(Arc<dyn Program>, Option<ResultCache>), Error> {
    let request = request(plan, role, spec);
    // A user's own generator is run for its variety, and a function is handed its source with each call.
    let is_fit =
        request.purpose != Purpose::Generator && request.driver.is_none() && spec.solver_name().is_none();
    if !(plan.building.remembers && is_fit) {
        return Ok((prepare(plan, role, spec)?, None));
    }
    interrupt::install()?;
    let waiting = Waiting::on(format_args!("the build of {}", spec.text));
    let identity = Identity::of(&request)?;
    drop(waiting);
    let program = prepare(plan, role, spec)?;
    // The user may have saved one of its files between the two steps.
    let is_same = |first: &Identity| {
        spec.bundle.is_some()
            || matches!(Identity::of(&request), Ok(Some(it)) if it.key.name() == first.key.name())
    };
    // The programs that judge are trusted to say the same each time, as they are within one command.
    let is_steady =
        |it: &Identity| !it.may_vary || matches!(role, Role::Validator | Role::Checker | Role::Generator);
    Ok((program, identity.filter(is_steady).filter(is_same).and_then(ResultCache::new)))
}

fn prepare(plan: &Plan, role: Role, spec: &ProgramSpec) -> Result<Arc<dyn Program>, Error> {
    match spec.solver_name() {
        Some(name) if let (Role::Solution | Role::Reference, Some(own)) = (role, plan.builtin) => {
            builtin::solver(own, name)
        }
        Some(name) => Err(Error::Usage(format!(
            "builtin:{name} can only be a solution or the reference of a built-in problem"
        ))),
        None => {
            // From here on there are child processes, which a signal must give us the chance to end.
            interrupt::install()?;
            let _waiting = Waiting::on(format_args!("the build of {}", spec.text));
            let request = request(plan, role, spec);
            let program = exec::prepare(&request)?;
            let may_refuse_seed = request.purpose == Purpose::Generator && spec.split_at_seed().1.is_empty();
            Ok(if may_refuse_seed { OptionalSeed::around(spec.text.clone(), program) } else { program })
        }
    }
}

fn request(plan: &Plan, role: Role, spec: &ProgramSpec) -> Request {
    let (building, is_solution) = (&plan.building, role == Role::Solution);
    let driver = match (role, plan.checker.as_ref(), &plan.interactor) {
        (Role::Checker, Some(CheckerSpec::Function(_)), _) => Some(runtime::CHECKER_DRIVER),
        (Role::Interactor, _, Some(interactor)) if interactor.protocol.is_none() => {
            Some(runtime::INTERACTOR_DRIVER)
        }
        _ => None,
    };
    Request {
        spec: split(plan, role, spec).0,
        base: spec.base.clone(),
        bundle: spec.bundle.clone(),
        sanitize: is_solution && building.sanitize,
        flags: if is_solution { building.flags.clone() } else { Vec::new() },
        headers: building.headers.clone(),
        files: building.files.clone().filter(|_| is_solution || role == Role::Reference),
        driver,
        serves_itself: role == Role::Interactor && driver.is_some(),
        warm: building.is_warm,
        site: building.site,
        held: match spec.bundle {
            _ if !is_solution => Held::Loosely,
            Some(_) => Held::InRunning,
            None => Held::Wholly,
        },
        is_relocated: false,
        purpose: match role {
            // A package's programs must work just as they are, as they will have to on its judge.
            _ if spec.bundle.is_some() => Purpose::Other,
            Role::Solution | Role::Reference => Purpose::Solver,
            Role::Generator => Purpose::Generator,
            _ => Purpose::Other,
        },
    }
}

/// The command to start, and the arguments that are given with each call.
fn split(plan: &Plan, role: Role, spec: &ProgramSpec) -> (String, Vec<String>) {
    match (role, plan.checker.as_ref()) {
        (Role::Generator, _) => spec.split_at_seed(),
        (Role::Checker, Some(CheckerSpec::Program(Protocol::Kattis, _))) => spec.split_at_flags(),
        (Role::Interactor, _) if let Some(interactor) = &plan.interactor => {
            let (command, flags) = match interactor.protocol {
                Some(Protocol::Kattis) => spec.split_at_flags(),
                _ => (spec.text.clone(), Vec::new()),
            };
            (command, [flags, interactor.flags.clone()].concat())
        }
        _ => (spec.text.clone(), Vec::new()),
    }
}

/// Likely slips.
fn setup_warnings(plan: &Plan) -> Vec<String> {
    let missing = plan.building.headers.iter().filter(|folder| !folder.is_dir());
    missing.map(|folder| format!("-I names {}, which is not a folder", folder.display())).collect()
}

fn checker(
    plan: &Plan,
    program: Option<Runner>,
    generator: Option<&Runner>,
) -> Result<Box<dyn Checker>, Error> {
    Ok(match (plan.checker.as_ref(), program) {
        (Some(CheckerSpec::Function(spec)), Some(program)) => {
            Box::new(Function { program, script: plan.script(spec, generator)? })
        }
        (Some(CheckerSpec::Program(protocol, _)), Some(program)) => {
            Box::new(External::new(*protocol, program))
        }

        (Some(CheckerSpec::Compare(comparison)), _) => Box::new(*comparison),
        _ => Box::new(Comparison::Tokens),
    })
}
