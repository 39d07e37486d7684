//! Samples: where they are found, how they are saved, and what they are used to check.

use serde_json::json;

use crate::support::{Sandbox, holds};

/// Right on the samples, and wrong on a longer array.
const LONG: &str = "if (n > 5) sum++;";

fn with_samples(folder: &str) -> Sandbox {
    let sandbox = Sandbox::with_sums();
    sandbox.file(&format!("{folder}/1.in"), "3\n5 9 5\n").file(&format!("{folder}/1.out"), "19\n");
    sandbox.file(&format!("{folder}/2.in"), "2\n40 7\n").file(&format!("{folder}/2.ans"), "47\n");
    sandbox
}

#[test]
fn samples_are_found_where_each_tool_puts_them() {
    let cph = json!({"tests": [{"id": 1, "input": "2\r\n1 2", "output": "3"}]}).to_string();
    let contest = json!({"tasks": [{"directory": {"path": "a", "testdir": "cases"}}]}).to_string();
    let pair = |input: &'static str, answer: &'static str| vec![(input, "2\n1 2\n"), (answer, "3\n")];
    for files in [
        pair("a/test/sample-1.in", "a/test/sample-1.out"),
        pair("a/tests/sample-1.in", "a/tests/sample-1.out"),
        [pair("a/cases/sample-1.in", "a/cases/sample-1.out"), vec![("contest.acc.json", &contest)]].concat(),
        [pair("a/main_1.in", "a/main_1.ans"), pair("a/other_1.in", "a/other_1.ans")].concat(),
        vec![("a/.cph/.main.c_0123abcd.prob", &cph), ("a/.cph/.main.cpp_0123abcd.prob", "another source's")],
        pair("a/data/sample/1.in", "a/data/sample/1.ans"),
        pair("a/sums-01.in", "a/sums-01.ans"),
    ] {
        let sandbox = Sandbox::new();
        sandbox.summing("a/main.c", "");
        files.iter().for_each(|(name, text)| _ = sandbox.file(name, text));
        let result = sandbox.result("test a/main.c", 0);
        assert_eq!((&result["samples"], &result["compared"]), (&json!(1), &json!(1)), "{files:?}");
    }
}

#[test]
fn test_shows_a_failing_sample_as_it_is_and_stores_nothing() {
    let sandbox = with_samples("test");
    sandbox.summing("wrong.c", "if (top == 40) sum = 0;");
    let results = sandbox.run("test right.c wrong.c --json").exits(1).json()["results"].take();
    let failure = &results[1]["failure"];
    assert_eq!((&results[0]["status"], &failure["input"]), (&json!("passed"), &json!("2\n40 7\n")));
    assert_eq!((&failure["source"], &failure["guessed"]), (&json!("sample"), &json!(false)));
    sandbox.shell(failure["reproduce"].as_str().unwrap()).exits(1).says("test/2.in");
    assert!(sandbox.names("corpus").is_empty());
    sandbox.run("test right.c --no-samples").exits(2).remarks("No samples were found");
    sandbox.run("test sum.fmt right.c --samples .").exits(2).remarks("holds no sample");
}

#[test]
fn samples_mean_the_same_however_they_were_saved() {
    let sandbox = with_samples("test");
    let clean = sandbox.run("infer").exits(0).out;
    let utf16 = |text: &str| text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>();
    sandbox.file("test/1.in", "\u{feff}3\r\n5 9 5 \r\n\r\n").file("test/1.out", utf16("\u{feff}19\r\n"));
    sandbox.file("test/2.in", utf16("\u{feff}2\r\n40\t7")).file("test/2.ans", "\u{feff}47");
    sandbox.file("test/3.in", "").file("test/3.out", "");
    assert_eq!(sandbox.run("infer").exits(0).out, clean);
    assert_eq!(sandbox.result("test right.c", 0)["compared"], 2);
}

#[test]
fn a_sample_with_an_empty_answer_or_none_gets_the_references() {
    let sandbox = with_samples("test");
    sandbox.file("test/3.in", "1\n77\n").file("test/3.out", "").file("test/4.in", "1\n78\n");
    sandbox.summing("wrong.c", "if (top == 78) sum = 0;");
    let result = sandbox.result("test wrong.c", 0);
    assert_eq!((&result["samples"], &result["compared"]), (&json!(4), &json!(2)));
    holds(&result["warnings"], "test/3.in has no answer");
    assert_eq!(sandbox.result("wrong.c right.c -n 0", 1)["failure"]["source"], "sample");
}

#[test]
fn a_reference_that_fails_a_sample_leaves_no_verdict_whether_that_was_named_or_found() {
    let sandbox = with_samples("test");
    sandbox
        .summing("wrong.c", LONG)
        .summing("other.c", "sum += top == 40;")
        .summing("crash.c", "if (top == 40) abort();");
    for samples in ["--samples test", ""] {
        let missed = sandbox.run(&format!("sum.fmt wrong.c other.c {samples}")).exits(3);
        missed.remarks("test/2.in").remarks("several answers may be right").remarks("init --checker");
        sandbox.run(&format!("sum.fmt wrong.c crash.c {samples}")).exits(3).remarks("SIGABRT");
    }
}

#[test]
fn a_format_that_refuses_a_sample_shows_both_lines() {
    let sandbox = with_samples("test");
    sandbox.file("narrow.fmt", "n: 1..8\na[n]: 0..20\n");
    let named = sandbox.run("narrow.fmt right.c right.c --samples test").exits(2);
    named.remarks("test/2.in:2: 40 7").remarks("narrow.fmt:2: a[n]: 0..20");
    sandbox.run("narrow.fmt brute.c right.c -n 5").exits(2).remarks("narrow.fmt:2");
}

#[test]
fn a_sample_that_a_solution_fails_is_shrunk() {
    let sandbox = with_samples("test");
    sandbox.summing("wrong.c", "if (top >= 30) sum = 0;");
    let failure = sandbox.result("sum.fmt wrong.c right.c", 1)["failure"].take();
    assert_eq!((&failure["source"], &failure["input"]), (&json!("sample"), &json!("1\n30\n")));
    assert_eq!(failure["guessed"], false);
}

#[test]
fn a_reference_too_slow_for_one_sample_leaves_it_to_its_answer() {
    let sandbox = with_samples("test");
    sandbox
        .summing("slow.c", "for (volatile int on = top == 40; on;);")
        .summing("wrong.c", "if (top == 40) sum = 0;");
    let result = sandbox.result("sum.fmt wrong.c slow.c --samples test --time-limit 100ms --no-shrink", 1);
    assert_eq!(result["failure"]["expected"], "47\n");
}

#[test]
fn the_corpus_takes_an_answer_in_an_out_file() {
    let sandbox = Sandbox::with_sums();
    sandbox.file("corpus/sum/own.in", "1\n5\n").file("corpus/sum/own.out", "6\n");
    assert_eq!(sandbox.result("corpus check sum.fmt -s right.c", 1)["failure"]["expected"], "6\n");
}

#[test]
fn infer_finds_the_samples_that_an_editor_keeps_for_the_only_source() {
    let sandbox = Sandbox::new();
    sandbox.summing("a.c", "").file("a_1.in", "3\n1 2 2\n").file("a_1.ans", "5\n");
    sandbox.run("infer").exits(0).says("a[n]");
    sandbox.summing("b.c", "").file("b_1.in", "1\n").run("infer").exits(2).remarks("disprove infer a.c");
}

#[test]
fn a_loose_input_with_no_answer_counts_only_where_it_is_called_a_sample() {
    let sandbox = Sandbox::new();
    sandbox.file("1.in", "3\n1 2 2\n").run("infer").exits(2);
    sandbox.file("sample1.in", "3\n1 2 2\n").run("infer").exits(0).says("a[n]");
}
