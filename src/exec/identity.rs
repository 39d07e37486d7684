//! Tells whether two programs are the same in all that decides their results, so that a result can be kept.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use regex_lite::Regex;

use super::{Request, stage};
use crate::build::languages::{self, Built};
use crate::build::spec::{self, Target};
use crate::build::{Key, PrepareError};
use crate::sys::file;

/// These change what a runtime does.
const VARIABLES: &str = "LANG LC_ALL LC_CTYPE LC_NUMERIC TZ LD_LIBRARY_PATH LD_PRELOAD PYTHONHASHSEED PYTHONHOME \
    PYTHONINTMAXSTRDIGITS PYTHONIOENCODING PYTHONOPTIMIZE PYTHONUTF8 PYTHONWARNINGS JAVA_TOOL_OPTIONS JDK_JAVA_OPTIONS \
    _JAVA_OPTIONS NODE_OPTIONS GOGC GOMAXPROCS GODEBUG RUST_MIN_STACK";
/// Where one of these is set, a program in that language may load code that we do not see.
const SEARCH_PATHS: [(&str, &str); 3] =
    [(languages::python::NAME, "PYTHONPATH"), ("JavaScript", "NODE_PATH"), ("Java", "CLASSPATH")];
const MOST_FILE_BYTES: usize = 16 << 20;

/// A clock, threads, or random numbers that are seeded anew for each run.
static CHANCE: LazyLock<Regex> = LazyLock::new(|| {
    let signs = r"random_device|rdtsc|gettimeofday|clock_gettime|::now\(|\b(?:clock|time) *\(|\btime\.\w|pthread_create|std::thread|(?:import|from) [^\n]*\b(?:random|secrets|time)\b|\.random\b|urandom|\bRandom\b|ThreadLocalRandom|\.shuffled?\(|nanoTime|currentTimeMillis|Date\.now|math/rand";
    Regex::new(signs).expect("it is valid")
});
/// Ways to run or load something from outside the program's own folder.
static REACH: LazyLock<Regex> = LazyLock::new(|| {
    let signs = r#"sys\.path|importlib|subprocess|child_process|ProcessBuilder|os/exec|Command::new|\b(?:system|popen|exec[lv]\w*) *\(|["']\.\./"#;
    Regex::new(signs).expect("it is valid")
});

pub struct Identity {
    pub key: Key,
    /// Whether its text shows that two runs on one input may differ.
    pub may_vary: bool,
    /// The user's files that it reads as it runs, and a hash of their sizes and times as they were.
    files: (BTreeSet<PathBuf>, String),
    /// The key names its folders in the cache, so they must stay.
    _built: Built,
}

impl Identity {
    /// Builds the program. `None` where we cannot see all that it depends on, as with a command or a shell script.
    pub fn of(request: &Request) -> Result<Option<Self>, PrepareError> {
        let (built, private_folder) = stage(request, &[])?;
        let launch = &built.launch;
        let (mut files, mut texts) = (BTreeSet::new(), Vec::new());
        let source = match &request.bundle {
            // Its files are copied to a folder that is named by their hash.
            Some(bundle) => {
                let own = bundle.files.iter().filter(|(path, _)| !path.ends_with("testlib.h"));
                texts.extend(own.map(|(_, bytes)| String::from_utf8_lossy(bytes).into_owned()));
                PathBuf::from(bundle.command.last().map_or("", String::as_str))
            }
            None => match spec::parse(&request.spec, &launch.folder).map(|spec| (spec.target, spec.args)) {
                Ok((Target::Source { path, .. }, args)) if private_folder.is_none() => {
                    let named = args.iter().map(|it| launch.folder.join(it)).filter(|it| it.exists());
                    files.extend(named.chain([launch.folder.join(&path)]));
                    path
                }
                _ => return Ok(None),
            },
        };
        let stamps = with_neighbours(&mut files, &mut texts, &launch.folder);
        let language = languages::of(&source).map(|language| language.name);
        let is_set = |name| std::env::var_os(name).is_some_and(|value| !value.is_empty());
        let has_search_path = SEARCH_PATHS.iter().any(|&(own, name)| language == Some(own) && is_set(name));
        let reaches_out = request.bundle.is_none() && texts.iter().any(|text| REACH.is_match(text));
        let Some(stamps) = stamps.filter(|_| !has_search_path && !reaches_out) else { return Ok(None) };
        if is_script(&launch.program) {
            return Ok(None);
        }
        // A program that uses files runs in a new folder each time, which is no part of it.
        let place = private_folder.is_none().then_some(&launch.folder);
        let how = format!("{:?}", (&launch.args, &launch.env, launch.stack, place, &request.files));
        let variables: Vec<_> = VARIABLES.split_whitespace().collect();
        let key = Key::new("program").stamp(&launch.program).bytes(how).variables(&variables).processor();
        Ok(Some(Self {
            key: key.each(&texts),
            may_vary: texts.iter().any(|text| CHANCE.is_match(text)),
            files: (files, stamps),
            _built: built,
        }))
    }

    /// Whether none of its files has been saved since.
    pub fn is_current(&self) -> bool {
        stamps(&self.files.0) == self.files.1
    }
}

/// Adds to `files` those beside them that their texts may name, such as a module or a table, and reads them all.
/// Returns their stamps, or `None` where one cannot be read, as a folder cannot.
fn with_neighbours(files: &mut BTreeSet<PathBuf>, texts: &mut Vec<String>, base: &Path) -> Option<String> {
    let (mut unread, mut stamped) = (Vec::from_iter(files.iter().cloned()), Vec::new());
    while let Some(path) = unread.pop() {
        stamped.push((path.clone(), stamps([&path])));
        let bytes = file::read(&path, MOST_FILE_BYTES).ok()?;
        let text = crate::text::decode(&bytes);
        for folder in [path.parent()?, base].into_iter().filter(|_| languages::of(&path).is_some()) {
            let mut beside = Vec::from_iter(fs::read_dir(folder).ok()?.flatten().map(|entry| entry.path()));
            beside.sort();
            unread.extend(beside.into_iter().filter(|it| may_name(&text, it) && files.insert(it.clone())));
        }
        // Decoding loses the bytes of a file that is no text.
        texts.extend([text, Key::new("file").bytes(bytes).name()]);
    }
    stamped.iter().all(|(path, stamp)| stamps([path]) == *stamp).then(|| stamps(&*files))
}

/// A file is named within quotes, or as a module on a line that imports.
fn may_name(text: &str, path: &Path) -> bool {
    let (Some(name), Some(stem)) = (path.file_name(), path.file_stem()) else { return false };
    let (name, stem) = (name.to_string_lossy(), stem.to_string_lossy());
    let is_quoted = ["\"", "'", "`", "./"].iter().any(|before| text.contains(&format!("{before}{name}")));
    let mut imports = text.lines().filter(|line| line.contains("import") || line.contains("require("));
    let is_module =
        |line: &str| line.split(|c: char| !c.is_alphanumeric() && !"_-".contains(c)).any(|it| it == stem);
    is_quoted || imports.any(is_module)
}

fn stamps<'a>(files: impl IntoIterator<Item = &'a PathBuf>) -> String {
    files.into_iter().fold(Key::new("stamps"), |key, path| key.size_and_time(path)).name()
}

/// A script may start anything.
fn is_script(program: &Path) -> bool {
    let mut start = [0; 4];
    let is_read = File::open(program).and_then(|mut file| file.read_exact(&mut start)).is_ok();
    !is_read || start.is_ascii() && start != *b"\x7fELF"
}
