//! Every figure in `docs/figures.md`: `cargo bench --bench speed`, or one part with `-- PART`.

mod generating;
mod peers;
mod scaling;
mod solvers;
mod workshop;

use workshop::{Result, Workshop};

type Part = fn(&Workshop) -> Result<()>;

/// Each part, and whether it runs without being named.
const PARTS: [(&str, Part, bool); 8] = [
    ("peers", peers::throughput, true),
    ("python", peers::throughput_with_python, false),
    ("java", peers::java_against_cold, true),
    ("edit", peers::edit_to_counterexample, true),
    ("solvers", solvers::fast_against_naive, true),
    ("generating", generating::large_cases, true),
    ("cores", scaling::cores, true),
    ("memory", scaling::memory, false),
];

fn main() -> Result<()> {
    let (flags, named): (Vec<_>, Vec<_>) =
        std::env::args().skip(1).partition(|argument| argument.starts_with('-'));
    // `cargo test --all-targets` runs this too, unoptimized and without the flag.
    if !flags.iter().any(|flag| flag == "--bench") {
        return Ok(());
    }
    if let Some(unknown) = named.iter().find(|name| PARTS.iter().all(|part| part.0 != *name)) {
        return Err(
            format!("no part is named {unknown}; there are {}", PARTS.map(|part| part.0).join(", ")).into()
        );
    }
    for (name, measure, is_default) in PARTS {
        if named.iter().any(|wanted| wanted == name) || (named.is_empty() && is_default) {
            println!("\n== {name}");
            measure(&Workshop::new()?)?;
        }
    }
    Ok(())
}
