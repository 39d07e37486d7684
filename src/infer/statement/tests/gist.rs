//! Promises in wordings that the table of phrases lacks, and values that no formula limits.

use super::{assert_all, outline_of, summary};
use crate::infer::page::Role;

/// The section on the input, and a sample. Then each further sentence with the format that it gives.
type Group = (&'static str, &'static str, &'static [(&'static str, &'static str)]);

#[rustfmt::skip]
const GROUPS: &[Group] = &[
    ("The only line contains a string $s$ of $4$ lowercase letters.", "abcd", &[
        ("It is guaranteed that $s$ starts with `ab`.", "s: [a][a-z]{3}, require s[2] == 'b'"),
    ]),
    ("The only line contains a string $s$ ($1 \\le |s| \\le 9$).", "0110", &[
        ("The string consists of digits.", "s: [0-9]{1..9} (1 unread)"),
    ]),
    ("The first line contains $n$ ($1 \\le n \\le 9$), the number of shops. ¶ Each of the next $n$ lines contains two integers $p_i$ and $h_i$ ($0 \\le p_i, h_i \\le 50$) — the price and the opening hour.", "2 / 5 1 / 3 2", &[
        ("It is guaranteed that all prices are different.", "n: 1..9 / repeat n distinct by p: / p h: 0..50"),
        ("The hours come in strictly increasing order.", "n: 1..9 / repeat n sorted distinct by h: / p h: 0..50 (1 unread)"),
        ("It is guaranteed that the total price does not exceed $60$.", "n: 1..9 / repeat n: / p h: 0..50 / sum p <= 60 (1 unread)"),
        ("It is guaranteed that all prices of green things are different.", "n: 1..9 / repeat n distinct by p: / p h: 0..50 (1 unread)"),
        ("It is guaranteed that all prices are in strictly increasing order.", "n: 1..9 / repeat n: / p h: 0..50 (1 unread)"),
        ("It is guaranteed that $p_1 = 5$.", "n: 1..9 / repeat i in 1..n: / p h: 0..50, require i != 1 or p == 5"),
    ]),
    ("The first line contains $n$ ($1 \\le n \\le 9$), the number of lamps. ¶ Each of the next $n$ lines contains two integers $x_i$ and $y_i$ ($0 \\le x_i, y_i \\le 50$).", "2 / 5 1 / 3 2", &[
        ("It is guaranteed that no lamp is at the point $(0, 0)$.", "n: 1..9 / repeat n: / x y: 0..50, require x != 0 or y != 0 (1 unread)"),
        ("All points have non-zero length.", "n: 1..9 / repeat n: / x y: 0..50 (1 unread)"),
        ("It is guaranteed that $x_1, \\ldots, x_n, y_1, \\ldots, y_n$ are distinct.", "n: 1..9 / set taken_x / repeat n: / x: 0..50 not in taken_x, add x to taken_x, y: 0..50 not in taken_x, add y to taken_x"),
    ]),
    ("The first line contains $n$ ($2 \\le n \\le 9$). ¶ The second line contains $n$ integers $a_1, \\ldots, a_n$ ($0 \\le a_i \\le 5$).", "3 / 0 2 2", &[
        ("It is guaranteed that at least one of $a_1, \\ldots, a_n$ is positive.", "n: 2..9 / a[n]: 0..5, require sum(a) >= 1"),
        ("It is guaranteed that there is exactly one $0$ among these values.", "n: 2..9 / a[n]: 0..5, require count(a, 0) == 1"),
        ("Among the shops, exactly two are closed.", "n: 2..9 / a[n]: 0..5 (1 unread)"),
        ("The numbers are laminar.", "n: 2..9 / a[n]: 0..5 (1 unread)"),
        ("At least one of them is an even number.", "n: 2..9 / a[n]: 0..5 (1 unread)"),
        ("It is guaranteed that not all numbers are equal.", "n: 2..9 / a[n]: 0..5, require min(a) < max(a)"),
    ]),
    ("The first line contains $n$ and $m$ ($2 \\le n, m \\le 9$). ¶ Each of the next $n$ lines contains $m$ characters, where `#` is a wall, and `.` is a meadow.", "3 3 / ### / #.# / ###", &[
        ("It is guaranteed that there is at least one meadow.", "n m: 2..9 / repeat n: / s: [#.]{m} / sum count(s, '.') >= 1"),
        ("It is guaranteed that each row has at least one wall.", "n m: 2..9 / repeat n: / s: [#.]{m}, require count(s, '#') >= 1"),
        ("The first and last characters of a row represent fences, so they are always `#`.", "n m: 2..9 / s: grid n m [#.] (1 unread)"),
        ("It is guaranteed that the cell $(1, 1)$ is a wall.", "n m: 2..9 / s: grid n m [#.] / require s[1][1] == '#'"),
    ]),
    ("The first line contains $n$ and $m$ ($2 \\le n, m \\le 9$), the number of towns and roads. ¶ Each of the next $m$ lines contains two integers $u$ and $v$ ($1 \\le u$, $v \\le n$).", "3 2 / 1 2 / 2 3", &[
        ("It is guaranteed that no road will be listed twice.", "n m: 2..9 / graph n m simple"),
        ("These lines make an odd network without multiple edges.", "n m: 2..9 / graph n m simple (1 unread)"),
        ("It is guaranteed that any two towns are linked by no more than one road.", "n m: 2..9 / graph n m simple"),
    ]),
    ("The first line contains $n$ ($1 \\le n \\le 9$), the number of towns. ¶ The second line contains $n$ integers — the towns where the roads end.", "3 / 2 2 3", &[
        ("", "n: 1..9 / a[n]: 1..n (1 unread)"),
    ]),
    ("The first line contains $n$ ($1 \\le n \\le 9$). ¶ The second line contains $n$ integers $h_i$ ($1 \\le h_i \\le 50$) — the heights. ¶ Each of the next $n$ lines contains two integers $l$ and $r$ ($1 \\le l, r \\le 50$) — a shelf.", "2 / 4 7 / 1 2 / 3 4", &[
        ("It is guaranteed that all the heights are distinct.", "n: 1..9 / h[n]: 1..50 distinct / repeat n: / l r: 1..50"),
    ]),
    ("The first line contains $n$ ($2 \\le n \\le 9$). ¶ Each of the next $n$ lines contains $n$ integers $d_{i,j}$ ($0 \\le d_{i,j} \\le 5$).", "2 / 0 4 / 4 0", &[
        ("The table is symmetric.", "n: 2..9 / d[n][n]: 0..5 symmetric diagonal 0 (1 unread)"),
    ]),
    ("The only line contains a name.  ¶ It is a string.", "abc", &[
        ("The name has at most $50$ lowercase letters.", "s: [a-z]{1..50}"),
    ]),
    ("PIC Q / query_1 / \\vdots / query_Q ¶ PIC 1 x ¶ PIC 2 x ¶ $1 \\le Q, x \\le 9$ ¶ A query of type 1 adds $x$ to the bag. ¶ A query of type 2 removes $x$ from it.", "2 / 1 5 / 2 5", &[
        ("It is guaranteed that $x$ is present.", "Q: 1..9 / multiset present / repeat Q: / oneof: / \"1\", x: 1..9, add x to present / \"2\", x: in present, remove x from present (1 unread)"),
        ("It is guaranteed that at least one $x$ is written on it.", "Q: 1..9 / multiset present / repeat Q: / oneof: / \"1\", x: 1..9, add x to present / \"2\", x: in present, remove x from present (1 unread)"),
        ("It is guaranteed that the bag is not empty.", "Q: 1..9 / var size = 0 / repeat Q: / oneof: / \"1\", x: 1..9, size += 1 / \"2\", x: 1..9, require size >= 1, size -= 1 (1 unread)"),
    ]),
];

#[test]
fn a_promise_is_read_by_its_gist_and_quoted_while_a_word_is_left_over() {
    assert_all(GROUPS.iter().flat_map(|&(input, sample, cases)| {
        cases.iter().map(move |&(sentence, wanted)| {
            (summary(outline_of(&[(Role::Input, input), (Role::Input, sentence)], sample)), wanted, sentence)
        })
    }));
}

#[test]
fn a_promise_in_the_words_of_the_story_or_beside_the_output_is_quoted() {
    let input = (Role::Input, "The only line contains $n$ ($1 \\le n \\le 9$).");
    let promises = [
        (Role::Story, "Ann can always get home."),
        (Role::Output, "You may assume that an answer exists."),
        (Role::Notes, "It is guaranteed that Ann wins."),
    ];
    for promise in promises {
        assert_eq!(outline_of(&[promise, input], "3").unwrap().unread, [promise.1]);
    }
}

#[test]
fn limits_that_depend_on_a_type_give_the_widest_range_and_a_condition_each() {
    let limits = "$1 \\le H, W \\le 9$ ¶ $1 \\le T \\le 2$ ¶ If $T = 1$, then $1 \\le A \\le H$. ¶ If $T = 2$, then $1 \\le A \\le W$.";
    let outline =
        outline_of(&[(Role::Constraints, limits), (Role::Input, "PIC H W / T A")], "2 3 / 2 3").unwrap();
    assert!(summary(Some(outline)).contains("A: 1..max(H, W), require not (T == 1) or 1 <= A and A <= H"));
}
