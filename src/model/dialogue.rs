//! What passed between a solution and an interactor.

use serde::{Deserialize, Serialize};

use super::Run;
use crate::text::counted;

/// A transcript keeps about this many bytes from its start, and as many from its end.
const KEPT_AT_EACH_END: usize = 400 << 10;
const LONGEST_LINE: usize = 100 << 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Side {
    Solution,
    Interactor,
}

/// Belongs to the solution's run, whose output is the solution's half of it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Dialogue {
    pub interactor: Run,
    /// Who wrote, and which part of its output, in the order of arrival.
    pub turns: Vec<(Side, std::ops::Range<usize>)>,
    /// What a deadlocked solution wrote once its input was closed.
    pub held_back: Vec<u8>,
    /// `None` where the interactor gave none: it failed, or it was cut off.
    pub ruling: Option<Ruling>,
}

/// What an interactor says of a solution.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Ruling {
    Accepted {
        /// What it wrote down for a checker.
        output: Vec<u8>,
        score: Option<f64>,
    },
    Rejected(String),
    /// It cannot judge, and says why.
    Unable(String),
}

impl Side {
    pub const BOTH: [Side; 2] = [Side::Solution, Side::Interactor];

    pub fn other(self) -> Side {
        match self {
            Side::Solution => Side::Interactor,
            Side::Interactor => Side::Solution,
        }
    }
}

impl Run {
    /// The lines that it wrote in its dialogue, which mostly are one for each query.
    pub fn queries(&self) -> Option<u64> {
        self.dialogue.as_ref().map(|_| self.stdout.iter().filter(|&&byte| byte == b'\n').count() as u64)
    }

    /// Each line of its dialogue, led by `> ` from the solution or `< ` to it. A long one loses its middle.
    pub fn transcript(&self) -> Option<Vec<u8>> {
        let dialogue = self.dialogue.as_ref()?;
        let mut lines = dialogue.turns.iter().flat_map(|(side, part)| {
            let (mark, output) = match side {
                Side::Solution => (b"> ", &self.stdout),
                Side::Interactor => (b"< ", &dialogue.interactor.stdout),
            };
            let text = &output[part.start.min(output.len())..part.end.min(output.len())];
            text.split_inclusive(|&byte| byte == b'\n').map(move |line| (mark, line))
        });
        let mut kept = take_some(&mut lines);
        let end = take_some(&mut lines.by_ref().rev());
        if let left_out @ 1.. = lines.count() {
            kept.push(format!("⋮ {}\n", counted(left_out as u64, "more line")).into());
        }
        kept.extend(end.into_iter().rev());
        Some(kept.concat())
    }
}

fn take_some<'a>(lines: &mut impl Iterator<Item = (&'a [u8; 2], &'a [u8])>) -> Vec<Vec<u8>> {
    let (mut taken, mut bytes) = (Vec::new(), 0);
    while bytes < KEPT_AT_EACH_END
        && let Some((mark, line)) = lines.next()
    {
        let line = line.strip_suffix(b"\n").unwrap_or(line);
        let end = if line.len() > LONGEST_LINE { "…\n" } else { "\n" };
        let marked = [mark, &line[..line.len().min(LONGEST_LINE)], end.as_bytes()].concat();
        bytes += marked.len();
        taken.push(marked);
    }
    taken
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;
    use crate::model::Ending;

    fn transcript(turns: &[(Side, &str)]) -> String {
        let mut runs = [(); 2].map(|()| Run::new(Ending::Exited(0), Vec::new(), Duration::ZERO));
        let turns = turns.iter().map(|&(side, text)| {
            let output = &mut runs[side as usize].stdout;
            output.extend(text.as_bytes());
            (side, output.len() - text.len()..output.len())
        });
        let turns = turns.collect();
        let [mut solution, interactor] = runs;
        solution.dialogue =
            Some(Box::new(Dialogue { interactor, turns, held_back: Vec::new(), ruling: None }));
        String::from_utf8(solution.transcript().unwrap()).unwrap()
    }

    #[test]
    fn each_line_is_marked_with_its_side_and_a_long_transcript_keeps_both_ends() {
        assert_eq!(
            transcript(&[(Side::Interactor, "1\n\n5\n"), (Side::Solution, "? 2")]),
            "< 1\n< \n< 5\n> ? 2\n"
        );
        let flood = "123456\n".repeat(200_000) + &"9".repeat(300_000);
        let long = transcript(&[(Side::Interactor, "5\n"), (Side::Solution, &flood)]);
        assert!(long.starts_with("< 5\n> 123456\n") && long.ends_with("99…\n") && long.len() < 1 << 20);
        let gap = long.lines().find_map(|line| line.strip_prefix("⋮ ")?.strip_suffix(" more lines")).unwrap();
        assert_eq!(gap.replace(',', "").parse::<usize>().unwrap() + long.lines().count() - 1, 200_002);
    }
}
