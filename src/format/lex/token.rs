//! The tokens of the language. A sign may be written as a statement prints it, such as `−`, `⋅` or `≤`.

use logos::{Lexer, Logos};

type Spelling = &'static str;

#[derive(Logos, Clone, Copy, Debug, PartialEq, Eq)]
pub enum Token {
    /// Keywords are names too, since none is reserved.
    #[regex(r"[A-Za-z_]|[^\x00-\x7F]", rest_of_name, priority = 0)]
    Name,
    /// Such as `200_000`, `2e5`, `0.25` and `1e-9`.
    #[regex(r"[0-9][0-9_]*(\.[0-9][0-9_]*)?([eE][+-]?[0-9][0-9_]*)?")]
    Number,
    /// A sign that has several characters or several spellings, as its plain spelling.
    #[regex("[−–]", |_| "-")]
    #[regex("[×⋅·∗]", |_| "*")]
    #[regex("<=|[≤⩽≦]", |_| "<=")]
    #[regex(">=|[≥⩾≧]", |_| ">=")]
    #[regex("!=|≠", |_| "!=")]
    #[regex(r"\.\.|…", |_| "..")]
    #[token("==", |_| "==")]
    #[token("<<", |_| "<<")]
    #[token(">>", |_| ">>")]
    #[token("**", |_| "**")]
    Sign(Spelling),
    /// The quote that opens a text.
    #[regex("[\"'“”‘’]")]
    Quote,
    /// Any other single character, which stands for itself.
    Other,
    End,
}

/// A token with its text.
#[derive(Clone, Copy)]
pub struct Lexeme<'s> {
    pub token: Token,
    pub text: &'s str,
}

impl<'s> Lexeme<'s> {
    /// The token that `text` starts with.
    pub fn first_of(text: &'s str) -> Self {
        let mut lexer = Token::lexer(text);
        match lexer.next() {
            Some(Ok(token)) => Self { token, text: lexer.slice() },
            Some(Err(())) => Self { token: Token::Other, text: &text[..text.ceil_char_boundary(1)] },
            None => Self { token: Token::End, text: "" },
        }
    }

    /// Whether it is this word or sign, in any of its spellings.
    pub fn is(self, spelling: &str) -> bool {
        match self.token {
            Token::Sign(plain) => plain == spelling,
            Token::End => false,
            _ => self.text == spelling,
        }
    }
}

/// A name may have the letters and digits of any script. As a pattern, those would make a huge automaton.
fn rest_of_name(lexer: &mut Lexer<Token>) -> bool {
    let rest = lexer.remainder();
    let is_name = lexer.slice().starts_with(is_name_part);
    lexer.bump(rest.find(|c| !is_name_part(c)).unwrap_or(rest.len()));
    is_name
}

/// The name that `text` starts with, or an empty one.
pub fn leading_name(text: &str) -> &str {
    Some(Lexeme::first_of(text)).filter(|first| first.token == Token::Name).map_or("", |name| name.text)
}

pub fn is_name_part(character: char) -> bool {
    character.is_alphanumeric() || character == '_'
}

pub const SUPERSCRIPTS: [char; 10] = ['⁰', '¹', '²', '³', '⁴', '⁵', '⁶', '⁷', '⁸', '⁹'];

pub fn is_superscript(character: char) -> bool {
    SUPERSCRIPTS.contains(&character)
}

/// The quote that closes an opening one.
pub fn closing_quote(opening: char) -> Option<char> {
    match opening {
        '"' | '\'' => Some(opening),
        '“' | '”' => Some('”'),
        '‘' | '’' => Some('’'),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::{Lexeme, Token};

    #[test]
    fn the_longest_token_is_taken_and_a_printed_sign_has_its_plain_spelling() {
        for (text, token, taken) in [
            ("1..5", Token::Number, "1"),
            ("1_0.5e-3x", Token::Number, "1_0.5e-3"),
            ("2e", Token::Number, "2"),
            ("größe_2+1", Token::Name, "größe_2"),
            ("число]", Token::Name, "число"),
            ("<<=", Token::Sign("<<"), "<<"),
            ("≤n", Token::Sign("<="), "≤"),
            ("“a”", Token::Quote, "“"),
            ("<-1", Token::Other, "<"),
            ("∈s", Token::Other, "∈"),
            ("", Token::End, ""),
        ] {
            let first = Lexeme::first_of(text);
            assert_eq!((first.token, first.text), (token, taken));
        }
    }
}
