//! Checker programs, and the advice about the built-in checkers.

use crate::support::{Sandbox, holds};
use crate::toolchain::need;

/// Accepts any number of the answer's parity.
fn parity_checker(output: &str, answer: &str, accept: i32, reject: &str) -> String {
    format!(
        r#"long got = -1, wanted = 0; fscanf({output}, "%ld", &got); fscanf(fopen({answer}, "r"), "%ld", &wanted);
        if (got % 2 == wanted % 2) return {accept}; {reject}"#
    )
}

#[test]
fn testlib_and_kattis_checkers_are_called_by_their_protocols() {
    need!("gcc");
    let sandbox = Sandbox::with_sums();
    sandbox.c(
        "testlib.c",
        &parity_checker(r#"fopen(argv[2], "r")"#, "argv[3]", 0, r#"fputs("odd one out", stderr); return 1;"#),
    );
    let feedback = r#"char path[999]; sprintf(path, "%sjudgemessage.txt", argv[3]); fputs("odd one out", fopen(path, "w")); return 43;"#;
    sandbox.c("kattis.c", &parity_checker("stdin", "argv[2]", 42, feedback));
    sandbox.summing("other.c", "sum += 2;").summing("wrong.c", "if (n > 1) sum++;");
    for checker in ["testlib:testlib.c", "kattis:kattis.c"] {
        sandbox.run(&format!("run sum.fmt -s other.c -r right.c -n 50 --checker {checker}")).exits(0);
        let failure = sandbox.sum_failure(&format!("-s wrong.c --checker {checker}"));
        assert_eq!([&failure["input"], &failure["detail"]], ["2\n0 0\n", "odd one out"]);
    }
}

#[test]
fn a_checker_that_rejects_the_reference_or_blames_the_jury_is_at_fault() {
    need!("gcc");
    let sandbox = Sandbox::with_sums();
    sandbox.c("harsh.c", "return 1;").c("jury.c", "return 3;");
    let run =
        |checker| sandbox.run(&format!("run sum.fmt -s right.c -r right.c --checker {checker}")).exits(3);
    run("testlib:harsh.c").remarks("rejects the reference's own output");
    run("testlib:jury.c").remarks("exit code 3");
    run("kattis:true").remarks("exit code 0");
}

#[test]
fn a_checker_program_judges_with_no_reference() {
    need!("gcc");
    let sandbox = Sandbox::with_sums();
    sandbox.c(
        "small.c",
        r#"long got = -1; scanf("%ld", &got); return fgetc(fopen(argv[2], "r")) == EOF && got >= 0 && got < 30 ? 42 : 43;"#,
    );
    assert_eq!(
        sandbox.result("run sum.fmt -s right.c --checker kattis:small.c", 1)["failure"]["input"],
        "1\n30\n"
    );
    sandbox.run("corpus check sum.fmt -s 'echo 1' --checker kattis:small.c").exits(0);
}

#[test]
fn a_difference_of_case_or_rounding_names_the_checker_that_allows_it() {
    let sandbox = Sandbox::new();
    sandbox.file("any.fmt", "n: 1..9\n");
    for (solution, reference, checker) in [("YES", "Yes", "nocase"), ("0.33333333", "0.333333", "float:1e-6")]
    {
        let line = format!("run any.fmt -s 'echo {solution}' -r 'echo {reference}' -n 5 --no-corpus");
        holds(&sandbox.result(&line, 1)["warnings"], &format!("--checker {checker}"));
        sandbox.run(&format!("{line} --checker {checker}")).exits(0);
    }
}
