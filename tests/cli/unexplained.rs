//! A run passes only if it has left nothing unexplained, and blames a solution only where the reference is sound.

use serde_json::Value;

use crate::support::{Sandbox, holds};

const RUN: &str = "sum.fmt --seed 1 -n 200";
/// A misreading that the samples show.
const CAPPED: &str = "if (top == 40) sum = 0;";

fn with_samples() -> Sandbox {
    let sandbox = Sandbox::with_sums();
    sandbox.file("test/1.in", "2\n5 9\n").file("test/1.out", "14\n");
    sandbox.file("test/2.in", "3\n40 7 1\n").file("test/2.out", "48\n");
    sandbox
}

/// The first entry of the record, which the error repeats.
#[track_caller]
fn unexplained(sandbox: &Sandbox, line: &str) -> Value {
    let mut result = sandbox.result(line, 3);
    assert_eq!(result["error"], result["unexplained"][0], "{result:#}");
    assert!(result["error"]["next"].is_string());
    result["error"].take()
}

#[test]
fn a_sample_outranks_the_reference() {
    let sandbox = with_samples();
    sandbox.summing("a.c", CAPPED).summing("b.c", &format!("{CAPPED};"));
    let failure = sandbox.result(&format!("{RUN} a.c b.c"), 1)["failure"].take();
    assert_eq!((&failure["input"], &failure["expected"]), (&"3\n40 7 1\n".into(), &"48\n".into()));
    sandbox.shell(failure["reproduce"].as_str().unwrap()).exits(1);
    let entry = unexplained(&sandbox, &format!("{RUN} right.c b.c --no-corpus"));
    holds(&entry["message"], "test/2.in: the reference b.c misses the known answer");
    holds(&entry["outputs"], "48");
}

#[test]
fn reals_that_both_programs_round_otherwise_ask_for_a_tolerance() {
    let sandbox = Sandbox::with_sums();
    let third = |digits| format!(r#"return !printf("%.{digits}f\n", sum / 3.0);"#);
    sandbox.file("test/1.in", "2\n5 9\n").file("test/1.out", "4.666666666667\n");
    sandbox.summing("a.c", &third(9)).summing("b.c", &third(10)).summing("coarse.c", &third(2));
    holds(&unexplained(&sandbox, &format!("{RUN} a.c b.c"))["next"], "--checker float:1e-6");
    sandbox.result(&format!("{RUN} a.c b.c --checker float:1e-6"), 0);
    sandbox.result(&format!("{RUN} a.c b.c --checker tokens"), 1);
    sandbox.result(&format!("{RUN} coarse.c b.c"), 1);
}

#[test]
fn a_sample_counts_where_it_is_too_large_for_the_reference() {
    let sandbox = with_samples();
    sandbox.file("sum.fmt", "n: 1..1e6\na[n]: 0..100\n").summing("small.c", "if (n > 20) abort();");
    sandbox.file("test/3.in", format!("600000\n{}\n", "1 ".repeat(600_000))).file("test/3.out", "600000\n");
    sandbox.summing("a.c", "if (n == 600000) sum++;");
    assert_eq!(
        sandbox.result(&format!("{RUN} a.c small.c --size 8 --no-shrink"), 1)["failure"]["source"],
        "sample"
    );
    sandbox.run(&format!("{RUN} right.c small.c --size 8 --no-corpus")).exits(0);
}

#[test]
fn found_samples_are_set_aside_only_where_nothing_ties_them_to_the_problem() {
    let sandbox = Sandbox::with_sums();
    sandbox.file("test/1.in", "3 4\n").file("test/1.out", "1200\n");
    sandbox.c("gen.c", r#"int n = atoi(argv[1]) % 5 + 1; printf("%d\n", n); while (n--) printf("%d ", atoi(argv[1]) / (n + 1) % 99);"#);
    sandbox.run(&format!("{RUN} brute.c right.c")).exits(0).remarks("set aside as another problem's");
    sandbox.run("brute.c right.c gen.c -n 20").exits(0).remarks("set aside as another problem's");
    // With no format of the user's, none is guessed from them.
    assert_eq!(sandbox.result("brute.c right.c -n 20", 1)["cases"], 0);
    sandbox.file("test/2.in", "2\n1 1\n").file("test/2.out", "2\n");
    sandbox.run(&format!("{RUN} brute.c right.c")).exits(2).remarks("test/1.in:1");
}

#[test]
fn an_input_that_is_left_over_does_not_spoil_the_guess() {
    let sandbox = with_samples();
    sandbox.file("test/random-000.in", "8 3 5 1\n").summing("a.c", "if (n == 3 && top < 20) sum++;");
    holds(&sandbox.result("a.c right.c --seed 1 -n 300", 1)["failure"]["input"], "3\\n");
}

#[test]
fn an_answer_that_the_user_stored_or_edited_outranks_the_reference() {
    let sandbox = Sandbox::with_sums();
    sandbox
        .summing("a.c", CAPPED)
        .summing("b.c", &format!("{CAPPED};"))
        .summing("slow.c", "while (top == 40) sleep(9);");
    sandbox.file("corpus/sum/mine.in", "1\n40\n").file("corpus/sum/mine.ans", "40\n");
    for reference in ["b.c", "slow.c --time-limit 50ms --no-shrink"] {
        let failure = sandbox.result(&format!("sum.fmt -n 0 a.c {reference}"), 1)["failure"].take();
        assert_eq!(failure["expected"], "40\n");
        sandbox.shell(failure["reproduce"].as_str().unwrap()).exits(1);
    }
    holds(&unexplained(&sandbox, "sum.fmt -n 0 right.c b.c")["message"], "misses the known answer");

    sandbox.file("given.in", "1\n40\n").run("corpus add sum.fmt given.in -r b.c --corpus other").exits(0);
    sandbox.run("sum.fmt -n 0 a.c b.c --corpus other").exits(0);
    // The answer is still only the word of an earlier reference.
    holds(&unexplained(&sandbox, "sum.fmt -n 0 right.c brute.c --corpus other")["next"], "corpus regen");
    let answer = sandbox.names("other/sum").into_iter().find(|name| name.ends_with(".ans")).unwrap();
    sandbox
        .file(&format!("other/sum/{answer}"), "40\r\n")
        .run("sum.fmt -n 0 a.c b.c --corpus other")
        .exits(1);
}

#[test]
fn a_reference_that_overflows_on_a_tiny_input_convicts_nobody() {
    let sandbox = Sandbox::with_sums();
    sandbox.summing("shifts.c", "volatile int bit = 1 << top; if (top > 64) sum += bit != 0;");
    let entry = unexplained(&sandbox, &format!("{RUN} right.c shifts.c"));
    holds(&entry["message"], "shifts.c:");
    holds(&entry["message"], "shift exponent");
    assert_eq!(entry["outputs"].as_array().unwrap().len(), 2);
    assert!(sandbox.inputs("corpus/sum").is_empty());
    // A mistake of the solution's own is found all the same, on an input within the reference's reach.
    sandbox.summing("a.c", "if (n > 3) sum += 5;");
    assert_eq!(sandbox.result(&format!("{RUN} a.c shifts.c"), 1)["failure"]["input"], "4\n0 0 0 0\n");
}

#[test]
fn a_mask_that_is_too_narrow_is_never_taken_for_harmless() {
    let sandbox = Sandbox::with_sums();
    sandbox.summing("mask.c", "int seen = 1 << top | 1; sum += __builtin_popcount(seen) - (top ? 2 : 1);");
    sandbox.file("case.in", "1\n32\n");
    holds(&unexplained(&sandbox, "shrink sum.fmt right.c mask.c case.in")["message"], "shift exponent");
}

#[test]
fn an_overflow_that_has_no_part_in_the_answer_hides_nothing() {
    let sandbox = Sandbox::with_sums();
    sandbox
        .summing("noisy.c", "volatile int unused = 2147483647; unused += n;")
        .summing("a.c", "sum += n > 3;");
    assert_eq!(sandbox.result(&format!("{RUN} a.c noisy.c"), 1)["failure"]["input"], "4\n0 0 0 0\n");
}

#[test]
fn a_crash_of_the_reference_on_a_small_input_is_shown_though_no_numbered_case_has_it() {
    let sandbox = Sandbox::with_sums();
    let crash = "if (top == 777777) raise(SIGFPE);";
    sandbox
        .file("sum.fmt", "n: 1..8\na[n]: 0..1e9\n")
        .summing("a.c", crash)
        .summing("b.c", &format!("{crash};"));
    // The sources that are left out may go beyond the reference's reach, so they excuse its crash.
    let entry =
        unexplained(&sandbox, "sum.fmt a.c b.c --seed 1 --time 2s --without growth,slow,extremes,checks");
    holds(&entry["input"], "777777");
    holds(&entry["outputs"], "a.c, which fails too");
}

#[test]
fn under_a_guess_only_a_reference_that_gives_up_on_purpose_marks_an_input_as_illegal() {
    let sandbox = with_samples();
    sandbox.summing("typo.c", "if (top < 9) raise(SIGSEGV);").summing("strict.c", "if (top < 9) return 1;");
    holds(&unexplained(&sandbox, "right.c typo.c --seed 1 -n 200")["message"], "SIGSEGV");
    sandbox.run("right.c strict.c --seed 1 -n 200").exits(0);
}

#[test]
fn a_limit_that_is_forgiven_does_not_end_the_cases_on_the_upper_bounds() {
    let sandbox = Sandbox::with_sums();
    let stall = r#"if (n == 5000 && fopen("stalled", "wx")) sleep(99); if (sum == 5000 * 100) sum++;"#;
    sandbox.file("sum.fmt", "n: 1..5000\na[n]: 0..100\n").summing("a.c", stall);
    let line = "sum.fmt a.c right.c --seed 1 --time 12s --time-limit 100ms -j 1 --no-shrink";
    let result = sandbox.result(line, 1);
    assert_eq!(result["failure"]["verdict"], "wrong-answer");
}

#[test]
fn a_generator_that_hangs_is_named_with_its_seed_though_the_time_is_up() {
    let sandbox = Sandbox::new();
    sandbox.summing("a.c", "").summing("b.c", ";").c("gen.c", "for (volatile int on = 1; on;);");
    holds(
        &unexplained(&sandbox, "a.c b.c gen.c --time 100ms --time-limit 100ms")["message"],
        "given the seed",
    );
}

#[test]
fn a_generator_that_makes_one_case_leaves_no_verdict() {
    let sandbox = Sandbox::with_sums();
    sandbox.c("gen.c", r#"puts("1\n5");"#);
    holds(&unexplained(&sandbox, "brute.c right.c gen.c -n 50")["message"], "all the same");
}

#[test]
fn a_failure_that_expect_passes_over_is_no_pass() {
    let sandbox = Sandbox::with_sums();
    sandbox.summing("a.c", "if (n == 3) abort();");
    holds(&unexplained(&sandbox, &format!("{RUN} a.c right.c --expect wa"))["message"], "runtime error");
}

#[test]
fn a_checker_that_accepts_anything_leaves_no_verdict() {
    let sandbox = Sandbox::with_sums();
    let checkers = [
        ("yes.c", "return 0;", "an empty output"),
        ("reads.c", r#"long x; return fscanf(fopen(argv[2], "r"), "%ld", &x) != 1;"#, "any numbers"),
    ];
    for (name, body, accepted) in checkers {
        let line = format!("sum.fmt -n 9 brute.c right.c --checker testlib:{name}");
        holds(&unexplained(sandbox.c(name, body), &line)["message"], accepted);
    }
}

#[test]
fn a_checker_that_breaks_on_the_upper_bounds_leaves_no_verdict() {
    let sandbox = Sandbox::with_sums();
    let body = r#"long n, x; fscanf(fopen(argv[1], "r"), "%ld", &n); if (n == 500) raise(SIGSEGV);
        return fscanf(fopen(argv[2], "r"), "%ld", &x) != 1 || x < 0;"#;
    sandbox.file("sum.fmt", "n: 1..500\na[n]: 0..100\n").c("check.c", body);
    holds(&unexplained(&sandbox, "sum.fmt right.c -n 9 --checker testlib:check.c")["input"], "500\\n");
    let passed = sandbox.run("sum.fmt right.c -n 9 --size 5 --checker testlib:check.c").exits(0);
    passed.says("no answer compared, 9 judged by the checker alone");
}

#[test]
fn the_last_line_and_the_junit_report_name_the_next_step() {
    let sandbox = Sandbox::with_sums();
    let ran = sandbox.run("sum.fmt right.c right.c -n 5 --junit report.xml").exits(3);
    assert!(ran.err.trim_end().lines().last().unwrap().starts_with("No verdict. Next: give a brute force"));
    assert!(
        sandbox.read("report.xml").contains("<error") && sandbox.read("report.xml").contains("Next: give")
    );
}
