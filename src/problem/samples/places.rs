//! Looks for samples where other tools put them.

use std::fs;
use std::path::{Path, PathBuf};

use super::{Sample, Samples, answer_of, files_in, inputs_in};
use crate::model::Error;
use crate::{build, text};

/// Those of `oj`, atcoder-cli and a Kattis package, and two that people choose.
const FOLDERS: [&str; 5] = ["test", "tests", "data/sample", "samples", "sample"];

/// The samples of the first place that has any: the places tied to one of the `sources`, and then
/// those in the `folders`. Inputs with no answer among them count only where `takes_unanswered`.
pub fn find(sources: &[PathBuf], folders: &[PathBuf], takes_unanswered: bool) -> Result<Samples, Error> {
    let of_sources =
        sources.iter().flat_map(|source| [Place::Cph(cph(source)), Place::Files(cp_editor(source))]);
    let in_folders = folders.iter().flat_map(|folder| {
        let inner = atcoder_cli(folder).into_iter().chain(FOLDERS.map(String::from));
        inner.map(|name| inputs_in(&folder.join(name))).chain([loose(folder)]).map(Place::Files)
    });
    for place in of_sources.chain(in_folders) {
        let all = place.read()?;
        if all.iter().any(|sample| takes_unanswered || sample.answer.is_some()) {
            return Ok(Samples { all, ..Samples::default() });
        }
    }
    Ok(Samples::default())
}

/// The sources in the current folder that CP Editor or cph keeps samples for, one for each problem.
pub fn sources_with_samples() -> Vec<PathBuf> {
    let mut sources: Vec<PathBuf> =
        fs::read_dir(".").into_iter().flatten().flatten().map(|it| it.file_name().into()).collect();
    sources.retain(|source| {
        build::languages::of(source).is_some() && (cph(source).is_some() || !cp_editor(source).is_empty())
    });
    sources.sort();
    sources.dedup_by(|one, other| stem(one) == stem(other));
    sources
}

enum Place {
    Cph(Option<PathBuf>),
    Files(Vec<PathBuf>),
}

impl Place {
    fn read(self) -> Result<Vec<Sample>, Error> {
        match self {
            Self::Cph(path) => path.map_or(Ok(Vec::new()), |path| Sample::of_cph(&path)),
            Self::Files(inputs) => Sample::read_all(&inputs),
        }
    }
}

/// `.cph/.FILENAME_HASH.prob`. The hash is of the source's full path, which changes when its
/// folder is moved, so the newest file of any hash is taken.
fn cph(source: &Path) -> Option<PathBuf> {
    let name = format!(".{}", source.file_name()?.to_str()?);
    let saved = files_in(&source.with_file_name(".cph"), "prob").into_iter();
    let own = saved.filter(|path| stem(path).rsplit_once('_').is_some_and(|(own, _)| own == name));
    own.max_by_key(|path| fs::metadata(path).and_then(|file| file.modified()).ok())
}

/// `STEM_N.in` beside the source.
fn cp_editor(source: &Path) -> Vec<PathBuf> {
    let mut inputs = inputs_in(source.parent().unwrap_or(source));
    inputs.retain(|input| source_stem(input) == Some(stem(source)));
    inputs
}

/// The folder for tests that the contest's `contest.acc.json` gives this task.
fn atcoder_cli(folder: &Path) -> Option<String> {
    let folder = Path::new(".").join(folder).canonicalize().ok()?;
    let contest = text::decode(&fs::read(folder.with_file_name("contest.acc.json")).ok()?);
    let contest: serde_json::Value = serde_json::from_str(&contest).ok()?;
    let mut directories = contest["tasks"].as_array()?.iter().map(|task| &task["directory"]);
    let own = directories.find(|it| it["path"].as_str().is_some_and(|path| folder.ends_with(path)))?;
    Some(own["testdir"].as_str()?.into())
}

/// Kattis' download of samples unpacks to `NAME.in` and `NAME.ans`, with no folder. A loose
/// `NAME.out` may be a program or its output, so it counts only under a sample's usual name. An input
/// with no answer may be scratch work, unless it is called a sample.
fn loose(folder: &Path) -> Vec<PathBuf> {
    let is_sample = |input: &PathBuf| {
        let is_numbered = stem(input).parse::<u32>().is_ok();
        stem(input).starts_with("sample")
            || answer_of(input).is_some_and(|answer| {
                is_numbered || (answer == input.with_extension("ans") && source_stem(input).is_none())
            })
    };
    inputs_in(folder).into_iter().filter(is_sample).collect()
}

/// The STEM of CP Editor's `STEM_N.in`.
fn source_stem(input: &Path) -> Option<&str> {
    stem(input).rsplit_once('_').filter(|(_, number)| number.parse::<u32>().is_ok()).map(|(stem, _)| stem)
}

fn stem(path: &Path) -> &str {
    path.file_stem().and_then(|stem| stem.to_str()).unwrap_or_default()
}
