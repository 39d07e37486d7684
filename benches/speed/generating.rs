//! The time and memory of `disprove gen` on large cases.

use std::io::{self, Read};
use std::process::Stdio;
use std::time::Instant;

use crate::workshop::{Result, Workshop, median, megabytes};

const QUERIES: &str = r#"
q: SIZE
set present
var depth = 0
repeat q:
  oneof:
    "+", x: 1..1e9 not in present, add x to present
    "-", x: in present, remove x from present
    "push", depth += 1
    "pop", require depth > 0, depth -= 1
"#;

/// Each is measured at its size, and at a tenth of that.
const FORMATS: [(&str, u32, &str); 7] = [
    ("numbers", 1_000_000, "n: SIZE\na[n]: -1e9..1e9\n"),
    ("tree", 1_000_000, "n: SIZE\ntree n\n"),
    ("simple connected graph", 1_000_000, "n: SIZE/2, m: SIZE\ngraph n m simple connected\n"),
    ("queries with state", 200_000, QUERIES),
    ("strongly connected graph", 200_000, "n: SIZE/2, m: SIZE\ngraph n m simple strongly connected\n"),
    ("primes up to 1e18", 100_000, "n: SIZE\na[n]: 2..1e18 prime\n"),
    ("convex polygon", 10_000, "n: SIZE\npolygon n convex, x y: -1e9..1e9\n"),
];

pub fn large_cases(workshop: &Workshop) -> Result<()> {
    for (name, largest, format) in FORMATS {
        for size in [largest / 10, largest] {
            workshop.write("large.fmt", &format.replace("SIZE", &size.to_string()))?;
            // Each case has a style of its own.
            let samples: Vec<(f64, Option<f64>)> =
                (0..20).map(|case| generate(workshop, case)).collect::<Result<_>>()?;
            let (times, memories): (Vec<_>, Vec<_>) = samples.into_iter().unzip();
            let most = |samples: &[f64]| samples.iter().copied().fold(0.0, f64::max);
            println!(
                "{name:24}{size:>10}: median {:4.0} ms, worst {:4.0} ms, peak {:>4} MB",
                median(times.clone()),
                most(&times),
                memories
                    .into_iter()
                    .flatten()
                    .reduce(f64::max)
                    .map_or("?".into(), |peak| format!("{peak:.0}"))
            );
        }
    }
    Ok(())
}

fn generate(workshop: &Workshop, case: u32) -> Result<(f64, Option<f64>)> {
    let started = Instant::now();
    let mut child = workshop
        .command(&format!("disprove gen large.fmt --seed 1 --case {case}"))?
        .stdout(Stdio::piped())
        .spawn()?;
    let mut output = child.stdout.take().ok_or("no pipe")?;
    // With the case made and the pipe full, the process is still there to be asked for its peak. After a
    // case that is too short to fill the pipe, it may be gone.
    output.read_exact(&mut [0])?;
    let peak = megabytes(child.id(), "VmHWM").ok();
    io::copy(&mut output, &mut io::sink())?;
    child.wait()?;
    Ok((started.elapsed().as_secs_f64() * 1e3, peak))
}
