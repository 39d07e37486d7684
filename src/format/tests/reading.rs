//! Reading inputs, leniently and strictly.

use super::support::{TEN, case, lines, parse};
use crate::shrink::tests::auditor::{erratic, shrink};

#[test]
fn an_input_is_read_in_any_layout_and_spelling() {
    for (source, input, written) in [
        ("n: 0..9 / a[n]: -9..9", "\u{feff} 3\r\n\r\n007\t+5\n-0", "3 / 7 5 0"),
        ("a[4]: -9..9 decimals 2", "1 .5 -2. 0.2500", "1.00 0.50 -2.00 0.25"),
        ("\"({x},{y})\": 1..9", " ( 1 ,\n2 ) ", "(1,2)"),
        ("n: 1..9 / s: [a-z ]{1..9} / m: 1..9", "1\r\nab  c \r\n2", "1 / ab  c / 2"),
        ("n: 1..9 / s: [a-z]{0..9} / m: 1..9", "1\n\n2\n", "1 /  / 2"),
        ("repeat until eof: /   a: 0..9", "1 2\n\n3\n\n", "1 / 2 / 3"),
        ("repeat until \"0 0\": /   a b: 0..9", "0 1 0\n0", "0 1 / 0 0"),
        ("w: \"a\" | \"ab\" | 1..5 / v: \"a\" | \"ab\" | 1..5", "ab 03", "ab / 3"),
        ("oneof: /   a: 1..9 /   a b: 1..9 / \"end\"", "1 2 end", "1 2 / end"),
        ("repeat 2: /   oneof: /     a b: 1..9 /     a: 1..9", "1 2", "1 / 2"),
        ("repeat 2: /   oneof: /     \"1\", a: 1..9 /     \"12\", a: 1..9", "12 1 1 2", "12 1 / 1 2"),
        ("graph 2 2 directed simple connected", "1 2 2 1", "1 2 / 2 1"),
        ("graph 3 2 directed connected", "1 2 3 2", "1 2 / 3 2"),
        ("graph 2 3", "1 1 1 2 1 2", "1 1 / 1 2 / 1 2"),
        ("repeat 2: /   a: -9..9 / sum a <= 0", "5 -5", "5 / -5"),
    ] {
        let reading = parse(source)
            .read(input.as_bytes())
            .map(|reading| reading.text)
            .map_err(|error| error.to_string());
        assert!(reading == Ok(lines(written)), "{source} {reading:?}");
    }
}

#[test]
fn an_invalid_input_is_refused_with_its_line_its_fault_and_the_rule() {
    for (source, input, line, words, rule) in [
        ("n: 1..9 / a[n]: 1..5", "2 / 1 6", 2, "a[2] is 6, but must be in 1..5", 2),
        ("n: 1..9 / a[n]: 1..5", "3 / 1 2 /  / ", 2, "found the end of the input", 2),
        ("n: 1..9", "1.5", 1, "expected an integer for n, found `1.5`", 1),
        ("n: 1..9", "1000000000000000000000000000000000000000000", 1, "a number in 1..9", 1),
        ("x: 0..1 decimals 2", "0.125", 1, "at most 2 decimals", 1),
        ("l < r: 1..9", "4 4", 1, "r is 4, but must be in 5..9", 1),
        ("a != b != c: 1..3", "1 2 1", 1, "c is 1, but must be in 3", 1),
        ("w: \"YES\" | \"NO\"", "NOT", 1, "YES | NO", 1),
        ("\"add\", x: 1..9", "added 1", 1, "expected `add`", 1),
        ("s: [a-c]{2..3}", "abd", 1, "`d`", 1),
        ("s: [a-c]{2..3}", "abca", 1, "has 4 characters", 1),
        ("s: [1-9][0-9]{0..3}", "01", 1, "does not match", 1),
        ("a[3]: 1..9 sorted", "1 3 2", 1, "sorted", 1),
        ("repeat 2 distinct by x: /   x y: 1..9", "1 2 / 1 3", 2, "distinct", 1),
        ("repeat 3 sorted by y x: /   x y: 1..9", "9 1 / 2 3 / 1 3", 3, "sorted", 1),
        ("repeat 2 sorted by s: /   s: [a-z]{1..9}, x: 1..9", "ab 1 / a 2", 2, "sorted", 1),
        ("p[3]: perm", "1 3 1", 1, "distinct", 1),
        ("p[i in 2..4]: 1..i-1", "1 3 1", 1, "p[3] is 3", 1),
        ("a[2][2]: 0..1", "0 0 / 2 0", 2, "a[2][1] is 2", 1),
        ("g: grid 2 2 [.#]", ".. / ...", 2, "row 2 of g has 3", 1),
        ("g: grid 2 2 [.#] once 'S'", "S. / .S", 2, "a second `S`", 1),
        ("g: grid 2 2 [.#] once 'S'", ".. / ..", 2, "holds no `S`", 1),
        ("g: grid 1 2 [.#] / x y: cell g '.'", ".# / 1 2", 2, "holds `#`", 2),
        ("tree 4", "1 2 / 2 1 / 3 4", 2, "closes a cycle", 1),
        ("graph 3 2 simple", "1 2 / 2 1", 2, "repeated", 1),
        ("graph 3 2 simple", "1 1 / 2 1", 1, "loop", 1),
        ("graph 3 2 connected", "1 2 / 2 1", 2, "not connected", 1),
        ("graph 3 3 bipartite", "1 2 / 2 3 / 3 1", 3, "odd cycle", 1),
        ("tree 3 rising", "1 2 / 3 2", 2, "lower end first", 1),
        ("graph 2 2 directed acyclic", "1 2 / 2 1", 2, "has a cycle", 1),
        ("graph 2 1 from 0", "1 2", 1, "v is 2", 1),
        ("repeat 3 distinct: /   a: 1..9", "1 / 2 / 01", 3, "repeats an earlier", 1),
        ("repeat 1..2 until eof: /   a: 1..9", "1 / 2 / 3", 3, "after 2 repetitions", 1),
        ("repeat until \"0\": /   a: 1..9", "1 / 2", 2, "closing line `0`", 1),
        ("oneof: /   \"a\", x: 1..5 /   \"b\", y: 1..5", "b 6", 1, "y is 6", 3),
        ("oneof: /   \"a\", x: 1..5 /   \"b\", y: 1..5", "c 1", 1, "no alternative", 1),
        ("n m: 1..9 / require n * m <= 9 / k: 1", "4 3 / 1", 1, "n = 4, m = 3", 2),
        ("repeat 3: /   n: 1..9 / sum n <= 9", "5 / 5 / 1", 2, "limit of 9", 3),
        ("n: 1..1e18 / a[n]: 1..9", "1000000000000 / 1", 1, "larger than the limit", 2),
        ("n: 1..1e18 / repeat n: /   blank", "1000000000000", 1, "larger than the limit", 2),
        ("n: 1..1e38 / m: 1..n*n", "100000000000000000000 / 1", 1, "overflows", 2),
    ] {
        let error = parse(source).read(lines(input).as_bytes()).err().expect(source);
        let is_named = error.rule.as_ref().is_some_and(|named| named.starts_with(&format!("f.fmt:{rule}: ")));
        assert!(error.line == line && error.message.contains(words) && is_named, "{source}\n{error}");
    }
}

#[test]
fn text_after_the_input_is_refused() {
    let error = parse("n: 1..9").read(b"1\n\n2\n").err().unwrap();
    assert_eq!(error.to_string(), "3: expected the end of the input, found `2`");
}

#[test]
fn strict_reading_names_the_first_departure_from_the_layout() {
    let format = parse("n: 1..9 / a[n]: 0..9");
    for (input, line, found) in [
        ("2\r\n1 2\r\n", 1, "a carriage return"),
        ("2 1 2\n", 1, "a space"),
        ("2\n1  2\n", 2, "a space"),
        ("2\n1 2 \n", 2, "a space"),
        ("2\n1\t2\n", 2, "a tab"),
        ("2\n01 2\n", 2, "`0`"),
        ("2\n1 2", 2, "the end of the file"),
        ("2\n1 2\n\n", 3, "a line end"),
        ("\u{feff}2\n1 2\n", 1, "a byte-order mark"),
    ] {
        let error = format.read_strictly(input.as_bytes()).err().unwrap();
        assert!(error.line == line && error.message.contains(&format!("found {found}")), "{error}");
    }
}

#[test]
fn a_reading_counts_values_and_tests() {
    let format = parse("t: 1..9 / tests t: /   \"go\", s: [a-z]{1..9}");
    let reading = format.read(b"2 go ab go cde").unwrap();
    assert_eq!((reading.values, reading.tests), (8, 2));
}

#[test]
fn a_long_run_of_empty_lines_is_crossed_once() {
    let input = "\n".repeat(500_000) + "end\n";
    let format = parse("repeat 500000: /   s: [a]{0..1} / \"end\"");
    assert_eq!(format.read(input.as_bytes()).unwrap().text, input);
}

#[test]
fn ambiguous_alternatives_do_not_take_exponential_time() {
    let format = parse("repeat 200: /   oneof: /     a: 1..9 /     a b: 1..9 / \"end\"");
    assert!(format.read("1 ".repeat(300).as_bytes()).is_err());
}

#[test]
fn keys_are_the_values_named_even_where_a_sum_follows_the_block() {
    let format = parse("n: 1..5 / repeat n sorted distinct by id: /   w: 1..9, id: 1..9 / sum w <= 100");
    let is_valid = |input| format.read(lines(input).as_bytes()).is_ok();
    assert_eq!(["2 / 1 1 / 1 2", "2 / 1 1 / 2 1", "2 / 1 2 / 2 1"].map(is_valid), [true, false, false]);
}

#[test]
fn text_with_values_in_it_may_be_the_kind_of_a_value_an_array_or_a_table() {
    for (source, valid, invalid) in [
        ("a[2]: \"d{x: 3..10}\"", "d3 d7", "d3 d2"),
        (
            "n: 0..3, a[n]: \"({x: 1..3},{s: [ab]{1..2}})\" distinct, \"end\"",
            "2 (1,a) (1,ab) end",
            "2 (1,a) (1,a) end",
        ),
        ("a[2][2]: \"{x: 1..9}%\" / \"end\"", "1% 2% / 3% 4% / end", "1% 2% / 3% / end"),
        ("die: \"d{x: 3..10}\" / y: 1..x", "d3 / 3", "d3 / 4"),
    ] {
        let format = parse(source);
        assert!(format.read_strictly(lines(valid).as_bytes()).is_ok(), "{source}");
        assert!(format.read(lines(invalid).as_bytes()).is_err(), "{source}");
        (0..20).for_each(|index| drop(shrink(&format, &case(&format, 1, index, TEN), &erratic(30))));
    }
}
