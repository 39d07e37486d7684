//! `init`: writes a small working example.

use std::fs;
use std::path::Path;

use crate::model::{Error, Exit};
use crate::report::terminal;
use crate::sys::file;
use crate::text::printable;

const FILES: [(&str, &str); 4] = [
    ("disprove.toml", include_str!("../../../examples/max-subarray/disprove.toml")),
    ("input.fmt", include_str!("../../../examples/max-subarray/input.fmt")),
    ("solution.cpp", include_str!("../../../examples/max-subarray/solution.cpp")),
    ("brute.py", include_str!("../../../examples/max-subarray/brute.py")),
];

pub fn init(folder: &Path) -> Result<Exit, Error> {
    // Half an example beside the user's own files would not work, so it is all or nothing.
    if let Some(taken) =
        FILES.iter().map(|(name, _)| folder.join(name)).find(|path| fs::symlink_metadata(path).is_ok())
    {
        return Err(Error::Usage(format!(
            "{} exists, so nothing was written; name a new folder, as in `disprove init demo`",
            taken.display()
        )));
    }
    for (name, text) in FILES {
        file::write(&folder.join(name), text.as_bytes())?;
    }
    let argument = if folder == Path::new(".") {
        String::new()
    } else {
        format!(" {}", crate::cli::reproduce::shell_word(folder))
    };
    let names = FILES.map(|(name, _)| name).join(", ");
    terminal::say(&printable(&format!(
        "Wrote {names}.\nThe solution has a mistake. Find it with: disprove run{argument}"
    )));
    Ok(Exit::NothingFound)
}
