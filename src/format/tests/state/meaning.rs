//! What the spellings mean, to a reader, a listing, the shrinker and a checker function.

use std::collections::BTreeSet;

use crate::format::Scope;
use crate::format::tests::support::{TEN, case, lines, parse};
use crate::shrink::tests::auditor::{edit_only, shrink};

#[test]
fn the_new_keywords_are_still_names_where_they_were() {
    for (source, written) in [
        ("set var let size: 1", "1 1 1 1"),
        ("add x to s, y: 2 / remove, from: 3", "2 2 2 2 2 / 3 3"),
        ("in: 4, prime: in, step: in + 1, odd: step * prime", "4 4 5 20"),
        ("all: 2, any: 3 / require all > 1 and any > all", "2 3"),
        ("gcd: 2, xor: gcd + 1, n²: 7, m: n²", "2 3 7 7"),
        ("require a <= b, c: 5", "5 5 5 5"),
        ("a[2]: 3 / a[i in 1..2]: a[i] + i", "3 3 / 4 5"),
        ("\"“a” − 10⁹\", c: [≤]", "“a” − 10⁹ ≤"),
    ] {
        assert_eq!(case(&parse(source), 0, 9, TEN), lines(written), "{source}");
    }
}

#[test]
fn text_from_a_statement_and_the_new_operators_have_their_values() {
    for (source, written) in [
        ("a: −10⁹, b: 2⋅10⁵, c: 3 × 2³ – 1, n: 4, m: n²", "-1000000000 200000 23 4 16"),
        ("l ≤ r: 1…2 / require l ≠ r and r ≥ 2", "1 2"),
        ("“YES”, w: ‘#’ | “#” # a comment", "YES #"),
        ("x: 10⁻³ decimals 3, y: 0.25..0.3 decimals 2 step 0.25", "0.001 0.25"),
        ("a: 1 << 4 - 1, b: 100 >> 2, c: gcd(12, -18, 8), d: xor(5, 6), e: popcount(255)", "8 25 2 3 8"),
        (
            "x: 10⁴⁰ + 1, y: -2^127, z: 2e39",
            "10000000000000000000000000000000000000001 -170141183460469231731687303715884105728 2000000000000000000000000000000000000000",
        ),
        ("var k = 1 / let once = k / repeat 3: /   x: k, k *= 2 / y: once, z: k", "1 / 2 / 4 / 1 8"),
        (
            "a[3]: 7 / set s = a / multiset m = a / remove 7 from m, remove 8 from m / x: len(s), y: len(m)",
            "7 7 7 / 1 2",
        ),
    ] {
        assert_eq!(case(&parse(source), 0, 9, TEN), lines(written), "{source}");
    }
}

#[test]
fn a_listing_has_as_many_inputs_as_counting_gives() {
    let stack = "var k = 0 / repeat 6: /   oneof: /     \"(\", k += 1 /     \")\", require k > 0, k -= 1";
    for (source, size, count) in [
        (stack, 3, 20),
        (&format!("{stack} / require k == 0"), 3, 5),
        ("set s / repeat 3: /   x: 1..4 not in s, add x to s", 3, 24),
        ("set s / repeat 2: /   u < v: 1..3 not in s, add u v to s / u v: in s", 3, 6 * 2),
        ("a[2]: 1..3 / x: in a", 3, 3 + 6 * 2),
        ("a[2]: 1..3 distinct / b[2]: 1..4 not in a", 3, 6 * 4),
        ("p: 1..100 prime", 3, 25),
        ("a[2]: -4..5 step 3 distinct", 3, 12),
        ("a b: 1..6 / require gcd(a, b) == 1", 3, 23),
        ("x: 10^50..10^50+9 even", 3, 5),
        ("n: 1..9 / p[i in 1..n]: perm / require all p[i] != i", 4, 1 + 2 + 9),
        ("a[i in 1..3]: a[i-1]..2", 3, 10),
        ("repeat 3 distinct by x, distinct by y: /   x y: 1..3", 3, 36),
        ("repeat 3: /   k: 1..9 / sum k == 6", 3, 10),
        ("set s / repeat 2: /   x: 1..5, require all abs(x - a) > 2 for a in s, add x to s", 3, 6),
        ("x: -1..1 decimals 1 / require x^2 < 0.1", 3, 7),
        ("g: grid 2 2 [.] / repeat 2 distinct by x y: /   x y: cell g '.', w: 1..2", 3, 4 * 3 * 4),
        ("g: grid 2 2 [.] / repeat 2 distinct by x, distinct by y: /   x y: cell g '.'", 3, 4),
    ] {
        let listed: BTreeSet<String> =
            parse(source).list(Scope { size, width: u64::MAX }).flatten().collect();
        assert_eq!(listed.len(), count, "{source}");
    }
}

#[test]
fn deleting_an_add_takes_along_what_depended_on_it_and_changing_one_changes_that() {
    let format = parse(
        "q: 1..99 / set s / repeat q: /   oneof: /     \"+\", x: 1..99 not in s, add x to s /     \
         \"-\", x: in s, remove x from s",
    );
    // Only a pair can go, and its two lines are never neighbours.
    let fails =
        |input: &str| input.matches('+').count() == input.matches('-').count() && input.contains("- 77");
    let input = lines("6 / + 50 / + 77 / + 60 / - 50 / - 77 / - 60");
    assert_eq!(edit_only(&format, &input, &fails, 40).text, lines("2 / + 77 / - 77"));
    let format = parse("set s / name: [a-z]{1..9}, add name to s / again: in s");
    assert_eq!(edit_only(&format, "walrus\nwalrus\n", &|input| input.contains('r'), 99).text, "r\nr\n");
}

#[test]
fn a_huge_integer_shrinks_to_the_least_that_overflows() {
    let format = parse("x: 1..10^1000");
    let past_128_bits = "340282366920938463463374607431768211456";
    for limit in ["18446744073709551616", past_128_bits] {
        let fails = |input: &str| (input.trim().len(), input.trim()) >= (limit.len(), limit);
        let found = (0..100).map(|index| case(&format, 1, index, TEN)).find(|input| fails(input)).unwrap();
        assert_eq!(shrink(&format, &found, &fails).text.trim(), limit);
    }
}

#[test]
fn a_checker_function_is_given_the_values_of_the_input_and_no_others() {
    let format = parse(
        "h: 1..10^50, b[2]: 1..10^50 / set s / var k = 0 / repeat 2: /   x: 1..9, add x to s, k += x / y: in s",
    );
    let huge = "9".repeat(45);
    let tests = format.tests(format!("{huge} 1 2\n3\n4\n3\n").as_bytes()).unwrap();
    assert_eq!(
        serde_json::to_string(&tests[0].names).unwrap(),
        format!(r#"{{"b":[1,2],"h":{huge},"x":[3,4],"y":3}}"#)
    );
}
