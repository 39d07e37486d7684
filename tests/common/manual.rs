//! Lets a test hold a figure in the manual to what it has just measured.

/// Fails unless a page of `docs/` has this text, wherever its lines happen to break.
#[track_caller]
pub fn assert_says(page: &str, text: &str) {
    let path = format!("{}/docs/{page}", env!("CARGO_MANIFEST_DIR"));
    let one_line = std::fs::read_to_string(&path).unwrap().replace('\n', " ");
    assert!(one_line.contains(text), "{page} should say: {text}");
}
