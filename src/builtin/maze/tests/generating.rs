//! What the generator makes: valid text, every bound, and a wide spread of answers.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use crate::builtin::maze::input::{self, Maze, Shape};
use crate::builtin::maze::{Problem, fast};
use crate::builtin::testing::{case, cases};
use crate::model::Size;

static CASES: LazyLock<Vec<Vec<Maze>>> =
    LazyLock::new(|| cases(&Problem, 1).take(2_000).map(|text| read_valid(&text)).collect());

/// Reads an input, and checks its layout and every constraint.
pub fn read_valid(text: &str) -> Vec<Maze> {
    let mazes = input::read(text);
    assert_eq!(input::write(&mazes), text);
    assert!((1..=20).contains(&mazes.len()));
    for maze in &mazes {
        let Shape { rows, columns, triggers } = maze.shape();
        assert!((2..=100).contains(&rows) && (2..=100).contains(&columns), "{text}");
        assert!((1..=10).contains(&triggers), "{text}");
        assert_eq!(BTreeSet::from_iter(&maze.triggers).len(), triggers, "{text}");
        let mut stops = maze.triggers.iter().chain([&maze.start]);
        assert!(stops.all(|&cell| maze.floor.contains(cell)), "{text}");
    }
    mazes
}

/// Checks how many of the cases hold a solvable test of some kind.
fn occurs(label: &str, at_least: usize, holds: impl Fn(&Maze) -> bool) {
    let counts = |maze: &Maze| holds(maze) && fast::answer(maze).is_some();
    let found = CASES.iter().filter(|case| case.iter().any(counts)).count();
    println!("maze, {label}: {found} of {} cases", CASES.len());
    assert!(found >= at_least, "{label}: {found}");
}

#[test]
fn the_spread_of_shapes_hits_every_bound_with_solvable_tests() {
    let sides = |maze: &Maze| (maze.floor.rows(), maze.floor.columns());
    let utmost = |maze: &Maze| maze.shape() == Shape::new(100, 100, 10);
    occurs("2x2", 200, |maze| sides(maze) == (2, 2));
    occurs("2x100", 8, |maze| sides(maze) == (2, 100));
    occurs("100x2", 8, |maze| sides(maze) == (100, 2));
    occurs("100x100", 60, |maze| sides(maze) == (100, 100));
    occurs("K = 10", 400, |maze| maze.triggers.len() == 10);
    occurs("100x100 and K = 10", 32, utmost);
    occurs("a trigger at (100,100)", 8, |maze| maze.triggers.contains(&(100, 100)));
    occurs("the start at (100,100)", 1, |maze| maze.start == (100, 100));

    let longest: Vec<_> = CASES.iter().filter(|case| case.len() == 20).collect();
    let all_at_once = longest.iter().filter(|case| case.iter().all(utmost)).count();
    println!("maze, T = 20: {} cases; every bound at once: {all_at_once}", longest.len());
    assert!(longest.len() >= 400 && all_at_once >= 2);
}

#[test]
fn the_spread_of_answers_reaches_the_longest_ways_and_is_seldom_minus_one() {
    let answers: Vec<Option<usize>> = CASES.iter().flatten().map(fast::answer).collect();
    let share = |label: &str, holds: &dyn Fn(Option<usize>) -> bool| {
        let found = answers.iter().filter(|&&answer| holds(answer)).count();
        let percent = 100.0 * found as f64 / answers.len() as f64;
        println!("maze, answer {label}: {percent:.1}% of {} tests", answers.len());
        percent
    };
    let (unsolvable, largest) = (share("-1", &|answer| answer.is_none()), answers.iter().flatten().max());
    assert!((8.0..25.0).contains(&unsolvable));
    println!("maze, the largest answer: {largest:?}");
    for range in [0..=0, 1..=9, 10..=99, 100..=999, 1_000..=9_999, 10_000..=50_000] {
        let inside = |answer: Option<usize>| answer.is_some_and(|steps| range.contains(&steps));
        assert!(share(&format!("{range:?}"), &inside) > 0.1);
    }
    let longest_leg = |maze: &Maze| fast::legs(maze).max().flatten();
    occurs("a leg of 4,900", 8, |maze| longest_leg(maze) >= Some(4_900));
    occurs("an answer of 32,768", 8, |maze| fast::answer(maze) >= Some(32_768));
    occurs("an answer of 49,000", 4, |maze| fast::answer(maze) >= Some(49_000));
}

#[test]
fn the_first_cases_are_small() {
    for seed in 0..20 {
        assert!(cases(&Problem, seed).take(5).all(|text| text.len() < 120));
    }
}

#[test]
fn a_size_caps_the_sides_and_the_triggers_but_not_the_tests() {
    for (cap, side, triggers) in [(0, 2, 1), (2, 2, 2), (7, 7, 7), (30, 30, 10)] {
        let read = |index| read_valid(&case(&Problem, 1, index, Size::AtMost(cap)));
        let cases: Vec<Vec<Maze>> = (0..200).map(read).collect();
        let shapes = || cases.iter().flatten().map(Maze::shape);
        assert_eq!(shapes().map(|shape| shape.rows.max(shape.columns)).max(), Some(side));
        assert_eq!(shapes().map(|shape| shape.triggers).max(), Some(triggers));
        assert_eq!(cases.iter().map(Vec::len).max(), Some(20));
    }
}
