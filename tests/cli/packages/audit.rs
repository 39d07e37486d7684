//! `audit` finds each kind of hole, shows what proves it, and finds none in a sound problem.

use serde_json::Value;

use crate::support::{Sandbox, holds};
use crate::toolchain::need;

const FORMAT: &str = "n: 1..5\na[n]: 1..100 distinct\n";
const STATEMENT: &str = r"\problemname{Order}
\section*{Input}
The first line contains an integer $n$ ($1 \le n \le 5$).
The second line contains $n$ distinct integers $a_1, \dots, a_n$ ($1 \le a_i \le 100$).
\section*{Output}
Print the numbers in any order.
";
const VALIDATOR: &str = r"import re, sys
text = sys.stdin.buffer.read().decode()
assert re.fullmatch(r'(0|[1-9]\d*)\n\d+( \d+)*\n', text)
n, *a = map(int, text.split())
assert len(a) == n
assert 1 <= n <= 5
assert all(1 <= x <= 100 for x in a)
assert len(set(a)) == n
sys.exit(42)
";
const CHECKER: &str = "import sys
a, given = open(sys.argv[1]).read().split()[1:], sys.stdin.read().split()
sys.exit(42 if sorted(given) == sorted(a) else 43)
";
const SOLUTION: &str = "input()\nprint(input())\n";
const TESTS: [&str; 5] = ["1", "100 2", "3 4 5", "9 8 7 6", "10 20 30 40 50"];

fn add_test(sandbox: &Sandbox, name: &str, values: &str) {
    sandbox.file(&format!("{name}.in"), format!("{}\n{values}\n", values.split(' ').count()));
    sandbox.file(&format!("{name}.ans"), format!("{values}\n"));
}

/// A sound package `p`, in which the numbers are to be printed in any order.
fn orders() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.file("p/problem.yaml", "validation: custom\n").file("p/input.fmt", FORMAT);
    sandbox.file("p/input_validators/v.py", VALIDATOR).file("p/output_validators/c.py", CHECKER);
    sandbox.file("p/submissions/accepted/a.py", SOLUTION);
    (1..)
        .zip(TESTS)
        .for_each(|(number, values)| add_test(&sandbox, &format!("p/data/secret/{number}"), values));
    sandbox
}

/// The findings, which must be of just these kinds.
#[track_caller]
fn findings(sandbox: &Sandbox, line: &str, kinds: &[&str]) -> Vec<Value> {
    let ran = sandbox.run(&format!("audit {line} --json")).exits(i32::from(!kinds.is_empty()));
    let found = ran.json()["findings"].as_array().unwrap().clone();
    assert_eq!(Vec::from_iter(found.iter().map(|it| it["kind"].as_str().unwrap())), kinds, "{}", ran.out);
    found
}

fn numbers(finding: &Value) -> Vec<i64> {
    finding["input"].as_str().unwrap().split_whitespace().map(|word| word.parse().unwrap()).collect()
}

#[test]
fn a_sound_package_has_no_hole() {
    need!("python3");
    let sandbox = orders();
    sandbox.run("audit p").exits(0).says("no hole was found").says("4 limits of the format");
    assert_eq!(sandbox.names("p").len(), 6);
}

#[test]
fn a_limit_of_the_format_or_the_statement_that_no_test_reaches_comes_with_an_input_that_does() {
    need!("python3");
    let sandbox = orders();
    add_test(&sandbox, "p/data/secret/2", "99 2");
    for _ in 0..2 {
        let found = findings(&sandbox, "p", &["bound-unreached"]);
        holds(&found[0]["message"], "a at its upper limit of 100; the most is 99");
        assert!(numbers(&found[0]).contains(&100));
        sandbox.shell("rm -f p/input.fmt");
        sandbox.file("p/problem_statement/problem.tex", STATEMENT);
    }
    // With neither, the tests themselves are no evidence of a limit.
    sandbox.shell("rm -r p/problem_statement");
    findings(&sandbox, "p", &[]);
}

#[test]
fn each_rule_that_the_validator_forgets_is_found_from_the_format_and_from_the_statement() {
    need!("python3");
    let sandbox = orders();
    type ShowsIt = fn(&[i64]) -> bool;
    let slips: [(&str, &str, ShowsIt); 4] = [
        ("n <= 5", "n <= 6", |values| values[0] == 6),
        ("1 <= x", "0 <= x", |values| values.contains(&0)),
        ("x <= 100", "x", |values| values.contains(&101)),
        ("len(set(a)) == n", "a", |values| (2..values.len()).any(|at| values[1..at].contains(&values[at]))),
    ];
    for _ in 0..2 {
        for (rule, slip, shows_it) in slips {
            sandbox.file("p/input_validators/v.py", VALIDATOR.replace(rule, slip));
            let found = findings(&sandbox, "p", &["validator-accepts"]);
            assert!(shows_it(&numbers(&found[0])), "{rule}: {}", found[0]);
        }
        sandbox.shell("rm -f p/input.fmt");
        sandbox.file("p/problem_statement/problem.tex", STATEMENT);
    }
}

#[test]
fn a_validator_that_reads_tokens_accepts_a_wrong_layout() {
    need!("python3");
    let sandbox = orders();
    sandbox.file(
        "p/input_validators/v.py",
        VALIDATOR.replace("assert re.", "re.").replace("a) == n", "a) >= n"),
    );
    let found = findings(&sandbox, "p", &["validator-accepts"; 2]);
    assert_eq!(found[0]["input"], "2 \n100 2\n");
    assert_eq!(found[1]["input"], "02\n100 2\n");
}

#[test]
fn a_checker_that_accepts_a_broken_output_or_breaks_on_one_is_shown_with_that_output() {
    need!("python3");
    let sandbox = orders();
    for (test, kinds, words) in [
        ("sorted(given[:len(a)]) == sorted(a)", &["checker-accepts"][..], "a word after it"),
        ("given and set(given) <= set(a)", &["checker-accepts"], "cut short"),
        ("not given or sorted(given) == sorted(a)", &["checker-accepts"], "an empty output"),
        ("sorted(map(int, given)) == sorted(map(int, a))", &["checker-fails"], "ValueError"),
        ("True", &["checker-accepts"; 4], "any test tried for any other"),
    ] {
        sandbox.file("p/output_validators/c.py", CHECKER.replace("sorted(given) == sorted(a)", test));
        let last = findings(&sandbox, "p", kinds).pop().unwrap();
        holds(&last["message"], words);
        assert!(last["input"].is_string() && last["output"].is_string());
    }
    sandbox.file("p/output_validators/c.py", CHECKER.replace("42 if", "42 if len(a) != 3 and"));
    let found = findings(&sandbox, "p", &["checker-fails"]);
    assert_eq!([&found[0]["test"], &found[0]["output"]], ["secret/3", "3 4 5\n"]);
}

#[test]
fn a_checker_that_hangs_on_a_broken_output_is_given_up() {
    need!("python3");
    let sandbox = orders();
    sandbox.file("p/output_validators/c.py", CHECKER.replace("sys.exit", "while not given: pass\nsys.exit"));
    sandbox.file("p/problem.yaml", "validation: custom\nlimits:\n  validation_time: 1\n");
    assert_eq!(findings(&sandbox, "p", &["checker-fails"])[0]["output"], "");
}

#[test]
fn another_tests_output_that_happens_to_be_right_is_no_finding() {
    need!("python3");
    let sandbox = orders();
    // Any number that is no less than all of them is right.
    let test = "len(given) == 1 and given[0].isdigit() and int(given[0]) >= max(map(int, a))";
    sandbox.file("p/output_validators/c.py", CHECKER.replace("sorted(given) == sorted(a)", test));
    sandbox.file("p/submissions/accepted/a.py", "input()\nprint(max(map(int, input().split())))\n");
    for (number, answer) in (1..).zip([1, 100, 5, 9, 50]) {
        sandbox.file(&format!("p/data/secret/{number}.ans"), format!("{answer}\n"));
    }
    findings(&sandbox, "p", &[]);
}

#[test]
fn a_wrong_submission_that_passes_is_shown_with_an_input_that_fails_it() {
    need!("python3");
    let sandbox = orders();
    sandbox.file(
        "p/submissions/wrong_answer/w.py",
        "n, a = input(), input()\nprint(0 if n == '2' and '1' in a.split() else a)\n",
    );
    add_test(&sandbox, "p/data/secret/6", TESTS[2]);
    let found = findings(&sandbox, "p", &["duplicate-test", "uncaught-submission"]);
    holds(&found[0]["message"], "secret/3, secret/6");
    assert!(numbers(&found[1])[0] == 2 && numbers(&found[1])[1..].contains(&1));
}

#[test]
fn a_time_on_either_side_of_the_limit_must_keep_its_distance() {
    need!("gcc");
    let sandbox = Sandbox::new();
    sandbox
        .file("p/problem.yaml", "limits:\n  time_limit: 0.4\n")
        .file("p/data/secret/1.in", "1\n")
        .file("p/data/secret/1.ans", "");
    // These go by their own CPU time, so a busy machine changes nothing.
    let spinning = |millis: u32| {
        format!(
            "#include <time.h>\nint main(void) {{ while (clock() < {millis} * (CLOCKS_PER_SEC / 1000)); }}\n"
        )
    };
    for (name, millis) in [
        ("accepted/near", 250),
        ("accepted/far", 0),
        ("time_limit_exceeded/near", 500),
        ("time_limit_exceeded/far", 9000),
    ] {
        sandbox.file(&format!("p/submissions/{name}.c"), spinning(millis));
    }
    let found = findings(&sandbox, "p", &["time-limit-margin"; 2]);
    holds(&found[0]["message"], "accepted/near.c");
    holds(&found[1]["message"], "time_limit_exceeded/near.c");
}

#[test]
fn the_tests_beside_a_format_are_held_to_the_limits_of_their_groups() {
    let sandbox = Sandbox::new();
    sandbox.file("a.fmt", "t: 1..3\ntests t:\n  n: 1..50\nsum n <= 60\n");
    sandbox.file(
        "disprove.toml",
        "[[group]]\nname = \"small\"\nset = [\"n=1..10\"]\n[[group]]\nname = \"large\"\n",
    );
    let inputs = [
        ("small/1", "1\n1"),
        ("small/2", "3\n9\n9\n9"),
        ("large/1", "1\n50"),
        ("large/2", "1\n10"),
        ("large/3", "1\n1"),
        ("large/4", "1\n7"),
    ];
    for (name, input) in inputs {
        sandbox
            .file(&format!("tests/{name}.in"), format!("{input}\n"))
            .file(&format!("tests/{name}.ans"), "NO\n");
    }
    let found = findings(&sandbox, "a.fmt", &["bound-unreached", "bound-unreached", "lopsided-answers"]);
    assert_eq!(numbers(&found[0])[1..].iter().sum::<i64>(), 60);
    holds(&found[1]["message"], "no test of the group small has n at its upper limit of 10");
    assert_eq!(found[2]["output"], "NO\n");
    sandbox.file("tests/small/2.in", "1\n11\n");
    sandbox.run("audit").exits(2).remarks("2.in: it is outside the `set` of the group small");
}
