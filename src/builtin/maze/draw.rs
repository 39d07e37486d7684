//! Draws each maze with its start, its triggers and a shortest way.

use anstyle::Style;

use super::grid::{Cell, Grid};
use super::input::{MOST_TRIGGERS, Maze};
use super::model::{self, Outcome, Route};
use crate::builtin::picture::{self, DEAD_END, GOAL, START, WAY};
use crate::style::{FAINT, HEADING, paint};

/// A wider board gets one character a cell, not three.
const MOST_ROOMY_COLUMNS: usize = 35;

pub fn draw(mazes: &[Maze], limit: Option<usize>) -> String {
    let has_letter = |maze: &Maze| !is_roomy(maze) && maze.triggers.len() == MOST_TRIGGERS;
    let tenth = if mazes.iter().any(has_letter) { " (X is 10)" } else { "" };
    let legend = format!("S start   1 2 ... triggers{tenth}   * a shortest way   # wall   . floor");
    let pictures = mazes.iter().enumerate().map(|(index, maze)| {
        let route = model::route(maze, None);
        let title = format!("test {}: {}", index + 1, verdict(maze, &route));
        let mut lines = vec![paint(HEADING, title), paint(FAINT, ruler(maze))];
        lines.extend(board(maze, &route));
        lines
    });
    picture::fit(pictures, &legend, limit)
}

fn is_roomy(maze: &Maze) -> bool {
    maze.floor.columns() <= MOST_ROOMY_COLUMNS
}

fn verdict(maze: &Maze, route: &Route) -> String {
    let trigger = |turn: usize| {
        let (x, y) = maze.triggers[turn];
        format!("trigger {} at ({x},{y})", turn + 1)
    };
    match route.outcome {
        Outcome::Steps(steps) if route.legs.len() == 1 => format!("answer {steps}"),
        Outcome::Steps(steps) => {
            let legs: Vec<String> = route.legs.iter().map(|leg| leg.len().to_string()).collect();
            format!("answer {steps} = {}", legs.join(" + "))
        }
        Outcome::StartsOn(turn) => format!("answer -1, the start is on {}", trigger(turn)),
        Outcome::CannotReach(turn) => format!("answer -1, {} cannot be reached", trigger(turn)),
    }
}

/// Each number ends above its column.
fn ruler(maze: &Maze) -> String {
    let columns = maze.floor.columns();
    let labels: String = if is_roomy(maze) {
        (1..=columns).map(|y| format!("{y:>3}")).collect()
    } else {
        let fives = (10..=columns).step_by(5).map(|y| format!("{y:>5}"));
        format!("1   5{}", fives.collect::<String>())
    };
    format!("    {labels}")
}

fn board(maze: &Maze, route: &Route) -> Vec<String> {
    let (rows, columns) = (maze.floor.rows(), maze.floor.columns());
    let mut way = Grid::empty(rows, columns);
    route.legs.iter().flatten().for_each(|&cell| way.insert(cell));
    let width = if is_roomy(maze) { 3 } else { 1 };
    let line = |x: usize| {
        let marks: Vec<_> = (1..=columns).map(|y| mark(maze, route.outcome, &way, (x, y))).collect();
        paint(FAINT, format!("{x:>3} ")) + &picture::paint_row(&marks, width)
    };
    (1..=rows).map(line).collect()
}

fn mark(maze: &Maze, outcome: Outcome, way: &Grid, cell: Cell) -> (Style, String) {
    let Some(turn) = maze.triggers.iter().position(|&trigger| trigger == cell) else {
        let (style, symbol) = match cell {
            _ if cell == maze.start => (START, "S"),
            _ if way.contains(cell) => (WAY, "*"),
            _ if maze.floor.contains(cell) => (FAINT, "."),
            _ => (Style::new(), "#"),
        };
        return (style, symbol.to_string());
    };
    let is_to_blame = outcome == Outcome::CannotReach(turn) || outcome == Outcome::StartsOn(turn);
    let number = turn + 1;
    let label = match (cell == maze.start, is_roomy(maze)) {
        (true, true) => format!("S{number}"),
        (true, false) => "S".to_string(),
        (false, false) if number == MOST_TRIGGERS => "X".to_string(),
        (false, _) => number.to_string(),
    };
    (if is_to_blame { DEAD_END } else { GOAL }, label)
}
