//! Promises about whole strings, arrays, tables, graphs and polygons, held against naive validators.

pub mod bugs;
mod errors;
mod styles;
pub mod validators;

use std::collections::BTreeSet;

use rand::prelude::*;

use self::validators::{GRAPHS, POLYGONS, SEQUENCES, TABLES, Tokens, Validator};
use super::independent::disturbed;
use super::support::{TEN, case, parse};
use crate::format::{Format, Magnitudes, Scope};
use crate::model::{CaseIndex, Seed, Size};
use crate::shrink::tests::auditor::{erratic, shrink_within};
use crate::vary::tests::variations;

pub fn accepts(validator: impl Fn(&mut Tokens) -> Option<bool>, input: &str) -> bool {
    let mut tokens = Tokens(input.split_whitespace());
    validator(&mut tokens) == Some(true) && tokens.0.next().is_none()
}

/// Checks every input that generating, varying and shrinking give. Returns the different cases.
pub fn check_inputs(format: &Format, cases: u64, is_valid: &dyn Fn(&str) -> bool) -> BTreeSet<String> {
    let check = |how: &str, input: &str| assert!(is_valid(input), "{}\n{how}:\n{input}", format.source());
    let sizes = [Size::AtMost(4), TEN, TEN, Size::AtMost(40)].into_iter().cycle();
    let inputs: Vec<_> = (0..cases).zip(sizes).map(|(index, size)| case(format, 1, index, size)).collect();
    inputs.iter().for_each(|input| check("generated", input));
    variations(format, cases.div_ceil(16), TEN, &Magnitudes::UNLIMITED)
        .iter()
        .for_each(|input| check("varied", input));
    for input in inputs.iter().skip(13).step_by(96) {
        let fails = |candidate: &str| {
            check("shrunk", candidate);
            erratic(30)(candidate)
        };
        shrink_within(format, input, &fails, None, 250);
    }
    inputs.into_iter().collect()
}

pub fn check_each(promises: &[(&str, Validator)]) {
    for &(source, validator) in promises {
        let (format, mut rng) = (parse(source), Seed(1).stream(CaseIndex(0)));
        let inputs = check_inputs(&format, 160, &|input| accepts(validator, input));
        assert!(inputs.len() >= 40, "{source} has only {} different cases", inputs.len());
        let mut refused = 0;
        for input in
            inputs.iter().filter(|input| input.len() < 300 && !input.contains("\n\n")).cycle().take(250)
        {
            let near = disturbed(&mut rng, input);
            let ours = format.read(near.as_bytes());
            assert_eq!(ours.is_ok(), accepts(validator, &near), "{source}\n{near}\n{:?}", ours.err());
            refused += usize::from(ours.is_err());
        }
        assert!(refused > 40, "{source}: {refused}");
    }
}

#[test]
fn promises_of_strings_and_arrays_are_kept_and_read_exactly() {
    check_each(SEQUENCES);
}

#[test]
fn promises_of_tables_and_grids_are_kept_and_read_exactly() {
    check_each(TABLES);
}

#[test]
fn promises_of_graphs_and_parents_are_kept_and_read_exactly() {
    check_each(GRAPHS);
}

#[test]
fn promises_of_polygons_are_kept_and_read_exactly() {
    check_each(POLYGONS);
}

#[test]
fn promises_are_kept_beside_each_other_in_several_tests() {
    let (mut all, mut rng) = ([SEQUENCES, TABLES, GRAPHS, POLYGONS].concat(), Seed(2).stream(CaseIndex(0)));
    all.shuffle(&mut rng);
    for pieces in all.chunks(3) {
        let lines = pieces.iter().flat_map(|(source, _)| source.split(" / "));
        let format = parse(&format!(
            "t: 1..3 / tests t:{}",
            String::from_iter(lines.map(|line| format!(" /   {line}")))
        ));
        let validator = |tokens: &mut Tokens| {
            let count = tokens.int(1, 3)? as usize * pieces.len();
            Some(pieces.iter().cycle().take(count).all(|(_, validator)| validator(tokens) == Some(true)))
        };
        check_inputs(&format, 24, &|input| accepts(validator, input));
    }
}

#[test]
fn a_line_of_words_has_single_spaces_and_keeps_to_its_length() {
    let format = parse("line: words [A-C][a-c]{1..3} upto 20");
    let is_word = |word: &str| {
        let (first, rest) = word.split_at(word.len().min(1));
        ("A"..="C").contains(&first)
            && (1..=3).contains(&rest.len())
            && rest.chars().all(|c| "abc".contains(c))
    };
    let is_valid = |input: &str| {
        input.len() <= 21 && input.strip_suffix('\n').is_some_and(|line| line.split(' ').all(is_word))
    };
    let inputs = check_inputs(&format, 300, &is_valid);
    assert!(
        inputs.iter().any(|input| input.len() == 21)
            && inputs.iter().any(|input| input.split(' ').count() == 7)
    );
    for input in ["Aa  Bb", "Aa B", "Aa Bbbbb", "Aa bb", "", "Aaaa Aaaa Aaaa Aaa Aa"] {
        assert!(format.read(input.as_bytes()).is_err(), "{input}");
    }
    assert_eq!(format.read(b"Aa Bb \r\n").unwrap().text, "Aa Bb\n");
}

#[test]
fn every_short_walk_on_a_small_lattice_is_a_polygon_for_the_reader_if_it_is_one() {
    let (source, validator) = POLYGONS[0];
    let (format, mut rng, mut polygons) = (parse(source), Seed(3).stream(CaseIndex(0)), 0);
    for _ in 0..8000 {
        let (count, side) = (rng.random_range(3..=7), rng.random_range(2..=4));
        let mut point = |_| format!("{} {}\n", rng.random_range(0..=side), rng.random_range(0..=side));
        let input = format!("{count}\n{}", String::from_iter((0..count).map(&mut point)));
        assert_eq!(format.read(input.as_bytes()).is_ok(), accepts(validator, &input), "{input}");
        polygons += usize::from(accepts(validator, &input));
    }
    assert!(polygons > 1100, "{polygons}");
}

#[test]
fn a_listing_has_as_many_inputs_as_counting_gives() {
    for (source, size, count) in [
        ("a[3]: 1..4 sorted desc", 3, 20),
        ("a[3]: 1..2 sorted / b[3]: perm of a", 3, 1 + 3 + 3 + 1),
        ("n: 1..9 / c[2*n]: each 1..n times 2", 3, 1 + 6 + 90),
        ("n: 1..9 / s: [()]{2*n} balanced", 5, 1 + 2 + 5 + 14 + 42),
        ("s: [()<>]{1..9} balanced", 4, 2 + 2 * 4),
        ("s: [()a]{1..9} balanced", 5, 1 + 2 + 4 + 9 + 21),
        ("s: [ab]{1..9} palindrome", 4, 2 + 2 + 4 + 4),
        ("s: [abc]{1..9} distinct", 5, 3 + 6 + 6),
        ("s: words [a]{1..2} upto 5", 3, 2 + 4 + 1),
        ("a[3][3]: 1..2 symmetric diagonal 0", 3, 8),
        ("a[2][2]: 1..4 all distinct", 3, 24),
        ("g: grid 2 2 [01] symmetric", 3, 8),
        ("g: grid 3 4 [.#] border '#'", 4, 4),
        ("g: grid 2 2 [.#] / require connected(g, '#')", 3, 4 + 4 + 4 + 1),
        ("graph 3 2 forest ordered", 3, 3 * 2),
        ("graph 3 3 strongly connected", 3, 2 * 6),
        ("graph 3 2 reachable from 2", 3, 3 * 2),
        ("n: 1..9 / p[n]: parents root 0", 4, 1 + 2 + 9 + 64),
        ("n: 1..9 / p[n]: parents root 1 omitted", 4, 1 + 1 + 3 + 16),
        ("n: 3..9 / polygon n simple ccw, x y: 0..1", 4, 4 * 3 + 4),
    ] {
        let listed: BTreeSet<String> =
            parse(source).list(Scope { size, width: u64::MAX }).flatten().collect();
        assert_eq!(listed.len(), count, "{source}");
    }
}

#[test]
fn a_checker_function_is_given_each_value_by_name() {
    let source = "a[2]: 1..9 / b[2]: perm of a / s: each [xy] times 1 / p[2]: parents root 0 / \
                  m[2][2]: 1..9 symmetric / line: words [a-z]{1..5} upto 20 / polygon 3 convex, x y: 0..9, w: 1..9";
    let tests = parse(source).tests(b"1 2\n2 1\nyx\n2 0\n1 2\n2 3\nto be\n0 0 7\n1 0 8\n0 1 9\n").unwrap();
    let expected = serde_json::json!({"a": [1, 2], "b": [2, 1], "s": "yx", "p": [2, 0], "m": [[1, 2], [2, 3]],
        "line": "to be", "x": [0, 1, 0], "y": [0, 0, 1], "w": [7, 8, 9]});
    assert_eq!(serde_json::to_string(&tests[0].names).unwrap(), expected.to_string());
}
