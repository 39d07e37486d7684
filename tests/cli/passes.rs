//! A pass says what was compared, and is refused where that was next to nothing.

use crate::support::{Sandbox, holds};
use crate::toolchain::need;

#[test]
fn a_reference_that_never_prints_is_at_fault_whatever_the_solution_prints() {
    need!("gcc");
    let sandbox = Sandbox::with_sums();
    sandbox.summing("to_file.c", r#"freopen("/dev/null", "w", stdout);"#);
    for solution in ["true", "right.c"] {
        sandbox.run(&format!("run sum.fmt -s {solution} -r to_file.c -n 10")).exits(3).remarks("--io");
    }
    sandbox.run("run sum.fmt -s true -r to_file.c -n 1").exits(0).remarks("printed nothing");
    sandbox.run("run sum.fmt -s to_file.c -r right.c --no-corpus").exits(1).says("named file");
}

#[test]
fn an_empty_answer_is_an_answer_where_the_reference_has_others() {
    need!("gcc");
    let sandbox = Sandbox::with_sums();
    sandbox.summing("seldom.c", "if (n < 7) return 0;").summing("other.c", "if (n <= 6) return 0;");
    sandbox.run("run sum.fmt -s other.c -r seldom.c --seed 1 -n 100").exits(0);
    assert_eq!(sandbox.result("run sum.fmt -s right.c -r seldom.c --seed 1", 1)["failure"]["expected"], "");
}

#[test]
fn one_program_on_both_sides_leaves_no_verdict_under_any_name() {
    need!("gcc");
    let sandbox = Sandbox::with_sums();
    sandbox.file("copy.c", sandbox.read("right.c")).summing("other.c", ";");
    for solution in ["right.c", "./right.c", "copy.c"] {
        holds(
            &sandbox.result(&format!("run sum.fmt -s {solution} -r right.c -n 2"), 3)["error"],
            "same program",
        );
    }
    assert_eq!(sandbox.run("run sum.fmt -s other.c -r right.c -n 2").exits(0).err, "");
}

#[test]
fn a_tolerance_that_lets_wrong_integers_through_gets_a_warning() {
    let sandbox = Sandbox::new();
    let run = |checker: &str| {
        sandbox
            .run(&format!("run one.fmt -s 'echo 1000000001' -r 'echo 1000000000' -n 3 --checker {checker}"))
    };
    sandbox.file("one.fmt", "n: 1..9\n");
    run("float:6").exits(2).remarks("write float:1e-6");
    run("float:1e-6").exits(0).remarks("two different integers through: expected 1000000000, got 1000000001");
}

#[test]
fn the_line_of_a_pass_leads_with_the_answers_compared() {
    need!("gcc");
    let sandbox = Sandbox::with_sums();
    sandbox
        .file("sum.fmt", "n: 1..99\na[n]: 0..100\n")
        .summing("other.c", ";")
        .summing("one.c", "return n != 1;");
    let line = "run sum.fmt -s other.c -r right.c --seed 1";
    sandbox
        .run(&format!("{line} -n 0"))
        .exits(0)
        .says("passed  no answer compared")
        .remarks("no answer was compared");
    let result = sandbox.result(&format!("{line} -n 100 --validator one.c"), 0);
    let compared = result["compared"].as_u64().unwrap();
    assert_eq!(compared + result["skipped"].as_u64().unwrap(), 100);
    sandbox
        .run(&format!("{line} -n 100 --validator one.c"))
        .says(&format!("passed  {compared} cases compared"));
}

#[test]
fn a_validator_that_lets_almost_nothing_through_leaves_no_verdict() {
    need!("gcc");
    let sandbox = Sandbox::with_sums();
    let first = sandbox.run("gen sum.fmt --seed 1 --case 40").out;
    let sum: i64 = first.split_whitespace().skip(1).map(|word| word.parse::<i64>().unwrap()).sum();
    sandbox.summing("rare.c", &format!("return sum != {sum} || n != {};", first.lines().next().unwrap()));
    sandbox
        .run("run sum.fmt -s right.c -r right.c --seed 1 -n 1000 --validator rare.c")
        .exits(3)
        .remarks("of 1,000 cases could be judged");
}

#[test]
fn a_refused_case_is_tried_again_test_by_test() {
    need!("gcc");
    let sandbox = Sandbox::new();
    let each =
        |body: &str| format!(r#"int t, x; scanf("%d", &t); while (t--) {{ scanf("%d", &x); {body} }}"#);
    sandbox.file("many.fmt", "t: 1..100\ntests t:\n  x: 1..1000\n");
    sandbox.c("even.c", &each("if (x % 2) abort();")).c("right.c", &each(r#"printf("%d\n", x);"#));
    sandbox.c("wrong.c", &each(r#"printf("%d\n", x == 512 ? 0 : x);"#));
    let line = "run many.fmt -r right.c --validator even.c --seed 1 -n 60 --no-corpus";
    sandbox.file("copy.c", sandbox.read("right.c") + "\n");
    assert!(sandbox.result(&format!("{line} -s copy.c"), 0)["compared"].as_u64().unwrap() > 50);
    assert_eq!(sandbox.result(&format!("{line} -s wrong.c"), 1)["failure"]["input"], "1\n512\n");
}

#[test]
fn the_tests_that_a_validator_accepts_still_share_an_input() {
    need!("gcc");
    let sandbox = Sandbox::new();
    let each = |body: &str| {
        format!(r#"int t, x, sum = 0; scanf("%d", &t); while (t--) {{ scanf("%d", &x); {body} }}"#)
    };
    sandbox
        .file("many.fmt", "t: 1..100\ntests t:\n  x: 1..1e9\n")
        .c("right.c", &each(r#"printf("%d\n", x);"#))
        .c("carries.c", &each(r#"printf("%d\n", sum ^= x);"#))
        .c("seldom.c", &each("if (x % 7 != 3) return 1;"));
    let result =
        sandbox.result("many.fmt carries.c right.c --validator seldom.c --seed 1 -n 20 --no-corpus", 1);
    assert_eq!(result["failure"]["input"], "2\n3\n3\n");
}

#[test]
fn a_search_ends_once_it_has_tried_every_input() {
    need!("gcc");
    let sandbox = Sandbox::new();
    let adding = |sum: &str| format!(r#"int a, b; scanf("%d %d", &a, &b); printf("%d\n", {sum});"#);
    sandbox.file("few.fmt", "a b: 1..40\n").file("one.fmt", "a b: 7..7\n");
    sandbox.c("right.c", &adding("a + b")).c("other.c", &adding("b + a"));
    sandbox.c("rare.c", &adding("a + b + (a * 97 + b == 2250)"));
    let line = "--time 1h --no-corpus";
    let result = sandbox.result(&format!("few.fmt other.c right.c {line}"), 0);
    holds(&result["notes"][0], "Tried every input that the format allows: 1,600 in all.");
    sandbox.run(&format!("one.fmt other.c right.c {line}")).exits(0).says("1 in all");
    sandbox.run(&format!("few.fmt other.c right.c --set a=3 {line}")).exits(0).says("--set: 40 in all");
    assert_eq!(sandbox.result(&format!("few.fmt rare.c right.c {line}"), 1)["failure"]["input"], "23 19\n");

    // With no reference, the build with checks gets every input too.
    sandbox.c("overflows.c", &adding("(a * 97 + b == 2250) * 2147483647 + a"));
    let result = sandbox.result(&format!("run few.fmt -s overflows.c {line}"), 1);
    assert_eq!(result["failure"]["input"], "23 19\n");
}

#[test]
fn an_input_that_got_no_answer_has_not_been_tried() {
    need!("gcc");
    let sandbox = Sandbox::new();
    let echo = |first: &str| format!(r#"int n; scanf("%d", &n); {first}; printf("%d\n", n);"#);
    sandbox.file("few.fmt", "n: 1..9\n").c("right.c", &echo("")).c("stuck.c", &echo("if (n == 6) for (;;)"));
    let passed = sandbox.run("few.fmt right.c stuck.c --time 2s --no-sanitize --no-corpus");
    assert!(!passed.exits(0).out.contains("every input"));
}
