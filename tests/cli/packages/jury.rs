//! Who is blamed where a package's submissions disagree, and which answers may become tests.

use super::{SUM, quirky, results, sums};
use crate::support::{Sandbox, holds};
use crate::toolchain::need;

const SEARCH: &str = "run p --seed 1 -n 100";

/// A package whose accepted submission is wrong where the two numbers are equal, which they are in no test.
fn with_a_mistake(version: &str) -> Sandbox {
    let sandbox = sums();
    sandbox.file("p/problem.yaml", format!("problem_format_version: {version}\nlimits: {{time_limit: 5}}"));
    sandbox.file("p/input.fmt", "a b: 0..100\n").file("p/submissions/accepted/sum.py", quirky("a += a == b"));
    sandbox
}

#[test]
fn a_brute_force_outranks_one_accepted_submission_but_its_word_alone_makes_no_test() {
    need!("python3");
    let sandbox = with_a_mistake("2025-09");
    sandbox.file("p/submissions/time_limit_exceeded/slow.py", SUM);
    let found = results(&sandbox, SEARCH, 1);
    let failure = &found["accepted/sum.py"]["failure"];
    assert_eq!([&failure["input"], &failure["expected"], &failure["actual"]], ["0 0\n", "0\n", "1\n"]);
    assert!(found["time_limit_exceeded/slow.py"]["failure"].is_null());
    sandbox.shell(failure["reproduce"].as_str().unwrap()).exits(1).says("in accepted/sum.py");
    sandbox.run("corpus export p --out new").exits(3).remarks("accepted/sum.py disagrees");
    assert!(sandbox.names("new").is_empty());

    sandbox.file("p/submissions/accepted/sum.py", quirky("")).run("corpus export p --out new").exits(0);
    assert_eq!(sandbox.shell("cat new/*.ans").out, "0\n");
}

#[test]
fn accepted_submissions_that_agree_do_not_outvote_a_brute_force_that_a_test_has_stopped() {
    need!("python3");
    let sandbox = with_a_mistake("2025-09");
    sandbox.file("p/submissions/accepted/same.py", quirky("b += a == b"));
    sandbox.file("p/submissions/brute_force/small.py", quirky("assert (a, b) != (7, 30)"));
    let found = results(&sandbox, SEARCH, 3);
    for name in ["accepted/sum.py", "accepted/same.py"] {
        let error = &found[name]["error"];
        assert_eq!(
            [&error["input"], &error["outputs"][0]["text"], &error["outputs"][1]["text"]],
            ["0 0\n", "1\n", "0\n"]
        );
    }
    sandbox.run("corpus export p --out new").exits(3).remarks("either side may be wrong");
    assert!(sandbox.names("new").is_empty());
}

#[test]
fn a_tie_blames_nobody_until_a_brute_force_or_a_stored_answer_decides_it() {
    need!("python3");
    let sandbox = with_a_mistake("legacy");
    sandbox.file("p/submissions/accepted/right.py", SUM);
    sandbox.run(SEARCH).exits(3).says("either side may be wrong");
    sandbox.run("corpus regen p").exits(3);
    assert!(sandbox.names("p/corpus/p").iter().all(|name| !name.ends_with(".ans")));
    let is_decided = || {
        let found = results(&sandbox, "run p -n 0", 1);
        assert_eq!(found["accepted/sum.py"]["failure"]["expected"], "0\n");
        assert!(found["accepted/right.py"]["failure"].is_null());
    };
    sandbox.file("p/submissions/time_limit_exceeded/slow.py", quirky(""));
    is_decided();
    sandbox.shell("rm -r p/corpus p/submissions/time_limit_exceeded").exits(0);
    sandbox.file("p/corpus/p/mine.in", "0 0\n").file("p/corpus/p/mine.ans", "0\n");
    is_decided();
}

#[test]
fn right_submissions_pass_beside_a_brute_force_that_gives_up_on_some_cases() {
    need!("python3");
    let sandbox = with_a_mistake("2025-09");
    sandbox
        .file("p/submissions/accepted/sum.py", SUM)
        .file("p/submissions/brute_force/small.py", quirky("assert b < 30"));
    sandbox.run("run p --seed 1 -n 30").exits(0).says("a reference on");
}

#[test]
fn a_brute_force_that_cannot_take_large_values_is_compared_on_small_ones() {
    need!("python3");
    let sandbox = with_a_mistake("2025-09");
    sandbox.shell("rm -r p/input_validators").exits(0);
    sandbox
        .file("p/input.fmt", "a b: 0..1e9\n")
        .file("p/submissions/accepted/sum.py", quirky("a += 32 < a < 50"));
    sandbox.file("p/submissions/brute_force/small.py", quirky("assert max(a, b) < 51"));
    assert_eq!(sandbox.result("run p --seed 1 -n 60", 1)["failure"]["input"], "33 0\n");
}

#[test]
fn a_lone_accepted_submission_is_searched_even_where_the_checker_needs_an_answer() {
    need!("python3");
    let sandbox = with_a_mistake("2025-09");
    let check = "import sys\nsys.exit(42 if open(sys.argv[2]).read() == sys.stdin.read() else 43)\n";
    sandbox.file("p/output_validator/check.py", check).run("run p --seed 1 -n 10").exits(0);
    sandbox.file("p/submissions/accepted/sum.py", quirky("assert a != b"));
    assert_eq!(sandbox.result(SEARCH, 1)["failure"]["input"], "0 0\n");
}

#[test]
fn an_answer_that_the_checker_rejects_is_not_exported() {
    need!("python3");
    let sandbox = with_a_mistake("2025-09");
    let check = "import sys\nsys.exit(42 if int(input()) == sum(map(int, open(sys.argv[1]).read().split())) else 43)\n";
    sandbox.file("p/output_validator/check.py", check).file("equal.in", "3 3\n").file("other.in", "3 4\n");
    sandbox.run("corpus add p equal.in other.in").exits(3);
    sandbox.file("p/corpus/p/mine.in", "5 6\n").file("p/corpus/p/mine.ans", "12\n");
    let ran = sandbox.run("corpus export p --out new").exits(3);
    ran.remarks("rejects the output of accepted/sum.py").remarks("mine.in");
    assert_eq!(sandbox.inputs("new"), ["3 4\n"]);
}

#[test]
fn the_least_cases_are_chosen_with_the_flags_of_their_folder() {
    need!("python3");
    let sandbox = sums();
    sandbox.file("p/data/secret/0/testdata.yaml", "output_validator_flags: float_absolute_tolerance 0.1");
    sandbox.file("p/submissions/wrong_answer/off.py", quirky("a += {0: 0.01, 100: 5}.get(a, 0)"));
    sandbox.file("near.in", "0 1\n").file("far.in", "100 1\n").run("corpus add p near.in far.in").exits(0);
    sandbox.run("corpus export p --least --out p/data/secret/0/new").exits(0);
    assert_eq!(sandbox.inputs("p/data/secret/0/new"), ["100 1\n"]);
}

#[test]
fn corpus_check_goes_by_the_derived_time_limit_and_the_labels() {
    need!("python3");
    let sandbox = sums();
    sandbox.file("p/problem.yaml", "limits: {time_multiplier: 1, time_resolution: 7}");
    sandbox.file("p/corpus/p/mine.in", "3 3\n").file("p/corpus/p/mine.ans", "6\n");
    sandbox
        .file("p/submissions/wrong_answer/zero.py", "print(0)")
        .file("p/submissions/wrong_answer/crash.py", "1 / 0");
    holds(&sandbox.result("corpus check p -s zero.py", 0)["notes"], "The time limit is 7 s");
    sandbox.run("corpus check p -s crash.py").exits(1);
}
