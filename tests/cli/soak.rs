//! A long test of right solutions: none is ever blamed, and nothing leaks.
//!
//! `SOAK_RUNS=20000 cargo test --release --test cli soak -- --ignored --nocapture` runs a short one.
#![cfg(target_os = "linux")]

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::{Duration, Instant};
use std::{env, fs, thread};

use crate::support::Sandbox;
use crate::toolchain::need;

/// Each solution, and its runs in every thousand.
const SOLUTIONS: [(&str, u64, &str); 4] = [
    ("a.cpp", 452, "#include <iostream>
        int main() { long n, a, sum = 0; for (std::cin >> n; n-- && std::cin >> a;) sum += a; std::cout << sum << '\\n'; }"),
    ("a.rs", 348, r#"fn main() {
        let text = std::io::read_to_string(std::io::stdin()).unwrap();
        println!("{}", text.split_whitespace().skip(1).map(|a| a.parse::<i64>().unwrap()).sum::<i64>()) }"#),
    ("a.py", 150, "input()\nprint(sum(map(int, input().split())))"),
    ("A.java", 50, "class A { public static void main(String[] args) {
        java.util.Scanner in = new java.util.Scanner(System.in);
        long sum = 0;
        for (int n = in.nextInt(); n > 0; n--) sum += in.nextLong();
        System.out.println(sum); } }"),
];

#[test]
#[ignore = "takes many minutes"]
fn a_million_runs_of_right_solutions_report_no_failure_and_leak_nothing() {
    need!("gcc", "g++", "rustc", "python3", "javac");
    let total: u64 = env::var("SOAK_RUNS").map_or(1_000_000, |runs| runs.parse().unwrap());
    let sandbox = Sandbox::with_sums();
    sandbox.file("sum.fmt", "n: 5..20\na[n]: -1e9..1e9\n");
    for (name, share, source) in SOLUTIONS {
        sandbox.file(name, source);
        let runs = (total * share).div_ceil(1000);
        let busy_runs = runs.div_ceil(4);
        soak(&sandbox, name, runs - busy_runs, 1);
        while_every_core_is_busy(|| soak(&sandbox, name, busy_runs, 2));
    }
}

fn while_every_core_is_busy(work: impl FnOnce() + Send) {
    let is_done = AtomicBool::new(false);
    thread::scope(|scope| {
        for _ in 0..thread::available_parallelism().unwrap().get() {
            scope.spawn(|| {
                while !is_done.load(Relaxed) {
                    std::hint::spin_loop()
                }
            });
        }
        let result = scope.spawn(work).join();
        is_done.store(true, Relaxed);
        result.unwrap();
    });
}

fn soak(sandbox: &Sandbox, name: &str, runs: u64, seed: u64) {
    let started = Instant::now();
    let mut child = sandbox
        .start(&format!("run sum.fmt -s {name} -r right.c -n {runs} --seed {seed} -j 2 --no-corpus --json"));
    let mut samples = Vec::new();
    while child.try_wait().unwrap().is_none() {
        samples.extend(holdings(sandbox, child.id()));
        thread::sleep(Duration::from_millis(100));
    }
    // This also checks that no process or temporary file is left.
    let ran = sandbox.finish(child).exits(0);
    let cases = ran.json()["results"][0]["cases"].as_u64().unwrap();
    assert!(cases >= runs && !ran.err.contains("cold"), "{ran:?}");

    let peak = |index: usize| samples.iter().map(|sample| sample[index]).max().unwrap_or(0);
    let [descriptors, processes, megabytes] = [0, 1, 2].map(peak);
    println!(
        "{name}: {cases} cases in {:.0?}; at most {descriptors} descriptors, {processes} processes, {megabytes} MB",
        started.elapsed()
    );
    // Two workers need well under these bounds, however many runs they make.
    assert!(descriptors < 150 && processes < 30 && megabytes < 64);
}

/// The descriptors, processes and megabytes that a run holds at this moment.
fn holdings(sandbox: &Sandbox, pid: u32) -> Option<[usize; 3]> {
    let descriptors = fs::read_dir(format!("/proc/{pid}/fd")).ok()?.count();
    let pages: usize =
        fs::read_to_string(format!("/proc/{pid}/statm")).ok()?.split(' ').nth(1)?.parse().ok()?;
    let statuses = fs::read_dir("/proc")
        .ok()?
        .filter_map(|entry| fs::read_to_string(entry.ok()?.path().join("status")).ok());
    let zombies =
        statuses.filter(|status| status.contains("State:\tZ") && status.contains(&format!("PPid:\t{pid}\n")));
    Some([descriptors, sandbox.processes() + zombies.count(), (pages * 4096) >> 20])
}
