//! Format files: what they mean, and what is said of a faulty one.

use super::support::{TEN, case, lines, parse};
use crate::format::{Format, limits};

fn error(source: &str) -> String {
    Format::parse("f.fmt", &lines(source)).map(|_| source).unwrap_err().to_string()
}

fn assert_errors(table: &[(&str, usize, &str)]) {
    for (source, line, words) in table {
        let error = error(source);
        assert!(
            error.contains(&format!("f.fmt:{line}:")) && error.contains(words),
            "{source:.80}\n{error:.400}"
        );
    }
}

#[test]
fn expressions_are_exact_and_bind_as_documented() {
    for (expression, value) in [
        ("2e5 + 1.5e6 + 200_000", "1900000"),
        ("-2^2", "-4"),
        ("2^3^2", "512"),
        ("2**3*2", "16"),
        ("1+2*3-(4-1)", "4"),
        ("-7/2", "-4"),
        ("7/-2", "-4"),
        ("-7%3", "2"),
        ("7%-3", "1"),
        ("min(3, 1, 2) + max(4, 5) + abs(-6)", "12"),
        ("2^126 - 1 + 2^126", "170141183460469231731687303715884105727"),
        ("len(s) + a[2] + b[0]", "15"),
        ("sum(a) * 100 + min(a) * 10 + max(a)", "613"),
        ("count(s, 'x') + count(a, 2)", "4"),
    ] {
        let format = parse(&format!("s: [x]{{3}}, a[i in 1..3]: i, b[i in 0..1]: 10+i / v: {expression}"));
        assert_eq!(case(&format, 0, 0, TEN), format!("xxx 1 2 3 10 11\n{value}\n"));
    }
}

#[test]
fn each_item_is_written_as_the_reference_says() {
    for (source, written) in [
        ("n m: 7 / n, m: 8", "7 7 / 8 8"),
        ("a < b < c: 1..3 / a > b: 1..2 / a >= b: 4", "1 2 3 / 2 1 / 4 4"),
        ("x: -0.5 decimals 3 / y: 2 decimals 0..6", "-0.500 / 2"),
        ("\"add\", c: [#], w: \"NO\" # a comment", "add # NO"),
        ("\"({x},{y})\": 4 / \"{h: 23}h{m: 59}\"", "(4,4) / 23h59"),
        ("\"a#b \\\" \\\\ \\{x}\", s: [\\]]{2}[é]", "a#b \" \\ {x} ]]é"),
        ("a[3]: 1..3 sorted distinct / p[1]: perm / q[1]: perm from 0", "1 2 3 / 1 / 0"),
        ("a[2][3]: 5 / g: grid 2 3 [.]", "5 5 5 / 5 5 5 / ... / ..."),
        ("g: grid 1 1 [.] once 'S' / x y: cell g 'S' / x y: cell g [S.] from 0", "S / 1 1 / 0 0"),
        ("graph 1 1, w: u+v / graph 1 1 from 0 / tree 1", "1 1 2 / 0 0"),
        ("n: 0, a[n]: 1..9 / b[n]: 1..9 / blank / n: 1", "0 /  /  / 1"),
        ("repeat i in 2..3: /   x: i / repeat 2 until \"0 0\": /   y: 1", "2 / 3 / 1 / 1 / 0 0"),
        (
            "repeat k in 1..3: /   if k == 1: /     \"a\" /   elif k == 2: /     \"b\" /   else: /     \"c\"",
            "a / b / c",
        ),
        ("oneof: /   a < b: 1..1 /   repeat 2: /     \"x\"", "x / x"),
        ("n: 1..9 / require not (n < 9 or n > 9) and n != 0", "9"),
        (
            "sum: 2 / tree[sum]: 3 / blank: 4, if: sum / repeat: 5, grid: 6 / x: grid",
            "2 / 3 3 / 4 2 / 5 6 / 6",
        ),
    ] {
        assert!(case(&parse(source), 0, 9, TEN) == lines(written), "{source}");
    }
}

#[test]
fn a_format_may_be_saved_with_tabs_and_carriage_returns() {
    let format = Format::parse("f.fmt", "n: 2\r\n\r\nrepeat n:  # twice\r\n\tx: 1\r\n").unwrap();
    assert_eq!(case(&format, 0, 0, TEN), "2\n1\n1\n");
}

#[test]
fn an_error_shows_the_line_with_a_mark_and_a_hint() {
    let expected = "\
`lenght` is not declared before this
 --> f.fmt:2:3
  |
2 | a[lenght]: 1..9
  |   ^^^^^^
  |
  = help: did you mean `length`?";
    assert_eq!(error("length: 1..9 / a[lenght]: 1..9"), expected);
}

#[test]
fn an_error_names_its_line_and_cause() {
    assert_errors(&[
        ("# nothing", 1, "describes no input"),
        ("n: 1..9 / m: 9..1", 2, "reversed"),
        ("c: [z-a]", 1, "reversed"),
        ("c: [a-z", 1, "no closing `]`"),
        ("n: 1..9 / a[2^127]: 1", 2, "overflows"),
        ("n: 1..1/0", 1, "division by zero"),
        ("n: 0..0.5", 1, "decimals 6"),
        ("n n: 1..9", 1, "declared twice"),
        ("repeat 2: /   x: 1..9 / y: 1..x", 3, "end of the block"),
        ("n: 1..9 /   m: 1..9", 2, "indentation"),
        ("repeat 2: /     a: 1 /   b: 1", 3, "indentation"),
        ("repeat 2: / a: 1", 1, "block is empty"),
        ("else: /   a: 1", 1, "follows no `if`"),
        ("repeat 1..5: /   a: 1", 1, "until eof"),
        ("repeat until eof: /   a: 1 / b: 1", 1, "more input follows"),
        ("repeat 2 sorted: /   a: 1", 1, "names to sort by"),
        ("repeat i in 1..2 sorted by a: /   a: 1", 1, "no counter"),
        ("n: 1..9 / repeat 2 distinct by n: /   a: 1", 2, "no value named `n`"),
        ("repeat 2 distinct by a: /   a[2]: 1..9", 1, "no arrays"),
        ("graph 3 3 acyclic", 1, "needs `directed`"),
        ("n: 1..9 / tree n: 1..9", 2, "items of an edge"),
        ("a < b > c: 1..9", 1, "all rise"),
        ("n: 1..9 / sum n <= 5", 2, "must follow a block"),
        ("repeat 2: /   n: 1..9 / sum m <= 5", 3, "`m` is not declared"),
        ("n: 1..9 / x y: cell n '.'", 2, "not a grid"),
        ("g: grid 2 2 [.#] / x: cell g '.'", 2, "two names"),
        ("g: grid 2 2 [.S] once 'S'", 1, "already allowed"),
        ("\"{a}{b}\": 1..99", 1, "cannot be told"),
        ("s: [a ]{1..5}, n: 1..9", 1, "must end its line"),
        ("n: 1..9 / require n", 2, "expected a condition"),
        ("w: \"a\" | \"b\" / require w == \"c\"", 2, "never"),
    ]);
}

#[test]
fn a_likely_slip_gets_a_hint() {
    assert_errors(&[
        ("n: 1..9 / x[n] y[n]: 1..9", 2, "repeat n:"),
        ("s: [a-z]+", 1, "{1..100}"),
        ("s: [a-z]{1,5}", 1, "{1..100}"),
        ("n m: 1..9 / require n > 1 && m > 1", 2, "write `and`"),
        ("n: 1..9 / a[2n]: 1..9", 2, "2*n"),
        ("n: 1..9 / a[1..n]: 1..9", 2, "a[i in 2..n]"),
        ("n: 1..9 / repeat n /   a: 1", 2, "ends with a colon"),
        ("n: 1..9 / repaet n: /   a: 1", 2, "`repeat`"),
        ("n: 1..9 / for i in 1..n: /   a: 1", 2, "repeat i in 1..n:"),
        ("1 <= n <= 100", 1, "n: 1..1e5"),
        ("p: perm", 1, "p[n]: perm"),
        ("repeat 2: /   s: [a]{1..5} / sum s <= 9", 3, "sum len(s)"),
    ]);
    let warnings: Vec<String> = parse("n: 1..9 / s[n]: [a-z]").warnings().collect();
    assert!(matches!(&warnings[..], [only] if only.contains("f.fmt:2:") && only.contains("s: [a-z]{n}")));
}

#[test]
fn a_format_past_a_limit_is_refused() {
    let nested: String = (0..=limits::NESTING).map(|depth| " ".repeat(depth) + "repeat 1:\n").collect();
    assert_errors(&[
        (&"blank\n".repeat(limits::FORMAT_BYTES), 1, "64 KiB"),
        (&format!("blank / \"{}\"", "{a".repeat(limits::LINE_BYTES)), 2, "8 KiB"),
        (&(nested + &" ".repeat(40) + "blank"), limits::NESTING + 1, "32 levels"),
        (&format!("n: {}1", "(".repeat(1000)), 1, "32 levels"),
        (&format!("n: {}1", "-".repeat(1000)), 1, "32 levels"),
        (&format!("n: 1 / m: n{}", "+n".repeat(1000)), 2, "256 operators"),
        (&"n: 1\n".repeat(limits::NAMES + 1), limits::NAMES + 1, "1000 names"),
        (&format!("n: 1{}", "|1".repeat(limits::OPTIONS)), 1, "256 alternatives"),
        (&format!("repeat 1: /   n: 1{}", " / sum n <= 1".repeat(limits::SUMS + 1)), 35, "32 `sum` lines"),
        ("x: 0..1 decimals 19", 1, "0..18"),
    ]);
}

#[test]
fn every_format_in_the_documentation_parses_and_generates() {
    let root = std::path::Path::new(env!("CARGO_MANIFEST_DIR"));
    let pages = root.join("docs").read_dir().unwrap().map(|entry| entry.unwrap().path());
    let pages = pages.chain([root.join("README.md")]).filter(|path| path.extension() == Some("md".as_ref()));
    let mut formats = 0;
    for page in pages.filter_map(|path| std::fs::read_to_string(path).ok()) {
        for block in page.split("```fmt\n").skip(1) {
            let source = block.split("```").next().unwrap();
            let format = Format::parse("block", source).unwrap_or_else(|error| panic!("{error}"));
            assert_eq!(format.warnings().next(), None);
            (0..40).for_each(|index| drop(case(&format, 0, index, TEN)));
            formats += 1;
        }
    }
    assert!(formats > 0);
}

#[test]
fn a_word_that_becomes_a_value_by_accident_is_warned_of_with_its_likely_meaning() {
    for (source, words) in [
        ("int n: 1..9", "leave out `int`"),
        ("long x: 1..9", "leave out `long`"),
        ("n: 1..9 / int a[n]: 1..9", "leave out `int`"),
        ("string s: [a-z]{1..9}", "leave out `string`"),
        ("n: 3..9 / polygon n, x y: 1..9", "write `polygon n simple"),
        ("n: 3..9 / points n, x y: 1..9", "write `repeat n:`"),
        ("n m: 3..9 / grahp n m, w: 1..9", "did you mean `graph`?"),
        ("n: 3..9 / Tree n, w: 1..9", "did you mean `tree`?"),
        ("n: 3..9 / distinct a[n]: 1..9", "a property follows"),
        ("w: \"d{x: 1..9}\" | \"none\"", "under `oneof:`"),
        ("a[2], b[2]: \"d{x}\"", "its bounds"),
    ] {
        let warnings: Vec<String> = parse(source).warnings().collect();
        assert!(matches!(&warnings[..], [only] if only.contains(words)), "{source}: {warnings:?}");
    }
    assert_errors(&[("long long x: 1..9", 1, "leave out `long`")]);
    for source in ["long lat: -90..90", "n: 1..9 / k n: 1..9", "prime: 2..9", "w: \"\\{x}\" | \"{}\""] {
        assert_eq!(parse(source).warnings().next(), None, "{source}");
    }
}
