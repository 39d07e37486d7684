//! Strings, which consist of parts that each have a class and a length, and may keep to a rule.

use smallvec::SmallVec;

use super::brackets::Brackets;
use crate::format::expr::{Env, EvalError, Expr};
use crate::format::values::{Domain, code};
use crate::model::Interval;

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

    /// The rule, and the only part of a string that has one.
    pub fn ruled(&self) -> Option<(Rule, &Part)> {
        self.rule.zip(self.parts.first())
    }

    /// Moves the ends of a range of lengths in to those that the rule allows.
    pub fn allowed_lengths(&self, lengths: Interval) -> Interval {
        match self.ruled() {
            Some((Rule::Balanced(Brackets { others: 0, .. }), _)) => {
                Interval::new(lengths.lo.saturating_add(lengths.lo & 1), lengths.hi & !1)
            }
            Some((Rule::Distinct, part)) => Interval::new(lengths.lo, lengths.hi.min(part.class.count())),
            Some((Rule::Balanced(_) | Rule::Palindrome, _)) | None => lengths,
        }
    }

    /// The lengths that the whole may have.
    pub fn total(&self, env: &Env) -> Result<Interval, EvalError> {
        Ok(self.lengths(env)?.into_iter().fold(Interval::ZERO, Interval::plus))
    }
}

#[derive(Clone, Debug)]
pub struct Part {
    pub class: Domain,
    pub least: Expr,
    /// `None` for an exact length.
    pub most: Option<Expr>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rule {
    Balanced(Brackets),
    Palindrome,
    Distinct,
}
