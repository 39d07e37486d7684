//! KaTeX draws a formula with no spaces in it, and a browser ends the line before it. That shows where it is.

/// So many lines that end with a word and a space, and go on with a name or a power, show that a page was copied that way.
const FEWEST: usize = 3;

pub fn are_shown(text: &str) -> bool {
    let is_open = |line: &str| matches!(line.as_bytes(), [.., b'a'..=b'z', b'a'..=b'z', b' ']);
    // Wrapped text goes on with a word.
    let is_name = |next: &str| {
        (formula_in(next).len() == 1 && !next.starts_with(['a', 'A', 'I', '-', '*']))
            || formula_in(next).contains("^{")
    };
    let breaks = text.split('\n').zip(text.split('\n').skip(1));
    !text.contains('$') && breaks.filter(|(line, next)| is_open(line) && is_name(next)).count() >= FEWEST
}

/// The text with those lines joined again, and their formulas between `$`.
pub fn mark(text: &str) -> String {
    let mut marked = String::new();
    for line in text.split('\n') {
        let formula = formula_in(line);
        if marked.ends_with([' ', '(']) && !formula.is_empty() {
            marked.extend(["$", formula, "$", &line[formula.len()..]]);
        } else {
            marked.extend(["\n", line]);
        }
    }
    marked
}

/// The first word of a line, without the marks of the sentence around it.
fn formula_in(line: &str) -> &str {
    let word = line.split(' ').next().unwrap_or_default();
    let word = if word.ends_with("..") { word } else { word.trim_end_matches(['.', ',', ';', ':', '?']) };
    let word = word
        .strip_suffix(')')
        .filter(|it| it.matches('(').count() == it.matches(')').count())
        .unwrap_or(word);
    ["-th", "-st", "-nd"].iter().find_map(|end| word.strip_suffix(end)).unwrap_or(word)
}
