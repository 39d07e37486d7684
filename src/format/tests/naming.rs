//! The values that a checker function is given, by name.

use serde_json::json;

use crate::format::Format;

fn tests_of(format: &str, input: &str) -> serde_json::Value {
    let tests = Format::parse("a.fmt", format).unwrap().tests(input.as_bytes()).unwrap();
    serde_json::from_str(&serde_json::to_string(&tests).unwrap()).unwrap()
}

#[test]
fn each_construct_gives_its_values_under_their_names() {
    let format = "n: 1..9, x: 0..1 decimals 2, s: [0-9]{1..5}, d: \"L\" | \"R\"\na[n]: 0..9\nb[2][n]: 0..9\n\
                  g: grid 2 n [.#]\ntree n, w: 1..9\n";
    let input = "2 0.5 007 R\n3 4\n1 2\n3 4\n.#\n#.\n2 1 7\n";
    let names = json!({"n": 2, "x": 0.5, "s": "007", "d": "R", "a": [3, 4], "b": [[1, 2], [3, 4]],
        "g": [".#", "#."], "edges": [[2, 1, 7]], "u": [2], "v": [1], "w": [7]});
    assert_eq!(tests_of(format, input)[0]["names"], names);
}

#[test]
fn a_second_graph_has_its_own_edges() {
    let names = &tests_of("tree 2\ntree 2\n", "1 2\n2 1\n")[0]["names"];
    assert_eq!((&names["edges"], &names["edges2"]), (&json!([[1, 2]]), &json!([[2, 1]])));
}

#[test]
fn a_sum_line_hides_no_test_and_no_name() {
    let format = "t: 1..9\ntests t:\n  n: 1..9\n  repeat n:\n    repeat 2:\n      x: 0..9\n    sum x <= 9\nsum n <= 9\n";
    let expected = json!([
        {"text": "1\n3\n4\n", "names": {"t": 2, "n": 1, "x": [[3, 4]]}},
        {"text": "1\n0\n9\n", "names": {"t": 2, "n": 1, "x": [[0, 9]]}},
    ]);
    assert_eq!(tests_of(format, "2\n1\n3\n4\n1\n0\n9\n"), expected);
}

#[test]
fn each_test_has_its_own_text_and_a_list_for_each_name_in_a_repeat() {
    let format = "t: 1..9\ntests t:\n  q: 0..9\n  repeat q:\n    oneof:\n      \"+\", x: 1..9\n      \"?\", l r: 1..9\n";
    let expected = json!([
        {"text": "2\n? 1 2\n+ 5\n", "names": {"t": 2, "q": 2, "x": [null, 5], "l": [1, null], "r": [2, null]}},
        {"text": "0\n", "names": {"t": 2, "q": 0, "x": [], "l": [], "r": []}},
    ]);
    assert_eq!(tests_of(format, "2\n2\n? 1 2\n+ 5\n0\n"), expected);
}
