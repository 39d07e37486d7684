//! Every figure in `docs/figures.md`: `cargo bench --bench speed`, or some with `-- PART` or `-- ROW`.
//! `DISPROVE` may name another binary to measure, such as the last release.

mod generating;
mod peers;
mod scaling;
mod solvers;
mod workshop;

use workshop::{Result, Workshop};

type Part = fn(&Workshop) -> Result<()>;

/// The table of speed against the peer, whose rows have names too.
const PEERS: &str = "peers";
/// Each other part, and whether it runs without being named.
const PARTS: [(&str, Part, bool); 5] = [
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
    let known = [&[PEERS][..], &PARTS.map(|part| part.0), &peers::ROWS.map(|row| row.key)].concat();
    if let Some(unknown) = named.iter().find(|name| !known.contains(&name.as_str())) {
        return Err(format!("nothing is named {unknown}; there are {}", known.join(", ")).into());
    }
    let is_named = |name: &str| named.iter().any(|wanted| wanted == name);
    let wants_table = named.is_empty() || is_named(PEERS);
    let is_wanted = |row: &peers::Row| is_named(row.key) || (wants_table && row.asked.is_some());
    let rows: Vec<_> = peers::ROWS.into_iter().filter(is_wanted).collect();
    if !rows.is_empty() {
        println!("\n== {PEERS}");
        peers::throughput(&Workshop::new()?, &rows)?;
    }
    for (name, measure, is_default) in PARTS {
        if is_named(name) || (named.is_empty() && is_default) {
            println!("\n== {name}");
            measure(&Workshop::new()?)?;
        }
    }
    Ok(())
}
