//! Finds where a sample's output ends. In copied text its explanation, or a site's footer, follows with no mark.

use super::is_word;

const COMMON_WORDS: [&str; 24] = [
    "the", "a", "an", "is", "are", "be", "of", "we", "you", "in", "for", "to", "and", "if", "it", "this",
    "there", "can", "has", "have", "no", "not", "as", "with",
];

/// None where the end cannot be told, since a wrong answer would do more harm than none.
/// `page` is given for the last sample, which the footer follows.
pub fn output(lines: &[&str], page: Option<&str>, has_broken_formulas: bool) -> Option<String> {
    let is_prose = |line: &str| {
        let words: Vec<_> = line.split_whitespace().map(|word| word.trim_matches([',', '.', ':'])).collect();
        let has_word = words.iter().any(|word| is_word(word));
        !line.is_ascii()
            || (words.len() > 2
                && has_word
                && words.iter().any(|word| COMMON_WORDS.contains(&word.to_lowercase().as_str())))
            || (words.len() > 1 && has_word && line.trim_end().ends_with(['.', ':', ',']))
            || (words.len() > 1
                && is_title(words[0])
                && (!lines[0].contains(char::is_alphabetic)
                    || (line.ends_with(' ') && !lines[0].ends_with(' '))))
            || line.starts_with("Explanation")
            || line.contains("Copyright")
            || (has_broken_formulas && has_word && line.ends_with([' ', '(', ',']))
    };
    // An empty output leaves its explanation first.
    let first = lines.first().filter(|first| first.split(' ').count() < 8 || !is_prose(first))?;
    // A word of a real output is in the statement too.
    let mut menus = 0..8;
    let mut is_menu = |line: &str| {
        let word = line.split_whitespace().next().unwrap_or_default();
        is_title(word)
            && page.is_some_and(|page| menus.next().is_some() && page.matches(word).nth(1).is_none())
    };
    let Some(end) = (1..lines.len()).find(|&at| is_prose(lines[at]) || is_menu(lines[at])) else {
        return Some(lines.join("\n"));
    };
    // Where the output itself has words that are not in the statement, nothing tells them from a menu.
    if !is_prose(lines[end]) && is_menu(first) {
        return None;
    }
    // An explanation that starts with a formula may have left its first tokens above.
    let starts_sentence = lines[end].starts_with(|c: char| {
        c.is_ascii_uppercase() || ('\u{400}'..'\u{A000}').contains(&c) && c.is_alphabetic()
    });
    // So may one whose first words have lost the space after them.
    let is_cut_short = has_broken_formulas
        && end > 1
        && is_title(lines[end - 1].split(' ').next().unwrap_or_default())
        && lines[end - 1] != *first;
    let is_clear =
        lines[end - 1].trim().is_empty() || ((starts_sentence || !has_broken_formulas) && !is_prose(first));
    (is_clear && !is_cut_short).then(|| lines[..end].join("\n"))
}

fn is_title(word: &str) -> bool {
    is_word(word) && word.starts_with(char::is_uppercase) && word.ends_with(char::is_lowercase)
}
