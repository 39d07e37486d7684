//! Reads the dependency files that C compilers and rustc write.

use std::ffi::OsString;
use std::os::unix::ffi::OsStringExt;
use std::path::{Path, PathBuf};

/// The prerequisites of every rule. Relative ones start from `base`.
pub fn prerequisites(makefile: &[u8], base: &Path) -> Vec<PathBuf> {
    let mut words = Vec::new();
    let mut rest = makefile;
    while let Some(colon) = rest.windows(2).position(|pair| pair == b": ") {
        rest = read_line(&rest[colon + 2..], &mut words);
    }
    let words = words.into_iter().filter(|word| !word.is_empty());
    words.map(|word| base.join(OsString::from_vec(word))).collect()
}

/// Adds the words of a line, which a backslash may continue, and returns what follows it.
fn read_line<'a>(mut rest: &'a [u8], words: &mut Vec<Vec<u8>>) -> &'a [u8] {
    words.push(Vec::new());
    loop {
        let (byte, after) = match rest {
            [] | [b'\n', ..] => return rest,
            [b'\\', b'\n', after @ ..] | [b' ', after @ ..] => (None, after),
            [b'\\', byte @ (b' ' | b'#'), after @ ..]
            | [b'$', byte @ b'$', after @ ..]
            | [byte, after @ ..] => (Some(*byte), after),
        };
        match (byte, words.last_mut()) {
            (Some(byte), Some(word)) => word.push(byte),
            _ => words.push(Vec::new()),
        }
        rest = after;
    }
}
