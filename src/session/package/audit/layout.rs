//! Ways to spoil the text of a valid input.

/// Those of one topic make one finding, since one cause is likely to explain them all.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Topic {
    WhiteSpace,
    Spelling,
    MoreAfter,
    CutShort,
}

pub struct Flaw {
    pub topic: Topic,
    /// It follows "an input with".
    pub words: &'static str,
    pub input: String,
}

/// Each flaw that the input has room for. Whether it is one depends on the problem.
pub fn flaws(input: &str) -> Vec<Flaw> {
    use Topic::*;
    let body = input.trim_end();
    let put = |at: Option<usize>, text: &str| at.map(|at| [&input[..at], text, &input[at..]].concat());
    let number =
        tokens(input).find(|(_, token)| token.bytes().all(|byte| byte.is_ascii_digit())).map(|it| it.0);
    let without_last = tokens(input).last().filter(|(_, token)| is_number(token));
    let without_last = without_last.map(|(at, _)| format!("{}\n", input[..at].trim_end()));
    let all = [
        (WhiteSpace, "a space at the end of a line", put(input.find('\n'), " ")),
        (WhiteSpace, "a space at the start of a line", put(Some(0), " ")),
        (WhiteSpace, "two spaces in a row", put(input.find(' '), " ")),
        (WhiteSpace, "a tab", Some(input.replacen(' ', "\t", 1))),
        (WhiteSpace, "a line end in place of a space", Some(input.replacen(' ', "\n", 1))),
        (WhiteSpace, "a space in place of a line end", Some(format!("{}\n", body.replacen('\n', " ", 1)))),
        (WhiteSpace, "an empty line at the end", Some(format!("{input}\n"))),
        (WhiteSpace, "no line end at the end", Some(body.into())),
        (WhiteSpace, CRLF, Some(input.replace('\n', "\r\n"))),
        (Spelling, "a leading zero", put(number, "0")),
        (Spelling, "a plus sign", put(number, "+")),
        (MoreAfter, "one more line at the end", Some(format!("{input}0\n"))),
        (MoreAfter, "one more value on its last line", Some(format!("{body} 0\n"))),
        (CutShort, "its last value missing", without_last),
    ];
    let flaw = |(topic, words, spoilt): (_, _, Option<String>)| {
        Some(Flaw { topic, words, input: spoilt.filter(|spoilt| spoilt != input)? })
    };
    all.into_iter().filter_map(flaw).collect()
}

pub const CRLF: &str = "CRLF line ends";

/// Whether single spaces part its values, and each line has some and ends with LF.
pub fn is_plain(input: &str) -> bool {
    let is_token = |token: &str| !token.is_empty() && !token.contains(char::is_whitespace);
    input.strip_suffix('\n').is_some_and(|body| body.split([' ', '\n']).all(is_token))
}

pub fn is_number(token: &str) -> bool {
    token.parse::<f64>().is_ok_and(f64::is_finite)
}

/// Each with its offset.
pub fn tokens(text: &str) -> impl Iterator<Item = (usize, &str)> {
    text.split_ascii_whitespace().map(|token| (token.as_ptr().addr() - text.as_ptr().addr(), token))
}

/// The input with one token changed, in many ways. They break such promises as an order, a tree or an alphabet.
pub fn near_misses(input: &str) -> Vec<String> {
    let all: Vec<_> = tokens(input).collect();
    let changed = all.iter().enumerate().flat_map(|(nth, &(at, token))| {
        let neighbours = all[nth.saturating_sub(2)..all.len().min(nth + 3)].iter().map(|it| it.1.to_owned());
        let characters: Vec<char> = token.chars().collect();
        let with_last =
            |last: char| characters[..characters.len() - 1].iter().chain([&last]).collect::<String>();
        let others = match token.parse::<i64>() {
            Ok(number) => vec![number.saturating_add(1).to_string(), number.saturating_sub(1).to_string()],
            Err(_) => vec![with_last('~'), with_last(characters[0]), characters.iter().rev().collect()],
        };
        neighbours.chain(others).map(move |new| [&input[..at], &new, &input[at + token.len()..]].concat())
    });
    changed.collect()
}
