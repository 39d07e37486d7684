//! What a build turned out to depend on: the files that it read, and the places where a new file
//! would have been read instead.

use std::collections::BTreeSet;
use std::ffi::{OsStr, OsString};
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::{env, fs, io};

use walkdir::WalkDir;

use super::Key;

const LIST: &str = ".inputs";
/// How many folders deep a name such as `ext/pb_ds/assoc_container.hpp` may go.
const DEEPEST_NAME: usize = 6;
/// Options that may have a path or a library's name joined to them.
const PATH_OPTIONS: [&str; 10] =
    ["-I", "-L", "-l", "-B", "-T", "-iquote", "-isystem", "-idirafter", "-include", "-imacros"];

#[derive(Clone, Default)]
pub struct Inputs {
    files: BTreeSet<OsString>,
    /// Where the tool looks for files. A file that appears in one may hide a file that was read.
    folders: BTreeSet<OsString>,
    /// What it looked for there, besides the files that it read.
    wanted: BTreeSet<OsString>,
    variables: BTreeSet<OsString>,
}

impl Inputs {
    pub fn add_files(&mut self, files: impl IntoIterator<Item = PathBuf>) {
        self.files.extend(files.into_iter().map(Into::into));
    }

    pub fn add_folders(&mut self, folders: impl IntoIterator<Item = PathBuf>) {
        self.folders.extend(folders.into_iter().map(Into::into));
    }

    pub fn add_wanted(&mut self, name: impl Into<OsString>) {
        self.wanted.insert(name.into());
    }

    pub fn add_variable(&mut self, name: impl Into<OsString>) {
        self.variables.insert(name.into());
    }

    /// Adds the folders that an environment variable lists, as `PATH` does.
    pub fn add_search_path(&mut self, variable: &str, base: &Path) {
        let value = env::var_os(variable).filter(|value| !value.is_empty());
        self.add_folders(value.iter().flat_map(env::split_paths).map(|folder| base.join(folder)));
    }

    /// Adds whatever a tool's flags may name. Every word is tried as a file, a folder and a library,
    /// since a word that is none of them costs nothing, and tools have too many options to list.
    pub fn add_flags(&mut self, flags: &[String], base: &Path) {
        for flag in flags {
            if let Some(file) = flag.strip_prefix('@').map(|file| base.join(file)) {
                // One that is already known is not read again, as it might name itself.
                if self.files.insert(file.clone().into()) {
                    let text = fs::read_to_string(file).unwrap_or_default();
                    self.add_flags(&shlex::split(&text).unwrap_or_default(), base);
                }
                continue;
            }
            for word in flag.split([',', '=', ':']).chain([flag.as_str()]) {
                let word = PATH_OPTIONS.iter().find_map(|option| word.strip_prefix(option)).unwrap_or(word);
                if !word.is_empty() && !word.starts_with('-') {
                    self.add_word(word, base);
                }
            }
        }
    }

    fn add_word(&mut self, word: &str, base: &Path) {
        let path = base.join(word);
        if path.is_file() { &mut self.files } else { &mut self.folders }.insert(path.into());
        self.add_wanted(word);
        self.wanted.extend(["a", "so", "dylib"].map(|extension| format!("lib{word}.{extension}").into()));
    }

    /// Adds the files of these kinds in its folders, for a tool that does not say which it read.
    pub fn add_files_in_folders(&mut self, extensions: &[&str]) {
        let entries =
            self.folders.iter().flat_map(|folder| WalkDir::new(folder).follow_links(true)).flatten();
        let is_wanted = |path: &PathBuf| extensions.iter().any(|it| path.extension() == Some(it.as_ref()));
        let files: Vec<_> = entries.map(|entry| entry.into_path()).filter(is_wanted).collect();
        self.add_files(files);
    }

    pub fn extend(&mut self, mut other: Inputs) {
        for (ours, theirs) in self.lists().into_iter().zip(other.lists()) {
            ours.append(theirs);
        }
    }

    /// The files that were read, less the system's.
    pub fn local_files(&self) -> impl Iterator<Item = &Path> {
        self.files.iter().map(Path::new).filter(|file| !is_system(file))
    }

    /// The files in `folders` that have the name of one that was read or wanted.
    pub fn namesakes_in(&self, folders: &Inputs) -> BTreeSet<PathBuf> {
        let names = || self.files.iter().chain(&self.wanted).map(Path::new);
        let file_names: BTreeSet<&OsStr> = names().filter_map(Path::file_name).collect();
        let folder_names: BTreeSet<&OsStr> = names().filter_map(Path::parent).flatten().collect();
        let walks = folders.folders.iter().flat_map(|folder| {
            let walk = WalkDir::new(folder).follow_links(true).min_depth(1).max_depth(DEEPEST_NAME);
            walk.into_iter().filter_entry(|entry| match entry.file_type().is_dir() {
                true => folder_names.contains(entry.file_name()),
                false => file_names.contains(entry.file_name()),
            })
        });
        walks.flatten().filter(|entry| entry.file_type().is_file()).map(|entry| entry.into_path()).collect()
    }

    /// A hash of all this as it is now.
    pub fn digest(&self) -> String {
        let key = self.variables.iter().fold(Key::new("inputs"), |key, name| key.variables(&[name]));
        let add = |key: Key, file: &PathBuf| match is_system(file) {
            // These are hundreds, and change only when a package is installed.
            true => key.path(file).size_and_time(file),
            false => key.path(file).each(fs::read(file).ok().as_slice()),
        };
        self.all_files().iter().fold(key, add).name()
    }

    /// Whether a local file has changed, or gone, since `marker` was made.
    pub fn changed_since(&self, marker: ChangeTime) -> bool {
        let mut local = self.all_files().into_iter().filter(|file| !is_system(file));
        local.any(|file| !change_time(&file).is_ok_and(|time| time <= marker))
    }

    fn all_files(&self) -> BTreeSet<PathBuf> {
        let mut files = self.namesakes_in(self);
        files.extend(self.files.iter().map(PathBuf::from));
        files
    }

    fn lists(&mut self) -> [&mut BTreeSet<OsString>; 4] {
        [&mut self.files, &mut self.folders, &mut self.wanted, &mut self.variables]
    }

    /// Each item is written as the number of its list, counted from 1, then its bytes and a NUL.
    pub fn save(mut self, entry: &Path) -> io::Result<()> {
        let lists = (1u8..).zip(self.lists());
        let items = lists.flat_map(|(number, list)| list.iter().map(move |item| (number, item)));
        let items = items.flat_map(|(number, item)| [&[number], item.as_bytes(), &[0]].concat());
        fs::write(entry.join(LIST), items.collect::<Vec<u8>>())
    }

    pub fn load(entry: &Path) -> io::Result<Inputs> {
        let saved = fs::read(entry.join(LIST))?;
        let mut inputs = Inputs::default();
        for (number, list) in (1u8..).zip(inputs.lists()) {
            let items = saved.split(|&byte| byte == 0).filter_map(|item| item.strip_prefix(&[number]));
            list.extend(items.map(|item| OsStr::from_bytes(item).to_owned()));
        }
        Ok(inputs)
    }
}

fn is_system(file: &Path) -> bool {
    file.starts_with("/usr/include") || file.starts_with("/usr/lib")
}

/// When a file last changed, by the file system's clock. Unlike `mtime`, it cannot be set back.
pub type ChangeTime = (i64, i64);

pub fn change_time(path: &Path) -> io::Result<ChangeTime> {
    fs::metadata(path).map(|file| (file.ctime(), file.ctime_nsec()))
}
