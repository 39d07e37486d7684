//! Runaway programs get the right verdict, plain and warm. Each also bounds itself.

use std::thread;
use std::time::Duration;

use super::support::*;
use crate::exec::{Cancel, Conditions, RunError};
use crate::model::{Bytes, Ending, Limits, Run, Start};

const RUNAWAY: &str = r#"
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>
static char block[1 << 16];
char *volatile kept;
static void spin(double seconds) { while (clock() < seconds * CLOCKS_PER_SEC) {} }
static void take(int megabytes) { while (megabytes--) memset(kept = malloc(1 << 20), 1, 1 << 20); }
__attribute__((noinline)) int down(int n) { volatile int x = n; return down(n + 1) + x; }
int main(void) {
    alarm(60);
    switch (getchar()) {
    case 'l': spin(30); break;
    case 'w': spin(0.15); break;
    case 's': sleep(30); break;
    case 'a': abort();
    case 'x': fputs("why", stderr); return 3;
    case 'o': for (int i = 0; i < 30000; i++) fwrite(block, 1, sizeof block, stdout); break;
    case 'e': for (int i = 0; i < 3000; i++) fwrite(block, 1, sizeof block, stderr);
              fputs("the end", stderr); break;
    case 'm': take(400); sleep(30); break;
    case 'p': take(300); break;
    case 'b': fputs("\xff\xfe\033[2J", stdout); break;
    case 'c': for (size_t n; (n = fread(block, 1, sizeof block, stdin));) fwrite(block, 1, n, stdout);
              break;
    case 'r': return down(0);
    case 'i': { FILE *in = fopen("/dev/stdin", "a"); if (in) fputs("corrupt", in); } break;
    }
}"#;

const BRIEF: Limits = Limits { cpu: Duration::from_millis(200), ..LIMITS };

fn runaway() -> (Project, Runner) {
    let project = Project::new();
    let program = project.source("runaway.c", RUNAWAY);
    (project, program)
}

/// Also checks that the program runs well afterwards.
fn both(input: &str, limits: Limits) -> [Run; 2] {
    let (_project, program) = runaway();
    let runs = STARTS.map(|start| run_within(&program, input, start, limits));
    assert_both(&program, "cok", Ending::Exited(0), "ok");
    runs
}

#[test]
fn an_endless_loop_is_stopped_close_to_its_limit() {
    need!("gcc");
    for run in both("l", BRIEF) {
        assert_eq!(run.ending, Ending::TimeLimit);
        assert!(run.cpu > BRIEF.cpu && run.cpu < Duration::from_secs(2), "{:?}", run.cpu);
    }
}

#[test]
fn a_sleeper_is_idle() {
    need!("gcc");
    assert_eq!(both("s", BRIEF).map(|run| run.ending), [Ending::Idle; 2]);
}

#[test]
fn a_program_that_queues_for_a_core_is_not_idle() {
    need!("gcc");
    if !CAN_RUN_WARM {
        return;
    }
    let (_project, program) = runaway();
    // Together they take longer than the backstop of 1.4 s.
    let runs = 12 * thread::available_parallelism().unwrap().get().min(8);
    thread::scope(|scope| {
        for start in STARTS.into_iter().cycle().take(runs) {
            let program = program.another();
            scope.spawn(move || {
                let run = run_within(&program, "w", start, BRIEF);
                assert_ne!(run.ending, Ending::Idle);
            });
        }
    });
}

#[test]
fn crashes_and_exit_codes_are_told_apart() {
    need!("gcc");
    let (_project, program) = runaway();
    assert_both(&program, "a", Ending::Signalled(libc::SIGABRT), "");
    assert_both(&program, "x", Ending::Exited(3), "");
    assert_eq!(STARTS.map(|start| run(&program, "x", start).stderr), [b"why"; 2]);
    assert_eq!(run(&program, "r", Start::Plain).ending, Ending::Signalled(libc::SIGSEGV));
}

#[test]
fn a_flood_of_output_is_cut_off_and_the_limit_is_exact() {
    need!("gcc");
    for run in both("o", LIMITS) {
        assert_eq!((run.ending, run.stdout.len()), (Ending::OutputLimit, 1 << 20));
    }
    let limits = Limits { output: Bytes(3), ..LIMITS };
    assert_eq!(both("c123", limits).map(|run| run.ending), [Ending::Exited(0); 2]);
    assert_eq!(both("c1234", limits).map(|run| run.ending), [Ending::OutputLimit; 2]);
}

#[test]
fn a_flood_of_errors_is_no_verdict_and_its_end_is_kept() {
    need!("gcc");
    for run in both("e", LIMITS) {
        assert_eq!((run.ending, run.stderr.len()), (Ending::Exited(0), 64 << 10));
        assert!(run.stderr.ends_with(b"the end"));
    }
}

#[test]
fn a_memory_hog_is_stopped_and_a_peak_is_reported() {
    need!("gcc");
    let limits = Limits { memory: Bytes(100 << 20), ..LIMITS };
    let hog = if CAN_RUN_WARM { "m" } else { "p" };
    assert_eq!(both(hog, limits).map(|run| run.ending), [Ending::MemoryLimit; 2]);
    for run in both("p", LIMITS) {
        assert_eq!(run.ending, Ending::Exited(0));
        assert!((200..320).contains(&(run.memory.unwrap().0 >> 20)), "{:?}", run.memory);
    }
}

#[test]
fn our_own_memory_is_not_charged_to_the_program() {
    need!("gcc");
    if !CAN_RUN_WARM {
        return;
    }
    let _ours = std::hint::black_box(vec![1u8; 60 << 20]);
    for run in both("c", Limits { memory: Bytes(20 << 20), ..LIMITS }) {
        assert_eq!(run.ending, Ending::Exited(0));
    }
}

#[test]
fn limits_reach_the_child_of_a_wrapper() {
    let project = Project::new();
    let program = project.program("sh -c '(ulimit -t 30; while :; do :; done); exit 1'");
    let run = run_within(&program, "", Start::Plain, BRIEF);
    assert!(run.ending == Ending::TimeLimit || (!CAN_RUN_WARM && run.ending == Ending::Idle));
}

#[test]
fn output_arrives_byte_for_byte() {
    need!("gcc");
    assert_eq!(both("b", LIMITS).map(|run| run.stdout), [b"\xff\xfe\x1b[2J"; 2]);
}

#[test]
fn ten_megabytes_pass_in_and_out_or_go_unread() {
    need!("gcc");
    let data = "0123456789".repeat(1 << 20);
    assert!(both(&format!("c{data}"), LIMITS).iter().all(|run| run.stdout == data.as_bytes()));
    assert_eq!(both(&data, LIMITS).map(|run| run.ending), [Ending::Exited(0); 2]);
}

#[test]
fn a_program_cannot_corrupt_the_next_input() {
    need!("gcc");
    assert_eq!(both("i", LIMITS).map(|run| run.ending), [Ending::Exited(0); 2]);
}

#[test]
fn cancel_ends_a_run_until_it_is_reset() {
    need!("gcc");
    let (_project, program) = runaway();
    let cancel = Cancel::new().unwrap();
    for start in STARTS {
        let run = |input| {
            program.try_run(call(input), Conditions { cancel: Some(&cancel), ..conditions(start, LIMITS) })
        };
        thread::scope(|scope| {
            let sleeper = scope.spawn(|| run("s"));
            thread::sleep(Duration::from_millis(100));
            cancel.cancel();
            cancel.cancel();
            assert!(matches!(sleeper.join().unwrap(), Err(RunError::Stopped)));
        });
        assert!(matches!(run("cok"), Err(RunError::Stopped)));
        cancel.reset();
        cancel.reset();
        assert_eq!(run("cok").unwrap().stdout, b"ok");
    }
}

#[test]
fn the_largest_limits_are_no_trouble() {
    need!("gcc");
    let limits = Limits { cpu: Duration::MAX, memory: Bytes(u64::MAX), output: Bytes(u64::MAX) };
    assert_eq!(both("w", limits).map(|run| run.ending), [Ending::Exited(0); 2]);
}
