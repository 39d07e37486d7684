//! Reads the numbers and words that stand in the text of a program, in any of the usual languages.

use std::path::Path;
use std::sync::LazyLock;

use regex_lite::Regex;

use super::{Plan, ProgramSpec, SOURCE_BYTES};
use crate::sys::file;
use crate::text;
use crate::vary::Dictionary;

impl Plan {
    /// The numbers and words in the text of the solutions and the reference.
    pub fn dictionary(&self) -> &Dictionary {
        self.dictionary.get_or_init(|| {
            let mut dictionary = Dictionary::default();
            for path in self.solutions.iter().chain(self.reference()).filter_map(ProgramSpec::file) {
                // An executable has no text to read.
                let source = file::read(&path, SOURCE_BYTES)
                    .ok()
                    .map(|bytes| text::decode(&bytes))
                    .filter(|source| !source.contains('\0'));
                source.iter().for_each(|source| add(&mut dictionary, &path, source));
            }
            dictionary
        })
    }
}

/// A table of thousands of numbers would crowd the others out.
const MOST_LITERALS: usize = 300;
/// These stand in every program, and every small case has them.
const COMMON_NUMBERS: std::ops::RangeInclusive<i128> = 0..=2;
/// The most bytes between two characters of one word.
const SPELLING_GAP: usize = 60;

const STRING: &str = r#""(?<text>(?:[^"\\\n]|\\.)*)"|'(?<short>(?:[^'\\\n]|\\.)*)'"#;
const NUMBER: &str = r"\b(?<number>0[xX][\da-fA-F_]+|\d(?:[\d_]|'\d\d)*(?:\.\d*)?(?:[eE]\+?\d+)?)\w*";

/// Comments match first, so that nothing within one is taken.
static PYTHON_TOKEN: LazyLock<Regex> = LazyLock::new(|| token(r#"#.*|(?s:""".*?"""|'''.*?''')"#));
static OTHER_TOKEN: LazyLock<Regex> =
    LazyLock::new(|| token(r"//.*|(?s:/\*.*?\*/)|#\s*(?:include|pragma).*"));

fn token(comment: &str) -> Regex {
    Regex::new(&format!("{comment}|{NUMBER}|{STRING}")).expect("the pattern is fixed, and tested")
}

/// Adds those that the dictionary lacks.
pub fn add(dictionary: &mut Dictionary, path: &Path, source: &str) {
    let token = if path.extension().is_some_and(|extension| extension == "py") {
        &PYTHON_TOKEN
    } else {
        &OTHER_TOKEN
    };
    // The values of the expressions that end at the latest number, such as 9, 10**9 and 2*10**9.
    let (mut running, mut end) = (Vec::<i128>::new(), 0);
    // Characters that stand near each other often spell a word, as in ['m', 'e', 'o', 'w'].
    let mut spellings: Vec<(String, usize)> = Vec::new();
    let mut rows: Vec<Vec<i128>> = Vec::new();
    for found in token.captures_iter(source) {
        let whole = found.get(0).map_or(0..0, |whole| whole.range());
        if let Some(number) = found.name("number").and_then(|number| parse(number.as_str())) {
            match rows.last_mut() {
                Some(row) if !source[end..whole.start].contains('\n') => row.push(number),
                _ => rows.push(vec![number]),
            }
            let operator =
                source[end..whole.start].replace(|c: char| c.is_whitespace() || "()".contains(c), "");
            running = running
                .iter()
                .filter_map(|&left| apply(&operator, left, number))
                .take(4)
                .chain([number])
                .collect();
            running
                .iter()
                .filter(|value| !COMMON_NUMBERS.contains(value))
                .for_each(|&value| insert(&mut dictionary.numbers, value));
            end = whole.end;
        } else if let Some(text) = found.name("text").or(found.name("short")).map(|text| text.as_str()) {
            let words = [text].into_iter().chain(text.split([' ', ',', '|']));
            let is_word = |word: &&str| {
                (1..=60).contains(&word.len()) && !word.contains(['\\', '%']) && !word.trim().is_empty()
            };
            words.filter(is_word).for_each(|word| insert(&mut dictionary.words, word.to_owned()));
            match spellings.last_mut() {
                _ if text.len() != 1 || !is_word(&text) => {}
                Some((word, end)) if whole.start < *end + SPELLING_GAP => {
                    word.push_str(if word.contains(text) { "" } else { text });
                    *end = whole.end;
                }
                _ => spellings.push((text.to_owned(), whole.end)),
            }
        }
    }
    rows.retain(|row| row.len() > 1 && row.iter().any(|value| !COMMON_NUMBERS.contains(value)));
    rows.into_iter().for_each(|row| insert(&mut dictionary.rows, row));
    spellings.into_iter().for_each(|(word, _)| insert(&mut dictionary.words, word));
}

fn insert<T: PartialEq>(known: &mut Vec<T>, literal: T) {
    if known.len() < MOST_LITERALS && !known.contains(&literal) {
        known.push(literal);
    }
}

fn parse(text: &str) -> Option<i128> {
    let text = text.replace(['_', '\''], "").to_lowercase();
    match text.strip_prefix("0x") {
        Some(digits) => i128::from_str_radix(digits, 16).ok(),
        None => text
            .parse()
            .ok()
            .or_else(|| text.parse::<f64>().ok().filter(|real| *real < 1e30).map(|real| real as i128)),
    }
}

fn apply(operator: &str, left: i128, right: i128) -> Option<i128> {
    match operator {
        "+" => left.checked_add(right),
        "-" => left.checked_sub(right),
        "*" => left.checked_mul(right),
        "**" => left.checked_pow(right.try_into().ok()?),
        "<<" => left.checked_mul(2_i128.checked_pow(right.try_into().ok()?)?),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn of(path: &str, source: &str) -> Dictionary {
        let mut dictionary = Dictionary::default();
        add(&mut dictionary, Path::new(path), source);
        dictionary
    }

    #[test]
    fn numbers_are_read_in_each_spelling_and_constant_expressions_are_worked_out() {
        let cpp = of(
            "a.cpp",
            "long m = 1e9 + 7, b = (1LL << 40) - 1, c = 998'244'353, d = 0x3f, x77 = 24*60*60; // 555",
        );
        for number in [1_000_000_007, (1 << 40) - 1, 998_244_353, 63, 86_400] {
            assert!(cpp.numbers.contains(&number), "{number} in {cpp:?}");
        }
        assert!(!cpp.numbers.contains(&555) && !cpp.numbers.contains(&77));
        let python = of("a.py", "m = 10**9 + 9  # 555\nhalf = n // 1_900\n");
        assert!(
            python.numbers.contains(&1_000_000_009)
                && python.numbers.contains(&1900)
                && !python.numbers.contains(&555)
        );
    }

    #[test]
    fn the_numbers_of_one_line_are_kept_in_their_order() {
        let rows = of("a.py", "if (y, m, d) < (1582, 10, 2):\n  x = 7\nreturn a[0] + 1\n").rows;
        assert_eq!(rows, [[1582, 10, 2]]);
    }

    #[test]
    fn words_are_read_from_strings_but_not_from_comments() {
        assert_eq!(of("a.py", "if s == 'meow' or c in \"a b\":  # 'no'").words, ["meow", "a b", "a", "b"]);
        assert_eq!(of("a.cpp", "#include \"x.h\"\nputs(\"http://a\"); /* \"no\" */").words, ["http://a"]);
        assert_eq!(of("a.cpp", "next['c'] = 'a'; next['a'] = 't';").words, ["c", "a", "t", "cat"]);
    }
}
