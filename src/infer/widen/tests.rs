use super::widen;
use crate::format::tests::support::parse;
use crate::infer::outline::Evidence;
use crate::infer::testing::{bare, of_samples};

/// The guess from these samples, widened under a validator that accepts what the format `truth` does.
fn widened(samples: &str, truth: &str) -> String {
    let (reading, truth) = (of_samples(samples), parse(truth));
    bare(&widen(reading.outline, reading.format.unwrap(), &mut |input| truth.read(input).is_ok()).0)
}

#[test]
fn a_guess_grows_to_what_the_validator_allows_and_no_further() {
    for (samples, truth) in [
        ("4 / 1 3 7 8 | 3 / 2 5 20", "n: 1..200 / a[n]: -1e9..1e9 sorted"),
        ("4 / 7 3 1 8 | 3 / 5 2 20", "n: 2..50 / a[n]: 0..1000 distinct"),
        (
            "3 3 / 1 2 5 / 2 3 9 / 3 1 1 | 4 3 / 4 1 7 / 1 2 7 / 3 2 2",
            "n: 2..10, m: 1..10 / graph n m simple, w: 1..1e4",
        ),
        ("2 / 5 5 | 4 / 3 9 9 1 | 6 / 1 9 1 9 1 9 | 8 / 1 9 1 9 1 9 1 9", "n: 2..100 even / a[n]: 1..9"),
    ] {
        assert_eq!(widened(samples, truth), truth);
    }
}

#[test]
fn falling_order_and_parity_are_dropped_as_other_promises_are() {
    let truth = "n: 3..10 / a[n]: 1..99";
    for (samples, promise) in [
        ("4 / 9 7 7 2 | 3 / 8 5 1", "sorted desc"),
        ("6 / 11 3 25 9 7 41 | 7 / 13 99 15 1 77 5 21", "odd"),
        ("6 / 12 4 26 8 6 42 | 7 / 14 98 16 2 78 32 22", "even"),
    ] {
        assert!(bare(&of_samples(samples).outline).contains(promise), "{samples}");
        assert_eq!(widened(samples, truth), truth);
    }
}

#[test]
fn alphabets_relations_reals_and_odd_limits_are_widened_too() {
    for (samples, truth) in [
        ("ik / BRB | Almik / RRB", "s: [Aa-z]{1..37} / t: [BR]{3}"),
        ("4 2 3 | 9 5 1", "n: 2..10, k: 1..99, x: 1..n"),
        ("1.25 | 2.50", "n: 1..1000 decimals 2"),
        ("3 / -1 70 70 | 3 / 5 -1 9", "n: 3..10 / a[n]: -1 | 1..500"),
    ] {
        assert_eq!(widened(samples, truth), truth);
    }
}

#[test]
fn a_bound_that_the_validator_does_not_check_stays() {
    assert_eq!(widened("2 | 9", "n: 1..9e18"), "n: 1..9");
    assert_eq!(widened("aba | bba", "s: [!-~]{3}"), "s: [ab]{3}");
    assert_eq!(widened("4 2 | 9 5", "n: 2..9, k: 1..9e18"), "n: 2..9, k: 1..n");
}

#[test]
fn what_a_statement_says_is_not_widened() {
    let (mut reading, stated) =
        (of_samples("4 / 7 3 1 8 | 3 / 5 2 20"), Evidence::Phrase("so it says".into()));
    let array = reading.outline.values_mut().swap_remove(1);
    array.promises[0].evidence = stated.clone();
    array.domain.range_mut().unwrap().high.evidence = stated;
    let truth = parse("n: 3..10 / a[n]: 0..50");
    let (wider, _) = widen(reading.outline, reading.format.unwrap(), &mut |input| truth.read(input).is_ok());
    assert_eq!(bare(&wider), "n: 3..10 / a[n]: 0..20 distinct");
}
