//! `--size`, `--set`, the cases on the bounds, and the packing of tests.

use super::support::{Holds, TEN, case, lines, numbers, parse, try_case};
use crate::edit::{first_tests, single_tests};
use crate::format::{Format, Narrowing, extreme_cases};
use crate::model::Size;

/// The least and the greatest that the number at a position comes to.
fn span(format: &Format, position: usize, size: Size) -> (i64, i64) {
    let at = |index| case(format, 1, index, size).split_whitespace().nth(position).unwrap().parse().unwrap();
    (0..200).map(at).fold((i64::MAX, i64::MIN), |(lo, hi), value| (lo.min(value), hi.max(value)))
}

fn narrowed(source: &str, narrowing: &str) -> Format {
    let mut format = parse(source);
    format.narrow(&narrowing.parse().unwrap()).unwrap();
    format
}

#[test]
fn sizes_keep_to_the_cap_or_their_lower_bound_and_values_do_not() {
    for (source, position, expected) in [
        ("n: 1..1e5 / a[2*n]: 1..9", 0, (1, 10)),
        ("n: 50..1e5 / a[n]: 1..9", 0, (50, 50)),
        ("n: 1..1e5, k: 1..1e9 / a[n]: 1..k", 1, (1, 1_000_000_000)),
        ("k: 1..1e5, n: k..1e5 / a[n]: 1..9", 1, (1, 10)),
        ("k <= n: 1..1e5 / a[n]: 1..9", 1, (1, 10)),
        ("k: 1..1e5, n: 1..1e5 / require k <= n / a[n]: 1..9", 1, (1, 10)),
        ("n m: 1..1e5 / g: grid n m [.#]", 1, (1, 10)),
        ("n: 1..1e5, m: 0..1e5 / graph n m", 1, (0, 100)),
        ("n: 1..1e5, m: 0..1e5 / graph n m simple", 1, (0, 45)),
        ("s: [a]{1..1e5} / n: len(s)", 1, (1, 10)),
        ("k[2]: 1..1e5 / a[k[1]]: 1..9", 0, (1, 10)),
        ("n: 1..1e5, s: 1..1e9 / a[n]: 1..9 / require sum(a) == s", 0, (1, 10)),
        ("n: 1..1e5 / require n > 30 / a[n]: 1..9", 0, (31, 31)),
    ] {
        let got = span(&parse(source), position, TEN);
        assert!(got == expected, "{source} {got:?}");
    }
    let format = parse("repeat until eof: /   a: 1..9");
    let most = |size| (0..200).map(|index| case(&format, 1, index, size).lines().count()).max();
    assert_eq!((most(TEN), most(Size::Max)), (Some(10), Some(100)));
}

#[test]
fn the_first_cases_are_small_in_size_and_value() {
    let format = parse("n: 1..1e5 / a[n]: -1e9..1e9");
    let early = (0..20).flat_map(|seed| (0..4).map(move |index| (seed, index)));
    assert!(
        early
            .flat_map(|(seed, index)| numbers(&case(&format, seed, index, Size::Max)))
            .all(|value| value.abs() < 10)
    );
}

#[test]
fn some_cases_have_every_size_on_its_lower_bound_and_one_is_all_zeros() {
    let format = parse("repeat 4: /   n: 1..1e5, a[n]: -1e9..1e9");
    for seed in 0..10 {
        let cases = (20..300).map(|index| numbers(&case(&format, seed, index, TEN)));
        let least: Vec<_> = cases.filter(|case| case.len() == 8).collect();
        assert!(least.contains(&[1, 0].repeat(4)));
        assert!(least.iter().flatten().any(|value| value.abs() > 1000));
    }
}

#[test]
fn some_extreme_case_sits_exactly_on_the_upper_bounds() {
    let table: [(&str, Holds); 7] = [
        ("n: 1..5000 / a[n]: 1..1e9", |case| {
            case[0] == 5000 && case[1..].iter().all(|&a| a == 1_000_000_000)
        }),
        ("n: 1..500, m: 0..3000 / graph n m simple connected", |case| case[..2] == [500, 3000]),
        ("n m: 1..5000 / require n * m <= 1e4 / a[n][m]: 0..1", |case| case[0] * case[1] == 10_000),
        ("n m: 1..5000 / require n + m <= 6000 / a[n]: 0, b[m]: 0", |case| case[0] + case[1] == 6000),
        ("t: 1..500 / tests t: /   n: 1..3000 /   a[n]: 0 / sum n <= 3000", |case| case[..2] == [1, 3000]),
        ("t: 1..500 / tests t: /   n: 1..3000 /   a[n]: 0 / sum n <= 3000", |case| {
            case[0] == 500 && case.len() == 3501
        }),
        ("t: 1..10 / tests t: /   n: 1..1000 /   a[n]: 0", |case| case.len() == 10_011),
    ];
    for (source, holds) in table {
        let format = parse(source);
        for seed in 0..5 {
            assert!(
                extreme_cases().any(|index| holds(&numbers(&case(&format, seed, index.0, Size::Max)))),
                "{source} {seed}"
            );
        }
    }
}

#[test]
fn sizes_that_compete_each_get_all_the_room_and_an_even_share_of_it() {
    let table: [(&str, [&[i64]; 3]); 6] = [
        ("n m: 1..1e4 / require n * m <= 1e4 / a[n][m]: 0", [&[10_000, 1], &[100, 100], &[1, 10_000]]),
        ("n: 2..5000, m: 2..1e4/n / a[n][m]: 0", [&[5000, 2], &[100, 100], &[2, 5000]]),
        (
            "n m: 1..5000 / require n + m <= 6000 / a[n]: 0, b[m]: 0",
            [&[5000, 1000], &[3000, 3000], &[1, 5000]],
        ),
        (
            "t: 1..9 / tests t: /   n m: 1..900 /   a[n][m]: 0 / sum n*m <= 900",
            [&[1, 900, 1], &[1, 30, 30], &[1, 1, 900]],
        ),
        (
            "n m k: 1..1000 / require n * m * k <= 1000 / a[n]: 0, b[m]: 0, c[k]: 0",
            [&[1000, 1, 1], &[10, 10, 10], &[1, 1, 1000]],
        ),
        (
            "n m: 1..900, q: 1..n*m / require n * m <= 900 / a[n][m]: 0 / b[q]: 0",
            [&[900, 1, 900], &[30, 30, 900], &[1, 900, 900]],
        ),
    ];
    for (source, starts) in table {
        let format = parse(source);
        let cases = Vec::from_iter(extreme_cases().map(|it| numbers(&case(&format, 1, it.0, Size::Max))));
        for start in starts {
            assert!(cases.iter().any(|case| case.starts_with(start)), "{source}: {start:?}");
        }
    }
}

#[test]
fn a_total_length_goes_to_one_word_to_many_and_to_one_among_many() {
    let format = parse("n: 1..3000 / repeat n: /   s: [a-z]{1..4000} / sum len(s) <= 4000");
    let shapes = Vec::from_iter(extreme_cases().map(|index| {
        let input = case(&format, 1, index.0, Size::Max);
        (input.lines().count() - 1, input.lines().skip(1).map(str::len).max().unwrap())
    }));
    assert!(shapes.contains(&(1, 4000)) && shapes.contains(&(3000, 1001)), "{shapes:?}");
    assert!(shapes.iter().any(|&(words, longest)| words == 3000 && longest < 10), "{shapes:?}");
}

#[test]
fn a_format_knows_whether_a_cap_holds_it_back() {
    for (source, expected) in [
        ("n: 1..11 / a[n]: 1..9", true),
        ("n: 1..10 / a[n]: 1..1e9", false),
        ("n: 1..1e18", false),
        ("n: 500 / a[n]: 1..9", false),
        ("t: 1..1e4 / tests t: /   n: 1..1e9", false),
        ("tests until eof: /   n: 1..1e9", false),
        ("s: [a-z]{1..50}", true),
        ("w[3]: [a-z]{1..50}", true),
        ("n: 1..10, m: 0..100 / graph n m", false),
        ("n: 1..1e5, m: 0..9 / graph n m", true),
        ("repeat until eof: /   a: 1..9", true),
    ] {
        assert!(parse(source).is_held_back_by(TEN) == expected, "{source}");
        assert!(!parse(source).is_held_back_by(Size::Max));
    }
}

#[test]
fn the_count_of_tests_grows_from_one_to_a_hundred() {
    let format = parse("t: 1..1e5 / tests t: /   n: 1..1e5 /   a[n]: 1..9");
    assert!(case(&format, 1, 0, TEN).starts_with("1\n"));
    assert_eq!(span(&format, 0, TEN), (1, 100));
    assert_eq!(span(&parse("t: 1..7 / tests t: /   n: 1..9"), 0, Size::AtMost(2)), (1, 7));
}

#[test]
fn the_first_tests_of_an_input_can_be_taken() {
    let format = parse("t: 2..9 / tests t: /   n: 1..9");
    let first = |count| first_tests(&format, &lines("4 / 5 / 6 / 7 / 8"), count);
    assert_eq!(
        [first(3), first(1), first(4)],
        [Some(lines("3 / 5 / 6 / 7")), Some(lines("2 / 5 / 6")), None]
    );
    assert_eq!(first_tests(&parse("tests until \"0\": /   n: 1..9"), "5\n6\n0\n", 1), Some(lines("5 / 0")));
    assert_eq!(first_tests(&parse("t: 1..9 / repeat t: /   n: 1..9"), "2\n5\n6\n", 1), None);
}

#[test]
fn a_narrowed_name_keeps_to_its_range_even_past_the_cap() {
    let source = "t: 1..50 / tests t: /   n: 1..1e5 /   a[n]: -1e9..1e9";
    assert_eq!(span(&narrowed(source, "n=20..30"), 1, TEN), (20, 30));
    assert_eq!(span(&narrowed(source, "a=-2..1e1"), 2, TEN), (-2, 10));
    assert_eq!(span(&narrowed(source, "t=1"), 0, TEN), (1, 1));
    assert_eq!(span(&narrowed("s: [a]{1..99} / n: len(s)", "s=15..16"), 1, TEN), (15, 16));
    assert_eq!(span(&narrowed("n: 1..99, k: 1..n / a[n]: 0", "k=40"), 1, TEN), (40, 40));
    assert_eq!(case(&narrowed("x: 0..1 decimals 2", "x=0.25"), 0, 9, TEN), "0.25\n");
    assert!(narrowed(source, "n=20..30").read(b"1 1 5").is_ok());
}

#[test]
fn a_narrowing_that_makes_no_sense_is_refused() {
    assert!(
        ["n", "n=", "=3", "n=1..", "n=m", "n=1..2..3"].iter().all(|text| text.parse::<Narrowing>().is_err())
    );
    let refusal = |text: &str| parse("count: 1..9").narrow(&text.parse().unwrap()).unwrap_err().to_string();
    assert!(refusal("cuont=1").contains("did you mean `count`?"));
    assert!(refusal("count=5..1").contains("no value"));
    let error = try_case(&narrowed("n: 1..9", "n=10..20"), 0, 0, TEN).unwrap_err();
    assert!(error.to_string().contains("--set leaves no value of `n`"));
}

#[test]
fn each_test_of_an_input_can_be_taken_alone() {
    let alone = |source, input| Vec::from_iter(single_tests(&parse(source), &lines(input)));
    let source = "t: 1..9 / tests t: /   n: 1..9, a[n]: 1..9 / sum n <= 9";
    assert_eq!(alone(source, "3 / 1 5 / 2 6 7 / 1 8"), ["1 / 1 5", "1 / 2 6 7", "1 / 1 8"].map(lines));
    assert_eq!(alone("tests until \"0\": /   n: 1..9", "5 / 6 / 0"), ["5 / 0", "6 / 0"].map(lines));
    assert_eq!(alone("t: 2..9 / tests t: /   n: 1..9", "3 / 5 / 6 / 7")[2], lines("2 / 7 / 1"));
    assert!(
        alone(source, "1 / 1 5").is_empty()
            && alone("t: 1..9 / repeat t: /   n: 1..9", "2 / 5 / 6").is_empty()
    );
}

#[test]
fn a_name_that_cannot_be_narrowed_is_refused_as_such() {
    let source = "n: 3..9 / p[n]: parents root 0 / q[n]: perm of p / tree n / c: [a-z] / g: grid 2 2 [.#]";
    for name in ["p", "q", "u", "c", "g"] {
        let error = parse(source).narrow(&format!("{name}=0..1").parse().unwrap()).unwrap_err();
        assert!(error.to_string().contains(&format!("`{name}` cannot be narrowed")), "{error}");
    }
}
