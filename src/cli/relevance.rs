//! Which options mean something to which command.
//!
//! Every command takes them all, so that one command line can be edited into another. The rest
//! are left out of its help, and get a warning.

const LIMITS: &[&str] = &["time_limit", "memory_limit", "output_limit"];
const SOLUTIONS: &[&str] = &["solution", "sanitize", "compile_flags"];
const JUDGING: &[&str] = &["validator", "checker", "interactor", "cold", "jobs"];
/// Where there is no format, `-g` names the corpus's folder, or else the solution and its samples do.
const STORE: &[&str] = &["corpus", "name", "generator", "samples"];
const SAMPLES: &[&str] = &["samples", "no_samples", "no_infer"];
const REPORTS: &[&str] = &["json", "junit", "expect"];
const CASES: &[&str] = &["generator", "seed", "cases", "case", "size", "set", "exhaustive", "shard"];

pub fn is_relevant(command: &str, option: &str) -> bool {
    // A switch and the one that undoes it go together.
    let option = match option {
        "no_sanitize" | "no_exhaustive" | "no_cold" | "no_json" => &option["no_".len()..],
        "shrink" => "no_shrink",
        "infer" => "no_infer",
        _ => option,
    };
    let groups: &[&[&str]] = match command {
        // `init` takes none of them: its `--checker` and `--interactor` are its own.
        "run" | "init" => return true,
        "list" | "export" | "show" if option == "include" => return false,
        _ if option == "include" => return true,
        "shrink" | "solve" | "add" | "check" | "regen" | "test" if option == "io" => return true,
        "test" => &[SOLUTIONS, LIMITS, JUDGING, SAMPLES, REPORTS],
        "infer" => &[LIMITS, &["solution", "generator", "samples", "cold"]],
        "shrink" => &[
            SOLUTIONS,
            LIMITS,
            JUDGING,
            SAMPLES,
            REPORTS,
            &["reference", "no_shrink", "corpus", "no_corpus", "name"],
        ],
        "gen" => &[CASES, SAMPLES, LIMITS, &["validator", "cold", "jobs"]],
        "solve" => &[SOLUTIONS, LIMITS, &["interactor"]],
        "validate" => &[LIMITS, &["validator"]],
        "add" => &[STORE, LIMITS, &["reference", "validator", "interactor", "cold"]],
        "check" => &[SOLUTIONS, LIMITS, JUDGING, STORE, REPORTS],
        "regen" => &[LIMITS, JUDGING, STORE, &["reference"]],
        "list" => &[STORE, &["solution"]],
        "export" => &[STORE, &["solution", "reference", "time_limit", "jobs"]],
        _ => &[],
    };
    groups.iter().any(|group| group.contains(&option))
}
