//! A trusted program that fails gives no verdict, and never a pass.

use crate::support::{Sandbox, holds};
use crate::toolchain::need;

const SPIN: &str = "alarm(60); for (volatile int spin = 1; spin;);";

#[test]
fn a_trusted_program_that_crashes_or_hangs_is_exit_3() {
    need!("gcc");
    let sandbox = Sandbox::with_sums();
    sandbox.c("crash.c", r#"fputs("last words\n", stderr); raise(SIGSEGV);"#).c("hang.c", SPIN);
    for (option, role) in [
        ("-g ", "generator"),
        ("--validator ", "validator"),
        ("--checker testlib:", "checker"),
        ("--checker kattis:", "checker"),
    ] {
        for (program, cause) in [("crash.c", "last words"), ("hang.c", "time")] {
            let result = sandbox.result(
                &format!("run sum.fmt -s right.c -r right.c -j 1 --time-limit 100ms {option}{program}"),
                3,
            );
            assert_eq!(result["status"], "error");
            holds(&result["error"]["message"], &format!("the {role} {program}"));
            holds(&result["error"]["message"], cause);
        }
    }
    let crashed = sandbox.result("run sum.fmt -s right.c -r crash.c --seed 1", 3);
    assert_eq!(crashed["error"]["input"], sandbox.run("gen sum.fmt --seed 1").out);
    let hung = sandbox.result("run sum.fmt -s right.c -r hang.c -n 1000 --time-limit 30ms", 3);
    holds(&hung["error"]["next"], "--size or --set");
    assert!(sandbox.names("corpus").is_empty());
}

#[test]
fn a_reference_that_is_too_slow_on_some_cases_skips_them_but_a_crash_there_counts() {
    need!("gcc");
    let sandbox = Sandbox::with_sums();
    sandbox
        .summing("slow.c", &format!("if (n == 8) {{ {SPIN} }}"))
        .summing("crash.c", "if (n == 8) abort();");
    let line = "run sum.fmt -r slow.c --seed 1 -n 40 --time-limit 30ms --no-corpus";
    let result = sandbox.result(&format!("{line} -s right.c"), 0);
    assert!((3..40).contains(&result["skipped"].as_u64().unwrap()), "{result}");
    holds(&result["warnings"], "--size or --set");
    assert_eq!(sandbox.result(&format!("{line} -s crash.c"), 1)["failure"]["input"], "8\n0 0 0 0 0 0 0 0\n");
}

#[test]
fn a_case_is_tried_again_with_fewer_tests() {
    need!("gcc");
    let sandbox = Sandbox::new();
    sandbox.file("many.fmt", "t: 1..100\ntests t:\n  x: 1..9\n");
    sandbox.c("slow.c", &format!(r#"int t; scanf("%d", &t); if (t > 1) {{ {SPIN} }}"#));
    let result = sandbox.result("run many.fmt -s true -r slow.c --seed 1 -n 4 --time-limit 30ms", 0);
    assert_eq!([&result["cases"], &result["tests"], &result["skipped"]], [4, 4, 0]);
}

#[test]
fn a_reference_that_contradicts_itself_convicts_nobody() {
    need!("gcc");
    let sandbox = Sandbox::with_sums();
    sandbox.summing("random.c", "sum = getpid();");
    sandbox.run("run sum.fmt -s right.c -r random.c").exits(3).remarks("different answers");
}

#[test]
fn a_validator_keeps_cases_and_shrink_candidates_within_its_rule() {
    need!("gcc");
    let sandbox = Sandbox::with_sums();
    sandbox
        .summing("valid.c", "return sum % 10 == 7 ? 42 : 43;")
        .summing("wrong.c", "sum++;")
        .c("never.c", "return 1;");
    sandbox.summing("asserts.c", "if (sum % 10 != 7) abort(); return 42;");
    assert_eq!(sandbox.sum_failure("-s wrong.c --validator asserts.c")["input"], "1\n7\n");
    assert_eq!(sandbox.sum_failure("-s wrong.c --validator valid.c")["input"], "1\n7\n");
    sandbox
        .run("run sum.fmt -s brute.c -r right.c --validator never.c -n 20")
        .exits(3)
        .remarks("the validator refused");
    sandbox
        .file("eight.in", "1\n8\n")
        .run("validate sum.fmt eight.in --validator valid.c")
        .exits(2)
        .remarks("eight.in");
}

#[test]
fn without_a_reference_only_crashes_fail_and_the_user_is_told() {
    need!("gcc");
    let sandbox = Sandbox::with_sums();
    sandbox.summing("wrong.c", "sum++;").summing("crash.c", "if (n > 2) abort();");
    sandbox.run("run sum.fmt -s wrong.c -n 20").exits(0).remarks("no reference");
    assert!(sandbox.result("run sum.fmt -s crash.c", 1)["failure"]["expected"].is_null());
    assert_eq!(
        sandbox.names("corpus/sum").iter().map(|name| name.rsplit('.').next().unwrap()).collect::<Vec<_>>(),
        ["in", "toml"]
    );
}

#[test]
fn a_checker_that_breaks_on_one_output_still_judges_the_others() {
    need!("gcc");
    let sandbox = Sandbox::with_sums();
    let checker = r#"long got, right; if (scanf("%ld", &got) != 1) abort();
        fscanf(fopen(argv[2], "r"), "%ld", &right); return got == right ? 42 : 43;"#;
    sandbox.c("checker.c", checker).summing("wrong.c", "sum++;");
    let line =
        "run sum.fmt -s wrong.c -s 'echo junk' -s brute.c -r right.c --checker kattis:checker.c -n 9 --json";
    let report = sandbox.run(line).exits(1).json();
    assert_eq!([0, 1, 2].map(|at| &report["results"][at]["status"]), ["failed", "error", "passed"]);
}

#[test]
fn a_crash_beyond_the_reference_gets_an_answer_once_it_is_small() {
    need!("gcc");
    let sandbox = Sandbox::with_sums();
    sandbox.summing("slow.c", &format!("if (n == 8) {{ {SPIN} }}")).summing("crash.c", "abort();");
    let line = "run sum.fmt -s crash.c -r slow.c --set n=8 -n 1 --time-limit 30ms";
    assert_eq!(sandbox.result(line, 1)["failure"]["expected"], "0\n");
    let failure = sandbox.result("corpus check sum.fmt -s 'echo junk'", 1)["failure"].take();
    sandbox.shell(failure["reproduce"].as_str().unwrap()).exits(1);
    sandbox.run("run sum.fmt -s right.c -r crash.c -n 0").exits(3).remarks(".in: the reference crash.c");
}

#[test]
fn a_run_that_does_less_than_was_asked_says_so() {
    need!("gcc");
    let sandbox = Sandbox::with_sums();
    sandbox.run("run sum.fmt -s cat -r cat -n 2 --shard 4/4 --seed 1").exits(3).remarks("no case was run");
    sandbox.run("run sum.fmt -s cat -r cat -n 1 --sanitize").exits(2).remarks("--sanitize has no effect");
    sandbox.run("corpus regen sum.fmt -r cat --check").exits(3).remarks("no case in");
    sandbox.run("run sum.fmt -s cat --memory-limit 256").exits(2).remarks("256M");
    sandbox.file("long.fmt", "n: 1..99\na[n]: 1..9\n").summing("short.c", "return n > 10;");
    sandbox.run("run long.fmt -s cat -r 'cat -' -n 1 --validator short.c").exits(0).remarks("upper bounds");
}
