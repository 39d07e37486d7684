//! Groups of tests as subtasks: their scores, who must pass them, and the search within each.

use serde_json::{Value, json};

use super::{quirky, results, sums};
use crate::support::{Sandbox, holds};
use crate::toolchain::need;

/// `small` has numbers up to 10, and `large` has one test that is small too. `partial.py` is right up to 10.
fn subtasks(metadata: &str) -> Sandbox {
    let sandbox = sums();
    sandbox.shell("rm p/data/secret/*");
    for (name, a, b) in [("1-small/1", 1, 1), ("1-small/2", 10, 3), ("2-large/1", 50, 7), ("2-large/2", 2, 3)]
    {
        sandbox.file(&format!("p/data/secret/{name}.in"), format!("{a} {b}\n"));
        sandbox.file(&format!("p/data/secret/{name}.ans"), format!("{}\n", a + b));
    }
    sandbox.file("p/problem.yaml", metadata).file(PARTIAL_FILE, quirky("a = min(a, 10)"));
    sandbox
}

const PARTIAL: &str = "partially_accepted/partial.py";
const PARTIAL_FILE: &str = "p/submissions/partially_accepted/partial.py";

/// Those of each group, and then the total.
fn scores(result: &Value) -> Vec<f64> {
    let groups = result["package"]["groups"].as_array().unwrap().iter();
    groups.chain([&result["package"]]).filter_map(|it| it["score"].as_f64()).collect()
}

#[test]
fn a_legacy_package_is_scored_by_the_flags_of_the_default_grader() {
    need!("python3");
    let sandbox = subtasks("type: scoring\n");
    let group = |name: &str, keys: &str| sandbox.file(&format!("p/data/{name}testdata.yaml"), keys);
    group("", "on_reject: continue\ngrader_flags: ignore_sample\n");
    group("secret/", "grader_flags: accept_if_any_accepted\n");
    group("secret/1-small/", "accept_score: 30\ngrader_flags: min\n");
    for (keys, large, most) in [
        ("accept_score: 70\ngrader_flags: min\n", 0.0, 100.0),
        ("accept_score: 35\ngrader_flags: always_accept\n", 35.0, 100.0),
        ("accept_score: 35\ngrader_flags: always_accept\non_reject: break\n", 0.0, 100.0),
        ("accept_score: 8\nreject_score: 2\ngrader_flags: max avg accept_if_any_accepted\n", 5.0, 38.0),
    ] {
        group("secret/2-large/", keys);
        let found = results(&sandbox, "test p", 0);
        assert_eq!(scores(&found[PARTIAL]), [30.0, large, 30.0 + large], "{keys}");
        assert_eq!(found["accepted/sum.py"]["package"]["score"], most);
        assert_eq!(found[PARTIAL]["package"]["groups"][2]["test"], "secret/2-large/1");
    }
    sandbox
        .run("test p")
        .exits(0)
        .says("sample  1-small (30)  2-large (8)  score (38)")
        .says("ok      30            5 WA         35");
    group("secret/2-large/", "accept_score: 70\ngrader_flags: max accept_if_any_accepted\n");
    sandbox.run("test p").exits(1).says("is labelled partially accepted, but gets the full score of 100");
    group("secret/2-large/", "grader_flags: min\n");
    group("secret/", "grader_flags: sum\n");
    sandbox.run("test p").exits(1).says("is labelled partially accepted, but is rejected");
    group("secret/", "grader_flags: summ\n");
    sandbox.run("test p").exits(2).remarks("testdata.yaml: the default grader has no flag `summ`");
}

#[test]
fn a_newer_package_is_scored_by_its_groups_and_held_to_the_scores_that_it_states() {
    need!("python3");
    let sandbox = subtasks("problem_format_version: 2025-09\ntype: scoring\n");
    let group = |name: &str, keys: &str| sandbox.file(&format!("p/data/secret/{name}/test_group.yaml"), keys);
    group("1-small", "max_score: 30\n");
    for (mode, large) in [("pass-fail", 0.0), ("min", 0.0), ("sum", 35.0)] {
        group(
            "2-large",
            &format!("max_score: 70\nscore_aggregation: {mode}\nrequire_pass: secret/1-small\n"),
        );
        assert_eq!(scores(&results(&sandbox, "test p", 0)[PARTIAL]), [0.0, 30.0, large, 30.0 + large]);
    }
    let stating = |keys: &str| sandbox.file("p/submissions/submissions.yaml", format!("{PARTIAL}:\n{keys}"));
    stating("  score: [60, 70]\n  secret/1-small:\n    score: 30\n").run("test p").exits(0);
    stating("  secret/2-large:\n    score: 0\n")
        .run("test p")
        .exits(1)
        .says("is meant to score 0 in 2-large, but scores 35");
    stating("").file(PARTIAL_FILE, quirky("a += a == b"));
    assert_eq!(scores(&results(&sandbox, "test p", 0)[PARTIAL]), [0.0; 4]);
}

#[test]
fn a_polygon_package_gives_points_for_each_test_or_for_a_complete_group() {
    need!("python3");
    let sandbox = Sandbox::new();
    let mut tests = String::new();
    for (number, (group, a)) in (1..).zip([("a", 1), ("a", 20), ("b", 2), ("b", 30), ("c", 3), ("d", 4)]) {
        sandbox
            .file(&format!("p/tests/{number}"), format!("{a} 0\n"))
            .file(&format!("p/tests/{number}.a"), format!("{a}\n"));
        tests += &format!(r#"<test method="manual" group="{group}" points="{number}"/>"#);
    }
    let solution =
        |name, tag| format!(r#"<solution tag="{tag}"><source path="{name}.py" type="python.3"/></solution>"#);
    let xml = format!(
        r#"<problem><judging><testset name="tests"><time-limit>9000</time-limit><memory-limit>268435456</memory-limit>
        <input-path-pattern>tests/%d</input-path-pattern><answer-path-pattern>tests/%d.a</answer-path-pattern>
        <tests>{tests}</tests><groups><group name="a" points-policy="complete-group" points="3"/>
        <group name="b" points-policy="each-test"/><group name="c" points-policy="complete-group" points="5"/>
        <group name="d" points-policy="complete-group"><dependencies><dependency group="a"/></dependencies></group>
        </groups></testset></judging><assets><solutions>{}{}</solutions></assets></problem>"#,
        solution("main", "main"),
        solution("some", "rejected")
    );
    sandbox
        .file("p/problem.xml", xml)
        .file("p/main.py", quirky(""))
        .file("p/some.py", quirky("a = min(a, 10)"));
    let found = results(&sandbox, "test p", 0);
    assert_eq!(scores(&found["main.py"]), [3.0, 7.0, 5.0, 6.0, 21.0]);
    assert_eq!(scores(&found["some.py"]), [0.0, 3.0, 5.0, 0.0, 8.0]);
}

const GROUPS: &str = "[[group]]\nname = \"1-small\"\nset = [\"a=1..10\"]\npasses = \"partial.py\"\n";

#[test]
fn a_group_holds_its_tests_to_its_set_and_its_programs_to_pass() {
    need!("python3");
    let sandbox = subtasks("");
    sandbox.file("p/input.fmt", "a b: 0..100\n").file("p/disprove.toml", GROUPS).run("test p").exits(0);
    sandbox.file(PARTIAL_FILE, quirky("a = min(a, 9)"));
    assert_eq!(results(&sandbox, "test p", 1)[PARTIAL]["package"]["test"], "secret/1-small/2");
    sandbox.file("p/disprove.toml", GROUPS.replace("1..10", "1..9"));
    sandbox.run("test p").exits(2).remarks("2.in: it is outside the `set` of the group 1-small");
    sandbox.file("p/disprove.toml", GROUPS.replace("partial", "absent"));
    sandbox.run("test p").exits(2).remarks("there is no such program");
}

#[test]
fn the_search_of_a_group_stays_within_its_set_also_while_it_shrinks() {
    need!("python3");
    let sandbox = subtasks("");
    sandbox.file("p/input.fmt", "a b: 0..100\n").file("p/disprove.toml", GROUPS);
    sandbox.file(PARTIAL_FILE, quirky("a = min(a, 10) or 5"));
    sandbox
        .run("run p --seed 1 -n 100")
        .exits(0)
        .says("partial.py passes 100 new cases of the group 1-small");
    sandbox.file(PARTIAL_FILE, quirky("a, b = min(a, 10), min(b, 20)"));
    let failure = &results(&sandbox, "run p --seed 1 -n 100", 1)[PARTIAL]["failure"];
    assert_eq!([&failure["input"], &failure["expected"]], ["1 21\n", "22\n"]);
    holds(&failure["notes"], "within the group 1-small");
}

#[test]
fn the_search_of_a_group_keeps_to_what_the_validators_accept_with_its_flags() {
    need!("python3");
    let sandbox = subtasks("");
    let validator =
        "import sys\nsys.exit(42 if int(input().split()[0]) <= int((sys.argv + [100])[1]) else 43)\n";
    sandbox.file("p/input_validators/v.py", validator).file("p/input.fmt", "a b: 0..100\n");
    sandbox.file("p/data/secret/1-small/testdata.yaml", "input_validator_flags: 10\n");
    sandbox.file("p/disprove.toml", GROUPS.replace("set = [\"a=1..10\"]\n", ""));
    sandbox.run("run p --seed 1 -n 100").exits(0);
    sandbox.file(PARTIAL_FILE, quirky("a, b = min(a, 10), min(b, 20)"));
    assert_eq!(results(&sandbox, "run p --seed 1 -n 200", 1)[PARTIAL]["failure"]["input"], "0 21\n");
    // This validator takes no notice of the flags, so any input might be outside the group.
    sandbox.file("p/input_validators/v.py", super::VALIDATOR);
    sandbox.run("run p --seed 1 -n 100").exits(0).says("partial.py was not searched in the group 1-small");
}

#[test]
fn the_tests_beside_a_format_are_run_by_groups_after_its_samples() {
    need!("python3");
    let sandbox = subtasks("");
    sandbox.shell(&format!("mv p/data/secret tests; mv p/data/sample samples; mv {PARTIAL_FILE} p/submissions/accepted/* .; rm -r p"));
    sandbox.file("a.fmt", "a b: 0..100\n").file("brute.py", quirky(""));
    sandbox.file("disprove.toml", format!("solution = \"sum.py\"\nreference = \"brute.py\"\n{GROUPS}"));
    let found = results(&sandbox, "test", 0);
    let verdicts = found["partial.py"]["package"]["groups"]
        .as_array()
        .unwrap()
        .iter()
        .map(|it| json!([it["name"], it["verdict"]]));
    assert_eq!(
        Value::from_iter(verdicts),
        json!([["sample", "accepted"], ["1-small", "accepted"], ["2-large", "wrong-answer"]])
    );
    sandbox.run("run --seed 1 -n 50").exits(0);
    sandbox.file("partial.py", quirky("b = min(b, 20)")).file("sum.py", quirky("a = min(a, 60)"));
    let found = results(&sandbox, "run --seed 1 -n 100", 1);
    assert_eq!(
        [&found["partial.py"]["failure"]["input"], &found["sum.py"]["failure"]["input"]],
        ["1 21\n", "61 0\n"]
    );
}
