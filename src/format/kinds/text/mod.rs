//! Strings, which consist of parts that each have a class and a length.

mod brackets;
mod generate;
mod read;
pub mod rule;
mod words;

use smallvec::SmallVec;

use self::rule::Rule;
use crate::format::prelude::*;

#[derive(Clone, Debug)]
pub struct Text {
    pub parts: Vec<Part>,
    pub rule: Option<Rule>,
    /// Where it is a line of words, what each of them is.
    pub word: Option<Box<Text>>,
    /// Whether only the end of the line follows it.
    pub ends_line: bool,
    /// Whether literal text follows it with no space between.
    pub enclosed: bool,
}

#[derive(Clone, Debug)]
pub struct Part {
    pub class: Domain,
    pub least: Expr,
    /// `None` for an exact length.
    pub most: Option<Expr>,
}

impl Text {
    pub fn new(parts: Vec<Part>) -> Self {
        Self { parts, rule: None, word: None, ends_line: false, enclosed: false }
    }

    /// The class of a string in which any character may be changed into any other.
    pub fn free_class(&self) -> Option<&Domain> {
        let [part] = &self.parts[..] else { return None };
        (self.rule.is_none() && self.word.is_none()).then_some(&part.class)
    }

    /// The lengths that each part may have.
    pub fn lengths(&self, env: &Env) -> Result<SmallVec<[Interval; 2]>, EvalError> {
        let mut lengths = SmallVec::<[Interval; 2]>::new();
        for part in &self.parts {
            let least = part.least.eval(env)?;
            let most = part.most.as_ref().map_or(Ok(least), |most| most.eval(env))?;
            if most < 0 {
                return Err(EvalError::NegativeCount(most));
            }
            lengths.push(Interval::new(least.max(0), most));
        }
        // In the middle of a line, a reader could not tell that a string is missing.
        if !(self.ends_line || self.enclosed)
            && lengths.iter().all(|length| length.lo == 0)
            && let Some(first) = lengths.iter_mut().find(|length| length.hi > 0)
        {
            first.lo = 1;
        }
        Ok(lengths)
    }

    /// A character to stand in for a space at the end of a line, if one surely fits.
    pub fn final_character(&self) -> Option<i128> {
        let mut spaced = self.parts.iter().filter(|part| part.class.holds(' '));
        let class = spaced.next()?.class.without(Interval::point(code(' ')));
        let mut firsts = class.ranges().iter().map(|range| range.lo);
        firsts.find(|&first| spaced.clone().all(|part| part.class.contains(first)))
    }

    pub fn holds_space(&self) -> bool {
        self.parts.iter().any(|part| part.class.holds(' '))
    }
}

impl Rewriter<'_> {
    pub fn string(&mut self, var: VarId, text: &Text, node: Option<Node>) -> Option<Vec<i128>> {
        if let Some(word) = &text.word {
            return self.words(var, text, word, node);
        }
        self.parts(text, node, self.format.vars[var.0].narrowed)
    }

    /// A listing keeps the length within `set`, or no longer than that where there are several parts.
    fn parts(&mut self, text: &Text, node: Option<Node>, set: Option<Interval>) -> Option<Vec<i128>> {
        let set = set.map(|set| if text.parts.len() == 1 { set } else { Interval::new(0, set.hi) });
        let mut codes = Vec::new();
        for (position, (part, lengths)) in text.parts.iter().zip(text.lengths(&self.env).ok()?).enumerate() {
            let letters = self.children(self.children(node).get(position).copied());

            let length = self.choose(letters.len() as i128, |choices| {
                match set.and_then(|set| lengths.meet(set).nonempty()) {
                    Some(set) => choices.any(set),
                    None => choices.count(lengths, Purpose::Size),
                }
            });
            if let Some(ruled) = text.ruled() {
                let allowed = text.allowed_lengths(lengths).nonempty()?;
                let length = text.allowed_lengths(Interval::new(0, allowed.clamp(length))).hi;
                let length = self.reserve(to_count(length))?;
                return Some(
                    self.ruled(ruled, letters, length)?.into_iter().map(|at| part.class.at(at)).collect(),
                );
            }
            for at in 0..self.reserve(to_count(lengths.clamp(length)))? {
                codes.push(part.class.at(self.position(
                    letters.get(at).copied(),
                    part.class.count(),
                    Choices::simple,
                )));
            }
        }
        Some(codes)
    }
}
