//! What is said of a slip in a format, of a promise that cannot be met, and of an input that breaks one.

use crate::format::Format;
use crate::format::tests::support::{TEN, lines, parse, try_case};

#[test]
fn a_slip_is_refused_with_what_was_likely_meant() {
    for (source, words) in [
        ("a[3]: 1..9 sorted descending", "did you mean `sorted desc`?"),
        ("a[3]: 1..9 decreasing", "did you mean `sorted desc`?"),
        ("a[3][3]: 1..9 symetric", "did you mean `symmetric`?"),
        ("a[3][3]: 1..9 all different", "all distinct"),
        ("a[3]: 1..9 symmetric", "for tables"),
        ("a[3][3]: 1..9 sorted symmetric", "about each row"),
        ("g: grid 3 3 [01] diag '0'", "did you mean `diagonal 0`?"),
        ("g: grid 3 3 [.] once 'S' symmetric", "twice"),
        ("a[3]: 1..9 / b: perm of a", "b[n]: perm of a"),
        ("n: 1..9 / b[n]: perm of n", "not an array"),
        ("a[3]: 1..9 / b[3]: permutation of a", "perm of"),
        ("c[4]: each 1..2 twice", "times 2"),
        ("s: [()]{4} ballanced", "did you mean `balanced`?"),
        ("s: [()<]{4} balanced", "in pairs"),
        ("s: [a-z()]{4} balanced", "other characters last"),
        ("s: [a-z]{4} palindromic", "did you mean `palindrome`?"),
        ("s: [1-9][0-9]{4} palindrome", "one class"),
        ("s: words [a-z]{1..9} up to 80", "upto 80"),
        ("s: word [a-z]{1..9} upto 80", "did you mean `words`?"),
        ("s: words [a-z]{1..9} upto 80, n: 1..9", "must end its line"),
        ("a[3]: 1..9 / require connected(a, 1)", "not a grid"),
        ("g: grid 3 3 [.#] / require connected(g)", "connected(g, [.SG])"),
        ("graph 3 2 forrest", "did you mean `forest`?"),
        ("graph 3 3 strong", "did you mean `strongly connected`?"),
        ("graph 3 3 reachable 1", "reachable from 1"),
        ("graph 3 3 reachable from 0", "from 0 from 0"),
        ("graph 3 3 acyclic", "write `forest`"),
        ("graph 3 3 strongly connected ordered", "has cycles"),
        ("tree 3 sorted", "did you mean `ordered`?"),
        ("p[3]: parents", "parents root 0"),
        ("p[3]: parent root 0", "did you mean `parents`?"),
        ("p[3]: parents root 2", "root 1 omitted"),
        ("p[3]: parents root 1 ommited", "did you mean `omitted`?"),
        ("polygon 3 convex clockwise, x y: 0..9", "did you mean `cw`?"),
        ("polygon 3 convex cw ccw, x y: 0..9", "does not go with"),
        ("polygon 3 convex", "x y: -1e9..1e9"),
        ("polygon 3 convex, x < y: 0..9", "plain range"),
        ("polygon 3 convex, x y: 0..1e19", "4e18"),
    ] {
        let error = Format::parse("f.fmt", &lines(source)).map(drop).unwrap_err().to_string();
        assert!(error.contains(words), "{source}\n{error}");
    }
}

#[test]
fn the_new_words_are_still_names_and_plain_braces_still_text() {
    for (source, input) in [
        ("polygon n: 1..9", "1 2"),
        (
            "words each parents connected: 1..9 / a[2]: words..each / b[2]: each..parents / c[2]: parents..9 / require connected > 0",
            "1 2 3 4 / 1 2 / 2 3 / 3 9",
        ),
        ("words[2]: 1..9 / x: words[1]..9", "1 2 / 3"),
        ("\"{a:\", n: 1..9, \"}\"", "{a: 1 }"),
        ("a[2]: [ab]{2} distinct", "aa bb"),
    ] {
        assert!(parse(source).read_strictly(lines(input).as_bytes()).is_ok(), "{source}");
    }
}

#[test]
fn a_promise_that_cannot_be_met_names_its_line_and_the_reason() {
    for (source, words) in [
        ("n: 5..9 / s: [()]{2*n+1} balanced", "come in pairs"),
        ("n: 5..9 / s: [abc]{n} distinct", "too few characters"),
        ("n: 1..4 / s: words [a]{5..9} upto n", "no word fits"),
        ("a[3]: 1..9 / b[4]: perm of a", "3 values do not fill 4 places"),
        ("n: 1..9 / c[3*n]: each 1..n times 2", "do not fill"),
        ("n: 1..9 / a[n][n+1]: 1..9 symmetric", "is square"),
        ("n: 4..9 / a[n][n]: 1..9 all distinct", "distinct values are needed"),
        ("n: 1..1e5 / graph n n forest", "at most"),
        ("n: 2..1e5 / graph n n-1 strongly connected", "at least"),
        ("n: 2..9 / graph n n reachable from 10", "no vertex 10"),
        ("n: 1..2 / polygon n simple, x y: 0..9", "at least 3 vertices"),
        ("n: 1000..1e5 / polygon n convex, x y: 0..100", "too little room"),
        ("g: grid 9 9 [.#] / require connected(g, 'S')", "requirement"),
    ] {
        let error = try_case(&parse(source), 0, 0, TEN).unwrap_err().to_string();
        assert!(error.contains(words) && error.contains("f.fmt:2:"), "{source}\n{error}");
    }
}

#[test]
fn an_input_that_breaks_a_promise_is_told_where_and_how() {
    for (source, input, message) in [
        ("a[2]: 1..9 sorted desc", "1 2", "1: a[2] is `2`, but the elements must never rise"),
        (
            "a[2]: 1..9 / b[2]: perm of a",
            "1 2 / 2 2",
            "2: expected an element of a that is not used up for b[2]",
        ),
        ("s: [()]{4} balanced", "())(", "1: s is not balanced: nothing matches the `)` at position 3"),
        ("s: [ab]{3} palindrome", "abb", "1: s is no palindrome: its characters 1 and 3 differ"),
        ("a[2][2]: 0..9 symmetric", "0 1 / 2 0", "2: a[2][1] differs from a[1][2]"),
        ("g: grid 2 2 [.#] border '#'", "## / #.", "2: row 2 of g holds `.` on the border"),
        ("g: grid 2 2 [01] diagonal '0'", "01 / 11", "2: row 2 of g holds `1` on the diagonal"),
        ("graph 3 2 forest", "1 2 / 2 1", "2: the edge 2 1 closes a cycle"),
        ("graph 2 2 strongly connected", "1 2 / 1 2", "2: vertex 1 cannot be reached from vertex 2"),
        ("p[3]: parents root 0", "0 3 2", "1: p makes vertex 2 its own ancestor"),
        (
            "polygon 4 simple, x y: 0..9",
            "0 0 / 1 1 / 1 0 / 0 1",
            "3: vertex 3 starts an edge that meets the one from vertex 1",
        ),
        ("polygon 4 convex, x y: 0..9", "0 0 / 4 0 / 1 1 / 0 4", "3: vertex 3 points inwards"),
        ("polygon 3 convex ccw, x y: 0..9", "0 0 / 0 1 / 1 0", "1: the polygon runs clockwise"),
    ] {
        let error = parse(source).read(lines(input).as_bytes()).map(drop).unwrap_err().to_string();
        assert!(error.starts_with(message), "{source}\n{error}");
    }
}
