//! The header of a repetition: its count, `until`, `sorted`, `distinct` and `by`.

use super::{Count, Repeat};
use crate::format::prelude::*;
use crate::format::syntax::Result;
use crate::format::syntax::counts::ordered;
use crate::format::syntax::cursor::leading_name;

#[derive(Default)]
struct Order<'s> {
    sorted: bool,
    distinct: bool,
    /// The names after `by`, which the body has yet to declare.
    names: Vec<(&'s str, Span)>,
    span: Span,
    /// The names after each further `distinct by`.
    further: Vec<Vec<(&'s str, Span)>>,
}

impl Parse for Repeat {
    fn keywords() -> &'static [Keyword] {
        &[Keyword::Line("repeat", LineForm::Block, parse), Keyword::Line("tests", LineForm::Block, parse)]
    }

    fn shape(&self) -> Shape<'_> {
        match &self.count {
            Count::Written(extent) => Shape::Loop { given: extent.counter.as_slice(), ends_input: false },
            Count::Unwritten { closing, .. } => Shape::Loop { given: &[], ends_input: closing.is_none() },
        }
    }

    fn bodies(&mut self) -> Vec<&mut Block> {
        vec![&mut self.body]
    }
}

fn parse(parser: &mut Parser, statement: &mut Statement) -> Result<Step> {
    let tests = statement.word == "tests";
    let (count, order) = parser.header(statement.word, |parser| parser.repetitions(tests))?;
    let (step, mut body) = (parser.line_step(), parser.body(statement.indent, false)?.concat());
    check_order(&order, &count)?;
    let (mut keys, sorted, mut distinct) = (parser.keys(&order.names, &body)?, order.sorted, order.distinct);
    let mut further: Vec<_> =
        order.further.iter().map(|names| parser.keys(names, &body)).collect::<Result<_>>()?;
    // Of several keys each is constructed, since rejecting whole repetitions would seldom leave one.
    if !further.is_empty() && distinct && !keys.is_empty() {
        further.insert(0, if sorted { keys.clone() } else { std::mem::take(&mut keys) });
        distinct = false;
    }
    let columns =
        further.into_iter().map(|keys| parser.column(keys, &mut body, &step.span)).collect::<Result<_>>()?;
    let repeat = Repeat { count, sorted, distinct, keys, columns, depends_on_state: false, tests, body };
    Ok(Step { construct: Construct::Repeat(repeat), ..step })
}

fn check_order(order: &Order, count: &Count) -> Result<()> {
    if order.sorted && order.names.is_empty() {
        return Err(Diagnostic::new(order.span.clone(), "`sorted` needs the names to sort by")
            .hint("write `repeat n sorted by x:`"));
    }
    if order.sorted && matches!(count, Count::Written(extent) if extent.counter.is_some()) {
        return Err(Diagnostic::new(order.span.clone(), "sorted repetitions have no counter"));
    }
    Ok(())
}

impl<'s> Parser<'s> {
    fn repetitions(&mut self, tests: bool) -> Result<(Count, Order<'s>)> {
        let (start, purpose) = (self.here(), if tests { Purpose::TestCount } else { Purpose::Size });
        let first = leading_name(self.rest());
        let is_bare = self.find(first).is_none() && ["until", "distinct", "sorted"].contains(&first);
        let extent = if is_bare { None } else { Some(self.extent(purpose)?) };
        let most = if self.eat("..") { Some(self.integer()?) } else { None };
        let span = self.since(start);
        let mut order = Order::default();
        self.order(&mut order)?;
        let count = if self.eat_word("until") {
            let closing = if self.eat_word("eof") { None } else { Some(self.closing_line()?) };
            let (least, most) = match extent {
                None => (Expr::Const(1), Expr::Const(100)),
                Some(extent) if extent.counter.is_none() => {
                    (extent.last.clone(), most.unwrap_or(extent.last))
                }
                Some(_) => return Err(Diagnostic::new(span, "a count that is not written has no counter")),
            };
            ordered(&least, &most, span)?;
            Count::Unwritten { least, most, closing }
        } else {
            Count::Written(extent.filter(|_| most.is_none()).ok_or_else(|| {
                Diagnostic::new(span, "nothing in the input says how many repetitions there are")
                    .hint("declare the count on a line before, or add `until eof`")
            })?)
        };
        self.order(&mut order)?;
        Ok((count, order))
    }

    fn closing_line(&mut self) -> Result<String> {
        if !self.at_quote() {
            return Err(self.expected("`eof`, or the closing line in quotes"));
        }
        let start = self.here();
        match self.quoted()?.trim() {
            "" => Err(Diagnostic::new(self.since(start), "the closing line cannot be blank")),
            closing => Ok(closing.into()),
        }
    }

    /// Adds to `order`, since its words may stand on either side of `until`.
    fn order(&mut self, order: &mut Order<'s>) -> Result<()> {
        let start = self.here();
        while let Some(word) = ["sorted", "distinct"].into_iter().find(|word| self.eat_word(word)) {
            *(if word == "sorted" { &mut order.sorted } else { &mut order.distinct }) = true;
            order.span = self.since(start);
        }
        if (order.sorted || order.distinct) && order.names.is_empty() && self.eat_word("by") {
            order.names = self.key_names()?;
            while self.at_further_key() {
                self.eat("distinct");
                self.eat("by");
                order.further.push(self.key_names()?);
            }
        }
        Ok(())
    }

    fn key_names(&mut self) -> Result<Vec<(&'s str, Span)>> {
        let mut names = Vec::new();
        loop {
            let start = self.here();
            names.push((self.name()?, self.since(start)));
            let has_more =
                self.eat(",") || !["", "until", "sorted", "distinct"].contains(&leading_name(self.rest()));
            if !has_more || self.at_further_key() {
                return Ok(names);
            }
            if self.rest().split_whitespace().take(2).eq(["sorted", "by"]) {
                return Err(self
                    .expected("`distinct by`")
                    .hint("only the first key can be sorted: `sorted by x, distinct by y`"));
            }
        }
    }

    fn at_further_key(&self) -> bool {
        self.rest().split_whitespace().take(2).eq(["distinct", "by"])
    }

    /// The values in `body` that have the names after `by`.
    fn keys(&mut self, names: &[(&str, Span)], body: &[Step]) -> Result<Vec<(VarId, Kind)>> {
        let keys = names.iter().map(|(name, span)| {
            let name_of = |var: VarId| self.vars[var.0].name.as_str();
            let key = body.iter().rev().find_map(|step| {
                let var = step.declares().filter(|&var| name_of(var) == *name)?;
                match &step.construct {
                    Construct::Single(single) => Some((var, single.kind.clone())),
                    Construct::Cell(cell) => {
                        let has_row = names.iter().any(|(other, _)| *other == name_of(cell.row()));
                        Some((var, cell.key_kind(has_row)))
                    }
                    _ => None,
                }
            });
            let (var, kind) = key.ok_or_else(|| {
                Diagnostic::new(span.clone(), format!("this block has no value named `{name}`")).hint(
                    "`by` takes values of the block's own lines, but no arrays and no integers past 128 bits",
                )
            })?;
            // A string is kept only where something uses it.
            self.vars[var.0].mentioned = true;
            Ok((var, kind))
        });
        keys.collect()
    }
}
