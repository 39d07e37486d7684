//! Each kind of edit, on an input that needs it. Random searches are off, so none can stand in.

use crate::format::tests::support::{lines, numbers, parse};
use crate::shrink::tests::auditor::{edit_only, is_smaller, shrink};

fn assert_shrinks(source: &str, input: &str, fails: impl Fn(&str) -> bool, minimum: &str) {
    assert!(fails(&lines(input)));
    assert_eq!(edit_only(&parse(source), &lines(input), &fails, 20_000).text, lines(minimum));
}

fn on_numbers(fails: impl Fn(&[i64]) -> bool) -> impl Fn(&str) -> bool {
    move |input| fails(&numbers(input))
}

#[test]
fn smaller_means_fewer_values_and_then_simpler_ones_the_earlier_first() {
    let format = parse("n: 0..9, a[n]: -99..99, s: [ba]{1..9}");
    let ascending = ["0 b", "0 a", "0 bb", "1 0 b", "1 1 b", "1 -1 b", "1 99 b", "2 0 9 b", "2 1 0 b"];
    assert!(ascending.is_sorted_by(|a, b| is_smaller(&format, a, b) && !is_smaller(&format, b, a)));
    assert_shrinks("a: -9..-3, b: 4..9, w: \"up\" | \"down\"", "-7 8 down", |_| true, "-3 4 up");
}

#[test]
fn a_position_leaves_every_array_that_shares_its_count() {
    let fails =
        on_numbers(|case| (1..=case[0] as usize).any(|at| [case[at], case[at + case[0] as usize]] == [7, 8]));
    assert_shrinks("n: 1..9 / a[n]: 1..9 / b[n]: 1..9", "4 / 1 2 7 3 / 4 5 8 6", fails, "1 / 7 / 8");
}

#[test]
fn an_index_follows_its_element() {
    let fails = on_numbers(|case| case[case[case.len() - 1] as usize] == 77 && case[case[0] as usize] == 55);
    assert_shrinks("n: 1..9 / a[n]: 1..99 / i: 1..n", "6 / 1 2 3 77 4 55 / 4", fails, "2 / 77 55 / 1");
}

#[test]
fn an_index_near_the_limit_of_arithmetic_does_not_overflow() {
    let format = parse("n: 1..9, top: 0..2^126-1+2^126 / x[n]: 0..top");
    let input = format!("2 {0}\n0 {0}\n", i128::MAX);
    assert_eq!(edit_only(&format, &input, &|_| false, 200).text, input);
}

#[test]
fn a_cell_follows_its_row_and_column() {
    let fails = |input: &str| {
        let (rows, cell): (Vec<_>, _) = (input.lines().collect(), numbers(input.lines().last().unwrap()));
        rows[cell[0] as usize][cell[1] as usize..].starts_with('#')
    };
    let source = "n m: 1..9 / g: grid n m [.#] / x y: cell g '.'";
    assert_shrinks(source, "3 4 / #... / ...# / .#.. / 2 3", fails, "1 2 / .# / 1 1");
}

#[test]
fn a_path_is_contracted_between_the_vertices_that_matter() {
    let fails = on_numbers(|case| {
        let [.., u, v] = *case else { unreachable!() };
        u != v && case[u as usize] == 5 && case[v as usize] == 6
    });
    let input = "5 / 0 6 0 0 5 / 5 1 / 1 3 / 3 4 / 4 2 / 5 2";
    assert_shrinks("n: 1..9 / a[n]: 0..9 / tree n / u v: 1..n", input, fails, "2 / 5 6 / 1 2 / 1 2");
}

#[test]
fn values_that_depend_on_each_other_go_down_together() {
    let source = "a b: 0..1e9";
    assert_shrinks(source, "9876 9876", on_numbers(|v| v[0] == v[1] && v[0] > 40), "41 41");
    assert_shrinks(source, "70000 53456", on_numbers(|v| v[0] + v[1] == 123_456), "0 123456");
    assert_shrinks(source, "900000 912345", on_numbers(|v| v[1] - v[0] == 12_345), "0 12345");
}

#[test]
fn positions_are_mirrored_while_a_time_stays() {
    let fails = on_numbers(|v| v[0].abs() == 5 && v[1..] == [2 * v[0], 3 * v[0], 7]);
    assert_shrinks("x y z: -99..99, t: 1..99", "-5 -10 -15 7", fails, "5 10 15 7");
}

#[test]
fn reals_lose_their_decimals_before_they_go_down() {
    let on_reals = |fails: fn(&[f64]) -> bool| {
        move |input: &str| {
            fails(&input.split_whitespace().map(|real| real.parse().unwrap()).collect::<Vec<_>>())
        }
    };
    let chances = on_reals(|p| p[0] * (1.0 - p[0]) * p[1] > 1e-6);
    assert_shrinks("p q: 0..1 decimals 0..6", "0.004172 0.707478", chances, "0.1 1");
    let in_ratio = on_reals(|x| x[0] < 0.0 && (x[1] / x[0] + 3.0).abs() < 1e-9);
    assert_shrinks("x y: -99..99 decimals 0..4", "-0.001 0.003", in_ratio, "-1 3");
    assert_shrinks("x: 0..9 decimals 4", "3.1416", on_reals(|x| x[0] > 3.125 && x[0] < 3.19), "3.1300");
    assert_shrinks(
        "x: 0.001..0.999 decimals 3, y: -7.5..-0.25 decimals 2",
        "0.004 -0.31",
        |_| true,
        "0.100 -1.00",
    );
}

#[test]
fn a_required_total_follows_the_elements_or_they_make_it_up() {
    let has_77 = |skipped: usize| on_numbers(move |case| case[skipped..].contains(&77));
    assert_shrinks(
        "n s: 1..1e6 / a[n]: 1..1e5 / require sum(a) == s",
        "3 9077 / 4000 77 5000",
        has_77(2),
        "1 77 / 77",
    );
    assert_shrinks(
        "n: 1..9 / a[n]: -999..999 / require sum(a) == 0",
        "4 / 500 77 -900 323",
        has_77(1),
        "2 / 77 -77",
    );
}

#[test]
fn brackets_that_are_far_apart_go_together() {
    let source = "s: [()x]{1..20} / require count(s, '(') == count(s, ')')";
    assert_shrinks(source, "(xxx)", |input| input.contains("xxx"), "xxx");
}

#[test]
fn a_tall_table_is_laid_on_its_side() {
    let fails = on_numbers(|case| {
        case[2..].iter().filter(|&&cell| cell == 1).count() == 6 && case[0].min(case[1]) > 1
    });
    assert_shrinks("n m: 1..9 / a[n][m]: 0..1", "3 2 / 1 1 / 1 1 / 1 1", fails, "2 3 / 1 1 1 / 1 1 1");
}

#[test]
fn shrinking_stops_when_the_oracle_says_so() {
    let shrunk = edit_only(&parse("a[9]: 0..99"), "9 9 9 9 9 9 9 9 9\n", &|_| false, 3);
    assert!((1..=3).contains(&shrunk.runs));
}

#[test]
fn the_least_input_is_recognised_and_no_other_is_taken_for_it() {
    for (source, least, others) in [
        ("n: 1..9 / a[n]: -5..5", "1 / 0", ["1 / 1", "2 / 0 0"]),
        ("n: 2..9 / tree n / l < r: 1..n", "2 / 1 2 / 1 2", ["2 / 2 1 / 1 2", "3 / 1 2 / 1 3 / 1 2"]),
        ("n: 2..9 / p[n]: perm / s: [ab]{1..n}", "2 / 1 2 / a", ["2 / 2 1 / a", "2 / 1 2 / aa"]),
        ("oneof: /   \"a\", x: 0..1 /   \"b\", y z: 0..1", "a 0", ["a 1", "b 0 0"]),
    ] {
        let format = parse(source);
        assert!(format.is_least(&lines(least)), "{source}");
        assert!(!others.iter().any(|other| format.is_least(&lines(other))), "{source}");
        assert_eq!(shrink(&format, &lines(least), &|_| true).runs, 0);
    }
    // Every value is on its lower bound here, and yet a shorter input exists.
    assert!(!parse("n: 1..3 / a[4-n]: 0").is_least(&lines("1 / 0 0 0")));
    assert!(!parse("oneof: /   \"a\", \"a\", \"a\" /   \"b\", y: 0..1").is_least("a a a\n"));
    let mut narrowed = parse("n: 1..9 / a[n]: 0");
    narrowed.narrow(&"n=3".parse().unwrap()).unwrap();
    assert!(narrowed.is_least(&lines("1 / 0")) && !narrowed.is_least(&lines("3 / 0 0 0")));
}
