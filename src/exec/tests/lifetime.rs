//! Nothing outlives its run, or us, and many runs leak nothing.
#![cfg(all(target_os = "linux", not(portable)))]

use std::path::Path;
use std::process::Stdio;
use std::{fs, thread};

use rustix::process::{Pid, Signal, WaitOptions, kill_process, wait};

use super::support::*;
use crate::build::PrepareError;
use crate::exec::Request;
use crate::exec::prepare::prepare_with;
use crate::model::Start;
use crate::sys::{RunError, interrupt};

const LEAVES_A_CHILD: &str = r#"
    #include <stdio.h>
    #include <unistd.h>
    int main(void) {
        int mode = getchar(), ready[2];
        pipe(ready);
        int child = fork();
        if (!child) {
            if (mode != 'g') setsid();
            if (mode == 'd') close(1), close(2);
            close(ready[1]);
            return sleep(100);
        }
        close(ready[1]);
        read(ready[0], &mode, 1);
        printf("%d", child);
    }"#;

/// Records itself, its child and its parent, then sleeps.
const SLEEPER: &str = "import os, time
name = input()
child = os.fork()
if child:
    with open(name + '.tmp', 'w') as file: print(os.getpid(), child, os.getppid(), file=file)
    os.rename(name + '.tmp', name)
time.sleep(1000)";

/// A zombie does not count.
pub fn is_running(pid: &str) -> bool {
    let status = fs::read_to_string(format!("/proc/{pid}/status"));
    status.is_ok_and(|status| !status.contains("State:\tZ"))
}

#[test]
fn a_child_left_behind_neither_delays_the_run_nor_survives() {
    need!("gcc");
    let project = Project::new();
    let program = project.source("a.c", LEAVES_A_CHILD);
    let child = |mode, start| text(&run(&program, mode, start).stdout);
    for start in STARTS {
        for in_group_or_session in ["g", "s"] {
            let child = child(in_group_or_session, start);
            eventually("the child is gone", || !is_running(&child));
        }
    }
    let daemons = STARTS.map(|start| child("d", start));
    drop(program);
    assert!(daemons.iter().all(|pid| pid.parse::<u32>().is_ok() && !is_running(pid)));
}

fn sleep_in_every_way(folder: &Path) {
    interrupt::install().unwrap();
    let prepare = |spec: &str| {
        let request = Request { spec: spec.into(), base: folder.into(), warm: true, ..Request::default() };
        prepare_with(&request, Some(&folder.join("cache")))
    };
    let program = Runner::new(prepare("a.py").unwrap());
    let is_stopped = |name, start| {
        matches!(program.another().try_run(call(name), conditions(start, LIMITS)), Err(RunError::Stopped))
    };
    thread::scope(|scope| {
        scope.spawn(|| assert!(is_stopped("plain", Start::Plain)));
        scope.spawn(|| assert!(is_stopped("warm", Start::Warm)));
        assert!(matches!(prepare("a.c"), Err(PrepareError::Stopped)));
    });
    assert!(is_stopped("later", Start::Warm));
    assert!(matches!(prepare("a.py"), Err(PrepareError::Stopped)));
    assert_eq!(
        fs::read_dir(folder.join("cache/builds")).unwrap().count(),
        4,
        "the script, its hook, its server and the reuse library"
    );
    std::process::exit(interrupt::received().unwrap());
}

#[test]
fn a_signal_ends_every_run_and_build_even_when_it_is_sigkill() {
    need!("python3");
    if let Some(folder) = alone_in() {
        return sleep_in_every_way(&folder);
    }
    for signal in [Signal::INT, Signal::TERM, Signal::KILL] {
        let project = Project::new();
        project.write("a.py", SLEEPER).write("a.c", "");
        project.write_script("slow-cc", "echo $$ > tmp; mv tmp build; exec sleep 1000");
        let mut us = this_test(&project).env("CC", "./slow-cc").stdout(Stdio::null()).spawn().unwrap();
        let records = ["plain", "warm", "build"].map(|name| project.path(name));
        eventually("all have started", || records.iter().all(|file| file.exists()));
        kill_process(Pid::from_child(&us), signal).unwrap();
        let code = us.wait().unwrap().code();
        assert_eq!(code, (signal != Signal::KILL).then_some(signal.as_raw()));
        let pids = records.map(|file| fs::read_to_string(file).unwrap()).concat();
        eventually("all are gone", || !pids.split_whitespace().any(is_running));
    }
}

fn check_for_leaks(runs: usize) {
    need!("gcc");
    if alone_in().is_none() {
        return assert_passes(&mut this_test(&Project::new()));
    }
    let descriptors = || fs::read_dir("/proc/self/fd").unwrap().count();
    // Pages of files are left out: our own code is read in whenever a part of it first runs.
    let resident_pages = || -> usize {
        let statm = fs::read_to_string("/proc/self/statm").unwrap();
        let pages: Vec<usize> = statm.split_whitespace().map(|count| count.parse().unwrap()).collect();
        pages[1] - pages[2]
    };
    let descriptors_before = descriptors();
    let project = Project::new();
    let program = project.source("a.c", "#include <stdio.h>\nint main() { putchar(getchar()); }");
    let repeat = |count| {
        for index in 0..count {
            let start = if index % 10 == 0 { Start::Plain } else { Start::Warm };
            assert_eq!(run(&program, "x", start).stdout, b"x");
        }
    };
    repeat(500);
    let pages_before = resident_pages();
    repeat(runs);
    assert!(resident_pages() < pages_before + 100);
    drop(program);
    assert_eq!(descriptors(), descriptors_before);
    assert_eq!(wait(WaitOptions::NOHANG).err(), Some(rustix::io::Errno::CHILD));
}

#[test]
fn thousands_of_runs_leak_no_descriptor_process_or_memory() {
    check_for_leaks(5000);
}

#[test]
#[ignore = "takes minutes"]
fn a_million_runs_leak_no_descriptor_process_or_memory() {
    check_for_leaks(1_000_000);
}
