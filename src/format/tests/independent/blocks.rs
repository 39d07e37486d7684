//! Random blocks of a format, each with its predicate.

use rand::prelude::*;

use super::{Builder, Piece, are_distinct};

fn indented(text: &str) -> String {
    text.lines().map(|line| format!("\n  {line}")).collect()
}

impl Builder {
    /// A line that declares a count, and some lines or blocks that may use it.
    pub fn block(&mut self, depth: usize) -> Piece {
        let (count, hi) = (self.name(), self.rng.random_range(2..6));
        self.counts.push(count.clone());
        let mut pieces =
            vec![Piece::new(format!("{count}: 1..{hi}"), move |t| t.named(&count, 1, hi).map(|_| true))];
        for _ in 0..self.rng.random_range(1..=2) {
            pieces.push(if depth < 2 && self.rng.random() { self.compound(depth + 1) } else { self.line() });
        }
        self.counts.pop();
        let text = Vec::from_iter(pieces.iter().map(|piece| piece.text.as_str())).join("\n");
        Piece::new(text, move |t| pieces.iter().try_for_each(|piece| piece.check(t)).map(|()| true))
    }

    /// A block under a header, perhaps with a limit on the sum of a count that is declared within it.
    fn compound(&mut self, depth: usize) -> Piece {
        let summed = format!("v{}", self.names + 1);
        let piece = match self.rng.random_range(0..6) {
            0 => self.conditional(depth),
            1 => self.alternatives(depth),
            2 => self.until_closed(depth),
            _ => self.repetitions(depth),
        };
        if self.rng.random() {
            return piece;
        }
        let limit = self.rng.random_range(5..12);
        Piece::new(format!("{}\nsum {summed} <= {limit}", piece.text), move |t| {
            t.totals.insert(summed.clone(), 0);
            piece.check(t)?;
            Some(t.totals[&summed] <= limit)
        })
    }

    fn conditional(&mut self, depth: usize) -> Piece {
        let (count, first, second) = (self.count(), self.block(depth), self.line());
        let text =
            format!("if {count} > 2:{}\nelif {count} == 1:{}", indented(&first.text), indented(&second.text));
        Piece::new(text, move |t| match t.values[&count] {
            3.. => (first.accepts)(t),
            1 => (second.accepts)(t),
            _ => Some(true),
        })
    }

    fn alternatives(&mut self, depth: usize) -> Piece {
        let (body, other) = (self.block(depth), self.name());
        let first = format!("repeat 1:{}", indented(&format!("\"add\"\n{}", body.text)));
        Piece::new(format!("oneof:{}\n  \"del\", {other}: 1..3", indented(&first)), move |t| {
            match &*t.word()? {
                "add" => (body.accepts)(t),
                word => Some(word == "del" && t.int(1, 3).is_some()),
            }
        })
    }

    fn until_closed(&mut self, depth: usize) -> Piece {
        let body = self.block(depth);
        Piece::new(format!("tests 1..3 until \"0\":{}", indented(&body.text)), move |t| {
            let mut count = 0;
            while t.left.last()? != "0" {
                body.check(t)?;
                count += 1;
            }
            Some(t.word().is_some() && (1..=3).contains(&count))
        })
    }

    /// Repetitions with two keys, which stand after the rest of the body.
    fn repetitions(&mut self, depth: usize) -> Piece {
        let (count, body, x, y) = (self.count(), self.block(depth), self.name(), self.name());
        let [sorted, distinct, by_both] = [(); 3].map(|()| self.rng.random::<bool>());
        let mut header = [" sorted".repeat(sorted.into()), " distinct".repeat(distinct.into())].concat();
        if sorted || distinct {
            header += &if by_both { format!(" by {y} {x}") } else { format!(" by {y}") };
        }
        Piece::new(format!("repeat {count}{header}:{}\n  {x} {y}: 1..6", indented(&body.text)), move |t| {
            let mut keys = Vec::new();
            for _ in 0..t.values[&count] {
                body.check(t)?;
                let (x, y) = (t.int(1, 6)?, t.int(1, 6)?);
                keys.push((y, by_both.then_some(x)));
            }
            Some((!sorted || keys.is_sorted()) && (!distinct || are_distinct(&keys)))
        })
    }
}
