//! The fast solver: for each trigger, a wave from either end.

use super::input::{self, Maze};
use super::wave::Wave;

pub fn solve(text: &str) -> String {
    input::write_answers(input::read(text).iter().map(answer))
}

pub fn answer(maze: &Maze) -> Option<usize> {
    if maze.triggers[1..].contains(&maze.start) {
        return None;
    }
    legs(maze).sum()
}

/// The fewest steps to each trigger from the one before it, or from the start.
pub fn legs(maze: &Maze) -> impl Iterator<Item = Option<usize>> {
    let origins = [&maze.start].into_iter().chain(&maze.triggers);
    let legs = origins.zip(&maze.triggers).enumerate();
    legs.map(|(turn, (&from, &to))| {
        let wave = |origin| Wave::new(&maze.floor, origin, &maze.triggers[turn + 1..]);
        wave(from).steps_to_meet(wave(to))
    })
}
