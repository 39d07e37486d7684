//! `disprove`, `stressed` and a shell loop on the same programs.

use std::fs;
use std::os::unix::fs::PermissionsExt;

use crate::workshop::{Result, Workshop, median};

const ROUNDS: usize = 5;
const SOLUTION: &str = include_str!("programs/solution.cpp");
const BRUTE_PY: &str = include_str!("../../examples/max-subarray/brute.py");
const SHELL_LOOP: &str = r#"for ((i = 1; i <= $1; i++)); do
    ./gen $i > in; "$2" < in > got; "$3" < in > expected; cmp -s got expected || exit 1
done"#;

/// A name, our options, the solution and reference that the others get, and their number of cases.
type SetUp = (&'static str, &'static str, [&'static str; 2], u32);

const PYTHON_REFERENCE: SetUp = (
    "C++, Python reference",
    "input.fmt --size 10 -s solution.cpp -r brute.py",
    ["./solution", "./brute-py"],
    200,
);
const JAVA: &str = "input.fmt --size 10 -s Solution.java -r brute.cpp";
const SET_UPS: [SetUp; 8] = [
    ("C++, format file", "input.fmt --size 10 -s solution.cpp -r brute.cpp", ["./solution", "./brute"], 1500),
    ("C++, C++ generator", "-g gen.cpp -s solution.cpp -r brute.cpp", ["./solution", "./brute"], 1500),
    PYTHON_REFERENCE,
    (
        "100 MB of arrays, C++",
        "input.fmt --size 10 -s arrays.cpp -r brute.cpp",
        ["./arrays", "./brute"],
        1500,
    ),
    ("Rust, C++", "input.fmt --size 10 -s solution.rs -r brute.cpp", ["./solution-rs", "./brute"], 1500),
    ("Java, C++", JAVA, ["./solution-java", "./brute"], 40),
    (
        "Python, Python",
        "input.fmt --size 10 -s solution.py -r brute.py",
        ["./solution-py", "./brute-py"],
        100,
    ),
    ("executables, --cold", "-g ./gen -s ./solution -r ./brute --cold", ["./solution", "./brute"], 1500),
];

fn write_script(workshop: &Workshop, name: &str, text: &str) -> Result<()> {
    workshop.write(name, text)?;
    Ok(fs::set_permissions(workshop.path(name), fs::Permissions::from_mode(0o755))?)
}

fn furnish(workshop: &Workshop) -> Result<()> {
    workshop.write("input.fmt", "n: 1..10\na[n]: -1e9..1e9\n")?;
    workshop.write("loop.sh", SHELL_LOOP)?;
    let python = workshop.choose_python()?;
    println!("Python is {}", python.display());
    for (name, source) in [("brute", BRUTE_PY), ("solution", include_str!("programs/solution.py"))] {
        workshop.write(&format!("{name}.py"), source)?;
        write_script(workshop, &format!("{name}-py"), &format!("#!{}\n{source}", python.display()))?;
    }
    workshop.write("Solution.java", include_str!("programs/Solution.java"))?;
    workshop.time("javac Solution.java", 0)?;
    // These flags make a JVM start sooner, which favours the others.
    let start_java = "#!/bin/sh\nexec java -XX:+UseSerialGC -XX:TieredStopAtLevel=1 -cp . Solution";
    write_script(workshop, "solution-java", start_java)?;
    workshop.write("solution.rs", include_str!("programs/solution.rs"))?;
    workshop.time("rustc -O solution.rs -o solution-rs", 0)?;
    for (name, source) in [
        ("solution", SOLUTION),
        ("brute", include_str!("programs/brute.cpp")),
        ("arrays", include_str!("programs/arrays.cpp")),
        ("gen", include_str!("programs/gen.cpp")),
    ] {
        workshop.write(&format!("{name}.cpp"), source)?;
        workshop.time(&format!("g++ -O2 {name}.cpp -o {name}"), 0)?;
    }
    // Several builds with `bits/stdc++.h` also see to it that the header is precompiled.
    for (_, options, ..) in SET_UPS {
        workshop.rate(&format!("{options} -n 1"))?;
    }
    Ok(())
}

pub fn throughput(workshop: &Workshop) -> Result<()> {
    compare(workshop, &SET_UPS)
}

pub fn throughput_with_python(workshop: &Workshop) -> Result<()> {
    compare(workshop, &[PYTHON_REFERENCE])
}

pub fn java_against_cold(workshop: &Workshop) -> Result<()> {
    furnish(workshop)?;
    let rate = |more: &str| workshop.rate(&format!("{JAVA} {more}"));
    let (mut warm, mut cold) = (Vec::new(), Vec::new());
    for _ in 0..ROUNDS {
        warm.push(rate("--time 3s")?);
        cold.push(rate("--time 3s --cold")?);
    }
    let (warm, cold) = (median(warm), median(cold));
    println!("{warm:.0} cases a second, and {cold:.0} with --cold; ratio {:.1}", warm / cold);
    Ok(())
}

fn compare(workshop: &Workshop, set_ups: &[SetUp]) -> Result<()> {
    furnish(workshop)?;
    let has_stressed = which::which("stressed").is_ok();
    if !has_stressed {
        println!("stressed is not on the PATH, so its columns are empty");
    }
    println!(
        "{:24}{:>10}{:>10}{:>8}{:>12}{:>8}",
        "cases a second", "disprove", "stressed", "ratio", "shell loop", "ratio"
    );
    for (name, options, [solution, reference], cases) in set_ups.iter().copied() {
        let rate_of = |line: String| workshop.time(&line, 0).map(|(seconds, _)| f64::from(cases) / seconds);
        let mut rates = [Vec::new(), Vec::new(), Vec::new()];
        for _ in 0..ROUNDS {
            rates[0].push(workshop.rate(&format!("{options} --time 3s"))?);
            let stressed =
                || rate_of(format!("stressed {solution} -s ./gen -c {reference} -n {cases} --no-progress"));
            rates[1].push(if has_stressed { stressed()? } else { f64::NAN });
            rates[2].push(rate_of(format!("bash loop.sh {cases} {solution} {reference}"))?);
        }
        let [ours, stressed, shell] = rates.map(median);
        println!(
            "{name:24}{ours:10.0}{stressed:10.0}{:8.1}{shell:12.0}{:8.1}",
            ours / stressed,
            ours / shell
        );
    }
    Ok(())
}

pub fn edit_to_counterexample(workshop: &Workshop) -> Result<()> {
    furnish(workshop)?;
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
