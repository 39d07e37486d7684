//! Helpers for the tests of both problems, and the tests that hold for either.

use super::{ALL, Builtin};
use crate::model::{CaseIndex, Seed, Size};

pub fn solve(problem: &dyn Builtin, solver: &str, input: &str) -> String {
    (problem.solver(solver).expect("a solver of that name").solve)(input)
}

pub fn exposes(problem: &dyn Builtin, mistake: &str, input: &str) -> bool {
    solve(problem, mistake, input) != solve(problem, "fast", input)
}

pub fn case(problem: &dyn Builtin, seed: u64, index: u64, size: Size) -> String {
    let index = CaseIndex(index);
    let case = problem.generate(&mut Seed(seed).stream(index), index, size);
    let input = String::from_utf8(case.input).unwrap();
    assert!(input.starts_with(&format!("{}\n", case.tests)));
    input
}

pub fn cases(problem: &dyn Builtin, seed: u64) -> impl Iterator<Item = String> {
    (0..).map(move |index| case(problem, seed, index, Size::Max))
}

pub fn plain_drawing(problem: &dyn Builtin, input: &str, limit: Option<usize>) -> String {
    anstream::adapter::strip_str(&problem.draw(input, limit)).to_string()
}

#[test]
fn every_known_mistake_is_exposed_within_200_cases_on_each_of_20_seeds() {
    for problem in ALL {
        for mistake in problem.mistakes().iter().map(|solver| solver.name) {
            let first_exposing = |seed| {
                (cases(problem, seed).take(200))
                    .position(|input| exposes(problem, mistake, &input))
                    .unwrap_or_else(|| panic!("seed {seed} misses {mistake}"))
            };
            let worst = (0..20).map(first_exposing).max().unwrap();
            println!("{} {mistake}: by case {worst}", problem.name());
        }
    }
}

#[test]
fn a_case_depends_on_its_seed_and_index_and_on_nothing_else() {
    for problem in ALL {
        let in_order = Vec::from_iter(cases(problem, 1).take(40));
        assert!((0..40).rev().all(|index| case(problem, 1, index, Size::Max) == in_order[index as usize]));
        assert!(cases(problem, 2).zip(&in_order).skip(20).all(|(other, own)| other != *own));
    }
}

#[test]
fn every_solver_answers_every_test_of_a_generated_case() {
    for problem in ALL {
        for input in cases(problem, 3).take(150).step_by(4) {
            let tests: usize = input.lines().next().unwrap().parse().unwrap();
            for solver in problem.solvers() {
                let output = (solver.solve)(&input);
                let answers = output.lines().filter(|line| !line.is_empty());
                assert_eq!(answers.count(), tests, "{}", solver.name);
            }
        }
    }
}

#[test]
fn a_drawing_keeps_to_its_limit_and_says_what_it_left_out() {
    for problem in ALL {
        for input in cases(problem, 5).take(200).step_by(15) {
            let whole = plain_drawing(problem, &input, None);
            for limit in [1, 2, 7, 12, 13, 40] {
                let drawing = plain_drawing(problem, &input, Some(limit));
                assert!(drawing.lines().count() <= limit, "{drawing}");
                assert!(drawing.lines().all(|line| line.len() <= 110), "{drawing}");
                assert_eq!(drawing.contains("left out"), drawing != whole);
                assert_eq!(whole.lines().count() <= limit, drawing == whole);
            }
        }
    }
}
