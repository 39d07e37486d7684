//! Formulas, what is left unread, and limits on a guess.

use super::super::apply;
use super::{assert_all, inputs, outline_of, page, summary};
use crate::infer::page::{Page, Role};
use crate::infer::testing::of_samples;

const ARRAY: (Role, &str) = (Role::Input, "PIC N K / A_1 \\ldots A_N");
const PLAIN: (Role, &str) = (Role::Constraints, "$1 \\le N, K, A_i \\le 9$");

#[test]
fn formulas_give_bounds_in_every_spelling() {
    #[rustfmt::skip]
    let cases = [
        ("1 <= K <= N <= 2e5, 0 <= A[i] < 2**30", "N: 1..2e5, K: 1..N / A[N]: 0..2^30-1"),
        ("$1 \\leq N, K \\leq 2.5 \\times 10^{5}$ ¶ $|A_i| \\leq 1{,}000$", "N K: 1..250000 / A[N]: -1000..1000"),
        ("$2 \\le N \\le 9$ ¶ $1 \\le K \\le \\min(5, \\frac{N(N-1)}{2})$ ¶ $1 \\le A_i \\le NK$", "N: 2..9, K: 1..min(5, N*(N-1)/2) / A[N]: 1..N*K"),
        ("$1 \\le N K \\le 50$ ¶ $0 < A_1 < \\cdots < A_N \\le 99$", "N K: 1..50, require 1 <= N*K, require N*K <= 50 / A[N]: 1..99 sorted distinct"),
        ("$2 \\le 2K \\le N \\le 9$ ¶ $A_i \\in \\{1, 2\\}$", "N: 2..9, K: 1..N/2 / A[N]: 1..2"),
        ("$1 \\le N, K \\le 9$ ¶ $A_i = -1$ or $1 \\le A_i \\le N$ $(1 \\le i \\le N)$", "N K: 1..9 / A[N]: -1 | 1..N"),
    ];
    assert_all(cases.into_iter().map(|(limits, wanted)| {
        (summary(outline_of(&[(Role::Constraints, limits), ARRAY], "2 1 / 1 2")), wanted, limits)
    }));
}

#[test]
fn a_promise_in_the_story_is_read_or_quoted() {
    let story =
        "Ann has some jars. ¶ It is guaranteed that $N$ is even. ¶ It is guaranteed that Ann can win.";
    let outline = outline_of(&[(Role::Story, story), PLAIN, ARRAY], "2 1 / 1 2").unwrap();
    assert_eq!(outline.unread, ["It is guaranteed that Ann can win."]);
    assert_eq!(summary(Some(outline)), "N: 1..9 even, K: 1..9 / A[N]: 1..9 (1 unread)");
}

#[test]
fn a_story_promises_what_it_asserts_but_not_what_it_asks_for() {
    let (plain, quoted) = ("N K: 1..9 / A[N]: 1..9", "N K: 1..9 / A[N]: 1..9 (1 unread)");
    let cases = [
        ("It is assumed that $N$ is even.", "N: 1..9 even, K: 1..9 / A[N]: 1..9"),
        ("All $A_i$ are different.", "N K: 1..9 / A[N]: 1..9 distinct"),
        ("No two jars touch.", quoted),
        ("It is known that Ann never lies.", quoted),
        ("Ann wants no two jars to touch.", plain),
        ("Ann takes jars such that no two touch.", plain),
        ("A row is good if no two jars touch.", plain),
    ];
    assert_all(cases.into_iter().map(|(story, wanted)| {
        (summary(outline_of(&[(Role::Story, story), PLAIN, ARRAY], "2 1 / 1 2")), wanted, story)
    }));
}

#[test]
fn a_string_with_an_index_0_counts_from_there() {
    let limits = "$2 \\le N \\le 9$ ¶ $S$ is a string of length $N$ consisting of `0` and `1`. ¶ $S[0] =$ `0` ¶ $S[N-1] =$ `1`";
    let found = summary(outline_of(&[(Role::Constraints, limits), (Role::Input, "PIC N / S")], "3 / 001"));
    assert_eq!(found, "N: 2..9 / S: [01]{N}, require S[1] == '0', require S[N] == '1'");
}

#[test]
fn a_sentence_that_is_half_understood_is_quoted() {
    let half = "$A_i$ are distinct and pleasant.";
    assert_eq!(outline_of(&[PLAIN, (Role::Constraints, half), ARRAY], "2 1 / 1 2").unwrap().unread, [half]);
}

#[test]
fn a_limit_that_a_sample_breaks_is_quoted_and_the_samples_stand_in() {
    let limits = "$1 \\le N, K \\le 9$ ¶ $1 \\le A_i \\le 5$";
    let outline = outline_of(&[(Role::Constraints, limits), ARRAY], "2 1 / 1 70");
    assert_eq!(summary(outline), "N K: 1..9 / A[N]: 1..70 (1 unread)");
}

#[test]
fn a_statement_whose_limits_mostly_fail_is_of_another_problem() {
    let limits = "$50 \\le N, K, A_i$ ¶ $N \\le 99$";
    assert!(outline_of(&[(Role::Constraints, limits), ARRAY], "2 1 / 1 2").is_none());
}

#[test]
fn a_number_that_may_be_a_power_is_taken_only_if_the_samples_tell() {
    let limits = (Role::Constraints, "$1 \\le N, K \\le 9$ ¶ $0 \\le A_i < \\either{230}{2^{30}}$");
    assert_eq!(summary(outline_of(&[limits, ARRAY], "2 1 / 1 999")), "N K: 1..9 / A[N]: 0..2^30-1");
    assert_eq!(summary(outline_of(&[limits, ARRAY], "2 1 / 1 99")), "N K: 1..9 / A[N]: 0..99 (1 unread)");
}

#[test]
fn the_widest_subtask_is_the_problem() {
    let parts = [
        (Role::Constraints, "$1 \\le K, A_i \\le 9$"),
        (Role::Subtask, "$1 \\le N \\le 1000$ ¶ $K \\le 2$"),
        (Role::Subtask, "$2 \\le N \\le 10$"),
        ARRAY,
    ];
    assert_eq!(summary(outline_of(&parts, "2 1 / 1 2")), "N: 1..1000, K: 1..9 / A[N]: 1..9");
}

#[test]
fn points_that_are_called_convex_make_a_polygon() {
    let limits =
        "$3 \\le N \\le 9$ ¶ $0 \\le X_i, Y_i \\le 99$ ¶ The pond is convex, and is given counterclockwise.";
    let parts = [(Role::Constraints, limits), (Role::Input, "PIC N / X_1 Y_1 / \\vdots / X_N Y_N")];
    assert_eq!(
        summary(outline_of(&parts, "3 / 0 0 / 5 0 / 0 5")),
        "N: 3..9 / polygon N convex ccw, X Y: 0..99 (1 unread)"
    );
}

#[test]
fn a_sentence_about_some_of_the_tests_is_a_subtask() {
    let limits = "$1 \\le K, A_i \\le 9$ ¶ Subtask 1: $1 \\le N \\le 10$ ¶ 对于 $30\\%$ 的数据,$N \\le 20$ ¶ 对于 $100\\%$ 的数据,$1 \\le N \\le 500$。";
    assert_eq!(
        summary(outline_of(&[(Role::Constraints, limits), ARRAY], "2 1 / 1 2")),
        "N: 1..500, K: 1..9 / A[N]: 1..9"
    );
}

fn applied(page: &Page, samples: &str) -> String {
    let inputs = inputs(samples);
    let inputs: Vec<_> = inputs.iter().map(String::as_str).collect();
    summary(Some(apply(&[page], &of_samples(samples).outline, &inputs)))
}

#[test]
fn limits_replace_the_bounds_of_a_guess() {
    let limits = Page::of_limits("2 <= n <= 2e5, 1 <= a_i <= 1e9, a is distinct").unwrap();
    assert_eq!(applied(&limits, "3 / 5 1 40 | 2 / 9 8"), "n: 2..2e5 / a[n]: 1..1e9 distinct");
}

#[test]
fn a_guessed_permutation_gives_way_to_larger_values() {
    let limits = Page::of_limits("1 <= n <= 50, 1 <= a_i <= 1e9").unwrap();
    assert_eq!(applied(&limits, "4 / 3 1 4 2 | 5 / 2 5 1 4 3"), "n: 1..50 / a[n]: 1..1e9 distinct");
}

#[test]
fn limits_leave_the_tree_of_a_guess() {
    let limits = Page::of_limits("2 <= n <= 1000").unwrap();
    assert_eq!(applied(&limits, "4 / 2 1 / 2 3 / 4 3 | 5 / 1 2 / 3 1 / 4 1 / 4 5"), "n: 2..1000 / tree n");
}

#[test]
fn a_limit_on_an_unknown_name_is_quoted() {
    let limits = Page::of_limits("1 <= n <= 50, 1 <= a_i <= 99; 1 <= z <= 5").unwrap();
    assert_eq!(applied(&limits, "3 / 5 5 40 | 2 / 9 8"), "n: 1..50 / a[n]: 1..99 (1 unread)");
}

#[test]
fn formulas_in_another_language_name_the_values_in_order() {
    let text = "В первой строке дано число $k$ ($1 \\le k \\le 500$). ¶ Во второй даны $w_1, \\ldots, w_k$ ($0 \\le w_i \\le 70$).";
    assert_eq!(applied(&page(&[(Role::Input, text)]), "3 / 5 5 40 | 2 / 9 8"), "k: 1..500 / w[k]: 0..70");
}

#[test]
fn a_sign_that_reverses_text_is_spelt_out() {
    let limits = "$1 \\le N, K, A_i \\le 9$ \u{202E} ¶ Ann \u{202E}can win.";
    let text = outline_of(&[(Role::Constraints, limits), ARRAY], "2 1 / 1 2").unwrap().to_string();
    assert!(!text.contains('\u{202E}') && text.contains("Ann \\u{202e}can"), "{text}");
}
