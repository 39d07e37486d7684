//! A package does not pass while a part of it is missing, misspelt or unchecked.

use super::{SUM, quirky, sums};
use crate::toolchain::need;

#[test]
fn tests_that_are_only_listed_or_are_all_samples_give_no_pass() {
    need!("python3");
    let sandbox = sums();
    let listed = "data:\n  secret:\n    data:\n      - '': gen 1\n      - '': gen 2\n      - wide: {generate: gen, count: 2}\n";
    sandbox.file("p/generators/generators.yaml", listed);
    let add = |name: &str| sandbox.file(&format!("{name}.in"), "1 1\n").file(&format!("{name}.ans"), "2\n");
    add("p/data/secret/3-wide-1").run("test p").exits(3).remarks("secret/4-wide-2").says("bt generate");
    sandbox.run("validate p").exits(3);
    add("p/data/secret/4-wide-2").run("test p").exits(0);

    sandbox.shell("rm -r p/data/secret p/generators").exits(0);
    sandbox.run("test p").exits(3).says("p/data/secret holds no test");
    sandbox.run("test p --samples p/data/sample").exits(0);
}

#[test]
fn the_format_of_a_package_validates_its_tests() {
    need!("python3");
    let sandbox = sums();
    sandbox.file("p/input.fmt", "a b: 0..25\n");
    for command in ["validate p", "test p"] {
        sandbox.run(command).exits(2).remarks("secret/2.in:1").remarks("25");
    }
    sandbox.file("p/input.fmt", "a b: 0..30\n").file("p/data/secret/2.in", "7  30\n");
    sandbox.run("validate p").exits(0);
    sandbox.run("validate p --strict").exits(2).remarks("secret/2.in:1");
}

#[test]
fn the_tests_of_validators_and_checkers_are_read_under_each_of_their_names() {
    need!("python3");
    for (folder, output, words) in [
        ("bad", None, "no validator refuses"),
        ("invalid_inputs", None, "no validator refuses"),
        ("invalid_output", Some("2\n"), "accepts its invalid output"),
        ("valid_outputs", Some("3\n"), "rejects its valid output"),
    ] {
        let (sandbox, name) = (sums(), format!("p/data/{folder}/a"));
        sandbox.file(&format!("{name}.in"), "1 1\n");
        if let Some(output) = output {
            sandbox.file(&format!("{name}.ans"), "2\n").file(&format!("{name}.out"), output);
        }
        sandbox.run("validate p").exits(2).remarks(words);
    }
}

#[test]
fn a_key_that_is_repeated_or_misspelt_is_named() {
    for (file, yaml, words) in [
        (
            "problem.yaml",
            "limits:\n  memory: 1\n  memory: 2",
            "problem.yaml:3: the key `memory` is given twice; remove one",
        ),
        (
            "problem.yaml",
            "limits:\n  memroy: 64",
            "problem.yaml:2: the format has no key `memroy` here; did you mean `memory`?",
        ),
        ("problem.yaml", "validaton: custom", "`validation`"),
        ("data/secret/testdata.yaml", "output_validator_flag: case_sensitive", "`output_validator_flags`"),
        ("domjudge-problem.ini", "name = x\ntimelimit = soon", "domjudge-problem.ini:2"),
    ] {
        sums().file(&format!("p/{file}"), yaml).run("test p").exits(2).remarks(words);
    }
}

#[test]
fn constants_and_the_limits_and_labels_of_domjudge_are_taken_as_written() {
    need!("python3");
    let sandbox = sums();
    let constants = "problem_format_version: 2025-09\nconstants: {word: no, big: 100000000000000000000001}";
    sandbox.file("p/problem.yaml", constants).file("p/domjudge-problem.ini", "timelimit='7'\n");
    sandbox
        .file("p/submissions/accepted/sum.py", quirky("assert ('{{word}}', {{big}}) == ('no', 10**23 + 1)"));
    let label = "# @EXPECTED_RESULTS@: WRONG-ANSWER, RUN-ERROR\n";
    sandbox
        .file("p/submissions/mixed/a.py", format!("{label}1 / 0"))
        .run("test p")
        .exits(0)
        .says("limit is 7 s");
    sandbox.file("p/submissions/mixed/a.py", format!("{label}{SUM}")).run("test p").exits(1);
}
