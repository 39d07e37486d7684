//! The suggestions lead to the smallest failing inputs, within their budget.

use std::sync::LazyLock;

use super::generating::read_valid;
use super::one_test;
use crate::builtin::Builtin;
use crate::builtin::maze::exhaustive::Family;
use crate::builtin::maze::grid::Grid;
use crate::builtin::maze::input::{self, Maze, Shape, order};
use crate::builtin::maze::{Problem, fast};
use crate::builtin::testing::exposes;
use crate::model::CaseIndex;

/// Every suggestion that there is for one test.
static SUGGESTIONS: LazyLock<Vec<Vec<Maze>>> = LazyLock::new(|| {
    let largest = Maze {
        floor: Grid::from_fn(100, 100, |(x, _)| x == 100),
        start: (100, 100),
        triggers: (1..=10).map(|y| (100, y)).collect(),
    };
    Problem.suggestions(&input::write(&[largest])).map(|text| read_valid(&text)).collect()
});

fn first_probed(holds: impl Fn(&Maze) -> bool) -> &'static Maze {
    SUGGESTIONS.iter().flatten().find(|maze| holds(maze)).expect("such a suggestion")
}

#[test]
fn suggestions_ascend_and_keep_to_their_budget() {
    assert!(SUGGESTIONS.len() <= 1_200, "{}", SUGGESTIONS.len());
    let orders = SUGGESTIONS.iter().flat_map(|suggestion| suggestion.chunks(1)).map(order);
    assert!(orders.is_sorted_by(|a, b| a < b));
}

#[test]
fn suggestions_stop_short_of_the_best() {
    assert_eq!(Problem.suggestions(&one_test("2 2 1/../../1 1/1 1")).count(), 0);
    let suggestions: Vec<String> = Problem.suggestions(&one_test("2 2 1/../../1 1/1 2")).collect();
    assert_eq!(suggestions, [one_test("2 2 1/../../1 1/1 1")]);
}

#[test]
fn the_first_failing_suggestion_of_each_misread_rule_is_its_smallest_failing_test() {
    // Every shape up to the size of the largest minimum, which is 17.
    let sides = (2..=5).flat_map(|rows| (2..=5).map(move |columns| (rows, columns)));
    let shapes = sides.flat_map(|(rows, columns)| (1..=4).map(move |k| Shape::new(rows, columns, k)));
    let mut shapes: Vec<Shape> = shapes.filter(|shape| shape.size() <= 17).collect();
    shapes.sort_by_key(|&shape| (shape.size(), shape));
    let families: Vec<Family> = shapes.into_iter().filter_map(Family::new).collect();

    for mistake in &Problem.solvers()[2..9] {
        let fails = |maze: &Maze| exposes(&Problem, mistake.name, &input::write(std::slice::from_ref(maze)));
        let mut all = families.iter().flat_map(|family| (0..family.count()).map(|index| family.maze(index)));
        let smallest = all.find(fails).unwrap();
        assert_eq!(first_probed(fails), &smallest, "{}", mistake.name);
        println!("{}: {:?}", mistake.name, input::write(&[smallest]));
    }
}

#[test]
fn suggestions_hold_long_ways_on_little_floor() {
    // A leg takes at most two cells of any 2x2 block, so large boards cannot do much better.
    for (steps, size) in [(128, 210), (256, 460), (1_000, 2_050), (4_000, 8_400)] {
        let maze = first_probed(|maze| fast::legs(maze).max().flatten() >= Some(steps));
        println!("a leg of {steps}: {:?}, size {}", maze.shape(), maze.shape().size());
        assert!(maze.shape().size() <= size);
    }
    for (steps, size) in [(128, 56), (256, 78), (1_000, 195), (10_000, 2_100), (32_768, 6_900)] {
        let maze = first_probed(|maze| fast::answer(maze) >= Some(steps));
        println!("an answer of {steps}: {:?}, size {}", maze.shape(), maze.shape().size());
        assert!(maze.shape().size() <= size);
    }
}

#[test]
fn suggestions_meet_each_bound_on_the_smallest_board() {
    let solvable =
        |holds: fn(&Maze) -> bool| first_probed(|maze| holds(maze) && fast::answer(maze).is_some()).shape();
    assert_eq!(solvable(|maze| maze.triggers.len() == 10), Shape::new(2, 5, 10));
    assert_eq!(solvable(|maze| maze.start.0 == 100), Shape::new(100, 2, 1));
    assert_eq!(solvable(|maze| maze.triggers[0].1 == 100), Shape::new(2, 100, 1));
    assert_eq!(solvable(|maze| maze.triggers[0] == (100, 100)), Shape::new(100, 100, 1));
}

#[test]
fn the_first_failing_suggestion_of_two_tests_is_the_smallest_with_stale_walls() {
    let best = "2/3 3 1/.../.#./.../1 1/1 1/3 3 1/.../.../.../1 1/3 3/".replace('/', "\n");
    let fails = |input: &String| exposes(&Problem, "stale-walls", input);
    let suggestions: Vec<String> = Problem.suggestions(&best).collect();
    assert!(fails(&best) && suggestions.len() <= 1_200);
    assert!(suggestions.iter().all(|suggestion| order(&read_valid(suggestion)) < order(&input::read(&best))));

    let all = Problem.exhaustive(None).unwrap();
    let tiniest = || (0..80).flat_map(|index| input::read(&all.input(CaseIndex(index))));
    let mut couples = tiniest().flat_map(|a| tiniest().map(move |b| input::write(&[a.clone(), b])));
    assert_eq!(suggestions.into_iter().find(fails), couples.find(fails));
}
