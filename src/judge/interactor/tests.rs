//! The ways in which a dialogue can go wrong each have one verdict, however the two processes are scheduled.

use std::collections::BTreeMap;
use std::time::Duration;
use std::{fs, thread};

use super::{Calling, Interactor};
use crate::exec::tests::support::{IS_LINUX, Project, need};
use crate::judge::fake::{FakeClock, prints};
use crate::judge::{Answer, Attempt, Judge, Protocol, Role, Runner, Settings};
use crate::model::{Bytes, Limits};

/// The scripts of the solution and of the interactor, for `dialogue.c`, and how the verdict starts.
const CASES: [(&str, &str, &str); 24] = [
    ("rwr", "wrwy", "passed"),
    // Both sides fail.
    ("wk", "rn", "wrong answer"),
    ("wrk", "rwn", "wrong answer"),
    ("wl", "rn", "wrong answer"),
    ("ws", "rn", "wrong answer"),
    ("wk", "rrn", "runtime error"),
    ("wk", "rk", "fault"),
    // One side ends early.
    ("", "wrn", "wrong answer"),
    ("w", "rWy", "passed"),
    ("wk", "ry", "runtime error"),
    ("wr", "rk", "fault"),
    ("we", "ry", "passed"),
    ("wwW", "ry", "passed"),
    // Each waits for the other.
    ("rur", "wrwy", "time limit: deadlock: the solution and the interactor each wait"),
    ("pr", "rwy", "time limit: deadlock"),
    ("r", "ry", "time limit: deadlock"),
    // Floods, the first in both directions at once.
    ("WR", "WRy", "passed"),
    ("f", "rn", "wrong answer"),
    ("f", "ey", "output limit"),
    ("e", "f", "fault"),
    // Time, and processes left behind.
    ("l", "ry", "time limit: more than"),
    ("os", "ory", "time limit: asleep"),
    ("wr", "rl", "fault"),
    ("wr", "rs", "fault"),
];

fn verdict(judge: &mut Judge, scripts: (&str, &str), plain: bool) -> String {
    // The limit that a case is about is short, and every other is out of reach.
    let time = |script: &str| Duration::from_millis(if script.ends_with(['l', 's']) { 20 } else { 2000 });
    let limits = Limits { cpu: time(scripts.0), memory: Bytes(1 << 30), output: Bytes(1 << 20) };
    let settings = Settings {
        plain,
        tool_limits: Limits { cpu: time(scripts.1), ..limits.for_tools() },
        ..Settings::fast(limits)
    };
    match judge.attempt(0, b"", &Answer::CheckerAlone, settings) {
        Ok(Some(Attempt::Failed(failure))) => format!("{}: {}", failure.verdict.words(), failure.detail),
        Ok(_) => "passed".into(),
        Err(error) => format!("fault: {error}"),
    }
}

fn each_case_has_one_verdict(runs: usize, threads_for_each: usize) {
    let project = Project::new();
    project.write("side.c", include_str!("../../../tests/programs/dialogue.c"));
    let interactor = project.program("side.c").program;
    let judge_of = |solution: &str, script: &str| {
        let mut interactor = Runner::new(Role::Interactor, "side.c".into(), interactor.clone());
        interactor.later_args = vec![script.into()];
        let program = project.program(&format!("side.c '{solution}'")).program;
        Judge {
            solutions: vec![Runner::new(Role::Solution, solution.into(), program)],
            reference: None,
            interactor: Some(Interactor::new(interactor, Calling::Program(Protocol::Kattis), false)),
            ..FakeClock::default().judge(|_| prints(0))
        }
    };
    thread::scope(|scope| {
        for (solution, interactor, expected) in CASES {
            // Elsewhere a deadlock is not seen as such, and a sleeping interactor passes for a waiting one.
            let expected = if !IS_LINUX && expected.contains("deadlock") { "time limit" } else { expected };
            let judge = judge_of(solution, interactor);
            for mut judge in vec![judge; threads_for_each] {
                scope.spawn(move || {
                    let mut seen = BTreeMap::<_, usize>::new();
                    for run in 0..runs / threads_for_each {
                        *seen
                            .entry(verdict(&mut judge, (solution, interactor), run % 2 == 1))
                            .or_default() += 1;
                    }
                    let is_right = seen.keys().all(|verdict| verdict.starts_with(expected));
                    assert!(is_right, "{solution} against {interactor} should be {expected}: {seen:#?}");
                });
            }
        }
    });
    drop(interactor);
    let folders = fs::read_dir("/proc").into_iter().flatten().flatten();
    let left = folders
        .filter(|entry| fs::read_link(entry.path().join("cwd")).is_ok_and(|it| it == project.path("")));
    assert_eq!(left.count(), 0);
}

#[test]
fn each_hard_case_has_one_verdict_and_leaves_no_process() {
    need!("gcc");
    each_case_has_one_verdict(4, 2);
}

#[test]
#[ignore = "takes minutes"]
fn a_thousand_runs_of_each_hard_case_have_one_verdict_and_leave_no_process() {
    need!("gcc");
    each_case_has_one_verdict(1000, 4);
}
