//! SIGINT and SIGTERM end every child, and what was found is reported and kept.

use std::process::{Child, Stdio};

use rustix::process::{Pid, Signal, kill_process};

use crate::support::{Sandbox, wait_until};
use crate::toolchain::need;

/// The child has not been waited for, so its id is still its own.
pub fn signal(child: &Child, signal: Signal) {
    kill_process(Pid::from_child(child), signal).unwrap();
}

#[test]
fn a_signal_ends_a_stuck_program_and_still_prints_the_report() {
    need!("gcc");
    for (sent, code) in [(Signal::INT, 130), (Signal::TERM, 143)] {
        let sandbox = Sandbox::with_sums();
        sandbox.summing("stuck.c", r#"fork(); fopen("started", "w"); sleep(200);"#);
        let child = sandbox.start("run sum.fmt -s stuck.c -r right.c --time-limit 10m --json");
        wait_until("the solution runs", || sandbox.path("started").exists());
        signal(&child, sent);
        assert_eq!(sandbox.finish(child).exits(code).json()["results"][0]["status"], "interrupted");
    }
}

/// Shrinking gets as far as two elements, and is stuck on one.
fn stuck_in_shrinking(sandbox: &Sandbox, more: &str) -> Child {
    sandbox
        .summing("wrong.c", r#"if (n == 1) { fopen("stuck", "w"); sleep(200); } sum++;"#)
        .file("big.in", "4\n5 6 7 8\n");
    let child =
        sandbox.start(&format!("shrink sum.fmt big.in -s wrong.c {more} -r right.c --time-limit 10m --json"));
    wait_until("shrinking is under way", || sandbox.path("stuck").exists());
    child
}

#[test]
fn an_interrupt_while_shrinking_reports_and_saves_the_best_so_far() {
    need!("gcc");
    let sandbox = Sandbox::with_sums();
    let child = stuck_in_shrinking(&sandbox, "");
    signal(&child, Signal::INT);
    let failure = sandbox.finish(child).exits(130).json()["results"][0]["failure"].take();
    assert_eq!(sandbox.read(failure["saved"].as_str().unwrap()), failure["input"]);
}

#[test]
fn a_kill_while_shrinking_leaves_the_failure_on_disk_and_no_process() {
    need!("gcc");
    let sandbox = Sandbox::with_sums();
    let child = stuck_in_shrinking(&sandbox, "");
    signal(&child, Signal::KILL);
    assert_eq!(sandbox.finish(child).code, None);
    assert_eq!(sandbox.inputs("corpus/sum"), ["4\n5 6 7 8\n"]);
}

#[test]
fn an_interrupt_while_one_solution_is_shrunk_keeps_the_failure_of_another() {
    need!("gcc");
    let sandbox = Sandbox::with_sums();
    let child = stuck_in_shrinking(&sandbox, "-s false");
    signal(&child, Signal::INT);
    let failure = sandbox.finish(child).exits(130).json()["results"][1]["failure"].take();
    assert_eq!(sandbox.read(failure["saved"].as_str().unwrap()), "4\n5 6 7 8\n");
}

#[test]
fn an_interrupt_ends_a_wait_for_standard_input() {
    let sandbox = Sandbox::new();
    sandbox.file("one.fmt", "n: 1..9\n").file("first.in", "1\n");
    let mut command = sandbox.command("corpus add one.fmt first.in - -r cat");
    let mut child = command.stdin(Stdio::piped()).spawn().unwrap();
    let _held_open = child.stdin.take();
    wait_until("the first file is stored", || !sandbox.inputs("corpus/one").is_empty());
    signal(&child, Signal::INT);
    sandbox.finish(child).exits(130);
}

#[test]
fn a_failure_that_is_interrupted_while_it_is_confirmed_is_shown_and_saved_as_unconfirmed() {
    need!("gcc");
    let sandbox = Sandbox::with_sums();
    let second_time =
        r#"if (fopen("seen", "r")) { fopen("confirming", "w"); sleep(200); } fopen("seen", "w"); sum++;"#;
    let child = sandbox
        .summing("wrong.c", second_time)
        .start("run sum.fmt -s wrong.c -r right.c -j 1 --cold --time-limit 10m --json");
    wait_until("the failure is being confirmed", || sandbox.path("confirming").exists());
    signal(&child, Signal::TERM);
    let failure = sandbox.finish(child).exits(143).json()["results"][0]["failure"].take();
    assert_eq!(failure["confirmed"], false);
    assert_eq!(sandbox.read(failure["saved"].as_str().unwrap()), failure["input"]);
}

#[test]
fn a_case_that_one_run_has_reported_is_not_removed_by_another_that_was_shrinking_it() {
    need!("gcc");
    let sandbox = Sandbox::with_sums();
    sandbox.summing(
        "wrong.c",
        r#"if (n < 4) { fopen("shrinking", "w"); while (access("go", F_OK)) usleep(1000); } sum++;"#,
    );
    let shrinking = sandbox
        .file("big.in", "4\n5 6 7 8\n")
        .start("shrink sum.fmt big.in -s wrong.c -r right.c --time-limit 10m");
    wait_until("shrinking is under way", || sandbox.path("shrinking").exists());
    let other =
        crate::support::Ran::from(sandbox.command("corpus check sum.fmt -s false --json").output().unwrap());
    sandbox.file("go", "").finish(shrinking).exits(1);
    assert_eq!(
        sandbox.read(other.json()["results"][0]["failure"]["saved"].as_str().unwrap()),
        "4\n5 6 7 8\n"
    );
}
