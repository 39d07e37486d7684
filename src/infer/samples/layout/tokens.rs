//! An input as lines of tokens.

#[derive(Clone, Copy, Default)]
pub struct Token<'a> {
    pub text: &'a str,
    /// Its value, if it is an integer as a program would print one. `007` is a string.
    pub number: Option<i64>,
    /// Whether it is the first after an empty line.
    pub follows_blank: bool,
}

impl<'a> Token<'a> {
    fn new(text: &'a str) -> Self {
        let is_plain = text == "0" || !text.trim_start_matches('-').starts_with(['0', '+']);
        Self { text, number: text.parse().ok().filter(|_| is_plain), follows_blank: false }
    }

    /// The value of a counter, which is not in the input.
    pub fn counter(value: usize) -> Self {
        Self { number: Some(value as i64), ..Self::default() }
    }

    pub fn value(self) -> Option<i128> {
        self.number.map(i128::from)
    }

    pub fn length(self) -> i128 {
        self.text.chars().count() as i128
    }

    /// The digits after the point, if it is an integer or a real.
    pub fn decimals(self) -> Option<usize> {
        let Some((whole, fraction)) = self.text.split_once('.') else { return self.number.map(|_| 0) };
        let is_real = (whole == "-0" || Self::new(whole).number.is_some())
            && (1..=18).contains(&fraction.len())
            && fraction.bytes().all(|byte| byte.is_ascii_digit());
        is_real.then_some(fraction.len())
    }

    pub fn is_word(self) -> bool {
        self.number.is_none() && !self.text.bytes().all(|byte| byte.is_ascii_digit() || b"-.".contains(&byte))
    }
}

pub struct InputLine<'a> {
    pub text: &'a str,
    pub tokens: Vec<Token<'a>>,
}

/// Blank lines are left out, as the reader passes over them. So every line has a token.
pub fn split(input: &str) -> Vec<InputLine<'_>> {
    let (mut lines, mut follows_blank) = (Vec::new(), false);
    for text in input.lines().map(str::trim) {
        let mut tokens: Vec<_> = text.split_whitespace().map(Token::new).collect();
        if let Some(first) = tokens.first_mut() {
            first.follows_blank = follows_blank;
            lines.push(InputLine { text, tokens });
        }
        follows_blank = text.is_empty();
    }
    lines
}
