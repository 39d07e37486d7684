//! A run in a reused process gives what a plain one does, whatever the runs before it did.

mod go;
mod java;
mod javascript;
mod native;
mod python;

use std::collections::HashSet;
use std::time::Duration;

use crate::exec::tests::support::*;
use crate::exec::{Call, Conditions};
use crate::model::{Bytes, Ending, Limits, Run, Start};

/// How a run starts where it can be reused.
const REUSED: Start = match (CAN_RUN_WARM, IS_LINUX && cfg!(target_arch = "x86_64")) {
    (true, true) => Start::Reused,
    (true, false) => Start::Warm,
    (false, _) => Start::Plain,
};

/// The same, for a runtime that cannot fork.
const SERVED: Start = if IS_LINUX { Start::Reused } else { Start::Plain };

fn run_all(program: &Runner, calls: &[Call<'_>], conditions: Conditions<'_>) -> Vec<Run> {
    let mut runs = Vec::new();
    while runs.len() < calls.len() {
        runs.extend(program.executor.lock().unwrap().run(&calls[runs.len()..], conditions).unwrap());
    }
    runs
}

/// Runs the inputs in turn, three times over, and checks each run against a plain one.
/// Returns how each started.
#[track_caller]
fn compare_with_plain(program: &Runner, inputs: &[&str]) -> Vec<Start> {
    let calls: Vec<Call> = inputs.iter().map(|input| call(input)).collect();
    let plain = run_all(program, &calls, Conditions::plain(LIMITS));
    let fast = run_all(&program.another(), &calls.repeat(3), Conditions::fast(LIMITS));
    for ((fast, plain), input) in fast.iter().zip(plain.iter().cycle()).zip(inputs.iter().cycle()) {
        let context = format!("on {input:?}: {}", text(&fast.stderr));
        assert_eq!((fast.ending, text(&fast.stdout)), (plain.ending, text(&plain.stdout)), "{context}");
    }
    assert!(program.take_warnings().iter().all(|warning| !warning.contains("runs cold")));
    fast.iter().map(|run| run.start).collect()
}

#[track_caller]
fn assert_reused(program: &Runner, inputs: &[&str]) {
    assert_eq!(compare_with_plain(program, inputs), vec![REUSED; 3 * inputs.len()], "{inputs:?}");
}

/// Each of `inputs` makes the program do what cannot be undone, and the empty input does not.
#[track_caller]
fn assert_not_reused(program: &Runner, inputs: &[&str]) {
    for input in inputs {
        let starts = compare_with_plain(program, &["", input]);
        assert_eq!(starts[0], REUSED, "before {input:?}");
        assert!(starts.iter().skip(1).step_by(2).all(|&start| start != Start::Reused), "{input:?}");
    }
}

/// `assert_reused`, for a runtime that cannot fork.
#[track_caller]
fn assert_served(program: &Runner, inputs: &[&str]) {
    assert_eq!(compare_with_plain(program, inputs), vec![SERVED; 3 * inputs.len()], "{inputs:?}");
}

/// Each of `inputs` is left to a plain process, and the empty input is served after it.
#[track_caller]
fn assert_declined(program: &Runner, inputs: &[&str]) {
    for input in inputs {
        let (program, plain) = (program.another(), run(program, input, Start::Plain));
        let [before, declined, after] = ["", input, ""].map(|input| run(&program, input, Start::Warm));
        assert_eq!([before.start, declined.start, after.start], [SERVED, Start::Plain, SERVED], "{input}");
        assert!((declined.ending, declined.stdout) == (plain.ending, plain.stdout), "{input}");
        assert_eq!(text(&before.stdout), text(&after.stdout), "{input}");
    }
}

/// The inputs make the program spin, sleep, take memory and print, without end.
#[track_caller]
fn assert_limits(program: &Runner, inputs: [&str; 4]) {
    let limits = Limits { cpu: Duration::from_secs(1), memory: Bytes(64 << 20), output: Bytes(1 << 10) };
    let endings = [Ending::TimeLimit, Ending::Idle, Ending::MemoryLimit, Ending::OutputLimit];
    // Elsewhere a program is not watched while it runs.
    for (input, ending) in inputs.into_iter().zip(endings).filter(|_| IS_LINUX) {
        assert_eq!(run_within(&program.another(), input, Start::Warm, limits).ending, ending);
    }
}

/// The program has the argument `-n`. It prints its arguments between bars, and a random number.
#[track_caller]
fn assert_generates(program: &Runner) {
    let args = ["é".into(), "".into()];
    let runs = run_all(program, &[Call { args: &args, ..call("") }; 10], Conditions::fast(LIMITS));
    assert!(runs.iter().all(|run| run.start == SERVED && text(&run.stdout).starts_with("-n|é| ")));
    assert_eq!(runs.iter().map(|run| &run.stdout).collect::<HashSet<_>>().len(), 10);
}
