//! Draws the board of each dataset as the search leaves it.

use anstyle::Style;

use super::input::{Cell, FAIL, OVER_THE_LIMIT, Pair, SIDE};
use super::model::{Outcome, Search};
use crate::builtin::picture::{self, DEAD_END, GOAL, START, WAY};
use crate::style::{FAINT, HEADING, paint};

const LEGEND: &str = "S start   E end   1 2 ... the final path   x stepped back from   (x down, y across)";

pub fn draw(pairs: &[Pair], limit: Option<usize>) -> String {
    let pictures = pairs.iter().enumerate().map(|(index, &pair)| {
        let mut search = Search::new(None);
        let outcome = search.run(pair);
        let mut title = format!("test {}: ", index + 1);
        pair.start.write(&mut title);
        title.push_str(" to ");
        pair.end.write(&mut title);
        title += &format!(", {}", verdict(&search, outcome));

        let ruler: String = (1..=SIDE).map(|y| format!("{y:>3}")).collect();
        let mut lines = vec![paint(HEADING, title), paint(FAINT, format!("    {ruler}"))];
        lines.extend((1..=SIDE).map(|x| {
            let marks: Vec<_> = (1..=SIDE).map(|y| mark(pair, &search, Cell { x, y })).collect();
            paint(FAINT, format!("{x:>3} ")) + &picture::paint_row(&marks, 3)
        }));
        lines
    });
    picture::fit(pictures, LEGEND, limit)
}

fn verdict(search: &Search, outcome: Outcome) -> String {
    match outcome {
        Outcome::NoWay => format!("{FAIL}: diagonal moves never join these two cells"),
        Outcome::OutOfSteps => format!("{OVER_THE_LIMIT}: drawn as it stands at the limit"),
        Outcome::Arrived => {
            let steps = search.walk.len() - 1;
            // Each step back cancels one step forward.
            match (steps, (search.walk.len() - search.path.len()) / 2) {
                (1, _) => "1 step".to_string(),
                (_, 0) => format!("{steps} steps"),
                (_, back) => format!("{steps} steps, {back} of them back"),
            }
        }
    }
}

fn mark(pair: Pair, search: &Search, cell: Cell) -> (Style, String) {
    let (style, symbol) = match search.path.iter().position(|&on_path| on_path == cell) {
        _ if cell == pair.start && cell == pair.end => (START, "SE"),
        _ if cell == pair.start => (START, "S"),
        _ if cell == pair.end => (GOAL, "E"),
        Some(order) => return (WAY, order.to_string()),
        None if search.walk.contains(&cell) => (DEAD_END, "x"),
        None => (FAINT, "."),
    };
    (style, symbol.to_string())
}
