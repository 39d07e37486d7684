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

const CHECKER: (&str, &str) = ("check.py", include_str!("../../../examples/pair-sum/check.py"));
const WITH_CHECKER: [(&str, &str); 5] = [
    CHECKER,
    ("disprove.toml", include_str!("../../../examples/pair-sum/disprove.toml")),
    ("input.fmt", include_str!("../../../examples/pair-sum/input.fmt")),
    ("solution.cpp", include_str!("../../../examples/pair-sum/solution.cpp")),
    ("brute.py", include_str!("../../../examples/pair-sum/brute.py")),
];

const INTERACTOR: (&str, &str) = ("talk.py", include_str!("../../../examples/guess-number/talk.py"));
const WITH_INTERACTOR: [(&str, &str); 4] = [
    INTERACTOR,
    ("disprove.toml", include_str!("../../../examples/guess-number/disprove.toml")),
    ("input.fmt", include_str!("../../../examples/guess-number/input.fmt")),
    ("solution.cpp", include_str!("../../../examples/guess-number/solution.cpp")),
];

pub fn init(folder: &Path, with_checker: bool, with_interactor: bool) -> Result<Exit, Error> {
    let is_in_use = fs::read_dir(folder).is_ok_and(|mut entries| entries.next().is_some());
    let files: &[_] = match (with_checker, with_interactor) {
        // Beside the user's own programs, the function is all that is missing.
        (true, _) if is_in_use => &[CHECKER],
        (_, true) if is_in_use => &[INTERACTOR],
        (true, _) => &WITH_CHECKER,
        (_, true) => &WITH_INTERACTOR,
        _ => &FILES,
    };
    // Half an example beside the user's own files would not work, so it is all or nothing.
    if let Some(taken) =
        files.iter().map(|(name, _)| folder.join(name)).find(|path| fs::symlink_metadata(path).is_ok())
    {
        return Err(Error::Usage(format!(
            "{} exists, so nothing was written; name a new folder, as in `disprove init demo`",
            taken.display()
        )));
    }
    for (name, text) in files {
        file::write(&folder.join(name), text.as_bytes())?;
    }
    if let [(name, _)] = files {
        let option = if with_checker { "--checker" } else { "--interactor" };
        let path = crate::cli::reproduce::shell_word(&folder.join(name));
        terminal::say(&printable(&format!(
            "Wrote {name}. Edit it for your problem, and add: {option} {path}"
        )));
        return Ok(Exit::NothingFound);
    }
    let argument = if folder == Path::new(".") {
        String::new()
    } else {
        format!(" {}", crate::cli::reproduce::shell_word(folder))
    };
    let names = files.iter().map(|(name, _)| *name).collect::<Vec<_>>().join(", ");
    terminal::say(&printable(&format!(
        "Wrote {names}.\nThe solution has a mistake. Find it with: disprove run{argument}"
    )));
    Ok(Exit::NothingFound)
}
