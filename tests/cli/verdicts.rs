//! Each way for a solution to go wrong gets its verdict, and leaves nothing running.

use crate::support::{Sandbox, holds};
use crate::toolchain::need;

#[test]
fn each_fault_gets_its_verdict_and_shrinks_to_its_cause() {
    need!("gcc");
    let sandbox = Sandbox::with_sums();
    for (quirk, verdict, detail) in [
        ("sum++;", "wrong-answer", "expected 2, got 3"),
        ("alarm(60); for (volatile int spin = 1; spin;);", "time-limit", "CPU time"),
        ("sleep(60);", "time-limit", "asleep"),
        ("abort();", "runtime-error", "SIGABRT"),
        ("*(volatile int *)0 = 1;", "runtime-error", "SIGSEGV"),
        ("return 7;", "runtime-error", "exit code 7"),
        (r#"for (int i = 0; i < 9000000; i++) puts("flood");"#, "output-limit", "output"),
        (
            "volatile char *hog = malloc(200 << 20); for (int i = 0; i < 200 << 20; i += 512) hog[i] = 1;",
            "memory-limit",
            "memory",
        ),
    ] {
        sandbox.summing("wrong.c", &format!("if (top >= 2) {{ {quirk} }}"));
        let time_limit = if verdict == "time-limit" { "100ms" } else { "10s" };
        let failure = sandbox.sum_failure(&format!(
            "-s wrong.c --time-limit {time_limit} --memory-limit 32M --output-limit 1M"
        ));
        assert_eq!(
            (&failure["verdict"], &failure["input"], &failure["flaky"]),
            (&verdict.into(), &"1\n2\n".into(), &false.into())
        );
        assert_eq!(failure["expected"], "2\n");
        holds(&failure["detail"], detail);
    }
}

#[test]
fn output_that_is_not_text_is_shown_as_text() {
    need!("gcc");
    let sandbox = Sandbox::with_sums();
    sandbox.summing("wrong.c", r#"printf("\xff\x1b[2J\r"); fputs("\x1b]0;title\a\xc2\x9b", stderr);"#);
    let ran = sandbox
        .finish(
            sandbox.command("run sum.fmt -s wrong.c -r right.c").env("CLICOLOR_FORCE", "1").spawn().unwrap(),
        )
        .exits(1);
    assert!(
        ran.out.contains("\x1b[1m")
            && !ran.out.contains("\x1b[2J")
            && !ran.out.contains(['\x07', '\r', '\u{9b}']),
        "{ran:?}"
    );
    assert!(sandbox.sum_failure("-s wrong.c")["actual"].as_str().unwrap().starts_with("\u{FFFD}\x1b[2J"));
}

#[test]
fn right_programs_with_odd_habits_pass() {
    need!("gcc");
    let sandbox = Sandbox::with_sums();
    sandbox.summing("leaves a $child.c", "if (fork() == 0) { sleep(60); _exit(0); }");
    sandbox.summing("chatty.c", r#"for (int i = 0; i < 20000; i++) fputs("debugging output\n", stderr);"#);
    let deep =
        "long down(long k) { volatile char frame[64] = {1}; return k ? down(k - 1) + frame[0] : 0; }\n";
    sandbox
        .summing("deep.c", "sum += down(2000000) - 2000000;")
        .file("deep.c", deep.to_owned() + &sandbox.read("deep.c"));
    for start in ["", "--cold"] {
        sandbox.run(&format!("run sum.fmt -s 'leaves a $child.c' -s chatty.c -s deep.c -r right.c -n 4 --time-limit 20s {start}")).exits(0);
    }
}

#[test]
fn ten_megabytes_go_in_and_out_whether_or_not_they_are_read() {
    let sandbox = Sandbox::new();
    sandbox.file("big.fmt", "a[1000000]: 100000000..999999999\n");
    sandbox.run("run big.fmt -s cat -r 'cat -' -n 2").exits(0);
    let ran = sandbox
        .run("run big.fmt -s true -r cat -n 1 --no-shrink --no-corpus")
        .exits(1)
        .says("the end of the output");
    assert!(ran.out.len() < 2000);
    let failure =
        sandbox.result("run big.fmt -s true -r cat -n 1 --no-shrink --no-corpus", 1)["failure"].take();
    assert_eq!(
        ["input", "expected"].map(|field| failure[field].as_str().unwrap().len()),
        [10_000_000, 1 << 20]
    );
}

#[test]
fn a_flaky_solution_is_reported_and_marked() {
    need!("gcc");
    let sandbox = Sandbox::with_sums();
    let count = r#"FILE *runs = fopen("runs", "a"); fputc('.', runs); long run = ftell(runs); fclose(runs);"#;
    for (when, start) in [("run % 3 == 0", ""), ("run % 3 == 0", "--cold"), ("run == 7", "--cold")] {
        sandbox.file("runs", "").summing("flaky.c", &format!("{count} if ({when}) sum = -1;"));
        let failure = sandbox.sum_failure(&format!("-s flaky.c -j 1 {start}"));
        assert_eq!((&failure["flaky"], &failure["actual"]), (&true.into(), &"-1\n".into()), "{when} {start}");
    }
}

#[test]
fn a_failure_that_only_a_warm_run_has_is_not_reported() {
    need!("gcc");
    let sandbox = Sandbox::with_sums();
    // A warm copy does not lead its process group.
    sandbox.summing("odd.c", "if (top > 50 && getpgrp() != getpid()) sum++;");
    for programs in ["-s odd.c -r right.c", "-s right.c -r odd.c"] {
        sandbox.run(&format!("run sum.fmt {programs} --seed 1 -n 200")).exits(0).remarks("cold");
    }
}

#[test]
fn the_sanitizer_s_finding_is_in_the_report() {
    need!("gcc");
    let sandbox = Sandbox::with_sums();
    sandbox.summing("overrun.c", "volatile int *seen = malloc(4 * 4); if (n == 5) seen[n - 1] = 1;");
    sandbox.run("run sum.fmt -s overrun.c -r right.c -n 100").exits(0);
    let failure = sandbox.sum_failure("-s overrun.c --sanitize");
    assert_eq!(failure["input"], "5\n0 0 0 0 0\n");
    holds(&failure["detail"], "overrun.c");
}

#[test]
fn an_edit_to_a_source_or_its_header_is_seen_and_flags_are_passed() {
    need!("gcc");
    let sandbox = Sandbox::with_sums();
    sandbox.summing("mine.c", "#include \"slip.h\"\nsum += SLIP;");
    let run = |header: &str, flags: &str| {
        sandbox
            .file("slip.h", header)
            .run(&format!("run sum.fmt -s mine.c -r right.c -n 5 --no-corpus {flags}"))
    };
    run("#define SLIP 0\n", "").exits(0);
    run("#define SLIP 1\n", "").exits(1);
    run("\n", "--compile-flags -DSLIP=0").exits(0);
    run("\n", "").exits(3).remarks("undeclared");
}

#[test]
fn several_solutions_share_one_reference_run_and_do_not_stop_each_other() {
    need!("gcc");
    let sandbox = Sandbox::with_sums();
    sandbox.summing("late.c", "if (n == 7) sum++;").summing("crash.c", "abort();").file("broken.c", "not C");
    let line =
        "run sum.fmt -s crash.c -s broken.c -s right.c -s late.c -r brute.c --seed 1 -n 80 --no-corpus";
    let report = sandbox.run(&format!("{line} --json")).exits(1).json();
    let statuses: Vec<_> = report["results"]
        .as_array()
        .unwrap()
        .iter()
        .map(|result| result["status"].as_str().unwrap())
        .collect();
    assert_eq!(statuses, ["failed", "error", "passed", "failed"]);
    assert_eq!((&report["results"][0]["cases"], &report["results"][2]["cases"]), (&1.into(), &80.into()));
    sandbox
        .run(line)
        .exits(1)
        .says("crash.c   runtime error")
        .says("late.c    wrong answer")
        .says("right.c   passed");

    sandbox.summing("counted.c", r#"FILE *runs = fopen("runs", "a"); fputc('.', runs); fclose(runs);"#);
    sandbox.run("run sum.fmt -s right.c -s right.c -s right.c -r counted.c -n 30 --cold").exits(0);
    assert_eq!(sandbox.read("runs").len(), 30);
}
