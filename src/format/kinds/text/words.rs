//! `words [a-z]{1..9} upto 80`: a string of one or more words, with single spaces between them.

use rand::prelude::*;

use super::{Part, Text};
use crate::format::prelude::*;
use crate::format::read::Label;
use crate::format::tree::List;

const EXAMPLE: &str = "words [a-z]{1..9} upto 80";

impl Parser<'_> {
    /// Parses what follows the word `words`.
    pub fn words(&mut self) -> syntax::Result<Text> {
        let start = self.here();
        let parts = self.parts()?.0;
        if parts.is_empty() || parts.iter().any(|part| part.class.holds(' ')) {
            return Err(Diagnostic::new(
                start..self.cursor.end,
                "expected a string with no space, for one word",
            )
            .hint(format!("write it as in `{EXAMPLE}`")));
        }
        self.expect_word("upto", EXAMPLE)?;
        let mut class = Domain::default();
        parts.iter().flat_map(|part| part.class.ranges()).for_each(|&range| class.add(range));
        class.add(Interval::point(code(' ')));
        let line = Part { class, least: Expr::Const(1), most: Some(self.integer()?) };
        Ok(Text { word: Some(Box::new(Text::new(parts))), ..Text::new(vec![line]) })
    }
}

impl Text {
    /// The lengths that the whole may have.
    pub(super) fn total(&self, env: &Env) -> Result<Interval, EvalError> {
        Ok(self.lengths(env)?.into_iter().fold(Interval::ZERO, Interval::plus))
    }
}

impl Generator<'_> {
    /// Draws words that take `length` characters, or as near to that as they can within `allowed`.
    pub(super) fn words(
        &mut self,
        var: VarId,
        word: &Text,
        length: i128,
        allowed: Interval,
    ) -> generate::Result<Vec<i128>> {
        let lengths = word.lengths(&self.env).map_err(|error| self.stuck(error))?;
        let one = lengths.iter().copied().fold(Interval::ZERO, Interval::plus);
        if one.lo == 0 || one.lo > allowed.hi || lengths.iter().any(|length| length.is_empty()) {
            return Err(self.stuck(format!("no word fits in `{}`", self.name(var))));
        }
        // Each word is counted with a space after it.
        let (room, shortest, longest) = (length.max(one.lo) + 1, one.lo + 1, one.hi.min(allowed.hi) + 1);
        let most = room / shortest;
        let counts = Interval::new(((room + longest - 1) / longest).min(most), most);
        let any = uniform(self.rng, counts);
        let count = pick(self.rng, &[counts.lo, counts.hi, any, any]);
        let mut spare = room.min(count * longest) - count * shortest;
        if count * shortest + spare - 1 < allowed.lo {
            return Err(self.stuck(format!("no words give `{}` a length that is allowed", self.name(var))));
        }
        let (repeats, mut words) = (pick(self.rng, &[0.0, 0.3, 0.7]), Vec::<Vec<i128>>::new());
        for left in (1..=count).rev() {
            let slack = longest - shortest;
            let possible = Interval::new((spare - (left - 1) * slack).max(0), spare.min(slack));
            let earlier =
                words.choose(self.rng).filter(|word| possible.contains(word.len() as i128 - one.lo));
            let next = match earlier.filter(|_| self.rng.random_bool(repeats)) {
                Some(earlier) => earlier.clone(),
                None => {
                    let extra = possible.clamp(uniform(self.rng, Interval::new(0, 2 * spare / left + 1)));
                    self.letters(var, word, &lengths, one.lo + extra)
                }
            };
            spare -= next.len() as i128 - one.lo;
            words.push(next);
        }
        words.shuffle(self.rng);
        Ok(words.join(&code(' ')))
    }
}

impl Reader<'_> {
    /// Checks and records the words of a line that starts at `at`.
    pub(super) fn words(&mut self, label: Label, word: &Text, (at, line): (usize, &str)) -> read::Result<()> {
        let lengths = word.lengths(&self.env).map_err(|error| self.fail(error))?;
        let (list, start) = (self.free_list(Interval::new(1, line.len() as i128)), self.open());
        for (number, token) in (1..).zip(line.split(' ')) {
            if token.is_empty() {
                return Err(
                    self.fail_at(at, format!("{label} has a space that does not stand between two words"))
                );
            }
            self.parts(label.at(number), word, &lengths, (at, token))?;
        }
        self.set_length(&list, line.split(' ').count());
        self.close(start, Some(list));
        self.note_length(label.var, &List::default());
        Ok(())
    }
}

impl Rewriter<'_> {
    /// The words of a draft, as far as they fit.
    pub(super) fn words(
        &mut self,
        var: VarId,
        line: &Text,
        word: &Text,
        node: Option<Node>,
    ) -> Option<Vec<i128>> {
        let (nodes, room) = (self.children(node), to_count(line.total(&self.env).ok()?.hi));
        let counts = Interval::new(1, room.div_ceil(2).max(1) as i128);
        let count = self.choose(nodes.len().max(1) as i128, |choices| choices.count(counts, Purpose::Size));
        let set = self.format.vars[var.0].narrowed.map(|set| Interval::new(0, set.hi));
        let mut codes = self.parts(word, nodes.first().copied(), set)?;
        for at in 1..to_count(count) {
            let next = self.parts(word, nodes.get(at).copied(), set)?;
            if codes.len() + 1 + next.len() <= room || self.is_listing() {
                codes.push(code(' '));
                codes.extend(next);
            }
        }
        Some(codes)
    }
}
