//! `disprove` and `stressed`, side by side on the same programs.

use std::fs;
use std::os::unix::fs::PermissionsExt;

use crate::workshop::{Result, Workshop, median};

const ROUNDS: usize = 3;
const SOLUTION: &str = include_str!("programs/solution.cpp");
const GENERATOR: &str = include_str!("programs/gen.cpp");
const SMALL: &str = "input.fmt --size 10";
const FILES: [(&str, &str); 13] = [
    ("input.fmt", "n: 1..10\na[n]: -1e9..1e9\n"),
    ("large.fmt", "n: 100000\na[n]: -1e9..1e9\n"),
    ("gen.cpp", GENERATOR),
    ("solution.cpp", SOLUTION),
    ("brute.cpp", include_str!("programs/brute.cpp")),
    ("prefixes.cpp", include_str!("programs/prefixes.cpp")),
    ("arrays.cpp", include_str!("programs/arrays.cpp")),
    ("brute.py", include_str!("../../examples/max-subarray/brute.py")),
    ("solution.py", include_str!("programs/solution.py")),
    ("solution.js", include_str!("programs/solution.js")),
    ("solution.go", include_str!("programs/solution.go")),
    ("solution.rs", include_str!("programs/solution.rs")),
    ("Solution.java", include_str!("programs/Solution.java")),
];

#[derive(Clone, Copy)]
pub struct Row {
    pub key: &'static str,
    title: &'static str,
    /// Our options for making inputs.
    inputs: &'static str,
    /// The peer's generator, the solution and the reference.
    programs: [&'static str; 3],
    /// The ratio that we aim for. A row with none runs only when it is named.
    pub asked: Option<u32>,
}

const fn row(key: &'static str, title: &'static str, solvers: [&'static str; 2], asked: Option<u32>) -> Row {
    Row { key, title, inputs: SMALL, programs: ["gen.cpp", solvers[0], solvers[1]], asked }
}

const CPP: [&str; 2] = ["solution.cpp", "brute.cpp"];
pub const ROWS: [Row; 12] = [
    row("js", "JavaScript solution", ["solution.js", "brute.cpp"], Some(30)),
    row("go", "Go solution", ["solution.go", "brute.cpp"], Some(10)),
    row("pypy", "PyPy reference", ["solution.cpp", "pypy3 brute.py"], Some(100)),
    Row { inputs: "-g gen.cpp", ..row("generator", "C++, with a generator", CPP, Some(120)) },
    row("format", "C++, format file", CPP, Some(150)),
    row("cpython", "CPython reference", ["solution.cpp", "brute.py"], Some(250)),
    Row {
        inputs: "large.fmt",
        programs: ["large.cpp", "solution.cpp", "prefixes.cpp"],
        ..row("large", "C++, 100,000 numbers", CPP, Some(2))
    },
    row("arrays", "C++, 100 MB of arrays", ["arrays.cpp", "brute.cpp"], None),
    row("rust", "Rust solution", ["solution.rs", "brute.cpp"], None),
    row("java", "Java solution", ["Solution.java", "brute.cpp"], None),
    row("python", "CPython for both", ["solution.py", "brute.py"], None),
    Row { inputs: "-g gen.cpp --cold", ..row("cold", "C++, with --cold", CPP, None) },
];

fn furnish(workshop: &Workshop) -> Result<()> {
    println!("Python is {}", workshop.choose_python()?.display());
    workshop.write("large.cpp", &GENERATOR.replace("1 + rng() % 10", "100000"))?;
    FILES.iter().try_for_each(|(name, text)| workshop.write(name, text))
}

/// The same program as one executable file, which is what the peer takes.
fn executable(workshop: &Workshop, program: &str) -> Result<String> {
    let name = format!("./{}", program.replace(['.', ' '], "-"));
    let source = program.rsplit(' ').next().unwrap_or(program);
    let script = |interpreter: &str, text: &str| -> Result<()> {
        let path = which::which_in(interpreter, Some(workshop.search_path()?), ".")?;
        workshop.write(&name, &format!("#!{}\n{text}", path.display()))?;
        Ok(fs::set_permissions(workshop.path(&name), fs::Permissions::from_mode(0o755))?)
    };
    let build = |line: String| workshop.time(&line, 0).map(drop);
    let text = fs::read_to_string(workshop.path(source))?;
    match source.rsplit('.').next() {
        _ if workshop.path(&name).exists() => {}
        Some("cpp") => build(format!("g++ -O2 {source} -o {name}"))?,
        Some("rs") => build(format!("rustc -O {source} -o {name}"))?,
        Some("go") => build(format!("go build -o {name} {source}"))?,
        Some("js") => script("node", &text)?,
        Some("java") => {
            build(format!("javac {source}"))?;
            // These flags make a JVM start sooner, which favours the peer.
            script("sh", "exec java -XX:+UseSerialGC -XX:TieredStopAtLevel=1 -cp . Solution")?;
        }
        _ => script(program.split_once(' ').map_or("python3", |(tool, _)| tool), &text)?,
    }
    Ok(name)
}

/// Cases a second, ours and the peer's, in the round with the median ratio.
fn measure(workshop: &Workshop, row: Row) -> Result<(f64, f64)> {
    let [generator, solution, reference] = row.programs.map(|program| executable(workshop, program));
    let peer = format!("stressed {} -s {} -c {} --no-progress", solution?, generator?, reference?);
    let peers_rate =
        |cases: f64| workshop.time(&format!("{peer} -n {cases}"), 0).map(|(time, _)| cases / time);
    let options = format!("{} -s '{}' -r '{}'", row.inputs, row.programs[1], row.programs[2]);
    // A run of the usual length makes the builds that go on in the background too, which would otherwise take a core.
    workshop.rate(&options)?;
    // This many cases take the peer about two seconds.
    let cases = (2.0 * peers_rate(20.0)?).ceil();
    let round = |_| Ok((workshop.rate(&format!("{options} --time 3s"))?, peers_rate(cases)?));
    let mut rounds = (0..ROUNDS).map(round).collect::<Result<Vec<_>>>()?;
    rounds.sort_by(|a, b| (a.0 / a.1).total_cmp(&(b.0 / b.1)));
    Ok(rounds[ROUNDS / 2])
}

pub fn throughput(workshop: &Workshop, rows: &[Row]) -> Result<()> {
    which::which("stressed").map_err(|_| "the peer is missing: cargo install stressed --version 1.1.2")?;
    furnish(workshop)?;
    println!("{:24}{:>10}{:>10}{:>8}{:>8}", "cases a second", "disprove", "stressed", "ratio", "asked");
    for &row in rows {
        let asked = row.asked.map(|ratio| ratio.to_string()).unwrap_or_default();
        match measure(workshop, row) {
            Ok((ours, peer)) => {
                println!("{:24}{ours:10.0}{peer:10.1}{:8.1}{asked:>8}", row.title, ours / peer)
            }
            Err(error) => println!("{:24}not measured: {error}", row.title),
        }
    }
    Ok(())
}

pub fn edit_to_counterexample(workshop: &Workshop) -> Result<()> {
    furnish(workshop)?;
    // Several builds with `bits/stdc++.h` see to it that the header is precompiled.
    for solution in ["solution.cpp", "prefixes.cpp", "arrays.cpp"] {
        workshop.rate(&format!("{SMALL} -s {solution} -r brute.cpp -n 1"))?;
    }
    for reference in ["brute.cpp", "brute.py"] {
        let (mut ours, mut compiler) = (Vec::new(), Vec::new());
        for edit in 0..7 {
            let wrong = SOLUTION.replace("LLONG_MIN", "0") + &format!("// {reference} {edit}\n");
            workshop.write("solution.cpp", &wrong)?;
            ours.push(
                workshop
                    .time(&format!("disprove run input.fmt -s solution.cpp -r {reference} --no-corpus"), 1)?
                    .0,
            );
            compiler.push(workshop.time("g++ -O2 solution.cpp -o solution", 0)?.0);
        }
        let (ours, compiler) = (median(ours), median(compiler));
        println!(
            "against {reference}: {ours:.2} s to the shrunk counterexample; g++ -O2 alone {compiler:.2} s; ratio {:.2}",
            ours / compiler
        );
    }
    Ok(())
}
