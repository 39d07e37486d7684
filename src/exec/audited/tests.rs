//! What happens when a warm run cannot be trusted, or its server is lost.
#![cfg(all(target_os = "linux", not(portable)))]

use crate::exec::tests::support::*;
use crate::exec::{Conditions, Request};
use crate::model::{Ending, Start};

/// Only a plain process leads its own group.
const TELLS_THEM_APART: &str = r#"
    #include <signal.h>
    #include <stdio.h>
    #include <unistd.h>
    int main(void) {
        int is_plain = getpid() == getpgrp(), mode = getchar();
        if (mode == 'k' && !is_plain) kill(getppid(), SIGKILL);
        printf("%s", mode != 'd' ? "same" : is_plain ? "plain" : "warm");
    }"#;

#[test]
fn a_difference_gives_the_plain_result_one_warning_and_cold_runs() {
    need!("gcc");
    let project = Project::new();
    let program = project.source("a.c", TELLS_THEM_APART);
    assert_eq!(output(&program, "d"), "plain");
    assert!(matches!(&program.take_warnings()[..], [warning] if warning.starts_with("a.c now")));
    assert_eq!(run(&program, "", Start::Warm).start, Start::Plain);
    assert_eq!(program.take_warnings(), [""; 0]);
}

#[test]
fn a_difference_that_starts_later_is_found_too() {
    need!("gcc");
    let project = Project::new();
    let program = project.source("a.c", TELLS_THEM_APART);
    assert!((0..300).all(|_| run(&program, "", Start::Warm).start == Start::Warm));
    assert!((0..2048).any(|_| output(&program, "d") == "plain"));
}

#[test]
fn a_dead_server_is_replaced_and_one_that_keeps_dying_is_given_up() {
    need!("gcc");
    let project = Project::new();
    let program = project.source("a.c", TELLS_THEM_APART);
    assert_eq!(output(&program, "k"), "same");
    assert_eq!(run(&program, "", Start::Warm).start, Start::Warm);
    assert_eq!(program.take_warnings(), [""; 0]);
    assert!((0..10).all(|_| output(&program, "k") == "same"));
    assert_eq!(program.take_warnings().len(), 1);
}

#[test]
fn a_program_is_cold_when_asked_to_be() {
    need!("gcc");
    let project = Project::new();
    let program = project.source("a.c", TELLS_THEM_APART);
    assert_eq!(run(&program, "", Start::Warm).start, Start::Warm);
    let cold = project.prepare(&Request { warm: false, ..project.request("a.c") }).unwrap();
    assert_eq!(run(&cold, "", Start::Warm).start, Start::Plain);
}

#[test]
fn an_audit_on_request_gives_warm_runs_up_only_where_they_differ() {
    need!("gcc");
    let project = Project::new();
    let program = project.source("a.c", TELLS_THEM_APART);
    let audit =
        |input| program.executor.lock().unwrap().audit(call(input), Conditions::fast(LIMITS)).unwrap();
    assert!(!audit(""));
    assert_eq!(run(&program, "", Start::Warm).start, Start::Warm);
    assert_eq!([audit("d"), audit("d"), audit("")], [true, true, false]);
    assert_eq!(run(&program, "", Start::Warm).start, Start::Plain);
    assert!(matches!(&program.take_warnings()[..], [warning] if warning.contains("cold")));
}

#[test]
fn a_batch_is_run_in_order_and_ends_after_a_signal() {
    need!("gcc");
    let project = Project::new();
    let source = "#include <stdio.h>\n#include <stdlib.h>
        int main(void) { int c = getchar(); if (c == '!') abort(); putchar(c); }";
    let program = project.source("a.c", source);
    let batch = ["a", "b", "!", "c"].map(call);
    for start in STARTS {
        let mut runs = Vec::new();
        while runs.len() < 3 {
            let mut executor = program.executor.lock().unwrap();
            runs.extend(executor.run(&batch[runs.len()..], conditions(start, LIMITS)).unwrap());
        }
        assert_eq!(runs.iter().map(|run| text(&run.stdout)).collect::<Vec<_>>(), ["a", "b", ""]);
        assert_eq!(runs[2].ending, Ending::Signalled(libc::SIGABRT));
    }
}

#[test]
fn many_threads_each_get_their_own_answer() {
    need!("python3");
    let project = Project::new();
    let program = project.source("a.py", "print(input())");
    std::thread::scope(|scope| {
        for worker in 0..6 {
            let program = program.another();
            scope.spawn(move || {
                for line in (0..50).map(|case| format!("{worker} {case}\n")) {
                    assert_eq!(output(&program, &line), line);
                }
            });
        }
    });
    assert_eq!(program.take_warnings(), [""; 0]);
}
