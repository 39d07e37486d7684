use crate::format::tests::support::lines;
use crate::infer::testing::of_samples;

fn departures(samples: &str, input: &str) -> Vec<String> {
    of_samples(samples).habits.unwrap().departures(&lines(input)).into_iter().map(|way| way.words).collect()
}

#[test]
fn each_way_in_which_an_input_is_unlike_the_samples_is_named() {
    let table: [(_, _, &[&str]); 8] = [
        ("3 / 2 7 4 | 4 / 9 1 9 5", "3 / 9 2 2", &[]),
        ("3 / 2 7 4 | 4 / 9 1 9 5", "2 / 12 2", &["n below 3", "a above 9"]),
        ("3 / 2 7 4 | 2 / 9 1", "3 / 4 2 2", &["the same a twice"]),
        ("3 / 2 1 3 | 4 / 4 1 3 2", "3 / 1 2 3", &["a in rising order"]),
        ("3 / 5 2 / 5 7 / 1 9 | 3 / 1 1 / 9 9 / 9 2", "3 / 5 2 / 1 3 / 5 2", &["the same x and y twice"]),
        ("RSM | SMR", "MMR", &["a character twice in s", "s without 'S'", "'M' twice in s"]),
        ("3 / 5 2 / 5 7 / 1 9 | 3 / 1 1 / 9 9 / 9 2", "3 / 5 2 / 1 3 / 2 5", &["a pair x y and its reverse"]),
        (".*. / ... / ... | ... / ... / *..", "*.. / *.. / ...", &["'*' twice in s"]),
    ];
    for (samples, input, expected) in table {
        assert_eq!(departures(samples, input), expected, "{samples}: {input}");
    }
}

#[test]
fn no_sample_is_unlike_the_samples() {
    let samples = "2 / 3 1 / 5 5 3 / ab / 2 2 / 1 8 / bb | 1 / 4 3 / 7 1 2 2 / aab";
    for sample in samples.split(" | ") {
        assert_eq!(departures(samples, sample), [""; 0]);
    }
}

#[test]
fn a_lower_value_is_a_risk_only_for_a_size_or_among_high_values() {
    let habits = of_samples("3 998244353 / 9 5 9 | 2 100000007 / 7 6").habits.unwrap();
    let risks =
        ["2 100000007 / 1 1", "2 5 / 1 1", "1 100000007 / 1"].map(|input| habits.risk(&lines(input)) > 0);
    assert_eq!(risks, [false, true, true]);
}
