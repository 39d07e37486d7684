//! Searches the ways to read an input in which several alternatives of a `oneof`, or several words, match.

use super::reader::{Mismatch, Result};

/// With fewer places than this where several match, trying every way is quick.
const FEW_PLACES: usize = 12;

/// Which of several matching alternatives was taken, at each place where there were several.
pub struct Choices {
    taken: Vec<Choice>,
    reached: usize,
    /// From this place on, the alternative that reads least is tried first, and not the one that reads most.
    shortest_from: usize,
    /// Whether the reading failed because the input ended, which suggests that earlier choices read too much.
    pub ran_out: bool,
}

struct Choice {
    position: usize,
    of: usize,
}

/// The outcome of reading the whole input once.
pub struct Pass<T> {
    pub outcome: Result<T, Box<Mismatch>>,
    pub choices: Choices,
    pub work: usize,
}

impl Choices {
    pub fn new(shortest_from: usize) -> Self {
        Self { taken: Vec::new(), reached: 0, shortest_from, ran_out: false }
    }

    /// Picks one of `of` matches, of which the first `tied` keep equally well to the input's lines.
    pub fn next(&mut self, of: usize, tied: usize) -> usize {
        if self.reached == self.taken.len() {
            self.taken.push(Choice { position: 0, of });
        }
        let position = self.taken[self.reached].position.min(of - 1);
        self.reached += 1;
        if self.reached > self.shortest_from && position < tied { tied - 1 - position } else { position }
    }

    /// Moves on to the next way of reading the input, if there is one.
    fn advance(&mut self) -> bool {
        self.taken.truncate(std::mem::take(&mut self.reached));
        while self.taken.pop_if(|choice| choice.position + 1 >= choice.of).is_some() {}
        self.taken.last_mut().map(|choice| choice.position += 1).is_some()
    }
}

/// Reads with `pass` until a way succeeds, or more than `allowed` work has failed.
pub fn search<T>(allowed: usize, mut pass: impl FnMut(Choices) -> Pass<T>) -> Result<T, Box<Mismatch>> {
    let Pass { outcome, choices, work } = pass(Choices::new(usize::MAX));
    let mut first = match outcome {
        Ok(read) => return Ok(read),
        Err(failure) => failure,
    };
    let mut starts = vec![choices];
    if starts[0].reached > FEW_PLACES && starts[0].ran_out {
        // Bisect for the number of long alternatives that leaves just enough input for the rest.
        let (mut too_few, mut too_many) = (0, starts[0].reached + 1);
        while too_few < too_many {
            let long = too_few.midpoint(too_many);
            let Pass { outcome, choices, .. } = pass(Choices::new(long));
            if outcome.is_ok() {
                return outcome;
            }
            if choices.ran_out {
                too_many = long
            } else {
                too_few = long + 1
            }
            starts.truncate(1);
            starts.push(choices);
        }
    }
    for mut choices in starts {
        let mut wasted = work;
        while wasted <= allowed {
            if !choices.advance() {
                return Err(first);
            }
            let next = pass(choices);
            if next.outcome.is_ok() {
                return next.outcome;
            }
            (choices, wasted) = (next.choices, wasted + next.work);
        }
    }
    first.message += "; there are too many ways to read this input to try them all";
    Err(first)
}
