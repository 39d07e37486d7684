//! Formats that are hard to generate from or to read: tight sums, crowded distinct values and ambiguity.

use std::cell::Cell;

use super::support::{TEN, case, numbers, parse};
use crate::format::{Draw, Format, GenerateError, Generated, extreme_cases};
use crate::model::{CaseIndex, Seed, Size};

fn on_upper_bounds(format: &Format, stop: &dyn Fn() -> bool) -> Result<Generated, GenerateError> {
    let mut rng = Seed(1).stream(CaseIndex(16));
    let mut draw = Draw::of_case(&mut rng, CaseIndex(16), Size::Max);
    // With any cap of its own, a draw leaves all the room to the first size.
    draw.caps.size = u64::MAX - 1;
    format.generate_until(&mut rng, &draw, stop)
}

/// The first number of a valid case on the upper bounds, and the warning about it.
fn reached(source: &str) -> (i64, Option<String>) {
    let format = parse(source);
    let Generated { case, shortfall } = on_upper_bounds(&format, &|| false).unwrap();
    let text = format.read_strictly(&case.input).unwrap().text;
    (numbers(text.lines().next().unwrap())[0], shortfall)
}

#[test]
fn distinct_repetitions_reach_their_bound_even_where_they_use_every_value() {
    assert_eq!(reached("n: 1..3e4 / repeat n distinct: /   x: 1..n"), (30_000, None));
    assert_eq!(reached("n: 1..120 / repeat n*n distinct by x y: /   x y: 1..n, z: 0..1"), (120, None));
    assert_eq!(reached("n: 1..2e4 / w[n]: [01]{1..14} distinct"), (20_000, None));
}

#[test]
fn two_counts_that_must_agree_do_not_hold_the_size_back() {
    let equal = "require count(s, 'A') == count(s, 'B')";
    assert_eq!(reached(&format!("n: 2..2e4 even / s: [AB]{{n}} / {equal}")), (20_000, None));
    assert_eq!(reached(&format!("n: 2..2e4 / s: [ABC]{{n}} / {equal}")), (20_000, None));
}

#[test]
fn cells_that_a_condition_names_do_not_hold_a_grid_back() {
    for grid in [
        "[#abc.] / require g[1][1] == '.' and g[n][1] == '.' / require g[1][n] == 'a' and g[n][n] == 'b'",
        "[#abc.] border '#' / require g[2][2] == 'c' and g[n-1][2] == 'a' and g[n-1][n-1] == '.'",
        "[#.] once 'S' / require g[1][1] != '#' and g[n][n] != '#' and g[1][n] != '#' and g[n][1] != '.'",
    ] {
        let format = parse(&format!("n: 4..120 / g: grid n n {grid}"));
        for index in extreme_cases().take(5) {
            let input = case(&format, 1, index.0, Size::Max);
            assert!(input.starts_with("120\n") && format.read_strictly(input.as_bytes()).is_ok(), "{grid}");
        }
    }
}

#[test]
fn a_bound_that_cannot_be_reached_is_approached_and_the_size_is_reported() {
    for (source, possible) in [
        ("n: 1..3e4 / repeat n distinct: /   s: [a-z0-9]{1..3e4} / sum len(s) <= 3e4", 10_456),
        ("n: 1..1e4 / repeat n: /   a b: 1..1e5 /   require a + b >= 10 / sum a <= 3e4 / sum b <= 3e4", 6000),
        ("n: 1..1e5 / repeat i in 1..n: /   k: i..1e5, a[k]: 1..9 / sum k <= 2e5", 631),
    ] {
        let (n, shortfall) = reached(source);
        assert!(4 * n >= possible, "{source}: {n}");
        assert!(shortfall.unwrap().starts_with(&format!("`n` reached only {n},")), "{source}");
    }
}

#[test]
fn a_sum_of_differences_is_met_with_many_tests_and_repetitions() {
    let format =
        parse("t: 1..1e4 / tests t: /   n: 1..1e5 /   repeat n: /     l < r: 1..1e9 /   sum r - l <= n");
    assert!((200..210).filter(|&index| case(&format, 1, index, TEN).lines().count() > 100).count() >= 5);
}

#[test]
fn a_format_that_has_given_one_case_never_fails_to_give_another() {
    // Only one draw in hundreds keeps to the sum, and no forecast can tell which.
    let format =
        parse("repeat 6: /   k[2]: 1..3 /   repeat i in 1..2: /     s: [ab]{k[i]} / sum len(s) <= 13");
    (0..40).for_each(|index| drop(case(&format, 1, index, TEN)));
}

#[test]
fn generating_asks_often_whether_to_stop_and_then_asks_no_more() {
    for source in [
        "n: 1..1e6 / repeat n: /   a b c d: -1e9..1e9 /   require a == c or b == d",
        "n: 1..1e7 / a[n]: 1..1e9",
        "n: 1..1e6 / repeat n distinct: /   x: 1..n",
        "n: 1e5 / p[n]: perm / require p[1] + p[2] == 2",
    ] {
        let asked = Cell::new(0);
        let stop = || asked.replace(asked.get() + 1) == 20;
        assert!(matches!(on_upper_bounds(&parse(source), &stop), Err(GenerateError::Stopped)), "{source}");
        assert_eq!(asked.get(), 21, "{source}");
    }
}

#[test]
fn an_impossible_format_is_refused_without_drawing_its_large_parts_again_and_again() {
    for source in
        ["n: 5e5 / tree n / x: 1..n / require x*x == n+1", "n: 1..1e6 / a[n]: 1..9 / require a[1] > a[1]"]
    {
        // The check is made once for a fixed amount of work, so it counts the work.
        let asked = Cell::new(0);
        let outcome = on_upper_bounds(&parse(source), &|| asked.replace(asked.get() + 1) > 500);
        assert!(matches!(outcome, Err(GenerateError::Impossible(_))), "{source}");
    }
}

#[test]
fn whatever_is_generated_from_an_ambiguous_format_is_read() {
    let either = "  oneof: /     x: 1..5 /     repeat 2: /       y: 1..5";
    for source in [
        format!("q: 1..100 / repeat q: / {either}"),
        format!("q: 1..100 / repeat q: / {either} / \"end\""),
        format!("repeat 3: /  q: 1..30 /  repeat q: / {either}"),
        "repeat 9: /   \"{a}{b}\": \"x\" | \"xx\"".into(),
        "a[9]: \"x\" | \"x x\"".into(),
    ] {
        let format = parse(&source);
        (14..20).chain(200..206).for_each(|index| drop(case(&format, 1, index, Size::Max)));
    }
    assert_eq!(reached(&format!("q: 1..1e4 / repeat q: / {either}")), (10_000, None));
}

#[test]
fn repetitions_of_free_size_all_reach_their_upper_bounds_or_the_case_says_why_not() {
    let letters = |source: &str| {
        let mut rng = Seed(1).stream(CaseIndex(16));
        let draw = Draw::of_case(&mut rng, CaseIndex(16), Size::Max);
        let Generated { case, shortfall } = parse(source).generate_until(&mut rng, &draw, &|| false).unwrap();
        (case.input.iter().filter(|byte| byte.is_ascii_lowercase()).count(), shortfall)
    };
    assert_eq!(letters("n: 1..1100 / repeat n: /   s: [a-z]{1..1000}"), (1_100_000, None));
    assert_eq!(letters("n: 1..1100 / s[n]: [a-z]{1..1000}"), (1_100_000, None));
    let (count, shortfall) = letters("n: 1e4 / repeat n: /   s: [a-z]{1..1e4}");
    assert!(count <= 1_000_000 && shortfall.unwrap().contains("add a `sum` line\n  f.fmt:2: repeat n:"));
}

#[test]
fn endpoints_that_use_every_value_once_take_work_in_proportion_to_their_number() {
    let polls = |n: u32| {
        let format = parse(&format!(
            "n: 1..{n} / set used / repeat n: /   l: 1..2*n not in used, add l to used, \
             r: l+1..2*n not in used, add r to used"
        ));
        let polls = Cell::new(0);
        let Generated { case, shortfall } =
            on_upper_bounds(&format, &|| polls.replace(polls.get() + 1) > 999).unwrap();
        assert!(shortfall.is_none() && format.read_strictly(&case.input).is_ok());
        polls.get()
    };
    let [few, many] = [1000, 4000].map(polls);
    assert!(many <= 5 * few, "{few} {many}");
}
