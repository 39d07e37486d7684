//! Quoted text with values inside it, such as `"({x},{y})"`: as an item, or as the kind of one.

use super::construct::Shape;
use super::cursor::leading_name;
use super::items::Items;
use super::{Parser, Result, lines};
use crate::format::ast::{Block, Extent, Span, Step, VarId};
use crate::format::constructs::Construct;
use crate::format::constructs::literal::{EndLine, Literal};
use crate::format::constructs::repeat::{Count, Repeat};
use crate::format::error::Diagnostic;

impl Parser<'_> {
    /// Parses quoted text. A value in it that has no kind of its own takes the one at `shared`.
    pub fn template(&mut self, shared: Option<&Span>, items: &mut Items) -> Result<()> {
        let start = self.here();
        let quote = self.open_quote()?;
        let mut text = String::new();
        loop {
            let hole = self.hole();
            if hole.is_none()
                && let Some(character) = self.enclosed_char(start, quote)?
            {
                text.push(character);
                continue;
            }
            if !text.is_empty() {
                let literal =
                    Literal { text: std::mem::take(&mut text), is_value: hole.is_none() && !items.joined };
                self.push(Construct::Literal(literal), self.since(start), items);
                items.joined = true;
            }
            let Some((name, own)) = hole else { break };
            let text = &self.source[name.clone()];
            let kind = self.kind_of(text, own.as_ref().or(shared), name.clone())?;
            self.item(text, name, kind, &[], items)?;
            items.joined = true;
        }
        items.joined = false;
        Ok(())
    }

    /// Passes `{name}` or `{name: kind}`, and returns where the two are. Other braces are text.
    fn hole(&mut self) -> Option<(Span, Option<Span>)> {
        let name = leading_name(self.adjacent().strip_prefix('{')?);
        let name = self.cursor.start + 1..self.cursor.start + 1 + name.len();
        let close = lines::find(self.source, &(name.end..self.cursor.end), '}')?;
        let kind = match self.source[name.end..close].trim_start() {
            _ if name.is_empty() => return None,
            "" => None,
            rest => Some(close - rest.strip_prefix(':')?.len()..close),
        };
        self.cursor.start = close + 1;
        Some((name, kind))
    }

    /// Passes quoted text, and returns for each value in it whether it has a kind of its own.
    fn skip_quoted(&mut self) -> Result<Vec<bool>> {
        let (start, mut holes) = (self.here(), Vec::new());
        let quote = self.open_quote()?;
        loop {
            match self.hole() {
                Some((_, kind)) => holes.push(kind.is_some()),
                None if self.enclosed_char(start, quote)?.is_none() => return Ok(holes),
                None => {}
            }
        }
    }

    /// Whether a kind is one quoted text whose values all bring their own kinds.
    pub fn is_template(&mut self, kind: &Span) -> bool {
        let outer = std::mem::replace(&mut self.cursor, kind.clone());
        let holes = self.skip_quoted().unwrap_or_default();
        let is_template = !holes.is_empty() && !holes.contains(&false) && !self.rest().starts_with('|');
        self.cursor = outer;
        is_template
    }

    /// Warns where a word that is about to be parsed looks as if it held values.
    pub fn check_braces(&mut self) {
        let (outer, start) = (self.cursor.clone(), self.here());
        if self.at_quote() && self.skip_quoted().is_ok_and(|holes| !holes.is_empty()) {
            let warning = Diagnostic::new(self.since(start), "these braces are plain text, not values").hint(
                "give each value its bounds, as in `\"d{x: 1..9}\"`, and put alternatives under `oneof:`; \
                 for a brace itself, write `\\{`",
            );
            self.warnings.push(warning);
        }
        self.cursor = outer;
    }

    /// Parses `a[n]` or `a[n][m]` as repetitions within a line, for a kind that arrays cannot hold.
    pub fn repeated_array(
        &mut self,
        span: Span,
        kind: Span,
        items: &mut Items,
        parse_element: impl FnOnce(&mut Self, &mut Items) -> Result<()>,
    ) -> Result<()> {
        let visible = self.scope.len();
        let outer = (self.bracketed_extent()?, self.step(Construct::EndLine(EndLine), span.clone()));
        let inner = match self.adjacent().starts_with('[') {
            true => Some((self.bracketed_extent()?, self.step(Construct::EndLine(EndLine), span.clone()))),
            false => None,
        };
        let mut element = Items::default();
        let distinct = self.within(kind, |parser| {
            parse_element(parser, &mut element)?;
            if leading_name(parser.rest()) == "sorted" {
                return Err(parser
                    .expected("nothing more")
                    .hint("texts with values in them cannot be sorted"));
            }
            Ok(parser.eat_word("distinct"))
        })?;
        self.scope.truncate(visible);
        // An element is not the end of its line, so it is checked with something after it.
        element.steps.push(self.step(Construct::EndLine(EndLine), span.clone()));
        self.check_line(&mut element.steps)?;
        let end = element.steps.pop();
        let step = match inner {
            None => self.repeated(outer, element.steps, distinct),
            Some(row) => {
                items.table = Some(span);
                let row = self.repeated(row, element.steps, distinct);
                self.repeated(outer, [row].into_iter().chain(end).collect(), false)
            }
        };
        items.steps.push(step);
        Ok(())
    }

    fn repeated(&mut self, (extent, step): (Extent, Step), body: Block, distinct: bool) -> Step {
        let values = body.iter().filter_map(|step| match step.shape() {
            Shape::Item(var, Some(kind)) if distinct => Some((var, kind.clone())),
            _ => None,
        });
        let keys: Vec<(VarId, _)> = values.collect();
        keys.iter().for_each(|(var, _)| self.vars[var.0].mentioned = true);
        let repeat = Repeat {
            count: Count::Written(extent),
            sorted: false,
            distinct,
            keys,
            columns: Vec::new(),
            depends_on_state: false,
            tests: false,
            body,
        };
        Step { construct: Construct::Repeat(repeat), ..step }
    }
}
