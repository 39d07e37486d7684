//! Ways to spoil a right output, and what the answers show about which of the results must be wrong.

use super::layout::{is_number, tokens};

const ABSURD: &str = "-987654321";
/// Each of these, as the whole output, says that there is nothing to print.
const REFUSALS: [&str; 5] = ["no", "impossible", "-1", "none", "infeasible"];

pub fn cut_by_half(output: &str) -> Option<String> {
    before_token(output, tokens(output).count() / 2)
}

pub fn without_last(output: &str) -> Option<String> {
    before_token(output, tokens(output).count().checked_sub(1)?)
}

fn before_token(output: &str, nth: usize) -> Option<String> {
    tokens(output).nth(nth).filter(|_| nth > 0).map(|(at, _)| format!("{}\n", output[..at].trim_end()))
}

pub fn with_word_after(output: &str) -> Option<String> {
    Some(format!("{}\n~extra~\n", output.trim_end()))
}

pub fn with_number_after(output: &str) -> Option<String> {
    Some(format!("{}\n{ABSURD}\n", output.trim_end()))
}

/// Outputs that a careless checker trips over, each with its description. Some may happen to be right.
pub fn hazards(output: &str) -> Vec<(&'static str, String)> {
    let numbers: Vec<_> = tokens(output).filter(|(_, token)| is_number(token)).collect();
    let swaps = [
        ("an output with a word in place of a number", "x"),
        ("an output with a large negative number", ABSURD),
        ("an output with a large number", "987654321"),
        ("an output with a number past 64 bits", "99999999999999999999999"),
        ("an output with a zero in place of a number", "0"),
    ];
    let places = numbers.first().into_iter().chain(numbers.last().filter(|_| numbers.len() > 1));
    let swapped = places.flat_map(|&(at, token)| {
        swaps.map(|(words, new)| (words, [&output[..at], new, &output[at + token.len()..]].concat()))
    });
    swapped.chain([("an output that is no text", "\u{1}\u{0}é\u{7f}\n".into())]).collect()
}

pub fn is_refusal(output: &str) -> bool {
    REFUSALS.iter().any(|word| output.trim().eq_ignore_ascii_case(word))
}

/// Whether no tolerance and no letter case could make the two the same.
pub fn differ(one: &str, other: &str) -> bool {
    let are_alike = |(one, other): (&str, &str)| match (one.parse::<f64>(), other.parse::<f64>()) {
        (Ok(a), Ok(b)) if one.contains('.') || other.contains('.') => (a - b).abs() <= 0.1 * a.abs().max(1.0),
        _ => one.eq_ignore_ascii_case(other),
    };
    let [one, other] = [one, other].map(|output| Vec::from_iter(output.split_ascii_whitespace()));
    one.len() != other.len() || !one.into_iter().zip(other).all(are_alike)
}

/// Whether the count of tokens in these outputs follows from a number at the start of the input or the output, or
/// from none. Each pair is an input and its output.
pub fn have_fixed_length(tests: &[(&str, &str)]) -> bool {
    let number = |text: &str, nth: usize| tokens(text).nth(nth)?.1.parse::<i128>().ok();
    let fits = |count: &dyn Fn(&str, &str) -> Option<i128>| {
        (0..=3).any(|each| {
            let rest = |&(input, output): &(&str, &str)| {
                let counted = if each == 0 { 0 } else { count(input, output)?.checked_mul(each)? };
                (tokens(output).count() as i128).checked_sub(counted)
            };
            tests.iter().all(|test| rest(test).is_some() && rest(test) == rest(&tests[0]))
        })
    };
    !tests.is_empty()
        && (0..2).any(|nth| fits(&|input, _| number(input, nth)) || fits(&|_, output| number(output, nth)))
}
