//! Cuts a paragraph into sentences.

use super::{MOST_DEPTH, PageError, Sentence, spelling};

/// A full stop after these ends nothing.
const ABBREVIATIONS: [&str; 9] = ["i.e", "e.g", "i", "e", "resp", "vs", "Mr", "Mrs", "Dr"];

pub fn of_paragraph(paragraph: &str, item: bool) -> Result<Vec<Sentence>, PageError> {
    let text = spelling::respell(paragraph);
    let mut sentences = Vec::new();
    let mut push = |text: &str| {
        if text.contains(char::is_alphanumeric) {
            sentences.push(Sentence {
                text: text.trim().into(),
                opens_paragraph: sentences.is_empty(),
                item,
            });
        }
    };
    // A remark in brackets belongs to its sentence, unless a bracket is never closed.
    let is_balanced = text.matches('(').count() == text.matches(')').count();
    let (mut start, mut mark, mut depth, mut remarks) = (0, None, 0_usize, 0_usize);
    for (at, character) in text.char_indices() {
        let end = at + character.len_utf8();
        match (character, mark) {
            ('$' | '`', None) => mark = Some(character),
            (_, Some(open)) if character == open => mark = None,
            (_, Some('`')) => {}
            ('(' | '{', _) => {
                depth += 1;
                remarks += usize::from(character == '(' && mark.is_none() && is_balanced);
            }
            (')' | '}', _) => {
                depth = depth.saturating_sub(1);
                remarks = remarks.saturating_sub(usize::from(character == ')' && mark.is_none()));
            }
            (_, None) if remarks == 0 && ends_sentence(&text[start..at], character, &text[end..]) => {
                push(&text[start..end]);
                (start, depth) = (end, 0);
            }
            _ => {}
        }
        if depth > MOST_DEPTH {
            return Err(PageError::TooDeep);
        }
    }
    push(&text[start..]);
    Ok(sentences)
}

fn ends_sentence(before: &str, character: char, after: &str) -> bool {
    let starts_capital = || after.starts_with(' ') && after[1..].starts_with(char::is_uppercase);
    match character {
        '。' => true,
        '?' | '!' => starts_capital(),
        '.' if after.starts_with(' ') && !before.ends_with('.') => {
            let word = before.rsplit([' ', '(']).next().unwrap_or_default();
            !ABBREVIATIONS.contains(&word) || (word.len() == 1 && starts_capital())
        }
        _ => false,
    }
}
