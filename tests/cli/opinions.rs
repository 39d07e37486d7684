//! What checker programs say beyond right and wrong: scores, further passes and their own crashes.

use crate::support::{Sandbox, holds};
use crate::toolchain::need;

/// A checker in Python, for which `got` and `wanted` hold the two outputs.
fn sandbox(checker: &str) -> Sandbox {
    let sandbox = Sandbox::with_sums();
    let start = "import sys\nkattis = sys.argv[3].endswith('/')\n\
                 got = (sys.stdin if kattis else open(sys.argv[2])).read()\nwanted = open(sys.argv[2 if kattis else 3]).read()\n";
    sandbox.file("check.py", format!("{start}{checker}\n")).summing("wrong.c", "if (n > 3) sum++;");
    sandbox
}

#[test]
fn a_score_below_the_reference_s_is_a_wrong_answer_and_an_equal_one_passes() {
    need!("gcc", "python3");
    let partial = |code| {
        format!("if got != wanted: print('partially correct ({code}) ', file=sys.stderr); sys.exit({code})")
    };
    for (protocol, checker) in [
        ("testlib", partial(0)),
        ("testlib", partial(3)),
        ("testlib", partial(50)),
        (
            "testlib",
            "print('points', 2.5 if got == wanted else 1, 'so', file=sys.stderr); sys.exit(7)".into(),
        ),
        (
            "kattis",
            "open(sys.argv[3] + 'score.txt', 'w').write(str(int(got == wanted))); sys.exit(42)".into(),
        ),
    ] {
        let sandbox = sandbox(&checker);
        sandbox
            .run(&format!("run sum.fmt -s right.c -r right.c -n 9 --checker {protocol}:check.py"))
            .exits(0);
        let failure = sandbox.sum_failure(&format!("-s wrong.c --checker {protocol}:check.py --no-shrink"));
        holds(&failure["detail"], "it scores");
    }
}

#[test]
fn a_checker_that_asks_for_another_pass_leaves_no_verdict() {
    need!("gcc", "python3");
    let sandbox = sandbox("open(sys.argv[3] + 'nextpass.in', 'w'); sys.exit(42)");
    sandbox
        .run("run sum.fmt -s right.c -r right.c --checker kattis:check.py")
        .exits(3)
        .remarks("several passes");
}

#[test]
fn a_checker_s_traceback_is_its_own_fault_but_a_failed_assertion_is_its_opinion() {
    need!("gcc", "python3");
    let broken = sandbox("print(undefined_name)");
    broken.run("run sum.fmt -s right.c --checker testlib:check.py").exits(3).remarks("NameError");
    let asserting = sandbox("assert got == wanted, 'not the sum'");
    holds(
        &asserting.sum_failure("-s wrong.c --checker testlib:check.py --no-shrink")["detail"],
        "not the sum",
    );
}

#[test]
fn a_checker_that_needs_answers_convicts_nobody_without_them() {
    need!("gcc", "python3");
    let sandbox = sandbox("sys.exit(got != wanted)");
    sandbox
        .run("run sum.fmt -s right.c --checker testlib:check.py --no-corpus")
        .exits(1)
        .says("may need a reference (-r)");
    sandbox.file("five.in", "5\n1 2 3 4 5\n").run("corpus add sum.fmt five.in -r right.c").exits(0);
    let failure =
        sandbox.result("run sum.fmt -s wrong.c --checker testlib:check.py -n 0", 1)["failure"].take();
    assert_eq!(failure["input"], "5\n1 2 3 4 5\n");
    assert_eq!(sandbox.inputs("corpus/sum").len(), 1);
}

#[test]
fn a_kattis_checker_s_flags_follow_the_paths() {
    need!("gcc", "python3");
    let sandbox =
        sandbox("sys.exit(43 - (got == wanted) if sys.argv[4:] == ['float_tolerance', '1e-6'] else 1)");
    for command in ["check.py", "python3 check.py"] {
        let line = format!(
            "run sum.fmt -s right.c -r right.c -n 3 --checker 'kattis:{command} float_tolerance 1e-6'"
        );
        sandbox.run(&line).exits(0);
    }
}

#[test]
fn nocase_and_float_combine() {
    let sandbox = Sandbox::new();
    let line = "run one.fmt -s 'echo yes 0.5000001' -r 'echo YES 0.5' -n 3 --no-corpus --checker";
    sandbox
        .file("one.fmt", "n: 1..9\n")
        .run(&format!("{line} nocase"))
        .exits(1)
        .remarks("--checker nocase,float:1e-6");
    for checker in ["nocase,float:1e-6", "float:1e-6+nocase", "nocase --checker float:1e-6"] {
        sandbox.run(&format!("{line} {checker}")).exits(0);
    }
    sandbox.run(&format!("{line} exact --checker nocase")).exits(2).remarks("go together");
}
