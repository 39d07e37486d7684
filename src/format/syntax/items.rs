//! The items of one line: names, relations and literal text, each with the kind that follows it.

use super::blocks::hint_for;
use super::construct::{Item, Keyword, Shape};
use super::{Parser, Result, lines};
use crate::format::ast::{Block, Span, Step, VarId};
use crate::format::constructs::Construct;
use crate::format::constructs::literal::EndLine;
use crate::format::error::Diagnostic;
use crate::format::expr::Op;

/// The steps of a line so far.
#[derive(Default)]
pub struct Items {
    pub steps: Block,
    /// Whether the next step stands inside literal text.
    pub joined: bool,
    /// A table of texts among the steps, which ends its own lines.
    pub table: Option<Span>,
}

impl Parser<'_> {
    /// The rest of the line, up to and including its end.
    pub fn items(&mut self) -> Result<Block> {
        let line = self.here()..self.cursor.end;
        let (segments, is_continued) = (self.segments()?, line.start > self.line.start);
        let mut items = Items::default();
        for (position, (head, own_kind)) in segments.iter().enumerate() {
            let kind = segments[position..].iter().find_map(|(_, kind)| kind.clone());
            if own_kind.is_none() && self.unwritten(head, kind.is_some(), &mut items)? {
                continue;
            }
            let declared = self.vars.len();
            self.check_names(head);
            self.within(head.clone(), |parser| parser.head(kind.as_ref(), &mut items))?;
            let is_shared = position > 0 && segments[position - 1].1.is_none();
            if let Some(unused) = own_kind.clone().filter(|_| self.vars.len() == declared && !is_shared) {
                return Err(Diagnostic::new(unused, "no name stands before this"));
            }
        }
        self.cursor.start = self.cursor.end;
        let mut steps = items.steps;
        // A stray word, as in `long long x`, is the likely cause of an error on its line.
        self.check_line(&mut steps).map_err(|error| {
            let warning = self.warnings.last().filter(|warning| line.contains(&warning.span.start));
            Diagnostic { hint: error.hint.or_else(|| warning?.hint.clone()), ..error }
        })?;
        self.bind_members(&mut steps)?;
        if let Some(table) = items.table.clone().filter(|_| steps.len() > 1) {
            return Err(Diagnostic::new(
                table,
                "this stands for several lines, so it needs a line of its own",
            ));
        }
        let is_written =
            steps.is_empty() || steps.iter().any(|step| !matches!(step.shape(), Shape::Unwritten));
        if (is_written || is_continued)
            && items.table.is_none()
            && !matches!(steps.last().map(Step::shape), Some(Shape::Lines(_)))
        {
            steps.push(self.step(Construct::EndLine(EndLine), line));
        }
        Ok(steps)
    }

    /// Parses a piece of the line if it stands for nothing in the input, and returns whether it does.
    fn unwritten(&mut self, head: &Span, shares_range: bool, items: &mut Items) -> Result<bool> {
        let outer = std::mem::replace(&mut self.cursor, head.clone());
        let parsed = self.unwritten_item(shares_range);
        let left = std::mem::replace(&mut self.cursor, outer);
        let Some(construct) = parsed? else { return Ok(false) };
        self.within(left, |_| Ok(()))?;
        self.push(construct, head.clone(), items);
        Ok(true)
    }

    /// Splits at commas, and each piece at its colon.
    fn segments(&self) -> Result<Vec<(Span, Option<Span>)>> {
        let mut rest = self.cursor.clone();
        let mut segments = Vec::new();
        while !self.source[rest.clone()].trim().is_empty() {
            let comma = lines::find(self.source, &rest, ',');
            let piece = rest.start..comma.unwrap_or(rest.end);
            rest.start = comma.map_or(rest.end, |comma| comma + 1);
            let colon = lines::find(self.source, &piece, ':');
            let head = lines::trim(self.source, piece.start..colon.unwrap_or(piece.end));
            if head.is_empty() {
                return Err(Diagnostic::new(head, "expected a name"));
            }
            segments.push((head, colon.map(|colon| lines::trim(self.source, colon + 1..piece.end))));
        }
        Ok(segments)
    }

    fn head(&mut self, kind: Option<&Span>, items: &mut Items) -> Result<()> {
        let mut chain: Vec<(VarId, Op)> = Vec::new();
        while !self.rest().is_empty() || !chain.is_empty() {
            if self.at_quote() && chain.is_empty() {
                self.template(kind, items)?;
                continue;
            }
            let start = self.here();
            let name = self.name().map_err(|error| match error.hint {
                None => error.hint("an item is written `n: 1..1e5`, and literal text goes in quotes"),
                Some(_) => error,
            })?;
            let kind = self.kind_of(name, kind, self.since(start))?;
            if chain.is_empty() && self.is_template(&kind) {
                match self.adjacent().starts_with('[') {
                    true => self.repeated_array(self.since(start), kind, items, |parser, element| {
                        parser.template(None, element)
                    })?,
                    false => self.within(kind, |parser| parser.template(None, items))?,
                }
                continue;
            }
            if self.adjacent().starts_with('[') && chain.is_empty() && self.is_huge(&kind) {
                self.repeated_array(self.since(start), kind, items, |parser, element| {
                    let huge = parser.huge(name, &[])?;
                    parser.push(huge, start..start + name.len(), element);
                    Ok(())
                })?;
                continue;
            }
            if self.adjacent().starts_with('[') && chain.is_empty() {
                let array = self.array(name, kind)?;
                self.push(array, self.since(start), items);
                continue;
            }
            let var = self.item(name, self.since(start), kind, &chain, items)?;
            match self.comparison_sign() {
                Some(op) => self.extend_chain(&mut chain, var, op, items)?,
                None => chain.clear(),
            }
        }
        Ok(())
    }

    pub fn kind_of(&self, name: &str, kind: Option<&Span>, span: Span) -> Result<Span> {
        kind.cloned()
            .ok_or_else(|| Diagnostic::new(span, format!("`{name}` has no range")).hint(hint_for(name)))
    }

    /// Parses one name that is not an array, whose kind is at `kind`.
    pub fn item(
        &mut self,
        name: &str,
        span: Span,
        kind: Span,
        chain: &[(VarId, Op)],
        items: &mut Items,
    ) -> Result<VarId> {
        let var = VarId(self.vars.len());
        let item = Item { name, span: span.clone(), earlier: &items.steps };
        let is_huge = self.is_huge(&kind);
        let construct = self.within(kind, |parser| {
            if is_huge {
                return parser.huge(name, chain);
            }
            for keyword in Construct::keywords() {
                if let Keyword::Item(word, parse) = keyword
                    && parser.eat_kind_word(word)
                {
                    return parse(parser, &item);
                }
            }
            parser.single(name, chain)
        })?;
        self.push(construct, span, items);
        Ok(var)
    }

    pub fn push(&mut self, construct: Construct, span: Span, items: &mut Items) {
        let mut step = self.step(construct, span);
        step.joined = items.joined;
        items.steps.push(step);
    }
}
