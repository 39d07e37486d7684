//! Checkers that are Python functions.

use crate::support::{Sandbox, holds};
use crate::toolchain::need;

const RUN: &str = "sum.fmt --checker check.py --seed 1 -n 60 --no-corpus";

#[test]
fn output_that_is_missing_malformed_out_of_bounds_or_left_over_is_a_wrong_answer() {
    need!("python3");
    let sandbox = Sandbox::with_sums();
    let check = "def check(test, out, ans):\r\n    print('noise')\r\n    assert ans is None\r\n    assert out.int(0, 800) == sum(test.a)\r\n";
    sandbox.file("check.py", format!("\u{feff}{check}"));
    assert_eq!(sandbox.result(&format!("{RUN} right.c"), 0)["compared"], 60);
    for (quirk, detail) in [
        ("return 0;", "expected an integer, but the output ends"),
        (r#"printf("x");"#, "expected an integer, got x0"),
        ("sum = 801;", "801 is above 800"),
        (r#"printf("%ld\n", sum);"#, "line 2: 0 is left over"),
        ("sum++;", "line 4: assert out.int"),
    ] {
        holds(
            &sandbox.summing("wrong.c", quirk).result(&format!("{RUN} wrong.c"), 1)["failure"]["detail"],
            detail,
        );
    }
}

#[test]
fn any_other_exception_is_the_checkers_fault() {
    need!("python3");
    let sandbox = Sandbox::with_sums();
    for (source, message) in [
        ("def check(test, out, ans):\n    test.m\n", "the test has no `m`, only text, number, a, n"),
        ("def check(test, out, ans):\n    ans.ints(2)\n", "cannot read the trusted answer"),
        (
            "def check(test, out, ans):\n    assert False, 'never'\n",
            "rejects the reference's own output: never",
        ),
        ("def check(test, out, ans)\n", "SyntaxError"),
        ("def check(test, out, ans):\n    assert (out.int() < 0, 'sign')\n", "assertion is always true"),
        ("import sys\nsys.exit(0)\n", "testlib:FILE"),
    ] {
        sandbox.file("check.py", source).run(&format!("{RUN} right.c right.c")).exits(3).remarks(message);
    }
}

#[test]
fn it_is_called_for_each_test_with_readers_that_go_on_where_they_were() {
    need!("python3");
    let sandbox = Sandbox::new();
    sandbox.file("a.fmt", "t: 1..5\ntests t:\n  x: 1..9\n").file("test/1.in", "2\n4\n7\n");
    sandbox.file("test/1.out", "4 a b\nc d\n0.5\n7 a b\nc d\n0.5\n");
    sandbox.file(
        "check.py",
        "def check(test, out, ans):\n    assert out.int() == ans.int() == test.x == int(test.text), 'x'\n    \
         assert [out.line(), out.line(), out.float(0, 1)] == [ans.line(), ans.line(), ans.float()] == ['a b', 'c d', 0.5]\n",
    );
    sandbox.run("test a.fmt 'cat test/1.out' --checker check.py").exits(0);
    sandbox.run("test a.fmt 'sed s/7/8/ test/1.out' --checker check.py").exits(1).says("test 2: x");
}

#[test]
fn it_gets_the_names_of_a_format_guessed_from_a_generator() {
    need!("python3");
    let sandbox = Sandbox::with_sums();
    sandbox.c("gen.c", r#"srand(atoi(argv[1])); int n = 1 + rand() % 8; printf("%d\n", n); while (n--) printf("%d ", rand() % 9);"#);
    sandbox.file("check.py", "def check(test, out, ans):\n    assert out.int() == sum(test.a)\n");
    sandbox.summing("wrong.c", "if (n == 3) sum++;");
    let result = sandbox.result("wrong.c -g gen.c --checker check.py --seed 1", 1);
    assert_eq!(result["failure"]["input"], "3\n0 0 0\n");
}

#[test]
fn init_writes_a_whole_example_or_beside_other_files_only_the_checker() {
    need!("g++", "python3");
    let sandbox = Sandbox::new();
    sandbox.run("init --checker demo").exits(0);
    sandbox.run("demo").exits(1).says("the two positions are the same");
    sandbox.run("init --checker").exits(0).says("--checker ./check.py");
    assert_eq!(sandbox.names(""), ["check.py", "demo"]);
    sandbox.run("init --checker").exits(2).remarks("exists");
}

#[test]
fn a_result_that_is_no_truth_value_never_accepts() {
    need!("python3");
    let sandbox = Sandbox::with_sums();
    sandbox.summing("wrong.c", "sum++;");
    for (result, code) in
        [("is_right", 1), ("int(is_right)", 3), ("is_right, 'why'", 3), ("None if is_right else 'why'", 3)]
    {
        let check = format!(
            "def check(test, out, ans):\n    is_right = out.int() == sum(test.a)\n    return {result}\n"
        );
        sandbox.file("check.py", check).run(&format!("{RUN} wrong.c")).exits(code);
    }
}

#[test]
fn an_integer_may_have_more_digits_than_python_converts_by_default() {
    need!("python3");
    let sandbox = Sandbox::with_sums();
    sandbox.c("long.c", r#"printf("1%05000d", 0);"#);
    sandbox.file("check.py", "def check(test, out, ans):\n    assert out.int() == 10**5000\n");
    sandbox.run(&format!("{RUN} long.c")).exits(0);
}

#[test]
fn a_replay_gives_the_names_that_the_search_gave() {
    need!("python3");
    let sandbox = Sandbox::new();
    let solution = |answer: &str| {
        format!(
            "for _ in range(int(input())):\n    input()\n    print({answer}(map(int, input().split())))\n"
        )
    };
    let generator = "import random, sys\nrandom.seed(sys.argv[1])\nt = random.randint(1, 3)\nprint(t)\nfor _ in range(t):\n    n = random.randint(1, 6)\n    print(n)\n    print(*random.choices(range(1, 99), k=n))\n";
    sandbox
        .file("right.py", solution("sum"))
        .file("wrong.py", solution("max"))
        .file("gen.py", generator)
        .file(
            "check.py",
            "def check(test, out, ans):\n    assert len(test.a) == test.n and out.int() == sum(test.a)\n",
        );
    sandbox.run("wrong.py right.py gen.py --checker check.py --seed 1 -n 30 --name sums").exits(1);
    sandbox
        .run("corpus check -s right.py -g gen.py --checker check.py --name sums -j 1")
        .exits(0)
        .says("passed");
}
