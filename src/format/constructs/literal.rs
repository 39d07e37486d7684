//! Text that is the same in every input: quoted text, and the end of a line.

use crate::format::prelude::*;

#[derive(Clone, Debug)]
pub struct Literal {
    pub text: String,
    /// Whether it counts as a value, which it does unless it is joined to one.
    pub is_value: bool,
}

/// Follows the items of every line. On its own, it is written `blank`.
#[derive(Clone, Debug)]
pub struct EndLine;

impl Parse for Literal {
    fn shape(&self) -> Shape<'_> {
        Shape::Fixed(&self.text)
    }
}

impl Read for Literal {
    fn read(&self, reader: &mut Reader) -> read::Result<()> {
        let text = &self.text;
        let at = reader.scanner.peek();
        if !(reader.scanner.literal(text) && reader.token_ends()) {
            return Err(
                reader.fail_at(at, format!("expected `{}`, found {}", text.trim(), reader.scanner.found(at)))
            );
        }
        reader.layout.literal(text);
        reader.count(self.is_value.into())
    }
}

impl Generate for Literal {
    fn generate(&self, generator: &mut Generator, _: &[Step]) -> generate::Result<()> {
        generator.layout.literal(&self.text);
        Ok(())
    }
}

impl Forecast for Literal {
    fn forecast(&self, _: &mut Forecaster, estimate: &mut Estimate) -> Option<()> {
        estimate.fewest_values = estimate.fewest_values.saturating_add(self.is_value.into());
        Some(())
    }
}

impl Rewrite for Literal {
    fn rewrite(&self, rewriter: &mut Rewriter, _: &[Node]) -> Option<()> {
        rewriter.layout.literal(&self.text);
        Some(())
    }
}

impl Parse for EndLine {
    fn keywords() -> &'static [Keyword] {
        &[Keyword::Line("blank", LineForm::Alone, |parser, _| Ok(parser.line_step()))]
    }

    fn shape(&self) -> Shape<'_> {
        Shape::Fixed("\n")
    }
}

impl Read for EndLine {
    fn read(&self, reader: &mut Reader) -> read::Result<()> {
        reader.end_line()
    }
}

impl Generate for EndLine {
    fn generate(&self, generator: &mut Generator, _: &[Step]) -> generate::Result<()> {
        generator.layout.end_line();
        Ok(())
    }
}

impl Forecast for EndLine {
    fn forecast(&self, _: &mut Forecaster, _: &mut Estimate) -> Option<()> {
        Some(())
    }
}

impl Rewrite for EndLine {
    fn rewrite(&self, rewriter: &mut Rewriter, _: &[Node]) -> Option<()> {
        rewriter.layout.end_line();
        Some(())
    }
}
