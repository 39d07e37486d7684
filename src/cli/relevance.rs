//! Which options mean something to which command, and to which problem.
//!
//! One that is typed and can have no effect is an error, since the user expects something that will not happen. One
//! from a `disprove.toml` is not: that file serves every command.

use crate::exec::Request;
use crate::judge::Protocol;
use crate::problem::{Plan, ProgramSpec};

const LIMITS: &[&str] = &["time-limit", "memory-limit", "output-limit"];
const SOLUTIONS: &[&str] = &["solution", "sanitize", "compile-flags"];
const JUDGING: &[&str] = &["validator", "checker", "interactor", "cold", "jobs"];
/// Where there is no format, `-g` names the corpus's folder, or else the solution and its samples do.
const STORE: &[&str] = &["corpus", "name", "generator", "samples", "statement"];
const SAMPLES: &[&str] = &["samples", "no-samples", "no-infer", "statement", "limits"];
const REPORTS: &[&str] = &["json", "junit", "expect"];
const CASES: &[&str] = &["generator", "seed", "cases", "case", "size", "set", "exhaustive", "shard"];

pub fn is_relevant(command: &str, option: &str) -> bool {
    // A switch and the one that undoes it go together.
    let option = match option {
        "no-sanitize" | "no-exhaustive" | "no-cold" | "no-json" => &option["no-".len()..],
        "shrink" => "no-shrink",
        "infer" => "no-infer",
        _ => option,
    };
    let groups: &[&[&str]] = match command {
        // `init` takes none of them: its `--checker` and `--interactor` are its own.
        "run" | "init" => return true,
        "list" | "remove" | "show" if matches!(option, "include" | "judge") => return false,
        _ if matches!(option, "include" | "judge") => return true,
        "shrink" | "solve" | "add" | "check" | "regen" | "test" | "debug" if option == "io" => return true,
        "shrink" | "check" if option == "symmetry" => return true,
        "test" => &[SOLUTIONS, LIMITS, JUDGING, SAMPLES, REPORTS],
        "infer" => {
            &[LIMITS, &["solution", "generator", "samples", "validator", "cold", "statement", "limits"]]
        }
        "shrink" => &[
            SOLUTIONS,
            LIMITS,
            JUDGING,
            SAMPLES,
            REPORTS,
            &["reference", "generator", "no-shrink", "corpus", "no-corpus", "name"],
        ],
        "build" => &[
            SOLUTIONS,
            LIMITS,
            JUDGING,
            SAMPLES,
            &["reference", "generator", "io", "seed", "time", "cases", "corpus", "no-corpus"],
        ],
        "gen" => &[CASES, SAMPLES, LIMITS, &["solution", "validator", "cold", "jobs"]],
        "solve" => &[SOLUTIONS, LIMITS, &["interactor"]],
        "validate" => &[LIMITS, &["validator", "checker", "samples", "cold", "jobs"]],
        "audit" => &[
            SOLUTIONS,
            LIMITS,
            JUDGING,
            &["reference", "samples", "statement", "limits", "io", "json", "corpus", "no-corpus"],
        ],
        "add" => &[STORE, LIMITS, JUDGING, &["reference", "solution"]],
        "check" => &[SOLUTIONS, LIMITS, JUDGING, STORE, REPORTS],
        "regen" => &[LIMITS, JUDGING, STORE, &["reference", "solution"]],
        "list" | "remove" => &[STORE, &["solution", "reference"]],
        "debug" => &[SOLUTIONS, LIMITS, STORE, &["reference", "checker", "interactor", "no-samples"]],
        "export" => &[STORE, LIMITS, JUDGING, &["solution", "reference"]],
        _ => &[],
    };
    groups.iter().any(|group| group.contains(&option))
}

/// Why an option that the command takes can do nothing for this problem and these solutions. It follows "has no effect".
pub fn why_idle(command: &str, option: &str, plan: &Plan, solutions: &[ProgramSpec]) -> Option<&'static str> {
    let is_package = plan.package.is_some();
    let has_generator = plan.generator_program().is_some();
    let interactor = plan.interactor.as_ref();
    let is_wasted_on_all = |flag| !solutions.is_empty() && solutions.iter().all(|it| is_wasted_on(flag, it));
    Some(match (command, option) {
        (_, "sanitize") if is_wasted_on_all("--sanitize") => {
            "on a program whose language has no run-time checks"
        }
        (_, "compile-flags") if is_wasted_on_all("--compile-flags") => {
            "on a program that is not compiled here"
        }
        (_, "include") if !plan.building.headers.iter().any(|folder| folder.is_dir()) => {
            "where it names no folder"
        }
        (_, "symmetry") if is_package || interactor.is_some() || plan.builtin.is_some() => {
            "on a package, a built-in problem or an interactive one"
        }
        (_, "samples") if !is_package && !plan.samples.are_named => "beside --no-samples",
        (_, "no-samples") if is_package => "on a package, whose tests are always run",
        (_, "corpus") if plan.corpus.is_none() => "beside --no-corpus",
        (_, "limits") if plan.guesser().is_none() => "beside a format, which --set narrows",
        (_, "checker") if interactor.is_some_and(|it| it.protocol != Some(Protocol::Testlib)) => {
            "beside this interactor: only a testlib interactor leaves an output to check"
        }
        (_, "reference") if interactor.is_some() && plan.reference().is_none() => {
            "where the interactor judges alone (to test that program too, give it with -s)"
        }
        (_, "size") if has_generator => "on a generator program",
        (_, "without") if has_generator || plan.has_fixed_cases() || plan.generating_format().is_none() => {
            "outside a timed search of a format"
        }
        ("run", "size" | "exhaustive" | "shard" | "case") if !plan.can_generate() => {
            "where there is neither a format nor a generator"
        }
        ("gen", "seed") if plan.search.exhaustive => "on a list of every input",
        ("test", "expect") if is_package => "on a package, whose labels say what is expected",
        ("validate", "checker" | "samples" | "jobs") if !is_package => "on `validate`, except for a package",
        ("add", "checker") if !is_package && interactor.is_none() => "on `corpus add`, except for a package",
        ("export", "reference" | "checker" | "interactor") if !is_package => {
            "on `corpus export`, except for a package"
        }
        _ => return None,
    })
}

/// All that a command may run as solutions.
pub fn solutions(plan: &Plan) -> Vec<ProgramSpec> {
    match &plan.package {
        Some(package) => {
            package.selected().filter_map(|submission| submission.program.clone().ok()).collect()
        }
        None => plan.solutions.clone(),
    }
}

/// `flag` is one of the two options that change how a solution is built.
fn is_wasted_on(flag: &str, solution: &ProgramSpec) -> bool {
    let ProgramSpec { text: spec, base, bundle } = solution.clone();
    // A file that is missing has an error of its own to come.
    let is_missing =
        bundle.is_none() && solution.file().is_none() && crate::build::languages::of(spec.as_ref()).is_some();
    let request =
        Request { spec, base, bundle, sanitize: true, flags: vec![String::new()], ..Request::default() };
    !is_missing && request.ineffective_options().contains(&flag)
}
