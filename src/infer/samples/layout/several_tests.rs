//! Recognises tests whose lines are so alike that one list of rows would describe them more briefly.

use super::tokens::InputLine;

/// Whether the first value of each input counts groups of a few lines, which are not all of one kind.
pub fn look_like_tests(inputs: &[&[InputLine]]) -> bool {
    let lines = inputs.first().and_then(|input| lines_per_test(input));
    let Some(lines) = lines.filter(|_| inputs.iter().all(|input| lines_per_test(input) == lines)) else {
        return false;
    };
    let tests = || inputs.iter().flat_map(|input| input[1..].chunks(lines));
    tests().all(starts_with_length)
        || inputs.iter().any(|input| are_ragged_words(&input[1..]))
        || (tests().flatten().all(is_binary) && inputs.iter().any(|input| are_ragged(&input[1..])))
}

fn lines_per_test(input: &[InputLine]) -> Option<usize> {
    let (first, rest) = input.split_first()?;
    let tests = first.text.parse().ok().filter(|&tests| tests > 0 && rest.len().is_multiple_of(tests))?;
    Some(rest.len() / tests).filter(|&lines| lines > 1)
}

fn starts_with_length(test: &[InputLine]) -> bool {
    let [string] = test[1].tokens[..] else { return false };
    test[0].tokens.iter().any(|token| token.value() == Some(string.length()))
}

fn are_ragged(lines: &[InputLine]) -> bool {
    lines.iter().any(|line| line.text.len() != lines[0].text.len())
}

fn are_ragged_words(lines: &[InputLine]) -> bool {
    are_ragged(lines) && lines.iter().all(|line| matches!(line.tokens[..], [token] if token.number.is_none()))
}

fn is_binary(line: &InputLine) -> bool {
    line.text.bytes().all(|byte| b"01".contains(&byte))
}
