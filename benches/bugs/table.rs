//! The printed results: a row for each problem, then the share found and the median time.

use crate::problems::Problem;
use crate::search::Outcome;

pub fn print_header() {
    println!("{:<36} {:<6} {:<14} {:>8}  source", "problem", "found", "verdict", "seconds");
}

pub fn print_row(problem: &Problem, outcome: &Outcome) {
    let (found, verdict, source) = match &outcome.failure {
        Some(failure) => ("yes", &failure.verdict, failure.source.as_deref().unwrap_or("")),
        None => ("no", &outcome.status, ""),
    };
    println!("{:<36} {found:<6} {verdict:<14} {:>8.2}  {source}", problem.title(), outcome.seconds);
    if let Some(error) = &outcome.error {
        eprintln!("  {}", error.message);
    }
}

/// The rows of one kind must be adjacent.
pub fn print_summary(rows: &[(Problem, Outcome)]) {
    println!("\n{:<16} {:>8} {:>6}  median seconds of those found", "kind", "found", "share");
    for kind in rows.chunk_by(|(one, _), (other, _)| one.kind == other.kind) {
        print_share(&kind[0].0.kind, kind);
    }
    print_share("all", rows);
}

fn print_share(label: &str, rows: &[(Problem, Outcome)]) {
    let found = rows.iter().filter(|(_, outcome)| outcome.failure.is_some());
    let seconds: Vec<_> = found.map(|(_, outcome)| outcome.seconds).collect();
    let count = format!("{} of {}", seconds.len(), rows.len());
    let percent = 100.0 * seconds.len() as f64 / rows.len() as f64;
    let time = median(seconds).map_or("-".into(), |seconds| format!("{seconds:.2}"));
    println!("{label:<16} {count:>8} {percent:>5.0}%  {time}");
}

fn median(mut samples: Vec<f64>) -> Option<f64> {
    samples.sort_by(f64::total_cmp);
    let lower = samples.get(samples.len().checked_sub(1)? / 2)?;
    Some((lower + samples[samples.len() / 2]) / 2.0)
}
