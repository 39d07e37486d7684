//! The solvers against the rules, and against each other.

use super::one_test;
use crate::builtin::Builtin;
use crate::builtin::maze::input::{self};
use crate::builtin::maze::model::{self, Outcome};
use crate::builtin::maze::{Problem, fast};
use crate::builtin::testing::{cases, exposes, solve};
use crate::model::{CaseIndex, Size};

/// The mistake of reading a rule the other way, a test, its answer, and the mistake's answer.
const RULES: [(&str, &str, i32, i32); 7] = [
    ("squeeze-through", "2 2 1/.#/#./2 2/1 1", -1, 1),
    ("no-corner-cut", "2 2 1/../.#/2 1/1 2", 1, 2),
    ("cross-triggers", "2 3 2/.../.#./1 3/1 1/1 2", -1, 3),
    ("triggers-as-walls", "2 2 2/../.#/2 1/1 2/1 1", 2, -1),
    ("fired-blocks", "2 3 3/.../.#./1 2/1 2/1 1/1 3", 3, -1),
    ("first-start-loses", "2 2 1/../../1 1/1 1", 0, -1),
    ("later-start-allowed", "2 2 2/../../1 2/1 1/1 2", -1, 2),
];

#[test]
fn the_sample_is_solved_and_exercises_only_the_first_two_rules() {
    let sample = "3/3 3 2/.../.../.../1 1/1 3/2 2/3 3 1/.../.#./.../1 1/3 3/2 3 1/..#/.#./1 1/2 3/";
    let sample = sample.replace('/', "\n");
    assert_eq!(solve(&Problem, "naive", &sample), "3\n3\n-1\n");
    assert_eq!(solve(&Problem, "fast", &sample), "3\n3\n-1\n");
    let exposed = RULES.map(|(mistake, ..)| exposes(&Problem, mistake, &sample));
    assert_eq!(exposed, [true, true, false, false, false, false, false]);
}

#[test]
fn each_rule_gives_its_answer_and_its_mistake_the_opposite() {
    for (mistake, test, answer, opposite) in RULES {
        for (solver, expected) in [("naive", answer), ("fast", answer), (mistake, opposite)] {
            let output = solve(&Problem, solver, &one_test(test));
            assert_eq!(output, format!("{expected}\n"), "{solver} on {test}");
        }
    }
}

#[test]
fn stale_walls_need_a_second_test() {
    let input = "2/2 2 1/../.#/1 1/1 1/2 2 1/../../1 1/2 2/".replace('/', "\n");
    assert_eq!(solve(&Problem, "stale-walls", &input), "0\n-1\n");
    for maze in input::read(&input) {
        assert!(!exposes(&Problem, "stale-walls", &input::write(&[maze])));
    }
}

#[test]
fn fast_equals_naive_on_all_269960_mazes_up_to_size_3_which_come_smallest_first() {
    let all = Problem.exhaustive(None).unwrap();
    assert_eq!(all.count(), 269_960);
    let mut previous = None;
    for index in 0..all.count() {
        let input = all.input(CaseIndex(index));
        assert!(!exposes(&Problem, "naive", &input), "{input}");
        let order = Some(input::order(&input::read(&input)));
        assert!(previous < order, "{input}");
        previous = order;
    }
}

#[test]
fn the_enumeration_goes_as_far_as_it_can_count() {
    let within = |cap| Problem.exhaustive(Some(Size::AtMost(cap)));
    assert_eq!(within(0).unwrap().count(), 80);
    let four = within(4).unwrap();
    let last = one_test("4 4 4/####/####/####/..../4 4/4 4/4 3/4 2/4 1");
    assert_eq!(four.input(CaseIndex(four.count() - 1)), last);
    assert!(within(5).is_ok());
    for too_many in [within(6), Problem.exhaustive(Some(Size::Max))] {
        assert_eq!(too_many.err().map(|error| error.largest), Some(5));
    }
}

fn agree_on_generated_tests(seed: u64, count: usize) {
    let mut tests = 0;
    for input in cases(&Problem, seed) {
        assert!(!exposes(&Problem, "naive", &input), "{input}");
        tests += input::read(&input).len();
        if tests >= count {
            break;
        }
    }
}

#[test]
fn fast_equals_naive_on_6000_generated_tests() {
    agree_on_generated_tests(2, 6_000);
}

#[test]
#[ignore = "slow: run it in release"]
fn fast_equals_naive_on_a_million_generated_tests() {
    agree_on_generated_tests(7, 1_000_000);
}

#[test]
fn the_model_is_right_when_it_makes_no_mistake() {
    for maze in cases(&Problem, 4).take(300).flat_map(|text| input::read(&text)) {
        let steps = match model::route(&maze, None).outcome {
            Outcome::Steps(steps) => Some(steps),
            _ => None,
        };
        assert_eq!(steps, fast::answer(&maze));
    }
}
