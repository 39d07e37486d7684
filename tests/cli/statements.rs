//! A statement as the source of the format, the samples, the limits and the checker.

use serde_json::json;

use crate::support::{Sandbox, holds};

/// As a browser copies it, with its powers and indices flattened.
const SUMS: &str = "Problems\nA. Sum\ntime limit per test1 second\nmemory limit per test64 megabytes\nAdd up the numbers.\n\n\
    Input\nThe first line contains one integer n\n (2≤n≤105\n).\n\n\
    The second line contains n\n integers a1,a2,…,an\n (3≤ai≤109\n).\n\n\
    Output\nPrint the sum.\n\nExample\nInputCopy\n3\n5 9 5\nOutputCopy\n19\n";

fn with_statement(name: &str, text: &str) -> Sandbox {
    let sandbox = Sandbox::with_sums();
    sandbox.file(name, text);
    sandbox
}

#[test]
fn a_statement_gives_the_samples_and_their_answers() {
    let sandbox = with_statement("page.txt", SUMS);
    sandbox.summing("wrong.c", "sum++;").run("test right.c --statement page.txt").exits(0);
    let failure = sandbox.result("test wrong.c --statement page.txt", 1)["failure"].take();
    assert_eq!((&failure["input"], &failure["expected"]), (&json!("3\n5 9 5\n"), &json!("19\n")));
}

#[test]
fn a_statements_checker_and_limits_hold_unless_the_user_gives_others() {
    let sandbox =
        with_statement("page.txt", &SUMS.replace("the sum.", "the sum, with an error of at most 10−4."));
    sandbox.c("near.c", r#"puts("19.00001");"#).run("test near.c --statement page.txt").exits(0);
    sandbox.run("test near.c --statement page.txt --checker tokens").exits(1);
    sandbox.summing(
        "big.c",
        "volatile char *p = malloc(100 << 20); for (int i = 0; i < 100 << 20; i += 4096) p[i] = 1;",
    );
    sandbox.run("test big.c --statement page.txt").exits(1).says("64 MB");
    sandbox.file("disprove.toml", "statement = 'page.txt'\nmemory-limit = '1G'\n").run("test big.c").exits(0);
}

#[test]
fn several_right_answers_with_no_checker_get_a_warning() {
    let sandbox =
        with_statement("page.txt", &SUMS.replace("the sum.", "the sum. If there are several, print any."));
    sandbox.run("test right.c --statement page.txt").exits(0).remarks("any of several answers is right");
}

#[test]
fn a_statement_is_found_and_is_left_unused_where_it_does_not_fit_the_samples() {
    let sandbox = with_statement("statement.txt", SUMS);
    sandbox.run("test right.c").exits(0).remarks("note: using the statement statement.txt");
    sandbox.file("test/1.in", "7\n").file("test/1.out", "1\n").c("one.c", r#"puts("1");"#);
    sandbox
        .run("test one.c")
        .exits(0)
        .remarks("statement.txt was left unused, since it does not fit the samples");
}

#[test]
fn a_failure_under_a_piped_statement_is_reproduced_without_the_pipe() {
    let sandbox = Sandbox::with_sums();
    sandbox.summing("wrong.c", "if (n > 5) sum++;");
    let report = sandbox.pipe("wrong.c right.c --statement - --json", SUMS.as_bytes()).exits(1).json();
    let reproduce = &report["results"][0]["failure"]["reproduce"];
    holds(reproduce, "statement.txt");
    sandbox.shell(reproduce.as_str().unwrap()).exits(1);
}

#[test]
fn a_statement_that_cannot_be_read_is_refused_by_name() {
    let sandbox = with_statement("deep.txt", &format!("n <= {}1", "(".repeat(9999)));
    sandbox.run("infer --statement deep.txt").exits(2).remarks("deep.txt: a statement may nest");
    sandbox
        .file("huge.txt", vec![b' '; 11 << 20])
        .run("infer --statement huge.txt")
        .exits(2)
        .remarks("10 MB");
    sandbox.file("empty.txt", "\n").run("infer --statement empty.txt").exits(2).remarks("is empty");
}

#[test]
fn a_format_with_the_solutions_name_is_used_and_is_not_taken_for_a_sample() {
    let sandbox = Sandbox::with_sums();
    sandbox
        .summing("sum.c", "if (top == 0) sum++;")
        .run("sum.c right.c")
        .exits(1)
        .remarks("note: using sum.fmt");
    sandbox.run("infer sum.fmt").exits(2).remarks("sum.fmt is a format already");
}

#[test]
fn a_statements_limits_hold_for_a_counterexample_and_what_was_not_read_is_quoted() {
    let promise = "It is guaranteed that the numbers are pleasant to look at.";
    let sandbox =
        with_statement("page.txt", &SUMS.replace("\nOutput\n", &format!("\n{promise}\n\nOutput\n")));
    sandbox.summing("wrong.c", "if (top > 1000) sum++;");
    let failure = sandbox.result("wrong.c right.c --statement page.txt --seed 1", 1)["failure"].take();
    assert!(["2\n1001 3\n", "2\n3 1001\n"].contains(&failure["input"].as_str().unwrap()), "{failure:#}");
    assert_eq!(failure["unread"], json!([promise]));
}

#[test]
fn with_no_reference_a_crash_under_an_unread_promise_leaves_no_verdict() {
    let promise = "It is guaranteed that the numbers are pleasant to look at.";
    let sandbox = with_statement("whole.txt", SUMS);
    sandbox.file("page.txt", SUMS.replace("\nOutput\n", &format!("\n{promise}\n\nOutput\n")));
    sandbox.summing("crash.c", "if (top != 9) abort();");
    holds(&sandbox.result("crash.c --statement page.txt --seed 1 -n 5", 3)["error"]["message"], promise);
    sandbox.run("crash.c --statement whole.txt --seed 1").exits(1);
}

#[test]
fn a_statement_lets_the_upper_bounds_run() {
    let sandbox = with_statement("page.txt", SUMS);
    sandbox.summing("crash.c", "if (n == 100000) abort();");
    sandbox.run("crash.c right.c --statement page.txt -n 5 --no-shrink").exits(1);
}

#[test]
fn a_stored_guess_that_the_limits_now_forbid_convicts_nobody() {
    let sandbox = with_statement("page.txt", &SUMS.replace("5 9 5", "5 8 6"));
    sandbox.summing("a.c", "if (sum == 6) sum++;");
    let line = "a.c right.c --statement page.txt --seed 1 -n 200";
    sandbox.run(line).exits(1);
    sandbox.run(&format!("{line} --limits 'a is distinct'")).exits(0).remarks("a stored case was skipped");
}

#[test]
fn a_reference_may_not_refuse_what_a_statement_allows() {
    let sandbox = with_statement("page.txt", SUMS);
    sandbox.summing("picky.c", "if (n == 2) abort();");
    sandbox.run("right.c picky.c --statement page.txt --seed 1 -n 30").exits(3).remarks("picky.c failed");
}

#[test]
fn the_limits_for_all_tests_hold_where_they_share_a_paragraph_with_those_for_some() {
    let page = "## 题目描述\n给定 $n$ 个互不相同的整数。\n## 输入格式\n第一行 $n$。\n第二行 $a_1,\\dots,a_n$。\n## 输出格式\n一个整数。\n\
        ### 输入样例\n```\n3\n1 5 3\n```\n### 输出样例\n```\n9\n```\n## 说明/提示\n\
        对于 $30\\%$ 的数据，$n \\le 10$。\n对于 $100\\%$ 的数据，$2 \\le n \\le 10^5$，$1 \\le a_i \\le 10^9$。\n";
    let printed = with_statement("page.md", page).run("infer page.md").exits(0);
    printed.says("n: 2..1e5").says("not read: 给定");
}
