//! Faults in a format file, and in an input that is read by one.

use std::ops::Range;

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};

use crate::model::Error;

/// Bytes of the format file.
pub type Span = Range<usize>;

/// Something to say about a place in a format file.
#[derive(Clone, Debug)]
pub struct Diagnostic {
    pub span: Span,
    pub message: String,
    pub hint: Option<String>,
}

impl Diagnostic {
    pub fn new(span: Span, message: impl ToString) -> Self {
        Self { span, message: message.to_string(), hint: None }
    }

    pub fn hint(self, hint: impl Into<String>) -> Self {
        Self { hint: Some(hint.into()), ..self }
    }

    /// The message, the line with a mark under the place, and the hint.
    pub fn render(&self, path: &str, source: &str) -> String {
        let mark = AnnotationKind::Primary.span(self.span.clone());
        let snippet = Snippet::source(source).path(path).annotation(mark);
        // The caller says whether this is an error or a warning.
        let group = Level::ERROR.no_name().primary_title(&self.message).element(snippet);
        let hints = self.hint.iter().map(|hint| Level::HELP.message(hint));
        Renderer::plain().render(&[group.elements(hints)])
    }
}

/// A format that is malformed or cannot be satisfied, rendered with its line.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{0}")]
pub struct FormatError(pub String);

#[derive(Clone, Debug, thiserror::Error)]
pub enum GenerateError {
    #[error(transparent)]
    Impossible(#[from] FormatError),
    #[error("generating a case was stopped")]
    Stopped,
}

/// An input that its format does not allow. The file's name and a colon go before it.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{line}: {message}{}", .rule.as_ref().map_or(String::new(), |rule| format!("\n  {rule}")))]
pub struct InputError {
    pub line: usize,
    pub message: String,
    /// The line of the format that it breaks, with that line's place.
    pub rule: Option<String>,
}

impl From<GenerateError> for Error {
    fn from(error: GenerateError) -> Self {
        if matches!(error, GenerateError::Stopped) { Self::Stopped } else { Self::invalid(error) }
    }
}
