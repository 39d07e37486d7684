//! A layout says which token of an input is which value, and nothing of what the values may be.

use std::ops::Range;

use super::term::{Base, Term, Var};
use super::tokens::{InputLine, Token};

#[derive(Clone, Debug, Default)]
pub struct Layout {
    pub steps: Vec<Step>,
    pub vars: usize,
    /// Whether each of its rows has a line of the answer to itself, so that one row may be a whole test.
    pub has_answered_rows: bool,
}

#[derive(Clone, Debug)]
pub enum Step {
    Line(Line),
    /// A whole line as one string, spaces included.
    Text(Var),
    /// One line, whose first token says which kind it is.
    Query(Vec<QueryKind>),
    Repeat(Repeat),
}

/// Single values, and perhaps an array after them.
#[derive(Clone, Debug)]
pub struct Line {
    pub values: Range<Var>,
    pub array: Option<Array>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Array {
    pub var: Var,
    pub counter: Var,
    pub count: Term,
}

#[derive(Clone, Debug)]
pub struct QueryKind {
    pub tag: String,
    /// Its sightings are the lines of this kind.
    pub tag_var: Var,
    pub values: Range<Var>,
}

#[derive(Clone, Debug)]
pub struct Repeat {
    pub counter: Var,
    pub count: Count,
    pub body: Vec<Step>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Count {
    Written(Term),
    UntilEnd,
    UntilLine(String),
}

impl Layout {
    /// The block of independent tests: all that follows a count, or the whole input.
    pub fn tests(&self) -> Option<&Repeat> {
        let is_test =
            |body: &[Step]| body.len() > 1 || (self.has_answered_rows && !matches!(body, [Step::Query(_)]));
        self.main_block().filter(|repeat| is_test(&repeat.body))
    }

    /// The block that is all of the input, apart from its own count.
    pub fn main_block(&self) -> Option<&Repeat> {
        match &self.steps[..] {
            [Step::Repeat(repeat)] if repeat.written().is_none() => Some(repeat),
            [Step::Line(line), Step::Repeat(repeat)] if line.values.len() == 1 && line.array.is_none() => {
                let count = Base::Value(line.values.start).plus(0);
                let mut inner = repeat.body.iter().flat_map(Step::counts).flat_map(|inner| inner.base.vars());
                let is_private = inner.all(|var| var != line.values.start && var != repeat.counter);
                Some(repeat).filter(|repeat| repeat.written() == Some(count) && is_private)
            }
            _ => None,
        }
    }
}

impl Step {
    pub fn values(values: Range<Var>) -> Self {
        Self::Line(Line { values, array: None })
    }

    /// The terms that count its elements and repetitions, at any depth.
    pub fn counts(&self) -> Vec<Term> {
        match self {
            Self::Line(line) => line.array.iter().map(|array| array.count).collect(),
            Self::Text(_) | Self::Query(_) => Vec::new(),
            Self::Repeat(repeat) => {
                repeat.written().into_iter().chain(repeat.body.iter().flat_map(Self::counts)).collect()
            }
        }
    }
}

impl Repeat {
    pub fn written(&self) -> Option<Term> {
        if let Count::Written(term) = self.count { Some(term) } else { None }
    }

    /// The values of each repetition, where that is one line with no array.
    pub fn row(&self) -> Option<Range<Var>> {
        match &self.body[..] {
            [Step::Line(Line { values, array: None })] => Some(values.clone()),
            _ => None,
        }
    }
}

/// A place in one input, with the latest token of each variable.
#[derive(Clone)]
pub struct Cursor<'a> {
    pub rest: &'a [InputLine<'a>],
    pub latest: Vec<Token<'a>>,
}

impl<'a> Cursor<'a> {
    pub fn new(rest: &'a [InputLine<'a>]) -> Self {
        Self { rest, latest: Vec::new() }
    }

    pub fn count(&self, term: Term) -> Option<usize> {
        term.evaluate(|var| self.latest.get(var).copied().unwrap_or_default())?.try_into().ok()
    }

    pub fn set(&mut self, var: Var, token: Token<'a>) {
        if self.latest.len() <= var {
            self.latest.resize(var + 1, Token::default());
        }
        self.latest[var] = token;
    }

    /// Passes the lines of a step, and shows each value to `see`. A counter is shown as 0 where its array or
    /// block begins, and then from 1 before each element.
    pub fn pass(&mut self, step: &Step, see: &mut impl FnMut(Var, Token<'a>)) -> Option<()> {
        match step {
            Step::Line(line) => self.pass_line(line, see),
            Step::Text(var) => {
                let text = self.rest.split_off_first()?.text;
                self.bind(*var, Token { text, ..Token::default() }, see);
                Some(())
            }
            Step::Query(kinds) => {
                let (tag, tokens) = self.rest.split_off_first()?.tokens.split_first()?;
                let kind =
                    kinds.iter().find(|kind| kind.tag == tag.text && kind.values.len() == tokens.len())?;
                see(kind.tag_var, Token::default());
                kind.values.clone().zip(tokens).for_each(|(var, &token)| self.bind(var, token, see));
                Some(())
            }
            Step::Repeat(repeat) => self.pass_repeat(repeat, see),
        }
    }

    fn bind(&mut self, var: Var, token: Token<'a>, see: &mut impl FnMut(Var, Token<'a>)) {
        self.set(var, token);
        see(var, token);
    }

    fn pass_line(&mut self, line: &Line, see: &mut impl FnMut(Var, Token<'a>)) -> Option<()> {
        let is_blank = line.values.is_empty() && self.count(line.array?.count)? == 0;
        let tokens = if is_blank { &[][..] } else { &self.rest.split_off_first()?.tokens };
        let (values, elements) = tokens.split_at_checked(line.values.len())?;
        line.values.clone().zip(values).for_each(|(var, &token)| self.bind(var, token, see));
        let Some(array) = line.array else { return elements.is_empty().then_some(()) };
        if self.count(array.count)? != elements.len() {
            return None;
        }
        see(array.counter, Token::counter(0));
        for (index, &token) in elements.iter().enumerate() {
            see(array.counter, Token::counter(index + 1));
            see(array.var, token);
        }
        Some(())
    }

    fn pass_repeat(&mut self, repeat: &Repeat, see: &mut impl FnMut(Var, Token<'a>)) -> Option<()> {
        // A triangular table may have one empty row, which takes no line.
        let most = self.rest.len() + 1;
        let written = match repeat.written() {
            Some(term) => self.count(term).filter(|&count| count <= most)?,
            None => 0,
        };
        see(repeat.counter, Token::counter(0));
        for done in 0..=most {
            match &repeat.count {
                Count::Written(_) if done == written => return Some(()),
                Count::UntilEnd if self.rest.is_empty() => return Some(()),
                Count::UntilLine(closing) if self.rest.first()?.text == closing => {
                    return self.rest.split_off_first().map(|_| ());
                }
                _ => self.bind(repeat.counter, Token::counter(done + 1), see),
            }
            repeat.body.iter().try_for_each(|step| self.pass(step, see))?;
        }
        None
    }
}
