//! KaTeX draws a power or an index in a box, which a browser copies as a line of its own.
//!
//! `A_i \le 10^9` becomes the lines `A `, `i`, a zero-width space, ` ≤10 `, `9` and ` `.

const END_OF_INDEX: &str = "\u{200B}";
const LONGEST_SCRIPT: usize = 40;

/// The lines as one text, with such boxes written in TeX.
pub fn restore(lines: &[&str]) -> String {
    let mut done: Vec<String> = Vec::new();
    let mut lines = lines.iter().copied().peekable();
    while let Some(line) = lines.next() {
        let after_box = |line: &str| line.strip_prefix(' ').unwrap_or(line).to_owned();
        if line.trim() == END_OF_INDEX {
            let rest = lines.next().map(after_box).unwrap_or_default();
            if let Some(scripts) = take_index(&mut done) {
                attach(&mut done, &scripts, &rest);
            }
        } else if let [.., base, power] = &done[..]
            && is_power(base, power, line)
            && let Some(power) = done.pop()
        {
            attach(&mut done, &format!("^{{{power}}}"), &after_box(line));
        } else {
            done.push(line.into());
        }
    }
    // KaTeX strikes out `=` with a character of its own font.
    done.join("\n").replace("\n\u{E020}\n=", "≠").replace("\u{E020}=", "≠")
}

fn attach(done: &mut [String], scripts: &str, rest: &str) {
    if let Some(base) = done.last_mut() {
        base.truncate(base.strip_suffix(' ').unwrap_or(base).len());
        base.extend([scripts, rest]);
    }
}

/// A box of two lines is an index and a power, or else a fraction.
fn take_index(done: &mut Vec<String>) -> Option<String> {
    let upper = done.pop_if(|line| line.len() <= LONGEST_SCRIPT)?;
    match &done[..] {
        [.., base, lower]
            if base.ends_with([' ', '≤', '<'])
                && !lower.ends_with(' ')
                && (base.ends_with(' ') || lower.parse::<u32>().is_ok())
                && lower.len() <= LONGEST_SCRIPT =>
        {
            let has_base = base
                .strip_suffix(' ')
                .is_some_and(|it| it.ends_with(|c: char| c.is_alphanumeric() || c == '∑'));
            let lower = done.pop()?;
            Some(if has_base {
                format!("_{{{lower}}}^{{{upper}}}")
            } else {
                format!("\\frac{{{upper}}}{{{lower}}}")
            })
        }
        _ => Some(format!("_{{{upper}}}")),
    }
}

fn is_power(base: &str, power: &str, next: &str) -> bool {
    if power.is_empty() || power.len() > LONGEST_SCRIPT || power.contains(' ') {
        return false;
    }
    let is_whole = next.starts_with(' ')
        && base.strip_suffix(' ').is_some_and(|it| it.ends_with(|c: char| c.is_alphanumeric() || c == ')'));
    // An editor may have taken the spaces from the ends of the lines.
    let is_trimmed = (next.is_empty() || next.starts_with(' '))
        && power.trim_start_matches('−').parse::<u32>().is_ok()
        && ["≤10", "×10", "<2", "≤2", " 10", "−10"].iter().any(|end| base.ends_with(end));
    is_whole || is_trimmed
}
