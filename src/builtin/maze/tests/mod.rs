//! Tests of `maze`.

mod drawing;
mod generating;
mod solving;
mod suggesting;

/// An input of one test, written with `/` for a line break.
fn one_test(lines: &str) -> String {
    format!("1\n{}\n", lines.replace('/', "\n"))
}
