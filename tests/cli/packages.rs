//! Kattis and Polygon packages as problems.

mod audit;
mod gaps;
mod jury;
mod remembered;
mod specifications;
mod subtasks;

use serde_json::{Value, json};

use crate::support::{Sandbox, holds};
use crate::toolchain::need;

const SUM: &str = "print(sum(map(int, input().split())))\n";
const VALIDATOR: &str = "import sys\na, b = map(int, input().split())\nassert 0 <= min(a, b) and max(a, b) <= 100\nsys.exit(42)\n";

/// A legacy package `p`, in which the answer is the sum of two numbers.
fn sums() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.file("p/problem.yaml", "name: Sums\n").file("p/input_validators/v.py", VALIDATOR);
    for (name, a, b) in [("sample/1", 1, 2), ("secret/1", 20, 5), ("secret/2", 7, 30)] {
        sandbox.file(&format!("p/data/{name}.in"), format!("{a} {b}\n"));
        sandbox.file(&format!("p/data/{name}.ans"), format!("{}\n", a + b));
    }
    sandbox.file("p/submissions/accepted/sum.py", SUM);
    sandbox
}

/// A program that does `quirk` to `a` and `b` before it prints their sum.
fn quirky(quirk: &str) -> String {
    format!("a, b = map(int, input().split())\n{quirk}\nprint(a + b)\n")
}

/// The results of a command, by the names of their submissions.
#[track_caller]
fn results(sandbox: &Sandbox, line: &str, code: i32) -> Value {
    let mut document = sandbox.run(&format!("{line} --json")).exits(code).json();
    let all = document["results"].as_array_mut().unwrap().drain(..);
    all.map(|result| (result["solution"].as_str().unwrap().to_owned(), result)).collect()
}

#[test]
fn the_example_misses_two_submissions_until_the_found_cases_join_its_tests() {
    need!("g++", "python3");
    let sandbox = Sandbox::new();
    sandbox.copy("examples/bestpair", "p");
    let files = || sandbox.shell("find p -path p/corpus -prune -o -type f -print | sort | xargs cksum").out;
    let before = files();
    let tested = results(&sandbox, "test p --junit report.xml", 1);
    assert_eq!(tested["wrong_answer/largest.py"]["expected"], "wrong-answer");
    assert_eq!(tested["wrong_answer/largest.py"]["package"]["as_expected"], false);
    assert_eq!(tested["wrong_answer/overflow.cpp"]["package"]["test"], "secret/03-large");
    assert_eq!(sandbox.read("report.xml").matches("<failure").count(), 2);

    let searched = results(&sandbox, "run p --seed 1 -n 100", 0);
    for name in ["wrong_answer/largest.py", "wrong_answer/distinct.py"] {
        let failure = &searched[name]["failure"];
        assert_eq!(failure["input"].as_str().unwrap().split_whitespace().count(), 4, "{failure}");
        assert_eq!(failure["guessed"], false);
        sandbox.shell(failure["reproduce"].as_str().unwrap()).exits(1).says(name);
    }
    assert_eq!(searched["accepted/ends.cpp"]["package"]["reference"], true);
    assert_eq!(files(), before);

    sandbox.run("corpus export p --out p/data/secret --least").exits(0).says("wrong_answer/distinct.py");
    sandbox.run("test p").exits(0).says("the tests catch 4 of 4");
}

#[test]
fn a_reference_that_the_other_accepted_submissions_outvote_gets_the_blame() {
    need!("gcc", "python3");
    let sandbox = sums();
    sandbox.file("p/submissions/accepted/twin.py", quirky(""));
    sandbox.c(
        "p/submissions/accepted/fast.c",
        r#"int a, b; scanf("%d %d", &a, &b); printf("%d\n", a == b ? a : a + b);"#,
    );
    for _ in 0..2 {
        let found = results(&sandbox, "run p --seed 1 -n 200", 1);
        let failure = &found["accepted/fast.c"]["failure"];
        assert_eq!((&failure["input"], &failure["expected"]), (&json!("1 1\n"), &json!("2\n")));
        assert_eq!(
            [&found["accepted/sum.py"]["status"], &found["accepted/twin.py"]["status"]],
            ["passed"; 2]
        );
    }
    sandbox.run("corpus check p -s accepted/sum.py").exits(0);
}

#[test]
fn a_reference_that_crashes_on_a_valid_input_has_failed() {
    need!("gcc", "python3");
    let sandbox = sums();
    sandbox.c(
        "p/submissions/accepted/fast.c",
        r#"int a, b; scanf("%d %d", &a, &b); if (!a) abort(); printf("%d\n", a + b);"#,
    );
    let found = results(&sandbox, "run p --seed 1 -n 100", 1);
    assert_eq!(found["accepted/fast.c"]["failure"]["input"], "0 0\n");
    assert_eq!(found["accepted/sum.py"]["status"], "passed");
}

#[test]
fn a_failing_test_is_shrunk_and_a_solution_of_ones_own_is_held_to_be_right() {
    need!("python3");
    let sandbox = sums();
    sandbox.file("mine.py", quirky("b = min(b, 25)"));
    let found = results(&sandbox, "run p mine.py -n 0", 1);
    assert_eq!(found.as_object().unwrap().len(), 1);
    assert_eq!(
        [&found["mine.py"]["package"]["test"], &found["mine.py"]["failure"]["input"]],
        ["secret/2", "0 26\n"]
    );
    assert_eq!(sandbox.result("shrink p mine.py p/data/secret/2.in", 1)["failure"]["input"], "0 26\n");
}

#[test]
fn what_cannot_be_judged_is_named_and_stops_nothing_else() {
    need!("python3");
    let sandbox = sums();
    sandbox.file("p/submissions/accepted/a.hs", "");
    sandbox.file("p/submissions/slow_accepted/a.py", SUM).file("p/submissions/accepted/notes.txt", "");
    sandbox.file("p/input_validators/a.viva", "");
    let ran = sandbox.run("test p").exits(3).remarks("VIVA").remarks("notes.txt");
    ran.says(".hs files").says("slow_accepted no meaning").says("Not judged: 2 of 3");
    sandbox.run("validate p").exits(3).says("not all");

    sandbox.file("p/submissions/accepted/broken.py", "(\n");
    sandbox.file("p/submissions/wrong_answer/a.py", quirky("a += a == b"));
    let found = results(&sandbox, "run p --seed 1 -n 200", 3);
    holds(&found["accepted/broken.py"]["error"], "does not compile");
    assert_eq!(found["accepted/a.hs"]["status"], "skipped");
    assert_eq!(found["wrong_answer/a.py"]["failure"]["guessed"], true);

    for (yaml, words) in [
        ("problem_format_version: 2025-09\ntype: [pass-fail, multi-pass]", "`multi-pass` is not supported"),
        ("problem_format_version: 2025-09\ntype: submit-answer", "`submit-answer` is not supported"),
        ("problem_format_version: 2099-01", "version `2099-01`"),
        ("type: scoring\nvalidation: custom score", "output validator"),
        ("validator_flags: float_tolerance", "must be followed by a tolerance"),
        ("name: x\nlimits:\n  memory: lots", "problem.yaml:3"),
    ] {
        sandbox.file("p/problem.yaml", yaml).run("test p").exits(2).remarks(words);
    }
}

#[test]
fn python_2_runs_only_under_an_interpreter_that_says_that_it_is_one() {
    need!("python3");
    let sandbox = sums();
    sandbox.file("p/submissions/wrong_answer/old.py", "print 3\n").file("bin/pypy", "#!/bin/sh\nexit 1\n");
    let test = || sandbox.shell("chmod +x bin/*; PATH=$PWD/bin:$PATH disprove test p");
    sandbox.shell("cp bin/pypy bin/python2; cp bin/pypy bin/python2.7").exits(0);
    test().exits(3).says("it needs Python 2");
    let stand_in = r#"case $1 in -c) printf '\0%s\0' "$0";; *) sed 's/print //' "$2";; esac"#;
    sandbox.file("bin/python2", format!("#!/bin/sh\n{stand_in}\n"));
    test().exits(0).says("wrong answer on secret/1");
}

#[test]
fn files_that_are_missing_or_misplaced_are_named() {
    need!("python3");
    let sandbox = sums();
    sandbox
        .file("p/data/secret/3.ans", "1\n")
        .file("p/data/tests/1.in", "1 1\n")
        .file("p/submissions/a.py", SUM);
    let ran = sandbox.run("test p").exits(3).remarks("2 files, such as p/data/secret/3.ans");
    ran.remarks("submissions/a.py was not judged");
    sandbox.file("p/data/secret/4.in", "1 1\n");
    let ran = sandbox.run("test p").exits(2).remarks("missing for 1 test, such as p/data/secret/4.in");
    assert_eq!(ran.err.matches("error").count(), 1, "{ran:?}");
    sandbox.file("p/input_validators/v.py", "").run("validate p").exits(2).remarks("accepts with 42");
    sandbox.file("p.zip", "").run("test p.zip").exits(2).remarks("unpack it");
}

#[test]
fn the_first_tests_of_a_package_may_come_from_its_format() {
    need!("python3");
    let sandbox = sums();
    sandbox.shell("rm -r p/data").exits(0);
    sandbox.file("p/input.fmt", "a b: 0..100\n").run("test p").exits(2).remarks("holds no test");
    sandbox.run("gen p -n 1 --out p/data/secret").exits(0);
    sandbox
        .shell("cd p; disprove solve . data/secret/000000.in > data/secret/000000.ans; disprove test")
        .exits(0)
        .says("1 of 1 pass");
}

#[test]
fn submissions_are_named_by_file_or_by_folder() {
    need!("python3");
    let sandbox = sums();
    sandbox
        .file("p/submissions/wrong_answer/a.py", "print(0)")
        .file("p/submissions/wrong_answer/b.py", "print(1)");
    for (name, count) in [("a.py", 1), ("wrong_answer", 2), ("p/submissions/wrong_answer/", 2)] {
        let tested = results(&sandbox, &format!("test p -s {name}"), 0);
        assert_eq!(tested.as_object().unwrap().len(), count, "{name}");
        assert_eq!(tested["wrong_answer/a.py"]["expected"], "wrong-answer");
    }
}

#[test]
fn groups_give_their_flags_to_the_validators_and_the_checker() {
    need!("python3");
    let sandbox = sums();
    let bounded = "import sys\nsys.exit(42 if max(map(int, input().split())) <= int(sys.argv[1]) else 0)\n";
    sandbox
        .file("p/input_validators/v.py", bounded)
        .file("p/data/testdata.yaml", "input_validator_flags: 30");
    sandbox.file(
        "p/data/sample/testdata.yaml",
        "\u{feff}output_validator_flags: float_absolute_tolerance 0.5\r\n",
    );
    sandbox.file("p/submissions/wrong_answer/near.py", quirky("a += 0.25"));
    assert_eq!(results(&sandbox, "test p", 0)["wrong_answer/near.py"]["package"]["test"], "secret/1");
    sandbox.run("validate p").exits(0).says("3 inputs valid");
    sandbox.pipe("validate p -", b"31 1\n").exits(2);

    sandbox
        .file("p/data/secret/testdata.yaml", "input_validator_flags: '25'")
        .file("p/data/invalid_input/a.in", "1 1\n");
    let ran = sandbox
        .run("test p")
        .exits(2)
        .remarks("secret/2.in: the validator refuses")
        .remarks("a.in: no validator refuses");
    ran.says("the tests catch 1 of 1");
}

#[test]
fn programs_may_be_folders_with_scripts_constants_and_included_files() {
    need!("gcc", "python3");
    let sandbox = sums();
    sandbox.file(
        "p/problem.yaml",
        "problem_format_version: 2025-09\nconstants: {yes_code: 42, no_code: {value: 43}}",
    );
    // The answer files hold no output, which only this checker understands.
    sandbox.shell("sed -i 's/^/sum=/' p/data/*/*.ans").exits(0);
    let check = "import sys\nright = open(sys.argv[2]).read() == sys.argv[4] + sys.stdin.read()\nsys.exit({{yes_code}} if right else {{no_code.value}})\n";
    sandbox.file("p/output_validator/check.py", check);
    sandbox.file(
        "p/output_validator/build",
        "#!/bin/sh\necho \"#!/bin/sh\nexec python3 $PWD/check.py \\\"\\$@\\\"\" > run\nchmod +x run\n",
    );
    for group in ["sample", "secret"] {
        sandbox.file(&format!("p/data/{group}/test_group.yaml"), "output_validator_args: [sum=]");
    }
    sandbox.c(
        "p/include/c/main.c",
        r#"int add(int, int), a, b; scanf("%d %d", &a, &b); printf("%d\n", add(a, b));"#,
    );
    sandbox.file("p/submissions/accepted/add.c", "int add(int a, int b) { return a + b; }");
    sandbox
        .file("p/submissions/wrong_answer/parts/__main__.py", "import a\nopen('log', 'w')\nprint(a.THREE)\n");
    sandbox.file("p/submissions/wrong_answer/parts/a.py", "THREE = 3\n");
    sandbox.file("p/include/python3/library.py", "");
    let tested = results(&sandbox, "test p", 0);
    assert_eq!(tested["accepted/add.c"]["status"], "passed");
    assert_eq!(tested["wrong_answer/parts"]["package"]["test"], "secret/1");
    assert_eq!(sandbox.names("p/output_validator"), ["build", "check.py"]);
    assert_eq!(sandbox.names("p/submissions/wrong_answer/parts"), ["__main__.py", "a.py"]);
}

#[test]
fn each_version_of_the_format_has_its_own_rules_for_labels() {
    need!("python3");
    let sandbox = sums();
    sandbox.file("p/submissions/wrong_answer/both.py", quirky("a += a == 20\nassert b != 30"));
    sandbox.run("test p").exits(0).says("wrong answer on secret/1");
    sandbox.file("p/problem.yaml", "problem_format_version: 2025-09");
    sandbox.run("test p").exits(1).says("runtime error on secret/2");
    for (yaml, code) in [
        ("wrong_answer: {permitted: [AC, WA, RTE]}", 0),
        ("wrong_answer/*: {permitted: [AC, WA, RTE]}", 1),
        ("wrong_answer: {permitted: [AC, WA, RTE]}\n'*/both.{py,c}': {sample: {required: [WA]}}", 1),
        ("wrong_answer: {permitted: [AC, WA, RTE]}\n'*/both.{py,c}': {secret/2: {required: [RTE]}}", 0),
        ("wrong_answer: {permitted: [OK]}", 2),
    ] {
        sandbox.file("p/submissions/submissions.yaml", yaml).run("test p").exits(code);
    }
}

#[test]
fn the_time_limit_is_derived_from_the_accepted_submissions() {
    need!("python3");
    let sandbox = sums();
    sandbox.file("p/problem.yaml", "limits: {time_multiplier: 1.5}");
    sandbox.file(
        "p/submissions/accepted/slow.py",
        quirky("import time\nwhile a == 1 and time.process_time() < 0.7: pass"),
    );
    let note = sandbox.result("test p", 0)["notes"][0].take();
    holds(&note, "s: 1.5 × ");
    holds(&note, "of accepted/slow.py");
    sandbox.file("p/.timelimit", "0.5\n").run("test p").exits(1).says("time limit on sample/1");
}

#[test]
fn a_ctd_validator_runs_through_its_tool_or_says_how_to_get_one() {
    need!("python3", "pyctd");
    let sandbox = sums();
    sandbox.file("p/input_validators/small.ctd", "INT(0, 25) SPACE INT(0, 25) NEWLINE\n");
    sandbox.run("validate p").exits(2).remarks("secret/2.in: the validator refuses this input: 1:3 ");
    let bare = sandbox.command("validate p").env("PATH", "").spawn().unwrap();
    sandbox.finish(bare).exits(3).remarks("pipx install checktestdata");
    assert_eq!(sandbox.names("p/input_validators"), ["small.ctd", "v.py"]);
}

#[test]
fn a_polygon_package_has_its_missing_tests_made_and_gets_new_ones_by_number() {
    need!("python3");
    let sandbox = Sandbox::new();
    let source = |path: &str| format!(r#"<source path="{path}" type="python.3"/>"#);
    let solution = |tag: &str, name: &str| {
        format!(r#"<solution tag="{tag}">{}</solution>"#, source(&format!("solutions/{name}")))
    };
    let xml = format!(
        r#"<problem><judging input-file="" output-file=""><testset name="tests">
        <time-limit>5000</time-limit><memory-limit>268435456</memory-limit>
        <input-path-pattern>tests/%02d</input-path-pattern><answer-path-pattern>tests/%02d.a</answer-path-pattern>
        <tests><test method="manual" group="small"/><test method="generated" cmd="gen 30 4"/></tests></testset></judging>
        <files><executables><executable>{}</executable></executables></files>
        <assets><checker>{}</checker><validators><validator>{}</validator></validators>
        <solutions>{}{}{}{}</solutions></assets></problem>"#,
        source("files/gen.py"),
        source("files/check.py"),
        source("files/v.py"),
        solution("main", "sum.py"),
        solution("wrong-answer", "large.py"),
        solution("rejected", "equal.py"),
        solution("do-not-run", "idle.py"),
    );
    sandbox
        .file("p/problem.xml", &xml)
        .file("p/tests/01", "1 2\r\n")
        .file("p/files/v.py", VALIDATOR.replace("42", "0"));
    sandbox.file("p/files/gen.py", "import sys\nprint(*sys.argv[1:])\n");
    sandbox.file(
        "p/files/check.py",
        "import sys\nsys.exit(open(sys.argv[2]).read() != open(sys.argv[3]).read())\n",
    );
    sandbox.file("p/solutions/sum.py", SUM).file("p/solutions/idle.py", "");
    sandbox
        .file("p/solutions/large.py", quirky("a %= 10"))
        .file("p/solutions/equal.py", quirky("assert a != b"));
    let found = results(&sandbox, "run p --seed 1 -n 200", 0);
    assert_eq!(found["solutions/large.py"]["package"]["test"], "tests/02");
    sandbox.shell(found["solutions/large.py"]["failure"]["reproduce"].as_str().unwrap()).says("tests/02");
    assert_eq!(found["solutions/idle.py"]["status"], "skipped");
    sandbox.run("corpus export p --out new").exits(0);
    assert_eq!([sandbox.read("new/03"), sandbox.read("new/03.a")], ["0 0\n", "0\n"]);
    assert_eq!(sandbox.names("p/tests"), ["01"]);
    let large = source("solutions/large.py");
    for (tag, code) in [("accepted", 0), ("wrong-answer", 1)] {
        let tagged = format!(r#"{large}<extra-tags><extra-tag group="small" tag="{tag}"/></extra-tags>"#);
        sandbox.file("p/problem.xml", xml.replace(&large, &tagged)).run("test p -s large.py").exits(code);
    }
    sandbox
        .file("p/problem.xml", xml.replace("5000", "soon"))
        .run("test p")
        .exits(2)
        .remarks("problem.xml:2");
}

#[test]
fn an_interactor_gets_its_flags_and_the_search_needs_no_reference() {
    need!("python3");
    let sandbox = sums();
    let interactor = "import sys\na, b = map(int, open(sys.argv[1]).read().split())\nprint(a, b, flush=True)\n\
        sys.exit(42 if sys.argv[4:] == ['on'] and input() == str(a + b) else 43)\n";
    sandbox.file("p/problem.yaml", "validation: custom interactive\nvalidator_flags: 'on'");
    sandbox
        .file("p/output_validators/talk.py", interactor)
        .file("p/submissions/wrong_answer/a.py", quirky("a += a == b"));
    let found = results(&sandbox, "run p --seed 1 -n 200", 0);
    assert_eq!(found["wrong_answer/a.py"]["failure"]["transcript"], "< 0 0\n> 1\n");
    assert_eq!(found["accepted/sum.py"]["package"]["reference"], false);
    sandbox.run("corpus export p --out new --least").exits(0).says("wrote 1 case");

    sandbox.file(
        "p/output_validators/talk.py",
        interactor.replace("str(a + b)", "open(sys.argv[2]).read().strip()"),
    );
    sandbox.run("run p -n 1").exits(3).says("needs something in an answer file");
}
