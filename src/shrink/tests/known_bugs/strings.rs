//! Wrong solutions over strings. A comment says why no shorter input can fail.

use crate::shrink::tests::bug_search::Bug;

/// The longest border of each prefix, falling back at most `steps` times.
fn borders(text: &[u8], steps: usize) -> Vec<usize> {
    let mut borders = vec![0; text.len()];
    for at in 1..text.len() {
        let fall = |border: usize, _| {
            if border > 0 && text[border] != text[at] { borders[border - 1] } else { border }
        };
        let border = (0..steps).fold(borders[at - 1], fall);
        borders[at] = if text[border] == text[at] { border + 1 } else { 0 };
    }
    borders
}

fn is_balanced(text: &str) -> bool {
    (0..text.len()).fold(text.to_owned(), |text, _| text.replace("()", "").replace("[]", "")).is_empty()
}

fn is_palindrome(text: &[u8]) -> bool {
    text.iter().eq(text.iter().rev())
}

const BUGS: &[Bug] = &[
    // Two falls must end in a match, which takes a border that has a border of its own.
    Bug {
        name: "KMP falls back once",
        format: "s: [a-z]{1..1e6}",
        shows: |input| {
            let text = input.word().as_bytes();
            borders(text, 1) != borders(text, text.len())
        },
        minimum: "ababaa",
        runs: 450.0,
    },
    // Two occurrences overlap only for a pattern of two letters or more.
    Bug {
        name: "overlaps not counted",
        format: "s: [a-z]{1..1e6} / p: [a-z]{1..1e6}",
        shows: |input| {
            let (text, pattern) = (input.word(), input.word());
            text.matches(pattern).count()
                != (0..text.len()).filter(|&at| text[at..].starts_with(pattern)).count()
        },
        minimum: "aaa / aa",
        runs: 250.0,
    },
    // A failed partial match must hide the start of the real one.
    Bug {
        name: "search never backs up",
        format: "n m: 1..1e5 / s: [a-z]{n} / p: [a-z]{m}",
        shows: |input| {
            let (_, text, pattern) = (input.ints(2), input.word(), input.word().as_bytes());
            let step = |done: usize, letter| match pattern.get(done) {
                None => done,
                Some(&next) if next == letter => done + 1,
                Some(_) => usize::from(pattern[0] == letter),
            };
            let occurs = text.as_bytes().windows(pattern.len()).any(|part| part == pattern);
            occurs != (text.bytes().fold(0, step) == pattern.len())
        },
        minimum: "4 3 / aaab / aab",
        runs: 800.0,
    },
    // Both kinds must be balanced on their own.
    Bug {
        name: "brackets by counters",
        format: "s: [()\\[\\]]{1..1e5}",
        shows: |input| {
            let text = input.word();
            let alone = |kind: [char; 2]| is_balanced(&text.replace(kind, ""));
            is_balanced(text) != (alone(['(', ')']) && alone(['[', ']']))
        },
        minimum: "([)]",
        runs: 300.0,
    },
    // The words must differ, and one be a prefix of the other.
    Bug {
        name: "concatenation by sorting",
        format: "n: 1..1e4 / repeat n: /   w: [a-z]{1..50}",
        shows: |input| {
            let mut words = input.many(|input| input.word());
            words.sort_unstable();
            let sorted = words.concat();
            words.sort_by(|a, b| [*a, *b].concat().cmp(&[*b, *a].concat()));
            sorted != words.concat()
        },
        minimum: "2 / ba / b",
        runs: 200.0,
    },
    // Both ends must look removable, and only the right one be.
    Bug {
        name: "palindrome, greedy skip",
        format: "t: 1..100 / tests t: /   s: [a-z]{1..1e5}",
        shows: |input| {
            input.many(|input| input.word().as_bytes()).into_iter().any(|mut text| {
                while let [first, inner @ .., last] = text
                    && first == last
                {
                    text = inner;
                }
                let [_, second, .., last] = text else { return false };
                second == last && !is_palindrome(&text[1..]) && is_palindrome(&text[..text.len() - 1])
            })
        },
        minimum: "1 / abbab",
        runs: 550.0,
    },
    // With `a` as the digit 0, a leading `a` changes nothing.
    Bug {
        name: "hash with a zero digit",
        format: "n: 1..1e5 / w[n]: [a-z]{1..20} distinct",
        shows: |input| {
            let mut hashes = input.many(|input| input.word().trim_start_matches('a'));
            hashes.sort_unstable();
            hashes.windows(2).any(|pair| pair[0] == pair[1])
        },
        minimum: "2 / a aa",
        runs: 150.0,
    },
];

#[test]
fn wrong_solutions_over_strings_are_found_and_minimised() {
    super::find_and_shrink(BUGS);
}
