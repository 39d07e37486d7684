//! What is said of a slip in a format, of a promise that cannot be met, and of an input that breaks one.

use crate::format::Format;
use crate::format::tests::support::{TEN, lines, parse, try_case};

#[test]
fn a_slip_is_refused_with_what_was_likely_meant() {
    let slips = [
        ("set s / x: 1..9, insert x into s", "write `add x to s`"),
        ("set s / x: 1..9, add x in s", "write `add x to s`"),
        ("set s / x: 1..9, s.add(x)", "write `add x to s`"),
        ("set s / x: 1..9, add x to s, erase x from s", "write `remove x from s`"),
        ("set s / x: 1..9, s += x", "write `add x to s`"),
        ("x: 1..9, add x to s", "with `set s`"),
        ("set seen / x: 1..9, add x to sean", "did you mean `seen`?"),
        ("set s / x: 1..9, add x to s, y: not in s", "follows a range"),
        ("set s / x: 1..9, add x to s, y: from s", "write `in s`"),
        ("set s / x: 1..9, add x to s, y: 1..9 notin s", "write `not in s`"),
        ("set s / x: 1..9, add x to s, y: 1..s", "len(s)"),
        ("set s / x y: 1..9, add x y to s / z: in s", "u v: in s"),
        (
            "set s / x: 1..9, c: [a-z], add x to s, add c to s",
            "a character, where elsewhere there is a number",
        ),
        ("set s / x: in s", "nothing from the input is ever put in `s`"),
        ("n: 1..9 / set s = n", "filled from an array"),
        ("n: 1..9 / x: in n", "neither a set nor an array"),
        ("a[3]: 1..9 / x: 1..9, add x to a", "set s = a"),
        ("mutliset s / x: 1..9", "did you mean `multiset`?"),
        ("stack s / x: 1..9", "var s = 0"),
        ("var k / x: 1..9", "var k = 0"),
        ("int k = 0 / x: 1..9", "var k = 0"),
        ("x: 1..9, k += x", "var k = 0"),
        ("var k = 0 / x: 1..9, k++", "k += 1"),
        ("x: 1..9 / let k = x / k = 2", "not a `var`"),
        ("x: 1..9, x = 2", "require x =="),
        ("var k = 0 / repeat 3 sorted by x: /   x: k..9, k = x", "cannot both change"),
        ("n: 1..9 primes", "did you mean `prime`?"),
        ("n: 1..9 evn", "did you mean `even`?"),
        ("n: prime", "1..100 prime"),
        ("n: 0..99 by 5", "step 5"),
        ("n: 0..99 step 0", "above zero"),
        ("n: 24..28 prime", "no value of this range is prime"),
        ("n: 0 | 2..9 prime", "every alternative"),
        ("n: 2..1e30 prime", "below 2^64"),
        ("n: 1..9 odd even", "one of odd, even"),
        ("x: 0..1 decimals 2 odd", "whole numbers"),
        ("a b: 1..9 coprime", "gcd(a, b) == 1"),
        ("a b: 1..9 / require gdc(a, b) == 1", "did you mean `gcd`?"),
        ("a b: 1..9 / require a xor b == 1", "xor(a, b)"),
        ("x: 1..10^100, y: 1..x", "l <= r"),
        ("x: 1..10^10^10", "at most 10^1000000"),
        ("x: 1..10^100 prime", "past 128 bits"),
        ("a[3]: 1..9 / require all a[i] > 1", "a[i in 1..n]"),
        ("a[i in 1..3]: 1..9 / require a[i] > 1", "require all"),
        ("set s / y: 1..9, add y to s / x in s", "write `x: in s`"),
        ("set s / y: 1..9 ∉ s, add y to s", "write `not in`"),
        ("set s / y: 1..9, add y to s / require |s| > 0", "write `len(s)`"),
        ("n: 1..9, odd", "with no comma"),
        ("n: 1..9 / require is_prime(n)", "2..100 prime"),
        ("a[i in 1..3]: 1..9 / require forall a[i] > 1", "require all"),
        ("a[3]: 1..9 / x: 1..9 / require x != v for v in a", "require all x != a for"),
        ("a[3]: 1..9 / x: 1..9 / require all x != v for v w in a", "name each value"),
        ("repeat 3: /   k: 1..9 / sum k == 2 >= 1", "in brackets"),
        ("repeat 3 distinct by x, sorted by y: /   x y: 1..9", "only the first key"),
    ];
    let error = |source| {
        Format::parse("f.fmt", &lines(source)).err().map(|error| error.to_string()).unwrap_or_default()
    };
    let misses = slips.iter().filter(|(source, words)| !error(source).contains(words));
    let misses: Vec<_> = misses.map(|(source, _)| format!("{source}\n{}", error(source))).collect();
    assert!(misses.is_empty(), "{}", misses.join("\n\n"));
}

#[test]
fn a_promise_that_cannot_be_met_names_its_line_and_the_reason() {
    let impossible = [
        ("set s / x: in s, add x to s / y: 1..9, add y to s", 2, "`s` is empty"),
        ("set s / repeat 5: /   x: 1..4 not in s, add x to s", 3, "every value that fits is in `s`"),
        ("var k = 0 / repeat 3: /   \"pop\", require k > 0, k -= 1", 3, "k = 0"),
        ("var last = 0 / repeat 9: /   x: last+1..5, last = x", 3, "the range of `x` is empty"),
        ("a[5]: 1..10 prime distinct", 1, "only 4 are allowed"),
        ("n: 24..28 / p: n..28 prime", 2, "is empty"),
        ("a b: 2..1e9 even / require gcd(a, b) == 1", 2, "requirement"),
        ("a[4]: 1..99 odd / require sum(a) == 51", 2, "requirement"),
        ("p[i in 1..1]: perm / require all p[i] != i", 2, "requirement"),
        ("n: 1..1e5 / a[i in 1..n]: 1..9 / require any a[i] > 9", 3, "requirement"),
        ("n: 1..3 / repeat n: /   k: 1..3 / sum k >= 10", 4, "does not reach"),
        ("repeat 5 distinct by x, distinct by y: /   x: 1..9, y: 1..4", 2, "distinct by y"),
    ];
    for (source, line, words) in impossible {
        let error = try_case(&parse(source), 1, 16, TEN).expect_err(source).to_string();
        assert!(error.contains(&format!("f.fmt:{line}:")) && error.contains(words), "{source}\n{error}");
    }
}

#[test]
fn an_input_that_breaks_a_promise_is_told_where_and_how() {
    let queries = "set s / repeat 2: /   oneof: /     \"+\", x: 1..9 not in s, add x to s /     \
                   \"-\", x: in s, remove x from s /     \"min\", require len(s) > 0";
    for (source, input, words) in [
        (queries, "+ 1 / - 2", "2: x is 2, which is not in s"),
        (queries, "+ 1 / + 1", "2: x is 1, which is already in s"),
        (queries, "min / + 1", "1: a requirement is not met (len(s) = 0)"),
        ("a[2]: 1..9 / x: 1..9 / require all x > v for v in a", "1 5 / 4", "member of a (x = 4, v = 5)"),
        ("n: 1..99 odd", "4", "n is 4, but must be in 1..99 odd"),
        ("a[2]: 1..10 prime", "2 9", "a[2] is 9, but must be in 2..7 prime"),
        ("x: 1..10^50", "-3", "x is -3, but must be in 1..10^50"),
        ("a[i in 1..3]: 1..3 / require all a[i] != i", "2 2 1", "not met at i = 2"),
        ("repeat 2: /   k: 1..9 / sum k >= 5", "1 / 2", "comes to 3, but must reach 5"),
        ("repeat 2 distinct by x, distinct by y: /   x y: 1..9", "1 2 / 3 2", "2: y is 2, which an earlier"),
    ] {
        let error = parse(source).read(lines(input).as_bytes()).err().expect(input).to_string();
        assert!(error.contains(words), "{source}\n{error}");
    }
}
