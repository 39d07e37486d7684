//! A second `test` runs only what has changed.

use std::collections::BTreeSet;

use super::{SUM, VALIDATOR, results, sums};
use crate::support::Sandbox;
use crate::toolchain::need;

/// The program also adds its name to a file at each run.
fn logged(sandbox: &Sandbox, name: &str, program: &str) -> String {
    format!("with open({:?}, 'a') as log: log.write('{name} ')\n{program}", sandbox.path("runs"))
}

/// The names of the programs that a command has run, once for each run.
#[track_caller]
fn runs(sandbox: &Sandbox, line: &str, code: i32) -> String {
    sandbox.file("runs", "").run(line).exits(code);
    let mut names: Vec<_> = sandbox.read("runs").split_whitespace().map(String::from).collect();
    names.sort();
    names.join(" ")
}

#[test]
fn only_the_results_that_an_edit_bears_on_are_made_again() {
    need!("python3");
    let sandbox = sums();
    let put =
        |path: &str, name, program: &str| sandbox.file(&format!("p/{path}"), logged(&sandbox, name, program));
    let checker = "import sys\nsys.exit(42 if input() == open(sys.argv[2]).read().strip() else 43)\n";
    sandbox.file("p/problem.yaml", "validation: custom\n");
    put("submissions/accepted/sum.py", "a", SUM);
    put("submissions/accepted/other.py", "b", SUM);
    put("input_validators/v.py", "v", VALIDATOR);
    put("output_validators/c.py", "c", checker);
    let test = "test p -j 1 --time-limit 30s";
    // A warm run may be checked against a plain one, so only the programs are counted, and not their runs.
    let programs = |line: &str, code| {
        String::from_iter(
            BTreeSet::from_iter(runs(&sandbox, line, code).chars()).into_iter().filter(|&it| it != ' '),
        )
    };
    assert_eq!(programs(test, 0), "abcv");
    assert_eq!(runs(&sandbox, test, 0), "");
    sandbox.run(test).says("Known from before: 6 runs");
    assert_eq!(programs("test p -j 1 --time-limit 40s", 0), "c");
    assert_eq!(runs(&sandbox, &format!("{test} --cold"), 0), "a a a b b b c c c c c c v v v");

    put("submissions/accepted/other.py", "b", &format!("{SUM}# Edited.\n"));
    assert_eq!(programs(test, 0), "b");
    sandbox.file("p/data/secret/2.ans", "38\n");
    // A failure is that of a plain run, so a warm one is repeated.
    assert_eq!(programs(test, 1).replace(['a', 'b'], ""), "c");
    put("output_validators/c.py", "c", "import sys\nsys.exit(42)\n");
    assert_eq!(programs(test, 0), "c");
    sandbox.file("p/data/secret/testdata.yaml", "input_validator_flags: small\n");
    assert_eq!(programs(test, 0), "v");
    assert_eq!(programs(&format!("{test} --memory-limit 1G"), 0), "ab");
}

#[test]
fn a_crash_a_script_and_a_program_that_uses_chance_are_run_every_time() {
    need!("python3");
    let sandbox = sums();
    sandbox
        .file("p/submissions/accepted/dice.py", logged(&sandbox, "dice", &format!("import random\n{SUM}")));
    sandbox.file("p/submissions/run_time_error/crash.py", logged(&sandbox, "crash", "import absent\n"));
    sandbox.file("p/submissions/accepted/script/sum.py", logged(&sandbox, "script", SUM));
    sandbox.file("p/submissions/accepted/script/run", "#!/bin/sh\nexec python3 sum.py\n");
    for _ in 0..2 {
        assert_eq!(runs(&sandbox, "test p -j 1", 0), "crash dice dice dice script script script");
    }
}

#[test]
fn an_edit_of_a_module_or_a_header_beside_ones_own_solution_is_seen() {
    need!("gcc", "python3");
    let sandbox = sums();
    sandbox.file("mine.py", "from extra import MORE\nprint(sum(map(int, input().split())) + MORE)\n");
    sandbox.c(
        "mine.c",
        "int a, b; scanf(\"%d %d\", &a, &b); printf(\"%d\\n\", a + b +\n#include \"more.h\"\n);",
    );
    for (more, status, code) in [(0, "passed", 0), (1, "failed", 1), (0, "passed", 0)] {
        sandbox.file("extra.py", format!("MORE = {more}\n")).file("more.h", format!("{more}\n"));
        let found = results(&sandbox, "test p -s mine.py -s mine.c --time-limit 30s", code);
        assert_eq!([&found["mine.py"]["status"], &found["mine.c"]["status"]], [status; 2]);
    }
    sandbox.run("test p -s mine.py -s mine.c --time-limit 30s").says("Known from before: 6 runs");
}

#[test]
fn a_time_limit_is_remembered_only_for_a_limit_that_is_no_longer() {
    need!("gcc", "python3");
    let sandbox = sums();
    let log =
        format!("FILE *log = fopen({:?}, \"a\"); fputs(\"slow \", log); fclose(log);", sandbox.path("runs"));
    sandbox.c("p/submissions/time_limit_exceeded/slow.c", &format!("{log} for (;;);"));
    let test = |limit| runs(&sandbox, &format!("test p -j 1 -s slow.c --time-limit {limit}"), 0);
    assert_eq!(["100ms", "100ms", "50ms"].map(test), ["slow", "", ""]);
    assert_eq!(test("1s"), "slow");
}
