use super::{Habits, NO_ANSWER};
use crate::format::tests::support::{case, lines, parse};
use crate::infer::samples::{Example, Source};
use crate::infer::testing::examples;
use crate::model::Size;

const ARRAY: &str = "n: 1..20 / a[n]: -99..99";
const PAIRS: &str = "n: 1..9 / repeat n: /   x y: 0..9";

fn habits(format: &str, samples: &str) -> Habits {
    Habits::new(&parse(format), &examples(samples), Source::Samples, &[])
}

/// Those that make an input likelier to be illegal. An answer may follow ` => `.
fn risky(habits: &Habits, input: &str) -> Vec<String> {
    let Example { input, answer } = &examples(input)[0];
    let departures = habits.departures(input, answer.as_deref());
    departures.into_iter().filter(|way| way.risk > 0).map(|way| way.words).collect()
}

#[test]
fn each_way_in_which_an_input_is_unlike_the_samples_is_named() {
    let points = "x1 y1: -9..9 / x2 y2: -9..9 / x3 y3: -9..9";
    let table = [
        (ARRAY, "3 / 2 7 4 | 4 / 9 1 9 5", "2 / 9 2", "n below 3"),
        (ARRAY, "3 / 2 7 4 | 2 / 9 1", "3 / 4 2 2", "the same a twice"),
        (ARRAY, "3 / 2 1 3 | 4 / 4 1 3 2", "3 / 1 2 3", "a in rising order"),
        (ARRAY, "2 / 1 4 | 3 / 1 2 6", "2 / 2 3", "a first a other than 1"),
        (ARRAY, "2 / 5 -5 | 3 / 1 2 -3", "2 / 2 1", "a total of a other than 0"),
        (ARRAY, "2 / 2 7 | 3 / 4 4 3", "2 / 4 1", "a below 2"),
        (ARRAY, "2 / 0 7 | 3 / 4 0 3", "2 / 0 0", "every a equal to 0"),
        (ARRAY, "4 / 1 2 2 1 | 3 / 2 2 1", "2 / 1 3", "a above 2"),
        ("n: 1..1e18", "12 | 31415926535", "20", "a digit 0 in n"),
        (PAIRS, "2 / 1 2 / 3 4 | 2 / 1 4 / 2 3", "2 / 1 2 / 2 3", "y equal to some x"),
        (PAIRS, "2 / 1 2 / 4 3 | 2 / 1 4 / 5 2", "2 / 1 2 / 2 3", "different totals of x and y"),
        ("n k: 1..9", "5 2 | 3 8", "4 4", "k equal to n"),
        ("n: 1..999", "320 | 144 | 516", "7", "n below 144"),
        ("k: 1..99, n: 1..5 / a[n]: 1..9", "9 2 / 4 3 | 20 2 / 9 9", "10 2 / 9 4", "a total of a above k"),
        (PAIRS, "3 / 5 2 / 5 7 / 1 9 | 3 / 1 1 / 9 9 / 9 2", "3 / 5 2 / 1 3 / 5 2", "the same x and y twice"),
        (
            PAIRS,
            "3 / 5 2 / 5 7 / 1 9 | 3 / 1 1 / 9 9 / 9 2",
            "3 / 5 2 / 1 3 / 2 5",
            "a pair x y and its reverse",
        ),
        (
            PAIRS,
            "3 / 0 0 / 5 0 / 0 5 | 3 / 1 1 / 9 2 / 3 7",
            "3 / 0 0 / 0 5 / 5 0",
            "points x y that are no counterclockwise polygon",
        ),
        (
            points,
            "1 1 / 1 2 / 3 2 | 6 4 / 6 8 / 2 8",
            "1 1 / 1 2 / 1 3",
            "other than 2 different values of x1 and the like",
        ),
        ("s: [MRS]{3}", "RSM | SMR", "MMR", "s without 'S'"),
        ("s: [a-z]{3..9}", "yay | zzzwz", "aaa", "s with other than 2 different characters"),
        ("g: grid 2 2 [.*]", ".* / .. | .. / *.", "*. / .*", "'*' twice in g"),
        ("g: grid 2 2 [a-z]", "ab / ac | de / ff", "ab / ab", "the same g twice"),
        (
            "repeat 2: /   x: 1..9 / repeat 2: /   x: 1..9",
            "1 / 2 / 3 / 3 | 4 / 3 / 5 / 5",
            "2 / 2 / 3 / 3",
            "the same x twice",
        ),
    ];
    for (format, samples, input, expected) in table {
        let habits = habits(format, samples);
        let found = risky(&habits, input);
        assert!(found.iter().any(|words| words == expected), "{samples}: {input} has {found:?}");
        samples.split(" | ").for_each(|sample| assert_eq!(risky(&habits, sample), [""; 0]));
    }
}

#[test]
fn a_value_past_those_of_the_samples_is_named_even_where_it_is_no_risk() {
    let (habits, input) = (habits(ARRAY, "3 / 9 5 9 | 2 / 7 6"), "2 / 40 1");
    assert_eq!(risky(&habits, input), [""; 0]);
    let note = habits.describe(&lines(input), None).unwrap();
    assert!(note.ends_with("\n  no sample has a below 5\n  no sample has a above 9"), "{note}");
}

#[test]
fn an_answer_that_was_never_filled_in_is_no_answer_unless_a_sample_has_one_like_it() {
    let is_no_answer = |samples: &str, input, answer| {
        let departures = habits("n: 1..1e18", samples).departures(input, Some(answer));
        departures.iter().any(|way| way.risk == NO_ANSWER)
    };
    let samples = "4 => 2 | 7 => 0";
    for answer in ["\n", "inf", "-inf", "None", "1000000000000000000", "2147483647"] {
        assert!(is_no_answer(samples, "5", answer), "{answer}");
        assert!(!is_no_answer(&format!("{samples} | 9 => {answer}"), "5", answer), "{answer}");
    }
    assert!(!is_no_answer(samples, "5", "-1") && !is_no_answer(samples, "1000000000", "1000000000"));
    assert!(!is_no_answer("4 | 7", "5", ""));
}

#[test]
fn an_answer_of_another_kind_is_a_risk() {
    let habits = habits("n: 1..9", "4 => 2 | 7 => 0");
    let found = ["5 => 3", "5 => -1", "5 => no", "5 => 3 3"].map(|input| risky(&habits, input).concat());
    assert_eq!(found, ["", "a negative answer", "a word in its answer", "an answer of 2 tokens"]);
}

#[test]
fn under_a_statement_only_what_an_unread_sentence_may_be_about_is_in_doubt() {
    let (format, samples) = ("n: 1..9 / A[n]: 1..99 / B[n]: 1..99", "3 / 9 2 5 / 8 3 1 | 2 / 1 4 / 2 3");
    let found = |sentence: &str| {
        let found = risky(&habits(format, samples).under_limits(&[sentence.into()]), "2 / 5 5 / 7 7");
        ["the same A twice", "the same B twice"].map(|words| found.contains(&words.into()))
    };
    assert_eq!(found(r"The towers $A_1, \ldots, A_k$ can be told apart."), [true, false]);
    assert_eq!(found("The towers can be told apart."), [true, true]);
}

#[test]
fn an_unread_sentence_backs_habits_that_samples_alone_do_not() {
    let queries = "q: 1..9 / repeat q: /   oneof: /     \"1\", x: 1..9 /     \"2\", y: 1..9";
    let table = [
        ("k: 2..10, a: 1..999", "2 101 | 7 36", "3 13", "a digit of a that base k lacks"),
        (
            PAIRS,
            "3 / 1 2 / 2 3 / 3 4 | 1 / 1 2",
            "3 / 1 2 / 1 3 / 4 1",
            "one value more than 2 times among x and y",
        ),
        (queries, "3 / 1 4 / 1 5 / 2 4 | 2 / 1 1 / 2 1", "1 / 2 4", "y that no earlier x has had"),
        (queries, "3 / 2 4 / 1 4 / 2 5 | 2 / 1 1 / 2 3", "2 / 1 4 / 2 4", "y that an earlier x has had"),
    ];
    for (format, samples, input, expected) in table {
        let has = |habits| risky(&habits, input).iter().any(|words| words == expected);
        assert!(!has(habits(format, samples)), "{expected}");
        assert!(has(habits(format, samples).under_limits(&["All is well.".into()])), "{expected}");
    }
}

#[test]
fn a_generator_keeps_its_habits_but_not_a_size_that_it_fixes() {
    let generator = parse("n: 12..12 / a[i in 1..n]: 1..50 / require a[1] == 1");
    let outputs: Vec<_> = (0..60).map(|index| Example::from(case(&generator, 1, index, Size::Max))).collect();
    let with = |samples: &[Example]| Habits::new(&parse(ARRAY), &outputs, Source::Generator, samples);
    assert_eq!(risky(&with(&[]), "3 / 1 5 1"), [""; 0]);
    assert_eq!(risky(&with(&[]), "3 / 2 5 1"), ["a first a other than 1"]);
    assert_eq!(risky(&with(&[]), "2 / 1 1"), ["n below 12"]);
    assert_eq!(risky(&with(&examples("2 / 1 1")), "2 / 1 1"), [""; 0]);
}
