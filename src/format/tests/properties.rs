//! What holds for every format: cases read back, and shrinking stays valid and goes down.

use std::cell::RefCell;

use super::composed::composed;
use super::support::{TEN, case, contest_formats, parse, try_case};
use crate::format::{Format, extreme_cases};
use crate::model::Size;
use crate::shrink::tests::auditor::{edit_only, erratic, is_smaller, shrink_within};

fn each_contest_format(check: impl Fn(&Format)) {
    contest_formats().for_each(|source| check(&parse(source)));
}

#[test]
fn every_small_case_of_a_contest_format_is_generated_and_reads_back_strictly() {
    each_contest_format(|format| {
        for (size, cases) in [(0, 20), (1, 20), (2, 20), (10, 60), (100, 20)] {
            (0..cases).for_each(|index| drop(case(format, size, index, Size::AtMost(size))));
        }
    });
}

#[test]
#[ignore = "takes half a minute"]
fn every_case_on_the_upper_bounds_is_generated_and_reads_back_strictly() {
    each_contest_format(|format| {
        let indexes = extreme_cases().map(|index| index.0).chain(200..204);
        indexes.for_each(|index| drop(case(format, 1, index, Size::Max)));
    });
}

#[test]
fn a_checker_function_gets_every_test_and_every_number_of_a_contest_format() {
    each_contest_format(|format| {
        let input = case(format, 2, 40, TEN);
        let tests = format.tests(input.as_bytes()).unwrap();
        assert_eq!(tests.len() as u64, format.read(input.as_bytes()).unwrap().tests, "{}", format.source());
        for test in tests {
            let names = serde_json::to_string(&test.names).unwrap();
            // A shorter number may be the tag of a query, or the line that closes a block.
            let mut numbers =
                test.text.split_whitespace().filter(|word| word.len() > 2 && word.parse::<i64>().is_ok());
            assert!(
                numbers.all(|number| names.contains(number)),
                "{}\n{}\n{names}",
                format.source(),
                test.text
            );
        }
    });
}

#[test]
fn any_layout_of_white_space_reads_as_the_same_input() {
    for format in
        contest_formats().filter(|source| !source.contains("{0..20}") && !source.contains(" ,.]")).map(parse)
    {
        let input = case(&format, 2, 40, TEN);
        for layout in [input.replace('\n', " \r\n\r\n"), input.replace(' ', "\n"), input.replace('\n', "\t")]
        {
            assert_eq!(format.read(layout.as_bytes()).unwrap().text, input, "{}", format.source());
        }
    }
}

#[test]
fn shrinking_a_contest_format_offers_only_valid_inputs_and_keeps_only_smaller_ones() {
    each_contest_format(|format| {
        for (index, percent) in [(9, 10), (12, 30), (30, 60)] {
            let input = case(format, 3, index, TEN);
            let shrunk = shrink_within(format, &input, &erratic(percent), None, 700);
            assert!(!is_smaller(format, &input, &shrunk.text));
        }
    });
}

#[test]
fn each_edit_is_smaller_than_the_input_being_shrunk() {
    each_contest_format(|format| {
        let input = case(format, 4, 11, TEN);
        let current = RefCell::new(input.clone());
        let fails = |candidate: &str| {
            assert!(is_smaller(format, candidate, &current.borrow()), "{candidate}");
            erratic(20)(candidate).then(|| current.replace(candidate.into())).is_some()
        };
        edit_only(format, &input, &fails, 500);
    });
}

#[test]
fn where_everything_fails_no_generated_case_is_smaller_than_the_result() {
    each_contest_format(|format| {
        let shrunk = shrink_within(format, &case(format, 5, 25, TEN), &|_| true, None, 20_000).text;
        for index in 0..12 {
            let other = case(format, 6, index, Size::AtMost(2));
            assert!(other == shrunk || !format.is_least(&other), "{}\n{other}", format.source());
            assert!(!is_smaller(format, &other, &shrunk), "{}\n{other}\nis below\n{shrunk}", format.source());
        }
    });
}

#[test]
fn randomly_composed_formats_read_back_and_shrink_validly() {
    let mut satisfied = 0;
    for seed in 0..150 {
        let format = parse(&composed(seed));
        let Ok(first) = try_case(&format, seed, 7, TEN) else {
            continue;
        };
        satisfied += 1;
        [0, 16, 33, 200].into_iter().for_each(|index| drop(case(&format, seed, index, TEN)));
        shrink_within(&format, &first, &erratic(25), None, 200);
    }
    assert!(satisfied >= 130, "{satisfied}");
}
